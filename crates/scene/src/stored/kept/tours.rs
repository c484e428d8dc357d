//! Flights that pass through every kind of state, and the files that could be kept of them.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use periapse_game::{
    Action, Annex, Attitude, Burn, ChallengeKind, Command, CraftId, Game, NewCraft, Order, Overseer, Parcel,
    Target, Tick, Tour, WeaponKind, ticks_in,
};

use crate::{JournalEntry, Mark, Recorder, Save, Source};

/// The scenes in `tests/tours`, and for how many seconds each is flown.
const TOURS: [(&str, f64); 12] = [
    ("keys", 0.0),
    ("fight", 120.0),
    ("autopilots", 6e5),
    ("assists", 1.0),
    ("trips", 1.0),
    ("rockets", 200.0),
    ("worlds", 60.0),
    ("pile", 4.0),
    ("arcade", 30.0),
    ("worlds-collide", 100.0),
    ("siege", 80.0),
    ("storm", 60.0),
];

/// Each file's name and bytes.
pub(super) fn files() -> Vec<(String, Vec<u8>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tours");
    let start = |name: &str| {
        let source = Source::open(folder.join(name).with_extension("toml"));
        source.and_then(Source::into_game).unwrap_or_else(|fault| panic!("{fault}"))
    };
    let saves = TOURS.into_iter().flat_map(|(name, seconds)| saves(name, start(name), ticks_in(seconds)));
    saves
        .chain(challenges())
        .chain([
            ("keys.replay".to_owned(), recording(start("keys"))),
            routed(start("assists")),
            interrupted(start("trips")),
            overseen(start("keys")),
        ])
        .collect()
}

/// The start of a challenge of each kind, by time and by propellant.
fn challenges() -> impl Iterator<Item = (String, Vec<u8>)> {
    ChallengeKind::ALL.iter().zip(["time", "propellant"].into_iter().cycle()).map(|(kind, ranking)| {
        let scene = format!(
            "craft = [{{ name = 'Ball', class = 'putter' }}]\nmission.goal = [{{ text = 'Wait', after = 1 }}]\n\
             mission.challenge = {{ kind = '{}', {ranking} = [1, 2, 3] }}",
            kind.name()
        );
        let game = Source::from_bytes("challenge", scene.as_bytes()).and_then(Source::into_game).unwrap();
        ("challenge.save".to_owned(), Save::new(game).to_bytes())
    })
}

/// A save of a route that was given whole, as no scene file can, with a draft beside it.
fn routed(mut game: Game) -> (String, Vec<u8>) {
    game.advance_until(1);
    let route = game
        .craft(CraftId(0))
        .and_then(|craft| craft.autopilot()?.route())
        .expect("the tour has begun")
        .clone();
    game.give(Order::new(CraftId(0), Action::Tour(Tour::Along(Box::new(route)))));
    game.advance_until(2);
    let save = Save { draft: vec![Burn { tick: 9000, prograde: 1.0, radial: 2.0 }], ..Save::new(game) };
    ("routed.save".to_owned(), save.to_bytes())
}

/// A save with a craft that makes itself safe because its host has gone, and an order that has not been judged.
fn interrupted(mut game: Game) -> (String, Vec<u8>) {
    game.advance_until(1);
    game.give(Order::new(CraftId(1), Action::Remove));
    game.advance_until(2);
    game.give(Order::new(CraftId(2), Action::StopSpin));
    ("interrupted.save".to_owned(), Save::new(game).to_bytes())
}

/// A save with what rules above the game have put in it.
fn overseen(mut game: Game) -> (String, Vec<u8>) {
    let mission = game.scenario().mission.clone().expect("the tour has a mission");
    Overseer::of(&mut game).assign(CraftId(1), mission).unwrap();
    Overseer::of(&mut game).keep(Annex::new(Parcel::new(vec![1]), Parcel::new(vec![2])));
    ("overseen.save".to_owned(), Save::new(game).to_bytes())
}

/// A save of the start, of each event, and of each new step of an autopilot.
fn saves(name: &str, mut game: Game, end: Tick) -> Vec<(String, Vec<u8>)> {
    let (mut saves, mut steps_seen) = (Vec::new(), BTreeSet::new());
    loop {
        let mut is_news = saves.is_empty() || !game.take_events().is_empty();
        for status in game.fleet().filter_map(|craft| craft.autopilot_status()) {
            is_news |= steps_seen.insert(status.replace(char::is_numeric, ""));
        }
        if is_news {
            saves.push((format!("{name}.save"), Save::new(game.clone()).to_bytes()));
        }
        if game.tick() >= end || game.halted_by().is_some() {
            return saves;
        }
        game.advance_until_event(game.next_due().map_or(end, |due| end.min(due + 1)));
    }
}

/// A recording of the orders that no scene file can give.
fn recording(mut game: Game) -> Vec<u8> {
    let (spec, class) = (&game.scenario().craft[0], game.scenario().classes.values().next());
    let actions = [
        Action::Select(Some(Target { object: CraftId(1).into(), port: Some(0) })),
        Action::Arm(WeaponKind::Rocket),
        Action::Trigger(true),
        Action::Hold(Attitude::Heading),
        Action::Hold(Attitude::Pitch),
        Action::TakeCommand,
        Action::Spawn(Box::new(NewCraft::new(spec.clone()).with_class(class.unwrap().clone()))),
        Action::At(9000, Box::new(Action::StopSpin)),
        Action::Command(Command::Attack(CraftId(1).into())),
        Action::Command(Command::Escort(CraftId(1).into())),
        Action::Command(Command::HoldPosition),
        Action::Command(Command::Return),
        Action::Annexed(Parcel::new(vec![3])),
        Action::Remove,
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tour");
    let mut recorder = Recorder::new(&path, &game).unwrap();
    for action in actions {
        let (tick, order) = (game.tick(), Order::new(CraftId(0), action));
        game.give(order.clone());
        let names = game.take_events().into_iter().filter_map(|event| event.kind.report_name());
        let marks = names.map(|name| Mark { tick, kind: name.to_owned() }).collect();
        recorder.extend(vec![JournalEntry { tick, order }], marks, tick);
        game.advance_until(tick + 1);
    }
    recorder.finish(&game).unwrap();
    fs::read(path).unwrap()
}
