//! What each happening sounds like.

use periapse_game::{CraftId, EventKind, Game, WeaponKind};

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
/// Bolts that fire, and the stage's groan as it falls away.
const STAGING: Cue = &[
    noise([5000.0, 700.0], 0.0, 0.08, 0.8),
    tone([140.0, 40.0], 0.0, 0.5, 0.8),
    noise([4500.0, 600.0], 0.09, 0.08, 0.6),
    noise([1500.0, 150.0], 0.12, 1.1, 0.4),
];
/// An engine that dies away, and two notes that call for the next stage.
const BURNOUT: Cue = &[noise([900.0, 70.0], 0.0, 0.7, 0.6), note(784.0, 0.15), note(784.0, 0.4)];
/// A mortar, the rush of cloth, and the crack as it fills.
const CANOPY: Cue = &[
    tone([180.0, 60.0], 0.0, 0.15, 0.5),
    noise([900.0, 2600.0], 0.05, 0.5, 0.35),
    noise([6000.0, 500.0], 0.45, 0.12, 1.0),
    tone([110.0, 45.0], 0.45, 0.4, 0.7),
];
/// Cloth that rips, and an alarm.
const TEAR: Cue = &[noise([1500.0, 6000.0], 0.0, 0.5, 0.7), note(622.0, 0.3), note(440.0, 0.5)];
const LAUNCH: Cue = &[tone([120.0, 60.0], 0.0, 0.15, 0.4), noise([300.0, 2200.0], 0.0, 0.8, 0.5)];
const RAILGUN: Cue = &[tone([2200.0, 110.0], 0.0, 0.22, 0.35), noise([5000.0, 400.0], 0.0, 0.1, 0.4)];
const HIT: Cue = &[tone([1400.0, 1300.0], 0.0, 0.07, 0.2)];
const SHIELD: Cue = &[tone([300.0, 520.0], 0.0, 0.4, 0.2), tone([306.0, 530.0], 0.0, 0.4, 0.2)];
/// A far blast, and a rising pair of notes.
const KILL: Cue = &[
    tone([110.0, 35.0], 0.0, 0.8, 0.6),
    noise([1800.0, 70.0], 0.0, 1.3, 0.7),
    note(784.0, 0.25),
    note(1175.0, 0.37),
];
/// The same with a falling pair.
const LOSS: Cue = &[
    tone([110.0, 35.0], 0.0, 0.8, 0.6),
    noise([1800.0, 70.0], 0.0, 1.3, 0.7),
    note(440.0, 0.25),
    note(294.0, 0.45),
];
const INBOUND: Cue = &[
    tone([1250.0; 2], 0.0, 0.09, 0.2),
    tone([1250.0; 2], 0.12, 0.09, 0.2),
    tone([1250.0; 2], 0.24, 0.09, 0.2),
];
const BURST: Cue = &[noise([3500.0, 300.0], 0.0, 0.3, 0.6)];
/// Sparks, and a motor that runs down.
const KNOCKOUT: Cue = &[noise([7000.0, 2500.0], 0.0, 0.25, 0.5), tone([700.0, 90.0], 0.05, 0.9, 0.3)];
const WAVE: Cue = &[note(294.0, 0.0), note(294.0, 0.2), tone([440.0; 2], 0.4, 0.7, 0.25)];
const CRUMBLE: Cue = &[tone([150.0, 50.0], 0.0, 0.25, 0.4), noise([2000.0, 150.0], 0.0, 0.45, 0.7)];
const PICKUP: Cue = &[note(784.0, 0.0), note(988.0, 0.06), note(1319.0, 0.12)];

/// What the player hears of an event, and how loudly. Space carries no sound from anything but the ship and its
/// `stages`, but the ship's instruments tell of a fight.
pub(super) fn heard(event: &EventKind, game: &Game, stages: &[CraftId]) -> Option<(Cue, f32)> {
    let ship = game.player()?;
    let is_aboard = |id: CraftId| id == ship || stages.contains(&id);
    let is_threat = |round| {
        game.craft(ship).is_some_and(|ship| ship.threats().iter().any(|threat| threat.round == round))
    };
    let cue = match *event {
        EventKind::MissionComplete { .. } => SUCCESS,
        EventKind::MissionFailed { .. } => FAILURE,
        EventKind::GoalMet { .. } | EventKind::SideDefeated { .. } => CHIME,
        EventKind::Wave { .. } => WAVE,
        EventKind::Destroyed { craft, .. } if game.are_enemies(ship, craft) => KILL,
        EventKind::Destroyed { craft, .. }
            if !is_aboard(craft) && game.fleet().any(|other| game.are_enemies(ship, other.id())) =>
        {
            LOSS
        }
        EventKind::Fired { round, .. } if is_threat(round) => INBOUND,
        _ if !event.objects().iter().filter_map(|id| id.craft()).any(is_aboard) => return None,
        EventKind::Impact { closing_speed, .. } => {
            return Some((THUD, (closing_speed / LOUDEST_IMPACT).sqrt().clamp(0.2, 1.0) as f32));
        }
        EventKind::Destroyed { .. } | EventKind::Returned { .. } | EventKind::LifeLost { .. } => BLAST,
        EventKind::Intercepted { .. } => BURST,
        EventKind::KnockedOut { .. } => KNOCKOUT,
        EventKind::Scored { .. } => CRUMBLE,
        EventKind::PickedUp { .. } => PICKUP,
        EventKind::Docked { .. } => LATCH,
        EventKind::Undocked { .. } => RELEASE,
        EventKind::Fired { weapon: WeaponKind::Railgun, .. } => RAILGUN,
        EventKind::Fired { .. } => LAUNCH,
        EventKind::Hit { shooter, .. } if shooter == ship => HIT,
        EventKind::Deflected { .. } => SHIELD,
        EventKind::Staged { .. } => STAGING,
        EventKind::ParachuteOpened { .. } => CANOPY,
        EventKind::ParachuteTorn { .. } => TEAR,
        EventKind::OutOfPropellant { craft } if craft != ship => BURNOUT,
        EventKind::OutOfPropellant { .. } => WARNING,
        EventKind::OrderFailed { .. } => REFUSAL,
        EventKind::Landed { .. } | EventKind::Refuelled { .. } | EventKind::AutopilotDone { .. } => CHIME,
        _ => return None,
    };
    Some((cue, 1.0))
}

#[cfg(test)]
mod tests {
    use periapse_game::{Action, Order, ticks_in};
    use periapse_scene::Source;

    use super::*;

    #[test]
    fn a_stage_is_heard_to_burn_out_and_to_go_but_not_afterwards() {
        let mut game = Source::open("liftoff").unwrap().into_game().unwrap();
        let ship = game.player().unwrap();
        let stages = game.craft(ship).unwrap().stack();
        game.give(Order::new(ship, Action::Engines(1.0)));
        game.advance_until(ticks_in(45.0));
        game.give(Order::new(ship, Action::Stage));
        let events = game.take_events();
        let pitches = |cue: Cue| cue.iter().map(|sweep| sweep.hz).collect::<Vec<_>>();
        let sounds = |stages: &[CraftId]| {
            let cues = events.iter().filter_map(|event| heard(&event.kind, &game, stages));
            cues.map(|(cue, _)| pitches(cue)).collect::<Vec<_>>()
        };
        assert_eq!(sounds(&stages), [BURNOUT, BURNOUT, STAGING].map(pitches));
        assert_eq!(sounds(&[]), [pitches(STAGING)]);
    }
}
