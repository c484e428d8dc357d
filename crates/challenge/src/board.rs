//! The runs in a player's folders, ranked.
//!
//! ```text
//! friends/Ada.replay ──prove──► ghosts/friend-KEY.ghost        KEY is of the recording's bytes
//! a run of one's own ──prove──► ghosts/own-KEY.ghost
//! ```
//!
//! A recording is proved once. From then on its ghost answers for it, under every later revision of the rules. No
//! ghost's file is ever replaced by another's, so two games can share the folders.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use periapse_game::{Fingerprint, Ranking};
use periapse_scene::{Source, write_atomically};

use crate::proof::prove;
use crate::{Ghost, Rejection};

const GHOST: &str = "ghost";
const OWN: &str = "own-";
const FRIEND: &str = "friend-";
/// A larger file is no recording of a challenge, and is not read, bytes.
const LARGEST_FILE: u64 = 256 << 20;

/// Who flew a run.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Pilot {
    /// The player.
    Own,
    /// A friend, who goes by the name of their recording.
    Friend(String),
}

/// A run that has been proved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// Who flew it.
    pub pilot: Pilot,
    /// How it went.
    pub ghost: Arc<Ghost>,
}

/// A file that gives no run.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Unranked {
    /// Where it is.
    pub file: PathBuf,
    /// Why not.
    pub rejection: Rejection,
}

/// All the runs that a player has: their own, and their friends'. A clone shares the ghosts.
#[derive(Clone, Debug)]
pub struct Board {
    ghosts_folder: PathBuf,
    friends_folder: PathBuf,
    /// By the name of the ghost's file, which a friend's recording has even if it gives no ghost.
    known: BTreeMap<String, Result<Arc<Ghost>, Rejection>>,
    friends: Vec<Run>,
    unranked: Vec<Unranked>,
}

impl Board {
    /// An empty one, until it is [refreshed](Self::refresh).
    pub fn new(ghosts_folder: PathBuf, friends_folder: PathBuf) -> Self {
        Self {
            ghosts_folder,
            friends_folder,
            known: BTreeMap::new(),
            friends: Vec::new(),
            unranked: Vec::new(),
        }
    }

    /// Reads what is new in the folders, and proves the friends' recordings that are of these `courses`.
    pub fn refresh(&mut self, courses: &[Fingerprint]) {
        // A course that was missing may have come.
        self.known
            .retain(|_, known| !matches!(known, Err(Rejection::OtherCourse(_) | Rejection::Unreadable(_))));
        (self.friends, self.unranked) = (Vec::new(), Vec::new());
        for file in files_in(&self.ghosts_folder) {
            let key = stem(&file);
            if key.starts_with(OWN) && file == self.file_of(&key) && !self.known.contains_key(&key) {
                match read_ghost(&file) {
                    Ok(ghost) => _ = self.known.insert(key, Ok(ghost)),
                    Err(rejection) => self.unranked.push(Unranked { file, rejection }),
                }
            }
        }
        for file in files_in(&self.friends_folder) {
            match self.admit(&file, FRIEND, courses) {
                Ok((ghost, _)) => self.friends.push(Run { pilot: Pilot::Friend(stem(&file)), ghost }),
                Err(rejection) => self.unranked.push(Unranked { file, rejection }),
            }
        }
    }

    /// Proves a recording of the player's own run of `course`, and keeps its ghost. An error says why that is not on
    /// the disk. If it only could not be written, it still counts for as long as this board lasts.
    pub fn add_own(&mut self, recording: &Path, course: Fingerprint) -> Result<(), String> {
        self.admit(recording, OWN, &[course]).map_err(|rejection| rejection.to_string())?.1
    }

    /// The best run of each pilot on a course, from the best: first those that are ranked, and then practice.
    pub fn standings(&self, course: Fingerprint, ranking: Ranking) -> Vec<Run> {
        let own = self
            .known
            .iter()
            .filter(|(key, _)| key.starts_with(OWN))
            .filter_map(|(_, known)| known.clone().ok());
        let all = own.map(|ghost| Run { pilot: Pilot::Own, ghost }).chain(self.friends.iter().cloned());
        let mut runs: Vec<_> = all.filter(|run| run.ghost.course() == course).collect();
        let is_practice = |run: &Run| run.ghost.practice().is_some();
        runs.sort_by(|a, b| {
            is_practice(a)
                .cmp(&is_practice(b))
                .then(a.ghost.figure(ranking).total_cmp(&b.ghost.figure(ranking)))
        });
        let mut seen = std::collections::BTreeSet::new();
        runs.retain(|run| seen.insert((run.pilot.clone(), is_practice(run))));
        runs
    }

    /// The files that gave no run when it was last refreshed.
    pub fn unranked(&self) -> &[Unranked] {
        &self.unranked
    }

    /// The ghost of a recording, and whether that is on the disk.
    fn admit(
        &mut self,
        file: &Path,
        prefix: &str,
        courses: &[Fingerprint],
    ) -> Result<(Arc<Ghost>, Result<(), String>), Rejection> {
        let bytes = read(file)?;
        let key = format!("{prefix}{:08x}-{}", crc32fast::hash(&bytes), bytes.len());
        let (path, mut written) = (self.file_of(&key), Ok(()));
        let known = self.known.entry(key).or_insert_with(|| {
            // A damaged ghost is made again from its recording.
            read_ghost(&path).or_else(|_| {
                let ghost = match Source::from_bytes(&file.display().to_string(), &bytes) {
                    Ok(Source::Recording(recording)) => {
                        prove(&recording, |course| courses.contains(&course))?
                    }
                    Ok(_) => return Err(Rejection::NotARecording),
                    Err(_) if str::from_utf8(&bytes).is_ok_and(|text| !text.is_empty()) => {
                        return Err(Rejection::NotARecording);
                    }
                    Err(damage) => return Err(Rejection::Unreadable(damage.cause().to_owned())),
                };
                written = write_atomically(&path, &ghost.to_json()).map_err(|error| error.to_string());
                Ok(Arc::new(ghost))
            })
        });
        Ok((known.clone()?, written))
    }

    fn file_of(&self, key: &str) -> PathBuf {
        self.ghosts_folder.join(format!("{key}.{GHOST}"))
    }
}

/// In order of name, without those that a system hides.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<_> = paths.filter(|path| path.is_file() && !stem(path).starts_with('.')).collect();
    files.sort();
    files
}

fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().display().to_string()
}

fn read(file: &Path) -> Result<Vec<u8>, Rejection> {
    let unreadable = |error: std::io::Error| Rejection::Unreadable(error.to_string());
    if file.metadata().map_err(unreadable)?.len() > LARGEST_FILE {
        return Err(Rejection::Unreadable(format!("it is larger than {} MB", LARGEST_FILE >> 20)));
    }
    fs::read(file).map_err(unreadable)
}

fn read_ghost(file: &Path) -> Result<Arc<Ghost>, Rejection> {
    Ghost::from_json(&read(file)?).map(Arc::new).map_err(Rejection::Unreadable)
}
