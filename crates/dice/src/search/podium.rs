//! The best of the picks that have been counted. Only whole numbers are compared here.

use std::{cmp::Reverse, collections::BTreeMap};

use itertools::Itertools;
use oddsmith_core::{Real, UBig};

use crate::{Counts, Pick, Ranking, Unproven};

pub(super) struct Podium {
    places: usize,
    picks: BTreeMap<(Reverse<UBig>, Vec<usize>), Counts>,
}

impl Podium {
    pub(super) fn new(places: usize) -> Self {
        Self {
            places,
            picks: BTreeMap::new(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.picks.is_empty()
    }

    pub(super) fn is_full(&self) -> bool {
        self.picks.len() == self.places
    }

    pub(super) fn last(&self) -> Option<&Counts> {
        self.picks.values().next_back()
    }

    /// Says whether the hand has a place.
    pub(super) fn offer(&mut self, hand: &[bool], counts: &Counts) -> bool {
        let key = (
            Reverse(counts.wins.clone()),
            hand.iter().positions(|&mine| mine).collect(),
        );
        if self.is_full() && self.picks.keys().next_back() < Some(&key) {
            return false;
        }
        self.picks.insert(key, counts.clone());
        if self.picks.len() > self.places {
            self.picks.pop_last();
        }
        true
    }

    pub(super) fn proven(self) -> Ranking {
        Ranking::Proven(self.into_picks())
    }

    /// No pick loses more than all that it fails to win, whatever `may_lose` says.
    pub(super) fn unproven(self, may_lose: Real) -> Ranking {
        let risk = |counts: &Counts| {
            Real::from(&(&counts.draws + &counts.losses)) / Real::from(&counts.rolls())
        };
        let may_lose = self
            .last()
            .map(risk)
            .filter(|&risk| risk < may_lose)
            .unwrap_or(may_lose);
        Ranking::Unproven(Unproven {
            picks: self.into_picks(),
            may_lose,
        })
    }

    fn into_picks(self) -> Vec<Pick> {
        self.picks
            .into_iter()
            .map(|((_, dice), counts)| Pick { dice, counts })
            .collect()
    }
}
