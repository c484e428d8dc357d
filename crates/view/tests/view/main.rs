//! The view, as a player meets it: keys and clicks in, a canvas out.

mod any_input;
mod assembly;
mod camera;
mod directing;
mod flight;
mod layout;
mod map;
mod orders;
mod screen;
mod stages;
mod warnings;
mod worlds;
