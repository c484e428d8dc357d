//! The parts of the screen that answer a click, or that the cursor of the keys can be on.

use periapse_design::{Category, PartId};

use crate::Command;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Control {
    Do(Command),
    Category(Category),
    /// A row of the list of parts.
    Kind(usize),
    /// A part in the drawing.
    Part(PartId),
    /// The grip at the end of the chosen part, by which it is stretched.
    Grip,
    /// The name of a stage, by its first part.
    Stage(PartId),
    /// A row of the list of problems, and its part.
    Problem(usize, PartId),
    /// On to the next way to start, or back.
    Start(bool),
    /// On to the next world, or back.
    World(bool),
    Menu,
    Carry,
    EndLesson,
}

pub(crate) type Panel = periapse_widgets::Panel<Control>;
pub(crate) type Painter<'a> = periapse_widgets::Painter<'a, Control>;
