//! Drafts in which the highest and lowest faces decide, and picks tie in masses.
//!
//! Call a die's lowest face plus its highest its *reach*. If my dice reach r together, then D runs
//! from r − Σ highest to r − Σ lowest, with the sums over all dice. So whether a pick always wins,
//! or never, depends on r alone. No series could tell such picks apart, since they are equal.

use std::cmp::Reverse;

use itertools::Itertools;
use oddsmith_core::{Die, UBig};

use super::{Hand, choices, dictionary::dictionary, first_of};
use crate::Draft;

/// Huge dice are tried on both sides and face by face, so there may be only a few.
const MOST_HUGE_DICE: usize = 4;
const MOST_HUGE_ROLLS: u128 = 4096;

type Hands<'a> = Box<dyn Iterator<Item = Hand> + 'a>;

/// A few hands among which the best are sure to be, if the extremes give them.
pub(super) fn shortlist(draft: &Draft) -> Option<Hands<'_>> {
    let width =
        |die: usize| u128::from(draft.dice[die].highest().abs_diff(draft.dice[die].lowest()));
    let widest = (0..draft.dice.len())
        .sorted_by_key(|&die| Reverse(width(die)))
        .collect_vec();
    let is_huge = |&count: &usize| {
        let (huge, tiny) = widest.split_at(count);
        let rolls = huge.iter().map(|&die| draft.dice[die].face_count());
        rolls.fold(1, u128::saturating_mul) <= MOST_HUGE_ROLLS
            && huge
                .last()
                .is_none_or(|&die| width(die) > tiny.iter().map(|&die| width(die)).sum())
    };
    let mut splits = (0..widest.len().min(MOST_HUGE_DICE + 1)).filter(is_huge);
    splits
        .find_map(|count| at_the_ceiling(draft, &widest[..count]))
        .or_else(|| few_can_win(draft))
}

/// The hand with the most reach.
pub(super) fn highest_hand(draft: &Draft) -> Hand {
    let order = (0..draft.dice.len()).sorted_by_key(|&die| Reverse(reach(&draft.dice[die])));
    first_of(&order.collect_vec(), draft.take)
}

/// The first hands that win as often as any could, if there are enough of them.
///
/// Once the huge dice have their sides, some of their rolls lose whatever the tiny dice do. A hand
/// that wins all the other rolls has reached a ceiling. Without huge dice, these are the hands that
/// always win, or all hands if none ever does.
fn at_the_ceiling<'a>(draft: &Draft, huge: &[usize]) -> Option<Hands<'a>> {
    let tiny = (0..draft.dice.len())
        .filter(|die| !huge.contains(die))
        .map(|die| &draft.dice[die]);
    let tiny = Extremes::new(tiny);
    let ceilings = huge.iter().copied().powerset().filter_map(|mine| {
        let take = draft.take.checked_sub(mine.len())?;
        let most_lead = most(&tiny.reaches, take)? - tiny.lowest;
        let mut rolls = vec![(0, UBig::ONE)];
        for die in huge {
            let sign = if mine.contains(die) { 1 } else { -1 };
            let pairs = rolls.iter().cartesian_product(draft.dice[*die].faces());
            rolls = pairs
                .map(|((lead, rolls), (face, weight))| {
                    (lead + sign * i128::from(face), rolls * weight)
                })
                .collect();
        }
        rolls.retain(|(lead, _)| lead + most_lead > 0);
        let ceiling: UBig = rolls.iter().map(|(_, rolls)| rolls).sum();
        let bar = rolls.iter().map(|(lead, _)| tiny.highest - lead).max();
        Some((ceiling, mine, take, bar))
    });
    let sides = ceilings.max_set_by(|a, b| a.0.cmp(&b.0));
    let hands = sides.into_iter().map(|(_, mine, take, bar)| {
        let huge = huge.iter().copied().sorted().collect_vec();
        tiny.reaching_above(bar, take).map(move |mut hand| {
            huge.iter()
                .for_each(|die| hand.insert(*die, mine.contains(die)));
            hand
        })
    });
    // A hand that takes an earlier die is the greater as a list of booleans.
    let hands = hands.kmerge_by(|a, b| a > b).take(draft.top).collect_vec();
    (hands.len() == draft.top).then(|| Box::new(hands.into_iter()) as Hands<'a>)
}

/// All hands that can win and then the first that cannot, if the former do not outnumber the places.
fn few_can_win(draft: &Draft) -> Option<Hands<'_>> {
    let (all, Draft { take, top, .. }) = (Extremes::new(draft.dice.iter()), draft);
    let least_reach =
        all.reaches.iter().sum::<i128>() - most(&all.reaches, draft.dice.len() - take)?;
    if least_reach > all.lowest && choices(draft.dice.len(), *take) > *top {
        return None;
    }
    let winners = all
        .reaching_above(Some(all.lowest), *take)
        .take(top + 1)
        .collect_vec();
    let places = top.checked_sub(winners.len())?;
    let losers = all
        .reaching_above(None, *take)
        .filter(move |hand| reach_of(&all.reaches, hand) <= all.lowest);
    Some(Box::new(winners.into_iter().chain(losers.take(places))))
}

struct Extremes {
    reaches: Vec<i128>,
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
            reaches: dice.map(reach).collect(),
        }
    }

    /// The hands of `take` dice whose reach is above the bar, if there is one.
    fn reaching_above(&self, bar: Option<i128>, take: usize) -> impl Iterator<Item = Hand> + use<> {
        let reaches = self.reaches.clone();
        dictionary(reaches.len(), move |chosen| {
            let left = take.checked_sub(chosen.iter().filter(|&&mine| mine).count());
            let rest = left.and_then(|left| most(&reaches[chosen.len()..], left));
            rest.is_some_and(|rest| Some(reach_of(&reaches, chosen) + rest) > bar)
        })
    }
}

fn reach(die: &Die) -> i128 {
    i128::from(die.lowest()) + i128::from(die.highest())
}

fn reach_of(reaches: &[i128], hand: &[bool]) -> i128 {
    reaches
        .iter()
        .zip(hand)
        .filter(|(_, mine)| **mine)
        .map(|(reach, _)| reach)
        .sum()
}

/// The sum of the `take` largest, if there are so many.
fn most(reaches: &[i128], take: usize) -> Option<i128> {
    let mut reaches = reaches.to_vec();
    let spare = reaches.len().checked_sub(take)?;
    if take > 0 {
        reaches.select_nth_unstable(spare);
    }
    Some(reaches[spare..].iter().sum())
}
