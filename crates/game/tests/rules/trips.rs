//! Awkward trips, each within a budget that was worked out by other means.

use periapse_game::{Event, Game};

use crate::rig::{EARTH, Flown, assert_near, count, fly_task, spent, start};

const DAY: f64 = 86_400.0;
const MOON: &str = r#"
    [[celestial]]
    name = "Moon"
    gm = 4.9048695e12
    radius = 1737.4e3
"#;
const MOON_ORBIT: &str = r#"orbit = { around = "Earth", radius = 384400e3, angle_deg = 30 }"#;

/// A shuttle with that placement, and perhaps a depot `H` with another.
fn shuttle(worlds: &str, placement: &str, depot: Option<&str>, order: &str) -> Game {
    let depot =
        depot.map(|place| format!("[[craft]]\nname = 'H'\nclass = 'depot'\n{place}")).unwrap_or_default();
    start(&format!(
        "{worlds}\n[[craft]]\nname = 'A'\nclass = 'shuttle'\n{placement}\n{depot}\n[[order]]\ncraft = 'A'\n{order}"
    ))
}

/// Flies `A`'s task, which must end in time with no refusal and no damage.
#[track_caller]
fn fly_whole(game: &mut Game, seconds: f64) -> Vec<Event> {
    let mut events = game.fly(0.1);
    events.extend(fly_task(game, "A", seconds));
    assert_eq!(events.iter().find_map(|event| event.kind.reason()), None);
    assert_eq!(game.ship("A").autopilot_status(), None);
    assert_eq!(game.ship("A").hp(), game.ship("A").class().hp);
    events
}

#[track_caller]
fn assert_docks(worlds: &str, placement: &str, depot: &str, seconds: f64, budget: f64) {
    let mut game = shuttle(worlds, placement, Some(depot), "do = 'dock'\ntarget = 'H'");
    let events = fly_whole(&mut game, seconds);
    assert_eq!((count(&events, "docked"), count(&events, "impact")), (1, 0));
    assert!(spent(game.ship("A"), 1250.0) < budget, "{}", spent(game.ship("A"), 1250.0));
}

#[track_caller]
fn assert_orbits(game: &Game, around: &str, radii: [f64; 2]) {
    let orbit = game.ship("A").orbit().unwrap();
    assert_eq!(game.name(orbit.around), Some(around));
    let apsides = [orbit.conic.periapsis(), orbit.conic.apoapsis().unwrap()];
    assert!(apsides.iter().all(|apsis| (radii[0]..=radii[1]).contains(apsis)), "{apsides:?}");
}

#[test]
fn hosts_on_awkward_orbits_are_met() {
    let low = "orbit = { around = 'Earth', radius = 6771e3 }";
    let the_other_way = "orbit = { around = 'Earth', radius = 7000e3, angle_deg = 70, clockwise = true }";
    assert_docks(EARTH, low, the_other_way, 30.0 * DAY, 7500.0);
    let eccentric = "orbit = { around = 'Earth', periapsis = 7000e3, apoapsis = 3e8, angle_deg = 200 }";
    assert_docks(EARTH, low, eccentric, 60.0 * DAY, 3600.0);
    let passing = "position = [89948945, -43694247]\nvelocity = [-2668.96, 2201.97]";
    assert_docks(EARTH, low, passing, 30.0 * DAY, 4300.0);
}

#[test]
fn a_host_behind_an_asteroid_is_reached_round_it() {
    let asteroid = "[[celestial]]\nname = 'G'\ngm = 2e4\nradius = 2000";
    let [near, far] =
        [0, 180].map(|angle| format!("orbit = {{ around = 'G', radius = 3000, angle_deg = {angle} }}"));
    assert_docks(asteroid, &near, &far, DAY, 300.0);
}

#[test]
fn a_launch_goes_the_way_of_its_host_however_low_that_is() {
    let clockwise = "orbit = { around = 'Moon', radius = 1850e3, angle_deg = 200, clockwise = true }";
    assert_docks(&format!("{MOON}spin_deg_s = 0.00015"), "landed = { on = 'Moon' }", clockwise, DAY, 2300.0);
    assert_docks(
        MOON,
        "landed = { on = 'Moon' }",
        "orbit = { around = 'Moon', radius = 1746e3 }",
        DAY,
        2300.0,
    );
}

