//! The screen, used as a player would: by what is written on it.

use fastrand::Rng;
use glam::{DVec2, dvec2};
use periapse_canvas::{Canvas, Rect};
use periapse_design::{Design, Start};
use periapse_game::Action;
use periapse_scene::{PartCatalogue, Source};
use periapse_widgets::{Button, Pointer, Step, Typed};

use super::rig::{find, fly_task, kind, seeds, stock};
use crate::control::Control;
use crate::{Command, Lesson, Request, Shipyard};

struct Player {
    yard: Shipyard,
    canvas: Canvas,
    size: [u32; 2],
}

impl Player {
    fn new(design: Design, size: [u32; 2]) -> Self {
        let kinds: Vec<_> = PartCatalogue::default().kinds().cloned().chain([kind("ion-tug")]).collect();
        let mut player = Self { yard: Shipyard::new(design, kinds), canvas: Canvas::default(), size };
        player.yard.keys = [Command::Fly, Command::Undo, Command::Turn].map(|it| (it, "Key".into())).to_vec();
        player.look();
        player
    }

    fn look(&mut self) {
        self.canvas.reset(self.size[0], self.size[1]);
        self.yard.draw(&mut self.canvas, 10.0);
    }

    /// Until the trial ascent is over.
    fn wait(&mut self) {
        self.look();
        while self.yard.is_animating() {
            std::thread::sleep(std::time::Duration::from_millis(5));
            self.look();
        }
    }

    fn place(&self, words: &str) -> Option<Rect> {
        self.canvas.texts().find(|(text, _)| text.starts_with(words)).map(|(_, place)| place)
    }

    fn mouse(&mut self, inputs: &[Pointer]) -> Option<Request> {
        inputs.iter().fold(None, |request, &input| {
            let new = self.yard.pointer(input);
            self.look();
            request.or(new)
        })
    }

    fn drag(&mut self, from: DVec2, to: DVec2) -> Option<Request> {
        let moves = [from, from.midpoint(to), to].map(Pointer::Moved);
        self.mouse(&[
            moves[0],
            Pointer::Pressed(Button::Left),
            moves[1],
            moves[2],
            Pointer::Released(Button::Left),
        ])
    }

    #[track_caller]
    fn click(&mut self, words: &str) -> Option<Request> {
        let at = self.place(words).unwrap().centre();
        self.drag(at, at)
    }

    fn keys(&mut self, commands: &[Command]) -> Option<Request> {
        commands.iter().fold(None, |request, &command| {
            let new = self.yard.command(command);
            self.look();
            request.or(new)
        })
    }

    fn ship(&self) -> Rect {
        self.yard.camera.rect(self.yard.bounds())
    }

    fn part(&self, index: usize) -> Rect {
        self.yard.camera.rect(self.yard.design().parts[index].outline().bounds())
    }

    #[track_caller]
    fn assert_legible(&self) {
        let texts: Vec<_> = self.canvas.texts().filter(|(text, _)| !text.trim().is_empty()).collect();
        for (index, (text, place)) in texts.iter().enumerate() {
            assert!(self.canvas.bounds().encloses(*place), "{text} at {:?}", self.size);
            for (other, its_place) in &texts[..index] {
                assert!(
                    !place.grow(-1.0).overlaps(its_place.grow(-1.0)),
                    "{text} on {other} at {:?}",
                    self.size
                );
            }
        }
    }

    /// The lesson's last step: its mission, flown by autopilot.
    fn assert_passes(&mut self, request: Option<Request>) {
        assert!(self.place("It is ready").is_some() && self.place("Reaches low Earth orbit").is_some());
        let Some(Request::Fly(scene)) = request else { panic!("it does not fly") };
        let mut game = scene.start().unwrap();
        let earth = find(&game, "Earth");
        fly_task(&mut game, Action::Voyage(earth)).unwrap();
        game.advance_until(game.tick() + 1200);
        assert_eq!(game.mission().unwrap().outcome_without_par().unwrap().failure, None);
    }
}

const ACCEPT: Command = Command::Step(Step::Accept);

fn pupil(size: [u32; 2]) -> Player {
    let mut player = Player::new(Design::default(), size);
    player.yard.teach(Lesson::first());
    player.look();
    player
}

