//! What a Δv reaches: a low orbit by the trial ascent, and from there other worlds by patched conics.

use std::f64::consts::{FRAC_PI_2, SQRT_2};

use periapse_design::Figures;
use periapse_game::{CelestialSpec, Place};
use periapse_orbits::{Hohmann, circular_speed};
use periapse_view::format;

use super::trial::Verdict;
use super::world::{SOLAR, World};

/// Smaller worlds would crowd out those that a player has heard of, m.
const LEAST_RADIUS: f64 = 1e6;
/// A low orbit at the far end, in radii.
const LOW_ORBIT: f64 = 1.05;
/// What an ascent or a landing costs, in orbital speeds: in a vacuum, and through air.
const WITH_LOSSES: [f64; 2] = [1.1, 1.2];
/// An engine that gives less cannot burn at one point of its orbit, and must spiral, m/s².
const SPIRALLING: f64 = 0.05;

const FLYBY: &str = "flyby";

/// In words.
pub(crate) struct Reach {
    pub(crate) is_in_orbit: bool,
    /// Whether the autopilot has flown this very ship there; or, if it starts there, whether it gets any farther.
    pub(crate) is_certain: bool,
    pub(crate) lines: Vec<String>,
}

impl Reach {
    /// For a ship on the ground. Until its own verdict comes, the last one's cost stands in, or else an estimate.
    pub(crate) fn from_pad(world: &World, figures: &Figures, verdict: Option<(&Verdict, bool)>) -> Self {
        let name = format!("low {} orbit", world.name());
        if figures.lifts_off() == Some(false) {
            return Self {
                is_in_orbit: false,
                is_certain: false,
                lines: vec!["It stays on the pad.".into()],
            };
        }
        let proviso =
            verdict.is_none_or(|(_, is_current)| !is_current).then(|| "So far, an estimate.".to_owned());
        let short = |line: String| Self {
            is_in_orbit: false,
            is_certain: false,
            lines: [line].into_iter().chain(proviso.clone()).collect(),
        };
        let usual = WITH_LOSSES[usize::from(world.spec.atmosphere.is_some())]
            * circular_speed(world.spec.gm, world.low_orbit());
        let cost = match verdict {
            Some((Verdict::Failed(why), true)) if figures.delta_v > usual => {
                return short(format!("The autopilot finds no way to {name}: {why}."));
            }
            Some((&Verdict::Orbit(cost) | &Verdict::Short(cost), _)) => cost,
            _ => usual,
        };
        let spare = figures.delta_v - cost;
        if spare < 0.0 {
            return short(format!("{} short of {name}.", speed(-spare)));
        }
        let mut lines = vec![format!("Reaches {name}, {} to spare.", speed(spare))];
        lines.extend(
            farthest(&goals(world, figures), spare)
                .map(|(goal, left)| format!("Or {goal}, {} to spare.", speed(left))),
        );
        lines.extend(proviso);
        Self { is_in_orbit: true, is_certain: matches!(verdict, Some((Verdict::Orbit(_), true))), lines }
    }

    /// For a ship in a low orbit.
    pub(crate) fn from_orbit(world: &World, figures: &Figures) -> Self {
        let goals = goals(world, figures);
        let reached = farthest(&goals, figures.delta_v);
        let line = match (reached, goals.first()) {
            (Some((goal, left)), _) => {
                format!("From low {} orbit it reaches {goal}, {} to spare.", world.name(), speed(left))
            }
            (None, Some((goal, cost))) => format!("{} short of {goal}.", speed(cost - figures.delta_v)),
            (None, None) => format!("It stays near {}.", world.name()),
        };
        let landed = figures.delta_v - WITH_LOSSES[0] * circular_speed(world.spec.gm, world.spec.radius);
        let landing = (landed > 0.0 && can_land(world.spec, figures))
            .then(|| format!("It can land on {}, {} to spare.", world.name(), speed(landed)));
        let is_certain = landing.is_some() || reached.is_some();
        Self { is_in_orbit: true, is_certain, lines: landing.into_iter().chain([line]).collect() }
    }
}

/// No figure here is good to less than 10 m/s.
fn speed(metres_per_second: f64) -> String {
    format!("{} m/s", format::number((metres_per_second / 10.0).round() * 10.0, 0))
}

/// The dearest goal within a Δv, and what is left there. To stay anywhere counts for more than to pass by.
fn farthest(goals: &[(String, f64)], delta_v: f64) -> Option<(&str, f64)> {
    let within = goals.iter().filter(|&&(_, cost)| cost <= delta_v);
    within.max_by_key(|(goal, _)| !goal.ends_with(FLYBY)).map(|(goal, cost)| (goal.as_str(), delta_v - cost))
}

