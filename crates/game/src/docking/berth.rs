//! Choosing and reserving a berth.

use periapse_geometry::{Polygon, Pose, Shape, angle_of, interpenetrate};

use crate::orders::Outcome;
use crate::{Berthing, Craft, CraftId, DVec2, Game, ObjectId, PortId, PortView};

impl Game {
    /// The named berth of the target if it will do, or with none named the nearest that will.
    pub(crate) fn choose_berth(
        &self,
        id: CraftId,
        target: ObjectId,
        port: Option<usize>,
    ) -> Outcome<Berthing> {
        let (visitor, name) = (self.living(id), self.describe(self.other(id, target)?));
        let host =
            target.craft().map(|host| self.living(host)).ok_or_else(|| format!("{name} has no ports"))?;
        if let Some(mooring) = visitor.mooring().filter(|link| link.own.craft == id) {
            return Err(format!("undock from {} first", self.describe(mooring.berth.craft.into())));
        }
        if self.world.joined(visitor.body(), host.body()) {
            return Err(format!("{name} is docked with this craft already"));
        }
        if visitor.ports().all(|own| own.mate().is_some()) {
            return Err(format!("{} has no free port", visitor.name()));
        }
        match port {
            Some(index) => {
                self.vet(visitor, host.ports().nth(index).ok_or_else(|| format!("{name} has no such port"))?)
            }
            None => (visitor.nearest_offer(host.ports().filter(|&berth| self.vet(visitor, berth).is_ok())))
                .ok_or_else(|| format!("{name} has no free port that fits")),
        }
    }

    fn vet(&self, visitor: Craft<'_>, berth: PortView<'_>) -> Outcome<Berthing> {
        let (port, name) = (&berth.spec().name, |craft: CraftId| self.describe(craft.into()));
        if let Some(mate) = berth.mate() {
            return Err(format!("port {port} is occupied by {}", name(mate.craft)));
        }
        if let Some(holder) = berth.reserved_for().filter(|&holder| holder != visitor.id()) {
            return Err(format!("port {port} is reserved for {}", name(holder)));
        }
        let berthing = berth.offer_to(visitor).ok_or_else(|| format!("port {port} is too small"))?;
        match self.corridor_occupant(berth, visitor) {
            Some(occupant) => Err(format!("the corridor of port {port} is occupied by {}", name(occupant))),
            None => Ok(berthing),
        }
    }

    /// A third craft that reaches into a berth's corridor.
    fn corridor_occupant(&self, berth: PortView<'_>, visitor: Craft<'_>) -> Option<CraftId> {
        let corridor = berth.spec().approach();
        let corners = [(0.0, -0.5), (1.0, -0.5), (1.0, 0.5), (0.0, 0.5)];
        let lane =
            Polygon::new(&corners.map(|(x, y)| DVec2::new(x * corridor.length, y * corridor.width))).ok()?;
        let (lane, pose) = (Shape::polygon(lane), Pose::new(berth.position(), angle_of(berth.outward())));
        let parties = [visitor.stack(), berth.craft().stack()].concat();
        let mut others = self.fleet().filter(|other| !parties.contains(&other.id()));
        let intrudes = |other: &Craft| {
            other.shape().is_some_and(|hull| interpenetrate(&lane, pose, hull, other.motion().pose()))
        };
        others.find(intrudes).map(Craft::id)
    }

    pub(crate) fn reserve(&mut self, berthing: Berthing) {
        self.craft_mut(berthing.own.craft).helm.reservation = Some(berthing);
        self.port_mut(berthing.berth).reserved_for = Some(berthing.own.craft);
    }

    pub(crate) fn release_reservation(&mut self, id: CraftId) {
        if let Some(berthing) = self.craft_mut(id).helm.reservation.take() {
            self.port_mut(berthing.berth).reserved_for = None;
        }
    }

    pub(super) fn port_mut(&mut self, port: PortId) -> &mut crate::state::PortState {
        &mut self.craft_mut(port.craft).ports[port.index]
    }
}
