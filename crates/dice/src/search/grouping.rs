//! Dice that may change places.
//!
//! Swapping the sides of two dice turns X − Y into Y − X. If that difference is symmetric about 0,
//! no count changes. Equal dice are like that, and so are d6 and `[3, 4]`. The search takes the
//! earlier members of a group first, and the other ways to take as many are listed afterwards.

use ahash::AHashMap;
use itertools::Itertools;
use oddsmith_core::{Die, Real};
use smallvec::{SmallVec, smallvec};

use super::{Hand, choices, dictionary::dictionary};

/// The difference of dice with more pairs of faces is not worth making.
const MOST_PAIRS: u128 = 10_000;

pub(super) struct Groups {
    /// Each group's dice, ascending.
    members: Vec<SmallVec<[usize; 2]>>,
    group_of: Vec<usize>,
}

impl Groups {
    pub(super) fn new(dice: &[Die]) -> Self {
        let mut members: Vec<SmallVec<[usize; 2]>> = Vec::new();
        let mut alike: AHashMap<_, SmallVec<[usize; 1]>> = AHashMap::with_capacity(dice.len());
        let mut join = |(index, die): (usize, &Die)| {
            let groups = alike.entry(looks(die)).or_default();
            match groups
                .iter()
                .find(|&&group| may_swap(&dice[members[group][0]], die))
            {
                Some(&group) => {
                    members[group].push(index);
                    group
                }
                None => {
                    groups.push(members.len());
                    members.push(smallvec![index]);
                    members.len() - 1
                }
            }
        };
        let group_of = dice.iter().enumerate().map(&mut join).collect();
        Self { members, group_of }
    }

    /// The group of a die, with that die in it.
    pub(super) fn of(&self, die: usize) -> &[usize] {
        &self.members[self.group_of[die]]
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

    /// The hands that take as many of each group as `hand`, in dictionary order.
    pub(super) fn twins(&self, hand: &[bool]) -> impl Iterator<Item = Hand> {
        let wanted = self.taken(hand).collect_vec();
        dictionary(hand.len(), move |chosen| {
            // The earlier choices could be finished, so only the last die's group is in doubt.
            let Some(last) = chosen.len().checked_sub(1) else {
                return true;
            };
            let (past, future) = self
                .of(last)
                .split_at(self.of(last).partition_point(|&die| die <= last));
            let taken = past.iter().filter(|&&die| chosen[die]).count();
            (taken..=taken + future.len()).contains(&wanted[self.group_of[last]])
        })
    }

    /// How many [`Groups::twins`] a hand has, itself among them, or `usize::MAX` if more.
    pub(super) fn twin_count(&self, hand: &[bool]) -> usize {
        let ways = self.members.iter().zip(self.taken(hand));
        ways.map(|(members, taken)| choices(members.len(), taken))
            .fold(1, usize::saturating_mul)
    }

    fn taken(&self, hand: &[bool]) -> impl Iterator<Item = usize> {
        self.members
            .iter()
            .map(|members| members.iter().filter(|&&die| hand[die]).count())
    }
}

/// What dice that may swap have in common: their midpoint, mean and third moment.
///
/// Rounding may keep such dice apart, which costs time but no truth.
fn looks(die: &Die) -> (i128, [u32; 2]) {
    let reach = i128::from(die.lowest()) + i128::from(die.highest());
    if is_symmetric(die) {
        return (reach, [0; 2]);
    }
    let total = Real::from(die.total_weight());
    let mut moments = [0.0; 3];
    for run in die.runs() {
        let faces = run.face_count() as f64;
        let chance = (Real::from(&run.weight) / total).to_f64() * faces;
        let middle = (i128::from(run.first) + i128::from(run.last) - reach) as f64 / 2.0;
        let variance = (faces * faces - 1.0) / 12.0;
        moments[0] += chance * middle;
        moments[1] += chance * (middle * middle + variance);
        moments[2] += chance * middle * (middle * middle + 3.0 * variance);
    }
    let [mean, second, third] = moments;
    let skew = third - 3.0 * mean * second + 2.0 * mean.powi(3);
    (reach, [mean, skew].map(|moment| (moment as f32).to_bits()))
}

/// For dice with one midpoint.
fn may_swap(a: &Die, b: &Die) -> bool {
    let has_symmetric_difference = || {
        let difference = b.negated().and_then(|minus_b| a.plus(&minus_b));
        difference.is_ok_and(|difference| is_symmetric(&difference))
    };
    a == b
        || (is_symmetric(a) && is_symmetric(b))
        || (a.face_count().saturating_mul(b.face_count()) <= MOST_PAIRS
            && has_symmetric_difference())
}

fn is_symmetric(die: &Die) -> bool {
    die.runs()
        .iter()
        .zip(die.runs().iter().rev())
        .all(|(low, high)| {
            low.first.abs_diff(die.lowest()) == high.last.abs_diff(die.highest())
                && low.weight == high.weight
        })
}
