//! The flight computer, worked by clicks, and judged by what the ship then does.

use periapse_canvas::dvec2;
use periapse_game::{Action as Do, Burn, ticks_in};
use periapse_view::{Action, Pointer, View, format};

use crate::layout::assert_legible_at_every_size;
use crate::screen::Screen;

fn map_of(mut screen: Screen, target: &str) -> Screen {
    screen.order(Do::Select(Some(screen.game.find(target).unwrap().id().into())));
    screen.press(Action::Map);
    screen
}

fn to_the_moon() -> Screen {
    map_of(Screen::built_in("orbit"), "Moon")
}

fn only_burn(screen: &Screen) -> Burn {
    let [burn] = *screen.view.draft() else { panic!("{:?} in: {}", screen.view.draft(), screen.text()) };
    burn
}

/// An orbit of 7,000 by 14,200 km, with one burn drafted.
fn eccentric() -> Screen {
    let mut screen = Screen::scene(
        r#"celestial = [{ name = "Earth", gm = 4e14, radius = 6.4e6 }]
        craft = [{ name = "Wren", class = "shuttle", position = [7e6, 0], velocity = [0, 8750] }]"#,
    );
    screen.view.restore_draft(&[Burn { tick: ticks_in(4000.0), prograde: 50.0, radial: 0.0 }], &screen.game);
    screen.press(Action::Map);
    screen
}

/// A shuttle with `place` for its keys of position, among the Sun, Venus, Earth and Jupiter.
fn among_planets(place: &str) -> Screen {
    let screen = Screen::scene(&format!(
        r#"celestial = [
            {{ name = "Sun", gm = 1.327e20, radius = 696e6 }},
            {{ name = "Venus", gm = 3.25e14, radius = 6052e3, orbit = {{ around = "Sun", radius = 1.082e11, angle_deg = 110 }} }},
            {{ name = "Earth", gm = 3.986e14, radius = 6371e3, orbit = {{ around = "Sun", radius = 1.496e11 }} }},
            {{ name = "Jupiter", gm = 1.267e17, radius = 69911e3, orbit = {{ around = "Sun", radius = 7.786e11, angle_deg = 155 }} }},
        ]
        craft = [{{ name = "Wren", class = "shuttle", {place} }}]"#
    ));
    map_of(screen, "Jupiter")
}

#[test]
fn a_burn_is_nudged_by_buttons_and_by_the_wheel_and_read_to_the_second() {
    let mut screen = eccentric();
    screen.assert_shows("In 01:06:40 Prograde +50.00 m/s Radial +0.00 m/s");
    ["later", "later", "faster", "inward"].into_iter().for_each(|button| screen.click(button));
    screen.assert_shows("In 01:06:42 Prograde +50.10 m/s Radial −0.10 m/s");
    screen.click("Nudge");
    ["earlier", "slower", "outward"].into_iter().for_each(|button| screen.click(button));
    screen.assert_shows("In 01:06:32 Prograde +49.10 m/s Radial +0.90 m/s");
    screen.mouse(&[Pointer::Moved(screen.place_of("Prograde").centre()), Pointer::Wheel(3.0)]);
    screen.assert_shows("Prograde +52.10 m/s");
    screen.mouse(&[Pointer::Moved(screen.place_of("In").centre()), Pointer::Wheel(-1e9)]);
    assert_eq!(only_burn(&screen).tick, screen.ship().planner().earliest(only_burn(&screen).delta_v()));
}

