//! Rockets, homing missiles, turrets, and the rocks that they strike.

use periapse_game::{
    Action, DVec2, Event, EventKind, Game, Kind, Placement, RockSpec, TICK_SECONDS, WeaponKind,
};
use periapse_geometry::direction;

use crate::rig::{Flown, SATURN, assert_near, count, scenario, start};

/// A ship `a` in Saturn's ring, and a rock `t` beside it.
fn range(class: &str, position: DVec2, velocity: DVec2) -> Game {
    let mut scene = scenario(&format!(
        r#"craft = [{{ name = "a", class = "{class}", orbit = {{ around = "Saturn", radius = 1.3e8 }}, heading_deg = 7 }}]{SATURN}"#
    ));
    scene.rocks.push(RockSpec::ball("t", 7.0, 1e8, Placement::beside("a", position, velocity)));
    Game::new(&scene).unwrap()
}

fn fire(game: &mut Game, weapon: WeaponKind) {
    game.order("a", Action::Fire { weapon, target: Some(game.body("t").id()) });
}

fn hits(events: &[Event]) -> usize {
    events.iter().filter(|event| matches!(event.kind, EventKind::Hit { .. })).count()
}

#[test]
fn turrets_and_homing_missiles_hit_crossing_targets_from_all_bearings_in_orbit() {
    for class in ["interceptor", "cruiser", "battleship"] {
        for (weapon, bearings) in [(WeaponKind::Railgun, 36), (WeaponKind::Homing, 6)] {
            for step in 0..bearings {
                let bearing = direction((7.0 + 360.0 * f64::from(step) / f64::from(bearings)).to_radians());
                let mut game = range(class, bearing * 20_000.0, bearing.perp() * 150.0);
                fire(&mut game, weapon);
                let events = game.fly(90.0);
                assert_eq!(
                    (count(&events, "fired"), hits(&events)),
                    (1, 1),
                    "{class} {weapon:?} {step}: {events:?}"
                );
            }
        }
    }
}

#[test]
fn no_slug_leaves_through_its_own_hull() {
    for step in 0..24 {
        let mut game = range("battleship", direction(f64::from(step)) * 3000.0, DVec2::ZERO);
        fire(&mut game, WeaponKind::Railgun);
        game.advance_until_event(600);
        let (ship, slug) = (game.ship("a"), game.rounds().next().unwrap().motion());
        let (pose, course) = (ship.motion().pose(), (slug.velocity - ship.motion().velocity).normalize());
        let muzzle = pose.inverse_transform_point(slug.position - course * 50.0);
        assert!(!ship.hull().contains(muzzle));
        assert_eq!(ship.hull().cast_ray(muzzle, pose.inverse_transform_vector(course)), None);
    }
}

