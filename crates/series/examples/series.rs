//! How much does a small edge on each point give a server in tennis?

use oddsmith_series::{Error, Floating, Fraction, Series};

fn main() -> Result<(), Error> {
    for percent in [50, 55, 60, 65, 70] {
        let game = Series::first_to(4, [Fraction::new(percent, 100)?])?.with_win_by(2)?;
        let odds = game.odds(Floating)?;
        println!(
            "{percent}% of points: holds serve {:.3} of the time, in {:.1} points",
            odds.a_wins, odds.mean_turns
        );
    }
    Ok(())
}
