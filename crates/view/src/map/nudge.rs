//! Small changes to one burn: a step of time or Δv, a whole orbit, or a move to an apsis.

use periapse_game::{Tick, ticks_in};
use periapse_orbits::{Apsis, Burn, Conic, Horizon, MarkerKind, Planner, Predictor};

use super::brief::Brief;
use super::field::Field;

/// The steps on offer: seconds, m/s, and what they are called.
const STEPS: [(f64, f64, &str); 5] = [
    (1.0, 0.1, "1 s, 0.1 m/s"),
    (10.0, 1.0, "10 s, 1 m/s"),
    (60.0, 10.0, "1 min, 10 m/s"),
    (3600.0, 100.0, "1 h, 100 m/s"),
    (0.1, 0.01, "0.1 s, 0.01 m/s"),
];

/// How much one nudge changes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Step(usize);

impl Step {
    pub(crate) fn name(self) -> &'static str {
        STEPS[self.0].2
    }

    pub(crate) fn next(self) -> Self {
        Self((self.0 + 1) % STEPS.len())
    }

    /// The burn with one of its figures moved by so many steps.
    pub(crate) fn nudged(self, burn: Burn, field: Field, steps: f64) -> Burn {
        let (seconds, speed, _) = STEPS[self.0];
        match field {
            Field::Time => Burn {
                tick: burn.tick.saturating_add_signed((steps * ticks_in(seconds) as f64) as i64),
                ..burn
            },
            Field::Prograde => Burn { prograde: burn.prograde + steps * speed, ..burn },
            Field::Radial => Burn { radial: burn.radial + steps * speed, ..burn },
            Field::Altitude | Field::PassHeight => burn,
        }
    }
}

/// A move of a burn along the path that it would have without it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Move {
    OrbitEarlier,
    OrbitLater,
    /// To the nearest in time.
    To(Apsis),
}

impl Move {
    /// The burn at its new time. `brief` has the burns that come before it.
    pub(super) fn of(self, burn: Burn, brief: &Brief) -> Result<Burn, String> {
        let planner = brief.prompt_planner();
        let earliest = planner.earliest(burn.delta_v());
        // The orbit may change on the way to the burn, so its lap is taken twice: from here, and from near the burn.
        let lap_from = |planner: &Planner| orbit(planner)?.period().map(ticks_in);
        let planner = planner.until(burn.tick.saturating_sub(lap_from(&planner).unwrap_or(Tick::MAX)));
        let lap = lap_from(&planner.until(burn.tick));
        let tick = match self {
            Self::To(apsis) => nearest_apsis(&planner, apsis, burn.tick, lap, earliest, brief.horizon)?,
            Self::OrbitLater => burn.tick + lap.ok_or(OPEN_PATH)?,
            Self::OrbitEarlier => burn.tick.saturating_sub(lap.ok_or(OPEN_PATH)?),
        };
        if tick >= earliest {
            Ok(Burn { tick, ..burn })
        } else {
            Err("The burn is on its first orbit already".into())
        }
    }
}

const OPEN_PATH: &str = "The path does not come round again";

fn orbit(planner: &Planner) -> Option<Conic> {
    let (coast, ephemeris) = (planner.coast(), planner.coast().ephemeris());
    Some(Conic::around(ephemeris, ephemeris.primary_of(coast.position())?, coast.into()))
}

fn nearest_apsis(
    planner: &Planner,
    apsis: Apsis,
    tick: Tick,
    lap: Option<Tick>,
    earliest: Tick,
    horizon: Horizon,
) -> Result<Tick, String> {
    // A lap and a half each way holds one that is not too soon. With no lap, the path is followed as far as it is shown.
    let ticks = lap.map_or(horizon.ticks, |lap| tick.saturating_sub(planner.coast().tick()) + lap + lap / 2);
    let horizon = Horizon { ticks, revolutions: 3.0 };
    let path = Predictor::new(planner.coast().clone(), horizon).far_sighted().finish();
    let found = path.markers().iter().filter(|marker| match marker.kind {
        MarkerKind::Periapsis(_) => apsis == Apsis::Periapsis,
        MarkerKind::Apoapsis(_) => apsis == Apsis::Apoapsis,
        _ => false,
    });
    let nearest =
        found.map(|marker| marker.tick).filter(|&at| at >= earliest).min_by_key(|at| at.abs_diff(tick));
    nearest.ok_or_else(|| "The path has no such apsis".into())
}
