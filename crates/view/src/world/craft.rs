//! Ships, stations and rounds: outlines with exhaust when near, symbols when far.

use glam::DVec2;
use periapse_canvas::{Dash, Pen};
use periapse_game::{Craft, FlightModel, Object, Round, ThrusterKind, WeaponKind};

use super::{Painter, Rank, color_of};
use crate::hull::{self, Placing};
use crate::lens::{ramp, scatter};
use crate::sight::{Sight, is_visiting};
use crate::symbols;

/// The radius of a craft's symbol, in layout units. An outline takes over from this size.
const SYMBOL_RADIUS: f64 = 7.0;
/// How many times a real second a flame changes its length.
const FLICKER_RATE: f64 = 30.0;

/// The radius that a body of `radius` metres takes up on the screen, as an outline or as a symbol.
pub(crate) fn apparent_radius(painter: &Painter<'_>, radius: f64) -> f64 {
    painter.lens.pixels(radius).max(painter.units(SYMBOL_RADIUS))
}

pub(crate) fn draw(painter: &mut Painter<'_>, sight: &Sight<'_>) {
    for craft in sight.game.fleet().filter(|craft| sight.knows_of(craft.object())) {
        draw_craft(painter, sight, craft);
    }
    sight.game.rounds().for_each(|round| draw_round(painter, sight, round));
}

fn draw_craft(painter: &mut Painter<'_>, sight: &Sight<'_>, craft: Craft<'_>) {
    let placing = painter.placing(sight.motion(craft.object()));
    let (radius, apparent) = (painter.lens.pixels(craft.radius()), apparent_radius(painter, craft.radius()));
    let is_player = sight.game.player() == Some(craft.id());
    shield(painter, craft, placing);
    if painter.lens.area.distance_to(placing.centre) > 2.5 * apparent {
        return;
    }
    let pen = painter.theme.pen(color_of(sight, craft.object()));
    if radius >= painter.units(SYMBOL_RADIUS) {
        exhaust(painter, sight, craft, placing);
        hull::outline(painter.canvas, craft.class(), placing, radius, pen);
        hull::turrets(painter.canvas, craft.class(), placing, craft.turret_angles(), pen);
    } else if is_player {
        symbol(painter, sight, craft, placing, pen.widen(1.4));
    } else if is_lost_in_another(painter, sight, craft) {
        return;
    } else {
        symbol(painter, sight, craft, placing, pen);
    }
    painter.labels.keep_clear(placing.centre, 0.8 * apparent);
    if !is_player {
        painter.picks.add(placing.centre, apparent, craft.object().id());
    }
    if !is_player && sight.target.is_none_or(|target| target.object != craft.object().id()) {
        let text = craft.name().to_owned() + if sight.is_hostile(craft.object()) { "\nhostile" } else { "" };
        painter.labels.add(Rank::Name, placing.centre, apparent, text, pen.color.fade(0.8));
    }
}

/// Far off, a docked ship is a part of its host, and any craft a part of its planet or of the player's symbol.
fn is_lost_in_another(painter: &Painter<'_>, sight: &Sight<'_>, craft: Craft<'_>) -> bool {
    let gap =
        |other: Object<'_>| painter.lens.pixels(other.motion().position.distance(craft.motion().position));
    let others = [sight.ship.map(Craft::object), craft.primary().and_then(|id| sight.game.object(id))];
    is_visiting(craft) || others.into_iter().flatten().any(|other| gap(other) < painter.units(SYMBOL_RADIUS))
}

fn symbol(painter: &mut Painter<'_>, sight: &Sight<'_>, craft: Craft<'_>, placing: Placing, pen: Pen) {
    let (at, nose, size) = (placing.centre, placing.direction(0.0), painter.units(SYMBOL_RADIUS));
    match (sight.is_hostile(craft.object()), craft.class().station) {
        (true, _) => symbols::hostile(painter.canvas, at, nose, 1.2 * size, pen),
        (_, true) => symbols::station(painter.canvas, at, size, pen),
        _ => symbols::ship(painter.canvas, at, nose, size, pen),
    }
    let push = painter.lens.direction(craft.thrust_acceleration()).normalize_or_zero();
    if push != DVec2::ZERO {
        let flame = painter.theme.pen(painter.theme.palette.flame);
        hull::puff(painter.canvas, at - push * 0.7 * size, -push * 1.8 * size * flicker(sight, 0), flame);
    }
}

fn flicker(sight: &Sight<'_>, seed: usize) -> f64 {
    let beat = if sight.status.paused { 0 } else { (sight.age * FLICKER_RATE) as u64 };
    0.88 + 0.24 * scatter(beat * 64 + seed as u64)
}

