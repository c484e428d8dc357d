//! The game as one frame of the picture sees it: whose eyes, at what instant, against what.

use glam::DVec2;
use periapse_game::{
    Autopilot, CelestialId, Craft, Game, Kind, Motion, Object, ObjectId, TICK_SECONDS, Target, Task, Tick,
    seconds_in,
};
use periapse_orbits::State;

use crate::frame::{Axes, Frame};
use crate::{KeyNames, Status, Theme, format};

/// A touch slower than this does no damage, m/s.
pub(crate) const SAFE_TOUCHDOWN: f64 = 2.0;
/// Below this share of a celestial's radius, or [`LEAST_LANDING_HEIGHT`], flying is about the ground.
const LANDING_HEIGHT: f64 = 0.025;
/// m.
const LEAST_LANDING_HEIGHT: f64 = 2000.0;

#[derive(Clone, Copy)]
pub(crate) struct Sight<'a> {
    pub game: &'a Game,
    pub status: &'a Status<'a>,
    pub keys: &'a KeyNames,
    pub theme: Theme,
    /// Real seconds since the view was made.
    pub age: f64,
    /// The craft that the player flies.
    pub ship: Option<Craft<'a>>,
    /// The body that the instruments speak of: the ship, or in a scene without one, a rock.
    pub subject: Option<Object<'a>>,
    pub target: Option<Target>,
    pub frame: Frame,
    pub axes: Axes,
    /// Whether the map is open.
    pub is_map: bool,
}

impl<'a> Sight<'a> {
    pub(crate) fn motion(&self, object: Object<'_>) -> Motion {
        object.motion_at(self.status.fraction)
    }

    pub(crate) fn state(&self, object: Object<'_>) -> State {
        State::from(self.motion(object))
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
        self.ship.is_some_and(|ship| {
            let is_slow = matches!(self.frame, Frame::Surface(_))
                && self.velocity(ship.object()).length() < 2.0 * SAFE_TOUCHDOWN;
            is_slow || matches!(ship.autopilot().map(Autopilot::task), Some(Task::Land(_)))
        })
    }

    pub(crate) fn is_hostile(&self, object: Object<'_>) -> bool {
        let Some(player) = self.game.player() else { return object.is_hunter() };
        // A shot stays hostile after its shooter is gone, and so does everything once the player is.
        let owner = object.id().craft().or_else(|| Some(object.round()?.shooter()));
        object.is_hunter() || owner.is_some_and(|owner| self.game.are_enemies(owner, player))
    }

    /// Whether the player may know of it: a hostile craft hides beyond the radar's range.
    pub(crate) fn knows_of(&self, object: Object<'_>) -> bool {
        !self.is_hostile(object) || self.ship.is_none_or(|ship| ship.detects(object))
    }
}

/// A body's name, or what kind of thing it is.
pub(crate) fn name_of(game: &Game, id: impl Into<ObjectId>) -> String {
    let id = id.into();
    let kind = || {
        let object = game.object(id)?;
        Some(object.round().map_or(object.kind().name(), |round| round.weapon().name()))
    };
    game.name(id).map_or_else(|| format::sentence(kind().unwrap_or("something")), str::to_owned)
}

/// A frame's name, as in "relative to ...".
pub(crate) fn frame_name(game: &Game, frame: Frame) -> String {
    match frame {
        Frame::Inertial => "the stars".into(),
        Frame::Centred(id) => name_of(game, id),
        Frame::Surface(id) => format!("{} surface", name_of(game, id)),
        Frame::Rotating(first, second) => format!("{}–{}", name_of(game, first), name_of(game, second)),
    }
}

/// The celestial whose ground is near enough to a point to matter.
pub(crate) fn ground_near(game: &Game, position: DVec2) -> Option<CelestialId> {
    let is_near = |radius: f64, centre: DVec2| {
        position.distance(centre) - radius < (LANDING_HEIGHT * radius).max(LEAST_LANDING_HEIGHT)
    };
    let mut celestials = game.world().celestials();
    celestials.find(|(_, body)| body.gm > 0.0 && is_near(body.radius, body.motion.position)).map(|(id, _)| id)
}

/// Whether a craft is docked at another's berth, as against having others at its own.
pub(crate) fn is_visiting(craft: Craft<'_>) -> bool {
    craft.mooring().is_some_and(|link| link.own.craft == craft.id())
}

/// What to call a craft's Δv, which is small while it has a station to push.
pub(crate) fn delta_v_label(craft: Craft<'_>) -> &'static str {
    if craft.docked_to().is_some() { "Δv while docked" } else { "Δv left" }
}

/// The body that a scene without a ship is about.
pub(crate) fn first_rock(game: &Game) -> Option<Object<'_>> {
    game.named_objects().find(|object| object.kind() == Kind::Rock)
}

/// The marked site on a celestial that is nearest to a body, and how far clockwise of the body it lies, m.
pub(crate) fn nearest_site<'a>(ground: Object<'a>, body: Object<'_>) -> Option<(&'a str, f64)> {
    let up = ground.motion().pose().inverse_transform_point(body.motion().position);
    let away = |angle_deg: f64| DVec2::from_angle(angle_deg.to_radians()).angle_to(up) * ground.radius();
    let sites = ground.appearance()?.sites.iter().map(|site| (&*site.name, away(site.angle_deg)));
    sites.min_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))
}
