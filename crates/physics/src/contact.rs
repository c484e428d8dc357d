//! Contact within one tick, in order of time.
//!
//! Each awake pair is swept for the moment at which it touches and closes. The earliest such *meeting* is resolved,
//! the bodies that it moved are swept again from there, and so on until the tick is used up. No time is lost, and
//! a slug can ricochet several times in one tick.
//!
//! - A fast meeting is a **bounce** of that pair alone, which is why a row of touching balls passes a blow along.
//! - A slow one is a **press**: everything that touches it, directly or not, is solved together with no bounce.
//!
//! Nothing is remembered from tick to tick, so there is no stored force to save, or to go stale.

mod context;
mod factor;
mod footing;
mod island;
mod response;
mod solver;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use periapse_geometry::time_of_impact;

pub(crate) use self::context::Stage;
use self::island::Island;
use self::solver::Solver;
use crate::broad::Broad;
use crate::handle::Index;
use crate::pair::{Pair, Solid};
use crate::state::State;
use crate::{CelestialId, Event, Impact};

/// A pair that bounces this often in a tick is being squeezed, and is solved with all that touches it.
const LONE_BOUNCES: u32 = 8;
/// After this many it no longer bounces. An elastic body trapped by a million times its mass needs 3,142.
const MOST_BOUNCES: u32 = 4096;
/// A pair that has been pressed this often in a tick is left alone for a part of it.
const MOST_PRESSES: u32 = 16;
/// It gets this many more for each radian that it turns in the tick: a grinding corner sinks by the square of that.
const PRESSES_PER_RADIAN: f64 = 256.0;
/// The last few go without friction, which can leave a wedge with no solution, so that nothing is crushed through.
const SLIPPERY_PRESSES: u32 = 4;
const LEFT_ALONE_TICKS: f64 = 1.0 / 8.0;

/// Room to work in, kept from tick to tick so that none is allocated.
#[derive(Clone, Debug, Default)]
pub(crate) struct Contacts {
    awake: Vec<Pair>,
    meetings: BinaryHeap<Reverse<Meeting>>,
    #[allow(clippy::disallowed_types, reason = "it is only looked up, and keeps its room when cleared")]
    tallies: std::collections::HashMap<Pair, Tally>,
    island: Island,
    solver: Solver,
    sensed: Vec<(Index, Index)>,
    settling: Vec<(Index, CelestialId)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Meeting {
    /// Seconds into the tick. They are never negative, so their bits sort as they do.
    time_bits: u64,
    pair: Pair,
    serial: u32,
}

/// What a pair has been through in this tick.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    bounces: u32,
    presses: u32,
    has_impact: bool,
    /// Where its impact is among the events.
    event: Option<usize>,
}

impl Contacts {
    /// Within a tick: resolves all its meetings.
    pub(crate) fn resolve_tick(&mut self, mut stage: Stage) {
        if !self.tallies.is_empty() {
            self.tallies.clear();
        }
        stage.broad.begin_tick(stage.state, &mut self.awake);
        self.sweep_awake(&stage, 0.0);
        while let Some(Reverse(meeting)) = self.meetings.pop() {
            if stage.broad.is_current(meeting.pair, meeting.serial) {
                self.resolve(&mut stage, meeting.pair, f64::from_bits(meeting.time_bits));
            }
        }
    }

    /// Once the clock has moved on: lays to rest what has settled, and reads the sensors.
    pub(crate) fn finish_tick(&mut self, state: &mut State, broad: &mut Broad, events: &mut Vec<Event>) {
        for (root, ground) in self.settling.drain(..) {
            footing::lay_to_rest(state, broad, root, ground, events);
        }
        self.sensed.sort_unstable();
        self.sensed.dedup();
        for (a, b) in self.sensed.drain(..) {
            state.sense(a, b, events);
        }
    }

    fn sweep_awake(&mut self, stage: &Stage, seconds: f64) {
        while let Some(pair) = self.awake.pop() {
            self.sensed.extend(stage.state.sensed(pair).map(|other| (pair.a, other)));
            if stage.state.collide(pair) {
                self.expect(stage, pair, next_meeting(stage.state, pair, seconds));
            }
        }
    }

