//! An assembly flown by the world's own loop, until it touches the ground.

use glam::DVec2;
use periapse_geometry::{Pose, angle_of, wrap_angle};

use super::outcome::{Entry, Touchdown};
use crate::air::Flow;
use crate::body::Regime;
use crate::broad::BroadPhase;
use crate::contact::{Contacts, TickContext};
use crate::handle::Index;
use crate::motion::{Sample, Turn};
use crate::ride::RideKind;
use crate::state::State;
use crate::thrust::Burn;
use crate::{Aim, CelestialId, Collider, Ephemeris, Event, Tick, step};

/// How far apart a path is sampled while it takes single ticks: under thrust, and otherwise.
const SAMPLE_TICKS: [Tick; 2] = [32, 96];
/// In air, a body that is slower than this is sampled four times less often, m/s. It may hang from a parachute for
/// hours.
const DRIFTING_SPEED: f64 = 20.0;

#[derive(Clone, Debug)]
pub(super) struct Alone {
    pub(super) state: State,
    pub(super) body: Index,
    broad: BroadPhase,
    contacts: Contacts,
    burns: Vec<Burn>,
    events: Vec<Event>,
    /// The direction that its body's nose is taken to be held at in air, and the angle from that.
    pub(super) hold: Option<(Aim, f64)>,
    pub(super) touchdown: Option<Touchdown>,
    /// What events have told of it. The peaks are the airframe's.
    entry: Entry,
}

impl Alone {
    pub(super) fn new((state, body): (State, Index)) -> Self {
        let (broad, contacts, burns, events, entry) = Default::default();
        Self { state, body, broad, contacts, burns, events, hold: None, touchdown: None, entry }
    }

    pub(super) fn root(&self) -> Index {
        self.state.root(self.body)
    }

    pub(super) fn takes_single_ticks(&self) -> bool {
        self.state.has_burns() || matches!(self.state.body(self.root()).regime, Regime::Ticking(_))
    }

    /// The next tick at which to sample it, while it takes single ticks.
    pub(super) fn next_sample(&self) -> Tick {
        let ticks = match self.flow() {
            _ if self.state.has_burns() => SAMPLE_TICKS[0],
            Some(flow) if flow.velocity.length() < DRIFTING_SPEED => 4 * SAMPLE_TICKS[1],
            _ => SAMPLE_TICKS[1],
        };
        self.state.now().tick + ticks
    }

    fn flow(&self) -> Option<Flow<'_>> {
        let Sample { position, velocity, .. } = self.state.sample(self.root(), 0.0);
        Flow::at(&self.state.ephemeris, (position, velocity))
    }

    pub(super) fn entry(&self) -> Option<Entry> {
        let airframe = self.state.airframes.get(&self.body)?;
        // A body behind a shield stays cold, and it is the shield's heat that the pilot has to watch.
        let heats =
            self.state.airframes.values().filter_map(|part| Some(part.peaks?.heat_flux / part.heat_limit));
        airframe.peaks.map(|peaks| Entry {
            deceleration: peaks.deceleration,
            dynamic_pressure: peaks.dynamic_pressure,
            heat: heats.fold(0.0, f64::max),
            ..self.entry
        })
    }

    /// Starts afresh at a later tick. The position and velocity are its body's.
    pub(super) fn restart(&mut self, ephemeris: Ephemeris, (position, velocity): (DVec2, DVec2), mass: f64) {
        let root = self.root();
        let (whole, part) = (self.state.sample(root, 0.0), self.state.sample(self.body, 0.0));
        let position = (position + whole.position.minus(part.position)).into();
        self.state.restart(root, ephemeris, Sample { position, velocity, ..whole }, mass);
        (self.broad, self.touchdown) = (BroadPhase::default(), None);
    }

    /// Moves on to `tick`, or to the tick of the touchdown if that comes first.
    pub(super) fn advance(&mut self, tick: Tick) {
        let was_down = self.touchdown.is_some();
        while self.state.now().tick < tick && self.touchdown.is_some() == was_down {
            if self.state.ephemeris.touched().is_some() {
                return self.pass_on(tick);
            }
            let next = match self.hold.filter(|_| !was_down && !self.entry.opens_canopy) {
                Some(hold) => self.keep(hold).min(tick),
                None => tick,
            };
            let Self { state, broad, contacts, burns, events, .. } = self;
            step::advance(TickContext { state, broad, burns, events }, contacts, next);
            (0..self.events.len()).for_each(|number| self.handle(self.events[number]));
        }
    }

    /// A world stops when two celestials touch, but a coast must reach the tick that it is asked for.
    fn pass_on(&mut self, tick: Tick) {
        let (root, mut ephemeris) = (self.root(), self.state.ephemeris.clone());
        let (start, mass) = (self.state.sample(root, 0.0), self.state.mass_properties(root).mass);
        ephemeris.advance_to(tick);
        self.state.restart(root, ephemeris, start, mass);
    }

    /// Turns it to its hold if it takes single ticks in air, and returns when to look again.
    fn keep(&mut self, (aim, angle): (Aim, f64)) -> Tick {
        let (root, now) = (self.root(), self.state.now());
        if !self.state.may_feel_air_in_tick(root) {
            return self.state.due(root).max(now.tick + 1);
        }
        let sample = self.state.sample(root, 0.0);
        let direction = aim.direction(&self.state.ephemeris, (sample.position, sample.velocity));
        let heading = angle_of(direction) + angle - self.state.mount(self.body).angle;
        self.state.body_mut(root).turn = Turn::new(heading, 0.0, now);
        let turn = wrap_angle(heading - sample.heading).abs() / now.dt + sample.spin.abs();
        self.broad.add_thrust(&self.state, root, turn * self.state.extent(root));
        now.tick + 1
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Impact(impact) => {
                if let Collider::Celestial(id) = impact.other {
                    self.land(id, [impact.point, impact.centre], impact.seconds_ago, impact.velocity);
                }
            }
            Event::Rested { on, .. } => {
                let centre = self.state.sample(self.root(), 0.0).position.rounded();
                self.land(on, [centre; 2], 0.0, DVec2::ZERO);
            }
            Event::Overheated { body, share } if body.index == self.body => self.entry.scorching += share,
            Event::CanopyOpened { .. } => self.entry.opens_canopy = true,
            Event::CanopyTorn { .. } => self.entry.tears_canopy = true,
            _ => {}
        }
    }

    /// Notes its first touchdown, from the point and its own centre as they were `seconds_ago`, and leaves it there.
    fn land(&mut self, id: CelestialId, then: [DVec2; 2], seconds_ago: f64, velocity: DVec2) {
        if self.touchdown.is_some() {
            return;
        }
        let (root, now) = (self.root(), self.state.now());
        let frame =
            |seconds: f64| -> Pose { self.state.ephemeris.celestial_at(id, now.plus(seconds)).motion.pose() };
        let [point, centre] = then.map(|point| frame(-seconds_ago).inverse_transform_point(point));
        let position = frame(0.0).transform_point(centre).into();
        self.touchdown = Some(Touchdown { celestial: id, tick: now.tick, point, velocity });
        self.state.cut_thrust(root);
        self.state.set_ticking_from(root, Sample { position, ..self.state.sample(root, 0.0) });
        self.state.ride(root, id, RideKind::Resting);
        self.broad.invalidate(&self.state, root);
    }
}
