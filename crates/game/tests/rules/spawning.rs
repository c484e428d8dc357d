//! Craft that orders bring into a running game, and take out of it.

use periapse_game::{
    Action, Behaviour, Class, CraftId, CraftSpec, DVec2, EventKind, Game, MAX_CRAFT, NewCraft, Order, Place,
    Placement, Scenario, WeaponKind,
};

use crate::rig::{EARTH, Flown, any, assert_near, built_in, count, scenario, start};

const DOCKED: &str = r#"craft = [
    { name = "a", class = "tug", docked = { to = "b", port = "west" } },
    { name = "b", class = "block", velocity = [3, 0], spin_deg_s = 1 },
]"#;

fn spawn(new: NewCraft) -> Action {
    Action::Spawn(Box::new(new))
}

fn tug(name: &str, placement: Placement) -> NewCraft {
    NewCraft::new(CraftSpec::new(name, "tug", placement))
}

fn at(x: f64, y: f64) -> Placement {
    Placement::at(DVec2::new(x, y), DVec2::ZERO)
}

fn interceptor(spec: CraftSpec) -> NewCraft {
    NewCraft::new(spec).with_class(built_in("saturn").scenario().classes["interceptor"].clone())
}

#[test]
fn a_spawned_craft_flies_as_the_same_craft_of_a_scenario_does() {
    let scene = scenario(&format!(
        r#"craft = [
            {{ name = "a", class = "block", orbit = {{ around = "Earth", periapsis = 7e6, apoapsis = 9e6 }} }},
            {{ name = "b", class = "tug", relative_to = "a", position = [0, 90], propellant = 70, hp = 9 }},
            {{ name = "c", class = "tug", landed = {{ on = "Earth", angle_deg = 50 }} }},
            {{ name = "d", class = "tug", docked = {{ to = "a", port = "high", own_port = "tail" }} }},
        ]
        {EARTH}"#
    ));
    let mut empty = scene.clone();
    empty.craft.clear();
    let (mut listed, mut spawned) = (Game::new(&scene).unwrap(), Game::new(&empty).unwrap());
    for spec in scene.craft {
        spawned.give(Order::new(CraftId(0), spawn(NewCraft::new(spec))));
    }
    assert_eq!((count(&spawned.take_events(), "spawned"), spawned.player()), (4, Some(CraftId(0))));
    for game in [&mut listed, &mut spawned] {
        game.order("b", Action::Engines(1.0));
        game.fly(600.0);
    }
    assert_eq!(spawned.hash(), listed.hash());
}

#[test]
fn it_is_placed_by_the_bodies_as_they_stand() {
    let mut game = start(DOCKED);
    game.fly(40.0);
    game.order("a", spawn(tug("near", Placement::beside("b", DVec2::new(0.0, 70.0), DVec2::X))));
    let [host, near] = ["b", "near"].map(|name| game.ship(name).motion());
    assert_near(near.position.distance(host.position + DVec2::new(0.0, 70.0)), 0.0, 1e-9);
    assert_near(near.velocity.distance(host.velocity + DVec2::X), 0.0, 1e-9);

    game.order("a", spawn(tug("moored", Placement::docked("a", "tail"))));
    let approach = game.approach(game.ship("moored").mooring().unwrap()).unwrap();
    assert_near(approach.offset.length() + approach.angle.abs(), 0.0, 1e-9);
    assert_eq!(game.ship("b").stack().len(), 3);
    assert_eq!(count(&game.fly(30.0), "impact"), 0);
}

