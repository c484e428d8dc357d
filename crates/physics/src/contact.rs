//! Continuous collision detection within one tick, in order of time.
//!
//! Each awake pair is swept for its time of impact: the moment at which it touches and closes. The earliest such
//! *meeting* is resolved, the bodies that it moved are swept again from there, and so on until the tick is used up.
//! No time is lost, and a slug can ricochet several times in one tick.
//!
//! - A fast meeting is a **bounce** of that pair alone, which is why a row of touching balls passes a blow along.
//! - A slow one is a **press**: everything that touches it, directly or not, is solved together with no bounce.
//!
//! Nothing is remembered from tick to tick. That is exact for a few bodies, and far too slow for many that lean on each
//! other, so those are handed to a [`pile`].
//!
//! # Why nothing tunnels
//!
//! Within a tick each root moves along a straight chord at a steady spin, which is the motion that `time_of_impact`
//! assumes. The invariant is that every pair which can meet in the rest of the tick, as things now move, has that
//! meeting in the queue. The broad phase and the first sweeps establish it. Nothing can meet before the earliest
//! entry, so it is safe to go on to that. Resolving it changes the chords of some bodies: their entries go stale,
//! and the broad phase gives all their pairs to be swept again, which restores the invariant.
//!
//! There are three exceptions:
//!
//! - So that the tick ends, a pair that has used up its presses, or that still closes though the solver moves
//!   neither body, is not swept for the next [`SKIP_TICKS`]. If it would sink far meanwhile, a pile takes it over.
//! - A part of a spinning assembly is swept along its tangent, though it goes round the root. After a time t it is
//!   off by up to ω² r t²/2, for the spin ω and its distance r from the root. That is 0.35 mm in a tick of 1/120 s
//!   at 1 rad/s and 10 m, but as deep as a skin at 2.4 rad/s.
//! - The chord is not quite the true path. A graze that is shallower than a dt²/8, for a relative acceleration a,
//!   may be missed.

mod cholesky;
mod context;
mod island;
mod momentum;
mod narrow;
mod pile;
mod response;
mod rest;
mod solver;
mod tally;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub(crate) use self::context::TickContext;
use self::island::Island;
use self::narrow::Placed;
use self::pile::{LARGE_CROWD, MIN_CROWD, Piles};
use self::solver::Solver;
use self::tally::{Counts, Tally};
use crate::broad::BroadPhase;
use crate::handle::Index;
use crate::pair::{Pair, Solid};
use crate::ride::Ground;
use crate::state::State;
use crate::{Event, Tick};

/// A pair that bounces this often in a tick is being squeezed, and is solved with all that touches it.
const MAX_PAIRWISE_BOUNCES: u32 = 8;
/// After this many it no longer bounces. An elastic body between a wall and n times its mass has about π √n
/// collisions, which for a million is 3,142.
const MAX_BOUNCES: u32 = 4096;
/// A pair that has been pressed more often than this in a tick is skipped for a part of it.
const MAX_PRESSES: u32 = 16;
/// It gets this many more for each radian that it turns in the tick: a grinding corner sinks by the square of that.
const PRESSES_PER_RADIAN: f64 = 256.0;
/// The last few go without friction, which can leave a wedge with no solution, so that nothing is crushed through.
const FRICTIONLESS_PRESSES: u32 = 4;
/// How long a skipped pair goes unswept.
const SKIP_TICKS: f64 = 1.0 / 8.0;
/// If it would sink farther than this meanwhile, m, it is handed to a pile. A sweep loses a corner that is past its skin.
const MAX_SINKING: f64 = 2e-4;
/// Bodies that lean on something look for a crowd round them on one tick in so many.
const CROWD_TICKS: Tick = 4;
/// A root that is solved with its island so often in one tick is being jostled, if the ground or a body so many times its
/// size holds it. A clump that nothing holds soon flies apart by itself.
const JOSTLING_SOLVES: u32 = 6;
const HOLDER_SIZE: f64 = 5.0;

