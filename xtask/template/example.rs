//! How many tosses make two heads in a row likely?

use oddsmith___module__::{Error, Floating, Game};

fn main() -> Result<(), Error> {
    for tosses in 2..=10 {
        let odds = Game::new(tosses)?.odds(Floating)?;
        println!("{tosses:>2} tosses: {:.3}", odds.streak);
    }
    Ok(())
}
