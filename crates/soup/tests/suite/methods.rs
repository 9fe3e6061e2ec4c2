//! Each fast method on a race that needs it, held against the rules on the chain.

use std::sync::{Arc, Mutex};

use fastrand::Rng;
use itertools::Itertools;
use oddsmith_soup::{
    Budget, CoreError, Die, Error, Exact, Floating, Menu, Modular, Outcome, Pot, Race, Serving,
    UBig, Watch,
    chain::{self, Chain},
};
use oddsmith_tests::plain::assert_close;

use super::{COIN, MIXED, PRIME, any_menu, race};

fn duel(hit_points: [u64; 2], faces: [std::ops::RangeInclusive<i64>; 2]) -> Race {
    let [a, b] = faces.map(|faces| Die::uniform(faces).unwrap());
    Race::new(
        hit_points[0],
        hit_points[1],
        Menu::independent(&a, &b).unwrap(),
    )
    .unwrap()
}

/// Asks a question, and tells which method had the last word.
fn answered_by<T>(race: &Race, ask: impl FnOnce(Race) -> Result<T, Error>) -> (T, String) {
    let last = Arc::new(Mutex::new(String::new()));
    let heard = last.clone();
    let watch = Watch::default().on_method(move |name| *heard.lock().unwrap() = name.into());
    let answer = ask(race.clone().with_watch(watch)).unwrap();
    (answer, last.lock().unwrap().clone())
}

#[test]
fn each_method_answers_its_race_as_the_rules_do() {
    let common = UBig::from(10u8).pow(30);
    let rare = Menu::new([
        Serving::new(2, 0, &common),
        Serving::new(0, 2, &common),
        Serving::new(1, 1, 1),
    ]);
    for (method, race) in [
        ("recurrence", race(300, 310, &COIN)),
        (
            "inversion of a power",
            race(3000, 3100, &[(7, 0, 3), (5, 2, 1), (2, 5, 4), (1, 6, 2)]),
        ),
        (
            "inversion by the count of the rarest serving",
            Race::new(4000, 4000, rare.unwrap()).unwrap(),
        ),
        ("inversion", race(500, 450, &MIXED)),
        ("table", race(40, 30, &MIXED)),
        ("two dice, cut short", duel([60, 70], [0..=20, 1..=19])),
        ("two dice", duel([20, 400], [0..=20, 1..=20])),
        (
            "chain",
            race(
                1_000_000,
                1_000_000,
                &[(100_003, 7, 1), (5, 99_991, 1), (50_000, 60_001, 1)],
            ),
        ),
    ] {
        let (odds, used) = answered_by(&race, |race| race.odds(Floating));
        assert_eq!(used, method);
        let rules = race.rules().unwrap();
        let truth = chain::odds(
            &rules.map_outcomes(|(outcome, _)| outcome),
            Floating,
            &Watch::default(),
        )
        .unwrap();
        for (found, outcome) in [
            (odds.a_first, Outcome::AFirst),
            (odds.tie, Outcome::Tie),
            (odds.b_first, Outcome::BFirst),
        ] {
            assert_close(
                found.value(),
                &truth.chance(&outcome).unwrap().value().to_string(),
            );
        }
    }
}

#[test]
fn every_answer_is_that_of_the_rules_whoever_is_drained_first() -> Result<(), Error> {
    let (mut rng, watch, modular) = (Rng::with_seed(9), Watch::default(), Modular::new(PRIME)?);
    let mut methods = Vec::new();
    for round in 0..300 {
        let mut race = Race::new(rng.u64(..25), rng.u64(..25), any_menu(&mut rng).0)?;
        if let Some(pot) = rng.choice([None, Some(Pot::A), Some(Pot::B)]).flatten() {
            race = race.with_first(pot);
        }
        let rules = race.rules()?;
        let truth = chain::odds(&rules, modular, &watch)?;
        let odds = race.odds(modular)?;
        for (found, outcome) in [(odds.a_first, Outcome::AFirst), (odds.tie, Outcome::Tie)] {
            assert_eq!(
                found,
                truth.chance_that(|ending| ending.0 == outcome)?,
                "{race:?}"
            );
        }
        assert_eq!(race.mean_turns(modular)?, truth.mean_turns()?, "{race:?}");
        let (left, method) = answered_by(&race, |race| race.left(modular));
        let amounts = truth
            .chances()?
            .into_iter()
            .map(|((_, left), _)| left)
            .filter(|&left| left > 0);
        itertools::assert_equal(left.iter().map(|row| row.left), amounts.sorted().dedup());
        for row in left {
            assert_eq!(
                row.a,
                truth.chance(&(Outcome::BFirst, row.left))?,
                "{race:?}"
            );
            assert_eq!(
                row.b,
                truth.chance(&(Outcome::AFirst, row.left))?,
                "{race:?}"
            );
        }
        methods.push(method);
        if race.menu().dice().is_some() && round < 100 {
            let truth = chain::turns(&rules.map_outcomes(|(outcome, _)| outcome), modular, &watch)?;
            let truth = truth.rows.iter().map(|row| {
                (
                    row.turn,
                    row.chance(&Outcome::AFirst),
                    row.chance(&Outcome::Tie),
                )
            });
            itertools::assert_equal(
                race.turns(modular)?
                    .rows
                    .iter()
                    .map(|row| (row.turn, row.a_first, row.tie)),
                truth,
            );
        }
    }
    itertools::assert_equal(
        methods.iter().sorted().dedup(),
        ["chain", "table", "two dice"],
    );
    Ok(())
}

