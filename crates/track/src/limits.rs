//! The largest games. One past these is refused before the work starts.

use oddsmith_core::limits::Limit;

use crate::{Arithmetic, CoreError, Overshoot, Track};

const SHORTER: &str = "ask about a shorter track";
const NOT_EXACT: &str = "ask for a floating answer, or for the fraction modulo a prime";

/// The squares from which a piece may roll.
pub const MAX_SQUARES: Limit = Limit {
    most: 1_000_000,
    unit: "squares",
    remedy: SHORTER,
};

/// The same on a board that has jumps.
pub const MAX_SQUARES_WITH_JUMPS: Limit = Limit {
    most: 1000,
    unit: "squares on a board with jumps",
    remedy: SHORTER,
};

/// The same for an exact answer.
pub const MAX_EXACT_SQUARES: Limit = Limit {
    most: 200,
    unit: "squares, for an exact answer",
    remedy: NOT_EXACT,
};

/// The squares, or 100 if they are fewer, times the die's faces.
pub const MAX_MOVES: Limit = Limit {
    most: 20_000_000,
    unit: "moves (squares times faces)",
    remedy: "ask about a shorter track, or a die with fewer faces; bound one that explodes, as in `min(d6!, 60)`",
};

/// The turns that are played one by one: a turn limit, or the mean of a table by turn.
pub const MAX_TURNS: Limit = Limit {
    most: 1_000_000,
    unit: "turns played one by one",
    remedy: "ask only how the game ends, and for its mean turns",
};

/// The same for an exact answer.
pub const MAX_EXACT_TURNS: Limit = Limit {
    most: 2000,
    unit: "turns played one by one, for an exact answer",
    remedy: NOT_EXACT,
};

impl Track {
    pub(crate) fn check_size<A: Arithmetic>(&self) -> Result<(), CoreError> {
        let limit = if A::IS_EXACT {
            &MAX_EXACT_SQUARES
        } else if self.board.jumps.is_empty() {
            &MAX_SQUARES
        } else {
            &MAX_SQUARES_WITH_JUMPS
        };
        limit.check(self.squares())?;
        MAX_MOVES.check(self.squares().max(100.0) * self.roll.face_count() as f64)
    }

    /// Allows playing so many turns one by one, each from every square that it may have reached.
    pub(crate) fn check_turns<A: Arithmetic>(&self, turns: f64) -> Result<(), CoreError> {
        let limit = if A::IS_EXACT {
            &MAX_EXACT_TURNS
        } else {
            &MAX_TURNS
        };
        limit.check(turns)?;
        let faces = self.roll.face_count() as f64;
        let squares = self.squares().min(turns * faces);
        self.watch.allow(turns * squares * faces, 0.0)
    }

    fn squares(&self) -> f64 {
        let board = &self.board;
        let bounces_freely = board.overshoot == Overshoot::Bounce && board.floor.is_none();
        let bounce = if bounces_freely {
            self.roll.highest()
        } else {
            0
        };
        (board.goal.abs_diff(board.lowest()) as f64).max(bounce as f64)
    }
}
