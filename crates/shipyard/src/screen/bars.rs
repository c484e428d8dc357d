//! Above and below the drawing: the title, the buttons, the lesson, and the keys.

use glam::{DVec2, dvec2};
use periapse_canvas::{Align, Rect};
use periapse_view::format;
use periapse_widgets::{Step, TEXT_SIZE};

use crate::control::{Control, Painter};
use crate::{Command, Shipyard};

// In layout units.
const BAR_HEIGHT: f64 = 26.0;
const LESSON_HEIGHT: f64 = 70.0;
const HINTS_HEIGHT: f64 = 22.0;
/// A row of buttons is no wider.
const WIDEST: f64 = 470.0;

/// What the bars leave of the middle for the drawing.
pub(super) fn room_between(yard: &Shipyard, middle: Rect, unit: f64) -> Rect {
    let above = 2.0 * BAR_HEIGHT + if yard.lesson.is_some() { LESSON_HEIGHT } else { 0.0 };
    Rect::new(
        middle.min + DVec2::Y * above * unit,
        middle.max - DVec2::Y * (BAR_HEIGHT + HINTS_HEIGHT + 4.0) * unit,
    )
}

pub(super) fn draw(painter: &mut Painter<'_>, yard: &Shipyard, middle: Rect) {
    let (theme, room) = (painter.theme, yard.camera.area());
    let band = |top: f64, height: f64, widest: f64| {
        let size = dvec2(middle.size().x.min(widest * theme.unit), height * theme.unit);
        Rect::around(dvec2(middle.centre().x, top + size.y / 2.0), size)
    };
    let tools = band(middle.min.y - 2.0 * theme.unit, BAR_HEIGHT, WIDEST);
    tool_bar(painter, yard, tools);
    let title = band(tools.max.y + 2.0 * theme.unit, BAR_HEIGHT, WIDEST);
    self::title(painter, yard, title);
    lesson(painter, yard, band(title.max.y, LESSON_HEIGHT, 600.0));
    part_bar(painter, yard, band(room.max.y + 4.0 * theme.unit, BAR_HEIGHT, WIDEST));
    hints(painter, yard, band(middle.max.y - HINTS_HEIGHT * theme.unit, HINTS_HEIGHT, f64::MAX));
    if let Some(notice) = &yard.notice {
        let style = theme.text(TEXT_SIZE + 0.5, theme.palette.caution).aligned(Align::Centre);
        let height = style.wrap(notice, room.size().x).len().min(8) as f64 * style.line_height();
        let area = Rect::new(dvec2(room.min.x, room.max.y - height), room.max);
        painter.canvas.erase(area);
        painter.paragraph(area, notice, style);
    }
}

fn tool_bar(painter: &mut Painter<'_>, yard: &Shipyard, area: Rect) {
    let ([can_undo, can_redo], is_mirroring) = (yard.editor.has_history(), yard.editor.is_mirroring());
    let when = |is_possible: bool, command| is_possible.then_some(Control::Do(command));
    let buttons = [
        ("Designs…", Some(Control::Menu)),
        ("Undo", when(can_undo, Command::Undo)),
        ("Redo", when(can_redo, Command::Redo)),
        (if is_mirroring { "Mirror ✓" } else { "Mirror ✗" }, when(yard.exhibit.is_none(), Command::Mirror)),
        ("Fit", when(true, Command::Fit)),
    ];
    for (area, (label, control)) in painter.columns(area, buttons.len()).zip(buttons) {
        painter.button(area, label, control, false);
    }
}

fn title(painter: &mut Painter<'_>, yard: &Shipyard, area: Rect) {
    let (theme, palette) = (painter.theme, painter.theme.palette);
    let (text, color) = match (&yard.title_field, &yard.design().title) {
        (Some(field), _) => (field.to_string(), palette.caution),
        (None, Some(title)) => (title.to_uppercase(), palette.text),
        (None, None) => ("UNTITLED".into(), palette.dim),
    };
    let style = theme.text(12.0, color).tracked(2.0 * theme.unit).aligned(Align::Centre);
    painter.label(area, &text, style);
    let words =
        Rect::around(area.centre(), area.size().min(dvec2(style.width(&text) + 24.0 * theme.unit, f64::MAX)));
    if yard.exhibit.is_none() && (painter.claim(words, Control::Do(Command::Rename)) || yard.is_typing()) {
        painter.cursor(words);
    }
}

