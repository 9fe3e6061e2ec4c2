//! How many attackers does it take to win four times in five?

use oddsmith_risk::{Battle, Error, Floating};

fn main() -> Result<(), Error> {
    for defenders in [1, 2, 5, 10, 20, 50] {
        for attackers in 1.. {
            let wins = Battle::new(attackers, defenders)?
                .odds(Floating)?
                .attacker_wins;
            if wins.to_f64() >= 0.8 {
                println!("{attackers:>2} against {defenders:>2}: {wins:.3}");
                break;
            }
        }
    }
    Ok(())
}
