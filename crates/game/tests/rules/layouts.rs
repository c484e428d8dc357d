//! Seeded tugs, each lopsided in its own way, for the autopilots to fly.

use periapse_game::{Allocator, Class, DVec2, Port, Thruster};
use periapse_pilot::Handling;
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng;

pub(crate) struct Dice(Pcg64Mcg);

impl Dice {
    pub(crate) fn new(seed: u128) -> Self {
        Self(Pcg64Mcg::new(2 * seed + 1))
    }

    pub(crate) fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * f64::from(self.0.next_u32()) / f64::from(u32::MAX)
    }

    pub(crate) fn spread(&mut self, limit: f64) -> f64 {
        self.between(-limit, limit)
    }

    pub(crate) fn vector(&mut self, length: f64) -> DVec2 {
        periapse_geometry::direction(self.spread(std::f64::consts::PI)) * length
    }
}

fn bare_tug() -> Class {
    let corners = [(5.0, -2.0), (5.0, 2.0), (-5.0, 2.0), (-5.0, -2.0)];
    let mut class = Class::new(corners.map(DVec2::from).to_vec(), 8000.0);
    class.propellant = 2000.0;
    class.ports.push(Port::new("nose", DVec2::new(5.0, 0.0), 0.0));
    class.thrusters.push(Thruster::new("main", DVec2::new(-5.0, 0.0), 0.0, 40e3, 320.0).main());
    class
}

/// The usual eight thrusters, each misplaced, askew and of its own strength.
pub(crate) fn askew_tug(dice: &mut Dice) -> Class {
    let mut class = bare_tug();
    for (end, side) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
        let lengthwise = (DVec2::new(5.0 * end, side * dice.between(0.5, 2.0)), 90.0 + 90.0 * end);
        let sideways = (DVec2::new(end * dice.between(2.5, 4.8), 2.0 * side), -90.0 * side);
        for (position, degrees) in [lengthwise, sideways] {
            let (name, thrust) = (class.thrusters.len().to_string(), dice.between(400.0, 1400.0));
            class.thrusters.push(Thruster::new(name, position, degrees + dice.spread(12.0), thrust, 250.0));
        }
    }
    class
}

/// Thrusters anywhere and pointing any way, some gimballed or reversible, and a port on any side: drawn until the
/// craft can slide every way and turn.
pub(crate) fn jumbled_tug(dice: &mut Dice) -> Class {
    loop {
        let mut class = bare_tug();
        for index in 0..dice.between(5.0, 11.0) as usize {
            let position = DVec2::new(dice.spread(5.0), dice.spread(2.0));
            let (degrees, thrust) = (dice.spread(180.0), dice.between(400.0, 2000.0));
            let mut thruster = Thruster::new(index.to_string(), position, degrees, thrust, 250.0);
            thruster.gimbal_deg = dice.between(-60.0, 20.0).max(0.0);
            thruster.reverse = dice.between(-3.0, 1.0).max(0.0);
            class.thrusters.push(thruster);
        }
        if dice.spread(1.0) > 0.0 {
            class.ports[0] = Port::new("flank", DVec2::new(dice.spread(4.0), 2.0), 90.0);
        }
        let handling = Handling::of(&Allocator::new(&class.layout()), |index| index == 0);
        if handling.slide > 150.0 && handling.torque.iter().all(|&torque| torque > 300.0) {
            return class;
        }
    }
}
