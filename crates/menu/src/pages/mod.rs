//! What each page holds. Pages are rebuilt from the [`Context`] whenever they are needed, so none goes stale.

mod library;
mod options;

use periapse_view::Action;

pub(crate) use self::options::Setting;
use crate::{Choice, Context, Entry};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Page {
    Title,
    Pause(Paused),
    School,
    Scenes,
    Saves,
    SaveAs(String),
    ConfirmDelete(Entry),
    Settings,
    Controls,
    Message { heading: String, text: String },
}

/// The flight under the pause menu.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Paused {
    pub(crate) title: String,
    pub(crate) save_name: String,
    pub(crate) next_mission: Option<Entry>,
}

/// What a row does when it is chosen.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Does {
    /// It is a heading or a remark, and cannot be chosen.
    Nothing,
    Go(Page),
    Back,
    Choose(Choice),
    /// Goes back, and then asks.
    Conclude(Choice),
    /// Opens a file, which can also be deleted.
    OpenFile(Entry),
    Adjust(Setting),
    Bind(Action),
    ResetControls,
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub(crate) label: String,
    /// What stands to the right of the label.
    pub(crate) cells: Vec<Cell>,
    /// Shown below the list while the row is chosen.
    pub(crate) note: String,
    pub(crate) does: Does,
}

#[derive(Clone, Debug)]
pub(crate) struct Cell {
    pub(crate) text: String,
    pub(crate) in_conflict: bool,
}

impl Row {
    fn new(label: impl Into<String>, does: Does) -> Self {
        Self { label: label.into(), cells: Vec::new(), note: String::new(), does }
    }

    fn noted(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    fn with_cells(self, texts: impl IntoIterator<Item = String>) -> Self {
        Self { cells: texts.into_iter().map(|text| Cell { text, in_conflict: false }).collect(), ..self }
    }

    pub(crate) fn can_be_chosen(&self) -> bool {
        self.does != Does::Nothing
    }
}

impl Page {
    pub(crate) fn heading(&self) -> &str {
        match self {
            Self::Title => "Periapse",
            Self::Pause(paused) => &paused.title,
            Self::School => "Flight school",
            Self::Scenes => "Scenes",
            Self::Saves => "Saves and recordings",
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
            Self::SaveAs(name) => format!("Name:  {name}_"),
            Self::ConfirmDelete(entry) => format!("“{}” will be gone for good.", entry.title),
            Self::Message { text, .. } => text.clone(),
            _ => String::new(),
        }
    }

    pub(crate) fn rows(&self, context: &Context) -> Vec<Row> {
        match self {
            Self::Title => title(context),
            Self::Pause(paused) => pause(paused, context),
            Self::School => library::school(&context.library),
            Self::Scenes => library::scenes(&context.library),
            Self::Saves => library::saves(&context.library),
            Self::SaveAs(name) => library::save_as(name, &context.library),
            Self::ConfirmDelete(entry) => vec![
                Row::new("Keep it", Does::Back),
                Row::new("Delete it", Does::Conclude(Choice::Delete(entry.source.clone()))),
            ],
            Self::Settings => options::settings(context),
            Self::Controls => options::controls(context),
            Self::Message { .. } => vec![Row::new("Close", Does::Back)],
        }
    }

    /// The row to start on.
    pub(crate) fn first_row(&self, context: &Context) -> usize {
        match self {
            Self::School => {
                context.library.missions.iter().position(|mission| mission.detail.is_none()).unwrap_or(0)
            }
            _ => 0,
        }
    }
}

fn title(context: &Context) -> Vec<Row> {
    let library = &context.library;
    let open = |label, entry: &Entry| Row::new(label, Does::Choose(Choice::Open(entry.source.clone())));
    let first = match (&library.autosave, library.missions.first()) {
        (Some(autosave), _) => Some(open("Continue", autosave).noted(&autosave.about)),
        (None, Some(mission)) => {
            Some(open("Start", mission).noted(format!("Your first flight: {}.", mission.title)))
        }
        (None, None) => None,
    };
    first.into_iter().chain(places()).chain([Row::new("Quit", Does::Choose(Choice::Quit))]).collect()
}

fn pause(paused: &Paused, context: &Context) -> Vec<Row> {
    let help_key =
        context.settings.bindings.names(&context.layout, context.on_gamepad).of(Action::Help).to_owned();
    let next = paused.next_mission.iter().map(|mission| {
        Row::new("Next mission", Does::Choose(Choice::Open(mission.source.clone()))).noted(&mission.title)
    });
    let flight = [
        Row::new("Resume", Does::Choose(Choice::Resume)),
        Row::new("Restart", Does::Choose(Choice::Restart)),
        Row::new("Save…", Does::Go(Page::SaveAs(file_name(&paused.save_name)))),
        Row::new("Help", Does::Choose(Choice::Help))
            .with_cells([help_key])
            .noted("The keys, and what the markers mean."),
    ];
    let leave =
        [Row::new("Title screen", Does::Choose(Choice::Title)), Row::new("Quit", Does::Choose(Choice::Quit))];
    let leave = leave.map(|row| row.noted("The flight is saved, and Continue returns to it."));
    next.chain(flight).chain(places()).chain(leave).collect()
}

fn places() -> [Row; 4] {
    [
        (Page::School, "From your first turn to a voyage to Mars, a mission at a time."),
        (Page::Scenes, "Free flight, battles, the arcade, and scenes of your own."),
        (Page::Saves, "Every flight is recorded. Watch one, and take over at any point."),
        (Page::Settings, "The look, the sound and the controls."),
    ]
    .map(|(page, note)| Row::new(page.heading(), Does::Go(page.clone())).noted(note))
}

/// `name` without what some system forbids in a file's name, and no longer than the field.
pub fn file_name(name: &str) -> String {
    const LONGEST: usize = 48;
    let allowed = |character: &char| !character.is_control() && !r#"/\:*?"<>|"#.contains(*character);
    name.chars()
        .filter(allowed)
        .skip_while(|character| matches!(character, '.' | ' '))
        .take(LONGEST)
        .collect()
}
