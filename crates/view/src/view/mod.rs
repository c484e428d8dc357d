//! The one value that holds how a game is being looked at.

mod camera_control;
mod commands;
mod draft;
mod draw;
mod first_look;
mod planning;
mod pointer;
mod pointer_state;

use periapse_game::{
    self as game, Craft, CraftId, Event, EventKind, Game, Object, ObjectId, Order, Target, Tick,
};

use self::first_look::first_look;
use self::pointer_state::PointerState;
use crate::atlas::Atlas;
use crate::camera::Camera;
use crate::choice::Choice;
use crate::director::Director;
use crate::forecast::Forecaster;
use crate::frame::Frame;
use crate::ground;
use crate::hud::{Arrangement, Placed, Radar, Toggles};
use crate::lookup::{first_rock, player_ship};
use crate::map::Map;
use crate::messages::{Messages, Tone};
use crate::par::ParSearch;
use crate::vessel::lead_of;
use crate::viewport::Viewport;
use crate::world::Picks;
use crate::world::effects::Effects;
use crate::world::rocks::Rocks;
use crate::world::sky::Stars;
use crate::world::trails::Trails;
use crate::{KeyNames, Style, format, warp};

/// What the view asks of whoever runs the game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Request {
    /// Give this order.
    Order(Order),
    /// Warp to this tick, and stop warping on it.
    WarpTo(Tick),
    /// Move a recording's playback to this tick.
    Seek(Tick),
    /// Fly on from where a recording's playback stands.
    TakeOver,
}

/// A camera, instruments and a map, for one flight.
///
/// It only ever reads the game. Input that means an order comes back as a [`Request`].
pub struct View {
    /// Colours and sizes.
    pub style: Style,
    /// What the player's keys are called.
    pub keys: KeyNames,

    camera: Camera,
    director: Director,
    arrangement: Arrangement,
    map: Map,
    radar: Radar,
    toggles: Toggles,
    /// A selection of the view's own, for when there is no ship to order: a recording, or a scene of rocks.
    picked: Option<Target>,
    pointer: PointerState,

    forecaster: Forecaster,
    trails: Trails,
    effects: Effects,
    atlas: Atlas,
    stars: Stars,
    rocks: Rocks,
    messages: Messages,
    par: ParSearch,
    error: Option<String>,

    /// Real seconds since the view was made.
    age: f64,
    last: LastFrame,
}

/// What the player saw, against which their input is read.
#[derive(Default)]
struct LastFrame {
    viewport: Viewport,
    picks: Picks,
    placed: Placed,
    /// The player's craft, if it existed.
    ship: Option<CraftId>,
    is_playback: bool,
}

impl View {
    /// The view that the game's scene asks for.
    pub fn new(game: &Game) -> Self {
        let settings = &game.scenario().view;
        let named = |name: &Option<String>| game.find(name.as_deref()?).map(lead_of);
        let ship = game.player().and_then(|id| game.object(id));
        let (followed, span) = first_look(game);
        Self {
            style: Style::default(),
            keys: KeyNames::default(),
            camera: Camera::new(followed.filter(|_| !settings.fixed).map(Object::id), span),
            director: Director::new(game, span),
            arrangement: Arrangement::default(),
            map: Map::default(),
            radar: Radar::new(settings.radar_span),
            toggles: Toggles { path: !settings.fixed, ports: settings.ports, ..Toggles::default() },
            picked: named(&settings.target).filter(|_| ship.is_none()).map(|target| target.id().into()),
            pointer: PointerState::default(),
            forecaster: Forecaster::default(),
            trails: Trails::default(),
            effects: Effects::default(),
            atlas: Atlas::default(),
            stars: Stars::default(),
            rocks: Rocks::with_grains(),
            messages: Messages::at_start_of(game),
            par: ParSearch::default(),
            error: None,
            age: 0.0,
            last: LastFrame { ship: ship.and(game.player()), ..LastFrame::default() },
        }
    }

    /// Takes note of the game after it has advanced, and of its events. Trails are made of these moments.
    pub fn observe(&mut self, game: &Game, events: &[Event]) {
        for event in events {
            self.messages.observe(game, event, self.age);
            self.effects.observe(game, event, self.age);
            // A capture leaves an orbit that is far smaller than the path which led to it.
            self.map.wants_fit |=
                matches!(event.kind, EventKind::AutopilotDone { craft } if Some(craft) == game.player());
            let is_own = |craft| game.scenario().mission.is_some() || Some(craft) == game.player();
            if matches!(event.kind, EventKind::MissionComplete { craft } if is_own(craft)) {
                self.show_arrival(game);
            }
        }
        self.director.observe(game, events, self.age);
        self.messages.note_autopilot(game);
        self.trails.record(game, self.flight_frame(game));
    }

    /// Lets so many real seconds go by undrawn, so that flashes, messages and hints age as they would on screen.
    pub fn wait(&mut self, real_seconds: f64) {
        self.age += real_seconds;
    }

    /// Shows a short message for a few seconds.
    pub fn notice(&mut self, text: impl Into<String>) {
        self.messages.push(format::sentence(&text.into()), Tone::Plain, self.age);
    }

