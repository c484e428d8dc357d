//! From a design's coordinates to pixels. The nose points up.

use glam::{DVec2, dvec2};
use periapse_canvas::Rect;
use periapse_design::{Bounds, to_metres};

/// The least that is fitted, m: room to add to a ship that is only begun.
const LEAST_SIZE: DVec2 = DVec2::new(14.0, 8.0);
/// A ship that has just been fitted fills this share of the room. It is fitted again beyond the other two.
const FILL: [f64; 3] = [0.5, 0.72, 0.94];
/// Pixels a metre.
const SCALES: [f64; 2] = [0.01, 600.0];
/// The time in which a move is two thirds done, s.
const EASING: f64 = 0.09;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Framing {
    /// What is in the middle, m.
    centre: DVec2,
    /// Pixels a metre.
    scale: f64,
}

pub(crate) struct Camera {
    area: Rect,
    now: Framing,
    /// None until there has been something to fit.
    goal: Option<Framing>,
    /// Whether the player has moved it, and so it fits nothing.
    is_free: bool,
}

impl Default for Camera {
    fn default() -> Self {
        let now = Framing { centre: DVec2::ZERO, scale: 20.0 };
        Self { area: Rect::new(DVec2::ZERO, DVec2::ONE), now, goal: None, is_free: false }
    }
}

impl Camera {
    pub(crate) fn area(&self) -> Rect {
        self.area
    }

    pub(crate) fn scale(&self) -> f64 {
        self.now.scale
    }

    pub(crate) fn point(&self, at: DVec2) -> DVec2 {
        self.area.centre() + on_screen(at - self.now.centre) * self.now.scale
    }

    pub(crate) fn rect(&self, bounds: Bounds) -> Rect {
        Rect::new(self.point(to_metres(bounds.max)), self.point(to_metres(bounds.min)))
    }

    /// What is at a pixel, m.
    pub(crate) fn under(&self, pixel: DVec2) -> DVec2 {
        self.now.centre + on_screen(pixel - self.area.centre()) / self.now.scale
    }

    /// Moves on by a frame. It stays as it is while the ship fits well enough, so that parts are where they were.
    pub(crate) fn follow(&mut self, area: Rect, ship: Option<Bounds>, seconds: f64) {
        self.area = area;
        if let Some(ship) = ship.filter(|_| !self.is_free) {
            let (centre, size) = (to_metres(ship.centre()), to_metres(ship.size()).max(LEAST_SIZE));
            let room = on_screen(area.size()).abs().max(DVec2::ONE);
            let fits = |goal: &Framing| {
                ((size + 2.0 * (centre - goal.centre).abs()) * goal.scale / room).max_element() < FILL[2]
                    && (size * goal.scale / room).max_element() > FILL[0]
            };
            let fitted = Framing {
                centre,
                scale: (FILL[1] * (room / size).min_element()).clamp(SCALES[0], SCALES[1]),
            };
            self.now = if self.goal.is_none() { fitted } else { self.now };
            self.goal = self.goal.filter(fits).or(Some(fitted));
        }
        if let Some(goal) = self.goal {
            let (share, ratio) = (1.0 - (-seconds / EASING).exp(), goal.scale / self.now.scale);
            let is_there =
                (ratio - 1.0).abs() < 1e-3 && goal.centre.distance(self.now.centre) * goal.scale < 0.5;
            let eased = Framing {
                centre: self.now.centre.lerp(goal.centre, share),
                scale: self.now.scale * ratio.powf(share),
            };
            self.now = if is_there { goal } else { eased };
        }
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.goal.is_some_and(|goal| goal != self.now)
    }

    pub(crate) fn fit(&mut self) {
        // A scale that suits no ship has the next frame choose one.
        (self.is_free, self.goal) = (false, Some(Framing { scale: f64::MIN_POSITIVE, ..self.now }));
    }

    /// Keeps what is at `pixel` there.
    pub(crate) fn zoom(&mut self, factor: f64, pixel: DVec2) {
        let fixed = self.under(pixel);
        self.now.scale = (self.now.scale * factor).clamp(SCALES[0], SCALES[1]);
        self.drag(pixel - self.point(fixed));
    }

    pub(crate) fn drag(&mut self, pixels: DVec2) {
        self.now.centre -= on_screen(pixels) / self.now.scale;
        (self.is_free, self.goal) = (true, Some(self.now));
    }

    /// Brings a place into sight, if the player has left it out.
    pub(crate) fn show(&mut self, at: DVec2) {
        if self.is_free && !self.area.contains(self.point(at)) {
            self.goal = Some(Framing { centre: at, ..self.now });
        }
    }
}

/// A vector of the design as one of the screen, whose y is down. It is its own inverse.
pub(crate) fn on_screen(vector: DVec2) -> DVec2 {
    dvec2(-vector.y, -vector.x)
}
