//! An enum together with the list of its variants, so that the two cannot drift apart.

/// Declares the enum, and its `ALL` in the order of the variants: `ALL[variant as usize]` is `variant`.
macro_rules! listed_enum {
    ($(#[$about:meta])* $visibility:vis enum $name:ident { $($variant:ident,)+ }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility enum $name {
            $($variant,)+
        }

        impl $name {
            $visibility const ALL: [$name; [$($name::$variant),+].len()] = [$($name::$variant),+];
        }
    };
}

pub(super) use listed_enum;