#[test]
fn the_lesson_leads_to_orbit_by_a_mouse_that_is_never_quite_on_the_spot() {
    for (seed, size) in [(1, [1280, 720]), (2, [800, 600]), (3, [3840, 2160])] {
        let (mut player, mut random) = (pupil(size), Rng::with_seed(seed));
        for step in 0..9 {
            let (ship, slip) =
                (player.ship(), (dvec2(random.f64(), random.f64()) - 0.5) * 24.0 * player.yard.unit);
            let to = match step {
                0 => player.yard.camera.area().centre(),
                1 => dvec2(ship.centre().x, ship.min.y - 10.0),
                8 => player.part(6).max,
                _ => dvec2(ship.centre().x, ship.max.y + 15.0),
            };
            player.drag(player.place("◁").unwrap().centre(), to + slip);
            assert!(
                player.place(&format!("Lesson: step {}", step + 2)).is_some(),
                "step {step} at {size:?}: {:?}",
                player.yard.survey.problems
            );
            let cut = player.canvas.texts().find(|(text, _)| text.ends_with('…') && *text != "Designs…");
            assert_eq!(cut, None, "at {size:?}");
            player.assert_legible();
        }
        player.drag(player.part(6).centre() - DVec2::X * 5.0, player.part(6).centre() - DVec2::X * 5.0);
        let grip = dvec2(player.part(6).centre().x, player.part(6).max.y);
        player.drag(grip, grip + DVec2::Y * 8.0 * player.yard.camera.scale());
        assert_eq!(player.yard.design().parts[6].length_mm, 14_000);
        player.wait();
        let request = player.click("FLY IT");
        player.assert_passes(request);
    }
}

#[test]
fn the_lesson_leads_to_orbit_by_keys_alone() {
    let mut player = pupil([1280, 720]);
    player.keys(&[ACCEPT; 18]);
    // From the list to the ship, where the fin is chosen, and across to its tank.
    player.keys(&[Command::Step(Step::Right), Command::Step(Step::Right)]);
    player.keys(&[Command::Longer; 8]);
    player.wait();
    let request = player.keys(&[Command::NextRegion, ACCEPT]);
    player.assert_passes(request);
}

#[test]
fn arrows_alone_reach_every_control_and_every_part() {
    let mut player = Player::new(stock("heavy-lifter").design().clone(), [1280, 720]);
    player.keys(&[Command::NextRegion, Command::Turn, Command::Undo, Command::NextRegion, Command::Longer]);
    let (mut found, mut next) = (vec![Control::Kind(0)], 0);
    while let Some(&from) = found.get(next) {
        for step in [Step::Up, Step::Down, Step::Left, Step::Right] {
            player.yard.focus = from;
            if let Control::Part(id) = from {
                player.yard.editor.choose(Some(id));
            }
            player.look();
            player.keys(&[Command::Step(step)]);
            found.extend(Some(player.yard.focus).filter(|focus| !found.contains(focus)));
        }
        next += 1;
    }
    let parts = player.yard.design().parts.iter().map(|part| Control::Part(part.id));
    let missed: Vec<_> = player
        .yard
        .hits
        .controls()
        .chain(parts)
        .filter(|it| !found.contains(it) && *it != Control::Grip)
        .collect();
    assert_eq!(missed, []);
}

#[test]
fn the_figures_follow_a_part_while_it_is_dragged() {
    let mut player = Player::new(stock("crew-rocket").design().clone(), [1280, 720]);
    let (before, tank) = (player.yard.design().clone(), player.part(6).centre());
    let mass = |player: &Player| {
        player.canvas.texts().skip_while(|(text, _)| *text != "SHIP").nth(2).unwrap().0.to_owned()
    };
    let whole = mass(&player);
    player.mouse(&[
        Pointer::Moved(tank),
        Pointer::Pressed(Button::Left),
        Pointer::Moved(tank + DVec2::X * 250.0),
    ]);
    assert!(mass(&player) != whole && player.place("Loose").is_some() && *player.yard.design() == before);
    player.mouse(&[Pointer::Released(Button::Left)]);
    assert!(player.click("FLY IT").is_none() && player.place("It cannot fly: loose").is_some());
    player.click("Undo");
    assert_eq!(mass(&player), whole);
    // Back to the list is away with it.
    player.drag(player.part(6).centre(), player.place("Capsule").unwrap().centre());
    assert_eq!(player.yard.design().parts.len(), 6);
}

