//! Arrays that may not fit the stack.

/// Unlike `Box::new([value; N])`, this never builds the array on the stack first.
pub fn boxed<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].try_into().unwrap_or_else(|_| unreachable!())
}
