//! Branches on one die after another, depth first, and prunes what cannot be among the best.

use super::{
    Proof, Search, TopPicks, baseline::Baseline, bound::Bound, cap::Cap, finalists::Finalists,
    fourier::FourierSeries,
};
use crate::{Error, hand::hand_of, order::by_worth};

/// After this share of the time limit, the search counts its best so far and does not start anew.
const EARLY_SHARE: f64 = 0.2;
/// The rest of the time limit is for counting the best so far.
const SEARCH_SHARE: f64 = 0.9;

/// How the search ended, or `None` if it `may_restart` and the finalists are too many.
pub(super) fn search(
    search: &Search<'_>,
    series: &FourierSeries,
    top: &mut TopPicks<'_>,
    may_restart: bool,
) -> Result<Option<Proof>, Error> {
    let root = Node {
        sides: vec![None; search.levels.dice.len()],
        floor: f64::NEG_INFINITY,
    };
    let mut tree = Tree {
        search,
        series,
        order: good_order(search, series),
        cap: Cap::new(search, series),
        finalists: Finalists::new(search, series, top),
        stack: vec![root],
    };
    match tree.run(may_restart) {
        Err(Error::OutOfTime) if tree.finalists.top.last().is_some() => {
            let floors = tree.stack.iter().map(|node| node.floor);
            let unseen = floors.fold(f64::INFINITY, f64::min).max(tree.cap.floor());
            Ok(Some(Proof::Unfinished(tree.finalists.gap(unseen))))
        }
        result => result,
    }
}

/// An order of the dice whose first make a good hand: that of the risk's slopes at that very hand.
fn good_order(search: &Search<'_>, series: &FourierSeries) -> Vec<usize> {
    let (base, take) = (&search.baseline.hand, search.draft.take());
    let mut order = by_worth(&search.baseline.means);
    let mut best = series.evaluate(base, base);
    for _ in 0..8 {
        let slope = |die: usize| {
            let change = |k: usize| (series.swap(die, order[take], k) * best.terms[k]).re;
            (0..best.terms.len()).map(change).sum()
        };
        let next_order = by_worth(&search.groups.shared(&slope));
        let next = series.evaluate(base, &hand_of(&next_order[..take], base.len()));
        if next.max_risk <= best.max_risk {
            order = next_order;
        }
        if next.max_risk >= best.max_risk {
            break;
        }
        best = next;
    }
    order
}

struct Tree<'a, 'b> {
    search: &'a Search<'a>,
    series: &'a FourierSeries,
    order: Vec<usize>,
    cap: Cap<'a>,
    finalists: Finalists<'a, 'b>,
    stack: Vec<Node>,
}

/// The hands that agree on some dice.
#[derive(Clone)]
struct Node {
    /// For each die, whether it is mine, or `None` while it is open.
    sides: Vec<Option<bool>>,
    /// No risk of these hands is lower.
    floor: f64,
}

impl Tree<'_, '_> {
    fn run(&mut self, may_restart: bool) -> Result<Option<Proof>, Error> {
        let Search { draft, clock, .. } = self.search;
        let first = hand_of(&self.order[..draft.take()], self.order.len());
        self.finalists.evaluate(&first);
        // A lower cutoff allows a lower cap. Trying for one is dear, so the tries grow ever rarer.
        let (mut capped_cutoff, mut visits, mut next_try) = (f64::INFINITY, 0u64, 0);
        let mut is_early = true;
        while !self.stack.is_empty() {
            clock.check()?;
            if clock.has_used(if is_early { EARLY_SHARE } else { SEARCH_SHARE }) {
                self.finalists.count_leaders()?;
                if !std::mem::take(&mut is_early) {
                    return Err(Error::OutOfTime);
                }
            }
            if visits >= next_try && self.finalists.cutoff < capped_cutoff {
                (capped_cutoff, next_try) = (self.finalists.cutoff, 2 * visits + 16);
                self.cap.lower(capped_cutoff)?;
            }
            visits += 1;
            self.visit();
            if self.finalists.is_crowded() {
                if may_restart && is_early {
                    return Ok(None);
                }
                self.finalists.count_waiting()?;
            }
        }
        self.finalists.finish().map(Some)
    }

    /// Drops the next node, enters its one hand as a finalist, or stacks its parts that may be good.
    fn visit(&mut self) {
        let Some(mut node) = self.stack.pop() else {
            return;
        };
        if node.floor > self.finalists.cutoff || !self.apply_cap(&mut node) {
            return;
        }
        let (mut hand, mut open, mut taken) = (vec![false; node.sides.len()], Vec::new(), 0);
        for &die in &self.order {
            match node.sides[die] {
                Some(mine) => (hand[die], taken) = (mine, taken + usize::from(mine)),
                None => open.push(die),
            }
        }
        let wanted = self.search.draft.take().checked_sub(taken);
        let Some(wanted) = wanted.filter(|&wanted| wanted <= open.len()) else {
            return;
        };
        open[..wanted].iter().for_each(|&die| hand[die] = true);
        let evaluation = self.finalists.evaluate(&hand);
        if wanted == 0 || wanted == open.len() {
            return self.finalists.enter(hand, &evaluation);
        }

        let bound = Bound::new(self.series, &evaluation, &open, wanted);
        node.floor = node.floor.max(bound.floor);
        let mut is_narrowed = false;
        for (place, &die) in open.iter().enumerate() {
            if bound.flipped[place] > self.finalists.cutoff {
                self.settle(&mut node, die, place < wanted);
                is_narrowed = true;
            }
        }
        if !is_narrowed {
            let (place, mut flipped) = (bound.most_influential, node.clone());
            flipped.floor = node.floor.max(bound.flipped[place]);
            self.settle(&mut flipped, open[place], place >= wanted);
            self.stack.push(flipped);
            self.settle(&mut node, open[place], place < wanted);
        }
        self.stack.push(node);
    }

    /// Settles the dice whose flip would pass the cap. Says whether the node is within it.
    fn apply_cap(&self, node: &mut Node) -> bool {
        let Baseline { hand, costs, .. } = &self.search.baseline;
        let flips = (0..hand.len()).filter(|&die| node.sides[die] == Some(!hand[die]));
        let room = self.cap.deficit - flips.map(|die| costs[die]).sum::<f64>();
        for (die, side) in node.sides.iter_mut().enumerate() {
            if costs[die] > room {
                side.get_or_insert(hand[die]);
            }
        }
        room >= 0.0
    }

    /// Gives an open die its side. With a die I take the earlier members of its group and the dice
    /// that dominate it, and without it I leave the later members and the dice that it dominates.
    fn settle(&self, node: &mut Node, die: usize, mine: bool) {
        let (groups, dominance) = (&self.search.groups, &self.search.dominance);
        if node.sides[die].is_some() {
            return;
        }
        let (earlier, later) = groups.around(die);
        node.sides[die] = Some(mine);
        for &other in if mine { earlier } else { later } {
            node.sides[other].get_or_insert(mine);
        }
        for &(a, b) in &dominance.0 {
            let (from, to) = if mine { (b, a) } else { (a, b) };
            if from == groups.group_of[die] {
                for &other in &groups.members[to] {
                    self.settle(node, other, mine);
                }
            }
        }
    }
}
