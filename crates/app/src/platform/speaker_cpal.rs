//! Sound output through cpal.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::audio::AudioSource;

/// How often to look whether the sound has died away.
const CHECK_INTERVAL: Duration = Duration::from_secs(5);

/// Plays what `source` makes. Returns once it has long been silent, or when there is no device or it fails.
pub(crate) fn play(source: &Arc<impl AudioSource>) -> Option<()> {
    let device = cpal::default_host().default_output_device()?;
    let config: cpal::StreamConfig = device.default_output_config().ok()?.into();
    let (rate, channels, shared) = (config.sample_rate, usize::from(config.channels), source.clone());
    let (sender, failures) = mpsc::channel();
    let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| shared.fill(samples, channels, rate);
    let on_error = move |error: cpal::Error| {
        if !matches!(error.kind(), cpal::ErrorKind::Xrun | cpal::ErrorKind::DeviceChanged) {
            sender.send(()).ok();
        }
    };
    let stream = device.build_output_stream(config, fill, on_error, None).ok()?;
    stream.play().ok()?;
    while failures.recv_timeout(CHECK_INTERVAL) == Err(RecvTimeoutError::Timeout) {
        if source.is_at_rest() {
            return Some(());
        }
    }
    None
}
