use std::collections::BTreeMap;

use crate::Error;

/// The squares of a track. [`Track::new`](crate::Track::new) checks them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Board {
    /// Reaching this square ends the game.
    pub goal: i64,
    /// Where the piece starts.
    pub start: i64,
    /// Falling to this square, or below it, ends the game too.
    pub floor: Option<i64>,
    /// What a roll past the goal does.
    pub overshoot: Overshoot,
    /// Landing on a key moves the piece once, to its value.
    pub jumps: BTreeMap<i64, i64>,
}

/// What a roll past the goal does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Overshoot {
    /// It reaches the goal.
    #[default]
    Finish,
    /// The move is lost.
    Stay,
    /// The piece goes back from the goal by the excess.
    Bounce,
}

impl Board {
    /// The plain board from 0 to `goal`.
    pub fn new(goal: i64) -> Self {
        Self {
            goal,
            start: 0,
            floor: None,
            overshoot: Overshoot::Finish,
            jumps: BTreeMap::new(),
        }
    }

    /// A roll from which all higher ones have the same effect, so that an exploding die may be
    /// capped there. A bounce with no floor has none.
    pub fn highest_roll_that_matters(&self) -> Option<i64> {
        let past_the_goal = self.goal.saturating_sub(self.lowest()).saturating_add(1);
        match self.overshoot {
            Overshoot::Finish | Overshoot::Stay => Some(past_the_goal.max(1)),
            Overshoot::Bounce => self.floor.map(|_| past_the_goal.max(1).saturating_mul(2)),
        }
    }

    /// The lowest square to roll from, but for bounces on a board with no floor.
    pub(crate) fn lowest(&self) -> i64 {
        match self.floor {
            Some(floor) => floor.saturating_add(1),
            None => self.jumps.values().copied().fold(self.start, i64::min),
        }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let is_past_floor = |square| self.floor.is_some_and(|floor| square < floor);
        if self.floor >= Some(self.goal) {
            return Err(Error::FloorNotBelowGoal);
        }
        if self.start > self.goal || is_past_floor(self.start) {
            return Err(Error::StartOffBoard(self.start));
        }
        for (&from, &to) in &self.jumps {
            if from >= self.goal || Some(from) <= self.floor || to > self.goal {
                return Err(Error::JumpOffBoard(from, to));
            }
        }
        Ok(())
    }
}
