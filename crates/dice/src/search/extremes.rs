//! Drafts in which the highest and lowest faces decide, and picks tie in masses.
//!
//! Call a die's lowest face plus its highest its *end sum*. If those of my dice add up to r, then D
//! runs from r − Σ highest to r − Σ lowest, with the sums over all dice. So whether a pick always wins,
//! or never, depends on r alone. No series could tell such picks apart, since they are equal.

use std::cmp::Reverse;

use itertools::Itertools;
use oddsmith_core::{Die, UBig};

use super::{Hand, choices, dictionary::dictionary, hand_of};
use crate::{Draft, Error, clock::Clock};

/// Huge dice are tried on both sides and face by face, so there may be only a few.
const MAX_HUGE_DICE: usize = 4;
const MAX_HUGE_ROLLS: u128 = 4096;

/// The best hands for so many places, in any order, if the extremes give them.
pub(super) fn shortlist(
    draft: &Draft,
    places: usize,
    clock: &Clock<'_>,
) -> Result<Option<Vec<Hand>>, Error> {
    let dice = draft.dice();
    let width = |&die: &usize| u128::from(dice[die].highest().abs_diff(dice[die].lowest()));
    let widest = (0..dice.len())
        .sorted_by_key(|die| Reverse(width(die)))
        .collect_vec();
    for count in 0..dice.len().min(MAX_HUGE_DICE + 1) {
        let (huge, tiny) = widest.split_at(count);
        let rolls = huge
            .iter()
            .map(|&die| dice[die].face_count())
            .fold(1, u128::saturating_mul);
        if rolls <= MAX_HUGE_ROLLS
            && huge
                .last()
                .is_none_or(|die| width(die) > tiny.iter().map(width).sum())
        {
            let hands = first(places, at_the_ceiling(draft, huge), clock)?;
            if hands.len() == places {
                return Ok(Some(hands));
            }
        }
    }
    // If no more hands can win than there are places, the first that cannot fill the rest.
    let (all, take) = (Extremes::new(dice.iter()), draft.take());
    let others = largest_sum(&all.end_sums, dice.len() - take).unwrap_or(0);
    let all_can_win = all.end_sums.iter().sum::<i128>() - others > all.lowest;
    if all_can_win && choices(dice.len(), take) > places {
        return Ok(None);
    }
    let mut hands = first(places + 1, all.hands_above(Some(all.lowest), take), clock)?;
    let Some(free) = places.checked_sub(hands.len()) else {
        return Ok(None);
    };
    let losers = all
        .hands_above(None, take)
        .filter(|hand| sum_of(&all.end_sums, hand) <= all.lowest);
    hands.extend(first(free, losers, clock)?);
    Ok(Some(hands))
}

fn first(
    count: usize,
    hands: impl Iterator<Item = Hand>,
    clock: &Clock<'_>,
) -> Result<Vec<Hand>, Error> {
    hands
        .take(count)
        .map(|hand| clock.check().map(|()| hand))
        .collect()
}

/// The hand with the highest end sums.
pub(super) fn highest_hand(draft: &Draft) -> Hand {
    let dice = draft.dice();
    let order = (0..dice.len()).sorted_by_key(|&die| Reverse(end_sum(&dice[die])));
    hand_of(&order.as_slice()[..draft.take()], dice.len())
}

/// The hands that win as often as any could, in dictionary order.
///
/// Once the huge dice have their sides, some of their rolls lose whatever the tiny dice do. A hand
/// that wins all the other rolls has reached a ceiling. Without huge dice, these are the hands that
/// always win, or all hands if none ever does.
fn at_the_ceiling(draft: &Draft, huge: &[usize]) -> impl Iterator<Item = Hand> {
    let dice = draft.dice();
    let tiny = Extremes::new(
        (0..dice.len())
            .filter(|die| !huge.contains(die))
            .map(|die| &dice[die]),
    );
    let ceilings = huge.iter().copied().powerset().filter_map(|mine| {
        let take = draft.take().checked_sub(mine.len())?;
        let max_lead = largest_sum(&tiny.end_sums, take)? - tiny.lowest;
        let mut rolls = vec![(0, UBig::ONE)];
        for die in huge {
            let sign = if mine.contains(die) { 1 } else { -1 };
            let pairs = rolls.iter().cartesian_product(dice[*die].faces());
            rolls = pairs
                .map(|((lead, rolls), (face, weight))| {
                    (lead + sign * i128::from(face), rolls * weight)
                })
                .collect();
        }
        rolls.retain(|(lead, _)| lead + max_lead > 0);
        let ceiling: UBig = rolls.iter().map(|(_, rolls)| rolls).sum();
        let threshold = rolls.iter().map(|(lead, _)| tiny.highest - lead).max();
        Some((ceiling, mine, take, threshold))
    });
    let sides = ceilings.max_set_by(|a, b| a.0.cmp(&b.0));
    let hands = sides.into_iter().map(|(_, mine, take, threshold)| {
        tiny.hands_above(threshold, take).map(move |mut hand| {
            huge.iter()
                .sorted()
                .for_each(|die| hand.insert(*die, mine.contains(die)));
            hand
        })
    });
    // A hand that takes an earlier die is the greater as a list of booleans.
    hands.kmerge_by(|a: &Hand, b: &Hand| a > b)
}

struct Extremes {
    end_sums: Vec<i128>,
    /// The sum of the lowest faces.
    lowest: i128,
    highest: i128,
}

impl Extremes {
    fn new<'a>(dice: impl Iterator<Item = &'a Die> + Clone) -> Self {
        let total = |face: fn(&Die) -> i64| dice.clone().map(|die| i128::from(face(die))).sum();
        Self {
            lowest: total(Die::lowest),
            highest: total(Die::highest),
            end_sums: dice.map(end_sum).collect(),
        }
    }

    /// The hands of `take` dice whose end sums add up to more than the threshold, if there is one.
    fn hands_above(
        &self,
        threshold: Option<i128>,
        take: usize,
    ) -> impl Iterator<Item = Hand> + use<> {
        let end_sums = self.end_sums.clone();
        dictionary(end_sums.len(), move |chosen| {
            let left = take.checked_sub(chosen.iter().filter(|&&mine| mine).count());
            let rest = left.and_then(|left| largest_sum(&end_sums[chosen.len()..], left));
            rest.is_some_and(|rest| Some(sum_of(&end_sums, chosen) + rest) > threshold)
        })
    }
}

pub(super) fn end_sum(die: &Die) -> i128 {
    i128::from(die.lowest()) + i128::from(die.highest())
}

fn sum_of(values: &[i128], hand: &[bool]) -> i128 {
    values
        .iter()
        .zip(hand)
        .map(|(&value, &mine)| if mine { value } else { 0 })
        .sum()
}

/// The sum of the `take` largest, if there are so many.
fn largest_sum(values: &[i128], take: usize) -> Option<i128> {
    let mut values = values.to_vec();
    let spare = values.len().checked_sub(take)?;
    if take > 0 {
        values.select_nth_unstable(spare);
    }
    Some(values[spare..].iter().sum())
}
