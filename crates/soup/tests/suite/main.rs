//! Races against their oracles and against published answers.

mod families;
mod methods;
mod oracle;
mod tables;
mod until;

use std::ops::ControlFlow;

use dashu_ratio::RBig;
use fastrand::Rng;
use itertools::iproduct;
use oddsmith_core::UBig;
use oddsmith_soup::{
    CoreError, Die, Error, Exact, Floating, Menu, Modular, Race, Real, Serving, Watch, limits,
    soup_servings,
};
use oddsmith_tests::{
    plain::{Long, assert_close, error_of_outcomes, fraction, residue},
    survey::assert_promises,
};

use crate::families::{FAMILIES, awkward, one_total, ordinary};

const PRIME: u64 = 998_244_353;
const MIXED: [(u64, u64, u64); 4] = [(3, 0, 2), (1, 1, 3), (0, 2, 2), (2, 3, 1)];
const COIN: [(u64, u64, u64); 2] = [(1, 0, 1), (0, 1, 1)];

fn servings(steps: &[(u64, u64, u64)]) -> Vec<Serving> {
    steps
        .iter()
        .map(|&(a, b, weight)| Serving::new(a, b, weight))
        .collect()
}

fn race(a: u64, b: u64, steps: &[(u64, u64, u64)]) -> Race {
    Race::new(a, b, Menu::new(servings(steps)).unwrap()).unwrap()
}

/// A menu of one of the kinds, with the same servings written out.
fn any_menu(rng: &mut Rng) -> (Menu, Vec<Serving>) {
    if rng.u8(..4) > 0 {
        let servings = [ordinary, one_total, awkward][rng.usize(..3)](rng);
        return (Menu::new(servings.clone()).unwrap(), servings);
    }
    let [a, b] = [(); 2]
        .map(|()| Die::from_faces([rng.i64(1..9), rng.i64(0..3), rng.i64(0..6), 2]).unwrap());
    let pairs = iproduct!(a.faces(), b.faces())
        .map(|(a, b)| Serving::new(a.0 as u64, b.0 as u64, a.1 * b.1));
    (Menu::independent(&a, &b).unwrap(), pairs.collect())
}

#[test]
fn floating_answers_keep_their_promise() {
    assert_promises(&FAMILIES, 100);
}

#[test]
fn the_statements_examples() {
    assert_eq!([0, 50, 100].map(soup_servings), [0.5, 0.625, 0.71875]);
}

#[test]
fn the_judges_function_on_every_small_input_and_across_its_switch() {
    for n in (0..=2000)
        .step_by(25)
        .chain([1, 26, 16_800, 16_801, 25_000, 25_001])
    {
        let score = Race::new(n, n, Menu::classic())
            .unwrap()
            .odds(Exact)
            .unwrap()
            .score;
        assert!(
            (soup_servings(n) - score.to_real().to_f64()).abs() < 1e-15,
            "{n}"
        );
    }
    assert_eq!(
        [16_800, 16_801, u64::MAX].map(|n| soup_servings(n) == 1.0),
        [false, true, true]
    );
}

#[test]
fn exact_and_modular_odds_are_the_oracles() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..400 {
        let ((menu, servings), a, b) = (any_menu(&mut rng), rng.u64(..14), rng.u64(..14));
        let [a_first, tie, b_first, _] = oracle::race::<RBig>(a, b, &servings);
        let truth = [&a_first + &tie / RBig::from(2), a_first, tie, b_first];
        let race = Race::new(a, b, menu).unwrap();
        let odds = race.odds(Exact).unwrap();
        assert_eq!(
            [odds.score, odds.a_first, odds.tie, odds.b_first],
            truth.each_ref().map(fraction),
            "{race:?}"
        );
        let odds = race.odds(Modular::new(PRIME).unwrap()).unwrap();
        assert_eq!(
            [odds.score, odds.a_first, odds.tie, odds.b_first],
            truth.map(|chance| residue(&chance, PRIME)),
            "{race:?}"
        );
    }
}

