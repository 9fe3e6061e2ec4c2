//! Random dice notation with its meaning found by going through every roll, and random damage to
//! texts.

use std::collections::BTreeMap;

use fastrand::Rng;
use itertools::Itertools;

/// The total of each equally likely roll.
pub(crate) type Rolls = Vec<i64>;

/// More rolls than this are not gone through.
const MOST_ROLLS: usize = 20_000;

/// How many rolls give each total.
pub(crate) fn tally(rolls: &[i64]) -> BTreeMap<i64, usize> {
    rolls.iter().copied().counts().into_iter().collect()
}

/// Rolls `count` dice in every way, and adds those whose places in ascending order are `kept`.
pub(crate) fn pool(die: &[i64], count: usize, kept: std::ops::Range<usize>) -> Rolls {
    let rolls = (0..count)
        .map(|_| die.iter().copied())
        .multi_cartesian_product();
    rolls
        .map(|roll| {
            roll.into_iter().sorted().collect_vec()[kept.clone()]
                .iter()
                .sum()
        })
        .collect()
}

/// A die in notation with all its rolls, or `None` if it has too many.
pub(crate) fn expression(rng: &mut Rng, depth: u8) -> Option<(String, Rolls)> {
    let (text, rolls) = term(rng, depth)?;
    if depth == 0 || rng.bool() {
        return Some((text, rolls));
    }
    let (other_text, others) = expression(rng, depth - 1)?;
    let (symbol, sign) = rng.choice([("+", 1), (" - ", -1), ("−", -1)])?;
    (rolls.len() * others.len() <= MOST_ROLLS).then(|| {
        let sums = rolls
            .iter()
            .cartesian_product(&others)
            .map(|(a, b)| a + sign * b);
        (format!("{text}{symbol}({other_text})"), sums.collect())
    })
}

fn term(rng: &mut Rng, depth: u8) -> Option<(String, Rolls)> {
    let (text, die) = match rng.u8(..6) {
        0 => {
            let constant = rng.i64(0..20);
            return Some((constant.to_string(), vec![constant]));
        }
        1 => ("dF".to_owned(), vec![-1, 0, 1]),
        2 => {
            let scale = rng.choice([1, 1, 7, 1_000_000_007])?;
            let faces = (0..rng.u8(1..6))
                .map(|_| rng.i64(-3..6) * scale + rng.i64(0..2))
                .collect_vec();
            (format!("d{faces:?}"), faces)
        }
        3 if depth > 0 => mixture(rng, depth - 1)?,
        _ => {
            let sides = rng.i64(1..9);
            (format!("D{sides}"), (1..=sides).collect())
        }
    };
    let count = rng.usize(1..6);
    let (keep, drop) = (rng.usize(1..=count), rng.usize(0..count));
    let (rule, kept) = match rng.u8(..5) {
        0 => (format!("kh{keep}"), count - keep..count),
        1 => (format!("KL{keep}"), 0..keep),
        2 => (format!(" dh {drop}"), 0..count - drop),
        3 => (format!("dl{drop}"), drop..count),
        _ => (String::new(), 0..count),
    };
    let is_small = die.len().checked_pow(count as u32)? <= MOST_ROLLS;
    is_small.then(|| (format!("{count}{text}{rule}"), pool(&die, count, kept)))
}

/// Two dice with weights, in the fewest rolls that give each its share.
fn mixture(rng: &mut Rng, depth: u8) -> Option<(String, Rolls)> {
    let parts = [expression(rng, depth)?, expression(rng, depth)?];
    let weights = [rng.usize(1..5), rng.usize(1..5)];
    let parts = || parts.iter().zip(weights);
    let scale = (1..MOST_ROLLS / 8)
        .find(|scale| parts().all(|((_, rolls), weight)| weight * scale % rolls.len() == 0))?;
    let rolls =
        parts().flat_map(|((_, rolls), weight)| rolls.iter().copied().cycle().take(weight * scale));
    let entries = parts()
        .map(|((text, _), weight)| format!("{text}:{weight}"))
        .join(", ");
    Some((format!("d{{{entries}}}"), rolls.collect()))
}

/// A text with a few parts cut out, doubled or replaced by what parsers stumble over.
pub(crate) fn damaged(rng: &mut Rng, text: &str) -> String {
    const PIECES: &str = "d ( ) [ ] { } , ; : .. . - − + \" ' \n \r \t | # // % / e ^ _ = kh dl 0 1 9 \
        é ３ \u{1b} \0 Die 9223372036854775807 18446744073709551616 1e99999999";
    let pieces = PIECES.split(' ').chain([" "]).collect_vec();
    let mut letters = text.chars().collect_vec();
    for _ in 0..rng.u8(1..4) {
        let start = rng.usize(..=letters.len());
        let end = letters.len().min(start + rng.usize(..4));
        let new = match rng.u8(..4) {
            0 => Vec::new(),
            1 => letters[start..end].repeat(2),
            _ => pieces[rng.usize(..pieces.len())].chars().collect(),
        };
        letters.splice(start..end, new);
    }
    letters.into_iter().collect()
}
