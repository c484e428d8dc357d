//! The shield: a circle that inbound rocks and shots bounce off while its charge lasts.

use periapse_physics::BodyId;

use crate::agenda::Job;
use crate::state::ShieldState;
use crate::{CraftId, EventKind, Game};

impl Game {
    pub(crate) fn deflect(&mut self, id: CraftId, body: BodyId) -> Option<()> {
        let (craft, intruder) = (self.craft(id)?, self.object(self.id_of(body))?);
        let (shield, own, other) = (craft.class().shield?, craft.motion(), intruder.motion());
        let outward = (other.position - own.position).try_normalize()?;
        let closing = (own.velocity - other.velocity).dot(outward);
        if closing <= 0.0 {
            return None;
        }
        let mass = 1.0 / (1.0 / intruder.mass() + self.yielding(craft.body(), own.position, outward));
        let (energy, charge) =
            (mass * closing * closing / 2.0, craft.state.shield.charge_at(self.tick(), &shield));
        // With too little charge it takes off what energy it can, and the intruder comes on.
        let turned = energy <= charge;
        let change = if turned { 2.0 * closing } else { closing * (1.0 - (1.0 - charge / energy).sqrt()) };
        let (host, intruder) = (craft.body(), intruder.id());
        self.world.apply_impulse(body, outward * (mass * change), other.position);
        self.world.apply_impulse(host, -outward * (mass * change), own.position);
        self.craft_mut(id).shield =
            ShieldState { drained: shield.capacity - (charge - energy).max(0.0), since: self.tick() };
        self.reconsider(id);
        if turned {
            if self.round_state(intruder).is_some() {
                // A missile that has been turned away does not come round again.
                self.state.agenda.cancel(Job::Home(body));
                self.world.set_thrust(body, periapse_physics::Thrust::NONE);
            }
            self.tell(EventKind::Deflected {
                craft: id,
                body: intruder,
                point: own.position + outward * shield.radius,
            });
        }
        Some(())
    }
}
