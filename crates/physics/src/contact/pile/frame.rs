//! A pile's bodies at one moment, in a frame that moves with it: that of the ground under it, or else of its first body.
//!
//! So a pile in orbit is solved as if it stood still, and its orbit is Verlet's alone.

use glam::DVec2;
use periapse_geometry::{Pose, direction};

use crate::circles::Circle;
use crate::compensated::Compensated;
use crate::contact::TickContext;
use crate::handle::Index;
use crate::motion::Turn;
use crate::pair::Solid;
use crate::state::State;

/// A celestial whose surface may come this near to a pile's circle is one of its walls, m.
const WALL_MARGIN: f64 = 0.1;

/// A root, or a *wall*: a celestial or a fixed body, which the pile cannot move.
#[derive(Clone, Copy, Debug)]
pub(super) struct PileBody {
    pub(super) solid: Solid,
    /// A celestial's is the frame's origin, so that its arms are short.
    pub(super) position: DVec2,
    pub(super) heading: f64,
    /// The true velocity, not the chord's.
    pub(super) velocity: DVec2,
    pub(super) spin: f64,
    pub(super) acceleration: DVec2,
    pub(super) inverse_mass: f64,
    pub(super) inverse_inertia: f64,
    /// Of its outlines, and of those with its sensors.
    pub(super) radius: f64,
    pub(super) reach: f64,
    /// Of its thinnest part.
    pub(super) thickness: f64,
    pub(super) has_sensors: bool,
}

impl PileBody {
    #[inline]
    pub(super) fn circle(&self) -> Circle {
        Circle { centre: self.position, radius: self.radius }
    }

    #[inline]
    pub(super) fn pose(&self) -> Pose {
        Pose { position: self.position, rotation: direction(self.heading) }
    }

