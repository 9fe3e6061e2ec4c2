use oddsmith_core::number::Semiring;

/// Sums the chances of ascending totals between the cuts.
pub(crate) struct Sums<'a, N> {
    cuts: &'a [u64],
    /// The last is still open.
    sums: Vec<N>,
}

impl<'a, N: Semiring> Sums<'a, N> {
    pub(crate) fn new(cuts: &'a [u64]) -> Self {
        Self {
            cuts,
            sums: vec![N::zero()],
        }
    }

    /// Adds the chances of the totals from `total` on.
    #[inline(always)]
    pub(crate) fn add(&mut self, mut total: u64, mut chances: &[N]) {
        while !chances.is_empty() {
            let open = self.sums.len() - 1;
            let room = self
                .cuts
                .get(open)
                .map_or(u64::MAX, |cut| cut.saturating_sub(total));
            let (inside, later) = chances.split_at(room.min(chances.len() as u64) as usize);
            self.sums[open] += &N::total(inside);
            if !later.is_empty() {
                self.sums.push(N::zero());
            }
            (total, chances) = (total + inside.len() as u64, later);
        }
    }

    pub(crate) fn finish(mut self) -> Vec<N> {
        self.sums.resize(self.cuts.len() + 1, N::zero());
        self.sums
    }
}
