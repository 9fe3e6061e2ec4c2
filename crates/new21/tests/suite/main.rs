//! Drawing games against their oracles and against published answers.

mod extremes;
mod families;
mod methods;
mod oracle;
mod published;
mod refusals;

use dashu_ratio::RBig;
use fastrand::Rng;
use itertools::{Itertools, iproduct};
use oddsmith_core::UBig;
use oddsmith_new21::{Arithmetic, Die, Exact, Floating, Game, Modular, new21_game};
use oddsmith_tests::{
    plain::{Long, assert_close, fraction, residue},
    survey::{any_size, assert_promises},
};

use crate::{
    families::{FAMILIES, awkward, band, ordinary, worst_error},
    oracle::Rules,
};

const HUGE: u64 = 1_000_000_000_000_000_000;
const PRIME: u64 = 998_244_353;

fn rules(limit: u64, stop: u64, faces: impl IntoIterator<Item = (u64, u64)>) -> Rules {
    Rules {
        stop,
        limit,
        faces: faces
            .into_iter()
            .map(|(face, weight)| (face, weight.into()))
            .collect(),
        bust: UBig::ZERO,
    }
}

fn uniform(limit: u64, stop: u64, width: u64) -> Rules {
    rules(limit, stop, (1..=width).map(|face| (face, 1)))
}

fn pig(stop: u64) -> Game {
    Game::busting(stop, Die::uniform(1..=6).unwrap(), &[1]).unwrap()
}

fn assert_matches<A: Arithmetic<Value = <A as Arithmetic>::Chance>>(
    rules: &Rules,
    arithmetic: A,
    own: impl Fn(&RBig) -> A::Chance,
) {
    let truth = rules.by_table::<RBig>();
    let odds = rules.game().odds(arithmetic).unwrap();
    let wanted = [
        truth.chance(|total| total <= rules.limit),
        truth.chance(|total| total > rules.limit),
        truth.bust.clone(),
        truth.turns.clone(),
    ];
    assert_eq!(
        [odds.at_most, odds.above, odds.bust, odds.mean_turns],
        wanted.each_ref().map(&own),
        "{rules:?}"
    );

    let totals = rules.game().totals(arithmetic).unwrap();
    let rows = truth.totals.iter().map(|(&total, chance)| {
        (
            total,
            own(chance),
            own(&truth.chance(|other| other >= total)),
        )
    });
    assert_eq!(
        totals
            .rows
            .into_iter()
            .map(|row| (row.total, row.exactly, row.at_least))
            .collect_vec(),
        rows.collect_vec(),
        "{rules:?}"
    );
    let scores = truth
        .totals
        .range(..=rules.limit)
        .map(|(&total, chance)| chance * RBig::from(total));
    let score = own(&scores.fold(RBig::ZERO, |sum, score| sum + score));
    assert_eq!(totals.mean_score, score, "{rules:?}");
    assert_eq!(rules.game().mean_score(arithmetic), Ok(score), "{rules:?}");
}

fn assert_exact_and_modular(rules: &Rules) {
    assert_matches(rules, Exact, fraction);
    assert_matches(rules, Modular::new(PRIME).unwrap(), |number| {
        residue(number, PRIME)
    });
}

#[test]
fn floating_answers_keep_their_promise() {
    assert_promises(&FAMILIES, 200);
}

#[test]
fn the_judges_function_on_every_small_input_and_across_the_switch_to_the_limit() {
    // Powers come from a table up to a width of 32.
    let small = iproduct!(1..=12, 0..=240);
    for (width, stop) in small.chain(iproduct!([32, 33], [1, 31, 32, 33, 34, 100, 590])) {
        let truth = uniform(0, stop, width).by_table::<Long>();
        for n in stop.saturating_sub(1)..=stop + width {
            let found = new21_game(n, stop, width).unwrap();
            assert!(
                truth.chance(|total| total <= n).error_of(found.into()) < 1e-12,
                "{n} {stop} {width}"
            );
        }
    }
}

#[test]
fn exact_and_modular_answers_are_the_oracles() {
    let mut rng = Rng::with_seed(3);
    for round in 0..200 {
        let rules = match round % 5 {
            0 | 1 => ordinary(&mut rng, 12),
            2 | 3 => awkward(&mut rng, 30),
            _ => band(&mut rng, 40),
        };
        assert_exact_and_modular(&rules.stopping_at(any_size(&mut rng, 80) - 1, &mut rng));
    }
    // The closed form gives way to squaring as the stop grows.
    for (width, stop) in iproduct!([1, 2, 25], [1, 24, 25, 26, 51, 130, 400]) {
        assert_exact_and_modular(&uniform(stop + width / 2, stop, width));
    }
}

