//! How often does the dealer bust with each up-card, when I hold a 10 and a 6?

use oddsmith_blackjack::{Dealer, Error, Floating};

fn main() -> Result<(), Error> {
    let dealer = Dealer::new(6)?.with_seen([10, 6])?;
    for up in 1..=10 {
        let odds = dealer.clone().with_up(up)?.odds(Floating)?;
        println!("{up:>2} up: {:.4}", odds.bust);
    }
    Ok(())
}
