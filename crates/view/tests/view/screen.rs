//! A game with a view on it, worked as the window would work them.

use periapse_canvas::{Canvas, DVec2, Rect, dvec2};
use periapse_game::{self as game, Craft, Game, Order, ticks_in};
use periapse_scene::Source;
use periapse_view::{Action, Button, Pointer, Request, Status, Typed, View};

pub(crate) struct Screen {
    pub game: Game,
    pub view: View,
    pub canvas: Canvas,
    pub status: Status<'static>,
    /// The requests that were not orders.
    pub requests: Vec<Request>,
}

impl Screen {
    pub(crate) fn built_in(name: &str) -> Self {
        Self::of(Source::open(name).unwrap())
    }

    pub(crate) fn scene(toml: &str) -> Self {
        Self::of(Source::from_bytes("test.toml", toml.as_bytes()).unwrap())
    }

    fn of(source: Source) -> Self {
        let game = source.into_game().unwrap();
        let mut view = View::new(&game);
        view.keys = Action::ALL.iter().map(|&action| (action, action.name()[..1].to_uppercase())).collect();
        let mut screen =
            Self { game, view, canvas: Canvas::default(), status: Status::default(), requests: Vec::new() };
        screen.resize(1280, 720);
        screen
    }

    pub(crate) fn resize(&mut self, width: u32, height: u32) {
        self.canvas.reset(width, height);
        self.view.draw(&mut self.canvas, &self.game, &self.status);
    }

    pub(crate) fn draw(&mut self) {
        let size = self.canvas.size();
        self.resize(size.x as u32, size.y as u32);
    }

    pub(crate) fn ship(&self) -> Craft<'_> {
        self.game.craft(self.game.player().unwrap()).unwrap()
    }

    pub(crate) fn run(&mut self, seconds: f64) {
        self.game.advance_until(self.game.tick() + ticks_in(seconds));
        self.settle(Vec::new());
    }

    pub(crate) fn order(&mut self, action: game::Action) {
        self.settle(vec![Request::Order(Order::new(self.ship().id(), action))]);
    }

    pub(crate) fn press(&mut self, action: Action) {
        let requests = self.view.command(action, &self.game);
        self.settle(requests);
    }

    pub(crate) fn mouse(&mut self, inputs: &[Pointer]) {
        for &input in inputs {
            let requests = self.view.pointer(input, &self.game);
            self.settle(requests);
        }
    }

    pub(crate) fn drag(&mut self, button: Button, from: DVec2, to: DVec2) {
        self.mouse(&[
            Pointer::Moved(from),
            Pointer::Pressed(button),
            Pointer::Moved(to),
            Pointer::Released(button),
        ]);
    }

    pub(crate) fn click_at(&mut self, at: DVec2) {
        self.drag(Button::Left, at, at);
    }

    pub(crate) fn click(&mut self, text: &str) {
        self.click_at(self.place_of(text).centre());
    }

    pub(crate) fn type_line(&mut self, text: &str) {
        assert!(self.view.is_typing());
        for key in text.chars().map(Typed::Character).chain([Typed::Enter]) {
            let requests = self.view.typed(key, &self.game);
            self.settle(requests);
        }
    }

    fn settle(&mut self, requests: Vec<Request>) {
        for request in requests {
            match request {
                Request::Order(order) => self.game.give(order),
                other => self.requests.push(other),
            }
        }
        let events = self.game.take_events();
        self.view.observe(&self.game, &events);
        self.draw();
    }

    /// All the text, in the order in which it was written.
    pub(crate) fn text(&self) -> String {
        self.canvas.texts().map(|(text, _)| text).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub(crate) fn assert_shows(&self, text: &str) {
        assert!(self.text().contains(text), "no “{text}” in: {}", self.text());
    }

    #[track_caller]
    pub(crate) fn place_of(&self, start: &str) -> Rect {
        let found = self
            .canvas
            .texts()
            .filter(|(text, _)| text.starts_with(start))
            .min_by_key(|(text, _)| *text != start);
        found.unwrap_or_else(|| panic!("no “{start}” in: {}", self.text())).1
    }

    /// The first number that is written right after `label`, in whatever unit it has there.
    #[track_caller]
    pub(crate) fn figure(&self, label: &str) -> f64 {
        let text = self.text();
        let figure = text.split(&format!("{label} ")).skip(1).find_map(|after| {
            let word = after.split(' ').find(|word| !word.starts_with('≤'))?;
            word.replace('−', "-").replace([',', '%'], "").parse().ok()
        });
        figure.unwrap_or_else(|| panic!("no figure for “{label}” in: {text}"))
    }

    /// The ends of every line in a colour, whatever its alpha.
    pub(crate) fn points_in(&self, color: periapse_canvas::Color) -> Vec<DVec2> {
        let segments = self.canvas.segments().iter().filter(|segment| segment.color[..3] == color.0[..3]);
        segments
            .flat_map(|segment| [segment.from, segment.to])
            .map(|[x, y]| dvec2(x.into(), y.into()))
            .collect()
    }
}
