//! How loud the air is.

use periapse_game::Airflow;

use super::synth::Drones;

/// The dynamic pressures at which wind is first heard and is at its loudest, Pa.
const WIND: [f64; 2] = [5.0, 40e3];
/// The same for the fire of an entry, in √ρ u³, to which heating is proportional.
const FIRE: [f64; 2] = [3e8, 8e9];
/// Slower than this, thick air may heat a craft but does not burn, m/s.
const FIRE_SPEED: [f64; 2] = [1200.0, 2800.0];

pub(super) fn drones(air: Airflow) -> Drones {
    levels(air.density, air.velocity.length())
}

fn levels(density: f64, speed: f64) -> Drones {
    let between = |value: f64, [least, most]: [f64; 2]| {
        ((value / least).ln() / (most / least).ln()).clamp(0.0, 1.0) as f32
    };
    let fire = between(density.sqrt() * speed.powi(3), FIRE) * between(speed, FIRE_SPEED);
    Drones { wind: between(0.5 * density * speed * speed, WIND), fire, ..Drones::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wind_grows_with_dynamic_pressure_and_only_an_entry_roars() {
        let [still, canopy, ascent, entry, orbit] =
            [(1.2, 0.0), (1.2, 8.0), (0.36, 450.0), (3e-4, 7000.0), (2e-9, 7800.0)]
                .map(|(density, speed)| levels(density, speed));
        assert_eq!([still, orbit], [Drones::default(); 2]);
        assert!(0.0 < canopy.wind && canopy.wind < 0.3 && ascent.wind > 0.9);
        assert!(ascent.fire == 0.0 && entry.fire > 0.8);
    }
}
