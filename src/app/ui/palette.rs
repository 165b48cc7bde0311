//! The colours.

use crate::gfx::Color;

pub const BACKGROUND: Color = 0x0C0E1A;
/// The inside of a well, and of other sunken boxes.
pub const HOLLOW: Color = 0x121528;
pub const GRID: Color = 0x1B1F36;
pub const PANEL: Color = 0x232842;
pub const EDGE: Color = 0x3A4168;
pub const TEXT: Color = 0xF2EEE3;
pub const MUTED: Color = 0x9AA3C0;
pub const ACCENT: Color = 0xFFC857;
pub const DANGER: Color = 0xF0566A;
pub const GOOD: Color = 0x62CF6B;
pub const GARBAGE: Color = 0x737B94;
pub const WHITE: Color = 0xFFFFFF;
pub const BLACK: Color = 0x000000;

/// For I, O, T, S, Z, J and L.
pub const PIECES: [Color; 7] = [0x4FD6E8, 0xF7D84A, 0xB57BEE, GOOD, DANGER, 0x5585F2, 0xF59A3C];
/// The same, told apart by brightness and along the blue-yellow axis.
pub const COLOR_BLIND_PIECES: [Color; 7] = [0x9BDCFF, 0xFFF176, 0xC98BB9, 0x1FA187, 0xC8501E, 0x2F6FD0, 0xEDA52B];
