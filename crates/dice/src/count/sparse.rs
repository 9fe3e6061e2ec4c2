//! Counts for dice whose faces lie so far apart that few rolls share a total.
//!
//! Ten six-faced dice have 6·10^7 such totals, too many to hold. So a side is kept as a short list
//! plus a long one, and the line of totals is halved until a piece holds few enough to write out and
//! sort. A piece that only one side reaches is never written out.

use itertools::Itertools;
use oddsmith_core::{Die, UBig};

use super::both;
use crate::{Counts, Error, clock::Clock, order::sorted};

const MAX_PIECE: usize = 1 << 17;
/// The short list has at most so many totals.
const MAX_SHORT: u128 = 1500;
/// The first few halvings each start a thread.
const THREADED_HALVINGS: u32 = 4;

/// A total and its rolls.
type Entry = (i64, u64);

/// The totals of one side in a piece: each of the short list, with its stretch of the long one.
type Stretches<'a> = Vec<(Entry, &'a [Entry])>;

/// The work and the bytes for one side, which are infinite unless its rolls fit a word.
pub(super) fn cost(dice: &[Die]) -> [f64; 2] {
    let times = |rolls: u64, die: &Die| rolls.checked_mul(die.total_weight().try_into().ok()?);
    if dice.iter().try_fold(1, times).is_none() {
        return [f64::INFINITY; 2];
    }
    let totals = |dice: Vec<&Die>| dice.iter().map(|die| die.face_count() as f64).product();
    let [short, long]: [f64; 2] = split(dice).map(totals);
    [30.0 * (200.0 + short * long), 128.0 * long]
}

pub(super) fn count(sides: &[Vec<Die>; 2], clock: &Clock) -> Result<Counts, Error> {
    let list = |dice: Vec<&Die>| -> Result<Vec<Entry>, Error> {
        let entry = |(total, rolls)| (total, u64::try_from(rolls).unwrap_or(u64::MAX));
        Ok(Die::sum(dice)?.faces().map(entry).collect())
    };
    let lists = sides.iter().flat_map(|side| split(side)).map(list);
    let lists: Vec<_> = lists.try_collect()?;
    let sides = [0, 2].map(|side| {
        let (short, long) = (&lists[side], &lists[side + 1][..]);
        short.iter().map(|&entry| (entry, long)).collect()
    });
    let Tally { rolls, wins, draws } = tally(&sides, 0, clock)?;
    Ok(Counts::among(
        UBig::from(rolls[0]) * rolls[1],
        wins.into(),
        draws.into(),
    ))
}

/// The dice of the short list, and those of the long one.
fn split(dice: &[Die]) -> [Vec<&Die>; 2] {
    let all: u128 = dice.iter().map(Die::face_count).product();
    let mut totals = 1;
    let order = sorted(dice.len(), &|a, b| {
        dice[a].face_count().cmp(&dice[b].face_count())
    });
    let (short, long) = order.iter().map(|&die| &dice[die]).partition(|die| {
        totals *= die.face_count();
        totals <= all.isqrt().min(MAX_SHORT)
    });
    [short, long]
}

#[derive(Default)]
struct Tally {
    /// Mine and theirs.
    rolls: [u64; 2],
    wins: u128,
    draws: u128,
}

fn tally(sides: &[Stretches<'_>; 2], halvings: u32, clock: &Clock) -> Result<Tally, Error> {
    clock.check()?;
    let all = || sides.iter().flatten();
    let length: u64 = all().map(|(_, stretch)| stretch.len() as u64).sum();
    if length <= MAX_PIECE as u64 {
        return Ok(merged(sides));
    } else if sides.iter().any(Vec::is_empty) {
        let rolls = sides
            .each_ref()
            .map(|side| entries(side).map(|(_, rolls)| rolls).sum());
        return Ok(Tally {
            rolls,
            ..Tally::default()
        });
    }
    let ends = all().flat_map(|((start, _), stretch)| {
        [start + stretch[0].0, start + stretch[stretch.len() - 1].0]
    });
    let (lowest, highest) = ends.minmax().into_option().unwrap_or_default();
    let middle = lowest.wrapping_add_unsigned(lowest.abs_diff(highest) / 2);
    let mut pieces = <[[Stretches<'_>; 2]; 2]>::default();
    for (side, stretches) in sides.iter().enumerate() {
        for &(start, stretch) in stretches {
            let (low, high) =
                stretch.split_at(stretch.partition_point(|(total, _)| start.0 + total <= middle));
            pieces[0][side].extend((!low.is_empty()).then_some((start, low)));
            pieces[1][side].extend((!high.is_empty()).then_some((start, high)));
        }
    }
    let [low, high] = both(halvings < THREADED_HALVINGS, |half| {
        tally(&pieces[half], halvings + 1, clock)
    });
    let (low, high) = (low?, high?);
    Ok(Tally {
        rolls: [0, 1].map(|side| low.rolls[side] + high.rolls[side]),
        wins: low.wins + high.wins + u128::from(high.rolls[0]) * u128::from(low.rolls[1]),
        draws: low.draws + high.draws,
    })
}

fn entries(stretches: &Stretches<'_>) -> impl Iterator<Item = Entry> {
    stretches.iter().flat_map(|&((start, factor), stretch)| {
        stretch
            .iter()
            .map(move |(total, rolls)| (start + total, factor * rolls))
    })
}

fn merged(sides: &[Stretches<'_>; 2]) -> Tally {
    let [mine, theirs] = sides.each_ref().map(|side| {
        let mut list = Vec::with_capacity(side.iter().map(|(_, stretch)| stretch.len()).sum());
        entries(side).for_each(|entry| list.push(entry));
        list.sort_unstable_by_key(|entry| entry.0);
        list
    });
    let sum = |entries: &[Entry]| entries.iter().map(|(_, rolls)| rolls).sum::<u64>();
    let mut tally = Tally {
        rolls: [sum(&mine), sum(&theirs)],
        ..Tally::default()
    };
    let (mut rest, mut below) = (&theirs[..], 0);
    for same in mine.chunk_by(|a, b| a.0 == b.0) {
        let (total, rolls) = (same[0].0, u128::from(sum(same)));
        while let [(other, other_rolls), later @ ..] = rest
            && *other < total
        {
            (rest, below) = (later, below + other_rolls);
        }
        let equal = rest.iter().take_while(|(other, _)| *other == total).count();
        tally.wins += rolls * u128::from(below);
        tally.draws += rolls * u128::from(sum(&rest[..equal]));
    }
    tally
}
