//! How much longer does a race to square 30 take if the piece must land on it exactly?

use oddsmith_track::{Board, Die, Error, Floating, Overshoot, Track};

fn main() -> Result<(), Error> {
    for overshoot in [Overshoot::Finish, Overshoot::Stay, Overshoot::Bounce] {
        let board = Board {
            overshoot,
            jumps: [(3, 22), (27, 1)].into(),
            ..Board::new(30)
        };
        let track = Track::new(board, Die::uniform(1..=6)?)?;
        let mean = track.odds(Floating)?.mean_turns;
        let soon = track.with_turn_limit(10).odds(Floating)?.goal;
        println!("{overshoot:?}: {mean:.2} turns, and at most 10 with a chance of {soon:.3}");
    }
    Ok(())
}
