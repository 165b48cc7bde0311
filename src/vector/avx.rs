//! The lanes in AVX2 and in AVX-512.
//!
//! SAFETY, for every operation: the two types are private, and only `run_avx2` and `run_avx512` hand them to a kernel,
//! so their instructions exist. The transmutes are between plain integers of one size.

use super::lanes::{Kernel, LANES, Lanes, Vector};
use std::arch::x86_64::*;
use std::mem::transmute;

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub fn run_avx2<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx2>()
}

#[target_feature(enable = "avx512bw,bmi1,bmi2,lzcnt,popcnt")]
pub fn run_avx512<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx512>()
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Avx2(__m256i, __m256i);

#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Lanes for Avx2 {
    inlined! {
        fn load(from: &Vector, _part: usize) -> Self { transmute::<Vector, Self>(*from) }
        fn widen(from: &[i8; LANES], _part: usize) -> Self {
            let [low, high] = transmute::<[i8; LANES], [__m128i; 2]>(*from);
            Avx2(_mm256_cvtepi8_epi16(low), _mm256_cvtepi8_epi16(high))
        }
        fn repeat(pair: [i16; 2]) -> Self {
            let half = _mm256_set1_epi32(transmute::<[i16; 2], i32>(pair));
            Avx2(half, half)
        }
        fn store(self, to: &mut Vector, _part: usize) { *to = transmute::<Self, Vector>(self) }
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
        fn load(from: &Vector, _part: usize) -> Self { transmute::<Vector, Self>(*from) }
        fn widen(from: &[i8; LANES], _part: usize) -> Self {
            Avx512(_mm512_cvtepi8_epi16(transmute::<[i8; LANES], __m256i>(*from)))
        }
        fn repeat(pair: [i16; 2]) -> Self { Avx512(_mm512_set1_epi32(transmute::<[i16; 2], i32>(pair))) }
        fn store(self, to: &mut Vector, _part: usize) { *to = transmute::<Self, Vector>(self) }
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
