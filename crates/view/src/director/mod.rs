//! Directs the camera, until the player moves it.
//!
//! In each frame it chooses the shot that suits what is going on, as a function of the game and of the room that
//! text leaves, and the dolly moves towards that. So a still picture is the frame that the window would settle on.

mod dolly;
mod framing;
mod scenes;
mod shot;
mod story;

use glam::DVec2;
use periapse_game::{CelestialId, Craft, Event, Game, ObjectId};

use self::dolly::Dolly;
pub(crate) use self::scenes::Stage;
use self::scenes::{Set, WITHIN_SIGHT};
use self::shot::Shot;
use self::story::{Moment, Story};
use crate::camera::{Aim, Camera};
use crate::context::DrawContext;
use crate::docking::docking;
use crate::forecast::Forecast;
use crate::frame::Frame;
use crate::leg::Leg;
use crate::lookup::is_star;
use crate::{ground, site, vessel};

/// An entry that glows more than this is shown from close by.
const WORTH_SEEING: f64 = 0.3;
/// A view that spans more than so many of a celestial's radii has no up and down.
const WIDEST_UPRIGHT: f64 = 2.0;

pub(crate) struct Director {
    story: Story,
    /// None until the first frame.
    dolly: Option<Dolly>,
    /// The span to return to when there is nothing particular to show, m.
    resting_span: f64,
    /// Whether the ship has begun a descent in this flight.
    has_come_down: bool,
    /// Whether it has chosen to show the ship with the ground or a whole planet.
    pub is_wide: bool,
}

impl Director {
    pub(crate) fn new(game: &Game, resting_span: f64) -> Self {
        Self {
            story: Story::at_start_of(game),
            dolly: None,
            resting_span,
            has_come_down: false,
            is_wide: false,
        }
    }

    /// `age` is the view's, in real seconds.
    pub(crate) fn observe(&mut self, game: &Game, events: &[Event], age: f64) {
        self.story.follow(game, age);
        events.iter().for_each(|event| self.story.observe(game, event, age));
    }

    /// A player who presses a key wants to fly.
    pub(crate) fn skip_opening(&mut self) {
        self.story.skip_opening();
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.story.moment().is_some() || self.dolly.is_some_and(|dolly| dolly.is_moving)
    }

    /// Lets the camera be, while something else is on the screen.
    pub(crate) fn stand_by(&mut self, context: &DrawContext<'_>) {
        self.story.follow(context.game, context.age);
        self.is_wide = false;
        self.dolly.iter_mut().for_each(|dolly| dolly.is_moving = false);
    }

    /// Aims the camera for this frame. Once the player has zoomed, it is only kept upright and clear of text.
    pub(crate) fn direct(
        &mut self,
        camera: &mut Camera,
        context: &DrawContext<'_>,
        forecast: Option<&Forecast>,
        stage: Stage,
    ) {
        self.stand_by(context);
        // A scene that opens on a planet goes to the ship when that comes down to it.
        let is_steady = context.game.scenario().view.steady;
        let is_coming_down =
            !is_steady && context.overflight.is_some_and(|flight| flight.leg == Leg::Descent);
        if let Some(ship) =
            context.ship.filter(|_| is_coming_down && !std::mem::replace(&mut self.has_come_down, true))
            && camera.is_directed
            && camera.followed().is_some_and(|id| id.celestial().is_some())
        {
            camera.follow(ship.object().id());
        }
        let Some(followed) = camera.followed().and_then(|id| context.game.object(id)) else { return };
        let span = camera.zoom.span();
        let ship = context.ship.filter(|ship| ship.object().id() == followed.id());
        let is_directing = camera.is_directed && ship.is_some();
        let below = ship
            .and(ground_below(context, forecast))
            .filter(|&id| is_directing || span < WIDEST_UPRIGHT * context.game.world().celestial(id).radius);
        let right = match (context.frame, below) {
            (Frame::Rotating(..), _) => context.axes.right,
            (_, Some(id)) => -ground::up(context, id, context.motion(followed).position).perp(),
            _ => DVec2::X,
        };
        let set = Set { context, stage, followed, right };
        let wanted = match ship.filter(|_| is_directing) {
            Some(ship) if is_steady => {
                set.plain(self.resting_span, framing::lean_ahead(context, ship, self.resting_span))
            }
            Some(ship) => self.choose(&set, ship, below, forecast),
            None => set.plain(span, ship.map_or(DVec2::ZERO, |ship| framing::lean(context, ship, span))),
        };
        let dolly = self.dolly.get_or_insert(Dolly::at(wanted));
        if !is_directing {
            dolly.set_span(span);
        }
        let shot = dolly.advance(wanted, context.status.elapsed, context.pace());
        if is_directing {
            camera.zoom.jump_to(shot.span);
        }
        // A frame that turns sets the camera's axes itself, with no lag.
        let right = if matches!(context.frame, Frame::Rotating(..)) { right } else { shot.right };
        camera.aim = Aim { right, lean: right.rotate(shot.lean) };
    }

