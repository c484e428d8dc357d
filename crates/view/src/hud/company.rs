//! A career's money, the end of its contracts, and what to do next.

use super::header::write_line;
use super::{Column, End, Layout, mission};
use crate::Company;
use crate::context::DrawContext;

/// Returns whether it has said all that there is to say, so that no other advice is wanted.
pub(super) fn draw(
    layout: &mut Layout<'_>,
    context: &DrawContext<'_>,
    company: Company<'_>,
    is_alarmed: bool,
) -> bool {
    let (theme, palette) = (context.theme, context.theme.palette);
    write_line(
        layout,
        context,
        &context.keys.fill(&format!("{}   {{office}} office", company.money)),
        palette.dim,
    );
    if is_alarmed && company.verdict.is_none() || context.status.is_watching() {
        return true;
    }
    if let Some((text, is_done)) = company.verdict {
        let (title, color) =
            if is_done { ("CONTRACT COMPLETE", palette.good) } else { ("CONTRACT FAILED", palette.danger) };
        layout.skip(Column::Middle, End::Top, 10.0);
        layout.write_centred(End::Top, title, theme.text(15.0, color).tracked(3.0 * theme.unit));
        write_line(layout, context, text, palette.text);
    } else if !company.is_under_way && mission::has_prompt(context) {
        return mission::prompt(layout, context);
    }
    layout.skip(Column::Middle, End::Top, 4.0);
    layout.write_centred(End::Top, &context.keys.fill(company.advice), theme.text(10.5, palette.caution));
    !company.has_ship
        || company.verdict.is_some()
        || company.is_under_way
        || context.ship.is_none_or(|ship| ship.resting_on().is_some())
}