#[test]
fn a_host_that_changes_its_orbit_is_still_met() {
    let host = "[[craft]]\nname = 'H'\nclass = 'shuttle'\norbit = { around = 'Earth', radius = 7000e3, angle_deg = 40 }
        [[order]]\nat = 1500\ncraft = 'H'\ndo = 'transfer'\nradius = 7500e3";
    let order = format!("do = 'dock'\ntarget = 'H'\n{host}");
    let mut game = shuttle(EARTH, "orbit = { around = 'Earth', radius = 6800e3 }", None, &order);
    assert_eq!(count(&fly_whole(&mut game, 5.0 * DAY), "docked"), 1);
    assert!(spent(game.ship("A"), 1250.0) < 800.0);
}

#[test]
fn an_impact_course_is_turned_into_a_capture() {
    let falling = "position = [75306991, -65794051]\nvelocity = [-2254.94, 2624.36]";
    let mut game = shuttle(EARTH, falling, None, "do = 'transfer'\nradius = 7000e3");
    fly_whole(&mut game, 3.0 * DAY);
    assert_orbits(&game, "Earth", [6996e3, 7004e3]);
    assert!(spent(game.ship("A"), 1250.0) < 4400.0);
}

#[test]
fn voyages_end_in_low_orbits_from_above_from_a_moon_and_from_a_moonlet() {
    let both = format!("{EARTH}{MOON}{MOON_ORBIT}");
    let phobos = "[[celestial]]\nname = 'Mars'\ngm = 4.282837e13\nradius = 3389.5e3
        [[celestial]]\nname = 'Phobos'\ngm = 708700\nradius = 11100\norbit = { around = 'Mars', radius = 9376e3 }";
    for (worlds, placement, to, radius, budget) in [
        (&*both, "orbit = { around = 'Earth', radius = 1e9, angle_deg = 20 }", "Moon", 1737.4e3, 1400.0),
        (&*both, "orbit = { around = 'Moon', radius = 4000e3 }", "Earth", 6371e3, 4400.0),
        (phobos, "landed = { on = 'Phobos' }", "Mars", 3389.5e3, 1700.0),
    ] {
        let mut game = shuttle(worlds, placement, None, &format!("do = 'voyage'\ntarget = '{to}'"));
        fly_whole(&mut game, 300.0 * DAY);
        assert_orbits(&game, to, [1.04 * radius, 1.25 * radius]);
        assert!(spent(game.ship("A"), 1250.0) < budget, "{placement}");
    }
}

#[test]
fn a_launcher_climbs_through_air_in_either_direction() {
    for clockwise in [false, true] {
        let mut game = start(&format!(
            "[[celestial]]\nworld = 'earth'\n[[craft]]\nname = 'A'\nclass = 'launcher'\nlanded = {{ on = 'Earth', site = 'Pad' }}
            [[order]]\ncraft = 'A'\ndo = 'transfer'\nradius = 6571e3\nclockwise = {clockwise}"
        ));
        assert_eq!(count(&fly_whole(&mut game, 7200.0), "staged"), 1);
        assert_orbits(&game, "Earth", [6566e3, 6576e3]);
        assert_eq!(game.ship("A").orbit().unwrap().conic.sense() < 0.0, clockwise);
    }
}

/// Metres from the middle of the site that `A` has landed at.
fn miss(game: &Game) -> f64 {
    let ship = game.ship("A");
    let site = game.site_motion(periapse_game::SiteId::new(ship.resting_on().unwrap(), 0)).unwrap();
    (ship.motion().position - site.position).perp_dot(periapse_geometry::direction(site.heading)).abs()
}

