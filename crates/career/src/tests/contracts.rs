//! Contracts, from the board to the pay.

use std::path::Path;

use periapse_game::{Action, Controls, Order, ticks_in};
use periapse_scene::{DesignFile, PartCatalogue, Save, Source};

use super::rig::{RICH, Rig, on_pad};
use crate::{Blueprint, Deal, Dollars, Owner, Ship, Standing, Yard, quote};

fn first_taken() -> Rig {
    let mut rig = Rig::new(1);
    rig.take(&rig.draft("karman", true), on_pad("sounding-rocket")).unwrap();
    rig
}

#[test]
fn the_first_contract_is_paid_within_five_minutes_and_a_quarter_more_by_hand() {
    let [mut planned, mut by_hand] = [first_taken(), first_taken()];
    let (left, ship) = (planned.career().money(), planned.ship().id());
    planned.deal(Deal::FlyPlan(ship)).unwrap();
    by_hand.order(Action::Engines(1.0)).unwrap();
    for (rig, pay) in [(&mut planned, 6_000_000), (&mut by_hand, 7_500_000)] {
        assert!(!rig.career().has_part("merlin"));
        rig.wait(100.0);
        assert_eq!(rig.career().money(), left + Dollars(pay));
        assert!(
            rig.career().has_part("merlin")
                && matches!(rig.career().ladder()[0].standing, Standing::Reached(_))
        );
        assert_eq!((rig.career().owner(rig.ship()), rig.calls().len()), (Owner::Client, 1));
    }
}

#[test]
fn an_offer_is_the_flight_that_follows() {
    let mut rig = Rig::after("karman", RICH);
    let draft = rig.draft("staging", true);
    let offer = quote(&rig.game, &draft, |_| true).unwrap();
    rig.deal(Deal::take(&draft, &offer, offer.ship.clone())).unwrap();
    let full = rig.ship().delta_v();
    rig.deal(Deal::FlyPlan(rig.ship().id())).unwrap();
    rig.wait(offer.seconds + 1.0);
    assert_eq!(rig.calls()[0].0, periapse_game::seconds_in(rig.career().ledger()[1].tick));
    assert!((rig.calls()[0].0 - offer.seconds).abs() < 1e-6);
    assert!((full - rig.ship().delta_v() - offer.delta_v).abs() < 5.0, "{full} {offer:?}");
}

#[test]
fn what_cannot_be_paid_for_or_flown_is_not_offered() {
    let rig = Rig::after("satellite", Dollars(50_000_000));
    assert!(quote(&rig.game, &rig.draft("crew", true), |_| true).unwrap_err().contains("and you have $50.0"));

    let mut rig = Rig::after("docking", RICH);
    (0..4).for_each(|_| _ = rig.build("station-ferry", rig.at("Earth Station")));
    assert!(quote(&rig.game, &rig.draft("freight", true), |_| true).unwrap_err().contains("port"));
}

#[test]
fn a_company_with_nothing_is_lent_a_ship_and_earns_its_way_back() {
    let mut rig = Rig::after("orbit", Dollars(0));
    let draft = rig.draft("sounding", false);
    let offer = quote(&rig.game, &draft, |_| true).unwrap();
    let bill = rig.career().bill(Some(&draft), &offer.ship).unwrap();
    rig.take(&draft, offer.ship).unwrap();
    rig.deal(Deal::FlyPlan(rig.ship().id())).unwrap();
    rig.wait(300.0);
    assert!(bill.is_lent && rig.career().money() == draft.pay - bill.price && draft.pay > bill.price);
    assert!(
        rig.career()
            .bill(Some(&rig.draft("satellite", true)), &on_pad("satellite-launcher"))
            .unwrap()
            .is_lent
    );
}

