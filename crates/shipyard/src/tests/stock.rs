//! Each built-in design does what its description says, under autopilot, from where the shipyard starts it.

use periapse_game::{Action, Attitude, CraftId, EventKind, Game, Order, SiteId, ticks_in};

use super::rig::{SHIP, find, fly_task, launch, ship, stock, survey};

fn start(name: &str) -> Game {
    launch(stock(name).design()).start().unwrap()
}

/// Without the stations and the small moons, whose every lap would have to be flown for years.
fn start_for_years(name: &str) -> Game {
    let mut scene = launch(stock(name).design());
    scene.scenario.craft.truncate(1);
    scene.scenario.celestials.retain(|world| world.radius > 1e6);
    scene.start().unwrap()
}

fn voyage(game: &mut Game, world: &str) {
    fly_task(game, Action::Voyage(find(game, world))).unwrap();
    let orbit = ship(game).orbit().unwrap();
    assert_eq!(game.name(orbit.around), Some(world));
    assert!(
        orbit.conic.periapsis() > game.world().celestial(orbit.around).radius
            && orbit.conic.eccentricity() < 0.1
    );
}

fn transfer(game: &mut Game, radius: f64) {
    fly_task(game, Action::Transfer(radius)).unwrap();
    let conic = ship(game).orbit().unwrap().conic;
    assert!(
        [conic.periapsis(), conic.apoapsis().unwrap()]
            .iter()
            .all(|apsis| (apsis / radius - 1.0).abs() < 0.01)
    );
}

fn land(game: &mut Game, action: Action, world: &str) {
    fly_task(game, action).unwrap();
    assert_eq!(ship(game).resting_on().and_then(|ground| game.name(ground)), Some(world));
}

#[test]
fn none_has_a_problem_and_each_is_tested_here() {
    assert!(periapse_assets::DESIGNS.len() >= 8);
    for design in periapse_assets::DESIGNS {
        assert_eq!(survey(stock(design.name).design()).problems, [], "{}", design.name);
        assert!(include_str!("stock.rs").contains(&format!("({:?})", design.name)), "{}", design.name);
    }
}

#[test]
fn the_sounding_rocket_crosses_the_karman_line() {
    let (mut game, mut highest) = (start("sounding-rocket"), 0.0_f64);
    game.give(Order::new(SHIP, Action::Hold(Attitude::RadialOut)));
    game.give(Order::new(SHIP, Action::Engines(1.0)));
    for second in 1..200 {
        game.advance_until(ticks_in(second.into()));
        highest = highest.max(ship(&game).altitude().unwrap());
    }
    assert!(highest > 100e3 && ship(&game).hp() == 100.0, "{highest}");
}

#[test]
fn the_light_launcher_reaches_orbit() {
    voyage(&mut start("light-launcher"), "Earth");
}

#[test]
fn the_supply_ship_and_the_tanker_dock_and_the_depot_stays_up() {
    for (mut game, left) in [(start("supply-ship"), 500.0), (start("tanker"), 5000.0)] {
        let station = find(&game, "Earth Station");
        fly_task(&mut game, Action::Dock { target: station, port: None }).unwrap();
        assert!(ship(&game).docked_to() == station.craft() && ship(&game).propellant() > left);
    }
    transfer(&mut start("fuel-depot"), 7400e3);
}

#[test]
fn the_freighter_reaches_mars() {
    voyage(&mut start_for_years("freighter"), "Mars");
}

#[test]
fn the_satellite_launcher_reaches_a_high_orbit() {
    transfer(&mut start("satellite-launcher"), 12_000e3);
}

#[test]
fn the_crew_rocket_goes_to_orbit_and_comes_home() {
    let mut game = start("crew-rocket");
    voyage(&mut game, "Earth");
    let home = Action::Land(find(&game, "Earth"));
    land(&mut game, home, "Earth");
    assert!(ship(&game).hp() > 50.0);
}

#[test]
fn the_heavy_lifter_leaves_its_payload_in_orbit_with_its_main_tanks_full() {
    let mut game = start("heavy-lifter");
    voyage(&mut game, "Earth");
    assert_eq!(ship(&game).hp(), 100.0);
    game.give(Order::new(SHIP, Action::Stage));
    let dropped = game.take_events().into_iter().find_map(|event| match event.kind {
        EventKind::Staged { dropped, .. } => Some(dropped),
        _ => None,
    });
    let [payload]: [CraftId; 1] = dropped.unwrap().try_into().unwrap();
    let payload = game.craft(payload).unwrap();
    assert_eq!(payload.class_name(), "lunar-module");
    assert!(
        payload.delta_v() > 4300.0 && payload.orbit().unwrap().conic.periapsis() > 6480e3,
        "{}",
        payload.delta_v()
    );
}

#[test]
fn the_station_ferry_docks() {
    let mut game = start("station-ferry");
    let station = find(&game, "Earth Station");
    fly_task(&mut game, Action::Dock { target: station, port: None }).unwrap();
    assert_eq!(ship(&game).docked_to(), station.craft());
    assert!(ship(&game).propellant() > 0.9 * ship(&game).class().propellant);
}

#[test]
fn the_moon_lander_lands_and_comes_up_again() {
    let mut game = start("moon-lander");
    let site = SiteId::new(find(&game, "Moon").celestial().unwrap(), 0);
    land(&mut game, Action::LandAt(site), "Moon");
    voyage(&mut game, "Moon");
}

#[test]
fn the_ion_probe_spirals_to_geostationary() {
    transfer(&mut start("ion-probe"), 42_164e3);
}

#[test]
fn moonshot_lands_on_the_moon() {
    let mut game = start("moonshot");
    voyage(&mut game, "Moon");
    let moon = Action::Land(find(&game, "Moon"));
    land(&mut game, moon, "Moon");
}

#[test]
fn the_mars_ship_reaches_mars() {
    voyage(&mut start_for_years("mars-ship"), "Mars");
}

#[test]
fn the_torchship_reaches_saturn() {
    voyage(&mut start_for_years("torchship"), "Saturn");
}
