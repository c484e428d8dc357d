//! The bot's program.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// How long a program has to end by itself, once it has reason to.
const GRACE: Duration = Duration::from_millis(300);
const POLL_INTERVAL: Duration = Duration::from_millis(5);
/// Of a line of its standard error, as much as a message can show.
const MAX_LAST_WORDS_BYTES: u64 = 200;

pub(super) struct Process(Mutex<Child>);

pub(super) struct Pipes {
    pub(super) replies: ChildStdin,
    pub(super) requests: ChildStdout,
    pub(super) last_words: LastWords,
}

impl Process {
    /// Has the system's shell run `command`, so that it means what it would at a prompt.
    pub(super) fn start(command: &str) -> io::Result<(Self, Pipes)> {
        let mut child =
            shell(command).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let (Some(replies), Some(requests), Some(errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three were piped")
        };
        let last_words = LastWords(thread::spawn(move || pass_on(errors)));
        Ok((Self(Mutex::new(child)), Pipes { replies, requests, last_words }))
    }

    /// Waits a moment for it to end, and then ends it. Gives its status if it ended by itself.
    pub(super) fn end(&self) -> Option<ExitStatus> {
        let mut child = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if within_grace(|| child.try_wait().is_ok_and(|status| status.is_some())) {
            return child.wait().ok();
        }
        child.kill().and_then(|()| child.wait()).ok();
        None
    }
}

/// The last line that the program writes to its standard error.
pub(super) struct LastWords(JoinHandle<String>);

impl LastWords {
    /// Empty if something that the program started is still holding the stream open.
    pub(super) fn wait(self) -> String {
        within_grace(|| self.0.is_finished()).then(|| self.0.join().ok()).flatten().unwrap_or_default()
    }
}

fn within_grace(mut is_done: impl FnMut() -> bool) -> bool {
    let deadline = Instant::now() + GRACE;
    while !is_done() {
        if Instant::now() >= deadline {
            return false;
        }
        thread::sleep(POLL_INTERVAL);
    }
    true
}

/// Copies it to our own standard error, and returns its last line that was not blank.
fn pass_on(errors: ChildStderr) -> String {
    let (mut errors, mut piece, mut last, mut starts_line) =
        (BufReader::new(errors), Vec::new(), String::new(), true);
    while errors
        .by_ref()
        .take(MAX_LAST_WORDS_BYTES)
        .read_until(b'\n', &mut piece)
        .is_ok_and(|count| count > 0)
    {
        io::stderr().write_all(&piece).ok();
        if starts_line && !piece.trim_ascii().is_empty() {
            last = String::from_utf8_lossy(piece.trim_ascii()).into_owned();
        }
        starts_line = piece.ends_with(b"\n");
        piece.clear();
    }
    last
}

#[cfg(not(windows))]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", command]);
    shell
}

#[cfg(windows)]
fn shell(command: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    shell.arg("/S").arg("/C").raw_arg(format!("\"{command}\""));
    shell
}
