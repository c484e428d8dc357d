//! Taking a stored game back. It may be damaged, so every handle and figure that the rules trust is checked.

use std::sync::Arc;

use periapse_physics::{CelestialId, Motion, World};
use serde::Deserialize;

use crate::design::Design;
use crate::state::{CraftState, Guidance, Role, Sensor, State};
use crate::{Berthing, Craft, CraftId, Game, PortId, Scenario, TICKS_PER_SECOND, setup};

/// No figure of a real game comes near this, and products of a few such stay finite.
const GREATEST_FIGURE: f64 = 1e60;

/// A [`Game`] without what can be worked out from the rest.
#[derive(Deserialize)]
pub(crate) struct Stored {
    scenario: Arc<Scenario>,
    world: World,
    state: State,
}

impl TryFrom<Stored> for Game {
    type Error = String;

    fn try_from(Stored { scenario, world, state }: Stored) -> Result<Self, String> {
        let designs = setup::check(&scenario).and_then(|()| Design::all_of(&scenario));
        let designs = designs.map_err(|error| format!("its scenario is not valid: {error}"))?;
        let game = Self { scenario, designs, world, state, events: Vec::new(), par: Default::default() };
        let parts: [(&str, Test); 4] = [
            ("world", Self::world_fits),
            ("craft", Self::fleet_fits),
            ("bodies", Self::roles_fit),
            ("ports", Self::ports_fit),
        ];
        match parts.into_iter().find(|(_, fits)| !fits(&game)) {
            Some((part, _)) => Err(format!("the record of its {part} does not fit the rest")),
            None => Ok(game),
        }
    }
}

type Test = fn(&Game) -> bool;

impl Game {
    fn world_fits(&self) -> bool {
        self.world.settings().ticks_per_second == TICKS_PER_SECOND
            && self.world.celestials().len() == self.scenario.celestials.len()
            && self.state.halted_by.into_iter().flatten().all(|id| self.has_celestial(id))
    }

    fn fleet_fits(&self) -> bool {
        let (fleet, specs) = (&self.state.fleet, &self.scenario.craft);
        fleet.len() == specs.len()
            && self.state.player.is_none_or(|id| self.has_craft(id))
            && fleet.iter().zip(specs).all(|(craft, spec)| {
                craft.design == Design::position(&self.designs, &spec.class) && self.craft_fits(craft)
            })
            && self.fleet().all(|craft| self.id_of(craft.body()) == craft.id().into())
    }

    fn craft_fits(&self, craft: &CraftState) -> bool {
        let (class, helm, guns) = (&self.designs[craft.design].class, &craft.helm, &craft.guns);
        let (guided, torque) = match &helm.guidance {
            Guidance::Firings(firings) => (firings, 0.0),
            Guidance::Torque(torque) => (&helm.firings, *torque),
            Guidance::None => (&helm.firings, 0.0),
        };
        let counts_fit = [helm.direct.len(), helm.firings.len(), guided.len()] == [class.thrusters.len(); 3]
            && craft.ports.len() == class.ports.len()
            && guns.turrets.len() == class.turrets.len()
            && guns.magazines.len() == class.weapons.len();
        let magazines = guns.magazines.iter().zip(&class.weapons);
        let ammunition: f64 =
            magazines.map(|(magazine, weapon)| f64::from(magazine.rounds) * weapon.mass).sum();
        let figures = ([craft.empty_mass, craft.hp, craft.shield.drained, helm.engines, torque].into_iter())
            .chain([helm.controls.forward, helm.controls.left, helm.controls.turn].map(f64::from))
            .chain(helm.direct.iter().copied())
            .chain(guided.iter().chain(&helm.firings).flat_map(|firing| [firing.throttle, firing.gimbal]))
            .chain(guns.turrets.iter().map(|turret| turret.angle))
            .chain(guns.shots.iter().map(|shot| shot.scatter))
            .chain(craft.keeping.iter().flat_map(|keeping| keeping.figures()))
            .chain(figures_of(craft.life.start));
        counts_fit
            && are_sane(figures)
            && (0.0..=class.stores).contains(&craft.stores)
            && craft.empty_mass > ammunition + craft.stores
            && helm.autopilot.as_ref().is_none_or(|autopilot| autopilot.fits(self))
            && craft.life.began <= self.tick()
            && guns.magazines.iter().all(|magazine| magazine.shape.index() < self.world.shape_count())
            && craft.keeping.and_then(|keeping| keeping.primary()).is_none_or(|id| self.has_celestial(id))
    }

    fn roles_fit(&self) -> bool {
        self.state.roles.iter().all(|(&body, role)| {
            self.world.contains(body)
                && match *role {
                    Role::Craft(id) => self.craft(id).is_some_and(|craft| craft.body() == body),
                    Role::Round(round) => {
                        self.has_craft(round.shooter)
                            && round.empty_mass > 0.0
                            && are_sane([round.empty_mass])
                    }
                    Role::Debris { .. } => true,
                    Role::Hunter(hunter) => {
                        let limits = [hunter.acceleration, hunter.top_speed];
                        limits.iter().all(|&limit| limit >= 0.0)
                            && are_sane(limits)
                            && are_sane(figures_of(hunter.start))
                    }
                }
        })
    }

    fn ports_fit(&self) -> bool {
        let exists = |pair: &Berthing| self.approach(*pair).is_some() && pair.own.craft != pair.berth.craft;
        let has_port = |id: PortId| {
            self.state.fleet.get(id.craft.index()).is_some_and(|craft| id.index < craft.ports.len())
        };
        self.state.passages.keys().all(exists)
            && self.state.sensors.values().all(|sensor| match *sensor {
                Sensor::Port(port) => self.port(port).is_some(),
                Sensor::Shield(craft) => self.has_craft(craft),
            })
            && self.fleet().all(|craft| {
                craft.reservation().is_none_or(|pair| has_port(pair.own) && has_port(pair.berth))
                    && self.links_fit(craft)
            })
    }

    fn links_fit(&self, craft: Craft<'_>) -> bool {
        craft.ports().zip(&craft.state.ports).all(|(port, state)| {
            let link_fits = state.link.is_none_or(|link| {
                let mate = self.port(link.mate(port.id()));
                [link.berthing.own, link.berthing.berth].contains(&port.id())
                    && are_sane([link.offset.x, link.offset.y, link.angle])
                    && mate.is_some_and(|mate| {
                        mate.mate() == Some(port.id()) && self.world.joined(craft.body(), mate.craft().body())
                    })
            });
            link_fits && state.reserved_for.is_none_or(|id| self.has_craft(id))
        })
    }

    fn has_craft(&self, id: CraftId) -> bool {
        id.index() < self.state.fleet.len()
    }

    fn has_celestial(&self, id: CelestialId) -> bool {
        id.index() < self.scenario.celestials.len()
    }
}

fn figures_of(Motion { position, velocity, heading, spin }: Motion) -> [f64; 6] {
    [position.x, position.y, velocity.x, velocity.y, heading, spin]
}

fn are_sane(figures: impl IntoIterator<Item = f64>) -> bool {
    figures.into_iter().all(|figure| figure.abs() < GREATEST_FIGURE)
}
