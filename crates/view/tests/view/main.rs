//! The view, as a player meets it: keys and clicks in, a canvas out.

mod air;
mod any_input;
mod assembly;
mod camera;
mod computer;
mod descent;
mod directing;
mod fights;
mod flight;
mod layout;
mod map;
mod orders;
mod racing;
mod screen;
mod stages;
mod warnings;
mod worlds;
