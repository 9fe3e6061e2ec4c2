//! A game as the fast methods take it: without the draws of 0, which change only the number of
//! turns, and with the other faces divided by their gcd.

use itertools::Itertools;
use oddsmith_core::{
    Die, Error, Run, UBig,
    number::Field,
    ops::EstimatedLog2,
    walk::{Steps, gcd, run_operations},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ReducedGame {
    /// The gcd of the faces that move the total. The next three fields count in this unit.
    pub(crate) unit: u64,
    pub(crate) stop: u64,
    /// `u64::MAX` if there is none.
    pub(crate) limit: u64,
    /// The faces above 0 that do not bust, ascending.
    pub(crate) runs: Vec<Run>,
    pub(crate) bust_weight: UBig,
    /// The weight of the faces that move the total or bust.
    pub(crate) weight: UBig,
}

/// Faces in a row, and the weight of each.
pub(crate) struct Faces<'a> {
    pub(crate) first: u64,
    pub(crate) last: u64,
    pub(crate) weight: &'a UBig,
}

impl Faces<'_> {
    pub(crate) fn count(&self) -> u64 {
        self.last - self.first + 1
    }
}

impl ReducedGame {
    /// The faces `busts` ascend, and the die has them.
    pub(crate) fn new(stop: u64, draw: &Die, busts: &[i64]) -> Result<Self, Error> {
        let mut runs = moving_faces(draw, busts);
        let step = |run: &Run| {
            if run.last > run.first {
                1
            } else {
                run.first as u64
            }
        };
        let unit = runs.iter().map(step).fold(0, gcd).max(1);
        if unit > 1 {
            // Faces that become neighbours join into runs.
            let faces = runs
                .iter()
                .map(|run| (run.first / unit as i64, &run.weight));
            runs = Die::from_weights(faces)?.runs().to_vec();
        }
        let zero_weight = draw.weight(0).filter(|_| busts.first() != Some(&0));
        Ok(Self {
            unit,
            stop: stop.div_ceil(unit),
            limit: u64::MAX,
            runs,
            bust_weight: busts.iter().filter_map(|&face| draw.weight(face)).sum(),
            weight: draw.total_weight() - zero_weight.unwrap_or(&UBig::ZERO),
        })
    }

    /// W, if every draw that matters is uniform on 1..=W.
    pub(crate) fn uniform_width(&self) -> Option<u64> {
        match self.runs[..] {
            [Run { first: 1, last, .. }] if self.bust_weight.is_zero() => Some(last as u64),
            _ => None,
        }
    }

    /// The largest face, or 1 if every face busts.
    pub(crate) fn largest(&self) -> u64 {
        self.runs.last().map_or(1, |run| run.last as u64)
    }

    /// The faces up to `most`. Those from the stop on end the game at once, as a bust does.
    pub(crate) fn faces(&self, most: u64) -> impl DoubleEndedIterator<Item = Faces<'_>> {
        let count = self.runs.partition_point(|run| run.first as u64 <= most);
        self.runs[..count].iter().map(move |run| Faces {
            first: run.first as u64,
            last: most.min(run.last as u64),
            weight: &run.weight,
        })
    }

    pub(crate) fn largest_up_to(&self, most: u64) -> Option<u64> {
        self.faces(most).next_back().map(|run| run.last)
    }

    /// The largest face below the stop, or 1.
    pub(crate) fn width(&self) -> u64 {
        self.largest_up_to(self.stop - 1).unwrap_or(1)
    }

    /// The sum of each face times its weight.
    pub(crate) fn sum_of_faces(&self) -> UBig {
        let twice = |run: Faces<'_>| run.weight * run.count() * (run.first + run.last);
        self.faces(u64::MAX).map(twice).sum::<UBig>() / 2u8
    }

    pub(crate) fn most_draws(&self) -> f64 {
        let shortest = self.runs.first().map_or(self.stop, |run| run.first as u64);
        self.stop.div_ceil(shortest) as f64
    }

    /// A bound on the length of an exact answer's denominator.
    pub(crate) fn bits(&self) -> f64 {
        self.most_draws() * f64::from(self.weight.log2_bounds().1)
    }

    /// What stepping through one total takes.
    pub(crate) fn operations(&self) -> u64 {
        let runs = self.faces(self.stop - 1);
        runs.map(|run| run_operations(run.count())).sum()
    }

    /// The faces up to `most` as the steps of a walk. Their price has shown that they fit in memory.
    pub(crate) fn steps<F: Field>(&self, field: F, most: u64) -> Result<Steps<F::Number>, Error> {
        let mut steps = Vec::with_capacity(self.runs.len());
        for run in self.faces(most) {
            let chance = field.ratio(run.weight, &self.weight)?;
            steps.push((run.first as usize..=run.last as usize, chance));
        }
        Ok(Steps::from_runs(steps.into_iter()))
    }
}

/// The die's runs without 0 and without the faces `busts`, which ascend.
fn moving_faces(draw: &Die, busts: &[i64]) -> Vec<Run> {
    let mut busts = busts.iter().copied();
    let mut runs = Vec::with_capacity(draw.runs().len());
    for run in draw.runs() {
        // Each piece lies between two faces that are left out, or the ends of the run.
        let mut below = (run.first - 1).max(0);
        let cuts = busts.take_while_ref(|&bust| bust <= run.last);
        for (last, next) in cuts.map(|bust| (bust - 1, bust)).chain([(run.last, 0)]) {
            if below < last {
                runs.push(Run::new(below + 1, last, run.weight.clone()));
            }
            below = next;
        }
    }
    runs
}
