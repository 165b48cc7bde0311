//! The lanes in SSE2, for x86 processors without AVX2.
//!
//! SAFETY, for every operation: this file is compiled only for targets that always have these instructions, and the
//! transmutes are between plain integers of one size.

use super::lanes::{LANES, Lanes, Vector};
#[cfg(target_arch = "x86")]
use std::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::mem::transmute;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Sse2([__m128i; 4]);

impl Lanes for Sse2 {
    inlined! {
        fn load(from: &Vector, _part: usize) -> Self { transmute::<Vector, Self>(*from) }
        fn widen(from: &[i8; LANES], _part: usize) -> Self {
            // Each byte is doubled into both halves of its lane, and the shift then spreads its sign.
            let [low, high] = transmute::<[i8; LANES], [__m128i; 2]>(*from);
            let doubled = [
                _mm_unpacklo_epi8(low, low),
                _mm_unpackhi_epi8(low, low),
                _mm_unpacklo_epi8(high, high),
                _mm_unpackhi_epi8(high, high),
            ];
            Sse2(quarters!(|i| _mm_srai_epi16(doubled[i], 8)))
        }
        fn repeat(pair: [i16; 2]) -> Self { Sse2(quarters!(|_i| _mm_set1_epi32(transmute::<[i16; 2], i32>(pair)))) }
        fn store(self, to: &mut Vector, _part: usize) { *to = transmute::<Self, Vector>(self) }
        fn add(self, b: Self) -> Self { Sse2(quarters!(|i| _mm_add_epi16(self.0[i], b.0[i]))) }
        fn sub(self, b: Self) -> Self { Sse2(quarters!(|i| _mm_sub_epi16(self.0[i], b.0[i]))) }
        fn add_saturating(self, b: Self) -> Self { Sse2(quarters!(|i| _mm_adds_epi16(self.0[i], b.0[i]))) }
        fn max(self, b: Self) -> Self { Sse2(quarters!(|i| _mm_max_epi16(self.0[i], b.0[i]))) }
        fn quarter(self) -> Self { Sse2(quarters!(|i| _mm_srai_epi16(self.0[i], 2))) }
        fn scale(self, b: Self) -> Self { Sse2(quarters!(|i| _mm_mulhi_epi16(_mm_slli_epi16(self.0[i], 6), b.0[i]))) }
        fn add_products(self, a: Self, b: Self) -> Self {
            Sse2(quarters!(|i| _mm_add_epi32(self.0[i], _mm_madd_epi16(a.0[i], b.0[i]))))
        }
        fn narrow(even: Self, odd: Self) -> Self {
            let low_halves = _mm_set1_epi32(0xffff);
            Sse2(quarters!(|i| _mm_or_si128(
                _mm_and_si128(low_halves, _mm_srli_epi32(even.0[i], 10)),
                _mm_andnot_si128(low_halves, _mm_slli_epi32(odd.0[i], 6)),
            )))
        }
        fn total(self) -> i32 {
            let [a, b, c, d] = self.0;
            let four = _mm_add_epi32(_mm_add_epi32(a, b), _mm_add_epi32(c, d));
            let two = _mm_add_epi32(four, _mm_shuffle_epi32(four, 0b1110));
            _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32(two, 1)))
        }
        fn at_least(bytes: &[u8; 64], least: u8) -> u64 {
            // This much more sets the top bit of just the bytes that reach the limit.
            let (bytes, shortfall) = (transmute::<[u8; 64], [__m128i; 4]>(*bytes), _mm_set1_epi8((128 - least) as i8));
            let [a, b, c, d] = quarters!(|i| _mm_movemask_epi8(_mm_adds_epu8(bytes[i], shortfall)) as u64);
            a | b << 16 | c << 32 | d << 48
        }
    }
}
