//! The map and flight computer: the path in a frame of choice, and a plan of burns to change it.

mod brief;
mod computer;
mod field;
pub(crate) mod handles;
mod intercept;
mod manoeuvre;
mod nudge;
mod plan;
mod routes;
mod slide;

use glam::DVec2;
use periapse_game::{CelestialId, Game, Object, ObjectId, Task, Tour};
use periapse_orbits::Route;

pub(crate) use computer::{Computer, News, Sheet};
pub(crate) use field::{Editor, Field};
pub(crate) use intercept::{Intercept, Offer};
pub(crate) use manoeuvre::Manoeuvre;
pub(crate) use nudge::{Move, Step};
pub(crate) use routes::Routes;

use crate::camera::{Aim, Camera};
use crate::context::DrawContext;
use crate::forecast::Forecast;
use crate::frame::Frame;
use crate::viewport::Viewport;
use crate::world::{Plotter, route};

/// How much more than the path the map spans when it is fitted.
const FIT_MARGIN: f64 = 1.6;
/// How far the map moves up to make room for a short sheet of choices and for a tall one, in spans.
const SHEET_LEANS: [f64; 2] = [0.08, 0.18];
/// How far it moves down to make room for prompts, in spans.
const PROMPT_LEAN: f64 = 0.05;
/// The choices of how many revolutions to look ahead.
const LOOK_AHEAD: [f64; 4] = [1.0, 2.0, 4.0, 8.0];

pub(crate) struct Map {
    pub is_open: bool,
    pub camera: Camera,
    /// Whether the zoom should suit the path as soon as that is known.
    pub wants_fit: bool,
    /// The player's choice.
    pub frame: Option<Frame>,
    /// While the primary is the first of these, an intercept is best seen round the second.
    pub voyage: Option<[CelestialId; 2]>,
    pub is_listing_frames: bool,
    /// The frame that the zoom was last fitted to.
    fitted_to: Option<Frame>,
    pub revolutions: f64,
    /// The height that apsis changes and transfers aim for, m. By default it suits the orbit.
    pub altitude: Option<f64>,
    pub computer: Computer,
    pub step: Step,
    pub editor: Option<Editor>,
    /// Whether the ways to intercept come with their porkchop plot.
    pub shows_plot: bool,
    pub handles: handles::Handles,
}

impl Default for Map {
    fn default() -> Self {
        Self {
            is_open: false,
            camera: Camera::new(None, 1.0),
            wants_fit: false,
            frame: None,
            voyage: None,
            fitted_to: None,
            is_listing_frames: false,
            revolutions: LOOK_AHEAD[0],
            altitude: None,
            computer: Computer::default(),
            step: Step::default(),
            editor: None,
            shows_plot: false,
            handles: handles::Handles::default(),
        }
    }
}

impl Map {
    /// Opens the map by zooming out from the flight's camera, or closes it.
    pub(crate) fn toggle(&mut self, flight_camera: &Camera) {
        self.is_open ^= true;
        (self.editor, self.is_listing_frames) = (None, false);
        self.camera = flight_camera.clone();
        self.camera.aim = Aim::LEVEL;
        self.wants_fit = self.is_open;
    }

    /// The frame that suits a body with this primary, until the player chooses one.
    pub(crate) fn suited_frame(&self, primary: CelestialId) -> Frame {
        Frame::Centred(
            self.voyage.filter(|[from, _]| *from == primary).map_or(primary, |[_, centre]| centre).into(),
        )
    }

    /// The route to show: the one that is chosen, or else the one that is being flown.
    pub(crate) fn route<'a>(&'a self, context: &DrawContext<'a>) -> Option<&'a Route> {
        match &self.computer.sheet {
            Some(Sheet::Routes(routes)) => Some(routes.route()),
            _ => {
                let autopilot = context.ship?.autopilot()?;
                // Until time moves, a route that has just been handed over is only in the task.
                autopilot.route().or(match autopilot.task() {
                    Task::Tour(Tour::Along(route)) => Some(route),
                    _ => None,
                })
            }
        }
    }

    pub(crate) fn look_further(&mut self) {
        let next = LOOK_AHEAD.into_iter().find(|&revolutions| revolutions > self.revolutions);
        self.revolutions = next.unwrap_or(LOOK_AHEAD[0]);
    }

