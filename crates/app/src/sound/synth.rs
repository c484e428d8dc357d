//! Makes samples: drones that follow the thrusters and the air, and short sweeps of tone or noise.

use std::f32::consts::TAU;

/// More at once are only a roar, so later ones are dropped.
const MOST_VOICES: usize = 24;
/// The time in which a drone follows its level, s. Any faster would click.
const GLIDE: f32 = 0.03;
/// The rise of a sweep, s, for the same reason.
const ATTACK: f32 = 0.004;
/// A drone below this level cannot be heard.
const INAUDIBLE: f32 = 1e-4;
const RUMBLE_HZ: f32 = 140.0;
const HUM_HZ: f32 = 55.0;
const HISS_HZ: f32 = 2400.0;
/// The wind's pitch in a breath and in a gale.
const WIND_HZ: [f32; 2] = [350.0, 1300.0];
const GUST_HZ: f32 = 0.6;
const FIRE_HZ: f32 = 75.0;
/// How fast the fire of an entry flutters.
const BUFFET_HZ: f32 = 9.0;

/// One part of a sound, which dies away as it glides from one pitch to another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sweep {
    /// Noise below the pitch, and not a pure tone.
    pub(super) noisy: bool,
    pub(super) hz: [f32; 2],
    pub(super) delay: f32,
    pub(super) seconds: f32,
    pub(super) gain: f32,
}

/// How hard the main engines and the thrusters are firing, and the air is blowing and burning, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Drones {
    pub(super) engines: f32,
    pub(super) thrusters: f32,
    pub(super) wind: f32,
    pub(super) fire: f32,
}

impl Drones {
    fn levels(&mut self) -> [&mut f32; 4] {
        [&mut self.engines, &mut self.thrusters, &mut self.wind, &mut self.fire]
    }
}

#[derive(Debug, Default)]
pub(super) struct Synth {
    pub(super) volume: f32,
    pub(super) drones: Drones,
    /// The drones as they sound now, on their way to `drones`.
    sounding: Drones,
    rumble: Noise,
    hum: Tone,
    hiss: Noise,
    wind: Noise,
    gust: Tone,
    fire: Noise,
    buffet: Tone,
    voices: Vec<Voice>,
    random: u32,
}

#[derive(Debug)]
struct Voice {
    sweep: Sweep,
    /// Seconds since it began; negative while it waits.
    age: f32,
    noise: Noise,
    tone: Tone,
}

impl Synth {
    pub(super) fn start(&mut self, sweep: Sweep) {
        if self.voices.len() < MOST_VOICES && self.volume > 0.0 {
            self.voices.push(Voice {
                sweep,
                age: -sweep.delay,
                noise: Noise::default(),
                tone: Tone::default(),
            });
        }
    }

    /// Forgets the sweeps that have not been played.
    pub(super) fn silence(&mut self) {
        self.voices.clear();
    }

    pub(super) fn is_silent(&self) -> bool {
        let quiet =
            |mut drones: Drones| drones.levels().iter().all(|level| **level * self.volume < INAUDIBLE);
        self.voices.is_empty() && quiet(self.drones) && quiet(self.sounding)
    }

    /// The next sample, from -1 to 1, which is `step` seconds after the last.
    pub(super) fn sample(&mut self, step: f32) -> f32 {
        self.random = self.random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let white = self.random.cast_signed() as f32 / i32::MAX as f32;

        for (sounding, wanted) in self.sounding.levels().into_iter().zip(self.drones.levels()) {
            *sounding += (*wanted - *sounding) * step / GLIDE;
        }
        let Drones { engines, thrusters, wind, fire } = self.sounding;
        let roar = 0.4 * self.rumble.next(white, RUMBLE_HZ * (1.0 + engines), step)
            + 0.08 * self.hum.next(HUM_HZ, step);
        let mut sum = engines * roar + thrusters * 0.14 * self.hiss.next(white, HISS_HZ, step);
        let pitch =
            (WIND_HZ[0] + (WIND_HZ[1] - WIND_HZ[0]) * wind) * (1.0 + 0.2 * self.gust.next(GUST_HZ, step));
        sum += wind * 0.25 * self.wind.next(white, pitch, step);
        sum += fire
            * (0.55 + 0.2 * self.buffet.next(BUFFET_HZ, step))
            * self.fire.next(white, FIRE_HZ * (1.0 + fire), step);

        for voice in &mut self.voices {
            sum += voice.next(white, step);
        }
        self.voices.retain(|voice| voice.age < voice.sweep.seconds);
        // Loudness is heard roughly as the square root of the amplitude.
        sum.tanh() * self.volume * self.volume
    }
}

