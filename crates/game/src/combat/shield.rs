//! The shield: a circle that inbound rocks and shots bounce off while its charge lasts.

use periapse_physics::{BodyId, Thrust};

use crate::body::inverse_effective_mass;
use crate::emit::emit;
use crate::wake::{Change, notify};
use crate::{CraftId, EventKind, Game};

pub(crate) fn on_shield_entered(game: &mut Game, id: CraftId, body: BodyId) -> Option<()> {
    let (craft, intruder, now) = (game.craft(id)?, game.object(game.id_of(body))?, game.tick());
    let (shield, own, other) = (craft.class().shield?, craft.motion(), intruder.motion());
    let outward = (other.position - own.position).try_normalize()?;
    let closing = (own.velocity - other.velocity).dot(outward);
    if closing <= 0.0 {
        return None;
    }
    let mass = 1.0
        / (1.0 / intruder.mass() + inverse_effective_mass(&game.world, craft.body(), own.position, outward));
    let (energy, charge) = (mass * closing * closing / 2.0, craft.state.shield.charge_at(now, &shield));
    // With too little charge it takes off what energy it can, and the intruder comes on: the energy goes as the square
    // of the closing speed, so that falls by the factor √(1 − charge / energy).
    let turned = energy <= charge;
    let change = if turned { 2.0 * closing } else { closing * (1.0 - (1.0 - charge / energy).sqrt()) };
    let (host, intruder) = (craft.body(), intruder.id());
    game.world.apply_impulse(body, outward * (mass * change), other.position);
    game.world.apply_impulse(host, -outward * (mass * change), own.position);
    game.state.fleet[id].shield.drain(energy, now, &shield);
    notify(game, Change::Struck(id));
    if turned {
        if game.state.bodies.round(body).is_some() {
            // A missile that has been turned away does not come round again.
            game.world.set_thrust(body, Thrust::NONE);
            notify(game, Change::RoundDeflected(body));
        }
        emit(
            game,
            EventKind::Deflected { craft: id, body: intruder, point: own.position + outward * shield.radius },
        );
    }
    Some(())
}
