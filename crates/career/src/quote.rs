//! Finding out whether a contract can be flown, by flying it in a copy of the game.
//!
//! The copy gets the very orders that a player would give, so a contract that is taken on its offer and left to the
//! autopilot goes just as it did there.

use periapse_game::{Craft, CraftId, Event, EventKind, Game, ticks_in};

use crate::contracts::LONGEST;
use crate::flight_plan::open_goal;
use crate::pricing::room_in;
use crate::run::{advance_until_event, give, sit};
use crate::{Career, Deal, Draft, Offer, Owner, Ship, disposal};

const DAY: f64 = 86_400.0;
/// A client allows so many times what the flight took, and so many seconds more.
const ALLOWANCE: (f64, f64) = (3.0, 7.0 * DAY);
/// A fight cannot wait for those. A raider that is left alone burns its tanks dry, and drifts out of reach.
const MORE_FOR_A_FIGHT: f64 = 1200.0;
/// A flight that takes longer is given up, s.
const PATIENCE: f64 = LONGEST / 4.0;
/// The same for a ship that no autopilot is steering.
const ADRIFT: f64 = 2.0 * 3600.0;
/// Seconds between two reports of progress, at first and at most.
const STRIDES: [f64; 2] = [30.0, 5.0 * DAY];
/// After this long the copy goes on without the craft that have no part in it, which are most of the work.
const LONG_FLIGHT: f64 = 60.0 * DAY;
/// How many of the company's own ships are tried.
const OWN_SHIPS: usize = 3;

/// The cheapest ship that flies a contract, and what that takes; or why none does. It takes seconds, and far longer for
/// a trip of years. `goes_on` hears how many seconds have been flown, and can call it off.
pub fn quote(game: &Game, draft: &Draft, mut goes_on: impl FnMut(f64) -> bool) -> Result<Offer, String> {
    let career = Career::of(game).ok_or("this flight is no career")?;
    let (ships, unaffordable) = candidates(career, draft);
    let mut failure = None;
    for ship in ships {
        match fly(game.clone(), draft, ship, &mut goes_on) {
            Ok(offer) => return Ok(offer),
            Err(cause) => failure = Some(cause),
        }
    }
    Err(unaffordable.or(failure).unwrap_or_else(|| "the company has no ship for it".into()))
}

/// Those that can be paid for, from the cheapest; and why the stock design cannot be, if none of it can.
fn candidates(career: Career<'_>, draft: &Draft) -> (Vec<Ship>, Option<String>) {
    let Some(listing) = career.charter.listing(&draft.listing, draft.is_first) else {
        return Default::default();
    };
    let suits = |craft: &Craft<'_>| {
        let is_idle = !craft.is_steered() && (listing.needs_station || !craft.class().station);
        // A ship that the client keeps is no saving.
        is_idle && !listing.hands_over && career.bill(Some(draft), &Ship::Flying(craft.id())).is_ok()
    };
    let mut own: Vec<_> = career.vessels(Owner::Company).filter(suits).collect();
    let is_placed = |craft: &Craft<'_>| {
        career.host_of(*craft).is_some() || career.is_on_pad(*craft) || is_near_goal(career, draft, *craft)
    };
    own.retain(is_placed);
    own.reverse();
    own.sort_by_key(|&craft| !is_near_goal(career, draft, craft));
    if listing.needs_weapons {
        let strength = |craft: &Craft<'_>| craft.hp() * craft.class().energy_per_hp();
        own.sort_by(|a, b| strength(b).total_cmp(&strength(a)));
    }
    let own = own.into_iter().take(OWN_SHIPS).flat_map(|craft| {
        let has_room = room_in(craft) >= 1.0;
        [Ship::Flying(craft.id())].into_iter().chain(has_room.then_some(Ship::Refilled(craft.id())))
    });

    let yards: Vec<_> = career.yards().into_iter().filter(|&yard| career.is_origin(listing, yard)).collect();
    let stock: Vec<_> = listing
        .ships
        .iter()
        .flat_map(|name| yards.iter().map(|&yard| Ship::Stock(name.clone(), yard)))
        .collect();
    let unaffordable = stock.first().and_then(|ship| career.bill(Some(draft), ship).err());
    let mut priced: Vec<_> = own
        .chain(stock)
        .filter_map(|ship| Some((career.bill(Some(draft), &ship).ok()?.price, ship)))
        .collect();
    priced.sort_by_key(|&(price, _)| price);
    (priced.into_iter().map(|(_, ship)| ship).collect(), unaffordable)
}

/// Whether a ship circles the world, or the world of the station, that the first goal names.
fn is_near_goal(career: Career<'_>, draft: &Draft, craft: Craft<'_>) -> bool {
    let goal =
        draft.job.mission.as_ref().and_then(|mission| mission.goals.first()).map(|goal| &goal.condition);
    let named = goal
        .and_then(|goal| goal.target.as_ref().or(goal.docked_to.as_ref()))
        .and_then(|name| career.game.find(name));
    named.is_some_and(|it| it.id().celestial().or(it.primary()) == craft.primary())
        && craft.resting_on().is_none()
}

