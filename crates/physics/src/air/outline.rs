//! The air's force on outlines, by impact pressure.
//!
//! Each edge that faces the flow, as far as no other hides it, feels a pressure of q s (0.5 + 1.1 s) along its normal,
//! for the dynamic pressure q and the sine s of its angle to the flow. The square is Newton's law, which holds at high
//! Mach numbers. The linear term gives slender bodies and fins the lift that they have at small angles. So fins
//! steady a rocket, a shield whose centre of curvature is behind the centre of mass leads, and one that is off centre
//! trims at an angle and has lift.
//!
//! All is worked out in *wind axes*: about the centre of mass, with the body moving along +x.

use std::f64::consts::PI;

use glam::DVec2;
use periapse_geometry::{Pose, Shape};

/// The linear and the square term of the pressure coefficient.
const PRESSURE: [f64; 2] = [0.5, 1.1];
/// The drag coefficient of the skin, by its own area.
const SKIN_FRICTION: f64 = 0.003;
/// The slope of the pressure that damps turning, against an edge's speed along its normal over the airspeed.
const DAMPING: f64 = 2.0;
const SPHERE_DRAG: f64 = 0.47;
/// The tangent of the angle at which a wake widens: 20°.
const WAKE_SPREAD: f64 = 0.364;

/// A flat shape as a solid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Section {
    /// Its size out of the plane, m: its mean width across its own x axis, as if it were round about that.
    pub(crate) depth: f64,
    /// Drag coefficient times area, over all attitudes, m².
    pub(crate) mean_drag_area: f64,
}

impl Section {
    pub(crate) fn of(shape: &Shape) -> Self {
        let Some(polygon) = shape.as_polygon() else {
            let radius = shape.bounding_radius();
            return Self { depth: radius, mean_drag_area: SPHERE_DRAG * PI * radius * radius };
        };
        let along = || polygon.vertices().iter().map(|corner| corner.x);
        let length = along().fold(f64::MIN, f64::max) - along().fold(f64::MAX, f64::min);

        let depth = polygon.area() / length;
        // The mean width of a convex outline is its perimeter over π (Cauchy), and its mean coefficient about 1.
        let perimeter: f64 = polygon.edges().map(|(from, to)| from.distance(to)).sum();
        Self { depth, mean_drag_area: depth * perimeter / PI }
    }
}

/// What the air does to outlines, for each pascal of dynamic pressure.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Coefficients {
    /// m².
    pub(crate) force: DVec2,
    /// m³.
    pub(crate) torque: f64,
    /// The torque against a spin ω at the airspeed u is this times ω/u, m⁴.
    pub(crate) damping: f64,
    /// About the most torque that a turn of one radian could add, m³.
    pub(crate) stiffness: f64,
    /// About how far the outlines reach from the centre, m.
    pub(crate) reach: f64,
}

/// An edge that faces the flow. It runs towards +y.
#[derive(Clone, Copy, Debug)]
struct Face {
    from: DVec2,
    to: DVec2,
    /// dx/dy.
    slant: f64,
    /// Its pressure coefficient times its depth, m.
    load: f64,
}

impl Face {
    fn x_at(&self, y: f64) -> f64 {
        self.from.x + self.slant * (y - self.from.y)
    }
}

/// An assembly's outlines in wind axes. It is scratch space, kept so that nothing is allocated.
#[derive(Clone, Debug, Default)]
pub(crate) struct WindAxes {
    corners: Vec<DVec2>,
    /// Where each part's corners end, and its section.
    parts: Vec<(usize, Section)>,
    faces: Vec<Face>,
    cuts: Vec<f64>,
    crossing: Vec<Face>,
}

impl WindAxes {
    pub(crate) fn clear(&mut self) {
        self.corners.clear();
        self.parts.clear();
    }

    /// Adds a part. A ball stands as a regular octagon.
    pub(crate) fn add(&mut self, shape: &Shape, section: Section, pose: Pose) {
        match shape.as_polygon() {
            Some(polygon) => {
                self.corners.extend(polygon.vertices().iter().map(|&corner| pose.transform_point(corner)))
            }
            None => {
                let step = |&arm: &DVec2| Some(DVec2::splat(std::f64::consts::FRAC_1_SQRT_2).rotate(arm));
                let arms = std::iter::successors(Some(DVec2::X * shape.bounding_radius()), step);
                self.corners.extend(arms.take(8).map(|arm| pose.position + arm));
            }
        }
        self.parts.push((self.corners.len(), section));
    }

