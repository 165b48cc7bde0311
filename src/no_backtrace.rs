//! Keeps the standard library's backtrace printer and the unwind tables, together
//! a fifth of the executable, out of a release build.
//!
//! A stripped program has no names to print in a backtrace. With a stack walker that finds
//! nothing in place of the system's, the optimiser sees that the printer is never reached.
//! On Windows the tables are the linker's to drop, so `build.rs` sees to them.
//! A panic still prints its message and its place.

#[cfg(target_os = "linux")]
mod linux {
    use std::ffi::{c_int, c_void};

    // A panic aborts and nothing walks the stack, so only a debugger reads the unwind tables. This asks
    // the assembler to put them with the debugging data, which is stripped, and not in `.eh_frame`.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64"))]
    std::arch::global_asm!(".cfi_sections .debug_frame");

    const END_OF_STACK: c_int = 5;

    // SAFETY: the signature is libgcc's, and an empty stack is an answer that every caller must accept.
    #[unsafe(no_mangle)]
    extern "C" fn _Unwind_Backtrace(_visit: *const c_void, _data: *mut c_void) -> c_int {
        END_OF_STACK
    }
}

/// Only calls from inside the executable come here. Windows goes on using its own copy.
#[cfg(all(windows, target_arch = "x86_64", target_env = "gnu"))]
mod mingw {
    use std::ffi::c_void;

    type Lookup = extern "system" fn(u64, *mut u64, *mut c_void) -> *mut c_void;

    // SAFETY: the signature is kernel32's, and "no such function" is an answer that every caller must accept.
    #[unsafe(export_name = "RtlLookupFunctionEntry")]
    extern "system" fn find_no_function(_address: u64, _base: *mut u64, _history: *mut c_void) -> *mut c_void {
        std::ptr::null_mut()
    }

    /// MinGW's C library calls through this pointer. Without it the linker would fetch kernel32's
    /// function too, and refuse to have two of one name.
    // SAFETY: it has the type and the meaning of the pointer that it replaces.
    #[unsafe(export_name = "__imp_RtlLookupFunctionEntry")]
    static IMPORTED: Lookup = find_no_function;
}