#[test]
fn the_arithmetics_agree_where_they_take_different_methods() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..30 {
        let ((menu, servings), a, b) = (any_menu(&mut rng), rng.u64(60..120), rng.u64(60..120));
        let race = Race::new(a, b, menu).unwrap();
        let (exact, floating) = (race.odds(Exact).unwrap(), race.odds(Floating).unwrap());
        let [a_first, tie, b_first, _] = oracle::race::<Long>(a, b, &servings);
        assert!(
            error_of_outcomes(
                [floating.a_first, floating.tie, floating.b_first],
                [a_first, tie, b_first]
            ) < 1e-12,
            "{race:?}"
        );
        assert!(
            tie.error_of(exact.tie.to_real())
                .max(a_first.error_of(exact.a_first.to_real()))
                < 1e-15,
            "{race:?}"
        );
        let tie = RBig::from_parts(
            exact.tie.numerator().clone(),
            exact.tie.denominator().clone(),
        );
        assert_eq!(
            race.odds(Modular::new(PRIME).unwrap()).unwrap().tie,
            residue(&tie, PRIME),
            "{race:?}"
        );
    }
}

#[test]
fn races_past_any_table() {
    let odds = Race::new(1_000_000_000, 1_000_000_000, Menu::classic())
        .unwrap()
        .odds(Floating)
        .unwrap();
    assert_close(odds.tie.value(), "8.84445503555356e-889332");
    assert_close(odds.score.complement(), "2.48935640756496e-889331");
    let a_first = |a, b, steps: &[_]| race(a, b, steps).odds(Floating).unwrap().a_first.value();
    assert_close(
        a_first(1_000_000_000, 1_000_000_001, &COIN),
        "0.50000892062058",
    );
    assert_close(a_first(1_000_000, 850_000, &MIXED), "6.99750880101473e-355");
    assert_close(
        a_first(1_000_000_000, 909_080_000, &MIXED),
        "0.408218936061899",
    );
    assert_close(
        a_first(1_000_000, 714_000, &[(1, 1, 2), (1, 3, 1), (2, 0, 2)]),
        "0.402767964025545",
    );
    // Both pots lose the same, and the overshoot settles to 0 or 1 as 2 : 1.
    assert_close(
        a_first(1_000_000_000, 1_000_000_001, &[(1, 1, 1), (2, 2, 1)]),
        "0.666666666666667",
    );
}

#[test]
fn the_impossible_is_exactly_zero_past_any_table() {
    let odds = |a, b, steps: &[_]| race(a, b, steps).odds(Floating).unwrap();
    let tied_by_parity = [(1, 1, 1), (2, 0, 1), (0, 4, 1)];
    assert!(
        odds(1_000_000, 1_000_001, &tied_by_parity)
            .tie
            .is_impossible()
    );
    assert!(
        !odds(1_000_000, 1_000_000, &tied_by_parity)
            .tie
            .is_impossible()
    );
    assert!(
        odds(1_000_000, 3_000_001, &[(1, 1, 1), (2, 1, 1), (1, 3, 1)])
            .a_first
            .is_certain()
    );
    assert!(
        odds(u64::MAX, 1, &[(1, 0, 1), (2, 0, 1)])
            .a_first
            .is_certain()
    );
}

#[test]
fn an_outcome_that_only_one_course_leads_to_is_found_past_any_table() {
    // Only (1, 1) again and again keeps B level with A.
    let odds = race(1_000_000_000, 1_000_000_000, &[(1, 1, 1), (3, 0, 1)])
        .odds(Floating)
        .unwrap();
    assert_close(
        odds.tie.value(),
        &Real::from(0.5).pow(1_000_000_000).to_string(),
    );
    assert!(odds.b_first.is_impossible());
}