#[test]
fn freight_has_mass_from_when_it_is_loaded_until_the_contract_ends() {
    let mut rig = Rig::after("docking", RICH);
    let ship = rig.build("supply-ship", Yard::Pad);
    let (empty, delta_v) = (rig.ship().assembly().mass, rig.ship().delta_v());
    let draft = rig.draft("freight", true);
    assert!(rig.take(&draft, on_pad("tanker")).unwrap_err().contains("cargo pods for 2 t"));
    rig.take(&draft, Ship::Flying(ship)).unwrap();
    assert!(
        (rig.ship().assembly().mass - empty - 2000.0).abs() < 1e-6 && rig.ship().delta_v() < delta_v - 1000.0
    );
    rig.deal(Deal::Abandon(ship)).unwrap();
    assert!((rig.ship().assembly().mass - empty).abs() < 1e-6 && rig.ship().assignment().is_none());
}

#[test]
fn a_deadline_is_announced_and_then_fails_the_contract_and_a_first_comes_back() {
    let mut rig = first_taken();
    rig.wait(90_000.0);
    let [(warned, warning), (failed, failure)] = rig.calls()[..] else { panic!("{:?}", rig.calls()) };
    assert!(warning.contains("running short") && failure.ends_with("failed: time ran out"));
    assert_eq!([warned, failed.floor()], [69_120.0, 86_400.0]);
    assert_eq!(rig.career().ladder()[0].standing, Standing::Open);
}

#[test]
fn autopilots_and_parts_wait_for_their_firsts_and_only_own_craft_take_orders() {
    let mut rig = Rig::after("rendezvous", RICH);
    let (station, moon) = (rig.id("Earth Station"), rig.game.find("Moon").unwrap().id());
    assert!(rig.deal(Deal::Buy(on_pad("moonshot"))).unwrap_err().contains("is unlocked by"));
    assert!(rig.deal(Deal::Buy(Ship::Stock("tanker".into(), Yard::Station(station)))).is_err());
    rig.build("tanker", Yard::Pad);
    let books = rig.career().books.clone();
    let dock = Action::Dock { target: station.into(), port: None };
    assert_eq!(rig.order(dock.clone()).unwrap_err(), "the docking autopilot is unlocked by “Docking”");
    for action in [Action::Voyage(moon), Action::At(9, dock.into()), Action::Remove] {
        rig.order(action).unwrap_err();
    }
    assert_eq!(
        rig.give(Order::new(station, Action::TakeCommand)).unwrap_err(),
        "Earth Station is not the company's"
    );
    assert!(*rig.career().books == books && rig.ship().autopilot().is_none());
}

#[test]
fn a_station_sells_propellant_and_is_not_flown_off_with() {
    let mut rig = Rig::after("rescue", RICH);
    let ship = rig.build("station-ferry", rig.at("Earth Station"));
    assert!(rig.order(Action::Engines(1.0)).unwrap_err().starts_with("undock first"));
    rig.order(Action::Controls(Controls { turn: 1.0, ..Controls::default() })).unwrap_err();
    rig.set(|desk| {
        desk.overseer().load(ship, 0.0, -5000.0);
        desk.books.money = Dollars(6_000_000);
    });
    let held = rig.ship().propellant();
    rig.order(Action::Refuel(None)).unwrap();
    assert!(rig.career().money() == Dollars(0) && (rig.ship().propellant() - held - 2000.0).abs() < 1e-6);
    rig.order(Action::Transfer(8e6)).unwrap();
    assert_eq!(rig.ship().docked_to(), None);
}

