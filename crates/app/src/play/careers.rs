//! The files of careers. Each is a save in a folder of its own, which nothing but that career is written to.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use periapse_career::found;
use periapse_menu::Entry;
use periapse_scene::Diagnostic;
use periapse_timeline::previous_save;

use super::app::App;
use super::flight::Flight;
use super::library;
use crate::home::{Claim, Home, SAVE, newest_first};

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
        let file = Claim::on_numbered(&self.home, &self.home.careers(), "Career", SAVE);
        let name = file.path().file_stem().unwrap_or_default().to_string_lossy();
        let game = found(&name, RandomState::new().hash_one(file.path()));
        self.switch_to(Flight::of_career(game, file));
    }

    /// Goes on with the career that was last played, or else begins one.
    pub(super) fn resume_career(&mut self) {
        let newest = || Some(newest_first(&self.home.careers(), SAVE).into_iter().next()?.1);
        match self.last_career.clone().filter(|file| file.exists()).or_else(newest) {
            Some(file) => _ = self.open(&file),
            None => self.found_career(),
        }
    }

    /// Where the career that is being flown is kept. One from any other save or a recording goes on in a new file, so
    /// that looking at an old moment never costs what came after it.
    /// So does one that another game has open, or has written since it was read.
    pub(super) fn career_file(&mut self) -> Rc<Claim> {
        if let Some(file) = &self.flight.career_file {
            return file.clone();
        }
        let (home, flight) = (&self.home, &mut self.flight);
        let own = flight.source.as_deref().and_then(|source| own_file(home, source));
        let claimed =
            own.clone().and_then(|own| Claim::try_on(home, own)).filter(|_| !flight.is_behind_source());
        let file = claimed.unwrap_or_else(|| {
            let branch =
                Claim::on_numbered(home, &home.careers(), &format!("{}, branch", flight.title()), SAVE);
            flight.has_parted = own.is_some();
            branch
        });
        flight.career_file.insert(file.into()).clone()
    }

    /// Says, once, that the career goes on in a new file because of another game. Returns whether it did.
    pub(super) fn tell_of_parting(&mut self) -> bool {
        let has_parted = std::mem::take(&mut self.flight.has_parted);
        if let Some(name) = self.flight.career_path().and_then(Path::file_stem).filter(|_| has_parted) {
            let text = format!("So that neither loses anything, it is kept here as {}.", name.display());
            self.pause().tell("This career is open in another window", &text);
        }
        has_parted
    }

    /// Each career has a quick save of its own.
    pub(super) fn quick_save_file(&self) -> PathBuf {
        match self.flight.career() {
            Some(_) => self.beside_career("quick save"),
            None => self.seat.save(&self.home, "Quick save"),
        }
    }

    /// Gives a flight that is about to be opened the present career's file, if it is of that file or that career's quick
    /// save. What the quick save replaces may be hours later, and so is kept among the saves.
    pub(super) fn pass_career_on(&self, source: &Path, next: &mut Flight) {
        let seed = |flight: &Flight| flight.career().map(|career| career.game().scenario().seed);
        let is_quick_load = seed(&self.flight).is_some()
            && seed(next) == seed(&self.flight)
            && source == self.quick_save_file();
        if is_quick_load {
            self.flight.timeline.save_to(&self.beside_career("before the quick load"));
        }
        if is_quick_load || own_file(&self.home, source).as_deref() == self.flight.career_path() {
            next.career_file.clone_from(&self.flight.career_file);
        }
    }

    fn beside_career(&self, what: &str) -> PathBuf {
        let own = self.flight.career_path().and_then(Path::file_stem).unwrap_or_default();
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
