//! Routes with gravity assists, flown by the autopilot.

use periapse_game::{Action, CelestialId, EventKind, Game, Tour, ticks_in};
use periapse_orbits::{Goal, Route};

use crate::rig::{Flown, any, built_in, count, fly_task, start};

const YEAR: f64 = 365.25 * 86_400.0;

const PLANETS: &str = r#"
    celestial = [
        { name = "Sun", gm = 1.327e20, radius = 696e6 },
        { name = "Venus", gm = 3.25e14, radius = 6052e3, orbit = { around = "Sun", radius = 1.082e11, angle_deg = 110 } },
        { name = "Earth", gm = 3.986e14, radius = 6371e3, orbit = { around = "Sun", radius = 1.496e11 } },
        { name = "Jupiter", gm = 1.267e17, radius = 69911e3, orbit = { around = "Sun", radius = 7.786e11, angle_deg = 155 } },
    ]
"#;

/// A shuttle in low Earth orbit. With 4 t of propellant it has 4.5 km/s, and with 5.2 t, 5.6 km/s.
fn parked(propellant: f64, more: &str) -> Game {
    let orbit = "{ around = 'Earth', radius = 6.9e6 }";
    start(&format!(
        "{PLANETS}\ncraft = [{{ name = 'Wren', class = 'shuttle', orbit = {orbit}, propellant = {propellant} }}]\n{more}"
    ))
}

fn celestial(game: &Game, name: &str) -> CelestialId {
    game.body(name).id().celestial().unwrap()
}

fn routes(game: &Game) -> Vec<Route> {
    let goal = Goal::new(game.body("Jupiter").as_target(), game.world().ephemeris());
    game.ship("Wren").planner().routes(&goal).unwrap()
}

fn failure(game: &mut Game) -> String {
    game.fly(1.0).iter().find_map(|event| event.kind.reason()).expect("the order was taken").to_owned()
}

/// Flies the task to its end, and gives the names of the primaries on the way.
fn fly_tour(game: &mut Game, mut each_day: impl FnMut(&mut Game)) -> Vec<String> {
    let (mut primaries, mut events) = (Vec::<String>::new(), game.fly(1.0));
    while game.ship("Wren").autopilot().is_some() && game.time() < 15.0 * YEAR {
        primaries.extend(game.ship("Wren").primary().and_then(|id| game.name(id)).map(str::to_owned));
        events.extend(fly_task(game, "Wren", 43_200.0));
        each_day(game);
    }
    assert!(any(&events, |kind| matches!(kind, EventKind::AutopilotDone { .. })), "{events:?}");
    assert_eq!((count(&events, "order_failed"), count(&events, "impact")), (0, 0), "{events:?}");
    let (orbit, jupiter) = (game.ship("Wren").orbit().unwrap(), game.body("Jupiter"));
    assert!(
        orbit.conic.apoapsis().is_some_and(|far| far < 1.2e10) && orbit.conic.periapsis() > jupiter.radius(),
        "{orbit:?}"
    );
    primaries.dedup();
    primaries.retain(|name| name != "Sun");
    primaries
}

#[test]
fn venus_and_earth_take_a_ship_to_jupiter_on_a_tank_that_is_too_small_to_go_direct() {
    let order =
        |via: &str| format!("order = [{{ craft = 'Wren', do = 'tour', target = 'Jupiter', via = [{via}] }}]");
    assert!(failure(&mut parked(5200.0, &order(""))).contains("m/s"));
    let mut game = parked(5200.0, &order("'Venus', 'Earth'"));
    assert_eq!(fly_tour(&mut game, |_| {}), ["Earth", "Venus", "Earth", "Jupiter"]);
}

#[test]
fn the_built_in_system_is_toured_past_its_moon_for_about_what_the_route_says() {
    let mut game = built_in("system");
    game.order("Wren", Action::Undock);
    game.fly(600.0);
    let (route, before) = (routes(&game).remove(0), game.ship("Wren").delta_v());
    game.order("Wren", Action::Tour(Tour::Along(Box::new(route.clone()))));
    game.fly(1.0);
    assert!(game.ship("Wren").autopilot_status().unwrap().starts_with("Tour to Jupiter by Venus and Earth"));
    assert!(game.ship("Wren").autopilot_outlook().is_some());
    assert_eq!(fly_tour(&mut game, |_| {}), ["Earth", "Venus", "Earth", "Jupiter"]);
    let spent = before - game.ship("Wren").delta_v();
    assert!(spent < 1.05 * route.delta_v(), "{spent} for {route:?}");
}

#[test]
fn a_tour_that_is_saved_and_loaded_on_the_way_gives_the_same_bits() {
    let tour = "order = [{ craft = 'Wren', do = 'tour', target = 'Jupiter', via = ['Venus', 'Earth'] }]";
    let (mut unbroken, mut resumed, mut days) = (parked(6000.0, tour), parked(6000.0, tour), 0);
    fly_tour(&mut unbroken, |_| {});
    fly_tour(&mut resumed, |game| {
        days += 1;
        if days % 37 == 0 {
            *game = postcard::from_bytes(&postcard::to_stdvec(game).unwrap()).unwrap();
        }
    });
    assert_eq!(unbroken.hash(), resumed.hash());
}

#[test]
fn a_tour_that_cannot_be_flown_is_refused_at_once() {
    let mut game = parked(6000.0, "");
    let [sun, venus, jupiter] = ["Sun", "Venus", "Jupiter"].map(|name| celestial(&game, name));
    let mut route = routes(&game).remove(0);
    let by_way_of = |via: &[CelestialId]| Action::Tour(Tour::ByWayOf { via: via.to_vec(), to: jupiter });
    assert!(game.refusal("Wren", by_way_of(&[venus; 3])).contains("no route"));
    game.order("Wren", by_way_of(&[sun]));
    assert!(failure(&mut game).contains("no route"));

    let mut late = game.clone();
    late.advance_until(route.departure + ticks_in(1.0));
    late.order("Wren", Action::Tour(Tour::Along(Box::new(route.clone()))));
    assert!(failure(&mut late).contains("has passed"));
    route.legs[1].arrival = 0;
    assert!(game.refusal("Wren", Action::Tour(Tour::Along(Box::new(route)))).contains("no route"));
}
