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
mod lanes;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use lanes::{Kernel, LANES, Lanes, Vector};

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
