//! Craft on real ground: starting there, sites, the time to brake, and the autopilots.

use periapse_game::*;

use crate::rig::*;

/// A rough Moon with a site, and a craft that is placed by these keys.
fn moon(seed: u64, class: &str, placement: &str) -> String {
    format!(
        "seed = {seed}
        [[celestial]]\nname = 'Moon'\ngm = 4.9048695e12\nradius = 1737400\nspin_deg_s = 0.001\nheading_deg = 10
        terrain = {{ relief = '4 km' }}\nsite = [{{ name = 'Flat', angle_deg = 30, width = 80 }}]
        [[craft]]\nname = 'a'\nclass = '{class}'\n{placement}\n"
    )
}

#[test]
fn a_craft_starts_upright_on_a_site_and_costs_nothing_there() {
    let heights = [1, 2].map(|seed| {
        let mut game = start(&moon(seed, "tug", "landed = { on = 'Moon', site = 'Flat' }"));
        assert_near(game.ship("a").motion().heading.to_degrees(), 40.0, 1e-9);
        assert!(game.fly(3e7).is_empty());
        let site = SiteId::new(game.ship("a").resting_on().unwrap(), 0);
        assert!(game.ship("a").is_at_site(site));
        assert_near(game.ship("a").altitude().unwrap(), 5.0, 1e-3);
        assert_near(
            game.site_motion(site).unwrap().position.distance(game.ship("a").motion().position),
            5.0,
            1e-3,
        );
        game.ship("a").motion().position.length()
    });
    assert!((heights[0] - heights[1]).abs() > 1.0, "the relief follows the seed");
}

#[test]
fn a_goal_can_name_a_site() {
    for (angle_deg, is_met) in [(40.001, true), (40.002, false)] {
        let goal = "[[mission.goal]]\ntext = 'Land'\nlanded_on = 'Moon'\nsite = 'Flat'";
        let mut game =
            start(&moon(1, "tug", &format!("landed = {{ on = 'Moon', angle_deg = {angle_deg} }}\n{goal}")));
        assert_eq!(count(&game.fly(1.0), "mission_complete"), usize::from(is_met));
    }
}

#[test]
fn a_site_is_a_target_until_another_is_chosen() {
    let mut game = start(&moon(1, "tug", "orbit = { around = 'Moon', radius = 2e6 }"));
    let moon = game.ship("a").primary().unwrap();
    assert_eq!(game.refusal("a", Action::SelectSite(SiteId::new(moon, 1))), "there is no such site");
    game.order("a", Action::SelectSite(SiteId::new(moon, 0)));
    assert_eq!(
        (game.ship("a").site(), game.ship("a").target().unwrap().object),
        (Some(SiteId::new(moon, 0)), moon.into())
    );
    game.order("a", Action::Select(Some(ObjectId::from(moon).into())));
    assert_eq!(game.ship("a").site(), None);
}

#[test]
fn the_time_to_brake_stays_put_and_braking_then_stops_just_above_the_ground() {
    let mut rng = fastrand::Rng::with_seed(1);
    for seed in 0..12 {
        let (across, down) = (1500.0 * rng.f64().powi(2), 300.0 * rng.f64());
        let mut game = start(&moon(
            seed,
            "shuttle",
            &format!("position = [0, 1770e3]\nvelocity = [{across}, {}]", -down),
        ));
        game.order("a", Action::Hold(Attitude::Retrograde));
        let first = game.ship("a").braking().unwrap();
        for share in [0.5, 0.8, 0.9] {
            game.advance_until((first.tick as f64 * share) as Tick);
            assert_near(seconds_in(game.ship("a").braking().unwrap().tick), seconds_in(first.tick), 0.1);
        }
        game.advance_until(first.tick);
        game.order("a", Action::Engines(1.0));
        let speed = |game: &Game| {
            let own = game.ship("a").motion();
            own.velocity.distance(game.body("Moon").motion().velocity_at(own.position))
        };
        while speed(&game) > 3.0 {
            assert_eq!(count(&game.fly(0.1), "impact"), 0, "seed {seed}");
        }
        assert!(first.stops);
        assert_near(game.time() - seconds_in(first.tick), first.duration, 1.0);
        assert!(game.ship("a").altitude().unwrap() < 0.1 * first.altitude, "seed {seed}");
    }
}

#[test]
fn the_autopilots_land_on_rough_ground_and_climb_out_of_it() {
    for seed in 0..8 {
        let orbit = format!("orbit = {{ around = 'Moon', radius = 1760e3, angle_deg = {} }}", 45 * seed);
        let mut game = start(&moon(seed, "shuttle", &orbit));
        game.order("a", Action::Land(game.body("Moon").id()));
        let events = fly_task(&mut game, "a", 2e4);
        let craft = game.ship("a");
        assert!(craft.resting_on().is_some() && craft.hp() == craft.class().hp, "seed {seed}: {events:?}");
        assert!(
            craft.motion().position.normalize().dot(craft.motion().pose().rotation) > 0.96,
            "seed {seed}"
        );

        game.order("a", Action::Transfer(1800e3));
        let events = fly_task(&mut game, "a", 2e4);
        assert_eq!(count(&events, "impact") + count(&events, "order_failed"), 0, "seed {seed}: {events:?}");
        assert_near(game.ship("a").orbit().unwrap().conic.periapsis(), 1800e3, 2e3);
    }
}
