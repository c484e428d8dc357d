//! Which marking lies on top along each parallel: a scanline fill of the shapes, done once for every zoom.

use super::shapes::Shape;

/// How many steps there are from pole to pole. A power of two, so that every zoom can take every 2ⁿth parallel.
pub(crate) const ROWS: usize = 1024;

/// A stretch of a parallel, from where the last one ended or else from longitude −180.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Run {
    /// Degrees.
    pub until: f64,
    /// By its place in the art.
    pub marking: Option<usize>,
}

/// Just off the round figures that authors write, so that no parallel runs along an edge.
pub(crate) fn latitude_of(row: usize) -> f64 {
    row as f64 * 180.0 / ROWS as f64 - 90.0 + 1e-6
}

/// The runs of each parallel from the south pole, given the shapes of each marking.
pub(super) fn fill(markings: &[Vec<Shape>]) -> Vec<Vec<Run>> {
    let mut borders = vec![Vec::new(); ROWS];
    for (marking, shapes) in markings.iter().enumerate() {
        for shape in shapes.iter().filter(|shape| shape.is_closed) {
            for pair in crossings(shape).chunks_exact(2) {
                let ((row, from), (_, to)) = (pair[0], pair[1]);
                for turn in [-360.0, 0.0, 360.0] {
                    let [from, to] = [from, to].map(|end| (end + turn).clamp(-180.0, 180.0));
                    if from < to {
                        borders[row].extend([(from, marking, 1), (to, marking, -1)]);
                    }
                }
            }
        }
    }
    borders.into_iter().map(|borders| runs(borders, markings.len())).collect()
}

/// The row and longitude of each place where an outline crosses a parallel, in order. Each row has an even number.
fn crossings(shape: &Shape) -> Vec<(usize, f64)> {
    let next_row =
        |latitude: f64| (((latitude - latitude_of(0)) * ROWS as f64 / 180.0).ceil() as usize).min(ROWS);
    let mut found = Vec::new();
    for edge in shape.points.windows(2) {
        let (from, to) = (edge[0], edge[1]);
        for row in next_row(from.y.min(to.y))..next_row(from.y.max(to.y)) {
            found.push((
                row,
                from.x + (to.x - from.x) * ((latitude_of(row) - from.y) / (to.y - from.y)).clamp(0.0, 1.0),
            ));
        }
    }
    found.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    found
}

/// `borders` are longitudes at which a marking is entered (1) or left (−1).
fn runs(mut borders: Vec<(f64, usize, i32)>, markings: usize) -> Vec<Run> {
    borders.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut depths, mut runs) = (vec![0; markings], Vec::<Run>::new());
    let mut extend = |until: f64, marking| match runs.last_mut() {
        Some(last) if last.marking == marking => last.until = until,
        Some(last) if last.until == until => {}
        _ => runs.push(Run { until, marking }),
    };
    for (longitude, marking, step) in borders {
        extend(longitude, depths.iter().rposition(|&depth| depth > 0));
        depths[marking] += step;
    }
    extend(180.0, None);
    runs
}

#[cfg(test)]
mod tests {
    use glam::dvec2;
    use periapse_game::Marking;

    use super::super::shapes::shapes_of;
    use super::*;

    #[test]
    fn a_later_marking_covers_an_earlier_across_the_far_meridian() {
        let (mut belt, mut island) = (Marking::default(), Marking::default());
        belt.bands.push([-10.0, 10.0]);
        island.regions.push(vec![
            dvec2(170.0, -5.0),
            dvec2(200.0, -5.0),
            dvec2(200.0, 30.0),
            dvec2(170.0, 30.0),
        ]);
        let rows = fill(&[shapes_of(&belt), shapes_of(&island)]);
        let seen = |row: usize| -> Vec<_> {
            rows[row].iter().filter(|run| run.until > -180.0).map(|run| (run.until, run.marking)).collect()
        };
        assert_eq!(seen(ROWS / 2), [(-160.0, Some(1)), (170.0, Some(0)), (180.0, Some(1))]);
        assert_eq!(seen(ROWS * 5 / 8), [(-160.0, Some(1)), (170.0, None), (180.0, Some(1))]);
        assert_eq!(seen(ROWS / 4), [(180.0, None)]);
    }
}
