//! When the bodies that move must next be tried against each [bed](super::beds), and searches of the beds.

use std::cmp::Reverse;

use glam::DVec2;
use periapse_geometry::{Pose, Uncertainty};

use super::beds::{Bed, BedWake, frame_in_tick};
use super::proxy::Proxy;
use super::tide::MAX_STRETCH;
use super::tracker::Tracker;
use super::tube::Tube;
use crate::Tick;
use crate::circles::Circle;
use crate::handle::Index;
use crate::pair::{Pair, Solid};
use crate::ride::Ground;
use crate::state::State;

impl Tracker {
    fn is_in_bed(&self, body: Index) -> bool {
        self.proxies[body as usize].leaf == Proxy::IN_BED
    }

    /// When an epoch begins: makes a wake of each body that might come near a bed in it.
    pub(super) fn begin_bed_wakes(&mut self, state: &State) {
        let (now, window) = (state.now().tick, self.epoch.remaining(state.now(), &self.tide));
        let disc = |bed: &Bed| {
            bed.ground.celestial().map(|id| Tube { radius: bed.top, ..self.tide.tubes[id.index()] })
        };
        let mut pairs = Vec::new();
        for (number, bed) in self.beds.beds.iter().enumerate() {
            let mut wake = |body: Index| {
                self.beds.wakes.push(Reverse(BedWake { tick: now, body, bed: number, stamp: 0 }))
            };
            pairs.extend(&bed.sensing);
            let Some(own) = disc(bed) else {
                self.tree.leaves.iter().for_each(|leaf| wake(leaf.body));
                continue;
            };
            self.tree.query(&own, window, wake);
            // Two celestials may pass so close that what stands on one meets the other, or what stands on that.
            let bodies = |bed: &Bed| Vec::from_iter(bed.circles.items().iter().map(|item| item.1));
            for (id, tube) in state.ephemeris.ids().zip(&self.tide.tubes) {
                let other = self.beds.beds.iter().find(|other| other.ground == Ground::Celestial(id));
                let tube = Tube { radius: other.map_or(0.0, |other| other.top).max(tube.radius), ..*tube };
                if bed.ground != Ground::Celestial(id) && own.may_meet(&tube, window) {
                    let others =
                        other.filter(|other| other.ground > bed.ground).map(bodies).unwrap_or_default();
                    let solids = others.into_iter().map(Solid::body).chain([Solid::celestial(id)]);
                    solids.for_each(|solid| {
                        pairs.extend(bodies(bed).into_iter().map(|body| Pair::new(body, solid)))
                    });
                }
            }
        }
        for pair in pairs {
            let wake = self.bounds().wake_for(state, pair, 0.0);
            wake.into_iter().for_each(|wake| self.wakes.push(Reverse(wake)));
        }
    }

    /// Within a tick, at its start.
    #[inline]
    pub(super) fn check_bed_wakes(&mut self, state: &State, awake: &mut Vec<Pair>) {
        while let Some(&Reverse(wake)) = self.beds.wakes.peek()
            && wake.tick <= state.now().tick
        {
            self.beds.wakes.pop();
            if self.proxies[wake.body as usize].stamp <= wake.stamp {
                self.check_bed(state, wake.body, wake.bed, 0.0, awake);
            }
        }
    }

