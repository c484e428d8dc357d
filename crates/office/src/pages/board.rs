//! The board of contracts.

use periapse_career::{Career, Deal, Draft, Offer, Owner, Ship};
use periapse_game::{Class, Craft};
use periapse_view::format;
use periapse_widgets::{Panel, Theme};

use crate::broker::Quote;
use crate::sheet::{Picture, Press, Row, Sheet};
use crate::{Office, Request, words};

pub(super) fn sheet(office: &Office, career: Career<'_>, theme: Theme) -> Sheet {
    let (drafts, palette) = (&office.broker.drafts, theme.palette);
    let row = |(index, draft): (usize, &Draft)| {
        let (state, color) = match office.broker.quote(index) {
            Quote::Offered(offer) => {
                (words::delta_v(offer.delta_v), if draft.is_first { palette.target } else { palette.text })
            }
            Quote::Pending(_) => ("being checked".into(), palette.dim),
            Quote::Withheld(_) => ("out of reach".into(), palette.dim),
        };
        let (sign, label, kind) = if draft.is_first {
            ('◇', &draft.label, "A first")
        } else {
            ('○', &draft.title, &*draft.label)
        };
        Row {
            sign,
            label: label.clone(),
            figure: draft.pay.to_string(),
            detail: format!("{kind} · {state}"),
            color,
        }
    };
    let rows = drafts.iter().enumerate().map(row).collect();
    let Some(draft) = drafts.get(office.cursor.row) else {
        return Sheet::new("Every contract that is open has been taken.", rows, Panel::new(theme, ""));
    };
    let mut sheet = Sheet::new("", rows, Panel::new(theme, &draft.title));
    sheet.card.note(&draft.description, palette.text);
    draft.goals.iter().for_each(|goal| sheet.card.item('▷', goal.clone(), palette.text));
    sheet.card.rule();
    sheet.card.colored(
        "Pays",
        format!("{}, and {:.0}% more with no autopilot", draft.pay, 100.0 * career.hand_bonus()),
        palette.good,
    );
    words::unlocks(&draft.unlocks).into_iter().for_each(|text| sheet.card.note(text, palette.target));
    sheet.card.rule();
    match office.broker.quote(office.cursor.row) {
        Quote::Offered(offer) => offered(&mut sheet, office, career, theme, draft, &offer),
        Quote::Pending(seconds) => {
            sheet.advice = "One moment: checking that this contract can be flown.".into();
            sheet.card.pair("Flown so far", format::duration(seconds));
            sheet.button("Take it", None);
        }
        Quote::Withheld(cause) => {
            sheet.advice = format!("This is out of reach for now: {cause}. {}", waiting(career));
            sheet.button("Take it", None);
        }
    }
    sheet
}

fn offered(
    sheet: &mut Sheet,
    office: &Office,
    career: Career<'_>,
    theme: Theme,
    draft: &Draft,
    offer: &Offer,
) {
    let (palette, ships) = (theme.palette, ships(office, career, draft, offer));
    let ship = &ships[office.cursor.choice % ships.len()];
    let Ok(bill) = career.bill(Some(draft), ship) else { return };
    let own = if let Ship::Flying(id) | Ship::Refilled(id) = *ship { career.game().craft(id) } else { None };
    let built = career.blueprint(ship).map(|(blueprint, _)| blueprint);

    let withheld =
        office.broker.drafts.iter().enumerate().find_map(|(index, it)| match office.broker.quote(index) {
            Quote::Withheld(cause) if it.is_first => {
                Some(format!("“{}” is out of reach for now: {cause}. ", it.label))
            }
            _ => None,
        });
    sheet.advice = match draft.is_first {
        true => {
            "Take this contract. It is a first: it pays well, and unlocks what the next one needs.".into()
        }
        false => {
            format!("{}Take this contract to earn more. {}", withheld.unwrap_or_default(), waiting(career))
        }
    };
    sheet.card.pair(
        "Needs about",
        format!("{}, and {}", words::delta_v(offer.delta_v), format::duration(offer.seconds)),
    );
    sheet.card.pair("Time allowed", format::duration(offer.allowed));
    sheet.card.colored("Ship", words::ship(career, ship), palette.accent);
    let left = own.filter(|_| matches!(ship, Ship::Flying(_))).map(words::own_delta_v);
    let delta_v = built.map(|it| words::delta_v(it.delta_v())).or(left);
    delta_v.into_iter().for_each(|delta_v| sheet.card.pair("It has", delta_v));
    match bill.is_lent {
        true => sheet.card.pair("Lent by the client", format!("{} is taken from the pay", bill.price)),
        false => sheet.card.pair("It costs", bill.price.to_string()),
    }
    if *ship != offer.ship {
        sheet.card.note("The client has not tried it with this ship.", palette.caution);
    }
    sheet.picture =
        built.map(|it| it.class().clone()).or(own.map(as_it_is)).map(|it| Picture::Ship(it.into()));
    sheet.button("Take it", Press::Ask(Request::Launch(Deal::take(draft, offer, ship.clone()))));
    sheet.button("Another ship", (ships.len() > 1).then_some(Press::NextChoice));
}

fn waiting(career: Career<'_>) -> &'static str {
    match career.contracts().len() {
        0 => "",
        1 => "A contract in hand is on the Craft page.",
        _ => "The contracts in hand are on the Craft page.",
    }
}

/// Without the stages that it has dropped.
fn as_it_is(craft: Craft<'_>) -> Class {
    let (mut class, aboard) = (craft.class().clone(), craft.vessel());
    class
        .stages
        .retain(|stage| aboard.iter().any(|part| part.name() == format!("{} {}", craft.name(), stage.name)));
    class
}

/// All that suit a contract and can be paid for: the offer's, the player's own designs, their ships, and the stock.
fn ships(office: &Office, career: Career<'_>, draft: &Draft, offer: &Offer) -> Vec<Ship> {
    let (yards, mut ships) = (career.yards(), Vec::new());
    for blueprint in office.designs.iter().filter_map(|design| design.blueprint.as_ref().ok()) {
        ships.extend(yards.iter().map(|&yard| Ship::Own(blueprint.clone().into(), yard)));
    }
    ships.extend(
        career.vessels(Owner::Company).flat_map(|ship| [Ship::Flying(ship.id()), Ship::Refilled(ship.id())]),
    );
    for (name, blueprint) in career.stock() {
        let is_enough = blueprint.delta_v() >= offer.delta_v;
        ships.extend(yards.iter().filter(|_| is_enough).map(|&yard| Ship::Stock(name.clone(), yard)));
    }
    ships.retain(|ship| *ship != offer.ship && career.bill(Some(draft), ship).is_ok());
    ships.insert(0, offer.ship.clone());
    ships
}