#[test]
fn a_burn_moves_by_whole_orbits_and_snaps_to_the_nearest_apsis() {
    let mut screen = eccentric();
    let lap = screen.ship().orbit().unwrap().conic.period().unwrap();
    let mut click = |button: &str, seconds: f64| {
        screen.click(button);
        let burn = only_burn(&screen);
        assert!(burn.tick.abs_diff(ticks_in(seconds)) <= 2 && burn.prograde == 50.0, "{button}: {burn:?}");
    };
    click("next orbit", 4000.0 + lap);
    click("to peri", lap);
    click("next orbit", 2.0 * lap);
    click("later", 2.0 * lap + 1.0);
    click("to apo", 2.5 * lap);
    click("orbit back", 1.5 * lap);
    click("orbit back", 0.5 * lap);
    click("orbit back", 0.5 * lap);
    screen.assert_shows("The burn is on its first orbit already");
}

#[test]
fn a_draft_goes_from_one_view_to_another_unless_it_is_nonsense() {
    let mut screen = to_the_moon();
    screen.click("Hohmann transfer");
    let mut view = View::new(&screen.game);
    for burn in [Burn { prograde: f64::NAN, ..Burn::default() }, Burn { tick: u64::MAX, ..Burn::default() }] {
        view.restore_draft(&[burn], &screen.game);
        assert_eq!(view.draft(), []);
    }
    view.restore_draft(screen.view.draft(), &screen.game);
    assert!(view.draft().len() == 2 && view.draft() == screen.view.draft());
}

/// Clicks each choice, and holds its row to the burn that is then in the plan. Gives those burns.
fn choices_as_shown(screen: &mut Screen) -> [Burn; 3] {
    screen.click("Intercept");
    ["Cheapest", "Soonest", "Quickest"].map(|choice| {
        screen.click(choice);
        let (burn, row) = (only_burn(screen), screen.place_of(choice));
        let in_row = screen.canvas.texts().filter(|(_, area)| area.min.y == row.min.y);
        let shown: Vec<_> = in_row.map(|(text, _)| text).collect();
        let wait = format::duration((burn.tick - screen.game.tick()) as f64 / 120.0);
        assert!(
            shown.contains(&&*wait) && shown.contains(&&*format::speed(burn.delta_v())),
            "{burn:?}: {shown:?}"
        );
        burn
    })
}

#[test]
fn each_choice_of_intercept_shows_the_burn_that_it_plans() {
    let mut screen = to_the_moon();
    let [cheapest, soonest, quickest] = choices_as_shown(&mut screen);
    assert!(soonest.tick < cheapest.tick && cheapest.delta_v() < quickest.delta_v());
    screen.click("Plot every window");
    assert_legible_at_every_size(&mut screen, "the plot", false);
    screen.resize(1280, 720);
    let caption = screen.place_of("Brighter is cheaper");
    screen.click_at(dvec2(640.0, caption.centre().y + 70.0));
    screen.assert_shows("Picked ◁");
    screen.assert_shows("Moon takes over");
    assert!(![cheapest, soonest, quickest].contains(&only_burn(&screen)));
}

