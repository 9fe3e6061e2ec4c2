//! Vast stops, vast faces and tiny chances.

use oddsmith_new21::{Die, Exact, Floating, Game};
use oddsmith_tests::plain::assert_close;

use crate::{HUGE, pig, rules};

#[test]
fn slow_mixing_and_tiny_answers() {
    let landing = |stop, faces: [(u64, u64); 2]| {
        rules(stop, stop, faces)
            .game()
            .odds(Floating)
            .unwrap()
            .at_most
            .value()
    };
    assert_close(
        landing(1_000_000, [(1000, 1), (1001, 1)]),
        "9.33263618503219e-302",
    );
    assert_close(
        landing(100_000_000, [(1000, 1), (1001, 1)]),
        "0.00249239135408552",
    );
    assert_close(
        landing(1_000_000_000_001, [(1, 1), (2, 1_000_000_000_000)]),
        "0.316060279414713",
    );
    assert_close(landing(1100, [(1, 1), (2000, 1)]), "7.36215182902286e-332");
    let far = 1_000_000_000_000;
    assert_close(
        pig(far)
            .with_limit(far)
            .odds(Floating)
            .unwrap()
            .at_most
            .value(),
        "1.10922330755075e-19574835727",
    );
    let above = Game::uniform(17 * HUGE / 1000, HUGE / 1000)
        .unwrap()
        .with_limit(18 * HUGE / 1000 - 2);
    assert_close(above.odds(Floating).unwrap().above.value(), "2e-30");
}

/// Two short draws and the long one, in any of three orders, end on the limit. So do short ones
/// alone, which is too rare to show.
#[test]
fn a_face_of_millions_beside_a_short_one() {
    for long in [1 << 10, 1 << 20] {
        let game = Game::new(long as u64 + 2, Die::from_faces([1, long]).unwrap()).unwrap();
        let odds = game.with_limit(long as u64 + 2).odds(Floating).unwrap();
        assert_close(odds.at_most.value(), "0.375");
        assert_close(odds.mean_turns, "3");
    }
}

/// Once a walk has settled, its mean overshoot is E[X(X − 1)]/2E[X], and Wald's identity gives the turns.
#[test]
fn many_draws_of_many_faces_keep_their_digits() {
    for (first, last, stop) in [
        (697, 1000, 1_600_000_000),
        (150, 180, 5_000_000),
        (150, 180, 400_000),
    ] {
        let game = Game::new(stop, Die::uniform(first..=last).unwrap()).unwrap();
        let mean = (first + last) as f64 / 2.0;
        let pairs = (first..=last)
            .map(|face| face * (face - 1) / 2)
            .sum::<i64>();
        let overshoot = pairs as f64 / (last - first + 1) as f64 / mean;
        let turns = game.odds(Floating).unwrap().mean_turns.to_f64();
        assert!(
            (turns * mean / (stop as f64 + overshoot) - 1.0).abs() < 1e-11,
            "{turns}"
        );
    }
}

#[test]
fn a_stop_past_32_bits_is_not_reached_on_the_first_turn() {
    let turns = pig((1 << 32) + 6).turns(Floating).unwrap();
    assert_close(turns.rows[0].exactly.value(), "0.166666666666667");
}

#[test]
fn the_mean_score_needs_no_table() {
    // One draw reaches a stop of 1.
    let game = Game::uniform(1, 1_000_000_000_001).unwrap();
    assert_eq!(game.mean_score(Exact).unwrap().to_string(), "500000000001");
    let limited = game.with_limit(1_000_000_000_000).with_busts(&[1]).unwrap();
    assert_close(limited.mean_score(Floating).unwrap(), "5e11");
    assert_eq!(
        (limited.stop(), limited.limit(), limited.busts()),
        (1, Some(1_000_000_000_000), &[1][..])
    );
}
