//! The sorts that the crate shares. Each further kind of sort adds a good deal to the build.

use std::cmp::Ordering;

/// The indices by falling worth, and equal ones by position.
pub(crate) fn by_worth(worth: &[f64]) -> Vec<usize> {
    let mut pairs = Vec::from_iter(worth.iter().copied().enumerate());
    pairs.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    pairs.iter().map(|pair| pair.0).collect()
}

/// The indices below `count` in some order, and equal ones by position.
pub(crate) fn sorted(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices = Vec::from_iter(0..count);
    indices.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    indices
}

/// Sorts any list in that way.
pub(crate) fn sort<T: Default>(items: &mut Vec<T>, compare: &dyn Fn(&T, &T) -> Ordering) {
    let mut old = std::mem::take(items);
    for index in sorted(old.len(), &|a, b| compare(&old[a], &old[b])) {
        items.push(std::mem::take(&mut old[index]));
    }
}
