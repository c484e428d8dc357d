//! Finds what the menus can open.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::SystemTime;

use periapse_game::seconds_in;
use periapse_menu::{Entry, Library};
use periapse_scene::{BuiltInKind, Source, Summary, built_ins};
use periapse_view::{Best, format};

use super::progress::Progress;
use crate::home::{Home, RECORDING, SAVE};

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

pub(super) fn scan(home: &Home, progress: &Progress) -> Library {
    let mission = |entry: &Entry| {
        let detail = progress.best_pass(&entry.title).map(|best| format!("✓ {}", result(best)));
        Entry { detail, ..entry.clone() }
    };
    let scene =
        |entry: &Entry| Entry { detail: progress.best_survival(&entry.title).map(result), ..entry.clone() };
    let mut library = Library::default();
    library.saves = newest_first(&home.saves(), SAVE).map(stored_flight).collect();
    library.autosave = library.saves.iter().find(|save| save.source == home.autosave()).cloned();
    library.missions = built_in(BuiltInKind::Mission).map(mission).collect();
    library.scenes = built_in(BuiltInKind::Scene).map(scene).collect();
    library.classes = built_in(BuiltInKind::Class).cloned().collect();
    library.own_files = newest_first(&home.scenes(), "toml").collect();
    library.recordings = newest_first(&home.recordings(), RECORDING).map(stored_flight).collect();
    (library.own_folder, library.settings_file) = (home.scenes(), home.settings_file());
    library
}

/// The mission of flight school after the one with this title.
pub(super) fn mission_after(title: &str) -> Option<Entry> {
    built_in(BuiltInKind::Mission).skip_while(|mission| mission.title != title).nth(1).cloned()
}

fn built_in(wanted: BuiltInKind) -> impl Iterator<Item = &'static Entry> {
    BUILT_IN.iter().filter(move |(kind, _)| *kind == wanted).map(|(_, entry)| entry)
}

fn result(best: Best) -> String {
    let burnt =
        if best.propellant > 0.0 { format!(", {}", format::mass(best.propellant)) } else { String::new() };
    format!("best {}{burnt}", format::duration(best.time))
}

fn newest_first(folder: &Path, extension: &str) -> impl Iterator<Item = Entry> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<(SystemTime, PathBuf)> = paths
        .filter(|path| {
            path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension)) && path.is_file()
        })
        .filter_map(|path| Some((path.metadata().ok()?.modified().ok()?, path)))
        .collect();
    files.sort_by_key(|&(written, _)| Reverse(written));
    files.into_iter().map(|(written, source)| Entry {
        title: source.file_stem().unwrap_or_default().display().to_string(),
        detail: Some(age(written)),
        about: source.display().to_string(),
        source,
    })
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
