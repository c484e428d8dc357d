//! Standard input, for a program that answers at once.

use std::io::{self, Read, StdinLock};
use std::thread::available_parallelism;
use std::time::{Duration, Instant};

/// Longer than a quick bot thinks, and too short to matter beside a slow one.
const VIGIL: Duration = Duration::from_micros(100);

/// Watches for input for a moment before it sleeps. Being woken, with cold caches, costs more than a small step does.
pub(crate) struct WatchedStdin {
    input: StdinLock<'static>,
    /// With one core, the writer could not run meanwhile.
    has_spare_core: bool,
}

impl WatchedStdin {
    pub(crate) fn new() -> Self {
        Self {
            input: io::stdin().lock(),
            has_spare_core: available_parallelism().is_ok_and(|cores| cores.get() > 1),
        }
    }

    #[cfg(unix)]
    fn is_empty(&self) -> bool {
        rustix::io::ioctl_fionread(&self.input) == Ok(0)
    }

    #[cfg(not(unix))]
    fn is_empty(&self) -> bool {
        false
    }
}

impl Read for WatchedStdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = Instant::now();
        while self.has_spare_core && self.is_empty() && start.elapsed() < VIGIL {
            std::hint::spin_loop();
        }
        self.input.read(buffer)
    }
}
