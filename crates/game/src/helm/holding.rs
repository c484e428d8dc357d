//! What a hold has to work with while the pilot pushes.

use glam::DVec2;
use periapse_physics::{Aim, Steering};
use periapse_pilot::{Allocator, Wrench};

use super::allocation::{has_engines, main_level};
use super::vectoring::Vectoring;
use crate::CraftId;
use crate::query::Drive;

/// The share of the gimbals' torque that the world may steer with. It leaves out their side force, which is then a
/// few thousandths of the thrust at most.
const GIMBAL_SHARE: f64 = 0.03;

/// Whether the keys and throttles make anything fire. A throttle that is set for dry or unlit engines does not.
pub(crate) fn is_pushing(drive: &Drive<'_>) -> bool {
    let helm = &drive.craft().state.helm;
    helm.has_direct_input()
        || helm.engines() > 0.0 && {
            let drive = facing_forward(drive);
            let mut engines = drive.layout.iter().enumerate().filter(|&(index, _)| drive.is_main(index));
            !has_engines(&drive) || engines.any(|(_, engine)| engine.thrust * engine.direction.x > 0.0)
        }
}

/// The torque that there is to steer with at the present throttle, if the thrust is vectored, N·m.
pub(crate) fn vectored_torque(drive: &Drive<'_>) -> Option<f64> {
    read_vectoring(drive, |vectoring| Some(vectoring.torque()))
}

fn read_vectoring(drive: &Drive<'_>, read: fn(&Vectoring<'_>) -> Option<f64>) -> Option<f64> {
    let helm = &drive.craft().state.helm;
    let level = Some(main_level(helm.controls(), helm.engines())).filter(|&level| level > 0.0)?;
    read(&Vectoring::of(&facing_forward(drive), level)?)
}

/// How the world may turn a craft with an aim, and the part whose tank pays. None if it cannot turn both ways without
/// changing its thrust.
pub(crate) fn steering(drive: &Drive<'_>, aim: Aim) -> Option<(CraftId, Steering)> {
    if let Some(torque) = read_vectoring(drive, |vectoring| vectoring.gimbal_torque()) {
        return Some((drive.craft().id(), Steering::new(aim, GIMBAL_SHARE * torque)));
    }
    let thrusters = Allocator::using(&drive.layout, |index| !drive.is_main(index));
    let most = Some(thrusters.max_torque(1.0).min(thrusters.max_torque(-1.0))).filter(|&most| most > 0.0)?;
    // A hold asks for little, and gets it from the thriftiest couple.
    let [left, right] =
        [0.01, -0.01].map(|share| thrusters.allocate_pure(Wrench::new(DVec2::ZERO, share * most)));
    let consumption = (left.mass_flow + right.mass_flow) / (0.02 * most);
    let firing = left.firings.iter().position(|firing| firing.throttle != 0.0)?;
    let tank = drive.plumbing.parts[drive.origins[firing].0].craft;
    Some((tank.id(), Steering::new(aim, most).burning(consumption, tank.empty_mass())))
}

fn facing_forward<'a>(drive: &Drive<'a>) -> Drive<'a> {
    drive.clone().seen_from(DVec2::ZERO, drive.craft().forward())
}
