//! Which three of six dice should I take, and how often do they beat the rest?

use oddsmith_dice::{Die, Draft, Error, Floating};

fn main() -> Result<(), Error> {
    let names = ["d6", "d8", "2d4", "steady", "lucky", "d12"];
    let dice = [
        Die::uniform(1..=6)?,
        Die::uniform(1..=8)?,
        Die::uniform(1..=4)?.repeated(2)?,
        Die::from_faces([4, 5, 5, 6])?,
        Die::from_weights([(1, 5), (25, 1)])?,
        Die::uniform(1..=12)?,
    ];
    for pick in Draft::half(dice)?.with_top(3)?.best_picks()?.proven()? {
        let taken: Vec<_> = pick.dice.iter().map(|&die| names[die]).collect();
        let win = pick.counts.odds(Floating)?.win.to_f64();
        println!("{:<18} wins {:.2}%", taken.join(", "), 100.0 * win);
    }
    Ok(())
}
