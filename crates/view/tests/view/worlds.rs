//! How celestials are drawn, from the whole globe to the ground.

use periapse_canvas::{Canvas, Color, DVec2, Segment, dvec2};
use periapse_game::{Game, Placement, RockSpec, Scenario};
use periapse_scene::{Source, worlds};
use periapse_view::{Palette, Status, View};

const MOST_SEGMENTS: usize = 10_000;

fn scenario(toml: &str) -> Scenario {
    let Source::Scene(scene) = Source::from_bytes("test.toml", toml.as_bytes()).unwrap() else { panic!() };
    scene.scenario
}

/// The first celestial with no instruments over it, seen about its centre or about its ground at an angle, which
/// is turned to the top.
fn picture(scenario: &Scenario, angle_deg: Option<f64>, span: f64, [width, height]: [u32; 2]) -> Canvas {
    let mut scenario = scenario.clone();
    scenario.view.span = Some(span);
    if let Some(angle_deg) = angle_deg {
        scenario.celestials[0].placement.heading_deg = 90.0 - angle_deg;
        let game = Game::new(&scenario).unwrap();
        let (id, _) = game.world().celestials().next().unwrap();
        let eye = DVec2::Y * (game.world().ephemeris().ground_radius(id, DVec2::Y * 1e10) + 0.5);
        scenario.rocks.push(RockSpec::ball("Eye", 0.001, 1.0, Placement::at(eye, DVec2::ZERO)));
        scenario.view.follow = Some("Eye".into());
    }
    let (game, mut canvas, mut status) =
        (Game::new(&scenario).unwrap(), Canvas::new(width, height), Status::default());
    status.backdrop = true;
    View::new(&game).draw(&mut canvas, &game, &status);
    canvas
}

fn middle(segment: &Segment) -> DVec2 {
    dvec2((segment.from[0] + segment.to[0]).into(), (segment.from[1] + segment.to[1]).into()) / 2.0
}

fn in_colour(canvas: &Canvas, color: Color) -> impl Iterator<Item = &Segment> {
    canvas.segments().iter().filter(move |segment| segment.color[..3] == color.0[..3])
}

#[test]
fn a_surface_at_any_zoom_takes_under_ten_thousand_segments() {
    let catalogue = worlds().map(|world| format!("world = '{}'", world.name));
    let unadorned = [
        "gm = 1e12\nradius = 1e6",
        "gm = 1e17\nradius = 7e7",
        "gm = 1e14\nradius = 5e6\natmosphere.density = [[0, 1], [1e5, 1e-7]]\nterrain.relief = 9e3",
        "gm = 1\nradius = 900\nterrain.relief = 400",
    ];
    for keys in catalogue.chain(unadorned.map(|keys| format!("name = 'Plain'\n{keys}"))) {
        let scenario = scenario(&format!("[[celestial]]\n{keys}"));
        let radius = scenario.celestials[0].radius;
        // Closely through the zooms at which the globe fills the screen, and then in strides down to a metre or two.
        let globes = (0..28).map(|step| 8.0 * radius / 1.2_f64.powi(step));
        let grounds = (0..).map(|step| radius / 20.0 / 2_f64.powi(step)).take_while(|&span| span > 2.0);
        let mut most = (0, 0.0, None, [0; 2]);
        for (index, span) in globes.chain(grounds).enumerate() {
            let size = [[3840, 2160], [3440, 1440]][index % 2];
            for angle in [None, Some(90.0), Some(255.0)].into_iter().filter(|at| at.is_some() || index < 28) {
                let count = picture(&scenario, angle, span, size).segments().len();
                most = if count > most.0 { (count, span, angle, size) } else { most };
            }
        }
        println!("{most:?} {keys:?}");
        assert!((1000..MOST_SEGMENTS).contains(&most.0), "{most:?} for {keys}");
    }
}

