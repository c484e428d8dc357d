//! Whether a class can be built.

use std::collections::BTreeSet;

use glam::DVec2;
use periapse_geometry::Polygon;

use super::staging::{check_number, check_stages};
use super::{Class, FlightModel, Port, Thruster, Turret, Weapon, WeaponKind, is_clear};
use crate::limits::{MAX_PARTS, MAX_ROUNDS, MAX_STAGES, Range};
use crate::{KeyPath, SetupError};

/// Bearings at which a turret is tried for a clear line of fire.
const TURRET_BEARINGS: u32 = 72;

/// Ammunition as a multiple of the dry mass. With far more, the dry mass would be lost to rounding.
const MOST_AMMUNITION: f64 = 1e6;

type Checked = Result<(), SetupError>;

impl Class {
    /// Checks every figure, name and outline. An error's path starts at the class's own table.
    pub fn check(&self) -> Result<(), SetupError> {
        self.check_at(&KeyPath::default()).map(drop)
    }

    /// The same class, checked, with its hull tidied and every position measured from the centre of mass.
    pub fn centred(&self) -> Result<Self, SetupError> {
        Ok(self.centred_on(&self.check_at(&KeyPath::default())?))
    }

    /// Checks the class, and returns its hull.
    pub(super) fn check_at(&self, at: &KeyPath) -> Result<Polygon, SetupError> {
        check_number(at, self)?;
        let hull = check_hull(at, &self.hull)?;
        self.detail.iter().flatten().try_for_each(|&point| at.point("detail", point, Range::OFFSET))?;
        if self.centre_of_mass.is_some_and(|centre| !is_within_bounds(centre, &hull)) {
            return Err(at.key("centre_of_mass").invalid("it lies outside the box round the hull"));
        }
        at.number("dry_mass", self.dry_mass, Range::MASS)?;
        at.number("propellant", self.propellant, Range::MASS.or_zero())?;
        at.number("hp", self.hp, Range::HIT_POINTS)?;
        at.optional("absorption", self.absorption, Range::ENERGY)?;
        at.optional("stabiliser_deg_s", self.stabiliser_deg_s, Range::SLEW_RATE)?;
        at.number("repair", self.repair, Range::HIT_POINTS.or_zero())?;
        at.number("stores", self.stores, Range::MASS.or_zero().at_most(self.dry_mass / 2.0))?;
        let (mut thrusters, mut ports, mut weapons) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        at.tables("thruster", &self.thrusters, MAX_PARTS, |at, thruster| {
            at.new_name(&thruster.name, &mut thrusters).and_then(|()| check_thruster(at, thruster))
        })?;
        at.tables("port", &self.ports, MAX_PARTS, |at, port| {
            at.new_name(&port.name, &mut ports).and_then(|()| check_port(at, port))
        })?;
        at.tables("turret", &self.turrets, MAX_PARTS, |at, turret| check_turret(at, turret, &hull))?;
        at.tables("weapon", &self.weapons, MAX_PARTS, |at, weapon| {
            if !weapons.insert(weapon.kind) {
                return Err(at.key("kind").invalid("a class has at most one weapon of each kind"));
            }
            check_weapon(at, weapon, !self.turrets.is_empty())
        })?;
        if self.ammunition_mass() > MOST_AMMUNITION * self.dry_mass {
            return Err(at.key("weapon").invalid("the ammunition weighs over a million times the dry mass"));
        }
        self.check_equipment(at)?;
        self.aero.iter().try_for_each(|aero| aero.check(&at.key("aero")))?;
        let mut parachutes = BTreeSet::new();
        at.tables("parachute", &self.parachutes, MAX_PARTS, |at, parachute| {
            at.new_name(&parachute.name, &mut parachutes).and_then(|()| parachute.check(at))
        })?;
        at.tables("stage", &self.stages, MAX_STAGES, |at, stage| {
            stage.class.check_at(&at.key("class")).map(drop)
        })?;
        check_stages(at, self)?;
        Ok(hull)
    }

    fn check_equipment(&self, at: &KeyPath) -> Checked {
        if let Some(radar) = self.radar {
            let at = at.key("radar");
            at.number("range", radar.range, Range::DISTANCE)?;
            at.number("lock", radar.lock, Range::DISTANCE.at_most(radar.range))?;
        }
        if let Some(shield) = self.shield {
            let at = at.key("shield");
            at.number("radius", shield.radius, Range::SIZE)?;
            at.number("capacity", shield.capacity, Range::ENERGY)?;
            at.number("recharge", shield.recharge, Range::POWER)?;
        }
        if let Some(keeping) = self.station_keeping {
            let at = at.key("station_keeping");
            at.number("dead_band", keeping.dead_band, Range::DEAD_BAND)?;
            at.number("acceleration", keeping.acceleration, Range::ACCELERATION)?;
            at.number(
                "spin_damping_deg_s2",
                keeping.spin_damping_deg_s2,
                Range::ANGULAR_ACCELERATION.or_zero(),
            )?;
            at.number("isp", keeping.isp, Range::ISP)?;
        }
        if let FlightModel::Arcade(arcade) = self.flight {
            let at = at.key("flight");
            at.number("acceleration", arcade.acceleration, Range::ACCELERATION)?;
            at.number("braking", arcade.braking, Range::ACCELERATION)?;
            at.number("top_speed", arcade.top_speed, Range::SPEED)?;
            at.number("turn_build_deg_s2", arcade.turn_build_deg_s2, Range::ANGULAR_ACCELERATION)?;
            at.number("turn_decay_deg_s2", arcade.turn_decay_deg_s2, Range::ANGULAR_ACCELERATION)?;
            at.number("top_spin_deg_s", arcade.top_spin_deg_s, Range::SPIN)?;
        }
        Ok(())
    }
}

