//! How each kind of scene is framed: a planet, the ground, a parting, a kill, and plain flight.

use glam::{DVec2, dvec2};
use periapse_canvas::Rect;
use periapse_game::{CelestialId, Craft, CraftId, Object};

use super::framing;
use super::shot::{Cast, Shot};
use crate::context::DrawContext;
use crate::ground;
use crate::viewport::ramp;
use crate::world::canopy;

/// Room for the ring round the ship and its signs, in layout units.
const RING_ROOM: f64 = 52.0;
/// The share of the screen's top that is left to text in any case, so that a message does not move the picture.
const TEXT_SHARE: f64 = 0.17;
/// How far down the screen the ground lies, as a share of its height: as a rule, and when text crowds the sky.
const HORIZON: [f64; 2] = [0.75, 0.92];
/// The least share of the screen's height that is left for the ship's way down.
const LEAST_SKY: f64 = 0.3;
/// The least span near the ground, m. Closer in, a small craft would have no landscape.
const LEAST_GROUND_SPAN: f64 = 60.0;
/// The same in the ship's radii.
const GROUND_RADII: f64 = 5.5;
/// A place on the ground is framed while it is within the first of these multiples of the ship's height, and is
/// given up by the second.
pub(super) const WITHIN_SIGHT: [f64; 2] = [7.0, 11.0];
/// An orbit within so many of a planet's radii is framed whole, so that the planet keeps still.
const LOW_ORBIT: f64 = 1.5;
/// A dropped stage is let go at so many times the span that suits the ship.
const PARTING_REACH: f64 = 3.0;

/// The parts of the screen that text leaves clear.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stage {
    pub screen: Rect,
    /// Between the text at the top and that at the bottom.
    pub clear: Rect,
    /// The same when all of it has gone to the top, as it does over the ground.
    pub under_text: Rect,
}

/// What every shot is made from.
pub(super) struct Set<'a> {
    pub context: &'a DrawContext<'a>,
    pub stage: Stage,
    /// The body that the camera follows.
    pub followed: Object<'a>,
    /// The world direction that is to point right.
    pub right: DVec2,
}

impl Set<'_> {
    fn offset(&self, point: DVec2) -> DVec2 {
        point - self.context.motion(self.followed).position
    }

    fn cast(&self, body: Object<'_>) -> Cast {
        self.add(Cast::new(self.right), body)
    }

    fn add(&self, cast: Cast, body: Object<'_>) -> Cast {
        let whole = body.craft().map(|craft| canopy::circle_with(self.context, craft));
        let (middle, radius) = whole.unwrap_or_else(|| self.context.circle(body));
        cast.with(self.offset(middle), radius)
    }

    /// `clear`, less the room that text may yet take, and a margin of so many layout units.
    fn room(&self, mut clear: Rect, margin: f64) -> Rect {
        clear.min.y = clear.min.y.max(TEXT_SHARE * self.stage.screen.size().y);
        clear.grow(-margin * self.context.theme.unit)
    }

    /// A whole world, with its rings and the ship.
    pub(super) fn planet(&self, ship: Craft<'_>, planet: Object<'_>) -> Shot {
        let centre = self.context.motion(planet).position;
        let rings = planet.appearance().into_iter().flat_map(|look| &look.rings).map(|ring| ring.outer);
        let orbit = centre.distance(ship.motion().position).min(LOW_ORBIT * planet.radius());
        let cast = self.cast(ship.object()).with(self.offset(centre), rings.fold(orbit, f64::max));
        cast.centred(self.stage.screen, self.room(self.stage.clear, 16.0), 0.0)
    }

    /// The ship over the ground, with those `places` on it that are near enough.
    pub(super) fn ground(&self, ship: Craft<'_>, id: CelestialId, places: &[DVec2]) -> Shot {
        let (middle, radius) = canopy::circle_with(self.context, ship);
        let foot = ground::beneath(self.context, id, middle);
        let height = middle.distance(foot).max(radius);
        let mut cast = Cast::new(self.right).with(self.offset(foot), 0.0);
        // The circle round a ship that stands on the ground reaches into it.
        cast = cast.with(self.offset(foot + self.right.perp() * height), radius);
        for &place in places {
            let share = ramp(place.distance(foot) / height, WITHIN_SIGHT[1], WITHIN_SIGHT[0]);
            cast = cast.with(self.offset(foot.lerp(place, share)), 0.0);
        }
        let (mut room, screen) = (self.room(self.stage.under_text, RING_ROOM), self.stage.screen);
        let [usual, lowest] = HORIZON.map(|share| share * screen.size().y);
        room.max.y = (room.min.y + LEAST_SKY * screen.size().y).clamp(usual, lowest);
        cast.standing(
            screen,
            room,
            (GROUND_RADII * self.context.circle(ship.object()).1).max(LEAST_GROUND_SPAN),
        )
    }

    /// The ship from close by, with the stages that it has `dropped` for as long as they are near.
    pub(super) fn close(&self, ship: Craft<'_>, dropped: &[CraftId]) -> Shot {
        let stages = dropped.iter().filter_map(|&id| self.context.game.object(id));
        let least = framing::closest(ship)
            .max(LEAST_GROUND_SPAN / 2.0)
            .max(4.0 * canopy::circle_with(self.context, ship).1);
        let span = stages.clone().map(|stage| 5.0 * stage.radius()).fold(least, f64::max);
        let cast = stages.fold(self.cast(ship.object()), |cast, stage| {
            let (middle, radius) = self.context.circle(stage);
            cast.with(self.offset(middle).clamp_length_max(PARTING_REACH * span), radius)
        });
        let room = self.room(self.stage.clear, RING_ROOM / 2.0);
        cast.centred(self.stage.screen, room, span)
    }

    /// The ship and a disc at `offset` from it, from no closer than `span`.
    pub(super) fn pair(&self, ship: Craft<'_>, offset: DVec2, radius: f64, span: f64) -> Shot {
        let cast = self.cast(ship.object()).with(offset, radius);
        cast.centred(self.stage.screen, self.room(self.stage.clear, RING_ROOM), span)
    }

    /// The followed body in the middle, or as near to it as text allows. `lean` is along the world's axes.
    pub(super) fn plain(&self, span: f64, lean: DVec2) -> Shot {
        let (screen, height) = (self.stage.screen, self.stage.screen.size().y);
        let to_screen = |world: DVec2| dvec2(self.right.dot(world), self.right.perp_dot(world));
        let (lean, to_middle) =
            (to_screen(lean), to_screen(framing::to_middle(self.context, self.followed, span)));
        let reach =
            (self.context.circle(self.followed).1 / span * height).max(RING_ROOM * self.context.theme.unit);
        let clear = self.stage.clear;
        let slack = (clear.size() / 2.0 - reach).max(DVec2::ZERO);
        let wanted = screen.centre() - lean * dvec2(height, -height);
        // What is too large for the room is left where it is: no move would help.
        let at = if reach < height / 2.0 {
            wanted.clamp(clear.centre() - slack, clear.centre() + slack)
        } else {
            wanted
        };
        Shot { span, lean: lean + to_middle + (wanted - at) * dvec2(1.0, -1.0) / height, right: self.right }
    }
}
