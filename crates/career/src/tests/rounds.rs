//! The craft that nobody is flying.

use periapse_game::{Action, Class, CraftId, CraftSpec, DVec2, Order, Place, Placement};

use super::rig::{RICH, Rig, on_pad};
use crate::books::Asset;
use crate::{Deal, Owner, Yard};

/// A box of the company's, on an ellipse round the Earth, at its apoapsis.
fn adrift(rig: &mut Rig, name: &str, [periapsis, apoapsis]: [f64; 2], commands: bool) -> CraftId {
    let place = Place::OnEllipse {
        around: "Earth".into(),
        periapsis,
        apoapsis,
        angle_deg: 0.0,
        anomaly_deg: 180.0,
        clockwise: false,
    };
    add(rig, name, place.into(), commands)
}

fn add(rig: &mut Rig, name: &str, place: Placement, commands: bool) -> CraftId {
    let class =
        Class::new([(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(DVec2::from).to_vec(), 5000.0);
    rig.set(|desk| {
        let id = desk.overseer().add(CraftSpec::new(name, "box", place), &class).unwrap();
        desk.books.assets.insert(id, Asset { commands, ..Asset::default() });
        desk.look_within(0.0);
    });
    rig.id(name)
}

#[test]
fn spent_stages_that_fall_or_cross_a_station_are_cleared_and_the_rest_can_be_scrapped() {
    let mut rig = Rig::new(1);
    let orbits = [[6.4e6, 6.9e6], [6.9e6, 9e6], [8e6, 9.5e6]].into_iter().enumerate();
    let stages =
        Vec::from_iter(orbits.map(|(number, orbit)| adrift(&mut rig, &number.to_string(), orbit, false)));
    rig.wait(100.0);
    assert_eq!(Vec::from_iter(rig.career().vessels(Owner::Spent).map(|it| it.id())), [stages[2]]);
    rig.deal(Deal::Scrap(stages[2])).unwrap();
    assert!(rig.deal(Deal::Scrap(rig.id("Earth Station"))).is_err() && rig.game.craft(stages[2]).is_none());
    assert_eq!(rig.calls(), []);
}

#[test]
fn the_player_is_called_three_minutes_before_a_ship_meets_the_air_and_not_for_one_that_stays_up() {
    let mut rig = Rig::new(1);
    adrift(&mut rig, "Safe", [8e6, 9e6], true);
    let falling = adrift(&mut rig, "Falling", [6.4e6, 4e7], true);
    while rig.game.craft(falling).unwrap().altitude().unwrap() > 110e3 {
        rig.wait(5.0);
    }
    let [(called, text)] = rig.calls()[..] else { panic!("{:?}", rig.calls()) };
    assert!(
        text == "Falling is falling to Earth" && (rig.game.time() - called - 180.0).abs() < 10.0,
        "{called}"
    );
    rig.deal(Deal::Scrap(falling)).unwrap();
    rig.wait(100.0);
    assert_eq!(rig.career().next_due(), None, "waiting costs nothing");
}

#[test]
fn the_player_is_called_as_a_ship_coasts_into_a_moons_pull() {
    let mut rig = Rig::new(1);
    let ship = add(
        &mut rig,
        "Coaster",
        Placement::beside("Moon", DVec2::new(9e7, 1e7), DVec2::new(-900.0, 0.0)),
        true,
    );
    let earth = rig.game.craft(ship).unwrap().primary();
    while rig.game.craft(ship).unwrap().primary() == earth {
        rig.wait(60.0);
    }
    rig.wait(60.0);
    assert_eq!(
        Vec::from_iter(rig.calls().into_iter().map(|it| it.1)),
        ["Coaster has come within the pull of Moon"]
    );
}

#[test]
fn the_player_is_called_when_another_ships_autopilot_has_finished() {
    let mut rig = Rig::after("rescue", RICH);
    let ferry = rig.build("station-ferry", rig.at("Earth Station"));
    rig.build("sounding-rocket", Yard::Pad);
    rig.give(Order::new(ferry, Action::Transfer(7.5e6))).unwrap();
    rig.wait(20_000.0);
    assert_eq!(
        Vec::from_iter(rig.calls().into_iter().map(|it| it.1)),
        ["Station ferry 1: the autopilot has finished"]
    );
}

#[test]
fn a_station_that_is_destroyed_ends_the_contracts_to_it_and_is_built_again() {
    let mut rig = Rig::after("docking", RICH);
    rig.take(&rig.draft("freight", true), on_pad("supply-ship")).unwrap();
    let station = rig.id("Earth Station");
    add(&mut rig, "Slug", Placement::beside("Earth Station", DVec2::X * 200.0, DVec2::X * -2000.0), true);
    rig.wait(1.0);
    assert!(
        rig.game.craft(station).is_none()
            && rig.calls().iter().any(|it| it.1.contains("will be built again"))
    );
    assert_eq!(rig.career().ledger().last().unwrap().text, "Freight failed: Earth Station was destroyed");
    rig.wait(90_000.0);
    assert_eq!(rig.career().owner(rig.game.craft(rig.id("Earth Station")).unwrap()), Owner::Public);
}