#[test]
fn a_lunar_module_lands_within_30_metres_on_rough_ground_with_its_descent_stage() {
    let mut game = start(&format!(
        "seed = 5\n{MOON}spin_deg_s = 0.0001527\nterrain = {{ relief = 4000 }}\nsite = [{{ name = 'Base', angle_deg = 200, width = 200 }}]
        [[craft]]\nname = 'A'\nclass = 'lunar-module'\norbit = {{ around = 'Moon', radius = 1848e3 }}
        [[order]]\ncraft = 'A'\ndo = 'land'\ntarget = 'Moon'\nsite = 'Base'"
    ));
    assert_eq!(count(&fly_whole(&mut game, 30e3), "staged"), 0);
    assert!(miss(&game) < 30.0, "{}", miss(&game));
}

#[test]
fn a_capsule_drops_its_stage_and_lands_within_2_km_by_parachute() {
    let mut game = start(
        "[[celestial]]\nworld = 'earth'\nwithout = ['terrain', 'site', 'structure']\nsite = [{ name = 'Range', angle_deg = 140, width = 100 }]
        [[craft]]\nname = 'A'\nclass = 'orbiter'\norbit = { around = 'Earth', radius = 6771e3 }
        [[order]]\ncraft = 'A'\ndo = 'land'\ntarget = 'Earth'\nsite = 'Range'
        [class.orbiter]\nextends = 'capsule'\nstage = [
            { name = 'shield', class = 'heat-shield', position = [0, 0], drops = 2 },
            { name = 'service', class = 'apollo-service', position = [-7.9, 0], drops = 1 },
        ]",
    );
    let events = fly_whole(&mut game, 30e3);
    assert_eq!((count(&events, "staged"), count(&events, "parachute_opened")), (1, 2));
    assert!(miss(&game) < 2000.0, "{}", miss(&game));
}

#[test]
fn a_weak_engine_spirals_to_geostationary_for_what_edelbaum_says() {
    let mut game = start(&format!(
        "{EARTH}[[craft]]\nname = 'A'\nclass = 'ion-tug'\norbit = {{ around = 'Earth', radius = 7000e3 }}
        [[order]]\ncraft = 'A'\ndo = 'transfer'\nradius = 42164e3"
    ));
    let tank = game.ship("A").delta_v();
    fly_whole(&mut game, 900.0 * DAY);
    assert_orbits(&game, "Earth", [0.995 * 42164e3, 1.005 * 42164e3]);
    assert_near(tank - game.ship("A").delta_v(), 4471.0, 0.05 * 4471.0);
}

#[test]
fn a_tug_berths_its_cargo() {
    let cargo = "[[craft]]\nname = 'lab'\nclass = 'module'\ndocked = { to = 'A', port = 'nose', own_port = 'aft' }
        [[craft]]\nname = 'core'\nclass = 'module'\norbit = { around = 'Earth', radius = 6871e3 }
        [class.module]\nhull = [[5, -2], [5, 2], [-5, 2], [-5, -2]]\ndry_mass = 15000
        port = [{ name = 'fore', position = [5, 0], direction_deg = 0 }, { name = 'aft', position = [-5, 0], direction_deg = 180 }]";
    let order = format!("do = 'dock'\ntarget = 'core'\nport = 'aft'\n{cargo}");
    let mut game = shuttle(EARTH, "relative_to = 'core'\nposition = [-150, 60]", None, &order);
    assert_eq!(count(&fly_whole(&mut game, 3000.0), "impact"), 0);
    assert_eq!(game.ship("core").docked_to(), Some(game.id("lab")));
}

/// Phobos keeps every stride short, so from the edge of Saturn's sphere the burn at the periapsis is too far off to plan.
#[test]
fn a_ship_that_falls_towards_saturn_for_months_does_not_wait_past_it() {
    let worlds =
        "celestial = [{ world = 'sun' }, { world = 'mars' }, { world = 'phobos' }, { world = 'saturn' }]";
    let placement = "relative_to = 'Saturn'\nposition = [4.6e10, 4.2e8]\nvelocity = [-5700, 0]";
    let class = "[class.shuttle]\nextends = 'shuttle'\npropellant = '200 t'";
    let mut game =
        shuttle(&format!("{worlds}\n{class}"), placement, None, "do = 'voyage'\ntarget = 'Saturn'");
    fly_whole(&mut game, 200.0 * DAY);
    assert_orbits(&game, "Saturn", [6.1e7, 8e7]);
}
