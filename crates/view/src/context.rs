//! What all the drawing of one frame needs to know: whose eyes, at what instant, against what.

use glam::DVec2;
use periapse_game::{
    Autopilot, Craft, Game, Motion, Object, SiteId, TICK_SECONDS, Target, Task, Tick, seconds_in,
};
use periapse_orbits::State;

use crate::atlas::Atlas;
use crate::frame::{Axes, Frame};
use crate::leg::{Leg, Overflight};
use crate::lookup::SAFE_TOUCHDOWN;
use crate::vessel::{Extent, lead_of};
use crate::{KeyNames, Status, Theme, format};

#[derive(Clone, Copy)]
pub(crate) struct DrawContext<'a> {
    pub game: &'a Game,
    pub status: &'a Status<'a>,
    pub keys: &'a KeyNames,
    pub atlas: &'a Atlas,
    pub theme: Theme,
    /// Real seconds since the view was made.
    pub age: f64,
    /// The craft that the player flies.
    pub ship: Option<Craft<'a>>,
    /// The body that the instruments speak of: the ship, or in a scene without one, a rock.
    pub subject: Option<Object<'a>>,
    pub target: Option<Target>,
    /// The site that is selected on the target.
    pub site: Option<SiteId>,
    pub frame: Frame,
    pub axes: Axes,
    /// Whether the map is open.
    pub is_map: bool,
    /// The ship's flight over the ground, once the path is known.
    pub overflight: Option<Overflight>,
}

impl<'a> DrawContext<'a> {
    pub(crate) fn motion(&self, object: Object<'_>) -> Motion {
        object.motion_at(self.status.fraction)
    }

    pub(crate) fn state(&self, object: Object<'_>) -> State {
        State::from(self.motion(object))
    }

    /// The centre and the radius of a circle that holds a body and its stages.
    pub(crate) fn circle(&self, object: Object<'_>) -> (DVec2, f64) {
        let extent = Extent::of(object);
        (self.motion(object).pose().transform_point(extent.middle), extent.radius)
    }

    /// The way that a body is steered, in the world: a craft's chosen port, or else its nose.
    pub(crate) fn forward(&self, object: Object<'_>) -> DVec2 {
        self.motion(object).pose().transform_vector(object.craft().map_or(DVec2::X, Craft::forward))
    }

    /// Seconds since the game's start, between ticks too.
    pub(crate) fn time(&self) -> f64 {
        self.game.time() + self.status.fraction * TICK_SECONDS
    }

    /// The time until a tick, in words.
    pub(crate) fn countdown(&self, tick: Tick) -> String {
        format::duration(seconds_in(tick.saturating_sub(self.game.tick())))
    }

    /// Simulated seconds that now pass in a real one.
    pub(crate) fn pace(&self) -> f64 {
        if self.status.paused { 0.0 } else { self.status.warp }
    }

    pub(crate) fn target_object(&self) -> Option<Object<'a>> {
        self.game.object(self.target?.object)
    }

    /// A body's velocity against the frame. Docked with the frame's own body, it has none, however the two turn.
    pub(crate) fn velocity(&self, object: Object<'_>) -> DVec2 {
        let reference = self.frame.origin().and_then(|id| self.game.object(id)?.body());
        let is_joined =
            object.body().zip(reference).is_some_and(|(own, other)| self.game.world().joined(own, other));
        if is_joined { DVec2::ZERO } else { self.axes.velocity_of(self.state(object)) }
    }

    /// Whether the ship is coming down under control, so that to warn of an impact would be to cry wolf.
    pub(crate) fn is_landing(&self) -> bool {
        let is_slow = |ship: Craft<'_>| self.velocity(ship.object()).length() < 2.0 * SAFE_TOUCHDOWN;
        matches!(self.frame, Frame::Surface(_)) && self.ship.is_some_and(is_slow)
            || self.is_autopilot_landing()
    }

    pub(crate) fn is_autopilot_landing(&self) -> bool {
        matches!(
            self.ship.and_then(Craft::autopilot).map(Autopilot::task),
            Some(Task::Land(_) | Task::LandAt(_))
        )
    }

    /// Whether the ship is on its way up, so that the ground and the limits for landing are not news.
    pub(crate) fn is_launching(&self) -> bool {
        self.overflight.is_some_and(|flight| flight.leg == Leg::Ascent)
    }

    pub(crate) fn is_hostile(&self, object: Object<'_>) -> bool {
        let Some(player) = self.game.player() else { return object.is_hunter() };
        // A shot stays hostile after its shooter is gone, and so does everything once the player is.
        let owner = object.id().craft().or_else(|| Some(object.round()?.shooter()));
        object.is_hunter() || owner.is_some_and(|owner| self.game.are_enemies(owner, player))
    }

    /// Whether the player may know of it: a hostile craft hides beyond the radar's range.
    pub(crate) fn knows_of(&self, object: Object<'_>) -> bool {
        !self.is_hostile(object) || self.ship.is_none_or(|ship| ship.detects(lead_of(object)))
    }
}
