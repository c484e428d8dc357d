//! What the rules do to a body of any kind.

use glam::DVec2;
use periapse_physics::{BodyId, World};

use crate::Game;
use crate::state::Role;
use crate::wake::{Change, notify};

/// Makes a body that has just been added more than a plain rock.
pub(crate) fn assign_role(game: &mut Game, body: BodyId, role: Role) {
    game.state.bodies.set_role(body, role);
    notify(game, Change::BodyAdded(body));
}

/// Takes a body out of the world, if it is still there. A craft must go by `fleet::remove`, which ends its ties first.
pub(crate) fn remove(game: &mut Game, body: BodyId) {
    game.state.bodies.clear_role(body);
    notify(game, Change::BodyRemoved(body));
    if game.world.contains(body) {
        game.world.remove_body(body);
    }
}

/// The speed that a unit impulse gives a point of a body's assembly, along the impulse, m/s per N·s.
///
/// An impulse J along the unit vector n, at the arm r from the centre of mass, changes the velocity by J n / m and
/// the spin by J (r × n) / I. The spin moves the point along n at r × n times itself, so the sum is
/// J (1/m + (r × n)² / I).
pub(crate) fn inverse_effective_mass(world: &World, body: BodyId, point: DVec2, along: DVec2) -> f64 {
    let assembly = world.assembly(body);
    let arm = (point - assembly.motion.position).perp_dot(along);
    1.0 / assembly.mass + arm * arm / assembly.inertia
}
