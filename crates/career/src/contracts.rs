//! Taking a contract, and ending one.

use periapse_design::Dollars;
use periapse_game::{Action, Craft, CraftId, seconds_in, ticks_in};

use crate::books::Plan;
use crate::desk::Desk;
use crate::{Contract, Draft, Entry, Ship, disposal, flight_plan, fuelling, shipbuilding, stations};

/// The player is reminded of a deadline when this share of the time is left.
const LAST_SHARE: f64 = 0.2;
/// No client allows longer, s.
pub(crate) const LONGEST: f64 = 100.0 * 365.25 * 86_400.0;

/// Signs a draft, with so many seconds to do it in, and gives the player its ship.
pub(crate) fn take(desk: &mut Desk<'_>, draft: &Draft, allowed: f64, ship: &Ship) -> Result<(), String> {
    if !(1.0..=LONGEST).contains(&allowed) {
        return Err("no client gives such a deadline".into());
    }
    let bill = desk.career().bill(Some(draft), ship)?;
    let lead = shipbuilding::provide(desk, ship, bill)?;
    let carrier = *desk.members(lead).get(bill.carrier).ok_or("its design does not match its parts")?;
    desk.overseer().load(carrier, draft.freight, 0.0);

    let mut props = Vec::new();
    for spec in &draft.job.craft {
        let class = draft.job.classes.get(&spec.class).ok_or("the client's craft has no class")?;
        props.push(desk.overseer().add(spec.clone(), class).map_err(|refusal| refusal.to_string())?);
    }
    let (now, mut mission) = (desk.game.tick(), draft.job.mission.clone().unwrap_or_default());
    let deadline = now.saturating_add(ticks_in(allowed));
    mission.time_limit = Some(seconds_in(deadline));
    mission.solution.iter_mut().for_each(|order| order.craft = desk.name(lead));
    desk.overseer().assign(carrier, mission).map_err(|error| error.fault.to_string())?;

    let taken = desk.books.taken.entry(draft.listing.clone()).or_default();
    *taken = taken.wrapping_add(1);
    desk.books.contracts.push(Contract {
        title: if draft.is_first { &draft.label } else { &draft.title }.clone(),
        craft: carrier,
        pay: if bill.is_lent { (draft.pay - bill.price).max(Dollars(0)) } else { draft.pay },
        deadline,
        listing: draft.listing.clone(),
        is_first: draft.is_first,
        props,
        freight: draft.freight,
        propellant: draft.propellant,
        reminder: Some(deadline - ticks_in(LAST_SHARE * allowed)),
        plan: Plan::Off,
        stalls_at: None,
        was_planned: false,
    });
    desk.order(lead, Action::TakeCommand);
    flight_plan::aim(desk, lead);
    Ok(())
}

/// Ends the contract that was set for `carrier`: done, or not and why.
pub(crate) fn close(desk: &mut Desk<'_>, carrier: CraftId, outcome: Result<(), &str>) {
    let Some(index) = desk.books.contracts.iter().position(|contract| contract.craft == carrier) else {
        return;
    };
    let (contract, ship) = (desk.books.contracts.remove(index), desk.career().lead_of(carrier));
    let was_assisted = desk.game.craft(carrier).and_then(Craft::assignment).is_none_or(|it| it.is_assisted());
    desk.overseer().dismiss(carrier);
    desk.overseer().load(carrier, -contract.freight, 0.0);
    contract.props.iter().for_each(|&prop| disposal::remove(desk, prop));
    if desk.game.craft(ship).is_some_and(|craft| craft.duty().is_some()) {
        desk.order(ship, Action::Cancel);
    }

    let title = &contract.title;
    let (text, amount) = match outcome {
        Err(cause) => (format!("{title} failed: {cause}"), Dollars(0)),
        Ok(()) if was_assisted || contract.was_planned => (title.clone(), contract.pay),
        Ok(()) => (format!("{title}, by hand"), contract.pay + contract.pay.share(desk.charter.hand_bonus)),
    };
    desk.call(
        ship,
        if outcome.is_ok() { format!("{} has earned {amount}", desk.name(ship)) } else { text.clone() },
    );
    desk.books.enter(Entry { tick: desk.game.tick(), text, amount, closes: Some((ship, outcome.is_ok())) });

    let listing = desk.charter.listing(&contract.listing, contract.is_first).filter(|_| outcome.is_ok());
    if let Some(first) = listing.filter(|_| contract.is_first) {
        desk.books.reached.insert(first.name.clone(), desk.game.tick());
        stations::establish(desk);
        stations::grant(desk, first);
    }
    if outcome.is_ok() {
        fuelling::drain(desk, ship, contract.propellant);
    }
    let is_lent = desk.books.assets.get(&carrier).is_some_and(|asset| asset.is_lent);
    if is_lent || listing.is_some_and(|listing| listing.hands_over) {
        hand_over(desk, ship);
    }
}

/// Ends those that lead to a station which is gone. The one that is built in its place is another craft.
pub(crate) fn close_for_loss(desk: &mut Desk<'_>, station: CraftId) {
    let leads_there = |carrier: &CraftId| {
        let mission = desk.game.craft(*carrier).and_then(Craft::assignment);
        mission.is_some_and(|it| it.goals().any(|goal| !goal.met && goal.target == Some(station.into())))
    };
    let cause = format!("{} was destroyed", desk.name(station));
    for carrier in desk.books.contracts.iter().map(|it| it.craft).filter(leads_there).collect::<Vec<_>>() {
        close(desk, carrier, Err(&cause));
    }
}

fn hand_over(desk: &mut Desk<'_>, ship: CraftId) {
    if desk.game.craft(ship).is_some() {
        [Action::Cancel, Action::Engines(0.0)].into_iter().for_each(|action| desk.order(ship, action));
    }
    disposal::disown(desk, ship);
    desk.look_within(0.0);
}

/// Calls the player to each contract that is short of time, and that nobody is flying.
pub(crate) fn remind(desk: &mut Desk<'_>) {
    let now = desk.game.tick();
    for index in 0..desk.books.contracts.len() {
        let contract = &mut desk.books.contracts[index];
        let is_due = contract.reminder.take_if(|due| *due <= now).is_some();
        if is_due
            && let Some(ship) =
                desk.game.craft(contract.craft).map(Craft::lead).filter(|ship| !ship.is_steered())
        {
            let text = format!("Time is running short: {}", contract.title);
            desk.call(ship.id(), text);
        }
    }
}
