//! Ctrl+C, and the system's other requests to stop.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// One request may come as two signals: `timeout` sends to the process and then to its group. Only one that comes
/// this much later is a second request.
const ECHO: Duration = Duration::from_secs(1);

/// Once this is made, a request to stop is only noted, so that files can be finished. A second one ends the process.
pub(crate) struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub(crate) fn catch() -> Self {
        let [is_requested, is_overdue] = [(); 2].map(|()| Arc::new(AtomicBool::new(false)));
        for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
            // A signal that cannot be caught ends the process, as it would have.
            flag::register_conditional_default(signal, is_overdue.clone())
                .and_then(|_| flag::register(signal, is_requested.clone()))
                .ok();
        }
        // On a thread of its own, since a second request matters most when the main one is stuck.
        let watched = Self(is_requested.clone());
        thread::spawn(move || {
            while !watched.is_requested() {
                thread::sleep(ECHO / 2);
            }
            thread::sleep(ECHO);
            is_overdue.store(true, Ordering::Relaxed);
        });
        Self(is_requested)
    }

    pub(crate) fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The signal of a terminal that has closed. Under `nohup` it must stay ignored, and then no output goes to a terminal.
fn hang_up() -> Option<i32> {
    #[cfg(unix)]
    let signal = Some(signal_hook::consts::SIGHUP);
    #[cfg(not(unix))]
    let signal = None;
    signal.filter(|_| io::stderr().is_terminal())
}
