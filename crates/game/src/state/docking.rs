//! Which ports are latched or reserved, and which visitors are in a corridor.

use std::collections::BTreeMap;

use glam::DVec2;
use periapse_physics::{SensorId, Tick};
use serde::{Deserialize, Serialize};

use super::validation::{Handles, Validated, are_sane, ensure};
use crate::{Berthing, CraftId, PortId};

/// A link stands on both its ports, and a reservation on both the visitor and the berth.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Docking {
    /// By [`CraftId`].
    craft: Vec<CraftPorts>,
    passages: BTreeMap<Berthing, Passage>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct CraftPorts {
    /// In the class's order.
    ports: Vec<PortState>,
    /// The berth that its autopilot is bound for.
    reservation: Option<Berthing>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct PortState {
    link: Option<Link>,
    reserved_for: Option<CraftId>,
    /// Only a free port has one.
    beacon: Option<SensorId>,
}

/// A latched pair, and how it stood at the latch.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Link {
    pub(crate) berthing: Berthing,
    pub(crate) since: Tick,
    /// In the berth's axes, m.
    pub(crate) offset: DVec2,
    /// Radians.
    pub(crate) angle: f64,
}

impl Link {
    pub(crate) fn mate(&self, port: PortId) -> PortId {
        if port == self.berthing.own { self.berthing.berth } else { self.berthing.own }
    }
}

/// A visitor in the last stretch of a corridor.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Passage {
    /// It has undocked, and not yet left the latch distance.
    pub(crate) parting: bool,
    /// The two hulls pass through each other.
    pub(crate) open: bool,
}

impl Docking {
    /// Makes room for the fleet's next craft.
    pub(crate) fn add_craft(&mut self, ports: usize) {
        self.craft.push(CraftPorts { ports: vec![PortState::default(); ports], reservation: None });
    }

    pub(crate) fn ports_of(&self, craft: CraftId) -> impl Iterator<Item = PortId> + use<> {
        (0..self.craft[craft.index()].ports.len()).map(move |index| PortId { craft, index })
    }

    pub(crate) fn link(&self, port: PortId) -> Option<Link> {
        self.port(port).link
    }

    pub(crate) fn set_link(&mut self, link: Link) {
        link.berthing.ports().into_iter().for_each(|port| self.port_mut(port).link = Some(link));
    }

    pub(crate) fn clear_link(&mut self, berthing: Berthing) {
        berthing.ports().into_iter().for_each(|port| self.port_mut(port).link = None);
    }

    /// The link to the craft that this one visits, or else to a visitor.
    pub(crate) fn mooring(&self, craft: CraftId) -> Option<Berthing> {
        let links = || self.ports_of(craft).filter_map(|port| self.link(port)).map(|link| link.berthing);
        links().find(|link| link.own.craft == craft).or_else(|| links().next())
    }

