//! Whatever is ordered, of whom and about what, the game stays whole.

use periapse_game::{
    Action, Attitude, Behaviour, Command, Controls, CraftId, CraftSpec, DVec2, Game, NewCraft, Order, Place,
    Placement, Target, WeaponKind,
};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::rig::{Flown, count, start};

/// A crowd of fragile, armed craft, some docked, on their way down to a small moon.
const MELEE: &str = r#"
    rules.knockouts = true
    celestial = [{ name = "Moon", gm = 2e7, radius = 3000, position = [0, -6000], spin_deg_s = 0.1 }]
    field = [{ center = "s", size = [6000, 6000], count = 20, radius = [7, 22], density = [700, 900], anchored = 0.3 }]
    craft = [
        { name = "a", class = "interceptor", hp = 50, docked = { to = "s", port = "L-1" } },
        { name = "b", class = "cruiser", hp = 50, docked = { to = "s", port = "M-2" } },
        { name = "s", class = "ring-station", hp = 300, velocity = [45, 0] },
        { name = "c", class = "interceptor", hp = 90, position = [1700, 500], velocity = [45, 0], behaviour = "hostile" },
        { name = "d", class = "tug", docked = { to = "e", port = "tail" } },
        { name = "e", class = "tug", docked = { to = "f", port = "sunk" } },
        { name = "f", class = "block", position = [-1500, -900], velocity = [40, 0] },
        { name = "g", class = "shuttle", landed = { on = "Moon", angle_deg = 80 } },
    ]
"#;

fn random_order(game: &Game, random: &mut Pcg32) -> Order {
    let mut pick = |count: usize| random.next_u32() as usize % count;
    let (craft, other) = (CraftId(pick(9) as u32), CraftId(pick(9) as u32));
    let objects: Vec<_> = game.objects().map(|object| object.id()).collect();
    let target = if pick(3) == 0 { objects[pick(objects.len())] } else { other.into() };
    let (port, weapon) = ((pick(2) == 0).then(|| pick(11)), WeaponKind::ALL[pick(3)]);
    let [forward, left, turn] = [pick(3), pick(3), pick(3)].map(|step| step as f32 - 1.0);
    let action = match pick(24) {
        0 | 1 => Action::Controls(Controls { forward, left, turn, fine: pick(2) == 0 }),
        2 => Action::Engines(f64::from(forward)),
        3 => Action::Throttle(vec![(pick(9), f64::from(left))]),
        4 => Action::StopSpin,
        5 => match pick(5) {
            0 => Action::HoldHeading(pick(900) as f64 - 400.0),
            1 => Action::HoldPitch(pick(200) as f64 - 100.0, port.map(|port| port < 5)),
            2 => Action::At(pick(9000) as u64, Box::new(Action::Engines(0.5))),
            _ => Action::Hold(Attitude::ALL[pick(5)]),
        },
        6 => Action::Select(Some(Target { object: target, port })),
        7 => Action::TakeCommand,
        8 => Action::MatchVelocity(target),
        9 => Action::Capture { target, port },
        10 => Action::Dock { target, port },
        11 => Action::Undock,
        12 => Action::Refuel(None),
        13 => Action::Land(target),
        14 => Action::Arm(weapon),
        15 => Action::Trigger(pick(2) == 0),
        16 if pick(2) == 0 => Action::Parachute(port),
        16 => Action::StationKeeping(pick(2) == 0),
        17 | 18 => Action::Command(
            [Command::Attack(target), Command::Escort(target), Command::HoldPosition, Command::Return]
                [pick(4)],
        ),
        19 => Action::HoldFire(pick(2) == 0),
        20 => Action::PointDefence(pick(3) > 0),
        _ => Action::Fire { weapon, target: Some(target) },
    };
    Order::new(craft, action)
}

#[test]
fn a_melee_of_random_orders_stays_finite_and_can_always_be_saved() {
    let mut wrecks = 0;
    for seed in 0..4 {
        let (mut game, mut random) = (start(MELEE), Pcg32::seed_from_u64(seed));
        let mut reloaded = game.clone();
        for turn in 0..300 {
            let order = random_order(&game, &mut random);
            for game in [&mut game, &mut reloaded] {
                game.give(order.clone());
                game.fly(0.2);
            }
            if turn % 20 == 0 {
                reloaded = postcard::from_bytes(&postcard::to_stdvec(&reloaded).unwrap()).unwrap();
            }
        }
        assert_eq!(game.hash(), reloaded.hash(), "seed {seed}");
        assert!(game.totals().kinetic_energy.is_finite(), "seed {seed}");
        wrecks += 8 - game.fleet().count();
    }
    assert!(wrecks > 0);
}

/// Any class, anywhere: beside, docked to or landed on anything, gone or not.
fn random_craft(game: &Game, random: &mut Pcg32) -> NewCraft {
    use Behaviour::{Guard, Hostile, MissileBoat, Passive, Rusher, Sniper};
    let mut pick = |count: usize| random.next_u32() as usize % count;
    let classes: Vec<_> = game.scenario().classes.iter().collect();
    let (class, ports) = (classes[pick(classes.len())], ["nose", "tail", "west", "sunk", "L-2", "M-3"]);
    let [name, other] = [pick(14), pick(14)].map(|index| "abscdefghijklm"[index..=index].to_owned());
    let mut offset = || DVec2::new(pick(200) as f64, pick(200) as f64) - 100.0;
    let (position, velocity) = (offset() * 9.0, offset() / 4.0);
    let placement = match pick(4) {
        0 => Placement::beside(other, position, velocity),
        1 => Place::Landed { on: "Moon".into(), angle_deg: position.x }.into(),
        _ => Placement::docked(other, ports[pick(ports.len())]),
    };
    let mut spec = CraftSpec::new(name, format!("{} {}", class.0, pick(2)), placement);
    spec.behaviour = [Passive, Guard, Hostile, Sniper, MissileBoat, Rusher][pick(6)];
    NewCraft::new(spec).with_class(class.1.clone())
}

#[test]
fn craft_that_come_and_go_in_a_melee_change_no_bits_by_slicing_or_saving() {
    let (mut spawned, mut removed) = (0, 0);
    for seed in 0..6 {
        let (mut game, mut random) = (start(MELEE), Pcg32::seed_from_u64(seed));
        let mut sliced = game.clone();
        for turn in 0..300 {
            let fleet: Vec<_> = game.fleet().map(|craft| craft.id()).collect();
            let craft =
                fleet.get(random.next_u32() as usize % fleet.len().max(1)).copied().unwrap_or(CraftId(0));
            let action = match random.next_u32() % 16 {
                0 => Action::Remove,
                1..8 => Action::Spawn(Box::new(random_craft(&game, &mut random))),
                _ => random_order(&game, &mut random).action,
            };
            game.give(Order::new(craft, action.clone()));
            sliced.give(Order::new(craft, action));
            let events = game.fly(0.2);
            assert_eq!([sliced.fly(0.05), sliced.fly(0.15)].concat(), events, "seed {seed}, turn {turn}");
            (spawned, removed) = (spawned + count(&events, "spawned"), removed + count(&events, "removed"));
            if turn % 10 == 0 {
                sliced = postcard::from_bytes(&postcard::to_stdvec(&sliced).unwrap()).unwrap();
            }
        }
        assert_eq!(game.hash(), sliced.hash(), "seed {seed}");
    }
    assert!(spawned > 60 && removed > 60, "{spawned} and {removed}");
}
