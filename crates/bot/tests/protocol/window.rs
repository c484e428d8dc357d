//! A link, driven frame by frame as a window drives it. The test plays the bot, through a pair of named pipes.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::Command;
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};

use periapse_bot::{Link, News, Session};
use periapse_game::{Action, CraftId, Order};
use periapse_scene::Source;
use periapse_timeline::{Branch, Timeline};
use serde_json::{Value, json};

const FRAME: Duration = Duration::from_millis(50);
/// Only a broken link takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

struct Window {
    timeline: Timeline,
    link: Link,
    news: Vec<News>,
}

impl Window {
    fn open(source: &str, command: &str) -> Self {
        let branch = Branch::open(Source::open(source).unwrap()).unwrap();
        Self {
            timeline: Timeline::behind(&branch),
            link: Link::start(command, Session::new(branch)).unwrap(),
            news: vec![],
        }
    }

    fn frame(&mut self) {
        self.link.set_paused(self.timeline.pace().is_paused());
        self.news.extend(self.link.lead(&mut self.timeline, FRAME));
        let frame = self.timeline.live_frame(FRAME, Duration::from_millis(5));
        self.link.observe(&frame.events);
    }

    #[track_caller]
    fn frames_until<T>(&mut self, mut look: impl FnMut(&Self) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(found) = look(self) {
                return found;
            }
            assert!(start.elapsed() < PATIENCE, "gave up, with {:?}", self.news);
            self.frame();
            thread::sleep(Duration::from_micros(200));
        }
    }

    fn hash(&self) -> String {
        format!("{:016x}", self.timeline.game().hash())
    }
}

struct Rig {
    window: Window,
    requests: File,
    replies: Receiver<Value>,
    recording: PathBuf,
    _folder: tempfile::TempDir,
}

impl Rig {
    fn new(source: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let [to_game, to_bot, recording] =
            ["requests", "replies", "flight"].map(|name| folder.path().join(name));
        assert!(Command::new("mkfifo").args([&to_game, &to_bot]).status().unwrap().success());
        let mut window = Window::open(source, &format!("cat {to_game:?} & exec cat > {to_bot:?}"));
        window.timeline.record_to(&recording).unwrap();
        let (sender, replies) = channel();
        let lines = BufReader::new(File::open(to_bot).unwrap()).lines().map_while(Result::ok).skip(1);
        thread::spawn(move || lines.for_each(|line| _ = sender.send(serde_json::from_str(&line).unwrap())));
        Self { window, requests: File::create(to_game).unwrap(), replies, recording, _folder: folder }
    }

    fn send(&mut self, request: Value) {
        writeln!(self.requests, "{request}").unwrap();
    }

    #[track_caller]
    fn reply(&mut self) -> Value {
        self.window.frames_until(|_| self.replies.try_recv().ok())
    }

    #[track_caller]
    fn ask(&mut self, request: Value) -> Value {
        self.send(request);
        self.reply()
    }

    /// Lets the window reach the state of that reply.
    #[track_caller]
    fn catch_up(&mut self, reply: &Value) {
        self.window.frames_until(|window| (reply["hash"] == window.hash()).then_some(()));
    }

    #[track_caller]
    fn assert_recording_plays(mut self) {
        assert!(self.window.timeline.finish().is_empty());
        let mut played = Timeline::open(Source::open(&self.recording).unwrap()).unwrap();
        played.advance_until(u64::MAX);
        assert!(played.playback().unwrap().is_exact() && played.was_flown_by_bot());
        assert_eq!(played.game().hash(), self.window.timeline.game().hash());
    }
}

fn burn(level: f64, seconds: f64) -> Value {
    json!({"op": "step", "orders": [{"craft": "Wren", "do": "engines", "level": level}], "for": seconds})
}

#[test]
fn the_window_ends_where_the_bot_does_whatever_it_has_tried() {
    for seed in 0..4 {
        let (mut rig, mut random) = (Rig::new("orbit"), fastrand::Rng::with_seed(seed));
        let mut snapshots = vec![rig.ask(json!({"op": "snapshot"}))["snapshot"].clone()];
        for _ in 0..80 {
            let mut request = match random.u8(..20) {
                0 => json!({"op": "reset", "seed": random.u8(..)}),
                1 => json!({"op": "reset"}),
                2..6 => json!({"op": "restore", "snapshot": random.choice(&snapshots)}),
                _ => burn(random.f64(), f64::from(random.u8(..4)) / 5.0),
            };
            request["show"] = (random.u8(..4) > 0).into();
            rig.ask(request);
            snapshots.push(rig.ask(json!({"op": "snapshot"}))["snapshot"].clone());
        }
        let last = rig.ask(burn(0.5, 1.0));
        rig.catch_up(&last);
        rig.assert_recording_plays();
    }
}

