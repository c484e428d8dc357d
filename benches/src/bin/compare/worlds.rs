//! What air and terrain cost, with every rule of the game running.

use periapse_game::{
    Action, Attitude, Controls, CraftId, CraftSpec, Game, Order, Placement, Scenario, ticks_in,
};
use periapse_orbits::Horizon;
use periapse_scene::Source;

use crate::Outcome;
use crate::timing::{best_time, print_ratio};

const YEAR: f64 = 365.25 * 86_400.0;
const ASCENT_SECONDS: f64 = 420.0;

fn scenario(text: &str) -> Result<Scenario, Box<dyn std::error::Error>> {
    Ok(Source::from_bytes("bench.toml", text.as_bytes())?.into_game()?.scenario().clone())
}

fn time_flight(start: &Game, seconds: f64) -> f64 {
    best_time(|| start.clone().advance_until(ticks_in(seconds)))
}

pub(crate) fn compare_worlds() -> Outcome {
    let orbit = |world: &str, radius: &str, without: &str| {
        let text = format!(
            "celestial = [{{ world = '{world}', name = 'planet', without = [{without}] }}]
            craft = [{{ name = 'a', class = 'probe', orbit = {{ around = 'planet', radius = '{radius}' }} }}]
            class.probe = {{ hull = [[1, 0], [-1, 1], [-1, -1]], dry_mass = 1000, aero = {{ drag_area = 10 }} }}"
        );
        Ok::<_, Box<dyn std::error::Error>>(time_flight(&Game::new(&scenario(&text)?)?, YEAR))
    };
    let bare = "'atmosphere', 'terrain'";
    print_ratio(
        "a year of decay from 400 km",
        orbit("earth", "6771 km", "")?,
        "no air",
        orbit("earth", "6771 km", bare)?,
    );
    for (name, radius) in
        [("a year 100 km over the Moon's terrain", "1837 km"), ("a year 7 km over it", "1744.4 km")]
    {
        print_ratio(name, orbit("moon", radius, "")?, "a smooth Moon", orbit("moon", radius, "'terrain'")?);
    }
    compare_launch()?;
    compare_solar()
}

fn compare_launch() -> Outcome {
    let mut game = Source::open("launch")?.into_game()?;
    let turn = |turn: f32| Action::Controls(Controls { turn, ..Controls::default() });
    let orders = [
        (0.0, Action::Engines(1.0)),
        (20.0, turn(1.0)),
        (20.85, turn(0.0)),
        (32.0, Action::Hold(Attitude::Prograde)),
        (153.0, Action::Stage),
    ];
    orders.into_iter().for_each(|(at, action)| game.queue(ticks_in(at), Order::new(CraftId(0), action)));
    print_ratio(
        "a launch, with its booster's fall",
        time_flight(&game, ASCENT_SECONDS),
        "the flight itself",
        ASCENT_SECONDS,
    );

    let entry = "celestial = [{ world = 'earth' }]
        craft = [{ name = 'a', class = 'capsule', position = [0, '6491 km'], velocity = [-7750, -250] }]";
    let mut game = Game::new(&scenario(entry)?)?;
    game.give(Order::new(CraftId(0), Action::Parachute(None)));
    let capsule = game.craft(CraftId(0)).ok_or("the capsule is gone")?;
    let preview = || capsule.predictor(Horizon { ticks: ticks_in(3600.0), revolutions: 1.0 }).finish();
    let seconds = periapse_game::seconds_in(preview().end());
    print_ratio(
        "the preview of an entry, to the ground",
        best_time(|| drop(preview())),
        "the flight itself",
        seconds,
    );
    Ok(())
}

/// Its own craft, and others up to thirty: a low orbit of each larger world, then higher ones.
fn compare_solar() -> Outcome {
    let mut scenario = Source::open("solar")?.into_game()?.scenario().clone();
    let hosts: Vec<_> =
        scenario.celestials.iter().filter(|spec| (1e6..1e8).contains(&spec.radius)).cloned().collect();
    let class = scenario.craft.first().ok_or("`solar` has no craft")?.class.clone();
    for number in 0..30 - scenario.craft.len() {
        let (host, lap) = (&hosts[number % hosts.len()], (number / hosts.len()) as f64);
        let air = host.atmosphere.as_ref().and_then(|air| air.density.last()).map_or(0.0, |row| row[0]);
        let placement =
            Placement::circling(&host.name, (host.radius + air) * (1.1 + 0.5 * lap), 40.0 * number as f64);
        scenario.craft.push(CraftSpec::new(format!("craft {number}"), &class, placement));
    }
    let month = YEAR / 12.0;
    print_ratio(
        "a month of `solar` with 30 craft",
        time_flight(&Game::new(&scenario)?, month),
        "the flight itself",
        month,
    );
    Ok(())
}
