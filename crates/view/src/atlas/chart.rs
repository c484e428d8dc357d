//! A celestial's art, worked out once into what every frame draws from.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, FloatExt};
use periapse_game::{Art, Marking, Spot, Terrain};

use super::rows::{self, ROWS, Run};
use super::shapes::{Shape, shapes_of};
use super::sphere::{Sphere, lift};
use crate::noise::Dice;

/// The least and greatest radius of a scattered crater, in degrees.
const SCATTERED_RADII_DEG: [f64; 2] = [0.7, 3.6];
/// A world is lumpy if its heights span more than this share of its radius.
const LUMPY: f64 = 0.015;
const GIRTH_STEPS: usize = 48;

pub(crate) struct Chart {
    pub sphere: Sphere,
    /// The outlines and lines on the near side, each with its marking's place in the art.
    pub strokes: Vec<(usize, Vec<DVec3>)>,
    pub rows: Vec<Vec<Run>>,
    /// Those on the near side.
    pub craters: Vec<Crater>,
    /// The ground's distance from the centre at even angles, in radii. Empty unless the world is lumpy.
    girth: Vec<f64>,
}

pub(crate) struct Crater {
    pub centre: DVec3,
    /// Radians.
    pub radius: f64,
}

impl Chart {
    pub(crate) fn new(art: &Art, seed: u64, terrain: Option<&Terrain>) -> Self {
        let sphere = Sphere::of(art);
        let mut shapes: Vec<_> = art.markings.iter().map(shapes_of).collect();
        let mut strokes = Vec::new();
        for (index, shapes) in shapes.iter().enumerate().filter(|(index, _)| art.markings[*index].edge > 0.0)
        {
            let lines = shapes.iter().flat_map(|shape| near_side(&sphere, shape));
            strokes.extend(lines.map(|line| (index, line)));
        }
        let mut craters = art.craters.clone();
        scatter_craters(&mut craters, art, &sphere, &rows::fill(&shapes), seed);
        // One marking more than the art has, which keeps the hatching out of the craters.
        let mut floors = Marking::default();
        floors.spots = craters.iter().copied().filter(|spot| spot.radii_deg.x > 1.2).collect();
        shapes.push(shapes_of(&floors));
        let crater =
            |spot: &Spot| Crater { centre: sphere.point(spot.centre), radius: spot.radii_deg.x.to_radians() };
        let craters = craters.iter().map(crater).filter(|crater| crater.centre.z > 0.0).collect();
        Self {
            sphere,
            strokes,
            rows: rows::fill(&shapes),
            craters,
            girth: terrain.map(girth).unwrap_or_default(),
        }
    }

    pub(crate) fn is_lumpy(&self) -> bool {
        !self.girth.is_empty()
    }

    /// By how much a point of the unit disc moves outwards, for the picture to fill the ground's outline.
    pub(crate) fn stretch(&self, point: DVec2) -> f64 {
        if !self.is_lumpy() {
            return 1.0;
        }
        let at = point.to_angle().rem_euclid(TAU) / TAU * GIRTH_STEPS as f64;
        let [from, to] = [0, 1].map(|step| self.girth[(at as usize + step) % GIRTH_STEPS]);
        1.0.lerp(from.lerp(to, at.fract()), point.length().min(1.0))
    }
}

fn girth(terrain: &Terrain) -> Vec<f64> {
    let height = |step: f64| terrain.height(step * TAU / GIRTH_STEPS as f64) / terrain.radius();
    let smoothed =
        |step| [-0.6, -0.2, 0.2, 0.6].map(|near| height(step as f64 + near)).iter().sum::<f64>() / 4.0;
    let is_lumpy = terrain.highest() - terrain.lowest() > LUMPY * terrain.radius();
    (0..GIRTH_STEPS).filter(|_| is_lumpy).map(|step| 1.0 + smoothed(step)).collect()
}

/// The parts of a shape's outline that face the viewer, less the edges that only close it on a flat map.
fn near_side(sphere: &Sphere, shape: &Shape) -> Vec<Vec<DVec3>> {
    let (mut lines, mut is_joined) = (Vec::<Vec<DVec3>>::new(), false);
    for edge in shape.points.windows(2) {
        let is_seam = edge.iter().all(|end| end.y.abs() == 90.0)
            || shape.is_closed && edge[0].x == edge[1].x && edge[0].x.abs() == 180.0;
        let (from, to) = (sphere.point(edge[0]), sphere.point(edge[1]));
        if is_seam || from.z.max(to.z) <= 0.0 {
            is_joined = false;
            continue;
        }
        let on_limb = || from.lerp(to, from.z / (from.z - to.z));
        match lines.last_mut().filter(|_| is_joined) {
            Some(line) => line.push(if to.z < 0.0 { on_limb() } else { to }),
            None => lines.push([from, to].map(|end| if end.z < 0.0 { on_limb() } else { end }).to_vec()),
        }
        is_joined = to.z >= 0.0;
    }
    lines
}

/// Many small craters and a few large, apart from each other, and fewer on markings, which are younger ground.
fn scatter_craters(craters: &mut Vec<Spot>, art: &Art, sphere: &Sphere, rows: &[Vec<Run>], seed: u64) {
    let (mut dice, wanted) = (Dice(seed), craters.len() + art.scattered_craters as usize);
    let mut taken: Vec<_> =
        craters.iter().map(|spot| (sphere.point(spot.centre), spot.radii_deg.x)).collect();
    for _ in 0..4 * art.scattered_craters {
        let height = dice.between(0.08, 1.0);
        let centre = lift(DVec2::from_angle(dice.between(0.0, TAU)) * (1.0 - height * height).sqrt());
        let [least, most] = SCATTERED_RADII_DEG;
        let (place, radius) =
            (sphere.place(centre), least * (most / least).powf(dice.between(0.0, 1.0).powi(2)));
        let row = &rows[(((place.y + 90.0) / 180.0 * ROWS as f64) as usize).min(ROWS - 1)];
        let is_marked = row.iter().find(|run| run.until >= place.x).is_some_and(|run| run.marking.is_some());
        let is_apart =
            taken.iter().all(|(other, size)| other.distance(centre).to_degrees() > 0.9 * (size + radius));
        let is_kept = !is_marked || radius < 1.2 && dice.between(0.0, 1.0) < 0.4;
        if is_apart && is_kept && craters.len() < wanted {
            taken.push((centre, radius));
            craters.push(Spot::new(place, DVec2::splat(radius)));
        }
    }
}
