//! A knight with 30 hit points fights an ogre with 45, and strikes first.

use oddsmith_soup::{Die, Error, Floating, Menu, Pot, Race};

fn main() -> Result<(), Error> {
    // The sword misses four times in ten, and otherwise deals 4 to 11.
    let sword = Die::from_weights((4..=11).map(|damage| (damage, 3)).chain([(0, 16)]))?;
    let club = Die::uniform(1..=6)?;
    // Pot A is the knight's hit points, which the club drains, and pot B is the ogre's.
    let duel = Race::new(30, 45, Menu::independent(&club, &sword)?)?.with_first(Pot::B);
    let knight_wins = duel.odds(Floating)?.b_first.to_f64();
    println!("The knight wins {:.1}% of the time.", 100.0 * knight_wins);
    println!(
        "A duel lasts {:.2} rounds on average.",
        duel.mean_turns(Floating)?
    );
    Ok(())
}
