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
        let origin = Instant::now();
        let mut real = Duration::ZERO;
        for _ in 0..FRAMES {
            let began = origin.elapsed();
            timeline.frame(FRAME, BUDGET, || origin.elapsed());
            real += FRAME + (origin.elapsed() - began).saturating_sub(BUDGET);
        }
        let warp = timeline.game().time() / real.as_secs_f64();
        println!(
            "  {:<12} {warp:>12.0}×, simulating for {:.0}% of the time",
            scene.name,
            100.0 * origin.elapsed().div_duration_f64(real)
        );
    }
    Ok(())
}
