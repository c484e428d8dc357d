//! The last stretch of a corridor, where a visitor's hull may pass into its host's.
//!
//! A berth may be recessed, and a visitor that latches at an angle would first touch with a corner. So a visitor that
//! comes steadily down the corridor stops colliding with its host. While the hulls overlap, the corridor's walls and
//! its far end hold the visitor's port in it: the rest of the host stays solid, and nothing is ever pushed out.

use glam::DVec2;
use periapse_geometry::{Pose, interpenetrate};
use periapse_physics::Tick;

use super::mated_pose;

use crate::class::facing;
use crate::state::Passage;
use crate::{Approach, Berthing, Game, PortView};

/// A port is watched from this many times the distance at which it could first matter.
const REACH_MARGIN: f64 = 2.0;

/// How near another port must come for this one's passage to be watched, m.
pub(super) fn reach(port: PortView<'_>) -> f64 {
    let (spec, corridor) = (port.spec(), port.spec().approach());
    let frame = Pose { position: spec.position, rotation: facing(spec.direction_deg) };
    // How far the craft's own hull stands out in front of the port, within the corridor.
    let recess = port.craft().hull().edges().fold(0.0, |recess: f64, (a, b)| {
        let (a, b) = (frame.inverse_transform_point(a), frame.inverse_transform_point(b));
        let crossings = [-0.5, 0.5].map(|side| (side * corridor.width - a.y) / (b.y - a.y));
        let crossings =
            crossings.into_iter().filter(|along| (0.0..=1.0).contains(along)).map(|along| a.lerp(b, along));
        let inside = crossings.chain((a.y.abs() <= corridor.width / 2.0).then_some(a));
        inside.fold(recess, |recess, point| recess.max(point.x.min(corridor.length)))
    });
    REACH_MARGIN * (spec.latch.distance + recess)
}

impl Game {
    pub(crate) fn watch_passage(&mut self, berthing: Berthing) -> Option<Tick> {
        let passage = *self.state.passages.get(&berthing)?;
        let (own, berth) = (self.port(berthing.own)?, self.port(berthing.berth)?);
        let [visitor, host] = self.bodies_of(berthing);
        if self.world.joined(visitor, host) {
            self.set_passage(berthing, None);
            return None;
        }
        let (approach, half_width) = (own.approach_to(berth), half_width(own, berth));
        let inside = passage.open
            && hulls_overlap(own, berth, own.craft().motion().pose(), berth.craft().motion().pose());
        let welcome = self.pairing(berthing.own, berthing.berth).is_some();
        let lined_up = approach.in_corridor && approach.is_steady() && approach.offset.y.abs() <= half_width;
        let near = approach.offset.length() <= reach(own).max(reach(berth));
        let open = inside || welcome && lined_up && near;
        if inside {
            self.hold_in_corridor(berthing, approach, half_width);
        }
        let parting = passage.parting && approach.offset.length() <= approach.limits.distance;
        self.set_passage(berthing, (open || parting).then_some(Passage { parting, open }));
        (open || parting).then(|| self.tick() + 1)
    }

    /// Records or ends a passage. Two hulls pass through each other while any passage between them is open.
    pub(crate) fn set_passage(&mut self, berthing: Berthing, passage: Option<Passage>) {
        match passage {
            Some(passage) => self.state.passages.insert(berthing, passage),
            None => self.state.passages.remove(&berthing),
        };
        let [visitor, host] = self.bodies_of(berthing);
        let joins_them = |pair| [[visitor, host], [host, visitor]].contains(&self.bodies_of(pair));
        let open = self.state.passages.iter().any(|(&pair, passage)| passage.open && joins_them(pair));
        self.world.set_ignoring(visitor, host, open);
    }

    /// Stops whatever motion would take the visitor further out of the corridor, by equal and opposite impulses.
    fn hold_in_corridor(&mut self, berthing: Berthing, approach: Approach, half_width: f64) -> Option<()> {
        let own = self.port(berthing.own)?;
        let (nose, centre, axis) =
            (own.position(), own.craft().motion().position, self.port(berthing.berth)?.outward());
        if approach.offset.x < 0.0 {
            self.block(berthing, nose, -axis);
        }
        if approach.offset.y.abs() > half_width {
            self.block(berthing, nose, axis.perp() * approach.offset.y.signum());
        }
        if approach.angle.abs() > approach.limits.angle_deg.to_radians() {
            self.block(berthing, centre, axis.perp() * approach.angle.signum());
        }
        Some(())
    }

    /// Cancels the visitor's velocity at a point along one direction, relative to the host, if it has any.
    fn block(&mut self, berthing: Berthing, point: DVec2, along: DVec2) {
        let [visitor, host] = self.bodies_of(berthing);
        let velocity_of = |body| self.world.motion(body).velocity_at(point);
        let speed = (velocity_of(visitor) - velocity_of(host)).dot(along);
        if speed > 0.0 {
            let impulse =
                along * (speed / (self.yielding(visitor, point, along) + self.yielding(host, point, along)));
            self.world.apply_impulse(visitor, -impulse, point);
            self.world.apply_impulse(host, impulse, point);
        }
    }
}

/// How far off the axis a visitor may pass, m. At a berth that is not recessed, only as far as would latch.
fn half_width(own: PortView<'_>, berth: PortView<'_>) -> f64 {
    let docked = mated_pose(own.spec(), berth.spec(), DVec2::ZERO, 0.0);
    let (walls, latch) =
        (berth.spec().approach().width / 2.0, own.spec().latch.widest(berth.spec().latch).distance);
    if hulls_overlap(own, berth, docked, Pose::IDENTITY) { walls } else { walls.min(latch) }
}

fn hulls_overlap(own: PortView<'_>, berth: PortView<'_>, own_pose: Pose, host_pose: Pose) -> bool {
    let hulls = own.craft().shape().zip(berth.craft().shape());
    hulls.is_some_and(|(visitor, host)| interpenetrate(visitor, own_pose, host, host_pose))
}
