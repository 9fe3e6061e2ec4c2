//! Dice that may change places.
//!
//! Swapping the sides of two dice turns X − Y into Y − X. That changes no count if the dice have the
//! same chances, or are both symmetric about one mean, as d6 and `[3, 4]` are. The search takes the
//! earlier members of a group first, and the other ways to take as many are listed afterwards.

use std::cmp::Ordering;

use itertools::Itertools;
use oddsmith_core::{Die, Run};

use super::{Hand, choices, dictionary::dictionary, extremes::end_sum};
use crate::order::sorted;

pub(super) struct Groups {
    /// Each group's dice, ascending.
    pub(super) members: Vec<Vec<usize>>,
    pub(super) group_of: Vec<usize>,
}

impl Groups {
    pub(super) fn new(dice: &[Die]) -> Self {
        let keys = dice
            .iter()
            .map(|die| (end_sum(die), is_symmetric(die)))
            .collect_vec();
        let compare = |a: usize, b: usize| match keys[a].cmp(&keys[b]) {
            Ordering::Equal if !keys[a].1 => compare_chances(&dice[a], &dice[b]),
            order => order,
        };
        let order = sorted(dice.len(), &compare);
        let members = order
            .chunk_by(|&a, &b| compare(a, b).is_eq())
            .map(Vec::from)
            .collect_vec();
        let mut group_of = vec![0; dice.len()];
        for (group, members) in members.iter().enumerate() {
            members.iter().for_each(|&die| group_of[die] = group);
        }
        Self { members, group_of }
    }

    /// The members of a die's group up to that die, and those after it.
    pub(super) fn around(&self, die: usize) -> (&[usize], &[usize]) {
        let members = &self.members[self.group_of[die]];
        members.split_at(members.partition_point(|&other| other <= die))
    }

    /// Gives each die the value of its group's first, so that rounding cannot reorder a group.
    pub(super) fn shared(&self, value: impl Fn(usize) -> f64) -> Vec<f64> {
        let values = self
            .members
            .iter()
            .map(|members| value(members[0]))
            .collect_vec();
        self.group_of.iter().map(|&group| values[group]).collect()
    }

    /// How many of each group a hand takes.
    pub(super) fn taken(&self, hand: &[bool]) -> Vec<usize> {
        let taken = |members: &Vec<usize>| members.iter().filter(|&&die| hand[die]).count();
        self.members.iter().map(taken).collect()
    }

    /// The hands that take so many of each group, in dictionary order.
    pub(super) fn hands(&self, taken: Vec<usize>) -> impl Iterator<Item = Hand> {
        dictionary(self.group_of.len(), move |chosen| {
            // The earlier choices could be finished, so only the last die's group is in doubt.
            let Some(last) = chosen.len().checked_sub(1) else {
                return true;
            };
            let (past, future) = self.around(last);
            let so_far = past.iter().filter(|&&die| chosen[die]).count();
            (so_far..=so_far + future.len()).contains(&taken[self.group_of[last]])
        })
    }

    /// The number of those hands, or `usize::MAX` if there are more.
    pub(super) fn hand_count(&self, taken: &[usize]) -> usize {
        let ways = self.members.iter().zip(taken);
        ways.map(|(members, &taken)| choices(members.len(), taken))
            .fold(1, usize::saturating_mul)
    }
}

/// Some order of dice in which those with the same chances are equal, whatever their weights.
fn compare_chances<'a>(a: &'a Die, b: &'a Die) -> Ordering {
    let scaled = |die: &'a Die, other: &'a Die| {
        let run = |run: &Run| (run.first, run.last, &run.weight * other.total_weight());
        die.runs().iter().map(run)
    };
    scaled(a, b).cmp(scaled(b, a))
}

pub(super) fn is_symmetric(die: &Die) -> bool {
    die.runs()
        .iter()
        .zip(die.runs().iter().rev())
        .all(|(low, high)| {
            low.first.abs_diff(die.lowest()) == high.last.abs_diff(die.highest())
                && low.weight == high.weight
        })
}
