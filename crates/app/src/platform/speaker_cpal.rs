//! Sound output through cpal.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::audio::{AudioSource, Ending};

/// How often to look whether the sound has died away.
const CHECK_INTERVAL: Duration = Duration::from_secs(5);

/// Plays what `source` makes, for as long as it can.
pub(crate) fn play(source: &Arc<impl AudioSource>) -> Ending {
    let (sender, failures) = mpsc::channel();
    let Some(_stream) = open(source, sender) else { return Ending::NoDevice };
    while failures.recv_timeout(CHECK_INTERVAL) == Err(RecvTimeoutError::Timeout) {
        if source.is_at_rest() {
            return Ending::AtRest;
        }
    }
    Ending::Interrupted
}

fn open(source: &Arc<impl AudioSource>, failures: Sender<()>) -> Option<cpal::Stream> {
    let device = cpal::default_host().default_output_device()?;
    let config: cpal::StreamConfig = device.default_output_config().ok()?.into();
    let (rate, channels, shared) = (config.sample_rate, usize::from(config.channels), source.clone());
    let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| shared.fill(samples, channels, rate);
    let on_error = move |error: cpal::Error| {
        // A stream plays on after these. macOS moves it to a new device, but Windows reports `StreamInvalidated`.
        if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
            failures.send(()).ok();
        }
    };
    let stream = device.build_output_stream(config, fill, on_error, None).ok()?;
    stream.play().ok()?;
    Some(stream)
}
