//! Draws fixed segments offscreen and looks at the pixels. `UPDATE_PICTURES=1` rewrites the stored pictures.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::sync::{LazyLock, Mutex};

use periapse_canvas::Segment;
use periapse_render::{Blend, Offscreen, Picture, RenderError};

/// Adapters round differently, by a few levels of 255, and by more in the first trace of a line's edge.
const TOLERANCE: u8 = 8;
const WHITE: [u8; 4] = [255; 4];

fn try_draw(blend: Blend, segments: &[Segment], size: [u32; 2], glow: f32) -> Result<Picture, RenderError> {
    static RENDERERS: LazyLock<Mutex<[Offscreen; 2]>> = LazyLock::new(|| {
        Mutex::new(
            [Blend::Paint, Blend::Light].map(|blend| Offscreen::new(blend).unwrap_or_else(|e| panic!("{e}"))),
        )
    });
    RENDERERS.lock().unwrap()[usize::from(blend == Blend::Light)].draw(segments, size, glow)
}

fn draw(blend: Blend, segments: &[Segment], glow: f32) -> Picture {
    try_draw(blend, segments, [200, 120], glow).unwrap()
}

fn line(from: [f32; 2], to: [f32; 2], width: f32, color: [u8; 4]) -> Segment {
    Segment { from, to, width, color }
}

fn pixel(picture: &Picture, x: u32, y: u32) -> [u8; 3] {
    let at = 4 * (y * picture.size[0] + x) as usize;
    [picture.rgba[at], picture.rgba[at + 1], picture.rgba[at + 2]]
}

/// Spokes of rising width, a faint zigzag, dots, and two translucent lines that cross.
fn test_card() -> Vec<Segment> {
    let spokes = (0..16u8).map(|spoke| {
        let (sin, cos) = (f32::from(spoke) * 0.39).sin_cos();
        let at = |radius: f32| [60.0 + radius * cos, 60.0 + radius * sin];
        line(at(14.0), at(50.0), 0.25 + 0.3 * f32::from(spoke), [90, 255 - 8 * spoke, 220, 255])
    });
    let corner = |step: u8| [125.0 + 8.0 * f32::from(step), 12.0 + 14.0 * f32::from(step % 2)];
    let zigzag = (0..8).map(|step| line(corner(step), corner(step + 1), 3.0, [255, 255, 255, 110]));
    let dots = (1..6u8).map(|size| {
        let at = [118.3 + 13.0 * f32::from(size), 46.6];
        line(at, at, 1.5 * f32::from(size), [255, 200, 80, 255])
    });
    let cross = [
        line([130.0, 70.0], [185.0, 105.0], 9.0, [255, 60, 60, 200]),
        line([130.0, 105.0], [260.0, 40.0], 9.0, [60, 120, 255, 160]),
    ];
    spokes.chain(zigzag).chain(dots).chain(cross).collect()
}

fn assert_like_stored(picture: &Picture, name: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/pictures/{name}.png"));
    if std::env::var_os("UPDATE_PICTURES").is_some() {
        let mut encoder = png::Encoder::new(File::create(&path).unwrap(), picture.size[0], picture.size[1]);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(&picture.rgba).unwrap();
    }
    let mut reader = png::Decoder::new(BufReader::new(File::open(&path).unwrap())).read_info().unwrap();
    let mut stored = vec![0; picture.rgba.len()];
    reader.next_frame(&mut stored).unwrap();
    let worst = stored.iter().zip(&picture.rgba).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
    assert!(worst <= TOLERANCE, "{name} differs from the stored picture by {worst}");
}

#[test]
fn the_test_card_looks_as_it_did() {
    assert_like_stored(&draw(Blend::Paint, &test_card(), 0.0), "paint");
    assert_like_stored(&draw(Blend::Light, &test_card(), 0.0), "light");
    assert_like_stored(&draw(Blend::Light, &test_card(), 8.0), "glow");
}

#[test]
fn a_line_lands_on_its_pixels_in_its_colour() {
    let picture = draw(Blend::Light, &[line([10.5, 20.5], [50.5, 20.5], 1.0, [200, 100, 50, 255])], 0.0);
    assert_eq!(pixel(&picture, 10, 20), [200, 100, 50]);
    assert_eq!(pixel(&picture, 50, 20), [200, 100, 50]);
    for (x, y) in [(30, 18), (30, 22), (8, 20), (52, 20), (30, 99)] {
        assert_eq!(pixel(&picture, x, y), [0, 0, 0], "at {x}, {y}");
    }
}

#[test]
fn a_line_covers_the_area_of_its_capsule_at_any_angle_and_offset() {
    for step in 0..12u8 {
        let (sin, cos) = (0.27 * f32::from(step)).sin_cos();
        let from = [100.0 + 0.13 * f32::from(step), 20.0];
        let picture =
            draw(Blend::Paint, &[line(from, [from[0] + 80.0 * cos, from[1] + 80.0 * sin], 4.0, WHITE)], 0.0);
        let area: f32 = picture.rgba.iter().step_by(4).map(|&red| f32::from(red) / 255.0).sum();
        let capsule = 80.0 * 4.0 + std::f32::consts::PI * 4.0;
        assert!((area / capsule - 1.0).abs() < 0.02, "step {step} covers {area}");
    }
}

#[test]
fn faint_lines_of_light_show_no_bead_where_they_join() {
    let faint = [255, 255, 255, 100];
    let halves = [line([10.0, 30.5], [50.5, 30.5], 3.0, faint), line([50.5, 30.5], [90.0, 30.5], 3.0, faint)];
    let picture = draw(Blend::Light, &halves, 6.0);
    assert_eq!(pixel(&picture, 50, 30), [100; 3]);
    assert_eq!(pixel(&picture, 50, 33), pixel(&picture, 30, 33));
}

#[test]
fn glow_fades_to_nothing_at_its_radius() {
    let picture = draw(Blend::Light, &[line([10.0, 30.0], [90.0, 30.0], 2.0, WHITE)], 8.0);
    let red = |y| pixel(&picture, 50, y)[0];
    assert!(red(30) == 255 && red(32) > red(34) && red(34) > 0 && red(39) == 0);
}

#[test]
fn a_large_batch_is_drawn_to_its_last_segment_and_an_empty_one_is_black() {
    let mut segments = vec![line([5.0, 5.0], [5.0, 5.0], 1.0, WHITE); 20_000];
    segments.push(line([150.5, 100.5], [150.5, 100.5], 3.0, WHITE));
    assert_eq!(pixel(&draw(Blend::Light, &segments, 0.0), 150, 100), [255; 3]);
    assert!(draw(Blend::Light, &[], 4.0).rgba.chunks(4).all(|rgba| rgba == [0, 0, 0, 255]));
}

#[test]
fn an_empty_or_enormous_picture_is_refused() {
    for size in [[0, 10], [10, 0], [1_000_000, 10]] {
        assert!(matches!(try_draw(Blend::Light, &[], size, 0.0), Err(RenderError::BadSize { .. })));
    }
}
