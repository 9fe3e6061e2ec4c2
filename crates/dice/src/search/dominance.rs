//! Dice that are better than others in any hand, as among lottery dice, where no series is short.
//!
//! A die *dominates* another if it is at least as likely to reach every number. Then a hand that takes
//! the worse and leaves the better wins no more often than its *parent*, which swaps the two. So the
//! tree need only visit the hands that have no parent. The children of each hand that wins often
//! enough for a place are tried afterwards.

use oddsmith_core::Die;

use super::{Search, grouping::Groups};
use crate::{Error, hand::Hand};

/// Among more groups, too many hands have no parent.
const MAX_GROUPS: usize = 100;
/// A die of more runs of faces is slow to compare, and is no lottery die.
const MAX_RUNS: usize = 64;

/// Pairs of a better group and a worse one, with no third between them.
#[derive(Default)]
pub(super) struct Dominance(pub(super) Vec<(usize, usize)>);

impl Dominance {
    pub(super) fn new(search: &Search<'_>) -> Result<Self, Error> {
        let members = &search.groups.members;
        if members.len() > MAX_GROUPS {
            return Ok(Self::default());
        }
        let die = |group: usize| &search.draft.dice()[members[group][0]];
        let count = members.len();
        let mut beats = vec![false; count * count];
        for (pair, beats) in beats.iter_mut().enumerate() {
            search.clock.check()?;
            let (a, b) = (pair / count, pair % count);
            *beats = a != b && dominates(die(a), die(b));
        }
        let (beats, mut pairs) = (|a: usize, b: usize| beats[a * count + b], Vec::new());
        for a in 0..count {
            for b in 0..count {
                if beats(a, b) && !(0..count).any(|third| beats(a, third) && beats(third, b)) {
                    pairs.push((a, b));
                }
            }
        }
        search.clock.watch.announce("dominance");
        Ok(Self(pairs))
    }

    /// The first pair that a hand has the wrong way round. Swapping it gives the parent.
    pub(super) fn inversion(&self, groups: &Groups, taken: &[usize]) -> Option<(usize, usize)> {
        let mut pairs = self.0.iter().copied();
        pairs.find(|&(a, b)| taken[a] < groups.members[a].len() && taken[b] > 0)
    }

    /// The hands of which this is the parent.
    pub(super) fn children(&self, groups: &Groups, hand: &[bool]) -> Vec<Hand> {
        let (taken, mut children) = (groups.taken(hand), Vec::new());
        for &(a, b) in &self.0 {
            if taken[a] > 0 && taken[b] < groups.members[b].len() {
                let mut child = taken.clone();
                (child[a], child[b]) = (taken[a] - 1, taken[b] + 1);
                if self.inversion(groups, &child) == Some((a, b)) {
                    children.push(groups.first_hand(&child));
                }
            }
        }
        children
    }
}

/// Whether P(`a` ≤ t) is never above P(`b` ≤ t). Both are linear between the ends of runs.
fn dominates(a: &Die, b: &Die) -> bool {
    let holds =
        |t: i64| a.weight_of(..=t) * b.total_weight() <= b.weight_of(..=t) * a.total_weight();
    let holds_at_ends = |die: &Die| {
        (die.runs().iter()).all(|run| holds(run.first.saturating_sub(1)) && holds(run.last))
    };
    a.runs().len().max(b.runs().len()) <= MAX_RUNS && holds_at_ends(a) && holds_at_ends(b)
}
