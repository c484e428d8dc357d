//! The office, as a player meets it.

use periapse_canvas::Canvas;
use periapse_career::{Career, Deal, Ship, Yard, advance_until, found, give};
use periapse_game::{Game, ticks_in};
use periapse_office::{Next, Office, Request};
use periapse_widgets::{Button, Pointer, Step};

struct Player {
    game: Game,
    office: Office,
    canvas: Canvas,
}

impl Player {
    fn new(size: [u32; 2]) -> Self {
        let mut player = Self {
            game: found("Kite Aerospace", 5),
            office: Office::default(),
            canvas: Canvas::new(size[0], size[1]),
        };
        player.enter();
        player
    }

    fn enter(&mut self) {
        self.office.enter(Career::of(&self.game).unwrap());
        self.look();
        while self.office.is_working() {
            std::thread::sleep(std::time::Duration::from_millis(5));
            self.look();
        }
    }

    fn look(&mut self) {
        let size = self.canvas.size();
        self.canvas.reset(size.x as u32, size.y as u32);
        self.office.draw(&mut self.canvas, Career::of(&self.game).unwrap());
    }

    fn shows(&self, words: &str) -> bool {
        self.canvas.texts().any(|(text, _)| text.contains(words))
    }

    fn step(&mut self, step: Step) -> Option<Request> {
        let request = self.office.step(step, Career::of(&self.game).unwrap());
        self.look();
        request
    }

    fn click(&mut self, words: &str) -> Option<Request> {
        let (_, place) = self.canvas.texts().find(|(text, _)| text.starts_with(words)).unwrap();
        let career = Career::of(&self.game).unwrap();
        self.office.pointer(Pointer::Moved(place.centre()), career);
        let request = self.office.pointer(Pointer::Pressed(Button::Left), career);
        self.look();
        request
    }

    fn deal(&mut self, deal: &Deal) {
        give(&mut self.game, deal.order(), &mut Vec::new());
    }

    fn next(&self) -> Next {
        self.office.guidance(Career::of(&self.game).unwrap()).next
    }

    /// By the one key that always leads on.
    fn fly_first_contract(&mut self) {
        let Some(Request::Launch(deal)) = self.step(Step::Accept) else { panic!("nothing is on offer") };
        self.deal(&deal);
        let Next::FlyPlan(ship) = self.next() else { panic!("there is no plan") };
        self.deal(&Deal::FlyPlan(ship));
        assert_eq!(self.next(), Next::Warp);
        advance_until(&mut self.game, ticks_in(100.0), &mut Vec::new());
    }
}

#[test]
fn one_key_leads_from_the_first_contract_to_the_second() {
    let mut player = Player::new([1280, 720]);
    assert!(
        player.shows("The Kármán line")
            && player.shows("2,880 m/s")
            && player.step(Step::Back) == Some(Request::Menu)
    );
    player.fly_first_contract();
    let verdict = |player: &Player| player.office.guidance(Career::of(&player.game).unwrap()).verdict;
    assert!(player.next() == Next::Office && verdict(&player).is_some_and(|(_, is_done)| is_done));
    player.enter();
    assert!(
        verdict(&player).is_none()
            && player.shows("Two stages")
            && player.shows("Light launcher, new, on the pad")
    );
}

#[test]
fn giving_up_takes_two_clicks() {
    let mut player = Player::new([1280, 720]);
    let Some(Request::Launch(deal)) = player.click("Take it") else { panic!("nothing is on offer") };
    player.deal(&deal);
    player.enter();
    assert!(
        player.shows("Waits for you")
            && player.click("Give up").is_none()
            && player.shows("again to be sure")
    );
    assert_eq!(
        player.click("Give up"),
        Some(Request::Deals(vec![Deal::Abandon(player.game.player().unwrap())]))
    );
}

#[test]
fn on_every_row_of_every_page_the_text_is_whole_and_apart() {
    for size in [[800, 600], [1280, 720], [3840, 2160]] {
        let mut player = Player::new(size);
        player.fly_first_contract();
        player.deal(&Deal::Buy(Ship::Stock("light-launcher".into(), Yard::Pad)));
        player.enter();
        for step in (0..6).flat_map(|_| [Step::Down; 26].into_iter().chain([Step::PageDown])) {
            player.step(step);
            let texts: Vec<_> = player.canvas.texts().collect();
            for (index, &(text, place)) in texts.iter().enumerate() {
                assert!(player.canvas.bounds().encloses(place), "{text} at {size:?}");
                let other =
                    texts[..index].iter().find(|(_, other)| place.grow(-1.0).overlaps(other.grow(-1.0)));
                assert!(other.is_none(), "{text} on {other:?} at {size:?}");
                assert!(text.chars().all(periapse_canvas::TextStyle::has_glyph), "{text}");
            }
        }
    }
}

#[test]
fn any_input_is_harmless() {
    use Step::*;
    let (mut player, mut dice) = (Player::new([800, 600]), fastrand::Rng::with_seed(2));
    player.fly_first_contract();
    player.enter();
    let mut deals = 0;
    for _ in 0..1500 {
        let career = Career::of(&player.game).unwrap();
        let at = player.canvas.size() * periapse_canvas::dvec2(dice.f64(), dice.f64());
        player.office.pointer(Pointer::Moved(at), career);
        let request = match dice.u8(..8) {
            0 => player.office.pointer(Pointer::Pressed(Button::Left), career),
            1 => player.office.pointer(Pointer::Wheel(40.0 * (dice.f64() - 0.5)), career),
            _ => player
                .step(dice.choice([Up, Down, Left, Right, PageDown, Accept, Accept, Accept, Back]).unwrap()),
        };
        let asked = match request {
            Some(Request::Launch(deal)) => vec![deal],
            Some(Request::Deals(deals)) => deals,
            _ => continue,
        };
        asked.iter().for_each(|deal| player.deal(deal));
        player.office.refresh(Career::of(&player.game).unwrap());
        deals += 1;
    }
    assert!(deals > 3, "{deals}");
}
