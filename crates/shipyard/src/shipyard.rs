//! The shipyard's state.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::DVec2;
use periapse_design::{Bounds, Design, Figures, Outline, PartId, PartKind, Start, Survey, to_millimetres};
use periapse_game::Class;
use periapse_scene::{Scene, Source};
use periapse_widgets::{Hits, Style, TextField};

use crate::camera::Camera;
use crate::control::Control;
use crate::edit::Editor;
use crate::launch::{Reach, Trial, World, crewed_by, test_flight};
use crate::lesson::Task;
use crate::shelf::Shelf;
use crate::{Command, KeyLabels, Lesson};

/// The screen, with one design on it.
pub struct Shipyard {
    /// How it looks.
    pub style: Style,
    /// What the keys are called.
    pub keys: KeyLabels,
    /// The kinds of part that a career has yet to unlock. They are marked so, and can still be tried out.
    pub locked: BTreeSet<String>,
    pub(crate) editor: Editor,
    /// A class that was written by hand. It is shown in place of the design, of which only the launch then counts.
    pub(crate) exhibit: Option<Class>,
    pub(crate) shelf: Shelf,
    /// Of `surveyed`, which is brought up to date once a frame.
    pub(crate) survey: Survey,
    surveyed: Option<Design>,
    trial: Trial,
    pub(crate) lesson: Option<Lesson>,
    /// The step that the list of parts was last opened for.
    lesson_step: usize,
    pub(crate) camera: Camera,
    /// As last drawn. The parts are apart from the rest, since the keys reach those that are out of sight too.
    pub(crate) hits: Hits<Control>,
    pub(crate) part_hits: Hits<PartId>,
    /// Pixels to a layout unit, as last drawn.
    pub(crate) unit: f64,
    pub(crate) mouse: Mouse,
    /// Where the cursor of the keys is.
    pub(crate) focus: Control,
    /// Whether keys or a gamepad were used last, and so the cursor is shown and the pointer is not heeded.
    pub(crate) is_keyed: bool,
    pub(crate) title_field: Option<TextField>,
    /// It stays until the next click or key.
    pub(crate) notice: Option<String>,
}

#[derive(Default)]
pub(crate) struct Mouse {
    pub(crate) at: Option<DVec2>,
    pub(crate) drag: Option<Drag>,
    /// Turns of the wheel that have not yet made a whole notch.
    pub(crate) wheel: f64,
}

/// What a button that is down is doing.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Drag {
    /// It went down on a part here, and has not moved far.
    Pressed(DVec2),
    /// A part follows it, from the list or from the ship.
    FromList,
    FromShip,
    /// It holds the grip. The part had this length when the pointer was here, and grows this way.
    Stretch {
        length_mm: i64,
        from: DVec2,
        along: DVec2,
    },
    Camera,
}

impl Shipyard {
    /// With these kinds of part on offer. Of two with one name, the later counts.
    pub fn new(design: Design, kinds: impl IntoIterator<Item = Arc<PartKind>>) -> Self {
        Self {
            style: Style::default(),
            keys: KeyLabels::new(),
            locked: BTreeSet::new(),
            editor: Editor::new(design),
            exhibit: None,
            shelf: Shelf::new(kinds),
            survey: Survey::default(),
            surveyed: None,
            trial: Trial::default(),
            lesson: None,
            lesson_step: 0,
            camera: Camera::default(),
            hits: Hits::default(),
            part_hits: Hits::default(),
            unit: 1.0,
            mouse: Mouse::default(),
            focus: Control::Kind(0),
            is_keyed: false,
            title_field: None,
            notice: None,
        }
    }

    /// Shows a class that is not built from parts. It can be flown and carried, but not changed.
    pub fn exhibiting(class: Class) -> Self {
        let mut design = Design::default();
        (design.title, design.launch.start) = (class.title.clone(), Start::Range);
        Self { exhibit: Some(class), focus: Control::Carry, ..Self::new(design, []) }
    }

    /// Leads the player through a lesson, whose mission is then the test flight.
    pub fn teach(&mut self, lesson: Lesson) {
        self.lesson = Some(lesson);
    }

    /// Takes the place of a shipyard whose file was changed elsewhere. Undo brings back what that one had.
    pub fn succeed(&mut self, old: Self) {
        self.editor.remember(old.design().clone());
        (self.lesson, self.camera) = (old.lesson, old.camera);
    }