    fn choose(
        &mut self,
        set: &Set<'_>,
        ship: Craft<'_>,
        below: Option<CelestialId>,
        forecast: Option<&Forecast>,
    ) -> Shot {
        let (context, game) = (set.context, set.context.game);
        self.story.reached = context.overflight.map(|flight| flight.over).or(self.story.reached);
        match self.story.moment() {
            Some((&Moment::Opening(id), _)) if let Some(planet) = game.object(id) => {
                return set.planet(ship, planet);
            }
            Some((Moment::Kill(wreck), began)) => {
                let offset = wreck.position + wreck.velocity * (context.time() - began);
                return set.pair(ship, offset, 0.08 * offset.length(), framing::closest(ship));
            }
            Some((Moment::Parting(dropped), _)) => return set.close(ship, dropped),
            Some((Moment::Canopy, _)) => return set.close(ship, &[]),
            _ if vessel::glow(ship) > WORTH_SEEING && !context.is_launching() => return set.close(ship, &[]),
            _ => {}
        }
        if let Some(id) = below {
            self.is_wide = true;
            return set.ground(ship, id, &places_ahead(context, id, forecast));
        }
        let neighbour =
            context.frame.origin().and_then(|id| game.object(id)).filter(|body| body.body().is_some());
        let is_busy =
            neighbour.is_some() || docking(context).is_some() || framing::quarry(context, ship).is_some();
        let world = if has_ended(context) {
            ship.primary().filter(|&id| !is_star(game, id))
        } else {
            self.story.reached
        };
        match (neighbour, world.and_then(|id| game.object(id))) {
            (Some(body), _) if has_ended(context) => {
                let (middle, radius) = context.circle(body);
                set.pair(ship, middle - context.motion(set.followed).position, radius, framing::closest(ship))
            }
            (_, Some(planet)) if !is_busy => {
                self.is_wide = true;
                set.planet(ship, planet)
            }
            _ => {
                let span = framing::span(context, ship, self.resting_span);
                set.plain(span, framing::lean(context, ship, span))
            }
        }
    }
}

/// The places on the ground that a ship on its way down is concerned with: where it will land, and the site.
fn places_ahead(context: &DrawContext<'_>, id: CelestialId, forecast: Option<&Forecast>) -> Vec<DVec2> {
    let is_descent = context.overflight.is_some_and(|flight| flight.leg == Leg::Descent);
    let Some(down) = forecast
        .and_then(|forecast| forecast.path.touchdown())
        .filter(|down| is_descent && down.celestial == id)
    else {
        return Vec::new();
    };
    let site = site::for_landing(context.game, id, down.point).and_then(|site| site::as_drawn(context, site));
    site.into_iter().chain([ground::as_drawn(context, id, down.point)]).collect()
}

fn has_ended(context: &DrawContext<'_>) -> bool {
    context.game.mission().is_some_and(|mission| mission.is_over())
}

/// The celestial whose ground the ship is flying over, unless it has business with a craft.
fn ground_below(context: &DrawContext<'_>, forecast: Option<&Forecast>) -> Option<CelestialId> {
    let flight = context.overflight?;
    // From high up, a landing that is far round the world is seen only on the whole globe.
    let lands_in_sight = || {
        let spot = ground::as_drawn(context, flight.over, forecast?.path.touchdown()?.point);
        Some(spot.distance(context.ship?.motion().position) < WITHIN_SIGHT[0] * flight.altitude)
    };
    match context.frame {
        Frame::Surface(_) => Some(flight.over),
        Frame::Centred(ObjectId::Celestial(_)) if flight.leg == Leg::Ascent || lands_in_sight()? => {
            Some(flight.over)
        }
        _ => None,
    }
}
