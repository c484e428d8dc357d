//! How large the window opens.

use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::WindowAttributes;

use crate::platform::desktop;
use crate::verbose;

const USUAL_SIZE: LogicalSize<f64> = LogicalSize::new(1280.0, 720.0);
/// On a lower screen, only the desktop knows how much room the title bar and its panels leave.
const ROOMY_HEIGHT: f64 = 800.0;

pub(super) fn sized(attributes: WindowAttributes, event_loop: &ActiveEventLoop) -> WindowAttributes {
    // Wayland names no primary monitor, and does not say on which the window will open.
    let largest = || event_loop.available_monitors().max_by_key(|monitor| monitor.size().height);
    let monitor = event_loop.primary_monitor().or_else(largest);
    let is_rounded_up = desktop::is_wayland(event_loop);
    let room = monitor.and_then(|monitor| room(monitor.size(), monitor.scale_factor(), is_rounded_up));
    let Some(room) = room else { return attributes.with_inner_size(USUAL_SIZE) };
    let size = LogicalSize::new(USUAL_SIZE.width.min(room.width), USUAL_SIZE.height.min(room.height));
    let is_cramped = room.height < ROOMY_HEIGHT;
    let manner = if is_cramped { ", maximised" } else { "" };
    verbose::note(format_args!("the window opens at {:.0}x{:.0}{manner}", size.width, size.height));
    attributes.with_inner_size(size).with_maximized(is_cramped)
}

/// Until there is a window, Wayland tells a scale rounded up to a whole number: 2 for 125%. The least that it may
/// stand for is assumed, since the compositor itself cuts a window down that proves too large.
fn room(pixels: PhysicalSize<u32>, scale: f64, is_rounded_up: bool) -> Option<LogicalSize<f64>> {
    let scale = if is_rounded_up { (scale - 0.75).max(1.0) } else { scale };
    (pixels.width > 0 && pixels.height > 0).then(|| pixels.to_logical(scale))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_1440p_screen_at_125_percent_is_not_taken_for_a_small_one() {
        let is_roomy = |width, height, scale, is_rounded_up| {
            room(PhysicalSize::new(width, height), scale, is_rounded_up).unwrap().height >= ROOMY_HEIGHT
        };
        assert!(is_roomy(2560, 1440, 2.0, true) && is_roomy(2560, 1440, 1.25, false));
        assert!(!is_roomy(2560, 1440, 2.0, false) && !is_roomy(1366, 768, 1.0, true));
    }
}
