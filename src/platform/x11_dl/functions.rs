//! The functions of libX11 that minifb or the tuned window calls.

use std::ffi::{CStr, c_char, c_int, c_long, c_uchar, c_uint, c_ulong, c_void};
use x11::xlib::*;

type ErrorHandler = Option<unsafe extern "C" fn(*mut Display, *mut XErrorEvent) -> c_int>;
type IoErrorHandler = Option<unsafe extern "C" fn(*mut Display) -> c_int>;

macro_rules! functions {
    ($($name:ident $arguments:tt $(-> $result:ty)?;)*) => {
        #[derive(Clone)]
        #[allow(non_snake_case)]
        pub struct Xlib {
            $(pub $name: unsafe extern "C" fn $arguments $(-> $result)?,)*
        }

        // The compiler checks each type against the `x11` crate's declaration. Nothing is linked for this.
        const _: Xlib = Xlib { $($name,)* };

        impl Xlib {
            pub(crate) fn load() -> Option<Xlib> {
                let library = open(c"libX11.so.6").or_else(|| open(c"libX11.so"))?;
                // SAFETY: the library stays open, and each address gets the type of the function that has its name.
                unsafe {
                    Some(Xlib {
                        $($name: std::mem::transmute(find(library, concat!(stringify!($name), "\0"))?),)*
                    })
                }
            }
        }
    };
}

fn open(name: &CStr) -> Option<*mut c_void> {
    // SAFETY: the name ends in a zero.
    let library = unsafe { libc::dlopen(name.as_ptr(), libc::RTLD_LAZY) };
    (!library.is_null()).then_some(library)
}

/// # Safety
/// `library` is open, and `name` ends in a zero.
unsafe fn find(library: *mut c_void, name: &str) -> Option<std::ptr::NonNull<c_void>> {
    // SAFETY: the caller vouches for both.
    std::ptr::NonNull::new(unsafe { libc::dlsym(library, name.as_ptr().cast()) })
}

