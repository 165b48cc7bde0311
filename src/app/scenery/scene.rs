//! The scenes and their colours.

use crate::app::listed_enum::listed_enum;
use crate::gfx::{Color, Palette, mix};

listed_enum! {
    /// In the order in which the levels bring them.
    pub enum Scene {
        Town,
        Castle,
        Forest,
        Sea,
        Mountains,
        Mine,
    }
}

// A landscape is painted with these places in its palette. The sky's bands come first, from the top down.
pub const SKY_BANDS: Color = 9;
pub const SUN: Color = 9;
pub const FAR: Color = 10;
pub const MIDDLE: Color = 11;
pub const NEAR: Color = 12;
pub const LAMP: Color = 13;
/// Clouds, snow, foam and faint stars.
pub const HAZE: Color = 14;
/// A far hill's shaded side.
pub const FAR_SHADE: Color = 15;

struct Colors {
    /// At the top, half way down, and at the horizon.
    sky: [Color; 3],
    sun: Color,
    far: Color,
    near: Color,
    lamp: Color,
    haze: Color,
    tint: Color,
}

impl Scene {
    #[rustfmt::skip]
    fn colors(self) -> Colors {
        let (sky, sun, far, near, lamp, haze, tint) = match self {
            Scene::Town      => ([0x1B1646, 0x8A3A78, 0xFFAA5E], 0xFFE9B0, 0x8C4272, 0x1C1234, 0xFFC857, 0xD9728A, 0xB0609C),
            Scene::Castle    => ([0x1F4A9C, 0x5FA8DC, 0xFFE2B8], 0xFFF8DC, 0x6E9CB4, 0x173E3A, 0xFFD873, 0xE4F0F6, 0x5596D2),
            Scene::Forest    => ([0x06141F, 0x10404A, 0x58A884], 0xE6F5D0, 0x2C7462, 0x061A1C, 0xDFF26A, 0x6FA8A0, 0x3C9A7C),
            Scene::Sea       => ([0x14285A, 0x3E78A0, 0xFF9C82], 0xFFE6BE, 0x2A5C8A, 0x0C1630, 0xFFE08A, 0xF0B4A4, 0x4A8CC0),
            Scene::Mountains => ([0x0C1240, 0x4A4AA0, 0xE8A8D0], 0xFFF2F8, 0x6A68B0, 0x141840, 0xFFC857, 0xE2DDF8, 0x8480D8),
            Scene::Mine      => ([0x140A0C, 0x3E1C14, 0xB85A22], 0x6FE0E8, 0x5C2C18, 0x140A0A, 0xFFC857, 0x8C5630, 0xB46C38),
        };
        Colors { sky, sun, far, near, lamp, haze, tint }
    }

    /// The colour of frames that stand before it.
    pub fn tint(self) -> Color {
        self.colors().tint
    }

    pub fn palette(self) -> Palette {
        let Colors {
            sky,
            sun,
            far,
            near,
            lamp,
            haze,
            ..
        } = self.colors();
        let mut palette = Palette::default();
        let half = SKY_BANDS as i32 / 2;
        for band in 0..SKY_BANDS as i32 {
            palette[band as usize] = if band < half {
                mix(sky[0], sky[1], 100 * band / half)
            } else {
                mix(sky[1], sky[2], 100 * (band - half) / half)
            };
        }
        let rest = [sun, far, mix(far, near, 58), near, lamp, haze, mix(far, near, 22)];
        palette[SUN as usize..].copy_from_slice(&rest);
        palette
    }
}
