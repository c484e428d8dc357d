//! The page of keys and signs.

use glam::{DVec2, dvec2};
use periapse_canvas::{Align, Canvas, Rect};
use periapse_widgets::{TEXT_SIZE, frame};

use crate::Action::{self, *};
use crate::{KeyNames, Theme, symbols};

/// The page's size in layout units. It fits the smallest window.
const PAGE: DVec2 = DVec2::new(772.0, 568.0);

enum Entry {
    Heading(&'static str),
    Key(Action),
    Keys(&'static [Action], &'static str),
    /// What is no key, and what it means.
    Other(&'static str, &'static str),
}
use Entry::{Heading, Key, Keys, Other};

const LEFT: &[Entry] = &[
    Heading("FLYING"),
    Keys(&[Forward, Backward], "Main engines, reverse"),
    Keys(&[TurnLeft, TurnRight], "Turn left, right"),
    Keys(&[SlideLeft, SlideRight], "Slide left, right"),
    Keys(&[ThrustersOnly], "With those: thrusters only"),
    Keys(&[ThrottleUp, ThrottleDown], "A throttle that stays set"),
    Key(ThrottleToggle),
    Key(Stop),
    Key(Stage),
    Key(Parachute),
    Heading("ASSISTANCE"),
    Keys(&[HoldPrograde, HoldRetrograde], "Hold prograde, retrograde"),
    Keys(&[HoldTarget, HoldRadial], "Hold on the target, radial"),
    Key(MatchVelocity),
    Keys(&[Autopilot], "Autopilot: dock, land or halt"),
    Keys(&[Voyage], "Autopilot: launch, or fly to orbit"),
    Key(StationKeeping),
    Key(Map),
    Heading("DOCKING"),
    Key(Dock),
    Keys(&[Refuel, Supply], "Take, give propellant"),
    Key(SteerFrom),
    Key(DockedThrusters),
    Heading("FIGHTING"),
    Keys(&[Rocket, Homing, Railgun], "Rocket, homing missile, railgun"),
    Key(Fire),
    Key(PointDefence),
    Key(NextCraft),
];

const RIGHT: &[Entry] = &[
    Heading("LOOKING"),
    Other("Left click", "Select a body, a port or a site"),
    Keys(&[PreviousTarget, NextTarget], "Previous, next target"),
    Other("Wheel, right drag", "Zoom, move the camera"),
    Keys(&[ZoomOut, ZoomIn], "Zoom out, in"),
    Keys(&[PanLeft, PanRight, PanUp, PanDown], "Move the camera; arcade: fly"),
    Keys(&[FollowShip, FollowStation], "Follow the ship, the station"),
    Key(ToggleFollow),
    Keys(&[Path, Ports], "Path preview, ports"),
    Key(Missiles),
    Heading("WINGMEN"),
    Keys(&[Attack, Escort], "Attack my target, escort me"),
    Keys(&[HoldPosition, Return], "Hold here, return and dock"),
    Keys(&[HoldFire, NextWingman], "Hold fire; choose one or all"),
    Heading("TIME"),
    Keys(&[Slower, Faster, RealTime], "Slower, faster, real time"),
    Key(Pause),
    Key(Rewind),
    Key(TakeOver),
    Heading("GAME"),
    Keys(&[Restart, NewSeed], "Hold: restart, with a new seed"),
    Keys(&[QuickSave, QuickLoad], "Quick save, load"),
    Keys(&[Help, Diagnostics], "This page, diagnostics"),
    Keys(&[Menu, Shipyard, Office], "Menu, shipyard, career"),
    Keys(&[FullScreen, Screenshot], "Full screen, screenshot"),
    Key(Quit),
    Heading("WORDS"),
    Other("Δv", "How much speed the tank can give"),
];

/// Draws the page in the middle of the canvas.
pub(crate) fn draw(canvas: &mut Canvas, theme: &Theme, keys: &KeyNames) {
    let page = Rect::around(canvas.bounds().centre(), PAGE * theme.unit);
    frame(canvas, theme, page, "HELP");
    let inner = page.grow(-16.0 * theme.unit);
    let legend_top = inner.max.y - 76.0 * theme.unit;
    let size = dvec2(inner.size().x / 2.0, legend_top - inner.min.y);
    column(canvas, theme, keys, Rect::at(inner.min, size), LEFT);
    column(canvas, theme, keys, Rect::at(inner.min + dvec2(size.x, 0.0), size), RIGHT);
    legend(canvas, theme, Rect::new(dvec2(inner.min.x, legend_top), inner.max));
}

fn column(canvas: &mut Canvas, theme: &Theme, keys: &KeyNames, area: Rect, entries: &[Entry]) {
    let pitch = area.size().y / (LEFT.len() as f64 + 0.5);
    let divide = area.min.x + 0.39 * area.size().x;
    let key_style = theme.text(TEXT_SIZE, theme.palette.accent).aligned(Align::Right);
    let text_style = theme.text(TEXT_SIZE, theme.palette.text);
    for (row, entry) in entries.iter().enumerate() {
        let y = area.min.y + row as f64 * pitch;
        let at = dvec2(divide + 12.0 * theme.unit, y);
        let (names, what) = match entry {
            Heading(title) => {
                let style = theme.text(8.0, theme.palette.dim).tracked(1.6 * theme.unit);
                canvas.text(at + DVec2::Y * 2.0 * theme.unit, title, style);
                continue;
            }
            Key(action) => (keys.of(*action).to_owned(), action.description()),
            Keys(actions, what) => (keys.list(actions), *what),
            Other(how, what) => ((*how).to_owned(), *what),
        };
        canvas.text(dvec2(divide, y), &key_style.elide(&names, divide - area.min.x), key_style);
        canvas.text(at, what, text_style);
    }
}

fn legend(canvas: &mut Canvas, theme: &Theme, area: Rect) {
    let palette = theme.palette;
    let signs: [(symbols::Sign, _, _); 6] = [
        (symbols::prograde, palette.good, "Prograde: where you are going"),
        (symbols::retrograde, palette.good, "Retrograde: burn here to slow"),
        (symbols::target, palette.target, "Your target"),
        (symbols::periapsis, palette.accent, "Periapsis: the lowest point"),
        (symbols::apoapsis, palette.accent, "Apoapsis: the highest point"),
        (symbols::cross, palette.danger, "Impact ahead"),
    ];
    canvas.line(area.min, dvec2(area.max.x, area.min.y), theme.pen(palette.faint));
    let cell = area.size() / dvec2(3.0, 2.0);
    let style = theme.text(TEXT_SIZE, palette.dim);
    for (index, (sign, color, meaning)) in signs.into_iter().enumerate() {
        let at = area.min
            + cell * dvec2((index % 3) as f64, (index / 3) as f64 * 0.8 + 0.7)
            + DVec2::X * 12.0 * theme.unit;
        sign(canvas, at, 7.0 * theme.unit, theme.pen(color));
        canvas.text(at + dvec2(16.0 * theme.unit, -style.line_height() / 2.0), meaning, style);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_action_is_on_the_page() {
        for action in Action::ALL {
            let listed = LEFT.iter().chain(RIGHT).any(|entry| match entry {
                Key(key) => key == action,
                Keys(keys, _) => keys.contains(action),
                Heading(_) | Other(..) => false,
            });
            assert!(listed, "{action:?}");
        }
    }
}
