//! Flights through time: warp, saves, recordings and rewind. Every clock here is made up.

mod forge;
mod generated;
mod mutation;
mod pacing;
mod recording;
mod rewinding;
mod saving;

use std::time::Duration;

use periapse_game::{Action, Controls, CraftId, Order};
use periapse_scene::Source;
use periapse_timeline::{Frame, Timeline};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

const EVERYTHING: &str = include_str!("../scenes/everything.toml");
const FRAME: Duration = Duration::from_nanos(16_666_667);
const BUDGET: Duration = Duration::from_millis(8);

fn open(source: impl AsRef<std::path::Path>) -> Timeline {
    Timeline::open(Source::open(source).unwrap_or_else(|fault| panic!("{fault}"))).unwrap()
}

fn start(text: &str) -> Timeline {
    Source::from_bytes("scene", text.as_bytes())
        .and_then(Timeline::open)
        .unwrap_or_else(|fault| panic!("{fault}\n{text}"))
}

/// A frame on a machine so fast that its clock never moves.
fn frame(timeline: &mut Timeline) -> Frame {
    timeline.frame(FRAME, BUDGET, || Duration::ZERO)
}

/// A frame on a machine on which each slice of ticks takes that long.
fn slow_frame(timeline: &mut Timeline, slice: Duration) -> Frame {
    let mut now = Duration::ZERO;
    timeline.frame(FRAME, BUDGET, || {
        now += slice;
        now
    })
}

fn frames(timeline: &mut Timeline, count: usize) {
    (0..count).for_each(|_| drop(frame(timeline)));
}

fn keys(forward: f32, turn: f32) -> Order {
    Order::new(CraftId(0), Action::Controls(Controls { forward, turn, ..Controls::default() }))
}

/// Flies for so many real seconds, changing the keys that are held about four times a second.
fn fly_by_hand(timeline: &mut Timeline, seconds: usize, dice: &mut Dice) {
    for _ in 0..60 * seconds {
        if dice.below(15) == 0 {
            timeline.order(keys(dice.pick(&[0.0, 0.0, 0.0, 1.0, -1.0]), dice.pick(&[0.0, 1.0, -1.0])));
        }
        frame(timeline);
    }
}

struct Dice(Pcg64Mcg);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    fn below(&mut self, limit: usize) -> usize {
        (self.0.next_u64() % limit as u64) as usize
    }

    fn between(&mut self, least: f64, most: f64) -> f64 {
        least + (most - least) * self.below(1_000_000) as f64 / 1e6
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}
