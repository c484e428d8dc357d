//! The firsts.

use periapse_canvas::Color;
use periapse_career::{Career, First, Standing};
use periapse_widgets::{Palette, Panel, Theme};

use crate::sheet::{Page, Picture, Press, Row, Sheet};
use crate::{Office, words};

/// Its sign, its colour, and how it stands in words.
pub(crate) fn look(standing: Standing, palette: Palette) -> (char, Color, String) {
    match standing {
        Standing::Reached(tick) => ('✓', palette.good, words::date(tick)),
        Standing::InHand => ('▷', palette.accent, "In hand".into()),
        Standing::Open => ('◇', palette.target, "On the board".into()),
        _ => ('○', palette.dim, "Still to come".into()),
    }
}

pub(super) fn sheet(office: &Office, career: Career<'_>, theme: Theme) -> Sheet {
    let (ladder, palette) = (career.ladder(), theme.palette);
    let row = |first: &First<'_>| {
        let (sign, color, detail) = look(first.standing, palette);
        Row { sign, label: first.title.into(), figure: first.pay.to_string(), detail, color }
    };
    let reached = ladder.iter().filter(|first| matches!(first.standing, Standing::Reached(_))).count();
    let advice = format!(
        "{reached} of {} firsts have been flown, on the way from the pad to Saturn's rings.",
        ladder.len()
    );
    let first = ladder.get(office.cursor.row);
    let card = Panel::new(theme, first.map_or("", |first| first.title));
    let mut sheet = Sheet::new(advice, ladder.iter().map(row).collect(), card);
    let Some(first) = first else { return sheet };
    sheet.card.colored("Pays", first.pay.to_string(), palette.good);
    let before: Vec<_> = first.after.iter().map(|&index| ladder[index].title).collect();
    sheet.card.pair("Comes after", if before.is_empty() { "nothing".into() } else { before.join(", ") });
    words::unlocks(&first.unlocks).into_iter().for_each(|text| sheet.card.note(text, palette.target));
    sheet.picture = Some(Picture::Ladder(office.cursor.row));
    sheet.button("To the contracts", Press::Turn(Page::Contracts));
    sheet
}
