//! The built-in scenes, classes and missions of Periapse.
