//! Dice that are better than others in any hand, as among lottery dice, where no series is short.
//!
//! A die *dominates* another if it is at least as likely to reach every number. Then a hand that takes
//! the worse and leaves the better wins no more often than its *parent*, which swaps the two. So the
//! tree need only visit the hands that have no parent. The children of each hand that wins often
//! enough for a place are tried afterwards.

use itertools::Itertools;
use oddsmith_core::{Die, IBig, Run};

use super::{Search, grouping::Groups};
use crate::Error;

/// Among more groups, too many hands have no parent.
const MAX_GROUPS: usize = 100;

/// Pairs of a better group and a worse one, with no third between them.
#[derive(Default)]
pub(super) struct Dominance(Vec<(usize, usize)>);

impl Dominance {
    pub(super) fn new(search: &Search<'_>) -> Result<Self, Error> {
        let members = &search.groups.members;
        if members.len() > MAX_GROUPS {
            return Ok(Self::default());
        }
        let die = |group: usize| &search.draft.dice()[members[group][0]];
        let groups = || 0..members.len();
        let row = |a: usize| {
            search.clock.check()?;
            Ok(groups()
                .map(|b| a != b && dominates(die(a), die(b)))
                .collect())
        };
        let beats: Vec<Vec<bool>> = groups().map(row).collect::<Result<_, Error>>()?;
        let is_direct = |&(a, b): &(usize, usize)| {
            beats[a][b] && !groups().any(|between| beats[a][between] && beats[between][b])
        };
        search.clock.watch.announce("dominance");
        Ok(Self(
            groups()
                .cartesian_product(groups())
                .filter(is_direct)
                .collect(),
        ))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The groups of which a hand with no parent takes all if it takes one of `group`, or leaves all
    /// if it leaves one.
    pub(super) fn implied(&self, group: usize, mine: bool) -> impl Iterator<Item = usize> {
        let pairs = self
            .0
            .iter()
            .map(move |&(a, b)| if mine { (b, a) } else { (a, b) });
        pairs.filter(move |pair| pair.0 == group).map(|pair| pair.1)
    }

    /// The first pair that a hand has the wrong way round. Swapping it gives the parent.
    pub(super) fn inversion(&self, groups: &Groups, taken: &[usize]) -> Option<(usize, usize)> {
        let mut pairs = self.0.iter().copied();
        pairs.find(|&(a, b)| taken[a] < groups.members[a].len() && taken[b] > 0)
    }

    /// The hands of which this is the parent, each as the number that it takes of each group.
    pub(super) fn children(&self, groups: &Groups, taken: &[usize]) -> Vec<Vec<usize>> {
        let child = |&(a, b): &(usize, usize)| {
            let mut child = taken.to_vec();
            (child[a], child[b]) = (taken[a].checked_sub(1)?, taken[b] + 1);
            let exists = child[b] <= groups.members[b].len();
            (exists && self.inversion(groups, &child) == Some((a, b))).then_some(child)
        };
        self.0.iter().filter_map(child).collect()
    }
}

/// Whether P(`b` ≤ t) − P(`a` ≤ t) is never below 0. It is linear between the ends of runs.
fn dominates<'a>(a: &'a Die, b: &'a Die) -> bool {
    let slope_changes = |die: &'a Die, scale: IBig| {
        die.runs().iter().flat_map(
            move |Run {
                      first,
                      last,
                      weight,
                  }| {
                [
                    (i128::from(*first), weight * &scale),
                    (i128::from(*last) + 1, -(weight * &scale)),
                ]
            },
        )
    };
    let [of_a, of_b] = [a, b].map(|die| IBig::from(die.total_weight().clone()));
    let changes = slope_changes(a, -of_b).merge(slope_changes(b, of_a));
    let (mut difference, mut slope) = (IBig::ZERO, IBig::ZERO);
    changes.tuple_windows().all(|((here, change), (next, _))| {
        slope += change;
        difference += &slope * (next - here);
        difference >= IBig::ZERO
    })
}
