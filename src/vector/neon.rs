//! The lanes in NEON.
//!
//! SAFETY, for every operation: each 64-bit ARM processor has these instructions, and the transmutes are between plain
//! integers of one size.

use super::lanes::{LANES, Lanes, Vector};
use std::arch::aarch64::*;
use std::mem::transmute;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Neon([int16x8_t; 4]);

impl Lanes for Neon {
    inlined! {
        fn load(from: &Vector, _part: usize) -> Self { transmute::<Vector, Self>(*from) }
        fn widen(from: &[i8; LANES], _part: usize) -> Self {
            let bytes = transmute::<[i8; LANES], [int8x8_t; 4]>(*from);
            Neon(quarters!(|i| vmovl_s8(bytes[i])))
        }
        fn repeat(pair: [i16; 2]) -> Self {
            Neon(quarters!(|_i| vreinterpretq_s16_s32(vdupq_n_s32(transmute::<[i16; 2], i32>(pair)))))
        }
        fn store(self, to: &mut Vector, _part: usize) { *to = transmute::<Self, Vector>(self) }
        fn add(self, b: Self) -> Self { Neon(quarters!(|i| vaddq_s16(self.0[i], b.0[i]))) }
        fn sub(self, b: Self) -> Self { Neon(quarters!(|i| vsubq_s16(self.0[i], b.0[i]))) }
        fn add_saturating(self, b: Self) -> Self { Neon(quarters!(|i| vqaddq_s16(self.0[i], b.0[i]))) }
        fn max(self, b: Self) -> Self { Neon(quarters!(|i| vmaxq_s16(self.0[i], b.0[i]))) }
        fn quarter(self) -> Self { Neon(quarters!(|i| vshrq_n_s16(self.0[i], 2))) }
        fn scale(self, b: Self) -> Self {
            Neon(quarters!(|i| {
                let a = vshlq_n_s16(self.0[i], 6);
                let (low, high) = (vmull_s16(vget_low_s16(a), vget_low_s16(b.0[i])), vmull_high_s16(a, b.0[i]));
                vshrn_high_n_s32(vshrn_n_s32(low, 16), high, 16)
            }))
        }
        fn add_products(self, a: Self, b: Self) -> Self {
            Neon(quarters!(|i| {
                let (low, high) = (vmull_s16(vget_low_s16(a.0[i]), vget_low_s16(b.0[i])), vmull_high_s16(a.0[i], b.0[i]));
                vreinterpretq_s16_s32(vaddq_s32(vreinterpretq_s32_s16(self.0[i]), vpaddq_s32(low, high)))
            }))
        }
        fn narrow(even: Self, odd: Self) -> Self {
            Neon(quarters!(|i| {
                let even = vreinterpretq_s16_s32(vshrq_n_s32(vreinterpretq_s32_s16(even.0[i]), 10));
                vtrn1q_s16(even, vreinterpretq_s16_s32(vshrq_n_s32(vreinterpretq_s32_s16(odd.0[i]), 10)))
            }))
        }
        fn total(self) -> i32 {
            let [a, b, c, d] = transmute::<Self, [int32x4_t; 4]>(self);
            vaddvq_s32(vaddq_s32(vaddq_s32(a, b), vaddq_s32(c, d)))
        }
        fn at_least(bytes: &[u8; 64], least: u8) -> u64 {
            let bits = transmute::<[u64; 2], uint8x16_t>([0x8040_2010_0804_0201; 2]);
            let mark = |bytes| vandq_u8(vcgeq_u8(bytes, vdupq_n_u8(least)), bits);
            let [a, b, c, d] = transmute::<[u8; 64], [uint8x16_t; 4]>(*bytes);
            let fours = vpaddq_u8(vpaddq_u8(mark(a), mark(b)), vpaddq_u8(mark(c), mark(d)));
            vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(fours, fours)), 0)
        }
    }
}
