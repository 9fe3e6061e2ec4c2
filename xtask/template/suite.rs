//! Checks the rules against a plain count that shares no code with them.

use oddsmith___module__::{Error, Exact, Fraction, Game};

#[test]
fn the_odds_agree_with_counting_every_run_of_tosses() -> Result<(), Error> {
    for tosses in 1..=12 {
        let runs = 1u64 << tosses;
        // A bit is a toss, and 1 is heads.
        let streaks = (0..runs).map(|run| run & run >> 1);
        let count = streaks.clone().filter(|&streak| streak != 0).count();
        let lengths = streaks.map(|streak| tosses.min(u64::from(streak.trailing_zeros()) + 2));
        let odds = Game::new(tosses)?.odds(Exact)?;
        assert_eq!(odds.streak, Fraction::new(count, runs)?);
        assert_eq!(odds.mean_turns, Fraction::new(lengths.sum::<u64>(), runs)?);
    }
    Ok(())
}

#[test]
fn a_game_without_tosses_is_refused() {
    assert_eq!(Game::new(0), Err(Error::NoTosses));
}

#[cfg(feature = "serde")]
#[test]
fn questions_and_answers_are_read_back_and_checked() -> Result<(), Box<dyn std::error::Error>> {
    use serde_json::{from_str, to_string};

    let game = Game::new(3)?;
    let both = (game.odds(Exact)?, game);
    assert_eq!(both, from_str(&to_string(&both)?)?);
    assert!(from_str::<Game>(r#"{"tosses":0}"#).is_err());
    Ok(())
}
