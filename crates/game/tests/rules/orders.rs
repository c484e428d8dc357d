//! From a written order to an action, and refusals as values.

use periapse_game::{
    Action, CraftId, CraftSpec, DVec2, Fault, Game, Instruction, NewCraft, Order, Placement, Refusal,
    SetupError, Tick, TimedOrder, WeaponKind,
};

use crate::rig::{EARTH, Flown, built_in, count, scenario, start};

const TWO: &str =
    r#"craft = [{ name = "a", class = "tug" }, { name = "b", class = "block", position = [90, 0] }]"#;

fn resolve(game: &Game, craft: &str, instruction: Instruction) -> Result<(Tick, Order), SetupError> {
    TimedOrder { at: 0.0, craft: craft.into(), instruction }.resolve(game)
}

#[test]
fn orders_resolved_in_mid_flight_give_the_bits_that_a_script_does() {
    let script = r#"order = [
        { at = 1, craft = "a", do = "throttle", thrusters = { left_bow = 0.5 } },
        { at = 2, craft = "a", do = "capture", target = "b", port = "high" },
        { at = 200, craft = "a", do = "undock" },
    ]"#;
    let (mut scripted, mut live) = (start(&format!("{TWO}\n{script}")), start(TWO));
    for written in &scripted.scenario().orders {
        let (tick, order) = written.resolve(&live).unwrap();
        live.advance_until(tick);
        live.give(order);
    }
    let events = scripted.fly(210.0);
    assert_eq!((count(&events, "docked"), count(&events, "undocked")), (1, 1));
    assert_eq!((live.fly(10.0), live.hash()), (events, scripted.hash()));
}

#[test]
fn a_fault_in_a_written_order_names_its_key() {
    let game = start(TWO);
    let fault = |craft, instruction| resolve(&game, craft, instruction).unwrap_err();
    let dock = |port: &str| Instruction::Dock { target: "b".into(), port: Some(port.into()) };
    assert_eq!(fault("c", Instruction::Undock).to_string(), "craft: there is no craft named \"c\"");
    assert!(
        matches!(fault("a", dock("wset")).fault, Fault::UnknownName { known, .. } if known == ["west", "high", "sunk"])
    );
    assert_eq!(fault("a", Instruction::Engines { level: 2.0 }).path.to_string(), "level");
}

#[test]
fn a_name_means_the_body_that_has_it_now() {
    let mut game = start(TWO);
    let select =
        |game: &Game| resolve(game, "a", Instruction::Select { target: "b".into() }).unwrap().1.action;
    game.order("b", Action::Remove);
    assert_eq!(game.refusal("a", select(&game)), "b is gone");
    let spec = CraftSpec::new("b", "tug", Placement::at(DVec2::new(0.0, 50.0), DVec2::ZERO));
    game.order("a", Action::Spawn(Box::new(NewCraft::new(spec))));
    game.order("a", select(&game));
    assert_eq!(game.ship("a").target().unwrap().object, CraftId(2).into());
}

#[test]
fn a_name_follows_a_rock_that_splits() {
    let mut game = start(
        r#"craft = [{ name = "a", class = "interceptor" }]
        rock = [{ name = "ice", radius = 3, density = 900, position = [800, 0] }]"#,
    );
    let fire = |game: &Game| {
        resolve(game, "a", Instruction::Fire { weapon: WeaponKind::Railgun, target: Some("ice".into()) })
            .unwrap()
            .1
    };
    let before = fire(&game);
    game.give(before.clone());
    game.fly(5.0);
    assert_ne!(fire(&game), before);
    assert_eq!(
        fire(&game).action,
        Action::Fire { weapon: WeaponKind::Railgun, target: Some(game.body("ice").id()) }
    );
}

#[test]
fn a_failed_order_carries_its_refusal_as_a_value() {
    let mut game = built_in("orbit");
    game.order("Wren", Action::Undock);
    game.order("Wren", Action::Transfer(1.0));
    let events = game.fly(1.0);
    assert!(matches!(
        events.iter().map(|event| event.refusal.clone()).collect::<Vec<_>>()[..],
        [Some(Refusal::NotDocked), Some(Refusal::NoManoeuvre(_))]
    ));
    for event in events {
        assert_eq!(event.kind.reason().unwrap(), event.refusal.unwrap().to_string());
    }
}

#[test]
fn a_refusal_has_its_figures() {
    let mut scene = scenario(&format!(
        r#"craft = [{{ name = "a", class = "tug", orbit = {{ around = "Earth", radius = 7e6 }} }}]
        {EARTH}"#
    ));
    scene.craft[0].propellant = Some(80.0);
    let mut game = Game::new(&scene).unwrap();
    game.order("a", Action::Transfer(8e6));
    let Some(Refusal::NotEnoughDeltaV { needed, left, .. }) = game.fly(1.0).remove(0).refusal else {
        panic!()
    };
    // A Hohmann transfer, and 320 g0 ln(8080 / 8000).
    assert!((needed - 486.8).abs() < 5.0 && (left - 31.2).abs() < 0.1, "{needed} {left}");
}
