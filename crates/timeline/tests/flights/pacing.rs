//! Warp, pause and lateness.

use std::time::Duration;

use periapse_game::{Action, CraftId, Order, ticks_in};
use periapse_timeline::{Restraint, Timeline, WARP_STEPS};

use crate::{BUDGET, Dice, EVERYTHING, FRAME, frame, frames, keys, open, slow_frame, start};

#[test]
fn a_second_at_each_warp_is_that_many_seconds() {
    for warp in WARP_STEPS {
        let mut timeline = start("[[rock]]\nradius = 1\nmass = 1\nvelocity = [1, 0]");
        timeline.pace_mut().set_warp(warp);
        frames(&mut timeline, 60);
        assert!((timeline.game().time() / warp - 1.0).abs() < 1e-6, "{warp}: {}", timeline.game().time());
    }
}

#[test]
fn the_picture_moves_evenly_between_ticks() {
    let mut timeline = open("orbit");
    timeline.pace_mut().set_warp(0.25);
    for count in 1..50 {
        timeline.frame(Duration::from_secs_f64(1.0 / 144.0), BUDGET, || Duration::ZERO);
        let shown = timeline.game().tick() as f64 + timeline.pace().fraction();
        assert!((shown - f64::from(count) * 30.0 / 144.0).abs() < 1e-5);
    }
}

#[test]
fn the_steps_end_at_both_ends() {
    let mut timeline = open("orbit");
    let pace = timeline.pace_mut();
    pace.set_warp(0.0);
    for step in WARP_STEPS {
        assert_eq!(pace.warp(), step);
        pace.faster();
    }
    for step in WARP_STEPS.into_iter().rev() {
        assert_eq!(pace.warp(), step);
        pace.slower();
    }
    assert_eq!(pace.warp(), 0.25);
}

#[test]
fn a_pause_stops_time_and_a_stall_does_not_make_it_leap() {
    let mut timeline = open("orbit");
    timeline.pace_mut().set_paused(true);
    frames(&mut timeline, 5);
    assert_eq!((timeline.game().tick(), timeline.is_running()), (0, false));
    timeline.pace_mut().set_paused(false);
    timeline.frame(Duration::from_secs(3600), BUDGET, || Duration::ZERO);
    assert_eq!(timeline.game().tick(), 30);
}

#[test]
fn late_frames_end_on_time_say_so_and_change_no_bits() {
    let mut timeline = start(EVERYTHING);
    timeline.pace_mut().set_warp(1e5);
    for _ in 0..10 {
        assert!(slow_frame(&mut timeline, Duration::from_millis(3)).work < BUDGET + Duration::from_millis(3));
    }
    assert_eq!(timeline.pace().restraint(), Some(Restraint::Late));
    assert!(timeline.pace().warp() < 5.0);

    let mut unhurried = start(EVERYTHING);
    unhurried.advance_until(timeline.game().tick());
    assert_eq!(timeline.game().hash(), unhurried.game().hash());
}

#[test]
fn a_warp_to_a_tick_stops_on_it() {
    let (mut timeline, tick) = (open("orbit"), ticks_in(86_400.0) + 7);
    timeline.pace_mut().warp_to(tick);
    let taken = (0..600).find(|_| {
        frame(&mut timeline);
        timeline.pace().destination().is_none()
    });
    assert!(taken.is_some_and(|frames| frames < 240), "{taken:?}");
    assert_eq!((timeline.game().tick(), timeline.pace().warp()), (tick, 1.0));
}

#[test]
fn the_warp_comes_down_before_a_predicted_impact() {
    let (mut timeline, impact) = (open("orbit"), ticks_in(5000.0));
    timeline.pace_mut().set_warp(1e8);
    timeline.pace_mut().set_impact(Some(impact));
    let mut frames = 0;
    while timeline.pace().warp() > 1.0 {
        frame(&mut timeline);
        frames += 1;
    }
    assert!(frames < 600, "the wait took {frames} frames");
    assert_eq!(timeline.pace().restraint(), Some(Restraint::Impact));
    assert!((ticks_in(9.0)..ticks_in(10.0)).contains(&(impact - timeline.game().tick())));
}

#[test]
fn a_flight_key_brings_a_high_warp_down_and_its_release_does_not() {
    let mut timeline = open("orbit");
    timeline.pace_mut().set_warp(1000.0);
    timeline.order(keys(0.0, 0.0));
    assert_eq!(timeline.pace().warp(), 1000.0);
    timeline.order(keys(1.0, 0.0));
    assert_eq!((timeline.pace().warp(), timeline.pace().restraint()), (1.0, Some(Restraint::Hand)));
}

#[test]
fn a_restart_has_the_same_start_unless_the_seed_is_new() {
    let mut timeline = start(EVERYTHING);
    let first = timeline.game().hash();
    frames(&mut timeline, 10);
    assert_eq!(timeline.restarted(None).unwrap().game().hash(), first);
    assert_ne!(timeline.restarted(Some(6)).unwrap().game().hash(), first);
}

#[test]
fn staging_brings_a_high_warp_down() {
    let mut timeline = open("liftoff");
    timeline.pace_mut().set_warp(1000.0);
    timeline.order(Order::new(CraftId(0), Action::Stage));
    assert_eq!((timeline.pace().warp(), timeline.pace().restraint()), (1.0, Some(Restraint::Hand)));
}

#[test]
fn a_slice_that_was_sized_for_a_coast_does_not_run_on_into_a_burn() {
    let mut timeline = start(
        r#"craft = [{ name = "a", class = "shuttle" }]
        order = [{ at = 1e6, craft = "a", do = "engines", level = 0.01 }]"#,
    );
    let ignition = ticks_in(1e6);
    timeline.pace_mut().warp_to(ignition);
    while timeline.pace().destination().is_some() {
        frame(&mut timeline);
    }
    timeline.pace_mut().set_warp(1e8);
    slow_frame(&mut timeline, BUDGET);
    assert!((1..=8).contains(&(timeline.game().tick() - ignition)), "{}", timeline.game().tick());
}

#[test]
fn live_frames_give_the_bits_of_the_orders_as_they_were_recorded() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut dice, mut timeline) = (folder.path().join("live.replay"), Dice::new(8), start(EVERYTHING));
    timeline.record_to(&path).unwrap();
    // Budgets so short that ticks are often still away when the next order, pause or rewind comes.
    let live_frame = |timeline: &mut Timeline, dice: &mut Dice| {
        timeline.live_frame(FRAME, Duration::from_micros(dice.pick(&[1, 400, 5000])));
    };
    while timeline.game().time() < 30.0 {
        match dice.below(40) {
            0..4 => timeline.order(keys(dice.pick(&[0.0, 1.0]), dice.pick(&[0.0, 1.0, -1.0]))),
            4..12 => timeline.pace_mut().set_warp(100.0),
            draw => {
                timeline.pace_mut().set_paused(draw == 12);
                timeline.set_rewinding(draw == 13);
            }
        }
        live_frame(&mut timeline, &mut dice);
    }
    timeline.finish();

    let mut played = open(&path);
    played.pace_mut().set_warp(20.0);
    while played.is_running() {
        live_frame(&mut played, &mut dice);
    }
    assert_eq!(played.playback().unwrap().divergence(), None);
    assert_eq!(played.game().hash(), timeline.game().hash());
}
