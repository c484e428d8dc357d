//! The simplex method with bounded variables, on a dense tableau: made for a few rows and dozens of columns.

/// Tableau entries are near 1, so anything smaller than this is rounding error and no pivot.
const MIN_PIVOT: f64 = 1e-9;
/// The least gain worth a step. Costs reach 1e8, and this is above their rounding error.
const MIN_GAIN: f64 = 1e-6;

#[derive(Clone, Copy)]
struct Variable {
    value: f64,
    upper: f64,
    reduced_cost: f64,
    basic: bool,
}

/// Minimises a linear cost over variables between 0 and a bound, subject to equalities.
///
/// Each row has a slack variable, and the slacks alone must be a feasible start.
pub(crate) struct LinearProgramme {
    rows: usize,
    /// Column after column.
    tableau: Vec<f64>,
    variables: Vec<Variable>,
    basis: Vec<usize>,
}

impl LinearProgramme {
    /// A programme of `rows` equalities, with room for `columns` variables. Add each row's slack first, in order.
    pub(crate) fn new(rows: usize, columns: usize) -> Self {
        Self {
            rows,
            tableau: Vec::with_capacity(rows * columns),
            variables: Vec::with_capacity(columns),
            basis: Vec::with_capacity(rows),
        }
    }

    /// Adds the next row's slack, which costs nothing. Its value at the start is the row's right-hand side.
    pub(crate) fn add_slack(&mut self, value: f64, upper: f64) {
        let row = self.basis.len();
        let index = self.add_variable([(row, 1.0)], upper, 0.0);
        self.variables[index] = Variable { value, upper, reduced_cost: 0.0, basic: true };
        self.basis.push(index);
    }

    /// Adds a variable with its coefficients by row, and returns its index.
    pub(crate) fn add_variable(
        &mut self,
        coefficients: impl IntoIterator<Item = (usize, f64)>,
        upper: f64,
        cost: f64,
    ) -> usize {
        let start = self.tableau.len();
        self.tableau.resize(start + self.rows, 0.0);
        for (row, coefficient) in coefficients {
            self.tableau[start + row] = if coefficient.abs() < MIN_PIVOT { 0.0 } else { coefficient };
        }
        self.variables.push(Variable { value: 0.0, upper, reduced_cost: cost, basic: false });
        self.variables.len() - 1
    }

    pub(crate) fn value(&self, index: usize) -> f64 {
        let variable = self.variables[index];
        variable.value.min(variable.upper).max(0.0)
    }

    /// Steps to the optimum. Every step is feasible, so running out of them still leaves a usable answer.
    pub(crate) fn solve(&mut self) {
        let dantzig_steps = 2 * self.variables.len();
        for step in 0..10 * dantzig_steps {
            // Dantzig's rule, greatest gain first, is quick but may cycle; Bland's, lowest index first, cannot.
            let bland = step >= dantzig_steps;
            let Some((entering, sign)) = self.entering(bland) else { return };
            let (distance, leaving_row) = self.ratio_test(entering, sign, bland);
            if !distance.is_finite() {
                return;
            }
            self.variables[entering].value += sign * distance;
            for (row, &basic) in self.basis.iter().enumerate() {
                self.variables[basic].value -= sign * distance * self.tableau[entering * self.rows + row];
            }
            if let Some(row) = leaving_row {
                self.pivot(row, entering, sign);
            }
        }
    }

    /// Pricing: a variable worth moving off its bound, and the sign of the move. One that is not basic is at 0 or
    /// at its upper bound, so only one way is open to it.
    fn entering(&self, first: bool) -> Option<(usize, f64)> {
        let mut best = None;
        let mut best_gain = MIN_GAIN;
        for (index, variable) in self.variables.iter().enumerate() {
            let sign = if variable.value > 0.0 { -1.0 } else { 1.0 };
            let gain = -sign * variable.reduced_cost;
            if gain > best_gain && !variable.basic && variable.upper > 0.0 {
                (best, best_gain) = (Some((index, sign)), gain);
                if first {
                    break;
                }
            }
        }
        best
    }

    /// The ratio test: how far the entering variable can move, and the row that stops it unless its own bound does.
    /// A tie goes to the larger pivot, for accuracy, or by Bland's rule.
    fn ratio_test(&self, entering: usize, sign: f64, bland: bool) -> (f64, Option<usize>) {
        let column = &self.tableau[entering * self.rows..][..self.rows];
        let (mut distance, mut leaving) = (self.variables[entering].upper, None::<usize>);
        for (row, &entry) in column.iter().enumerate().filter(|(_, entry)| entry.abs() > MIN_PIVOT) {
            let basic = self.variables[self.basis[row]];
            let room = if sign * entry > 0.0 { basic.value } else { basic.upper - basic.value };
            let limit = room.max(0.0) / entry.abs();
            let wins_tie = |other: usize| {
                if bland { self.basis[row] < self.basis[other] } else { entry.abs() > column[other].abs() }
            };
            if limit < distance || (limit == distance && leaving.is_some_and(wins_tie)) {
                (distance, leaving) = (limit, Some(row));
            }
        }
        (distance, leaving)
    }

    /// Gauss-Jordan elimination on the entering column, reduced costs included. The leaving variable is set exactly
    /// on the bound that it has reached.
    fn pivot(&mut self, row: usize, entering: usize, sign: f64) {
        let (rows, start) = (self.rows, entering * self.rows);
        let pivot = self.tableau[start + row];
        let leaving = &mut self.variables[self.basis[row]];
        leaving.value = if sign * pivot > 0.0 { 0.0 } else { leaving.upper };
        leaving.basic = false;

        let entering_cost = self.variables[entering].reduced_cost;
        for column in (0..self.variables.len()).filter(|&column| column != entering) {
            let factor = self.tableau[column * rows + row] / pivot;
            if factor != 0.0 {
                for other in 0..rows {
                    self.tableau[column * rows + other] -= factor * self.tableau[start + other];
                }
                self.tableau[column * rows + row] = factor;
                self.variables[column].reduced_cost -= factor * entering_cost;
            }
        }
        self.tableau[start..start + rows].fill(0.0);
        self.tableau[start + row] = 1.0;
        self.variables[entering].reduced_cost = 0.0;
        self.variables[entering].basic = true;
        self.basis[row] = entering;
    }
}
