use periapse_geometry::direction;
use periapse_physics::{BodyDef, BodyId, Celestial, DVec2, Motion, Settings, Shape, World};

const EARTH: Celestial = Celestial { gm: 3.986004418e14, radius: 6.371e6, ..crate::SATURN };

fn launch(world: &mut World, position: DVec2, velocity: DVec2) -> BodyId {
    let shape = world.add_shape(Shape::ball(2.0));
    world.add_body(BodyDef::new(shape, 1000.0, Motion { position, velocity, ..Motion::default() }).precise())
}

/// A probe in an orbit of 6,800 by 7,400 km round the Earth.
pub fn low_orbit(strides: bool) -> (World, BodyId) {
    let mut world = World::new(Settings::default().with_strides(strides));
    world.add_celestial(EARTH);
    let speed = (2.0 * EARTH.gm * 7.4e6 / (6.8e6 * 14.2e6)).sqrt();
    let probe = launch(&mut world, DVec2::X * 6.8e6, DVec2::Y * speed);
    (world, probe)
}

/// A probe that leaves low orbit for Mars, among the Sun, the Earth, the Moon, Mars and Jupiter. It takes 259 days.
pub fn earth_to_mars(strides: bool) -> (World, BodyId) {
    let sun = Celestial { gm: 1.32712440018e20, radius: 6.957e8, ..EARTH };
    let circling = |parent: Celestial, gm: f64, radius: f64, distance: f64, angle_deg: f64| {
        let out = direction(angle_deg.to_radians());
        let velocity = parent.motion.velocity + out.perp() * ((parent.gm + gm) / distance).sqrt();
        Celestial {
            gm,
            radius,
            motion: Motion { position: parent.motion.position + out * distance, velocity, ..parent.motion },
        }
    };
    let earth = circling(sun, EARTH.gm, EARTH.radius, 1.495978707e11, 0.0);
    let moon = circling(earth, 4.9048695e12, 1.7374e6, 3.844e8, 200.0);
    let mars = circling(sun, 4.282837e13, 3.3895e6, 2.279871549468e11, 44.3);
    let jupiter = circling(sun, 1.26686534e17, 6.9911e7, 7.7790892764e11, 140.0);

    let mut world = World::new(Settings::default().with_strides(strides));
    for celestial in [sun, earth, moon, mars, jupiter] {
        world.add_celestial(celestial);
    }
    let position = earth.motion.position + DVec2::new(3_248_224.455_650, -5_859_952.037_834);
    let probe = launch(
        &mut world,
        position,
        earth.motion.velocity + DVec2::new(9_883.202_690_675, 5_478.348_708_784),
    );
    (world, probe)
}
