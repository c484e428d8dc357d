use std::collections::BTreeSet;

use glam::DVec2;
use periapse_geometry::{Pose, overlap};

use super::World;
use crate::body::{Body, Regime};

use crate::handle::Index;
use crate::motion::{MotionDelta, Sample, Turn};
use crate::ride::RideKind;

use crate::{BodyDef, BodyId, CelestialId, Coast, Filter, Motion, ShapeId};

impl World {
    /// Makes room for this many more bodies, and no more.
    pub fn reserve(&mut self, additional: usize) {
        self.state.bodies.reserve_exact(additional);
    }

    /// Adds a body. It may touch others, but should not overlap them.
    pub fn add_body(&mut self, def: BodyDef) -> BodyId {
        let BodyDef { shape, mass, motion, filter, is_precise, is_reported, is_fixed } = def;
        assert!(shape.index() < self.state.shapes.len(), "{shape:?} is not in this world");
        check_mass(mass);
        let index = self.state.insert(Body {
            mass,
            turn: Turn::default(),
            shape,
            generation: 0,
            filter,
            is_precise,
            is_reported,
            has_sensors: false,
            is_hidden_root: false,
            regime: Regime::Vacant,
        });
        if is_fixed {
            self.state.ride_straight(index, checked(motion), RideKind::Anchored);
        } else {
            self.state.start_motion(index, checked(motion));
        }
        self.state.place_in_zones(index);
        self.broad.invalidate_body(index);
        self.state.id(index)
    }

    /// Removes a body with its thrust, links and sensors. What was joined to it flies on; what lay on it falls.
    pub fn remove_body(&mut self, id: BodyId) {
        let index = self.index_to_change(id);
        self.free_heap_round(index);
        self.broad.invalidate(&self.state, index);
        if self.state.root(index) != index {
            self.state.cut_links(index, |a, b| a == index || b == index);
        }
        self.state.remove(index);
    }

    /// A body that others may rest on is about to change. All of its heap is freed, and what can will settle again.
    pub(super) fn free_heap_round(&mut self, index: Index) {
        let state = &self.state;
        let is_resting = |index: Index| state.body(state.root(index)).is_resting();
        let mut open = Vec::from_iter(state.body(state.root(index)).ground().map(|_| index));
        let mut heap = BTreeSet::from_iter(open.iter().copied());
        while let Some(lying) = open.pop() {
            let (centre, radius) = (state.sample(lying, 0.0).position, state.shape(lying).bounding_radius());
            self.broad.tracker().for_each_near(state, centre.rounded(), radius, |other| {
                let gap = state.sample(other, 0.0).position.minus(centre).length() - radius;
                if gap <= state.shape(other).bounding_radius() && is_resting(other) && heap.insert(other) {
                    open.push(other);
                }
            });
        }
        for lying in heap {
            self.apply_delta(lying, MotionDelta::default());
        }
    }