#[test]
fn two_dice_by_turn_are_followed_alone_unless_they_are_sparse() -> Result<(), Error> {
    // The table comes before the mean, and the chain after a refusal.
    let uses_chain = |race: Race| {
        let (sender, names) = std::sync::mpsc::channel();
        let watch = Watch::default().on_method(move |name| sender.send(name.to_owned()).unwrap());
        race.with_watch(watch).turns(Floating).unwrap();
        assert_eq!(names.recv().unwrap(), "two dice by turn");
        names.recv().unwrap() == "chain"
    };
    let far_apart = Die::from_faces([300_000_000_001, 499_999_999_999])?;
    let sparse = Race::new(1 << 40, 1 << 40, Menu::independent(&far_apart, &far_apart)?)?;
    assert!(!uses_chain(duel([30, 30], [0..=6, 1..=6])));
    assert!(uses_chain(sparse));
    Ok(())
}

#[test]
fn dice_with_too_many_pairs_to_list_are_answered() -> Result<(), Error> {
    // A's first roll is its last, and B outlasts it unless it shows 2000.
    let lopsided = duel([1, 2000], [1..=2000, 1..=2000]).odds(Exact)?;
    assert_eq!(lopsided.tie.to_string(), "1/2000");
    let even = duel([2000, 2000], [1..=2000, 1..=2000]).odds(Modular::new(PRIME)?)?;
    assert_eq!(
        (even.a_first, even.score),
        (even.b_first, PRIME.div_ceil(2))
    );
    Ok(())
}

#[test]
fn faces_that_a_cut_leaves_out_change_no_digit() -> Result<(), Error> {
    let halving =
        Die::from_weights((1..=200).map(|face| (face, UBig::ONE << (200 - face as usize))))?;
    let race = Race::new(200, 30, Menu::independent(&halving, &Die::uniform(1..=3)?)?)?;
    let (mean, method) = answered_by(&race, |race| race.mean_turns(Floating));
    assert_eq!(method, "two dice, cut short");
    let truth = chain::odds(&race.rules()?, Floating, &Watch::default())?
        .mean_turns()?
        .to_f64();
    assert!((mean.to_f64() / truth - 1.0).abs() < 1e-13);
    Ok(())
}

#[test]
fn a_callers_budget_refuses_before_the_work() {
    let watch = Watch::default().with_budget(Budget {
        work: 1000,
        ..Budget::default()
    });
    for race in [race(2000, 2000, &MIXED), duel([500, 500], [1..=20, 1..=20])] {
        assert_eq!(
            race.with_watch(watch.clone()).odds(Floating),
            Err(CoreError::OverBudget("work").into())
        );
    }
}

#[test]
fn a_negative_weight_is_refused() {
    assert_eq!(
        Menu::new([Serving::new(1, 0, -1)]),
        Err(CoreError::NegativeWeight.into())
    );
}

#[cfg(feature = "serde")]
#[test]
fn questions_and_answers_survive_json() -> Result<(), Box<dyn std::error::Error>> {
    use serde_json::{from_str, to_string};

    for race in [
        race(2000, 9, &MIXED),
        duel([20, 18], [0..=8, 1..=6]).with_first(Pot::B),
    ] {
        let answers = (
            race.odds(Floating)?,
            race.left(Floating)?,
            race.turns(Exact)?,
            race,
        );
        assert_eq!(answers, from_str(&to_string(&answers)?)?);
    }
    let idle = r#"{"amounts":[1,1],"menu":{"servings":[{"a":0,"b":0,"weight":"1"}]},"first":null}"#;
    assert!(
        from_str::<Race>(idle)
            .unwrap_err()
            .to_string()
            .contains("never ends")
    );
    Ok(())
}
