//! Counts for dice whose faces lie so far apart that few rolls share a total.
//!
//! Ten six-faced dice have 6·10^7 such totals, too many to hold. So a side is kept as a short list
//! plus a long one, and the line of totals is halved until a piece holds few enough to write out and
//! sort.

use oddsmith_core::{Die, UBig};

use super::both;
use crate::{Counts, Error, clock::Clock, order::sorted};

const MAX_PIECE: u64 = 1 << 17;
/// The short list has at most so many totals.
const MAX_SHORT: u128 = 1500;
/// The first few halvings each start a thread.
const THREADED_HALVINGS: u32 = 4;

/// A total and its rolls.
type Term = (i64, u64);

/// The totals of one side in a piece: each of the short list, with its stretch of the long one.
type Stretches<'a> = Vec<(Term, &'a [Term])>;

/// The work and the bytes for one side, which are infinite unless its rolls fit a word.
pub(super) fn cost(dice: &[Die]) -> [f64; 2] {
    let times = |rolls: u64, die: &Die| rolls.checked_mul(die.total_weight().try_into().ok()?);
    if dice.iter().try_fold(1, times).is_none() {
        return [f64::INFINITY; 2];
    }
    let totals = |dice: &[Die]| -> f64 { dice.iter().map(|die| die.face_count() as f64).product() };
    let (_, long) = split(dice);
    [30.0 * (200.0 + totals(dice)), 128.0 * totals(&long)]
}

pub(super) fn count(sides: &[Vec<Die>; 2], clock: &Clock) -> Result<Counts, Error> {
    let list = |dice: &[Die]| -> Result<Vec<Term>, Error> {
        let mut list = Vec::new();
        for (total, rolls) in Die::sum(dice)?.faces() {
            list.push((total, u64::try_from(rolls).unwrap_or(u64::MAX)));
        }
        Ok(list)
    };
    let (mine, theirs) = (split(&sides[0]), split(&sides[1]));
    let longs = [list(&mine.1)?, list(&theirs.1)?];
    let mut sides = [Vec::new(), Vec::new()];
    for (side, short) in [mine.0, theirs.0].iter().enumerate() {
        for start in list(short)? {
            sides[side].push((start, &longs[side][..]));
        }
    }
    let Tally { rolls, wins, draws } = tally(&sides, 0, clock)?;
    let rolls = UBig::from(rolls[0]) * rolls[1];
    Ok(Counts::among(rolls, wins.into(), draws.into()))
}

/// The dice of the short list, and those of the long one.
fn split(dice: &[Die]) -> (Vec<Die>, Vec<Die>) {
    let faces = |die: usize| dice[die].face_count();
    let most = (0..dice.len()).map(faces).product::<u128>().isqrt();
    let (order, mut totals) = (sorted(dice.len(), &|a, b| faces(a).cmp(&faces(b))), 1);
    order.iter().map(|&die| dice[die].clone()).partition(|die| {
        totals *= die.face_count();
        totals <= most.min(MAX_SHORT)
    })
}

/// The counts among the totals of one piece.
struct Tally {
    /// Mine and theirs.
    rolls: [u64; 2],
    wins: u128,
    draws: u128,
}

fn tally(sides: &[Stretches<'_>; 2], halvings: u32, clock: &Clock) -> Result<Tally, Error> {
    clock.check()?;
    let (mut length, mut lowest, mut highest) = (0, i64::MAX, i64::MIN);
    for ((start, _), stretch) in sides[0].iter().chain(&sides[1]) {
        length += stretch.len() as u64;
        lowest = lowest.min(start + stretch[0].0);
        highest = highest.max(start + stretch[stretch.len() - 1].0);
    }
    if length <= MAX_PIECE {
        return Ok(merged(&entries(&sides[0]), &entries(&sides[1])));
    }
    let middle = lowest.wrapping_add_unsigned(lowest.abs_diff(highest) / 2);
    let mut pieces = <[[Stretches<'_>; 2]; 2]>::default();
    for (side, stretches) in sides.iter().enumerate() {
        for &(start, stretch) in stretches {
            let low = stretch.partition_point(|(total, _)| start.0 + total <= middle);
            let (low, high) = stretch.split_at(low);
            pieces[0][side].extend((!low.is_empty()).then_some((start, low)));
            pieces[1][side].extend((!high.is_empty()).then_some((start, high)));
        }
    }
    let [low, high] = both(halvings < THREADED_HALVINGS, &|half| {
        tally(&pieces[half], halvings + 1, clock)
    })?;
    Ok(Tally {
        rolls: [low.rolls[0] + high.rolls[0], low.rolls[1] + high.rolls[1]],
        wins: low.wins + high.wins + u128::from(high.rolls[0]) * u128::from(low.rolls[1]),
        draws: low.draws + high.draws,
    })
}

/// A side's totals in a piece, ascending.
fn entries(side: &Stretches<'_>) -> Vec<Term> {
    let mut entries = Vec::with_capacity(side.iter().map(|(_, stretch)| stretch.len()).sum());
    for &((start, factor), stretch) in side {
        let sum = |(total, rolls): &Term| (start + total, factor * rolls);
        entries.extend(stretch.iter().map(sum));
    }
    entries.sort_unstable_by_key(|entry| entry.0);
    entries
}

fn merged(mine: &[Term], theirs: &[Term]) -> Tally {
    let sum = |entries: &[Term]| entries.iter().map(|(_, rolls)| rolls).sum::<u64>();
    let (mut rest, mut below, mut wins, mut draws) = (theirs, 0, 0, 0);
    for same in mine.chunk_by(|a, b| a.0 == b.0) {
        let (total, rolls) = (same[0].0, u128::from(sum(same)));
        while let [(other, other_rolls), later @ ..] = rest
            && *other < total
        {
            (rest, below) = (later, below + other_rolls);
        }
        let equal = rest.iter().take_while(|(other, _)| *other == total).count();
        wins += rolls * u128::from(below);
        draws += rolls * u128::from(sum(&rest[..equal]));
    }
    let rolls = [sum(mine), sum(theirs)];
    Tally { rolls, wins, draws }
}
