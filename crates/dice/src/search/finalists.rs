//! The hands that may still be among the best, and the *bar* that a risk must not pass for that.

use std::{cmp::Ordering, collections::BTreeMap};

use oddsmith_core::Real;

use super::{
    Clock, Hand, counting,
    grouping::Groups,
    podium::Podium,
    series::{Series, Sum},
};
use crate::{Counts, Error, Ranking};

pub(super) struct Finalists<'a> {
    groups: &'a Groups,
    series: &'a Series<'a>,
    clock: &'a Clock<'a>,
    /// The hands of the lowest sure risks, just enough to fill the places, with their twins' number.
    leaders: BTreeMap<(Risk, Hand), usize>,
    places_filled: usize,
    /// Hands that are yet to be counted, with the least that each may risk.
    waiting: Vec<(f64, Hand)>,
    podium: Podium,
    bar: f64,
}

impl<'a> Finalists<'a> {
    pub(super) fn new(groups: &'a Groups, series: &'a Series<'a>, clock: &'a Clock<'a>) -> Self {
        Self {
            groups,
            series,
            clock,
            leaders: BTreeMap::new(),
            places_filled: 0,
            waiting: Vec::new(),
            podium: Podium::new(clock.draft.top),
            bar: f64::INFINITY,
        }
    }

    /// Enough hands to fill all places are known to risk no more than this.
    pub(super) fn bar(&self) -> f64 {
        self.bar
    }

    /// Lets any hand lower the bar. The same hand may come again.
    pub(super) fn notice(&mut self, hand: &[bool], sum: &Sum) {
        let (top, risk) = (self.clock.draft.top, self.series.most_risk(sum));
        if risk >= self.bar && !self.leaders.is_empty() {
            return;
        }
        let twins = self.groups.twin_count(hand).min(top);
        if self
            .leaders
            .insert((Risk(risk), hand.to_vec()), twins)
            .is_none()
        {
            self.places_filled += twins;
        }
        while let Some(last) = self.leaders.last_entry()
            && self.places_filled >= top
        {
            self.bar = self.bar.min(last.key().0.0);
            if self.places_filled - last.get() < top {
                break;
            }
            self.places_filled -= last.remove();
        }
    }

    /// Takes in a leaf of the tree.
    pub(super) fn enter(&mut self, hand: Hand, sum: &Sum) {
        let risk = self.series.least_risk(sum);
        if risk <= self.bar {
            self.waiting.push((risk, hand));
        }
    }

    /// Whether far more hands wait than there are places, after those above the bar have left.
    pub(super) fn is_crowded(&mut self) -> bool {
        let top = self.clock.draft.top;
        self.waiting.len() >= 2 * top + 6 && {
            self.waiting.retain(|(risk, _)| *risk <= self.bar);
            self.waiting.len() > top + top / 2 + 3
        }
    }

    /// Counts the waiting hands while there is time, the likeliest first.
    pub(super) fn count(&mut self) -> Result<(), Error> {
        self.waiting.sort_by(|a, b| b.0.total_cmp(&a.0));
        while let Some((risk, hand)) = self.waiting.pop() {
            if risk <= self.bar && !self.rank(&hand)? {
                self.waiting.push((risk, hand));
                break;
            }
        }
        Ok(())
    }

    /// The ranking. `unseen` is a floor under the hands that the search did not reach, if any.
    pub(super) fn finish(mut self, unseen: Option<f64>) -> Result<Ranking, Error> {
        if unseen.is_some() {
            for (_, hand) in std::mem::take(&mut self.leaders).into_keys() {
                if !self.rank(&hand)? {
                    break;
                }
            }
        }
        self.count()?;
        let Some(floor) = self
            .waiting
            .iter()
            .map(|(risk, _)| *risk)
            .chain(unseen)
            .reduce(f64::min)
        else {
            return Ok(self.podium.proven());
        };
        let last = self
            .podium
            .last()
            .map_or(f64::INFINITY, |counts| self.risk(counts));
        let gap = (last - floor).max(0.0);
        let may_lose = if gap.is_finite() {
            Real::from(gap) * self.series.unit
        } else {
            Real::ONE
        };
        Ok(self.podium.unproven(may_lose))
    }

    /// Counts a hand and ranks its twins. Says whether there was time, as there is for a first.
    fn rank(&mut self, hand: &[bool]) -> Result<bool, Error> {
        if self.clock.is_over(Clock::GRACE)? && !self.podium.is_empty() {
            return Ok(false);
        }
        let counts = counting::count(&self.clock.draft.dice, hand)?;
        for twin in self.groups.twins(hand).take(self.clock.draft.top) {
            if !self.podium.offer(&twin, &counts) {
                break;
            }
        }
        if let Some(last) = self.podium.last().filter(|_| self.podium.is_full()) {
            self.bar = self.bar.min(self.risk(last));
        }
        Ok(true)
    }

    /// A counted risk in the series' terms, rounded up.
    fn risk(&self, counts: &Counts) -> f64 {
        let rolls = match self.series.tilt {
            ..0.0 => -Real::from(&counts.wins),
            _ => Real::from(&(&counts.draws + &counts.losses)),
        };
        let risk = (rolls / Real::from(&counts.rolls()) / self.series.unit).to_f64();
        risk + 8.0 * f64::EPSILON * risk.abs().min(f64::MAX)
    }
}

/// A double as the key of a map.
#[derive(PartialEq)]
struct Risk(f64);

impl Eq for Risk {}

impl Ord for Risk {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Risk {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