#[test]
fn few_long_steps_need_no_table() {
    let faces = [(HUGE / 7, 2), (HUGE / 5 + 1, 1), (3 * HUGE, 1)];
    let rules = rules(HUGE + HUGE / 9, HUGE, faces);
    assert_exact_and_modular(&rules);
    assert!(worst_error(&rules, &rules.by_table()).unwrap() < 1e-14);
}

#[test]
fn a_face_far_past_the_stop_ends_the_game_from_every_total() {
    for far in [500, 50_000_000, HUGE] {
        assert_exact_and_modular(&rules(
            far + 30,
            60,
            [(1, 2), (3, 1), (far, 1), (far + 1, 1)],
        ));
    }
}

#[test]
fn tables_by_turn_are_the_oracles_in_every_arithmetic() {
    let mut rng = Rng::with_seed(4);
    let mut games = (0..20)
        .map(|_| ordinary(&mut rng, 9).stopping_at(rng.u64(1..15), &mut rng))
        .collect_vec();
    // The last two are wide enough to be counted by inclusion and exclusion.
    games.extend([uniform(0, 40, 31), uniform(0, 30, 40), uniform(0, 66, 64)]);
    for rules in games {
        let game = rules.game();
        let (exact, modular) = (
            game.turns(Exact).unwrap(),
            game.turns(Modular::new(PRIME).unwrap()).unwrap(),
        );
        let turns = game
            .turns(Floating)
            .unwrap()
            .rows
            .iter()
            .map(|row| row.turn)
            .collect_vec();
        let truth = rules.by_turn::<RBig>(turns[turns.len() - 1]);
        let possible = (1..)
            .zip(&truth)
            .filter(|(_, [ended, _])| !ended.is_zero())
            .collect_vec();
        assert_eq!(turns, possible.iter().map(|row| row.0).collect_vec());
        for ((_, [ended, _]), (exact, modular)) in possible
            .into_iter()
            .zip_eq(exact.rows.iter().zip_eq(&modular.rows))
        {
            assert_eq!(
                (&exact.exactly, modular.exactly),
                (&fraction(ended), residue(ended, PRIME)),
                "{rules:?}"
            );
        }
        assert_eq!(exact.remaining, fraction(&truth[truth.len() - 1][1]));
        assert!(exact.remaining.to_real().to_f64() < 1e-12);
    }
}

#[test]
fn modular_answers_are_the_exact_ones_residues_at_contest_sizes() {
    for game in [
        Game::uniform(20_000, 10).unwrap(),
        Game::uniform(5000, 700).unwrap(),
        pig(5000),
    ] {
        let exact = game.odds(Exact).unwrap().mean_turns;
        let exact = RBig::from_parts(exact.numerator().clone(), exact.denominator().clone());
        assert_eq!(
            game.odds(Modular::new(PRIME).unwrap()).unwrap().mean_turns,
            residue(&exact, PRIME)
        );
    }
    // The closed form would divide by W + 1, but the answer does not.
    assert_matches(
        &uniform(150, 130, 100),
        Modular::new(101).unwrap(),
        |number| residue(number, 101),
    );
}

#[test]
#[ignore = "the long run of `cargo xtask accuracy`"]
fn survey() {
    oddsmith_tests::survey::print_table("new21", &FAMILIES);
}

#[test]
fn a_cut_table_has_the_same_rows_in_every_arithmetic() {
    // The face f has the chance 2^−f, up to a cap of 60. So has an overshoot of f − 1.
    let faces = (1..=60).map(|face| (face, 1 << (59 - face.min(59))));
    let game = rules(u64::MAX, 5, faces).game();
    let (floating, exact) = (
        game.cut_totals(Floating).unwrap(),
        game.cut_totals(Exact).unwrap(),
    );
    assert_eq!((floating.rows.len(), exact.rows.len()), (40, 40));
    assert_eq!(exact.remaining.to_string(), format!("1/{}", 1u64 << 40));
    assert_close(floating.mean_score, "6");
}

#[cfg(feature = "serde")]
#[test]
fn games_and_answers_are_saved_and_read_back() {
    fn round_trip<T>(value: &T)
    where
        T: serde::Serialize + serde::de::DeserializeOwned + PartialEq + std::fmt::Debug,
    {
        let json = serde_json::to_string(value).unwrap();
        assert_eq!(&serde_json::from_str::<T>(&json).unwrap(), value);
    }
    let game = pig(20).with_limit(22);
    round_trip(&game);
    round_trip(&game.odds(Floating).unwrap());
    round_trip(&game.totals(Exact).unwrap());
    round_trip(&game.turns(Modular::new(PRIME).unwrap()).unwrap());
    let bad = serde_json::to_string(&game)
        .unwrap()
        .replace(r#""busts":[1]"#, r#""busts":[7]"#);
    assert!(
        serde_json::from_str::<Game>(&bad)
            .unwrap_err()
            .to_string()
            .contains("no face 7")
    );
}
