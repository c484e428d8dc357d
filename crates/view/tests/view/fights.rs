//! Warnings of fire and of collisions, orders for the fleet, and results that stay.

use periapse_game::{Action as Do, Duty, Order, WeaponKind};
use periapse_view::Action;
use periapse_view::orders::Aim;

use crate::screen::Screen;

const FLEET: &str = r#"
    view.target = "Foe"
    craft = [
        { name = "Lance", class = "lancer", heading_deg = 90 },
        { name = "Pike", class = "lancer", position = [-900, 900] },
        { name = "Spear", class = "lancer", position = [-900, -900] },
        { name = "Foe", class = "sniper", side = "red", position = [5000, 0], heading_deg = 180 },
    ]"#;

fn duties(screen: &Screen) -> Vec<Option<Duty>> {
    screen.game.wingmen().map(|craft| craft.duty()).collect()
}

#[test]
fn a_key_orders_the_whole_fleet_and_the_list_orders_one_ship() {
    let mut screen = Screen::scene(FLEET);
    let (attack, place) =
        (Some(Duty::Attack(screen.game.find("Foe").unwrap().id())), screen.place_of("E escort"));
    screen.press(Action::Attack);
    assert_eq!(duties(&screen), [attack, attack]);
    screen.assert_shows("on Foe");

    screen.click("Spear");
    screen.click("E escort");
    assert_eq!(duties(&screen), [attack, Some(Duty::Escort(screen.ship().id()))]);
    screen.press(Action::HoldFire);
    assert_eq!(screen.game.wingmen().map(|craft| craft.holds_fire()).collect::<Vec<_>>(), [false, true]);
    assert_eq!(screen.place_of("E escort"), place);
}

#[test]
fn an_inbound_shot_is_given_with_its_bearing_and_time() {
    let mut screen = Screen::scene(FLEET);
    let (foe, target) =
        (screen.game.find("Foe").unwrap().id().craft().unwrap(), Some(screen.ship().id().into()));
    screen.game.give(Order::new(foe, Do::Fire { weapon: WeaponKind::Railgun, target }));
    screen.run(1.5);
    screen.assert_shows("bearing R 90°, in 4");
    screen.assert_shows("ON TARGET");
}

#[test]
fn a_victory_stays_until_it_is_dismissed() {
    let mut screen = Screen::scene(FLEET);
    screen.press(Action::Attack);
    screen.run(200.0);
    screen.view.wait(600.0);
    screen.run(600.0);
    screen.assert_shows("VICTORY");
    screen.press(Action::TakeOver);
    assert!(!screen.text().contains("VICTORY"));
}

#[test]
fn a_collision_outranks_the_prompt_and_offers_rewind_when_it_is_too_late() {
    let mut screen = Screen::scene(
        r#"craft = [{ name = "Wren", class = "shuttle", velocity = [60, 0] }, { name = "Depot", class = "depot", position = [6000, 0] }]
        view.target = "Depot"
        mission.damage_limit = 20
        mission.goal = [{ text = "Dock", docked_to = "Depot", prompt = [{ text = "Speed time up." }] }]"#,
    );
    screen.assert_shows("Speed time up.");
    screen.assert_shows("May still lose 20 hull");
    let mut seen = Vec::new();
    while screen.game.time() < 98.0 {
        screen.run(1.0);
        let state = ["Speed time up.", "Brake now.", "to rewind"].map(|words| screen.text().contains(words));
        seen.extend(Some(state).filter(|state| seen.last() != Some(state)));
    }
    assert_eq!(seen, [[true, false, false], [false, true, false], [false, false, true]]);
}

#[test]
fn the_rendezvous_lesson_speaks_of_the_map_and_the_autopilot_only_as_they_are() {
    let mut screen = Screen::built_in("mission-rendezvous");
    screen.order(Do::Select(Some(screen.game.find("Halfway").unwrap().id().into())));
    screen.run(1.0);
    screen.assert_shows("Open the map");
    screen.press(Action::Map);
    assert!(screen.text().contains("1. Intercept") && !screen.text().contains("Open the map"));
}

#[test]
fn after_a_kill_the_aim_goes_on_to_the_nearest_enemy_without_complaint() {
    let next = r#"{ name = "Next", class = "sniper", side = "red", position = [0, 9000] },"#;
    let mut screen =
        Screen::scene(&FLEET.replace("[5000, 0], heading_deg = 180 },", &format!("[1500, 0] }},\n{next}")));
    screen.press(Action::HoldTarget);
    screen.order(Do::Trigger(true));
    let aim = Aim::of(&screen.game).unwrap();
    while screen.game.find("Foe").is_some() {
        assert!(aim.renewal(&screen.game).is_empty() && screen.game.time() < 30.0);
        screen.run(0.1);
    }
    aim.renewal(&screen.game).into_iter().for_each(|order| screen.order(order.action));
    screen.run(0.1);
    assert_eq!(screen.ship().target().unwrap().object, screen.game.find("Next").unwrap().id());
    screen.assert_shows("Holding on the target");
    assert!(!screen.text().contains("No target") && !screen.text().contains("is gone"), "{}", screen.text());
}

#[test]
fn the_hull_shows_its_danger() {
    for (hp, label) in [(100, "Hull 100"), (55, "Hull damaged"), (20, "Hull critical")] {
        Screen::scene(&format!("craft = [{{ name = 'Wren', class = 'shuttle', hp = {hp} }}]"))
            .assert_shows(label);
    }
}