    /// Gives the design another title.
    pub fn rename(&mut self, title: Option<String>) {
        self.editor.change(|design| design.title = title).unwrap_or_else(|refused| self.notice(refused));
    }

    /// The design, without any change that is still under way.
    pub fn design(&self) -> &Design {
        self.editor.design()
    }

    /// Shows a message, until the player's next move.
    pub fn notice(&mut self, text: impl Into<String>) {
        self.notice = Some(text.into());
    }

    /// Whether keys should go to [`typed`](Self::typed).
    pub fn is_typing(&self) -> bool {
        self.title_field.is_some()
    }

    /// Whether frames would differ with no input.
    pub fn is_animating(&self) -> bool {
        self.camera.is_moving() || self.trial.is_flying()
    }

    pub(crate) fn world(&self) -> &'static World {
        World::named(self.design().launch.world.as_deref())
    }

    pub(crate) fn key(&self, command: Command) -> Option<&str> {
        self.keys.iter().find(|(other, _)| *other == command).map(|(_, label)| &**label)
    }

    /// Brings up to date all that follows from the design.
    pub(crate) fn refresh(&mut self) {
        let (world, shown) = (self.world(), self.editor.shown());
        let ground = (shown.launch.start == Start::Pad).then(|| world.ground());
        if self.surveyed.as_ref() != Some(shown) {
            self.survey = match &self.exhibit {
                Some(class) => Survey::of_class(class, ground).unwrap_or_default(),
                None => Survey::of(shown, ground),
            };
            self.surveyed = Some(shown.clone());
        }
        let lifts_off = self.survey.figures.as_ref().and_then(Figures::lifts_off) == Some(true);
        self.trial
            .follow(self.survey.class.as_ref().filter(|_| lifts_off && !self.editor.is_changing()), world);

        let step = self.lesson_step().filter(|_| !self.editor.is_changing());
        if let Some((number, kind)) = step.map(|(number, _, task)| (number, task.part.clone()))
            && std::mem::replace(&mut self.lesson_step, number) != number
            && let Some(row) = kind.and_then(|kind| self.shelf.open_at(&kind))
            && matches!(self.focus, Control::Kind(_))
        {
            self.focus = Control::Kind(row);
        }
    }

    /// The box round all that is drawn.
    pub(crate) fn bounds(&self) -> Bounds {
        let corners = self.exhibit.iter().flat_map(Class::corners).map(to_millimetres);
        let parts = self.survey.structure.outlines().iter().map(Outline::bounds);
        parts.chain(Bounds::of(corners)).reduce(Bounds::union).unwrap_or_default()
    }

    pub(crate) fn reach(&self) -> Option<Reach> {
        let figures =
            self.survey.figures.as_ref().filter(|figures| figures.stages.iter().any(|it| it.thrust > 0.0))?;
        match self.design().launch.start {
            Start::Pad => Some(Reach::from_pad(self.world(), figures, self.trial.verdict())),
            Start::Orbit => Some(Reach::from_orbit(self.world(), figures)),
            _ => None,
        }
    }

    pub(crate) fn lesson_step(&self) -> Option<(usize, usize, &Task)> {
        let (design, lesson) = (self.editor.shown(), self.lesson.as_ref()?);
        // A part in hand is not yet in place.
        let is_alike = |part: usize, name: &str| {
            let part = &design.parts[part];
            self.design().index_of(part.id).is_some()
                && self.shelf.find(name).is_some_and(|it| it.category == part.kind.category)
        };
        Some(lesson.step(design, &self.survey, self.reach().is_some_and(|reach| reach.is_in_orbit), is_alike))
    }

    /// The scene that flies the design, or why there is none.
    pub(crate) fn flight(&mut self) -> Result<Scene, String> {
        self.refresh();
        if let Some(fault) = self.survey.fault() {
            self.editor.choose(fault.part.map(|part| self.design().parts[part].id));
            return Err(format!("It cannot fly: {}. {}", fault.trouble, fault.trouble.advice()));
        }
        let (class, start) =
            (self.survey.class.as_ref().ok_or("It cannot fly.")?, self.design().launch.start);
        let is_as_taught = self.design().launch == Design::default().launch;
        Ok(match self.lesson.as_ref().filter(|_| is_as_taught).map(|lesson| Source::open(lesson.mission())) {
            Some(Ok(Source::Scene(mission))) => crewed_by(mission.scenario, class, None),
            _ => test_flight(class, self.world(), start),
        })
    }
}
