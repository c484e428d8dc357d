//! The files of careers. Each is a save in a folder of its own, which nothing but that career is written to.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use periapse_career::found;
use periapse_menu::Entry;
use periapse_scene::Diagnostic;
use periapse_timeline::previous_save;

use super::app::App;
use super::flight::Flight;
use super::library;
use crate::home::{Home, SAVE, newest_first, numbered};

/// The career's own file, if `source` is that or the one before it.
fn own_file(home: &Home, source: &Path) -> Option<PathBuf> {
    let source = source.canonicalize().ok()?;
    let folder =
        source.parent().filter(|&folder| home.careers().canonicalize().is_ok_and(|it| it == folder))?;
    let file = [source.clone(), source.with_extension("")]
        .into_iter()
        .find(|it| it.extension() == Some(SAVE.as_ref()))?;
    (source == file || source == previous_save(&file))
        .then(|| home.careers().join(file.strip_prefix(folder).unwrap_or(&file)))
}

impl App {
    pub(super) fn found_career(&mut self) {
        // The career that is being left may not be on the disk yet, and must have its name first.
        self.flight.timeline.autosave_now();
        self.flight.timeline.wait_for_files();
        let file = numbered(&self.home.careers(), "Career", SAVE);
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        let game = found(&name, RandomState::new().hash_one(&file));
        self.switch_to(Flight::of_career(game, file));
    }

    /// Goes on with the career that was last played, or else begins one.
    pub(super) fn resume_career(&mut self) {
        match newest_first(&self.home.careers(), SAVE).first() {
            Some((_, file)) => _ = self.open(file),
            None => self.found_career(),
        }
    }

    /// Where the career that is being flown is kept. One from any other save or a recording goes on in a new file, so
    /// that looking at an old moment never costs what came after it.
    pub(super) fn career_file(&mut self) -> PathBuf {
        let (home, flight) = (&self.home, &mut self.flight);
        let own = flight.career_file.take().or_else(|| own_file(home, flight.source.as_deref()?));
        let file =
            own.unwrap_or_else(|| numbered(&home.careers(), &format!("{}, branch", flight.title()), SAVE));
        flight.career_file.insert(file).clone()
    }

    /// Each career has a quick save of its own.
    pub(super) fn quick_save_file(&self) -> PathBuf {
        match self.flight.career() {
            Some(_) => self.beside_career("quick save"),
            None => self.home.quick_save(),
        }
    }

    /// Gives a flight that is about to be opened the present career's file, if it is that career's quick save. What it
    /// replaces may be hours later, and so is kept among the saves.
    pub(super) fn pass_career_on(&self, source: &Path, next: &mut Flight) {
        let seed = |flight: &Flight| flight.career().map(|career| career.game().scenario().seed);
        if seed(&self.flight).is_some()
            && seed(next) == seed(&self.flight)
            && source == self.quick_save_file()
        {
            self.flight.timeline.save_to(&self.beside_career("before the quick load"));
            next.career_file.clone_from(&self.flight.career_file);
        }
    }

    fn beside_career(&self, what: &str) -> PathBuf {
        let own = self.flight.career_file.as_deref().and_then(Path::file_stem).unwrap_or_default();
        self.home.save(&format!("{}, {what}", own.display()))
    }

    /// Says why a file cannot be opened. If it is a career's, the one before it is offered.
    pub(super) fn refuse_to_open(&mut self, source: &Path, refusal: &Diagnostic) {
        let before = own_file(&self.home, source)
            .map(|file| previous_save(&file))
            .filter(|it| Flight::open(it, None).is_ok());
        let (heading, text) = ("It cannot be opened", refusal.to_string());
        match before.map(library::stored_at) {
            Some(entry) => {
                let text = format!("{text}\nIt will be kept as it is, under another name.");
                self.pause().offer(heading, &text, Entry { title: "Open the save before it".into(), ..entry })
            }
            None => self.pause().tell(heading, &text),
        }
    }

    /// A career whose file the player has deleted takes the one before it along.
    pub(super) fn forget_career(&mut self, file: &Path) {
        if file.parent() == Some(&self.home.careers()) {
            fs::remove_file(previous_save(file)).ok();
        }
    }
}
