//! The pages by name, and the player's place in one.

use periapse_widgets::{Scroll, TextField};

use crate::Entry;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Page {
    Title,
    Pause(Paused),
    School,
    Careers,
    Challenges,
    Scenes,
    Saves,
    Designs {
        has_flight: bool,
    },
    SaveAs(TextField),
    ConfirmDelete(Entry),
    Settings,
    Controls,
    /// It may have a way on, besides closing it.
    Message {
        heading: String,
        text: String,
        offer: Option<Entry>,
    },
}

/// The flight under the pause menu.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Paused {
    pub(crate) title: String,
    pub(crate) save_name: String,
    pub(crate) next_mission: Option<Entry>,
}

/// An open page, and the player's place in it.
#[derive(Clone, Debug)]
pub(crate) struct OpenPage {
    pub(crate) page: Page,
    pub(crate) row: usize,
    /// The column of the controls page.
    pub(crate) column: usize,
    pub(crate) scroll: Scroll,
}

impl OpenPage {
    pub(crate) fn new(page: Page, row: usize) -> Self {
        Self { page, row, column: 0, scroll: Scroll::default() }
    }
}

impl Page {
    pub(crate) fn heading(&self) -> &str {
        match self {
            Self::Title => "Periapse",
            Self::Pause(paused) => &paused.title,
            Self::School => "Flight school",
            Self::Careers => "Career",
            Self::Challenges => "Challenges",
            Self::Scenes => "Scenes",
            Self::Saves => "Saves and recordings",
            Self::Designs { .. } => "Designs",
            Self::SaveAs(_) => "Save the flight",
            Self::ConfirmDelete(_) => "Delete",
            Self::Settings => "Settings",
            Self::Controls => "Controls",
            Self::Message { heading, .. } => heading,
        }
    }

    /// What stands between the heading and the rows.
    pub(crate) fn text(&self) -> String {
        match self {
            Self::SaveAs(name) if name.is_offer() => format!("Name:  {}    (or type another)", name.text()),
            Self::SaveAs(name) => format!("Name:  {name}"),
            Self::ConfirmDelete(entry) => format!("“{}” will be gone for good.", entry.title),
            Self::Message { text, .. } => text.clone(),
            _ => String::new(),
        }
    }
}
