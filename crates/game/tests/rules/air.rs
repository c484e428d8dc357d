//! Craft in air: heat, shields, parachutes, engines, and the preview through it all.

use periapse_game::*;
use periapse_orbits::{Frame, Horizon, Path};

use crate::rig::*;

const WORLD: &str = "[[celestial]]\nworld = 'earth'\n";
const FAR: Horizon = Horizon { ticks: 120 * 7200, revolutions: 2.0 };

/// A craft of that class 120 km up, on its way down from a low orbit.
fn entering(class: &str, heading_deg: f64, more: &str) -> Game {
    start(&format!(
        "{WORLD}[[craft]]\nname = 'a'\nclass = '{class}'\nposition = [0, '6491 km']\nvelocity = [-7750, -250]
        heading_deg = {heading_deg}\n{more}"
    ))
}

/// How far from a path's touchdown the craft first strikes the ground, m.
fn miss(game: &mut Game, path: &Path) -> f64 {
    let foretold = path.touchdown().expect("it comes down");
    loop {
        game.advance_until_event(FAR.ticks);
        let point = game.take_events().into_iter().find_map(|event| match event.kind {
            EventKind::Impact { point, b: ObjectId::Celestial(_), .. } => Some(point),
            _ => None,
        });
        if let Some(point) = point {
            return game
                .body("Earth")
                .motion()
                .pose()
                .inverse_transform_point(point)
                .distance(foretold.point);
        }
        assert!(game.tick() < FAR.ticks, "it never struck");
    }
}

#[test]
fn the_capsule_comes_home_from_any_attitude_just_where_the_preview_says() {
    for heading_deg in [0.0, 70.0, 150.0, 250.0] {
        let mut game = entering("capsule", heading_deg, "spin_deg_s = 1");
        game.order("a", Action::Parachute(None));
        let path = game.ship("a").predictor(FAR).finish();
        let (entry, touchdown) = (path.entry().unwrap(), path.touchdown().unwrap());
        assert!(entry.opens_canopy && !entry.tears_canopy && touchdown.velocity.length() < 10.0);
        let end = path.state_at(Frame::Ground(touchdown.celestial), touchdown.tick).unwrap();
        assert!(end.position.distance(touchdown.point) < 3.0, "{end:?}");
        assert!(miss(&mut game, &path) < 1.0);
        assert_eq!(game.ship("a").air_peaks().unwrap().deceleration, entry.deceleration);
        assert_eq!(count(&game.fly(20.0), "landed"), 2);
        assert!(game.ship("a").hp() > 55.0);
        assert_eq!(game.refusal("a", Action::Parachute(None)), "a parachute opens only once");
    }
}

#[test]
fn a_hold_that_is_left_on_gives_way_to_the_parachute_and_the_ground() {
    let mut game = entering("capsule", 0.0, "");
    game.order("a", Action::Hold(Attitude::Retrograde));
    game.order("a", Action::Parachute(None));
    assert_eq!(count(&game.fly(900.0), "landed"), 2);
    assert!(game.ship("a").propellant() > 190.0);
}

#[test]
fn without_its_shield_it_burns_up_as_the_preview_says() {
    let mut game = entering("capsule", 0.0, "");
    game.order("a", Action::Stage);
    assert!(game.ship("a").predictor(FAR).finish().entry().unwrap().scorching > 1.0);
    let events = game.fly(400.0);
    assert_eq!((count(&events, "burnt_up"), count(&events, "destroyed")), (1, 1));
    assert!(game.find("a").is_none() && game.find("a shield").is_some());
}

