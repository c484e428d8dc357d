//! A class as a whole, and its stages, which are classes too.

use glam::DVec2;
use periapse_geometry::{Polygon, Pose};
use serde::{Deserialize, Serialize};

use super::{
    Aero, FlightModel, Parachute, Port, Radar, STANDARD_GRAVITY, Shield, StationKeeping, Thruster, Turret,
    Weapon, WeaponKind, facing,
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
    /// `[[stage]]`: what it starts with, and drops on the way.
    #[serde(default)]
    pub stages: Vec<Stage>,
    /// Its main engines work after this many `stage` orders. By default, after the last drop.
    #[serde(default)]
    pub lights: Option<u32>,
    /// `[aero]`. With none, its defaults hold.
    #[serde(default)]
    pub aero: Option<Aero>,
    /// `[[parachute]]`.
    #[serde(default)]
    pub parachutes: Vec<Parachute>,
    /// With this, the turning keys ask for that rate of turn and not for a torque, and the thrusters stop any other spin.
    #[serde(default)]
    pub stabiliser_deg_s: Option<f64>,
    /// Where its own mass is centred, however full its tank is, m. By default the hull's centroid.
    #[serde(default)]
    pub centre_of_mass: Option<DVec2>,
}

/// A part of a craft that a hit can knock out, by its place in the class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Fitting {
    /// One of [`Class::thrusters`].
    Thruster(usize),
    /// One of [`Class::turrets`].
    Turret(usize),
}

/// A booster, a tank or any other part that a craft drops: `[[stage]]`.
///
/// A craft and its stages are one rigid *vessel*. A stage's own stages stay on it until it has been dropped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stage {
    /// It flies as a craft named for its owner and this, with a space between.
    pub name: String,
    /// `class`: what a report calls its class.
    pub class_name: String,
    /// The class that this names.
    pub class: Class,
    /// Where that class's origin lies, m.
    pub position: DVec2,
    /// How it is turned. 0 by default.
    pub heading_deg: f64,
    /// The `stage` order that drops it, from 1. By default its place in the list.
    pub drops: Option<u32>,
    /// Its main engines work after this many `stage` orders. By default one fewer than drop it.
    pub lights: Option<u32>,
    /// Whether every lit engine burns its propellant first. `false` by default.
    pub feeds: bool,
    /// The speed at which it leaves, m/s. 1 by default.
    pub separation: f64,
}

impl Stage {
    /// A stage at `position`, which burns and is dropped in its turn.
    pub fn new(
        name: impl Into<String>,
        class_name: impl Into<String>,
        class: Class,
        position: DVec2,
    ) -> Self {
        Self {
            name: name.into(),
            class_name: class_name.into(),
            class,
            position,
            heading_deg: 0.0,
            drops: None,
            lights: None,
            feeds: false,
            separation: 1.0,
        }
    }

    /// Where its class's axes lie in its owner's.
    pub fn pose(&self) -> Pose {
        Pose { position: self.position, rotation: facing(self.heading_deg) }
    }

    /// The order that drops it, if it has that `index` among its owner's stages.
    pub(crate) fn drop_order(&self, index: usize) -> u32 {
        self.drops.unwrap_or(index as u32 + 1)
    }

    /// The order that lights it; 0 if it starts lit.
    pub(crate) fn light_order(&self, index: usize) -> u32 {
        self.lights.unwrap_or(self.drop_order(index).saturating_sub(1))
    }

    pub(crate) fn craft_name(&self, owner: &str) -> String {
        format!("{owner} {}", self.name)
    }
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
            stages: Vec::new(),
            lights: None,
            aero: None,
            parachutes: Vec::new(),
            stabiliser_deg_s: None,
            centre_of_mass: None,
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

    /// The mass with a full tank and full magazines, and without its stages, kg.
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

    /// Every class of its vessel, with where that one's axes lie in its own: itself, then each stage followed by any
    /// stages of that.
    pub fn parts(&self) -> Vec<(&Self, Pose)> {
        let mut parts = vec![(self, Pose::IDENTITY)];
        for stage in &self.stages {
            let inner = stage.class.parts().into_iter();
            parts.extend(inner.map(|(class, pose)| (class, stage.pose().transform_pose(pose))));
        }
        parts
    }

    /// The corners of all those classes' hulls, in its own axes.
    pub fn corners(&self) -> impl Iterator<Item = DVec2> {
        let parts = self.parts().into_iter();
        parts.flat_map(|(part, pose)| part.hull.iter().map(move |&corner| pose.transform_point(corner)))
    }

    /// What its stages fly as, and theirs, on a craft of that name.
    pub(crate) fn stage_names(&self, craft: &str) -> Vec<String> {
        let with_inner = |stage: &Stage| {
            let name = stage.craft_name(craft);
            let inner = stage.class.stage_names(&name);
            std::iter::once(name).chain(inner)
        };
        self.stages.iter().flat_map(with_inner).collect()
    }

    /// The order that drops its last stage; 0 if it has none.
    pub(crate) fn last_drop(&self) -> u32 {
        self.stages.iter().enumerate().map(|(index, stage)| stage.drop_order(index)).max().unwrap_or(0)
    }

    /// The order that lights its own engines; 0 if they start lit.
    pub(crate) fn light_order(&self) -> u32 {
        self.lights.unwrap_or_else(|| self.last_drop())
    }

    /// How many `stage` orders do anything.
    pub(crate) fn stage_orders(&self) -> u32 {
        self.last_drop().max(self.light_order())
    }

    /// The hull of a class that has been checked.
    pub(super) fn outline(&self) -> Polygon {
        Polygon::new(&self.hull).expect("the hull has been checked")
    }

    /// Its centre of mass, given its `hull`.
    pub(super) fn centre(&self, hull: &Polygon) -> DVec2 {
        self.centre_of_mass.unwrap_or_else(|| hull.centroid())
    }

    pub(super) fn centred_on(&self, hull: &Polygon) -> Self {
        let (mut class, centre) = (self.clone(), self.centre(hull));
        class.hull = hull.about(centre).vertices().to_vec();
        for stage in &mut class.stages {
            let hull = stage.class.outline();
            stage.position = stage.pose().transform_point(stage.class.centre(&hull));
            stage.class = stage.class.centred_on(&hull);
        }
        (class.detail.iter_mut().flatten())
            .chain(class.thrusters.iter_mut().map(|thruster| &mut thruster.position))
            .chain(class.ports.iter_mut().map(|port| &mut port.position))
            .chain(class.parachutes.iter_mut().filter_map(|parachute| parachute.position.as_mut()))
            .chain(class.turrets.iter_mut().map(|turret| &mut turret.position))
            .chain(class.weapons.iter_mut().flat_map(|weapon| &mut weapon.tubes))
            .chain(class.stages.iter_mut().map(|stage| &mut stage.position))
            .chain(&mut class.centre_of_mass)
            .for_each(|position| *position -= centre);
        class
    }

    /// The thrusters as the allocator wants them. The class must be [centred](Self::centred).
    pub fn layout(&self) -> Vec<periapse_pilot::Thruster> {
        let convert = |thruster: &Thruster| {
            let (push, exhaust_speed) = (facing(thruster.direction_deg), thruster.isp * STANDARD_GRAVITY);
            periapse_pilot::Thruster::new(thruster.position, push, thruster.thrust, exhaust_speed)
                .with_gimbal(thruster.gimbal_deg.to_radians())
                .with_reverse(thruster.reverse)
        };
        self.thrusters.iter().map(convert).collect()
    }
}
