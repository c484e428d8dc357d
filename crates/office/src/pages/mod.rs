//! What each page holds. It is made afresh from the career whenever it is needed, so none goes stale.

mod board;
mod build;
pub(crate) mod craft;
pub(crate) mod ladder;
mod ledger;
pub(crate) mod map;

use glam::DVec2;
use periapse_career::Career;
use periapse_widgets::Theme;

use crate::Office;
use crate::sheet::{Page, Sheet};

/// The open page, for its rows and its buttons.
pub(crate) fn sheet(office: &Office, career: Career<'_>) -> Sheet {
    themed(office, career, office.style.theme(DVec2::splat(800.0)))
}

/// The same for drawing.
pub(crate) fn themed(office: &Office, career: Career<'_>, theme: Theme) -> Sheet {
    let page = match office.cursor.page {
        Page::Contracts => board::sheet,
        Page::Craft => craft::sheet,
        Page::Map => map::sheet,
        Page::Ladder => ladder::sheet,
        Page::Build => build::sheet,
        Page::Ledger => ledger::sheet,
    };
    page(office, career, theme)
}
