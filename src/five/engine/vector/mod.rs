//! Vector arithmetic, chosen at run time.
//!
//! A [`Kernel`] is written once, in terms of [`Lanes`], and compiled for each instruction set.
//! All of it is integer arithmetic, so every processor finds the same moves.

/// Intrinsics are only fast when inlined all the way up into the function that enables them.
#[allow(unused_macros)]
macro_rules! inlined {
    ($(fn $name:ident $arguments:tt -> $output:ty $body:block)*) => {
        $(#[inline(always)] fn $name $arguments -> $output { unsafe { $body } })*
    };
}

#[cfg(target_arch = "aarch64")]
mod arm;
mod portable;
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
        Processor::available()
            .pop()
            .unwrap_or(Processor(Instructions::Portable))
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
