//! Wheels, touchpads and pinches, all as notches of a wheel.

use winit::event::MouseScrollDelta;

/// How far a touchpad scrolls for one notch, in logical pixels.
const PIXELS_PER_NOTCH: f64 = 60.0;
/// About what a notch magnifies the view by, so that it grows as the fingers part.
const PINCH_PER_NOTCH: f64 = 1.4;

/// `scale` is the window's. A touchpad's travel comes in physical pixels, and so is twice as long on a 2× screen.
pub(crate) fn scrolled(delta: MouseScrollDelta, scale: f64) -> f64 {
    match delta {
        MouseScrollDelta::LineDelta(_, notches) => notches.into(),
        MouseScrollDelta::PixelDelta(pixels) => pixels.to_logical::<f64>(scale).y / PIXELS_PER_NOTCH,
    }
}

/// The fingers have parted by a share `growth` of their distance. winit warns that it may be NaN.
pub(crate) fn pinched(growth: f64) -> f64 {
    Some((1.0 + growth).log(PINCH_PER_NOTCH)).filter(|notches| notches.is_finite()).unwrap_or(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_swipe_zooms_alike_at_any_scale_and_a_pinch_follows_the_fingers() {
        let swipe = |pixels: f64, scale| scrolled(MouseScrollDelta::PixelDelta((0.0, pixels).into()), scale);
        assert_eq!([swipe(90.0, 1.0), swipe(180.0, 2.0)], [1.5; 2]);
        assert!((pinched(0.96) - 2.0).abs() < 1e-12 && (pinched(0.25) + pinched(-0.2)).abs() < 1e-12);
        assert_eq!([pinched(f64::NAN), pinched(-1.0)], [0.0; 2]);
    }
}
