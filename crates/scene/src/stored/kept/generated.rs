//! The tests of the kept files, and the adding of new ones.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use ciborium::Value;
use periapse_game::{Burn, Game, REVISION, ticks_in};

use super::census::{Census, is_field};
use super::tours;
use crate::stored::container::{Container, tag};
use crate::stored::packed::{decode, unpack};
use crate::stored::recording::Batch;
use crate::stored::upgrade::upgraded;
use crate::{Source, Summary};

const ADVICE: &str =
    "keep a stored name with #[serde(rename)], give a new field #[serde(default)], or add an upgrade";

/// Every kept file, after any that `cargo xtask regenerate` asks for have been added.
static KEPT: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/kept");
    if let Ok(wish) = env::var("PERIAPSE_REGENERATE") {
        let prefix = format!("revision-{REVISION}-");
        let is_released = env::var("PERIAPSE_RELEASED_REVISION") == Ok(REVISION.to_string());
        if wish == "unreleased" && !is_released {
            let is_present =
                |path: &PathBuf| path.file_name().unwrap().to_string_lossy().starts_with(&prefix);
            files_in(&folder).into_iter().filter(is_present).for_each(|path| fs::remove_file(path).unwrap());
        }
        add_files(&folder, &prefix, is_released);
    }
    files_in(&folder)
});

fn files_in(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// Greedy set cover: keeps the tours' file that holds the most names that no kept file does, until none holds any.
fn add_files(folder: &Path, prefix: &str, is_released: bool) {
    let mut found = census_of_all(&files_in(folder)).found;
    let candidates: Vec<_> = tours::files()
        .into_iter()
        .map(|(name, file)| (name, census_of(&file).unwrap().found, file))
        .collect();
    loop {
        let gains = candidates.iter().map(|candidate| (candidate.1.difference(&found).count(), candidate));
        let Some((1.., (name, names, file))) = gains.rev().max_by_key(|&(gain, _)| gain) else { return };
        // The release skips a field that it does not know. It would call a file with a new variant damaged.
        let values: Vec<_> = names.difference(&found).filter(|name| !is_field(name)).collect();
        assert!(!is_released || values.is_empty(), "the release cannot read {values:#?}: raise REVISION");
        // An earlier file of this revision may have that name, and must stay as it is.
        let paths = (1..).map(|number| folder.join(format!("{prefix}{number}-{name}")));
        fs::write(paths.into_iter().find(|path| !path.exists()).unwrap(), file).unwrap();
        found.extend(names.iter().cloned());
    }
}

fn census_of_all(paths: &[PathBuf]) -> Census {
    let mut all = Census::default();
    for path in paths {
        all.absorb(
            census_of(&fs::read(path).unwrap())
                .unwrap_or_else(|cause| panic!("{path:?} no longer opens ({cause}): {ADVICE}")),
        );
    }
    all
}

/// The names in a save or a recording once it is upgraded, or why it cannot be decoded.
fn census_of(file: &[u8]) -> Result<Census, String> {
    let (container, mut census) = (Container::split(file)?, Census::default());
    for &(tag, contents) in &container.frames {
        let value: Value = match tag {
            tag::GAME => decode(&upgraded(contents, container.header.revision)?[..])?,
            _ => unpack(contents)?,
        };
        match tag {
            tag::SUMMARY => census.count::<Summary>(&value),
            tag::DRAFT => census.count::<Vec<Burn>>(&value),
            tag::JOURNAL => census.count::<Batch>(&value),
            _ => census.count::<Game>(&value),
        }
        .map_err(|error| error.to_string())?;
    }
    Ok(census)
}

#[test]
fn the_kept_files_hold_every_stored_name_and_no_other() {
    let census = census_of_all(&KEPT);
    assert!(
        census.unknown.is_empty(),
        "users' files hold {:#?}, which would be dropped: {ADVICE}",
        census.unknown
    );
    assert!(
        census.uncovered().is_empty(),
        "no kept file holds {:#?}, where ? is an option's value and [] an item: run `cargo xtask regenerate`, and for \
         what is then left, make a flight in kept/tours.rs reach it",
        census.uncovered()
    );
    println!("{} names in {} files", census.found.len(), KEPT.len());
}

#[test]
fn every_kept_file_opens_and_flies_on() {
    for path in KEPT.iter() {
        let mut game =
            Source::open(path).and_then(Source::into_game).unwrap_or_else(|fault| panic!("{fault}"));
        let end = game.tick() + ticks_in(20.0);
        game.advance_until(end);
        assert!(game.tick() == end || game.halted_by().is_some(), "{path:?}");
        assert!(game.totals().kinetic_energy.is_finite(), "{path:?}");
    }
}