/// What can be flown to from a low orbit, with its cost, from the cheapest.
fn goals(world: &World, figures: &Figures) -> Vec<(String, f64)> {
    let strongest = figures.stages.iter().max_by(|a, b| a.delta_v.total_cmp(&b.delta_v));
    let acceleration = strongest.map_or(0.0, |stage| stage.thrust_to_weight(1.0));
    let (home, mut goals) = (Orbit { round: world.spec, radius: world.low_orbit() }, Vec::new());

    let own = orbit_of(world.spec);
    for spec in SOLAR.celestials.iter().filter(|spec| spec.radius > LEAST_RADIUS && spec.name != world.name())
    {
        let (Some(theirs), low) = (orbit_of(spec), Orbit { round: spec, radius: LOW_ORBIT * spec.radius })
        else {
            continue;
        };
        // The two burns, and what spiralling costs in their place: the sum of the changes of circular speed.
        let (leave, arrive, spiral) = match own {
            _ if theirs.round.name == world.name() => {
                let transfer = home.transfer_to(theirs);
                (
                    transfer.departure,
                    low.burn_for(transfer.arrival, acceleration),
                    home.speed() - theirs.speed() + low.speed(),
                )
            }
            Some(own) if own.round.name == theirs.round.name => {
                let (transfer, between) = (own.transfer_to(theirs), (own.speed() - theirs.speed()).abs());
                (
                    home.burn_for(transfer.departure, acceleration),
                    low.burn_for(transfer.arrival, acceleration),
                    home.speed() + between + low.speed(),
                )
            }
            Some(own) if own.round.name == spec.name => {
                let transfer = own.transfer_to(low);
                (
                    home.burn_for(transfer.departure, acceleration),
                    transfer.arrival.abs(),
                    home.speed() + low.speed() - own.speed(),
                )
            }
            _ => continue,
        };
        let name = &spec.name;
        let a = if name.starts_with(['A', 'E', 'I', 'O']) { "an" } else { "a" };
        if acceleration < SPIRALLING {
            goals.push((format!("low {name} orbit by spiral"), spiral));
            continue;
        }
        goals.extend([(format!("{a} {name} {FLYBY}"), leave), (format!("low {name} orbit"), leave + arrive)]);
        goals.extend(
            can_land(spec, figures)
                .then(|| (format!("{a} {name} landing"), leave + arrive + WITH_LOSSES[0] * low.speed())),
        );
    }
    goals.sort_by(|a, b| a.1.total_cmp(&b.1));
    goals
}

/// By its engines, on a world with no air.
fn can_land(spec: &CelestialSpec, figures: &Figures) -> bool {
    let last = figures.stages.iter().rfind(|stage| stage.thrust > 0.0);
    spec.atmosphere.is_none()
        && last.is_some_and(|stage| stage.thrust_to_weight(spec.gm / spec.radius.powi(2)) > 1.0)
}

/// A circle.
#[derive(Clone, Copy)]
struct Orbit {
    round: &'static CelestialSpec,
    radius: f64,
}

impl Orbit {
    fn speed(self) -> f64 {
        circular_speed(self.round.gm, self.radius)
    }

    fn transfer_to(self, other: Self) -> Hohmann {
        Hohmann::new(self.round.gm, self.radius, other.radius)
    }

    /// Between it and a hyperbola that has this speed far away: √(v∞² + 2 v²) − v.
    ///
    /// That needs the whole burn to be made low down. One that would take over a quarter of a lap is split: to the edge of
    /// escape on several passes, and the rest far out, where it buys only its own speed.
    fn burn_for(self, excess: f64, acceleration: f64) -> f64 {
        let burn = excess.hypot(SQRT_2 * self.speed()) - self.speed();
        let is_brief = burn / acceleration < FRAC_PI_2 * self.radius / self.speed();
        if is_brief { burn } else { (SQRT_2 - 1.0) * self.speed() + excess.abs() }
    }
}

/// At its mean distance.
fn orbit_of(spec: &CelestialSpec) -> Option<Orbit> {
    let Place::OnEllipse { around, periapsis, apoapsis, .. } = &spec.placement.place else { return None };
    let round = SOLAR.celestials.iter().find(|parent| parent.name == *around)?;
    Some(Orbit { round, radius: periapsis.midpoint(*apoapsis) })
}