#[test]
fn the_player_takes_over_in_mid_step_and_hands_back() {
    let mut rig = Rig::new("orbit");
    rig.send(burn(0.1, 86_400.0));
    rig.window.frames_until(|window| (window.timeline.game().tick() > 60).then_some(()));
    rig.window.link.take_over(&mut rig.window.timeline);
    let at_take_over = rig.window.hash();
    let told = rig.reply();
    assert_eq!((&told["player"], &told["hash"]), (&json!(["taken_over"]), &json!(at_take_over)));

    rig.send(burn(1.0, 1.0));
    for action in [Action::Engines(0.0), Action::Undock] {
        rig.window.timeline.order(Order::new(CraftId(0), action));
    }
    rig.window.frames_until(|window| (window.timeline.game().tick() > 600).then_some(()));
    assert!(rig.replies.try_recv().is_err());
    rig.window.link.hand_back(&mut rig.window.timeline);
    let told = rig.reply();
    assert_eq!((&told["player"], &told["hash"]), (&json!(["handed_back"]), &json!(rig.window.hash())));
    assert_eq!(crate::kinds(&told), ["order_failed"]);
    assert_eq!(rig.window.timeline.game().craft(CraftId(0)).unwrap().engines(), 0.0);

    let last = rig.ask(burn(0.3, 1.0));
    rig.catch_up(&last);
    rig.assert_recording_plays();
}

#[test]
fn the_bot_is_told_of_a_pause_and_a_rewind() {
    let mut rig = Rig::new("orbit");
    (0..20).for_each(|turn| _ = rig.ask(burn(f64::from(turn) / 20.0, 0.5)));
    rig.window.timeline.pace_mut().set_paused(true);
    assert_eq!(rig.ask(burn(0.0, 5.0))["player"], json!(["paused"]));
    rig.window.timeline.pace_mut().set_paused(false);
    assert_eq!(rig.ask(burn(0.0, 5.0))["player"], json!(["resumed"]));

    rig.send(burn(1.0, 5.0));
    rig.window.timeline.set_rewinding(true);
    rig.window.frames_until(|window| (window.timeline.game().time() < 5.0).then_some(()));
    rig.window.timeline.set_rewinding(false);
    let told = rig.reply();
    assert_eq!((&told["player"], &told["hash"]), (&json!(["rewound"]), &json!(rig.window.hash())));
    let last = rig.ask(burn(0.3, 1.0));
    rig.catch_up(&last);
    rig.assert_recording_plays();
}

#[test]
fn whatever_the_player_does_and_whenever_the_two_flights_come_together_again() {
    for seed in 0..6 {
        let (mut rig, mut random) = (Rig::new("orbit"), fastrand::Rng::with_seed(seed));
        rig.ask(burn(0.1, 0.5));
        rig.ask(json!({"op": "snapshot"}));
        let mut unanswered = 0;
        for _ in 0..400 {
            unanswered -= rig.replies.try_iter().count();
            if unanswered == 0 {
                let restore = json!({"op": "restore", "snapshot": 1});
                let mut request =
                    if random.u8(..12) == 0 { restore } else { burn(random.f64(), random.f64()) };
                request["show"] = (random.u8(..5) > 0).into();
                rig.send(request);
                unanswered = 1;
            }
            let Window { timeline, link, .. } = &mut rig.window;
            match random.u8(..40) {
                0 => link.take_over(timeline),
                1..4 => link.hand_back(timeline),
                4..12 => timeline.order(Order::new(CraftId(0), Action::Engines(random.f64()))),
                12..20 => timeline.set_rewinding(random.u8(..5) == 0),
                20..24 => timeline.pace_mut().set_paused(random.u8(..4) == 0),
                _ => thread::sleep(Duration::from_micros(300)),
            }
            rig.window.frame();
        }
        let Window { timeline, link, .. } = &mut rig.window;
        timeline.set_rewinding(false);
        timeline.pace_mut().set_paused(false);
        link.hand_back(timeline);
        rig.reply();
        rig.ask(json!({"op": "step"}));
        let last = rig.ask(burn(0.3, 1.0));
        rig.catch_up(&last);
        rig.assert_recording_plays();
    }
}

#[test]
fn a_bot_that_ends_leaves_the_flight_paused_and_says_why() {
    let step = r#"echo '{"op": "step", "for": 0.5}'"#;
    for (command, words, tick) in [
        (step.to_owned(), "has finished", 60),
        (format!("{step}; echo 'ZeroDivisionError' >&2; exit 1"), "failed: ZeroDivisionError", 60),
        (format!("{step}; echo 'altitude 30'; exec sleep 99"), "no request: \"altitude 30\"", 60),
        ("exec cat /dev/zero".to_owned(), "no request", 0),
        ("no-such-program-anywhere".to_owned(), "not found", 0),
    ] {
        let mut window = Window::open("orbit", &command);
        let why = window.frames_until(|window| window.news.last().cloned());
        assert!(matches!(&why, News::Ended(why) if why.contains(words)), "{command}: {why:?}");
        assert!(window.timeline.pace().is_paused() && window.timeline.takes_orders());
        assert_eq!(window.timeline.game().tick(), tick);
    }
}

#[test]
fn a_request_that_fails_does_not_swallow_the_players_turn() {
    let mut rig = Rig::new("orbit");
    rig.ask(burn(0.1, 1.0));
    rig.window.link.take_over(&mut rig.window.timeline);
    rig.window.timeline.order(Order::new(CraftId(0), Action::Undock));
    rig.window.frame();
    rig.window.link.hand_back(&mut rig.window.timeline);
    assert!(rig.ask(json!({"op": "restore", "snapshot": 9}))["error"].is_string());
    let told = rig.ask(burn(1.0, 1.0));
    assert_eq!((crate::kinds(&told), &told["hash"]), (vec!["order_failed"], &json!(rig.window.hash())));
}
