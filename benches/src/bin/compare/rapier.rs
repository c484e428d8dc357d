use periapse_benches::{Field, TICKS_PER_SECOND};
use periapse_physics::{DVec2, Motion, World};
use rapier2d_f64::prelude::*;

use crate::Outcome;
use crate::timing::{print_ratio, time, time_steps};

/// From a cold start, so that each engine pays for its first broad phase.
const TICKS: u64 = 10 * TICKS_PER_SECOND;
/// A ratio counts only if the engines lose about the same share of the kinetic energy.
const ENERGY_AGREEMENT: f64 = 0.05;

pub(crate) fn compare() -> Outcome {
    for (fill, speed) in [(0.01, 1.0), (0.2, 10.0)] {
        let field = Field::drifting(10_000, fill, speed);
        let mut world = field.world(false);
        let start = energy(&world);
        let ours = time_steps(&mut world, TICKS);
        let our_share = energy(&world) / start;
        for (name, is_tuned) in [("rapier", false), ("rapier, tuned", true)] {
            let mut peer = rapier_world(&field, is_tuned);
            let theirs = time(|| (0..TICKS).for_each(|_| peer.step())) / TICKS as f64;
            let share = peer.bodies.iter().map(|(_, body)| body.kinetic_energy()).sum::<f64>() / start;
            print_ratio(
                &format!("10,000 rocks, {}% fill, {speed} m/s: a tick", 100.0 * fill),
                ours,
                name,
                theirs,
            );
            println!(
                "    energy left: {our_share:.4} against {share:.4}, after {} impacts",
                world.impact_count()
            );
            if (share / our_share - 1.0).abs() > ENERGY_AGREEMENT {
                return Err("the engines did different work".into());
            }
        }
    }
    Ok(())
}

fn energy(world: &World) -> f64 {
    let twice = |id| {
        let Motion { velocity, spin, .. } = world.motion(id);
        world.mass(id) * velocity.length_squared() + world.inertia(id) * spin * spin
    };
    world.bodies().map(twice).sum::<f64>() / 2.0
}

pub(crate) fn vector(from: DVec2) -> Vector {
    Vector::new(from.x, from.y)
}

/// With no gravity and at our tick rate. Tuned, it has one solver iteration and no continuous collision detection.
pub(crate) fn empty_world(is_tuned: bool) -> PhysicsWorld {
    let mut peer = PhysicsWorld::new();
    peer.gravity = Vector::ZERO;
    peer.integration_parameters.dt = 1.0 / TICKS_PER_SECOND as f64;
    if is_tuned {
        peer.integration_parameters.num_solver_iterations = 1;
        peer.integration_parameters.max_ccd_substeps = 0;
    }
    peer
}

pub(crate) fn sleepless_body(Motion { position, velocity, heading, spin }: Motion) -> RigidBodyBuilder {
    let body = RigidBodyBuilder::dynamic().translation(vector(position)).rotation(heading);
    body.linvel(vector(velocity)).angvel(spin).can_sleep(false)
}

fn rapier_world(field: &Field, is_tuned: bool) -> PhysicsWorld {
    let mut peer = empty_world(is_tuned);
    let shapes: Vec<_> = field.outlines.iter().map(crate::overlaps::parry_shape).collect();
    for rock in &field.rocks {
        let collider = ColliderBuilder::new(shapes[rock.outline].clone()).mass(rock.mass);
        peer.insert(
            sleepless_body(rock.motion),
            collider.restitution(Field::RESTITUTION).friction(Field::FRICTION),
        );
    }
    peer
}
