//! The table that `periapse run` prints.

use std::collections::BTreeMap;
use std::fmt;

use periapse_game::{Event, Game, Object, seconds_in};

use super::Report;
use super::columns::{figures, short, write_table};
use crate::diagnostic::printable;
use crate::quantity::Dimension::{Length, Mass, Speed, Time};

/// Most bodies, and most events, that a table shows. The JSON has them all.
const MAX_ROWS: usize = 40;

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = self.game;
        if let Some(title) = &game.scenario().title {
            writeln!(f, "{}", printable(title))?;
        }
        let (time, impacts) = (short(game.time(), Time), game.impact_count());
        writeln!(f, "time {time}, tick {}, impacts {impacts}, hash {:016x}\n", game.tick(), game.hash())?;

        let shown: Vec<Object> = game.named_objects().take(MAX_ROWS).collect();
        let rows: Vec<_> = shown.iter().map(|&object| body_row(game, object)).collect();
        let heading = ["name", "kind", "from", "distance", "speed", "mass", "propellant", "hp", "state"];
        write_table(f, heading, &rows)?;
        let mut rest = BTreeMap::<&str, usize>::new();
        game.objects().for_each(|object| *rest.entry(object.kind().name()).or_default() += 1);
        shown.iter().for_each(|object| *rest.entry(object.kind().name()).or_default() -= 1);
        for (kind, count) in rest.into_iter().filter(|&(_, count)| count > 0) {
            writeln!(f, "and {count} more of the kind {kind}")?;
        }

        let events: Vec<&Event> = self.listed_events().collect();
        let (earlier, latest) = events.split_at(events.len().saturating_sub(MAX_ROWS));
        if !latest.is_empty() {
            writeln!(f)?;
            let rows: Vec<_> = latest.iter().map(|event| event_row(game, event)).collect();
            write_table(f, ["time", "event", "bodies", "reason"], &rows)?;
        }
        if !earlier.is_empty() {
            writeln!(f, "and {} earlier events", earlier.len())?;
        }
        Ok(())
    }
}

/// Distance and speed are from the body's primary, or else from the origin.
fn body_row(game: &Game, object: Object) -> [String; 9] {
    let primary = object.primary().and_then(|id| game.object(id));
    let (own, centre) = (object.motion(), primary.map(Object::motion).unwrap_or_default());
    let craft = object.craft();
    [
        object.name().unwrap_or_default().to_owned(),
        craft.map_or(object.kind().name(), |craft| craft.class_name()).to_owned(),
        primary.and_then(Object::name).unwrap_or("origin").to_owned(),
        short(own.position.distance(centre.position), Length),
        short(own.velocity.distance(centre.velocity), Speed),
        short(object.mass(), Mass),
        craft.map(|craft| short(craft.propellant(), Mass)).unwrap_or_default(),
        craft.map(|craft| figures(craft.hp())).unwrap_or_default(),
        state(game, object).unwrap_or_default(),
    ]
}

fn state(game: &Game, object: Object) -> Option<String> {
    if let Some(owner) = object.craft().and_then(|craft| craft.stage_of()) {
        return Some(format!("stage of {}", game.name(owner)?));
    }
    if let Some(other) = object.craft().and_then(|craft| craft.docked_to()) {
        return Some(format!("docked to {}", game.name(other)?));
    }
    if object.resting_on().is_some() {
        return Some("landed".to_owned());
    }
    let conic = object.orbit()?.conic;
    let (kind, periapsis) = (conic.kind().name(), short(conic.periapsis(), Length));
    Some(match conic.apoapsis().zip(conic.period()) {
        Some((apoapsis, period)) => {
            format!("{kind}, {periapsis} by {}, {}", short(apoapsis, Length), short(period, Time))
        }
        None => format!("{kind}, periapsis {periapsis}"),
    })
}

fn event_row(game: &Game, event: &Event) -> [String; 4] {
    let names: Vec<&str> =
        event.kind.objects().into_iter().map(|id| game.name(id).unwrap_or("(unnamed)")).collect();
    [
        format!("{:.2} s", seconds_in(event.tick)),
        event.kind.report_name().unwrap_or_default().to_owned(),
        names.join(", "),
        event.kind.reason().unwrap_or_default().to_owned(),
    ]
}
