//! Fields of seeded rocks.

use std::f64::consts::{PI, TAU};

use glam::DVec2;
use periapse_geometry::{Shape, direction};
use periapse_orbits::circular_speed;
use periapse_physics::{BodyDef, Celestial, CelestialId, Motion, ShapeId};

use super::region::{Circle, Outline, Region};
use super::scatter::Scatter;
use crate::query::display_name;
use crate::random::Random;
use crate::rough::rough_outline;
use crate::state::layer;
use crate::{Annulus, FieldSpec, Game, KeyPath, Object, ObjectId, SetupError};

/// Outlines that a field's rocks share: too many for the eye to see repeats, few enough to stay in the cache.
const POOL_SIZE: usize = 256;
/// The share of a field's free area that its rocks' circles may cover. Random placing slows down sharply past this,
/// and jams at 0.55.
const MOST_FILL: f64 = 0.45;

pub(super) fn ball_mass(radius: f64, density: f64) -> f64 {
    4.0 / 3.0 * PI * radius * radius * radius * density
}

/// What a field's rocks circle, and which way.
#[derive(Clone, Copy)]
struct Circling {
    id: CelestialId,
    primary: Celestial,
    sense: f64,
}

pub(super) fn add_field(
    game: &mut Game,
    at: &KeyPath,
    field: &FieldSpec,
    centre: ObjectId,
) -> Result<(), SetupError> {
    let centre = game.object(centre).expect("every named body exists at the start");
    let (middle, circling, outline) = match &field.annulus {
        None => (centre.motion(), circling(game, centre), Outline::Rectangle(field.size)),
        Some(annulus) => {
            let (circling, outline) = arc(game, &at.key("annulus"), annulus, centre)?;
            (circling.primary.motion, Some(circling), outline)
        }
    };
    let region = Region { outline, soft_edge: field.soft_edge };
    if field.anchored > 0.0 && circling.is_none() {
        return Err(at.key("anchored").invalid("an anchored rock needs a celestial to circle"));
    }
    let too_many = |room: f64| {
        at.key("count")
            .invalid(format!("the field cannot fit {} rocks: it has room for about {room}", field.count))
    };
    let scatter = obstacles(game, field, region, middle.position);
    let room = (room_in(field, &region) * scatter.free_share()).floor();
    if field.count as f64 > room {
        return Err(too_many(room));
    }
    let pool = outline_pool(game, field);
    let rocks = throw_all(scatter, field.count, &pool, &mut game.state.random)
        .map_err(|placed| too_many(placed as f64))?;
    game.world.reserve(rocks.len());
    for (offset, outline) in rocks {
        let (random, (shape, radius)) = (&mut game.state.random, pool[outline]);
        let position = middle.position + offset;
        let mass = ball_mass(radius, random.between(field.density[0], field.density[1]));
        let anchor = circling.filter(|_| random.unit() < field.anchored);
        let drift = if anchor.is_some() { DVec2::ZERO } else { random.in_disc(field.dispersion) };
        let velocity = circling.map_or(middle.velocity, |circling| circling.velocity_at(position)) + drift;
        let (heading, spin) = (random.angle(), random.spread(field.spin_deg_s.to_radians()));
        let motion = Motion { position, velocity, heading, spin };
        let body = game.world.add_body(BodyDef::new(shape, mass, motion).filter(layer::ROCK));
        anchor.into_iter().for_each(|circling| game.world.anchor(body, circling.id));
    }
    Ok(())
}

/// For a celestial, the primary is the one that it orbits, or else the celestial itself.
fn circling(game: &Game, centre: Object<'_>) -> Option<Circling> {
    let id = centre
        .id()
        .celestial()
        .map_or(centre.primary(), |own| Some(game.world.ephemeris().parent_of(own).unwrap_or(own)))?;
    circling_with(game, id, centre.motion())
}

/// Circling a celestial in the same sense as a body does, unless it attracts nothing.
fn circling_with(game: &Game, id: CelestialId, middle: Motion) -> Option<Circling> {
    let primary = game.world.celestial(id);
    let turning =
        (middle.position - primary.motion.position).perp_dot(middle.velocity - primary.motion.velocity);
    (primary.gm > 0.0).then_some(Circling { id, primary, sense: if turning < 0.0 { -1.0 } else { 1.0 } })
}

