//! Fixed sides: `versus`, `pairs` and `totals`.

use std::ops::ControlFlow;

use fastrand::Rng;
use itertools::Itertools;
use oddsmith_dice::{
    Budget, CoreError, Die, Exact, Floating, Modular, UBig, Watch, pairs, pairs_with_watch, totals,
    totals_with_watch, versus,
};
use oddsmith_tests::{bags, plain::assert_close};

use crate::{dice, families, oracle};

#[test]
fn versus_counts_overlapping_runs_face_by_face() {
    let rng = &mut Rng::with_seed(7);
    for _ in 0..500 {
        let sides = [(); 2].map(|()| {
            let faces =
                (rng.i64(-9..0)..rng.i64(1..9)).map(|face| (face, UBig::from(1 + rng.u8(..9) / 7)));
            faces.collect_vec()
        });
        let dice = families::dice(&sides);
        let counts = versus(&dice[0], &dice[1]).unwrap();
        assert_eq!(
            [counts.wins, counts.draws, counts.losses],
            oracle::versus(&sides[0], &sides[1])
        );
    }
}

/// Project Euler's problem 205 gives 0.5731441.
#[test]
fn fixed_sides_in_each_arithmetic() {
    let roll = |count, faces| Die::uniform(1..=faces).unwrap().repeated(count).unwrap();
    let counts = versus(&roll(9, 4), &roll(6, 6)).unwrap();
    assert_eq!(
        counts.odds(Exact).unwrap().win.to_string(),
        "48679795/84934656"
    );
    assert_eq!(
        counts.odds(Modular::new(101).unwrap()).unwrap().win * 84_934_656 % 101,
        48_679_795 % 101
    );
    let hopeless = versus(&roll(300, 4), &roll(200, 12))
        .unwrap()
        .odds(Floating)
        .unwrap();
    assert_close(hopeless.win.value(), "4.35861543386125e-27");
    assert_close(hopeless.loss.complement(), "5.4320473625807e-27");
    let rows = totals(&roll(1000, 6), Floating).unwrap();
    assert_close(rows[0].exactly.value(), "7.05910458616523e-779");
    let wide = totals(&Die::uniform(1..=300_000).unwrap(), Floating).unwrap();
    assert_eq!(wide[74_999].at_most.to_f64(), 0.25);
    assert_close(rows[5000].at_least.value(), "7.05910458616523e-779");
}

/// The dice of Bradley Efron and of James Grime.
#[test]
fn nontransitive_dice_have_a_cycle() {
    let efron = [
        [0, 0, 4, 4, 4, 4],
        [3; 6],
        [2, 2, 2, 2, 6, 6],
        [1, 1, 1, 5, 5, 5],
    ];
    assert_eq!(
        pairs(&dice(&efron)).unwrap().cycle(),
        Some(vec![0, 1, 2, 3])
    );
    let grime = [
        [2, 2, 2, 7, 7, 7],
        [1, 1, 6, 6, 6, 6],
        [0, 5, 5, 5, 5, 5],
        [4, 4, 4, 4, 4, 9],
        [3, 3, 3, 3, 8, 8],
    ];
    let pairs_of_grime = pairs(&dice(&grime)).unwrap();
    let cycle = pairs_of_grime.cycle().unwrap();
    assert!(cycle.len() >= 3);
    for (&die, &next) in cycle.iter().circular_tuple_windows() {
        let counts = &pairs_of_grime.rows()[die][next];
        assert!(counts.wins > counts.losses);
    }
    assert_eq!(
        pairs(&dice(&[[1, 2], [2, 3], [2, 3], [3, 4]]))
            .unwrap()
            .cycle(),
        None
    );
}

#[test]
fn the_odds_of_pairs_are_made_as_they_are_read() {
    let three = pairs(&dice(&[[2, 4, 9], [1, 6, 8], [3, 5, 7]])).unwrap();
    let wins = three.odds(Exact).unwrap().map(Result::unwrap);
    let wins = wins.map(|(die, against, odds)| format!("{die}>{against} {}", odds.win));
    assert_eq!(
        wins.format(", ").to_string(),
        "0>1 5/9, 0>2 4/9, 1>0 4/9, 1>2 5/9, 2>0 5/9, 2>1 4/9"
    );

    let faces = (0..1000).map(|die| [die, 2000 - die]).collect_vec();
    let thousand = pairs(&dice(&faces)).unwrap();
    let (.., odds) = thousand.odds(Exact).unwrap().next().unwrap().unwrap();
    assert_eq!(odds.win.to_string(), "1/2");
}

#[test]
fn pairs_and_totals_heed_the_watch() {
    let hundred = dice(&bags::random(&mut Rng::with_seed(1), 100));
    let thrifty = Watch::default().with_budget(Budget {
        work: 100_000,
        ..Budget::default()
    });
    let over = CoreError::OverBudget("work");
    assert_eq!(
        pairs_with_watch(&hundred, &thrifty),
        Err(over.clone().into())
    );
    let die = Die::uniform(1..=100_000).unwrap();
    assert_eq!(totals_with_watch(&die, Exact, &thrifty), Err(over.into()));
    let impatient = Watch::new(|_| ControlFlow::Break(()));
    assert_eq!(
        pairs_with_watch(&hundred, &impatient),
        Err(CoreError::Cancelled.into())
    );
}
