//! Whose runs of a challenge are shown beside the player's.

use std::sync::Arc;

use periapse_challenge::{Ghost, Pilot};
use periapse_game::Ranking;
use periapse_view::Rival;

use super::clerk::Standings;

/// The ranked runs of one course, from the best.
#[derive(Clone, Default)]
pub(super) struct Rivals(Vec<Entrant>);

#[derive(Clone)]
struct Entrant {
    name: String,
    is_own: bool,
    is_raced: bool,
    figure: f64,
    ghost: Arc<Ghost>,
}

impl Rivals {
    /// Two are raced, since more would be a crowd: the player's own best, and the next run to beat. That is the
    /// pacer's once no friend is ahead.
    pub(super) fn of(standings: Standings, ranking: Ranking) -> Self {
        let entrant = |name: String, is_own, ghost: Arc<Ghost>| Entrant {
            name,
            is_own,
            is_raced: is_own,
            figure: ghost.figure(ranking),
            ghost,
        };
        let runs = standings.runs.into_iter().map(|run| match run.pilot {
            Pilot::Friend(name) => entrant(name, false, run.ghost),
            _ => entrant("your best".into(), true, run.ghost),
        });
        let mut all: Vec<_> = runs.collect();
        let ahead = all.iter().take_while(|run| !run.is_own).count();
        if let Some(next) = all[..ahead].last_mut() {
            next.is_raced = true;
        } else if let Some(ghost) = standings.pacer {
            let pacer = Entrant { is_raced: true, ..entrant("the pacer".into(), false, ghost) };
            if all.first().is_none_or(|own| pacer.figure < own.figure) {
                all.insert(0, pacer);
            }
        }
        Self(all)
    }

    /// As they stand so many seconds into the run.
    pub(super) fn at(&self, seconds: f64) -> Vec<Rival<'_>> {
        let rivals = self.0.iter().map(|entrant| {
            let mut rival = Rival::default();
            (rival.name, rival.is_own, rival.figure) = (&entrant.name, entrant.is_own, entrant.figure);
            if entrant.is_raced {
                rival.splits = entrant.ghost.splits();
                rival.ghost =
                    entrant.ghost.pose_at(seconds).map(|pose| (pose.position, pose.heading, pose.is_burning));
            }
            rival
        });
        rivals.collect()
    }
}
