//! Builds ships as a player would, and flies them.

use std::path::Path;
use std::sync::Arc;

use periapse_design::{Design, I64Vec2, PartId, PartKind, Start, Survey, Trouble, to_millimetres};
use periapse_game::{Action, Craft, CraftId, EventKind, Game, ObjectId, Order, ticks_in};
use periapse_scene::{DesignFile, PartCatalogue, Scene, Source};

use crate::edit::Editor;
use crate::launch::{World, test_flight};

pub(super) const SHIP: CraftId = CraftId(0);

/// A built-in kind of part, or else a built-in class as a payload.
pub(super) fn kind(name: &str) -> Arc<PartKind> {
    PartCatalogue::default().kind(name).cloned().unwrap_or_else(|| match Source::open(name).unwrap() {
        Source::Class(file) => Arc::new(file.payload(name).unwrap()),
        _ => panic!("{name} is no class"),
    })
}

pub(super) fn stock(name: &str) -> DesignFile {
    DesignFile::open(Path::new(name), &PartCatalogue::default()).unwrap().unwrap()
}

pub(super) trait Build {
    /// Adds each kind in its usual place. "tank-38:10" is stretched to 10 m.
    fn add(&mut self, kinds: &str) -> PartId;
    /// Adds one as near as it will go to a point, m.
    fn add_at(&mut self, kind: &str, x: f64, y: f64) -> PartId;
    /// The middle of a part, m.
    fn middle(&self, id: PartId) -> (f64, f64);
    fn troubles(&self) -> Vec<Trouble>;
}

fn take(editor: &mut Editor, kind_and_length: &str) {
    let (name, length) = kind_and_length.split_once(':').unwrap_or((kind_and_length, ""));
    editor.take(kind(name));
    if let Ok(metres) = length.parse::<f64>() {
        editor.stretch_to((metres * 1e3) as i64).unwrap();
        editor.move_to_usual_place();
    }
}

fn put_down(editor: &mut Editor) -> PartId {
    editor.commit().unwrap();
    editor.design().parts[editor.subject().unwrap()].id
}

impl Build for Editor {
    fn add(&mut self, kinds: &str) -> PartId {
        let added = kinds.split_whitespace().map(|kind| {
            take(self, kind);
            put_down(self)
        });
        added.collect::<Vec<_>>().pop().unwrap()
    }

    fn add_at(&mut self, kind: &str, x: f64, y: f64) -> PartId {
        take(self, kind);
        self.move_to(to_millimetres((x, y).into()), i64::MAX);
        put_down(self)
    }

    fn middle(&self, id: PartId) -> (f64, f64) {
        let I64Vec2 { x, y } =
            self.design().parts[self.design().index_of(id).unwrap()].outline().bounds().centre();
        (x as f64 / 1e3, y as f64 / 1e3)
    }

    fn troubles(&self) -> Vec<Trouble> {
        survey(self.design()).problems.into_iter().map(|problem| problem.trouble).collect()
    }
}

pub(super) fn built(kinds: &str) -> Editor {
    let mut editor = Editor::new(Design::default());
    editor.add(kinds);
    editor
}

/// As the screen has it.
pub(super) fn survey(design: &Design) -> Survey {
    let world = World::named(design.launch.world.as_deref());
    Survey::of(design, (design.launch.start == Start::Pad).then(|| world.ground()))
}

/// The test flight that the shipyard would start.
pub(super) fn launch(design: &Design) -> Scene {
    let world = World::named(design.launch.world.as_deref());
    test_flight(&survey(design).class.unwrap(), world, design.launch.start)
}

pub(super) fn ship(game: &Game) -> Craft<'_> {
    game.craft(SHIP).expect("the ship is lost")
}

pub(super) fn find(game: &Game, name: &str) -> ObjectId {
    game.named_objects().find(|object| game.name(object.id()) == Some(name)).unwrap().id()
}

/// Gives the autopilot a task, and flies until that is over. An error says why it failed.
pub(super) fn fly_task(game: &mut Game, action: Action) -> Result<(), String> {
    game.give(Order::new(SHIP, action));
    let end = game.tick() + ticks_in(1e9);
    loop {
        for event in game.take_events() {
            match event.kind {
                EventKind::OrderFailed { reason, .. } => return Err(reason),
                EventKind::Destroyed { craft: SHIP, .. } => return Err("destroyed".into()),
                _ => {}
            }
        }
        if ship(game).autopilot().is_none() || game.tick() >= end {
            return (game.tick() < end).then_some(()).ok_or_else(|| "it never ends".into());
        }
        game.advance_until_event(end);
    }
}

/// `PERIAPSE_SEEDS` asks for a longer search.
pub(super) fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("PERIAPSE_SEEDS").map_or(usual, |seeds| seeds.parse().unwrap())
}