/// Scratch space, kept from tick to tick so that nothing is allocated.
#[derive(Clone, Debug, Default)]
pub(crate) struct Contacts {
    awake: Vec<Pair>,
    meetings: BinaryHeap<Reverse<Meeting>>,
    tally: Tally,
    piles: Piles,
    island: Island,
    solver: Solver,
    sensed: Vec<(Index, Index)>,
    settling: Vec<(Index, Ground)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Meeting {
    /// Seconds into the tick. They are never negative, so their bits sort as they do.
    time_bits: u64,
    pair: Pair,
    /// The broad phase's, when this was found. If either body has been moved since, the meeting is stale.
    stamp: u32,
}

impl Contacts {
    /// Within a tick: resolves all its meetings.
    pub(crate) fn resolve_tick(&mut self, mut context: TickContext) {
        self.tally.clear();
        context.broad.begin_tick(context.state, &mut self.awake);
        self.sweep_awake(&context, 0.0);
        self.piles.begin_tick(&mut context);
        loop {
            let meeting =
                self.meetings.peek().map(|meeting| (meeting.0, f64::from_bits(meeting.0.time_bits)));
            let step = self.piles.next_due(context.state);
            match (meeting, step.filter(|&(_, due)| meeting.is_none_or(|(_, seconds)| due <= seconds))) {
                (_, Some((pile, _))) => {
                    self.piles.step(&mut context, pile, &mut self.tally, &mut self.sensed)
                }
                (Some((meeting, seconds)), None) => {
                    self.meetings.pop();
                    if context.broad.tracker().is_current(meeting.pair, meeting.stamp) {
                        self.resolve(&mut context, meeting.pair, seconds);
                    }
                }
                (None, None) => break,
            }
        }
        self.piles.update_timers(&mut context, &mut self.settling);
    }

    /// Once the clock has moved on: lays to rest what has settled, and reads the sensors.
    pub(crate) fn finish_tick(&mut self, state: &mut State, broad: &mut BroadPhase, events: &mut Vec<Event>) {
        self.piles.review(state, |state, root| broad.invalidate(state, root));
        for (root, ground) in self.settling.drain(..) {
            rest::lay_to_rest(state, broad, root, ground, events);
        }
        self.sensed.sort_unstable();
        self.sensed.dedup();
        for (a, b) in self.sensed.drain(..) {
            state.sense(a, b, events);
        }
    }

    fn sweep_awake(&mut self, context: &TickContext, seconds: f64) {
        while let Some(pair) = self.awake.pop() {
            self.sensed.extend(context.state.sensed(pair).map(|other| (pair.a, other)));
            if context.state.can_collide(pair) {
                self.queue_meeting(context, pair, next_meeting(context.state, pair, seconds));
            }
        }
    }

    fn queue_meeting(&mut self, context: &TickContext, pair: Pair, time: Option<f64>) {
        let meeting = |time: f64| {
            Reverse(Meeting { time_bits: time.to_bits(), pair, stamp: context.broad.tracker().stamp() })
        };
        self.meetings.extend(time.map(meeting));
    }

    /// Resolves one meeting, and queues the meetings that follow from it.
    ///
    /// A pair that keeps meeting within a tick is treated ever more firmly: it bounces alone, then with its island,
    /// then is pressed, then is pressed without friction, and at last is skipped.
    fn resolve(&mut self, context: &mut TickContext, pair: Pair, seconds: f64) {
        self.island.begin(context, pair, seconds);
        let is_bounce = self.island.is_bouncing();
        let Counts { bounces, presses, .. } = self.tally.count_meeting(pair, is_bounce);

        let turning = self.island.fastest_spin() * context.state.now().dt;
        let max_presses = MAX_PRESSES + ((PRESSES_PER_RADIAN * turning) as u32).min(MAX_BOUNCES);
        let (tries, limit) =
            if is_bounce { (bounces, MAX_BOUNCES + max_presses) } else { (presses, max_presses) };
        let is_skipped = tries > limit;
        if !is_skipped {
            let is_pairwise = is_bounce && bounces <= MAX_PAIRWISE_BOUNCES;
            let may_pile = context.state.solid_count() >= MIN_CROWD && !context.state.has_substeps();
            if !is_pairwise {
                self.island.flood_fill(
                    context,
                    pair,
                    is_bounce,
                    if may_pile { LARGE_CROWD + 1 } else { usize::MAX },
                );
            }
            if may_pile && self.form_pile(context, !is_pairwise, bounces + presses == 1) {
                return;
            }
            self.record_impacts(context);
            let has_friction = tries + FRICTIONLESS_PRESSES <= limit;
            if self.island.respond(&mut self.solver, is_bounce && bounces <= MAX_BOUNCES, has_friction) {
                self.island.apply(context, !is_pairwise);
                if !is_bounce {
                    rest::note_support(&self.island, context.state);
                }
                rest::update_timers(&self.island, context, !is_bounce, &mut self.settling);
                context.broad.update_dirty(context.state, seconds, &mut self.awake);
                self.wake_against_piles(context.state);
                self.sweep_awake(context, seconds);
                // If either of the pair was moved, it has just been swept again with the rest.
                if !context.broad.tracker().is_current(pair, context.broad.tracker().stamp() - 1) {
                    return;
                }
            }
        }
        // Neither of the pair was moved, so nothing else will sweep it again. The same meeting must not come
        // straight back.
        let later = || next_meeting(context.state, pair, seconds + SKIP_TICKS * context.state.now().dt);
        let next = next_meeting(context.state, pair, seconds);
        if !is_skipped && next != Some(seconds) {
            return self.queue_meeting(context, pair, next);
        }
        self.queue_meeting(context, pair, later());
        let sinking = self.island.closing_speed() * SKIP_TICKS * context.state.now().dt;
        let is_deep = self.island.points.iter().any(|contact| contact.lift > MAX_SINKING);
        if (sinking > MAX_SINKING || is_deep) && !context.state.has_substeps() {
            self.try_to_pile(context, 1);
        }
    }

