//! One round: the highest dice are compared in pairs, and the defender wins ties.

use std::{iter::zip, sync::OnceLock};

use itertools::{Itertools, iproduct};

/// The most dice that a side may roll.
pub const MAX_DICE: u64 = 6;

/// The attacker's and the defender's losses when they roll so many dice, with the rolls that give each.
pub(crate) fn losses(dice: [u64; 2]) -> impl Iterator<Item = ([u64; 2], u64)> {
    const SIZE: usize = MAX_DICE as usize;
    static COUNTS: [[OnceLock<Vec<u64>>; SIZE]; SIZE] =
        [const { [const { OnceLock::new() }; SIZE] }; SIZE];
    let (pairs, [attack, defend]) = (dice[0].min(dice[1]), dice.map(|dice| dice as usize));
    let counts = COUNTS[attack - 1][defend - 1].get_or_init(|| count(attack, defend));
    zip(0.., counts).map(move |(lost, &rolls)| ([lost, pairs - lost], rolls))
}

/// How many rolls cost the attacker no troop, one troop and so on.
fn count(attack: usize, defend: usize) -> Vec<u64> {
    let mut counts = vec![0; attack.min(defend) + 1];
    for ((mine, my_orders), (theirs, their_orders)) in iproduct!(&hands(attack), &hands(defend)) {
        let lost = zip(mine, theirs).filter(|(mine, theirs)| mine <= theirs);
        counts[lost.count()] += my_orders * their_orders;
    }
    counts
}

/// What so many dice can show, highest first, each with the number of orders in which it can fall.
fn hands(dice: usize) -> Vec<(Vec<u8>, u64)> {
    let factorial = |n: usize| (1..=n as u64).product::<u64>();
    let with_orders = |hand: Vec<u8>| {
        let alike = hand
            .chunk_by(PartialEq::eq)
            .map(|alike| factorial(alike.len()));
        let orders = factorial(dice) / alike.product::<u64>();
        (hand, orders)
    };
    (1..=6)
        .rev()
        .combinations_with_replacement(dice)
        .map(with_orders)
        .collect()
}
