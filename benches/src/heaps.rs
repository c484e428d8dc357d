//! Bodies that lean on each other: dropped, stacked and tumbled.

use std::f64::consts::TAU;

use fastrand::Rng;
use periapse_geometry::{direction, manifold};
use periapse_physics::{BodyDef, BodyId, Celestial, DVec2, Motion, Polygon, Pose, Settings, Shape, World};

use crate::TICKS_PER_SECOND;

const MOON: (f64, f64) = (4.9048695e12, 1.7374e6);
const DRUM_SIDES: usize = 32;

/// What holds a heap.
#[derive(Clone, Debug)]
pub enum Holder {
    /// The Moon's surface, which passes through the origin.
    Moon,
    /// A drum round the origin, under the Earth's gravity.
    Drum {
        /// Its inner and its outer corners, counter-clockwise. The first and the last leave a slit of 2 cm.
        wall: Vec<[DVec2; 2]>,
        /// Radians a second.
        spin: f64,
    },
}

/// Bodies of [`MASS`](Self::MASS) that start still, with the default restitution and friction.
#[derive(Clone, Debug)]
pub struct Heap {
    /// What holds them.
    pub holder: Holder,
    /// The shapes that they share.
    pub shapes: Vec<Shape>,
    /// Each one's shape, and where it starts.
    pub bodies: Vec<(usize, DVec2)>,
}

fn outline(corners: impl IntoIterator<Item = DVec2>) -> Shape {
    Shape::polygon(Polygon::new(&Vec::from_iter(corners)).expect("it is a simple outline"))
}

fn regular(sides: u32, radius: f64) -> Shape {
    outline((0..sides).map(|corner| direction(TAU * (f64::from(corner) + 0.5) / f64::from(sides)) * radius))
}

fn unit_box() -> Shape {
    regular(4, 0.5_f64.sqrt())
}

impl Heap {
    /// Of each body, kg.
    pub const MASS: f64 = 100.0;

    /// One-metre boxes in a square grid of 1.3 m, each up to 0.1 m to one side, just above the ground.
    pub fn dropped(count: usize) -> Self {
        let (mut rng, side) = (Rng::with_seed(1), (count as f64).sqrt().ceil() as usize);
        let place = |number: usize| {
            let cell = DVec2::new((number % side) as f64, (number / side) as f64);
            (0, cell * 1.3 + DVec2::new(0.2 * rng.f64() - 0.1, 0.7))
        };
        Self { holder: Holder::Moon, shapes: vec![unit_box()], bodies: (0..count).map(place).collect() }
    }

    /// One-metre boxes, 5 cm apart in each row. The last is the top.
    pub fn pyramid(rows: u32) -> Self {
        let row = |row: u32| {
            let middle = f64::from(rows - row - 1) / 2.0;
            (0..rows - row)
                .map(move |place| (0, DVec2::new(1.05 * (f64::from(place) - middle), f64::from(row) + 0.5)))
        };
        Self { holder: Holder::Moon, shapes: vec![unit_box()], bodies: (0..rows).flat_map(row).collect() }
    }

    /// Balls, boxes, triangles, hexagons and bars of about a metre, in a drum with four ribs whose rim moves at 2 m/s.
    pub fn tumbled(count: usize) -> Self {
        let (mut rng, side) = (Rng::with_seed(2), (count as f64).sqrt().ceil() as usize);
        let radius = 1.15 * side as f64 + 1.0;
        let corners = |number: usize| {
            let slit = 0.01 / radius;
            let out = direction((TAU * number as f64 / DRUM_SIDES as f64).clamp(slit, TAU - slit));
            [out * if number % 8 == 4 { 0.85 * radius } else { radius }, out * (radius + 1.0)]
        };
        let bar = outline([(0.6, 0.2), (-0.6, 0.2), (-0.6, -0.2), (0.6, -0.2)].map(DVec2::from));
        let shapes = vec![Shape::ball(0.5), regular(4, 0.6), regular(3, 0.6), regular(6, 0.55), bar];
        let place = |number: usize| {
            let cell = DVec2::new((number % side) as f64, (number / side) as f64) - (side - 1) as f64 / 2.0;
            (rng.usize(..shapes.len()), cell * 1.3)
        };
        let bodies = (0..count).map(place).collect();
        Self {
            holder: Holder::Drum { wall: (0..=DRUM_SIDES).map(corners).collect(), spin: 2.0 / radius },
            shapes,
            bodies,
        }
    }

    /// At the origin, m/s².
    pub fn gravity(&self) -> DVec2 {
        DVec2::NEG_Y * if matches!(self.holder, Holder::Moon) { MOON.0 / (MOON.1 * MOON.1) } else { 9.81 }
    }

    /// A world of it, and its bodies in order.
    pub fn world(&self) -> (World, Vec<BodyId>) {
        let mut world = World::new(Settings::default());
        let at = |position: DVec2| Motion { position, ..Motion::default() };
        match &self.holder {
            Holder::Moon => {
                _ = world.add_celestial(Celestial {
                    gm: MOON.0,
                    radius: MOON.1,
                    motion: at(DVec2::NEG_Y * MOON.1),
                })
            }
            Holder::Drum { wall, spin } => {
                world.set_uniform_gravity(self.gravity());
                let drum = world.add_shape(outline(
                    wall.iter().map(|ends| ends[1]).chain(wall.iter().rev().map(|ends| ends[0])),
                ));
                world.add_body(BodyDef::new(drum, 1.0, Motion { spin: *spin, ..Motion::default() }).fixed());
            }
        }
        let shapes: Vec<_> = self.shapes.iter().map(|shape| world.add_shape(shape.clone())).collect();
        let add = |&(shape, position): &(usize, DVec2)| {
            world.add_body(BodyDef::new(shapes[shape], Self::MASS, at(position)))
        };
        let bodies = self.bodies.iter().map(add).collect();
        (world, bodies)
    }

    /// A world of it in which everything has come to rest.
    ///
    /// # Panics
    /// If that takes ten minutes, as in a drum.
    pub fn at_rest(&self) -> World {
        let (mut world, bodies) = self.world();
        while !bodies.iter().all(|&id| world.is_resting(id)) {
            assert!(world.tick() < 600 * TICKS_PER_SECOND, "the heap does not settle");
            world.advance_until(world.tick() + TICKS_PER_SECOND);
        }
        world
    }

    /// How deep each two bodies that overlap do so, if they have these poses, m.
    pub fn overlaps(&self, poses: &[Pose]) -> Vec<f64> {
        let mut order = Vec::from_iter(0..poses.len());
        order.sort_by(|&a, &b| poses[a].position.x.total_cmp(&poses[b].position.x));
        let piece = |body: usize| &self.shapes[self.bodies[body].0].pieces()[0];
        let depth = |a: usize, b: usize| {
            let touch = manifold(piece(a), poses[a], piece(b), poses[b], 0.0)?;
            touch.points().iter().map(|point| -point.gap).reduce(f64::max)
        };
        let with_later = |(place, &a): (usize, &usize)| {
            let near = order[place + 1..]
                .iter()
                .take_while(move |&&b| poses[b].position.x < poses[a].position.x + 1.5);
            near.filter_map(move |&b| depth(a, b))
        };
        order.iter().enumerate().flat_map(with_later).collect()
    }
}
