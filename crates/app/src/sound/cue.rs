//! What each happening sounds like.

use periapse_game::{CraftId, EventKind, WeaponKind};

use super::synth::Sweep;

/// The closing speed at which an impact is at its loudest, m/s.
const LOUDEST_IMPACT: f64 = 20.0;

const fn tone(hz: [f32; 2], delay: f32, seconds: f32, gain: f32) -> Sweep {
    Sweep { noisy: false, hz, delay, seconds, gain }
}

const fn noise(hz: [f32; 2], delay: f32, seconds: f32, gain: f32) -> Sweep {
    Sweep { noisy: true, hz, delay, seconds, gain }
}

const fn note(hz: f32, delay: f32) -> Sweep {
    tone([hz, hz], delay, 0.4, 0.2)
}

pub(super) type Cue = &'static [Sweep];

pub(super) const CLICK: Cue = &[tone([900.0, 800.0], 0.0, 0.04, 0.1)];
pub(super) const WARNING: Cue = &[note(880.0, 0.0), note(622.0, 0.18), note(880.0, 0.36), note(622.0, 0.54)];
const REFUSAL: Cue = &[tone([220.0, 200.0], 0.0, 0.14, 0.3), tone([220.0, 200.0], 0.15, 0.18, 0.3)];
const CHIME: Cue = &[note(659.0, 0.0), note(988.0, 0.1)];
const SUCCESS: Cue =
    &[note(523.0, 0.2), note(659.0, 0.34), note(784.0, 0.48), tone([1047.0; 2], 0.62, 1.0, 0.2)];
const FAILURE: Cue = &[note(392.0, 0.3), note(311.0, 0.55), tone([262.0; 2], 0.8, 1.0, 0.25)];
const THUD: Cue = &[tone([130.0, 45.0], 0.0, 0.35, 0.8), noise([1200.0, 120.0], 0.0, 0.3, 0.8)];
const BLAST: Cue = &[tone([90.0, 28.0], 0.0, 1.2, 0.7), noise([2500.0, 50.0], 0.0, 2.2, 1.0)];
const LATCH: Cue = &[
    tone([160.0, 70.0], 0.0, 0.2, 0.6),
    noise([3000.0, 900.0], 0.0, 0.05, 0.5),
    noise([3000.0, 900.0], 0.14, 0.05, 0.5),
    tone([110.0, 60.0], 0.14, 0.3, 0.6),
];
const RELEASE: Cue = &[tone([90.0, 150.0], 0.0, 0.15, 0.5), noise([4000.0, 1500.0], 0.05, 0.6, 0.25)];
const LAUNCH: Cue = &[tone([120.0, 60.0], 0.0, 0.15, 0.4), noise([300.0, 2200.0], 0.0, 0.8, 0.5)];
const RAILGUN: Cue = &[tone([2200.0, 110.0], 0.0, 0.22, 0.35), noise([5000.0, 400.0], 0.0, 0.1, 0.4)];
const HIT: Cue = &[tone([1400.0, 1300.0], 0.0, 0.07, 0.2)];
const SHIELD: Cue = &[tone([300.0, 520.0], 0.0, 0.4, 0.2), tone([306.0, 530.0], 0.0, 0.4, 0.2)];

/// What the crew of `ship` hears of an event, and how loudly. Space carries no sound from elsewhere.
pub(super) fn heard(event: &EventKind, ship: CraftId) -> Option<(Cue, f32)> {
    let cue = match *event {
        EventKind::MissionComplete { .. } => SUCCESS,
        EventKind::MissionFailed { .. } => FAILURE,
        EventKind::GoalMet { .. } | EventKind::SideDefeated { .. } => CHIME,
        _ if !event.objects().contains(&ship.into()) => return None,
        EventKind::Impact { closing_speed, .. } => {
            return Some((THUD, (closing_speed / LOUDEST_IMPACT).sqrt().clamp(0.2, 1.0) as f32));
        }
        EventKind::Destroyed { .. } | EventKind::Returned { .. } => BLAST,
        EventKind::Docked { .. } => LATCH,
        EventKind::Undocked { .. } => RELEASE,
        EventKind::Fired { weapon: WeaponKind::Railgun, .. } => RAILGUN,
        EventKind::Fired { .. } => LAUNCH,
        EventKind::Hit { shooter, .. } if shooter == ship => HIT,
        EventKind::Deflected { .. } => SHIELD,
        EventKind::OutOfPropellant { .. } => WARNING,
        EventKind::OrderFailed { .. } => REFUSAL,
        EventKind::Landed { .. } | EventKind::Refuelled { .. } | EventKind::AutopilotDone { .. } => CHIME,
        _ => return None,
    };
    Some((cue, 1.0))
}
