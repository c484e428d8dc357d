//! The free figures of a technique.

/// Each is drawn from a standard normal at first, and is 0 where the search has not touched it.
#[derive(Clone, Default)]
pub(crate) struct Genes(Vec<f64>);

impl Genes {
    /// One near `usual`, which a gene of 1 moves by `spread`.
    pub(crate) fn near(&self, index: usize, usual: f64, spread: f64) -> f64 {
        usual + spread * self.0.get(index).unwrap_or(&0.0)
    }

    /// A positive one near `usual`, which a gene of 1 makes half as large again.
    pub(crate) fn about(&self, index: usize, usual: f64) -> f64 {
        usual * 1.5_f64.powf(self.near(index, 0.0, 1.0))
    }

    /// A copy with about that `share` of the first `count` moved by about `step`.
    pub(crate) fn mutated(&self, count: usize, share: f64, step: f64, random: &mut fastrand::Rng) -> Self {
        let surely = random.usize(..count);
        let gene = |index| {
            // The sum of three uniform draws is near enough to a normal.
            let draw = (0..3).map(|_| 2.0 * random.f64() - 1.0).sum::<f64>();
            self.near(index, 0.0, 1.0)
                + if index == surely || random.f64() < share { step * draw } else { 0.0 }
        };
        Self((0..count).map(gene).chain(self.0.iter().copied().skip(count)).collect())
    }
}