#[test]
fn a_class_that_was_written_by_hand_is_shown_and_flown() {
    let Source::Class(file) = Source::open("launcher").unwrap() else { panic!() };
    let mut player = Player::new(Design::default(), [800, 600]);
    player.yard = Shipyard::exhibiting(file.class);
    player.look();
    player.assert_legible();
    assert!(player.place("LAUNCHER").is_some() && player.place("Booster").is_some());
    assert!(matches!(player.click("Carry"), Some(Request::Carry)));
    assert!(matches!(player.click("FLY IT"), Some(Request::Fly(scene)) if scene.start().is_ok()));
}

#[test]
fn every_design_is_legible_and_starts_wherever_it_is_sent() {
    for (index, asset) in periapse_assets::DESIGNS.iter().enumerate() {
        let mut design = stock(asset.name).design().clone();
        for size in [[800, 600], [1280, 720], [2560, 1440]] {
            Player::new(design.clone(), size).assert_legible();
        }
        // The title would be the name of a world.
        (design.title, design.launch.start) = (Some("Mars".into()), Start::ALL[index % 3]);
        let mut player = Player::new(design, [1280, 720]);
        (0..index).for_each(|_| _ = player.drag(next_world(&player), next_world(&player)));
        assert!(
            matches!(player.click("FLY IT"), Some(Request::Fly(scene)) if scene.start().is_ok()),
            "{}",
            asset.name
        );
    }
}

fn next_world(player: &Player) -> DVec2 {
    player.yard.hits.place_of(Control::World(true)).unwrap().centre()
}

#[test]
fn no_input_upsets_it() {
    use Command::{
        Copy, Fit, Flip, Later, Longer, Mirror, NextRegion, Redo, Rename, Shorter, Sooner, Turn, Undo,
        ZoomIn, ZoomOut,
    };
    let steps = [
        Step::Up,
        Step::Down,
        Step::Left,
        Step::Right,
        Step::PageDown,
        Step::Accept,
        Step::Accept,
        Step::Back,
        Step::Clear,
    ];
    let others = [
        NextRegion, Turn, Flip, Copy, Longer, Shorter, Sooner, Later, Mirror, Undo, Redo, ZoomIn, ZoomOut,
        Fit, Rename,
    ];
    let commands: Vec<_> = steps.map(Command::Step).into_iter().chain(others).collect();
    for seed in seeds(6) {
        let mut random = Rng::with_seed(seed);
        let mut design = stock(random.choice(periapse_assets::DESIGNS).unwrap().name).design().clone();
        design.launch.start = Start::Range;
        let mut player = Player::new(design, [random.u32(800..1500), random.u32(600..900)]);
        for _ in 0..400 {
            let (at, button) = (
                dvec2(random.f64(), random.f64()) * player.canvas.size(),
                if random.u8(..5) == 0 { Button::Right } else { Button::Left },
            );
            let on_ship = player.ship().min + player.ship().size() * dvec2(random.f64(), random.f64());
            let pointers = [
                Pointer::Moved(at),
                Pointer::Moved(on_ship),
                Pointer::Pressed(button),
                Pointer::Released(button),
            ];
            match random.u8(..20) {
                0 => _ = player.yard.pointer(Pointer::Wheel(random.f64() * 20.0 - 10.0)),
                1 => _ = player.yard.pointer(Pointer::Left),
                2 => player.yard.typed(Typed::Character(random.char(..))),
                3..12 => _ = player.yard.pointer(random.choice(pointers).unwrap()),
                _ => _ = player.yard.command(*random.choice(&commands).unwrap()),
            }
            // Several inputs may come between two frames.
            if random.bool() {
                player.look();
            }
        }
        player.look();
        assert!(player.yard.design().parts.is_sorted_by(|a, b| a.id < b.id), "seed {seed}");
    }
}
