//! Prints what a lopsided craft can do along each axis, and the throttles with which it slides without turning.

use glam::{DVec2, dvec2};
use periapse_pilot::{Allocator, Authority, Axis, Thruster, Wrench};

fn main() {
    let small = |position, direction, thrust| Thruster::new(position, direction, thrust, 2450.0);
    let allocator = Allocator::new(&[
        Thruster::new(dvec2(-5.0, 0.3), DVec2::X, 40e3, 3100.0).with_gimbal(0.1),
        small(dvec2(5.0, 1.0), DVec2::NEG_X, 1100.0),
        small(dvec2(3.4, -2.0), dvec2(0.2, 1.0), 500.0),
        small(dvec2(-2.7, -2.0), DVec2::Y, 900.0),
        small(dvec2(4.5, 2.0), DVec2::NEG_Y, 1400.0),
        small(dvec2(-3.6, 2.0), dvec2(-0.2, -1.0), 700.0),
    ]);

    let authority = Authority::of(&allocator);
    for axis in Axis::ALL {
        let unit = if axis.direction().is_some() { "N" } else { "N·m" };
        println!("{:14} {:7.0} {unit}", axis.verb(), authority.along(axis));
    }

    let slide = allocator.allocate(Wrench::new(dvec2(0.0, 600.0), 0.0));
    println!("\n600 N to the left burns {:.3} kg/s:", slide.mass_flow);
    for (index, firing) in slide.firings.iter().enumerate() {
        println!(
            "  thruster {index}: {:5.1}%, swung {:4.1}°",
            100.0 * firing.throttle,
            firing.gimbal.to_degrees()
        );
    }
}
