//! From placements, in any order and relative to each other, to motions in the scene's frame.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;
use periapse_geometry::Polygon;
use periapse_physics::Motion;

use super::roster::{Entry, Roster, part};
use crate::class::facing;
use crate::design::Design;
use crate::docking::mated_pose;
use crate::{Berthing, CraftId, Fault, KeyPath, Place, PortId, SetupError};

/// Where everything starts.
#[derive(Default)]
pub(super) struct Layout {
    pub(super) motions: BTreeMap<Entry, Motion>,
    /// Hosts come before their visitors.
    pub(super) docked: Vec<Berthing>,
    /// A craft and the celestial under it, by their places in the scenario.
    pub(super) landed: Vec<(usize, usize)>,
    taken: BTreeSet<PortId>,
}

pub(super) struct Placer<'a> {
    pub(super) roster: &'a Roster<'a>,
    pub(super) designs: &'a [Design],
}

impl Placer<'_> {
    pub(super) fn lay_out(&self) -> Result<Layout, SetupError> {
        let mut layout = Layout::default();
        for entry in self.roster.entries() {
            for (entry, base) in self.unplaced_chain(entry, &layout)?.into_iter().rev() {
                let motion = self.place(entry, base, &mut layout)?;
                layout.motions.insert(entry, motion);
            }
        }
        Ok(layout)
    }

    /// A body, the one that it is placed by, and so on up to one that is placed already or needs no other.
    fn unplaced_chain(
        &self,
        first: Entry,
        layout: &Layout,
    ) -> Result<Vec<(Entry, Option<Entry>)>, SetupError> {
        let (mut chain, mut seen, mut next) = (Vec::new(), BTreeMap::new(), Some(first));
        while let Some(entry) = next.filter(|entry| !layout.motions.contains_key(entry)) {
            if let Some(start) = seen.insert(entry, chain.len()) {
                let names = chain[start..].iter().map(|&(entry, _)| self.roster.describe(entry)).collect();
                return Err(self.base_path(entry).fault(Fault::PlacedInACircle(names)));
            }
            next = self.base(entry)?;
            chain.push((entry, next));
        }
        Ok(chain)
    }

    /// The key that names the body by which this one is placed.
    fn base_path(&self, entry: Entry) -> KeyPath {
        match self.roster.placement(entry).place {
            Place::Free { .. } => entry.path().key("relative_to"),
            Place::Circle { .. } | Place::Ellipse { .. } => entry.path().key("orbit").key("around"),
            Place::Docked { .. } => entry.path().key("docked").key("to"),
            Place::Landed { .. } => entry.path().key("landed").key("on"),
        }
    }

    fn base(&self, entry: Entry) -> Result<Option<Entry>, SetupError> {
        let at = self.base_path(entry);
        Ok(Some(match &self.roster.placement(entry).place {
            Place::Free { relative_to: None, .. } => return Ok(None),
            Place::Free { relative_to: Some(name), .. } => self.roster.body(at, name)?,
            Place::Circle { around: name, .. }
            | Place::Ellipse { around: name, .. }
            | Place::Landed { on: name, .. } => Entry::Celestial(self.roster.celestial(at, name)?),
            Place::Docked { to, .. } => Entry::Craft(self.roster.craft(at, to)?),
        }))
    }

    fn place(&self, entry: Entry, base: Option<Entry>, layout: &mut Layout) -> Result<Motion, SetupError> {
        let placement = self.roster.placement(entry);
        let origin = base.map_or(Motion::default(), |base| layout.motions[&base]);
        let free = |(position, velocity): (DVec2, DVec2)| Motion {
            position: origin.position + position,
            velocity: origin.velocity + velocity,
            heading: placement.heading_deg.to_radians(),
            spin: placement.spin_deg_s.to_radians(),
        };
        let gm = self.gm(entry) + base.map_or(0.0, |base| self.gm(base));
        Ok(match (&placement.place, entry, base) {
            (&Place::Free { position, velocity, .. }, ..) => free((position, velocity)),
            (&Place::Circle { radius, angle_deg, clockwise, .. }, ..) => {
                free(at_periapsis(gm, radius, radius, angle_deg, clockwise))
            }
            (&Place::Ellipse { periapsis, apoapsis, angle_deg, clockwise, .. }, ..) => {
                free(at_periapsis(gm, periapsis, apoapsis, angle_deg, clockwise))
            }
            (Place::Docked { port, own_port, .. }, Entry::Craft(craft), Some(Entry::Craft(host))) => {
                let berthing = self.berthing(craft, own_port.as_deref(), host, port, &layout.taken)?;
                layout.taken.extend([berthing.own, berthing.berth]);
                layout.docked.push(berthing);
                let port = |id: PortId| &self.design(id.craft.index()).class.ports[id.index];
                let pose = mated_pose(port(berthing.own), port(berthing.berth), DVec2::ZERO, 0.0);
                fixed_to(origin, origin.pose().transform_vector(pose.position), origin.heading + pose.angle())
            }
            (&Place::Landed { angle_deg, .. }, Entry::Craft(craft), Some(Entry::Celestial(ground))) => {
                layout.landed.push((craft, ground));
                let height = standing_distance(
                    &self.design(craft).hull,
                    self.roster.scenario.celestials[ground].radius,
                );
                fixed_to(origin, facing(angle_deg) * height, angle_deg.to_radians())
            }
            _ => unreachable!("only craft start docked or landed, on a base of the right kind"),
        })
    }

    fn gm(&self, entry: Entry) -> f64 {
        if let Entry::Celestial(index) = entry { self.roster.scenario.celestials[index].gm } else { 0.0 }
    }

    fn design(&self, craft: usize) -> &Design {
        &self.designs[Design::position(self.designs, &self.roster.scenario.craft[craft].class)]
    }

    /// Whether some other craft is to start docked at that port of this one.
    fn is_spoken_for(&self, craft: usize, name: &str) -> bool {
        let specs = &self.roster.scenario.craft;
        specs.iter().any(|other| matches!(&other.placement.place, Place::Docked { to, port, .. } if *to == specs[craft].name && port == name))
    }

    fn berthing(
        &self,
        craft: usize,
        own_port: Option<&str>,
        host: usize,
        port: &str,
        taken: &BTreeSet<PortId>,
    ) -> Result<Berthing, SetupError> {
        let at = Entry::Craft(craft).path().key("docked");
        let (own_ports, berths) = (&self.design(craft).class.ports, &self.design(host).class.ports);
        let id = |craft: usize, index| PortId { craft: CraftId(craft as u32), index };
        let berth = id(host, part(at.key("port"), "port", port, berths.iter().map(|port| &*port.name))?);
        if taken.contains(&berth) {
            return Err(at.key("port").invalid(format!("the port {port:?} is taken by another craft")));
        }
        let names = || own_ports.iter().map(|port| &*port.name);
        let named = own_port.map(|name| part(at.key("own_port"), "port", name, names())).transpose()?;
        let fitting = (0..own_ports.len()).filter(|&index| {
            named.is_none_or(|named| named == index) && berths[berth.index].takes(&own_ports[index])
        });
        let own = fitting.min_by_key(|&index| self.is_spoken_for(craft, &own_ports[index].name));
        let name = &self.roster.scenario.craft[craft].name;
        let own =
            own.ok_or_else(|| at.key("port").invalid(format!("{name} has no port that fits {port:?}")))?;
        Ok(Berthing { own: id(craft, own), berth })
    }
}

