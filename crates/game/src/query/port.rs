//! Ports: where they are, who may use them, and how one stands to another.

use glam::DVec2;
use periapse_geometry::angle_of;

use super::Craft;
use crate::class::facing;
use crate::{Berthing, CraftId, Game, Latch, Port, PortId};

/// A look at one port of a craft that exists.
#[derive(Clone, Copy)]
pub struct PortView<'a> {
    craft: Craft<'a>,
    index: usize,
}

/// How a visitor's port stands to a berth: what a docking instrument shows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Approach {
    /// From the berth to the visitor's port, m: x out along the corridor, y to its left.
    pub offset: DVec2,
    /// The velocity of the visitor's port relative to the berth, in the same axes, m/s.
    pub velocity: DVec2,
    /// How far the visitor has turned counter-clockwise from facing the berth, radians.
    pub angle: f64,
    /// The visitor's spin less the host's, radians per second.
    pub spin: f64,
    /// The limits that apply to this pair.
    pub limits: Latch,
    /// Whether the visitor's port is inside the berth's corridor.
    pub in_corridor: bool,
}

impl Approach {
    /// Whether speed, spin and angle are within their limits, whatever the distance.
    pub fn is_steady(&self) -> bool {
        self.velocity.length() <= self.limits.speed
            && self.spin.abs() <= self.limits.spin_deg_s.to_radians()
            && self.angle.abs() <= self.limits.angle_deg.to_radians()
    }

    /// Whether all four limits hold.
    pub fn latches(&self) -> bool {
        self.offset.length() <= self.limits.distance && self.is_steady()
    }
}

impl<'a> PortView<'a> {
    /// Its handle.
    pub fn id(self) -> PortId {
        PortId { craft: self.craft.id(), index: self.index }
    }

    /// Whose it is.
    pub fn craft(self) -> Craft<'a> {
        self.craft
    }

    /// Its name, size, limits, corridor, and place from the craft's centre of mass.
    pub fn spec(self) -> &'a Port {
        &self.craft.class().ports[self.index]
    }

    /// Where it is in the scene.
    pub fn position(self) -> DVec2 {
        self.craft.motion().pose().transform_point(self.spec().position)
    }

    /// The way it faces in the scene, of unit length.
    pub fn outward(self) -> DVec2 {
        self.craft.motion().pose().transform_vector(facing(self.spec().direction_deg))
    }

    /// How near another port must come for this one's passage to be watched, m.
    pub(crate) fn beacon_range(self) -> f64 {
        self.craft.game.classes[self.craft.state.class()].beacon_range(self.index)
    }

    /// The port that is latched to it.
    pub fn mate(self) -> Option<PortId> {
        self.craft.game.state.docking.link(self.id()).map(|link| link.mate(self.id()))
    }

    /// The craft whose autopilot has claimed it.
    pub fn reserved_for(self) -> Option<CraftId> {
        self.craft.game.state.docking.reserved_for(self.id())
    }

    /// Whether it is neither occupied nor reserved for some other craft than this one.
    pub fn is_free_for(self, craft: CraftId) -> bool {
        self.mate().is_none() && self.reserved_for().is_none_or(|holder| holder == craft)
    }

    /// The visitor's port that would dock here, if this berth is free for it and large enough: the one that it
    /// steers from, or else the first.
    pub fn offer_to(self, visitor: Craft<'_>) -> Option<Berthing> {
        let open = visitor.id() != self.craft.id() && self.is_free_for(visitor.id());
        let fitting =
            visitor.ports().filter(|own| open && own.mate().is_none() && self.spec().takes(own.spec()));
        fitting
            .min_by_key(|own| visitor.steering_port() != Some(own.id()))
            .map(|own| Berthing { own: own.id(), berth: self.id() })
    }

    /// How this port stands to a berth.
    pub fn approach_to(self, berth: PortView<'_>) -> Approach {
        let (own, host) = (self.craft.motion(), berth.craft.motion());
        let own_arm = own.pose().transform_vector(self.spec().position);
        let host_arm = host.pose().transform_vector(berth.spec().position);
        // Centres are subtracted first: far from the origin, a port's own position has lost digits.
        let offset = own.position - host.position + (own_arm - host_arm);
        let velocity =
            own.velocity - host.velocity + (own_arm.perp() * own.spin - host_arm.perp() * host.spin);
        let axis = berth.outward();
        let in_berth_axes = |vector: DVec2| DVec2::new(axis.dot(vector), axis.perp_dot(vector));
        let (offset, corridor) = (in_berth_axes(offset), berth.spec().approach());
        Approach {
            offset,
            velocity: in_berth_axes(velocity),
            angle: angle_of(in_berth_axes(-self.outward())),
            spin: own.spin - host.spin,
            limits: self.spec().latch.widest(berth.spec().latch),
            in_corridor: (0.0..=corridor.length).contains(&offset.x)
                && offset.y.abs() <= corridor.width / 2.0,
        }
    }
}

impl<'a> Craft<'a> {
    /// Its ports, in the class's order.
    pub fn ports(self) -> impl Iterator<Item = PortView<'a>> {
        (0..self.class().ports.len()).map(move |index| PortView { craft: self, index })
    }

    /// The berth that its autopilot has reserved: for a port of its own, or of its cargo.
    pub fn reservation(self) -> Option<Berthing> {
        self.autopilot()?.task().berthing()
    }

    /// The berth that a docking instrument or key should use: the one reserved, the one selected, the target's
    /// nearest on offer, or else the nearest on offer anywhere. `None` while it visits another craft and is bound for no other.
    pub fn likely_berth(self) -> Option<Berthing> {
        if self.mooring().is_some_and(|link| link.own.craft == self.id()) {
            return self.reservation();
        }
        let target = self.target().and_then(|target| Some((target.object.craft()?, target.port)));
        let selected = || {
            let (craft, index) = target?;
            self.game.port(PortId { craft, index: index? })?.offer_to(self)
        };
        let at_target = || nearest_offer(self, self.game.craft(target?.0)?.ports());
        let friends =
            self.game.fleet().filter(|other| !other.is_enemy_of(self.id()) && other.stage_of().is_none());
        let anywhere = || nearest_offer(self, friends.flat_map(Craft::ports));
        self.reservation().or_else(selected).or_else(at_target).or_else(anywhere)
    }
}

/// Of those berths that are on offer to a visitor, the nearest.
pub(crate) fn nearest_offer<'a>(
    visitor: Craft<'a>,
    berths: impl Iterator<Item = PortView<'a>>,
) -> Option<Berthing> {
    let (here, world) = (visitor.motion().position, &visitor.game.world);
    let apart = berths.filter(|berth| !world.joined(visitor.body(), berth.craft.body()));
    let offers = apart.filter_map(|berth| Some((berth.position().distance(here), berth.offer_to(visitor)?)));
    offers.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, berthing)| berthing)
}

impl Game {
    /// One port, unless its craft is gone.
    pub fn port(&self, id: PortId) -> Option<PortView<'_>> {
        self.craft(id.craft)?.ports().nth(id.index)
    }

    /// How a visitor's port stands to its berth, while both craft exist.
    pub fn approach(&self, berthing: Berthing) -> Option<Approach> {
        Some(self.port(berthing.own)?.approach_to(self.port(berthing.berth)?))
    }
}
