//! The rules of the race. Every other method of this crate is a faster way to the same answers.

use std::borrow::Cow;

use oddsmith_core::chain::{Chain, Moves, Opening};

use crate::{Outcome, Pot, Serving};

pub(crate) struct Model<'a> {
    pub(crate) amounts: [u64; 2],
    pub(crate) servings: Cow<'a, [Serving]>,
    pub(crate) first: Option<Pot>,
}

impl Chain for Model<'_> {
    /// What the pots hold.
    type State = (u64, u64);
    /// Which pot ran out, and what the other holds.
    type Outcome = (Outcome, u64);

    fn start(&self) -> (u64, u64) {
        self.amounts.into()
    }

    #[inline]
    fn outcome(&self, pots: &(u64, u64)) -> Option<(Outcome, u64)> {
        match *pots {
            (0, 0) => Some((Outcome::Tie, 0)),
            (0, b) => Some((Outcome::AFirst, b)),
            (a, 0) => Some((Outcome::BFirst, a)),
            _ => None,
        }
    }

    #[inline]
    fn moves(&self, &(a, b): &(u64, u64), moves: &mut Moves<(u64, u64)>) {
        for serving in self.servings.iter() {
            let mut pots = (a.saturating_sub(serving.a), b.saturating_sub(serving.b));
            if let Some(first) = self.first {
                pots = match (first, pots) {
                    (Pot::A, (0, _)) => (0, b),
                    (Pot::B, (_, 0)) => (a, 0),
                    _ => pots,
                };
            }
            moves.add(&serving.weight, pots);
        }
    }

    #[inline]
    fn rank(&self, (a, b): &(u64, u64)) -> Option<u64> {
        Some(self.amounts[0].checked_add(self.amounts[1])? - a - b)
    }

    fn opening(&self) -> Option<Opening<'_, (u64, u64)>> {
        let [a, b] = self.amounts;
        let steps = self.servings.iter().map(|s| ([s.a, s.b], s.weight.clone()));
        let pots = move |lost: [u64; 2]| (a.saturating_sub(lost[0]), b.saturating_sub(lost[1]));
        Opening::new(self.amounts, steps, pots).filter(|_| self.first.is_none())
    }
}
