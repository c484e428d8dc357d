use periapse_canvas::{Canvas, DVec2, Rect, TextStyle};
use periapse_scene::{BuiltInKind, Source, built_ins};
use periapse_view::{Action, Palette, Playback, Style, blueprint};

use crate::screen::Screen;

pub(crate) const SIZES: [(u32, u32); 6] =
    [(800, 600), (1024, 600), (1280, 720), (900, 1600), (1920, 1080), (3840, 2160)];

#[track_caller]
pub(crate) fn assert_legible(canvas: &Canvas, what: &str, may_elide: bool) {
    let texts: Vec<_> = canvas.texts().filter(|(text, _)| !text.is_empty()).collect();
    let size = canvas.size();
    for (index, (text, area)) in texts.iter().enumerate() {
        assert!(canvas.bounds().encloses(*area), "{what} at {size}: “{text}” is cut by the edge");
        assert!(may_elide || !text.contains('…'), "{what} at {size}: “{text}” is cut short");
        assert!(
            text.chars().all(TextStyle::has_glyph),
            "{what}: “{text}” has a character that the font lacks"
        );
        for (other, other_area) in &texts[..index] {
            // A line's box has some air above and below its letters, which a neighbour may share.
            let air = area.size().y.min(other_area.size().y) / 8.0;
            let letters = Rect::new(area.min + air * DVec2::Y, area.max - air * DVec2::Y);
            assert!(!letters.overlaps(*other_area), "{what} at {size}: “{text}” overlaps “{other}”");
        }
    }
    let numbers = canvas.segments().iter().flat_map(|segment| [segment.from, segment.to]).flatten();
    assert!(numbers.into_iter().all(f32::is_finite), "{what} at {size}");
}

#[track_caller]
pub(crate) fn assert_legible_at_every_size(screen: &mut Screen, what: &str, may_elide: bool) {
    for (width, height) in SIZES {
        screen.resize(width, height);
        assert_legible(&screen.canvas, what, may_elide);
    }
}

#[test]
fn no_text_overlaps_or_is_cut_in_any_scene() {
    for scene in built_ins()
        .filter(|file| !matches!(file.kind, BuiltInKind::Class | BuiltInKind::Design) && file.name != "ring")
    {
        let mut screen = Screen::built_in(scene.name);
        assert_legible_at_every_size(&mut screen, scene.name, false);
        for action in [
            Action::NextTarget,
            Action::FollowStation,
            Action::Diagnostics,
            Action::Missiles,
            Action::Map,
            Action::Help,
        ] {
            screen.press(action);
            assert_legible_at_every_size(&mut screen, &format!("{} after {action:?}", scene.name), false);
        }
    }
}

#[test]
fn long_names_keys_and_messages_give_way_at_any_scale() {
    let name = "Международная космическая станция имени Константина Эдуардовича Циолковского";
    let mut screen = Screen::scene(&format!(
        r#"celestial = [{{ name = "{name} 1", gm = 4e14, radius = 6.4e6 }}]
        craft = [{{ name = "{name} 2", class = "shuttle", orbit = {{ around = "{name} 1", radius = 6.8e6 }} }},
                 {{ name = "{name} 3", class = "depot", relative_to = "{name} 2", position = [150, 0] }}]"#
    ));
    screen.view.keys = Action::ALL.iter().map(|&action| (action, "Numpad Multiply".into())).collect();
    screen.view.error(Some(format!("{name}\n").repeat(40)));
    screen.view.notice(name.repeat(20));
    screen.status.playback = Some(Playback { start: 0, end: u64::MAX, events: &[] });
    for action in [Action::NextTarget, Action::Diagnostics, Action::Map, Action::Help] {
        screen.press(action);
        for scale in [0.5, 1.0, 3.0] {
            let style = &mut screen.view.style;
            (style.scale, style.line_width, style.palette) = (scale, 2.0, Palette::COLOR_BLIND);
            assert_legible_at_every_size(&mut screen, &format!("{action:?} at scale {scale}"), true);
        }
    }
}

#[test]
fn a_window_of_any_size_is_survived() {
    let mut screen = Screen::built_in("rendezvous");
    for action in [Action::Ports, Action::Map, Action::Help] {
        screen.press(action);
        for (width, height) in [(0, 0), (1, 1), (3, 900), (5000, 2), (320, 200), (16384, 16384)] {
            screen.resize(width, height);
            assert!(screen.canvas.segments().len() < 100_000, "{width}x{height}");
        }
    }
}

#[test]
fn every_class_has_a_legible_blueprint() {
    for file in built_ins().filter(|file| matches!(file.kind, BuiltInKind::Class | BuiltInKind::Design)) {
        let Ok(Source::Class(file)) = Source::open(file.name) else { panic!("{} is no class", file.name) };
        for (width, height) in SIZES {
            let mut canvas = Canvas::new(width, height);
            blueprint(&mut canvas, &file.name, &file.class, &Style::default());
            assert_legible(&canvas, &file.name, false);
            assert!(canvas.texts().any(|(text, _)| text == "Dry"));
        }
    }
}
