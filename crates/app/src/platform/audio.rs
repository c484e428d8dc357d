//! What a speaker needs of whatever makes the sound.

/// The speaker may call it from a thread of its own.
pub(crate) trait AudioSource: Send + Sync + 'static {
    /// Fills interleaved frames of `channels` samples, at `rate` frames a second.
    fn fill(&self, samples: &mut [f32], channels: usize, rate: u32);

    /// Whether it has been silent for long enough to close the device.
    fn is_at_rest(&self) -> bool;
}

/// Why a speaker has stopped playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// The source has long been silent.
    AtRest,
    /// The device that was playing has changed or gone, and another may be ready at once.
    Interrupted,
    /// No device would open.
    NoDevice,
}
