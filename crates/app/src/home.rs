//! The player's own folders, and the settings in them.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs, io};

use directories::ProjectDirs;
use periapse_menu::{Settings, file_name};
use periapse_scene::write_atomically;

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

    pub(crate) fn autosave(&self) -> PathBuf {
        self.save("Autosave")
    }

    pub(crate) fn quick_save(&self) -> PathBuf {
        self.save("Quick save")
    }

    pub(crate) fn progress_file(&self) -> PathBuf {
        self.data.join("progress.toml")
    }

    pub(crate) fn settings_file(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    /// The settings, which are the defaults if there is no file yet.
    pub(crate) fn read_settings(&self) -> Result<Settings, String> {
        read_or_default(&self.settings_file(), Settings::from_toml)
    }

    /// Writes the settings, unless that would replace a file which cannot be read.
    pub(crate) fn write_settings(&self, settings: &Settings) -> Result<(), String> {
        self.read_settings()?;
        write_text(&self.settings_file(), &settings.to_toml())
    }
}

/// Reads one of the game's own text files. A missing one gives the default; a broken one, what to do about it.
pub(crate) fn read_or_default<T: Default>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, String>,
) -> Result<T, String> {
    let contents = match fs::read_to_string(path) {
        Ok(text) => parse(&text),
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
            Ok(T::default())
        }
        Err(error) => Err(error.to_string()),
    };
    contents.map_err(|cause| {
        format!(
            "cannot read {}\n{cause}\nThe file is left as it is. Until it is mended or deleted, the game starts with \
             the defaults and keeps no change to them.",
            path.display()
        )
    })
}

pub(crate) fn write_text(path: &Path, text: &str) -> Result<(), String> {
    write_atomically(path, text.as_bytes()).map_err(|error| error.to_string())
}

/// The first of "`title` 1", "`title` 2" and so on that is free in `folder`.
pub(crate) fn numbered(folder: &Path, title: &str, extension: &str) -> PathBuf {
    let title = file_name(title);
    let mut candidates = (1u64..).map(|number| folder.join(format!("{title} {number}.{extension}")));
    candidates.find(|path| !path.exists()).expect("a folder holds fewer files than there are numbers")
}

/// The files in `folder` with that extension, and when each was written, from the newest.
pub(crate) fn newest_first(folder: &Path, extension: &str) -> Vec<(SystemTime, PathBuf)> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<_> = paths
        .filter(|path| {
            path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension)) && path.is_file()
        })
        .filter_map(|path| Some((path.metadata().ok()?.modified().ok()?, path)))
        .collect();
    files.sort_by_key(|&(written, _)| Reverse(written));
    files
}
