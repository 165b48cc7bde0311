//! Vector arithmetic, chosen at run time.
//!
//! A [`Kernel`] is written once, in terms of [`Lanes`], and compiled for each instruction set.
//! All of it is integer arithmetic, so every processor finds the same moves.

use std::array::from_fn;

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

/// SAFETY, for every block in here: the two types are private, and only `run_avx2` and `run_avx512` hand them to a
/// kernel, so their instructions exist. The transmutes are between plain integers of one size.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::{Kernel, LANES, Lanes, Vector};
    use std::arch::x86_64::*;
    use std::mem::transmute;

    #[target_feature(enable = "avx2,bmi1,popcnt")]
    pub fn run_avx2<K: Kernel>(kernel: K) -> K::Output {
        kernel.run::<Avx2>()
    }

    #[target_feature(enable = "avx512bw,bmi1,popcnt")]
    pub fn run_avx512<K: Kernel>(kernel: K) -> K::Output {
        kernel.run::<Avx512>()
    }

    #[derive(Clone, Copy)]
    #[repr(C)]
    struct Avx2(__m256i, __m256i);

    #[derive(Clone, Copy)]
    struct Avx512(__m512i);

    /// Intrinsics are only fast when inlined all the way up into the function that enables them.
    macro_rules! inlined {
        ($(fn $name:ident $arguments:tt -> $output:ty $body:block)*) => {
            $(#[inline(always)] fn $name $arguments -> $output { unsafe { $body } })*
        };
    }

    impl Lanes for Avx2 {
        inlined! {
            fn load(from: &Vector) -> Self { transmute::<Vector, Self>(*from) }
            fn widen(from: &[i8; LANES]) -> Self {
                let [low, high] = transmute::<[i8; LANES], [__m128i; 2]>(*from);
                Avx2(_mm256_cvtepi8_epi16(low), _mm256_cvtepi8_epi16(high))
            }
            fn repeat(pair: [i16; 2]) -> Self {
                let half = _mm256_set1_epi32(transmute::<[i16; 2], i32>(pair));
                Avx2(half, half)
            }
            fn store(self) -> Vector { transmute::<Self, Vector>(self) }
            fn add(self, b: Self) -> Self { Avx2(_mm256_add_epi16(self.0, b.0), _mm256_add_epi16(self.1, b.1)) }
            fn sub(self, b: Self) -> Self { Avx2(_mm256_sub_epi16(self.0, b.0), _mm256_sub_epi16(self.1, b.1)) }
            fn add_saturating(self, b: Self) -> Self {
                Avx2(_mm256_adds_epi16(self.0, b.0), _mm256_adds_epi16(self.1, b.1))
            }
            fn quarter(self) -> Self { Avx2(_mm256_srai_epi16(self.0, 2), _mm256_srai_epi16(self.1, 2)) }
            fn scale(self, b: Self) -> Self {
                let (low, high) = (_mm256_slli_epi16(self.0, 6), _mm256_slli_epi16(self.1, 6));
                Avx2(_mm256_mulhi_epi16(low, b.0), _mm256_mulhi_epi16(high, b.1))
            }
            fn max(self, b: Self) -> Self { Avx2(_mm256_max_epi16(self.0, b.0), _mm256_max_epi16(self.1, b.1)) }
            fn add_products(self, a: Self, b: Self) -> Self {
                let (low, high) = (_mm256_madd_epi16(a.0, b.0), _mm256_madd_epi16(a.1, b.1));
                Avx2(_mm256_add_epi32(self.0, low), _mm256_add_epi32(self.1, high))
            }
            fn narrow(even: Self, odd: Self) -> Self {
                Avx2(
                    _mm256_blend_epi16(_mm256_srli_epi32(even.0, 10), _mm256_slli_epi32(odd.0, 6), 0xaa),
                    _mm256_blend_epi16(_mm256_srli_epi32(even.1, 10), _mm256_slli_epi32(odd.1, 6), 0xaa),
                )
            }
            fn total(self) -> i32 {
                let eight = _mm256_add_epi32(self.0, self.1);
                let four = _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256(eight, 1));
                let two = _mm_add_epi32(four, _mm_shuffle_epi32(four, 0b1110));
                _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32(two, 1)))
            }
            fn at_least(bytes: &[u8; 64], least: u8) -> u64 {
                let (Avx2(low, high), least) = (transmute::<[u8; 64], Self>(*bytes), _mm256_set1_epi8(least as i8));
                let low = _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_max_epu8(low, least), low));
                let high = _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_max_epu8(high, least), high));
                u64::from(low as u32) | u64::from(high as u32) << 32
            }
        }
    }

    impl Lanes for Avx512 {
        inlined! {
            fn load(from: &Vector) -> Self { transmute::<Vector, Self>(*from) }
            fn widen(from: &[i8; LANES]) -> Self {
                Avx512(_mm512_cvtepi8_epi16(transmute::<[i8; LANES], __m256i>(*from)))
            }
            fn repeat(pair: [i16; 2]) -> Self { Avx512(_mm512_set1_epi32(transmute::<[i16; 2], i32>(pair))) }
            fn store(self) -> Vector { transmute::<Self, Vector>(self) }
            fn add(self, b: Self) -> Self { Avx512(_mm512_add_epi16(self.0, b.0)) }
            fn sub(self, b: Self) -> Self { Avx512(_mm512_sub_epi16(self.0, b.0)) }
            fn add_saturating(self, b: Self) -> Self { Avx512(_mm512_adds_epi16(self.0, b.0)) }
            fn quarter(self) -> Self { Avx512(_mm512_srai_epi16(self.0, 2)) }
            fn scale(self, b: Self) -> Self { Avx512(_mm512_mulhi_epi16(_mm512_slli_epi16(self.0, 6), b.0)) }
            fn max(self, b: Self) -> Self { Avx512(_mm512_max_epi16(self.0, b.0)) }
            fn add_products(self, a: Self, b: Self) -> Self {
                Avx512(_mm512_add_epi32(self.0, _mm512_madd_epi16(a.0, b.0)))
            }
            fn narrow(even: Self, odd: Self) -> Self {
                Avx512(_mm512_mask_blend_epi16(0xaaaa_aaaa, _mm512_srli_epi32(even.0, 10), _mm512_slli_epi32(odd.0, 6)))
            }
            fn total(self) -> i32 { _mm512_reduce_add_epi32(self.0) }
            fn at_least(bytes: &[u8; 64], least: u8) -> u64 {
                _mm512_cmpge_epu8_mask(transmute::<[u8; 64], __m512i>(*bytes), _mm512_set1_epi8(least as i8))
            }
        }
    }
}
