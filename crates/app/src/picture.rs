//! What the window and `periapse shot` share in making a picture of a canvas.

use std::path::Path;

use periapse_canvas::Canvas;
use periapse_menu::{Glow, Settings};
use periapse_render::Picture;
use periapse_scene::write_atomically;

/// How far the halo reaches past a line, in the theme's units.
const GLOW_REACH: f64 = 7.0;

/// How far the halo reaches on this canvas, in pixels.
pub(crate) fn glow(settings: &Settings, canvas: &Canvas, is_software: bool) -> f32 {
    let is_on = settings.glow == Glow::On || (settings.glow == Glow::Auto && !is_software);
    if is_on { (GLOW_REACH * settings.style().theme(canvas.size()).unit) as f32 } else { 0.0 }
}

pub(crate) fn write_png(picture: &Picture, path: &Path) -> Result<(), Box<dyn std::error::Error>> {
    let rgb: Vec<u8> = picture.rgba.chunks_exact(4).flat_map(|pixel| &pixel[..3]).copied().collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.size[0], picture.size[1]);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb)?;
    writer.finish()?;
    Ok(write_atomically(path, &bytes)?)
}
