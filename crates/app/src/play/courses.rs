//! The challenges that can be flown, and how the menu shows each.

use std::path::{Path, PathBuf};

use periapse_challenge::{Board, Daily, Pilot, Run};
use periapse_game::{Challenge, Fingerprint, Medal, Ranking};
use periapse_menu::{ChallengeEntry, Entry};
use periapse_scene::{BuiltInKind, Scene, Source, built_ins};
use periapse_view::{Sketch, format};

use crate::home::newest_first;
use crate::source;

/// A friend's run of a daily challenge is known as such for this many days.
const DAYS_KNOWN: usize = 31;

/// One challenge, as it is before anyone has flown it.
#[derive(Clone)]
pub(super) struct Course {
    pub(super) fingerprint: Fingerprint,
    challenge: Challenge,
    card: ChallengeEntry,
}

impl Course {
    fn open(name_or_path: PathBuf) -> Option<Self> {
        let scene = scene_in(source::open(&name_or_path).ok()?)?;
        let challenge = scene.scenario.challenge()?;
        let mut card = ChallengeEntry::default();
        let name = || name_or_path.file_stem().unwrap_or_default().display().to_string();
        card.entry.title = scene.scenario.title.clone().unwrap_or_else(name);
        card.entry.about = scene.scenario.description.clone().unwrap_or_default();
        card.entry.source = name_or_path;
        let aim = if challenge.ranking == Ranking::Time { "least time" } else { "least propellant" };
        card.subtitle = challenge.kind.map_or(aim.into(), |kind| format!("{}  ·  {aim}", kind.name()));
        card.sketch = Sketch::of(&scene.start().ok()?);
        Some(Self { fingerprint: scene.scenario.fingerprint(), challenge, card })
    }

    /// Its row and card, with the runs on the `board`.
    pub(super) fn card(&self, board: &Board) -> ChallengeEntry {
        let ranking = self.challenge.ranking;
        let standings = board.standings(self.fingerprint, ranking);
        let (ranked, practice): (Vec<_>, Vec<_>) =
            standings.iter().partition(|run| run.ghost.practice().is_none());
        let rung = |run: &Run| (run.ghost.figure(ranking), name_on_ladder(run), run.pilot == Pilot::Own);
        let medals =
            self.challenge.limits().map(|(medal, most)| (most, format::sentence(medal.name()), false));
        let mut ladder: Vec<_> = ranked.iter().copied().map(rung).chain(medals).collect();
        ladder.sort_by(|a, b| a.0.total_cmp(&b.0));
        ladder.extend(practice.iter().copied().map(rung));

        let mut card = self.card.clone();
        let own = ranked.iter().find(|run| run.pilot == Pilot::Own);
        card.medal = own.and_then(|own| self.challenge.medal_for(own.ghost.figure(ranking)));
        card.entry.detail = own.map(|_| card.medal.map_or("finished", Medal::name).into());
        card.ladder = ladder
            .into_iter()
            .map(|(figure, name, is_own)| (name, format::figure(ranking, figure), is_own))
            .collect();
        card
    }
}

fn name_on_ladder(run: &Run) -> String {
    let name = if let Pilot::Friend(name) = &run.pilot { name } else { "You" };
    run.ghost
        .practice()
        .map_or(name.into(), |practice| format!("{name}, in practice with {}", practice.words()))
}

fn scene_in(source: Source) -> Option<Box<Scene>> {
    if let Source::Scene(scene) = source { Some(scene) } else { None }
}

fn under(heading: &'static str, sources: impl Iterator<Item = PathBuf>) -> Vec<Course> {
    let mut courses: Vec<_> = sources.filter_map(Course::open).collect();
    courses.iter_mut().take(1).for_each(|first| first.card.heading = Some(heading));
    courses
}

/// The daily challenge of that day, and then those that are built in.
pub(super) fn standard(day: Daily) -> Vec<Course> {
    let built_in = built_ins().filter(|built_in| built_in.kind == BuiltInKind::Challenge);
    let mut courses = under("Today", [day.name().into()].into_iter());
    courses.extend(under("From the easiest", built_in.map(|built_in| built_in.name.into())));
    courses
}

/// Those among the player's own scenes.
pub(super) fn own(folder: &Path) -> Vec<Course> {
    under("Your own", newest_first(folder, "toml").into_iter().map(|(_, path)| path))
}

/// The daily challenges up to that day.
pub(super) fn recent(day: Daily) -> Vec<Fingerprint> {
    let scenes = day.and_before().take(DAYS_KNOWN).filter_map(|day| scene_in(source::of_day(day).ok()?));
    scenes.map(|scene| scene.scenario.fingerprint()).collect()
}

/// A row for each file that the board could not rank, with the reason.
pub(super) fn unranked(board: &Board) -> Vec<Entry> {
    let rows = board.unranked().iter().map(|unranked| Entry {
        source: unranked.file.clone(),
        title: unranked.file.file_name().unwrap_or_default().display().to_string(),
        detail: Some("not ranked".into()),
        about: format!("Not ranked: {}.", unranked.rejection),
    });
    rows.collect()
}
