//! What one craft's keys, throttles and guidance ask of its drive, and for how long that holds.

use glam::DVec2;
use periapse_pilot::{CONTROL_PERIOD, Firing, Wrench};

use super::allocation::firings_for;
use super::stabiliser::stabilised;
use crate::query::Drive;
use crate::state::Guidance;

/// The spin that a vessel may pick up and lose again between two trims, rad/s.
const WOBBLE: f64 = 1e-6;
/// The most of its mass that it burns between them: the centre of mass is taken to move evenly.
const BURNT_SHARE: f64 = 0.02;

pub(super) struct Demand {
    /// One for each thruster of the drive.
    pub(super) firings: Vec<Firing>,
    /// Seconds until they must be set again: for the stabiliser, or because the centre of mass has moved.
    pub(super) seconds: f64,
}

pub(super) fn demand(drive: &Drive<'_>) -> Demand {
    let (craft, helm) = (drive.craft(), &drive.craft().state.helm);
    let hold_torque = match *helm.guidance() {
        Guidance::Firings(ref firings) if firings.len() == drive.layout.len() => {
            return Demand { firings: firings.clone(), seconds: f64::INFINITY };
        }
        Guidance::Torque(torque) => torque,
        _ => 0.0,
    };
    let (controls, steady) = stabilised(drive);
    let about = |shift: DVec2| {
        let drive = drive.clone().seen_from(shift, craft.forward());
        firings_for(&drive, controls, helm.engines(), hold_torque)
    };
    let firings = about(DVec2::ZERO);
    let Some((drift, seconds)) = drift_of_centre(drive, &firings) else {
        return Demand { firings, seconds: steady };
    };
    let seconds = seconds.min(steady);
    // Balanced about where the centre will be half way, the torque changes sign there and leaves no spin.
    Demand { firings: about(drift * (seconds / 2.0)), seconds }
}

/// How fast burning moves an assembly's centre of mass, m/s, and the seconds for which one trim will do. None if it
/// stays put.
///
/// Taking ṁ from a tank at r moves the centre at −ṁ r / M. That changes the torque of a force F at a steady rate
/// τ'. Over a time T about the balance, the spin strays by τ' T² / 8 I at the middle.
fn drift_of_centre(drive: &Drive<'_>, firings: &[Firing]) -> Option<(DVec2, f64)> {
    let (craft, parts) = (drive.craft(), &drive.plumbing.parts);
    let centre = Some(craft.assembly_centre()).filter(|&centre| parts.len() > 1 || centre != DVec2::ZERO)?;
    let (mut wrench, mut moment, mut flow) = (Wrench::ZERO, DVec2::ZERO, 0.0);
    let firing =
        drive.layout.iter().zip(&drive.origins).zip(firings).filter(|(_, firing)| firing.throttle != 0.0);
    for ((thruster, &(part, kind)), &firing) in firing {
        wrench = wrench + thruster.wrench(firing);
        for (tank, share) in drive.plumbing.tanks(part, kind) {
            moment += (parts[tank].pose.position - centre) * (share * thruster.mass_flow(firing));
            flow += share * thruster.mass_flow(firing);
        }
    }
    let assembly = craft.assembly();
    let drift = -moment / assembly.mass;
    let steady = (8.0 * WOBBLE * assembly.inertia / drift.perp_dot(wrench.force).abs()).sqrt();
    (flow > 0.0).then(|| (drift, steady.min(BURNT_SHARE * assembly.mass / flow).max(CONTROL_PERIOD)))
}