/// The polygon under the key `hull` of a class or a rock.
pub(crate) fn check_hull(at: &KeyPath, points: &[DVec2]) -> Result<Polygon, SetupError> {
    points.iter().try_for_each(|&point| at.point("hull", point, Range::OFFSET))?;
    let hull = Polygon::new(points).map_err(|error| at.key("hull").invalid(error.to_string()))?;
    if hull.centred().bounding_radius() < Range::SIZE.min {
        return Err(at.key("hull").invalid("the outline must be at least 2 mm across"));
    }
    Ok(hull)
}

fn is_within_bounds(point: DVec2, hull: &Polygon) -> bool {
    let bound =
        |pick: fn(DVec2, DVec2) -> DVec2| hull.vertices().iter().copied().reduce(pick).unwrap_or_default();
    point.cmpge(bound(DVec2::min)).all() && point.cmple(bound(DVec2::max)).all()
}

fn check_thruster(at: &KeyPath, thruster: &Thruster) -> Checked {
    at.point("position", thruster.position, Range::OFFSET)?;
    at.number("direction_deg", thruster.direction_deg, Range::ANGLE)?;
    at.number("thrust", thruster.thrust, Range::FORCE)?;
    at.number("isp", thruster.isp, Range::ISP)?;
    at.optional("isp_air", thruster.isp_air, Range::ISP.or_zero().at_most(thruster.isp))?;
    at.number("gimbal_deg", thruster.gimbal_deg, Range::GIMBAL)?;
    at.number("reverse", thruster.reverse, Range::FRACTION)
}

fn check_port(at: &KeyPath, port: &Port) -> Checked {
    at.point("position", port.position, Range::OFFSET)?;
    at.number("direction_deg", port.direction_deg, Range::ANGLE)?;
    let latch = at.key("latch");
    latch.number("distance", port.latch.distance, Range::SIZE)?;
    latch.number("speed", port.latch.speed, Range::SPEED)?;
    latch.number("spin_deg_s", port.latch.spin_deg_s, Range::SPIN)?;
    latch.number("angle_deg", port.latch.angle_deg, Range::LATCH_ANGLE)?;
    let corridor = at.key("corridor");
    corridor.optional("length", port.corridor.map(|corridor| corridor.length), Range::SIZE)?;
    corridor.optional("width", port.corridor.map(|corridor| corridor.width), Range::SIZE)
}

fn check_turret(at: &KeyPath, turret: &Turret, hull: &Polygon) -> Checked {
    at.point("position", turret.position, Range::OFFSET)?;
    at.number("barrel", turret.barrel, Range::SIZE)?;
    at.number("direction_deg", turret.direction_deg, Range::ANGLE)?;
    at.number("slew_deg_s", turret.slew_deg_s, Range::SLEW_RATE)?;
    let bears = (0..TURRET_BEARINGS).any(|step| {
        let aim = periapse_geometry::direction(
            std::f64::consts::TAU * f64::from(step) / f64::from(TURRET_BEARINGS),
        );
        is_clear(hull, turret.position + aim * turret.barrel, aim)
    });
    if bears {
        Ok(())
    } else {
        Err(at.key("barrel").invalid("the muzzle is inside the hull on every bearing"))
    }
}

fn check_weapon(at: &KeyPath, weapon: &Weapon, has_turrets: bool) -> Checked {
    at.number("rounds", f64::from(weapon.rounds), Range::new(0.0, MAX_ROUNDS.into(), ""))?;
    at.number("mass", weapon.mass, Range::MASS)?;
    at.number("speed", weapon.speed, Range::MUZZLE_SPEED)?;
    at.number("length", weapon.length, Range::ROUND_LENGTH)?;
    at.number("reload", weapon.reload, Range::DELAY)?;
    at.number("lifetime", weapon.lifetime, Range::DELAY)?;
    at.number("warhead", weapon.warhead, Range::ENERGY.or_zero())?;
    at.tables("tubes", &weapon.tubes, MAX_PARTS, |_, &tube| at.point("tubes", tube, Range::OFFSET))?;
    match (weapon.kind, weapon.motor) {
        (WeaponKind::Railgun, None) if has_turrets => Ok(()),
        (WeaponKind::Railgun, None) => Err(at.key("kind").invalid("a railgun needs at least one turret")),
        (WeaponKind::Railgun, Some(_)) => Err(at.key("motor").invalid("a railgun's slugs have no motor")),
        (_, None) => Err(at.key("motor").invalid("a missile needs a motor")),
        (_, Some(motor)) => {
            let at = at.key("motor");
            at.number("thrust", motor.thrust, Range::FORCE)?;
            at.number("isp", motor.isp, Range::ISP)?;
            at.number("propellant", motor.propellant, Range::MASS.at_most(0.99 * weapon.mass))
        }
    }
}
