//! The shipyard, with the file of its design.

mod keeper;
mod keys;
mod stock;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use periapse_design::{Design, I64Vec2, Part, Role};
use periapse_menu::{Key, Pad};
use periapse_scene::{DesignFile, Diagnostic, PartCatalogue, Source, built_in};
use periapse_shipyard::{Command, Lesson, Shipyard};

use self::keeper::Keeper;
pub(super) use self::stock::own_designs;
use crate::home::{Home, TOML, numbered};

/// How long a button of the gamepad is held before it repeats, and then between repeats.
const REPEAT: [Duration; 2] = [Duration::from_millis(350), Duration::from_millis(70)];

pub(crate) struct Yard {
    pub(crate) screen: Shipyard,
    subject: Subject,
    /// The part of the gamepad that is held, and when its command is next due.
    repeating: Option<(Pad, Instant)>,
}

enum Subject {
    Design(Box<Keeper>),
    /// The name or path of a class that lists no parts.
    Class(PathBuf),
}

impl Yard {
    /// Opens a design to change, or any other class to look at. A file that is not there yet is an empty design.
    pub(crate) fn open(home: &Home, source: &Path) -> Result<Self, Diagnostic> {
        let name = source.display().to_string();
        let path = built_in(&name).is_err().then(|| source.to_owned());
        let (catalogue, fault) = stock::catalogue(home);
        let is_blank = |path: &PathBuf| {
            path.metadata()
                .map_or(!path.exists() && path.extension().is_some(), |it| it.len() == 0 && it.is_file())
        };
        if path.as_ref().is_some_and(is_blank) {
            return match folder_of(source).is_dir() {
                true => Ok(Self::of(home, DesignFile::default(), titled(source), path, (catalogue, fault))),
                false => Err(Diagnostic::new(&name, "there is no such folder")),
            };
        }
        match DesignFile::open(source, &catalogue) {
            Ok(Some(file)) => {
                Ok(Self::of(home, file.clone(), file.design().clone(), path, (catalogue, fault)))
            }
            // Opening it as any source tells better what else it is, or what name was meant.
            other => match (Source::open(source)?, other?) {
                (Source::Class(file), _) => {
                    file.test_range().start()?;
                    Ok(Self {
                        screen: Shipyard::exhibiting(file.class),
                        subject: Subject::Class(source.into()),
                        repeating: None,
                    })
                }
                _ => {
                    Err(Diagnostic::new(&name, "the shipyard opens a design or a class, and this is neither"))
                }
            },
        }
    }

    /// The design that was last changed, or the lesson if there is none.
    pub(super) fn latest(home: &Home) -> Self {
        match stock::toml_files(&home.designs()).first().map(|path| Self::open(home, path)) {
            None => Self::teaching(home, Lesson::first()),
            Some(Ok(yard)) => yard,
            Some(Err(fault)) => {
                let mut yard = Self::blank(home);
                yard.screen.notice(brief(&fault));
                yard
            }
        }
    }

    pub(super) fn blank(home: &Home) -> Self {
        Self::beginning_with(home, Vec::new())
    }

    pub(super) fn teaching(home: &Home, lesson: Lesson) -> Self {
        let mut yard = Self::blank(home);
        yard.screen.teach(lesson);
        yard
    }

    /// A new design that carries the class which is being looked at.
    pub(super) fn carrying(&self, home: &Home) -> Option<Self> {
        let Subject::Class(source) = &self.subject else { return None };
        let payload = Part::new(
            Design::default().next_id(),
            stock::payload(source, &home.designs(), None)?,
            I64Vec2::ZERO,
        );
        Some(Self::beginning_with(home, vec![payload]))
    }

    fn beginning_with(home: &Home, parts: Vec<Part>) -> Self {
        let path = numbered(&home.designs(), "Ship", TOML);
        let mut design = titled(&path);
        design.parts = parts;
        Self::of(home, DesignFile::default(), design, Some(path), stock::catalogue(home))
    }

    fn of(
        home: &Home,
        file: DesignFile,
        design: Design,
        path: Option<PathBuf>,
        (catalogue, fault): (PartCatalogue, Option<Diagnostic>),
    ) -> Self {
        let folder = path.as_deref().map_or(home.designs(), |path| folder_of(path).to_owned());
        let carried = design.parts.iter().map(|part| &part.kind).filter(|kind| kind.role == Role::Payload);
        let payloads = stock::payloads(home, &folder, path.as_deref());
        let kinds = catalogue.kinds().chain(file.kinds()).chain(&payloads).chain(carried).cloned();
        let mut screen = Shipyard::new(design.clone(), kinds.collect::<Vec<_>>());
        fault
            .iter()
            .for_each(|fault| screen.notice(format!("A file of parts is left out. {}", brief(fault))));
        let keeper = Keeper::new(file, design, catalogue, path, home.designs());
        Self { screen, subject: Subject::Design(keeper.into()), repeating: None }
    }
}

