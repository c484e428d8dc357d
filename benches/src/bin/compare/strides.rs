use periapse_benches::{Field, TICKS_PER_SECOND, earth_to_mars, low_orbit};
use periapse_game::{Action, Attitude, CraftId, Game, Order};
use periapse_scene::Source;

use crate::Outcome;
use crate::timing::{best_time, print_ratio, time, time_steps};

const DAY: u64 = 86_400 * TICKS_PER_SECOND;

/// Single ticks cost the same all the way, so their first day is timed and multiplied up.
pub(crate) fn compare_voyages() -> Outcome {
    let voyages =
        [("a month in low orbit", low_orbit as fn(bool) -> _, 30), ("Earth to Mars", earth_to_mars, 259)];
    for (name, voyage, days) in voyages {
        let ours = best_time(|| voyage(true).0.advance_until(days * DAY));
        let ticking = time(|| voyage(false).0.advance_until(DAY));
        print_ratio(name, ours, "strides off", ticking * days as f64);
    }
    Ok(())
}

pub(crate) fn compare_field() -> Outcome {
    let field = Field::orbiting(250_000, 0.01, 0.5);
    let [striding, ticking] =
        [true, false].map(|strides| time_steps(&mut field.world(strides), 300 * TICKS_PER_SECOND));
    print_ratio("250,000 orbiting rocks: a tick", striding, "strides off", ticking);
    Ok(())
}

/// The whole game, with its hold: the built-in ion tug from low orbit until it is as high as the geostationary relay.
pub(crate) fn compare_spiral() -> Outcome {
    let Source::Scene(scene) = Source::open("spiral")? else { return Err("`spiral` is no scene".into()) };
    let burning = |strides: bool| {
        let mut scenario = scene.scenario.clone();
        scenario.rules.strides = strides;
        Game::new(&scenario).map(|mut game| {
            for action in [Action::Hold(Attitude::Prograde), Action::Engines(1.0)] {
                game.give(Order::new(CraftId(0), action));
            }
            game
        })
    };
    let (striding, mut ticking) = (burning(true)?, burning(false)?);
    let radius =
        |game: &Game, craft| game.craft(CraftId(craft))?.orbit().map(|orbit| orbit.conic.periapsis());
    let (mut scout, mut days) = (striding.clone(), 0);
    while radius(&scout, 0).ok_or("the tug is lost")? < radius(&scout, 1).ok_or("the relay is lost")? {
        days += 1;
        scout.advance_until(days * DAY);
    }
    let ours = best_time(|| striding.clone().advance_until(days * DAY));
    let tenth = time(|| ticking.advance_until(DAY / 10));
    print_ratio(
        &format!("a spiral to geostationary, {days} days"),
        ours,
        "strides off",
        tenth * (10 * days) as f64,
    );
    Ok(())
}