    /// Every body, in order of index.
    pub fn bodies(&self) -> impl Iterator<Item = BodyId> + '_ {
        self.state.solids().map(|index| self.state.id(index))
    }

    /// Visits every body that reaches into a circle, and some others near it. The cost follows what is near.
    ///
    /// The order and the extra bodies depend on caches: filter and sort them before they affect the world.
    pub fn for_each_near(&self, centre: DVec2, radius: f64, mut visit: impl FnMut(BodyId)) {
        self.broad.tracker().for_each_near(&self.state, centre, radius, |index| visit(self.state.id(index)));
    }

    /// A body's shape.
    #[inline]
    pub fn shape_of(&self, id: BodyId) -> ShapeId {
        self.state.body(self.index(id)).shape
    }

    /// A body's own mass, kg.
    #[inline]
    pub fn mass(&self, id: BodyId) -> f64 {
        self.state.mass(self.index(id))
    }

    /// A body's own moment of inertia about its centre of mass, kg m².
    pub fn inertia(&self, id: BodyId) -> f64 {
        self.mass(id) * self.state.shape(id.index).inertia_per_kg()
    }

    /// Changes a body's mass, and its inertia in proportion. Nothing's velocity or spin changes.
    pub fn set_mass(&mut self, id: BodyId, mass: f64) {
        check_mass(mass);
        let index = self.index_to_change(id);
        self.state.body_mut(index).mass = mass;
        if self.state.root(index) != index {
            self.state.follow_centre_of_mass(self.state.root(index));
            self.state.note_push(self.state.root(index));
            self.broad.invalidate(&self.state, index);
        }
    }

    /// A body's motion now.
    #[inline]
    pub fn motion(&self, id: BodyId) -> Motion {
        self.state.sample(self.index(id), 0.0).into()
    }

    /// A body's motion a `fraction` of a tick from now, if nothing pushes it: for drawing between ticks.
    #[inline]
    pub fn motion_at(&self, id: BodyId, fraction: f64) -> Motion {
        self.state.sample(self.index(id), fraction * self.state.now().dt).into()
    }

    /// Puts a body somewhere else, with all that is joined to it. Nothing is swept on the way.
    pub fn set_motion(&mut self, id: BodyId, motion: Motion) {
        let index = self.index_to_change(id);
        let (root, mount) = (self.state.root(index), self.state.mount(index));
        let sample = if root == index { checked(motion) } else { checked(motion).at_mount(mount.inverse()) };
        self.free_heap_round(index);
        if self.state.body(root).is_fixed() {
            self.state.ride_straight(root, sample, RideKind::Anchored);
        } else {
            self.state.set_ticking_from(root, sample);
        }
        self.state.leave_zones();
        self.broad.invalidate(&self.state, root);
    }

    /// Strikes a body, and all that is joined to it, at a point of the world. `impulse` is in N s.
    pub fn apply_impulse(&mut self, id: BodyId, impulse: DVec2, point: DVec2) {
        assert!(impulse.is_finite() && point.is_finite(), "an impulse and its point must be finite");
        let index = self.index_to_change(id);
        let root = self.state.root(index);
        let arm = point - self.state.sample(root, 0.0).position.rounded();
        let (velocity, spin) =
            (impulse / self.state.body(root).mass, arm.perp_dot(impulse) / self.state.inertia(root));
        self.apply_delta(root, MotionDelta { velocity, spin, ..MotionDelta::default() });
    }

    pub(super) fn apply_delta(&mut self, index: Index, delta: MotionDelta) {
        if self.state.body(index).is_fixed() {
            return;
        }
        self.state.apply_delta(self.state.root(index), delta);
        self.broad.invalidate(&self.state, index);
    }

    /// Changes what a body collides with.
    pub fn set_filter(&mut self, id: BodyId, filter: Filter) {
        let index = self.index(id);
        self.state.body_mut(index).filter = filter;
        self.state.place_in_zones(index);
        self.broad.invalidate_body(index);
    }

    /// Changes whether a body's [events](crate::Event) are given.
    pub fn set_reported(&mut self, id: BodyId, is_reported: bool) {
        self.state.body_mut(self.index(id)).is_reported = is_reported;
    }

    /// Lets two bodies pass through each other, or stops that. Wait until they are not
    /// [overlapping](Self::overlapping) before making them solid again.
    pub fn set_ignoring(&mut self, a: BodyId, b: BodyId, is_ignoring: bool) {
        if self.state.set_ignoring(self.index(a), self.index(b), is_ignoring) {
            self.broad.invalidate_body(a.index);
        }
    }

    /// Whether two bodies' outlines share a point, whether or not they are solid to each other.
    pub fn overlapping(&self, a: BodyId, b: BodyId) -> bool {
        let [a, b] = [a, b].map(|id| (self.state.shape(self.index(id)), self.state.sample(id.index, 0.0)));
        let pose = |(shape, sample): (_, Sample)| -> Pose { sample.pose_from(&a.1, shape) };
        overlap(a.0, pose(a), b.0, pose(b))
    }

    /// Fixes a body to a celestial's surface just as it stands, as happens by itself after a gentle touchdown.
    /// Thrust or an impulse frees it.
    pub fn rest_on(&mut self, id: BodyId, celestial: CelestialId) {
        self.ride(id, celestial, RideKind::Resting);
    }

    /// The celestial on which a body is at rest.
    pub fn resting_on(&self, id: BodyId) -> Option<CelestialId> {
        self.state.body(self.state.root(self.index(id))).ground()?.celestial()
    }

    /// Whether a body is at rest, on a celestial or on fixed bodies.
    pub fn is_resting(&self, id: BodyId) -> bool {
        self.state.body(self.state.root(self.index(id))).is_resting()
    }

    /// Puts a body on an exact circular orbit of `celestial`, at its present radius and in its present sense.
    /// It feels no other gravity until thrust or an impulse frees it.
    pub fn anchor(&mut self, id: BodyId, celestial: CelestialId) {
        self.ride(id, celestial, RideKind::Anchored);
    }

    /// Whether a body is still [anchored](Self::anchor).
    pub fn is_anchored(&self, id: BodyId) -> bool {
        let root = self.state.body(self.state.root(self.index(id)));
        matches!(root.regime, Regime::Riding(ride) if ride.kind == RideKind::Anchored && ride.celestial.is_some())
    }

    fn ride(&mut self, id: BodyId, celestial: CelestialId, kind: RideKind) {
        let index = self.index_to_change(id);
        let root = self.state.root(index);
        self.state.ride(root, celestial, kind);
        self.broad.invalidate(&self.state, root);
    }

    /// A body's future if nothing pushes it. It is exact unless the body has thrust, or is on single ticks in a world
    /// with neither air nor terrain.
    pub fn coast(&self, id: BodyId) -> Coast {
        Coast::of(&self.state, self.index(id))
    }

    /// The same, [simplified](Coast::simplified).
    pub fn simple_coast(&self, id: BodyId) -> Coast {
        Coast::free(&self.state, self.index(id))
    }
}

#[track_caller]
pub(super) fn check_mass(mass: f64) {
    assert!(mass > 0.0 && mass.is_finite(), "a mass must be positive and finite, not {mass}");
}

#[track_caller]
fn checked(motion: Motion) -> Sample {
    let is_finite =
        (motion.position + motion.velocity).is_finite() && (motion.heading + motion.spin).is_finite();
    assert!(is_finite, "a motion must be finite, not {motion:?}");
    motion.into()
}
