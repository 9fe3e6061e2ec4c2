//! Counts for dice whose faces lie so far apart that few rolls share a total.
//!
//! Ten six-faced dice have 6·10^7 such totals, too many to hold. So a side is kept as a short list
//! plus a long one, and the line of totals is halved until a piece holds few enough to write out and
//! sort. A piece that only one side reaches is never written out.

use itertools::Itertools;
use oddsmith_core::{Die, UBig, ops::BitTest};

use crate::{Counts, Error, limits::MAX_BYTES};

const MOST_IN_A_PIECE: usize = 1 << 17;
/// The short list has about so many totals.
const SHORT_LIST: u128 = 1500;
const WORK_FOR_A_TOTAL: f64 = 30.0;
/// In the long list, and in the die that it is made from.
const BYTES_FOR_A_TOTAL: f64 = 64.0;

/// A total and its rolls.
type Entry = (i64, u64);

/// The totals of one side in a piece: each of the short list, with its stretch of the long one.
type Stretches<'a> = Vec<(Entry, &'a [Entry])>;

/// The work for one side, which is infinite if its rolls do not fit a word or its lists the memory.
pub(super) fn work(dice: &[&Die]) -> f64 {
    let bits: usize = dice
        .iter()
        .map(|die| (die.total_weight() - 1u8).bit_len())
        .sum();
    if bits >= 64 {
        return f64::INFINITY;
    }
    let [short, long] = split(dice).map(|dice| {
        dice.iter()
            .map(|die| die.face_count() as f64)
            .product::<f64>()
    });
    match MAX_BYTES.check(2.0 * BYTES_FOR_A_TOTAL * long) {
        Ok(()) => WORK_FOR_A_TOTAL * (200.0 + short * long),
        Err(_) => f64::INFINITY,
    }
}

pub(super) fn count(mine: &[&Die], theirs: &[&Die]) -> Result<Counts, Error> {
    let lists = [lists(mine)?, lists(theirs)?];
    let tally = tally(
        lists
            .each_ref()
            .map(|[short, long]| short.iter().map(|&entry| (entry, &long[..])).collect()),
    );
    Ok(Counts::among(
        UBig::from(tally.rolls[0]) * tally.rolls[1],
        tally.wins.into(),
        tally.draws.into(),
    ))
}

/// The dice of the short list, and those of the long one.
fn split<'a>(dice: &[&'a Die]) -> [Vec<&'a Die>; 2] {
    let mut dice = dice
        .iter()
        .copied()
        .sorted_by_key(|die| die.face_count())
        .collect_vec();
    let most = dice
        .iter()
        .map(|die| die.face_count())
        .product::<u128>()
        .isqrt()
        .min(SHORT_LIST);
    let totals = dice.iter().scan(1, |totals, die| {
        *totals *= die.face_count();
        Some(*totals)
    });
    let long = dice.split_off(totals.take_while(|&totals| totals <= most).count());
    [dice, long]
}

fn lists(dice: &[&Die]) -> Result<[Vec<Entry>; 2], Error> {
    let [short, long] = split(dice);
    let list = |dice: &[&Die]| -> Result<_, Error> {
        let entry = |(total, rolls)| (total, u64::try_from(rolls).unwrap_or(u64::MAX));
        Ok(Die::sum(dice.iter().copied())?.faces().map(entry).collect())
    };
    Ok([list(&short)?, list(&long)?])
}

#[derive(Default)]
struct Tally {
    /// Mine and theirs.
    rolls: [u64; 2],
    wins: u128,
    draws: u128,
}

fn tally(sides: [Stretches<'_>; 2]) -> Tally {
    let all = || sides.iter().flatten();
    let ends = all().flat_map(|((start, _), stretch)| {
        [start + stretch[0].0, start + stretch[stretch.len() - 1].0]
    });
    let (lowest, highest) = ends.minmax().into_option().unwrap_or_default();
    if sides.iter().any(Vec::is_empty) {
        let rolls = |side: Stretches<'_>| entries(&side).map(|(_, rolls)| rolls).sum();
        return Tally {
            rolls: sides.map(rolls),
            ..Tally::default()
        };
    }
    if lowest == highest
        || all().map(|(_, stretch)| stretch.len()).sum::<usize>() <= MOST_IN_A_PIECE
    {
        return merged(sides);
    }
    let middle = lowest.wrapping_add_unsigned(lowest.abs_diff(highest) / 2);
    let (mut lower, mut upper) = <([Stretches<'_>; 2], [Stretches<'_>; 2])>::default();
    for (side, stretches) in sides.into_iter().enumerate() {
        for (start, stretch) in stretches {
            let (low, high) =
                stretch.split_at(stretch.partition_point(|(total, _)| start.0 + total <= middle));
            lower[side].extend((!low.is_empty()).then_some((start, low)));
            upper[side].extend((!high.is_empty()).then_some((start, high)));
        }
    }
    let (low, high) = rayon::join(|| tally(lower), || tally(upper));
    Tally {
        rolls: [0, 1].map(|side| low.rolls[side] + high.rolls[side]),
        wins: low.wins + high.wins + u128::from(high.rolls[0]) * u128::from(low.rolls[1]),
        draws: low.draws + high.draws,
    }
}

fn entries(stretches: &Stretches<'_>) -> impl Iterator<Item = Entry> {
    stretches.iter().flat_map(|&((start, factor), stretch)| {
        stretch
            .iter()
            .map(move |(total, rolls)| (start + total, factor * rolls))
    })
}

fn merged(sides: [Stretches<'_>; 2]) -> Tally {
    let [mine, theirs] = sides.map(|side| {
        let mut sorted = Vec::with_capacity(side.iter().map(|(_, stretch)| stretch.len()).sum());
        entries(&side).for_each(|entry| sorted.push(entry));
        sorted.sort_unstable_by_key(|entry| entry.0);
        sorted.dedup_by(|next, kept| {
            next.0 == kept.0 && {
                kept.1 += next.1;
                true
            }
        });
        sorted
    });
    let (mut tally, mut passed) = (Tally::default(), 0);
    for &(total, rolls) in &mine {
        while let Some(&(other, other_rolls)) = theirs.get(passed)
            && other <= total
        {
            if other == total {
                tally.draws += u128::from(rolls) * u128::from(other_rolls);
                break;
            }
            tally.rolls[1] += other_rolls;
            passed += 1;
        }
        tally.wins += u128::from(rolls) * u128::from(tally.rolls[1]);
        tally.rolls[0] += rolls;
    }
    tally.rolls[1] += theirs[passed..].iter().map(|(_, rolls)| rolls).sum::<u64>();
    tally
}
