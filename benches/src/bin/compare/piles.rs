//! Piles beside rapier, which has its default settings, sleep included, but our length of tick.

use periapse_benches::{Heap, Holder, TICKS_PER_SECOND};
use periapse_physics::{DVec2, Pose, Settings, Shape};
use rapier2d_f64::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, SharedShape};

use crate::Outcome;
use crate::rapier::{empty_world, vector};
use crate::timing::{print_ratio, time};

/// Overlaps are measured after each so many ticks, outside the timing.
const SAMPLE_TICKS: u64 = 10;

#[derive(Default)]
struct Run {
    seconds: f64,
    deepest: f64,
    /// Of all the overlaps at a sample, on average.
    total: f64,
    poses: Vec<Pose>,
}

impl Run {
    fn sample(&mut self, heap: &Heap, poses: Vec<Pose>, samples: u64) {
        let overlaps = heap.overlaps(&poses);
        self.deepest = overlaps.iter().copied().fold(self.deepest, f64::max);
        self.total += overlaps.iter().sum::<f64>() / samples as f64;
        self.poses = poses;
    }
}

pub(crate) fn compare() -> Outcome {
    let works = [
        ("1,000 boxes dropped on the Moon, 4 s", Heap::dropped(1000), 4),
        ("a pyramid of 5,050 on the Moon, 4 s", Heap::pyramid(100), 4),
        ("30 bodies in a turning drum, 60 s", Heap::tumbled(30), 60),
        ("1,000 bodies in a turning drum, 10 s", Heap::tumbled(1000), 10),
    ];
    for (name, heap, seconds) in works {
        let ((mut world, bodies), (mut peer, handles)) = (heap.world(), rapier_world(&heap));
        let (mut ours, mut theirs, samples) =
            (Run::default(), Run::default(), seconds * TICKS_PER_SECOND / SAMPLE_TICKS);
        // In turns, so that a slow spell of the machine falls on both.
        for _ in 0..samples {
            ours.seconds += time(|| (0..SAMPLE_TICKS).for_each(|_| world.step()));
            theirs.seconds += time(|| (0..SAMPLE_TICKS).for_each(|_| peer.step()));
            ours.sample(&heap, bodies.iter().map(|&id| world.motion(id).pose()).collect(), samples);
            let pose = |&handle: &RigidBodyHandle| {
                let body = &peer.bodies[handle];
                Pose::new(DVec2::new(body.translation().x, body.translation().y), body.rotation().angle())
            };
            theirs.sample(&heap, handles.iter().map(pose).collect(), samples);
        }
        print_ratio(name, ours.seconds, "rapier", theirs.seconds);
        let both = |measure: &dyn Fn(&Run) -> f64| {
            format!("{:.2} against {:.2} mm", 1e3 * measure(&ours), 1e3 * measure(&theirs))
        };
        println!(
            "    deepest overlap {}; for each body {}",
            both(&|run| run.deepest),
            both(&|run| run.total / bodies.len() as f64)
        );
        match &heap.holder {
            Holder::Moon if name.contains("pyramid") => {
                let drift = |run: &Run| {
                    run.poses
                        .iter()
                        .zip(&heap.bodies)
                        .map(|(pose, start)| pose.position.distance(start.1))
                        .fold(0.0, f64::max)
                };
                println!("    greatest drift {}", both(&drift));
            }
            Holder::Drum { wall, .. }
                if ours.poses.iter().any(|pose| pose.position.length() > wall[0][0].length()) =>
            {
                return Err("a body has left the drum".into());
            }
            _ => {}
        }
    }
    Ok(())
}

fn convex(corners: &[DVec2]) -> SharedShape {
    SharedShape::convex_hull(&Vec::from_iter(corners.iter().copied().map(vector))).expect("it has an area")
}

/// A rectangle is given to rapier as one, since it has a quicker path for those.
fn shape_for_rapier(shape: &Shape) -> SharedShape {
    match shape.as_polygon().map(|outline| outline.vertices()) {
        None => SharedShape::ball(shape.bounding_radius()),
        Some([corner, _, _, _]) => SharedShape::cuboid(corner.x.abs(), corner.y.abs()),
        Some(corners) => convex(corners),
    }
}

fn rapier_world(heap: &Heap) -> (PhysicsWorld, Vec<RigidBodyHandle>) {
    let (mut peer, settings) = (empty_world(false), Settings::default());
    peer.gravity = vector(heap.gravity());
    let collider =
        |shape| ColliderBuilder::new(shape).restitution(settings.restitution).friction(settings.friction);
    match &heap.holder {
        Holder::Moon => {
            let ground = RigidBodyBuilder::fixed().translation(vector(DVec2::NEG_Y));
            peer.insert(ground, collider(SharedShape::cuboid(500.0, 1.0)));
        }
        Holder::Drum { wall, spin } => {
            let sides = wall.windows(2).map(|ends| (Default::default(), convex(ends.as_flattened())));
            let drum = RigidBodyBuilder::kinematic_velocity_based().angvel(*spin);
            peer.insert(drum, collider(SharedShape::compound(sides.collect())));
        }
    }
    let shapes: Vec<_> = heap.shapes.iter().map(shape_for_rapier).collect();
    let add = |&(shape, position): &(usize, DVec2)| {
        let body = RigidBodyBuilder::dynamic().translation(vector(position));
        peer.insert(body, collider(shapes[shape].clone()).mass(Heap::MASS)).0
    };
    let handles = heap.bodies.iter().map(add).collect();
    (peer, handles)
}
