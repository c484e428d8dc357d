//! The company's craft, with what each does next.

use periapse_career::{Career, Deal, Owner, Ship};
use periapse_game::Craft;
use periapse_view::format;
use periapse_widgets::{Panel, Theme};

use crate::sheet::{Control, Page, Picture, Press, Row, Sheet};
use crate::words::{self, is_under_way, outlook};
use crate::{Office, Request};

/// The ships from the one that needs the player soonest, and then the spent stages.
pub(crate) fn listed(career: Career<'_>) -> Vec<Craft<'_>> {
    let mut ships: Vec<_> = career.vessels(Owner::Company).collect();
    ships.reverse();
    ships.sort_by_cached_key(|&ship| {
        let unknown = if is_under_way(career, ship) { u64::MAX - 1 } else { u64::MAX };
        outlook(career, ship).1.map_or(unknown, |seconds| seconds as u64)
    });
    ships.into_iter().chain(career.vessels(Owner::Spent)).collect()
}

pub(super) fn sheet(office: &Office, career: Career<'_>, theme: Theme) -> Sheet {
    let (all, palette) = (listed(career), theme.palette);
    let row = |&craft: &Craft<'_>| {
        let (detail, seconds) = outlook(career, craft);
        let (sign, color) = match seconds {
            _ if career.owner(craft) == Owner::Spent => ('□', palette.dim),
            _ if is_under_way(career, craft) => ('▷', palette.accent),
            Some(_) => ('△', palette.caution),
            None => ('○', palette.text),
        };
        let figure =
            seconds.map(|seconds| if seconds < 1.0 { "now".into() } else { format::duration(seconds) });
        Row { sign, label: craft.name().into(), figure: figure.unwrap_or_default(), detail, color }
    };
    let rows = all.iter().map(row).collect();
    let Some(&craft) = all.get(office.cursor.row) else {
        let mut sheet = Sheet::new(
            "The company has no craft. Take a contract, and it comes with one.",
            rows,
            Panel::new(theme, ""),
        );
        sheet.button("To the contracts", Press::Turn(Page::Contracts));
        return sheet;
    };
    let advice = "Whatever is launched stays. A warp stops for whichever craft needs you first.";
    let mut sheet = Sheet::new(advice, rows, card(career, craft, theme));
    sheet.picture = craft.primary().map(|world| Picture::Chart(world, Some(craft.id())));
    buttons(&mut sheet, career, craft, &all);
    sheet
}

fn card(career: Career<'_>, craft: Craft<'_>, theme: Theme) -> Panel<Control> {
    let (game, palette, mut card) = (career.game(), theme.palette, Panel::new(theme, craft.name()));
    card.note(words::whereabouts(game, craft), palette.text);
    let flying = craft.autopilot_status().into_iter().chain(craft.autopilot_outlook());
    flying.for_each(|line| card.note(line, palette.accent));
    card.pair("Δv left", words::own_delta_v(craft));
    card.pair("Propellant", format::mass(craft.vessel_propellant()));
    card.pair("Hull", format!("{:.0}%", 100.0 * craft.hp() / craft.class().hp));
    if let Some((contract, mission)) = career.contract_of(craft.id()).zip(craft.assignment()) {
        card.rule();
        card.colored(&contract.title, contract.pay.to_string(), palette.good);
        for goal in mission.goals() {
            let (sign, color) = if goal.met { ('✓', palette.good) } else { ('▷', palette.text) };
            card.item(sign, goal.text.into(), color);
        }
        card.pair("Time left", words::time_until(game, contract.deadline));
    }
    card
}

fn buttons(sheet: &mut Sheet, career: Career<'_>, craft: Craft<'_>, all: &[Craft<'_>]) {
    let (id, deals) = (craft.id(), |deal| Request::Deals(vec![deal]));
    let under_way = [craft].into_iter().chain(all.iter().copied()).find(|&craft| is_under_way(career, craft));
    let warp = under_way.map(|ship| Press::Ask(Request::Warp(ship.id())));
    let contract = career.contract_of(id);
    if is_under_way(career, craft) {
        sheet.button("Warp on", warp.clone());
    }
    sheet.button("Fly it", Press::Ask(Request::Fly(id)));
    if !is_under_way(career, craft) {
        warp.into_iter().for_each(|warp| sheet.button("Warp on", warp));
        if contract.is_some() {
            sheet.button(
                "Autopilot",
                career.check_plan(id).ok().map(|()| Press::Ask(deals(Deal::FlyPlan(id)))),
            );
        }
    }
    if let Some(price) = career.fill_price(craft).filter(|_| contract.is_none()) {
        let fill = (price <= career.money()).then(|| Press::Confirm(deals(Deal::Buy(Ship::Refilled(id)))));
        sheet.button(format!("Fill: {price}"), fill);
    }
    match career.refund(craft) {
        Ok(refund) if craft.resting_on().is_some() => {
            sheet.button(format!("Recover: {refund}"), Press::Ask(deals(Deal::Recover(id))))
        }
        Ok(refund) => sheet.button(format!("Sell: {refund}"), Press::Confirm(deals(Deal::Recover(id)))),
        Err(_) if contract.is_some() => sheet.button("Give up", Press::Confirm(deals(Deal::Abandon(id)))),
        Err(_) => sheet.button("Scrap", Press::Confirm(deals(Deal::Scrap(id)))),
    }
    if career.owner(craft) == Owner::Spent {
        let every = career.vessels(Owner::Spent).map(|stage| Deal::Scrap(stage.id())).collect();
        sheet.button("Scrap all stages", Press::Confirm(Request::Deals(every)));
    }
}
