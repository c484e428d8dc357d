//! The end of the predicted path, as the instruments, the warnings and the picture all tell it.

use glam::DVec2;
use periapse_game::{Braking, CelestialId, SiteId, seconds_in};
use periapse_orbits::Frame;

use crate::context::DrawContext;
use crate::forecast::{Forecast, Outcome};
use crate::{course, format, site, vessel};

/// A countdown with less than this left is over, s.
const NOW: f64 = 0.15;
/// A burn that would have to start again within this time is better kept up, s.
const NO_PAUSE: f64 = 3.0;

pub(crate) struct Landing {
    pub on: CelestialId,
    pub outcome: Outcome,
    /// In the celestial's own frame.
    pub place: DVec2,
    pub seconds: f64,
    /// Over the ground, m/s.
    pub speed: f64,
    /// Positive if the path runs counter-clockwise over the ground.
    sense: f64,
}

impl Landing {
    pub(crate) fn of(context: &DrawContext<'_>, forecast: &Forecast) -> Option<Self> {
        let (impact, down) = forecast.path.impact().zip(forecast.path.touchdown())?;
        let gravity = context.game.world().celestial(down.celestial).gm / down.point.length_squared();
        // A path that ends on the very ground is the centre's, and the hull touches sooner.
        let is_centres = impact.distance() - down.point.length() < 1e-3;
        let height = context.subject.filter(|_| is_centres).map_or(0.0, |subject| context.circle(subject).1);
        let descent = impact.relative.range_rate().abs();
        let gained_squared = (2.0 * gravity * height).min(descent * descent);
        let sooner = 2.0 * height / (descent + (descent * descent - gained_squared).sqrt()).max(2.0);
        // Air takes all the speed over the ground, so the way that the ship is going is read before that.
        let tick =
            forecast.descent.and_then(|descent| descent.meets_air).unwrap_or(0).max(context.game.tick());
        let course = forecast.path.state_at(Frame::Ground(down.celestial), tick);
        Some(Self {
            on: down.celestial,
            outcome: forecast.descent.map_or(Outcome::Strikes, |descent| descent.outcome),
            place: down.point,
            seconds: (seconds_in(impact.tick.saturating_sub(context.game.tick())) - sooner).max(0.0),
            speed: (down.velocity.length_squared() - gained_squared).max(0.0).sqrt(),
            sense: course.map_or(1.0, |state| state.position.perp_dot(state.velocity)),
        })
    }

    /// The site that a landing at `place` is judged against, and how it misses.
    pub(crate) fn miss(&self, context: &DrawContext<'_>, place: DVec2) -> Option<(SiteId, String)> {
        let id = site::for_landing(context.game, self.on, place)?;
        Some((id, site::miss(context.game, id, place, self.sense)))
    }
}

/// Where the countdown to the braking burn stands.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cue {
    /// So many seconds are left.
    In(f64),
    Now,
    /// The burn is under way, and is needed.
    KeepOn,
    /// No burn will stop the ship in time.
    TooLate,
}

impl Cue {
    /// `None` while nobody has to brake: on the way up, under a parachute or an autopilot, on a course, or at a
    /// walking pace.
    pub(crate) fn of(context: &DrawContext<'_>, forecast: &Forecast) -> Option<(Self, Braking)> {
        let braking = forecast.coming_descent()?.braking.filter(|_| {
            !context.is_landing() && !context.is_launching() && !course::is_racing(context.game)
        })?;
        let seconds = seconds_in(braking.tick.saturating_sub(context.game.tick()));
        let is_burning = vessel::main_throttle(context.ship?).is_some_and(|throttle| throttle > 0.9);
        let cue = match seconds {
            ..NO_PAUSE if is_burning => Self::KeepOn,
            _ if !braking.stops => Self::TooLate,
            ..NOW => Self::Now,
            _ => Self::In(seconds),
        };
        Some((cue, braking))
    }

    pub(crate) fn words(self) -> String {
        match self {
            Self::In(seconds) => format!("Brake in {}", format::duration(seconds)),
            Self::Now => "Brake now!".into(),
            Self::KeepOn => "Keep braking".into(),
            Self::TooLate => "The engines cannot stop it".into(),
        }
    }
}
