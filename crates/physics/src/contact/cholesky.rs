//! Cholesky's method, for the dense equations of a small island.

/// Added to the diagonal as a share of it. Contacts that repeat each other would make a pivot zero.
const REGULARISATION: f64 = 1e-12;

/// Scratch space, kept so that nothing is allocated.
#[derive(Clone, Debug, Default)]
pub(super) struct Cholesky {
    /// The lower triangle, row after row.
    lower: Vec<f64>,
}

impl Cholesky {
    /// Replaces `values` with the solution of a symmetric system that has no negative curvature.
    /// `entry` is asked only for a column up to its row.
    pub(super) fn solve(&mut self, values: &mut [f64], entry: impl Fn(usize, usize) -> f64) {
        let start = |row: usize| row * (row + 1) / 2;
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        self.lower.clear();
        for row in 0..values.len() {
            for column in 0..row {
                let (above, own) = (&self.lower[start(column)..start(column + 1)], &self.lower[start(row)..]);
                self.lower.push((entry(row, column) - dot(above, own)) / above[column]);
            }
            let (own, diagonal) = (&self.lower[start(row)..], entry(row, row));
            let pivot = ((diagonal - dot(own, own)).max(0.0) + REGULARISATION * diagonal).sqrt();
            values[row] = (values[row] - dot(own, values)) / pivot;
            self.lower.push(pivot);
        }
        for row in (0..values.len()).rev() {
            let own = &self.lower[start(row)..start(row + 1)];
            values[row] /= own[row];
            for column in 0..row {
                values[column] -= own[column] * values[row];
            }
        }
    }
}
