//! The rocket equation.

use serde::{Deserialize, Serialize};

/// A craft as a plan sees it: one engine and one tank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rocket {
    /// Newtons.
    pub thrust: f64,
    /// Metres per second.
    pub exhaust_speed: f64,
    /// Kilograms, propellant included.
    pub mass: f64,
    /// Kilograms with an empty tank.
    pub dry_mass: f64,
}

impl Rocket {
    /// The change of speed that is left in the tank, m/s; 0 without an engine.
    pub fn delta_v(&self) -> f64 {
        let can_burn = self.thrust > 0.0 && self.mass > self.dry_mass;
        if can_burn { self.exhaust_speed * libm::log(self.mass / self.dry_mass) } else { 0.0 }
    }

    /// The acceleration at full thrust now, m/s².
    pub fn acceleration(&self) -> f64 {
        self.thrust / self.mass
    }

    /// The propellant that a change of speed takes, kg, whether or not the tank holds it.
    pub fn propellant_for(&self, delta_v: f64) -> f64 {
        if delta_v > 0.0 { -self.mass * libm::expm1(-delta_v / self.exhaust_speed) } else { 0.0 }
    }

    /// The time that a change of speed takes, s.
    pub fn burn_time(&self, delta_v: f64) -> f64 {
        if delta_v > 0.0 { self.propellant_for(delta_v) * self.exhaust_speed / self.thrust } else { 0.0 }
    }

    /// The same rocket after a change of speed.
    #[must_use]
    pub fn after(&self, delta_v: f64) -> Self {
        Self { mass: (self.mass - self.propellant_for(delta_v)).max(self.dry_mass), ..*self }
    }

    /// The distance and the speed that `seconds` of full thrust add.
    pub(crate) fn gain(&self, seconds: f64) -> (f64, f64) {
        if seconds <= 0.0 {
            return (0.0, 0.0);
        }
        // If the entire mass would burn in a time T, at the exhaust speed c, then v(t) = −c ln(1 − t/T). Its
        // integral is the distance, c t − (T − t) v.
        let endurance = self.mass * self.exhaust_speed / self.thrust;
        let speed = -self.exhaust_speed * libm::log1p(-seconds / endurance);
        (self.exhaust_speed * seconds - (endurance - seconds) * speed, speed)
    }
}
