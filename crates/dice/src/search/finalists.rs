//! The hands that may still be among the best, and the *cutoff* that a risk must not pass for that.
//!
//! Here a hand stands for all that take as many of each group, and it is the first of them.

use oddsmith_core::Real;

use super::{
    Proof, Search, TopPicks,
    fourier::{Evaluation, FourierSeries},
};
use crate::{Counts, Error, hand::Hand, order::sort};

pub(super) struct Finalists<'a, 'b> {
    search: &'a Search<'a>,
    series: &'a FourierSeries,
    pub(super) top: &'a mut TopPicks<'b>,
    /// The hands of the lowest sure risks, each with the number that it stands for. The first
    /// `sorted` are in order.
    leaders: Vec<(f64, Hand, usize)>,
    sorted: usize,
    /// Hands that are yet to be counted, with the least that each may risk.
    waiting: Vec<(f64, Hand)>,
    /// Enough hands to fill all places are known to risk no more than this.
    pub(super) cutoff: f64,
}

impl<'a, 'b> Finalists<'a, 'b> {
    pub(super) fn new(
        search: &'a Search<'a>,
        series: &'a FourierSeries,
        top: &'a mut TopPicks<'b>,
    ) -> Self {
        Self {
            search,
            series,
            top,
            leaders: Vec::new(),
            sorted: 0,
            waiting: Vec::new(),
            cutoff: f64::INFINITY,
        }
    }

    /// Evaluates any hand, and lets it lower the cutoff. The same hand may come again.
    pub(super) fn evaluate(&mut self, hand: &[bool]) -> Evaluation {
        let (groups, baseline) = (&self.search.groups, &self.search.baseline);
        let evaluation = self.series.evaluate(&baseline.hand, hand);
        if evaluation.max_risk < self.cutoff || self.leaders.is_empty() {
            let leader = (evaluation.max_risk, hand.to_vec(), groups.equal_count(hand));
            self.leaders.push(leader);
            // Sorting only now and then keeps a long ranking from taking quadratic time.
            if self.leaders.len() > self.sorted + self.sorted / 16 {
                self.sort_leaders();
            }
        }
        evaluation
    }

    /// Keeps just enough leaders to fill the places.
    fn sort_leaders(&mut self) {
        sort(&mut self.leaders, &|a, b| {
            a.0.total_cmp(&b.0).then_with(|| a.1.cmp(&b.1))
        });
        self.leaders.dedup();
        let mut free = self.top.places;
        let last = self.leaders.iter().position(|(.., equals)| {
            free = free.saturating_sub(*equals);
            free == 0
        });
        if let Some(last) = last {
            self.leaders.truncate(last + 1);
            self.cutoff = self.cutoff.min(self.leaders[last].0);
        }
        self.sorted = self.leaders.len();
    }

    /// Takes in a leaf of the tree, unless it will come as another's child.
    pub(super) fn enter(&mut self, hand: Hand, evaluation: &Evaluation) {
        let (groups, dominance) = (&self.search.groups, &self.search.dominance);
        let has_parent = || dominance.inversion(groups, &groups.taken(&hand)).is_some();
        if evaluation.min_risk <= self.cutoff && !has_parent() {
            self.waiting.push((evaluation.min_risk, hand));
        }
    }

    /// Whether far more hands wait than there are places, after those above the cutoff have left.
    pub(super) fn is_crowded(&mut self) -> bool {
        let places = self.top.places;
        self.waiting.len() >= 2 * places + 6 && {
            self.drop_hopeless();
            self.waiting.len() > places + places / 2 + 3
        }
    }

    /// Counts the waiting hands, the likeliest first. One that there is no time for goes on waiting.
    pub(super) fn count_waiting(&mut self) -> Result<(), Error> {
        let (groups, dominance) = (&self.search.groups, &self.search.dominance);
        self.sort_leaders();
        sort(&mut self.waiting, &|a, b| b.0.total_cmp(&a.0));
        while let Some((risk, hand)) = self.waiting.last().cloned() {
            let is_good = risk <= self.cutoff && self.rank(&hand)?;
            self.waiting.pop();
            if is_good {
                for child in dominance.children(groups, &hand) {
                    let risk = self.evaluate(&child).min_risk;
                    self.waiting.push((risk, child));
                }
            }
        }
        Ok(())
    }

    /// Counts the best hands so far, so that there is an answer if the time runs out.
    pub(super) fn count_leaders(&mut self) -> Result<(), Error> {
        self.sort_leaders();
        for (_, hand, _) in self.leaders.clone() {
            self.rank(&hand)?;
        }
        Ok(())
    }

    /// Ends a search that has seen every hand.
    pub(super) fn finish(&mut self) -> Result<Proof, Error> {
        self.drop_hopeless();
        if let [(_, hand)] = &self.waiting[..]
            && self.top.places == 1
            && self.top.last().is_none()
            && self.search.dominance.0.is_empty()
        {
            return Ok(Proof::Alone(hand.clone()));
        }
        self.count_waiting()?;
        Ok(Proof::Ranked)
    }

    /// How much less than the last counted pick a hand may risk, if `unseen` is a floor under those
    /// that the tree did not reach.
    pub(super) fn gap(&self, unseen: f64) -> Real {
        let waiting = self.waiting.iter().map(|(risk, _)| *risk);
        let floor = waiting.fold(unseen.min(self.cutoff), f64::min);
        match self.top.last().map(|last| self.risk(last) - floor) {
            Some(gap) if gap.is_finite() => Real::from(gap.max(0.0)) * self.series.unit,
            _ => Real::ONE,
        }
    }

    fn drop_hopeless(&mut self) {
        self.waiting.retain(|(risk, _)| *risk <= self.cutoff);
    }

    /// Counts a hand and ranks its equals. Says whether as many wins may still earn a place.
    fn rank(&mut self, hand: &[bool]) -> Result<bool, Error> {
        let (groups, counts) = (&self.search.groups, self.top.count(hand)?);
        groups.each_equal(hand, &mut |equal| self.top.offer(equal, &counts));
        let Some(last) = self.top.to_beat() else {
            return Ok(true);
        };
        self.cutoff = self.cutoff.min(self.risk(last));
        Ok(counts.wins >= last.wins)
    }

    /// A counted risk in the series' terms, rounded up.
    fn risk(&self, counts: &Counts) -> f64 {
        let risk = match self.series.tilt {
            ..0.0 => -counts.share(&counts.wins),
            _ => counts.share(&(&counts.draws + &counts.losses)),
        };
        let risk = (risk / self.series.unit).to_f64();
        risk + 8.0 * f64::EPSILON * risk.abs().min(f64::MAX)
    }
}
