//! Placements, fields, and what is refused.

use periapse_game::{DVec2, Fault, FieldSpec, Game, Kind, Placement, RockSpec, SetupError};
use periapse_geometry::overlap;

use crate::rig::{EARTH, Flown, assert_near, scenario, start};

fn refusal(text: &str) -> SetupError {
    Game::new(&scenario(text)).err().expect("the scene was accepted")
}

#[test]
fn bodies_are_placed_in_any_order() {
    let game = start(&format!(
        r#"rock = [{{ name = "r", radius = 1, density = 1000, relative_to = "a", position = [0, 50], velocity = [1, 0] }}]
        craft = [
            {{ name = "a", class = "tug", docked = {{ to = "b", port = "west" }} }},
            {{ name = "b", class = "block", orbit = {{ around = "Earth", periapsis = 7e6, apoapsis = 9e6, clockwise = true }} }},
        ]
        {EARTH}"#
    ));
    let (rock, conic) = (game.body("r"), game.ship("b").orbit().unwrap().conic);
    assert_near(rock.motion().position.distance(DVec2::new(7e6 - 25.0, 50.0)), 0.0, 1e-8);
    assert!(rock.motion().velocity.y < -7000.0);
    assert_near(rock.inertia().unwrap(), 0.4 * 4_188.790_204_786, 1e-6);
    assert_near(conic.apoapsis().unwrap(), 9e6, 1e-3);
    assert_eq!(game.ship("b").docked_to(), Some(game.id("a")));
}

#[test]
fn a_flat_base_and_legs_both_start_just_touching_the_ground() {
    // On a disc of 13 m, feet 5 m to each side stand 12 m up; a flat base stands on the top.
    for (hull, height) in
        [("[[2, 5], [-2, 5], [-2, -5], [2, -5]]", 15.0), ("[[4, 0], [-2, 5], [1, 0], [-2, -5]]", 15.0)]
    {
        let game = start(&format!(
            r#"celestial = [{{ name = "Ball", gm = 1, radius = 13 }}]
            craft = [{{ name = "a", class = "stand", landed = {{ on = "Ball", angle_deg = 90 }} }}]
            class.stand = {{ hull = {hull}, dry_mass = 1 }}"#
        ));
        assert_near(game.ship("a").motion().position.y, height, 1e-9);
    }
}

