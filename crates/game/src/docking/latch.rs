//! Latching, drawing together and letting go.

use glam::DVec2;
use periapse_geometry::Pose;
use periapse_physics::{BodyId, Tick};

use crate::agenda::Job;
use crate::class::facing;
use crate::orders::Outcome;
use crate::state::{Link, Passage, Sensor};
use crate::{Berthing, CraftId, EventKind, Game, Port, PortId, seconds_in};

/// How long drawing together takes at least and at most, s.
const DRAWING_TIME: [f64; 2] = [4.0, 20.0];
/// The mean speed at which ports are drawn together, within those times, m/s.
const DRAWING_SPEED: f64 = 1.5;
/// The speed at which undocked ports part, m/s.
const PARTING_SPEED: f64 = 0.35;
/// The least at which the craft themselves do, m/s: a push at a port far off centre goes mostly into turning.
const LEAST_DRIFT: f64 = 0.12;

/// A visitor's pose in its host's frame, when its port is at `offset` in the berth's axes and turned by `angle`.
pub(crate) fn mated_pose(own: &Port, berth: &Port, offset: DVec2, angle: f64) -> Pose {
    let (outward, own_outward) = (facing(berth.direction_deg), facing(own.direction_deg));
    let undo_own = DVec2::new(own_outward.x, -own_outward.y);
    let rotation = (-outward).rotate(undo_own).rotate(periapse_geometry::direction(angle));
    Pose { position: berth.position + outward.rotate(offset) - rotation.rotate(own.position), rotation }
}

impl Game {
    /// Two free ports of different craft are close: latch them, or watch the approach.
    pub(crate) fn ports_near(&mut self, a: PortId, b: PortId) {
        let Some(berthing) = self.pairing(a, b) else { return };
        if !self.is_parting(berthing) && self.approach(berthing).is_some_and(|approach| approach.latches()) {
            self.latch(berthing);
        } else {
            self.state.passages.entry(berthing).or_insert(Passage { parting: false, open: false });
            self.wake(Job::Passage(berthing));
        }
    }

    /// Whether two ports have undocked, and not yet left the latch distance.
    pub(crate) fn is_parting(&self, berthing: Berthing) -> bool {
        [berthing, Berthing { own: berthing.berth, berth: berthing.own }]
            .iter()
            .any(|pair| self.state.passages.get(pair).is_some_and(|passage| passage.parting))
    }

