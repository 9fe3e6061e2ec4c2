//! Stepping for faces so long that the totals which they span cannot be held.
//!
//! Draws may be taken in any order. So with S(x) for the short faces and B(x) for the long ones, the
//! visits are 1/(1 − S − B) = Σ_j B^j · G_j, where G_j = 1/(1 − S)^(j + 1). *Layer* j steps G_j by the
//! short faces alone, starting from G_(j − 1). All layers go on together, and each holds only a
//! short face's span. Every term of B^j then moves that layer's sums on by its *offset*.

use itertools::{Itertools, chain};
use oddsmith_core::{
    Cost, Error,
    number::{Semiring, vectorized},
    walk::{Frontier, Steps, Walker, multisets},
};

use crate::sums::Sums;

/// The operations and numbers for `short` faces up to `width`, and `long` ones from `least_long` on.
pub(crate) fn cost(
    stop: u64,
    cuts: usize,
    [short, long]: [u64; 2],
    width: u64,
    least_long: u64,
) -> Cost {
    let (stop, most_long) = (stop as f64, ((stop - 1) / least_long) as f64);
    let totals = (most_long + 1.0) * (stop - most_long * least_long as f64 / 2.0);
    let offsets = multisets(most_long, long + 1);
    let sums = offsets * (cuts as f64 + 1.0);
    Cost {
        operations: totals * (short as f64 + 1.0) + 20.0 * offsets * long as f64 + 100.0 * sums,
        products: offsets * sums,
        numbers: (most_long + 1.0) * (2.0 * width as f64 + 2048.0) + 4.0 * sums,
        ..Cost::default()
    }
}

/// The sums of the visits between the cuts. `report` hears of each block of totals.
pub(crate) fn sums<N: Semiring>(
    one: N,
    [short, long]: [&[(u64, N)]; 2],
    stop: u64,
    cuts: &[u64],
    report: impl Fn(u64) -> Result<(), Error>,
) -> Result<Vec<N>, Error> {
    let offsets = offsets(one.clone(), long, stop);
    // A layer is cut wherever an offset moves it onto a cut, and its last cut is its end.
    let moved_back = |&(offset, _): &(u64, N)| {
        chain(cuts, [&stop])
            .filter(move |&&cut| cut > offset)
            .map(move |cut| cut - offset)
    };
    let own_cuts = offsets
        .iter()
        .map(|layer| {
            layer
                .iter()
                .flat_map(moved_back)
                .sorted()
                .dedup()
                .collect_vec()
        })
        .collect_vec();
    let steps = Steps::new(
        short
            .iter()
            .map(|(face, chance)| (*face as usize, chance.clone())),
    );
    let mut layers = own_cuts
        .iter()
        .map(|cuts| {
            (
                cuts[cuts.len() - 1],
                Walker::new(&steps, stop),
                Sums::new(cuts),
            )
        })
        .collect_vec();
    vectorized(
        #[inline(always)]
        || {
            for total in (0..stop).step_by(Walker::<N>::BLOCK) {
                report(total)?;
                let mut block = &std::slice::from_ref(&one)[..usize::from(total == 0)];
                for (end, walker, sums) in layers.iter_mut().take_while(|layer| total < layer.0) {
                    block = walker.advance(block.iter(), (*end - total) as usize);
                    sums.add(total, block);
                }
            }
            Ok::<(), Error>(())
        },
    )?;

    let mut between = vec![N::zero(); cuts.len() + 1];
    for (((_, _, sums), own_cuts), offsets) in layers.into_iter().zip(&own_cuts).zip(&offsets) {
        for (start, sum) in chain([&0], own_cuts).zip(sums.finish()) {
            for (offset, chance) in offsets
                .iter()
                .take_while(|(offset, _)| start + offset < stop)
            {
                between[cuts.partition_point(|&cut| cut <= start + offset)]
                    .add_product(&sum, chance);
            }
        }
    }
    Ok(between)
}

/// For each j, the terms of B^j below the stop, ascending.
fn offsets<N: Semiring>(one: N, long: &[(u64, N)], stop: u64) -> Vec<Vec<(u64, N)>> {
    let mut layers: Vec<Vec<_>> = Vec::new();
    let mut frontier = Frontier::new((0, 0), one);
    while let Some(((draws, offset), chance)) = frontier.pop() {
        for (face, step) in long.iter().take_while(|(face, _)| offset + face < stop) {
            frontier.add((draws + 1, offset + face), &chance, step);
        }
        layers.resize_with(draws + 1, Vec::new);
        layers[draws].push((offset, chance));
    }
    layers
}
