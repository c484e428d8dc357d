//! JSON, tables, CSV and SVG.

use periapse_game::{Action, CraftId, CraftSpec, Game, NewCraft, Order, Placement, ticks_in};
use periapse_scene::{Forecast, Plot, Report, Telemetry};
use serde_json::{Value, json};

use crate::{PLAIN, edited, start};

const COLLISION: &str = "
[[rock]]
name = 'ball'
radius = 1
mass = 1
velocity = [1, 0]
heading_deg = -1e-15

[[rock]]
radius = 1
mass = 1
position = [3, 0]

[[rock]]
radius = 1
mass = 1
position = [8, 0]
";

fn json_after(game: &mut Game, seconds: f64) -> Value {
    game.advance_until(ticks_in(seconds));
    let (events, mut bytes) = (game.take_events(), Vec::new());
    Report::new(game, &events).write_json(&mut bytes).unwrap();
    serde_json::from_slice(&bytes).unwrap()
}

#[test]
fn json_has_each_kind_of_body_with_its_own_fields_in_full() {
    let mut game = start(PLAIN).unwrap();
    let report = json_after(&mut game, 10.0);
    assert_eq!((&report["tick"], &report["time"]), (&json!(1200), &json!(10.0)));
    assert_eq!(report["hash"], format!("{:016x}", game.hash()));
    let (earth, wren) = (&report["bodies"][0], &report["bodies"][1]);
    assert_eq!(earth["kind"], "celestial");
    assert!(["class", "propellant", "hp", "docked_to", "orbit"].iter().all(|key| earth.get(key).is_none()));
    assert_eq!(wren["position"], json!(game.find("Wren").unwrap().motion().position));
    assert_eq!(
        (&wren["class"], &wren["mass"], wren.get("docked_to")),
        (&json!("tug"), &json!(8000.0), Some(&json!(null)))
    );
    assert_eq!((&wren["orbit"]["around"], &wren["orbit"]["kind"]), (&json!("Earth"), &json!("circular")));
}

