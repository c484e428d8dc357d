use fastrand::Rng;
use periapse_geometry::*;

use crate::oracle::*;

/// How far a sharp corner's rounding can put contact from the exact outlines', m.
const ROUNDING: f64 = 0.02;

struct Flight {
    shape: Shape,
    start: DVec2,
    velocity: DVec2,
    spin: f64,
}

impl Flight {
    /// It passes near the origin half a second on.
    fn random(rng: &mut Rng) -> Self {
        let top_speed = [30.0, 100.0, 6000.0][rng.usize(..3)];
        let velocity = in_square(rng, top_speed);
        let spin = if rng.bool() { between(rng, -12.0, 12.0) } else { 0.0 };
        Self { shape: random_shape(rng, 10.0), start: in_square(rng, 8.0) - velocity / 2.0, velocity, spin }
    }

    fn pose(&self, seconds: f64) -> Pose {
        Pose::new(self.start + self.velocity * seconds, self.spin * seconds)
    }

    fn sweep(&self) -> Sweep<'_> {
        Sweep::new(&self.shape, self.pose(0.0), self.velocity, self.spin)
    }
}

fn pairs_that_start_apart(seed: u64) -> impl Iterator<Item = (Flight, Flight)> {
    let mut rng = Rng::with_seed(seed);
    std::iter::repeat_with(move || (Flight::random(&mut rng), Flight::random(&mut rng)))
        .filter(|(a, b)| !overlap(&a.shape, a.pose(0.0), &b.shape, b.pose(0.0)))
}

/// When the exact outlines first meet, by steps that are each too short to pass it.
fn slow_time_of_impact(a: &Flight, b: &Flight) -> Option<f64> {
    let rim_speed = |flight: &Flight| flight.spin.abs() * flight.shape.bounding_radius();
    let top_speed = a.velocity.distance(b.velocity) + rim_speed(a) + rim_speed(b);
    let mut seconds = 0.0;
    while seconds < 1.0 {
        let gap = slow_distance(&a.shape, a.pose(seconds), &b.shape, b.pose(seconds));
        if gap < 1e-5 {
            return Some(seconds);
        }
        seconds += gap / top_speed;
    }
    None
}

#[test]
fn time_of_impact_agrees_with_brute_force() {
    let (mut hits, mut on_time) = (0, 0);
    for (case, (a, b)) in pairs_that_start_apart(1).take(500).enumerate() {
        let (found, exact) = (time_of_impact(&a.sweep(), &b.sweep(), 1.0), slow_time_of_impact(&a, &b));
        let Some(exact) = exact else {
            assert_eq!(found, None, "case {case} is a miss");
            continue;
        };
        // Rounded corners can let a graze by, so what must hold is that nothing sinks in before the impact.
        let end = found.unwrap_or(1.0);
        for step in 0..=400 {
            let seconds = exact + (end - exact) * (f64::from(step) / 400.0) * (f64::from(step) / 400.0);
            assert!(
                !interpenetrate(&a.shape, a.pose(seconds), &b.shape, b.pose(seconds)),
                "case {case} tunnels"
            );
        }
        assert!(
            found.is_none() || slow_distance(&a.shape, a.pose(end), &b.shape, b.pose(end)) < 1e-3,
            "case {case}"
        );
        hits += 1;
        on_time += usize::from((end - exact).abs() * a.velocity.distance(b.velocity) < ROUNDING);
    }
    assert!(hits > 200 && on_time * 100 >= hits * 97, "{on_time} of {hits}");
}

#[test]
fn clear_time_is_never_late_however_the_motion_strays() {
    let mut rng = Rng::with_seed(3);
    for (case, (a, mut b)) in pairs_that_start_apart(2).take(3000).enumerate() {
        // Most of the way there, where the outlines and not the circles decide.
        let start = time_of_impact(&a.sweep(), &b.sweep(), 1.0)
            .map_or(0.0, |seconds| seconds * between(&mut rng, 0.9, 0.9999));
        let stray = in_square(&mut rng, 3.0) * f64::from(rng.u8(..2));
        let uncertainty = Uncertainty { speed: stray.length(), acceleration: 0.0 };
        let clear = clear_time(&a.sweep().after(start), &b.sweep().after(start), uncertainty, 1.0);
        (b.start, b.velocity) = (b.start - stray * start, b.velocity + stray);
        assert!(clear > 0.0, "case {case}");
        assert_eq!(
            time_of_impact(&a.sweep().after(start), &b.sweep().after(start), clear),
            None,
            "case {case}"
        );
    }
}

#[test]
fn sliding_along_a_face_is_no_impact_until_the_wall_at_its_end() {
    let floor = [(0.0, -1.0), (101.0, -1.0), (101.0, 5.0), (100.0, 5.0), (100.0, 0.0), (0.0, 0.0)];
    let floor = Shape::polygon(polygon(&floor).unwrap());
    let sledge = Shape::polygon(polygon(&[(-3.0, 0.0), (-1.0, 0.0), (-1.0, 1.0), (-3.0, 1.0)]).unwrap());
    let still = Sweep::new(&floor, Pose::IDENTITY, DVec2::ZERO, 0.0);
    let sliding = Sweep::new(&sledge, Pose::new(DVec2::new(2.0, 0.0), 0.0), DVec2::new(1000.0, 0.0), 0.0);
    assert!((time_of_impact(&still, &sliding, 1.0).unwrap() - 0.099).abs() < 1e-8);
}
