//! Where each craft coasts to, for `periapse predict`.

use std::fmt;
use std::io::{self, Write};

use glam::DVec2;
use periapse_game::{Craft, Game, Tick, seconds_in};
use periapse_orbits::{Horizon, Predictor};
use serde::Serialize;

use super::columns::{short, write_table};
use super::json::write_line;
use crate::quantity::Dimension::{Length, Speed, Time};

/// The end of each craft's path preview: under the gravity of all celestials and through their air, with no thrust and
/// no orders.
/// `Display` gives a table.
#[derive(Clone, Debug, Serialize)]
pub struct Forecast<'a> {
    tick: Tick,
    time: f64,
    bodies: Vec<Arrival<'a>>,
}

#[derive(Clone, Debug, Serialize)]
struct Arrival<'a> {
    name: &'a str,
    position: DVec2,
    velocity: DVec2,
    /// Earlier than the forecast's if the path meets a surface, or two celestials touch.
    time: f64,
    hits: Option<&'a str>,
    #[serde(skip)]
    primary: Option<&'a str>,
    /// From the primary, or else the origin.
    #[serde(skip)]
    distance_and_speed: (f64, f64),
}

impl<'a> Forecast<'a> {
    /// Looks so many ticks ahead.
    pub fn new(game: &'a Game, ticks: Tick) -> Self {
        let tick = game.tick().saturating_add(ticks);
        Self {
            tick,
            time: seconds_in(tick),
            bodies: game.fleet().map(|craft| arrival(game, craft, tick)).collect(),
        }
    }

    /// Writes one line of JSON.
    pub fn write_json(&self, out: impl Write) -> io::Result<()> {
        write_line(out, self)
    }
}

fn arrival<'a>(game: &'a Game, craft: Craft<'a>, end: Tick) -> Arrival<'a> {
    let (mut coast, mut hits) = (craft.coast(), None);
    if coast.meets_ground() || craft.resting_on().is_some() {
        coast.advance_to_touchdown(end);
        hits = coast.touchdown().map(|touchdown| touchdown.celestial);
    }
    // One path holds only so many revolutions, so a long forecast takes several.
    while coast.tick() < end && hits.is_none() {
        let (from, horizon) =
            (coast.tick(), Horizon { ticks: end - coast.tick(), revolutions: f64::INFINITY });
        let path = Predictor::new(coast.clone(), horizon).finish();
        hits = path.touchdown().map(|touchdown| touchdown.celestial);
        coast.advance_to(path.impact().map_or(path.end(), |impact| impact.tick).max(from));
        if coast.tick() == from {
            break;
        }
    }
    let arriving = coast.touchdown().map_or(DVec2::ZERO, |touchdown| touchdown.velocity);
    let (position, velocity) = (coast.position(), coast.velocity() + arriving);
    let primary = coast.ephemeris().primary_of(position);
    let centre = primary.map(|id| coast.ephemeris().celestial(id).motion).unwrap_or_default();
    Arrival {
        name: craft.name(),
        position,
        velocity,
        time: seconds_in(coast.tick()),
        hits: hits.and_then(|id| game.name(id)),
        primary: primary.and_then(|id| game.name(id)),
        distance_and_speed: (position.distance(centre.position), velocity.distance(centre.velocity)),
    }
}

impl fmt::Display for Forecast<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |arrival: &Arrival| {
            [
                arrival.name.to_owned(),
                short(arrival.time, Time),
                short(arrival.position.x, Length),
                short(arrival.position.y, Length),
                arrival.primary.unwrap_or("origin").to_owned(),
                short(arrival.distance_and_speed.0, Length),
                short(arrival.distance_and_speed.1, Speed),
                arrival.hits.unwrap_or_default().to_owned(),
            ]
        };
        if self.bodies.is_empty() {
            return writeln!(f, "there are no craft");
        }
        let rows: Vec<_> = self.bodies.iter().map(row).collect();
        write_table(f, ["name", "time", "x", "y", "from", "distance", "speed", "hits"], &rows)
    }
}
