//! A measure set against the limit that it has to keep within.

use super::Panel;
use crate::context::DrawContext;
use crate::format;

/// Where a limit stands along its bar.
const LIMIT_MARK: f64 = 0.25;

/// A read-out with a tick or a cross, and a bar that shrinks to its limit's mark.
pub(super) fn against_limit(
    panel: &mut Panel,
    context: &DrawContext<'_>,
    label: &str,
    text: String,
    size: f64,
    limit: f64,
) {
    let palette = context.theme.palette;
    let (sign, color) = if size <= limit { ('✓', palette.good) } else { ('✗', palette.caution) };
    let bound = format::number(limit, usize::from(limit.fract() != 0.0));
    panel.colored(&format!("{label} ≤{bound}"), format!("{text} {sign}"), color);
    panel.bar(size / (size + limit * (1.0 / LIMIT_MARK - 1.0)), Some(LIMIT_MARK), color);
}
