//! Docking by the flight keys, as the ladder asks once.

use std::f64::consts::PI;

use periapse_game::{Approach, Berthing, Controls, Craft, DVec2, Game};
use periapse_geometry::direction;

/// The ship lines up this far out from the berth, m.
const HOLDING_POINT: f64 = 50.0;
/// It goes in once it is this near the corridor's axis, m, and squared up to this, radians.
const LINED_UP: (f64, f64) = (0.5, 0.05);
/// The fastest that it moves outside the corridor and down it, m/s.
const SPEEDS: [f64; 2] = [1.0, 0.3];

/// The ship's port, and the free berth of its target that faces it most.
pub(super) fn choose(game: &Game, ship: Craft<'_>) -> Option<Berthing> {
    let host = game.craft(ship.target()?.object.craft()?)?;
    let bearing = ship.motion().position - host.motion().position;
    let offers = host.ports().filter_map(|port| Some((port.outward().dot(bearing), port.offer_to(ship)?)));
    offers.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, berthing)| berthing)
}

/// The keys to hold, by what the docking instrument shows. The port is on the nose.
pub(super) fn keys(Approach { offset, velocity, angle, spin, .. }: Approach) -> Controls {
    let is_square = angle.abs() < LINED_UP.1;
    let is_lined_up = offset.y.abs() < LINED_UP.0 + 0.02 * offset.x && is_square;
    let wanted = match is_lined_up {
        true => DVec2::new(-(0.02 * offset.x).clamp(SPEEDS[1], SPEEDS[0]), -0.1 * offset.y),
        false if is_square => (0.05 * (DVec2::X * HOLDING_POINT - offset)).clamp_length_max(SPEEDS[0]),
        false => velocity,
    };
    let nose = direction(PI + angle);
    let key = |error: f64| if error.abs() < 0.05 { 0.0 } else { error.clamp(-1.0, 1.0) as f32 };
    let (push, turn) = (8.0 * (wanted - velocity), 100.0 * ((-0.1 * angle).clamp(-0.03, 0.03) - spin));
    Controls { forward: key(push.dot(nose)), left: key(push.dot(nose.perp())), turn: key(turn), fine: true }
}