fn lesson(painter: &mut Painter<'_>, yard: &Shipyard, area: Rect) {
    let Some((number, count, task)) = yard.lesson_step() else { return };
    let (theme, small) = (painter.theme, painter.theme.text(8.0, painter.theme.palette.dim));
    // A part that lies loose would otherwise leave the step standing with no word of why.
    let fault = yard.survey.fault().filter(|fault| fault.part.is_some() && !yard.editor.is_changing());
    let text = match fault {
        Some(fault) => {
            format!("{}. {}", format::sentence(&fault.trouble.to_string()), fault.trouble.advice())
        }
        None => task.text.replace("{fly}", yard.key(Command::Fly).unwrap_or("Fly it")),
    };
    let heading = Rect::at(area.min, dvec2(area.size().x, small.line_height() + 3.0 * theme.unit));
    let [left, right] = [0.0, 0.5].map(|from| {
        Rect::at(heading.min + DVec2::X * from * area.size().x, heading.size() * dvec2(0.5, 1.0))
    });
    painter.label(left, &format!("Lesson: step {number} of {count}  "), small.aligned(Align::Right));
    let end = Rect::at(right.min, dvec2(small.width("  Build on my own") + 8.0 * theme.unit, right.size().y));
    painter.label(end, "  Build on my own", small.colored(theme.palette.accent));
    if painter.claim(end, Control::EndLesson) {
        painter.cursor(end);
    }
    let style = theme.text(if area.size().x < 450.0 * theme.unit { 8.5 } else { 10.0 }, theme.palette.target);
    painter.paragraph(
        Rect::new(dvec2(area.min.x, heading.max.y), area.max),
        &text,
        style.aligned(Align::Centre),
    );
}

fn part_bar(painter: &mut Painter<'_>, yard: &Shipyard, area: Rect) {
    let Some(part) = yard.editor.subject_part() else { return };
    let stretches = part.kind.stretch_mm.is_some();
    let buttons = [
        ("Turn", Command::Turn, true),
        ("Flip", Command::Flip, true),
        ("Copy", Command::Copy, true),
        ("Shorter", Command::Shorter, stretches),
        ("Longer", Command::Longer, stretches),
        ("Delete", Command::Step(Step::Clear), true),
    ];
    for (area, (label, command, is_possible)) in painter.columns(area, buttons.len()).zip(buttons) {
        painter.button(area, label, is_possible.then_some(Control::Do(command)), false);
    }
}

/// The keys that matter most just now.
fn hints(painter: &mut Painter<'_>, yard: &Shipyard, area: Rect) {
    let step = Command::Step;
    let (accept, back, arrows) = (step(Step::Accept), step(Step::Back), step(Step::Up));
    let subject = yard.editor.subject_part();
    let stretch = [(Command::Longer, "longer"), (Command::Shorter, "shorter")];
    let stretch = stretch.into_iter().filter(|_| subject.is_some_and(|part| part.kind.stretch_mm.is_some()));
    let first: &[_] = match yard.focus {
        _ if yard.is_typing() => &[(accept, "done"), (back, "cancel"), (arrows, "spell")],
        _ if yard.editor.is_holding() && yard.is_keyed => {
            &[(accept, "put down"), (arrows, "move"), (back, "let go")]
        }
        _ if yard.editor.is_holding() => &[(back, "let go")],
        _ if !yard.is_keyed => &[],
        Control::Kind(_) => {
            &[(accept, "take"), (step(Step::PageDown), "more parts"), (Command::NextRegion, "to the ship")]
        }
        Control::Part(_) => &[(accept, "move"), (arrows, "choose")],
        _ => &[(accept, "press"), (arrows, "choose")],
    };
    let on_part = [
        (Command::Turn, "turn"),
        (Command::Flip, "flip"),
        (Command::Copy, "copy"),
        (step(Step::Clear), "delete"),
    ];
    let always = [
        (Command::Undo, "undo"),
        (Command::Mirror, "mirror"),
        (Command::ZoomIn, "zoom"),
        (Command::Rename, "rename"),
        (arrows, "choose"),
        (back, "menu"),
    ];
    let rest = stretch.chain(on_part.into_iter().filter(|_| subject.is_some())).chain(always);
    let rest =
        rest.filter(|(command, _)| !yard.is_typing() && first.iter().all(|(other, _)| other != command));
    painter.hints(
        area,
        first
            .iter()
            .copied()
            .chain(rest)
            .filter_map(|(command, verb)| Some((yard.key(command)?, verb, None))),
    );
}