    /// Shows a problem, of any number of lines, until it is replaced or `None` is given.
    pub fn error(&mut self, text: Option<String>) {
        self.error = text;
    }

    /// The craft that the flight keys should steer, unless it is gone.
    pub fn craft(&self, game: &Game) -> Option<CraftId> {
        game.player().filter(|&id| game.craft(id).is_some())
    }

    /// Whether the next frame would differ from the last even if the game stood still.
    pub fn is_animating(&self) -> bool {
        self.camera().is_moving()
            || (self.map.is_open && self.map.wants_fit)
            || self.director.is_moving()
            || self.radar.is_moving()
            || self.forecaster.is_working()
            || self.map.computer.working_on().is_some()
            || self.pointer.is_waiting()
            || self.par.is_working()
            || !self.messages.is_empty()
            || !self.effects.is_empty()
    }

    /// The tick past which warp should not go, if there is one ahead: shortly before the ship is predicted to meet
    /// air or a surface, to have to brake, or to coast into its target's sphere of influence, or before a burn that has
    /// been drafted but not handed to the autopilot, or that the flight computer may be about to find.
    pub fn warp_limit(&self, game: &Game) -> Option<Tick> {
        let ship = player_ship(game)?;
        let forecast =
            self.forecaster.forecast().filter(|forecast| forecast.query().subject == ship.id().into());
        let planning =
            self.map.computer.working_from().and_then(|tick| warp::limit_while_planning(game, tick));
        forecast.and_then(|forecast| warp::limit(game, ship, forecast)).into_iter().chain(planning).min()
    }

    /// The ship, if the player may plan for it.
    fn planning_ship<'a>(&self, game: &'a Game) -> Option<Craft<'a>> {
        player_ship(game).filter(|_| !self.last.is_playback)
    }

    fn refuse(&mut self, why: &str) {
        self.messages.push(self.keys.fill(why), Tone::Bad, self.age);
    }

    fn select(&mut self, game: &Game, choice: Option<Choice>) -> Vec<Request> {
        match self.craft(game).filter(|_| !self.last.is_playback) {
            Some(ship) => vec![Request::Order(Order::new(
                ship,
                choice.map_or(game::Action::Select(None), Choice::action),
            ))],
            None => {
                self.picked = choice.map(Choice::target);
                Vec::new()
            }
        }
    }

    /// The camera that is in use.
    fn camera(&self) -> &Camera {
        if self.map.is_open { &self.map.camera } else { &self.camera }
    }

    fn camera_mut(&mut self) -> &mut Camera {
        if self.map.is_open { &mut self.map.camera } else { &mut self.camera }
    }

    fn target(&self, game: &Game) -> Option<Target> {
        // A rewind may have put what was picked back on its rocket.
        let picked = self.picked.and_then(|target| {
            let lead = lead_of(game.object(target.object)?).id();
            Some(if lead == target.object { target } else { lead.into() })
        });
        picked.or_else(|| player_ship(game)?.target())
    }

    fn subject<'a>(&self, game: &'a Game) -> Option<Object<'a>> {
        match game.player() {
            Some(player) => game.object(player),
            None => {
                let chosen = [self.target(game).map(|target| target.object), self.camera.followed()];
                let chosen = chosen
                    .into_iter()
                    .flatten()
                    .filter_map(|id| game.object(id).map(lead_of))
                    .find(|body| body.body().is_some());
                chosen.or_else(|| first_rock(game))
            }
        }
    }

    /// What speeds, the grid, trails and the path are told against.
    fn frame(&self, game: &Game) -> Frame {
        let flight = self.flight_frame(game);
        if !self.map.is_open {
            return flight;
        }
        let is_usable = |frame: &Frame| match *frame {
            Frame::Centred(id) if id.celestial().is_none() => {
                self.target(game).is_some_and(|target| target.object == id)
            }
            _ => true,
        };
        let primary =
            self.subject(game).and_then(Object::primary).filter(|_| !matches!(flight, Frame::Rotating(..)));
        self.map.frame.filter(is_usable).or(primary.map(|id| self.map.suited_frame(id))).unwrap_or(flight)
    }

    fn flight_frame(&self, game: &Game) -> Frame {
        let celestial = |name: &String| game.find(name)?.id().celestial();
        if let Some([Some(first), Some(second)]) =
            game.scenario().view.rotating.as_ref().map(|pair| pair.each_ref().map(celestial))
        {
            return Frame::Rotating(first, second);
        }
        let subject = self.subject(game);
        let place = subject.map_or(self.last.viewport.centre, |subject| subject.motion().position);
        let reference = subject.and_then(|subject| subject.craft()).and_then(|craft| craft.reference());
        match (reference.or_else(|| game.primary_at(place).map(ObjectId::from)), ground::near(game, place)) {
            (Some(ObjectId::Celestial(_)), Some(ground)) => Frame::Surface(ground),
            (Some(reference), _) => Frame::Centred(reference),
            (None, _) => Frame::Inertial,
        }
    }
}
