//! Where each kind of the player's files lives.

use std::path::PathBuf;
use std::{env, fs};

use directories::ProjectDirs;

pub(crate) const SAVE: &str = "save";
pub(crate) const RECORDING: &str = "replay";
pub(crate) const TOML: &str = "toml";

/// Where the player's files live: the platform's folders, or all in `PERIAPSE_HOME`.
#[derive(Clone, Debug)]
pub(crate) struct Home {
    config: PathBuf,
    data: PathBuf,
}

impl Home {
    pub(crate) fn find() -> Self {
        let chosen = env::var_os("PERIAPSE_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        match (chosen, ProjectDirs::from("", "", "Periapse")) {
            (Some(folder), _) => Self::at(folder),
            (None, Some(usual)) => Self { config: usual.config_dir().into(), data: usual.data_dir().into() },
            (None, None) => Self::at(env::temp_dir().join("periapse")),
        }
    }

    pub(crate) fn at(folder: PathBuf) -> Self {
        Self { config: folder.clone(), data: folder }
    }

    /// Makes whichever folders are missing. One that cannot be made is reported when a file cannot be put in it.
    pub(crate) fn make_folders(&self) {
        let data = [
            Self::saves,
            Self::careers,
            Self::recordings,
            Self::scenes,
            Self::designs,
            Self::parts,
            Self::screenshots,
            Self::ghosts,
            Self::friends,
            Self::locks,
        ];
        for folder in data.map(|folder| folder(self)).into_iter().chain([self.config.clone()]) {
            fs::create_dir_all(folder).ok();
        }
    }

    pub(crate) fn saves(&self) -> PathBuf {
        self.data.join("saves")
    }

    pub(crate) fn careers(&self) -> PathBuf {
        self.data.join("careers")
    }

    pub(crate) fn recordings(&self) -> PathBuf {
        self.data.join("recordings")
    }

    pub(crate) fn scenes(&self) -> PathBuf {
        self.data.join("scenes")
    }

    pub(crate) fn designs(&self) -> PathBuf {
        self.data.join("designs")
    }

    pub(crate) fn parts(&self) -> PathBuf {
        self.data.join("parts")
    }

    pub(crate) fn screenshots(&self) -> PathBuf {
        self.data.join("screenshots")
    }

    pub(crate) fn ghosts(&self) -> PathBuf {
        self.data.join("ghosts")
    }

    pub(crate) fn friends(&self) -> PathBuf {
        self.data.join("friends")
    }

    pub(crate) fn save(&self, name: &str) -> PathBuf {
        self.saves().join(format!("{name}.{SAVE}"))
    }

    pub(super) fn locks(&self) -> PathBuf {
        self.data.join("locks")
    }

    pub(crate) fn progress_file(&self) -> PathBuf {
        self.data.join("progress.toml")
    }

    pub(crate) fn settings_file(&self) -> PathBuf {
        self.config.join("settings.toml")
    }
}
