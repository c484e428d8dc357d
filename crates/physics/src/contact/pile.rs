//! Piles: crowds of bodies that lean on each other, moved by a solver whose cost is linear in their contacts.
//!
//! Exact contact solves all that touches from nothing, at each of the meetings in a tick. A crowd has thousands. So once
//! a press finds many bodies close together, or a dozen that jostle, they become a *pile*:
//!
//! ```text
//!  press in a crowd ─► pile ─► each step: gather ─► joining ─► touches ─► solver ─► write back
//!                        ▲                                                              │
//!                        └──────────── review: split, give up, or rest ◄────────────────┘
//! ```
//!
//! Its bodies leave the broad phase, and it draws in whatever comes near, so no pair is ever half in it. The exception is
//! a body that some other blow has just turned: for the rest of that tick it meets the pile's bodies one by one.
//!
//! Who is in which pile, and the loads with which a step ended, are part of the state. So the same start gives the same
//! bits here too.
//!
//! Rejected: keeping the sweeps between a pile's fast bodies. They lose a corner that has sunk past its skin, which a
//! pile's may have.

mod batch;
mod boxes;
mod frame;
mod joining;
mod review;
mod solver;
mod step;
mod touches;
mod wide;

use glam::DVec2;

use self::frame::PileBody;
use self::joining::Surroundings;
use self::step::Work;
use super::TickContext;
use super::rest;
use super::tally::Tally;
use crate::Tick;
use crate::circles::Circle;
use crate::handle::Index;
use crate::pair::{Pair, Solid};
use crate::pile::{Pile, SUBSTEPS};
use crate::ride::Ground;
use crate::state::State;

/// So many roots close together may make a pile, and so many always do once they lean on each other.
pub(super) const MIN_CROWD: usize = 12;
pub(super) const LARGE_CROWD: usize = 32;
const REVIEW_TICKS: Tick = 16;
/// A pile comes to rest when all of it has been slower than this share of what gravity gives in a tick, for so many.
const STILL_SHARE: f64 = 0.25;
const STILL_TICKS: u32 = 48;

/// Scratch space.
#[derive(Clone, Debug, Default)]
pub(super) struct Piles {
    /// By pile, with the time into the tick of its next step.
    work: Vec<(Work, f64)>,
}

impl Piles {
    /// Within a tick, at its start: reads each pile, and merges those that meet.
    pub(super) fn begin_tick(&mut self, context: &mut TickContext) {
        context.state.prune_piles();
        self.work.resize_with(context.state.piles.len(), Default::default);
        let mut number = 0;
        while number < self.work.len() {
            let (work, due) = &mut self.work[number];
            work.frame.gather(context, &context.state.piles[number].roots, 0.0);
            *due = 0.0;
            let meets = |&other: &usize| {
                joining::piles_meet(context.state, &self.work[other].0.frame, &self.work[number].0.frame)
            };
            if let Some(other) = (0..number).find(meets) {
                let pile = context.state.piles.remove(other);
                self.work.remove(other);
                number -= 1;
                context.state.piles[number].absorb(pile);
            } else {
                number += 1;
            }
        }
    }

