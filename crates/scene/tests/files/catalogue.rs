//! The catalogue of worlds, and art.

use periapse_game::{CelestialSpec, Conic, DVec2, Game, Place, ticks_in};
use periapse_scene::{Save, Source, built_in_world, worlds};

use crate::refusals::assert_refused;
use crate::{scenario, start};

fn world(name: &str, more: &str) -> String {
    format!("[[celestial]]\nworld = '{name}'\n{more}\n")
}

fn taken(name: &str, more: &str) -> CelestialSpec {
    scenario(world(name, more)).celestials.remove(0)
}

fn conic(game: &Game, name: &str, parent: &str) -> Conic {
    let [body, parent] = [name, parent].map(|name| game.find(name).unwrap());
    let (own, other) = (body.motion(), parent.motion());
    let gm = CelestialSpec::G * (body.mass() + parent.mass());
    Conic::new(gm, own.position - other.position, own.velocity - other.velocity)
}

#[test]
fn every_world_starts_alone_at_the_origin_and_is_the_same_under_any_seed() {
    for each in worlds() {
        let [first, second] =
            [1, 2].map(|seed| start(format!("seed = {seed}\n{}", world(each.name, ""))).unwrap());
        let body = first.celestials().next().unwrap();
        assert_eq!((body.motion().position, body.name().unwrap()), (DVec2::ZERO, &*each.heading().0));
        assert!(body.appearance().unwrap().art.is_some() && !each.heading().1.is_empty(), "{}", each.name);
        let ground =
            |game: &Game| game.world().ephemeris().ground_radius(body.id().celestial().unwrap(), DVec2::ONE);
        assert_eq!(ground(&first), ground(&second), "{}", each.name);
    }
    let airy: Vec<_> =
        worlds().map(|each| each.name).filter(|name| taken(name, "").atmosphere.is_some()).collect();
    assert_eq!(airy, ["venus", "earth", "mars", "jupiter", "saturn", "titan", "uranus", "neptune"]);
}

#[test]
fn an_exported_world_means_what_its_name_does() {
    let pasted = world("sun", "") + built_in_world("mars").unwrap().text.split_once('\n').unwrap().1;
    assert_eq!(scenario(pasted).celestials, scenario(world("sun", "") + &world("mars", "")).celestials);
    assert!(built_in_world("marz").unwrap_err().to_string().contains("mean `mars`"));
}

#[test]
fn a_scenes_keys_replace_the_catalogues_and_its_sites_add_by_name() {
    let plain = taken("moon", "");
    let own = taken(
        "moon",
        "name = 'Luna'\nmass = 1e22\nterrain = { relief = 9 }\n\
         site = [{ name = 'Tycho', angle_deg = 5 }, { name = 'Farside', angle_deg = 200 }]",
    );
    assert_eq!((&*own.name, own.gm, own.radius), ("Luna", 1e22 * CelestialSpec::G, plain.radius));
    assert_eq!(
        (own.placement.spin_deg_s, &own.appearance.art),
        (plain.placement.spin_deg_s, &plain.appearance.art)
    );
    assert!(own.terrain.is_some_and(|terrain| terrain.relief == 9.0 && terrain.profile.is_empty()));
    let sites: Vec<_> = own.appearance.sites.iter().map(|site| (&*site.name, site.angle_deg)).collect();
    assert_eq!(sites, [("Tycho", 5.0), ("Farside", 200.0), ("Tranquillity", 90.0)]);
    assert_eq!(own.structures, plain.structures);
}

#[test]
fn what_is_left_out_takes_what_stood_on_it() {
    let bare = taken("earth", "without = ['atmosphere', 'terrain']");
    assert!(bare.atmosphere.is_none() && bare.terrain.is_none() && bare.structures.is_empty());
    assert!(bare.appearance.art.is_some() && bare.appearance.sites.len() == 1);
    let unbuilt = taken("earth", "without = ['Pad']");
    assert!(
        unbuilt.terrain.is_some() && unbuilt.appearance.sites.is_empty() && unbuilt.structures.is_empty()
    );
    assert!(taken("saturn", "without = ['ring']").appearance.rings.is_empty());
}

#[test]
fn a_moon_follows_its_parent_through_a_new_name_unless_the_scene_places_it() {
    let earth = world("earth", "name = 'Terra'");
    let orbit = conic(&start(world("moon", "") + &earth).unwrap(), "Moon", "Terra");
    assert!(
        (orbit.periapsis() - 363_300e3).abs() < 1.0 && (orbit.apoapsis().unwrap() - 405_500e3).abs() < 1.0
    );
    let placed = scenario(world("moon", "position = [4e8, 0]") + &earth).celestials.remove(0);
    assert!(matches!(placed.placement.place, Place::Free { position, .. } if position.x == 4e8));
}

