//! Everything that is drawn over the world and keeps its place on the screen.

mod assembly;
mod control;
mod corners;
mod flight_computer;
mod footer;
mod header;
pub(crate) mod help;
mod instruments;
mod layout;
mod mission;
mod panel;
mod porkchop;
mod radar;
pub(crate) mod stages;

use periapse_game::{Craft, ObjectId};

pub(crate) use control::{Control, MapControl};
pub(crate) use footer::tick_at;
pub(crate) use layout::{Column, End, Layout, Placed};
pub(crate) use panel::{Panel, TEXT_SIZE};
pub(crate) use radar::Radar;

use crate::context::DrawContext;
use crate::forecast::Forecast;
use crate::map::Map;
use crate::messages::Messages;
use crate::viewport::{Viewport, ramp};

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
    pub context: &'a DrawContext<'a>,
    pub viewport: Viewport,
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
        let context = self.context;
        radar.area = None;
        if let Some(map) = self.map {
            flight_computer::draw(layout, context, map, self.forecast);
            corners::target(layout, context);
            footer::scale_bar(layout, context, &self.viewport);
        } else if !context.game.scenario().view.fixed {
            self.corners(layout, radar);
        } else if context.ship.is_none() && context.target.is_some() {
            corners::target(layout, context);
        } else if let Some(ship) = context.ship.filter(|ship| ship.survival().is_none()) {
            corners::ship(layout, context, ship);
        }
        mission::goals(layout, context);
        if let Some(ship) = context.ship.filter(|_| self.map.is_none()) {
            stages::draw(layout, context.theme, ship, surface_gravity(context, ship));
            assembly::draw(layout, context, ship);
        }
        if self.toggles.diagnostics {
            instruments::diagnostics(layout, context);
        }
        if self.toggles.missiles {
            instruments::missiles(layout, context);
        }
        if let Some(before) = context.game.starting_totals() {
            instruments::totals(layout, context, before);
        }
        let followed = self
            .followed
            .and_then(|id| context.game.craft(id.craft()?))
            .filter(|craft| craft.class().station);
        let kept = || {
            context.game.fleet().find(|craft| self.toggles.diagnostics && craft.station_keeping().is_some())
        };
        if let Some(station) = followed.or_else(kept) {
            instruments::station(layout, context, station);
        }
    }

    fn corners(&self, layout: &mut Layout<'_>, radar: &mut Radar) {
        let context = self.context;
        if let Some(ship) = context.ship {
            corners::ship(layout, context, ship);
        }
        corners::target(layout, context);
        footer::scale_bar(layout, context, &self.viewport);
        if let Some(subject) = context.subject {
            corners::motion(layout, context, subject, &self.viewport);
        }
        radar.draw(layout, context, &self.viewport, self.forecast.filter(|_| self.toggles.path));
        if let Some(ship) = context.ship {
            instruments::dock(layout, context);
            instruments::landing(layout, context, ship);
        }
    }

    /// The middle column.
    pub(crate) fn middle(&self, layout: &mut Layout<'_>) {
        let (context, palette) = (self.context, self.context.theme.palette);
        let survival = context.ship.and_then(|ship| ship.survival());
        match survival {
            Some(times) => header::survival(layout, context, times),
            None => header::clock(layout, context),
        }
        if let Some(playback) = context.status.playback {
            footer::timeline(layout, context, playback);
        }
        if let Some(subject) = context.subject {
            footer::orbit(layout, context, subject);
        }
        if let Some(porkchop) = self.map.and_then(|map| map.porkchop.as_ref()) {
            porkchop::draw(layout, context, porkchop);
        }
        if let Some(error) = self.error {
            let mut panel = Panel::new(context.theme, "Problem");
            panel.note(error, palette.caution);
            layout.skip(Column::Middle, End::Top, 12.0);
            layout.panel(Column::Middle, End::Top, &panel);
        }
        let ended = mission::debrief(layout, context) || header::ending(layout, context, self.messages);
        if !ended {
            self.guidance(layout);
        }
        for (text, color) in self.messages.lines(palette, context.age) {
            header::write_line(layout, context, text, color);
        }
        // A flight that is opened part of the way through has had its beginning.
        let played = context.age.max(context.game.time() / context.status.warp.max(1.0));
        let strength = ramp(played, FIRST_KEYS_TIME, FIRST_KEYS_TIME - 1.0);
        if strength > 0.0 && !ended && self.map.is_none() && context.game.mission().is_none() {
            footer::first_keys(layout, context, strength);
        }
        if context.status.rewinding {
            header::rewind_cue(layout, context);
        }
    }

    /// What is going on, and what to do about it.
    fn guidance(&self, layout: &mut Layout<'_>) {
        let context = self.context;
        let has_draft = self.forecast.is_some_and(|forecast| forecast.query().draft.is_some());
        let note = |layout: &mut Layout<'_>, text| {
            header::write_line(layout, context, &context.keys.fill(text), context.theme.palette.dim)
        };
        match (mission::prompt(layout, context), self.map) {
            (true, _) => {}
            (_, Some(_)) => note(layout, "{map} returns to the ship."),
            _ if has_draft => note(layout, "{autopilot} flies the plan."),
            _ => header::advice(layout, context, self.messages),
        }
        let Some(ship) = context.ship else { return };
        header::staging_prompt(layout, context, ship);
        header::autopilot(layout, context, ship);
        header::collision_warning(layout, context);
        if let Some(forecast) = self.forecast {
            header::impact_warning(layout, context, forecast);
        }
    }
}

/// The name of the ship's primary, and the gravity on its surface, m/s².
fn surface_gravity<'a>(context: &DrawContext<'a>, ship: Craft<'_>) -> Option<(&'a str, f64)> {
    let id = ship.primary()?;
    let primary = context.game.world().celestial(id);
    Some((context.game.name(id)?, primary.gm / primary.radius.powi(2)))
}
