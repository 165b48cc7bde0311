//! The lanes as plain integers: what the other instruction sets must agree with.

use super::lanes::{LANES, Lanes, Vector};

impl Vector {
    #[inline(always)]
    fn combine(mut self, other: &Vector, operation: impl Fn(i16, i16) -> i16) -> Vector {
        for lane in 0..LANES {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    fn wide(&self, index: usize) -> i32 {
        i32::from(self.0[2 * index] as u16) | i32::from(self.0[2 * index + 1]) << 16
    }

    #[inline(always)]
    fn from_pairs(pair: impl Fn(usize) -> [i16; 2]) -> Vector {
        let mut vector = Vector::default();
        for (index, lanes) in vector.0.as_chunks_mut().0.iter_mut().enumerate() {
            *lanes = pair(index);
        }
        vector
    }
}

/// Inlined, these would take more room than all the other instruction sets together.
impl Lanes for Vector {
    fn load(from: &Vector) -> Self {
        *from
    }

    #[inline(never)]
    fn widen(from: &[i8; LANES]) -> Self {
        Vector::from_pairs(|index| [from[2 * index].into(), from[2 * index + 1].into()])
    }

    #[inline(never)]
    fn repeat(pair: [i16; 2]) -> Self {
        Vector::from_pairs(|_| pair)
    }

    fn store(self) -> Vector {
        self
    }

    #[inline(never)]
    fn add(self, other: Self) -> Self {
        self.combine(&other, i16::wrapping_add)
    }

    #[inline(never)]
    fn sub(self, other: Self) -> Self {
        self.combine(&other, i16::wrapping_sub)
    }

    #[inline(never)]
    fn add_saturating(self, other: Self) -> Self {
        self.combine(&other, i16::saturating_add)
    }

    #[inline(never)]
    fn max(self, other: Self) -> Self {
        self.combine(&other, Ord::max)
    }

    #[inline(never)]
    fn quarter(self) -> Self {
        self.combine(&self, |number, _| number >> 2)
    }

    #[inline(never)]
    fn scale(self, factors: Self) -> Self {
        self.combine(&factors, |number, factor| {
            ((i32::from(number << 6) * i32::from(factor)) >> 16) as i16
        })
    }

    #[inline(never)]
    fn add_products(self, a: Self, b: Self) -> Self {
        let product = |lane: usize| i32::from(a.0[lane]) * i32::from(b.0[lane]);
        Vector::from_pairs(|index| {
            let sum = self
                .wide(index)
                .wrapping_add(product(2 * index))
                .wrapping_add(product(2 * index + 1));
            [sum as i16, (sum >> 16) as i16]
        })
    }

    #[inline(never)]
    fn narrow(even: Self, odd: Self) -> Self {
        Vector::from_pairs(|index| [(even.wide(index) >> 10) as i16, (odd.wide(index) >> 10) as i16])
    }

    #[inline(never)]
    fn total(self) -> i32 {
        (0..LANES / 2).fold(0, |sum, index| sum.wrapping_add(self.wide(index)))
    }

    #[inline(never)]
    fn at_least(bytes: &[u8; 64], least: u8) -> u64 {
        bytes
            .iter()
            .rev()
            .fold(0, |bits, &byte| bits << 1 | u64::from(byte >= least))
    }
}
