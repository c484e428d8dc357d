//! A row of the flight computer that can be typed into.

use super::{Control, MapControl, Panel};
use crate::context::DrawContext;
use crate::map::{Field, Map};

pub(super) fn input(
    panel: &mut Panel,
    context: &DrawContext<'_>,
    map: &Map,
    field: Field,
    label: &str,
    value: String,
) {
    let palette = context.theme.palette;
    let typing = map.editor.as_ref().filter(|editor| editor.field == field);
    let (text, color) = typing.map_or((value, palette.accent), |editor| (editor.shown(), palette.caution));
    panel.field(label, text, color, Control::Map(MapControl::Edit(field)));
}
