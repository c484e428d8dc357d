//! What is ranked, what is practice, and what is refused.

use std::fs;
use std::path::{Path, PathBuf};

use periapse_challenge::{Board, Ghost, Pilot, Practice, Rejection, Run};
use periapse_game::{Action, Controls, CraftId, Game, Order, Ranking, ticks_in};
use periapse_scene::{JournalEntry, Recorder, Save, Source};
use tempfile::TempDir;

/// A straight run of 400 m.
const COURSE: &str = "
    title = 'Dash'
    craft = [{ name = 'Swift', class = 'skiff' }, { name = 'Foe', class = 'skiff', side = 'red', position = [0, 900] }]
    [mission]
    time_limit = 60
    challenge.time = [7, 9, 20]
    goal = [{ text = 'Half', gate = [[200, -50], [200, 50]] }, { text = 'End', gate = [[400, -50], [400, 50]] }]
";

fn start(scene: &str) -> Game {
    Source::from_bytes("dash.toml", scene.as_bytes()).and_then(Source::into_game).unwrap()
}

fn own(action: Action) -> Order {
    Order::new(CraftId(0), action)
}

fn thrust(forward: f32) -> Order {
    own(Action::Controls(Controls { forward, ..Controls::default() }))
}

/// Gives the orders at once, and flies for half a minute. The recording claims to have been given those that are `told`.
fn record_as(path: &Path, mut game: Game, orders: &[Order], told: &[Order], mark: fn(&mut Recorder)) {
    let (mut recorder, tick) = (Recorder::new(path, &game).unwrap(), game.tick());
    orders.iter().for_each(|order| game.give(order.clone()));
    game.advance_until(ticks_in(30.0));
    let entries = told.iter().map(|order| JournalEntry { tick, order: order.clone() });
    recorder.extend(entries.collect(), Vec::new(), game.tick());
    mark(&mut recorder);
    recorder.finish(&game).unwrap();
}

struct Home(TempDir);

impl Home {
    fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        ["ghosts", "friends"].into_iter().for_each(|name| fs::create_dir(home.0.path().join(name)).unwrap());
        home
    }

    fn friend(&self, name: &str) -> PathBuf {
        self.0.path().join(format!("friends/{name}.replay"))
    }

    fn record(&self, name: &str, orders: &[Order]) {
        record_as(&self.friend(name), start(COURSE), orders, orders, |_| ());
    }

    fn board(&self) -> Board {
        let mut board = Board::new(self.0.path().join("ghosts"), self.0.path().join("friends"));
        board.refresh(&[start(COURSE).scenario().fingerprint()]);
        board
    }

    fn ghost_files(&self) -> Vec<PathBuf> {
        fs::read_dir(self.0.path().join("ghosts")).unwrap().map(|entry| entry.unwrap().path()).collect()
    }
}

fn standings(board: &Board) -> Vec<Run> {
    board.standings(start(COURSE).scenario().fingerprint(), Ranking::Time)
}

fn order_of(board: &Board) -> Vec<(String, Option<Practice>)> {
    let name = |run: &Run| if let Pilot::Friend(name) = &run.pilot { name.clone() } else { "own".into() };
    standings(board).iter().map(|run| (name(run), run.ghost.practice())).collect()
}

#[test]
fn runs_are_ranked_by_their_figure_with_practice_apart() {
    let home = Home::new();
    home.record("slow", &[thrust(0.25)]);
    home.record("Zoë №1", &[thrust(0.5)]);
    home.record("held", &[own(Action::Hold(periapse_game::Attitude::Prograde)), thrust(0.4)]);
    let later = own(Action::At(12, Box::new(thrust(1.0).action)));
    home.record("auto", &[own(Action::MatchVelocity(CraftId(1).into())), later]);
    home.record("program", &[own(Action::Throttle(vec![(0, 0.9)]))]);
    record_as(&home.friend("bot"), start(COURSE), &[thrust(0.8)], &[thrust(0.8)], Recorder::set_flown_by_bot);
    record_as(&home.friend("rewound"), start(COURSE), &[thrust(0.7)], &[thrust(0.7)], Recorder::set_rewound);
    let expected = [
        ("Zoë №1", None),
        ("held", None),
        ("slow", None),
        ("auto", Some(Practice::Autopilot)),
        ("program", Some(Practice::Bot)),
        ("bot", Some(Practice::Bot)),
        ("rewound", Some(Practice::Rewind)),
    ];
    assert_eq!(order_of(&home.board()), expected.map(|(name, practice)| (name.into(), practice)));
}

#[test]
fn a_ghost_flies_where_its_run_did() {
    let home = Home::new();
    home.record("friend", &[thrust(1.0)]);
    let (ghost, mut game) = (standings(&home.board()).remove(0).ghost, start(COURSE));
    game.give(thrust(1.0));
    for tick in (0..ticks_in(6.0)).step_by(7) {
        game.advance_until(tick);
        let position = game.craft(CraftId(0)).unwrap().motion().position;
        assert!(ghost.pose_at(game.time()).unwrap().position.distance(position) < 0.04);
    }
    // 18 m/s² over 400 m.
    assert!((ghost.figure(Ranking::Time) - (800.0_f64 / 18.0).sqrt()).abs() < 0.02);
    assert!(ghost.splits().len() == 2 && ghost.pose_at(7.0).is_none());
}

