//! The best of the picks that have been counted. Only whole numbers are compared here.

use std::{cmp::Reverse, collections::BTreeMap};

use oddsmith_core::{Real, UBig};

use crate::{Counts, Draft, Error, Pick, Unproven, clock::Clock, count::Plan, hand::indices};

pub(crate) struct TopPicks<'a> {
    pub(super) draft: &'a Draft,
    pub(super) clock: &'a Clock,
    pub(super) places: usize,
    picks: BTreeMap<(Reverse<UBig>, Vec<usize>), Counts>,
    /// The way of counting that the watch last heard of.
    method: &'static str,
}

impl<'a> TopPicks<'a> {
    pub(crate) fn new(draft: &'a Draft, clock: &'a Clock, places: usize) -> Self {
        Self {
            draft,
            clock,
            places,
            picks: BTreeMap::new(),
            method: "",
        }
    }

    pub(super) fn last(&self) -> Option<&Counts> {
        self.picks.values().next_back()
    }

    /// The last pick, once all places are taken.
    pub(super) fn to_beat(&self) -> Option<&Counts> {
        self.last().filter(|_| self.picks.len() == self.places)
    }

    pub(crate) fn count(&mut self, hand: &[bool]) -> Result<Counts, Error> {
        // The best so far is often counted early, and met again as a finalist.
        if let Some(((_, best), counts)) = self.picks.first_key_value()
            && *best == indices(hand)
        {
            return Ok(counts.clone());
        }
        self.clock.check()?;
        let plan = Plan::new(self.draft.dice(), hand, &self.clock.watch)?;
        if std::mem::replace(&mut self.method, plan.name()) != plan.name() {
            self.clock.watch.announce(plan.name());
        }
        plan.count(self.clock)
    }

    /// Says whether the hand has a place.
    pub(super) fn offer(&mut self, hand: &[bool], counts: &Counts) -> bool {
        let key = (Reverse(counts.wins.clone()), indices(hand));
        if self.to_beat().is_some() && self.picks.keys().next_back() < Some(&key) {
            return false;
        }
        self.picks.insert(key, counts.clone());
        if self.picks.len() > self.places {
            self.picks.pop_last();
        }
        true
    }

    /// No pick loses more than all that it fails to win, whatever `gap` says.
    pub(crate) fn unproven(self, gap: Real) -> Unproven {
        let risk = self
            .last()
            .map_or(Real::ONE, |last| last.share(&(&last.draws + &last.losses)));
        Unproven {
            picks: self.into_picks(),
            may_lose: if gap < risk { gap } else { risk },
            has_bound: gap < risk,
        }
    }

    pub(crate) fn into_picks(self) -> Vec<Pick> {
        let picks = self.picks.into_iter();
        picks
            .map(|((_, dice), counts)| Pick { dice, counts })
            .collect()
    }
}
