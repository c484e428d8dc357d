//! Changing the order in which stages are dropped.

use periapse_design::{Design, Staging};

/// Whether the stages that go on the order `first` can swap with those that go on the next. An error says why not.
pub(crate) fn check_swap(staging: &Staging, first: u32) -> Result<(), &'static str> {
    let stages = staging.stages();
    if first == 0 {
        return Err("It goes first already.");
    }
    if first >= staging.orders() {
        return Err("The last stage is what is left at the end.");
    }
    if stages
        .iter()
        .any(|stage| stage.drops == first && stage.holder.is_some_and(|it| stages[it].drops == first + 1))
    {
        return Err("A stage must stay on until all that it holds has gone.");
    }
    Ok(())
}

pub(super) fn swap_drops(design: &mut Design, staging: &Staging, first: u32) -> Result<(), &'static str> {
    check_swap(staging, first)?;
    let stages = staging.stages();
    for stage in &stages[1..] {
        let swapped =
            [(first, first + 1), (first + 1, first)].into_iter().find(|&(from, _)| from == stage.drops);
        design.parts[stage.parts[0]].drops = Some(swapped.map_or(stage.drops, |(_, to)| to));
    }
    Ok(())
}
