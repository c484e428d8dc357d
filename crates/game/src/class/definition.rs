//! A class as a whole.

use glam::DVec2;
use periapse_geometry::Polygon;
use serde::{Deserialize, Serialize};

use super::{
    FlightModel, Port, Radar, STANDARD_GRAVITY, Shield, StationKeeping, Thruster, Turret, Weapon, WeaponKind,
    facing,
};
use crate::Colour;

/// Impact energy per hit point and per kilogram of dry mass, J/kg, for a class that states no `absorption`.
const DEFAULT_ABSORPTION_PER_KG: f64 = 0.5;

/// A design of ship or station: `[class.NAME]` in a scene, or a file of its own.
///
/// Every position is in the hull's coordinates, whose origin may be anywhere. The nose points along +x.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Class {
    /// A name for people to read. Optional.
    pub title: Option<String>,
    /// A sentence on what the class is for. Optional.
    pub description: Option<String>,
    /// Whether this is a station: somewhere to go, rather than something to fly. `false` by default.
    pub station: bool,
    /// The colour of its lines, `"#rrggbb"`. Optional.
    pub colour: Option<Colour>,
    /// The solid outline, `[[x, y], ...]`: a simple polygon in either winding.
    pub hull: Vec<DVec2>,
    /// Open lines that are drawn and touch nothing, `[[[x, y], ...], ...]`. Optional.
    pub detail: Vec<Vec<DVec2>>,
    /// Mass with no propellant or ammunition, kg.
    pub dry_mass: f64,
    /// What a full tank holds, kg. 0 by default.
    pub propellant: f64,
    /// Hit points when whole. 100 by default.
    pub hp: f64,
    /// Impact energy per hit point, J. By default 0.5 J per kg of dry mass.
    pub absorption: Option<f64>,
    /// Hit points per second that it restores to each craft docked to it. 0 by default.
    pub repair: f64,
    /// The part of the dry mass that it hands out as ammunition to craft docked to it, kg. 0 by default.
    pub stores: f64,
    /// `[[thruster]]`.
    pub thrusters: Vec<Thruster>,
    /// `[[port]]`.
    pub ports: Vec<Port>,
    /// `[[weapon]]`: at most one of each kind.
    pub weapons: Vec<Weapon>,
    /// `[[turret]]`: the mounts of the railgun.
    pub turrets: Vec<Turret>,
    /// `[radar]`. Without one, any target can be locked.
    pub radar: Option<Radar>,
    /// `[shield]`. Optional.
    pub shield: Option<Shield>,
    /// `[station_keeping]`. Optional.
    pub station_keeping: Option<StationKeeping>,
    /// `[flight]`, with `model = "newtonian"` (the default) or `"arcade"`.
    pub flight: FlightModel,
}

impl Class {
    /// A bare hull: no tank, thrusters, ports or weapons.
    pub fn new(hull: Vec<DVec2>, dry_mass: f64) -> Self {
        Self {
            title: None,
            description: None,
            station: false,
            colour: None,
            hull,
            detail: Vec::new(),
            dry_mass,
            propellant: 0.0,
            hp: 100.0,
            absorption: None,
            repair: 0.0,
            stores: 0.0,
            thrusters: Vec::new(),
            ports: Vec::new(),
            weapons: Vec::new(),
            turrets: Vec::new(),
            radar: None,
            shield: None,
            station_keeping: None,
            flight: FlightModel::Newtonian,
        }
    }

    /// The impact energy that costs one hit point, J.
    pub fn energy_per_hp(&self) -> f64 {
        self.absorption.unwrap_or(DEFAULT_ABSORPTION_PER_KG * self.dry_mass)
    }

    /// The mass of full magazines, kg.
    pub fn ammunition_mass(&self) -> f64 {
        self.weapons.iter().fold(0.0, |sum, weapon| sum + f64::from(weapon.rounds) * weapon.mass)
    }

    /// The mass with a full tank and full magazines, kg.
    pub fn full_mass(&self) -> f64 {
        self.dry_mass + self.ammunition_mass() + self.propellant
    }

    /// The weapon of that kind, if the class carries one.
    pub fn weapon(&self, kind: WeaponKind) -> Option<&Weapon> {
        self.weapons.iter().find(|weapon| weapon.kind == kind)
    }

    /// The place among [`weapons`](Self::weapons) of the one of that kind.
    pub(crate) fn weapon_index(&self, kind: WeaponKind) -> Option<usize> {
        self.weapons.iter().position(|weapon| weapon.kind == kind)
    }

    pub(super) fn centred_on(&self, hull: &Polygon) -> Self {
        let (mut class, centroid) = (self.clone(), hull.centroid());
        class.hull = hull.centred().vertices().to_vec();
        (class.detail.iter_mut().flatten())
            .chain(class.thrusters.iter_mut().map(|thruster| &mut thruster.position))
            .chain(class.ports.iter_mut().map(|port| &mut port.position))
            .chain(class.turrets.iter_mut().map(|turret| &mut turret.position))
            .chain(class.weapons.iter_mut().flat_map(|weapon| &mut weapon.tubes))
            .for_each(|position| *position -= centroid);
        class
    }

    /// The thrusters as the allocator wants them. The class must be [centred](Self::centred).
    pub fn layout(&self) -> Vec<periapse_pilot::Thruster> {
        self.layout_about(DVec2::ZERO)
    }

    pub(crate) fn layout_about(&self, centre: DVec2) -> Vec<periapse_pilot::Thruster> {
        let convert = |thruster: &Thruster| {
            let (push, exhaust_speed) = (facing(thruster.direction_deg), thruster.isp * STANDARD_GRAVITY);
            periapse_pilot::Thruster::new(thruster.position - centre, push, thruster.thrust, exhaust_speed)
                .with_gimbal(thruster.gimbal_deg.to_radians())
                .with_reverse(thruster.reverse)
        };
        self.thrusters.iter().map(convert).collect()
    }
}
