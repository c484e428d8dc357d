//! Which orders the company's craft may be given.

use periapse_game::{Action, Craft, CraftId, Fuelling, Order};

use crate::desk::Desk;
use crate::{Career, Owner, Skill, fuelling};

/// Gives a craft an order, unless the company may not.
pub(crate) fn command(desk: &mut Desk<'_>, Order { craft: id, action }: Order) -> Result<(), String> {
    let career = desk.career();
    let is_harmless = match action {
        Action::Controls(controls) => controls.is_neutral(),
        Action::Trigger(false) | Action::Select(_) | Action::SelectSite(_) => true,
        _ => false,
    };
    // The game has its own words for a craft that is gone.
    let Some(craft) = desk.game.craft(id).filter(|_| !is_harmless) else {
        desk.order(id, action);
        return Ok(());
    };
    if !career.is_own(id) {
        return Err(format!("{} is not the company's", craft.name()));
    }
    let skills = Skill::needed(desk.game, craft, &action);
    career.check_skills(&skills)?;

    let mut aboard = craft.stack().into_iter().filter_map(|member| desk.game.craft(member));
    let station = aboard.find(|&member| career.owner(member) == Owner::Public);
    if let Some(station) = station.filter(|_| pushes(&action)) {
        return Err(format!("undock first: that would move {}", station.name()));
    }
    if let Some(Pumping { from, to, amount }) = Pumping::of(career, craft, &action) {
        if career.contract_of(to).is_some_and(|contract| contract.propellant > 0.0) {
            return Err("the client wants propellant that has come from the ground".into());
        } else if station.is_some_and(|station| station.id() == from) {
            return fuelling::buy(desk, id, amount);
        } else if !career.is_own(from) {
            return Err(format!("the propellant in {} is not the company's", desk.name(from)));
        }
    }
    // An autopilot flies all that is docked with its craft, and would set off with the station. A wingman undocks itself.
    let host = station.or_else(|| career.host_of(craft)).map(Craft::id);
    let leaves = match action {
        Action::Capture { target, .. } | Action::Dock { target, .. } => target.craft() != host,
        Action::Execute(_) | Action::MatchVelocity(_) => true,
        Action::Command(_) => false,
        _ => !skills.is_empty(),
    };
    host.filter(|_| leaves).into_iter().for_each(|host| desk.order(id, Action::UndockFrom(host)));
    desk.order(id, action);
    Ok(())
}

/// Whether it fires thrusters where the craft stands.
fn pushes(action: &Action) -> bool {
    match *action {
        Action::Engines(level) => level > 0.0,
        Action::Controls(_) | Action::Throttle(_) => true,
        _ => matches!(action, Action::Hold(_) | Action::HoldHeading(_) | Action::HoldPitch(..)),
    }
}

/// Propellant that an order would move, between the leads of two vessels.
struct Pumping {
    from: CraftId,
    to: CraftId,
    amount: Option<f64>,
}

impl Pumping {
    fn of(career: Career<'_>, craft: Craft<'_>, action: &Action) -> Option<Self> {
        let (Fuelling { with, amount, .. }, is_taking) = match *action {
            Action::Refuel(amount) => (Fuelling::new(None, amount), true),
            Action::RefuelFrom(fuelling) => (fuelling, true),
            Action::Supply(fuelling) => (fuelling, false),
            _ => return None,
        };
        let other = career.lead_of(with.or_else(|| craft.vessel().into_iter().find_map(Craft::docked_to))?);
        let (from, to) = if is_taking { (other, craft.id()) } else { (craft.id(), other) };
        Some(Self { from, to, amount })
    }
}
