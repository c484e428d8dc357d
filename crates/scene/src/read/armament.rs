//! Weapons, turrets and radar.

use periapse_game::limits::{MAX_ROUNDS, Range};
use periapse_game::{MAX_PARTS, Motor, Radar, Turret, Weapon, WeaponKind};

use super::kinds::*;
use crate::quantity::Dimension;
use crate::toml_file::{Form, Key, Kind, Result, Table};

pub(super) const WEAPON: Form = Form {
    name: "weapon",
    keys: &[&[
        Key::required("kind", WEAPON_KIND, "A class has at most one of each."),
        Key::required("rounds", Kind::Whole(0, MAX_ROUNDS as u64), "How many a full magazine holds."),
        Key::required("mass", MASS, "Of one round, its propellant included."),
        Key::required(
            "speed",
            number(Dimension::Speed, Range::MUZZLE_SPEED.at_most(LIGHT_SPEED_M_S)),
            "At which a round leaves.",
        ),
        Key::optional(
            "length",
            number(Dimension::Length, Range::ROUND_LENGTH),
            "Of a round. 2 m by default.",
        ),
        Key::optional("reload", DELAY, "Between shots of the launcher, or of each turret. 1 s by default."),
        Key::optional("lifetime", DELAY, "Of a round that hits nothing. 60 s by default."),
        Key::optional("warhead", ENERGY, "Added to the impact. 0 by default."),
        Key::optional(
            "tubes",
            Kind::List(&POINT, MAX_PARTS),
            "Launch tubes, used in turn. By default one at the nose. A railgun uses the turrets instead.",
        ),
        Key::optional("motor", Kind::Table(&MOTOR), "Rockets and homing missiles need one."),
    ]],
};

const MOTOR: Form = Form {
    name: "motor",
    keys: &[&[
        Key::required("thrust", THRUST, "Its force."),
        Key::required("isp", ISP, "Specific impulse."),
        Key::required("propellant", MASS, "At most 99% of the round's mass."),
    ]],
};

pub(super) fn read_weapon(table: &Table) -> Result<Weapon> {
    let kind = table.need_choice("kind", &WeaponKind::ALL)?;
    let mut weapon = Weapon::new(kind, table.need("rounds")?, table.need("mass")?, table.need("speed")?);
    table.set("length", &mut weapon.length)?;
    table.set("reload", &mut weapon.reload)?;
    table.set("lifetime", &mut weapon.lifetime)?;
    table.set("warhead", &mut weapon.warhead)?;
    table.set("tubes", &mut weapon.tubes)?;
    weapon.motor = table.table("motor", |motor| {
        Ok(Motor::new(motor.need("thrust")?, motor.need("isp")?, motor.need("propellant")?))
    })?;
    Ok(weapon)
}

pub(super) const TURRET: Form = Form {
    name: "turret",
    keys: &[&[
        Key::required("position", POINT, "Its pivot."),
        Key::required("barrel", SIZE, "From pivot to muzzle."),
        Key::optional("direction_deg", ANGLE, "Where it points at the start. 0 by default."),
        Key::optional(
            "slew_deg_s",
            number(Dimension::Spin, Range::SLEW_RATE.at_most(FASTEST_SPIN_DEG_S)),
            "How fast it turns. 60 by default.",
        ),
    ]],
};

pub(super) fn read_turret(table: &Table) -> Result<Turret> {
    let mut turret = Turret::new(table.need("position")?, table.need("barrel")?);
    table.set("direction_deg", &mut turret.direction_deg)?;
    table.set("slew_deg_s", &mut turret.slew_deg_s)?;
    Ok(turret)
}

pub(super) const RADAR: Form = Form {
    name: "radar",
    keys: &[&[
        Key::required("range", DISTANCE, "How far it detects."),
        Key::required("lock", DISTANCE, "How far it holds a lock for weapons, up to `range`."),
    ]],
};

pub(super) fn read_radar(table: &Table) -> Result<Radar> {
    Ok(Radar::new(table.need("range")?, table.need("lock")?))
}
