//! Shells: proof that a few bodies in separate orbits meet nothing for many revolutions.
//!
//! The tide limits an epoch to a few per cent of the lowest orbit, so in a small world rebuilding would cost more than
//! flying. But a body that circles a celestial stays between its apsides, which only a perturbation can move. For an
//! offset r from the celestial, with r'' = −μ r/|r|³ + f and |f| ≤ F, the angular momentum h and the eccentricity
//! vector e change by Gauss's equations:
//!
//! ```text
//! |h'| ≤ |r| F        |e'| ≤ 2 |r| |v| F / μ ≤ 2 F √(2 |r| / μ)        while the orbit is bound
//! ```
//!
//! Suppose that |r| stays under some R. That bounds F, so h and e, and so h²/μ(1 + e) ≤ |r| ≤ h²/μ(1 − e). If the last
//! is under R, the body cannot be the first to break the supposition, and it holds.
//!
//! F is the body's own thrust and drag, and the tide of each other celestial: 2 GM R/(D − R)³ at a distance D.

use glam::DVec2;

use crate::body::Regime;
use crate::handle::Index;
use crate::state::State;
use crate::{CelestialId, Tick};

/// Every pair is tried, and among more bodies some two would nearly always share a height.
const MAX_BODIES: usize = 16;
/// R, in present apoapses.
const ROOM: f64 = 1.25;
/// Within one of their strides, the distance between two celestials falls by well under this factor.
const LEAST_DISTANCE_SHARE: f64 = 0.875;
/// Of a shell's outer radius: for the strides' own error, and chords.
const MARGIN_SHARE: f64 = 1e-5;
/// Within a tick bodies move along chords, which cut inside an orbit by a dt²/8. That is in the margin while a radian
/// takes this many ticks.
const LEAST_TICKS_PER_RADIAN: f64 = 128.0;
/// A proof costs about as much as this many epochs.
const EPOCHS_PER_PROOF: Tick = 4;
/// Tries that fail come ever more seldom, down to one in so many epochs.
const MAX_PATIENCE: u32 = 32;

/// While this lasts, the broad phase has no tree and no pairs.
#[derive(Clone, Debug, Default)]
pub(super) struct Calm {
    /// 0 once anything has been disturbed.
    pub(super) until: Tick,
    least_ticks: Tick,
    epochs_to_wait: u32,
    patience: u32,
    shells: Vec<Shell>,
}

/// The distances from a celestial between which an assembly and its sensors stay.
#[derive(Clone, Copy, Debug)]
struct Shell {
    centre: CelestialId,
    inner: f64,
    outer: f64,
}

impl Calm {
    /// Within a tick, at its start: tries to prove a calm that is worth more than epochs of `epoch_ticks`, which is 0
    /// if a calm has just ended. Returns whether there is one.
    pub(super) fn begin(&mut self, state: &State, epoch_ticks: u32) -> bool {
        self.until = 0;
        if epoch_ticks > 0 {
            self.least_ticks = EPOCHS_PER_PROOF * Tick::from(epoch_ticks);
        }
        if state.bodies.len() > 2 * MAX_BODIES || state.ephemeris.records().is_empty() {
            return false;
        }
        if self.epochs_to_wait > 0 {
            self.epochs_to_wait -= 1;
            return false;
        }
        let now = state.now();
        let mut span = state.ephemeris.stride_end() - now.tick;
        // The last ticks of the celestials' stride are worth a try, since the next one may be long.
        let is_promising = Tick::from(state.ephemeris.stride_ticks()) > self.least_ticks;
        let least = if is_promising { self.least_ticks.min(span) } else { self.least_ticks };
        while span >= least.max(1) {
            if self.are_apart(state, span as f64 * now.dt) {
                (self.until, self.patience) = (now.tick + span, 0);
                return true;
            }
            span /= 8;
        }
        self.patience = (2 * self.patience + 1).min(MAX_PATIENCE);
        self.epochs_to_wait = self.patience;
        false
    }

