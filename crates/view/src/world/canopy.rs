//! Open parachutes.

use glam::DVec2;
use periapse_game::Craft;

use crate::context::DrawContext;

/// The centre and the radius of a circle that holds a vessel and its canopies.
pub(crate) fn circle_with(context: &DrawContext<'_>, craft: Craft<'_>) -> (DVec2, f64) {
    context.circle(craft.object())
}
