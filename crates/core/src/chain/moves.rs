use std::{collections::VecDeque, num::NonZeroU64};

use dashu_int::UBig;

use super::Chain;
use crate::{Error, Weight, number::Field};

/// What a turn can lead to. A move's chance is its share of the weights of the state's moves.
#[derive(Debug)]
pub struct Moves<S> {
    pub(super) targets: Vec<S>,
    pub(super) weights: Vec<UBig>,
    /// The same weights where they fit a word, which is quicker to compare.
    words: Vec<Option<NonZeroU64>>,
    /// Most states have the weights of the one before, whose chances then serve again.
    pub(super) has_new_weights: bool,
    fault: Option<Error>,
}

impl<S> Moves<S> {
    pub(super) fn new() -> Self {
        Self {
            targets: Vec::new(),
            weights: Vec::new(),
            words: Vec::new(),
            has_new_weights: false,
            fault: None,
        }
    }

    /// Adds a move to `state`. One of weight 0 is left out, and several may lead to one state.
    #[inline(always)]
    pub fn add(&mut self, weight: impl Weight, state: S) {
        let word = weight.to_word().and_then(NonZeroU64::new);
        let is_as_before = word.is_some() && self.words.get(self.targets.len()) == Some(&word);
        if is_as_before || self.set_weight(weight.into_weight()) {
            self.targets.push(state);
        }
    }

    /// Gives the next move its weight, unless that is no weight above 0.
    #[inline(never)]
    fn set_weight(&mut self, weight: Result<UBig, Error>) -> bool {
        match weight {
            Ok(weight) if weight.is_zero() => return false,
            Ok(weight) if self.weights.get(self.targets.len()) == Some(&weight) => {}
            Ok(weight) => {
                self.forget_later_weights();
                self.words.push(weight.to_word().and_then(NonZeroU64::new));
                self.weights.push(weight);
            }
            Err(fault) => self.fault = Some(fault),
        }
        self.fault.is_none()
    }

    fn forget_later_weights(&mut self) {
        self.weights.truncate(self.targets.len());
        self.words.truncate(self.targets.len());
        self.has_new_weights = true;
    }

    /// Replaces these moves with those from `state`.
    #[inline]
    pub(super) fn list(&mut self, game: &impl Chain<State = S>, state: &S) -> Result<(), Error> {
        self.targets.clear();
        self.has_new_weights = false;
        game.moves(state, self);
        if self.weights.len() > self.targets.len() {
            self.forget_later_weights();
        }
        match &self.fault {
            Some(fault) => Err(fault.clone()),
            None if self.targets.is_empty() => Err(Error::NeverEnds),
            None => Ok(()),
        }
    }
}

/// Each weight's share of their sum.
pub(super) fn chances<F: Field>(field: F, weights: &[UBig]) -> Result<Vec<F::Number>, Error> {
    let total = weights.iter().sum();
    weights
        .iter()
        .map(|weight| field.ratio(weight, &total))
        .collect()
}

/// The last few lists of weights with their chances, since a game often takes turns among a few.
pub(super) struct Recent<N>(VecDeque<(Vec<UBig>, Vec<N>)>);

impl<N> Recent<N> {
    const MOST: usize = 4;

    pub(super) fn new() -> Self {
        Self(VecDeque::new())
    }

    pub(super) fn chances(
        &mut self,
        field: impl Field<Number = N>,
        weights: &[UBig],
    ) -> Result<&[N], Error> {
        let place = self.0.iter().position(|(known, _)| known == weights);
        if place.is_none() {
            self.0.truncate(Self::MOST - 1);
            self.0
                .push_front((weights.to_vec(), chances(field, weights)?));
        }
        Ok(&self.0[place.unwrap_or(0)].1)
    }
}

/// The mean number of turns spent in a state on each arrival, given which of its moves stay put.
pub(super) fn mean_stay<F: Field>(
    field: F,
    weights: &[UBig],
    stays: impl Iterator<Item = bool>,
) -> Result<F::Number, Error> {
    let leaving = weights.iter().zip(stays).filter(|(_, stays)| !stays);
    let leaving: UBig = leaving.map(|(weight, _)| weight).sum();
    if leaving.is_zero() {
        return Err(Error::NeverEnds);
    }
    field.ratio(&weights.iter().sum(), &leaving)
}
