//! Answers the player. The mouse, the keys and a gamepad all come down to the same controls.

mod actions;
mod keys;
mod mouse;