/// What an annulus lies round, and its outline from there.
fn arc(
    game: &Game,
    at: &KeyPath,
    annulus: &Annulus,
    centre: Object<'_>,
) -> Result<(Circling, Outline), SetupError> {
    let (own, motion) = (centre.id().celestial(), centre.motion());
    let circling = own.or(centre.primary()).and_then(|id| circling_with(game, id, motion));
    let mut circling = circling.ok_or_else(|| {
        at.clone()
            .invalid("an annulus needs a celestial with mass to circle: `center` must be one, or orbit one")
    })?;
    if own.is_some() && motion.spin < 0.0 {
        // A ring turns with its planet.
        circling.sense = -1.0;
    }
    let Annulus { inner, outer, arc_deg, angle_deg } = *annulus;
    if inner < circling.primary.radius {
        return Err(at.key("inner").invalid(format!(
            "this is inside {}, whose radius is {} m: `inner` and `outer` are distances from its centre",
            display_name(game, circling.id),
            circling.primary.radius
        )));
    }
    let towards_centre = (motion.position - circling.primary.motion.position).normalize_or(DVec2::X);
    let middle = angle_deg.map_or(towards_centre, |angle| direction(angle.to_radians()));
    Ok((circling, Outline::Arc { inner, outer, angle: TAU * (arc_deg / 360.0), middle }))
}

/// Shapes with their radii, largest first.
fn outline_pool(game: &mut Game, field: &FieldSpec) -> Vec<(ShapeId, f64)> {
    let (size, [least, greatest]) = (POOL_SIZE.min(field.count as usize), field.radius);
    let mut pool = Vec::with_capacity(size);
    for index in 0..size {
        let radius = greatest - (greatest - least) * (index as f64 + game.state.random.unit()) / size as f64;
        let outline = rough_outline(radius, &mut game.state.random);
        pool.push((game.world.add_shape(Shape::polygon(outline)), radius));
    }
    pool
}

/// The field's region, with everything that is in it already marked as taken.
fn obstacles(game: &Game, field: &FieldSpec, region: Region, middle: DVec2) -> Scatter {
    let mut scatter = Scatter::new(region, field.count as usize, field.radius[1]);
    for object in game.objects() {
        let shield = object.craft().map(|craft| craft.class().shield.map_or(0.0, |shield| shield.radius));
        let top = object.id().celestial().map(|id| game.world.ephemeris().top_radius(id));
        let radius = shield
            .map_or(top.unwrap_or(object.radius()), |shield| shield.max(object.radius()) + field.clearance);
        let centre = object.motion().position - middle;
        if region.may_meet(Circle { centre, radius: radius + field.radius[1] }) {
            scatter.block(Circle { centre, radius });
        }
    }
    scatter
}

impl Circling {
    fn velocity_at(self, position: DVec2) -> DVec2 {
        let offset = position - self.primary.motion.position;
        let speed = circular_speed(self.primary.gm, offset.length());
        self.primary.motion.velocity + offset.normalize().perp() * (self.sense * speed)
    }
}

/// How many of its rocks a field could hold with nothing else in it.
fn room_in(field: &FieldSpec, region: &Region) -> f64 {
    let [least, greatest] = field.radius;
    let mean_area = PI * (least * least + least * greatest + greatest * greatest) / 3.0;
    // Only the centres must be inside, so the rocks have a margin all round.
    MOST_FILL * (region.size() + 2.0 * greatest).element_product() / mean_area * region.mean_density()
}

/// Each rock's offset from the middle and its place in the pool, or how many fitted.
fn throw_all(
    mut scatter: Scatter,
    count: u64,
    pool: &[(ShapeId, f64)],
    random: &mut Random,
) -> Result<Vec<(DVec2, usize)>, u64> {
    let mut rocks = Vec::with_capacity(count as usize);
    for placed in 0..count {
        // Large rocks go first, while there is room for them.
        let outline = (placed * pool.len() as u64 / count) as usize;
        rocks.push((scatter.throw(pool[outline].1, random).ok_or(placed)?, outline));
    }
    // Neighbours in space become neighbours in memory.
    rocks.sort_by_cached_key(|&(offset, _)| scatter.cell_of(offset));
    Ok(rocks)
}
