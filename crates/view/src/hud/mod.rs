//! Everything that is drawn over the world and keeps its place on the screen.

mod advice;
mod arrangement;
mod assembly;
mod company;
mod control;
mod corners;
mod ending;
mod fleet;
mod flight_computer;
mod footer;
mod header;
pub(crate) mod help;
mod input;
mod instruments;
mod layout;
mod limit;
mod manoeuvres;
mod mission;
mod motion;
mod orbit;
mod plan;
mod porkchop;
mod preview;
mod race;
mod radar;
mod sheets;
pub(crate) mod stages;
mod storm;
mod surface;
mod warnings;

use periapse_canvas::{Canvas, Rect};
use periapse_game::{Craft, CraftId, ObjectId};

pub(crate) use arrangement::{Arrangement, Draft};
pub(crate) use control::{Control, MapControl, Panel};
pub(crate) use ending::Verdict;
pub(crate) use footer::tick_at;
pub(crate) use layout::{Column, End, Layout, Placed};
pub(crate) use periapse_widgets::TEXT_SIZE;
pub(crate) use radar::Radar;

use self::ending::Ending;
use crate::context::DrawContext;
use crate::course;
use crate::forecast::Forecast;
use crate::map::Map;
use crate::messages::Messages;
use crate::par::ParSearch;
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
    /// The one wingman that orders go to.
    pub wingman: Option<CraftId>,
    /// The end of a fight that has been read, and put away.
    pub read_verdict: Option<Verdict>,
}

/// What the instruments need to know of the view.
pub(crate) struct Hud<'a> {
    pub context: &'a DrawContext<'a>,
    pub viewport: Viewport,
    /// Whether the camera has chosen to show the ship with the ground or a whole planet.
    pub is_wide: bool,
    pub toggles: Toggles,
    pub followed: Option<ObjectId>,
    pub forecast: Option<&'a Forecast>,
    pub messages: &'a Messages,
    pub par: &'a ParSearch,
    pub error: Option<&'a str>,
    /// The map, while it is open.
    pub map: Option<&'a Map>,
}

