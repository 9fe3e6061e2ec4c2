//! The crate's one sort of indices. Each further kind of sort adds a good deal to the build.

use std::cmp::Ordering;

/// The indices by falling worth, and equal ones by position.
pub(crate) fn by_worth(worth: &[f64]) -> Vec<usize> {
    sorted(worth.len(), &|a, b| worth[b].total_cmp(&worth[a]))
}

/// The indices below `count` in some order, and equal ones by position.
pub(crate) fn sorted(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices = Vec::from_iter(0..count);
    indices.sort_by(|&a, &b| compare(a, b));
    indices
}