#[test]
fn a_design_is_priced_by_its_stages_with_its_payloads_and_own_parts_are_not_sold() {
    let folder = tempfile::tempdir().unwrap();
    let open =
        |source: &Path| Some(DesignFile::open(source, &PartCatalogue::default()).ok()??.design().clone());
    let blueprint = |more: &str| {
        let (file, stock) =
            (folder.path().join("design.toml"), periapse_assets::class("crew-rocket").unwrap());
        std::fs::write(&file, format!("{stock}\n{more}")).unwrap();
        Blueprint::of(&open(&file).unwrap(), &|name| open(Path::new(name)))
    };
    let carrier = blueprint("[[part]]\nclass = 'station-ferry'\nposition = [11.55, 0]").unwrap();
    assert_eq!(carrier.members.len(), carrier.class().parts().len());
    let mut rig = Rig::after("rescue", RICH);
    let price = |rig: &Rig, ship| rig.career().bill(None, &ship).unwrap().price;
    let apart = price(&rig, on_pad("crew-rocket")) + price(&rig, on_pad("station-ferry"));
    assert!((price(&rig, Ship::Own(carrier.clone().into(), Yard::Pad)) - apart).0.abs() <= 1);
    rig.deal(Deal::Buy(Ship::Own(carrier.into(), Yard::Pad))).unwrap();
    let ferry = rig.ship().vessel().into_iter().find(|it| !it.class().ports.is_empty()).unwrap();
    assert!(rig.career().books.assets[&ferry.id()].parts.contains(&"rl10".into()));

    let own = "[[part]]\nkind = 'gold'\nposition = [1.55, 0]\n[part_kind.gold]\ncost = 0\ndry_mass = 1\n\
               hull = [[0, 0.2], [-1, 0.2], [-1, -0.2], [0, -0.2]]";
    assert!(blueprint(own).unwrap_err().contains("does not sell"));
    let lifter = Blueprint::of(&open(Path::new("heavy-lifter")).unwrap(), &|name| open(Path::new(name)));
    assert!(lifter.unwrap_err().contains("not built from parts"));
}

#[test]
fn a_career_has_the_same_bits_however_it_is_sliced_and_saved() {
    let mut start = Rig::after("karman", RICH);
    start.take(&start.draft("staging", true), on_pad("light-launcher")).unwrap();
    start.deal(Deal::FlyPlan(start.ship().id())).unwrap();
    let mut whole = start.clone();
    whole.wait(400.0);
    assert!(whole.career().has_reached("staging") && whole.career().vessels(Owner::Spent).count() == 0);
    for seed in 0..3 {
        let (mut dice, mut sliced) = (fastrand::Rng::with_seed(seed), start.clone());
        while sliced.game.tick() < ticks_in(400.0) {
            let tick = (sliced.game.tick() + dice.u64(1..10_u64.pow(seed as u32 + 2))).min(ticks_in(400.0));
            crate::advance_until(&mut sliced.game, tick, &mut sliced.events);
            if dice.u64(..ticks_in(200.0)) < 10_u64.pow(seed as u32 + 2) {
                sliced.game = Source::from_bytes("it", &Save::new(sliced.game).to_bytes())
                    .unwrap()
                    .into_game()
                    .unwrap();
            }
        }
        assert!(sliced.game.hash() == whole.game.hash() && sliced.events == whole.events, "seed {seed}");
    }
}

#[test]
fn a_plan_that_cannot_meet_its_goal_calls_the_player() {
    let mut rig = first_taken();
    let ship = rig.ship().id();
    rig.set(|desk| desk.overseer().load(ship, 0.0, -1e6));
    rig.deal(Deal::FlyPlan(ship)).unwrap();
    rig.wait(3600.0);
    assert_eq!(rig.calls(), [(600.0, "Sounding rocket 1 is yours to fly: its plan has not met the goal")]);
    assert!(!rig.career().contracts()[0].is_on_plan());
}

#[test]
fn a_station_is_not_moved_through_a_craft_between() {
    let mut rig = Rig::after("rescue", RICH);
    let (station, depot) = (rig.id("Earth Station"), rig.build("fuel-depot", rig.at("Earth Station")));
    rig.build("station-ferry", Yard::Station(depot));
    assert!(rig.ship().docked_to() == Some(depot) && rig.ship().stack().contains(&station));
    rig.order(Action::Engines(1.0)).unwrap_err();
    rig.order(Action::Transfer(8e6)).unwrap();
    assert!(!rig.ship().stack().contains(&station));
}

#[test]
fn a_ships_title_cannot_take_the_name_of_a_clients_craft() {
    let mut rig = Rig::after("docking", RICH);
    let (draft, yard) = (rig.draft("rescue", true), rig.at("Earth Station"));
    let ferry = Ship::Stock("station-ferry".into(), yard);
    let mut blueprint = rig.career().blueprint(&ferry).unwrap().0.clone();
    blueprint.class.title = Some(draft.job.craft[0].name.trim_end_matches(['1', ' ']).into());
    assert_eq!(rig.take(&draft, Ship::Own(blueprint.into(), yard)), Ok(()));
}
