//! A tick of the bodies that are so close to a compact celestial that they take [substeps](crate::substep).
//!
//! Such a body is on single ticks. Its true arc is flown first, and contact sees the chord between that arc's ends. When
//! the tick is over, it is given the velocity with which the arc ended.

use glam::DVec2;
use periapse_geometry::direction;

use super::State;
use crate::arc::{ArcEnd, ArcFlight, Blow, Hull, Strike, Substepped};
use crate::body::{Regime, Support};
use crate::compensated::Compensated;
use crate::handle::Index;
use crate::motion::{Sample, Turn};
use crate::ride::{Ground, RideKind};
use crate::series::nearest_on_chord;
use crate::thrust::Burn;
use crate::{CelestialId, Collider, Event, IMPACT_SPEED, Impact};

impl State {
    /// Whether some body may need substeps on any tick.
    #[inline]
    pub(crate) fn may_substep(&self) -> bool {
        !(self.with_carry.owners().is_empty() && self.without_carry.owners().is_empty())
            && self.ephemeris.may_need_substeps()
    }

    /// Within a tick: whether anything leaves its chord far behind.
    #[inline]
    pub(crate) fn has_substeps(&self) -> bool {
        !self.substepped.is_empty() || self.ephemeris.takes_substeps()
    }

    /// Within a tick: whether a root has found a celestial's surface by itself.
    #[inline]
    pub(super) fn follows_arc_at(&self, root: Index, celestial: CelestialId) -> bool {
        self.substepped.binary_search_by_key(&root, |each| each.root).is_ok()
            && self.ephemeris.record(celestial).is_crushing(self.now().dt)
    }

    /// After the burns have begun, and before the bodies are moved: flies the arc of each root that needs one.
    pub(crate) fn start_substeps(&mut self, burns: &[Burn]) {
        let (mut substepped, dt) = (std::mem::take(&mut self.substepped), self.now().dt);
        for &root in self.with_carry.owners().iter().chain(self.without_carry.owners()) {
            let burn = burns.binary_search_by_key(&root, |burn| burn.root).ok().map(|place| &burns[place]);
            let (total, deferred) =
                burn.map_or_else(Default::default, |burn| (burn.total.velocity, burn.deferred.velocity));
            let Sample { position, velocity, .. } = self.sample(root, 0.0);
            // The rest of the burn is in the stored velocity already.
            let (start, push) = ((position, velocity - (total - deferred)), total / dt);
            if self.ephemeris.is_close(start) {
                let end = self.with_arc(root, start, push, |flight| flight.finish());
                let chord = (end.state.0.normalised(), end.state.0.minus(position) / dt);
                substepped.push(Substepped { root, start, push, deferred, end, chord, is_resting: false });
            }
        }
        for &Substepped { root, start, .. } in &substepped {
            if self.body(root).is_piled() && self.ephemeris.is_close_to_crushing(start) {
                self.set_piled(root, false);
            }
        }
        // What rests on a crushing surface needs an arc as soon as it is struck.
        for root in 0..if substepped.is_empty() { 0 } else { self.bodies.len() as Index } {
            let ground =
                self.body(root).ground().and_then(Ground::celestial).filter(|_| self.body(root).is_resting());
            if ground.is_some_and(|id| self.ephemeris.record(id).is_crushing(dt)) {
                let Sample { position, velocity, .. } = self.sample(root, 0.0);
                let (start, push, deferred) = ((position, velocity), DVec2::ZERO, DVec2::ZERO);
                let end = ArcEnd { state: start, hardest: None, landing: None };
                substepped.push(Substepped {
                    root,
                    start,
                    push,
                    deferred,
                    end,
                    chord: start,
                    is_resting: true,
                });
            }
        }
        substepped.sort_unstable_by_key(|each| each.root);
        self.substepped = substepped;
    }

    /// Once the bodies have been moved: replaces what Verlet's method made of those roots.
    pub(crate) fn set_substepped_chords(&mut self) {
        for number in 0..self.substepped.len() {
            let Substepped { root, chord, .. } = self.substepped[number];
            self.replace_packed(root, chord);
            self.substepped[number].chord = self.chord(root);
        }
    }

    /// After contact: flies again the arc of each root that it has pushed, with that push on the way.
    ///
    /// A change Δv at a time t moves the chord's end by Δv (dt − t), which gives t. Several count as one. Where no
    /// surface is crushing, the chord is as good as the arc, and stays as contact has left it.
    pub(crate) fn revise_substeps(&mut self) {
        let (mut substepped, dt) = (std::mem::take(&mut self.substepped), self.now().dt);
        substepped.retain(|each| match each.is_resting {
            true => !self.body(each.root).is_resting(),
            false => self.chord(each.root) == each.chord || self.ephemeris.is_close_to_crushing(each.start),
        });
        let blow = |each: &Substepped| {
            let (end, velocity) = self.chord(each.root);
            let (moved, kick) = (end.minus(each.chord.0), velocity - each.chord.1);
            let left = (moved.dot(kick) / kick.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, dt);
            // An arc that began at rest would end at once, on the ground.
            let seconds = if each.is_resting { 0.0 } else { dt - left };
            (each.is_resting || (end, velocity) != each.chord).then_some(Blow {
                seconds,
                shift: moved - kick * left,
                kick,
            })
        };
        let blows: Vec<_> = substepped.iter_mut().filter_map(|each| Some((blow(each)?, each))).collect();
        let share = self.harmless_share(&blows);
        for (blow, each) in blows {
            let blow = Blow { shift: blow.shift * share, kick: blow.kick * share, ..blow };
            each.end = self.with_arc(each.root, each.start, each.push, |mut flight| {
                flight.push(blow);
                flight.finish()
            });
        }
        self.substepped = substepped;
    }

