//! Gliding: an angle of attack that changes with time, and leans towards the next gate.

use periapse_game::DVec2;
use periapse_geometry::{angle_of, wrap_angle};

use crate::cockpit::{BEAT, Cockpit, turn_key};
use crate::genes::Genes;

/// The angles of attack that the search sets, evenly over the flight.
const KNOTS: usize = 10;
pub(crate) const GENE_COUNT: usize = KNOTS + 1;
/// Radians.
const STEEPEST: f64 = 1.5;

#[derive(Clone, Copy)]
pub(crate) struct Glide {
    /// About how long the flight takes, s.
    pub(crate) seconds: f64,
    /// The angles of attack to start the search from, evenly over that time, degrees.
    pub(crate) attack_deg: &'static [f64],
    /// Radians of attack for each radian that the path points below the next gate.
    pub(crate) gain: f64,
}

impl Glide {
    /// Returns how near it came to the gate that it missed, m; or with no gate, how far it is from being captured, m/s.
    pub(crate) fn fly(self, cockpit: &mut Cockpit, genes: &Genes, until: f64) -> f64 {
        let mut nearest = (0, f64::INFINITY);
        while let Some((ship, (index, goal))) =
            cockpit.ship().zip(cockpit.goal()).filter(|_| cockpit.game().time() < until)
        {
            let (game, motion) = (cockpit.game(), ship.motion());
            let frame = game.anchor_motion(goal.anchor, 0.0).unwrap_or_default();
            let gate = goal
                .gate
                .map(|[top, foot]| frame.pose().transform_point(top.midpoint(foot)) - motion.position);
            let gap = gate.map_or(motion.velocity.length(), DVec2::length);
            nearest = (index, if nearest.0 == index { gap.min(nearest.1) } else { gap });

            let (path, share) = (angle_of(motion.velocity), (game.time() / self.seconds).min(1.0));
            let usual = self.attack_deg
                [((share * self.attack_deg.len() as f64) as usize).min(self.attack_deg.len() - 1)];
            let place = share * (KNOTS - 1) as f64;
            let [before, after] = [place.floor(), place.ceil()]
                .map(|knot| genes.near(knot as usize, usual, 4.0 + usual.abs() / 4.0).to_radians());
            let error = gate.map_or(0.0, |gate| wrap_angle(angle_of(gate) - path));
            let attack = before + (after - before) * place.fract() + genes.about(KNOTS, self.gain) * error;
            let turn = turn_key(ship, path + attack.clamp(-STEEPEST, STEEPEST), 0.035);
            cockpit.keys([0, 0, turn], false);
            cockpit.wait(BEAT);
        }
        nearest.1
    }
}