#[test]
fn an_anomaly_starts_a_body_further_along_the_same_ellipse() {
    for (clockwise, bearing) in [(false, 140_f64), (true, -80.0)] {
        let rock = format!(
            "[[rock]]\nname = 'A'\nradius = 1\nmass = 1\norbit = {{ around = 'Earth', periapsis = 8e6, apoapsis = 3e7, \
             angle_deg = 30, anomaly_deg = 110, clockwise = {clockwise} }}"
        );
        let orbit = conic(&start(world("earth", "") + &rock).unwrap(), "A", "Earth");
        let is_along = |way: DVec2, degrees: f64| {
            way.normalize().distance(DVec2::from_angle(degrees.to_radians())) < 1e-12
        };
        assert!((orbit.periapsis() - 8e6).abs() < 1e-6 && (orbit.apoapsis().unwrap() - 3e7).abs() < 1e-6);
        assert!(is_along(orbit.periapsis_direction(), 30.0) && is_along(orbit.state().position, bearing));
        assert!(orbit.state().range_rate() > 0.0);
    }
}

#[test]
fn the_pad_has_a_clear_sky_and_sea_downrange_and_tycho_has_walls() {
    let game = start(world("earth", "") + &world("moon", "")).unwrap();
    let [earth, moon] = [0, 1].map(|index| {
        game.world().ephemeris().terrain(game.world().celestials().nth(index).unwrap().0).unwrap()
    });
    let top = |x: f64| earth.radius_under(DVec2::new(x, 7e6)) - earth.radius();
    assert!([-13.0, -6.0, 6.0, 13.0].into_iter().all(|x| (top(x) - top(0.0)).abs() < 0.01) && top(0.0) > 2.0);
    assert!(top(17.0 * 7.0 / 6.371) > top(0.0) + 50.0);
    assert!((1..200).all(|step| earth.height((90.01 + f64::from(step)).to_radians()) == 0.0));

    let height = |degrees: f64, metres: f64| moon.height(degrees.to_radians() + metres / moon.radius());
    assert!(height(90.0, 0.0).abs() < 0.01);
    assert!([-1900.0, 1900.0].into_iter().all(|rim| height(255.0, rim) > height(255.0, 0.0) + 1000.0));
}

#[test]
fn solar_has_every_world_and_its_moons_keep_their_orbits() {
    let mut game = Source::open("solar").unwrap().into_game().unwrap();
    assert_eq!(game.celestials().count(), worlds().count());
    game.advance_until(ticks_in(30.0 * 86_400.0));
    for spec in &game.scenario().celestials[1..] {
        let Place::OnEllipse { around, periapsis, apoapsis, .. } = &spec.placement.place else {
            panic!("{}", spec.name)
        };
        let axis = conic(&game, &spec.name, around).semi_major_axis().unwrap();
        assert!((2.0 * axis / (periapsis + apoapsis) - 1.0).abs() < 0.025, "{}", spec.name);
    }
    assert!(game.fleet().all(|craft| craft.hp() == craft.class().hp));
}

#[test]
fn a_save_keeps_the_art_of_every_world() {
    let game = Source::open("solar").unwrap().into_game().unwrap();
    let loaded = start(Save::new(game.clone()).to_bytes()).unwrap();
    assert!(loaded.scenario() == game.scenario());
}

#[test]
fn slips_in_taking_a_world_are_explained() {
    assert_refused(world("eart", ""), 2, &["no such world", "mean `earth`"]);
    assert_refused(world("earth", "without = ['atmosfere']"), 3, &["atmosfere", "mean `atmosphere`"]);
    assert_refused(
        "[[celestial]]\nname = 'A'\ngm = 1\nradius = 1\nwithout = ['art']",
        5,
        &["without", "world"],
    );
    assert_refused("[[celestial]]\nname = 'A'\ngm = 1", 1, &["needs the key `radius`"]);
    // The fault is in the file's second structure, whatever the world brings.
    let structure =
        |site| format!("[[celestial.structure]]\nsite = '{site}'\nhull = [[40, 0], [41, 0], [40, 1]]\n");
    assert_refused(world("earth", &(structure("Pad") + &structure("Pod"))), 7, &["Pod", "mean `Pad`"]);
}

#[test]
fn bad_art_is_refused_at_its_line() {
    let marking = |keys: &str| world("moon", &format!("[[celestial.art.marking]]\n{keys}"));
    assert_refused(marking("regions = [[[0, 0], [9, 9],\n[0, 95]]]"), 5, &["latitude 95", "-90 to 90"]);
    assert_refused(marking("regions = [[[0, 0], [9, 9]]]"), 4, &["at least 3 points"]);
    assert_refused(marking("spots = [[0, 0]]"), 4, &["entry 1", "radius"]);
    assert_refused(marking("spots = [[0, 0, -2]]"), 4, &["radius -2"]);
    assert_refused(marking("bands = [[20, 10]]"), 4, &["swapped"]);
    assert_refused(marking("shade = 0.5"), 3, &["needs `regions`"]);
    let scribble = |points: &str, times| marking(&format!("lines = [[\n{}]]", points.repeat(times)));
    assert!(start(scribble("[0, -90], [1, 90],\n", 300)).err().unwrap().to_string().contains("degrees long"));
    assert!(start(scribble("[0, 0],\n", 8001)).err().unwrap().to_string().contains("limit is 8000"));
}
