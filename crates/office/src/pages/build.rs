//! The designs, to build with no contract or to take to the shipyard.

use periapse_career::{Career, Deal, Ship, Yard};
use periapse_view::format;
use periapse_widgets::{Panel, Theme};

use crate::sheet::{Picture, Press, Row, Sheet};
use crate::{Office, Request, words};

/// A design: its title, what the shipyard opens it by, and a new ship of it or why there can be none.
type Listed = (String, String, Result<Ship, String>);

fn listed(office: &Office, career: Career<'_>, yard: Yard) -> Vec<Listed> {
    let own = office.designs.iter().map(|design| {
        let ship = design.blueprint.clone().map(|blueprint| Ship::Own(blueprint.into(), yard));
        (design.title.clone(), design.source.clone(), ship)
    });
    let stock = career.stock().iter();
    own.chain(stock.map(|(name, it)| (it.title().into(), name.clone(), Ok(Ship::Stock(name.clone(), yard)))))
        .collect()
}

pub(super) fn sheet(office: &Office, career: Career<'_>, theme: Theme) -> Sheet {
    let (yards, palette) = (career.yards(), theme.palette);
    let yard = yards[office.cursor.choice % yards.len()];
    let designs = listed(office, career, yard);
    let bill = |ship: &Result<Ship, String>| career.bill(None, ship.as_ref().map_err(Clone::clone)?);
    let row = |(title, _, ship): &Listed| match bill(ship) {
        Ok(bill) => {
            let detail = format::sentence(&words::yard(career.game(), yard));
            Row {
                sign: '○',
                label: title.clone(),
                figure: bill.price.to_string(),
                detail,
                color: palette.text,
            }
        }
        Err(cause) => Row {
            sign: '✗',
            label: title.clone(),
            figure: String::new(),
            detail: format::sentence(&cause),
            color: palette.dim,
        },
    };
    let chosen = designs.get(office.cursor.row);
    let advice =
        "Build a ship with no contract, or change a design in the shipyard. Test flights there are free.";
    let mut sheet = Sheet::new(
        advice,
        designs.iter().map(row).collect(),
        Panel::new(theme, chosen.map_or("", |it| &it.0)),
    );
    let Some((_, source, ship)) = chosen else { return sheet };
    if let Some((blueprint, _)) = ship.as_ref().ok().and_then(|ship| career.blueprint(ship)) {
        blueprint.class().description.iter().for_each(|text| sheet.card.note(text, palette.text));
        sheet.card.pair("Δv", words::delta_v(blueprint.delta_v()));
        sheet.picture = Some(Picture::Ship(blueprint.class().clone().into()));
    }
    sheet.card.colored("Built", words::yard(career.game(), yard), palette.accent);
    match bill(ship) {
        Ok(bill) => sheet.card.pair("It costs", bill.price.to_string()),
        Err(cause) => sheet.card.note(format!("It cannot be built: {cause}."), palette.caution),
    }
    let buy = bill(ship).and(ship.clone()).ok().map(|ship| Press::Confirm(Request::Launch(Deal::Buy(ship))));
    sheet.button("Build it", buy);
    sheet.button("Another yard", (yards.len() > 1).then_some(Press::NextChoice));
    sheet.button("Shipyard", Press::Ask(Request::Shipyard(source.clone())));
    sheet
}
