//! Checks the solver against a plain count that shares no code with it.

use oddsmith___module__::{Error, Exact, Floating, Fraction, Game, Modular};

/// How many of all runs of tosses hold two heads in a row.
fn streaks(tosses: u64) -> u64 {
    (0..1u64 << tosses).filter(|run| run & run >> 1 != 0).count() as u64
}

#[test]
fn every_arithmetic_agrees_with_counting() -> Result<(), Error> {
    const PRIME: u64 = 101;
    for tosses in 1..=16 {
        let (game, count, runs) = (Game::new(tosses)?, streaks(tosses), 1u64 << tosses);
        assert_eq!(game.odds(Exact)?.streak, Fraction::new(count, runs)?);
        let floating = game.odds(Floating)?.streak.to_f64();
        assert!((floating * runs as f64 - count as f64).abs() <= 1e-9 * count as f64);
        let residue = game.odds(Modular::new(PRIME)?)?.streak;
        assert_eq!(residue * runs % PRIME, count % PRIME);
    }
    Ok(())
}

#[test]
fn a_game_without_tosses_is_refused() {
    assert_eq!(Game::new(0), Err(Error::NoTosses));
}