/// Position and velocity relative to the central body.
fn at_periapsis(gm: f64, periapsis: f64, apoapsis: f64, angle_deg: f64, clockwise: bool) -> (DVec2, DVec2) {
    let speed = (gm / periapsis * (2.0 * apoapsis / (periapsis + apoapsis))).sqrt();
    let outward = facing(angle_deg);
    (outward * periapsis, outward.perp() * if clockwise { -speed } else { speed })
}

/// The motion of a body carried by another, at an offset from it in the scene's axes.
fn fixed_to(carrier: Motion, offset: DVec2, heading: f64) -> Motion {
    let velocity = carrier.velocity + offset.perp() * carrier.spin;
    Motion { position: carrier.position + offset, velocity, heading, spin: carrier.spin }
}

/// How far from a disc's centre a hull stands, nose up, when it just touches.
fn standing_distance(hull: &Polygon, radius: f64) -> f64 {
    let touching = |point: DVec2| {
        (point.y.abs() <= radius).then(|| (radius * radius - point.y * point.y).sqrt() - point.x)
    };
    // A flat base touches between its ends, where the disc's tangent is parallel to it.
    let tangent_points = hull.edges().filter_map(|(a, b)| {
        let y = radius * (b - a).normalize().perp().y;
        let along = (y - a.y) / (b.y - a.y);
        (0.0..=1.0).contains(&along).then(|| a + (b - a) * along)
    });
    hull.vertices().iter().copied().chain(tangent_points).filter_map(touching).fold(0.0, f64::max)
}
