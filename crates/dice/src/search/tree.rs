//! Branches on one die after another, depth first, and prunes what cannot be among the best.

use itertools::Itertools;

use super::{
    Clock, Hand,
    aim::Aim,
    bound::Bound,
    by_worth,
    cap::Cap,
    finalists::Finalists,
    first_of,
    grouping::Groups,
    levels::Levels,
    series::{Series, wrapped},
};
use crate::{Error, Ranking};

/// The hands that agree on some dice.
#[derive(Clone)]
struct Node {
    /// For each die, whether it is mine, or `None` while it is open.
    sides: Vec<Option<bool>>,
    /// No risk of these hands is lower.
    floor: f64,
}

/// The ranking, or `None` if the series is too short to tell the finalists apart.
pub(super) fn search(
    levels: &Levels,
    groups: &Groups,
    aim: &Aim,
    series: &Series<'_>,
    clock: &Clock<'_>,
) -> Result<Option<Ranking>, Error> {
    let take = clock.draft.take;
    let mut tree = Tree {
        groups,
        aim,
        series,
        take,
        order: good_order(groups, aim, series, take),
        cap: Cap::new(levels, aim, series),
        finalists: Finalists::new(groups, series, clock),
        stack: vec![Node {
            sides: vec![None; aim.base.len()],
            floor: f64::NEG_INFINITY,
        }],
    };
    let first = first_of(&tree.order, take);
    tree.finalists.notice(&first, &series.sum(&first));
    // A lower bar allows a lower cap. Trying for one is dear, so the tries grow ever further apart.
    let (mut capped_bar, mut visits, mut next_try) = (f64::INFINITY, 0u64, 0);
    while !clock.is_over(0.0)?
        && let Some(node) = tree.stack.pop()
    {
        if visits >= next_try && tree.finalists.bar() < capped_bar {
            (capped_bar, next_try) = (tree.finalists.bar(), 2 * visits + 16);
            tree.cap.lower(capped_bar);
        }
        visits += 1;
        tree.visit(node);
        if tree.finalists.is_crowded() {
            if series.can_improve {
                return Ok(None);
            }
            tree.finalists.count()?;
        }
    }
    let unseen = tree.stack.iter().map(|node| node.floor).reduce(f64::min);
    tree.finalists
        .finish(unseen.map(|floor| floor.max(tree.cap.floor())))
        .map(Some)
}

/// An order of the dice whose first make a good hand: that of the risk's slopes at that very hand.
fn good_order(groups: &Groups, aim: &Aim, series: &Series<'_>, take: usize) -> Vec<usize> {
    let (mut order, mut hand, mut sum) = (
        by_worth(&aim.means),
        aim.base.clone(),
        series.sum(&aim.base),
    );
    for _ in 0..8 {
        let pivot = series.shifts(order[take]).1;
        let slope = |die: usize| {
            let changes = series
                .shifts(die)
                .1
                .iter()
                .zip(pivot)
                .map(|(shift, pivot)| wrapped(shift - pivot));
            changes
                .zip(&sum.terms)
                .map(|(change, term)| (change * term).re)
                .sum()
        };
        let next_order = by_worth(&groups.shared(slope));
        let next_hand = first_of(&next_order, take);
        if next_hand == hand {
            return next_order;
        }
        let next_sum = series.sum(&next_hand);
        if series.most_risk(&next_sum) >= series.most_risk(&sum) {
            break;
        }
        (order, hand, sum) = (next_order, next_hand, next_sum);
    }
    order
}

struct Tree<'a> {
    groups: &'a Groups,
    aim: &'a Aim,
    series: &'a Series<'a>,
    take: usize,
    order: Vec<usize>,
    cap: Cap<'a>,
    finalists: Finalists<'a>,
    stack: Vec<Node>,
}

impl Tree<'_> {
    /// Drops a node, enters its one hand as a finalist, or stacks the parts of it that may be good.
    fn visit(&mut self, mut node: Node) {
        if node.floor > self.finalists.bar() || !self.apply_cap(&mut node) {
            return;
        }
        let open = self
            .order
            .iter()
            .copied()
            .filter(|&die| node.sides[die].is_none())
            .collect_vec();
        let mut hand: Hand = node.sides.iter().map(|&side| side == Some(true)).collect();
        let wanted = self
            .take
            .checked_sub(hand.iter().filter(|&&mine| mine).count());
        let Some(wanted) = wanted.filter(|&wanted| wanted <= open.len()) else {
            return;
        };
        open[..wanted].iter().for_each(|&die| hand[die] = true);
        let sum = self.series.sum(&hand);
        self.finalists.notice(&hand, &sum);
        // The open dice of one group can be shared out in only one way.
        if wanted == 0
            || wanted == open.len()
            || open.iter().map(|&die| self.groups.of(die)[0]).all_equal()
        {
            return self.finalists.enter(hand, &sum);
        }

        let bound = Bound::new(self.series, &sum, &open, wanted, self.cap.most_ln_scale());
        let bar = self.finalists.bar();
        node.floor = node.floor.max(bound.floor);
        let mut is_narrowed = false;
        for place in bound.flipped.iter().positions(|&floor| floor > bar) {
            node.settle(self.groups, open[place], place < wanted);
            is_narrowed = true;
        }
        if !is_narrowed {
            let (place, mut flipped) = (bound.most_doubtful, node.clone());
            flipped.floor = node.floor.max(bound.flipped[place]);
            flipped.settle(self.groups, open[place], place >= wanted);
            self.stack.push(flipped);
            node.settle(self.groups, open[place], place < wanted);
        }
        self.stack.push(node);
    }

    /// Settles the dice whose flip would pass the cap. Says whether the node is within it.
    fn apply_cap(&self, node: &mut Node) -> bool {
        let Aim { base, costs, .. } = self.aim;
        let flips = (0..base.len()).filter(|&die| node.sides[die] == Some(!base[die]));
        let room = self.cap.deficit - flips.map(|die| costs[die]).sum::<f64>();
        for (die, side) in node.sides.iter_mut().enumerate() {
            if costs[die] > room {
                side.get_or_insert(base[die]);
            }
        }
        room >= 0.0
    }
}

impl Node {
    /// Gives a die its side. Of each group, I take the earlier members.
    fn settle(&mut self, groups: &Groups, die: usize, mine: bool) {
        let implied = groups
            .of(die)
            .iter()
            .filter(|&&other| other == die || (other < die) == mine);
        for &other in implied {
            self.sides[other].get_or_insert(mine);
        }
    }
}