#[test]
fn five_seconds_at_twice_the_limit_destroy_a_craft_unless_damage_is_off() {
    for damage in [true, false] {
        // The flux is 1e-4 √(1/4) 100³ = 50 W/m².
        let mut game = start(&format!(
            "rules = {{ damage = {damage} }}
            celestial = [{{ name = 'air', gm = 0, radius = 1, atmosphere = {{ heating = 1e-4, density = [[0, 1], [1e6, 1]] }} }}]
            craft = [{{ name = 'a', class = 'probe', position = [0, 1000], velocity = [100, 0] }}]
            class.probe = {{ extends = 'tug', aero = {{ drag_area = 0, nose_radius = 4, heat_limit = 25 }} }}"
        ));
        game.fly(4.0);
        assert_near(game.ship("a").hp(), if damage { 20.0 } else { 100.0 }, 1e-6);
        assert_eq!(count(&game.fly(1.0), "destroyed"), usize::from(damage));
    }
}

#[test]
fn the_preview_of_a_craft_with_lift_assumes_its_hold() {
    let ends = [Attitude::Retrograde, Attitude::RadialOut].map(|attitude| {
        let mut game = entering("capsule", 0.0, "");
        game.order("a", Action::Hold(attitude));
        game.ship("a").predictor(FAR).finish()
    });
    assert!(ends[0].touchdown().unwrap().point.distance(ends[1].touchdown().unwrap().point) > 1e4);
    let mut game = entering("capsule", 0.0, "");
    game.order("a", Action::Hold(Attitude::Retrograde));
    let missed = miss(&mut game, &ends[0]);
    assert!(missed < 2000.0, "{missed}");
}

#[test]
fn a_planned_burn_is_previewed_on_through_the_air() {
    let mut game = start(&format!(
        "{WORLD}[[craft]]\nname = 'a'\nclass = 'probe'\norbit = {{ around = 'Earth', radius = '6671 km' }}
        [class.probe]\nextends = 'tug'\naero = {{ drag_area = 30, heat_limit = 1e8 }}"
    ));
    game.order("a", Action::Execute(vec![Burn { tick: 120 * 300, prograde: -150.0, radial: 0.0 }]));
    game.fly(1.0);
    let path = game.ship("a").predictor(FAR).finish();
    let missed = miss(&mut game, &path);
    assert!(missed < 500.0, "{missed}");
}

#[test]
fn air_takes_an_engines_thrust_and_not_its_flow() {
    let mut game = built_in("launch");
    let (delta_v, mass) = (game.ship("Kestrel").delta_v(), game.ship("Kestrel").assembly().mass);
    assert!(delta_v > 10_500.0);
    game.order("Kestrel", Action::Engines(1.0));
    game.fly(1.0);
    let rocket = game.ship("Kestrel");
    let thrust = rocket.thrust_acceleration().length() * rocket.assembly().mass;
    assert_near(thrust / 2.4e6, 282.0 / 311.0, 2e-3);
    assert_near(mass - rocket.assembly().mass, 2.4e6 / (311.0 * STANDARD_GRAVITY), 1e-6);
}

#[test]
fn a_launch_gives_the_same_bits_at_every_warp_and_across_a_save() {
    let [mut whole, mut pieces] = [built_in("launch"), built_in("launch")].map(|mut game| {
        let turn = Action::Controls(Controls { turn: 1.0, ..Controls::default() });
        let orders = [
            (0, Action::Engines(1.0)),
            (20, turn),
            (21, Action::Controls(Controls::default())),
            (30, Action::Hold(Attitude::Prograde)),
            (90, Action::Stage),
            (100, Action::Stage),
            (101, Action::Parachute(None)),
        ];
        orders
            .into_iter()
            .for_each(|(second, action)| game.queue(120 * second, Order::new(CraftId(0), action)));
        game
    });
    assert!(count(&whole.fly(700.0), "parachute_opened") > 0);
    let mut rng = fastrand::Rng::with_seed(1);
    while pieces.tick() < whole.tick() {
        pieces.advance_until((pieces.tick() + rng.u64(1..4000)).min(whole.tick()));
        pieces = postcard::from_bytes(&postcard::to_stdvec(&pieces).unwrap()).unwrap();
    }
    assert_eq!(pieces.hash(), whole.hash());
}
