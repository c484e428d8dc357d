//! Nelder and Mead's downhill simplex. A route's cost has a crease wherever a flyby needs no kick, and its minimum
//! lies along those creases. A simplex stretches to follow them, where a search along the axes would stall.

const STEPS: usize = 150;
/// A simplex can flatten and stop short, so it is built afresh this often, each time a third of the size.
const RESTARTS: usize = 3;

type Vertex = (f64, Vec<f64>);

/// The least cost found near `start`, and where. `size` is that of the first steps.
pub(super) fn minimise(start: Vec<f64>, mut size: f64, cost: impl Fn(&[f64]) -> f64) -> Vertex {
    let vertex = |point: Vec<f64>| (cost(&point), point);
    let mut best = vertex(start);
    for _ in 0..RESTARTS {
        let moved = |axis: usize| {
            best.1.iter().enumerate().map(|(at, x)| if at == axis { x + size } else { *x }).collect()
        };
        let mut simplex: Vec<Vertex> = (0..best.1.len()).map(|axis| vertex(moved(axis))).collect();
        simplex.push(best);
        for _ in 0..STEPS {
            simplex.sort_by(|a, b| a.0.total_cmp(&b.0));
            step(&mut simplex, &vertex);
        }
        simplex.sort_by(|a, b| a.0.total_cmp(&b.0));
        (best, size) = (simplex.swap_remove(0), size / 3.0);
    }
    best
}

/// Replaces the last and worst vertex, or else shrinks all towards the first and best.
fn step(simplex: &mut [Vertex], vertex: &impl Fn(Vec<f64>) -> Vertex) {
    let between = |from: &[f64], to: &[f64], share: f64| {
        vertex(from.iter().zip(to).map(|(from, to)| from + share * (to - from)).collect())
    };
    let last = simplex.len() - 1;
    let centroid: Vec<f64> = (0..last)
        .map(|axis| simplex[..last].iter().map(|(_, point)| point[axis]).sum::<f64>() / last as f64)
        .collect();
    let along = |share: f64| between(&centroid, &simplex[last].1, share);
    let reflected = along(-1.0);
    let better = if reflected.0 < simplex[0].0 {
        Some(along(-2.0)).filter(|expanded| expanded.0 < reflected.0).or(Some(reflected))
    } else if reflected.0 < simplex[last - 1].0 {
        Some(reflected)
    } else {
        Some(along(0.5)).filter(|contracted| contracted.0 < simplex[last].0)
    };
    match better {
        Some(better) => simplex[last] = better,
        None => (1..=last).for_each(|index| simplex[index] = between(&simplex[0].1, &simplex[index].1, 0.5)),
    }
}
