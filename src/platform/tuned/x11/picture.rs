//! Puts pixels into the window. minifb's `update_with_buffer` would always send all of them.

use super::connection::Connection;
use super::screen::DEPTH_WITH_OPACITY;
use crate::gfx::{Canvas, Color, Rect};
use crate::platform::scaling::Scaling;
use std::ffi::c_int;
use std::mem::zeroed;
use x11_dl::xlib;

/// Pixels enlarged and sent at a time: a whole window's worth is never in memory.
const STRIP: usize = 32 * 1024;
const OPAQUE: Color = 0xFF00_0000;

pub struct Picture {
    depth: c_int,
    /// It goes with the connection.
    pen: xlib::GC,
    strip: Vec<Color>,
}

impl Picture {
    pub fn new(link: &Connection, depth: c_int) -> Picture {
        Picture {
            depth,
            // SAFETY: with an empty mask, no values are read.
            pen: unsafe { (link.x.XCreateGC)(link.display, link.window, 0, std::ptr::null_mut()) },
            strip: Vec::new(),
        }
    }

    /// Enlarges these parts of the window from the canvas and sends them, a strip at a time.
    pub fn send(&mut self, link: &Connection, canvas: &Canvas, scaling: Scaling, parts: &[Rect]) {
        let factor = scaling.factor() as usize;
        for part in parts {
            let part = part.intersect(scaling.window);
            let width = part.w.max(1) as usize;
            // Whole rows of the canvas, so that none is enlarged twice.
            let rows = (STRIP / width / factor).max(1) * factor;
            self.strip.resize(STRIP.max(width * rows), 0);
            for y in (part.y..part.bottom()).step_by(rows) {
                if link.is_lost() {
                    return;
                }
                let place = part.intersect(Rect {
                    y,
                    h: rows as i32,
                    ..part
                });
                scaling.enlarge(canvas, place, &mut self.strip, width);
                self.put_strip(link, place);
            }
        }
        link.flush();
    }

    fn put_strip(&mut self, link: &Connection, Rect { x, y, w, h }: Rect) {
        if self.depth == DEPTH_WITH_OPACITY {
            self.strip[..(w * h) as usize]
                .iter_mut()
                .for_each(|pixel| *pixel |= OPAQUE);
        }
        let order = if cfg!(target_endian = "little") {
            xlib::LSBFirst
        } else {
            xlib::MSBFirst
        };
        // SAFETY: the image describes the `w * h` pixels that the strip holds, and Xlib is done with them on return.
        unsafe {
            let mut image = xlib::XImage {
                width: w,
                height: h,
                format: xlib::ZPixmap,
                data: self.strip.as_mut_ptr().cast(),
                byte_order: order,
                bitmap_unit: 32,
                bitmap_bit_order: order,
                bitmap_pad: 32,
                depth: self.depth,
                bits_per_pixel: 32,
                ..zeroed()
            };
            (link.x.XInitImage)(&mut image);
            (link.x.XPutImage)(
                link.display,
                link.window,
                self.pen,
                &mut image,
                0,
                0,
                x,
                y,
                w as u32,
                h as u32,
            );
        }
    }
}
