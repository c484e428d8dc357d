//! Runs that are recorded, put in folders and ranked, and the daily courses.

mod board;
mod daily;
