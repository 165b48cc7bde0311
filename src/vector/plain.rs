//! The lanes as plain integers, for processors with no vectors: what the other instruction sets must agree with.

use super::lanes::{LANES, Lanes, Vector};

/// Few enough lanes for a kernel's numbers to stay in registers.
const WIDTH: usize = 4;

/// Each lane has a register of 32 bits, so a wide number fits the first lane of its pair.
#[derive(Clone, Copy)]
pub struct Plain([i32; WIDTH]);

impl Plain {
    #[inline(always)]
    fn combine(self, other: Plain, operation: impl Fn(i16, i16) -> i16) -> Plain {
        Plain(quarters!(|i| operation(self.0[i] as i16, other.0[i] as i16).into()))
    }
}

impl Lanes for Plain {
    const PARTS: usize = LANES / WIDTH;

    #[inline(always)]
    fn load(from: &Vector, part: usize) -> Plain {
        Plain(quarters!(|i| from.0[WIDTH * part + i].into()))
    }

    #[inline(always)]
    fn widen(from: &[i8; LANES], part: usize) -> Plain {
        Plain(quarters!(|i| from[WIDTH * part + i].into()))
    }

    #[inline(always)]
    fn repeat(pair: [i16; 2]) -> Plain {
        Plain(quarters!(|i| pair[i % 2].into()))
    }

    #[inline(always)]
    fn store(self, to: &mut Vector, part: usize) {
        to.0.as_chunks_mut().0[part] = quarters!(|i| self.0[i] as i16);
    }

    #[inline(always)]
    fn add(self, other: Plain) -> Plain {
        self.combine(other, i16::wrapping_add)
    }

    #[inline(always)]
    fn sub(self, other: Plain) -> Plain {
        self.combine(other, i16::wrapping_sub)
    }

    #[inline(always)]
    fn add_saturating(self, other: Plain) -> Plain {
        self.combine(other, i16::saturating_add)
    }

    #[inline(always)]
    fn max(self, other: Plain) -> Plain {
        // On 32-bit ARM this form needs no conditional instruction.
        Plain(quarters!(|i| other.0[i] + (self.0[i] - other.0[i]).max(0)))
    }

    #[inline(always)]
    fn beyond(self, threshold: Plain) -> Plain {
        Plain(quarters!(|i| (self.0[i] - threshold.0[i]).max(0)))
    }

    #[inline(always)]
    fn quarter(self) -> Plain {
        Plain(quarters!(|i| self.0[i] >> 2))
    }

    #[inline(always)]
    fn scale(self, factors: Plain) -> Plain {
        Plain(quarters!(|i| (i32::from((self.0[i] as i16) << 6) * factors.0[i]) >> 16))
    }

    #[inline(always)]
    fn add_products(self, a: Plain, b: Plain) -> Plain {
        let products = quarters!(|i| a.0[i] * b.0[i]);
        let first = self.0[0].wrapping_add(products[0]).wrapping_add(products[1]);
        let second = self.0[2].wrapping_add(products[2]).wrapping_add(products[3]);
        Plain([first, 0, second, 0])
    }

    #[inline(always)]
    fn narrow(even: Plain, odd: Plain) -> Plain {
        let wide = [even.0[0], odd.0[0], even.0[2], odd.0[2]];
        Plain(quarters!(|i| i32::from((wide[i] >> 10) as i16)))
    }

    #[inline(always)]
    fn total(self) -> i32 {
        self.0[0].wrapping_add(self.0[2])
    }

    /// Eight bytes are compared at once, and only those that reach the limit, which few do, cost any more.
    #[inline(always)]
    fn at_least(bytes: &[u8; 64], least: u8) -> u64 {
        const TOP_BITS: u64 = u64::from_le_bytes([0x80; 8]);
        let limits = u64::from_le_bytes([least; 8]);
        let mut found = 0;
        for (index, &eight) in bytes.as_chunks().0.iter().enumerate() {
            let eight = u64::from_le_bytes(eight);
            // Each byte is lent a top bit, and keeps it only if it is large enough not to borrow from it.
            let mut reached = (((eight | TOP_BITS) - limits) | eight) & TOP_BITS;
            while reached != 0 {
                found |= 1 << (8 * index as u32 + reached.trailing_zeros() / 8);
                reached &= reached - 1; // Clears the lowest bit.
            }
        }
        found
    }
}
