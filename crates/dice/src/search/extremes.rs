//! Drafts in which the lowest and highest faces decide.
//!
//! Call a die's lowest face plus its highest its *end sum*. If those of my dice add up to r, then D
//! runs from r − Σ highest to r − Σ lowest, with the sums over all dice. So whether a pick always wins,
//! or never, depends on r alone. No series could tell such picks apart, since they are equal.
//!
//! *Ordinary* dice such as 3d6 + 2 are symmetric and skip no number. Among those, D has the same shape
//! for every pick, and so each step up in r wins more rolls.

use itertools::Itertools;
use oddsmith_core::{Die, UBig};

use super::{Hand, choices, dictionary::dictionary, grouping::is_symmetric, hand_of, size};
use crate::{Draft, Error, clock::Clock, order::sorted};

/// Huge dice are tried on both sides and face by face, so there may be only a few.
const MAX_HUGE_DICE: usize = 4;
const MAX_HUGE_ROLLS: u128 = 4096;

/// The best hands for so many places, if the extremes give them, in lists that have equal counts.
pub(super) fn shortlist(
    draft: &Draft,
    places: usize,
    clock: &Clock,
) -> Result<Option<Vec<Vec<Hand>>>, Error> {
    let (dice, take) = (draft.dice(), draft.take());
    let first = |count: usize, hands: &mut dyn Iterator<Item = Hand>| -> Result<Vec<_>, _> {
        let checked = hands.map(|hand| clock.check().map(|()| hand));
        checked.take(count).collect()
    };
    let all = Extremes::new(dice.iter());
    let is_ordinary = dice
        .iter()
        .all(|die| is_symmetric(die) && die.face_count() > width(die));
    let alike = |hands: Vec<Hand>| {
        let sums = hands.iter().map(|hand| all.sum(hand)).collect_vec();
        let order = sorted(hands.len(), &|a, b| sums[b].cmp(&sums[a]));
        let alike = order.chunk_by(|&a, &b| is_ordinary && sums[a] == sums[b]);
        let hand = |&index: &usize| hands[index].clone();
        alike
            .map(|alike| alike.iter().map(hand).collect())
            .collect()
    };
    for huge in huge_dice(dice) {
        let hands = first(places, &mut at_the_ceiling(draft, &huge))?;
        if hands.len() == places {
            return Ok(Some(alike(hands)));
        }
    }

    // Fewer hands than places have an r above `tie`, and the first of those at it fill the rest.
    let mut tie = all.lowest;
    if is_ordinary {
        let mut high = largest_sum(&all.end_sums, take).unwrap_or(tie);
        let mut middle = high - 1;
        while tie < high {
            match first(places, &mut all.hands_above(Some(middle), take))?.len() == places {
                true => tie = middle + 1,
                false => high = middle,
            }
            middle = (tie + high) >> 1;
        }
    } else {
        let theirs = largest_sum(&all.end_sums, dice.len() - take).unwrap_or(0);
        let all_can_win = all.end_sums.iter().sum::<i128>() - theirs > all.lowest;
        if all_can_win && choices(dice.len(), take) > places {
            return Ok(None);
        }
    }
    let mut hands = first(places + 1, &mut all.hands_above(Some(tie), take))?;
    let Some(free) = places.checked_sub(hands.len()) else {
        return Ok(None);
    };
    let tied = all.hands_above((tie > all.lowest).then_some(tie - 1), take);
    hands.extend(first(free, &mut tied.filter(|hand| all.sum(hand) <= tie))?);
    Ok(Some(alike(hands)))
}

/// No dice, and then each set of the widest in which every die is wider than all the rest together.
fn huge_dice(dice: &[Die]) -> impl Iterator<Item = Vec<usize>> {
    let widest = sorted(dice.len(), &|a, b| width(&dice[b]).cmp(&width(&dice[a])));
    (0..dice.len().min(MAX_HUGE_DICE + 1)).filter_map(move |count| {
        let (huge, tiny) = widest.split_at(count);
        let faces = huge.iter().map(|&die| dice[die].face_count());
        let rest: u128 = tiny.iter().map(|&die| width(&dice[die])).sum();
        let are_huge = huge.iter().all(|&die| width(&dice[die]) > rest);
        (are_huge && faces.fold(1, u128::saturating_mul) <= MAX_HUGE_ROLLS).then(|| huge.to_vec())
    })
}

/// The hand with the highest end sums.
pub(super) fn highest_hand(draft: &Draft) -> Hand {
    let dice = draft.dice();
    let order = sorted(dice.len(), &|a, b| {
        end_sum(&dice[b]).cmp(&end_sum(&dice[a]))
    });
    hand_of(&order[..draft.take()], dice.len())
}

/// The hands that win as often as any could, in dictionary order.
///
/// Once the huge dice have their sides, some of their rolls lose whatever the tiny dice do. A hand
/// that wins all the other rolls has reached a ceiling. Without huge dice, these are the hands that
/// always win, or all hands if none ever does.
fn at_the_ceiling(draft: &Draft, huge: &[usize]) -> impl Iterator<Item = Hand> {
    let dice = draft.dice();
    let tiny = (0..dice.len()).filter(|die| !huge.contains(die));
    let tiny = Extremes::new(tiny.map(|die| &dice[die]));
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
            for die in (0..dice.len()).filter(|die| huge.contains(die)) {
                hand.insert(die, mine.contains(&die));
            }
            hand
        })
    });
    // A hand that takes an earlier die is the greater as a list of booleans.
    hands.kmerge_by(|a: &Hand, b: &Hand| a > b)
}

#[derive(Clone)]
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

    /// The r of a hand, or of its first few dice.
    fn sum(&self, hand: &[bool]) -> i128 {
        let mine = self.end_sums.iter().zip(hand).filter(|(_, mine)| **mine);
        mine.map(|(end_sum, _)| end_sum).sum()
    }

    /// The hands of `take` dice whose r is above the threshold, if there is one.
    fn hands_above(
        &self,
        threshold: Option<i128>,
        take: usize,
    ) -> impl Iterator<Item = Hand> + use<> {
        let all = self.clone();
        dictionary(all.end_sums.len(), move |chosen| {
            let left = take.checked_sub(size(chosen));
            let rest = left.and_then(|left| largest_sum(&all.end_sums[chosen.len()..], left));
            rest.is_some_and(|rest| Some(all.sum(chosen) + rest) > threshold)
        })
    }
}

pub(super) fn end_sum(die: &Die) -> i128 {
    i128::from(die.lowest()) + i128::from(die.highest())
}

fn width(die: &Die) -> u128 {
    die.highest().abs_diff(die.lowest()).into()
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