    /// Which of two ports is the berth, if they may dock at all.
    pub(super) fn pairing(&self, a: PortId, b: PortId) -> Option<Berthing> {
        let (a, b) = (self.port(a)?, self.port(b)?);
        let rank = |port: crate::PortView<'_>| {
            let class = port.craft().class();
            (port.reserved_for().is_some(), class.station, class.dry_mass, port.id())
        };
        let (own, berth) = if rank(a) < rank(b) { (a, b) } else { (b, a) };
        let free = own.is_free_for(berth.craft().id()) && berth.is_free_for(own.craft().id());
        let apart = own.craft().id() != berth.craft().id()
            && !self.world.joined(own.craft().body(), berth.craft().body());
        (free && apart && berth.spec().takes(own.spec()))
            .then_some(Berthing { own: own.id(), berth: berth.id() })
    }

    fn latch(&mut self, berthing: Berthing) {
        let (craft, to) = (berthing.own.craft, berthing.berth.craft);
        self.set_passage(berthing, None);
        self.join(berthing);
        self.wake(Job::DrawTogether(berthing.own));
        self.tell(EventKind::Docked { craft, to });
        // The visitor's autopilot ends at the latch, and so does the host's if it was coming here, or needed that port.
        self.disengage(craft);
        let is_moot = |bound_for: Berthing| bound_for.berth.craft == craft || bound_for.own == berthing.berth;
        if self.living(to).reservation().is_some_and(is_moot) {
            self.disengage(to);
        }
    }

    /// Makes two craft one body, as they stand.
    pub(crate) fn join(&mut self, berthing: Berthing) {
        let Some(approach) = self.approach(berthing) else { return };
        let link = Link { berthing, since: self.tick(), offset: approach.offset, angle: approach.angle };
        for port in [berthing.own, berthing.berth] {
            self.douse_beacon(port);
            self.port_mut(port).link = Some(link);
        }
        let [visitor, host] = self.bodies_of(berthing);
        self.world.join(host, visitor);
        self.reconsider(berthing.own.craft);
        self.begin_service(berthing);
    }

    pub(crate) fn draw_together(&mut self, own: PortId) -> Option<Tick> {
        self.port(own)?;
        let link = self.port_mut(own).link.filter(|link| link.berthing.own == own)?;
        let duration = (link.offset.length() / DRAWING_SPEED).clamp(DRAWING_TIME[0], DRAWING_TIME[1]);
        let progress = (seconds_in((self.tick() + 1).saturating_sub(link.since)) / duration).min(1.0);
        let left = 1.0 - progress * progress * (3.0 - 2.0 * progress);
        let (own, berth) = (self.port(own)?.spec(), self.port(link.berthing.berth)?.spec());
        let pose = mated_pose(own, berth, link.offset * left, link.angle * left);
        let [visitor, host] = self.bodies_of(link.berthing);
        self.world.set_link(host, visitor, pose);
        (progress < 1.0).then(|| self.tick() + 1)
    }

    pub(crate) fn undock(&mut self, id: CraftId) -> Outcome {
        let craft = self.living(id);
        let (berthing, from) = craft.mooring().zip(craft.docked_to()).ok_or("this craft is not docked")?;
        self.sever(berthing);
        let berth = self.port(berthing.berth).ok_or("this craft is not docked")?;
        let (point, axis) = (berth.position(), berth.outward());
        let [visitor, host] = self.bodies_of(berthing);
        let at_ports =
            PARTING_SPEED / (self.yielding(visitor, point, axis) + self.yielding(host, point, axis));
        let at_centres =
            LEAST_DRIFT / (1.0 / self.world.assembly(visitor).mass + 1.0 / self.world.assembly(host).mass);
        let impulse = axis * at_ports.max(at_centres);
        self.world.apply_impulse(visitor, impulse, point);
        self.world.apply_impulse(host, -impulse, point);
        self.set_passage(berthing, Some(Passage { parting: true, open: true }));
        self.wake(Job::Passage(berthing));
        self.tell(EventKind::Undocked { craft: id, from });
        Ok(())
    }

    /// Breaks a link, with no impulse.
    pub(crate) fn sever(&mut self, berthing: Berthing) {
        self.reconsider(berthing.own.craft);
        let [visitor, host] = self.bodies_of(berthing);
        self.world.separate(host, visitor);
        for port in [berthing.own, berthing.berth] {
            self.port_mut(port).link = None;
            self.light_beacon(port);
        }
    }

    /// The speed that a unit impulse gives a point of a body's stack along the impulse, m/s per N·s.
    pub(crate) fn yielding(&self, body: BodyId, point: DVec2, along: DVec2) -> f64 {
        let stack = self.world.assembly(body);
        let arm = (point - stack.motion.position).perp_dot(along);
        1.0 / stack.mass + arm * arm / stack.inertia
    }

    /// The visitor's body, then the host's.
    pub(super) fn bodies_of(&self, berthing: Berthing) -> [BodyId; 2] {
        [berthing.own, berthing.berth].map(|port| self.state.fleet[port.craft.index()].body)
    }

    pub(crate) fn light_beacon(&mut self, port: PortId) {
        let Some(view) = self.port(port) else { return };
        let (body, offset, range) = (view.craft().body(), view.spec().position, super::passage::reach(view));
        let beacon = self.world.add_beacon(body, offset, range);
        self.port_mut(port).beacon = Some(beacon);
        self.state.sensors.insert(beacon, Sensor::Port(port));
    }

    pub(crate) fn douse_beacon(&mut self, port: PortId) {
        if let Some(beacon) = self.port_mut(port).beacon.take() {
            self.world.remove_sensor(beacon);
            self.state.sensors.remove(&beacon);
        }
    }
}
