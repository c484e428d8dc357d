//! A file of further orders, for a flight that a scene or a save has started.

use std::path::Path;

use periapse_game::{Game, Order, PathStep, Tick, TimedOrder, seconds_in, ticks_in};

use super::format::{FORMAT_KEY, ORDERS_KEY, parse};
use super::order::read_order;
use crate::diagnostic::Diagnostic;
use crate::setup_fault::diagnose;
use crate::toml_file::{Document, Form, Table};

const ORDERS_FILE: Form = Form { name: "orders file", keys: &[FORMAT_KEY, ORDERS_KEY] };

/// Reads a file of `[[order]]` tables, and looks up their names in `game`. Each is ready for [`Game::queue`].
///
/// `at` counts from the scene's start, as in a scene. An order with none is for now, and one for a time that has
/// passed is an error, since whoever wrote it must have counted from elsewhere.
pub fn read_orders(path: &Path, game: &Game) -> Result<Vec<(Tick, Order)>, Diagnostic> {
    let document = Document::read(path)?;
    let root = parse(&document)?;
    let written = Table::read_root(&document, &root, &ORDERS_FILE, |file| {
        file.get::<u64>("format")?;
        file.tables("order", |order| {
            let timed = read_order(order)?;
            match ticks_in(timed.at) {
                tick if tick == 0 || tick >= game.tick() => Ok(timed),
                _ => Err(order.fault_at("at", "that time has passed").with_help(format!(
                    "times count from the scene's start, and the flight is at {} s",
                    seconds_in(game.tick())
                ))),
            }
        })
    })?;
    let resolve = |(index, order): (usize, &TimedOrder)| {
        order.resolve(game).map_err(|error| {
            let path = [&[PathStep::Key("order".into()), PathStep::Index(index)], &error.path.0[..]].concat();
            diagnose(&error, |cause| document.fault_at_path(&path, cause))
        })
    };
    written.iter().enumerate().map(resolve).collect()
}
