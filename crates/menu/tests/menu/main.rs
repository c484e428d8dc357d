//! The menus as a player meets them: by what is written on the canvas.

mod navigation;
mod settings_file;
