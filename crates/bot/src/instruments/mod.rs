//! The figures that a pilot has on the screen, in SI units and degrees.

mod flight;
mod mission;
mod neighbours;

use periapse_game::Game;
use periapse_scene::{Instrument, Look};
use serde::ser::{Serialize, SerializeMap, Serializer};

/// Each that was asked for, by its name. One that has nothing to show is null.
pub(crate) struct Instruments<'a> {
    look: &'a Look,
    game: &'a Game,
}

impl<'a> Instruments<'a> {
    pub(crate) fn asked_for(look: &'a Look, game: &'a Game) -> Option<Self> {
        (!look.instruments.is_empty()).then_some(Self { look, game })
    }
}

impl Serialize for Instruments<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { look, game } = *self;
        let craft = look.craft.or(game.player()).and_then(|id| game.craft(id));
        let mut map = serializer.serialize_map(None)?;
        for (index, &instrument) in look.instruments.iter().enumerate() {
            let name = instrument.name();
            match instrument {
                _ if look.instruments[..index].contains(&instrument) => Ok(()),
                Instrument::Helm => map.serialize_entry(name, &craft.map(|craft| flight::helm(game, craft))),
                Instrument::Surface => {
                    map.serialize_entry(name, &craft.and_then(|craft| flight::surface(game, craft)))
                }
                Instrument::Braking => {
                    map.serialize_entry(name, &craft.and_then(|craft| flight::braking(game, craft)))
                }
                Instrument::Air => map.serialize_entry(name, &craft.map(flight::air)),
                Instrument::Docking => {
                    map.serialize_entry(name, &craft.and_then(|craft| neighbours::docking(game, craft)))
                }
                Instrument::Goal => map.serialize_entry(name, &mission::goal(game)),
                Instrument::Radar => {
                    map.serialize_entry(name, &craft.map(|craft| neighbours::radar(game, craft)))
                }
                Instrument::Weapons => map.serialize_entry(name, &craft.map(neighbours::weapons)),
                _ => map.serialize_entry(name, &()),
            }?;
        }
        map.end()
    }
}
