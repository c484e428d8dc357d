//! A capsule comes home from orbit, through air and under a parachute on to rough ground, and lands on the spot that
//! was foretold before it met the air.

use periapse_physics::{
    Airframe, Atmosphere, BodyDef, Canopy, Celestial, DVec2, Event, Motion, Polygon, Settings, Shape,
    Terrain, TerrainDef, World,
};

const RADIUS: f64 = 6.371e6;
/// Heights in metres, and densities in kg/m³.
const AIR: [[f64; 2]; 7] = [
    [0.0, 1.225],
    [11e3, 0.3648],
    [30e3, 0.01841],
    [50e3, 1.027e-3],
    [80e3, 1.846e-5],
    [120e3, 2.222e-8],
    [200e3, 2.54e-10],
];
const HOUR: u64 = 3600 * 120;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = World::new(Settings::default());
    let spinning = Motion { spin: 7.292e-5, ..Motion::default() };
    let earth = world.add_celestial(Celestial { gm: 3.986004418e14, radius: RADIUS, motion: spinning });
    world.set_atmosphere(earth, Atmosphere::new(&AIR, Atmosphere::HEATING)?);
    world.set_terrain(earth, Terrain::new(TerrainDef::new(RADIUS).relief(2000.0, 7))?);

    // Its nose is along +x, and its rounded shield behind.
    let outline = [
        (3.0, 0.3),
        (0.0, 1.9),
        (-0.3, 1.2),
        (-0.4, 0.5),
        (-0.4, -0.5),
        (-0.3, -1.2),
        (0.0, -1.9),
        (3.0, -0.3),
    ];
    let shape = world.add_shape(Shape::polygon(Polygon::new(&outline.map(DVec2::from))?.centred()));
    let (position, velocity) = (DVec2::new(RADIUS + 250e3, 0.0), DVec2::new(0.0, 7650.0));
    let start = Motion { position, velocity, heading: -0.8, spin: 0.0 };
    let capsule = world.add_body(BodyDef::new(shape, 4000.0, start).reported());
    let parachute = Canopy::new(1000.0, 1500.0, 20e3, DVec2::new(2.0, 0.0));
    world.set_airframe(capsule, Airframe::new(4.6, 2e6).canopy(parachute));
    world.arm_canopy(capsule, 0);

    let mut coast = world.coast(capsule);
    coast.advance_to_touchdown(HOUR);
    let (foretold, entry) = coast.touchdown().zip(coast.entry()).ok_or("it stays in orbit")?;
    println!("foretold: {:.1} g, {:.0}% of its heat limit", entry.deceleration / 9.81, 100.0 * entry.heat);

    while world.resting_on(capsule).is_none() && world.tick() < HOUR {
        world.advance_until(HOUR);
        let seconds = world.tick() as f64 / 120.0;
        for event in world.events() {
            match event {
                Event::CanopyOpened { .. } => println!("{seconds:7.1} s  the parachute opens"),
                Event::Impact(impact) if impact.tick == foretold.tick => {
                    let ground = world.celestial_at(earth, -impact.seconds_ago * 120.0).motion.pose();
                    let miss = ground.inverse_transform_point(impact.point).distance(foretold.point);
                    println!(
                        "{seconds:7.1} s  it lands at {:.1} m/s, {miss:.3} m from the spot",
                        impact.closing_speed
                    );
                }
                Event::Rested { .. } => println!("{seconds:7.1} s  it is at rest"),
                _ => {}
            }
        }
    }
    Ok(())
}