fn exhaust(painter: &mut Painter<'_>, sight: &Sight<'_>, craft: Craft<'_>, placing: Placing) {
    let (theme, class) = (painter.theme, craft.class());
    let (flame, core) = (theme.pen(theme.palette.flame), theme.pen(theme.palette.ship));
    let radius = placing.pixels(craft.radius());
    let push = f64::from(craft.controls().forward);
    if matches!(class.flight, FlightModel::Arcade(_)) && push > 0.0 {
        let stern =
            placing.point(DVec2::X * 0.7 * class.hull.iter().map(|point| point.x).fold(0.0, f64::min));
        let reach = -placing.direction(0.0) * 1.6 * radius * push * flicker(sight, 0);
        hull::plume(painter.canvas, stern, reach, 0.25 * radius, flame, core);
    }
    let strongest = class.thrusters.iter().map(|thruster| thruster.thrust).fold(0.0, f64::max);
    for (index, (thruster, firing)) in class.thrusters.iter().zip(craft.firings()).enumerate() {
        if firing.throttle == 0.0 {
            continue;
        }
        let nozzle = placing.point(thruster.position);
        let back = -placing.direction(thruster.direction_deg.to_radians() + firing.gimbal)
            * firing.throttle.signum();
        let power = firing.throttle.abs().sqrt() * flicker(sight, index);
        if thruster.kind == ThrusterKind::Main && firing.throttle > 0.0 {
            let size = radius * (thruster.thrust / strongest).sqrt();
            hull::plume(painter.canvas, nozzle, back * 1.25 * size * power, 0.085 * size, flame, core);
        } else {
            let length = (0.3 * radius).clamp(painter.units(7.0), painter.units(60.0)) * (0.3 + 0.7 * power);
            let pen =
                if thruster.kind == ThrusterKind::Main { flame } else { theme.pen(theme.palette.accent) };
            hull::puff(painter.canvas, nozzle, back * length, pen);
        }
    }
    if let Some(keeping) = craft.station_keeping().filter(|keeping| keeping.force != DVec2::ZERO) {
        let to_rim = -placing.vector(keeping.force).normalize_or_zero() * radius;
        hull::puff(painter.canvas, placing.centre + to_rim, to_rim * 0.2 * flicker(sight, 0), flame);
    }
}

fn shield(painter: &mut Painter<'_>, craft: Craft<'_>, placing: Placing) {
    let Some((shield, level)) = craft.class().shield.zip(craft.shield_level()) else { return };
    let radius = placing.pixels(shield.radius);
    let strength = ramp(radius, painter.units(10.0), painter.units(30.0));
    if strength > 0.0 {
        // The gaps widen as it drains.
        let dash = Dash::new(painter.units(1.0 + 17.0 * level), painter.units(21.0 - 17.0 * level));
        let pen = painter.theme.pen(painter.theme.palette.accent).fade(0.36 * strength);
        painter.canvas.dashed_circle(placing.centre, radius, dash, pen);
    }
}

fn draw_round(painter: &mut Painter<'_>, sight: &Sight<'_>, round: Round<'_>) {
    let placing = painter.placing(sight.motion(*round));
    let size = painter.lens.pixels(round.radius()).max(painter.units(3.0));
    if painter.lens.area.distance_to(placing.centre) > 8.0 * size {
        return;
    }
    let (at, nose) = (placing.centre, placing.direction(0.0));
    let pen = painter.theme.pen(color_of(sight, *round));
    if round.weapon() == WeaponKind::Railgun {
        painter.canvas.line(at - nose * 5.0 * size, at, pen.fade(0.4));
        painter.canvas.line(at - nose * size, at + nose * size, pen.widen(1.4));
        return;
    }
    painter.canvas.line(at - nose * size, at + nose * size, pen.widen(1.4));
    symbols::chevron(painter.canvas, at - nose * 0.4 * size, nose, 0.7 * size, pen);
    if round.weapon() == WeaponKind::Homing {
        symbols::chevron(painter.canvas, at + nose * size, nose, 0.5 * size, pen);
    }
    let push = painter.lens.direction(round.thrust_acceleration()).normalize_or_zero();
    if push != DVec2::ZERO {
        let flame = painter.theme.pen(painter.theme.palette.flame);
        hull::puff(painter.canvas, at - nose * size, -push * 3.0 * size * flicker(sight, 0), flame);
    }
    if sight.is_hostile(*round) {
        symbols::diamond(painter.canvas, at, 2.2 * size, pen.fade(0.7));
    }
    painter.picks.add(at, size, round.id());
}
