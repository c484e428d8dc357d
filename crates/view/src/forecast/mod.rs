//! The path preview: worked out a little in each frame, and again only when it may have changed.

mod descent;
#[cfg(test)]
mod tests;
mod work;

use glam::DVec2;
use periapse_game::{
    Attitude, Autopilot, CanopyState, CelestialId, Craft, Game, Object, ObjectId, TICK_SECONDS, Tick,
    ticks_in,
};
use periapse_orbits::{Burn, Frame, Horizon, Marker, MarkerKind, Path, Predictor};

pub(crate) use self::descent::{Descent, Outcome};
use self::work::{Progress, Work};
use crate::vessel;

/// Steps of prediction in one frame, shared between the celestials that each step has to move.
const WORK_PER_FRAME: usize = 3600;
/// The most steps of prediction that the press of a key waits for.
const WORK_PER_KEY: usize = 20_000;
/// How far to look where there is gravity, unless the path first closes or ends, s: Saturn's year.
const ORBITAL_HORIZON: f64 = 30.0 * 365.25 * 86_400.0;
/// How far to look where there is none, s.
const STRAIGHT_HORIZON: f64 = 600.0;
/// A coasting path is renewed once this share of it has been flown.
const STALE_SHARE: f64 = 0.01;
/// It is also renewed this often, in real seconds, in case something has struck the subject or its target.
const STALE_AGE: f64 = 0.4;
/// A path through air costs far more, so it is renewed only this often for as long as the subject keeps to it.
const STALE_AGE_IN_AIR: f64 = 3.0;
/// A subject that is within so many m/s of its path is keeping to it.
const ON_COURSE: f64 = 0.02;

/// Frames for which a path is still worked on after the plan has changed again, so that a drag shows something.
const PATIENT_FRAMES: u32 = 15;
/// Frames after which the rest of a far path is left to another thread.
const FRAMES_TO_HAND_OVER: u32 = 45;
/// Such a path is renewed only this often, in real seconds, for as long as the subject keeps to it.
const STALE_AGE_IF_SLOW: f64 = 30.0;
/// How much of the wait for the first burn a prefix covers. The rest is room to drag the burn earlier.
const PREFIX_SHARE: f64 = 0.98;

/// What a path is asked of.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PathQuery {
    pub subject: ObjectId,
    pub target: Option<ObjectId>,
    /// Burns to try in place of any that the subject is flying.
    pub draft: Option<Vec<Burn>>,
    pub revolutions: f64,
    pub rigging: Rigging,
    /// Whether to follow the path for years, though a quick moon makes that take seconds.
    pub is_far: bool,
}

/// What a pilot can change that bends a path through air, though it gives no push.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rigging {
    hold: Option<Attitude>,
    packed_parachutes: usize,
    parts: usize,
}

impl Rigging {
    pub(crate) fn of(craft: Craft<'_>) -> Self {
        Self {
            hold: craft.autopilot().and_then(Autopilot::attitude).filter(|_| craft.has_lift()),
            packed_parachutes: vessel::parachutes(craft)
                .filter(|(.., state)| *state == CanopyState::Packed)
                .count(),
            parts: craft.stack().len(),
        }
    }
}

/// A query, and when it was asked.
#[derive(Clone)]
struct StampedQuery {
    query: PathQuery,
    tick: Tick,
    age: f64,
    /// Whether the subject was under thrust, so that the answer was out of date at once.
    pushed: bool,
    /// Whether the answer follows that thrust to its end.
    is_long_burn: bool,
}

/// A whole path.
pub(crate) struct Forecast {
    pub path: Path,
    /// For a craft whose path ends on the ground or in flames.
    pub descent: Option<Descent>,
    asked: StampedQuery,
    /// Whether another thread had to finish it.
    was_slow: bool,
}

impl Forecast {
    pub(crate) fn query(&self) -> &PathQuery {
        &self.asked.query
    }

    /// Whether it follows a weak engine until that burns out.
    pub(crate) fn is_long_burn(&self) -> bool {
        self.asked.is_long_burn
    }

    /// Where the path, before any burn, enters the target's sphere of influence.
    pub(crate) fn arrival(&self) -> Option<&Marker> {
        self.next(MarkerKind::NewPrimary(self.asked.query.target?.celestial()?))
    }

    /// The impact that will come unless the player acts: not one that follows a burn which is only drafted.
    pub(crate) fn coming_impact(&self) -> Option<&Marker> {
        self.path.impact().filter(|impact| impact.leg == 0 || self.asked.query.draft.is_none())
    }

