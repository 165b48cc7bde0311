//! Vector arithmetic, chosen at run time.
//!
//! A [`Kernel`] is written once, in terms of [`Lanes`], and compiled for each instruction set.
//! All of it is integer arithmetic, so every processor finds the same moves.

/// Intrinsics are only fast when inlined all the way up into the function that enables them.
#[allow(unused_macros)]
macro_rules! inlined {
    ($(fn $name:ident $arguments:tt $(-> $output:ty)? $body:block)*) => {
        $(#[inline(always)] fn $name $arguments $(-> $output)? { unsafe { $body } })*
    };
}

/// An array of four values, made from their indexes. Spelled out, as a build for size would keep a loop.
macro_rules! quarters {
    (|$index:ident| $quarter:expr) => {
        quarters!($index in 0 1 2 3 => $quarter)
    };
    ($index:ident in $($number:literal)* => $quarter:expr) => {
        [$({ let $index = $number; $quarter }),*]
    };
}

#[cfg(target_arch = "x86_64")]
mod avx;
mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod plain;
#[cfg(target_feature = "sse2")]
mod sse2;

pub use lanes::{Kernel, LANES, Lanes, Vector};

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy)]
pub struct Processor(Instructions);

#[derive(Clone, Copy)]
enum Instructions {
    Plain,
    #[cfg(target_feature = "sse2")]
    Sse2,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "aarch64")]
    Neon,
}

/// Where every processor has vectors, only the tests need plain integers, to check the others against.
const HAS_PLAIN: bool = cfg!(any(
    debug_assertions,
    not(any(target_feature = "sse2", target_arch = "aarch64"))
));

impl Processor {
    /// From the slowest to the fastest.
    pub fn available() -> Vec<Processor> {
        let mut found = Vec::new();
        if HAS_PLAIN {
            found.push(Processor(Instructions::Plain));
        }
        #[cfg(target_feature = "sse2")]
        found.push(Processor(Instructions::Sse2));
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
        {
            found.push(Processor(Instructions::Avx2));
            if is_x86_feature_detected!("avx512bw") {
                found.push(Processor(Instructions::Avx512));
            }
        }
        #[cfg(target_arch = "aarch64")]
        found.push(Processor(Instructions::Neon));
        found
    }

    pub fn fastest() -> Processor {
        Processor::available().pop().unwrap_or(Processor(Instructions::Plain))
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Instructions::Plain => "plain",
            #[cfg(target_feature = "sse2")]
            Instructions::Sse2 => "sse2",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => "avx512",
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon => "neon",
        }
    }

    #[inline(always)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Instructions::Plain if HAS_PLAIN => run_with::<plain::Plain, K>(kernel),
            Instructions::Plain => unreachable!(),
            #[cfg(target_feature = "sse2")]
            Instructions::Sse2 => run_with::<sse2::Sse2, K>(kernel),
            // SAFETY: only `available` makes this value, after it has detected the instructions.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { avx::run_avx2(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { avx::run_avx512(kernel) },
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon => run_with::<neon::Neon, K>(kernel),
        }
    }
}

/// Asks for memory that will be needed soon.
#[inline(always)]
pub fn prefetch<T>(_place: &T) {
    // SAFETY: every x86-64 has the instruction, and it has no effect that a program can see.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch(std::ptr::from_ref(_place).cast(), std::arch::x86_64::_MM_HINT_T0);
    }
}

/// A function of its own, so that a caller pays nothing for the instruction sets that it does not use.
#[inline(never)]
fn run_with<L: Lanes, K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<L>()
}