    /// How much of some blows may be given without making energy. Contact reckoned them from the chords' velocities,
    /// which may be far from the arcs'. At the share s the gain is s Σ m v·Δv + s² Σ m Δv²/2.
    fn harmless_share(&self, blows: &[(Blow, &mut Substepped)]) -> f64 {
        let (mut linear, mut quadratic, mut net, mut gross) = (0.0, 0.0, DVec2::ZERO, 0.0);
        for (Blow { seconds, kick, .. }, each) in blows {
            let velocity =
                self.with_arc(each.root, each.start, each.push, |mut flight| flight.velocity_at(*seconds));
            let impulse = *kick * self.body(each.root).mass;
            linear += impulse.dot(velocity);
            quadratic += impulse.dot(*kick) / 2.0;
            (net, gross) = (net + impulse, gross + impulse.length());
        }
        // Unless the impulses cancel, something that is not counted here has taken part.
        let is_closed = net.length() < 1e-6 * gross;
        if is_closed { (-linear / quadratic).clamp(0.0, 1.0) } else { 1.0 }
    }

    /// Once the clock has moved on, and before the burns end: gives each root the state in which its arc ended.
    pub(crate) fn end_substeps(&mut self) {
        for number in 0..self.substepped.len() {
            let Substepped { root, deferred, end: ArcEnd { state: (position, velocity), .. }, .. } =
                self.substepped[number];
            let sample =
                Sample::new((position.normalised(), velocity - deferred), Turn::default(), self.now());
            self.replace_packed(root, self.with_chord_velocity(sample));
        }
    }

    /// Last of all: reports strikes, and lays to rest what has stayed down. `invalidate` is called with each root.
    pub(crate) fn finish_substeps(
        &mut self,
        events: &mut Vec<Event>,
        mut invalidate: impl FnMut(&Self, Index),
    ) {
        let mut substepped = std::mem::take(&mut self.substepped);
        for Substepped { root, end, .. } in substepped.drain(..) {
            let impact = end.hardest.filter(|strike| strike.closing_speed() > IMPACT_SPEED);
            if let Some(strike) = impact {
                self.impact_count += 1;
                let impact = self.impact_of(root, strike);
                events.extend(self.body(impact.body.index).is_reported.then_some(Event::Impact(impact)));
            }
            if let Some(Strike { celestial, seconds, .. }) = end.landing {
                let (now, body) = (self.now(), self.body(root));
                let was_down =
                    matches!(body.regime, Regime::Ticking(ticking) if ticking.rest_timer.has_landed);
                // It has turned with the ground since it struck.
                let spin = self.ephemeris.record(celestial).turn.spin;
                let heading = body.turn.heading_at(now.plus(seconds - now.dt)) + spin * (now.dt - seconds);
                self.body_mut(root).turn = Turn::new(heading, spin, now);
                self.ride(root, celestial, RideKind::Resting);
                let is_news =
                    |&&part: &&Index| self.body(part).is_reported && (impact.is_some() || !was_down);
                let rested = |&part: &Index| Event::Rested { body: self.id(part), on: celestial };
                events.extend(self.parts(&root).iter().filter(is_news).map(rested));
            }
            invalidate(self, root);
        }
        self.substepped = substepped;
    }

    /// Hands `fly` a root's flight from the start of the tick.
    fn with_arc<T>(
        &self,
        root: Index,
        start: (Compensated, DVec2),
        push: DVec2,
        fly: impl FnOnce(ArcFlight) -> T,
    ) -> T {
        let hull = Hull {
            extent: self.extent(root),
            distance: &|point, seconds| self.nearest_part(root, point, seconds).0,
            material: self.material(self.parts(&root)[0]).against(self.settings.material()),
        };
        fly(ArcFlight::new(&self.ephemeris, start, push, Some(hull), self.kernels))
    }

    /// The part whose outline is nearest to a point, which is measured from the root `seconds` from now, and how near.
    fn nearest_part(&self, root: Index, point: DVec2, seconds: f64) -> (f64, Index) {
        let point = direction(-self.body(root).turn.heading_at(self.now().plus(seconds))).rotate(point);
        let distance = |part: Index| {
            let (shape, point) = (self.shape(part), self.mount(part).to_local(point));
            let Some(polygon) = shape.as_polygon() else { return point.length() - shape.bounding_radius() };
            let to_edges =
                polygon.edges().map(|(from, to)| nearest_on_chord(from - point, to - point).length());
            to_edges.fold(f64::INFINITY, f64::min) * if polygon.contains(point) { -1.0 } else { 1.0 }
        };
        let parts = self.parts(&root).iter().map(|&part| (distance(part), part));
        parts.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f64::INFINITY, root))
    }

    fn impact_of(&self, root: Index, strike: Strike) -> Impact {
        let (now, up, closing_speed) =
            (self.now(), strike.arm.normalize_or(DVec2::X), strike.closing_speed());
        Impact {
            tick: now.tick,
            body: self.id(self.nearest_part(root, -strike.arm, strike.seconds - now.dt).1),
            other: Collider::Celestial(strike.celestial),
            point: strike.position - strike.arm + up * strike.radius,
            seconds_ago: now.dt - strike.seconds,
            normal: -up,
            closing_speed,
            energy: self.body(root).mass * closing_speed * closing_speed / 2.0,
            velocity: strike.velocity,
            centre: strike.position,
        }
    }

    /// Gravity is no disturbance, so this does not put off the next stride.
    fn replace_packed(&mut self, root: Index, state: (Compensated, DVec2)) {
        if let Regime::Ticking(ticking) = &mut self.body_mut(root).regime {
            ticking.support = Support::default();
            let last_push = ticking.last_push;
            self.set_ticking(root, state, last_push);
        }
    }
}
