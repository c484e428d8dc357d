//! A loaded state is checked once, so that nothing after it needs to doubt an index. Then its caches are rebuilt.

use periapse_geometry::Shape;

use super::State;
use crate::air::Section;
use crate::assembly::{AssemblyParts, reachable};
use crate::body::{Body, Regime};
use crate::handle::Index;
use crate::sensor::Sensor;
use crate::{Nozzle, Steering};

impl State {
    /// Works out again what is not saved.
    pub(crate) fn restore(&mut self) {
        self.surfaces = self.ephemeris.ids().map(|id| Shape::ball(self.ephemeris.top_radius(id))).collect();
        let shapes = self.shapes.iter().filter(|_| self.ephemeris.has_air());
        self.sections = shapes.map(|shape| Section::of(shape)).collect();
        self.rebuild_renewals();
    }

    /// Names the first thing that no saved world could have held.
    pub(crate) fn validate(&self) -> Result<(), &'static str> {
        let check = |holds: bool, fault: &'static str| if holds { Ok(()) } else { Err(fault) };
        let bodies = || (0..).zip(self.bodies.iter());
        check(self.settings.is_valid(), "the settings are out of range")?;
        check(self.ephemeris.is_valid(self.settings.ticks_per_second), "the celestials are damaged")?;
        check(self.impact_count.max(self.sensors_made) < u64::MAX / 2, "a count is out of range")?;
        check(bodies().all(|(index, body)| self.is_valid(index, body)), "a body is damaged")?;
        check(self.vacancies_are_listed(), "the list of vacant places is damaged")?;
        check(self.slots_are_owned(), "the ticking bodies are damaged")?;
        check(
            self.assemblies.iter().all(|(&root, assembly)| self.is_valid_assembly(root, assembly)),
            "an assembly is damaged",
        )?;
        check(
            self.thrusts.iter().all(|(&index, thrust)| self.is_solid(index) && thrust.is_valid()),
            "a thrust is damaged",
        )?;
        check(
            self.airframes.iter().all(|(&index, each)| self.is_solid(index) && each.is_valid()),
            "an airframe is damaged",
        )?;
        check(
            self.materials.iter().all(|(&index, each)| self.is_solid(index) && each.is_valid()),
            "a material is damaged",
        )?;
        check(
            self.forces.iter().all(|(&index, each)| self.is_solid(index) && each.is_finite()),
            "a force is damaged",
        )?;
        let can_fade = |(index, nozzles): (_, &Vec<Nozzle>)| {
            self.thrusts.contains_key(index) && nozzles.iter().all(Nozzle::is_valid)
        };
        check(self.nozzles.iter().all(can_fade), "a nozzle is damaged")?;
        let can_steer =
            |(&index, steering): (_, &Steering)| self.is_solid(index) && steering.is_valid(&self.ephemeris);
        check(self.steerings.iter().all(can_steer), "a steering law is damaged")?;
        check(bodies().all(|(index, _)| self.tanks_last(index)), "a stride under thrust is damaged")?;
        check(self.sensors.iter().all(|(id, sensor)| self.can_host(id.host, sensor)), "a sensor is damaged")
    }

    fn is_solid(&self, index: Index) -> bool {
        self.bodies.get(index as usize).is_some_and(Body::is_solid)
    }

    fn is_valid(&self, index: Index, body: &Body) -> bool {
        let tick = self.now().tick;
        let regime_is_valid = match &body.regime {
            Regime::Vacant => return !body.is_hidden_root,
            Regime::Striding(stride) => {
                stride.path.is_finite()
                    && (0.0..f32::INFINITY).contains(&stride.drag_bound)
                    && (stride.start..stride.end()).contains(&tick)
            }
            Regime::LongStriding(stride) => stride.is_valid(tick),
            Regime::Powered(powered) => {
                powered.is_finite()
                    && (powered.stride.start..powered.stride.end()).contains(&tick)
                    && powered.steering_flow.min(powered.allowance) >= 0.0
            }
            Regime::Ticking(ticking) => {
                let owners =
                    if ticking.has_carry { self.with_carry.owners() } else { self.without_carry.owners() };
                owners.get(ticking.slot as usize) == Some(&index)
                    && ticking.last_push <= tick
                    && ticking.support.velocity.is_finite()
            }
            Regime::Riding(ride) => {
                ride.celestial.is_none_or(|id| id.index() < self.ephemeris.records().len())
                    && (ride.arm * ride.rate + ride.velocity).is_finite()
            }
            Regime::Joined { root, mount } => {
                let is_listed =
                    self.assemblies.get(root).is_some_and(|assembly| assembly.parts.contains(&index));
                is_listed && !body.is_hidden_root && (mount.offset * mount.angle).is_finite()
            }
        };
        regime_is_valid
            && body.mass > 0.0
            && body.mass.is_finite()
            && body.turn.is_finite()
            && body.shape.index() < self.shapes.len()
            && body.is_hidden_root == self.assemblies.contains_key(&index)
    }

    /// A powered stride has thrust, and ends with some mass in every part.
    fn tanks_last(&self, root: Index) -> bool {
        self.powered_stride(root).is_none_or(|powered| {
            let seconds = f64::from(powered.stride.ticks) * self.now().dt;
            let lasts = |&part: &Index| self.body(part).mass > self.flow_from(part, root, powered) * seconds;
            self.is_thrusting(root) && self.parts(&root).iter().all(lasts)
        })
    }

    fn vacancies_are_listed(&self) -> bool {
        let mut listed = self.vacant.clone();
        listed.sort_unstable();
        let vacant = (0..).zip(self.bodies.iter()).filter(|(_, body)| matches!(body.regime, Regime::Vacant));
        vacant.map(|(index, _)| index).eq(listed)
    }

    /// Each ticking body has been seen to own its slot, so equal counts leave no slot without an owner.
    fn slots_are_owned(&self) -> bool {
        let ticking = self.bodies.iter().filter(|body| matches!(body.regime, Regime::Ticking(_))).count();
        let mut entries = self.without_carry.entries().chain(self.with_carry.entries());
        ticking == self.without_carry.owners().len() + self.with_carry.owners().len()
            && entries.all(|(_, (position, chord))| position.is_finite() && chord.is_finite())
    }

    fn is_valid_assembly(&self, root: Index, assembly: &AssemblyParts) -> bool {
        let is_part = |&part: &Index| self.is_solid(part) && part != root && self.root(part) == root;
        let is_hidden_root = |body: &Body| body.is_hidden_root && !matches!(body.regime, Regime::Vacant);
        self.bodies.get(root as usize).is_some_and(is_hidden_root)
            && assembly.inertia > 0.0
            && assembly.parts.len() == assembly.links.len() + 1
            && assembly.parts.iter().all(is_part)
            && assembly.links.iter().all(|(a, b)| a < b && is_part(a) && is_part(b))
            && {
                let linked = reachable(assembly.parts[0], &assembly.links, None);
                linked.len() == assembly.parts.len()
                    && linked.iter().all(|part| assembly.parts.contains(part))
            }
    }

    fn can_host(&self, host: Index, sensor: &Sensor) -> bool {
        self.is_solid(host)
            && self.body(host).has_sensors
            && sensor.reach().is_finite()
            && sensor.inside().iter().all(|&index| self.is_solid(index))
    }
}
