//! Craft that fight by themselves.

use periapse_game::{Action, EventKind, Game, WeaponKind};

use crate::rig::{Flown, any, count, start};

fn stalked(class: &str, distance: f64) -> Game {
    start(&format!(
        r#"rules.damage = false
        craft = [
            {{ name = "prey", class = "cruiser" }},
            {{ name = "foe", class = "{class}", behaviour = "hostile", standoff = 5000, position = [{distance}, 0] }},
        ]"#
    ))
}

#[test]
fn a_hostile_closes_holds_its_range_and_fires_on_its_own_propellant() {
    for class in ["interceptor", "cruiser"] {
        let mut game = stalked(class, 20_000.0);
        let events = game.fly(400.0);
        assert!(
            any(&events, |kind| matches!(kind, EventKind::Hit { .. })) && count(&events, "order_failed") == 0
        );
        for _ in 0..20 {
            game.fly(5.0);
            let gap = game.ship("foe").gap_to(game.body("prey"));
            assert!((4000.0..6500.0).contains(&gap), "{class}: {gap}");
        }
        let tank = game.ship("foe").propellant() / game.ship("foe").class().propellant;
        assert!((0.2..1.0).contains(&tank), "{class}: {tank}");
    }
}

#[test]
fn a_hostile_ignores_what_its_radar_cannot_see_and_cannot_be_flown() {
    let mut game = stalked("interceptor", 45_000.0);
    assert!(game.fly(600.0).is_empty());
    assert_eq!(game.ship("foe").motion().position.x, 45_000.0);
    assert!(
        game.next_ship().is_none() && game.refusal("foe", Action::TakeCommand).contains("not on your side")
    );
}

#[test]
fn a_hostile_dodges_a_rocket() {
    let mut game = stalked("interceptor", 5000.0);
    game.order("prey", Action::Fire { weapon: WeaponKind::Rocket, target: Some(game.id("foe").into()) });
    let (events, prey) = (game.fly(20.0), game.id("prey"));
    assert!(!any(&events, |kind| matches!(kind, EventKind::Hit { shooter, .. } if *shooter == prey)));
}
