use periapse_canvas::{DVec2, dvec2};
use periapse_view::{Action, Button, Palette, Pointer};

use crate::screen::Screen;

const MIDDLE: DVec2 = dvec2(640.0, 360.0);

/// A shuttle and a ball 20 m from it, which move together.
fn pair(position: &str, velocity: &str) -> Screen {
    Screen::scene(&format!(
        r#"view = {{ span = 72 }}
        craft = [{{ name = "Wren", class = "shuttle", position = {position}, velocity = {velocity} }}]
        rock = [{{ name = "ball", radius = 1, mass = 1, relative_to = "Wren", position = [20, 0] }}]"#
    ))
}

/// The box round the ball, which is the only thing in the rocks' colour outside the panels.
fn ball(screen: &Screen) -> (DVec2, f64) {
    let mut points = screen.points_in(Palette::STANDARD.rock);
    let label = screen.place_of("ball").grow(1.0);
    points.retain(|point| point.x < 1030.0 && !label.contains(*point));
    let (least, most) =
        points.iter().fold((DVec2::MAX, DVec2::MIN), |(a, b), &point| (a.min(point), b.max(point)));
    (least.midpoint(most), (most.x - least.x) / 2.0)
}

#[test]
fn nothing_jitters_at_the_closest_zoom_ten_au_out() {
    let mut screen = Screen::scene(
        r#"view = { span = 2, follow = "ball" }
        rock = [{ name = "ball", radius = 0.5, mass = 1, position = [1.496e12, 3e11], velocity = [9000, 4000] }]"#,
    );
    let (first, radius) = ball(&screen);
    assert!(first.distance(MIDDLE) < 0.3 && (radius - 180.0).abs() < 0.3);
    for frame in 0..50 {
        screen.status.fraction = f64::from(frame % 5) / 5.0;
        screen.run(1.0 / 120.0);
        assert_eq!(ball(&screen).0, first);
    }
}

#[test]
fn a_neighbour_keeps_its_place_far_out_and_between_ticks() {
    let mut screen = pair("[1.496e12, 0]", "[9000, 4000]");
    for frame in 0..20 {
        screen.status.fraction = f64::from(frame % 4) / 4.0;
        screen.run(1.0 / 120.0);
        assert!(ball(&screen).0.distance(MIDDLE + dvec2(200.0, 0.0)) < 0.3);
    }
}

#[test]
fn motion_is_drawn_between_ticks() {
    let mut screen = Screen::scene(
        r#"view = { span = 72 }
        craft = [{ name = "Wren", class = "shuttle" }]
        rock = [{ name = "ball", radius = 1, mass = 1, position = [20, 0], velocity = [0, 120] }]"#,
    );
    let before = ball(&screen).0;
    screen.status.fraction = 0.5;
    screen.draw();
    assert!((ball(&screen).0 - before).distance(dvec2(0.0, -5.0)) < 0.01);
}

#[test]
fn a_dragged_camera_zooms_about_the_pointer_and_can_go_home() {
    let mut screen = pair("[0, 0]", "[0, 0]");
    screen.drag(Button::Right, MIDDLE, MIDDLE + dvec2(-100.0, 50.0));
    let (at, radius) = ball(&screen);
    assert!(at.distance(MIDDLE + dvec2(100.0, 50.0)) < 0.3);
    screen.mouse(&[Pointer::Moved(at), Pointer::Wheel(2.0)]);
    assert!(ball(&screen).0.distance(at) < 0.5 && ball(&screen).1 > 1.9 * radius);
    screen.press(Action::FollowShip);
    assert!((ball(&screen).1 / radius - 1.0).abs() < 0.01);
    assert!(ball(&screen).0.distance(MIDDLE + dvec2(200.0, 0.0)) < 0.3);
}

#[test]
fn a_free_camera_keeps_up_with_the_orbit() {
    let mut screen = Screen::built_in("orbit");
    screen.press(Action::ToggleFollow);
    screen.run(60.0);
    assert!(screen.points_in(Palette::STANDARD.ship).iter().any(|point| point.distance(MIDDLE) < 60.0));
}

#[test]
fn the_wheel_zooms_the_radar_while_the_pointer_is_on_it() {
    let mut screen = pair("[0, 0]", "[0, 0]");
    let scale = |screen: &Screen| {
        screen.canvas.texts().find(|(text, _)| text.ends_with("a pixel")).unwrap().0.to_owned()
    };
    let before = (ball(&screen), scale(&screen));
    screen.mouse(&[Pointer::Moved(dvec2(1160.0, 100.0)), Pointer::Wheel(-3.0)]);
    assert_eq!(ball(&screen), before.0);
    assert_ne!(scale(&screen), before.1);
}

#[test]
fn drawing_costs_what_is_visible_at_every_zoom() {
    let field = |count: u32| {
        let side = f64::from(count).sqrt() * 250.0;
        Screen::scene(&format!(
            r#"view = {{ span = 1000, radar_span = 2000 }}
            craft = [{{ name = "Wren", class = "shuttle" }}]
            field = [{{ center = "Wren", size = [{side}, {side}], count = {count}, radius = [7, 22], density = [700, 3000] }}]"#
        ))
    };
    let (few, mut many) = (field(400), field(60_000));
    assert!(many.canvas.segments().len() < few.canvas.segments().len() + 1000);
    let in_sight =
        |rock: &periapse_game::Object<'_>| rock.motion().position.abs().cmplt(dvec2(500.0, 400.0)).all();
    let drawn = many.points_in(Palette::STANDARD.rock);
    for rock in many.game.objects().filter(in_sight).filter(|rock| rock.craft().is_none()) {
        let at = MIDDLE + rock.motion().position * dvec2(0.72, -0.72);
        let is_covered = many.canvas.texts().any(|(_, area)| area.grow(30.0).contains(at));
        assert!(is_covered || drawn.iter().any(|point| point.distance(at) < 20.0), "no rock at {at}");
    }
    for _ in 0..16 {
        many.mouse(&[Pointer::Wheel(-2.0)]);
        let drawn = many.points_in(Palette::STANDARD.rock).len() / 2;
        assert!((1..30_000).contains(&drawn), "{drawn}");
    }
}

#[test]
fn a_scene_with_no_craft_opens_on_rocks_that_their_celestial_would_dwarf() {
    let width_of_rocks = |apart: f64| {
        let screen = Screen::scene(&format!(
            r#"celestial = [{{ name = "Moon", gm = 4.9e12, radius = 1.7e6 }}]
            rock = [
                {{ radius = 1, mass = 1, position = [{}, 1.8e6] }},
                {{ radius = 1, mass = 1, position = [0, 1.8e6] }},
                {{ radius = 1, mass = 1, position = [{apart}, 1.8e6] }},
            ]"#,
            -apart
        ));
        let points = screen.points_in(Palette::STANDARD.rock);
        let across = points.iter().map(|point| point.x).filter(|&x| x < 1030.0);
        across.fold(MIDDLE.x, f64::max) - MIDDLE.x
    };
    // They reach a third of the screen's height to either side.
    assert!((width_of_rocks(20.0) - 240.0).abs() < 2.0);
    // Those that lie round much of the Moon are shown with it.
    assert!(width_of_rocks(2e6) < 60.0);
}
