//! No money comes from nothing.

use periapse_game::{Action, CraftId, CraftSpec, Fuelling, Order, Placement};

use super::rig::{RICH, Rig};
use crate::{Career, Deal, Dollars, Owner, Ship, Yard};

/// What is in hand, and the most that all the company's craft could ever fetch.
fn worth(career: Career<'_>) -> Dollars {
    career.money() + career.books.assets.values().map(|asset| asset.value).sum()
}

/// Puts a fuel depot of the company's into a circle round the Earth, with that much in its tanks.
fn with_depot(rig: &mut Rig, radius: f64, propellant: f64) -> CraftId {
    rig.set(|desk| {
        let (_, blueprint) = desk.charter.stock.iter().find(|(name, _)| name == "fuel-depot").unwrap();
        let (mut class, asset) =
            (blueprint.class().clone(), desk.career().assets_of(blueprint).unwrap().remove(0));
        (class.stages, class.lights) = (Vec::new(), None);
        let mut spec = CraftSpec::new("Depot", "depot", Placement::circling("Earth", radius, 0.0));
        spec.propellant = Some(propellant);
        let id = desk.overseer().add(spec, &class).unwrap();
        desk.books.assets.insert(id, asset);
    });
    rig.id("Depot")
}

fn random_order(rig: &Rig, dice: &mut fastrand::Rng) -> Order {
    let career = rig.career();
    let other = dice.choice(Vec::from_iter(rig.game.craft_ids())).unwrap();
    let own = dice.choice(Vec::from_iter(career.books.assets.keys().map(|&id| career.lead_of(id))));
    let craft = own.filter(|_| dice.u8(..8) > 0).unwrap_or(other);
    let ship = match dice.u8(..4) {
        0 => Ship::Flying(craft),
        1 => Ship::Refilled(craft),
        _ => {
            Ship::Stock(dice.choice(career.stock()).unwrap().0.clone(), dice.choice(career.yards()).unwrap())
        }
    };
    let amount =
        dice.choice([None, Some(0.5), Some(3000.0), Some(-1e3), Some(f64::NAN), Some(1e300)]).unwrap();
    let action = match dice.u8(..16) {
        0..3 => return Deal::Buy(ship).order(),
        3..6 => {
            let draft = dice.choice(career.board()).unwrap();
            let stock =
                career.charter.listing(&draft.listing, draft.is_first).unwrap().ships.first().cloned();
            let ship = stock.filter(|_| dice.bool()).map_or(ship, |name| Ship::Stock(name, Yard::Pad));
            return Deal::Take { listing: draft.listing, is_first: draft.is_first, allowed: 1e5, ship }
                .order();
        }
        6..9 => return Deal::Recover(craft).order(),
        9 => return Deal::Abandon(craft).order(),
        10 => return Deal::Scrap(craft).order(),
        11 => Action::Stage,
        12 => Action::Refuel(amount),
        13 => Action::Supply(Fuelling::new(None, amount)),
        14 => Action::RefuelFrom(Fuelling::new(Some(other), amount)),
        _ => dice.choice([Action::Undock, Action::TakeCommand]).unwrap(),
    };
    Order::new(craft, action)
}

#[test]
fn no_sequence_of_building_recovering_and_selling_gains_anything() {
    let seeds = std::env::var("PERIAPSE_SEEDS").map_or(8, |text| text.parse().unwrap());
    let mut refunds = 0;
    for seed in 0..seeds {
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut rig = Rig::after("titan", [Dollars(300_000), Dollars(150_000_000), RICH][seed as usize % 3]);
        with_depot(&mut rig, 9e6, 20e3);
        for step in 0..200 {
            let (before, in_hand, order) =
                (worth(rig.career()), rig.career().money(), random_order(&rig, &mut dice));
            rig.give(order).ok();
            rig.wait(if dice.u8(..8) == 0 { 0.5 } else { 0.0 });
            let career = rig.career();
            assert!(
                worth(career) <= before && career.money() >= Dollars(0),
                "seed {seed}, step {step}: {:?}",
                career.ledger().last()
            );
            refunds += u64::from(career.money() > in_hand);
        }
    }
    assert!(refunds > 2 * seeds, "{refunds}");
}

#[test]
fn a_ship_is_refunded_at_home_but_for_its_propellant_and_sold_at_a_loss() {
    let mut rig = Rig::after("rescue", RICH);
    let ship = rig.build("crew-rocket", Yard::Pad);
    let propellant = Dollars::covering(rig.ship().vessel_propellant());
    rig.deal(Deal::Recover(ship)).unwrap();
    assert_eq!(rig.career().money(), RICH - propellant);
    rig.deal(Deal::Recover(ship)).unwrap_err();

    let ship = rig.build("station-ferry", rig.at("Earth Station"));
    let (parts, left) = (rig.career().books.assets[&ship].value, rig.career().money());
    rig.deal(Deal::Recover(ship)).unwrap();
    assert_eq!(
        (rig.career().money(), rig.career().vessels(Owner::Company).count()),
        (left + parts.share(0.8), 0)
    );
}

#[test]
fn a_depot_of_ones_own_makes_the_next_ship_cheaper_by_what_it_holds() {
    let mut rig = Rig::after("rescue", RICH);
    let depot = with_depot(&mut rig, 9e6, 20e3);
    let price = |yard| rig.career().bill(None, &Ship::Stock("station-ferry".into(), yard)).unwrap().price;
    let saved = price(rig.at("Earth Station")) - price(Yard::Station(depot));
    rig.build("station-ferry", Yard::Station(depot));
    let full = rig.ship().propellant();
    assert!((saved.0 as f64 - 3000.0 * full).abs() < 2.0 && rig.ship().docked_to() == Some(depot));
    rig.build("station-ferry", Yard::Station(depot));
    assert!(
        (rig.ship().propellant() + full - 20e3).abs() < 1e-6
            && rig.game.craft(depot).unwrap().propellant() == 0.0
    );
}

#[test]
fn a_depot_far_from_any_station_builds_nothing() {
    let mut rig = Rig::after("rescue", RICH);
    let depot = with_depot(&mut rig, 3e7, 0.0);
    assert!(!rig.career().yards().contains(&Yard::Station(depot)));
}
