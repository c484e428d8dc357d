//! A flyby as patched conics have it: half of one hyperbola in, a kick at the periapsis, and half of another out.

use glam::DVec2;

/// What a flyby may use of a celestial.
#[derive(Clone, Copy)]
pub(super) struct Well {
    pub(super) gm: f64,
    /// The least and the greatest periapsis, m.
    pub(super) radii: [f64; 2],
}

/// The flyby that comes nearest to turning one excess velocity into another.
#[derive(Clone, Copy)]
pub(super) struct Swing {
    pub(super) periapsis: f64,
    pub(super) clockwise: bool,
    /// m/s: the kick, and afterwards whatever the turn falls short by.
    pub(super) delta_v: f64,
}

impl Well {
    /// The kick at a periapsis that changes the excess speed from one value to another, m/s. It is least at the
    /// lowest, by the Oberth effect.
    pub(super) fn kick(&self, periapsis: f64, speeds: [f64; 2]) -> f64 {
        let [before, after] = speeds.map(|speed| (speed * speed + 2.0 * self.gm / periapsis).sqrt());
        (after - before).abs()
    }

    pub(super) fn swing(&self, incoming: DVec2, outgoing: DVec2) -> Swing {
        let speeds = [incoming.length(), outgoing.length()];
        let wanted = libm::atan2(incoming.perp_dot(outgoing).abs(), incoming.dot(outgoing));
        // Each half turns the path by asin(1/e), where e = 1 + r v²/GM.
        let turn = |radius: f64| {
            speeds.iter().map(|v| libm::asin(1.0 / (1.0 + radius * v * v / self.gm))).sum::<f64>()
        };
        // For equal speeds that can be solved for r. For unequal ones it is a guess, which is then asked for as much
        // more turn as it lacks.
        let radius_for = |turn: f64| {
            let radius = self.gm / (speeds[0] * speeds[1]) * (1.0 / libm::sin(0.5 * turn.max(0.0)) - 1.0);
            radius.max(self.radii[0]).min(self.radii[1])
        };
        let periapsis = radius_for(2.0 * wanted - turn(radius_for(wanted)));
        let shortfall = speeds[1] * (wanted - turn(periapsis)).abs();
        Swing {
            periapsis,
            clockwise: incoming.perp_dot(outgoing) < 0.0,
            delta_v: self.kick(periapsis, speeds) + shortfall,
        }
    }
}
