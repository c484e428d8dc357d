//! The built-in classes have their stated figures, and the scenes show what they say.

use periapse_game::{Allocator, DVec2, Game, Kind, PortSize, ThrusterKind};
use periapse_geometry::{angle_of, wrap_angle};

use crate::rig::{Flown, assert_near, built_in, count, start};

/// By thrusters alone: the seconds that a flip takes, and the acceleration of a slide.
fn handling(game: &Game, name: &str) -> (f64, f64) {
    let craft = game.ship(name);
    let rcs =
        Allocator::using(&craft.layout(), |index| craft.class().thrusters[index].kind == ThrusterKind::Rcs);
    let flip = (4.0 * std::f64::consts::PI * craft.assembly().inertia / rcs.max_torque(1.0)).sqrt();
    (flip, rcs.max_force(DVec2::Y) / craft.mass())
}

#[test]
fn the_shuttle_can_land_on_the_moon() {
    let game = built_in("orbit");
    let shuttle = game.ship("Wren");
    assert!(shuttle.delta_v() >= 9000.0 && shuttle.allocator().max_force(DVec2::X) / shuttle.mass() >= 12.0);
    assert!(handling(&game, "Wren").0 <= 8.0);
}

#[test]
fn the_fleet_has_its_stated_figures() {
    let game = start(
        r#"craft = [
            { name = "b", class = "battleship" },
            { name = "c", class = "cruiser", position = [0, 3000] },
            { name = "i", class = "interceptor", position = [0, 6000] },
            { name = "s", class = "ring-station", position = [0, 9000] },
        ]"#,
    );
    let (battleship, station) = (game.ship("b"), game.ship("s"));
    let corners = || battleship.hull().vertices().iter().copied();
    let size = corners().reduce(DVec2::max).unwrap() - corners().reduce(DVec2::min).unwrap();
    assert_near(size.distance(DVec2::new(800.0, 320.0)), 0.0, 1e-9);
    assert_eq!((battleship.mass(), battleship.hp(), station.mass()), (3_309_280e3, 5000.0, 13e9));
    let [b, c, i] = ["b", "c", "i"].map(|name| handling(&game, name));
    assert!(b.0 <= 120.0 && b.1 >= 0.05 && c.0 < b.0 && i.0 < c.0, "{b:?} {c:?} {i:?}");
    for size in PortSize::ALL {
        assert!(station.ports().filter(|port| port.spec().size == Some(size)).count() >= 2);
    }
    assert!(station.ports().count() >= 9);
}

#[test]
fn the_quiet_scenes_stay_quiet() {
    for (name, seconds) in
        [("orbit", 1e6), ("rendezvous", 1800.0), ("system", 1e6), ("saturn", 600.0), ("kepler", 1e6)]
    {
        let events = built_in(name).fly(seconds);
        assert_eq!(count(&events, "impact") + count(&events, "order_failed"), 0, "{name}: {events:?}");
    }
}

#[test]
fn saturn_has_free_and_anchored_rocks() {
    let game = built_in("saturn");
    let (anchored, free): (Vec<_>, Vec<_>) =
        game.objects().filter(|object| object.kind() == Kind::Rock).partition(|rock| rock.is_anchored());
    assert!(anchored.len() >= 100 && free.len() >= 500);
}

#[test]
fn kepler_s_two_bodies_share_one_orbit() {
    let game = built_in("kepler");
    let conics: Vec<_> = game.named_objects().filter_map(|object| Some(object.orbit()?.conic)).collect();
    assert_near(conics[0].periapsis(), conics[1].periapsis(), 1.0);
    assert_near(conics[0].apoapsis().unwrap(), conics[1].apoapsis().unwrap(), 1.0);
}

#[test]
fn the_trojans_swing_about_their_points_for_years() {
    let mut game = built_in("trojans");
    let leads = |game: &Game| -> Vec<f64> {
        let bearing = |position: DVec2| angle_of(position - game.body("Star").motion().position);
        let planet = bearing(game.body("Giant").motion().position);
        game.named_objects()
            .skip(2)
            .map(|rock| wrap_angle(bearing(rock.motion().position) - planet).to_degrees())
            .collect()
    };
    let first = leads(&game);
    let mut nearest = vec![180.0_f64; first.len()];
    for _ in 0..1000 {
        game.fly(86_400.0);
        for ((lead, first), nearest) in leads(&game).into_iter().zip(&first).zip(&mut nearest) {
            assert!(lead * first > 0.0 && (20.0..150.0).contains(&lead.abs()), "{first} went to {lead}");
            *nearest = nearest.min(lead.abs());
        }
    }
    assert!(nearest.iter().all(|&lead| lead < 60.0));
}

#[test]
fn the_cradle_keeps_its_totals() {
    let mut game = built_in("cradle");
    assert!(count(&game.fly(30.0), "impact") >= 6);
    let (before, after) = (game.starting_totals().unwrap(), game.totals());
    assert_near(after.momentum.distance(before.momentum), 0.0, 1e-9);
    assert_near(after.kinetic_energy, before.kinetic_energy, 1e-9);
}

#[test]
fn the_landing_left_alone_ends_in_a_wreck_near_the_site() {
    let mut game = built_in("landing");
    game.fly(48.0);
    assert!(game.ship("Wren").motion().position.x.abs() < 1000.0);
    assert_eq!(count(&game.fly(5.0), "destroyed"), 1);
}
