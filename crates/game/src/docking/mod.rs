//! Docking: choosing a berth, the corridor, the latch, and what a docked craft is given.

mod berth;
mod latch;
mod passage;
mod service;

pub(crate) use latch::mated_pose;
