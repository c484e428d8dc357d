//! What has been earned and spent.

use periapse_career::{Career, Dollars, Entry, Owner};
use periapse_widgets::{Panel, Theme};

use crate::sheet::{Row, Sheet};
use crate::{Office, words};

pub(super) fn sheet(office: &Office, career: Career<'_>, theme: Theme) -> Sheet {
    let palette = theme.palette;
    let row = |entry: &Entry| {
        let (sign, color) = match entry.closes {
            Some((_, true)) => ('✓', palette.good),
            Some((_, false)) => ('✗', palette.caution),
            None => (if entry.amount < Dollars(0) { '−' } else { '+' }, palette.text),
        };
        Row {
            sign,
            label: entry.text.clone(),
            figure: entry.amount.to_string(),
            detail: words::date(entry.tick),
            color,
        }
    };
    let mut card = Panel::new(theme, "Accounts");
    card.colored("In hand", career.money().to_string(), palette.good);
    card.pair(
        "Owed for contracts in hand",
        career.contracts().iter().map(|it| it.pay).sum::<Dollars>().to_string(),
    );
    let refunds = career.vessels(Owner::Company).filter_map(|ship| career.refund(ship).ok());
    card.pair("Ships that can be sold now", refunds.sum::<Dollars>().to_string());
    if let Some(entry) = career.ledger().iter().rev().nth(office.cursor.row) {
        card.rule();
        card.note(&entry.text, palette.text);
    }
    let advice = "What comes home whole is refunded, and a station buys any ship that docks there.";
    Sheet::new(advice, career.ledger().iter().rev().map(row).collect(), card)
}
