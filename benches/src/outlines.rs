use std::f64::consts::TAU;

use fastrand::Rng;
use periapse_geometry::{DVec2, Polygon, direction};

pub(crate) fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * rng.f64()
}

/// Corners at uneven angles round the origin, each at the distance that `reach` gives.
fn outline(rng: &mut Rng, corners: usize, mut reach: impl FnMut(&mut Rng) -> f64) -> Polygon {
    let corner = |number: usize| {
        direction(TAU * (number as f64 + between(rng, -0.3, 0.3)) / corners as f64) * reach(rng)
    };
    Polygon::new(&(0..corners).map(corner).collect::<Vec<_>>()).expect("a star shape is simple").centred()
}

/// An irregular convex polygon.
pub fn convex_outline(rng: &mut Rng, corners: usize, radius: f64) -> Polygon {
    outline(rng, corners, |_| radius)
}

/// A spiky polygon, whose corners lie between half of `radius` and all of it.
pub fn concave_outline(rng: &mut Rng, corners: usize, radius: f64) -> Polygon {
    outline(rng, corners, |rng| radius * between(rng, 0.5, 1.0))
}

/// Two outlines, the first at the origin.
#[derive(Clone, Debug)]
pub struct Encounter {
    /// Their outlines.
    pub outlines: [Polygon; 2],
    /// Their headings.
    pub headings: [f64; 2],
    /// Where the second is.
    pub offset: DVec2,
}

/// Pairs as a narrow phase gets them: their bounding circles overlap, by up to `deepest` of the two radii.
pub fn encounters(
    count: usize,
    deepest: f64,
    mut outline: impl FnMut(&mut Rng, f64) -> Polygon,
) -> Vec<Encounter> {
    let rng = &mut Rng::with_seed(1);
    let encounter = |_| {
        let outlines = [(); 2].map(|()| {
            let radius = between(rng, 7.0, 22.0);
            outline(rng, radius)
        });
        let apart =
            (outlines[0].bounding_radius() + outlines[1].bounding_radius()) * (1.0 - deepest * rng.f64());
        Encounter {
            outlines,
            headings: [(); 2].map(|()| TAU * rng.f64()),
            offset: direction(TAU * rng.f64()) * apart,
        }
    };
    (0..count).map(encounter).collect()
}
