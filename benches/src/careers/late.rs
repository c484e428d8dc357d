//! A company with many years and many craft behind it.

use periapse_career::{Deal, Ship, Yard};
use periapse_game::{Action, Order};

use super::Company;

const YEAR: f64 = 365.25 * 86_400.0;
/// Of each ten ships, where they are built and the radii between which they are left, km. Most are in the low orbits
/// that contracts ask for, which are also the dearest to follow.
const PLACES: [(Option<&str>, [f64; 2]); 10] = [
    (None, [7600.0, 12_400.0]),
    (None, [7600.0, 12_400.0]),
    (None, [7600.0, 12_400.0]),
    (None, [7600.0, 12_400.0]),
    (None, [7600.0, 12_400.0]),
    (None, [12_400.0, 26_000.0]),
    (Some("Earth Station"), [26_000.0, 42_000.0]),
    (Some("Lunar Station"), [2100.0, 5000.0]),
    (Some("Mars Station"), [4200.0, 8000.0]),
    (Some("Encke Station"), [136_000.0, 160_000.0]),
];

/// Has a company that has climbed the ladder wait until that year, and then launch until there are so many vessels.
pub fn grow_old(company: &mut Company, years: f64, vessels: usize) -> Result<(), String> {
    company.wait((years * YEAR - company.timeline.game().time()).max(0.0));
    let count =
        |company: &Company| company.timeline.game().fleet().filter(|it| it.stage_of().is_none()).count();
    for (number, (station, [low, high])) in PLACES.into_iter().cycle().enumerate().take(2 * vessels) {
        if count(company) >= vessels {
            return Ok(());
        }
        let host = station.and_then(|name| company.timeline.game().find(name)?.id().craft());
        let ship = host.map_or(Ship::Stock("light-launcher".into(), Yard::Pad), |host| {
            Ship::Stock("station-ferry".into(), Yard::Station(host))
        });
        company.timeline.order(Deal::Buy(ship).order());
        // Steps of the golden ratio keep the circles well apart.
        let radius = 1e3 * (low + (high - low) * (0.618_034 * number as f64).fract());
        let id = company.timeline.game().player().ok_or("there is no ship")?;
        company.timeline.order(Order::new(id, Action::Transfer(radius)));
        while company.timeline.game().craft(id).is_some_and(|ship| ship.is_steered()) {
            company.wait(600.0);
        }
    }
    Err(format!("the company has only {} vessels, and {}", count(company), company.career().money()))
}
