//! The colours.

use crate::gfx::Color;

pub const BACKGROUND: Color = 0x0C0E1A;
/// The inside of a well, and of other sunken boxes.
pub const HOLLOW: Color = 0x0F1122;
pub const GRID: Color = 0x1A1D34;
pub const PANEL: Color = 0x2A2F52;
pub const EDGE: Color = 0x4A5284;
pub const TEXT: Color = 0xF2EEE3;
pub const MUTED: Color = 0xAAB3D2;
pub const ACCENT: Color = 0xFFC857;
pub const DANGER: Color = 0xFF7585;
pub const GOOD: Color = 0x62CF6B;
pub const SPIN: Color = 0xD6A2FF;
pub const GARBAGE: Color = 0x8189A4;
pub const WHITE: Color = 0xFFFFFF;
pub const BLACK: Color = 0x000000;

/// For I, O, T, S, Z, J and L.
pub const PIECES: [Color; 7] = [0x4FD6E8, 0xF7D84A, 0xB57BEE, GOOD, 0xF0566A, 0x5585F2, 0xF59A3C];
/// The same, told apart by brightness and along the blue-yellow axis.
pub const COLOR_BLIND_PIECES: [Color; 7] = [0x9BDCFF, 0xFFF176, 0xC98BB9, 0x1FA187, 0xD85C24, 0x3F7FE0, 0xEDA52B];

const PLAYERS: [Color; 5] = [PIECES[0], PIECES[1], GOOD, SPIN, 0x8FB0FF];

/// Tells the boards of a match apart. It is never red, which means danger.
pub fn player(board: usize) -> Color {
    PLAYERS[board % PLAYERS.len()]
}
