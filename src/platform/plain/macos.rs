//! What minifb gets wrong on macOS, put right through the Objective-C runtime.

use std::ffi::{CStr, c_char, c_void};
use std::ptr::null_mut;

type Object = *mut c_void;

#[repr(C)]
struct Point {
    x: f64,
    y: f64,
}

#[link(name = "objc")]
unsafe extern "C" {
    fn objc_getClass(name: *const c_char) -> Object;
    fn sel_registerName(name: *const c_char) -> Object;
    fn class_replaceMethod(class: Object, selector: Object, method: extern "C" fn(), types: *const c_char) -> Object;
    fn objc_msgSend();
}

/// # Safety
/// The window has this method, which returns an `R` in registers, and takes nothing or one object that may be nil.
unsafe fn send<R>(window: &minifb::Window, method: &CStr) -> R {
    // SAFETY: `objc_msgSend` is made to be called with the type of the method.
    unsafe {
        let call: unsafe extern "C" fn(Object, Object, Object) -> R = std::mem::transmute(objc_msgSend as *const ());
        call(
            window.get_window_handle(),
            sel_registerName(method.as_ptr()),
            null_mut(),
        )
    }
}

/// Cmd+Q would end the program before it has saved. Now it is a SIGTERM, which closes the window.
pub fn catch_quit() {
    extern "C" fn terminate() {
        // SAFETY: takes no pointers.
        unsafe { libc::raise(libc::SIGTERM) };
    }
    // SAFETY: the method returns nothing, and C lets a function ignore its arguments.
    unsafe {
        let (class, selector) = (
            objc_getClass(c"NSApplication".as_ptr()),
            sel_registerName(c"terminate:".as_ptr()),
        );
        class_replaceMethod(class, selector, terminate, c"v@:@".as_ptr());
    }
}

/// minifb takes a title bar's height off the pointer's place even in full screen, where there is none.
pub fn pointer(window: &minifb::Window) -> Option<(f32, f32)> {
    // SAFETY: `NSWindow` has this method.
    let from_bottom_left: Point = unsafe { send(window, c"mouseLocationOutsideOfEventStream") };
    Some((
        from_bottom_left.x as f32,
        window.get_size().1 as f32 - from_bottom_left.y as f32,
    ))
}

pub fn set_fullscreen(window: &minifb::Window, on: bool) {
    const FULL_SCREEN: usize = 1 << 14;
    // SAFETY: `NSWindow` has both methods.
    unsafe {
        if (send::<usize>(window, c"styleMask") & FULL_SCREEN != 0) != on {
            send::<()>(window, c"toggleFullScreen:");
        }
    }
}
