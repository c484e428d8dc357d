//! The instruments that look at other bodies: to dock with them, to find them and to hit them.

use std::collections::BTreeMap;

use periapse_game::{Craft, DVec2, Game, Object, WeaponKind};
use serde::Serialize;

/// A ring has millions of bodies, and a pilot minds the nearest.
const MAX_CONTACTS: usize = 32;
/// The search for them starts at this radius, m, and grows by this factor.
const FIRST_SEARCH_RADIUS: f64 = 500.0;
const SEARCH_GROWTH: f64 = 4.0;
/// Beyond any scene, m.
const UNLIMITED_RANGE: f64 = 1e17;

#[derive(Serialize)]
pub(super) struct Docking<'a> {
    target: &'a str,
    port: &'a str,
    own_port: &'a str,
    offset: DVec2,
    velocity: DVec2,
    angle_deg: f64,
    spin_deg_s: f64,
    outward_deg: f64,
    in_corridor: bool,
    limits: Limits,
}

#[derive(Serialize)]
struct Limits {
    distance: f64,
    speed: f64,
    angle_deg: f64,
    spin_deg_s: f64,
}

pub(super) fn docking<'a>(game: &'a Game, craft: Craft<'a>) -> Option<Docking<'a>> {
    let berthing = craft.likely_berth()?;
    let (own, berth, approach) =
        (game.port(berthing.own)?, game.port(berthing.berth)?, game.approach(berthing)?);
    let latch = approach.limits;
    Some(Docking {
        target: berth.craft().name(),
        port: &berth.spec().name,
        own_port: &own.spec().name,
        offset: approach.offset,
        velocity: approach.velocity,
        angle_deg: approach.angle.to_degrees(),
        spin_deg_s: approach.spin.to_degrees(),
        outward_deg: berth.outward().to_angle().to_degrees().rem_euclid(360.0),
        in_corridor: approach.in_corridor,
        limits: Limits {
            distance: latch.distance,
            speed: latch.speed,
            angle_deg: latch.angle_deg,
            spin_deg_s: latch.spin_deg_s,
        },
    })
}

#[derive(Serialize)]
pub(super) struct Contact<'a> {
    name: Option<&'a str>,
    kind: &'static str,
    offset: DVec2,
    velocity: DVec2,
    radius: f64,
    enemy: bool,
    can_lock: bool,
}

/// What `craft` detects, other than celestials and what is joined to it, nearest first. Craft, rounds and the rest are
/// each limited apart, so that no cloud of rocks can hide an enemy.
pub(super) fn radar<'a>(game: &'a Game, craft: Craft<'a>) -> Vec<Contact<'a>> {
    let (own, stack) = (craft.object().motion(), craft.stack());
    // The search visits in no fixed order, so a tie must not be left to it.
    let by_gap = |&a: &Object<'_>, &b: &Object<'_>| {
        craft.gap_to(a).total_cmp(&craft.gap_to(b)).then(a.body().cmp(&b.body()))
    };
    let others = game.fleet().filter(|other| !stack.contains(&other.id())).map(Craft::object).collect();
    let rounds = game.rounds().map(|round| *round).collect();
    let mut seen = Vec::new();
    for mut bodies in [others, rounds, rocks_near(game, craft)] {
        bodies.retain(|&body| craft.detects(body));
        bodies.sort_by(by_gap);
        seen.extend(bodies.into_iter().take(MAX_CONTACTS));
    }
    seen.sort_by(by_gap);
    let contact = |body: Object<'a>| Contact {
        name: body.name(),
        kind: body.kind().name(),
        offset: body.motion().position - own.position,
        velocity: body.motion().velocity - own.velocity,
        radius: body.radius(),
        enemy: body
            .id()
            .craft()
            .or(body.round().map(|round| round.shooter()))
            .is_some_and(|id| craft.is_enemy_of(id)),
        can_lock: craft.can_lock(body),
    };
    seen.into_iter().map(contact).collect()
}

/// The rocks and debris in a circle that is just wide enough to fill the radar, or else in its whole range.
fn rocks_near<'a>(game: &'a Game, craft: Craft<'a>) -> Vec<Object<'a>> {
    let range = craft.class().radar.map_or(UNLIMITED_RANGE, |radar| radar.range);
    let (mut rocks, mut radius) = (Vec::new(), 0.0_f64);
    while rocks.len() < MAX_CONTACTS && radius < range {
        radius = (radius * SEARCH_GROWTH).max(FIRST_SEARCH_RADIUS).min(range);
        rocks.clear();
        game.for_each_near(craft.motion().position, radius, |body| {
            if craft.gap_to(body) <= radius && body.craft().is_none() && body.round().is_none() {
                rocks.push(body);
            }
        });
    }
    rocks
}

#[derive(Serialize)]
pub(super) struct Weapons {
    armed: Option<&'static str>,
    ammunition: BTreeMap<&'static str, u32>,
    shield: Option<f64>,
    lead: Option<DVec2>,
}

pub(super) fn weapons(craft: Craft<'_>) -> Weapons {
    let kinds = craft.class().weapons.iter().map(|weapon| weapon.kind);
    Weapons {
        armed: craft.armed().map(WeaponKind::name),
        ammunition: kinds.map(|kind| (kind.name(), craft.ammunition(kind))).collect(),
        shield: craft.shield_level(),
        lead: craft.lead_marker(),
    }
}
