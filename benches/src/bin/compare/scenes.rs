//! The built-in scenes, with every rule of the game running.

use std::time::{Duration, Instant};

use periapse_game::{Action, Controls, Game, Motion, Object, Order, TICKS_PER_SECOND, WeaponKind};
use periapse_scene::{BuiltInKind, Source, built_ins};
use periapse_timeline::{Timeline, WARP_STEPS};
use rapier2d_f64::prelude::{ColliderBuilder, PhysicsWorld, SharedShape};

use crate::Outcome;
use crate::overlaps::parry_shape;
use crate::rapier::{empty_world, sleepless_body};
use crate::timing::{print_ratio, time};

const SATURN_TICKS: u64 = 60 * TICKS_PER_SECOND as u64;
/// A frame at 60 Hz, and the share of it that the game gives to simulating.
const FRAME: Duration = Duration::from_micros(16_667);
const BUDGET: Duration = Duration::from_millis(10);
const FRAMES: u32 = 600;

pub(crate) fn compare_saturn() -> Outcome {
    let start = Source::open("saturn")?.into_game()?;
    let mut peer = rapier_world(&start)?;
    let theirs = time(|| (0..SATURN_TICKS).for_each(|_| peer.step())) / SATURN_TICKS as f64;
    let mut fighting = start.clone();
    start_a_fight(&mut fighting);
    for (name, mut game) in
        [("saturn, left alone: a tick", start), ("saturn, burning and firing: a tick", fighting)]
    {
        let ours =
            time(|| (1..=SATURN_TICKS).for_each(|tick| game.advance_until(tick))) / SATURN_TICKS as f64;
        print_ratio(name, ours, "rapier", theirs);
        println!(
            "    {} bodies at the end, after {} impacts",
            game.world().body_count(),
            game.impact_count()
        );
    }
    Ok(())
}

/// The player burns, turns, and holds the railgun's trigger down.
fn start_a_fight(game: &mut Game) {
    let controls = Controls { forward: 0.2, turn: 0.02, ..Controls::default() };
    if let Some(player) = game.player() {
        for action in [Action::Controls(controls), Action::Arm(WeaponKind::Railgun), Action::Trigger(true)] {
            game.give(Order::new(player, action));
        }
    }
}

/// The same bodies, in the player's frame because rapier caps speeds. It is spared gravity and the game's rules.
fn rapier_world(game: &Game) -> Result<PhysicsWorld, &'static str> {
    let origin = game.fleet().next().ok_or("the scene has no craft")?.object().motion();
    let mut peer = empty_world(false);
    let collider = |object: Object| {
        let shape =
            object.shape()?.as_polygon().map_or_else(|| SharedShape::ball(object.radius()), parry_shape);
        Some((object.motion(), ColliderBuilder::new(shape).mass(object.mass())))
    };
    for (motion, collider) in game.objects().filter_map(collider) {
        let (position, velocity) = (motion.position - origin.position, motion.velocity - origin.velocity);
        peer.insert(sleepless_body(Motion { position, velocity, ..motion }), collider);
    }
    Ok(peer)
}

/// Asks each scene for the top warp, through the game's own pacing and rewind history, and prints what it gets.
pub(crate) fn list_top_warps() -> Outcome {
    for scene in built_ins().filter(|built_in| built_in.kind == BuiltInKind::Scene) {
        let mut timeline = Timeline::open(Source::open(scene.name)?)?;
        timeline.pace_mut().set_warp(WARP_STEPS[WARP_STEPS.len() - 1]);
        let (origin, mut working, mut longest) = (Instant::now(), Duration::ZERO, Duration::ZERO);
        let mut elapsed = FRAME;
        for _ in 0..FRAMES {
            let began = Instant::now();
            timeline.live_frame(elapsed, BUDGET);
            let work = began.elapsed();
            (working, longest) = (working + work, longest.max(work));
            // The rest of the frame really passes, since a slow tick goes on in it. Drawing takes its whole share.
            std::thread::sleep(FRAME - work.min(BUDGET));
            elapsed = began.elapsed();
        }
        println!(
            "  {:<12} {:>12.0}×, simulating for {:>3.0}% of the time, longest frame {:>5.1} ms ({:.1}× its share)",
            scene.name,
            timeline.game().time() / origin.elapsed().as_secs_f64(),
            100.0 * working.div_duration_f64(origin.elapsed()),
            1e3 * longest.as_secs_f64(),
            longest.div_duration_f64(BUDGET),
        );
    }
    Ok(())
}