    fn are_apart(&mut self, state: &State, seconds: f64) -> bool {
        self.shells.clear();
        for (root, body) in (0..).zip(state.bodies.iter()) {
            if matches!(body.regime, Regime::Vacant | Regime::Joined { .. }) {
                continue;
            }
            let Some(shell) = shell(state, root, seconds) else { return false };
            let meets = |other: &Shell| {
                if other.centre == shell.centre {
                    other.inner <= shell.outer && shell.inner <= other.outer
                } else {
                    least_distance(state, shell.centre, other.centre) <= shell.outer + other.outer
                }
            };
            if self.shells.len() == MAX_BODIES || self.shells.iter().any(meets) {
                return false;
            }
            self.shells.push(shell);
        }
        true
    }
}

/// A root's shell for the next `seconds`, if it has one that is clear of every surface.
fn shell(state: &State, root: Index, seconds: f64) -> Option<Shell> {
    let (ephemeris, body) = (&state.ephemeris, state.body(root));
    let path = match &body.regime {
        Regime::Riding(ride) => {
            Shell { centre: ride.celestial?, inner: ride.arm.length(), outer: ride.arm.length() }
        }
        Regime::Powered(powered) => between_apsides(state, root, powered.allowance, seconds)?,
        Regime::Striding(_) | Regime::LongStriding(_) => {
            between_apsides(state, root, body.drag_bound().into(), seconds)?
        }
        _ => return None,
    };
    // Under thrust the centre of mass may move across the whole assembly.
    let reach = 2.0 * state.extent(root) + MARGIN_SHARE * path.outer;
    let shell = Shell { inner: path.inner - reach, outer: path.outer + reach, ..path };
    let is_clear_of = |id: CelestialId| {
        if id == shell.centre {
            body.is_resting() || shell.inner > ephemeris.top_radius(id)
        } else {
            least_distance(state, shell.centre, id) > shell.outer + ephemeris.top_radius(id)
        }
    };
    ephemeris.ids().all(is_clear_of).then_some(shell)
}

/// Where the centre of a root stays, which departs from free fall by at most `push` m/s².
fn between_apsides(state: &State, root: Index, push: f64, seconds: f64) -> Option<Shell> {
    let (ephemeris, now) = (&state.ephemeris, state.now());
    let (position, velocity) = state.free_fall_start(root);
    let tide = |id: CelestialId, distance: f64| ephemeris.record(id).gm / (distance * distance * distance);
    let tides = ephemeris.ids().map(|id| (tide(id, position.minus(ephemeris.state(id, now).0).length()), id));
    let (_, centre) = tides.max_by(|a, b| a.0.total_cmp(&b.0))?;
    let (gm, origin) = (ephemeris.record(centre).gm, ephemeris.state(centre, now));
    let (offset, velocity): (DVec2, DVec2) = (position.minus(origin.0), velocity - origin.1);
    let momentum = offset.perp_dot(velocity);
    let eccentricity = (velocity.perp() * (-momentum / gm) - offset.normalize()).length();

    let room = ROOM * momentum * momentum / (gm * (1.0 - eccentricity));
    let mut perturbation = push;
    for id in ephemeris.ids().filter(|&id| id != centre) {
        perturbation += 2.0 * room * tide(id, (least_distance(state, centre, id) - room).max(0.0));
    }
    let slip = room * perturbation * seconds;
    let eccentricity = eccentricity + 2.0 * perturbation * (2.0 * room / gm).sqrt() * seconds;
    let [least, most] =
        [(momentum.abs() - slip).max(0.0), momentum.abs() + slip].map(|each| each * each / gm);
    let (inner, outer) = (least / (1.0 + eccentricity), most / (1.0 - eccentricity));
    let radian = LEAST_TICKS_PER_RADIAN * now.dt;
    // Every comparison is false of the NaN that an unbound orbit, or a celestial with no mass, may give.
    (eccentricity < 1.0 && outer < room && tide(centre, inner) * radian * radian < 1.0).then_some(Shell {
        centre,
        inner,
        outer,
    })
}

/// Between two celestials, until the end of their present stride.
fn least_distance(state: &State, a: CelestialId, b: CelestialId) -> f64 {
    let [a, b] = [a, b].map(|id| state.ephemeris.record(id).path.terms[0]);
    LEAST_DISTANCE_SHARE * a.distance(b)
}
