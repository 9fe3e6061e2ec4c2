//! Strongly connected components, by Tarjan's method with a stack of its own in place of recursion.

use super::graph::{Edges, Target};
use crate::Error;

/// The states in groups that can all reach one another.
pub(super) struct Components {
    /// Group by group, with no move from a group to a later one.
    states: Vec<Target>,
    sizes: Vec<u32>,
}

const UNSEEN: u32 = 0;
const GROUPED: u32 = u32::MAX;

impl Components {
    /// Fails if there is a group that no move leaves.
    pub(super) fn new(edges: &Edges) -> Result<Self, Error> {
        let (mut states, mut sizes) = (Vec::new(), Vec::new());
        // For each state in `waiting`, the lowest place there, from 1, that it is known to reach.
        let mut low = vec![UNSEEN; edges.len()];
        let mut waiting: Vec<Target> = Vec::new();
        // The search's path: each state with its place in `waiting` and its moves still to follow.
        let mut path = Vec::new();
        for root in 0..edges.len() {
            let mut entering = (low[root] == UNSEEN).then_some(root);
            loop {
                if let Some(state) = entering {
                    waiting.push(Target(state as u32));
                    low[state] = waiting.len() as u32;
                    path.push((state, low[state], edges.row(state).targets.iter()));
                }
                let Some((state, place, unfollowed)) = path.last_mut() else {
                    break;
                };
                entering =
                    unfollowed.find_map(|target| target.state().filter(|&to| low[to] == UNSEEN));
                if entering.is_some() {
                    continue;
                }
                let (state, place) = (*state, *place);
                path.pop();
                let reached = edges.row(state).targets.iter();
                let reached = reached.filter_map(|target| target.state());
                low[state] = reached.map(|to| low[to]).fold(place, u32::min);
                if low[state] == place {
                    let group = &waiting[place as usize - 1..];
                    let mut targets = group.iter().flat_map(|at| edges.row(at.index()).targets);
                    if !targets.any(|target| target.state().is_none_or(|to| low[to] == GROUPED)) {
                        return Err(Error::NeverEnds);
                    }
                    group.iter().for_each(|state| low[state.index()] = GROUPED);
                    sizes.push(group.len() as u32);
                    states.extend(waiting.drain(place as usize - 1..));
                }
            }
        }
        Ok(Self { states, sizes })
    }

    /// The groups, with each after all that lead to it.
    pub(super) fn in_order(&mut self) -> impl Iterator<Item = &mut [Target]> {
        let mut rest = &mut self.states[..];
        let sizes = self.sizes.iter().rev();
        sizes.filter_map(move |&size| rest.split_off_mut(rest.len() - size as usize..))
    }
}
