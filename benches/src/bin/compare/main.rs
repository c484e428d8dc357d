//! Periapse and its peers on the same seeded work in one run, as ratios. Arguments pick sections by name.

mod drawing;
mod fleets;
mod heyoka;
mod overlaps;
mod piles;
mod rapier;
mod rebound;
mod scale;
mod scenes;
mod strides;
mod timing;
mod worlds;

use std::alloc::System;
use std::process::ExitCode;

use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

type Outcome = Result<(), Box<dyn std::error::Error>>;
type Section = (&'static str, fn() -> Outcome);

const SECTIONS: &[Section] = &[
    ("rapier", rapier::compare),
    ("piles", piles::compare),
    ("parry", overlaps::compare),
    ("rebound", rebound::compare),
    ("heyoka", heyoka::compare),
    ("voyages", strides::compare_voyages),
    ("spiral", strides::compare_spiral),
    ("field", strides::compare_field),
    ("epaint", drawing::compare),
    ("threads", scale::compare_threads),
    ("scale", scale::compare_sizes),
    ("intruders", scale::compare_intruders),
    ("allocations", scale::count_allocations),
    ("saturn", scenes::compare_saturn),
    ("worlds", worlds::compare_worlds),
    ("fleets", fleets::compare),
    ("warps", scenes::list_top_warps),
];

fn main() -> ExitCode {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let names: Vec<_> = SECTIONS.iter().map(|&(name, _)| name).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("there is no section `{unknown}`; there are: {}", names.join(", "));
        return ExitCode::from(2);
    }
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().expect("nothing has used the pool yet");
    let mut status = ExitCode::SUCCESS;
    for (name, compare) in
        SECTIONS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|one| one == name))
    {
        println!("\n{name}");
        if let Err(error) = compare() {
            eprintln!("{name} was not measured: {error}");
            status = ExitCode::FAILURE;
        }
    }
    status
}
