//! What each page holds. Pages are rebuilt from the [`Context`] whenever they are needed, so none goes stale.

mod library;
mod options;
mod page;
mod row;
mod setting;
mod start;

pub(crate) use self::page::{OpenPage, Page, Paused};
pub(crate) use self::row::{Effect, Row};
use crate::{Choice, Context, Library};

impl Page {
    pub(crate) fn rows(&self, context: &Context) -> Vec<Row> {
        match self {
            Self::Title => start::title(context),
            Self::Pause(paused) => start::pause(paused, context),
            Self::School => library::school(&context.library),
            Self::Careers => library::careers(&context.library),
            Self::Challenges => library::challenges(&context.library),
            Self::Scenes => library::scenes(&context.library),
            Self::Saves => library::saves(&context.library),
            &Self::Designs { has_flight } => library::designs(&context.library, has_flight),
            Self::SaveAs(name) => library::save_as(name.text(), &context.library),
            Self::ConfirmDelete(entry) => vec![
                Row::new("Keep it", Effect::Back),
                Row::new("Delete it", Effect::BackAndChoose(Choice::Delete(entry.source.clone()))),
            ],
            Self::Settings => options::settings(context),
            Self::Controls => options::controls(context),
            Self::Message { offer, .. } => {
                offer.iter().map(library::opening).chain([Row::new("Close", Effect::Back)]).collect()
            }
        }
    }

    /// The row to start on.
    pub(crate) fn first_row(&self, context: &Context) -> usize {
        match self {
            Self::School => {
                context.library.missions.iter().position(|mission| mission.detail.is_none()).unwrap_or(0)
            }
            Self::Challenges => {
                let Library { challenges, last_challenge, .. } = &context.library;
                let last =
                    challenges.iter().position(|each| Some(&each.entry.title) == last_challenge.as_ref());
                // The daily course is no place to begin.
                let wanted =
                    last.or((1..challenges.len()).find(|&index| challenges[index].entry.detail.is_none()));
                self.rows(context)
                    .iter()
                    .position(|row| wanted.is_some() && row.challenge == wanted)
                    .unwrap_or(0)
            }
            _ => 0,
        }
    }
}
