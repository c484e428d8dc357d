//! The commands that need no window, run as a user runs them.

mod bots;
#[cfg(unix)]
mod interruptions;
mod outputs;

use std::fs;
use std::process::Command;
use std::time::Duration;

use periapse_scene::Source;
use serde_json::Value;
use tempfile::TempDir;

const FIELD: &str = "
[[craft]]
name = 'Wren'
class = 'shuttle'

[[field]]
center = 'Wren'
size = [400, 400]
count = 30
radius = [7, 15]
density = 2000
dispersion = 8

[[order]]
at = 1.5
craft = 'Wren'
do = 'engines'
level = 0.01
";

/// An empty folder to work in, with `field.toml` in it.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("field.toml", FIELD);
        desk
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// Standard output and standard error of a command that must end with `status`.
    #[track_caller]
    fn call(&self, arguments: &str, status: i32) -> (String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_periapse"));
        let output = command.args(arguments.split(' ')).current_dir(&self.0).output().unwrap();
        let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{arguments}: {error}");
        (out, error)
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.call(&format!("{arguments} --json"), 0).0).unwrap()
    }
}

#[test]
fn the_manuals_commands_work() {
    let desk = Desk::new();
    for page in ["command-line", "saves"] {
        let page =
            fs::read_to_string(format!("{}/../../docs/{page}.md", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let commands: Vec<&str> = page.lines().filter_map(|line| line.strip_prefix("periapse ")).collect();
        assert!(commands.len() >= 3);
        commands.iter().for_each(|arguments| assert!(!desk.call(arguments, 0).0.is_empty()));
    }
    // A heading, then three bodies at each of 541 times.
    assert_eq!(desk.read("orbit.csv").split(|&byte| byte == b'\n').count(), 1 + 3 * 541 + 1);
    assert!(desk.read("orbit.svg").starts_with(b"<svg"));
}

#[test]
fn the_output_is_the_same_bytes_however_the_run_is_made() {
    let desk = Desk::new();
    let plain = desk.call("run field.toml --for 20 --json", 0).0;
    for options in
        ["--warp 1", "--warp 977", "--threads 3", "--csv a.csv --every 0.3 --plot a.svg --record a.replay"]
    {
        assert_eq!(desk.call(&format!("run field.toml --for 20 --json {options}"), 0).0, plain, "{options}");
    }
    assert_eq!(desk.call("run a.replay --json", 0).0, plain);
    assert_ne!(desk.call("run field.toml --for 20 --json --seed 9", 0).0, plain);
}

#[test]
fn saves_and_recordings_carry_on_without_the_scene() {
    let desk = Desk::new();
    let whole = desk.json("run field.toml --for 20");
    desk.json("run field.toml --for 1.5 --save a.save --record a.replay");
    desk.write("field.toml", "");
    desk.json("run a.save --for 3.5 --save a.save");
    for rest in ["run a.save --for 15", "run a.replay --for 20 --record b.replay", "run b.replay"] {
        let report = desk.json(rest);
        assert!(["tick", "hash", "bodies"].iter().all(|key| report[key] == whole[key]), "{rest}");
    }
}

#[test]
fn bad_arguments_and_files_give_status_2_a_cause_and_no_output() {
    let desk = Desk::new();
    desk.write("bad.toml", FIELD.replace("count", "cuont"));
    desk.json("run field.toml --for 0 --save a.save");
    desk.write("cut.save", &desk.read("a.save")[..200]);
    for (arguments, cause) in [
        ("run bad.toml --for 1", "bad.toml:9"),
        ("check bad.toml gone.toml", "gone.toml"),
        ("run orbt --for 1", "did you mean `orbit`"),
        ("export shutle", "did you mean `shuttle`"),
        ("run orbit", "--for"),
        ("run orbit --for -1", "out of range"),
        ("run orbit --for 3km", "unit of length"),
        ("run orbit --for 1 --warp 0", "--warp"),
        ("run orbit --for 1 --csv a.csv --every 0", "less than a tick"),
        ("shot orbit --size 0x9 -o a.png", "1280x720"),
        ("run a.save --for 1 --seed 1", "--seed"),
        ("run cut.save --for 1", "truncated"),
        ("run orbit --for 1 --save cut.save", "is kept"),
        ("run orbit --for 1 --record a.save", "it is a save"),
        ("run field.toml --for 1 --csv ./field.toml", "same file"),
    ] {
        let (out, error) = desk.call(arguments, 2);
        assert!(out.is_empty() && error.contains(cause), "{arguments}: {error}");
    }
    assert_eq!((desk.read("field.toml"), desk.read("cut.save").len()), (FIELD.into(), 200));
}

#[test]
fn a_file_that_cannot_be_written_gives_status_1_before_the_run() {
    for option in ["--save", "--record", "--csv", "--plot"] {
        let (out, error) = Desk::new().call(&format!("run field.toml --for 100y {option} gone/a"), 1);
        assert!(out.is_empty() && error.contains("cannot write gone/a"), "{error}");
    }
}

#[test]
fn the_recording_of_a_run_that_is_killed_plays() {
    let desk = Desk::new();
    let mut command = Command::new(env!("CARGO_BIN_EXE_periapse"));
    let arguments = ["run", "orbit", "--for", "1y", "--warp", "1", "--record", "a.replay"];
    let mut child = command.args(arguments).current_dir(&desk.0).spawn().unwrap();
    let reached = || {
        Source::open(desk.0.path().join("a.replay")).is_ok_and(
            |source| matches!(source, Source::Recording(recording) if recording.summary().tick > 0),
        )
    };
    while !reached() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(50));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let (report, notes) = desk.call("run a.replay --json", 0);
    assert!(notes.contains("never finished") && !report.starts_with("{\"tick\":0,"), "{notes}");
}

#[test]
fn celestials_that_touch_end_the_run_with_a_message() {
    let desk = Desk::new();
    let disc = |name: &str, x: i32| {
        format!(
            "[[celestial]]\nname = '{name}'\ngm = 1\nradius = 10\nposition = [{x}, 0]\nvelocity = [{}, 0]\n",
            -x
        )
    };
    desk.write("doom.toml", disc("Hen", -50) + &disc("Egg", 50));
    assert!(desk.call("run doom.toml --for 60", 1).1.contains("Hen and Egg touched at 0.8"));
}

#[test]
fn what_is_listed_is_exported_and_flies_as_the_built_in_does() {
    let desk = Desk::new();
    let list = desk.call("list", 0).0;
    for name in ["orbit", "kepler", "shuttle"] {
        assert!(list.contains(&format!("\n  {name} ")));
        desk.write(&format!("{name}.toml"), desk.call(&format!("export {name}"), 0).0);
        assert_eq!(desk.json(&format!("run {name}.toml --for 5")), desk.json(&format!("run {name} --for 5")));
    }
    assert!(desk.call("check shuttle.toml", 0).0.contains("delta-v"));
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(Desk::new().call(&format!("completions {shell}"), 0).0.contains("threads"));
    }
}

#[test]
fn a_challenge_reports_its_medal_and_a_daily_course_exports_as_itself() {
    let desk = Desk::new();
    assert_eq!(desk.json("run challenge-hop --solution")["result"]["medal"], "gold");
    desk.write("day.toml", desk.call("export daily-2027-03-01", 0).0);
    assert_eq!(desk.json("run day.toml --for 2")["hash"], desk.json("run daily-2027-03-01 --for 2")["hash"]);
    assert!(desk.call("check daily-2027-02-30", 2).1.contains("no date"));
    desk.write("daily", FIELD);
    assert!(desk.call("check daily", 0).0.contains("rocks 30"));
}
