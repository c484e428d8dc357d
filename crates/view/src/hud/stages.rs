//! The table of a vessel's stages, in flight and on a blueprint.

use periapse_game::{Craft, STANDARD_GRAVITY, StageBudget};

use super::{Column, End, Layout, Panel};
use crate::{Theme, format, vessel};

/// Where the columns of Δv, burn time and thrust over weight end, as shares of the panel's width.
const COLUMNS: [f64; 3] = [0.4, 0.8, 1.0];

/// Draws as many stages as the left column has room for, and sums up the rest. A craft with none, or with no
/// engine, has no table.
pub(crate) fn draw(layout: &mut Layout<'_>, theme: Theme, craft: Craft<'_>, ground: Option<(&str, f64)>) {
    if craft.stage_orders_left() == 0 || vessel::main_throttle(craft).is_none() {
        return;
    }
    let (budgets, is_due, room) =
        (craft.stage_budgets(), craft.is_staging_due(), layout.free(Column::Left).size());
    let table = |shown| table(theme, &budgets, shown, is_due, ground);
    let fitting = (2..=budgets.len()).map(table).take_while(|panel| panel.height(room.x) <= room.y).last();
    layout.panel(Column::Left, End::Top, &fitting.unwrap_or_else(|| table(1)));
}

/// `ground` is the celestial on whose surface weight is taken, with its gravity.
fn table(
    theme: Theme,
    budgets: &[StageBudget],
    shown: usize,
    is_due: bool,
    ground: Option<(&str, f64)>,
) -> Panel {
    let palette = theme.palette;
    let (place, gravity) =
        ground.map_or(("at 1 g".into(), STANDARD_GRAVITY), |(name, gravity)| (format!("on {name}"), gravity));
    let mut panel = Panel::new(theme, "Stages");
    panel.cells(COLUMNS, ["Δv", "Burn time", "T/W"].map(String::from), palette.dim);
    for (index, budget) in budgets.iter().enumerate().take(shown) {
        let (sign, color) = match index {
            0 if is_due && budgets.len() > 1 => ('✗', palette.caution),
            0 if !is_due => ('▷', palette.flame),
            _ => ('○', palette.text),
        };
        let name = format::sentence(&vessel::budget_name(budget));
        let ratio = budget.thrust_to_weight(gravity);
        if ratio == 0.0 && (index > 0 || budget.capacity == 0.0) {
            panel.colored(&format!("{sign} {name}"), "no engine", palette.dim);
            continue;
        }
        panel.colored(&format!("{sign} {name}"), format::mass(budget.propellant), color);
        let figures = [
            format::speed(budget.delta_v),
            format::duration(budget.burn_time),
            format::number(ratio, if ratio < 9.995 { 2 } else { usize::from(ratio < 99.95) }),
        ];
        panel.cells(COLUMNS, figures, color);
        let share = if budget.capacity > 0.0 { budget.propellant / budget.capacity } else { 0.0 };
        panel.bar(share, None, if index == 0 { color } else { palette.accent });
    }
    if let rest @ [_, ..] = &budgets[shown..] {
        let delta_v = rest.iter().map(|budget| budget.delta_v).sum();
        panel.pair(&format!("{} more", rest.len()), format::speed(delta_v));
    }
    panel.cells([1.0], [format!("Thrust over weight {place}")], palette.dim);
    panel
}
