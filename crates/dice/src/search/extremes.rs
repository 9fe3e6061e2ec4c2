//! Drafts in which the lowest and highest faces decide.
//!
//! Call a die's lowest face plus its highest its *end sum*. If those of my dice add up to r, then D
//! runs from r − Σ highest to r − Σ lowest, with the sums over all dice. So whether a pick always wins,
//! or never, depends on r alone. No series could tell such picks apart, since they are equal.
//!
//! *Ordinary* dice such as 3d6 + 2 are symmetric and skip no number. Among those, D has the same shape
//! for every pick, and so each step up in r wins more rolls.

use std::cmp::Ordering;

use oddsmith_core::{Die, UBig};

use super::grouping::is_symmetric;
use crate::{
    Draft, Error,
    clock::Clock,
    hand::{Hand, choices, hand_of, in_dictionary_order},
    order::{sort, sorted},
};

/// Huge dice are tried on both sides and face by face, so there may be only a few.
const MAX_HUGE_DICE: usize = 4;
const MAX_HUGE_ROLLS: u128 = 4096;

pub(super) struct Extremes<'a> {
    draft: &'a Draft,
    clock: &'a Clock,
    end_sums: Vec<i128>,
    /// The dice by falling end sum.
    order: Vec<usize>,
    is_ordinary: bool,
}

/// The hands that give some dice these sides, and in which the r of the others is above a threshold.
struct Goal {
    sides: Vec<Option<bool>>,
    threshold: Option<i128>,
}

impl<'a> Extremes<'a> {
    pub(super) fn new(draft: &'a Draft, clock: &'a Clock) -> Self {
        let end_sums = Vec::from_iter(draft.dice().iter().map(end_sum));
        let is_ordinary = |die: &Die| is_symmetric(die) && die.face_count() > width(die);
        Self {
            draft,
            clock,
            order: sorted(end_sums.len(), &|a, b| end_sums[b].cmp(&end_sums[a])),
            end_sums,
            is_ordinary: draft.dice().iter().all(is_ordinary),
        }
    }

    /// The hand with the highest r.
    pub(super) fn highest_hand(&self) -> Hand {
        hand_of(&self.order[..self.draft.take()], self.order.len())
    }

    /// Whether two hands are known to have the same counts.
    pub(super) fn fare_alike(&self, a: &[bool], b: &[bool]) -> bool {
        self.is_ordinary && self.sum(a) == self.sum(b)
    }

    /// The best hands for so many places by falling r, if the extremes give them.
    pub(super) fn shortlist(&self, places: usize) -> Result<Option<Vec<Hand>>, Error> {
        let mut hands = self.at_a_ceiling(places)?;
        if hands.is_none() {
            hands = self.by_sum(places)?;
        }
        if let Some(hands) = &mut hands {
            sort(hands, &|a, b| self.sum(b).cmp(&self.sum(a)));
        }
        Ok(hands)
    }

    /// The first hands that win as often as any could, if they fill the places.
    fn at_a_ceiling(&self, places: usize) -> Result<Option<Vec<Hand>>, Error> {
        let dice = self.draft.dice();
        // A die is huge if it is wider than all the tiny ones together.
        let width = |die: usize| width(&dice[die]);
        let widest = sorted(dice.len(), &|a, b| width(b).cmp(&width(a)));
        let (mut tiny_width, mut rolls) = ((0..dice.len()).map(width).sum::<u128>(), 1u128);
        for count in 0..dice.len().min(MAX_HUGE_DICE + 1) {
            if count == 0 || width(widest[count - 1]) > tiny_width && rolls <= MAX_HUGE_ROLLS {
                let (huge, tiny) = widest.split_at(count);
                let hands = self.first(places, &self.ceilings(huge, tiny))?;
                if hands.len() == places {
                    return Ok(Some(hands));
                }
            }
            tiny_width -= width(widest[count]);
            rolls = rolls.saturating_mul(dice[widest[count]].face_count());
        }
        Ok(None)
    }

    /// The hands of the highest r, if the dice are ordinary or too few hands can win at all.
    fn by_sum(&self, places: usize) -> Result<Option<Vec<Hand>>, Error> {
        let (count, take) = (self.order.len(), self.draft.take());
        let above = |threshold, most| {
            let sides = vec![None; count];
            self.first(most, &[Goal { sides, threshold }])
        };
        // Fewer hands than places have an r above `tie`, and the first of those at it fill the rest.
        let (lowest, _) = self.ends(&self.order);
        let mut tie = lowest;
        if self.is_ordinary {
            let mut high = self.sum(&self.highest_hand());
            let mut middle = high - 1;
            while tie < high {
                match above(Some(middle), places)?.len() == places {
                    true => tie = middle + 1,
                    false => high = middle,
                }
                middle = (tie + high) >> 1;
            }
        } else if self.sum(&hand_of(&self.order[count - take..], count)) > lowest
            && choices(count, take) > places
        {
            return Ok(None);
        }
        let mut hands = above(Some(tie), places + 1)?;
        for hand in above((tie > lowest).then_some(tie - 1), places)? {
            if hands.len() < places && self.sum(&hand) <= tie {
                hands.push(hand);
            }
        }
        Ok((hands.len() == places).then_some(hands))
    }