functions! {
    XBlackPixel(*mut Display, c_int) -> c_ulong;
    XChangeProperty(*mut Display, c_ulong, c_ulong, c_ulong, c_int, c_int, *const c_uchar, c_int) -> c_int;
    XChangeWindowAttributes(*mut Display, c_ulong, c_ulong, *mut XSetWindowAttributes) -> c_int;
    XClearWindow(*mut Display, c_ulong) -> c_int;
    XCloseDisplay(*mut Display) -> c_int;
    XCloseIM(XIM) -> c_int;
    XConnectionNumber(*mut Display) -> c_int;
    XConvertCase(c_ulong, *mut c_ulong, *mut c_ulong);
    XConvertSelection(*mut Display, c_ulong, c_ulong, c_ulong, c_ulong, c_ulong) -> c_int;
    XCreateBitmapFromData(*mut Display, c_ulong, *const c_char, c_uint, c_uint) -> c_ulong;
    XCreateColormap(*mut Display, c_ulong, *mut Visual, c_int) -> c_ulong;
    XCreateGC(*mut Display, c_ulong, c_ulong, *mut XGCValues) -> GC;
    XCreateIC(XIM, ...) -> XIC;
    XCreateImage(
        *mut Display, *mut Visual, c_uint, c_int, c_int,
        *mut c_char, c_uint, c_uint, c_int, c_int
    ) -> *mut XImage;
    XCreatePixmapCursor(*mut Display, c_ulong, c_ulong, *mut XColor, *mut XColor, c_uint, c_uint) -> c_ulong;
    XCreateWindow(
        *mut Display, c_ulong, c_int, c_int, c_uint, c_uint,
        c_uint, c_int, c_uint, *mut Visual, c_ulong, *mut XSetWindowAttributes
    ) -> c_ulong;
    XDefaultDepth(*mut Display, c_int) -> c_int;
    XDefaultGC(*mut Display, c_int) -> GC;
    XDefaultRootWindow(*mut Display) -> c_ulong;
    XDefaultScreen(*mut Display) -> c_int;
    XDefaultVisual(*mut Display, c_int) -> *mut Visual;
    XDefineCursor(*mut Display, c_ulong, c_ulong) -> c_int;
    XDeleteProperty(*mut Display, c_ulong, c_ulong) -> c_int;
    XDestroyIC(XIC);
    XDestroyImage(*mut XImage) -> c_int;
    XDestroyWindow(*mut Display, c_ulong) -> c_int;
    XDisplayHeight(*mut Display, c_int) -> c_int;
    XDisplayWidth(*mut Display, c_int) -> c_int;
    XEventsQueued(*mut Display, c_int) -> c_int;
    XFilterEvent(*mut XEvent, c_ulong) -> c_int;
    XFlush(*mut Display) -> c_int;
    XFree(*mut c_void) -> c_int;
    XFreeGC(*mut Display, GC) -> c_int;
    XGetGeometry(
        *mut Display, c_ulong, *mut c_ulong, *mut c_int, *mut c_int,
        *mut c_uint, *mut c_uint, *mut c_uint, *mut c_uint
    ) -> c_int;
    XGetWindowAttributes(*mut Display, c_ulong, *mut XWindowAttributes) -> c_int;
    XGetWindowProperty(
        *mut Display, c_ulong, c_ulong, c_long, c_long, c_int,
        c_ulong, *mut c_ulong, *mut c_int, *mut c_ulong, *mut c_ulong, *mut *mut c_uchar
    ) -> c_int;
    XInitImage(*mut XImage) -> c_int;
    XInitThreads() -> c_int;
    XInternAtom(*mut Display, *const c_char, c_int) -> c_ulong;
    XListPixmapFormats(*mut Display, *mut c_int) -> *mut XPixmapFormatValues;
    XLookupKeysym(*mut XKeyEvent, c_int) -> c_ulong;
    XLookupString(*mut XKeyEvent, *mut c_char, c_int, *mut c_ulong, *mut XComposeStatus) -> c_int;
    XMapRaised(*mut Display, c_ulong) -> c_int;
    XMapWindow(*mut Display, c_ulong) -> c_int;
    XMatchVisualInfo(*mut Display, c_int, c_int, c_int, *mut XVisualInfo) -> c_int;
    XMoveResizeWindow(*mut Display, c_ulong, c_int, c_int, c_uint, c_uint) -> c_int;
    XMoveWindow(*mut Display, c_ulong, c_int, c_int) -> c_int;
    XNextEvent(*mut Display, *mut XEvent) -> c_int;
    XOpenDisplay(*const c_char) -> *mut Display;
    XOpenIM(*mut Display, XrmDatabase, *mut c_char, *mut c_char) -> XIM;
    XPeekEvent(*mut Display, *mut XEvent) -> c_int;
    XPending(*mut Display) -> c_int;
    XPutImage(*mut Display, c_ulong, GC, *mut XImage, c_int, c_int, c_int, c_int, c_uint, c_uint) -> c_int;
    XQueryPointer(
        *mut Display, c_ulong, *mut c_ulong, *mut c_ulong, *mut c_int,
        *mut c_int, *mut c_int, *mut c_int, *mut c_uint
    ) -> c_int;
    XRefreshKeyboardMapping(*mut XMappingEvent) -> c_int;
    XSelectInput(*mut Display, c_ulong, c_long) -> c_int;
    XSendEvent(*mut Display, c_ulong, c_int, c_long, *mut XEvent) -> c_int;
    XSetErrorHandler(ErrorHandler) -> ErrorHandler;
    XSetICFocus(XIC);
    XSetIOErrorHandler(IoErrorHandler) -> IoErrorHandler;
    XSetLocaleModifiers(*const c_char) -> *mut c_char;
    XSetSelectionOwner(*mut Display, c_ulong, c_ulong, c_ulong) -> c_int;
    XSetWMHints(*mut Display, c_ulong, *mut XWMHints) -> c_int;
    XSetWMNormalHints(*mut Display, c_ulong, *mut XSizeHints);
    XSetWMProtocols(*mut Display, c_ulong, *mut c_ulong, c_int) -> c_int;
    XStoreName(*mut Display, c_ulong, *const c_char) -> c_int;
    XTranslateCoordinates(*mut Display, c_ulong, c_ulong, c_int, c_int, *mut c_int, *mut c_int, *mut c_ulong) -> c_int;
    XkbFreeKeyboard(XkbDescPtr, c_uint, c_int);
    XkbGetMap(*mut Display, c_uint, c_uint) -> XkbDescPtr;
    XkbGetNames(*mut Display, c_uint, XkbDescPtr) -> c_int;
    XkbGetState(*mut Display, c_uint, XkbStatePtr) -> c_int;
    XkbKeycodeToKeysym(*mut Display, c_uchar, c_int, c_int) -> c_ulong;
    XkbQueryExtension(*mut Display, *mut c_int, *mut c_int, *mut c_int, *mut c_int, *mut c_int) -> c_int;
    XkbSelectEventDetails(*mut Display, c_uint, c_uint, c_ulong, c_ulong) -> c_int;
    XkbSetDetectableAutoRepeat(*mut Display, c_int, *mut c_int) -> c_int;
    XkbTranslateKeySym(*mut Display, *mut c_ulong, c_uint, *mut c_char, c_int, *mut c_int) -> c_int;
    XrmUniqueQuark() -> c_int;
    Xutf8LookupString(XIC, *mut XKeyEvent, *mut c_char, c_int, *mut c_ulong, *mut c_int) -> c_int;
}
