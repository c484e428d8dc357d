use periapse_geometry::{DVec2, direction};

/// Short lines at all angles, spread evenly over a 1920 × 1080 screen.
pub fn short_lines(count: u32) -> Vec<(DVec2, DVec2)> {
    let line = |index: f64| {
        let from =
            (DVec2::new(0.754_877_666, 0.569_840_291) * index).fract() * DVec2::new(1880.0, 1040.0) + 20.0;
        (from, from + direction(index) * 15.0)
    };
    (0..count).map(f64::from).map(line).collect()
}