impl Hud<'_> {
    /// Draws all of it.
    pub(crate) fn draw(&self, layout: &mut Layout<'_>, radar: &mut Radar, arrangement: Arrangement) {
        let ending = self.ending();
        let is_aside = self.set_aside(layout, ending.as_ref());
        // The instruments have nothing more to say about a run that has its result.
        if course::is_run_over(self.context.game) && self.map.is_none() {
            radar.area = None;
        } else {
            self.panels(layout, radar);
        }
        self.timeline(layout);
        arrangement.apply(layout);
        self.middle(layout, ending.as_ref(), is_aside);
    }

    /// Lays out the middle column unseen, on a screen of that size.
    pub(crate) fn draft(&self, screen: Rect) -> Draft {
        let theme = self.context.theme;
        Canvas::new(screen.size().x as u32, screen.size().y as u32).clipped(Rect::default(), |canvas| {
            let (mut layout, ending) = (Layout::new(canvas, theme, None), self.ending());
            let is_aside = self.set_aside(&mut layout, ending.as_ref());
            self.timeline(&mut layout);
            let column = layout.free(Column::Middle);
            self.middle(&mut layout, ending.as_ref(), is_aside);
            Draft::of(layout, column, theme.unit)
        })
    }

    fn ending(&self) -> Option<Ending> {
        let context = self.context;
        (race::ending(context)
            .or_else(|| storm::ending(context))
            .or_else(|| mission::debrief(context, self.par)))
        .or_else(|| ending::of_flight(context, self.messages, self.toggles.read_verdict))
    }

    /// An ending stands beside the picture of it, where there is room. Returns whether it does.
    fn set_aside(&self, layout: &mut Layout<'_>, ending: Option<&Ending>) -> bool {
        let ending = ending.filter(|_| self.map.is_none() && !self.context.game.scenario().view.fixed);
        ending.is_some_and(|ending| {
            layout.with_wide_left(|layout| ending.draw(layout, self.context, Column::Left))
        })
    }

    fn timeline(&self, layout: &mut Layout<'_>) {
        if let Some(playback) = self.context.status.playback {
            footer::timeline(layout, self.context, playback);
        }
    }

    /// The side columns.
    fn panels(&self, layout: &mut Layout<'_>, radar: &mut Radar) {
        let context = self.context;
        radar.area = None;
        if let Some(map) = self.map {
            flight_computer::draw(layout, context, map, self.forecast);
            footer::scale_bar(layout, context, &self.viewport);
            corners::target(layout, context);
        } else if !context.game.scenario().view.fixed {
            self.corners(layout, radar);
        } else if context.ship.is_none() && context.target.is_some() {
            corners::target(layout, context);
        } else if let Some(ship) =
            context.ship.filter(|ship| ship.survival().is_none() && context.game.storm().is_none())
        {
            corners::ship(layout, context, ship);
        }
        if self.map.is_none() {
            fleet::draw(layout, context, self.toggles.wingman);
        }
        mission::goals(layout, context);
        let is_racing = course::is_racing(context.game);
        if let Some((ship, forecast)) =
            context.ship.zip(self.forecast).filter(|_| self.toggles.path && !is_racing || self.map.is_some())
        {
            preview::draw(layout, context, ship, forecast);
        }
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
        footer::scale_bar(layout, context, &self.viewport);
        // On a course, the target is only what the gates are fixed to.
        let is_on_course =
            course::is_racing(context.game) && course::open_goals(context.game).any(course::is_marked);
        if !is_on_course {
            corners::target(layout, context);
        }
        if let Some(subject) = context.subject {
            motion::draw(layout, context, subject, &self.viewport);
        }
        radar.draw(
            layout,
            context,
            &self.viewport,
            self.forecast.filter(|_| self.toggles.path),
            self.is_wide,
        );
        if let Some(ship) = context.ship {
            instruments::dock(layout, context);
            if !is_on_course {
                surface::draw(layout, context, ship, self.forecast);
            }
        }
    }

    /// The middle column.
    fn middle(&self, layout: &mut Layout<'_>, ending: Option<&Ending>, is_aside: bool) {
        let (context, palette) = (self.context, self.context.theme.palette);
        let survival = context.ship.and_then(|ship| ship.survival());
        let challenge = context.game.mission().and_then(|mission| Some((mission, mission.challenge()?)));
        match (survival, context.game.storm(), challenge) {
            (Some(times), ..) => header::survival(layout, context, times),
            (_, Some(storm), _) => storm::header(layout, context, storm),
            (.., Some((mission, challenge))) => race::header(layout, context, mission, challenge),
            _ => header::clock(layout, context),
        }
        if let Some(subject) = context.subject.filter(|_| !context.game.scenario().view.steady) {
            orbit::draw(layout, context, subject, self.forecast);
        }
        if let Some(map) = self.map {
            sheets::draw(layout, context, map);
        }
        if let Some(error) = self.error {
            let mut panel = Panel::new(context.theme, "Problem");
            panel.note(error, palette.caution);
            layout.skip(Column::Middle, End::Top, 12.0);
            layout.panel(Column::Middle, End::Top, &panel);
        }
        match ending {
            Some(_) if is_aside => {}
            Some(ending) => ending.draw(layout, context, Column::Middle),
            None => self.guidance(layout),
        }
        for (text, color) in self.messages.lines(palette, context.age) {
            header::write_line(layout, context, text, color);
        }
        // A flight that is opened part of the way through has had its beginning.
        let played = context.age.max(context.game.time() / context.status.warp.max(1.0));
        let is_waiting = context.status.race.is_waiting;
        let strength = if is_waiting { 1.0 } else { ramp(played, FIRST_KEYS_TIME, FIRST_KEYS_TIME - 1.0) };
        let is_taught = is_waiting
            || context.game.mission().is_none()
                && context.status.bot.is_none()
                && context.status.company.is_none();
        if strength > 0.0 && ending.is_none() && self.map.is_none() && is_taught {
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
        let is_alarmed = warnings::collision(layout, context, self.forecast);
        let is_told = match context.status.company {
            Some(company) => company::draw(layout, context, company, is_alarmed),
            None => is_alarmed || mission::prompt(layout, context),
        };
        match (is_told, self.map) {
            (true, _) => {}
            (_, Some(_)) => note(layout, "{map} returns to the ship."),
            _ if has_draft => note(layout, "{autopilot} flies the plan."),
            _ => advice::draw(layout, context, self.messages, self.forecast),
        }
        self.map.into_iter().for_each(|map| flight_computer::progress(layout, context, map));
        let Some(ship) = context.ship else { return };
        header::staging_prompt(layout, context, ship);
        header::autopilot(layout, context, ship);
        warnings::threats(layout, context, ship);
        if let Some(forecast) = self.forecast {
            warnings::descent(layout, context, forecast);
        }
    }
}

/// The name of the ship's primary, and the gravity on its surface, m/s².
fn surface_gravity<'a>(context: &DrawContext<'a>, ship: Craft<'_>) -> Option<(&'a str, f64)> {
    let id = ship.primary()?;
    let primary = context.game.world().celestial(id);
    Some((context.game.name(id)?, primary.gm / primary.radius.powi(2)))
}
