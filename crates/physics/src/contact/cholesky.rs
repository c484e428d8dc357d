//! Cholesky factorisation, for the dense equations of a small island.
//!
//! A = L Lᵀ with L lower triangular. Equating entries gives L a row at a time, with sums over k < j:
//!
//! ```text
//! L(i,j) = (A(i,j) − Σ L(i,k) L(j,k)) / L(j,j)        L(j,j) = √(A(j,j) − Σ L(j,k)²)
//! ```
//!
//! Then L y = b is solved forwards, and Lᵀ x = y backwards. For n rows it takes about n³/6 multiplications.

/// Added to the diagonal as a share of it (Tikhonov regularisation), since redundant contacts would make a pivot
/// zero.
///
/// If such contacts ask for speeds that contradict each other, the solution is huge along their redundancy, where
/// it moves no body. If one of them can let go, the solver's ratio test cuts the step short there.
const REGULARISATION: f64 = 1e-12;

/// Scratch space, kept so that nothing is allocated.
#[derive(Clone, Debug, Default)]
pub(super) struct Cholesky {
    /// The lower triangle, row after row.
    lower: Vec<f64>,
}

impl Cholesky {
    /// Replaces `values` with the solution of a symmetric, positive semi-definite system with a positive diagonal.
    /// `entry` is asked only for a column up to its row.
    pub(super) fn solve(&mut self, values: &mut [f64], entry: impl Fn(usize, usize) -> f64) {
        let start = |row: usize| row * (row + 1) / 2;
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        self.lower.clear();
        for row in 0..values.len() {
            for column in 0..row {
                // `own` is this row so far, and the dot product stops at the shorter of the two.
                let (above, own) = (&self.lower[start(column)..start(column + 1)], &self.lower[start(row)..]);
                self.lower.push((entry(row, column) - dot(above, own)) / above[column]);
            }
            let (own, diagonal) = (&self.lower[start(row)..], entry(row, row));
            // Rounding can take a redundant row's remainder below zero.
            let pivot = ((diagonal - dot(own, own)).max(0.0) + REGULARISATION * diagonal).sqrt();
            // Forward substitution needs only the rows so far, so it is done on the way.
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