    #[inline]
    pub(super) fn velocity_at(&self, point: DVec2) -> DVec2 {
        self.velocity + (point - self.position).perp() * self.spin
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Frame {
    /// Into the tick.
    pub(super) seconds: f64,
    pub(super) origin: Compensated,
    /// That of the origin's chord.
    pub(super) velocity: DVec2,
    acceleration: DVec2,
    /// The roots in order, and then the walls.
    pub(super) bodies: Vec<PileBody>,
    pub(super) roots: usize,
    /// Their mean velocity, and a circle that moves at it and holds them with their sensors for the rest of the tick.
    pub(super) drift: DVec2,
    pub(super) circle: Option<Circle>,
}

impl Frame {
    pub(super) fn members(&self) -> &[PileBody] {
        &self.bodies[..self.roots]
    }

    pub(super) fn walls(&self) -> &[PileBody] {
        &self.bodies[self.roots..]
    }

    pub(super) fn left(&self, state: &State) -> f64 {
        state.now().dt - self.seconds
    }

    /// Reads the roots, `seconds` into the tick, and the celestials that are near them.
    pub(super) fn gather(&mut self, context: &TickContext, roots: &[Index], seconds: f64) {
        let (state, first) = (&*context.state, context.state.sample_in_tick(roots[0], seconds));
        (self.seconds, self.origin, self.velocity) = (seconds, first.position.normalised(), first.velocity);
        self.acceleration = context.acceleration(Solid::body(roots[0]), first.position);
        let pulls = Pulls::new(state, self.origin, seconds);
        let mut bodies = std::mem::take(&mut self.bodies);
        bodies.clear();
        bodies.extend(roots.iter().map(|&root| {
            self.read(state, root, |position| {
                pulls.at(position)
                    + context.burn(root).map_or(DVec2::ZERO, |burn| burn.total.velocity / state.now().dt)
            })
        }));
        (self.bodies, self.roots) = (bodies, roots.len());

        let left = self.left(state);
        let drift = self.bodies.iter().map(|body| body.velocity).sum::<DVec2>() / roots.len() as f64;
        let swept = |body: &PileBody| {
            let travel = (body.velocity - drift) * (left / 2.0);
            Circle { centre: body.position + travel, radius: body.reach + travel.abs().element_sum() }
        };
        let circle = Circle::holding(self.bodies.iter().map(swept));
        (self.drift, self.circle) = (drift, Some(circle));
        for id in state.ephemeris.ids() {
            let sample = state.celestial_in_tick(id, seconds);
            let disc =
                Circle { centre: sample.position.minus(self.origin), radius: state.ephemeris.top_radius(id) };
            if circle
                .grown(WALL_MARGIN)
                .meets_moving((self.velocity + self.drift - sample.velocity) * left, disc)
            {
                let centripetal = disc.centre * (sample.spin * sample.spin);
                let acceleration = context.acceleration(Solid::celestial(id), sample.position) + centripetal;
                let chord =
                    sample.velocity - disc.centre.perp() * sample.spin - centripetal * self.lag(state);
                let acceleration = acceleration - self.acceleration;
                self.add_wall(
                    PileBody {
                        solid: Solid::celestial(id),
                        position: DVec2::ZERO,
                        heading: sample.heading,
                        velocity: chord - self.velocity + acceleration * self.lag(state),
                        spin: sample.spin,
                        acceleration,
                        inverse_mass: 0.0,
                        inverse_inertia: 0.0,
                        radius: 0.0,
                        reach: 0.0,
                        thickness: f64::INFINITY,
                        has_sensors: false,
                    },
                    state,
                );
            }
        }
    }

    /// A chord's velocity is the true one at the middle of the tick. This is the time since then.
    fn lag(&self, state: &State) -> f64 {
        self.seconds - state.now().dt / 2.0
    }

    /// A root in this frame. `acceleration` gives its own from its position here.
    #[inline]
    pub(super) fn read(
        &self,
        state: &State,
        root: Index,
        acceleration: impl FnOnce(DVec2) -> DVec2,
    ) -> PileBody {
        let (body, sample) = (state.body(root), state.sample_in_tick(root, self.seconds));
        let position = sample.position.minus(self.origin);
        let acceleration = acceleration(position) - self.acceleration;
        let (mut radius, mut reach, mut has_sensors) = (0.0_f64, 0.0_f64, false);
        let mut thickness = f64::INFINITY;
        for &part in state.parts(&root) {
            thickness = thickness.min(state.shape(part).thickness());
            let arm = if part == root { 0.0 } else { state.mount(part).offset.length() };
            radius = radius.max(arm + state.shape(part).bounding_radius());
            has_sensors |= state.body(part).has_sensors;
            reach = if has_sensors { reach.max(radius).max(arm + state.reach(part)) } else { radius };
        }
        let movable = if body.is_fixed() { 0.0 } else { 1.0 };
        PileBody {
            solid: Solid::body(root),
            position,
            heading: sample.heading,
            velocity: sample.velocity - self.velocity + acceleration * self.lag(state),
            spin: sample.spin,
            acceleration,
            inverse_mass: movable / body.mass,
            inverse_inertia: movable / state.inertia(root),
            radius,
            reach,
            thickness,
            has_sensors,
        }
    }

    /// The frame moves with the first wall.
    pub(super) fn add_wall(&mut self, wall: PileBody, state: &State) {
        self.bodies.push(wall);
        if self.walls().len() > 1 {
            return;
        }
        self.velocity += wall.velocity - wall.acceleration * self.lag(state);
        self.acceleration += wall.acceleration;
        self.drift -= wall.velocity;
        for body in &mut self.bodies {
            body.velocity -= wall.velocity;
            body.acceleration -= wall.acceleration;
        }
    }

    /// Gives a root the motion that it has here after a step of `seconds`. It flies on from there.
    #[inline]
    pub(super) fn write(&self, state: &mut State, root: Index, body: &PileBody, seconds: f64) {
        let end = state.now().plus(self.seconds + seconds);
        let chord = body.velocity - body.acceleration * (end.offset - end.dt / 2.0);
        let travel = self.velocity * (end.dt - self.seconds) + chord * (end.dt - end.offset);
        let position = self.origin.plus(travel + body.position);
        state.set_piled_motion(
            root,
            (position, self.velocity + chord),
            Turn::new(body.heading, body.spin, end),
        );
    }
}

/// Gravity near an origin, with the celestials placed once for all.
struct Pulls {
    uniform: DVec2,
    attractors: Vec<(DVec2, f64)>,
}

impl Pulls {
    fn new(state: &State, origin: Compensated, seconds: f64) -> Self {
        let ephemeris = &state.ephemeris;
        let attractor =
            |id| (state.celestial_in_tick(id, seconds).position.minus(origin), ephemeris.record(id).gm);
        Self { uniform: ephemeris.uniform_gravity(), attractors: ephemeris.ids().map(attractor).collect() }
    }

    #[inline]
    fn at(&self, position: DVec2) -> DVec2 {
        self.attractors.iter().fold(self.uniform, |sum, &(centre, gm)| {
            let squared = centre.distance_squared(position);
            sum + (centre - position) * (gm / (squared * squared.sqrt()).max(f64::MIN_POSITIVE))
        })
    }
}
