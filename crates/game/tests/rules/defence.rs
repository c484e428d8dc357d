//! What keeps a ship alive: warnings, point defence, cover, and flying on after a hit.

use periapse_game::{Action, Controls, Event, EventKind, Fitting, Game, WeaponKind};

use crate::rig::{Flown, any, assert_near, count, start};

/// A lancer, and an enemy 5 km to the east that does only what it is told.
fn facing(class: &str, rest: &str) -> Game {
    start(&format!(
        r#"craft = [
            {{ name = "own", class = "lancer", heading_deg = 90 }},
            {{ name = "foe", class = "{class}", side = "red", position = [5000, 0], heading_deg = 180 }},
        ]
        {rest}"#
    ))
}

fn fire(game: &mut Game, weapon: WeaponKind) {
    game.order("foe", Action::Fire { weapon, target: Some(game.id("own").into()) });
}

fn is_hit(events: &[Event]) -> bool {
    any(events, |kind| matches!(kind, EventKind::Hit { .. }))
}

#[test]
fn a_warning_gives_the_bearing_and_the_time_and_a_dodge_clears_it() {
    let mut game = facing("sniper", "");
    fire(&mut game, WeaponKind::Railgun);
    game.fly(1.0);
    let [threat] = game.ship("own").threats()[..] else { panic!("not one threat") };
    assert!(threat.strikes && threat.offset.normalize().x > 0.999 && game.ship("foe").threats().is_empty());

    let mut parked = game.clone();
    let hit = parked.fly(10.0).into_iter().find(|event| matches!(event.kind, EventKind::Hit { .. })).unwrap();
    assert_near(periapse_game::seconds_in(hit.tick), 1.0 + threat.seconds, 0.05);

    game.order("own", Action::Controls(Controls { forward: 1.0, ..Controls::default() }));
    game.fly(2.0);
    assert!(!game.ship("own").threats()[0].strikes && !is_hit(&game.fly(10.0)));
}

#[test]
fn point_defence_stops_the_missile_that_would_have_struck() {
    for seed in 0..10 {
        for on in [false, true] {
            let mut game = facing("missile-boat", &format!("seed = {seed}"));
            game.order("own", Action::PointDefence(on));
            fire(&mut game, WeaponKind::Homing);
            let events = game.fly(90.0);
            assert_eq!(
                (count(&events, "intercepted"), is_hit(&events)),
                (usize::from(on), !on),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_large_rock_hides_both_from_each_other_and_gravel_hides_neither() {
    for (radius, y, is_cover) in [(200, 0, true), (200, 250, false), (5, 0, false)] {
        let rock = format!("rock = [{{ radius = {radius}, density = 2000, position = [900, {y}] }}]");
        let mut game = facing("sniper", &rock);
        for (craft, other) in [("own", "foe"), ("foe", "own")] {
            assert_eq!(game.ship(craft).detects(game.body(other)), !is_cover, "{rock}");
        }
        fire(&mut game, WeaponKind::Railgun);
        let reason = game.take_events().iter().find_map(|event| event.kind.reason().map(str::to_owned));
        assert_eq!(reason.as_deref(), is_cover.then_some("own is behind a rock"));
    }
}

#[test]
fn hits_knock_things_out_only_where_the_rules_say_and_the_ship_still_turns_and_shoots() {
    let mut lost = Vec::new();
    for seed in 0..12 {
        for knockouts in [false, true] {
            let mut game = facing("sniper", &format!("seed = {seed}\nrules.knockouts = {knockouts}"));
            game.order("own", Action::HoldHeading(30.0 * f64::from(seed)));
            for _ in 0..3 {
                fire(&mut game, WeaponKind::Railgun);
                game.fly(8.0);
            }
            let out = game.ship("own").knocked_out().to_vec();
            assert!(knockouts || out.is_empty());
            lost.extend(out);

            game.order("own", Action::HoldHeading(90.0));
            game.fly(30.0);
            game.order(
                "own",
                Action::Fire { weapon: WeaponKind::Railgun, target: Some(game.id("foe").into()) },
            );
            assert!(any(&game.fly(2.0), |kind| matches!(kind, EventKind::Fired { .. })), "seed {seed}");
            assert_near(game.ship("own").motion().heading.to_degrees().rem_euclid(360.0), 90.0, 1.0);
        }
    }
    assert!(lost.iter().any(|fitting| matches!(fitting, Fitting::Thruster(_))), "{lost:?}");
    assert!(lost.iter().any(|fitting| matches!(fitting, Fitting::Turret(_))), "{lost:?}");
}

#[test]
fn the_allocator_slides_straight_without_a_dead_thruster() {
    let mut game = start("craft = [{ name = 'a', class = 'tender', knocked_out = ['bow_left'] }]");
    game.order("a", Action::Controls(Controls { forward: -1.0, ..Controls::default() }));
    game.fly(5.0);
    let ship = game.ship("a");
    let dead = ship.class().thrusters.iter().position(|thruster| thruster.name == "bow_left").unwrap();
    assert!(ship.firings()[dead].throttle == 0.0 && ship.motion().velocity.x < -3.0, "{:?}", ship.motion());
    assert!(
        ship.motion().velocity.y.abs() < 0.05 && ship.motion().heading.abs() < 0.01,
        "{:?}",
        ship.motion()
    );
}

#[test]
fn a_stabiliser_turns_at_its_rate_and_stops_when_the_key_is_let_go() {
    let mut game = start("craft = [{ name = 'a', class = 'tender' }]");
    for (turn, rate) in [(1.0, 60.0), (-0.5, -30.0), (0.0, 0.0)] {
        game.order("a", Action::Controls(Controls { turn, ..Controls::default() }));
        game.fly(5.0);
        assert_near(game.ship("a").motion().spin.to_degrees(), rate, 0.1);
    }
}

#[test]
fn each_raider_keeps_its_own_range_and_can_destroy_a_station() {
    for (class, behaviour, standoff) in
        [("sniper", "sniper", 6000.0), ("missile-boat", "missile_boat", 9000.0), ("rusher", "rusher", 700.0)]
    {
        let mut game = start(&format!(
            r#"craft = [
                {{ name = "far", class = "tug", position = [-900000, 0] }},
                {{ name = "post", class = "post" }},
                {{ name = "foe", class = "{class}", behaviour = "{behaviour}", standoff = {standoff}, position = [14000, 3000] }},
            ]
            class.post = {{ extends = "block", station = true, dry_mass = "300000 t", hp = 1000, absorption = "4 GJ" }}"#
        ));
        let mut gaps = Vec::new();
        while let Some(post) = game.find("post").filter(|_| game.time() < 900.0) {
            gaps.push(game.ship("foe").gap_to(post));
            game.fly(1.0);
        }
        let last = gaps[gaps.len() - 1];
        assert!(
            game.find("post").is_none() && (0.5..1.6).contains(&(last / standoff)),
            "{class}: {last} m at {} s",
            game.time()
        );
    }
}