    /// Hands the island to a new pile if it is part of a crowd, and returns whether it has.
    ///
    /// A large crowd always becomes one. A small crowd stays exact for as long as that is cheap: until it is jostled, or is
    /// struck as it rests. Looking for a crowd costs more than a press, so bodies that merely lean on something do it only
    /// now and again.
    fn form_pile(&mut self, context: &mut TickContext, is_filled: bool, is_first_meeting: bool) -> bool {
        let (state, members) = (&*context.state, &self.island.members);
        let is_grounded = members.iter().any(|member| member.mass.is_infinite());
        let mut is_jostled = false;
        for (root, _) in self.island.roots().filter(|_| is_filled) {
            let holds = |(other, _)| state.extent(other) > HOLDER_SIZE * state.extent(root);
            is_jostled |= self.tally.count_solve(root) == JOSTLING_SOLVES
                && (is_grounded || self.island.roots().any(holds));
        }
        let is_struck =
            is_first_meeting && self.island.roots().any(|(root, _)| state.body(root).is_resting());
        let leans = is_filled && (members.len() > 2 || is_grounded);
        let least = if members.len() > LARGE_CROWD {
            1
        } else if is_jostled || is_struck {
            MIN_CROWD
        } else if leans && is_first_meeting && state.now().tick.is_multiple_of(CROWD_TICKS) {
            LARGE_CROWD
        } else {
            return false;
        };
        state.solid_count() >= least && self.try_to_pile(context, least)
    }

    /// Makes a pile of the island and the crowd round it, if that has at `least` so many roots.
    fn try_to_pile(&mut self, context: &mut TickContext, least: usize) -> bool {
        if self.island.roots().any(|(root, _)| context.state.is_piled(root)) {
            return false;
        }
        let (seeds, seconds) =
            (Vec::from_iter(self.island.roots().map(|(root, _)| root)), self.island.seconds);
        let has_formed = self.piles.try_to_form(context, &seeds, seconds, least);
        context.broad.update_dirty(context.state, seconds, &mut self.awake);
        has_formed
    }

    /// The broad phase knows nothing of piles, so the bodies that have just been turned are tried against them here.
    fn wake_against_piles(&mut self, state: &State) {
        if state.piles.is_empty() {
            return;
        }
        for (root, _) in self.island.roots().filter(|&(root, _)| !state.is_piled(root)) {
            self.piles.for_each_in_the_way(state, root, self.island.seconds, |other| {
                self.awake.extend(state.parts(&root).iter().map(|&part| Pair::new(part, Solid::body(other))));
            });
        }
    }

    fn record_impacts(&mut self, context: &mut TickContext) {
        for points in self.island.impacts() {
            let impact = |state: &State| Some(self.island.impact(points, state, &mut self.solver));
            self.tally.record_impact(context, points[0].pair, impact);
        }
    }
}

/// When in this tick, from `seconds` on, a pair touches and closes.
fn next_meeting(state: &State, pair: Pair, seconds: f64) -> Option<f64> {
    let left = state.now().dt - seconds;
    if left <= 0.0 {
        return None;
    }
    Placed::new(state, pair, seconds).time_of_impact(left).map(|time| seconds + time)
}
