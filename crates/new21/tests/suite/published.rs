//! Answers that others have published.

use itertools::Itertools;
use oddsmith_new21::{Exact, Floating, Game, Modular, new21_game};
use oddsmith_tests::plain::assert_close;

use crate::{HUGE, PRIME, pig, rules};

#[test]
fn the_statements_examples() {
    assert_eq!(new21_game(10, 1, 10), Ok(1.0));
    assert_close(new21_game(6, 1, 10).unwrap().into(), "0.6");
    assert_close(new21_game(21, 17, 10).unwrap().into(), "0.732777787068608");
}

#[test]
fn the_draws_of_the_widest_die_have_the_mean_e() {
    let turns = Game::uniform(HUGE, HUGE).unwrap().turns(Floating).unwrap();
    let mean: f64 = turns
        .rows
        .iter()
        .map(|row| row.turn as f64 * row.exactly.to_f64())
        .sum();
    assert_close(mean.into(), "2.718281828459");
}

/// Todd Neller's table of the outcomes of holding at 20 in Pig.
#[test]
fn pig_hold_at_twenty() {
    let totals = pig(20).totals(Exact).unwrap();
    let chances = totals
        .rows
        .iter()
        .map(|row| row.exactly.to_string())
        .collect_vec();
    let table = [
        "6029263/60466176",
        "717965/7558272",
        "1121479/15116544",
        "1638515/30233088",
        "1064147/30233088",
        "115373/6718464",
    ];
    assert_eq!(chances, table);
    assert_eq!(totals.mean_score.to_string(), "492303203/60466176");
}

/// Sample 3 of AtCoder's ABC 280 E, "Critical Hit".
#[test]
fn critical_hits_modulo_a_prime() {
    let game = rules(0, 280, [(1, 41), (2, 59)]).game();
    assert_eq!(
        game.odds(Modular::new(PRIME).unwrap()).unwrap().mean_turns,
        567_484_387
    );
}
