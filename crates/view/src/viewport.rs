//! From the world to pixels, for one frame.

use glam::{DVec2, dvec2};
use periapse_canvas::Rect;

/// How far a drawn curve may stray from the true one, in pixels.
const CURVE_TOLERANCE: f64 = 0.25;

/// The most times that a curve is halved: enough for a planet's orbit seen from a docking port.
const DEEPEST_HALVING: u32 = 26;

/// A projection. The centre is subtracted first and in f64, so that nothing jitters however far out it is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Viewport {
    /// The world point in the middle of `area`.
    pub centre: DVec2,
    /// The world direction that points right on the screen.
    pub right: DVec2,
    pub metres_per_pixel: f64,
    pub area: Rect,
}

impl Default for Viewport {
    fn default() -> Self {
        Self { centre: DVec2::ZERO, right: DVec2::X, metres_per_pixel: 1.0, area: Rect::default() }
    }
}

impl Viewport {
    pub(crate) fn point(&self, world: DVec2) -> DVec2 {
        self.area.centre() + self.vector(world - self.centre)
    }

    pub(crate) fn vector(&self, world: DVec2) -> DVec2 {
        self.direction(world) / self.metres_per_pixel
    }

    /// A world vector turned as the screen shows it, keeping its length.
    pub(crate) fn direction(&self, world: DVec2) -> DVec2 {
        dvec2(world.dot(self.right), world.perp_dot(self.right))
    }

    pub(crate) fn pixels(&self, metres: f64) -> f64 {
        metres / self.metres_per_pixel
    }

    pub(crate) fn world_vector(&self, pixels: DVec2) -> DVec2 {
        self.right.rotate(dvec2(pixels.x, -pixels.y)) * self.metres_per_pixel
    }

    pub(crate) fn world_point(&self, pixel: DVec2) -> DVec2 {
        self.centre + self.world_vector(pixel - self.area.centre())
    }

    /// The radius of a circle about the centre that holds all that is seen, m.
    pub(crate) fn reach(&self) -> f64 {
        self.area.size().length() / 2.0 * self.metres_per_pixel
    }

    /// Whether any of a disc can be seen.
    pub(crate) fn sees(&self, world: DVec2, radius: f64) -> bool {
        self.area.distance_to(self.point(world)) <= self.pixels(radius)
    }

    /// Follows a gently bending curve from one parameter to another, and gives `visit` the points after the first.
    /// They are close together only where the curve can be seen.
    pub(crate) fn trace(
        &self,
        curve: &impl Fn(f64) -> DVec2,
        [from, to]: [f64; 2],
        visit: &mut impl FnMut(f64, DVec2),
    ) {
        self.halve(curve, [(from, curve(from)), (to, curve(to))], 0, visit);
    }

    fn halve(
        &self,
        curve: &impl Fn(f64) -> DVec2,
        [from, to]: [(f64, DVec2); 2],
        depth: u32,
        visit: &mut impl FnMut(f64, DVec2),
    ) {
        let halfway = from.0.midpoint(to.0);
        let middle = (halfway, curve(halfway));
        let bulge = middle.1.distance(from.1.midpoint(to.1));
        let seen = || self.area.grow(2.0 * bulge).clip(from.1, to.1).is_some();
        if bulge > CURVE_TOLERANCE && depth < DEEPEST_HALVING && seen() {
            self.halve(curve, [from, middle], depth + 1, visit);
            self.halve(curve, [middle, to], depth + 1, visit);
        } else {
            visit(to.0, to.1);
        }
    }
}

/// 0 at `from`, 1 at `to`, and level beyond both: how things fade in and out with zoom.
pub(crate) fn ramp(value: f64, from: f64, to: f64) -> f64 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

/// A number from 0 to 1 that looks random and is always the same for one seed.
pub(crate) fn scatter(seed: u64) -> f64 {
    // SplitMix64's finaliser.
    let mut bits = seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    (bits >> 11) as f64 / (1_u64 << 53) as f64
}
