//! Where the mouse is, and what it is dragging.

use glam::DVec2;
use periapse_canvas::Rect;
use periapse_game::Tick;

use crate::map::handles::HandleDrag;

#[derive(Default)]
pub(super) struct PointerState {
    pub at: Option<DVec2>,
    pub drag: Option<Drag>,
}

impl PointerState {
    /// Where the pointer is, unless it is busy dragging.
    pub(super) fn hovering(&self) -> Option<DVec2> {
        self.at.filter(|_| self.drag.is_none())
    }

    /// Whether a burn is held, but cannot follow the pointer yet.
    pub(super) fn is_waiting(&self) -> bool {
        matches!(&self.drag, Some(Drag::Burn(drag)) if drag.is_waiting())
    }
}

pub(super) enum Drag {
    Burn(HandleDrag),
    Camera,
    Timeline(Rect, [Tick; 2]),
}
