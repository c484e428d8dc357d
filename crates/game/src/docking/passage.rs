//! The last stretch of a corridor, where a visitor's hull may pass into its host's.
//!
//! A berth may be recessed, and a visitor that latches at an angle would first touch with a corner. So a visitor that
//! comes steadily down the corridor stops colliding with its host. While the hulls overlap, the corridor's walls and
//! its far end hold the visitor's port in it: the rest of the host stays solid, and nothing is ever pushed out.

use glam::DVec2;
use periapse_geometry::{Pose, interpenetrate};
use periapse_physics::Tick;

use super::link::bodies_of;
use crate::body::inverse_effective_mass;
use crate::class::mated_pose;
use crate::state::Passage;
use crate::{Approach, Berthing, Game, PortId, PortView};

/// Which of two ports is the berth, if they may dock at all.
pub(super) fn pairing(game: &Game, a: PortId, b: PortId) -> Option<Berthing> {
    let (a, b) = (game.port(a)?, game.port(b)?);
    let rank = |port: PortView<'_>| {
        let class = port.craft().class();
        (port.reserved_for().is_some(), class.station, class.dry_mass, port.id())
    };
    let (own, berth) = if rank(a) < rank(b) { (a, b) } else { (b, a) };
    let free = own.is_free_for(berth.craft().id()) && berth.is_free_for(own.craft().id());
    let apart = own.craft().id() != berth.craft().id()
        && !game.world.joined(own.craft().body(), berth.craft().body());
    (free && apart && berth.spec().takes(own.spec())).then_some(Berthing { own: own.id(), berth: berth.id() })
}

pub(crate) fn watch_passage(game: &mut Game, berthing: Berthing) -> Option<Tick> {
    let passage = game.state.docking.passage(berthing)?;
    let (own, berth) = (game.port(berthing.own)?, game.port(berthing.berth)?);
    let [visitor, host] = bodies_of(game, berthing);
    if game.world.joined(visitor, host) {
        set_passage(game, berthing, None);
        return None;
    }
    let (approach, half_width) = (own.approach_to(berth), half_width(own, berth));
    let inside =
        passage.open && hulls_overlap(own, berth, own.craft().motion().pose(), berth.craft().motion().pose());
    let welcome = pairing(game, berthing.own, berthing.berth).is_some();
    let lined_up = approach.in_corridor && approach.is_steady() && approach.offset.y.abs() <= half_width;
    let near = approach.offset.length() <= own.beacon_range().max(berth.beacon_range());
    // Between two craft at rest nothing changes. Their beacons speak again as soon as either is freed.
    let is_parked = own.craft().resting_on().is_some_and(|ground| berth.craft().resting_on() == Some(ground));
    let open = inside || welcome && lined_up && near && !is_parked;
    if inside && !is_parked {
        hold_in_corridor(game, berthing, approach, half_width);
    }
    let parting = passage.parting && approach.offset.length() <= approach.limits.distance;
    set_passage(game, berthing, (open || parting).then_some(Passage { parting, open }));
    ((open || parting) && !is_parked).then(|| game.tick() + 1)
}

/// Records or ends a passage. Two hulls pass through each other while any passage between them is open.
pub(super) fn set_passage(game: &mut Game, berthing: Berthing, passage: Option<Passage>) {
    game.state.docking.set_passage(berthing, passage);
    let [visitor, host] = bodies_of(game, berthing);
    let (docking, [own, other]) = (&game.state.docking, berthing.ports().map(|port| port.craft));
    let open = docking.has_open_passage(own, other) || docking.has_open_passage(other, own);
    game.world.set_ignoring(visitor, host, open);
}

/// Stops whatever motion would take the visitor further out of the corridor, by equal and opposite impulses.
fn hold_in_corridor(game: &mut Game, berthing: Berthing, approach: Approach, half_width: f64) -> Option<()> {
    let own = game.port(berthing.own)?;
    let (nose, centre, axis) =
        (own.position(), own.craft().motion().position, game.port(berthing.berth)?.outward());
    if approach.offset.x < 0.0 {
        block(game, berthing, nose, -axis);
    }
    if approach.offset.y.abs() > half_width {
        block(game, berthing, nose, axis.perp() * approach.offset.y.signum());
    }
    if approach.angle.abs() > approach.limits.angle_deg.to_radians() {
        block(game, berthing, centre, axis.perp() * approach.angle.signum());
    }
    Some(())
}

/// Cancels the visitor's velocity at a point along one direction, relative to the host, if it has any.
fn block(game: &mut Game, berthing: Berthing, point: DVec2, along: DVec2) {
    let [visitor, host] = bodies_of(game, berthing);
    let velocity_of = |body| game.world.motion(body).velocity_at(point);
    let speed = (velocity_of(visitor) - velocity_of(host)).dot(along);
    if speed > 0.0 {
        let inverse_mass = |body| inverse_effective_mass(&game.world, body, point, along);
        let impulse = along * (speed / (inverse_mass(visitor) + inverse_mass(host)));
        game.world.apply_impulse(visitor, -impulse, point);
        game.world.apply_impulse(host, impulse, point);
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