#[test]
fn a_ship_that_is_already_leaving_earth_burns_when_the_choice_says() {
    let mut screen = among_planets(r#"relative_to = "Earth", position = [0, -7e6], velocity = [11500, 0]"#);
    let [cheapest, ..] = choices_as_shown(&mut screen);
    assert!(cheapest.tick > ticks_in(86_400.0) && cheapest.delta_v() < 9000.0, "{cheapest:?}");
    screen.click("Cheapest");
    screen.assert_shows("Jupiter takes over");
    screen.click("Fly the plan");
    assert_eq!(screen.ship().planned_burns(), [cheapest]);
}

#[test]
fn a_ship_that_is_bound_for_one_planet_leaves_for_another_before_it_gets_there() {
    let mut screen = among_planets(r#"orbit = { around = "Earth", radius = 6.9e6 }"#);
    let select = |screen: &mut Screen, name| {
        screen.order(Do::Select(Some(screen.game.find(name).unwrap().id().into())))
    };
    select(&mut screen, "Venus");
    screen.click("Intercept");
    let departure = only_burn(&screen).tick;
    screen.click("Fly the plan");
    screen.game.advance_until(departure + ticks_in(86_400.0));
    screen.run(1.0);
    screen.click("Aim flyby");
    screen.click("Fly the plan");
    screen.run(3600.0);
    let at_venus =
        screen.ship().planner().next_pass(screen.ship().target().unwrap().object.celestial().unwrap());
    select(&mut screen, "Jupiter");
    let burns = choices_as_shown(&mut screen);
    assert!(burns.iter().all(|burn| burn.tick < at_venus.unwrap()), "{burns:?}");
}

#[test]
fn a_flyby_is_aimed_by_side_and_height_and_then_captured_from_afar() {
    let mut screen = to_the_moon();
    screen.click("Intercept");
    screen.click("Fly the plan");
    screen.run(20_000.0);
    screen.click("Pass at");
    screen.type_line("2500");
    screen.click("Side");
    screen.click("Aim flyby");
    screen.assert_shows("Moon pass 2,500 km");
    screen.click("Capture");
    assert_legible_at_every_size(&mut screen, "two burns", false);
    let last = screen.view.draft()[1];
    screen.click("Fly the plan");
    screen.game.advance_until(last.tick + ticks_in(600.0));
    let (orbit, moon) = (screen.ship().orbit().unwrap(), screen.game.find("Moon").unwrap());
    assert_eq!(Some(orbit.around), moon.id().celestial());
    assert!(orbit.conic.sense() < 0.0 && orbit.conic.apoapsis().is_some_and(|far| far < 2e7), "{orbit:?}");
    assert!((orbit.conic.periapsis() - moon.radius() - 2500e3).abs() < 25e3, "{orbit:?}");
}

#[test]
fn a_free_return_is_flown_home_with_no_second_burn() {
    let mut screen = to_the_moon();
    let (start, earth) = (screen.ship().orbit().unwrap(), screen.game.find("Earth").unwrap().id());
    screen.click("Free return");
    screen.assert_shows("Moon pass");
    screen.click("Fly the plan");
    screen.game.advance_until(ticks_in(5.0 * 86_400.0));
    let home = screen.ship().orbit().unwrap();
    assert_eq!(Some(home.around), earth.celestial());
    assert!(
        home.conic.state().range_rate() < 0.0
            && (home.conic.periapsis() - start.conic.periapsis()).abs() < 300e3,
        "{home:?}"
    );
}

/// A craft of that class and place, with the site `Home` selected at that angle on a world of the catalogue.
fn over_site(world: &str, angle_deg: f64, craft: &str) -> Screen {
    let mut screen = Screen::scene(&format!(
        r#"celestial = [{{ name = "World", world = "{world}", site = [{{ name = "Home", angle_deg = {angle_deg}, width = 2000 }}] }}]
        craft = [{{ name = "Wren", {craft} }}]"#
    ));
    while screen.ship().site().is_none_or(|id| screen.game.site(id).unwrap().name != "Home") {
        screen.press(Action::NextTarget);
    }
    screen.press(Action::Map);
    screen
}

#[test]
fn an_entry_is_previewed_to_end_on_the_selected_site() {
    let low = |radius: f64, way: bool| {
        format!("class = 'shuttle', orbit = {{ around = 'World', radius = {radius}, clockwise = {way} }}")
    };
    let from_afar = "class = 'shuttle', position = [2e8, 0], velocity = [-1400, 500]".to_owned();
    let cases = [
        ("earth", 20.0, low(6.7e6, false)),
        ("earth", 200.0, low(7.5e6, true)),
        ("earth", 110.0, from_afar),
        ("mars", 300.0, low(3.8e6, false)),
        ("moon", 45.0, low(1.85e6, false)),
    ];
    for (world, angle, craft) in cases {
        let mut screen = over_site(world, angle, &craft);
        screen.click("Come down on the site");
        let (burn, ship) = (only_burn(&screen), screen.ship());
        let horizon = periapse_orbits::Horizon { ticks: ticks_in(1e6), revolutions: 2.0 };
        let preview = periapse_orbits::Predictor::new(ship.coast(), horizon)
            .with_staged_plan(&ship.staged_rocket(), &[burn]);
        let spot = preview.finish().touchdown().unwrap().point;
        let miss = spot.angle_to(periapse_canvas::DVec2::from_angle(angle.to_radians())) * spot.length();
        assert!(miss.abs() < 100.0 && burn.delta_v() < 600.0, "{world}, {craft}: {miss} m after {burn:?}");
    }
}

#[test]
fn a_capsule_that_holds_as_its_preview_did_lands_on_the_site() {
    let mut screen =
        over_site("earth", 20.0, "class = 'capsule', orbit = { around = 'World', radius = 6.65e6 }");
    screen.order(Do::Parachute(None));
    screen.press(Action::HoldRetrograde);
    screen.run(60.0);
    screen.click("Come down on the site");
    let burn = only_burn(&screen);
    screen.click("Fly the plan");
    screen.game.advance_until(burn.tick + ticks_in(300.0));
    assert!(screen.ship().autopilot().is_none());
    screen.press(Action::HoldRetrograde);
    screen.game.advance_until(ticks_in(12_000.0));
    let site = screen.game.site_motion(screen.ship().site().unwrap()).unwrap();
    let miss = site.position.distance(screen.ship().motion().position);
    assert!(screen.ship().resting_on().is_some() && miss < 2000.0, "{miss} m");
}

#[test]
fn the_autopilot_key_lands_on_the_selected_site() {
    let mut screen =
        over_site("moon", 45.0, "class = 'shuttle', orbit = { around = 'World', radius = 1.85e6 }");
    screen.press(Action::Autopilot);
    screen.assert_shows("Landing at Home");
    screen.status.stalled_for = 2.0;
    screen.draw();
    screen.assert_shows("Time waits for an autopilot to plan: 2 s");
}

#[test]
fn the_map_marks_the_lagrange_points_of_the_target() {
    let mut screen = to_the_moon();
    screen.click("Centred on");
    screen.click("Turning with");
    let [l1, l2, l3, l4, l5] = ["L1", "L2", "L3", "L4", "L5"].map(|name| screen.place_of(name).centre());
    assert!(l3.x < l4.x && l4.x < l1.x && l1.x < l2.x && l4.y < l5.y, "{:?}", [l1, l2, l3, l4, l5]);
}

#[test]
fn routes_are_listed_with_the_direct_one_and_handed_to_the_autopilot() {
    let mut screen = among_planets(r#"orbit = { around = "Earth", radius = 6.9e6 }"#);
    screen.click("Assists");
    for text in
        ["Venus, Earth ◁", "Pass Venus", "Pass Earth", "Capture at Jupiter", "Direct", "Centred on Sun"]
    {
        screen.assert_shows(text);
    }
    assert_legible_at_every_size(&mut screen, "routes", false);
    screen.click("Direct");
    assert!(!screen.text().contains("Pass Venus"));
    screen.click("Venus, Earth");
    screen.click("Fly the route");
    screen.run(1.0);
    screen.assert_shows("Tour to Jupiter by Venus and Earth");
    screen.assert_shows("Done in at least 2410 d, for 4611 m/s");
    screen.assert_shows("Reach Jupiter");
    assert_legible_at_every_size(&mut screen, "a tour", false);
}

#[test]
fn the_buttons_stay_where_they_are_while_a_plan_is_made() {
    let mut screen = map_of(Screen::built_in("mission-rendezvous"), "Halfway");
    let places = |screen: &Screen| ["Intercept", "Match velocity"].map(|label| screen.place_of(label));
    let before = places(&screen);
    for label in ["Intercept", "Match velocity"] {
        screen.click(label);
        assert_eq!(places(&screen), before, "after {label}");
    }
    assert!(screen.view.draft().len() >= 2);
}