#[test]
fn a_new_class_is_kept_and_saved_and_its_weapons_work() {
    let mut game = start(r#"craft = [{ name = "a", class = "block", hp = 1 }]"#);
    game.fly(5.0);
    game.order("a", spawn(interceptor(CraftSpec::new("first", "kite", at(-2000.0, 0.0)))));
    let mut game: Game = postcard::from_bytes(&postcard::to_stdvec(&game).unwrap()).unwrap();
    game.order("a", spawn(NewCraft::new(CraftSpec::new("second", "kite", at(-2000.0, 900.0)))));
    game.order("second", Action::Fire { weapon: WeaponKind::Homing, target: Some(game.id("a").into()) });
    assert_eq!(count(&game.fly(60.0), "destroyed"), 1);
    assert_eq!((game.ship("second").class_name(), game.scenario().craft.len()), ("kite", 1));
}

#[test]
fn a_guard_with_no_enemy_wakes_when_one_comes() {
    let mut game = start(
        r#"craft = [
            { name = "a", class = "tug", position = [0, 9000] },
            { name = "guard", class = "cruiser", behaviour = "guard" },
        ]"#,
    );
    game.fly(100.0);
    assert_eq!(game.next_due(), None);
    let mut raider = CraftSpec::new("raider", "kite", at(3000.0, 0.0));
    raider.behaviour = Behaviour::Hostile;
    game.order("a", spawn(interceptor(raider)));
    assert_eq!(game.ship("raider").side(), "hostile");
    let events = game.fly(60.0);
    for name in ["guard", "raider"] {
        assert!(
            any(&events, |kind| matches!(*kind, EventKind::Fired { craft, .. } if craft == game.id(name))),
            "{name}"
        );
    }
}

#[test]
fn a_refused_craft_says_why_and_changes_nothing() {
    let mut game = start(&format!(
        r#"{DOCKED}
        celestial = [{{ name = "Moon", gm = 1, radius = 500, position = [0, -5000] }}]
        rock = [
            {{ radius = 5, density = 900, position = [300, 0] }},
            {{ name = "ice", radius = 1, mass = 1, position = [0, 400] }},
        ]"#
    ));
    let square = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(DVec2::from).to_vec();
    let of_class = |name: &str, class: Class, x: f64| {
        NewCraft::new(CraftSpec::new("c", name, at(x, 0.0))).with_class(class)
    };
    let mut overfull = tug("c", at(900.0, 0.0));
    overfull.spec.propellant = Some(1e6);
    let (before, shapes) = (game.hash(), game.world().shape_count());
    for (new, words) in [
        (tug("a", at(900.0, 0.0)), "the name \"a\" is used twice"),
        (tug("Moon", at(900.0, 0.0)), "used twice"),
        (tug("ice", at(900.0, 0.0)), "used twice"),
        (tug(" ", at(900.0, 0.0)), "cannot be empty"),
        (tug("c", at(f64::NAN, 0.0)), "position: NaN is out of range"),
        (overfull, "propellant"),
        (tug("c", at(0.0, 0.0)), "position: c and b overlap"),
        (tug("c", at(303.0, 0.0)), "c and a rock overlap"),
        (tug("c", Placement::circling("Moon", 100.0, 0.0)), "orbit: c and Moon overlap"),
        (tug("c", Placement::circling("b", 100.0, 0.0)), "orbit.around: there is no celestial named"),
        (tug("c", Placement::beside("c", DVec2::X, DVec2::X)), "there is no body named"),
        (tug("c", Placement::docked("b", "west")), "is taken"),
        (tug("c", Placement::docked("b", "east")), "docked.port: there is no port named"),
        (tug("c", Place::Landed { on: "ice".into(), angle_deg: 0.0 }.into()), "landed.on"),
        (NewCraft::new(CraftSpec::new("c", "yacht", at(900.0, 0.0))), "there is no class named"),
        (of_class("tug", Class::new(square.clone(), 1.0), 900.0), "another class named"),
        (of_class("pod", Class::new(square.clone(), -1.0), 900.0), "class.pod.dry_mass"),
        (of_class("pod", Class::new(square, 1.0), 0.0), "overlap"),
    ] {
        let reason = game.refusal("a", spawn(new));
        assert!(reason.contains(words), "no {words:?} in {reason:?}");
    }
    assert_eq!((game.hash(), game.world().shape_count()), (before, shapes));
}

