//! Placing a scenario's bodies, which may stand in any order and be measured from each other.

use std::collections::{BTreeMap, BTreeSet};

use periapse_physics::{Motion, Terrain};

use super::roster::{Entry, Roster};
use crate::placing::Ground;
use crate::spec::{Base, terrain_def};
use crate::{Berthing, CraftId, Fault, Place, Port, PortId, SetupError, placing};

/// Where everything starts.
#[derive(Default)]
pub(super) struct Layout {
    pub(super) motions: BTreeMap<Entry, Motion>,
    /// Hosts come before their visitors.
    pub(super) docked: Vec<Berthing>,
    /// A craft and the celestial under it, by their places in the scenario.
    pub(super) landed: Vec<(usize, usize)>,
    /// By celestial.
    pub(super) terrains: Vec<Option<Terrain>>,
    taken: BTreeSet<PortId>,
}

impl Layout {
    /// A celestial that has been placed.
    pub(super) fn ground<'a>(&'a self, roster: &Roster<'a>, index: usize) -> Ground<'a> {
        let motion = self.motions[&Entry::Celestial(index)];
        Ground { spec: &roster.scenario.celestials[index], terrain: self.terrains[index].as_ref(), motion }
    }
}

pub(super) fn lay_out(roster: &Roster) -> Result<Layout, SetupError> {
    let mut layout = Layout::default();
    for (index, celestial) in roster.scenario.celestials.iter().enumerate() {
        let at = Entry::Celestial(index).path();
        let terrain = terrain_def(&at, celestial, roster.scenario.seed)?.map(Terrain::new).transpose();
        layout.terrains.push(terrain.map_err(|error| at.key("terrain").invalid(error.to_string()))?);
    }
    for entry in roster.entries() {
        for (entry, base) in unplaced_chain(roster, entry, &layout)?.into_iter().rev() {
            let motion = place(roster, entry, base, &mut layout)?;
            layout.motions.insert(entry, motion);
        }
    }
    Ok(layout)
}

/// A body, the one that it is placed by, and so on up to one that is placed already or needs no other.
fn unplaced_chain(
    roster: &Roster,
    first: Entry,
    layout: &Layout,
) -> Result<Vec<(Entry, Option<Entry>)>, SetupError> {
    let (mut chain, mut seen, mut next) = (Vec::new(), BTreeMap::new(), Some(first));
    while let Some(entry) = next.filter(|entry| !layout.motions.contains_key(entry)) {
        let (base, at) = roster.placement(entry).place.base(&entry.path());
        if let Some(start) = seen.insert(entry, chain.len()) {
            let names = chain[start..].iter().map(|&(entry, _)| roster.describe(entry)).collect();
            return Err(at.fault(Fault::PlacedInACircle(names)));
        }
        next = match base {
            Base::Origin => None,
            Base::Body(name) => Some(roster.body(at, name)?),
            Base::Celestial(name) => Some(Entry::Celestial(roster.celestial(at, name)?)),
            Base::Craft(name) => Some(Entry::Craft(roster.craft(at, name)?)),
        };
        chain.push((entry, next));
    }
    Ok(chain)
}

fn place(
    roster: &Roster,
    entry: Entry,
    base: Option<Entry>,
    layout: &mut Layout,
) -> Result<Motion, SetupError> {
    let (placement, scenario) = (roster.placement(entry), roster.scenario);
    let origin = base.map_or(Motion::default(), |base| layout.motions[&base]);
    Ok(match (&placement.place, entry, base) {
        (Place::Docked { port, own_port, .. }, Entry::Craft(craft), Some(Entry::Craft(host))) => {
            let (at, name) = (entry.path().key("docked"), &*scenario.craft[craft].name);
            let [own_ports, berths] = [craft, host].map(|craft| &*roster.class(craft).centred().ports);
            let id = |craft: usize, index| PortId { craft: CraftId(craft as u32), index };
            let berth =
                placing::find_berth(&at, port, berths, |index| layout.taken.contains(&id(host, index)))?;
            let is_wanted = |port: &Port| is_spoken_for(roster, name, &port.name);
            let own = placing::find_own_port(
                &at,
                (name, own_ports),
                own_port.as_deref(),
                &berths[berth],
                is_wanted,
            )?;
            let berthing = Berthing { own: id(craft, own), berth: id(host, berth) };
            layout.taken.extend(berthing.ports());
            layout.docked.push(berthing);
            placing::docked(&own_ports[own], &berths[berth], origin)
        }
        (
            Place::Landed { .. } | Place::AtSite { .. },
            Entry::Craft(craft),
            Some(Entry::Celestial(ground)),
        ) => {
            layout.landed.push((craft, ground));
            placing::landed(
                &entry.path(),
                roster.class(craft),
                &placement.place,
                layout.ground(roster, ground),
            )?
        }
        _ => {
            let gm =
                |entry| if let Entry::Celestial(index) = entry { scenario.celestials[index].gm } else { 0.0 };
            placing::in_flight(placement, origin, gm(entry) + base.map_or(0.0, gm))
        }
    })
}

/// Whether some other craft is to start docked at that port of this one.
fn is_spoken_for(roster: &Roster, craft: &str, name: &str) -> bool {
    let mut places = roster.scenario.craft.iter().map(|other| &other.placement.place);
    places.any(|place| matches!(place, Place::Docked { to, port, .. } if to == craft && port == name))
}