    /// The pile whose step is due first, and when.
    #[inline]
    pub(super) fn next_due(&self, state: &State) -> Option<(usize, f64)> {
        let due = self.work.iter().map(|work| work.1).enumerate().filter(|&(_, due)| due < state.now().dt);
        due.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Within a tick: makes a pile of the crowd round some roots, if that is large enough. Its first step is due at once.
    pub(super) fn try_to_form(
        &mut self,
        context: &mut TickContext,
        seeds: &[Index],
        seconds: f64,
        least: usize,
    ) -> bool {
        let roots = joining::crowd_round(context, seeds, seconds, false);
        if roots.len() < least {
            return false;
        }
        roots.iter().for_each(|&root| joining::enlist(context, root, seconds));
        context.state.piles.push(Pile { roots, substeps: *SUBSTEPS.start(), ..Pile::default() });
        self.work.push((Work::default(), seconds));
        true
    }

    /// Within a tick: takes a pile's next step. `sensed` gets the pairs whose sensors must be read when the tick is over.
    pub(super) fn step(
        &mut self,
        context: &mut TickContext,
        number: usize,
        tally: &mut Tally,
        sensed: &mut Vec<(Index, Index)>,
    ) {
        let ((work, due), mut pile) =
            (&mut self.work[number], std::mem::take(&mut context.state.piles[number]));
        let mut is_gathered =
            *due == 0.0 && work.frame.seconds == 0.0 && work.frame.roots == pile.roots.len();
        let around = loop {
            if !std::mem::replace(&mut is_gathered, false) {
                work.frame.gather(context, &pile.roots, *due);
            }
            let around = Surroundings::of(context, &work.frame);
            if around.joining.is_empty() {
                break around;
            }
            around.joining.iter().for_each(|&root| joining::enlist(context, root, *due));
            // They only leave the broad phase, so nothing wakes.
            context.broad.update_dirty(context.state, *due, &mut Vec::new());
            pile.roots.extend(around.joining);
            pile.roots.sort();
        };
        let state = &*context.state;
        for wall in around.walls {
            work.frame.add_wall(work.frame.read(state, wall, |_| DVec2::ZERO), state);
        }
        for (a, b) in around.sensed {
            let pairs = state
                .parts(&a)
                .iter()
                .flat_map(|&a| state.parts(&b).iter().map(move |&b| Pair::new(a, Solid::body(b))));
            sensed.extend(pairs.filter_map(|pair| Some((pair.a, state.sensed(pair)?))));
        }
        *due = work.step(context, &mut pile, tally);
        context.state.piles[number] = pile;
    }

    /// Within a tick: visits the piled bodies that a root, which is in no pile, might meet in the rest of it.
    pub(super) fn for_each_in_the_way(
        &self,
        state: &State,
        root: Index,
        seconds: f64,
        mut visit: impl FnMut(Index),
    ) {
        let sample = state.sample_in_tick(root, seconds);
        for frame in self.work.iter().map(|work| &work.0.frame) {
            let (velocity, dt) = (sample.velocity - frame.velocity, state.now().dt);
            let centre = sample.position.minus(frame.origin) - frame.velocity * (seconds - frame.seconds);
            let own = Circle { centre, radius: state.extent(root) };
            let meets = |circle: Circle, speed: DVec2| {
                own.meets_moving(velocity * (dt - seconds), circle.grown(circle.radius + speed.length() * dt))
            };
            if frame.circle.is_some_and(|circle| meets(circle, frame.drift)) {
                let near = frame
                    .members()
                    .iter()
                    .filter(|body| meets(Circle { radius: body.reach, ..body.circle() }, body.velocity));
                near.filter_map(|body| body.solid.as_body())
                    .for_each(|other| state.parts(&other).iter().copied().for_each(&mut visit));
            }
        }
    }

    /// Within a tick, once every step is taken: counts how long each pile has been idle or still. Lists those that have
    /// settled.
    pub(super) fn update_timers(&self, context: &mut TickContext, settling: &mut Vec<(Index, Ground)>) {
        for (number, (Work { frame, report, .. }, _)) in self.work.iter().enumerate() {
            let pile = &mut context.state.piles[number];
            pile.idle_ticks = if pile.loads.is_empty() { pile.idle_ticks.saturating_add(1) } else { 0 };
            let mut bearing =
                frame.walls().iter().zip(&report.bears).filter(|(_, bears)| **bears).map(|(wall, _)| wall);
            let ground_of = |wall: &PileBody| rest::ground_of(context.state, wall.solid);
            let Some(base) = bearing.next() else { continue };
            let ground =
                ground_of(base).filter(|&ground| bearing.all(|wall| ground_of(wall) == Some(ground)));
            let limit = ground.map_or(0.0, |ground| STILL_SHARE * rest::kick(context.state, ground));
            let is_still = |body: &PileBody| {
                let speed = (body.velocity - base.velocity_at(body.position)).length()
                    + (body.spin - base.spin).abs() * body.radius / 2.0;
                speed < limit
                    && body
                        .solid
                        .as_body()
                        .and_then(|root| context.burn(root))
                        .is_none_or(|burn| !burn.has_thrust)
            };
            let is_still = frame.roots >= review::MIN_ROOTS && frame.members().iter().all(is_still);
            let mut least = u32::MAX;
            for (body, &is_pushed) in frame.members().iter().zip(&report.is_pushed) {
                let Some(root) = body.solid.as_body() else { continue };
                least =
                    least.min(if is_pushed { rest::count_support(context.state, root, is_still) } else { 0 });
            }
            if let Some(ground) = ground.filter(|_| least >= STILL_TICKS) {
                settling.extend(context.state.piles[number].roots.iter().map(|&root| (root, ground)));
            }
        }
    }

    /// Between ticks: reviews the piles, if it is time to.
    pub(super) fn review(&mut self, state: &mut State, mut on_leaving: impl FnMut(&State, Index)) {
        if !state.now().tick.is_multiple_of(REVIEW_TICKS) {
            return;
        }
        let (piles, works) = (std::mem::take(&mut state.piles), std::mem::take(&mut self.work));
        let mut all_leaving = Vec::new();
        for (pile, mut work) in piles.into_iter().zip(works) {
            let (parts, leaving) = review::review(state, pile, &work.0.frame, &work.0.report);
            self.work.extend(parts.iter().map(|_| std::mem::take(&mut work)));
            state.piles.extend(parts);
            all_leaving.extend(leaving);
        }
        for root in all_leaving {
            state.set_piled(root, false);
            on_leaving(state, root);
        }
    }
}
