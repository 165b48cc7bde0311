//! Vector arithmetic, chosen at run time.
//!
//! A [`Kernel`] is written once, in terms of [`Lanes`], and compiled for each instruction set.
//! All of it is integer arithmetic, so every processor finds the same moves.

use std::array::from_fn;

/// Intrinsics are only fast when inlined all the way up into the function that enables them.
#[allow(unused_macros)]
macro_rules! inlined {
    ($(fn $name:ident $arguments:tt -> $output:ty $body:block)*) => {
        $(#[inline(always)] fn $name $arguments -> $output { unsafe { $body } })*
    };
}

#[cfg(target_arch = "aarch64")]
mod arm;
#[cfg(target_arch = "x86_64")]
mod x86;

pub const LANES: usize = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Vector(pub [i16; LANES]);

/// A [`Vector`] in registers. Some operations see it as 16 wide numbers of 32 bits.
pub trait Lanes: Copy {
    fn load(from: &Vector) -> Self;
    fn widen(from: &[i8; LANES]) -> Self;
    /// The two numbers, over and over.
    fn repeat(pair: [i16; 2]) -> Self;
    fn store(self) -> Vector;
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
    /// A bit for each byte that reaches `least`.
    fn at_least(bytes: &[u8; 64], least: u8) -> u64;

    #[inline(always)]
    fn zero() -> Self {
        Self::repeat([0; 2])
    }

    #[inline(always)]
    fn relu(self) -> Self {
        self.max(Self::zero())
    }
}

pub trait Kernel {
    type Output;
    /// Must be `#[inline(always)]`, to be compiled with its caller's instruction set.
    fn run<L: Lanes>(self) -> Self::Output;
}

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy)]
pub struct Processor(Instructions);

#[derive(Clone, Copy)]
enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "aarch64")]
    Neon,
}

impl Processor {
    /// From the slowest to the fastest.
    pub fn available() -> Vec<Processor> {
        #[allow(unused_mut)]
        let mut found = vec![Processor(Instructions::Portable)];
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("popcnt") {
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
        Processor::available().pop().unwrap_or(Processor(Instructions::Portable))
    }

    #[inline(always)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Instructions::Portable => run_portable(kernel),
            // SAFETY: only `available` makes this value, after it has detected the instructions.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { x86::run_avx2(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { x86::run_avx512(kernel) },
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon => kernel.run::<arm::Neon>(),
        }
    }
}

/// Asks for memory that will be needed soon.
#[inline(always)]
pub fn prefetch(_place: &u64) {
    // SAFETY: every x86-64 has the instruction, and it has no effect that a program can see.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch(std::ptr::from_ref(_place).cast(), std::arch::x86_64::_MM_HINT_T0);
    }
}

#[inline(never)]
fn run_portable<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Vector>()
}

impl Vector {
    fn wide(&self, index: usize) -> i32 {
        i32::from(self.0[2 * index] as u16) | i32::from(self.0[2 * index + 1]) << 16
    }
}

impl Lanes for Vector {
    fn load(from: &Vector) -> Self {
        *from
    }

    fn widen(from: &[i8; LANES]) -> Self {
        Vector(from_fn(|lane| from[lane].into()))
    }

    fn repeat(pair: [i16; 2]) -> Self {
        Vector(from_fn(|lane| pair[lane % 2]))
    }

    fn store(self) -> Vector {
        self
    }

    fn add(self, other: Self) -> Self {
        Vector(from_fn(|lane| self.0[lane].wrapping_add(other.0[lane])))
    }

    fn sub(self, other: Self) -> Self {
        Vector(from_fn(|lane| self.0[lane].wrapping_sub(other.0[lane])))
    }

    fn add_saturating(self, other: Self) -> Self {
        Vector(from_fn(|lane| self.0[lane].saturating_add(other.0[lane])))
    }

    fn quarter(self) -> Self {
        Vector(self.0.map(|number| number >> 2))
    }

    fn scale(self, factors: Self) -> Self {
        Vector(from_fn(|lane| ((i32::from(self.0[lane] << 6) * i32::from(factors.0[lane])) >> 16) as i16))
    }

    fn max(self, other: Self) -> Self {
        Vector(from_fn(|lane| self.0[lane].max(other.0[lane])))
    }

    fn add_products(mut self, a: Self, b: Self) -> Self {
        let product = |lane: usize| i32::from(a.0[lane]) * i32::from(b.0[lane]);
        for index in 0..LANES / 2 {
            let sum = self.wide(index).wrapping_add(product(2 * index)).wrapping_add(product(2 * index + 1));
            (self.0[2 * index], self.0[2 * index + 1]) = (sum as i16, (sum >> 16) as i16);
        }
        self
    }

    fn narrow(even: Self, odd: Self) -> Self {
        Vector(from_fn(|lane| ([&even, &odd][lane % 2].wide(lane / 2) >> 10) as i16))
    }

    fn total(self) -> i32 {
        (0..LANES / 2).fold(0, |sum, index| sum.wrapping_add(self.wide(index)))
    }

    fn at_least(bytes: &[u8; 64], least: u8) -> u64 {
        bytes.iter().rev().fold(0, |bits, &byte| bits << 1 | u64::from(byte >= least))
    }
}
