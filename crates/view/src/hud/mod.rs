//! Everything that is drawn over the world and keeps its place on the screen.

mod control;
mod corners;
mod flight_computer;
mod footer;
mod header;
pub(crate) mod help;
mod instruments;
mod layout;
mod mission;
mod plot;
mod radar;
mod sheet;

use periapse_game::ObjectId;

pub(crate) use control::{Control, Switch};
pub(crate) use footer::tick_at;
pub(crate) use layout::{Column, End, Layout, Placed};
pub(crate) use radar::Radar;
pub(crate) use sheet::{Sheet, TEXT_SIZE};

use crate::forecast::Forecast;
use crate::lens::{Lens, ramp};
use crate::map::Map;
use crate::messages::Messages;
use crate::sight::Sight;

/// How long the first keys stay on the screen, in real seconds.
const FIRST_KEYS_TIME: f64 = 20.0;

/// What the player has switched on.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Toggles {
    pub path: bool,
    pub ports: bool,
    pub missiles: bool,
    pub diagnostics: bool,
    pub help: bool,
}

/// What the instruments need to know of the view.
pub(crate) struct Hud<'a> {
    pub sight: &'a Sight<'a>,
    pub lens: Lens,
    pub toggles: Toggles,
    pub followed: Option<ObjectId>,
    pub forecast: Option<&'a Forecast>,
    pub messages: &'a Messages,
    pub error: Option<&'a str>,
    /// The map, while it is open.
    pub map: Option<&'a Map>,
}

impl Hud<'_> {
    /// The side columns.
    pub(crate) fn panels(&self, layout: &mut Layout<'_>, radar: &mut Radar) {
        let sight = self.sight;
        radar.area = None;
        if let Some(map) = self.map {
            flight_computer::draw(layout, sight, map, self.forecast);
            corners::target(layout, sight);
            footer::scale_bar(layout, sight, &self.lens);
        } else if !sight.game.scenario().view.fixed {
            self.corners(layout, radar);
        } else if sight.ship.is_none() && sight.target.is_some() {
            corners::target(layout, sight);
        } else if let Some(ship) = sight.ship.filter(|ship| ship.survival().is_none()) {
            corners::ship(layout, sight, ship);
        }
        mission::goals(layout, sight);
        if self.toggles.diagnostics {
            instruments::diagnostics(layout, sight);
        }
        if self.toggles.missiles {
            instruments::missiles(layout, sight);
        }
        if let Some(before) = sight.game.starting_totals() {
            instruments::totals(layout, sight, before);
        }
        let followed =
            self.followed.and_then(|id| sight.game.craft(id.craft()?)).filter(|craft| craft.class().station);
        let kept =
            || sight.game.fleet().find(|craft| self.toggles.diagnostics && craft.station_keeping().is_some());
        if let Some(station) = followed.or_else(kept) {
            instruments::station(layout, sight, station);
        }
    }

    fn corners(&self, layout: &mut Layout<'_>, radar: &mut Radar) {
        let sight = self.sight;
        if let Some(ship) = sight.ship {
            corners::ship(layout, sight, ship);
        }
        corners::target(layout, sight);
        footer::scale_bar(layout, sight, &self.lens);
        if let Some(subject) = sight.subject {
            corners::motion(layout, sight, subject, &self.lens);
        }
        radar.draw(layout, sight, &self.lens, self.forecast.filter(|_| self.toggles.path));
        if let Some(ship) = sight.ship {
            instruments::dock(layout, sight);
            instruments::landing(layout, sight, ship);
        }
    }

    /// The middle column.
    pub(crate) fn middle(&self, layout: &mut Layout<'_>) {
        let (sight, palette) = (self.sight, self.sight.theme.palette);
        let survival = sight.ship.and_then(|ship| ship.survival());
        match survival {
            Some(times) => header::survival(layout, sight, times),
            None => header::clock(layout, sight),
        }
        if let Some(playback) = sight.status.playback {
            footer::timeline(layout, sight, playback);
        }
        if let Some(subject) = sight.subject {
            footer::orbit(layout, sight, subject);
        }
        if let Some(plot) = self.map.and_then(|map| map.plot.as_ref()) {
            plot::draw(layout, sight, plot);
        }
        if let Some(error) = self.error {
            let mut sheet = Sheet::new(sight.theme, "Problem");
            sheet.note(error, palette.caution);
            layout.skip(Column::Middle, End::Top, 12.0);
            layout.panel(Column::Middle, End::Top, &sheet);
        }
        let ended = mission::debrief(layout, sight) || header::ending(layout, sight, self.messages);
        if !ended {
            self.guidance(layout);
        }
        for (text, color) in self.messages.lines(palette, sight.age) {
            header::say(layout, sight, text, color);
        }
        // A flight that is opened part of the way through has had its beginning.
        let played = sight.age.max(sight.game.time() / sight.status.warp.max(1.0));
        let strength = ramp(played, FIRST_KEYS_TIME, FIRST_KEYS_TIME - 1.0);
        if strength > 0.0 && !ended && self.map.is_none() && sight.game.mission().is_none() {
            footer::first_keys(layout, sight, strength);
        }
        if sight.status.rewinding {
            header::rewind_cue(layout, sight);
        }
    }

    /// What is going on, and what to do about it.
    fn guidance(&self, layout: &mut Layout<'_>) {
        let sight = self.sight;
        let has_draft = self.forecast.is_some_and(|forecast| forecast.question().draft.is_some());
        let note = |layout: &mut Layout<'_>, text| {
            header::say(layout, sight, &sight.keys.fill(text), sight.theme.palette.dim)
        };
        match (mission::prompt(layout, sight), self.map) {
            (true, _) => {}
            (_, Some(_)) => note(layout, "{map} returns to the ship."),
            _ if has_draft => note(layout, "{autopilot} flies the plan."),
            _ => header::advice(layout, sight, self.messages),
        }
        let Some(ship) = sight.ship else { return };
        header::autopilot(layout, sight, ship);
        header::collision_warning(layout, sight);
        if let Some(forecast) = self.forecast {
            header::impact_warning(layout, sight, forecast);
        }
    }
}
