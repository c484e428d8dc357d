use glam::DVec2;

use crate::Event;
use crate::broad::BroadPhase;
use crate::compensated::Compensated;
use crate::handle::Index;
use crate::pair::{Solid, SolidKind};
use crate::ride::Ground;
use crate::state::State;
use crate::thrust::Burn;

/// The parts of a world that contact works on.
pub(crate) struct TickContext<'a> {
    pub(crate) state: &'a mut State,
    pub(crate) broad: &'a mut BroadPhase,
    pub(crate) burns: &'a mut Vec<Burn>,
    pub(crate) events: &'a mut Vec<Event>,
}

impl TickContext<'_> {
    /// A root's burn in this tick, if it has one.
    pub(super) fn burn(&self, root: Index) -> Option<&Burn> {
        self.burns.binary_search_by_key(&root, |burn| burn.root).ok().map(|place| &self.burns[place])
    }

    /// What bends the path of a root or a celestial in this tick, contact aside.
    pub(super) fn acceleration(&self, solid: Solid, position: Compensated) -> DVec2 {
        let (ephemeris, now) = (&self.state.ephemeris, self.state.now());
        let of_celestial = |id| ephemeris.record(id).path.acceleration(ephemeris.seconds_into_stride(now));
        let root = match solid.kind() {
            SolidKind::Celestial(id) => return of_celestial(id),
            SolidKind::Body(root) => root,
        };
        let body = self.state.body(root);
        if body.is_resting() || body.is_fixed() {
            return body.ground().and_then(Ground::celestial).map_or(DVec2::ZERO, of_celestial);
        }
        let thrust = match self.burn(root) {
            Some(burn) => burn.total.velocity / now.dt,
            None if self.state.powered_stride(root).is_some() => self.state.thrust_acceleration(root),
            None => DVec2::ZERO,
        };
        ephemeris.gravity_at(position, now) + thrust
    }

    /// Before a root is pushed: if it is in a powered stride, gives it a burn on single ticks instead.
    pub(super) fn end_powered_stride(&mut self, root: Index) {
        if let Some(burn) = self.state.end_powered_stride_in_tick(root) {
            self.broad.add_burn(self.state, &burn);
            self.burns.insert(self.burns.partition_point(|other| other.root < root), burn);
        }
    }
}
