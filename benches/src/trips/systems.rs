//! Random stars, planets, moons and asteroids.

use std::f64::consts::{PI, TAU};

use super::Dice;

const G: f64 = 6.6743e-11;

/// A celestial, with what a trip needs to know of it. Lengths are in metres.
pub(super) struct Body {
    pub(super) name: String,
    pub(super) gm: f64,
    pub(super) radius: f64,
    /// Above its ground and air.
    pub(super) clear: f64,
    /// An orbit lasts within this.
    pub(super) room: f64,
    pub(super) parent: Option<usize>,
    /// From its parent.
    pub(super) distance: f64,
    pub(super) has_air: bool,
    pub(super) has_ground: bool,
    pub(super) table: String,
}

impl Body {
    pub(super) fn gravity(&self) -> f64 {
        self.gm / (self.radius * self.radius)
    }

    pub(super) fn speed_at(&self, radius: f64) -> f64 {
        (self.gm / radius).sqrt()
    }

    pub(super) fn holds_an_orbit(&self) -> bool {
        self.room > 1.5 * self.clear
    }
}

pub(super) fn system(dice: &mut Dice) -> Vec<Body> {
    let mut bodies = Vec::new();
    match dice.below(10) {
        0 => add_asteroid(&mut bodies, dice),
        1 => add_twins(&mut bodies, dice),
        2..=4 => add_star(&mut bodies, dice),
        _ => add_planet(&mut bodies, dice, None),
    }
    bodies
}

fn add_asteroid(bodies: &mut Vec<Body>, dice: &mut Dice) {
    let (radius, density) = (dice.scale(200.0, 60e3), dice.between(1200.0, 3500.0));
    add(bodies, dice, (radius, density), None);
}

fn add_twins(bodies: &mut Vec<Body>, dice: &mut Dice) {
    let (radius, density) = (dice.scale(500e3, 4000e3), dice.between(2000.0, 5000.0));
    add(bodies, dice, (radius, density), None);
    let share = if dice.chance(0.3) { 1.0 } else { dice.between(0.55, 0.98) };
    let distance = radius * dice.between(15.0, 60.0);
    add(bodies, dice, (share * radius, density), Some((0, distance)));
    bodies.iter_mut().for_each(|body| body.room = 0.15 * distance);
}

fn add_star(bodies: &mut Vec<Body>, dice: &mut Dice) {
    let (gm, radius) = (dice.scale(2e19, 1.5e20), 5e8);
    let table = format!("[[celestial]]\nname = \"Star\"\ngm = {gm:e}\nradius = {radius}\n");
    let mut distance = dice.scale(4e10, 1.2e11);
    let (name, clear, room) = ("Star".into(), 0.5 * distance, 4.0 * distance);
    bodies.push(Body {
        name,
        gm,
        radius,
        clear,
        room,
        parent: None,
        distance: 0.0,
        has_air: false,
        has_ground: false,
        table,
    });
    for _ in 0..2 + dice.below(2) {
        add_planet(bodies, dice, Some((0, distance)));
        distance *= dice.between(1.4, 2.0);
    }
}

fn add_planet(bodies: &mut Vec<Body>, dice: &mut Dice, orbit: Option<(usize, f64)>) {
    let (radius, density) = (dice.scale(900e3, 7000e3), dice.between(2500.0, 5600.0));
    add(bodies, dice, (radius, density), orbit);
    let (planet, mut distance) = (bodies.len() - 1, radius * dice.scale(2.8, 25.0));
    for _ in 0..dice.below(4) {
        if distance > 0.7 * bodies[planet].room {
            break;
        }
        let size = if dice.chance(0.3) { dice.scale(3e3, 80e3) } else { radius * dice.between(0.05, 0.25) };
        let density = dice.between(1500.0, 3300.0);
        add(bodies, dice, (size, density), Some((planet, distance)));
        distance *= dice.between(2.0, 3.5);
    }
}

fn add(bodies: &mut Vec<Body>, dice: &mut Dice, (radius, density): (f64, f64), orbit: Option<(usize, f64)>) {
    let (name, gm) = (format!("B{}", bodies.len()), G * density * 4.0 / 3.0 * PI * radius.powi(3));
    let surface_rate = (gm / radius.powi(3)).sqrt();
    let spin = surface_rate * dice.between(-0.03, if radius < 100e3 { 0.35 } else { 0.08 }) * 360.0 / TAU;
    let mut table =
        format!("[[celestial]]\nname = \"{name}\"\ngm = {gm:e}\nradius = {radius}\nspin_deg_s = {spin}\n");
    let (mut clear, mut room) = (radius + 60.0, 80.0 * radius);
    if let Some((parent, distance)) = orbit {
        let (around, far, angle) =
            (&bodies[parent].name, distance * dice.between(1.0, 1.12), dice.between(0.0, 360.0));
        table += &format!(
            "orbit = {{ around = \"{around}\", periapsis = {distance}, apoapsis = {far}, angle_deg = {angle} }}\n"
        );
        let share = gm / bodies[parent].gm;
        room = distance * (0.3 * (share / 3.0).cbrt()).min(0.7 * share.powf(0.4));
    }
    if dice.chance(0.35) {
        let relief = (radius * dice.scale(0.003, 0.05)).min(dice.between(500.0, 5000.0));
        table += &format!("terrain = {{ relief = {relief} }}\n");
        clear += relief;
    }
    let has_air = radius > 2000e3 && dice.chance(0.4);
    if has_air {
        let (at_ground, scale_height) = (dice.scale(0.02, 3.0), dice.between(6e3, 14e3));
        let top = scale_height * (at_ground / 1e-10).ln();
        table += &format!("atmosphere = {{ density = [[0, {at_ground}], [{top}, 1e-10]] }}\n");
        clear = radius + top;
    }
    let (angle, width) = (dice.between(0.0, 360.0), (0.15 * radius).min(300.0));
    table += &format!("site = [{{ name = \"Site\", angle_deg = {angle}, width = {width} }}]\n");
    let (parent, distance) = (orbit.map(|(parent, _)| parent), orbit.map_or(0.0, |(_, distance)| distance));
    bodies.push(Body { name, gm, radius, clear, room, parent, distance, has_air, has_ground: true, table });
}
