//! Sorting that is compiled once. The standard sort is 20 KB for each type, and the solver would
//! have several for each game and each kind of number.

use std::cmp::Ordering;

pub(super) fn sorted<T>(items: Vec<T>, compare: impl Fn(&T, &T) -> Ordering) -> Vec<T> {
    let mut order = Vec::from_iter(0..items.len() as u32);
    sort_indices(&mut order, &|a, b| compare(&items[a], &items[b]));
    let mut items = Vec::from_iter(items.into_iter().map(Some));
    order
        .iter()
        .filter_map(|&index| items[index as usize].take())
        .collect()
}

pub(super) fn sort_indices(indices: &mut [u32], compare: &dyn Fn(usize, usize) -> Ordering) {
    indices.sort_by(|&a, &b| compare(a as usize, b as usize));
}
