//! A random trip, as a scene file.

use std::f64::consts::TAU;

use super::Dice;
use super::ships::{Needs, ship};
use super::systems::{Body, system};

/// One trip. The craft `A` is given its order at time 0.
pub struct Trip {
    /// The scene file.
    pub text: String,
    /// The task, the start and the ship, in a few words each.
    pub kinds: [&'static str; 3],
    /// Whether the tank holds a rough upper bound of what the task takes. If not, a refusal may be right.
    pub is_ample: bool,
    /// The radius that a transfer is to reach, m.
    pub radius: Option<f64>,
    /// The celestial that the task ends round or on.
    pub destination: String,
}

impl Trip {
    /// The trip of that seed.
    pub fn new(seed: u64) -> Self {
        let dice = &mut Dice(fastrand::Rng::with_seed(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15)));
        loop {
            if let Some(trip) = Self::draw(dice, seed) {
                return trip;
            }
        }
    }

    /// None if the dice ask for what makes no sense, such as an orbit round a moonlet.
    fn draw(dice: &mut Dice, seed: u64) -> Option<Self> {
        const TASKS: [&str; 10] =
            ["transfer", "transfer", "voyage", "voyage", "land", "site", "dock", "dock", "dock", "halt"];
        let (bodies, task) = (system(dice), TASKS[dice.below(TASKS.len())]);
        let from = dice.below(bodies.len());
        let to = if task == "transfer" || task != "voyage" && dice.chance(0.6) {
            from
        } else {
            dice.below(bodies.len())
        };
        let (home, goal, lands) = (&bodies[from], &bodies[to], matches!(task, "land" | "site"));
        let makes_sense = if lands { goal.has_ground } else { goal.holds_an_orbit() }
            && (task != "voyage" || from != to && goal.has_ground);
        let (placement, start) = start(dice, home).filter(|_| makes_sense)?;
        if start == "ground" && task == "land" && from == to {
            return None;
        }

        let (mut order, mut others, mut radius) =
            (format!("target = \"{}\"\n", goal.name), String::new(), None);
        match task {
            "transfer" => {
                radius = Some(free_radius(dice, &bodies, to)?);
                order = format!("radius = {}\n", radius?);
                order += if dice.chance(0.2) {
                    ["clockwise = true\n", "clockwise = false\n"][dice.below(2)]
                } else {
                    ""
                };
            }
            "site" => order += "site = \"Site\"\n",
            "dock" | "halt" => (order, others) = ("target = \"H\"\n".into(), host(dice, &bodies, to)?),
            _ => {}
        }
        let is_ample = dice.chance(0.85);
        let must_lift =
            |body: &Body, does: bool| if does { 1.6 * body.gravity() } else { 0.25 * body.gravity() };
        let least =
            must_lift(home, !matches!(start, "circle" | "ellipse")).max(must_lift(goal, lands)).max(0.3);
        let needs = Needs {
            delta_v: upper_bound(&bodies, from, to) * if is_ample { 1.0 } else { dice.scale(0.03, 0.5) },
            acceleration: least * dice.scale(1.0, 3.0),
            meets_air: home.has_air && matches!(start, "ground" | "falling") || goal.has_air && lands,
        };
        let (classes, kind) = ship(dice, &needs, true);
        let word = match task {
            "site" => "land",
            "halt" => "halt_at",
            word => word,
        };
        let celestials: String = bodies.iter().map(|body| &*body.table).collect();
        let text = format!(
            "seed = {seed}\n{celestials}[[craft]]\nname = \"A\"\nclass = \"ship\"\n{placement}\
             [[order]]\ncraft = \"A\"\ndo = \"{word}\"\n{order}{others}{classes}"
        );
        Some(Self { text, kinds: [task, start, kind], is_ample, radius, destination: goal.name.clone() })
    }
}

