//! What docking earns: propellant, repairs and ammunition.

use periapse_physics::Tick;

use crate::agenda::Job;
use crate::orders::Outcome;
use crate::{Berthing, CraftId, EventKind, Game, PortView, TICKS_PER_SECOND};

/// Repairs and ammunition come once a second.
const PERIOD: Tick = TICKS_PER_SECOND as Tick;
/// Seconds that an empty magazine takes to fill.
const REARMING_TIME: u32 = 20;

impl Game {
    pub(crate) fn refuel(&mut self, id: CraftId, amount: Option<f64>) -> Outcome {
        let craft = self.living(id);
        let donor = self.living(craft.docked_to().ok_or("this craft is not docked")?);
        let (own, theirs, from) = (craft.propellant(), donor.propellant(), donor.id());
        let room = craft.class().propellant - own;
        if amount.is_some_and(|amount| amount.is_nan() || amount < 0.0) {
            return Err("the amount cannot be negative".into());
        }
        if room <= 0.0 {
            return Err("the tank is full".into());
        }
        if theirs <= 0.0 {
            return Err(format!("{} has no propellant", donor.name()));
        }
        let amount = amount.unwrap_or(room).min(room).min(theirs);
        self.hand_over(from, id, 0.0, amount);
        self.tell(EventKind::Refuelled { craft: id, from, amount });
        Ok(())
    }

    /// Moves stores and propellant between docked craft, kg. The stack keeps its centre of mass and its momenta.
    fn hand_over(&mut self, from: CraftId, to: CraftId, stores: f64, propellant: f64) {
        let loads = [(from, -1.0), (to, 1.0)].map(|(id, sign)| {
            let craft = self.living(id);
            (id, craft.empty_mass() + sign * stores, craft.propellant() + sign * propellant)
        });
        self.world.move_mass(self.living(from).body(), self.living(to).body(), stores + propellant);
        // Set again from the parts, so that rounding leaves nothing in a tank that was emptied.
        loads.into_iter().for_each(|(id, empty_mass, propellant)| self.set_load(id, empty_mass, propellant));
    }

    pub(super) fn begin_service(&mut self, berthing: Berthing) {
        [berthing.own, berthing.berth].into_iter().for_each(|port| self.need_service(port.craft));
    }

    /// Notes that a craft, if it is docked, may now want repairs or ammunition.
    pub(crate) fn need_service(&mut self, id: CraftId) {
        if self.craft(id).is_some_and(|craft| craft.docked_to().is_some()) {
            self.state.agenda.wake(Job::Service(id), self.world.tick() + PERIOD);
        }
    }

    pub(crate) fn service(&mut self, id: CraftId) -> Option<Tick> {
        let hosts: Vec<_> =
            self.craft(id)?.ports().filter_map(PortView::mate).map(|port| port.craft).collect();
        let mut busy = false;
        for host in hosts {
            busy |= self.repair(id, host) | self.rearm(id, host);
        }
        busy.then(|| self.tick() + PERIOD)
    }

    fn repair(&mut self, id: CraftId, host: CraftId) -> bool {
        let (craft, rate) = (self.living(id), self.living(host).class().repair);
        let hp = (craft.hp() + rate).min(craft.class().hp);
        std::mem::replace(&mut self.craft_mut(id).hp, hp) < hp
    }

    fn rearm(&mut self, id: CraftId, host: CraftId) -> bool {
        let (designs, design) = (self.designs.clone(), self.craft_mut(id).design);
        let mut moved = 0.0;
        for (index, weapon) in designs[design].class.weapons.iter().enumerate() {
            let in_store = (self.craft_mut(host).stores / weapon.mass) as u32;
            let magazine = &mut self.craft_mut(id).guns.magazines[index];
            let rounds = weapon
                .rounds
                .saturating_sub(magazine.rounds)
                .min(weapon.rounds.div_ceil(REARMING_TIME))
                .min(in_store);
            magazine.rounds += rounds;
            self.craft_mut(host).stores -= f64::from(rounds) * weapon.mass;
            moved += f64::from(rounds) * weapon.mass;
        }
        if moved > 0.0 {
            self.hand_over(host, id, moved, 0.0);
        }
        moved > 0.0
    }
}
