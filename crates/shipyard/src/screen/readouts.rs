//! The right column: the ship's figures, its stages, its problems, and its launch.

use glam::{DVec2, dvec2};
use periapse_canvas::Rect;
use periapse_design::{Figures, Start};
use periapse_view::format;
use periapse_widgets::Theme;

use super::drawing::stage_color;
use super::text;
use crate::control::{Control, Painter, Panel};
use crate::edit::check_swap;
use crate::{Command, Shipyard};

// In layout units.
const GAP: f64 = 14.0;
const FLY_HEIGHT: f64 = 32.0;
/// The stages leave the problems this much, if those need it.
const PROBLEMS_HEIGHT: f64 = 84.0;

/// Where the columns of Δv, burn time and thrust over weight end, as shares of the panel's width.
const COLUMNS: [f64; 3] = [0.38, 0.8, 1.0];

pub(super) fn draw(painter: &mut Painter<'_>, yard: &Shipyard, column: Rect) {
    let (theme, width) = (painter.theme, column.size().x);
    let launch = launch(yard, &theme);
    let floor = column.max.y - launch.height(width);
    if let Some(area) = launch.draw(painter, Rect::new(dvec2(column.min.x, floor), column.max)) {
        let label = yard.key(Command::Fly).map_or("FLY IT".into(), |key| format!("FLY IT  [{key}]"));
        let area = Rect::new(area.min + DVec2::Y * 5.0 * theme.unit, area.max);
        painter.button(area, &label, Some(Control::Do(Command::Fly)), yard.survey.fault().is_none());
    }

    let (mut top, gap) = (column.min.y, GAP * theme.unit);
    // Draws the first of some forms of a panel that fits and leaves `spared` pixels, or else the last.
    let mut place = |forms: &mut dyn Iterator<Item = Panel>, spared: f64| {
        let (room, mut chosen) = (floor - gap - top - spared, None);
        for form in forms {
            if chosen.insert(form).height(width) <= room {
                break;
            }
        }
        if let Some(panel) = chosen.filter(|_| room > 2.0 * gap) {
            let height = panel.height(width).min(room);
            panel.draw(painter, Rect::at(dvec2(column.min.x, top), dvec2(width, height)));
            top += height + gap;
        }
    };
    let problems = &yard.survey.problems;
    let spared = if problems.is_empty() { 0.0 } else { PROBLEMS_HEIGHT * theme.unit };
    if let Some(figures) = &yard.survey.figures {
        place(&mut [ship(yard, figures, &theme)].into_iter(), spared);
        place(
            &mut (1..=figures.stages.len()).rev().map(|shown| stages(yard, figures, &theme, shown)),
            spared,
        );
    }
    if yard.exhibit.is_none() && !yard.editor.shown().parts.is_empty() {
        let kinds = problem_rows(yard).len();
        let with_advice =
            (0..=kinds).rev().map(|advised| (kinds, advised)).chain((1..kinds).rev().map(|shown| (shown, 0)));
        place(&mut with_advice.map(|(shown, advised)| list_problems(yard, &theme, shown, advised)), 0.0);
    }
}

fn ship(yard: &Shipyard, figures: &Figures, theme: &Theme) -> Panel {
    let (mut panel, palette) = (Panel::new(*theme, "Ship"), theme.palette);
    panel.pair("Mass", format::mass(figures.mass));
    if yard.exhibit.is_none() {
        panel.pair("Cost", text::money(yard.survey.cost));
    }
    panel.pair("Δv", format::speed(figures.delta_v));
    if let Some(lift) = figures.lift {
        panel.colored(
            "T/W on the pad",
            format::number(lift, 2),
            if figures.lifts_off() == Some(true) { palette.text } else { palette.caution },
        );
    }
    panel.pair("Turns 180° in", figures.half_turn.map_or("—".into(), format::duration));
    figures
        .powered_half_turn
        .iter()
        .for_each(|&seconds| panel.pair("  with engines lit", format::duration(seconds)));
    if let Some(reach) = yard.reach() {
        let color = match (reach.is_in_orbit, reach.is_certain) {
            (true, true) => palette.good,
            (true, false) => palette.text,
            (false, _) => palette.caution,
        };
        panel.rule();
        reach
            .lines
            .into_iter()
            .zip([color, palette.dim, palette.dim])
            .for_each(|(line, color)| panel.note(line, color));
    }
    panel
}

