//! Writes the window's icon to standard output as a PNG file, for the release archives.

#[path = "../src/platform/tuned/icon.rs"]
mod icon;

// The icon's code finds the blitter at `crate::gfx`.
use kostky::gfx;

fn main() -> Result<(), png::EncodingError> {
    let mut encoder = png::Encoder::new(std::io::stdout(), icon::SIDE as u32, icon::SIDE as u32);
    encoder.set_color(png::ColorType::Rgba);
    let argb_to_rgba = |pixel: u32| pixel.rotate_left(8).to_be_bytes();
    let bytes: Vec<u8> = icon::pixels("Kostky").into_iter().flat_map(argb_to_rgba).collect();
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&bytes)?;
    writer.finish()
}
