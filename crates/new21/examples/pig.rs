//! At which total should a player of Pig hold, to score the most in one turn?

use oddsmith_new21::{Error, Floating, Game};

fn main() -> Result<(), Error> {
    println!("Hold at   Bust   Mean score");
    for stop in 16..=25 {
        let game = Game::uniform(stop, 6)?.with_busts(&[1])?;
        let (bust, score) = (game.odds(Floating)?.bust, game.mean_score(Floating)?);
        println!("{stop:>7}  {bust:.3}   {score:>10.4}");
    }
    Ok(())
}
