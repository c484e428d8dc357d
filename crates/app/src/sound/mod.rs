//! Synthesised sound. The device is open only while there is something to hear, and without one the game
//! runs on in silence.

mod air;
mod cue;
mod synth;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use periapse_game::{Craft, CraftId, Event, Game, ThrusterKind};

use self::cue::Cue;
use self::synth::{Drones, Sweep, Synth};
use crate::platform::audio::{AudioSource, Ending};
use crate::platform::speaker;

/// How long the device stays open after the last sound, since opening it takes a moment.
const LINGER: Duration = Duration::from_secs(3);
/// How long to wait before trying again a device that is missing, or that keeps failing.
const RETRY: Duration = Duration::from_secs(5);
/// One change of devices can interrupt the sound several times running.
const PROMPT_RETRIES: usize = 3;

/// The game's end of the sound thread.
pub(crate) struct Sound {
    mixer: Arc<Mixer>,
    thread: Thread,
}

impl Sound {
    pub(crate) fn start() -> Self {
        let mixer = Arc::new(Mixer(Mutex::new((Synth::default(), Instant::now()))));
        let source = mixer.clone();
        let thread = thread::spawn(move || {
            loop {
                thread::park();
                if !source.is_at_rest() && !play_through_changes(|| speaker::play(&source)) {
                    thread::sleep(RETRY);
                    source.lock().0.silence();
                }
            }
        });
        Self { mixer, thread: thread.thread().clone() }
    }

    pub(crate) fn set_volume(&self, volume: f64) {
        self.change(|synth| synth.volume = volume as f32);
    }

    /// Follows the engines and thrusters of all the craft `aboard`, and the air round the first. With none they fall silent.
    pub(crate) fn follow(&self, aboard: &[Craft<'_>]) {
        let mut drones =
            aboard.first().and_then(|craft| craft.airflow()).map_or_else(Drones::default, air::drones);
        for (thruster, firing) in
            aboard.iter().flat_map(|craft| craft.class().thrusters.iter().zip(craft.firings()))
        {
            let level =
                if thruster.kind == ThrusterKind::Main { &mut drones.engines } else { &mut drones.thrusters };
            *level = level.max(firing.throttle.abs().sqrt() as f32);
        }
        self.change(|synth| synth.drones = drones);
    }

    /// Plays what the player hears of `events`, at whose start their ship had these `stages`.
    pub(crate) fn hear(&self, events: &[Event], game: &Game, stages: &[CraftId]) {
        events
            .iter()
            .filter_map(|event| cue::heard(&event.kind, game, stages))
            .for_each(|(cue, gain)| self.play(cue, gain));
    }

    pub(crate) fn click(&self) {
        self.play(cue::CLICK, 1.0);
    }

    pub(crate) fn warn(&self) {
        self.play(cue::WARNING, 1.0);
    }

    fn play(&self, cue: Cue, gain: f32) {
        self.change(|synth| {
            cue.iter().for_each(|&sweep| synth.start(Sweep { gain: sweep.gain * gain, ..sweep }))
        });
    }

    fn change(&self, change: impl FnOnce(&mut Synth)) {
        let (synth, _) = &mut *self.mixer.lock();
        change(synth);
        if !synth.is_silent() {
            self.thread.unpark();
        }
    }
}

/// Plays until the sound has died away, on whichever device is the default by then. Returns whether it could.
fn play_through_changes(mut play: impl FnMut() -> Ending) -> bool {
    let mut retries = 0;
    loop {
        let began = Instant::now();
        match play() {
            Ending::AtRest => return true,
            Ending::Interrupted if began.elapsed() > RETRY => retries = 1,
            Ending::Interrupted if retries < PROMPT_RETRIES => retries += 1,
            Ending::Interrupted | Ending::NoDevice => return false,
        }
    }
}

/// The speaker's end: the synthesiser, and when it last made a sound.
struct Mixer(Mutex<(Synth, Instant)>);

impl AudioSource for Mixer {
    fn fill(&self, samples: &mut [f32], channels: usize, rate: u32) {
        let (synth, last_sound) = &mut *self.lock();
        if synth.is_silent() {
            return samples.fill(0.0);
        }
        *last_sound = Instant::now();
        samples.chunks_mut(channels).for_each(|frame| frame.fill(synth.sample(1.0 / rate as f32)));
    }

    fn is_at_rest(&self) -> bool {
        let (synth, last_sound) = &*self.lock();
        synth.is_silent() && last_sound.elapsed() > LINGER
    }
}

impl Mixer {
    fn lock(&self) -> MutexGuard<'_, (Synth, Instant)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_of_device_is_played_through_and_a_broken_one_is_left_alone() {
        let mut endings = [Ending::Interrupted, Ending::Interrupted, Ending::AtRest].into_iter();
        assert!(play_through_changes(|| endings.next().unwrap()));
        assert!(!play_through_changes(|| Ending::Interrupted));
        assert!(!play_through_changes(|| Ending::NoDevice));
    }
}