    /// How that impact, or an entry that comes first, will go.
    pub(crate) fn coming_descent(&self) -> Option<Descent> {
        self.descent.filter(|_| self.asked.query.draft.is_none() || self.path.burns().is_empty())
    }

    /// The celestial of that impact.
    pub(crate) fn falls_to(&self) -> Option<CelestialId> {
        self.coming_impact().and_then(struck)
    }

    /// The first marker of a kind, before any burn.
    pub(crate) fn next(&self, kind: MarkerKind) -> Option<&Marker> {
        self.path.markers().iter().find(|marker| marker.leg == 0 && marker.kind == kind)
    }
}

#[derive(Default)]
pub(crate) struct Forecaster {
    shown: Option<Forecast>,
    working: Option<(StampedQuery, Work)>,
    frames_worked: u32,
    /// A prediction that has nearly reached the first drafted burn. An edited draft carries on from here, so that
    /// dragging a burn that is weeks away does not fly those weeks again each time.
    prefix: Option<(StampedQuery, Predictor)>,
}

impl Forecaster {
    /// The newest whole path.
    pub(crate) fn forecast(&self) -> Option<&Forecast> {
        self.shown.as_ref()
    }

    pub(crate) fn is_working(&self) -> bool {
        self.working.is_some()
    }

    /// Does one frame's work, or with `finish` all that is left. `age` is the view's, in real seconds.
    pub(crate) fn advance(&mut self, game: &Game, query: Option<PathQuery>, age: f64, finish: bool) {
        let Some((subject, query)) = query.and_then(|query| Some((game.object(query.subject)?, query)))
        else {
            *self = Self::default();
            return;
        };
        // An answer about another body, or another time, is worse than none. One about an older plan will do.
        let is_void =
            |asked: &StampedQuery| (asked.query.subject, asked.query.target) != (query.subject, query.target);
        let pushed = subject.thrust_acceleration() != DVec2::ZERO;
        self.shown.take_if(|shown| is_void(&shown.asked));
        self.working.take_if(|(asked, _)| is_void(asked) || asked.tick > game.tick() || finish);
        self.prefix.take_if(|(asked, _)| {
            is_void(asked) || asked.tick > game.tick() || pushed || query.draft.is_none()
        });

        // A spiral takes many frames, and is not worth finishing once the engine is off.
        let is_long_burn = query.draft.is_none() && subject.craft().is_some_and(Craft::is_on_long_burn);
        self.working.take_if(|(begun, _)| begun.is_long_burn != is_long_burn);
        let asked = StampedQuery { query, tick: game.tick(), age, pushed, is_long_burn };
        let is_edited = self.shown.as_ref().is_some_and(|shown| shown.asked.query != asked.query);
        // Work that only renews the path on show gives way to an edit, and so does slow work on an older edit.
        let (on_show, is_slow) =
            (self.shown.as_ref().map(Forecast::query), self.frames_worked > PATIENT_FRAMES);
        self.working
            .take_if(|(begun, _)| begun.query != asked.query && (is_slow || on_show == Some(&begun.query)));
        self.frames_worked = if self.working.is_some() { self.frames_worked + 1 } else { 0 };
        if self.working.is_none()
            && self.shown.as_ref().is_none_or(|shown| shown.is_stale(subject, &asked, finish))
        {
            let resumed = is_edited.then(|| self.resume(subject, &asked.query)).flatten();
            let begun =
                resumed.or_else(|| predictor(game, subject, &asked.query).map(|begun| (asked, begun)));
            self.working = begun.map(|(asked, predictor)| (asked, Work::Here(Box::new(predictor))));
        }
        // A climb through air outdates its path at once, and the steps of that path go to the air, not to far worlds.
        let most = if pushed && subject.airflow().is_some() { 2 } else { usize::MAX };
        let celestials = game.scenario().celestials.len().min(most);
        self.work(game, if finish { usize::MAX } else { WORK_PER_FRAME / (celestials + 1) + 1 });
    }

    /// Whether the path on show answers this query, if perhaps not as far ahead.
    pub(crate) fn has_answered(&self, query: Option<&PathQuery>) -> bool {
        let near = |query: &PathQuery| PathQuery { is_far: false, ..query.clone() };
        self.shown.as_ref().map(Forecast::query).map(near) == query.map(near)
    }