    /// Once the huge dice have their sides, some of their rolls lose whatever the tiny dice do. A hand
    /// that wins all the other rolls has reached a ceiling. Without huge dice, these are the hands that
    /// always win, or all hands if none ever does.
    fn ceilings(&self, huge: &[usize], tiny: &[usize]) -> Vec<Goal> {
        let (dice, (lowest, highest)) = (self.draft.dice(), self.ends(tiny));
        let (mut best, mut goals) = (UBig::ZERO, Vec::new());
        for mask in 0..1 << huge.len() {
            let (mut sides, mut rolls) = (vec![None; dice.len()], vec![(0, UBig::ONE)]);
            for (bit, &die) in huge.iter().enumerate() {
                let sign = if mask >> bit & 1 == 1 { 1 } else { -1 };
                sides[die] = Some(sign == 1);
                for (lead, count) in std::mem::take(&mut rolls) {
                    for (face, weight) in dice[die].faces() {
                        rolls.push((lead + sign * i128::from(face), &count * weight));
                    }
                }
            }
            let Some(max_sum) = self.max_sum(&sides, &[]) else {
                continue;
            };
            let (mut ceiling, mut threshold) = (UBig::ZERO, None);
            for (lead, count) in rolls {
                if lead + max_sum > lowest {
                    ceiling += count;
                    threshold = threshold.max(Some(highest - lead));
                }
            }
            match ceiling.cmp(&best) {
                Ordering::Less => {}
                Ordering::Equal => goals.push(Goal { sides, threshold }),
                Ordering::Greater => (best, goals) = (ceiling, vec![Goal { sides, threshold }]),
            }
        }
        goals
    }

    /// The first hands in dictionary order that meet one of the goals.
    fn first(&self, count: usize, goals: &[Goal]) -> Result<Vec<Hand>, Error> {
        let can_finish = |chosen: &[bool]| {
            (goals.iter()).any(|goal| self.max_sum(&goal.sides, chosen) > goal.threshold)
        };
        let (mut hands, mut time) = (Vec::new(), Ok(()));
        in_dictionary_order(self.order.len(), &can_finish, &mut |hand| {
            hands.push(hand.to_vec());
            time = self.clock.check();
            time.is_ok() && hands.len() < count
        });
        time.map(|()| hands)
    }

    /// The r of a hand.
    fn sum(&self, hand: &[bool]) -> i128 {
        let mine = (0..hand.len()).filter(|&die| hand[die]);
        mine.map(|die| self.end_sums[die]).sum()
    }

    /// The largest r of the dice that have no side, among the hands that start with these choices.
    fn max_sum(&self, sides: &[Option<bool>], chosen: &[bool]) -> Option<i128> {
        let (mut left, mut sum) = (self.draft.take(), 0);
        for (die, &side) in sides.iter().enumerate() {
            match (side, chosen.get(die).copied()) {
                (Some(side), Some(mine)) if side != mine => return None,
                (Some(true), _) => left = left.checked_sub(1)?,
                (None, Some(true)) => {
                    (left, sum) = (left.checked_sub(1)?, sum + self.end_sums[die])
                }
                _ => {}
            }
        }
        for &die in &self.order {
            if left > 0 && die >= chosen.len() && sides[die].is_none() {
                (left, sum) = (left - 1, sum + self.end_sums[die]);
            }
        }
        (left == 0).then_some(sum)
    }

    /// The sum of these dice's lowest faces, and that of their highest.
    fn ends(&self, dice: &[usize]) -> (i128, i128) {
        let (mut lowest, mut highest) = (0, 0);
        for &die in dice {
            lowest += i128::from(self.draft.dice()[die].lowest());
            highest += i128::from(self.draft.dice()[die].highest());
        }
        (lowest, highest)
    }
}

pub(super) fn end_sum(die: &Die) -> i128 {
    i128::from(die.lowest()) + i128::from(die.highest())
}

fn width(die: &Die) -> u128 {
    die.highest().abs_diff(die.lowest()).into()
}
