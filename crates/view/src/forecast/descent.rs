//! What a path that meets air or ground has in store.

use periapse_game::{Braking, CanopyState, CelestialId, Craft, Game, Tick};
use periapse_orbits::{Frame, Path};

use crate::ground::FELT_DENSITY;
use crate::vessel;

/// A parachute that brings a craft down faster than this has not landed it, m/s.
const PARACHUTE_SPEED: f64 = 15.0;

/// How the way down ends, if the pilot does no more.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Outcome {
    BurnsUp,
    /// Gently, under a parachute.
    Floats,
    /// On the ground, with a parachute still packed that air on the way could have opened.
    Unarmed,
    Strikes,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Descent {
    pub outcome: Outcome,
    /// When it comes down into air that can be felt, if that is still to come.
    pub meets_air: Option<Tick>,
    /// When to brake, for a craft that has to.
    pub braking: Option<Braking>,
}

impl Descent {
    /// `None` unless the path ends on the ground or in flames.
    pub(super) fn of(game: &Game, craft: Craft<'_>, path: &Path) -> Option<Self> {
        let (entry, down) = (path.entry(), path.touchdown());
        let is_packed = || vessel::parachutes(craft).any(|(.., state)| state == CanopyState::Packed);
        let is_open = || vessel::parachutes(craft).any(|(.., state)| matches!(state, CanopyState::Open(_)));
        let outcome = match entry {
            Some(entry) if entry.scorching >= 1.0 => Outcome::BurnsUp,
            Some(entry) if (entry.opens_canopy || is_open()) && down?.velocity.length() < PARACHUTE_SPEED => {
                Outcome::Floats
            }
            Some(_) if down.is_some() && is_packed() => Outcome::Unarmed,
            _ => down.and(Some(Outcome::Strikes))?,
        };
        let on = down.map(|down| down.celestial);
        // A countdown for a path with burns still to come would be for another path.
        let must_brake = outcome == Outcome::Strikes
            && on == craft.primary()
            && path.burns().is_empty()
            && vessel::main_throttle(craft).is_some();
        Some(Self {
            outcome,
            meets_air: on.or(craft.primary()).and_then(|id| meets_air(game, path, id)),
            braking: must_brake.then(|| craft.braking()).flatten(),
        })
    }
}

fn meets_air(game: &Game, path: &Path, id: CelestialId) -> Option<Tick> {
    /// The share of a segment to which the moment is found.
    const PARTS: u32 = 256;
    let height = game.world().ephemeris().atmosphere(id)?.height_of(FELT_DENSITY);
    let top = game.world().celestial(id).radius + height;
    let mut segments = path.segments(Frame::Celestial(id));
    let crossing =
        segments.find(|segment| segment.points[0].length() > top && segment.points[3].length() <= top)?;
    let mut shares = (1..=PARTS).map(|part| f64::from(part) / f64::from(PARTS));
    shares.find(|&share| crossing.point(share).length() <= top).map(|share| crossing.tick(share))
}
