//! Finds what the menus can open.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::SystemTime;

use periapse_game::seconds_in;
use periapse_menu::{Entry, Library};
use periapse_scene::{BuiltInKind, Source, Summary, built_ins};
use periapse_view::{Best, format};

use super::progress::Progress;
use crate::home::{Home, RECORDING, SAVE, Seat, TOML, newest_first};

/// Reading them all takes a moment, so it is done once.
static BUILT_IN: LazyLock<Vec<(BuiltInKind, Entry)>> = LazyLock::new(|| {
    let stages = stage_classes();
    let entries =
        built_ins().filter(|built_in| !stages.iter().any(|name| name == built_in.name)).map(|built_in| {
            let (title, about) = built_in.heading();
            (built_in.kind, Entry { source: built_in.name.into(), title, detail: None, about })
        });
    entries.collect()
});

/// The built-in classes that are stages of others. They are flown with those, and would only crowd the menu.
fn stage_classes() -> Vec<String> {
    let classes = built_ins().filter(|built_in| built_in.kind == BuiltInKind::Class);
    let stages = classes.flat_map(|class| match Source::from_bytes(class.name, class.text.as_bytes()) {
        Ok(Source::Class(file)) => file.class.stages.clone(),
        _ => Vec::new(),
    });
    // A ship that another carries, such as a lander, is still worth a test flight.
    stages.filter(|stage| stage.class.ports.is_empty()).map(|stage| stage.class_name).collect()
}

/// Lists all but the challenges, which the clerk does.
pub(super) fn scan(library: &mut Library, home: &Home, progress: &Progress) {
    let with_result = |entry: &Entry| {
        let [pass, other] = [true, false].map(|is_mission| progress.to_beat(&entry.title, is_mission));
        let high_score = other.high_scores.first().map(|game| format::points(game.score));
        let best = high_score.or(other.best.map(|best| format::stopwatch(best.time)));
        let passed = pass.best.map(|Best { time, .. }| match pass.score {
            Some(score) => format!("✓ score {score}"),
            None => format!("✓ {}", format::stopwatch(time)),
        });
        Entry { detail: passed.or(best.map(|best| format!("best {best}"))), ..entry.clone() }
    };
    library.saves = files(&home.saves(), SAVE).map(stored_flight).collect();
    library.careers = files(&home.careers(), SAVE).map(stored_flight).collect();
    let latest = library
        .saves
        .iter()
        .find(|save| Seat::is_autosave(home, &save.source))
        .into_iter()
        .chain(library.careers.first());
    library.autosave = latest.max_by_key(|entry| written(&entry.source)).cloned();
    library.missions = built_in(BuiltInKind::Mission).map(with_result).collect();
    library.scenes = built_in(BuiltInKind::Scene).map(with_result).collect();
    library.classes = built_in(BuiltInKind::Class).cloned().collect();
    library.designs = built_in(BuiltInKind::Design).cloned().collect();
    library.parts_folder = home.parts();
    library.own_files = files(&home.scenes(), TOML).collect();
    library.recordings = files(&home.recordings(), RECORDING).map(stored_flight).collect();
    (library.own_folder, library.friends_folder) = (home.scenes(), home.friends());
    library.settings_file = home.settings_file();
}

/// The lesson or the challenge after the one with this title.
pub(super) fn mission_after(title: &str) -> Option<Entry> {
    let after = |kind| built_in(kind).skip_while(|mission| mission.title != title).nth(1).cloned();
    after(BuiltInKind::Mission).or_else(|| after(BuiltInKind::Challenge))
}

/// The built-in classes and designs that fly by themselves.
pub(super) fn ships() -> impl Iterator<Item = &'static Entry> {
    built_in(BuiltInKind::Design).chain(built_in(BuiltInKind::Class))
}

fn built_in(wanted: BuiltInKind) -> impl Iterator<Item = &'static Entry> {
    BUILT_IN.iter().filter(move |(kind, _)| *kind == wanted).map(|(_, entry)| entry)
}

pub(super) fn files(folder: &Path, extension: &str) -> impl Iterator<Item = Entry> {
    newest_first(folder, extension).into_iter().map(|(_, source)| file(source))
}

fn file(source: PathBuf) -> Entry {
    Entry {
        title: source.file_stem().unwrap_or_default().display().to_string(),
        detail: written(&source).map(age),
        about: source.display().to_string(),
        source,
    }
}

/// The save or recording at that path.
pub(super) fn stored_at(source: PathBuf) -> Entry {
    stored_flight(file(source))
}

fn written(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}

fn stored_flight(entry: Entry) -> Entry {
    let about = match Summary::read(&entry.source) {
        Ok(summary) => {
            let title = summary.title.as_deref().unwrap_or("A flight");
            format!("{title}, {} in.", format::duration(seconds_in(summary.tick)))
        }
        Err(refusal) => format!("It cannot be opened: {}", refusal.cause()),
    };
    Entry { about, ..entry }
}

fn age(written: SystemTime) -> String {
    match written.elapsed().unwrap_or_default().as_secs() / 60 {
        0 => "just now".into(),
        minutes @ ..60 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} h ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