#[test]
fn a_shot_lightens_the_ship_and_kicks_it_back() {
    let mut game = start(r#"craft = [{ name = "a", class = "battleship", velocity = [100, 0] }]"#);
    let before = game.totals();
    game.order("a", Action::Fire { weapon: WeaponKind::Railgun, target: None });
    assert_eq!(count(&game.fly(2.0), "fired"), 1);
    let ship = game.ship("a");
    assert_eq!(
        (ship.mass(), ship.propellant(), ship.ammunition(WeaponKind::Railgun)),
        (3_309_275e3, 1.1e9, 1199)
    );
    assert_near(ship.motion().velocity.x, 100.0 - 5000.0 * 6000.0 / 3_309_275e3, 1e-9);
    assert_near(game.rounds().next().unwrap().motion().velocity.x, 6100.0, 1e-9);
    assert_near(game.totals().momentum.distance(before.momentum), 0.0, 1e-3);
    game.fly(30.0);
    assert_eq!((game.rounds().count(), game.next_due()), (0, None), "a spent round expires");
}

#[test]
fn a_rocket_burns_straight_to_where_the_lead_marker_says() {
    let mut game = range("interceptor", DVec2::new(5000.0, 1000.0), DVec2::new(10.0, 90.0));
    game.order("a", Action::Select(Some(game.body("t").id().into())));
    let (lead, mut scene) = (game.ship("a").lead_marker().unwrap(), game.scenario().clone());
    scene.craft[0].placement.heading_deg = periapse_geometry::angle_of(lead).to_degrees();
    scene.rocks[0].shape = periapse_game::RockShape::Ball(15.0);
    let mut turned = Game::new(&scene).unwrap();
    turned.order("a", Action::Fire { weapon: WeaponKind::Rocket, target: None });
    assert_eq!(hits(&turned.fly(30.0)), 1);
    fire(&mut game, WeaponKind::Rocket);
    assert_eq!(hits(&game.fly(30.0)), 1, "one that is given a target is launched with lead");
}

#[test]
fn a_warhead_adds_to_the_impact() {
    let mut game = start(
        r#"craft = [{ name = "a", class = "battleship" }, { name = "t", class = "battleship", position = [3000, 0] }]"#,
    );
    fire(&mut game, WeaponKind::Rocket);
    let events = game.fly(20.0);
    let blow = events.iter().find_map(|event| match event.kind {
        EventKind::Impact { energy, .. } => Some(energy),
        _ => None,
    });
    assert_near(game.ship("t").hp(), 5000.0 - (blow.unwrap() + 250e9) / 5e9, 1e-9);
}

#[test]
fn a_rock_splits_keeping_its_mass_momentum_and_name_unless_damage_is_off() {
    for (damage, rocks) in [(true, 2), (false, 1)] {
        let mut game = start(&format!(
            r#"rules.damage = {damage}
            craft = [{{ name = "a", class = "battleship" }}]
            rock = [{{ name = "t", radius = 20, mass = 1e8, position = [4000, 900], spin_deg_s = 3 }}]"#
        ));
        let original = game.body("t").id();
        fire(&mut game, WeaponKind::Railgun);
        game.fly(10.0);
        let pieces: Vec<_> = game.objects().filter(|object| object.kind() == Kind::Rock).collect();
        assert_eq!(pieces.len(), rocks);
        assert_near(pieces.iter().map(|piece| piece.mass()).sum(), 1e8, 1e-6);
        // All that is missing is the slug's 5 t, at the speed that it gave the rock.
        assert!(game.totals().momentum.length() < 5000.0 * 0.31);
        game.order("a", Action::Fire { weapon: WeaponKind::Railgun, target: Some(original) });
        assert_eq!(hits(&game.fly(10.0)), 1, "an order that names the rock means its larger half");
    }
}

#[test]
fn an_anchored_rock_takes_the_equal_and_opposite_impulse_and_jolts_a_battleship() {
    let mut game = start(&format!(
        r#"rules.damage = false
        craft = [{{ name = "a", class = "battleship", relative_to = "t", position = [-300, -400], velocity = [0, 60] }}]
        rock = [{{ name = "t", radius = 22, density = 3000, anchored = true, orbit = {{ around = "Saturn", radius = 1.3e8 }} }}]
        {SATURN}"#
    ));
    let mut before = game.clone();
    while game.take_events().is_empty() {
        assert!(game.body("t").is_anchored() && game.time() < 20.0);
        before = game.clone();
        game.advance_until(game.tick() + 1);
    }
    let gained = |name| {
        let (then, now) = (before.body(name).motion(), game.body(name));
        (now.motion().velocity - then.velocity - game.world().ephemeris().gravity(then.position) / 120.0)
            * now.mass()
    };
    assert!(!game.body("t").is_anchored());
    assert!((gained("a") + gained("t")).length() < 1e-6 * gained("t").length());
    assert!(gained("a").length() / 3.3e9 > 1.0 && game.ship("a").motion().spin.to_degrees().abs() > 0.3);
}

#[test]
fn a_held_trigger_fires_at_the_reload_rate_until_the_magazine_is_empty() {
    let mut game = start(r#"craft = [{ name = "a", class = "interceptor" }]"#);
    game.order("a", Action::Trigger(true));
    game.order("a", Action::Trigger(false));
    assert_eq!(count(&game.fly(5.0), "fired"), 1);
    game.order("a", Action::Trigger(true));
    assert_eq!(count(&game.fly(2.9), "fired"), 5);
    let events = game.fly(60.0);
    assert_eq!((count(&events, "fired"), count(&events, "order_failed"), game.next_due()), (18, 1, None));
}

#[test]
fn weapons_need_a_lock() {
    let mut game = range("battleship", DVec2::X * 50_000.0, DVec2::ZERO);
    assert!(game.ship("a").detects(game.body("t")));
    let homing = |target| Action::Fire { weapon: WeaponKind::Homing, target };
    assert!(game.refusal("a", homing(Some(game.body("t").id()))).contains("beyond lock range"));
    assert!(game.refusal("a", homing(None)).contains("needs a target"));
}

#[test]
fn the_station_rearms_a_docked_ship_from_its_own_mass() {
    let mut game = start(
        r#"craft = [
            { name = "a", class = "cruiser", docked = { to = "s", port = "M-2" } },
            { name = "s", class = "ring-station" },
        ]
        rock = [{ name = "t", radius = 20, mass = 1e12, position = [-9000, 0] }]"#,
    );
    game.order("s", Action::StationKeeping(false));
    (0..3).for_each(|_| fire(&mut game, WeaponKind::Railgun));
    assert_eq!(hits(&game.fly(30.0)), 3);
    assert_eq!(game.ship("a").ammunition(WeaponKind::Railgun), 600);
    assert_eq!((game.ship("s").mass(), game.ship("s").propellant()), (13e9 - 6000.0, 1e9));
}

#[test]
fn a_hit_in_orbit_is_told_where_the_target_is_and_a_central_one_does_not_spin_it() {
    for step in 0..8 {
        let mut scene =
            range("battleship", direction(f64::from(step)) * 5000.0, DVec2::ZERO).scenario().clone();
        (scene.rules.damage, scene.rules.friction) = (false, 0.0);
        let mut game = Game::new(&scene).unwrap();
        fire(&mut game, WeaponKind::Railgun);
        let point = (0..600).find_map(|_| {
            game.fly(TICK_SECONDS).iter().find_map(|event| match event.kind {
                EventKind::Hit { point, .. } => Some(point),
                _ => None,
            })
        });
        let rock = game.body("t").motion();
        assert_near(point.unwrap().distance(rock.position), 7.0, 0.1);
        assert_near(rock.spin, 0.0, 0.01);
    }
}

#[test]
fn a_rocket_is_aimed_at_every_bearing_or_refused_if_no_tube_bears() {
    for class in ["interceptor", "cruiser", "battleship"] {
        for degrees in (0..360).step_by(30) {
            let mut game = range(class, direction(f64::from(degrees).to_radians()) * 3000.0, DVec2::ZERO);
            fire(&mut game, WeaponKind::Rocket);
            assert_eq!(hits(&game.fly(30.0)), 1, "{class} {degrees}");
        }
    }
    let mut scene = range("cruiser", DVec2::X * -3000.0, DVec2::ZERO).scenario().clone();
    scene.classes.get_mut("cruiser").unwrap().weapons[0].tubes.truncate(1);
    let mut game = Game::new(&scene).unwrap();
    fire(&mut game, WeaponKind::Rocket);
    assert_eq!(game.fly(1.0)[0].kind.reason(), Some("no launch tube has a clear shot"));
}

#[test]
fn the_trigger_sends_no_missile_after_a_friend() {
    let mut game = crate::rig::built_in("saturn");
    assert_eq!(game.ship("Kestrel").target(), Some(game.body("Encke Station").id().into()));
    game.order("Kestrel", Action::Arm(WeaponKind::Homing));
    assert!(game.refusal("Kestrel", Action::Trigger(true)).contains("no friend"));
}
