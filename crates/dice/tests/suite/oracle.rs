//! Ranks picks by trying them all.

use std::{cmp::Reverse, collections::BTreeMap, rc::Rc};

use itertools::Itertools;
use oddsmith_core::UBig;

/// Faces or totals with their numbers of rolls.
pub(crate) type Weights = Vec<(i64, UBig)>;

/// A pick's indices, and its wins, draws and losses.
pub(crate) type Row = (Vec<usize>, [UBig; 3]);

/// Gives each face one roll.
pub(crate) fn unweighted(dice: &[Vec<i64>]) -> Vec<Weights> {
    dice.iter()
        .map(|faces| faces.iter().map(|&face| (face, UBig::ONE)).collect())
        .collect()
}

/// All picks of `take` dice, by wins and then in dictionary order.
pub(crate) fn ranking(dice: &[Weights], take: usize) -> Vec<Row> {
    ranked(dice, (0..dice.len()).combinations(take))
}

/// The first of [`ranking`], for many dice of which few differ: of equal dice the earlier are taken.
pub(crate) fn best_of_repeats(dice: &[Weights], take: usize) -> Row {
    let kinds = (0..dice.len())
        .into_group_map_by(|&die| &dice[die])
        .into_values();
    let prefixes = kinds.map(|kind| (0..=kind.len()).map(move |count| kind[..count].to_vec()));
    let picks = prefixes
        .multi_cartesian_product()
        .map(|parts| parts.concat().into_iter().sorted().collect_vec());
    ranked(dice, picks.filter(|pick| pick.len() == take)).swap_remove(0)
}

fn ranked(dice: &[Weights], picks: impl Iterator<Item = Vec<usize>>) -> Vec<Row> {
    // Equal dice go by the index of the first, so that their sums are made once.
    let first = |die| dice.iter().position(|other| other == die).unwrap();
    let kinds = dice.iter().map(first).collect_vec();
    let mut sums = BTreeMap::from([(Vec::new(), Rc::new(vec![(0, UBig::ONE)]))]);
    let rows = picks.map(|pick| {
        let [mine, theirs] = [true, false].map(|side| {
            let side = (0..dice.len()).filter(|die| pick.contains(die) == side);
            let side = side.map(|die| kinds[die]).sorted().collect_vec();
            sum(dice, &side, &mut sums)
        });
        (pick, versus(&mine, &theirs))
    });
    rows.sorted_by_cached_key(|(pick, [wins, ..])| (Reverse(wins.clone()), pick.clone()))
        .collect()
}

fn sum(
    dice: &[Weights],
    side: &[usize],
    known: &mut BTreeMap<Vec<usize>, Rc<Weights>>,
) -> Rc<Weights> {
    if let Some(sum) = known.get(side) {
        return sum.clone();
    }
    let mut totals = BTreeMap::<i64, UBig>::new();
    for (total, rolls) in sum(dice, &side[1..], known).iter() {
        for (face, weight) in &dice[side[0]] {
            *totals.entry(total + face).or_default() += rolls * weight;
        }
    }
    let totals: Rc<Weights> = Rc::new(totals.into_iter().collect());
    known.insert(side.to_vec(), totals.clone());
    totals
}

/// The wins, draws and losses of one ascending list of distinct totals against another.
pub(crate) fn versus(mine: &Weights, theirs: &Weights) -> [UBig; 3] {
    let beats = |a: &Weights, b: &Weights| {
        let (mut lower, mut below, mut wins) = (b.iter().peekable(), UBig::ZERO, UBig::ZERO);
        for (total, rolls) in a {
            below += lower
                .peeking_take_while(|(other, _)| other < total)
                .map(|(_, rolls)| rolls)
                .sum::<UBig>();
            wins += rolls * &below;
        }
        wins
    };
    let [my_rolls, their_rolls] =
        [mine, theirs].map(|side| side.iter().map(|(_, rolls)| rolls).sum::<UBig>());
    let (wins, losses) = (beats(mine, theirs), beats(theirs, mine));
    [
        wins.clone(),
        my_rolls * their_rolls - wins - &losses,
        losses,
    ]
}

/// The wins of one pick, from a plain histogram of the lead. The rolls must fit 128 bits.
pub(crate) fn wins(dice: &[Vec<i64>], pick: &[usize]) -> u128 {
    let (mut lowest, mut rolls) = (0, vec![1u128]);
    for (die, faces) in dice.iter().enumerate() {
        let sign = if pick.contains(&die) { 1 } else { -1 };
        let faces = faces.iter().map(|face| sign * face).sorted().collect_vec();
        let mut next = vec![0; rolls.len() + (faces[faces.len() - 1] - faces[0]) as usize];
        for face in &faces {
            for (sum, rolls) in next[(face - faces[0]) as usize..].iter_mut().zip(&rolls) {
                *sum += rolls;
            }
        }
        (lowest, rolls) = (lowest + faces[0], next);
    }
    rolls.iter().skip((1 - lowest).max(0) as usize).sum()
}
