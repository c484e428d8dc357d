//! A loaded game continues bit for bit, and saving loses nothing.

use std::fs;

use periapse_game::{Action, Burn, CraftId, Order, ticks_in};
use periapse_scene::{Source, Summary};
use periapse_timeline::{Notice, Timeline};

use crate::{Dice, EVERYTHING, frames, keys, open, start};

/// The scene of everything, with its seed, rules, craft and orders shuffled.
fn random_scene(dice: &mut Dice) -> String {
    let (seed, x, y) = (dice.below(1000), dice.between(25.0, 90.0), dice.between(-20.0, 20.0));
    let mut text = EVERYTHING
        .replace("seed = 5", &format!("seed = {seed}"))
        .replace("[70, 10]", &format!("[{x}, {y}]\nvelocity = [{}, 0]", dice.between(-4.0, 0.0)))
        .replace("count = 16", &format!("count = {}", dice.below(25)));
    text += &format!(
        "[rules]\nrestitution = {}\nfriction = {}\nstrides = {}\n",
        dice.between(0.0, 1.0),
        dice.between(0.0, 1.0),
        dice.below(4) > 0
    );
    for _ in 0..dice.below(8) {
        let (at, craft) = (dice.between(0.0, 50.0), dice.pick(&["Tug", "Guest", "Lander", "Gunship"]));
        let instruction = dice.pick(&[
            "'engines'\nlevel = 0.3",
            "'stop_spin'",
            "'hold'\nattitude = 'retrograde'",
            "'undock'",
            "'dock'\ntarget = 'Depot'",
            "'transfer'\nradius = 7.2e6",
            "'land'\ntarget = 'Moon'",
            "'fire'\nweapon = 'homing'\ntarget = 'Hulk'",
        ]);
        text += &format!("[[order]]\nat = {at}\ncraft = '{craft}'\ndo = {instruction}\n");
    }
    text
}

#[test]
fn saving_and_loading_at_random_ticks_of_random_flights_changes_nothing() {
    for seed in 0..24 {
        let mut dice = Dice::new(seed);
        let scene = random_scene(&mut dice);
        let (mut unbroken, mut resumed) = (start(&scene), start(&scene));
        while unbroken.game().tick() < ticks_in(60.0) {
            let longest = dice.pick(&[3, 100, 3000]);
            let tick = unbroken.game().tick() + dice.below(longest) as u64;
            let order = match dice.below(6) {
                0 => Some(keys(dice.between(-1.0, 1.0) as f32, dice.between(-1.0, 1.0) as f32)),
                1 => Some(Order::new(CraftId(0), Action::Capture { target: CraftId(1).into(), port: None })),
                _ => None,
            };
            let [wanted, got] = [&mut unbroken, &mut resumed].map(|timeline| {
                let events = timeline.advance_until(tick);
                order.iter().for_each(|order| timeline.order(order.clone()));
                (timeline.game().hash(), events, timeline.advance_until(tick))
            });
            assert_eq!(got, wanted, "seed {seed}, tick {tick}");
            resumed =
                Timeline::open(Source::from_bytes("save", &resumed.to_save().to_bytes()).unwrap()).unwrap();
        }
    }
}

#[test]
fn the_autosave_is_written_on_a_timer_and_at_the_end() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut timeline) = (folder.path().join("auto.save"), open("orbit"));
    timeline.autosave_to(&path);
    frames(&mut timeline, 61 * 60);
    timeline.wait_for_files();
    assert_eq!(Summary::read(&path).unwrap().tick, ticks_in(60.0));
    let hash = timeline.game().hash();
    drop(timeline);
    assert_eq!(open(&path).game().hash(), hash);
}

#[test]
fn a_draft_is_kept_in_a_save_and_leaves_the_game_alone() {
    let reopened = |timeline: &Timeline| {
        Timeline::open(Source::from_bytes("save", &timeline.to_save().to_bytes()).unwrap()).unwrap()
    };
    let (mut timeline, draft) = (open("orbit"), [Burn { tick: 9000, prograde: 120.5, radial: -3.0 }]);
    timeline.set_draft(&draft);
    let mut resumed = reopened(&timeline);
    assert_eq!((resumed.draft(), resumed.game().hash()), (&draft[..], open("orbit").game().hash()));
    resumed.set_draft(&[]);
    assert_eq!(reopened(&resumed).draft(), []);
}

#[test]
fn a_quick_save_sets_an_unreadable_file_aside() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut timeline) = (folder.path().join("quick.save"), open("orbit"));
    let cut_short = &timeline.to_save().to_bytes()[..100];
    fs::write(&path, cut_short).unwrap();
    timeline.save_to(&path);
    let [Notice::SetAside(kept), Notice::Saved(_)] = &timeline.finish()[..] else { panic!("other notices") };
    assert_eq!(fs::read(kept).unwrap(), cut_short);
    assert_eq!(open(&path).game().hash(), timeline.game().hash());
}

#[test]
fn a_save_that_cannot_be_written_gives_a_message_and_the_flight_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let mut timeline = open("orbit");
    timeline.save_to(&folder.path().join("gone/quick.save"));
    timeline.wait_for_files();
    let [notice @ Notice::WriteFailed(_)] = &timeline.take_notices()[..] else { panic!("other notices") };
    assert!(notice.to_string().contains("quick.save"));
    frames(&mut timeline, 60);
    assert_eq!(timeline.game().tick(), 120);
}
