//! Running time back.

use std::collections::BTreeMap;
use std::time::Duration;

use periapse_game::{Action, CraftId, CraftSpec, DVec2, NewCraft, Order, Placement, Tick, ticks_in};
use periapse_timeline::Timeline;

use crate::recording::{assert_plays_back, recorded};
use crate::{Dice, EVERYTHING, fly_by_hand, frame, frames, keys, open, slow_frame, start};

/// Holds the key until the game is at or before that tick, and returns the number of frames.
pub(crate) fn rewind_to(timeline: &mut Timeline, tick: Tick) -> usize {
    timeline.set_rewinding(true);
    let count = (1..5000).find(|_| {
        frame(timeline);
        timeline.game().tick() <= tick
    });
    timeline.set_rewinding(false);
    count.expect("it gets there")
}

#[test]
fn the_recent_past_goes_by_smoothly_through_the_states_that_were_flown() {
    let (mut timeline, mut reference) = (start(EVERYTHING), start(EVERYTHING));
    let mut hashes = BTreeMap::new();
    for tick in 0..ticks_in(8.0) {
        reference.advance_until(tick);
        if tick % 2 == 0 {
            if tick % 70 == 10 {
                let order = keys(0.0, (tick % 3) as f32 - 1.0);
                timeline.order(order.clone());
                reference.order(order);
            }
            frame(&mut timeline);
        }
        hashes.insert(tick, reference.game().hash());
    }
    timeline.set_rewinding(true);
    for _ in 0..120 {
        let before = timeline.game().tick();
        assert!(frame(&mut timeline).has_jumped);
        let now = timeline.game().tick();
        assert!((1..=8).contains(&(before - now)), "from {before} to {now}");
        // A snapshot may be from just before an order of its tick.
        assert!(now % 70 == 10 || timeline.game().hash() == hashes[&now], "at {now}");
    }
}

#[test]
fn it_reaches_the_start_of_a_long_flight_within_its_budget() {
    let (mut timeline, budget) = (open("orbit"), 2 << 20);
    let first = timeline.game().hash();
    timeline.set_rewind_budget(budget);
    fly_by_hand(&mut timeline, 30, &mut Dice::new(1));
    timeline.order(keys(0.0, 0.0));
    timeline.pace_mut().set_warp(20.0);
    frames(&mut timeline, 60 * 30);
    assert!((budget / 2..=budget).contains(&timeline.rewind_bytes()));
    assert!(rewind_to(&mut timeline, 0) < 60 * 8);
    assert_eq!(timeline.game().hash(), first);
}

#[test]
fn where_simulating_again_is_too_slow_it_goes_from_snapshot_to_snapshot() {
    let (mut timeline, slice) = (open("orbit"), Duration::from_millis(40));
    timeline.set_rewind_budget(300 << 10);
    (0..1800).for_each(|_| drop(slow_frame(&mut timeline, slice)));
    timeline.set_rewinding(true);
    let ticks: Vec<Tick> = (0..600)
        .map(|_| {
            assert!(
                slow_frame(&mut timeline, slice).work <= slice,
                "a frame takes one slice, so input stays live"
            );
            timeline.game().tick()
        })
        .collect();
    assert!(ticks.iter().rev().is_sorted() && ticks[599] == 0, "{ticks:?}");
}

#[test]
fn a_flight_with_warps_and_rewinds_plays_back_to_the_same_hash() {
    for seed in 0..4 {
        let ((mut timeline, path, _folder), mut dice) = (recorded(start(EVERYTHING)), Dice::new(seed));
        for _ in 0..5 {
            let seconds = dice.below(13);
            fly_by_hand(&mut timeline, seconds, &mut dice);
            timeline.pace_mut().set_warp(dice.pick(&[0.25, 5.0, 20.0]));
            frames(&mut timeline, 20);
            timeline.set_rewinding(true);
            frames(&mut timeline, dice.below(250));
            timeline.set_rewinding(false);
            timeline.pace_mut().set_warp(1.0);
        }
        frames(&mut timeline, 150);
        timeline.wait_for_files();
        let mut unfinished = open(&path);
        unfinished.advance_until(Tick::MAX);
        assert!(unfinished.playback().unwrap().is_exact() && timeline.was_rewound());
        assert_plays_back(timeline, &path);
    }
}

#[test]
fn a_save_remembers_that_time_was_run_back() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut timeline) = (folder.path().join("a.save"), open("orbit"));
    timeline.set_rewinding(true);
    frames(&mut timeline, 5);
    timeline.set_rewinding(false);
    assert!(!timeline.was_rewound(), "there was nothing to undo");
    frames(&mut timeline, 60);
    rewind_to(&mut timeline, 60);
    timeline.to_save().write(&path).unwrap();
    assert!(open(&path).was_rewound());
}

#[test]
fn craft_that_come_and_go_are_rewound_and_recorded() {
    let (mut timeline, path, _folder) = recorded(start(EVERYTHING));
    let spawn = |class: &str| {
        let spec =
            CraftSpec::new("Relief", class, Placement::beside("Tug", DVec2::new(0.0, 300.0), DVec2::ZERO));
        let shuttle = open("orbit").game().scenario().classes["shuttle"].clone();
        Order::new(CraftId(0), Action::Spawn(Box::new(NewCraft::new(spec).with_class(shuttle))))
    };
    let class_of =
        |timeline: &Timeline, name| Some(timeline.game().find(name)?.craft()?.class_name().to_owned());
    frames(&mut timeline, 60);
    timeline.order(spawn("first"));
    timeline.order(Order::new(CraftId(1), Action::Remove));
    frames(&mut timeline, 60);
    assert_eq!([class_of(&timeline, "Relief"), class_of(&timeline, "Depot")], [Some("first".into()), None]);

    rewind_to(&mut timeline, 100);
    assert_eq!([class_of(&timeline, "Relief"), class_of(&timeline, "Depot")], [None, Some("depot".into())]);
    timeline.order(spawn("second"));
    timeline.order(Order::new(CraftId(3), Action::Remove));
    fly_by_hand(&mut timeline, 12, &mut Dice::new(0));
    assert_eq!([class_of(&timeline, "Relief"), class_of(&timeline, "Lander")], [Some("second".into()), None]);
    assert_plays_back(timeline, &path);
}