/// The disk.
impl Yard {
    /// Whether that is the design's file.
    pub(super) fn is_of(&self, file: &Path) -> bool {
        matches!(&self.subject, Subject::Design(keeper) if keeper.path() == Some(file))
    }

    /// Saves any change.
    pub(super) fn keep(&mut self) {
        if let Subject::Design(keeper) = &mut self.subject
            && let Some(news) = keeper.keep(self.screen.design())
        {
            self.screen.notice(news);
        }
    }

    /// The same, with one more try if the last failed. An error says what would be lost.
    pub(super) fn secure(&mut self) -> Result<(), String> {
        self.keep();
        match &mut self.subject {
            Subject::Design(keeper) if keeper.is_unwritten() => keeper.write(self.screen.design()).map(drop),
            _ => Ok(()),
        }
    }

    /// Goes on in a copy of the design.
    pub(super) fn copy(&mut self) {
        self.keep();
        if let Subject::Design(_) = self.subject {
            self.screen.rename(Some(format!(
                "{} copy",
                self.screen.design().title.as_deref().unwrap_or("Untitled")
            )));
        }
        let news = match &mut self.subject {
            Subject::Design(keeper) => keeper.branch_off(self.screen.design()).map(|()| {
                format!("This is now a copy, in {}.", keeper.path().unwrap_or(Path::new("")).display())
            }),
            Subject::Class(_) => Err("Only a design can be copied.".into()),
        };
        self.screen.notice(news.unwrap_or_else(|cause| cause));
    }

    /// Opens the file again if an editor has saved it, and returns whether one has.
    pub(super) fn follow_file(&mut self, home: &Home) -> bool {
        let Subject::Design(keeper) = &mut self.subject else { return false };
        let Some(path) = keeper.changed_elsewhere() else { return false };
        match Self::open(home, &path) {
            Ok(yard) => {
                let old = std::mem::replace(self, yard);
                self.screen.succeed(old.screen);
                self.screen.notice(
                    "The file was changed elsewhere, and has been opened again. Undo takes that back.",
                );
            }
            Err(fault) => self.screen.notice(brief(&fault)),
        }
        true
    }
}

/// Keys and buttons.
impl Yard {
    pub(crate) fn name_keys(&mut self, fly: &str, on_gamepad: bool) {
        self.screen.keys = keys::labels(fly, on_gamepad);
    }

    pub(super) fn command_of_key(
        key: Key,
        typed: &str,
        plain: Option<char>,
        has_ctrl: bool,
        is_repeat: bool,
    ) -> Option<Command> {
        keys::of_key(key, typed, plain, has_ctrl).filter(|&command| !is_repeat || keys::repeats(command))
    }

    /// Takes note of a press, which may go on to repeat.
    pub(super) fn press(&mut self, pad: Pad, now: Instant) -> Option<Command> {
        let command = keys::of_pad(pad)?;
        self.repeating = keys::repeats(command).then_some((pad, now + REPEAT[0]));
        Some(command)
    }

    /// The command of a button that is still down, if it is due again.
    pub(super) fn repeat(&mut self, is_down: impl Fn(Pad) -> bool, now: Instant) -> Option<Command> {
        self.repeating.take_if(|&mut (pad, _)| !is_down(pad));
        let (pad, due) = self.repeating.as_mut().filter(|(_, due)| *due <= now)?;
        *due = now + REPEAT[1];
        keys::of_pad(*pad)
    }

    /// Whether frames would differ with no input.
    pub(super) fn is_moving(&self) -> bool {
        self.screen.is_animating() || self.repeating.is_some()
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// An empty design that is called what its file is.
fn titled(file: &Path) -> Design {
    let mut design = Design::default();
    design.title = file.file_stem().map(|stem| stem.to_string_lossy().into());
    design
}

/// Without the excerpt, whose lines need letters of one width.
fn brief(fault: &Diagnostic) -> String {
    let line = fault.line().map(|line| format!(", line {line}")).unwrap_or_default();
    format!("{}{line}: {}", fault.file(), fault.cause())
}
