//! The rocket equation over several stages.

use serde::{Deserialize, Serialize};

use crate::Rocket;

/// A craft as a plan sees it: a series of *phases*, in each of which the same engines burn from the same tanks.
///
/// Each phase is a [`Rocket`] that burns down to its dry mass. The next begins at once, lighter by whatever was
/// dropped. With one phase it gives the same bits as that rocket.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StagedRocket {
    pub(crate) first: Rocket,
    pub(crate) later: LaterPhases,
}

/// Held in place, since a [`FiniteBurn`](crate::FiniteBurn) is `Copy`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Rocket>", into = "Vec<Rocket>")]
pub(crate) struct LaterPhases {
    rockets: [Rocket; StagedRocket::MAX_PHASES - 1],
    count: usize,
}

impl FromIterator<Rocket> for LaterPhases {
    fn from_iter<I: IntoIterator<Item = Rocket>>(rockets: I) -> Self {
        let mut later = Self::default();
        for (slot, rocket) in later.rockets.iter_mut().zip(rockets) {
            *slot = rocket;
            later.count += 1;
        }
        later
    }
}

impl From<Vec<Rocket>> for LaterPhases {
    fn from(rockets: Vec<Rocket>) -> Self {
        rockets.into_iter().collect()
    }
}

impl From<LaterPhases> for Vec<Rocket> {
    fn from(later: LaterPhases) -> Self {
        later.rockets[..later.count].to_vec()
    }
}

impl From<Rocket> for StagedRocket {
    fn from(first: Rocket) -> Self {
        Self::new(first, [])
    }
}

impl Rocket {
    /// How long before an instant kick a burn must start, so as to end in the same place in free space, s.
    pub fn head_start(&self, delta_v: f64) -> f64 {
        StagedRocket::from(*self).head_start(delta_v)
    }
}

impl StagedRocket {
    /// A plan looks this many phases ahead, and takes the rest for payload.
    pub const MAX_PHASES: usize = 16;

    /// The phase that burns now, and those that follow it. Each of those must have thrust.
    pub fn new(first: Rocket, later: impl IntoIterator<Item = Rocket>) -> Self {
        Self { first, later: later.into_iter().collect() }
    }

    /// The phase that burns now.
    pub fn first(&self) -> Rocket {
        self.first
    }

    /// Those that follow it.
    pub fn later(&self) -> &[Rocket] {
        &self.later.rockets[..self.later.count]
    }

    /// The change of speed that is left in all its tanks, m/s.
    pub fn delta_v(&self) -> f64 {
        self.phases().map(Rocket::delta_v).sum()
    }

    /// The acceleration at full thrust now, m/s².
    pub fn acceleration(&self) -> f64 {
        self.first.acceleration()
    }

    /// The propellant that a change of speed takes, kg, whether or not the last tank holds it.
    pub fn propellant_for(&self, delta_v: f64) -> f64 {
        self.shares(delta_v).map(|(rocket, share)| rocket.propellant_for(share)).sum()
    }

    /// The time that a change of speed takes, s.
    pub fn burn_time(&self, delta_v: f64) -> f64 {
        self.shares(delta_v).map(|(rocket, share)| rocket.burn_time(share)).sum()
    }

    /// The same craft after a change of speed, without the stages that it has emptied.
    #[must_use]
    pub fn after(&self, delta_v: f64) -> Self {
        let last = self.shares(delta_v).enumerate().last();
        last.map_or(*self, |(spent, (rocket, share))| {
            Self::new(rocket.after(share), self.later()[spent..].iter().copied())
        })
    }

    /// How long before an instant kick a burn must start, so as to end in the same place in free space, s.
    pub fn head_start(&self, delta_v: f64) -> f64 {
        let delta_v = delta_v.min(self.delta_v());
        let seconds = self.burn_time(delta_v);
        if seconds > 0.0 { (seconds - self.gain(seconds).0 / delta_v).max(0.0) } else { 0.0 }
    }

    /// The distance and the speed that `seconds` of full thrust add.
    pub(crate) fn gain(&self, seconds: f64) -> (f64, f64) {
        let (mut distance, mut speed, mut left) = (0.0, 0.0, seconds);
        for (number, rocket) in self.phases().enumerate() {
            let is_last = number == self.later.count;
            let lasts = if is_last { left } else { left.min(rocket.burn_time(rocket.delta_v())) };
            let (farther, faster) = rocket.gain(lasts);
            (distance, speed, left) = (distance + speed * lasts + farther, speed + faster, left - lasts);
            if left <= 0.0 {
                break;
            }
        }
        (distance, speed)
    }

    /// The seconds after ignition at which a change of speed drops a stage.
    pub(crate) fn drop_times(&self, delta_v: f64) -> Vec<f64> {
        let (mut seconds, mut times) = (0.0, Vec::new());
        for ((rocket, share), (next, _)) in self.shares(delta_v).zip(self.shares(delta_v).skip(1)) {
            seconds += rocket.burn_time(share);
            // A phase also ends when a tank runs dry and stays on.
            if next.mass < rocket.dry_mass * (1.0 - 1e-9) {
                times.push(seconds);
            }
        }
        times
    }

    /// The same craft with a last tank that never runs dry.
    pub(crate) fn bottomless(mut self) -> Self {
        let last = self.later.rockets[..self.later.count].last_mut().unwrap_or(&mut self.first);
        last.dry_mass = 1e-6 * last.mass;
        self
    }

    fn phases(&self) -> impl Iterator<Item = &Rocket> {
        std::iter::once(&self.first).chain(self.later())
    }

    /// Each phase that a change of speed reaches, with its share of that. The last takes whatever is left.
    fn shares(&self, delta_v: f64) -> impl Iterator<Item = (&Rocket, f64)> {
        self.phases().enumerate().scan(delta_v, |left, (number, rocket)| {
            let is_reached = number == 0 || *left > 0.0;
            let share = if number == self.later.count { *left } else { left.min(rocket.delta_v()) };
            *left -= share;
            is_reached.then_some((rocket, share))
        })
    }
}
