//! Where to shoot so as to hit.

use glam::DVec2;
use periapse_orbits::State;
use periapse_pilot::lead;

use super::{Craft, Object};
use crate::class::is_clear;
use crate::{Motor, STANDARD_GRAVITY, Weapon};

/// Rounds of "aim, then see how fast a missile averages over that time". Each roughly halves the error.
const MISSILE_REFINEMENTS: u32 = 24;

impl Craft<'_> {
    /// Where to point the armed weapon to hit the locked target, as an offset from this craft, m.
    pub fn lead_marker(self) -> Option<DVec2> {
        let weapon = self.class().weapon(self.armed()?)?;
        let target = self.game.object(self.target()?.object).filter(|&target| self.can_lock(target))?;
        intercept(self, weapon, DVec2::ZERO, target)
    }
}

/// Where a round from `muzzle`, in the craft's frame, meets the target: an offset from the muzzle in the scene's
/// axes, as seen by someone who coasts along with the muzzle.
pub(crate) fn intercept(
    craft: Craft<'_>,
    weapon: &Weapon,
    muzzle: DVec2,
    target: Object<'_>,
) -> Option<DVec2> {
    let (own, other) = (craft.motion(), target.motion());
    let arm = own.pose().transform_vector(muzzle);
    let position = other.position - own.position - arm;
    let relative = State { position, velocity: other.velocity - own.velocity - arm.perp() * own.spin };
    let acceleration = relative_acceleration(craft, target);
    let Some(motor) = weapon.motor else { return Some(lead(relative, acceleration, weapon.speed)?.point) };

    let mut found = lead(relative, acceleration, mean_speed(weapon, motor, weapon.lifetime))?;
    let mut time = found.time;
    for _ in 0..MISSILE_REFINEMENTS {
        match lead(relative, acceleration, mean_speed(weapon, motor, time)) {
            Some(better) => (found, time) = (better, (time * better.time).sqrt()),
            None => time *= 2.0,
        }
    }
    Some(found.point)
}

/// The target's acceleration less that of a round on its way, m/s².
fn relative_acceleration(craft: Craft<'_>, target: Object<'_>) -> DVec2 {
    let (from, to) = (craft.motion().position, target.motion().position);
    let gravity = |position| craft.game.world.ephemeris().gravity(position);
    if target.body().is_none() {
        return DVec2::ZERO;
    }
    let falling = if target.resting_on().is_some() { DVec2::ZERO } else { gravity(to) };
    // What a round feels early in its flight has longer to tell: the mean lies a third of the way along.
    target.thrust_acceleration() + falling - gravity(from.lerp(to, 1.0 / 3.0))
}

/// The distance that a missile burning straight covers in that time, over the time, m/s.
fn mean_speed(weapon: &Weapon, motor: Motor, time: f64) -> f64 {
    let exhaust = motor.isp * STANDARD_GRAVITY;
    let flow = motor.thrust / exhaust;
    let burn = time.min(motor.propellant / flow);
    let mass_left = weapon.mass - flow * burn;
    let gained = exhaust * libm::log(weapon.mass / mass_left);
    weapon.speed + (exhaust * burn - gained * mass_left / flow + gained * (time - burn)) / time
}

/// Whether a shot from `muzzle` along `aim`, both in the craft's frame, misses it and all that is docked with it.
pub(crate) fn has_clear_line(craft: Craft<'_>, muzzle: DVec2, aim: DVec2) -> bool {
    let own = craft.motion().pose();
    craft.stack().into_iter().filter_map(|id| craft.game.craft(id)).all(|member| {
        let seen = member.motion().pose().inverse_transform_pose(own);
        is_clear(member.hull(), seen.transform_point(muzzle), seen.transform_vector(aim))
    })
}
