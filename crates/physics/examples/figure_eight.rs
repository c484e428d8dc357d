//! Three equal stars chase each other round a figure of eight, and are back where they began after one period.

use periapse_physics::{Celestial, DVec2, Motion, Settings, World};

const PERIOD_TICKS: u64 = 12_652 * 120;

fn main() {
    let mut world = World::new(Settings::default());
    let velocity = DVec2::new(1735.560841078505, 2663.5885086512008);
    for (x, velocity) in [(-1e7, velocity), (1e7, velocity), (0.0, -2.0 * velocity)] {
        let motion = Motion { position: DVec2::new(x, 0.0), velocity, ..Motion::default() };
        world.add_celestial(Celestial { gm: 2.499932013503639e14, radius: 1e5, motion });
    }
    for twelfth in 0..=12 {
        world.advance_until(PERIOD_TICKS * twelfth / 12);
        print!("{:6} s", world.tick() / 120);
        for (_, star) in world.celestials() {
            let km = star.motion.position / 1000.0;
            print!("   ({:9.2}, {:9.2}) km", km.x, km.y);
        }
        println!();
    }
}
