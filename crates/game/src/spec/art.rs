//! The picture on a celestial's disc. None of it is solid.
//!
//! Places on a globe are `[longitude, latitude]` in degrees, east and north being positive.

use std::f64::consts::PI;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::limits::{MAX_ART_LENGTH_DEG, MAX_ART_POINTS, MAX_CRATERS, MAX_MARKINGS, Range};
use crate::{Colour, KeyPath, SetupError};

/// A globe, seen from one side and drawn on a celestial's disc, with which it turns: `[celestial.art]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Art {
    /// The place in the middle of the disc. `[0, 20]` by default.
    pub face: DVec2,
    /// The polar angle of north when the celestial's heading is 0. 90 by default.
    pub north_deg: f64,
    /// How brightly the globe is hatched where nothing is marked, 0 to 1. 0.3 by default.
    pub shade: f64,
    /// Of dry ground, from close by. The celestial's own by default.
    pub land_colour: Option<Colour>,
    /// Of its terrain's seas, from close by. The celestial's own by default.
    pub sea_colour: Option<Colour>,
    /// Of the glow of its air. The celestial's own by default.
    pub air_colour: Option<Colour>,
    /// `[[celestial.art.marking]]`. A later one covers an earlier.
    pub markings: Vec<Marking>,
    /// Round craters.
    pub craters: Vec<Spot>,
    /// How many more craters are strewn over the face by chance. Any at all puts small ones on the near ground too.
    pub scattered_craters: u32,
}

impl Default for Art {
    /// A bare globe.
    fn default() -> Self {
        Self {
            face: DVec2::new(0.0, 20.0),
            north_deg: 90.0,
            shade: 0.3,
            land_colour: None,
            sea_colour: None,
            air_colour: None,
            markings: Vec::new(),
            craters: Vec::new(),
            scattered_craters: 0,
        }
    }
}

/// Shapes on a globe that are drawn alike: its continents, its seas, a cap, or a canyon.
///
/// A save keeps the points of its regions and lines to a hundredth of a degree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Marking {
    /// The celestial's own by default.
    pub colour: Option<Colour>,
    /// How brightly the insides are hatched, 0 to 1. 0.5 by default.
    pub shade: f64,
    /// How bright the outlines and lines are, 0 to 1. 0.7 by default.
    pub edge: f64,
    /// How far the shapes wander from what is written, so that a few corners make a natural edge. 0 by default.
    pub ragged_deg: f64,
    /// Polygons. One that crosses longitude 180 runs on past it.
    #[serde(with = "super::art_steps")]
    pub regions: Vec<Vec<DVec2>>,
    /// Each `[south, north]` latitudes, all the way round. One that reaches a pole is a cap.
    pub bands: Vec<[f64; 2]>,
    /// Circles and ovals.
    pub spots: Vec<Spot>,
    /// Open lines, which have no inside.
    #[serde(with = "super::art_steps")]
    pub lines: Vec<Vec<DVec2>>,
}

impl Default for Marking {
    /// One with no shapes yet.
    fn default() -> Self {
        Self {
            colour: None,
            shade: 0.5,
            edge: 0.7,
            ragged_deg: 0.0,
            regions: Vec::new(),
            bands: Vec::new(),
            spots: Vec::new(),
            lines: Vec::new(),
        }
    }
}

/// A circle or an oval on a globe: `[longitude, latitude, radius]`, or with two radii.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spot {
    /// Its middle.
    pub centre: DVec2,
    /// To the east and to the north, in degrees of a great circle.
    pub radii_deg: DVec2,
}

impl Spot {
    /// An oval.
    pub fn new(centre: DVec2, radii_deg: DVec2) -> Self {
        Self { centre, radii_deg }
    }
}

type Checked = Result<(), SetupError>;

pub(super) fn check_art(at: &KeyPath, art: &Art) -> Checked {
    check_place(&at.key("face"), art.face)?;
    at.number("north_deg", art.north_deg, Range::ANGLE)?;
    at.number("shade", art.shade, Range::FRACTION)?;
    at.tables("craters", &art.craters, MAX_CRATERS, check_spot)?;
    let craters = Range::new(0.0, MAX_CRATERS as f64, "");
    at.number("scattered_craters", art.scattered_craters.into(), craters)?;
    at.tables("marking", &art.markings, MAX_MARKINGS, check_marking)?;
    let lines = || art.markings.iter().flat_map(|marking| marking.regions.iter().chain(&marking.lines));
    let points: usize = lines().map(Vec::len).sum();
    let length = lines().flat_map(|line| line.windows(2)).map(|edge| edge[0].distance(edge[1])).sum::<f64>()
        + art.markings.iter().map(length_of_bands_and_spots).sum::<f64>();
    let fault = if points > MAX_ART_POINTS {
        format!("its regions and lines have {points} points in all, and the limit is {MAX_ART_POINTS}")
    } else if length > MAX_ART_LENGTH_DEG {
        format!("its outlines are {length:.0} degrees long in all, and the limit is {MAX_ART_LENGTH_DEG}")
    } else {
        return Ok(());
    };
    Err(at.clone().invalid(fault))
}

fn length_of_bands_and_spots(marking: &Marking) -> f64 {
    let spots = marking.spots.iter().map(|spot| PI * spot.radii_deg.element_sum());
    720.0 * marking.bands.len() as f64 + spots.sum::<f64>()
}

fn check_marking(at: &KeyPath, marking: &Marking) -> Checked {
    at.number("shade", marking.shade, Range::FRACTION)?;
    at.number("edge", marking.edge, Range::FRACTION)?;
    at.number("ragged_deg", marking.ragged_deg, Range::RAGGEDNESS)?;
    for (key, shapes, fewest) in [("regions", &marking.regions, 3), ("lines", &marking.lines, 2)] {
        at.tables(key, shapes, MAX_ART_POINTS, |at, points| {
            if points.len() < fewest {
                return Err(at.clone().invalid(format!("each needs at least {fewest} points")));
            }
            points.iter().enumerate().try_for_each(|(index, &point)| check_place(&at.index(index), point))
        })?;
    }
    at.tables("bands", &marking.bands, MAX_MARKINGS, |at, &[south, north]| {
        check_place(at, DVec2::new(0.0, south))?;
        check_place(at, DVec2::new(0.0, north))?;
        if south < north { Ok(()) } else { Err(at.clone().invalid("the southern edge must come first")) }
    })?;
    at.tables("spots", &marking.spots, MAX_MARKINGS, check_spot)
}

fn check_spot(at: &KeyPath, spot: &Spot) -> Checked {
    check_place(at, spot.centre)?;
    spot.radii_deg
        .to_array()
        .into_iter()
        .try_for_each(|radius| within(at, "radius", radius, Range::SPOT_RADIUS))
}

fn check_place(at: &KeyPath, place: DVec2) -> Checked {
    within(at, "longitude", place.x, Range::LONGITUDE)?;
    within(at, "latitude", place.y, Range::LATITUDE)
}

/// A number in a list has no key of its own, so the message says which is meant.
fn within(at: &KeyPath, what: &str, value: f64, Range { min, max, .. }: Range) -> Checked {
    if (min..=max).contains(&value) {
        return Ok(());
    }
    Err(at
        .clone()
        .invalid(format!("the {what} {value} is out of range: it must be from {min} to {max} degrees")))
}
