//! Contact makes no energy, and nothing leaves a closed cage.

use fastrand::Rng;
use periapse_physics::*;

use crate::scenes::*;

/// A square of 20 m with walls of 0.2 m. An outline has no holes, so one wall has a slit of 0.1 m.
fn cage() -> Shape {
    let half = [(10.0, 10.0), (-10.0, 10.0), (-10.0, -10.0), (10.0, -10.0), (10.0, -0.05)];
    let inner = [(9.8, -0.05), (9.8, -9.8), (-9.8, -9.8), (-9.8, 9.8), (9.8, 9.8), (9.8, 0.05), (10.0, 0.05)];
    hull(&[&half[..], &inner].concat())
}

fn fill(seed: u64, count: usize) -> (World, BodyId) {
    let rng = &mut Rng::with_seed(seed);
    let restitution = [0.0, 0.3, 0.9, 1.0, rng.f64()][rng.usize(..5)];
    let friction = [0.0, 0.4, 1.0, 2.0, 10.0, rng.f64()][rng.usize(..6)];
    let mut world = world(restitution, friction);
    let spin = [0.0, 0.5, 3.4, 10.0][rng.usize(..4)];
    let decades = [0.0, 2.0, 4.0, 6.0][rng.usize(..4)];
    let mass = 10_f64.powf(between(rng, 2.0, 7.0));
    let cage = add(&mut world, cage(), mass, Motion { spin, ..Motion::default() });
    let (mut cells, speed) = (Vec::from_iter(0..81), [1.0, 10.0, 50.0][rng.usize(..3)]);
    rng.shuffle(&mut cells);
    for &cell in &cells[..count] {
        let shape = match rng.u8(..4) {
            0 => slab(between(rng, 0.5, 1.3), between(rng, 0.5, 1.3)),
            1 => hull(&[(0.0, 0.0), (1.0, 0.0), (1.0, 0.4), (0.4, 0.4), (0.4, 1.0), (0.0, 1.0)]),
            _ => Shape::ball(between(rng, 0.3, 0.9)),
        };
        let motion = Motion {
            position: xy(f64::from(cell % 9 - 4), f64::from(cell / 9 - 4)) * 2.0,
            velocity: in_square(rng, speed),
            heading: between(rng, -3.0, 3.0),
            spin: between(rng, -5.0, 5.0),
        };
        add(&mut world, shape, 10_f64.powf(decades * rng.f64()), motion);
    }
    (world, cage)
}

/// The worst that happens in so many ticks, if anything does.
fn fault((mut world, cage): (World, BodyId), ticks: Tick) -> Option<String> {
    let mut energy = totals(&world).energy;
    for tick in 1..=ticks {
        world.step();
        let before = std::mem::replace(&mut energy, totals(&world).energy);
        if energy > before * (1.0 + 1e-12) || energy.is_nan() {
            return Some(format!("energy rose by {:e} in tick {tick}", energy / before - 1.0));
        }
        let frame = world.motion(cage).pose();
        let is_out =
            |&id: &BodyId| frame.inverse_transform_point(world.motion(id).position).abs().max_element() > 9.8;
        if let Some(id) = world.bodies().find(is_out) {
            return Some(format!("{id:?} left in tick {tick}"));
        }
    }
    None
}

fn assert_sound(few: u64, counts: std::ops::Range<usize>) {
    let faults: Vec<_> = seeds(few)
        .filter_map(|seed| {
            let filled = fill(seed, Rng::with_seed(seed).usize(counts.clone()));
            let settings = filled.0.settings();
            Some(format!("seed {seed}, {settings:?}: {}", fault(filled, 360)?))
        })
        .collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_few_bodies_in_a_cage_gain_no_energy_and_stay_in() {
    assert_sound(60, 1..10);
}

#[test]
fn a_crowd_in_a_cage_gains_no_energy_and_stays_in() {
    assert_sound(18, 14..60);
}

#[test]
fn three_balls_in_the_corners_of_a_spinning_cage_gain_no_energy() {
    let mut world = world(0.9, 1.0);
    let motion = |position, velocity, heading_deg: f64, spin_deg_s: f64| Motion {
        heading: heading_deg.to_radians(),
        spin: spin_deg_s.to_radians(),
        ..moving(position, velocity)
    };
    let start = motion(
        (-0.884595852618837, -1.712889602533981),
        (-0.2629892353322225, -0.6658266468837744),
        226.5135263149513,
        195.91811090678306,
    );
    let cage = add(&mut world, cage(), 1e5, start);
    for (mass, motion) in [
        (
            2.5298381201802616,
            motion(
                (-1.241143274978774, 11.426004109677718),
                (-45.055397399168555, -1.8071744474198652),
                0.0,
                212.9960157493979,
            ),
        ),
        (
            309.10574709447866,
            motion(
                (-0.5458520740295231, -14.870728033906907),
                (44.73970161103708, 0.5416790552192127),
                0.0,
                198.87041397352087,
            ),
        ),
        (
            32.11557302077358,
            motion(
                (-0.5153647637452259, 10.738058401409363),
                (-42.909793093361664, 0.4564606469946343),
                0.0,
                144.40164342818161,
            ),
        ),
    ] {
        add(&mut world, Shape::ball(0.5), mass, motion);
    }
    assert_eq!(fault((world, cage), 120), None);
}
