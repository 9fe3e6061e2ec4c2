//! Dice that may change places.
//!
//! Swapping the sides of two dice turns X − Y into Y − X. That changes no count if the dice have the
//! same chances, or are both symmetric about one mean, as d6 and `[3, 4]` are. The search takes the
//! earlier members of a group first, and the other ways to take as many are listed afterwards.

use std::cmp::Ordering;

use oddsmith_core::Die;

use super::extremes::end_sum;
use crate::{
    hand::{Hand, choices, in_dictionary_order},
    order::sorted,
};

pub(super) struct Groups {
    /// Each group's dice, ascending.
    pub(super) members: Vec<Vec<usize>>,
    pub(super) group_of: Vec<usize>,
}

impl Groups {
    pub(super) fn new(dice: &[Die]) -> Self {
        let keys = Vec::from_iter(dice.iter().map(|die| (end_sum(die), is_symmetric(die))));
        let compare = |a: usize, b: usize| match keys[a].cmp(&keys[b]) {
            Ordering::Equal if !keys[a].1 => compare_chances(&dice[a], &dice[b]),
            order => order,
        };
        let (mut members, mut group_of) = (Vec::<Vec<usize>>::new(), vec![0; dice.len()]);
        for die in sorted(dice.len(), &compare) {
            match members.last_mut() {
                Some(group) if compare(group[0], die).is_eq() => group.push(die),
                _ => members.push(vec![die]),
            }
            group_of[die] = members.len() - 1;
        }
        Self { members, group_of }
    }

    /// The members of a die's group up to that die, and those after it.
    pub(super) fn around(&self, die: usize) -> (&[usize], &[usize]) {
        let members = &self.members[self.group_of[die]];
        members.split_at(members.partition_point(|&other| other <= die))
    }

    /// Gives each die the value of its group's first, so that rounding cannot reorder a group.
    pub(super) fn shared(&self, value: &dyn Fn(usize) -> f64) -> Vec<f64> {
        let mut values = vec![0.0; self.group_of.len()];
        for members in &self.members {
            let value = value(members[0]);
            members.iter().for_each(|&die| values[die] = value);
        }
        values
    }

    /// How many of each group a hand takes.
    pub(super) fn taken(&self, hand: &[bool]) -> Vec<usize> {
        let mut taken = vec![0; self.members.len()];
        for (die, &group) in self.group_of.iter().enumerate() {
            taken[group] += usize::from(hand[die]);
        }
        taken
    }

    /// The first hand that takes so many of each group.
    pub(super) fn first_hand(&self, taken: &[usize]) -> Hand {
        let is_taken = |die| self.around(die).0.len() <= taken[self.group_of[die]];
        (0..self.group_of.len()).map(is_taken).collect()
    }

    /// Visits a hand and its equals in dictionary order, for as long as `visit` says to go on.
    pub(super) fn each_equal(&self, hand: &[bool], visit: &mut dyn FnMut(&[bool]) -> bool) {
        let taken = self.taken(hand);
        let can_finish = |chosen: &[bool]| {
            // The earlier choices could be finished, so only the last die's group is in doubt.
            let Some(last) = chosen.len().checked_sub(1) else {
                return true;
            };
            let (past, future) = self.around(last);
            let so_far = past.iter().filter(|&&die| chosen[die]).count();
            (so_far..=so_far + future.len()).contains(&taken[self.group_of[last]])
        };
        in_dictionary_order(hand.len(), &can_finish, visit);
    }

    /// The number of those hands, or `usize::MAX` if there are more.
    pub(super) fn equal_count(&self, hand: &[bool]) -> usize {
        let mut count = 1usize;
        for (group, taken) in self.taken(hand).into_iter().enumerate() {
            count = count.saturating_mul(choices(self.members[group].len(), taken));
        }
        count
    }
}

/// Some order of dice in which those with the same chances are equal, whatever their weights.
fn compare_chances(a: &Die, b: &Die) -> Ordering {
    for (x, y) in a.runs().iter().zip(b.runs()) {
        let chances = || (&x.weight * b.total_weight()).cmp(&(&y.weight * a.total_weight()));
        let order = (x.first, x.last).cmp(&(y.first, y.last)).then_with(chances);
        if order.is_ne() {
            return order;
        }
    }
    // The chances of either sum to 1, so neither has runs left.
    Ordering::Equal
}

pub(super) fn is_symmetric(die: &Die) -> bool {
    let mut pairs = die.runs().iter().zip(die.runs().iter().rev());
    pairs.all(|(low, high)| {
        low.first.abs_diff(die.lowest()) == high.last.abs_diff(die.highest())
            && low.weight == high.weight
    })
}