fn fly(
    mut game: Game,
    draft: &Draft,
    ship: Ship,
    goes_on: &mut dyn FnMut(f64) -> bool,
) -> Result<Offer, String> {
    let (start, mut events) = (game.time(), Vec::new());
    let mut offer = Offer { ship, delta_v: 0.0, seconds: 0.0, allowed: PATIENCE };
    give(&mut game, Deal::take(draft, &offer, offer.ship.clone()).order(), &mut events);
    let refusal = events.iter().find_map(|event| event.refusal.as_ref().map(ToString::to_string));
    let id = refusal.map_or_else(|| game.player().ok_or_else(String::new), Err)?;
    sit(&mut game, &mut events, |desk| {
        // The client's own pilot stands in for the player's hand.
        if desk.charter.listing(&draft.listing, draft.is_first).is_some_and(|listing| listing.is_by_hand) {
            desk.books.reached.insert(draft.listing.clone(), 0);
        }
    });
    give(&mut game, Deal::FlyPlan(id).order(), &mut events);

    let (mut steered_at, mut is_alone) = (0.0, false);
    while !is_done(&game, id, &events)? {
        let craft = game.craft(id).ok_or("the ship is lost")?;
        let is_steered = craft.is_steered();
        let is_adrift = !is_steered && offer.seconds - steered_at > ADRIFT;
        if is_adrift || game.halted_by().is_some() || !goes_on(offer.seconds) {
            return Err("the flight does not reach its goal".into());
        }
        let gauge = Gauge::of(craft);
        if offer.seconds > LONG_FLIGHT && !std::mem::replace(&mut is_alone, true) {
            leave_alone(&mut game, id);
        }
        events.clear();
        let stride = (offer.seconds / 20.0).clamp(STRIDES[0], STRIDES[1]);
        let end = game.tick() + ticks_in(stride);
        advance_until_event(&mut game, end, &mut events);
        offer.delta_v += gauge.spent(&game);
        offer.seconds = game.time() - start;
        // An autopilot's end is an event, so it has steered for the whole stride, however many days that was.
        steered_at = if is_steered { offer.seconds } else { steered_at };
    }
    let listing = Career::of(&game).and_then(|career| career.charter.listing(&draft.listing, draft.is_first));
    let more = if listing.is_some_and(|it| it.needs_weapons) { MORE_FOR_A_FIGHT } else { ALLOWANCE.1 };
    Ok(Offer { allowed: (ALLOWANCE.0 * offer.seconds + more).min(LONGEST), ..offer })
}

/// Whether the contract has been paid. It is an error if the autopilot has stopped short of that.
fn is_done(game: &Game, ship: CraftId, events: &[Event]) -> Result<bool, String> {
    let career = Career::of(game).ok_or("this flight is no career")?;
    let closed =
        career.ledger().iter().rev().find_map(|entry| entry.closes.filter(|&(craft, _)| craft == ship));
    match career.contract_of(ship) {
        Some(contract) if contract.is_on_plan() => Ok(false),
        None if closed.is_some_and(|(_, is_done)| is_done) => Ok(true),
        _ => {
            let failures = events.iter().filter(|event| !matches!(event.kind, EventKind::Bulletin { .. }));
            Err(failures
                .filter_map(|event| event.kind.reason())
                .next()
                .unwrap_or("the autopilot falls short of the goal")
                .into())
        }
    }
}

fn leave_alone(game: &mut Game, ship: CraftId) {
    sit(game, &mut Vec::new(), |desk| {
        let career = desk.career();
        let Some((craft, contract)) = desk.game.craft(ship).zip(career.contract_of(ship)) else { return };
        let target =
            craft.assignment().and_then(open_goal).and_then(|goal| desk.game.craft(goal.target?.craft()?));
        // What is docked at its goal stays, since that takes up berths.
        let kept =
            [craft.stack(), contract.props.clone(), target.map(Craft::stack).unwrap_or_default()].concat();
        let others = desk.game.fleet().filter(|it| {
            it.stage_of().is_none() && !kept.contains(&it.id()) && career.owner(*it) != Owner::Public
        });
        others.map(Craft::id).collect::<Vec<_>>().into_iter().for_each(|other| disposal::remove(desk, other));
    });
}

/// A vessel's tanks at one moment. Stages are dropped only at an event, so between two the rocket equation holds.
struct Gauge {
    tanks: Vec<(CraftId, f64)>,
    mass: f64,
    exhaust_speed: f64,
}

impl Gauge {
    fn of(craft: Craft<'_>) -> Self {
        let tanks = craft.vessel().into_iter().map(|part| (part.id(), part.propellant())).collect();
        let burning =
            craft.stage_budgets().into_iter().find(|stage| stage.thrust > 0.0 && stage.propellant > 0.0);
        let exhaust_speed = burning.map_or(0.0, |stage| stage.thrust * stage.burn_time / stage.propellant);
        Self { tanks, mass: craft.assembly().mass, exhaust_speed }
    }

    /// The Δv of what has left them since, m/s.
    fn spent(&self, game: &Game) -> f64 {
        let burnt = |&(id, then): &(CraftId, f64)| Some((then - game.craft(id)?.propellant()).max(0.0));
        self.exhaust_speed
            * libm::log(self.mass / (self.mass - self.tanks.iter().filter_map(burnt).sum::<f64>()))
    }
}
