//! Random launchers: what the shipyard says of reaching orbit is what the test flight does.

use fastrand::Rng;
use periapse_game::Action;

use super::rig::{Build, built, find, fly_task, launch, seeds, ship, survey};
use crate::edit::Editor;
use crate::launch::{Trial, Verdict, World};

fn launcher(random: &mut Rng) -> Editor {
    let mut pick = |words: &'static str| random.choice(words.split(',').collect::<Vec<_>>()).unwrap();
    let top = pick(
        "capsule parachute heat-shield-38,capsule parachute,probe nose-12,guidance-ring nose-38,probe satellite,bridge parachute",
    );
    let [upper, lower] = [pick("24,38"), pick("38,38,84")];
    let engines = [pick("j-2,vinci,rl10,merlin-vacuum,raptor,rs-25,merlin"), pick("rd-180,f-1,raptor,rs-25")];
    let (fin, booster) = (pick("fin,large-fin"), pick(",,gem-63,shuttle-booster"));
    let lengths = [random.u8(2..14), random.u8(5..24)];
    let mut editor = built(&format!("{top} tank-{upper}:{} {} decoupler-{lower}", lengths[0], engines[0]));
    let tank = editor.add(&format!("tank-{lower}:{}", lengths[1]));
    editor.add(engines[1]);
    if booster.is_empty() {
        editor.add(fin);
    } else {
        editor.add_at("side-decoupler", editor.middle(tank).0, 5.0);
        let booster = editor.add(booster);
        let (x, y) = editor.middle(booster);
        editor.add_at(fin, x - 12.0, y + 3.0);
    }
    editor
}

#[test]
fn one_that_is_said_to_reach_orbit_does_so_for_what_it_is_said_to_cost() {
    let mut flown = 0;
    for seed in seeds(16) {
        let editor = launcher(&mut Rng::with_seed(seed));
        let (surveyed, mut trial) = (survey(editor.design()), Trial::default());
        if !surveyed.problems.is_empty() {
            continue;
        }
        while trial.verdict().is_none() {
            trial.follow(surveyed.class.as_ref(), World::named(None));
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        if let Some((&Verdict::Orbit(cost), _)) = trial.verdict() {
            let mut game = launch(editor.design()).start().unwrap();
            let (earth, full) = (find(&game, "Earth"), ship(&game).delta_v());
            assert_eq!(fly_task(&mut game, Action::Voyage(earth)), Ok(()), "seed {seed}");
            // The trial has no Moon, Sun or tower, and the autopilot may choose another climb among them.
            assert!(full - ship(&game).delta_v() < 1.01 * cost, "seed {seed}");
            flown += 1;
        }
    }
    assert!(flown >= 3, "{flown}");
}
