//! Adding up all that asks for thrust, and handing it to the world.

use periapse_physics::{BodyId, Thrust, Tick};
use periapse_pilot::{Firing, Wrench};

use super::keys::firings_for;
use crate::agenda::Job;
use crate::orders::Outcome;
use crate::state::Guidance;
use crate::{Controls, Craft, CraftId, EventKind, FlightModel, Game, ObjectId};

impl Game {
    pub(crate) fn set_controls(&mut self, id: CraftId, controls: Controls) -> Outcome {
        if ![controls.forward, controls.left, controls.turn].iter().all(|axis| (-1.0..=1.0).contains(axis)) {
            return Err("a control axis must be from -1 to 1".into());
        }
        if controls.turn != 0.0 {
            self.disengage(id);
        } else if !controls.is_neutral() {
            self.disengage_unless_holding(id);
        }
        self.craft_mut(id).helm.controls = controls;
        self.stir(id);
        self.wake(Job::Helm(id));
        Ok(())
    }

    pub(crate) fn set_engines(&mut self, id: CraftId, level: f64) -> Outcome {
        if !(0.0..=1.0).contains(&level) {
            return Err("the throttle must be from 0 to 1".into());
        }
        self.disengage_unless_holding(id);
        self.craft_mut(id).helm.engines = level;
        self.stir(id);
        self.wake(Job::Helm(id));
        Ok(())
    }

    pub(crate) fn set_throttles(&mut self, id: CraftId, levels: &[(usize, f64)]) -> Outcome {
        let thrusters = &self.living(id).class().thrusters;
        let throttle = |&(index, level): &(usize, f64)| match thrusters.get(index) {
            Some(_) if (0.0..=1.0).contains(&level) => Ok((index, level)),
            Some(thruster) if thruster.reverse > 0.0 && (-1.0..0.0).contains(&level) => {
                Ok((index, level * thruster.reverse))
            }
            Some(thruster) => Err(format!("{} cannot be set to {level}", thruster.name)),
            None => Err("there is no such thruster".to_owned()),
        };
        let throttles: Vec<_> = levels.iter().map(throttle).collect::<Outcome<_>>()?;
        self.disengage_unless_holding(id);
        throttles.into_iter().for_each(|(index, throttle)| self.craft_mut(id).helm.direct[index] = throttle);
        self.stir(id);
        self.wake(Job::Helm(id));
        Ok(())
    }

    /// Shuts down whatever was set to stay on.
    pub(crate) fn cut_throttles(&mut self, id: CraftId) {
        let helm = &mut self.craft_mut(id).helm;
        helm.engines = 0.0;
        helm.direct.fill(0.0);
        self.wake(Job::Helm(id));
    }

    pub(crate) fn steer(&mut self, id: CraftId) -> Option<Tick> {
        let craft = self.craft(id)?;
        if let FlightModel::Arcade(model) = craft.class().flight {
            return self.fly_arcade(id, model);
        }
        let (firings, thrust) = thrust_of(craft);
        let (body, stack) = (craft.body(), craft.stack());
        let helm = &mut self.craft_mut(id).helm;
        if helm.firings != firings {
            helm.firings = firings;
            stack.into_iter().for_each(|member| self.wake_keeping(member));
        }
        if self.world.thrust(body) != thrust {
            self.world.set_thrust(body, thrust);
            self.review_mission();
        }
        None
    }

    pub(crate) fn burn_out(&mut self, body: BodyId) {
        if let ObjectId::Craft(craft) = self.id_of(body) {
            self.tell(EventKind::OutOfPropellant { craft });
            self.reconsider(craft);
        }
    }

    /// Changes what a craft carries, and leaves its velocity as it is.
    pub(crate) fn set_load(&mut self, id: CraftId, empty_mass: f64, propellant: f64) {
        let state = self.craft_mut(id);
        state.empty_mass = empty_mass;
        let body = state.body;
        self.world.set_mass(body, empty_mass + propellant);
        self.reconsider(id);
    }

    /// Has a craft and all docked with it work out their thrust anew, after a change of mass, links or motion.
    pub(crate) fn reconsider(&mut self, id: CraftId) {
        for member in self.craft(id).map_or(Vec::new(), Craft::stack) {
            self.stir(member);
            self.wake_keeping(member);
            self.wake(Job::Helm(member));
        }
    }
}

/// What each thruster does now, and what that and station-keeping add up to about the craft's own centre.
fn thrust_of(craft: Craft<'_>) -> (Vec<Firing>, Thrust) {
    let helm = &craft.state.helm;
    if craft.propellant() <= 0.0 {
        return (vec![Firing::OFF; helm.direct.len()], Thrust::NONE);
    }
    let mut firings = match &helm.guidance {
        Guidance::Firings(firings) => firings.clone(),
        Guidance::Torque(torque) => firings_for(craft, helm.controls, helm.engines, *torque),
        Guidance::None => firings_for(craft, helm.controls, helm.engines, 0.0),
    };
    let keeping = craft.station_keeping().unwrap_or_default();
    // Station-keeping pushes through the centre of the whole stack.
    let mut wrench =
        Wrench::new(keeping.force, keeping.torque + craft.stack_centre().perp_dot(keeping.force));
    let mut mass_flow = keeping.mass_flow;
    for ((firing, direct), thruster) in firings.iter_mut().zip(&helm.direct).zip(craft.class().layout()) {
        firing.throttle = (firing.throttle + direct).clamp(-thruster.reverse, 1.0);
        wrench = wrench + thruster.wrench(*firing);
        mass_flow += thruster.mass_flow(*firing);
    }
    let thrust =
        Thrust { force: wrench.force, torque: wrench.torque, mass_flow, dry_mass: craft.empty_mass() };
    (firings, if mass_flow > 0.0 { thrust } else { Thrust::NONE })
}
