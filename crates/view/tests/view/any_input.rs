//! Keys, clicks and drags at random, with the game running on between them.

use periapse_canvas::dvec2;
use periapse_game::Action as Do;
use periapse_view::{Action, Button, Pointer};

use crate::layout::assert_legible;
use crate::screen::Screen;

const STEPS: usize = 250;

struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }
}

fn meddle(screen: &mut Screen, dice: &mut Dice) {
    let mut anywhere = || dvec2(dice.below(800) as f64, dice.below(600) as f64);
    let (from, to) = (anywhere(), anywhere());
    match dice.below(12) {
        _ if screen.view.is_typing() => screen.type_line(["0", "-4000", "1.5", "900", "x"][dice.below(5)]),
        0 => screen.press(Action::Map),
        1..=3 => screen.press(Action::ALL[dice.below(Action::ALL.len())]),
        4..=6 => {
            let texts: Vec<_> = screen.canvas.texts().map(|(_, area)| area.centre()).collect();
            screen.click_at(texts[dice.below(texts.len())]);
        }
        7 => screen.drag([Button::Left, Button::Right][dice.below(2)], from, to),
        8 => screen.mouse(&[Pointer::Moved(from), Pointer::Wheel(dice.below(61) as f64 - 30.0)]),
        9 if screen.view.craft(&screen.game).is_some() => screen.order(Do::Engines(dice.below(2) as f64)),
        _ => screen.run(dice.below(400) as f64 / 100.0),
    }
}

#[test]
fn every_frame_stays_legible_and_of_bounded_size() {
    for (seed, scene) in
        ["orbit", "rendezvous", "landing", "system", "skirmish", "trojans", "arcade", "liftoff"]
            .into_iter()
            .enumerate()
    {
        let (mut screen, mut dice) = (Screen::built_in(scene), Dice(seed as u64));
        screen.status.elapsed = 0.1;
        screen.resize(800, 600);
        for step in 0..STEPS {
            meddle(&mut screen, &mut dice);
            assert_legible(&screen.canvas, &format!("{scene}, step {step}"), true);
            assert!(screen.canvas.segments().len() < 60_000, "{scene}, step {step}");
        }
    }
}
