//! Whether the figures of one body are within their ranges.

use super::art::check_art;
use super::{
    Annulus, Appearance, CelestialSpec, CraftSpec, FieldSpec, Place, Placement, RockMass, RockShape,
    RockSpec, terrain_def,
};
use crate::limits::{MAX_FEATURES, Range};
use crate::{Class, KeyPath, SetupError, ThrusterKind, WeaponKind};

type Checked = Result<(), SetupError>;

pub(crate) fn check_celestial(at: &KeyPath, celestial: &CelestialSpec) -> Checked {
    at.number("gm", celestial.gm, Range::GM)?;
    at.number("radius", celestial.radius, Range::DISTANCE)?;
    check_appearance(at, &celestial.appearance)?;
    celestial.atmosphere.iter().try_for_each(|air| air.build(&at.key("atmosphere")).map(drop))?;
    terrain_def(at, celestial, 0)?;
    check_placement(at, &celestial.placement, false)
}

fn check_appearance(at: &KeyPath, appearance: &Appearance) -> Checked {
    appearance.art.iter().try_for_each(|art| check_art(&at.key("art"), art))?;
    at.tables("ring", &appearance.rings, MAX_FEATURES, |at, ring| {
        at.number("inner", ring.inner, Range::DISTANCE)?;
        at.number("outer", ring.outer, Range::DISTANCE.at_least(ring.inner))?;
        at.number("brightness", ring.brightness, Range::FRACTION)
    })?;
    at.tables("site", &appearance.sites, MAX_FEATURES, |at, site| {
        at.number("angle_deg", site.angle_deg, Range::ANGLE)?;
        at.number("width", site.width, Range::DISTANCE)
    })
}

pub(crate) fn check_craft(at: &KeyPath, craft: &CraftSpec, class: &Class) -> Checked {
    at.optional("propellant", craft.propellant, Range::MASS.or_zero().at_most(class.propellant))?;
    at.optional("hp", craft.hp, Range::HIT_POINTS.at_most(class.hp))?;
    at.optional("standoff", craft.standoff, Range::DISTANCE)?;
    for name in &craft.knocked_out {
        let thrusters = class.thrusters.iter().filter(|thruster| thruster.kind == ThrusterKind::Rcs);
        at.key("knocked_out").find(
            "manoeuvring thruster",
            name,
            thrusters.map(|thruster| &*thruster.name),
        )?;
    }
    if craft.point_defence && class.weapon(WeaponKind::Railgun).is_none() {
        return Err(at.key("point_defence").invalid("its class has no railgun to shoot missiles down with"));
    }
    check_placement(at, &craft.placement, true)
}

pub(crate) fn check_rock(at: &KeyPath, rock: &RockSpec) -> Checked {
    if let RockShape::Ball(radius) = rock.shape {
        at.number("radius", radius, Range::SIZE)?;
    }
    match (rock.mass, &rock.shape) {
        (RockMass::Mass(mass), _) => at.number("mass", mass, Range::MASS)?,
        (RockMass::Density(density), RockShape::Ball(_)) => at.number("density", density, Range::DENSITY)?,
        (RockMass::Density(_), _) => {
            return Err(at.key("density").invalid("a rock with a hull needs a mass"));
        }
    }
    if let Some(hunt) = &rock.hunts {
        let at = at.key("hunts");
        at.number("acceleration", hunt.acceleration, Range::ACCELERATION)?;
        at.number("top_speed", hunt.top_speed, Range::SPEED)?;
    }
    check_placement(at, &rock.placement, false)
}

pub(crate) fn check_field(at: &KeyPath, field: &FieldSpec) -> Checked {
    match &field.annulus {
        Some(annulus) => check_annulus(&at.key("annulus"), annulus)?,
        None => at.point("size", field.size, Range::DISTANCE)?,
    }
    at.number("soft_edge", field.soft_edge, Range::FRACTION)?;
    at.span("radius", field.radius, Range::SIZE)?;
    at.span("density", field.density, Range::DENSITY)?;
    at.number("dispersion", field.dispersion, Range::SPEED)?;
    at.number("spin_deg_s", field.spin_deg_s, Range::SPIN)?;
    at.number("anchored", field.anchored, Range::FRACTION)?;
    at.number("clearance", field.clearance, Range::DISTANCE.or_zero())
}

fn check_annulus(at: &KeyPath, annulus: &Annulus) -> Checked {
    at.number("inner", annulus.inner, Range::DISTANCE)?;
    at.number("outer", annulus.outer, Range::DISTANCE)?;
    if annulus.outer <= annulus.inner {
        return Err(at
            .key("outer")
            .invalid("`outer` must be greater than `inner`: both are distances from the centre"));
    }
    at.number("arc_deg", annulus.arc_deg, Range::ARC)?;
    at.optional("angle_deg", annulus.angle_deg, Range::ANGLE)
}

fn check_placement(at: &KeyPath, placement: &Placement, is_craft: bool) -> Checked {
    at.number("heading_deg", placement.heading_deg, Range::ANGLE)?;
    at.number("spin_deg_s", placement.spin_deg_s, Range::SPIN.either_sign())?;
    match placement.place {
        Place::Free { position, velocity, .. } => {
            at.point("position", position, Range::COORDINATE)?;
            at.point("velocity", velocity, Range::SPEED.either_sign())
        }
        Place::Circle { radius, angle_deg, .. } => {
            let at = at.key("orbit");
            at.number("radius", radius, Range::DISTANCE)?;
            at.number("angle_deg", angle_deg, Range::ANGLE)
        }
        Place::Ellipse { periapsis, apoapsis, angle_deg, .. }
        | Place::OnEllipse { periapsis, apoapsis, angle_deg, .. } => {
            let at = at.key("orbit");
            if let Place::OnEllipse { anomaly_deg, .. } = placement.place {
                at.number("anomaly_deg", anomaly_deg, Range::ANGLE)?;
            }
            at.number("periapsis", periapsis, Range::DISTANCE)?;
            at.number("apoapsis", apoapsis, Range::DISTANCE)?;
            if periapsis > apoapsis {
                return Err(at.key("periapsis").invalid("the periapsis is above the apoapsis: swap them"));
            }
            at.number("angle_deg", angle_deg, Range::ANGLE)
        }
        Place::Docked { .. } if !is_craft => Err(at.key("docked").invalid("only a craft can start docked")),
        Place::Landed { .. } | Place::AtSite { .. } if !is_craft => {
            Err(at.key("landed").invalid("only a craft can start landed"))
        }
        Place::Docked { .. } | Place::AtSite { .. } => Ok(()),
        Place::Landed { angle_deg, .. } => at.key("landed").number("angle_deg", angle_deg, Range::ANGLE),
    }
}