    fn outline(&self, part: usize) -> &[DVec2] {
        &self.corners[part.checked_sub(1).map_or(0, |before| self.parts[before].0)..self.parts[part].0]
    }

    pub(crate) fn coefficients(&mut self) -> Coefficients {
        let (mut sum, mut faces) = (Coefficients::default(), std::mem::take(&mut self.faces));
        faces.clear();
        for (part, &(_, Section { depth, .. })) in self.parts.iter().enumerate() {
            let corners = self.outline(part);
            for (&from, &to) in corners.iter().zip(corners[1..].iter().chain(corners)) {
                let (along, length) = (to - from).normalize_and_length();
                // A spin moves a point along the normal by its distance along the edge from the foot of the centre.
                let [near, far] = [from, to].map(|end| end.dot(along));
                sum.damping += DAMPING * depth * length * (near * near + near * far + far * far) / 3.0;
                let arm = near.abs().max(far.abs());
                sum.stiffness += depth * length * arm;
                sum.reach = sum.reach.max(arm);
                sum.force.x -= SKIN_FRICTION * depth * length;
                if along.y > 1e-12 {
                    let load = depth * along.y * (PRESSURE[0] + PRESSURE[1] * along.y);
                    faces.push(Face { from, to, slant: along.x / along.y, load });
                }
            }
        }
        self.add_foremost(&mut faces, &mut sum);
        self.faces = faces;
        sum
    }

    /// Sweeps across the flow. Between the ends of any faces, one face is foremost, and takes the pressure.
    fn add_foremost(&mut self, faces: &mut [Face], sum: &mut Coefficients) {
        faces.sort_by(|a, b| a.from.y.total_cmp(&b.from.y));
        self.cuts.clear();
        self.cuts.extend(faces.iter().flat_map(|face| [face.from.y, face.to.y]));
        self.cuts.sort_unstable_by(f64::total_cmp);
        self.cuts.dedup();
        self.crossing.clear();
        let mut waiting = faces.iter().peekable();
        for strip in self.cuts.windows(2) {
            self.crossing.retain(|face| face.to.y > strip[0]);
            self.crossing.extend(std::iter::from_fn(|| waiting.next_if(|face| face.from.y <= strip[0])));
            let y = strip[0].midpoint(strip[1]);
            let reached = self.crossing.iter().map(|face| (face.x_at(y), face));
            if let Some((x, face)) = reached.max_by(|a, b| a.0.total_cmp(&b.0)) {
                // The outward normal times the length is (dy, −dx).
                let force = DVec2::new(-1.0, face.slant) * (face.load * (strip[1] - strip[0]));
                sum.force += force;
                sum.torque += DVec2::new(x, y).perp_dot(force);
            }
        }
    }

    /// The part that reaches farthest upwind.
    pub(crate) fn foremost(&self) -> usize {
        let tip = |part: &usize| self.outline(*part).iter().fold(f64::MIN, |tip, corner| tip.max(corner.x));
        (0..self.parts.len()).max_by(|a, b| tip(a).total_cmp(&tip(b))).unwrap_or(0)
    }

    /// The share of a part's width that stands out of the wake of the `shield`, 0 to 1.
    pub(crate) fn exposure(&self, part: usize, shield: usize) -> f64 {
        if part == shield {
            return 1.0;
        }
        let outline = self.outline(part);
        let reach = |side: f64| outline.iter().fold(f64::MIN, |most, corner| most.max(side * corner.y));
        // The wake widens from the shield's outermost corner on each side.
        let outside = |side: f64| {
            let shoulder = self.outline(shield).iter().max_by(|a, b| (side * a.y).total_cmp(&(side * b.y)));
            let shoulder = shoulder.copied().unwrap_or_default();
            let beyond = |corner: &DVec2| {
                side * (corner.y - shoulder.y) - WAKE_SPREAD * (shoulder.x - corner.x).max(0.0)
            };
            outline.iter().map(beyond).fold(0.0, f64::max)
        };
        let width = reach(1.0) + reach(-1.0);
        ((outside(1.0) + outside(-1.0)) / width).min(1.0)
    }
}