    /// Adds to `awake` the pairs of a body with a bed that might touch in this tick, and sets its next wake.
    ///
    /// Let the body move at u against the ground under it, which turns at ω. What lies a distance d away then closes at
    /// u + ω d at most. The time to cover a gap at that speed grows with the gap, so the nearest circle decides.
    pub(super) fn check_bed(
        &mut self,
        state: &State,
        body: Index,
        number: usize,
        seconds: f64,
        awake: &mut Vec<Pair>,
    ) {
        let (now, bed, bounds) = (state.now(), &self.beds.beds[number], self.bounds());
        let (frame, (sample, reach, drift)) =
            (frame_in_tick(state, bed.ground, seconds), bounds.motion_of(state, body, seconds));
        let (offset, velocity) = (sample.position.minus(frame.position), sample.velocity - frame.velocity);
        let left = (self.epoch.start + Tick::from(self.epoch.ticks) - now.tick) as f64 * now.dt - seconds;
        let farthest = MAX_STRETCH
            * (offset.length() + (velocity.length() + drift.speed + drift.acceleration * left / 2.0) * left);
        let falling =
            drift.acceleration + self.tide.gradient * farthest + state.ephemeris.uniform_gravity().length();
        let speed = drift.speed + falling * now.dt;

        let (distance, radial) = (offset.length(), offset.normalize_or_zero().dot(velocity));
        let above =
            Uncertainty { speed, acceleration: falling }.time_to_close(distance - reach - bed.top, -radial);
        if above >= left {
            return;
        }
        let centre = Pose::new(DVec2::ZERO, frame.heading).inverse_transform_vector(offset);
        let (spin, is_on_it) = (frame.spin.abs(), state.body(state.root(body)).ground() == Some(bed.ground));
        let over_ground = (velocity - offset.perp() * frame.spin).length() + spin * reach;
        let unsure = Uncertainty { speed, acceleration: falling + spin * spin * bed.top };
        let (mut sleep, mut due, mut near) = (above, Tick::MAX, Vec::new());
        if is_on_it {
            sleep = left;
            bed.circles.for_each_where(
                |circle| circle.meets(Circle { centre, radius: reach }),
                |_, other| near.push(other),
            );
        } else if above < 4.0 * now.dt || distance < 2.0 * bed.top {
            // Those that it could reach within a tick or two are asked one by one.
            let nearby = 4.0 * now.dt * (over_ground + speed + unsure.acceleration * now.dt);
            let gap = (bed.circles.distance_to(centre) - reach).max(nearby);
            sleep = sleep.max(unsure.time_to_close(gap, over_ground + spin * gap));
            if gap <= nearby {
                let radius = if sleep < now.dt { f64::INFINITY } else { reach + gap };
                bed.circles.for_each_where(
                    |circle| circle.meets(Circle { centre, radius }),
                    |_, other| near.push(other),
                );
            }
        }
        for other in near.into_iter().filter(|&other| self.is_in_bed(other)) {
            let pair = Pair::new(body, Solid::body(other));
            let Some(wake) = bounds.wake_for(state, pair, seconds) else { continue };
            due = due.min(self.epoch.start + Tick::from(wake.tick));
            awake.extend((self.epoch.start + Tick::from(wake.tick) == now.tick).then_some(pair));
        }
        if sleep < left {
            due = due.min(now.tick + ((seconds + sleep) / now.dt * (1.0 - 1e-9)) as Tick);
        }
        if due < Tick::MAX {
            self.beds.wakes.push(Reverse(BedWake {
                tick: due.max(now.tick + 1),
                body,
                bed: number,
                stamp: self.stamp(),
            }));
        }
    }

    /// Within a tick: visits what might reach into a circle that goes straight on from where it is at the tick's start.
    pub(super) fn for_each_in_bed_on_chord(
        &self,
        state: &State,
        circle: Circle,
        velocity: DVec2,
        mut visit: impl FnMut(Index),
    ) {
        for bed in &self.beds.beds {
            let (frame, dt) = (frame_in_tick(state, bed.ground, 0.0), state.now().dt);
            let (pose, offset) = (
                Pose::new(frame.position.rounded(), frame.heading),
                circle.centre - frame.position.rounded(),
            );
            let travel = (velocity - frame.velocity - offset.perp() * frame.spin) * dt;
            let turn = frame.spin.abs() * dt;
            let curving = turn * (circle.radius + 2.0 * travel.length() + turn * offset.length());
            let circle =
                Circle { centre: pose.inverse_transform_vector(offset), radius: circle.radius + curving };
            let travel = pose.inverse_transform_vector(travel);
            bed.circles.for_each_where(
                |other| circle.meets_moving(travel, other),
                |_, body| {
                    self.is_in_bed(body).then(|| visit(body));
                },
            );
        }
    }

    /// Between ticks.
    pub(super) fn for_each_in_bed_where(
        &self,
        state: &State,
        test: &impl Fn(Circle) -> bool,
        mut visit: impl FnMut(Index),
    ) {
        for bed in &self.beds.beds {
            let pose = bed
                .ground
                .celestial()
                .map_or(Pose::IDENTITY, |id| state.ephemeris.celestial(id).motion.pose());
            let passes =
                |circle: Circle| test(Circle { centre: pose.transform_point(circle.centre), ..circle });
            bed.circles.for_each_where(passes, |_, body| {
                self.is_in_bed(body).then(|| visit(body));
            });
        }
    }
}
