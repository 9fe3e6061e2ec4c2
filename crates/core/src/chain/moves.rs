use std::num::NonZeroU64;

use dashu_int::UBig;

use super::{Chain, layers::Cursor};
use crate::{Error, Weight};

/// What a turn can lead to. A move's chance is its share of the weights of the state's moves.
#[derive(Debug)]
pub struct Moves<S> {
    /// The first `count` are the present state's. The rest are those of the state before.
    pub(super) moves: Vec<Move<S>>,
    count: usize,
    pub(super) weights: Vec<UBig>,
    /// Most states have the weights of the one before, whose chances then serve again.
    pub(super) has_new_weights: bool,
    fault: Option<Error>,
}

#[derive(Debug)]
pub(super) struct Move<S> {
    pub(super) target: S,
    /// Where the same move of the state before led.
    pub(super) cursor: Cursor,
    /// The weight if it fits a word, which is quicker to compare.
    word: Option<NonZeroU64>,
}

impl<S> Moves<S> {
    pub(super) fn new() -> Self {
        Self {
            moves: Vec::new(),
            count: 0,
            weights: Vec::new(),
            has_new_weights: false,
            fault: None,
        }
    }

    /// Adds a move to `state`. One of weight 0 is left out, and several may lead to one state.
    #[inline(always)]
    pub fn add(&mut self, weight: impl Weight, state: S) {
        let word = weight.to_word().and_then(NonZeroU64::new);
        match self.moves.get_mut(self.count) {
            Some(before) if word.is_some() && before.word == word => {
                before.target = state;
                self.count += 1;
            }
            _ => self.add_slowly(weight.into_weight(), state),
        }
    }

    #[inline(never)]
    fn add_slowly(&mut self, weight: Result<UBig, Error>, target: S) {
        let weight = match weight {
            Ok(weight) if weight.is_zero() => return,
            Ok(weight) => weight,
            Err(fault) => return self.fault = Some(fault),
        };
        if self.weights.get(self.count) == Some(&weight) {
            self.moves[self.count].target = target;
        } else {
            self.forget_later_moves();
            let (cursor, word) = (
                Cursor::default(),
                weight.to_word().and_then(NonZeroU64::new),
            );
            self.moves.push(Move {
                target,
                cursor,
                word,
            });
            self.weights.push(weight);
        }
        self.count += 1;
    }

    fn forget_later_moves(&mut self) {
        self.moves.truncate(self.count);
        self.weights.truncate(self.count);
        self.has_new_weights = true;
    }

    /// Replaces these moves with those from `state`.
    #[inline]
    pub(super) fn list(&mut self, game: &impl Chain<State = S>, state: &S) -> Result<(), Error> {
        (self.count, self.has_new_weights) = (0, false);
        game.moves(state, self);
        if self.moves.len() > self.count {
            self.forget_later_moves();
        }
        match &self.fault {
            Some(fault) => Err(fault.clone()),
            None if self.count == 0 => Err(Error::NeverEnds),
            None => Ok(()),
        }
    }
}