#[test]
fn the_ports_of_a_docking_under_way_are_not_given_to_a_new_craft() {
    let mut game = start(
        r#"craft = [{ name = "a", class = "tug", position = [-90, 0] }, { name = "b", class = "block" }]"#,
    );
    game.order("a", Action::Capture { target: game.id("b").into(), port: Some(0) });
    for (host, port) in [("b", "west"), ("a", "nose")] {
        assert!(
            game.refusal("a", spawn(tug("c", Placement::docked(host, port)))).contains("is taken"),
            "{port}"
        );
    }
}

#[test]
fn a_landed_host_stays_at_rest_under_a_new_craft() {
    let mut game =
        start(&format!("craft = [{{ name = 'a', class = 'tug', landed = {{ on = 'Earth' }} }}]\n{EARTH}"));
    game.order("a", spawn(tug("b", Placement::docked("a", "nose"))));
    assert!(game.ship("b").resting_on().is_some());
    assert_eq!(game.fly(60.0).len(), 1);
}

#[test]
fn the_hash_tells_apart_the_classes_that_orders_bring() {
    let [weak, strong] = [1e3, 2e3].map(|thrust| {
        let mut game = start(DOCKED);
        let mut class = game.scenario().classes["tug"].clone();
        class.thrusters[0].thrust = thrust;
        game.order("a", spawn(NewCraft::new(CraftSpec::new("c", "new", at(900.0, 0.0))).with_class(class)));
        game.hash()
    });
    assert_ne!(weak, strong);
}

#[test]
fn the_limit_on_craft_counts_those_that_exist() {
    let mut scene: Scenario = scenario("");
    let place = |index: usize| at(50.0 * index as f64, 0.0);
    scene.craft =
        (0..MAX_CRAFT).map(|index| CraftSpec::new(index.to_string(), "tug", place(index))).collect();
    let mut game = Game::new(&scene).unwrap();
    assert!(game.refusal("0", spawn(tug("last", place(MAX_CRAFT)))).contains("the limit is 10000"));
    game.order("7", Action::Remove);
    game.order("0", spawn(tug("last", place(7))));
    assert_eq!(game.ship("last").id().index(), MAX_CRAFT);
}

#[test]
fn a_removed_craft_leaves_no_wreck_and_frees_its_mates() {
    let mut game = start(DOCKED);
    game.fly(10.0);
    let (id, before) = (game.id("a"), game.ship("b").motion());
    game.order("a", Action::Remove);
    assert_eq!(count(&game.take_events(), "removed"), 1);
    assert_eq!((game.objects().count(), game.name(id), game.was_removed(id)), (1, Some("a"), true));
    assert_near(game.ship("b").motion().velocity.distance(before.velocity), 0.0, 1e-12);
    assert!(game.ship("b").ports().all(|port| port.mate().is_none()));
    assert_eq!(game.refusal("a", Action::Remove), "a is gone");
    game.order("b", Action::TakeCommand);
    assert_eq!(game.player(), Some(game.id("b")));
}

#[test]
fn an_autopilot_gives_up_at_once_when_its_host_is_removed() {
    let mut game = start(
        r#"craft = [{ name = "a", class = "tug", position = [-900, 0] }, { name = "b", class = "block" }]"#,
    );
    game.order("a", Action::Dock { target: game.id("b").into(), port: None });
    game.fly(60.0);
    game.order("b", Action::Remove);
    let events = game.fly(0.01);
    assert_eq!(events.last().unwrap().kind.reason(), Some("b is gone"));
    assert!(game.ship("a").reservation().is_none());
}

#[test]
fn removing_a_craft_that_must_survive_fails_the_mission() {
    for name in ["a", "b"] {
        let mut game = start(&format!(
            "{DOCKED}\nmission = {{ protect = ['b'], goal = [{{ text = 'Wait', after = 9 }}] }}"
        ));
        game.order(name, Action::Remove);
        game.fly(1.0);
        assert_eq!(
            game.mission().unwrap().outcome().unwrap().failure.unwrap(),
            format!("{name} was removed")
        );
    }
}
