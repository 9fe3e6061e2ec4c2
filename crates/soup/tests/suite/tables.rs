//! The tables by turn and of what is left.

use dashu_ratio::RBig;
use fastrand::Rng;
use itertools::Itertools;
use oddsmith_soup::{Arithmetic, Exact, Floating, Menu, Modular, Race};
use oddsmith_tests::plain::{assert_close, fraction, residue};

use super::{COIN, MIXED, PRIME, any_menu, oracle, race, servings};

fn assert_turns_match<A: Arithmetic>(
    race: &Race,
    truth: &[(u64, [RBig; 3])],
    arithmetic: A,
    own: impl Fn(&RBig) -> A::Chance,
) {
    let turns = race.turns(arithmetic).unwrap();
    let rows = turns
        .rows
        .into_iter()
        .map(|row| (row.turn, [row.a_first, row.tie, row.b_first]))
        .collect_vec();
    assert_eq!(
        rows,
        truth
            .iter()
            .map(|(turn, chances)| (*turn, chances.each_ref().map(&own)))
            .collect_vec(),
        "{race:?}"
    );
    let rest = truth
        .iter()
        .flat_map(|row| &row.1)
        .fold(RBig::ONE, |rest, chance| rest - chance);
    assert_eq!(turns.remaining, own(&rest));
}

#[test]
fn tables_by_turn_are_the_oracles_in_every_arithmetic() {
    let mut rng = Rng::with_seed(7);
    let long_steps = servings(&[
        (u64::MAX - 1, 1, 1),
        (1 << 62, 1 << 63, 2),
        (5, u64::MAX / 3, 1),
    ]);
    let drawn_games = servings(&[(1, 0, 2), (0, 1, 2), (0, 0, 1)]);
    let fixed = [(long_steps, u64::MAX), (drawn_games, 4)]
        .map(|(servings, n)| ((Menu::new(servings.clone()).unwrap(), servings), n, n));
    for ((menu, servings), a, b) in (0..60)
        .map(|_| (any_menu(&mut rng), rng.u64(..9), rng.u64(..9)))
        .chain(fixed)
    {
        let race = Race::new(a, b, menu).unwrap();
        let Some(floating) = race
            .turns(Floating)
            .ok()
            .filter(|turns| turns.rows.len() < 60)
        else {
            continue;
        };
        let endings =
            oracle::endings::<RBig>(a, b, &servings, floating.rows[floating.rows.len() - 1].turn);
        let row = |(turn, ended): (u64, &std::collections::BTreeMap<[u64; 2], RBig>)| {
            let chance = |empty| {
                ended
                    .iter()
                    .filter(|(pots, _)| pots.map(|pot| pot == 0) == empty)
                    .fold(RBig::ZERO, |sum, end| sum + end.1)
            };
            (!ended.is_empty()).then(|| {
                (
                    turn,
                    [[true, false], [true, true], [false, true]].map(chance),
                )
            })
        };
        let truth = (0..).zip(&endings).filter_map(row).collect_vec();
        assert_turns_match(&race, &truth, Exact, fraction);
        assert_turns_match(&race, &truth, Modular::new(PRIME).unwrap(), |chance| {
            residue(chance, PRIME)
        });
        assert!(floating.remaining.to_f64() < 1e-12);
        if a < 100 {
            assert_eq!(
                race.turns(Exact).unwrap().mean,
                fraction(&oracle::race::<RBig>(a, b, &servings)[3])
            );
        }
    }
}

#[test]
fn a_long_table_by_turn_sums_to_the_odds() {
    let race = race(220, 180, &MIXED);
    let ties: f64 = race
        .turns(Floating)
        .unwrap()
        .rows
        .iter()
        .map(|row| row.tie.to_f64())
        .sum();
    assert_close(ties.into(), &race.odds(Floating).unwrap().tie.to_string());
}

#[test]
fn what_is_left_counts_in_the_questions_own_units() {
    let (a, b, steps) = (13, 11, [(6, 0, 1), (4, 5, 1), (0, 10, 1)]);
    let endings = oracle::endings::<RBig>(a, b, &servings(&steps), 9);
    let chance = |pots| {
        fraction(
            &endings
                .iter()
                .filter_map(|ended| ended.get(&pots))
                .fold(RBig::ZERO, |sum, chance| sum + chance),
        )
    };
    let left = race(a, b, &steps).left(Exact).unwrap();
    assert_eq!(
        left.iter().map(|row| row.left).collect_vec(),
        [1, 3, 5, 6, 7, 9, 11, 13]
    );
    for row in left {
        assert_eq!([row.a, row.b], [[row.left, 0], [0, row.left]].map(chance));
    }
    let at_once = race(0, 5, &COIN).left(Floating).unwrap();
    assert!(at_once.len() == 1 && at_once[0].left == 5 && at_once[0].b.is_certain());
}
