//! A prediction under way: a little in each frame, or if that would take too long, in the background.

use periapse_game::Tick;
use periapse_orbits::{Path, Predictor};

use crate::background::Background;

/// Steps between two looks at whether the path is still wanted.
const BACKGROUND_STEPS: usize = 2000;

pub(super) enum Work {
    Here(Box<Predictor>),
    Away(Background<Progress>),
}

pub(super) enum Progress {
    /// The prediction as it stood short of its first burn.
    Prefix(Box<Predictor>),
    Done(Box<Path>),
}

/// Whether a prediction can still be carried on with another plan: it has made no burn, and not passed `limit`.
fn is_prefix(predictor: &Predictor, limit: Option<Tick>) -> bool {
    predictor.path().burns().is_empty() && limit.is_some_and(|limit| predictor.path().end() <= limit)
}

impl Work {
    /// Takes so many more steps, or looks for news of those taken in the background. A prefix is wanted if it ends
    /// by `prefix_limit`.
    pub(super) fn advance(&mut self, steps: usize, prefix_limit: Option<Tick>) -> Option<Progress> {
        match self {
            Self::Away(work) => work.next(false),
            Self::Here(predictor) => match predictor.advance(steps) {
                true => Some(Progress::Done(Box::new(predictor.path().clone()))),
                false => is_prefix(predictor, prefix_limit).then(|| Progress::Prefix(predictor.clone())),
            },
        }
    }

    /// Leaves the rest to another thread.
    pub(super) fn hand_over(&mut self, prefix_limit: Option<Tick>) {
        let Self::Here(predictor) = self else { return };
        let mut predictor = predictor.clone();
        *self = Self::Away(Background::start(move |outbox| {
            let mut prefix = None;
            while outbox.is_wanted() {
                let is_done = predictor.advance(BACKGROUND_STEPS);
                if is_prefix(&predictor, prefix_limit) {
                    prefix = Some(predictor.clone());
                } else if let Some(longest) = prefix.take() {
                    outbox.send(Progress::Prefix(longest));
                }
                if is_done {
                    return outbox.send(Progress::Done(Box::new(predictor.finish())));
                }
            }
        }));
    }
}