/// With the first `shown` of them in full.
fn stages(yard: &Shipyard, figures: &Figures, theme: &Theme, shown: usize) -> Panel {
    let (mut panel, palette, world) = (Panel::new(*theme, "Stages"), theme.palette, yard.world());
    let (built, design) = (yard.survey.staging.stages(), yard.editor.shown());
    let chosen =
        yard.editor.subject().and_then(|part| yard.survey.staging.stage_of(part)).map(|it| built[it].drops);
    panel.cells(COLUMNS, ["Δv", "Burn time", "T/W"].map(String::from), palette.dim);
    for (order, budget) in (1..).zip(&figures.stages).take(shown) {
        let is_last = order as usize == figures.stages.len();
        let stage = built.iter().position(|stage| stage.drops == order || is_last && stage.holder.is_none());
        let color = stage_color(yard, stage).unwrap_or(palette.text);
        let name = match (&*budget.name, budget.name.split_once(" + ")) {
            (_, Some((first, _))) => format!(
                "{} × {}",
                first.trim_start_matches("left ").trim_start_matches("right "),
                budget.craft.len()
            ),
            (name, None) => name.into(),
        };
        let mark = if stage.is_some_and(|it| chosen == Some(built[it].drops)) { "▷ " } else { "" };
        let load = match stage.filter(|_| budget.propellant > 0.0 && budget.thrust > 0.0) {
            Some(stage) => {
                format!("{} {}", format::mass(budget.propellant), yard.survey.propellants[stage].name)
            }
            None if budget.thrust > 0.0 => format::mass(budget.propellant),
            None => "no burn".into(),
        };
        let control = stage.map(|stage| Control::Stage(design.parts[built[stage].parts[0]].id));
        panel.table_row(&format!("{mark}{}", format::sentence(&name)), [1.0], [load], color, control);
        if budget.thrust > 0.0 {
            let ratio = budget.thrust_to_weight(world.gravity());
            let ratio = format::number(ratio, if ratio < 9.995 { 2 } else { 0 });
            panel.cells(
                COLUMNS,
                [format::speed(budget.delta_v), format::duration(budget.burn_time), ratio],
                palette.text,
            );
        }
        panel.space(3.0);
    }
    if let rest @ [_, ..] = &figures.stages[shown..] {
        panel.pair(
            &format!("{} more", rest.len()),
            format::speed(rest.iter().map(|budget| budget.delta_v).sum()),
        );
    }
    panel.cells([1.0], [format!("In a vacuum, weighed on {}", world.name())], palette.dim);
    if (1..yard.survey.staging.orders()).any(|first| check_swap(&yard.survey.staging, first).is_ok()) {
        panel.buttons(&[
            ("Drop sooner", Control::Do(Command::Sooner)),
            ("Drop later", Control::Do(Command::Later)),
        ]);
    }
    panel
}

/// The first problem of each kind, by its place, and how many there are of it.
fn problem_rows(yard: &Shipyard) -> Vec<(usize, usize)> {
    let (problems, mut rows) = (&yard.survey.problems, Vec::<(usize, usize)>::new());
    for (index, problem) in problems.iter().enumerate() {
        match rows.iter_mut().find(|(first, _)| problems[*first].trouble == problem.trouble) {
            Some((_, count)) => *count += 1,
            None => rows.push((index, 1)),
        }
    }
    rows
}

/// The first `shown` kinds, of which the first `advised` say what to do.
fn list_problems(yard: &Shipyard, theme: &Theme, shown: usize, advised: usize) -> Panel {
    let (mut panel, palette, rows) = (Panel::new(*theme, "Problems"), theme.palette, problem_rows(yard));
    for (row, &(index, count)) in rows.iter().enumerate().take(shown) {
        let problem = &yard.survey.problems[index];
        let (sign, color) =
            if problem.trouble.is_fault() { ('✗', palette.danger) } else { ('!', palette.caution) };
        let text = format::sentence(&problem.trouble.to_string())
            + &if count > 1 { format!(" × {count}") } else { String::new() };
        match problem.part {
            Some(part) => {
                panel.link(sign, text, color, Control::Problem(row, yard.editor.shown().parts[part].id))
            }
            None => panel.item(sign, text, color),
        }
        if row < advised {
            panel.item(' ', format::sentence(&problem.trouble.advice()), palette.dim);
        }
    }
    match rows.len() - shown {
        0 if shown == 0 => panel.item('✓', "None".into(), palette.good),
        0 => {}
        more => panel.item(' ', format!("and {more} more"), palette.dim),
    }
    panel
}

fn launch(yard: &Shipyard, theme: &Theme) -> Panel {
    let mut panel = Panel::new(*theme, "Test flight");
    let start = match yard.design().launch.start {
        Start::Pad => "From the ground",
        Start::Orbit => "From a low orbit",
        _ => "On the test range",
    };
    panel.stepper(start, [false, true].map(Control::Start));
    panel.stepper(yard.world().name(), [false, true].map(Control::World));
    panel.space(FLY_HEIGHT);
    panel
}