    fn expect(&mut self, stage: &Stage, pair: Pair, time: Option<f64>) {
        let meeting =
            |time: f64| Reverse(Meeting { time_bits: time.to_bits(), pair, serial: stage.broad.serial() });
        self.meetings.extend(time.map(meeting));
    }

    fn resolve(&mut self, stage: &mut Stage, pair: Pair, seconds: f64) {
        self.island.begin(stage, pair, seconds);
        let tally = self.tallies.entry(pair).or_default();
        let is_bounce = self.island.is_bouncing();
        *(if is_bounce { &mut tally.bounces } else { &mut tally.presses }) += 1;
        let Tally { bounces, presses, .. } = *tally;

        let turning = self.island.fastest_spin() * stage.state.now().dt;
        let most_presses = MOST_PRESSES + ((PRESSES_PER_RADIAN * turning) as u32).min(MOST_BOUNCES);
        let (tries, most) =
            if is_bounce { (bounces, MOST_BOUNCES + most_presses) } else { (presses, most_presses) };
        let is_left_alone = tries > most;
        if !is_left_alone {
            let is_lone = is_bounce && bounces <= LONE_BOUNCES;
            if !is_lone {
                self.island.spread(stage, pair, is_bounce);
            }
            self.note_impacts(stage);
            let restitution =
                (is_bounce && bounces <= MOST_BOUNCES).then_some(stage.state.settings.restitution);
            let friction = if tries + SLIPPERY_PRESSES > most { 0.0 } else { stage.state.settings.friction };
            if self.island.respond(&mut self.solver, restitution, friction) {
                self.island.apply(stage, !is_lone);
                footing::judge(&self.island, stage, !is_bounce, &mut self.settling);
                stage.broad.redraw(stage.state, seconds, &mut self.awake);
                self.sweep_awake(stage, seconds);
                if !stage.broad.is_current(pair, stage.broad.serial() - 1) {
                    return;
                }
            }
        }
        // Neither of the pair was moved, so its sweep must be taken up by hand, and must get somewhere.
        let later = || next_meeting(stage.state, pair, seconds + LEFT_ALONE_TICKS * stage.state.now().dt);
        let next = next_meeting(stage.state, pair, seconds);
        self.expect(stage, pair, if is_left_alone || next == Some(seconds) { later() } else { next });
    }

    fn note_impacts(&mut self, stage: &mut Stage) {
        for touches in self.island.impacts() {
            let pair = touches[0].pair;
            let tally = self.tallies.entry(pair).or_default();
            stage.state.impact_count += u64::from(!std::mem::replace(&mut tally.has_impact, true));
            let is_reported =
                |solid: Solid| solid.as_body().is_ok_and(|index| stage.state.body(index).is_reported);
            if !is_reported(Solid::body(pair.a)) && !is_reported(pair.b) {
                continue;
            }
            let impact = self.island.describe(touches, stage.state, &mut self.solver);
            match tally.event.map(|place| &mut stage.events[place]) {
                Some(Event::Impact(earlier)) => *earlier = harder(*earlier, impact),
                _ => {
                    tally.event = Some(stage.events.len());
                    stage.events.push(Event::Impact(impact));
                }
            }
        }
    }
}

fn harder(earlier: Impact, later: Impact) -> Impact {
    if later.energy > earlier.energy { later } else { earlier }
}

/// When in this tick, from `seconds` on, a pair touches and closes.
fn next_meeting(state: &State, pair: Pair, seconds: f64) -> Option<f64> {
    let left = state.now().dt - seconds;
    if left <= 0.0 {
        return None;
    }
    let (shape_a, a) = state.solid_in_tick(Solid::body(pair.a), seconds);
    let (shape_b, b) = state.solid_in_tick(pair.b, seconds);
    time_of_impact(&a.sweep_from(&a, shape_a), &b.sweep_from(&a, shape_b), left).map(|time| seconds + time)
}
