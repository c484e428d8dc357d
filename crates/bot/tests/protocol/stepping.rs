use std::path::Path;

use periapse_scene::{Source, built_in};
use periapse_timeline::Timeline;
use serde_json::{Value, json};

use crate::{Bot, kinds, number};

fn engines(level: f64) -> Value {
    json!({"craft": "Wren", "do": "engines", "level": level})
}

/// The hash at a recording's end, if it passes all its checkpoints.
fn played(path: &Path) -> String {
    let mut timeline = Timeline::open(Source::open(path).unwrap()).unwrap();
    timeline.advance_until(u64::MAX);
    assert!(timeline.playback().unwrap().is_exact());
    format!("{:016x}", timeline.game().hash())
}

#[test]
fn steps_give_the_bits_of_a_scene_with_the_same_orders() {
    let orders = [
        (0.0, json!({"do": "hold", "attitude": "pitch", "pitch_deg": 20})),
        (7.5, json!({"do": "engines", "level": 0.4})),
        (7.5, json!({"do": "engines", "level": 0, "when": {"apoapsis": ["7000 km", "1e6 km"]}})),
        (200.0, json!({"do": "transfer", "radius": "8000 km"})),
    ];
    let table = |(at, order): &(f64, Value)| {
        let inline = order.to_string().replace("\":", "\"=");
        format!("{{at={at},craft='Wren',{}", &inline[1..])
    };
    let scene =
        format!("order = [{}]\n{}", orders.each_ref().map(table).join(","), built_in("orbit").unwrap().text);
    let mut game = Source::from_bytes("scene", scene.as_bytes()).unwrap().into_game().unwrap();
    game.advance_until(9000 * 120);
    let wanted = format!("{:016x}", game.hash());

    let (mut in_turn, mut at_once, mut now) = (Bot::open("orbit"), Bot::open("orbit"), 0.0);
    for (at, mut order) in orders {
        order["craft"] = "Wren".into();
        in_turn.ask(
            json!({"op": "step", "for": at - now, "until": {"event": "impact"}, "instruments": ["braking"]}),
        );
        in_turn.ask(json!({"op": "step", "orders": [order]}));
        (order["at"], now) = (at.into(), at);
        at_once.ask(json!({"op": "step", "orders": [order]}));
    }
    let reply = in_turn.ask(json!({"op": "step", "for": 9000.0 - now}));
    assert_eq!((reply["hash"].as_str().unwrap(), kinds(&reply)), (&*wanted, vec!["autopilot_done"]));
    assert_eq!(at_once.ask(json!({"op": "step", "for": 9000}))["hash"], wanted);
}

#[test]
fn until_stops_on_the_first_tick_on_which_it_holds() {
    let mut bot = Bot::open("landing");
    let start = bot.ask(json!({"op": "snapshot"}))["snapshot"].clone();
    let until = json!({"target": "Moon", "distance": [0, 1000]});
    let reply = bot.ask(json!({"op": "step", "until": until}));
    assert_eq!(reply["met"], true);
    bot.ask(json!({"op": "restore", "snapshot": start}));
    let sooner = bot.ask(json!({"op": "step", "for": (number(&reply["tick"]) - 1.0) / 120.0}));
    assert_eq!(bot.ask(json!({"op": "step", "for": 0, "until": until}))["met"], false, "{sooner}");

    let end = bot.ask(json!({"op": "step", "until": {"event": "destroyed"}}));
    let last = end["events"].as_array().unwrap().last().unwrap();
    assert!(
        number(&end["time"]) - number(&last["time"]) < 0.01 && number(&last["closing_speed"]) > 50.0,
        "{end}"
    );
    let end = bot.ask(json!({"op": "step", "until": {"event": "mission_failed"}}));
    for until in [
        json!({"landed_on": "Moon"}),
        json!({"event": "landed", "craft": "Wren"}),
        json!({"event": "goal_met"}),
    ] {
        let never = bot.ask(json!({"op": "step", "until": until}));
        assert_eq!((&never["met"], &never["tick"]), (&json!(false), &end["tick"]));
    }
}

