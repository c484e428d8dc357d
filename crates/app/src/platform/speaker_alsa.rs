//! Sound output through ALSA, loaded at run time. PulseAudio and PipeWire both serve its default device.
#![expect(unsafe_code, reason = "calls a C library")]

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};
use std::{ptr, thread};

use libloading::Library;

use super::audio::{AudioSource, Ending};

const RATE: u32 = 48_000;
/// Ten milliseconds of frames.
const BLOCK: usize = 480;
/// Enough to ride out a slow frame on a busy machine, and too short to hear as a lag.
const LATENCY: Duration = Duration::from_millis(60);

const STREAM_PLAYBACK: c_int = 0;
const FORMAT_S16_LE: c_int = 2;
const ACCESS_RW_INTERLEAVED: c_int = 3;

type Handle = *mut c_void;
type ErrorHandler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

/// Plays what `source` makes, for as long as it can.
pub(crate) fn play(source: &Arc<impl AudioSource>) -> Ending {
    static ALSA: LazyLock<Option<Alsa>> = LazyLock::new(Alsa::load);
    let Some(device) = ALSA.as_ref().and_then(Device::open) else { return Ending::NoDevice };
    let mut played_by = Instant::now();
    while !source.is_at_rest() {
        let mut samples = [0.0; BLOCK];
        source.fill(&mut samples, 1, RATE);
        if !device.write(&samples.map(|sample| ((sample * f32::from(i16::MAX)) as i16).to_le())) {
            return Ending::Interrupted;
        }
        // A sound card holds the writer back, but a file or the null device does not. The limit is a little fast,
        // so that it never holds back a card whose clock is.
        played_by =
            played_by.max(Instant::now()) + Duration::from_secs_f64(0.99 * BLOCK as f64 / f64::from(RATE));
        thread::sleep(played_by.saturating_duration_since(Instant::now() + 2 * LATENCY));
    }
    Ending::AtRest
}

struct Alsa {
    open: unsafe extern "C" fn(*mut Handle, *const c_char, c_int, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Handle, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    write: unsafe extern "C" fn(Handle, *const c_void, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Handle, c_int, c_int) -> c_int,
    close: unsafe extern "C" fn(Handle) -> c_int,
    _library: Library,
}

impl Alsa {
    fn load() -> Option<Self> {
        extern "C" fn say_nothing(
            _: *const c_char,
            _: c_int,
            _: *const c_char,
            _: c_int,
            _: *const c_char,
            _: *mut c_void,
        ) {
        }

        // SAFETY: the types are those of <alsa/pcm.h> and <alsa/error.h>, and the library outlives the pointers.
        unsafe {
            let library = Library::new("libasound.so.2").ok()?;
            // With no sound card, ALSA would print a screenful on this thread at every try.
            if let Ok(set) =
                library.get::<unsafe extern "C" fn(ErrorHandler) -> *mut c_void>(b"snd_lib_error_set_local")
            {
                set(say_nothing);
            }
            Some(Self {
                open: *library.get(b"snd_pcm_open").ok()?,
                set_params: *library.get(b"snd_pcm_set_params").ok()?,
                write: *library.get(b"snd_pcm_writei").ok()?,
                recover: *library.get(b"snd_pcm_recover").ok()?,
                close: *library.get(b"snd_pcm_close").ok()?,
                _library: library,
            })
        }
    }
}

/// The default device, open for one channel of 16-bit samples.
struct Device {
    alsa: &'static Alsa,
    handle: Handle,
}

impl Device {
    fn open(alsa: &'static Alsa) -> Option<Self> {
        let mut handle = ptr::null_mut();
        // SAFETY: both pointers are valid for the call.
        if unsafe { (alsa.open)(&mut handle, c"default".as_ptr(), STREAM_PLAYBACK, 0) } < 0 {
            return None;
        }
        let device = Self { alsa, handle };
        let (channels, resample, latency) = (1, 1, LATENCY.as_micros() as c_uint);
        // SAFETY: the handle is open.
        let status = unsafe {
            (alsa.set_params)(handle, FORMAT_S16_LE, ACCESS_RW_INTERLEAVED, channels, RATE, resample, latency)
        };
        (status >= 0).then_some(device)
    }

    /// Waits for room and queues the samples. After an underrun they are dropped, and the device starts afresh.
    /// Returns whether it still works.
    fn write(&self, samples: &[i16]) -> bool {
        // SAFETY: the handle is open, and each frame is one of `samples`.
        unsafe {
            let status = (self.alsa.write)(self.handle, samples.as_ptr().cast(), samples.len() as c_ulong);
            status >= 0 || (self.alsa.recover)(self.handle, status as c_int, 1) >= 0
        }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and is not used again.
        unsafe { (self.alsa.close)(self.handle) };
    }
}
