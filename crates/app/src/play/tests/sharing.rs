//! Two games with one home.

use std::path::Path;
use std::{fs, thread};

use periapse_menu::{Choice, Pad};
use periapse_scene::Summary;
use periapse_view::Action;

use super::careers::{begun, fly_contract, money};
use super::{FRAME, Folder, press, shows};
use crate::home::{Home, RECORDING, newest_first, read_settings};
use crate::play::app::App;
use crate::play::flight::Flight;
use crate::play::progress::{Achievement, Progress};

fn title_in(save: &Path) -> String {
    Summary::read(save).unwrap().title.unwrap()
}

#[test]
fn each_game_keeps_its_own_autosave_and_quick_save_and_continues_in_its_own() {
    let folder = Folder::new("two-autosaves");
    let [mut first, mut second] = ["orbit", "landing"].map(|scene| folder.start(Some(Path::new(scene))));
    let titles = [&first, &second].map(|app| app.flight.title().to_owned());
    first.handle_action(Action::QuickSave);
    second.handle_action(Action::QuickSave);
    first.finish().unwrap();
    second.restart(None);
    second.finish().unwrap();
    let kept = |name: &str| {
        [name.into(), format!("{name} (window 2)")].map(|name| title_in(&first.home.save(&name)))
    };
    assert_eq!([kept("Autosave"), kept("Quick save")], [titles.clone(), titles.clone()]);

    let mut later = folder.start(None);
    press(&mut later, &[Pad::South]);
    later.advance(FRAME);
    later.finish().unwrap();
    assert_eq!((later.flight.title(), kept("Autosave")), (&*titles[1], titles.clone()));
    assert!(Summary::read(&later.home.save("Autosave (window 2)")).unwrap().tick > 0);
}

#[test]
fn a_career_that_is_open_elsewhere_goes_on_as_a_branch_and_says_so() {
    let folder = Folder::new("one-career-twice");
    let mut first = begun(&folder);
    first.pause();
    first.handle_choice(Choice::Resume);
    let (file, start) = (folder.0.join("careers/Career 1.save"), money(&first));
    let mut second = folder.start(Some(&file));
    assert!(second.poll() && shows(&mut second, "ANOTHER WINDOW") && shows(&mut second, "branch"));
    // A third has read the file, and gets its window only after the first has gone.
    let overtaken = Flight::open(&file, None).unwrap();

    fly_contract(&mut first);
    let paid = money(&first);
    first.finish().unwrap();
    second.finish().unwrap();
    App::start(first.home.clone(), Some(overtaken), None).unwrap().finish().unwrap();
    assert_eq!(money(&folder.start(Some(&file))), paid);
    for branch in ["careers/Career 1, branch 1.save", "careers/Career 1, branch 2.save"] {
        assert_eq!(money(&folder.start(Some(&folder.0.join(branch)))), start);
    }
}

#[test]
fn careers_that_are_begun_together_get_two_names_and_each_game_returns_to_its_own() {
    let folder = Folder::new("two-careers");
    let (mut first, mut second) = (begun(&folder), folder.start(None));
    second.handle_choice(Choice::NewCareer);
    assert!(shows(&mut second, "CAREER 2"));
    first.open(Path::new("orbit"));
    second.pause();
    first.handle_action(Action::Office);
    assert!(shows(&mut first, "CAREER 1"));
}

#[test]
fn a_name_that_the_other_game_has_taken_meanwhile_is_not_saved_over() {
    let folder = Folder::new("two-saves");
    let mut games = ["orbit", "landing"].map(|scene| folder.start(Some(Path::new(scene))));
    games.iter_mut().for_each(|game| _ = game.pause());
    for game in &mut games {
        game.handle_choice(Choice::Save("Mine".into()));
        game.flight.timeline.wait_for_files();
    }
    for (game, name) in games.iter().zip(["Mine", "Mine 1"]) {
        assert_eq!(title_in(&game.home.save(name)), game.flight.title());
    }
}

#[test]
fn games_that_start_and_score_at_once_lose_no_result_and_no_recording() {
    let folder = Folder::new("many-results");
    let title = |game: u32, result: u32| format!("{game} {result}");
    thread::scope(|scope| {
        for game in 0..4 {
            let folder = &folder;
            scope.spawn(move || {
                let mut app = folder.start(Some(Path::new("orbit")));
                for result in 0..10 {
                    let note = |progress: &mut Progress| {
                        progress.note(&title(game, result), &Achievement::Survived(1.0))
                    };
                    app.progress.update(&app.home, note).unwrap();
                }
            });
        }
    });
    let home = Home::at(folder.0.clone());
    let progress = Progress::read(&home).unwrap();
    assert!((0..40).all(|each| progress.to_beat(&title(each / 10, each % 10), false).best.is_some()));
    assert_eq!(newest_first(&home.recordings(), RECORDING).len(), 4);
}

#[test]
fn a_setting_that_one_game_changes_survives_a_change_in_the_other() {
    let folder = Folder::new("two-settings");
    let [mut first, mut second] = [(); 2].map(|()| folder.start(None));
    first.context.settings.scale = 1.5;
    first.keep_settings();
    second.handle_action(Action::FullScreen);
    let settings = read_settings(&first.home).unwrap();
    assert_eq!((settings.scale, settings.full_screen, settings.dead_zone), (1.5, true, 0.2));
}

#[test]
fn the_settings_and_the_results_open_as_a_scene_would() {
    let folder = Folder::new("spellings");
    let wide =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    fs::write(folder.0.join("settings.toml"), wide("volume = 0\rscale = \"2.0\"\r")).unwrap();
    fs::write(folder.0.join("progress.toml"), wide("[survival]\rArcade = '41.5'\r[key_caps]\rW = '\u{958}'"))
        .unwrap();
    let app = folder.start(None);
    assert_eq!(
        (app.context.settings.scale, app.progress.to_beat("Arcade", false).best.unwrap().time),
        (2.0, 41.5)
    );
}
