//! Rectangles. The arithmetic saturates, so no coordinate is too wild.

/// Covers `x..x + w` and `y..y + h`; nothing, if a side is not positive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub w: i32,
    pub h: i32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Rect {
        Rect { x, y, w, h }
    }

    /// The first column past the rectangle.
    pub const fn right(self) -> i32 {
        self.x.saturating_add(self.w)
    }

    /// The first row past the rectangle.
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add(self.h)
    }

    pub fn contains(self, (x, y): (i32, i32)) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    /// Smaller by `by` on every side; larger if that is negative.
    pub fn inset(self, by: i32) -> Rect {
        let shrink = |side: i32| side.saturating_sub(by).saturating_sub(by).max(0);
        Rect {
            w: shrink(self.w),
            h: shrink(self.h),
            ..self.moved(by, by)
        }
    }

    pub fn moved(self, dx: i32, dy: i32) -> Rect {
        Rect {
            x: self.x.saturating_add(dx),
            y: self.y.saturating_add(dy),
            ..self
        }
    }

    /// A rectangle of this size in the middle.
    pub fn centred(self, w: i32, h: i32) -> Rect {
        Rect {
            w,
            h,
            ..self.moved(self.w.saturating_sub(w) / 2, self.h.saturating_sub(h) / 2)
        }
    }

    /// Takes a strip off the top and returns it: the way to lay a screen out.
    pub fn cut_top(&mut self, height: i32) -> Rect {
        let strip = Rect { h: height, ..*self };
        self.y = strip.bottom();
        self.h = self.h.saturating_sub(height);
        strip
    }

    pub fn cut_bottom(&mut self, height: i32) -> Rect {
        self.h = self.h.saturating_sub(height);
        Rect::new(self.x, self.bottom(), self.w, height)
    }

    pub fn cut_left(&mut self, width: i32) -> Rect {
        let strip = Rect { w: width, ..*self };
        self.x = strip.right();
        self.w = self.w.saturating_sub(width);
        strip
    }

    pub fn cut_right(&mut self, width: i32) -> Rect {
        self.w = self.w.saturating_sub(width);
        Rect::new(self.right(), self.y, width, self.h)
    }

    /// What both cover; the default, empty rectangle if that is nothing.
    pub fn intersect(self, other: Rect) -> Rect {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        if x < right && y < bottom {
            Rect::new(x, y, right - x, bottom - y)
        } else {
            Rect::default()
        }
    }
}