fn start(dice: &mut Dice, body: &Body) -> Option<(String, &'static str)> {
    const STARTS: [&str; 9] =
        ["circle", "circle", "circle", "ellipse", "ground", "ground", "hyperbola", "impact", "falling"];
    let (kind, name, angle) = (STARTS[dice.below(STARTS.len())], &body.name, dice.between(0.0, 360.0));
    let is_possible = (kind == "ground" || body.holds_an_orbit())
        && (body.has_ground || matches!(kind, "circle" | "ellipse"));
    let sense = if dice.chance(0.2) && body.has_ground { -1.0 } else { 1.0 };
    let state = |distance: f64, climb: f64, across: f64, heading: f64| {
        let ((sin, cos), across) = (angle.to_radians().sin_cos(), sense * across);
        let (x, y, vx, vy) =
            (distance * cos, distance * sin, climb * cos - across * sin, climb * sin + across * cos);
        format!(
            "relative_to = \"{name}\"\nposition = [{x}, {y}]\nvelocity = [{vx}, {vy}]\nheading_deg = {heading}\n"
        )
    };
    let heading = dice.between(0.0, 360.0);
    let placement = match kind {
        _ if !is_possible => return None,
        "ground" => format!("landed = {{ on = \"{name}\", angle_deg = {angle} }}\n"),
        "circle" | "ellipse" => {
            let low =
                dice.scale(1.02 * body.clear, (0.6 * body.room).min(10.0 * body.clear).max(1.1 * body.clear));
            let high = if kind == "circle" { low } else { dice.scale(low, body.room.max(low)) };
            state(low, 0.0, body.speed_at(low) * (2.0 * high / (low + high)).sqrt(), heading)
        }
        "falling" => {
            let distance = body.clear * dice.between(1.15, 1.5);
            let speed = body.speed_at(distance);
            state(distance, speed * dice.between(-0.05, 0.2), speed * dice.between(0.0, 0.9), heading)
        }
        _ => {
            let distance = Some((body.room * dice.between(0.6, 1.0)).min(40.0 * body.clear))
                .filter(|&far| far > 6.0 * body.clear)?;
            let periapsis =
                body.clear * if kind == "impact" { dice.between(0.01, 0.9) } else { dice.between(1.05, 4.0) };
            let excess = body.speed_at(body.clear) * dice.between(0.0, 0.8);
            let speed_at = |radius: f64| (excess * excess + 2.0 * body.gm / radius).sqrt();
            let across = speed_at(periapsis) * periapsis / distance;
            state(distance, -(speed_at(distance).powi(2) - across * across).sqrt(), across, heading)
        }
    };
    Some((placement, kind))
}

/// A radius round a body that keeps well away from its moons.
fn free_radius(dice: &mut Dice, bodies: &[Body], index: usize) -> Option<f64> {
    let body = &bodies[index];
    Some(dice.scale(1.02 * body.clear, (0.6 * body.room).max(1.1 * body.clear)))
        .filter(|&radius| is_free(bodies, index, radius, radius))
}

fn is_free(bodies: &[Body], index: usize, low: f64, high: f64) -> bool {
    let mut moons = bodies.iter().filter(|moon| moon.parent == Some(index));
    moons.all(|moon| {
        high < 0.85 * moon.distance - 8.0 * moon.room || low > 1.3 * moon.distance + 8.0 * moon.room
    })
}

/// The craft `H`, which may go either way round, on any ellipse, and may change its orbit meanwhile.
fn host(dice: &mut Dice, bodies: &[Body], index: usize) -> Option<String> {
    let (body, low) = (&bodies[index], free_radius(dice, bodies, index)?);
    let high = if dice.chance(0.3) { dice.scale(low, body.room.max(low)) } else { low };
    let (name, angle, clockwise) =
        (&body.name, dice.between(0.0, 360.0), body.has_ground && dice.chance(0.15));
    let moves = dice.chance(0.15) && body.has_ground;
    let class = if moves { "shuttle" } else { "depot" };
    let mut text = format!(
        "[[craft]]\nname = \"H\"\nclass = \"{class}\"\n\
         orbit = {{ around = \"{name}\", periapsis = {low}, apoapsis = {high}, angle_deg = {angle}, clockwise = {clockwise} }}\n"
    );
    if moves {
        let (at, radius) =
            (dice.scale(0.02, 2.0) * TAU * low / body.speed_at(low), free_radius(dice, bodies, index)?);
        text += &format!("[[order]]\nat = {at}\ncraft = \"H\"\ndo = \"transfer\"\nradius = {radius}\n");
    }
    is_free(bodies, index, low, high).then_some(text)
}

/// More than any trip between two bodies should take, m/s: each end's well twice over, and the orbits between.
fn upper_bound(bodies: &[Body], from: usize, to: usize) -> f64 {
    let well = |body: &Body| {
        if body.has_ground { body.speed_at(body.radius) } else { 0.5 * body.speed_at(body.clear) }
    };
    let lineage = |index: usize| std::iter::successors(Some(index), |&index| bodies[index].parent);
    let between = |index: usize, other: usize| -> f64 {
        let own = lineage(index)
            .take_while(|&step| !lineage(other).any(|shared| shared == step))
            .map(|step| &bodies[step]);
        own.map(|body| {
            well(body) + body.parent.map_or(0.0, |parent| 0.6 * bodies[parent].speed_at(body.distance))
        })
        .sum()
    };
    let ends = [from, to].map(|index| well(&bodies[index]) * if bodies[index].has_air { 2.3 } else { 1.7 });
    let off_a_moonlet = bodies[from].parent.filter(|_| !bodies[from].holds_an_orbit()).map_or(0.0, |_| 300.0);
    300.0 + off_a_moonlet + ends[0] + ends[1] + between(from, to) + between(to, from)
}