#[test]
fn any_snapshot_can_be_restored_and_the_recording_is_of_the_flight_as_it_stands() {
    let (folder, mut bot) = (tempfile::tempdir().unwrap(), Bot::open("orbit"));
    let (mut random, mut kept) = (fastrand::Rng::with_seed(3), Vec::new());
    for turn in 0..120 {
        let mut reply =
            bot.ask(json!({"op": "step", "orders": [engines(0.1 * random.f64())], "for": random.u8(..4)}));
        kept.push((bot.ask(json!({"op": "snapshot"}))["snapshot"].clone(), reply["hash"].clone()));
        if random.u8(..4) == 0 {
            let (snapshot, hash) = random.choice(&kept).unwrap();
            reply = bot.ask(json!({"op": "restore", "snapshot": snapshot}));
            assert_eq!(&reply["hash"], hash);
        }
        if turn % 20 == 0 {
            let (recording, save) = (folder.path().join("flight"), folder.path().join("save"));
            assert_eq!(bot.ask(json!({"op": "record", "file": recording}))["file"], json!(recording));
            bot.ask(json!({"op": "save", "file": save}));
            assert_eq!(reply["hash"], played(&recording));
            assert_eq!(Bot::open(&save).ask(json!({"op": "step"}))["hash"], reply["hash"]);
        }
    }
}

#[test]
fn a_recording_plays_until_the_bot_gives_an_order() {
    let (folder, mut first) = (tempfile::tempdir().unwrap(), Bot::open("orbit"));
    let [old, new] = ["old", "new"].map(|name| folder.path().join(name));
    let hashes =
        [0.3, 0.0, 1.0].map(|level| first.ask(json!({"op": "step", "orders": [engines(level)], "for": 4})));
    first.ask(json!({"op": "record", "file": old}));

    let mut second = Bot::open(&old);
    assert_eq!(second.ask(json!({"op": "step", "for": 12}))["hash"], hashes[2]["hash"]);
    second.ask(json!({"op": "reset"}));
    second.ask(json!({"op": "step", "for": 6}));
    let end = second.ask(json!({"op": "step", "orders": [engines(0.2)], "for": 6, "instruments": ["helm"]}));
    assert_eq!(end["instruments"]["helm"]["engines"], 0.2);
    second.ask(json!({"op": "record", "file": new}));
    assert_eq!(end["hash"], played(&new));
    assert!(second.refused(json!({"op": "record", "file": old})).contains("opened from"));
}

#[test]
fn a_reset_goes_back_to_the_start_and_a_seed_makes_another() {
    let mut bot = Bot::open("arcade");
    let start = bot.ask(json!({"op": "step"}))["hash"].clone();
    bot.ask(json!({"op": "step", "for": 2}));
    let seeded = [5, 6, 5].map(|seed| bot.ask(json!({"op": "reset", "seed": seed}))["hash"].clone());
    assert!(seeded[0] == seeded[2] && seeded[0] != seeded[1] && seeded[0] != start);
    assert_eq!(bot.ask(json!({"op": "reset"}))["hash"], start);
}

#[test]
fn a_mission_that_a_bot_wins_is_marked_as_assisted() {
    let scene =
        "[[craft]]\nname = 'Wren'\nclass = 'shuttle'\n[[mission.goal]]\ntext = 'Turn'\nspin_deg_s = [3, 90]";
    let turn = json!({"craft": "Wren", "do": "controls", "turn": 1});
    let reply = Bot::of_scene(scene)
        .ask(json!({"op": "step", "orders": [turn], "until": {"event": "mission_complete"}}));
    assert_eq!(kinds(&reply), ["goal_met", "mission_complete"]);
    assert_eq!(["won", "assisted", "rewound"].map(|key| reply["result"][key] == true), [true, true, false]);
}

#[test]
fn the_manuals_requests_work() {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/bots.md")).unwrap();
    let (mut bot, requests) = (Bot::open("orbit"), page.lines().filter(|line| line.starts_with('{')));
    let replies: Vec<_> = requests.map(|line| bot.ask(serde_json::from_str(line).unwrap())).collect();
    assert!(replies[2]["met"] == true && number(&replies[3]["time"]) > 30.0 * 86_400.0);
}
