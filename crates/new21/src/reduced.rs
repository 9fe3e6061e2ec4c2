//! A game as the fast methods take it: without the draws of 0, which change only the number of
//! turns, and with the other faces divided by their gcd.

use std::ops::RangeInclusive;

use itertools::Itertools;
use oddsmith_core::{
    Die, Error, Run, UBig,
    number::Field,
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

impl ReducedGame {
    /// The faces `busts` ascend, and the die has them.
    pub(crate) fn new(stop: u64, draw: &Die, busts: &[i64]) -> Self {
        let mut runs = moving_faces(draw, busts);
        let unit = (runs.iter())
            .flat_map(|run| [run.first as u64, u64::from(run.last > run.first)])
            .fold(0, gcd)
            .max(1);
        if unit > 1 {
            let in_units = runs.into_iter().map(|run| Run {
                first: run.first / unit as i64,
                last: run.last / unit as i64,
                ..run
            });
            let join = |low: Run, high: Run| match (low.last + 1, &low.weight)
                == (high.first, &high.weight)
            {
                true => Ok(Run {
                    last: high.last,
                    ..low
                }),
                false => Err((low, high)),
            };
            runs = in_units.coalesce(join).collect();
        }
        let zero_weight = draw.weight(0).filter(|_| busts.first() != Some(&0));
        Self {
            unit,
            stop: stop.div_ceil(unit),
            limit: u64::MAX,
            runs,
            bust_weight: busts.iter().filter_map(|&face| draw.weight(face)).sum(),
            weight: draw.total_weight() - zero_weight.unwrap_or(&UBig::ZERO),
        }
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

    pub(crate) fn faces(&self) -> impl Iterator<Item = Faces<'_>> {
        self.up_to(u64::MAX)
    }

    /// The largest face up to `most`.
    pub(crate) fn largest_up_to(&self, most: u64) -> Option<u64> {
        self.up_to(most).next_back().map(|(faces, _)| *faces.end())
    }

    /// The faces up to `most` in runs, each with the weight of one face.
    fn up_to(&self, most: u64) -> impl DoubleEndedIterator<Item = Faces<'_>> + Clone {
        let count = self.runs.partition_point(|run| run.first as u64 <= most);
        (self.runs[..count].iter())
            .map(move |run| (run.first as u64..=most.min(run.last as u64), &run.weight))
    }

    /// The faces below the stop. Any other ends the game at once, as a bust does.
    pub(crate) fn short_faces(&self) -> impl DoubleEndedIterator<Item = Faces<'_>> + Clone {
        self.up_to(self.stop - 1)
    }

    /// The largest of the short faces, or 1.
    pub(crate) fn width(&self) -> u64 {
        self.largest_up_to(self.stop - 1).unwrap_or(1)
    }

    /// What stepping through one total takes.
    pub(crate) fn operations(&self) -> u64 {
        let runs = self.short_faces();
        runs.map(|(faces, _)| run_operations(count(&faces))).sum()
    }

    /// Some of the faces as the steps of a walk. Their price has shown that they fit in memory.
    pub(crate) fn steps<'a, F: Field>(
        &self,
        field: F,
        runs: impl Iterator<Item = Faces<'a>>,
    ) -> Result<Steps<F::Number>, Error> {
        let steps = runs.map(|(faces, weight)| {
            let lengths = *faces.start() as usize..=*faces.end() as usize;
            Ok((lengths, field.ratio(weight, &self.weight)?))
        });
        let steps: Vec<_> = steps.collect::<Result<_, Error>>()?;
        Ok(Steps::from_runs(steps.into_iter()))
    }
}

/// Faces in a row, and the weight of each.
pub(crate) type Faces<'a> = (RangeInclusive<u64>, &'a UBig);

pub(crate) fn count(faces: &RangeInclusive<u64>) -> u64 {
    faces.end() - faces.start() + 1
}

/// The die's runs without 0 and without the faces `busts`, which ascend.
fn moving_faces(draw: &Die, busts: &[i64]) -> Vec<Run> {
    let mut busts = busts.iter().copied();
    let mut runs = Vec::with_capacity(draw.runs().len());
    for run in draw.runs() {
        // The highest face so far that is left out.
        let mut after = (run.first - 1).max(0);
        let mut keep_up_to = |last: i64, after: i64| {
            if after < last {
                runs.push(Run {
                    first: after + 1,
                    last,
                    weight: run.weight.clone(),
                });
            }
        };
        for bust in busts.take_while_ref(|&bust| bust <= run.last) {
            keep_up_to(bust - 1, after);
            after = bust;
        }
        keep_up_to(run.last, after);
    }
    runs
}