#[test]
fn the_bright_line_is_the_solid_ground_and_no_star_shows_through_it() {
    let moon = scenario("[[celestial]]\nworld = 'moon'\ncolour = '#fe0102'");
    let game = Game::new(&moon).unwrap();
    let terrain = game.world().ephemeris().terrain(game.world().celestials().next().unwrap().0).unwrap();
    for span in [30.0, 600.0, 5e3, 6e4] {
        let (canvas, angle) = (picture(&moon, Some(255.03), span, [1280, 720]), 255.03_f64.to_radians());
        let above_ground = |pixel: DVec2| {
            let offset = (pixel - dvec2(640.0, 360.0)) * dvec2(1.0, -1.0) * span / 720.0;
            let point = DVec2::Y * (terrain.radius() + terrain.height(angle) + 0.5) + offset;
            let ground = terrain.radius() + terrain.height(angle + DVec2::Y.angle_to(point));
            (point.length() - ground) * 720.0 / span
        };
        let bright: Vec<_> =
            in_colour(&canvas, Color::rgb(254, 1, 2)).filter(|line| line.color[3] > 190).collect();
        assert!(
            bright
                .iter()
                .map(|line| (line.to[0] - line.from[0]).hypot(line.to[1] - line.from[1]))
                .sum::<f32>()
                > 720.0,
            "{span}"
        );
        assert!(bright.iter().all(|line| above_ground(middle(line)).abs() < 1.5), "{span}");
        let stars: Vec<_> = in_colour(&canvas, Palette::STANDARD.text).map(middle).collect();
        assert!(stars.len() > 20 && stars.iter().all(|&star| above_ground(star) > -1.5), "{span}");
    }
}

#[test]
fn the_grid_stops_at_a_mountain() {
    let mut screen = crate::screen::Screen::scene(
        "view = { span = 1440, fixed = true }\n[[celestial]]\nname = 'A'\ngm = 0\nradius = 1e6\nposition = [0, -1e6]\n\
         terrain.profile = [[89.97, 0], [90, 500], [90.03, 0]]",
    );
    screen.draw();
    // Two metres to a pixel, and the peak in the middle.
    let lines = in_colour(&screen.canvas, Palette::STANDARD.faint).filter(|line| line.color[3] < 110);
    let depths: Vec<_> = lines
        .flat_map(|line| [line.from, line.to])
        .map(|[x, y]| y - (110.0 + 250.0 * ((x - 640.0).abs() / 261.8).min(1.0)))
        .collect();
    assert!(
        depths.iter().all(|&depth| depth < 1.5)
            && depths.iter().filter(|depth| depth.abs() < 1.5).count() > 20
    );
}

#[test]
fn a_needle_narrower_than_a_pixel_is_drawn() {
    let world = scenario(
        "[[celestial]]\nname = 'A'\ngm = 0\nradius = 1e6\ncolour = '#fe0102'\n\
         terrain.profile = [[90.1, 0], [90.1001, 5000], [90.1002, 0]]",
    );
    let canvas = picture(&world, Some(90.0), 36e3, [1280, 720]);
    let tip = in_colour(&canvas, Color::rgb(254, 1, 2)).map(|line| line.to[1]).fold(f32::MAX, f32::min);
    assert!((tip - 260.0).abs() < 15.0, "{tip}");
}

#[test]
fn night_is_away_from_the_star() {
    for (angle_deg, sunward) in [(0, -1.0), (180, 1.0)] {
        let scene = scenario(&format!(
            "[[celestial]]\nworld = 'venus'\norbit = {{ around = 'Sun', radius = 1e11, angle_deg = {angle_deg} }}\n\
             [[celestial]]\nworld = 'sun'"
        ));
        let canvas = picture(&scene, None, 15e6, [1280, 720]);
        let light = |side: f64| -> f64 {
            let lines = canvas.segments().iter().filter(|line| (middle(line).x - 640.0) * side > 170.0);
            lines.map(|line| f64::from(line.color[3]) * f64::from((line.to[0] - line.from[0]).abs())).sum()
        };
        assert!(light(sunward) > 3.0 * light(-sunward));
    }
}

