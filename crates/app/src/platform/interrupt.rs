//! Ctrl+C, and the system's other requests to stop.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// One request may come as two signals: `timeout` sends to the process and then to its group. Only one that comes
/// this much later is a second request.
const ECHO: Duration = Duration::from_secs(1);

/// The signal that has come, or zero.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on a request to stop is only noted, so that files can be finished. A second one ends the process.
pub(crate) fn catch() {
    let is_overdue = Arc::new(AtomicBool::new(false));
    let note = |signal: c_int| {
        // A signal that cannot be caught ends the process, as it would have.
        flag::register_conditional_default(signal, is_overdue.clone())
            .and_then(|_| flag::register_usize(signal, SIGNAL.clone(), signal as usize))
            .ok();
    };
    [SIGINT, SIGTERM].into_iter().for_each(note);
    #[cfg(unix)]
    if !is_ignored(libc::SIGHUP) {
        note(libc::SIGHUP);
    }
    #[cfg(windows)]
    super::console::on_closing(|| SIGNAL.store(SIGTERM as usize, Ordering::Relaxed));
    // On a thread of its own, since a second request matters most when the main one is stuck.
    thread::spawn(move || {
        while !is_requested() {
            thread::sleep(ECHO / 2);
        }
        thread::sleep(ECHO);
        is_overdue.store(true, Ordering::Relaxed);
    });
}

pub(crate) fn is_requested() -> bool {
    SIGNAL.load(Ordering::Relaxed) != 0
}

/// Ends the process by the Ctrl+C that was typed at its terminal, if one was. A shell breaks off a loop or a script only
/// for a program that ends so, and would otherwise go on to the next run, and cut that one's files short too.
#[cfg(unix)]
pub(crate) fn pass_on() {
    use std::io::{self, IsTerminal};
    let has_terminal = io::stdin().is_terminal() || io::stdout().is_terminal() || io::stderr().is_terminal();
    if has_terminal && SIGNAL.load(Ordering::Relaxed) == SIGINT as usize {
        signal_hook::low_level::emulate_default_handler(SIGINT).ok();
    }
}

/// `nohup` has the signal of a closed terminal ignored, and it must stay so.
#[cfg(unix)]
#[expect(unsafe_code, reason = "only C tells how a signal is handled")]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only writes the present one there.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}