#[test]
fn a_refusal_names_the_key_at_fault() {
    let craft = |keys: &str| format!(r#"craft = [{{ name = "a", class = "tug", {keys} }}]{EARTH}"#);
    let order =
        |keys: &str| format!("order = [{{ craft = \"a\", {keys} }}]\n{}", craft("position = [1e7, 0]"));
    for (text, path, words) in [
        (
            craft(r#"orbit = { around = "Erth", radius = 7e6 }"#),
            "craft[0].orbit.around",
            "no celestial named",
        ),
        (craft(r#"orbit = { around = "Earth", radius = 4e5 }"#), "craft[0].orbit", "a and Earth overlap"),
        (craft("position = [1e7, 0], propellant = 2001"), "craft[0].propellant", "from 0 to 2000 kg"),
        (craft(r#"relative_to = "a""#), "craft[0].relative_to", "a -> a"),
        (order(r#"do = "throttle", thrusters = { mian = 1 }"#), "order[0].thrusters.mian", "no thruster"),
        (order(r#"do = "land", target = "Mars""#), "order[0].target", "no body named"),
        (
            format!("rock = [{{ name = \"Earth\", radius = 1, mass = 1 }}]{EARTH}"),
            "rock[0].name",
            "used twice",
        ),
    ] {
        let error = refusal(&text);
        assert_eq!(error.path.to_string(), path);
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_long_chain_of_placements_is_followed_and_a_long_circle_refused() {
    let mut scene = scenario("title = \"chain\"");
    let link = |index: usize| {
        let placement =
            Placement::beside(format!("r{}", (index + 1) % 20_000), DVec2::new(2.0, 0.0), DVec2::ZERO);
        RockSpec::ball(format!("r{index}"), 1.0, 1.0, placement)
    };
    scene.rocks = (0..20_000).map(link).collect();
    assert!(
        matches!(Game::new(&scene).err().unwrap().fault, Fault::PlacedInACircle(names) if names.len() == 20_000)
    );
    scene.rocks[19_999].placement = Placement::default();
    assert_eq!(Game::new(&scene).expect("balls may touch").body("r0").motion().position.x, 39_998.0);
}

#[test]
fn a_field_keeps_its_ranges_overlaps_nothing_and_circles_like_its_centre() {
    let mut scene = scenario(&format!(
        r#"craft = [{{ name = "a", class = "block", orbit = {{ around = "Earth", radius = 7e6, clockwise = true }} }}]{EARTH}"#
    ));
    let size = DVec2::new(900.0, 600.0);
    scene.fields = vec![
        FieldSpec::new("a", size, 200, [7.0, 22.0], [700.0, 3000.0]),
        FieldSpec::new("a", size, 200, [2.0, 4.0], [700.0, 3000.0]),
    ];
    let game = Game::new(&scene).unwrap();
    let bodies: Vec<_> = game.objects().filter(|object| object.kind() != Kind::Celestial).collect();
    assert_eq!(bodies.len(), 401);
    for (index, rock) in bodies.iter().enumerate().skip(1) {
        let (motion, radius) = (rock.motion(), rock.radius());
        let density = rock.mass() / (4.0 / 3.0 * std::f64::consts::PI * radius * radius * radius);
        assert!((2.0..=22.0).contains(&radius) && (700.0..=3000.0).contains(&density), "{radius} {density}");
        assert!((motion.position - DVec2::new(7e6, 0.0)).abs().cmple(size / 2.0).all());
        assert!(rock.orbit().unwrap().conic.eccentricity() < 1e-12 && motion.velocity.y < 0.0);
        for other in &bodies[..index] {
            assert!(!overlap(
                rock.shape().unwrap(),
                motion.pose(),
                other.shape().unwrap(),
                other.motion().pose()
            ));
        }
    }
    assert_eq!(Game::new(&scene).unwrap().hash(), game.hash());
    scene.seed = 1;
    assert_ne!(Game::new(&scene).unwrap().totals().mass, game.totals().mass);
}

#[test]
fn a_field_that_cannot_fit_is_refused() {
    let field = |keys: &str| {
        format!(r#"field = [{{ center = "Earth", radius = [7, 22], density = [1, 2], {keys} }}]{EARTH}"#)
    };
    for keys in ["size = [100, 100], count = 500", "size = [1e6, 1e6], count = 9"] {
        assert_eq!(refusal(&field(keys)).path.to_string(), "field[0].count");
    }
    let mut scene = scenario(&field("size = [1e9, 1e9], count = 1"));
    scene.fields[0].count = u64::MAX;
    assert!(matches!(Game::new(&scene).err().unwrap().fault, Fault::OutOfRange { .. }));
}

#[test]
fn ammunition_that_would_swamp_the_dry_mass_is_refused() {
    let mut class =
        scenario(r#"craft = [{ name = "a", class = "interceptor" }]"#).classes["interceptor"].clone();
    assert_eq!(class.check(), Ok(()));
    class.weapons[0].mass = 1e20;
    assert_eq!(class.check().unwrap_err().path.to_string(), "weapon");
}

/// The distance and the polar angle in degrees of each rock, after checking that none overlaps another.
fn rocks_round_the_origin(game: &Game) -> Vec<(f64, f64)> {
    let rocks: Vec<_> = game.objects().filter(|object| object.kind() == Kind::Rock).collect();
    let circles: Vec<_> = rocks.iter().map(|rock| (rock.motion().position, rock.radius())).collect();
    for (index, a) in circles.iter().enumerate() {
        assert!(circles[..index].iter().all(|b| a.0.distance(b.0) > a.1 + b.1));
    }
    circles.iter().map(|&(at, _)| (at.length(), periapse_geometry::angle_of(at).to_degrees())).collect()
}

#[test]
fn crowded_arcs_and_annuli_stay_in_bounds_and_overlap_nothing_across_their_seams() {
    for (seed, arc) in [360.0, 359.9, 200.0, 25.0].into_iter().cycle().take(24).enumerate() {
        let field = |count: f64| {
            format!(
                "{{ center = 'P', annulus = {{ inner = 60, outer = 260, arc_deg = {arc} }}, count = {}, \
                 radius = [1, 12], density = 1000 }}",
                (count * arc / 360.0).ceil()
            )
        };
        let game = start(&format!(
            "seed = {seed}\nfield = [{}, {}]\ncelestial = [{{ name = 'P', gm = 50, radius = 40, spin_deg_s = -1 }}]",
            field(200.0),
            field(60.0)
        ));
        let rocks = rocks_round_the_origin(&game);
        assert!(
            rocks.iter().all(|&(radius, angle)| (60.0..=260.0).contains(&radius) && angle.abs() <= arc / 2.0)
        );
        assert!(rocks.iter().any(|rock| rock.1 > arc / 4.0) && rocks.iter().any(|rock| rock.1 < -arc / 4.0));
        for conic in game.objects().filter_map(|rock| Some(rock.orbit()?.conic)) {
            assert!(conic.eccentricity() < 1e-9 && conic.sense() < 0.0);
        }
    }
}

#[test]
fn an_arc_lies_about_its_centre_and_thins_out_towards_soft_edges() {
    let game = start(&format!(
        r#"craft = [{{ name = "a", class = "tug", orbit = {{ around = "Earth", radius = 8e6, angle_deg = 100 }} }}]
        [[field]]
        center = "a"
        annulus = {{ inner = 7.9e6, outer = 8.1e6, arc_deg = 10 }}
        soft_edge = 0.5
        count = 4000
        radius = 5
        density = 1000
        {EARTH}"#
    ));
    let rocks = rocks_round_the_origin(&game);
    type Way = fn(&(f64, f64)) -> f64;
    let ways: [Way; 2] = [|rock| (rock.0 - 8e6).abs() / 1e5, |rock| (rock.1 - 100.0).abs() / 5.0];
    for way_out in ways {
        let share = |from: f64| rocks.iter().filter(|rock| way_out(rock) > from).count() as f64 / 4000.0;
        // The integral of smoothstep over the outer half, and the outer half of that, against the whole.
        assert_near(share(0.5), 1.0 / 3.0, 0.03);
        assert_near(share(0.75), 1.0 / 16.0, 0.015);
        assert_eq!(share(1.0), 0.0);
    }
}