    /// The height that manoeuvres aim for: what was typed, or a round number well above the present orbit.
    pub(crate) fn altitude(&self, game: &Game, ship: Object<'_>) -> f64 {
        let suited = || {
            let orbit = ship.orbit()?;
            let height = orbit.conic.state().position.length() - game.world().celestial(orbit.around).radius;
            Some(crate::format::round_down(3.0 * height.max(1000.0)))
        };
        self.altitude.or_else(suited).unwrap_or_default()
    }

    /// How far the map's middle should be from its frame's origin, in spans: a sheet needs the room below,
    /// and a mission's prompts the room above.
    pub(crate) fn lean(&self, context: &DrawContext<'_>) -> DVec2 {
        let right = if matches!(context.frame, Frame::Rotating(..)) { context.axes.right } else { DVec2::X };
        let up = match self.computer.sheet {
            Some(Sheet::Intercept(_)) if !self.shows_plot => SHEET_LEANS[0],
            Some(_) => SHEET_LEANS[1],
            None => 0.0,
        };
        let down = if context.game.mission().is_some() { PROMPT_LEAN } else { 0.0 };
        right.perp() * (down - up)
    }

    /// Centres the map on its frame, at a zoom that shows the whole path: when asked, or the frame has changed.
    pub(crate) fn fit(&mut self, context: &DrawContext<'_>, forecast: Option<&Forecast>) {
        let origin = context.frame.origin().and_then(|id| context.game.object(id)).or(context.subject);
        if !(std::mem::take(&mut self.wants_fit) || self.fitted_to != Some(context.frame)) {
            return;
        }
        self.fitted_to = Some(context.frame);
        let Some(origin) = origin else { return };
        let centre = context.motion(origin).position;
        let viewport = Viewport { centre, ..Viewport::default() };
        let away = |object: Object<'_>| context.motion(object).position.distance(centre);
        let near = context.subject.map_or(0.0, away).max(origin.radius());
        let path = forecast
            .and_then(|forecast| Plotter::new(context, viewport, forecast))
            .map_or(0.0, |plotter| plotter.extent());
        // An escape runs on for ever. Show it as far as where another body takes over.
        let sphere =
            origin.id().celestial().map(|id| context.game.world().ephemeris().sphere_of_influence(id));
        let most = sphere.filter(|sphere| sphere.is_finite()).unwrap_or(120.0 * near).max(near);
        let other = match context.frame {
            Frame::Rotating(_, second) => context.game.object(second).map_or(0.0, away),
            _ => context.target_object().filter(|target| target.body().is_some()).map_or(0.0, away).min(most),
        };
        let route =
            self.route(context).filter(|route| origin.id() == route.centre.into()).map_or(0.0, route::reach);
        self.camera.zoom.ease_to(
            2.0 * FIT_MARGIN / (1.0 - 2.0 * self.lean(context).length())
                * path.min(most).max(near).max(other).max(route),
        );
        self.camera.follow(origin.id());
    }
}

/// The frames on offer: round the primary and what it goes round, the target, turning with each such pair,
/// and round every other celestial.
pub(crate) fn frames(context: &DrawContext<'_>) -> Vec<Frame> {
    let ephemeris = context.game.world().ephemeris();
    let parent = |id| ephemeris.parent_of(id);
    let lineage: Vec<_> =
        std::iter::successors(context.subject.and_then(Object::primary), |&id| parent(id)).collect();
    let target = context.target.map(|target| target.object);
    let moons = ephemeris.celestials().map(|(id, _)| id).filter(|&id| parent(id) == lineage.first().copied());
    let seconds =
        target.and_then(ObjectId::celestial).into_iter().chain(lineage.iter().copied()).chain(moons.take(2));

    let centred = lineage.iter().map(|&id| id.into()).chain(target).map(Frame::Centred);
    let rotating = seconds.filter_map(|second| Some(Frame::Rotating(parent(second)?, second)));
    let others = context.game.celestials().map(|body| Frame::Centred(body.id()));
    let mut frames = Vec::new();
    for frame in centred.chain(rotating).chain(others).chain([Frame::Inertial]) {
        if !frames.contains(&frame) {
            frames.push(frame);
        }
    }
    frames
}
