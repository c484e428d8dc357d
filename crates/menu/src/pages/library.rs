//! The pages that list things to open.

use super::row::{Effect, Row};
use crate::{Choice, Entry, Library, file_name};

fn entry_row(entry: &Entry, effect: Effect) -> Row {
    Row::new(&entry.title, effect).with_cells(entry.detail.clone()).noted(&entry.about)
}

pub(super) fn opening(entry: &Entry) -> Row {
    entry_row(entry, Effect::Choose(Choice::Open(entry.source.clone())))
}

fn heading(text: &str) -> Row {
    Row::new(text.to_uppercase(), Effect::Nothing)
}

pub(super) fn school(library: &Library) -> Vec<Row> {
    let numbered = |(mission, number): (&Entry, u32)| Row {
        label: format!("{number:\u{2007}>2}  {}", mission.title),
        ..opening(mission)
    };
    library.missions.iter().zip(1..).map(numbered).collect()
}

pub(super) fn careers(library: &Library) -> Vec<Row> {
    let kept = library.careers.iter().map(|entry| entry_row(entry, Effect::OpenFile(entry.clone())));
    let new =
        Row::new("New career", Effect::Choose(Choice::NewCareer)).noted("The others are kept as they are.");
    kept.chain([new]).collect()
}

pub(super) fn challenges(library: &Library) -> Vec<Row> {
    let mut rows = Vec::new();
    for (index, challenge) in library.challenges.iter().enumerate() {
        rows.extend(challenge.heading.map(heading));
        rows.push(Row { challenge: Some(index), ..opening(&challenge.entry) });
    }
    let advice = format!(
        "Put a friend's recording in {}, and it is checked, ranked and raced. Your own best runs are among your recordings.",
        library.friends_folder.display()
    );
    rows.push(heading("Friends"));
    rows.push(Row::new("Look for new runs", Effect::Choose(Choice::Refresh)).noted(advice));
    rows.extend(library.unranked.iter().map(|file| entry_row(file, Effect::Choose(Choice::Refresh))));
    rows
}

pub(super) fn scenes(library: &Library) -> Vec<Row> {
    let advice = format!(
        "Put scene and class files in {}. `periapse export orbit` prints one to start from.",
        library.own_folder.display()
    );
    let mut rows: Vec<_> = library.scenes.iter().map(opening).collect();
    rows.push(heading("Your own"));
    rows.extend(library.own_files.iter().map(opening));
    rows.push(Row::new("Look for new files", Effect::Choose(Choice::Refresh)).noted(advice));
    rows.push(heading("Test flights"));
    rows.extend(library.classes.iter().map(opening));
    rows
}

pub(super) fn designs(library: &Library, has_flight: bool) -> Vec<Row> {
    let choice = |label, choice, note: &str| Row::new(label, Effect::Choose(choice)).noted(note);
    let parts = format!("An empty grid. Your own kinds of part go in {}.", library.parts_folder.display());
    let mut rows = vec![
        choice("Back to the grid", Choice::Resume, "Every change is saved as it is made."),
        choice("New design", Choice::NewDesign, &parts),
        choice("Copy this design", Choice::CopyDesign, "Go on in a copy, and leave this one as it is."),
        choice("Lesson", Choice::Lesson, "From an empty grid to orbit, a part at a time."),
        choice("Title screen", Choice::Title, "The design is saved, and the shipyard opens on it again."),
    ];
    rows.splice(
        4..4,
        has_flight.then(|| choice("Back to the flight", Choice::Flight, "It has been waiting, paused.")),
    );
    let career = (!library.careers.is_empty())
        .then(|| choice("To the career", Choice::Office, "Its office builds your designs."));
    rows.splice(rows.len() - 1..rows.len() - 1, career);
    rows.extend((!library.own_designs.is_empty()).then(|| heading("Your own")));
    rows.extend(library.own_designs.iter().map(|entry| entry_row(entry, Effect::OpenFile(entry.clone()))));
    rows.push(heading("To start from"));
    rows.extend(library.designs.iter().map(opening));
    rows.push(heading("Not built from parts: to look at, fly or carry"));
    rows.extend(library.classes.iter().map(opening));
    rows
}

pub(super) fn saves(library: &Library) -> Vec<Row> {
    let section = |name: &str, entries: &[Entry]| {
        let none = entries.is_empty().then(|| "none yet".to_owned());
        let files = entries.iter().map(|entry| entry_row(entry, Effect::OpenFile(entry.clone())));
        [heading(name).with_cells(none)].into_iter().chain(files).collect::<Vec<_>>()
    };
    [section("Saves", &library.saves), section("Recordings", &library.recordings)].concat()
}

pub(super) fn save_as(name: &str, library: &Library) -> Vec<Row> {
    let name = file_name(name.trim_end_matches([' ', '.']));
    let save = Effect::BackAndChoose(Choice::Save(name.clone()));
    let first = match (name.is_empty(), library.has_save(&name)) {
        (true, _) => Row::new("Type a name", Effect::Nothing),
        (_, true) => Row::new("Replace the save of that name", save),
        (_, false) => Row::new("Save", save),
    };
    vec![first, Row::new("Cancel", Effect::Back)]
}
