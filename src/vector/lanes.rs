//! The operations that each instruction set provides, and the code that is written in terms of them.

pub const LANES: usize = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Vector(pub [i16; LANES]);

/// A part of a [`Vector`] in registers: as much as the instruction set has room for.
/// Some operations see each pair of neighbours as one wide number of 32 bits.
pub trait Lanes: Copy {
    /// How many make a whole vector. Where that is one, the compiler drops the loops over the parts.
    const PARTS: usize = LANES * size_of::<i16>() / size_of::<Self>();

    fn load(from: &Vector, part: usize) -> Self;
    fn widen(from: &[i8; LANES], part: usize) -> Self;
    /// The two numbers, over and over.
    fn repeat(pair: [i16; 2]) -> Self;
    fn store(self, to: &mut Vector, part: usize);
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn add_saturating(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn quarter(self) -> Self;
    /// Multiplies numbers below 512 by `factors`, and divides by 1024.
    fn scale(self, factors: Self) -> Self;
    /// Adds two neighbouring products of `a` and `b` to each wide number.
    fn add_products(self, a: Self, b: Self) -> Self;
    /// Interleaves two sets of wide numbers, each divided by 1024.
    fn narrow(even: Self, odd: Self) -> Self;
    /// The sum of the wide numbers.
    fn total(self) -> i32;
    /// A bit for each byte that reaches `least`, which is at most 128.
    fn at_least(bytes: &[u8; 64], least: u8) -> u64;

    #[inline(always)]
    fn zero() -> Self {
        Self::repeat([0; 2])
    }

    #[inline(always)]
    fn relu(self) -> Self {
        self.max(Self::zero())
    }

    /// By how much it exceeds a threshold that is not negative, or zero.
    #[inline(always)]
    fn beyond(self, threshold: Self) -> Self {
        self.max(threshold).sub(threshold)
    }

    #[inline(always)]
    fn add_to(self, sums: &mut Vector, part: usize) {
        Self::load(sums, part).add(self).store(sums, part);
    }
}

pub trait Kernel {
    type Output;
    /// Must be `#[inline(always)]`, to be compiled with its caller's instruction set.
    fn run<L: Lanes>(self) -> Self::Output;
}
