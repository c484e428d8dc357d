//! Art for a celestial that has none, made up from a seed to suit its size.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};
use periapse_game::{Art, Colour, Marking, Spot};

use crate::noise::Dice;

/// A planet of a greater radius is taken to be gas, m.
pub(super) const GIANT_RADIUS: f64 = 15e6;

pub(super) fn invent(seed: u64, radius: f64, is_star: bool, has_air: bool) -> Art {
    let (mut art, dice) = (Art::default(), &mut Dice(seed));
    art.face.y = dice.between(10.0, 35.0);
    art.north_deg = dice.between(65.0, 115.0);
    if is_star {
        art.shade = 0.75;
        let mut sunspots = marking(0.1, 0.6, 0.6);
        sunspots.spots = (0..9).map(|_| spot(dice, 30.0, [0.8, 2.5])).collect();
        art.markings = vec![sunspots];
    } else if radius > GIANT_RADIUS {
        art.shade = 0.5;
        art.markings = belts(dice);
    } else if has_air {
        let (mut land, mut caps) = (marking(0.55, 0.85, 7.0), marking(0.7, 0.8, 4.0));
        land.regions = blobs(dice, 9, [6.0, 26.0]);
        caps.colour = Some(Colour([235, 242, 250]));
        caps.bands = vec![[-90.0, -72.0], [dice.between(66.0, 78.0), 90.0]];
        (art.shade, art.markings) = (0.2, vec![land, caps]);
    } else {
        let mut seas = marking(0.1, 0.4, 5.0);
        seas.regions = blobs(dice, 4, [8.0, 20.0]);
        art.markings = vec![seas];
        art.craters = (0..3).map(|_| spot(dice, 60.0, [5.0, 10.0])).collect();
        art.scattered_craters = dice.between(70.0, 160.0) as u32;
    }
    art
}

fn marking(shade: f64, edge: f64, ragged_deg: f64) -> Marking {
    let mut marking = Marking::default();
    (marking.shade, marking.edge, marking.ragged_deg) = (shade, edge, ragged_deg);
    marking
}

fn spot(dice: &mut Dice, furthest_latitude: f64, [least, most]: [f64; 2]) -> Spot {
    let centre = dvec2(dice.between(-80.0, 80.0), dice.between(-furthest_latitude, furthest_latitude));
    Spot::new(centre, DVec2::splat(dice.between(least, most)))
}

/// Up to `count` lumpy regions that do not touch.
fn blobs(dice: &mut Dice, count: usize, radii_deg: [f64; 2]) -> Vec<Vec<DVec2>> {
    let mut spots: Vec<Spot> = Vec::new();
    for _ in 0..8 * count {
        let new = spot(dice, 48.0, radii_deg);
        let is_apart =
            |old: &Spot| old.centre.distance(new.centre) > 1.5 * (old.radii_deg.x + new.radii_deg.x);
        if spots.len() < count && spots.iter().all(is_apart) {
            spots.push(new);
        }
    }
    let outline = |spot: Spot| {
        let reach = |corner| DVec2::from_angle(f64::from(corner) * TAU / 9.0) * dice.between(0.6, 1.35);
        (0..9).map(reach).map(|offset| spot.centre + offset * spot.radii_deg).collect()
    };
    spots.into_iter().map(outline).collect()
}

fn belts(dice: &mut Dice) -> Vec<Marking> {
    let (mut belts, mut storm) = (marking(0.18, 0.45, 1.2), marking(0.85, 0.8, 0.0));
    let mut south = dice.between(-70.0, -55.0);
    while south < 65.0 {
        let north = south + dice.between(5.0, 13.0);
        belts.bands.push([south, north]);
        south = north + dice.between(7.0, 18.0);
    }
    let eye = spot(dice, 30.0, [3.0, 6.0]);
    storm.spots = vec![Spot::new(eye.centre * dvec2(0.6, 1.0), eye.radii_deg * dvec2(1.7, 1.0))];
    vec![belts, storm]
}
