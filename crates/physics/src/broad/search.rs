//! Finding the bodies that are in some place. Each search visits them in no fixed order, with some others near them.

use glam::DVec2;

use super::proxy::Proxy;
use super::tide::MAX_STRETCH;
use super::tracker::Tracker;
use super::tree::Leaf;
use super::tube::Tube;
use crate::circles::Circle;
use crate::handle::Index;
use crate::state::State;

impl Tracker {
    /// Within a tick: every other body that might come within `margin` of this one in it, unless that is in a pile.
    pub(crate) fn for_each_neighbour(
        &self,
        state: &State,
        index: Index,
        margin: f64,
        mut visit: impl FnMut(Index),
    ) {
        let mut visit = |other: Index| {
            if other != index {
                visit(other);
            }
        };
        let leaf = self.tree.leaves.get(self.proxies[index as usize].leaf as usize);
        if let Some(&Leaf { tube, .. }) = leaf {
            self.query_tick(state, Tube { radius: tube.radius + margin, ..tube }, &mut visit);
            if self.beds.is_empty() {
                return;
            }
        }
        let root = state.root(index);
        let (start, radius) = (state.sample_in_tick(root, 0.0), state.shape(index).bounding_radius());
        let circle = Circle {
            centre: start.position.rounded(),
            radius: radius + state.mount(index).offset.length() + margin,
        };
        match leaf {
            Some(_) => self.for_each_in_bed_on_chord(state, circle, start.velocity, visit),
            None => self.for_each_on_chord(state, circle, start.velocity, visit),
        }
    }

    /// Within a tick: every body that is in no pile, and might reach into a circle that goes straight on from where it
    /// is at the tick's start.
    pub(crate) fn for_each_on_chord(
        &self,
        state: &State,
        circle: Circle,
        velocity: DVec2,
        mut visit: impl FnMut(Index),
    ) {
        if !self.tree.leaves.is_empty() {
            let (now, gravity) = (state.now(), state.ephemeris.gravity(circle.centre).length());
            let window = self.epoch.remaining(now, &self.tide);
            // A tube falls, and so leaves the chord.
            let radius = circle.radius
                + 2.0 * gravity * now.dt * now.dt
                + 64.0 * f64::EPSILON * circle.centre.length();
            let tube = Tube { position: circle.centre, velocity, radius };
            self.query_tick(
                state,
                self.tide.trace_back(state, tube, window.from, window.from + now.dt),
                &mut visit,
            );
        }
        self.for_each_in_bed_on_chord(state, circle, velocity, visit);
    }

    fn query_tick(&self, state: &State, tube: Tube, visit: impl FnMut(Index)) {
        self.tree.query(&tube, self.epoch.remaining(state.now(), &self.tide).first(state.now().dt), visit);
    }

    /// Between ticks: every body that reaches into a circle.
    pub(crate) fn for_each_near(&self, state: &State, centre: DVec2, radius: f64, visit: impl FnMut(Index)) {
        self.for_each_where(state, |other| other.meets(Circle { centre, radius }), visit);
    }

    /// Between ticks: every body whose circle passes `test`. If a circle passes, any that holds it must.
    ///
    /// A node's tube says where it was when the epoch began, not where it is. But all its bodies stay within its
    /// diameter of each other, stretched by the tide, so the present position of any one of them places the rest.
    #[inline]
    pub(crate) fn for_each_where(
        &self,
        state: &State,
        test: impl Fn(Circle) -> bool,
        mut visit: impl FnMut(Index),
    ) {
        if self.epoch.is_void() {
            return state.solids().for_each(visit);
        }
        // Nearly always none is dirty, and looking each one up would miss the cache.
        let is_clean =
            |body: Index| self.dirty.is_empty() || self.proxies[body as usize].stamp != Proxy::DIRTY;
        let current = |leaf: &Leaf| (leaf.body != Leaf::NONE && is_clean(leaf.body)).then_some(leaf.body);
        let mut next = 0;
        while let Some(node) = self.tree.nodes.get(next) {
            let mut bodies = self.tree.leaves[node.leaves()].iter().filter_map(current).peekable();
            let radius = 2.0 * MAX_STRETCH * node.tube.radius;
            let passes = bodies.peek().is_some_and(|&body| {
                test(Circle { centre: state.sample(body, 0.0).position.rounded(), radius })
            });
            if passes && node.is_bucket() {
                bodies.for_each(&mut visit);
            }
            next += if passes { 1 } else { node.size as usize };
        }
        self.tree.loose().iter().filter_map(current).for_each(&mut visit);
        self.for_each_in_bed_where(state, &test, |body| {
            if is_clean(body) {
                visit(body);
            }
        });
        for (root, centre) in state.piled_roots() {
            if test(Circle { centre, radius: state.extent(root) }) {
                state.parts(&root).iter().copied().filter(|&part| is_clean(part)).for_each(&mut visit);
            }
        }
        self.dirty.iter().copied().filter(|&index| state.body(index).is_solid()).for_each(visit);
    }
}