#[test]
fn an_unadorned_world_takes_its_art_from_the_seed_and_a_written_one_does_not() {
    let drawn = |seed: u32, keys: &str| {
        picture(&scenario(&format!("seed = {seed}\n[[celestial]]\n{keys}")), None, 4e6, [1280, 720])
            .segments()
            .to_vec()
    };
    let plain = "name = 'A'\ngm = 1e12\nradius = 1.5e6";
    assert!(drawn(1, plain) == drawn(1, plain) && drawn(1, plain) != drawn(2, plain));
    assert!(drawn(1, "world = 'moon'") == drawn(2, "world = 'moon'"));
}

#[test]
fn art_and_sizes_at_their_limits_are_drawn_without_fault() {
    let art = "[celestial.art]\nface = [360, -90]\ncraters = [[0, -90, 60], [0, -89, 0.01]]\nscattered_craters = 400\n\
               [[celestial.art.marking]]\nragged_deg = 20\nbands = [[-90, 90]]\nspots = [[-360, -90, 60]]\n\
               regions = [[[-360, -90], [360, 90], [360, -90]], [[1, 1], [1, 1], [1, 1]]]\nlines = [[[0, -90], [0, -90]]]";
    for radius in [1e-3, 1.0, 1e9] {
        let air = "atmosphere.density = [[0, 1e-20], [1, 1e3]]";
        let world = scenario(&format!("[[celestial]]\nname = 'A'\ngm = 0\nradius = {radius}\n{air}\n{art}"));
        for (angle, span) in [(None, 3.0 * radius), (None, 2.0), (Some(10.0), 2.0), (Some(10.0), 3e13)] {
            let canvas = picture(&world, angle, span, [800, 600]);
            assert!(canvas.segments().iter().all(|line| middle(line).is_finite()));
        }
    }
}

/// The light of the dots in a part of the picture, but for the stars.
fn light_of_dots(canvas: &Canvas, is_in: impl Fn(DVec2) -> bool) -> f64 {
    let is_star = |dot: &Segment| dot.color[..3] == Palette::STANDARD.text.0[..3];
    let dots =
        canvas.segments().iter().filter(|dot| dot.from == dot.to && !is_star(dot) && is_in(middle(dot)));
    dots.map(|dot| f64::from(dot.color[3])).sum()
}

fn in_the_ring(field: &str) -> Scenario {
    scenario(&format!(
        r#"celestial = [{{ world = "saturn", without = ["atmosphere"], position = [0, 0] }}]
        craft = [{{ name = "a", class = "shuttle", orbit = {{ around = "Saturn", radius = 1.1e8, angle_deg = 90 }} }}]
        field = [{{ center = "a", radius = [7, 22], density = 900, {field} }}]"#
    ))
}

#[test]
fn a_ring_is_as_bright_beyond_the_end_of_a_field_as_within_it() {
    let scenario = in_the_ring("size = [12e4, 3e5], count = 60000");
    for span in [150e3, 300e3] {
        let canvas = picture(&scenario, None, span, [1280, 720]);
        let between = |least: f64, most: f64| {
            light_of_dots(&canvas, |at| (least..most).contains(&((at.x - 640.0).abs() * span / 720.0)))
        };
        let ratio = between(15e3, 55e3) / between(65e3, 105e3);
        assert!((0.85..1.15).contains(&ratio), "{span}: {ratio}");
    }
}

#[test]
fn near_the_ship_and_among_outlines_every_speck_of_a_ring_is_a_rock() {
    let scenario = in_the_ring("size = [9, 9], count = 0");
    let mut bare = scenario.clone();
    bare.celestials[0].appearance.rings.clear();
    let adds_light = |span: f64, within: f64| {
        let is_in = |at: DVec2| at.distance(dvec2(640.0, 360.0)) * span / 720.0 < within;
        let [with, without] =
            [&scenario, &bare].map(|each| light_of_dots(&picture(each, None, span, [1280, 720]), is_in));
        with > without
    };
    assert!(!adds_light(10e3, f64::INFINITY) && !adds_light(36e3, 2e3) && adds_light(36e3, 10e3));
}
