//! Starting scenes, flying them, and comparing numbers.

use periapse_game::{Action, Craft, CraftId, Event, EventKind, Game, Object, Order, Scenario, ticks_in};
use periapse_scene::Source;

pub(crate) const EARTH: &str = r#"
    [[celestial]]
    name = "Earth"
    gm = 3.986004418e14
    radius = 6371e3
"#;

pub(crate) const SATURN: &str = r#"
    [[celestial]]
    name = "Saturn"
    gm = 3.7931207e16
    radius = 60268e3
"#;

/// Classes simple enough for closed forms: a 10 by 4 m tug of 10 t, and a 40 m square block of 100 t.
const CLASSES: &str = r#"
    [class.tug]
    hull = [[5, -2], [5, 2], [-5, 2], [-5, -2]]
    dry_mass = 8000
    propellant = 2000
    absorption = 4000
    port = [
        { name = "nose", position = [5, 0], direction_deg = 0 },
        { name = "tail", position = [-5, 0], direction_deg = 180 },
    ]
    thruster = [
        { name = "main", kind = "main", position = [-5, 0], direction_deg = 0, thrust = 40000, isp = 320 },
        { name = "stern", position = [-5, 0], direction_deg = 0, thrust = 1600, isp = 250 },
        { name = "bow", position = [5, 0], direction_deg = 180, thrust = 1600, isp = 250 },
        { name = "left_bow", position = [4, -2], direction_deg = 90, thrust = 800, isp = 250 },
        { name = "left_stern", position = [-2, -2], direction_deg = 90, thrust = 800, isp = 250 },
        { name = "right_bow", position = [4, 2], direction_deg = 270, thrust = 800, isp = 250 },
        { name = "right_stern", position = [-3, 2], direction_deg = 270, thrust = 800, isp = 250 },
    ]

    [class.block]
    hull = [[20, -20], [20, 20], [-20, 20], [-20, -20]]
    dry_mass = 95000
    propellant = 5000
    port = [
        { name = "west", position = [-20, 0], direction_deg = 180 },
        { name = "high", position = [-20, 10], direction_deg = 180 },
        { name = "sunk", position = [14, 0], direction_deg = 0 },
    ]
"#;

pub(crate) fn scenario(text: &str) -> Scenario {
    match Source::from_bytes("test.toml", format!("{text}\n{CLASSES}").as_bytes()) {
        Ok(Source::Scene(scene)) => scene.scenario,
        Ok(_) => panic!("not a scene"),
        Err(error) => panic!("{error}"),
    }
}

pub(crate) fn start(text: &str) -> Game {
    Game::new(&scenario(text)).unwrap()
}

pub(crate) fn built_in(name: &str) -> Game {
    Source::open(name).and_then(Source::into_game).unwrap_or_else(|error| panic!("{error}"))
}

/// A game seen by the names in its scene.
pub(crate) trait Flown {
    fn fly(&mut self, seconds: f64) -> Vec<Event>;
    fn order(&mut self, craft: &str, action: Action);
    fn id(&self, craft: &str) -> CraftId;
    fn ship(&self, name: &str) -> Craft<'_>;
    fn body(&self, name: &str) -> Object<'_>;
    /// Gives an order that must fail, and returns the reason.
    fn refusal(&mut self, craft: &str, action: Action) -> String;
}

impl Flown for Game {
    fn fly(&mut self, seconds: f64) -> Vec<Event> {
        self.advance_until(self.tick() + ticks_in(seconds));
        self.take_events()
    }

    fn order(&mut self, craft: &str, action: Action) {
        self.give(Order::new(self.id(craft), action));
    }

    fn id(&self, craft: &str) -> CraftId {
        let ever = (0..).map(CraftId).take_while(|&id| self.name(id).is_some());
        ever.filter(|&id| self.name(id) == Some(craft))
            .last()
            .unwrap_or_else(|| panic!("there is no {craft}"))
    }

    fn ship(&self, name: &str) -> Craft<'_> {
        self.craft(self.id(name)).unwrap_or_else(|| panic!("{name} is gone"))
    }

    fn body(&self, name: &str) -> Object<'_> {
        self.find(name).unwrap_or_else(|| panic!("{name} is gone"))
    }

    fn refusal(&mut self, craft: &str, action: Action) -> String {
        self.order(craft, action);
        let events = self.take_events();
        events.iter().find_map(|event| event.kind.reason()).expect("the order was carried out").to_owned()
    }
}

/// How many events have that name in a report.
pub(crate) fn count(events: &[Event], name: &str) -> usize {
    events.iter().filter(|event| event.kind.report_name() == Some(name)).count()
}

pub(crate) fn any(events: &[Event], test: impl Fn(&EventKind) -> bool) -> bool {
    events.iter().any(|event| test(&event.kind))
}

#[track_caller]
pub(crate) fn assert_near(value: f64, wanted: f64, within: f64) {
    assert!((value - wanted).abs() <= within, "{value} is not within {within} of {wanted}");
}

/// Flies until a craft's autopilot has ended, or for at most `seconds`.
pub(crate) fn fly_task(game: &mut Game, craft: &str, seconds: f64) -> Vec<Event> {
    let (id, limit) = (game.id(craft), game.tick() + ticks_in(seconds));
    while game.tick() < limit && game.craft(id).is_some_and(|craft| craft.autopilot().is_some()) {
        game.advance_until_event(limit);
    }
    game.take_events()
}

/// The Δv that a craft has spent from a full tank, had it all been at that specific impulse, m/s.
pub(crate) fn spent(craft: Craft<'_>, isp: f64) -> f64 {
    isp * periapse_game::STANDARD_GRAVITY * libm::log(craft.class().full_mass() / craft.mass())
}