    fn resume(&self, subject: Object<'_>, query: &PathQuery) -> Option<(StampedQuery, Predictor)> {
        let ((asked, prefix), burns) = self.prefix.as_ref().zip(query.draft.as_ref())?;
        let rocket = subject.craft()?.staged_rocket();
        let is_usable = PathQuery { draft: query.draft.clone(), ..asked.query.clone() } == *query
            && rocket.ignition(burns.first()?, TICK_SECONDS) > prefix.path().end();
        is_usable.then(|| {
            (StampedQuery { query: query.clone(), ..*asked }, prefix.clone().with_staged_plan(&rocket, burns))
        })
    }

    fn work(&mut self, game: &Game, steps: usize) {
        let Some((asked, work)) = &mut self.working else { return };
        let first = asked.query.draft.as_ref().and_then(|burns| burns.first()).filter(|_| !asked.pushed);
        let first = first.map(|burn| burn.tick);
        let prefix_limit =
            first.map(|tick| asked.tick + (PREFIX_SHARE * tick.saturating_sub(asked.tick) as f64) as Tick);
        if asked.query.is_far && self.frames_worked > FRAMES_TO_HAND_OVER {
            work.hand_over(prefix_limit);
        }
        match work.advance(steps, prefix_limit) {
            Some(Progress::Done(path)) => {
                let craft = game.object(asked.query.subject).and_then(Object::craft);
                let descent = craft.and_then(|craft| Descent::of(game, craft, &path));
                let was_slow = matches!(work, Work::Away(_));
                self.shown = Some(Forecast { path: *path, descent, asked: asked.clone(), was_slow });
                self.working = None;
            }
            Some(Progress::Prefix(prefix)) => {
                let kept = self.prefix.as_ref().map(|(_, kept)| kept.path().end());
                if kept.is_none_or(|kept| Some(kept) > first || kept <= prefix.path().end()) {
                    self.prefix = Some((asked.clone(), *prefix));
                }
            }
            None => {}
        }
    }
}

impl Forecast {
    fn is_stale(&self, subject: Object<'_>, now: &StampedQuery, strictly: bool) -> bool {
        let then = &self.asked;
        let flown = now.tick.abs_diff(then.tick) as f64;
        let is_on_course = || {
            let expected = self.path.state_at(Frame::Scene, now.tick);
            let velocity = subject.craft().map_or(subject.motion(), |craft| craft.assembly().motion).velocity;
            expected.is_some_and(|state| state.velocity.distance(velocity) < ON_COURSE)
        };
        let outdated = match self.path.entry() {
            _ if strictly || now.tick < then.tick => true,
            _ if self.was_slow && is_on_course() => now.age - then.age > STALE_AGE_IF_SLOW,
            Some(_) if is_on_course() => now.age - then.age > STALE_AGE_IN_AIR,
            _ => {
                now.pushed
                    || then.pushed
                    || now.age - then.age > STALE_AGE
                    || flown > STALE_SHARE * self.path.end().saturating_sub(then.tick) as f64
            }
        };
        now.query != then.query || (flown > 0.0 && outdated)
    }
}

/// The celestial that a craft will meet if it coasts, worked out at once. It is for a key, and too slow for a frame.
pub(crate) fn coasts_into(game: &Game, craft: Craft<'_>) -> Option<CelestialId> {
    let mut predictor = Predictor::new(game.world().simple_coast(craft.body()), horizon(craft.object(), 1.0));
    predictor.advance(WORK_PER_KEY);
    predictor.path().impact().and_then(struck)
}

fn struck(marker: &Marker) -> Option<CelestialId> {
    if let MarkerKind::Impact(id) = marker.kind { Some(id) } else { None }
}

/// How far ahead to look along a body's path.
pub(crate) fn horizon(subject: Object<'_>, revolutions: f64) -> Horizon {
    let seconds = if subject.primary().is_some() { ORBITAL_HORIZON } else { STRAIGHT_HORIZON };
    Horizon { ticks: ticks_in(seconds), revolutions }
}

fn predictor(game: &Game, subject: Object<'_>, query: &PathQuery) -> Option<Predictor> {
    let horizon = horizon(subject, query.revolutions);
    let predictor = match (subject.craft(), &query.draft) {
        (Some(craft), Some(burns)) => {
            Predictor::new(craft.coast(), horizon).with_staged_plan(&craft.staged_rocket(), burns)
        }
        (Some(craft), None) => craft.predictor(horizon),
        (None, _) => Predictor::new(game.world().coast(subject.body()?), horizon),
    };
    let predictor = if query.is_far { predictor.far_sighted() } else { predictor };
    let target = query.target.and_then(|id| game.object(id)).map(Object::as_target);
    Some(target.into_iter().fold(predictor, Predictor::with_target))
}