#[test]
fn what_is_not_a_true_run_of_the_course_is_refused_with_its_reason() {
    let (home, full) = (Home::new(), [thrust(1.0)]);
    let record = |name, game| record_as(&home.friend(name), game, &full, &full, |_| ());
    record_as(&home.friend("boast"), start(COURSE), &full, &[thrust(0.5)], |_| ());
    record("shorter", start(&COURSE.replace("400", "300")));
    record("lesson", Source::open("mission-turn").and_then(Source::into_game).unwrap());
    let mut rolling = start(COURSE);
    rolling.give(thrust(1.0));
    rolling.advance_until(120);
    record("late", rolling);
    home.record("idle", &[]);
    home.record("meddler", &[Order::new(CraftId(1), Action::Engines(1.0)), thrust(1.0)]);
    home.record("cut", &full);
    let whole = fs::read(home.friend("cut")).unwrap();
    fs::write(home.friend("cut"), &whole[..whole.len() - 9]).unwrap();
    fs::write(home.friend("empty"), "").unwrap();
    fs::write(home.friend("notes"), "Beat that!").unwrap();
    fs::write(home.friend("save"), Save::new(start(COURSE)).to_bytes()).unwrap();
    fs::write(home.friend(".hidden"), "what a file manager leaves").unwrap();

    let board = home.board();
    assert!(standings(&board).is_empty() && home.ghost_files().is_empty());
    let reasons: Vec<_> = board.unranked().iter().map(|file| file.rejection.to_string()).collect();
    let expected = [
        "do not replay to that result",
        "cannot be read",
        "cannot be read",
        "does not complete",
        "does not begin at the start",
        "no challenge",
        "no player can give",
        "not a recording",
        "not a recording",
        "of another course",
    ];
    assert_eq!(reasons.len(), expected.len(), "{reasons:#?}");
    reasons.iter().zip(expected).for_each(|(reason, words)| assert!(reason.contains(words), "{reasons:#?}"));
}

#[test]
fn the_players_best_outlives_its_recording_and_a_friends_goes_with_theirs() {
    let (home, course) = (Home::new(), start(COURSE).scenario().fingerprint());
    let mut board = home.board();
    for (name, forward) in [("first", 0.5), ("second", 1.0)] {
        home.record(name, &[thrust(forward)]);
        board.add_own(&home.friend(name), course).unwrap();
        fs::remove_file(home.friend(name)).unwrap();
    }
    home.record("friend", &[thrust(0.7)]);
    assert_eq!(order_of(&home.board()), [("own".into(), None), ("friend".into(), None)]);
    fs::remove_file(home.friend("friend")).unwrap();
    assert_eq!(order_of(&home.board()), [("own".into(), None)]);
}

#[test]
fn a_proved_run_stands_when_the_rules_no_longer_replay_it() {
    // A recording that does not replay stands for one of other rules. Its ghost is one that was proved under those.
    let (home, then) = (Home::new(), Home::new());
    record_as(&home.friend("friend"), start(COURSE), &[thrust(1.0)], &[thrust(0.5)], |_| ());
    assert!(matches!(home.board().unranked()[0].rejection, Rejection::Diverges(_)));
    then.record("friend", &[thrust(1.0)]);
    then.board();
    let bytes = fs::read(home.friend("friend")).unwrap();
    let name = format!("ghosts/friend-{:08x}-{}.ghost", crc32fast::hash(&bytes), bytes.len());
    fs::copy(&then.ghost_files()[0], home.0.path().join(name)).unwrap();
    assert_eq!(order_of(&home.board()), [("friend".into(), None)]);
}

#[test]
fn a_ghost_of_format_1_opens_and_a_damaged_or_newer_one_is_named_and_left() {
    let home = Home::new();
    let kept = format!(
        r#"{{"format":1,"course":{},"seconds":0.2,"propellant":1.5,"practice":null,
            "splits":[{{"goal":0,"tick":24,"propellant":1.5}}],"sample_ticks":12,
            "samples":[[0,0,0,false],[4,2,0.5,true],[9,2,0.5,true],[15,2,0.5,false]]}}"#,
        serde_json::to_string(&start(COURSE).scenario().fingerprint()).unwrap()
    );
    let files = [
        ("a", kept.clone()),
        ("b", kept[..90].into()),
        ("c", kept.replace(r#""format":1"#, r#""format":2"#)),
    ];
    for (name, text) in files {
        fs::write(home.0.path().join(format!("ghosts/own-{name}.ghost")), text).unwrap();
    }
    let board = home.board();
    let ghost: &Ghost = &standings(&board)[0].ghost;
    let pose = ghost.pose_at(0.05).unwrap();
    assert_eq!(
        (pose.position.to_array(), pose.heading, ghost.figure(Ranking::Propellant)),
        ([2.0, 1.0], 0.25, 1.5)
    );
    let reasons: Vec<_> = board.unranked().iter().map(|file| file.rejection.to_string()).collect();
    assert!(reasons[0].contains("damaged") && reasons[1].contains("format 2"), "{reasons:?}");
    assert_eq!(home.ghost_files().len(), 3);
}