    /// The links at a craft's ports, each with the craft at its other end.
    pub(crate) fn mates(&self, craft: CraftId) -> impl Iterator<Item = (Berthing, CraftId)> + '_ {
        self.ports_of(craft)
            .filter_map(|port| self.link(port).map(|link| (link.berthing, link.mate(port).craft)))
    }

    pub(crate) fn reservation(&self, craft: CraftId) -> Option<Berthing> {
        self.craft[craft.index()].reservation
    }

    pub(crate) fn reserved_for(&self, berth: PortId) -> Option<CraftId> {
        self.port(berth).reserved_for
    }

    pub(crate) fn reserve(&mut self, berthing: Berthing) {
        self.craft[berthing.own.craft.index()].reservation = Some(berthing);
        self.port_mut(berthing.berth).reserved_for = Some(berthing.own.craft);
    }

    pub(crate) fn release_reservation(&mut self, craft: CraftId) {
        if let Some(berthing) = self.craft[craft.index()].reservation.take() {
            self.port_mut(berthing.berth).reserved_for = None;
        }
    }

    /// Returns the beacon that the port had.
    pub(crate) fn replace_beacon(&mut self, port: PortId, beacon: Option<SensorId>) -> Option<SensorId> {
        std::mem::replace(&mut self.port_mut(port).beacon, beacon)
    }

    pub(crate) fn passage(&self, berthing: Berthing) -> Option<Passage> {
        self.passages.get(&berthing).copied()
    }

    pub(crate) fn passages(&self) -> impl Iterator<Item = (Berthing, Passage)> {
        self.passages.iter().map(|(&berthing, &passage)| (berthing, passage))
    }

    /// Whether a visitor has an open passage to any berth of that host.
    pub(crate) fn has_open_passage(&self, visitor: CraftId, host: CraftId) -> bool {
        let first_port = |craft| PortId { craft, index: 0 };
        let from_visitor =
            self.passages.range(Berthing { own: first_port(visitor), berth: first_port(CraftId(0)) }..);
        from_visitor
            .take_while(|(pair, _)| pair.own.craft == visitor)
            .any(|(pair, passage)| pair.berth.craft == host && passage.open)
    }

    pub(crate) fn set_passage(&mut self, berthing: Berthing, passage: Option<Passage>) {
        match passage {
            Some(passage) => self.passages.insert(berthing, passage),
            None => self.passages.remove(&berthing),
        };
    }

    /// Whether two ports have undocked, and not yet left the latch distance.
    /// Whether any of these craft has just let go of `host`, and is not yet clear of its port.
    pub(crate) fn is_parting_from(&self, visitors: &[CraftId], host: CraftId) -> bool {
        let is_theirs = |pair: &Berthing| {
            pair.ports().iter().any(|port| port.craft == host)
                && pair.ports().iter().any(|port| visitors.contains(&port.craft))
        };
        self.passages().any(|(pair, passage)| passage.parting && is_theirs(&pair))
    }

    pub(crate) fn is_parting(&self, berthing: Berthing) -> bool {
        let both_ways = [berthing, Berthing { own: berthing.berth, berth: berthing.own }];
        both_ways.into_iter().any(|pair| self.passage(pair).is_some_and(|passage| passage.parting))
    }

    fn port(&self, port: PortId) -> &PortState {
        &self.craft[port.craft.index()].ports[port.index]
    }

    fn port_mut(&mut self, port: PortId) -> &mut PortState {
        &mut self.craft[port.craft.index()].ports[port.index]
    }

    pub(super) fn validate(&self, handles: &Handles) -> Validated {
        let counts = self.craft.iter().map(|craft| craft.ports.len());
        ensure(counts.eq(handles.craft.iter().map(|craft| craft.ports)), "ports")?;
        let is_live = |pair: Berthing| {
            pair.own.craft != pair.berth.craft
                && pair.ports().into_iter().all(|port| handles.has_live_port(port))
        };
        let link_fits = |port: PortId, link: Link| {
            let body = |port: PortId| handles.craft[port.craft.index()].body;
            is_live(link.berthing)
                && link.berthing.ports().contains(&port)
                && self.link(link.mate(port)).is_some_and(|other| other.berthing == link.berthing)
                && handles.world.linked(body(port), body(link.mate(port)))
                && are_sane([link.offset.x, link.offset.y, link.angle])
        };
        let port_fits = |port: PortId| {
            self.link(port).is_none_or(|link| link_fits(port, link))
                && self.reserved_for(port).is_none_or(|visitor| handles.has_craft(visitor))
        };
        let craft_fits = |craft: CraftId| {
            self.ports_of(craft).all(port_fits)
                && self
                    .reservation(craft)
                    .into_iter()
                    .flat_map(Berthing::ports)
                    .all(|port| handles.has_port(port))
        };
        let mut fleet = (0..self.craft.len() as u32).map(CraftId);
        ensure(fleet.all(craft_fits) && self.passages.keys().copied().all(is_live), "ports")
    }
}
