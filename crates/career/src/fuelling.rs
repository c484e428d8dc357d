//! Propellant that is bought, or moved by the rules.

use periapse_design::Dollars;
use periapse_game::CraftId;

use crate::desk::Desk;
use crate::pricing::room_in;

/// Buys so many kilograms from the station that a ship is docked at: by default all that fits, and can be paid for.
pub(crate) fn buy(desk: &mut Desk<'_>, id: CraftId, wanted: Option<f64>) -> Result<(), String> {
    let career = desk.career();
    let ship = career.ship(id)?;
    let rate = career.propellant_price(ship)?;
    let affordable = career.money().0 as f64 / rate;
    let amount = room_in(ship).min(wanted.unwrap_or(f64::INFINITY)).min(affordable);
    if amount < 1.0 || wanted.is_some_and(f64::is_nan) {
        return Err(if affordable < 1.0 {
            "there is no money for propellant"
        } else {
            "there is nothing to fill"
        }
        .into());
    }
    let price = Dollars::covering(rate * amount).min(career.money());
    let text = format!("{:.1} t of propellant for {}", amount / 1e3, ship.name());
    fill(desk, id, amount);
    desk.tell(format!("Bought {text}: {price}"));
    desk.enter(text, -price);
    Ok(())
}

/// Puts that much into a vessel's tanks, each by its share of the room.
fn fill(desk: &mut Desk<'_>, id: CraftId, amount: f64) {
    let room = desk.game.craft(id).map_or(0.0, room_in);
    for member in desk.members(id) {
        let own = desk.game.craft(member).map_or(0.0, |part| part.class().propellant - part.propellant());
        desk.overseer().load(member, 0.0, own * (amount / room));
    }
}

/// Takes that much from them, each by its share of what they hold.
pub(crate) fn drain(desk: &mut Desk<'_>, id: CraftId, amount: f64) {
    let held = desk.game.craft(id).map_or(0.0, |craft| craft.vessel_propellant());
    for member in desk.members(id).into_iter().filter(|_| amount > 0.0) {
        let own = desk.game.craft(member).map_or(0.0, |part| part.propellant());
        desk.overseer().load(member, 0.0, -own * (amount / held).min(1.0));
    }
}
