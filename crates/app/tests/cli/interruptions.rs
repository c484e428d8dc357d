//! Runs that are stopped from outside.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::Desk;

const PROGRAM: &str = env!("CARGO_BIN_EXE_periapse");

impl Desk {
    fn drafts(&self) -> Vec<fs::DirEntry> {
        let entries = fs::read_dir(&self.0).unwrap().map(Result::unwrap);
        entries.filter(|entry| entry.path().extension().is_some_and(|it| it == "draft")).collect()
    }

    /// A run that would take days, once it has written some of its telemetry.
    fn endless_run(&self, options: &str) -> Child {
        self.endless_run_by(Command::new(PROGRAM).stdin(Stdio::null()), options)
    }

    fn endless_run_by(&self, command: &mut Command, options: &str) -> Child {
        command.args(
            format!("run field.toml --for 100y --json --csv a.csv --every 0.1 {options}").split_whitespace(),
        );
        let mut child =
            command.current_dir(&self.0).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        while !self
            .drafts()
            .iter()
            .any(|draft| fs::read(draft.path()).is_ok_and(|bytes| bytes.starts_with(b"time,")))
        {
            assert!(child.try_wait().unwrap().is_none());
            sleep(Duration::from_millis(5));
        }
        child
    }
}

#[test]
fn a_signal_stops_at_a_tick_and_every_file_is_that_of_a_run_to_there() {
    for signal in [Signal::INT, Signal::TERM] {
        let desk = Desk::new();
        let child = desk.endless_run("--warp 999999999999 --plot a.svg --save a.save --record a.replay");
        // As `timeout` sends it.
        (0..2).for_each(|_| kill_process(Pid::from_child(&child), signal).unwrap());
        let output = child.wait_with_output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && error.contains("interrupted at"), "{error}");
        assert!(desk.drafts().is_empty() && desk.read("a.svg").trim_ascii_end().ends_with(b"</svg>"));

        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(
            desk.json(&format!("run field.toml --for {} --csv b.csv --every 0.1", report["time"])),
            report
        );
        assert_eq!(desk.read("a.csv"), desk.read("b.csv"));
        for rest in ["run a.save --for 0", "run a.replay"] {
            assert_eq!(desk.json(rest)["hash"], report["hash"]);
        }
    }
}

#[test]
fn a_draft_is_cleared_once_its_writer_is_dead_and_not_before() {
    let desk = Desk::new();
    let mut child = desk.endless_run("");
    desk.json("run field.toml --for 1 --csv b.csv");
    assert_eq!(desk.drafts().len(), 1);
    child.kill().unwrap();
    child.wait().unwrap();
    desk.write(".periapse-notes.draft", "somebody's");
    desk.json("run field.toml --for 1 --csv b.csv");
    assert_eq!(
        desk.drafts().iter().map(fs::DirEntry::file_name).collect::<Vec<_>>(),
        [".periapse-notes.draft"]
    );
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_at_a_terminal_ends_it_by_that_signal_so_that_a_shells_loop_ends_too() {
    let desk = Desk::new();
    let terminal = fs::File::open("/dev/ptmx").unwrap();
    let mut child = desk.endless_run_by(Command::new(PROGRAM).stdin(terminal), "");
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(
        std::os::unix::process::ExitStatusExt::signal(&child.wait().unwrap()),
        Some(Signal::INT.as_raw())
    );
    assert!(desk.read("a.csv").ends_with(b"\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_closed_terminal_stops_it_unless_that_is_ignored_and_a_closed_pipe_does_not_hide_that() {
    for (disposition, stops) in [("--default-signal=HUP", true), ("--ignore-signal=HUP", false)] {
        let desk = Desk::new();
        let mut child =
            desk.endless_run_by(Command::new("env").args([disposition, PROGRAM]).stdin(Stdio::null()), "");
        child.stdout = None;
        kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
        if !stops {
            let length = || desk.drafts()[0].metadata().unwrap().len();
            let then = length();
            while length() < then + 100_000 {
                sleep(Duration::from_millis(5));
            }
            kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
        }
        assert_eq!(child.wait().unwrap().code(), Some(1));
        assert!(desk.read("a.csv").ends_with(b"\n"));
    }
}
