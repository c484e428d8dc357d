//! What passes between the menus and the app.

use std::path::PathBuf;

use periapse_game::Medal;
use periapse_view::Sketch;

use crate::{Layout, Settings};

/// Everything that the menus show or change.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Context {
    /// The settings, which the menus change in place.
    pub settings: Settings,
    /// What the keys are called on this keyboard.
    pub layout: Layout,
    /// What there is to open.
    pub library: Library,
    /// Whether the last input came from a gamepad, so that hints should name its buttons.
    pub on_gamepad: bool,
    /// In a career, what the key that leads on would do. The pause menu has it too, for a gamepad.
    pub career_step: Option<CareerStep>,
}

/// What comes next in a career.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CareerStep {
    /// Going to the office.
    Office,
    /// Handing the contract's plan to the autopilot.
    Autopilot,
    /// Warping to the next moment that needs the player.
    Warp,
}

/// What there is to open, each list in the order in which it is shown.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Library {
    /// The last flight or career, as it was left.
    pub autosave: Option<Entry>,
    /// The careers, from the one that was last played.
    pub careers: Vec<Entry>,
    /// Flight school, in rising order.
    pub missions: Vec<Entry>,
    /// Today's challenge, those that are built in, in rising order, and the player's own.
    pub challenges: Vec<ChallengeEntry>,
    /// The title of the challenge that was last flown, at which their list opens.
    pub last_challenge: Option<String>,
    /// Friends' files that are not ranked, each with the reason as its `about`.
    pub unranked: Vec<Entry>,
    /// Where friends' recordings go.
    pub friends_folder: PathBuf,
    /// The other built-in scenes.
    pub scenes: Vec<Entry>,
    /// The built-in classes, to take on a test flight.
    pub classes: Vec<Entry>,
    /// The built-in designs, to start from in the shipyard.
    pub designs: Vec<Entry>,
    /// The player's own.
    pub own_designs: Vec<Entry>,
    /// Where the player's own kinds of part go.
    pub parts_folder: PathBuf,
    /// Scenes and classes in the player's own folder.
    pub own_files: Vec<Entry>,
    /// Saved flights.
    pub saves: Vec<Entry>,
    /// Recorded flights.
    pub recordings: Vec<Entry>,
    /// Where the player's own scenes and classes go.
    pub own_folder: PathBuf,
    /// Where the settings are kept.
    pub settings_file: PathBuf,
}

impl Library {
    /// Whether a save of that name is listed, in any case, since some file systems do not tell cases apart.
    pub fn has_save(&self, name: &str) -> bool {
        self.saves.iter().any(|save| save.title.to_lowercase() == name.to_lowercase())
    }
}

/// One thing to open.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    /// A built-in name, or a path.
    pub source: PathBuf,
    /// What it is called.
    pub title: String,
    /// A few words beside the title: a file's age, or the best result. A mission has them once it is passed.
    pub detail: Option<String>,
    /// A sentence or two, shown while it is chosen.
    pub about: String,
}

/// A challenge, and how the player stands in it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ChallengeEntry {
    /// Its `detail` is the player's medal, once they have completed it.
    pub entry: Entry,
    /// That medal.
    pub medal: Option<Medal>,
    /// What stands above it in the list, if it is the first of its group.
    pub heading: Option<&'static str>,
    /// Its kind, and what ranks it.
    pub subtitle: String,
    /// Its course.
    pub sketch: Sketch,
    /// Its medals and its runs, from the best: a name, a figure, and whether that is the player's own.
    pub ladder: Vec<(String, String, bool)>,
}

/// What the player has asked the app to do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    /// Close the menu and fly on.
    Resume,
    /// Leave the present flight, if any, and open this source. From the list of designs, open it in the shipyard.
    Open(PathBuf),
    /// Close the menu and show the list of keys.
    Help,
    /// Start the present flight again.
    Restart,
    /// Save the present flight under this name, which is fit for a file.
    Save(String),
    /// Delete this save, recording or design. The player has confirmed it.
    Delete(PathBuf),
    /// Apply and keep [`Context::settings`], which have changed.
    KeepSettings,
    /// Bring [`Context::library`] up to date: a list of it is about to be shown.
    Refresh,
    /// Leave the present flight for the title screen.
    Title,
    /// End the program.
    Quit,
    /// Go to the shipyard, as it was left.
    Shipyard,
    /// Leave it for the flight that was under way.
    Flight,
    /// Begin an empty design there.
    NewDesign,
    /// Begin one with the lesson.
    Lesson,
    /// Go on in a copy of the present design.
    CopyDesign,
    /// Begin a career.
    NewCareer,
    /// Go to the office: of the present career, or else of the last, or else of a new one.
    Office,
    /// Close the menu and do what [`Context::career_step`] says.
    CareerStep,
}