#[test]
fn events_of_unnamed_bodies_are_counted_and_not_listed() {
    let report = json_after(&mut start(COLLISION).unwrap(), 10.0);
    assert_eq!(report["impacts"], 2);
    let [event] = &report["events"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!((&event["kind"], &event["bodies"]), (&json!("impact"), &json!(["ball", null])));
    assert!((event["time"].as_f64().unwrap() - 1.0).abs() <= 1.001 / 120.0);
}

#[test]
fn a_heading_just_below_zero_is_not_360() {
    assert_eq!(json_after(&mut start(COLLISION).unwrap(), 0.0)["bodies"][0]["heading_deg"], 0.0);
}

#[test]
fn the_table_gives_the_orbit_and_counts_what_it_leaves_out() {
    let table = Report::new(&start(PLAIN).unwrap(), &[]).to_string();
    assert!(
        table.contains("7656.2 m/s") && table.contains("circular, 6800 km by 6800 km, 93.009 min"),
        "{table}"
    );
    assert!(Report::new(&start(COLLISION).unwrap(), &[]).to_string().contains("2 more of the kind rock"));
}

#[test]
fn names_stay_text_in_csv_and_svg() {
    let game = start(edited("\"Wren\"", r#"'=1+1,"<a>&'"#)).unwrap();
    let mut telemetry = Telemetry::new(Vec::new()).unwrap();
    telemetry.sample(&game).unwrap();
    let csv = String::from_utf8(telemetry.into_inner()).unwrap();
    assert!(csv.lines().nth(2).unwrap().starts_with(r#"0.0,"'=1+1,""<a>&",craft,6800000.0,"#), "{csv}");

    let mut plot = Plot::new(&game, 1);
    plot.sample(&game);
    let svg = plot.to_svg();
    assert!(
        svg.contains("=1+1,\"&lt;a&gt;&amp;</text>") && !svg.contains("<a>") && !svg.contains("NaN"),
        "{svg}"
    );
}

#[test]
fn a_plot_of_many_orbits_stays_round() {
    let (mut game, end) = (start(PLAIN).unwrap(), ticks_in(30.0 * 86_400.0));
    let mut plot = Plot::new(&game, end);
    while game.tick() < end {
        let next = plot.sample(&game);
        game.advance_until(next);
    }
    let svg = plot.to_svg();
    let points = svg.split("points=\"").nth(1).unwrap().split('"').next().unwrap();
    let numbers: Vec<f64> = points.split([' ', ',']).map(|number| number.parse().unwrap()).collect();
    let longest = numbers.windows(4).step_by(2).map(|p| (p[2] - p[0]).hypot(p[3] - p[1])).fold(0.0, f64::max);
    assert!(longest < 20.0, "a chord of {longest} px");
}

fn forecast(game: &Game, seconds: f64) -> Value {
    let mut bytes = Vec::new();
    Forecast::new(game, ticks_in(seconds)).write_json(&mut bytes).unwrap();
    serde_json::from_slice::<Value>(&bytes).unwrap()["bodies"][0].take()
}

#[test]
fn a_forecast_is_the_future_even_after_a_month() {
    let (mut game, month) = (start(PLAIN).unwrap(), 30.0 * 86_400.0);
    let (foreseen, flown) = (forecast(&game, month), json_after(&mut game, month));
    assert!(
        ["name", "position", "velocity"].iter().all(|key| foreseen[key] == flown["bodies"][1][key]),
        "{foreseen}"
    );
}

#[test]
fn a_forecast_ends_on_a_surface() {
    let falling = forecast(
        &start(edited("orbit = { around = \"Earth\", radius = 6800000.0 }", "position = [6372000, 0]"))
            .unwrap(),
        60.0,
    );
    assert_eq!(falling["hits"], "Earth");
    assert!(
        (falling["time"].as_f64().unwrap() - (2.0 * 1000.0 / 9.818_f64).sqrt()).abs() < 0.02,
        "{falling}"
    );
}

#[test]
fn a_plot_draws_a_craft_that_comes_during_the_run() {
    let mut game = start(PLAIN).unwrap();
    let spec = CraftSpec::new("Relief", "tug", Placement::circling("Earth", 9e6, 0.0));
    game.queue(ticks_in(900.0), Order::new(CraftId(0), Action::Spawn(Box::new(NewCraft::new(spec)))));
    let mut plot = Plot::new(&game, ticks_in(3000.0));
    while game.time() < 3000.0 {
        let next = plot.sample(&game);
        game.advance_until(next);
    }
    let svg = plot.to_svg();
    let path = svg.split("<title>Relief</title>").nth(1).unwrap().split("/>").next().unwrap();
    assert!(path.matches(',').count() > 100, "{path}");
}

#[test]
fn an_exact_escape_has_no_apoapsis_or_period_and_an_orbit_just_short_of_it_has() {
    for (radius, climb) in [(6.771e6, 0.0), (6.8e6, 0.4), (7.3e6, 1.0), (4.2e7, std::f64::consts::FRAC_PI_2)]
    {
        for (share, is_bound) in [(1.0, false), (1.0 - 1e-15, false), (1.0 - 1e-6, true)] {
            let speed = share * f64::sqrt(2.0 * 3.986004418e14 / radius);
            let (out, along) = (speed * f64::sin(climb), speed * f64::cos(climb));
            let place = format!("position = [{radius}, 0]\nvelocity = [{out}, {along}]");
            let mut game =
                start(edited("orbit = { around = \"Earth\", radius = 6800000.0 }", &place)).unwrap();
            for seconds in [0.0, 0.3, 3600.0, 86_400.0, 3e6] {
                let orbit = &json_after(&mut game, seconds)["bodies"][1]["orbit"];
                let has = |key: &str| orbit[key].is_number();
                assert!(
                    has("periapsis") && has("apoapsis") == is_bound && has("period") == is_bound,
                    "{orbit}"
                );
            }
        }
    }
}