/// Sample 3 of AtCoder's ABC 298 E, "Unfair Sugoroku", whose answer is 1 − `b_first`.
#[test]
fn a_duel_modulo_a_prime() {
    let d10 = Die::uniform(1..=10).unwrap();
    let odds = Race::new(99, 99, Menu::independent(&d10, &d10).unwrap())
        .unwrap()
        .odds(Modular::new(PRIME).unwrap());
    assert_eq!(odds.unwrap().b_first, 734_166_540);
}

#[test]
fn a_small_prime_that_only_the_recurrence_divides_by_is_no_obstacle() {
    let [a_first, ..] = oracle::race::<RBig>(40, 40, &servings(&COIN));
    assert_eq!(
        race(40, 40, &COIN)
            .odds(Modular::new(7).unwrap())
            .unwrap()
            .a_first,
        residue(&a_first, 7)
    );
}

#[test]
fn bad_races_are_refused() {
    assert_eq!(Menu::new(servings(&[(1, 0, 0)])), Err(Error::EmptyMenu));
    let d6 = Die::uniform(1..=6).unwrap();
    assert_eq!(
        Menu::independent(&d6, &Die::uniform(-1..=4).unwrap()),
        Err(Error::NegativeStep(-1))
    );
    let idle = Menu::new(servings(&[(0, 0, 1), (1, 1, 0)])).unwrap();
    assert_eq!(Race::new(3, 3, idle.clone()), Err(Error::NeverEnds));
    assert!(
        Race::new(0, 3, idle)
            .unwrap()
            .odds(Floating)
            .unwrap()
            .a_first
            .is_certain()
    );
    let huge = race(1_000_000_000, 1_000_000_000, &COIN);
    assert_eq!(
        huge.odds(Exact),
        Err(CoreError::PastLimit(&limits::MAX_EXACT_BITS).into())
    );
    assert_eq!(
        huge.left(Floating),
        Err(CoreError::PastLimit(&limits::MAX_WORK).into())
    );
    assert_eq!(
        race(u64::MAX, u64::MAX, &MIXED).odds(Floating),
        Err(Error::OutOfReach)
    );
    assert_eq!(
        race(5, 5, &COIN).odds(Modular::new(2).unwrap()),
        Err(CoreError::NotInvertible(2).into())
    );
}

/// Inversion holds numbers for each place that one step spans, which here would be gigabytes.
#[test]
fn a_huge_serving_is_refused_before_the_memory_is_taken() {
    let vast = race(100_000_000, 100_000_000, &[(3, 9, 1), (u64::MAX, 9, 1)]);
    assert_eq!(vast.odds(Floating), Err(Error::OutOfReach));
}

#[test]
fn long_work_can_be_cancelled() {
    let race = race(2000, 2000, &MIXED).with_watch(Watch::new(|_| ControlFlow::Break(())));
    assert_eq!(race.odds(Floating), Err(CoreError::Cancelled.into()));
    assert_eq!(race.turns(Floating), Err(CoreError::Cancelled.into()));
}

/// A tie needs the rare serving on the last turn and once before, and otherwise as many of each.
#[test]
fn one_total_keeps_an_outcome_that_needs_a_very_rare_serving() {
    let weight = UBig::from(10u8).pow(30);
    let servings = [
        Serving::new(2, 0, weight.clone()),
        Serving::new(0, 2, weight),
        Serving::new(1, 1, 1u8),
    ];
    let race = Race::new(1_000_000_000, 1_000_000_000, Menu::new(servings).unwrap()).unwrap();
    let (rare, each) = (0.5e-30, 5e8 - 1.0);
    let level = (1.0 - 1.0 / (8.0 * each)) / (std::f64::consts::PI * each).sqrt();
    let tie = rare * rare * (1e9 - 1.0) * level;
    assert_close(
        race.odds(Floating).unwrap().tie.value(),
        &format!("{tie:e}"),
    );
}

#[test]
#[ignore = "the long run of `cargo xtask accuracy`"]
fn survey() {
    oddsmith_tests::survey::print_table("soup", &FAMILIES);
}