impl Voice {
    fn next(&mut self, white: f32, step: f32) -> f32 {
        self.age += step;
        if self.age < 0.0 {
            return 0.0;
        }
        let Sweep { noisy, hz: [first, last], seconds, gain, .. } = self.sweep;
        let left = (1.0 - self.age / seconds).max(0.0);
        let hz = last + (first - last) * left * left;
        let wave = if noisy { self.noise.next(white, hz, step) } else { self.tone.next(hz, step) };
        wave * gain * (self.age / ATTACK).min(1.0) * left * left
    }
}

/// A sine wave, by its phase in turns.
#[derive(Debug, Default)]
struct Tone(f32);

impl Tone {
    fn next(&mut self, hz: f32, step: f32) -> f32 {
        self.0 = (self.0 + hz * step).fract();
        (TAU * self.0).sin()
    }
}

/// White noise through two low-pass filters, about as loud whatever the cut-off.
#[derive(Debug, Default)]
struct Noise([f32; 2]);

impl Noise {
    fn next(&mut self, white: f32, hz: f32, step: f32) -> f32 {
        let share = (TAU * hz * step).min(1.0);
        self.0[0] += share * (white - self.0[0]);
        self.0[1] += share * (self.0[0] - self.0[1]);
        self.0[1] / share.sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn render(synth: &mut Synth, seconds: f32) -> Vec<f32> {
        (0..(48_000.0 * seconds) as u32).map(|_| synth.sample(1.0 / 48_000.0)).collect()
    }

    fn crossings(samples: &[f32]) -> usize {
        samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count()
    }

    #[test]
    fn a_tone_has_its_pitch_and_ends() {
        let mut synth = Synth { volume: 1.0, ..Synth::default() };
        synth.start(Sweep { noisy: false, hz: [440.0; 2], delay: 0.0, seconds: 0.5, gain: 0.5 });
        assert!(crossings(&render(&mut synth, 0.6)).abs_diff(220) <= 1);
        assert!(synth.is_silent());
    }

    #[test]
    fn each_drone_has_its_own_pitch_until_it_stops() {
        let pitch = |drones| {
            let mut synth = Synth { volume: 1.0, drones, ..Synth::default() };
            let samples = render(&mut synth, 1.0);
            assert!(samples.iter().any(|sample| *sample > 0.05) && !synth.is_silent());
            synth.drones = Drones::default();
            render(&mut synth, 0.5);
            assert!(synth.is_silent());
            crossings(&samples)
        };
        assert!(pitch(Drones { engines: 1.0, ..Drones::default() }) < 400);
        assert!(pitch(Drones { thrusters: 1.0, ..Drones::default() }) > 1500);
        let wind = |wind| pitch(Drones { wind, ..Drones::default() });
        assert!(400 < wind(0.4) && wind(0.4) < wind(1.0));
        assert!(pitch(Drones { fire: 1.0, ..Drones::default() }) < 250);
    }

    #[test]
    fn a_barrage_stays_in_range() {
        let mut synth = Synth { volume: 1.0, ..Synth::default() };
        for _ in 0..1000 {
            synth.start(Sweep { noisy: true, hz: [3000.0, 50.0], delay: 0.0, seconds: 0.2, gain: 1.0 });
        }
        assert!(render(&mut synth, 0.3).iter().all(|sample| sample.abs() <= 1.0));
    }
}
