use serde_json::{Value, json};

use crate::{Bot, number};

fn read(bot: &mut Bot, instrument: &str) -> Value {
    bot.ask(json!({"op": "step", "bodies": [], "instruments": [instrument]}))["instruments"][instrument]
        .clone()
}

#[track_caller]
fn assert_near(value: &Value, wanted: f64, tolerance: f64) {
    assert!((number(value) - wanted).abs() < tolerance, "{value} is not {wanted}");
}

#[test]
fn the_surface_is_seen_upright_and_turning() {
    let scene = "
        [[celestial]]
        name = 'Ball'
        gm = 1e6
        radius = 1000
        spin_deg_s = 0.1
        site = [{ name = 'Pad', angle_deg = -10 }]
        [[craft]]
        name = 'Wren'
        class = 'shuttle'
        position = [2000, 0]
        velocity = [-3, -5]
        heading_deg = -20";
    let surface = read(&mut Bot::of_scene(scene), "surface");
    for (key, wanted) in [
        ("altitude", 1000.0),
        ("vertical", -3.0),
        ("horizontal", 5.0 + 2000.0 * 0.1_f64.to_radians()),
        ("up_deg", 0.0),
        ("tilt_deg", 20.0),
        ("gravity", 0.25),
    ] {
        assert_near(&surface[key], wanted, 1e-9);
    }
    assert_near(&surface["sites"]["Pad"], 1000.0 * 10.0_f64.to_radians(), 1e-9);
}

#[test]
fn the_docking_figures_are_in_the_berths_axes() {
    let scene = "craft = [
        { name = 'Wren', class = 'shuttle', position = [2, 50], velocity = [0, -0.5], heading_deg = 275 },
        { name = 'Host', class = 'shuttle', heading_deg = 90 },
    ]";
    let docking = read(&mut Bot::of_scene(scene), "docking");
    assert_eq!((&docking["target"], &docking["port"]), (&json!("Host"), &json!("nose")));
    assert_near(&docking["velocity"][0], -0.5, 1e-9);
    assert_near(&docking["angle_deg"], 5.0, 1e-9);
    assert_near(&docking["offset"][0], 34.0, 2.0);
    assert_near(&docking["offset"][1], -2.7, 0.2);
}

#[test]
fn radar_gives_the_nearest_and_nothing_beyond_its_range() {
    let scene = "
        craft = [{ name = 'Wren', class = 'shuttle' }]
        field = [{ center = 'Wren', size = [9000, 9000], count = 300, radius = [7, 15], density = 2000 }]";
    let mut bot = Bot::of_scene(scene);
    let (radar, game) = (read(&mut bot, "radar"), bot.0.branch().game());
    let ship = game.fleet().next().unwrap();
    let mut rocks: Vec<_> = game.objects().filter(|body| body.craft().is_none()).collect();
    rocks.sort_by(|&a, &b| ship.gap_to(a).total_cmp(&ship.gap_to(b)));
    let radii: Vec<_> = radar.as_array().unwrap().iter().map(|contact| number(&contact["radius"])).collect();
    assert_eq!(radii, Vec::from_iter(rocks[..32].iter().map(|rock| rock.radius())));

    let scene = "craft = [
        { name = 'Wren', class = 'interceptor' },
        { name = 'Near', class = 'shuttle', position = [900, 0], side = 'raiders' },
        { name = 'Far', class = 'shuttle', position = ['9000 km', 0] },
    ]";
    let radar = read(&mut Bot::of_scene(scene), "radar");
    assert_eq!(
        (radar.as_array().unwrap().len(), &radar[0]["name"], &radar[0]["enemy"]),
        (1, &json!("Near"), &json!(true))
    );
}

#[test]
fn every_instrument_can_be_read_in_every_mission_and_reading_changes_nothing() {
    let all = ["helm", "surface", "braking", "air", "docking", "goal", "radar", "weapons"];
    for mission in periapse_scene::built_ins().filter(|built_in| built_in.name.starts_with("mission-")) {
        let (mut looking, mut blind) = (Bot::open(mission.name), Bot::open(mission.name));
        let reply = looking.ask(json!({"op": "step", "for": 0.1, "instruments": all}));
        assert!(reply["instruments"]["goal"]["goals"][0]["text"].is_string() && reply["result"].is_null());
        assert!(number(&reply["instruments"]["helm"]["mass"]) > 0.0);
        let later = looking.ask(json!({"op": "step", "for": 0.1}));
        assert_eq!(later["hash"], blind.ask(json!({"op": "step", "for": 0.2}))["hash"]);
    }
}

#[test]
fn a_report_can_be_cut_down_to_some_keys() {
    let mut bot = Bot::open("orbit");
    let (whole, cut) =
        (bot.ask(json!({"op": "step"})), bot.ask(json!({"op": "step", "keys": ["hp", "mass"]})));
    let [earth, wren] = [0, 2].map(|index| &whole["bodies"][index]["mass"]);
    assert_eq!(cut["bodies"][0], json!({"name": "Earth", "mass": earth}));
    assert_eq!(cut["bodies"][2], json!({"name": "Wren", "mass": wren, "hp": 100.0}));
    assert!(cut.get("hash").is_none());
    assert_eq!(bot.ask(json!({"op": "step", "keys": ["hash"]}))["hash"], whole["hash"]);
}

#[test]
fn rocks_do_not_hide_a_craft_from_the_radar() {
    let scene = "
        craft = [{ name = 'Wren', class = 'shuttle' }, { name = 'Far', class = 'shuttle', position = ['90 km', 0] }]
        field = [{ center = 'Wren', size = [9000, 9000], count = 300, radius = [7, 15], density = 2000 }]";
    assert_eq!(read(&mut Bot::of_scene(scene), "radar")[32]["name"], "Far");
}
