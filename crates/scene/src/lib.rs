//! Scene, class, save and report files for Periapse.
