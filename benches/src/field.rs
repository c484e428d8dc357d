use std::collections::HashMap;
use std::f64::consts::{PI, TAU};

use fastrand::Rng;
use periapse_geometry::direction;
use periapse_physics::{BodyDef, Celestial, DVec2, Motion, Polygon, Settings, Shape, World};

use crate::convex_outline;
use crate::outlines::between;

/// The rate at which all engines are stepped.
pub const TICKS_PER_SECOND: u64 = 120;

const PAN_ORBIT: f64 = 1.33584e8;
/// At rest at the origin.
pub const SATURN: Celestial = Celestial {
    gm: 3.7931207e16,
    radius: 6.0268e7,
    motion: Motion { position: DVec2::ZERO, velocity: DVec2::ZERO, heading: 0.0, spin: 0.0 },
};
/// On its circle.
pub const PAN: Celestial = Celestial {
    gm: 2.87e5,
    radius: 1.4e4,
    motion: Motion {
        position: DVec2::new(PAN_ORBIT, 0.0),
        velocity: DVec2::new(0.0, 16_850.829),
        ..SATURN.motion
    },
};

const OUTLINES: usize = 256;
const RADII: (f64, f64) = (7.0, 22.0);
const TOP_SPIN: f64 = 0.5;

/// One rock of a [`Field`].
#[derive(Clone, Copy, Debug)]
pub struct Rock {
    /// Which of the field's outlines it has.
    pub outline: usize,
    /// In kg.
    pub mass: f64,
    /// How it starts.
    pub motion: Motion,
}

/// Convex 8- to 12-gons of 7 to 22 m that spin at up to 0.5 rad/s, with restitution 0.5 and friction 0.4.
#[derive(Clone, Debug)]
pub struct Field {
    /// What the rocks share.
    pub outlines: Vec<Polygon>,
    /// In no spatial order.
    pub rocks: Vec<Rock>,
    /// What attracts them.
    pub celestials: Vec<Celestial>,
}

impl Field {
    /// The share of closing speed that a bounce gives back.
    pub const RESTITUTION: f64 = 0.5;
    /// The Coulomb coefficient.
    pub const FRICTION: f64 = 0.4;

    /// A square in empty space. The outlines cover `fill` of it, and each rock moves at `speed` in its own direction.
    pub fn drifting(count: usize, fill: f64, speed: f64) -> Self {
        let (mut rng, mut field) = Self::empty(&[]);
        let mean_area = field.outlines.iter().map(Polygon::area).sum::<f64>() / OUTLINES as f64;
        let side = (count as f64 * mean_area / fill).sqrt();
        let cell_of = |position: DVec2| {
            ((position.x / (2.5 * RADII.1)).floor() as i32, (position.y / (2.5 * RADII.1)).floor() as i32)
        };
        let mut cells: HashMap<_, Vec<(DVec2, f64)>> = HashMap::new();
        for _ in 0..count {
            let mut rock = field.random_rock(&mut rng, speed);
            let radius = field.outlines[rock.outline].bounding_radius();
            let is_clear = |&position: &DVec2| {
                let (x, y) = cell_of(position);
                let mut near =
                    (0..9).filter_map(|step| cells.get(&(x + step % 3 - 1, y + step / 3 - 1))).flatten();
                near.all(|&(other, other_radius)| other.distance(position) > radius + other_radius)
            };
            let mut places = std::iter::repeat_with(|| (DVec2::new(rng.f64(), rng.f64()) - 0.5) * side);
            rock.motion.position = places.find(is_clear).expect("the places never end");
            cells.entry(cell_of(rock.motion.position)).or_default().push((rock.motion.position, radius));
            field.rocks.push(rock);
        }
        field
    }

    /// The same square in Saturn's A ring, 2,000 km inside Pan's orbit. Each rock has its circular velocity on top,
    /// so the field shears.
    pub fn orbiting(count: usize, fill: f64, speed: f64) -> Self {
        let mut field = Self { celestials: vec![SATURN, PAN], ..Self::drifting(count, fill, speed) };
        for Rock { motion, .. } in &mut field.rocks {
            motion.position.x += PAN_ORBIT - 2e6;
            motion.velocity += circular_velocity(motion.position);
        }
        field
    }

    /// Rocks on circular orbits all round the A ring, from 122,000 to 136,000 km, with Pan among them.
    pub fn ring(count: usize) -> Self {
        let (mut rng, mut field) = Self::empty(&[SATURN, PAN]);
        for _ in 0..count {
            let mut rock = field.random_rock(&mut rng, 0.5);
            rock.motion.position =
                direction(between(&mut rng, 0.001, TAU - 0.001)) * between(&mut rng, 1.22e8, 1.36e8);
            rock.motion.velocity += circular_velocity(rock.motion.position);
            field.rocks.push(rock);
        }
        field
    }

    fn empty(celestials: &[Celestial]) -> (Rng, Self) {
        let mut rng = Rng::with_seed(7);
        let outline = |_| {
            let (corners, radius) = (rng.usize(8..=12), between(&mut rng, RADII.0, RADII.1));
            convex_outline(&mut rng, corners, radius)
        };
        let outlines = (0..OUTLINES).map(outline).collect();
        (rng, Self { outlines, rocks: Vec::new(), celestials: celestials.to_vec() })
    }

    fn random_rock(&self, rng: &mut Rng, speed: f64) -> Rock {
        let outline = rng.usize(..OUTLINES);
        let radius = self.outlines[outline].bounding_radius();
        let motion = Motion {
            position: DVec2::ZERO,
            velocity: direction(TAU * rng.f64()) * speed,
            heading: between(rng, -PI, PI),
            spin: between(rng, -TOP_SPIN, TOP_SPIN),
        };
        Rock {
            outline,
            mass: 4.0 / 3.0 * PI * radius * radius * radius * between(rng, 700.0, 3000.0),
            motion,
        }
    }

    /// The field as a world.
    pub fn world(&self, strides: bool) -> World {
        let settings = Settings::default().with_restitution(Self::RESTITUTION).with_friction(Self::FRICTION);
        let mut world = World::new(settings.with_strides(strides));
        for &celestial in &self.celestials {
            world.add_celestial(celestial);
        }
        let shapes: Vec<_> =
            self.outlines.iter().map(|outline| world.add_shape(Shape::polygon(outline.clone()))).collect();
        world.reserve(self.rocks.len());
        for rock in &self.rocks {
            world.add_body(BodyDef::new(shapes[rock.outline], rock.mass, rock.motion));
        }
        world
    }
}

fn circular_velocity(position: DVec2) -> DVec2 {
    position.perp().normalize() * (SATURN.gm / position.length()).sqrt()
}
