//! Colours.

/// `0xRRGGBB`.
pub type Color = u32;

/// The colour `percent` of the way from one to the other.
pub fn mix(from: Color, to: Color, percent: i32) -> Color {
    let weight = percent.clamp(0, 100) as u32 * 256 / 100;
    // Red and blue lie far enough apart to share one multiplication.
    let red_and_blue = (from & 0xFF00FF) * (256 - weight) + (to & 0xFF00FF) * weight;
    let green = (from & 0x00FF00) * (256 - weight) + (to & 0x00FF00) * weight;
    (red_and_blue >> 8 & 0xFF00FF) | (green >> 8 & 0x00FF00)
}

/// The contrast of two colours as the Web Content Accessibility Guidelines define it: from 1 to 21.
pub fn contrast(first: Color, second: Color) -> f64 {
    let luminance = |color: Color| {
        let [_, red, green, blue] = color.to_be_bytes().map(|channel| match f64::from(channel) / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            light => ((light + 0.055) / 1.055).powf(2.4),
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    };
    let (first, second) = (luminance(first), luminance(second));
    first.max(second) / first.min(second)
}
