//! Where neighbours share one scale, their mantissas are combined with no branch between them.

use super::{Mantissa, Wide};
use crate::number::{Semiring, convolve_plainly};

const LANES: usize = 16;

/// [`Semiring::convolve`], in a form that becomes vector instructions.
#[inline(always)]
pub(super) fn convolve<M: Mantissa>(
    sums: &mut [Wide<M>],
    row: &[Wide<M>],
    taps: &[(usize, Wide<M>)],
) -> Wide<M> {
    if taps.iter().any(|(_, factor)| factor.scale != 0) {
        return convolve_plainly(sums, row, taps);
    }
    let reach = row.len() - sums.len();
    let plain: Vec<M> = row.iter().map(|term| term.mantissa).collect();
    let (mut total, mut start) = (Wide::zero(), 0);
    while start < sums.len() {
        let (scale, run_end) = (row[start].scale, start + run_of_one_scale(&row[start..]));
        while start + reach + LANES <= run_end {
            let mut mantissas = [M::from(0.0); LANES];
            for (offset, factor) in taps {
                for (sum, term) in mantissas.iter_mut().zip(&plain[start + offset..][..LANES]) {
                    *sum += *term * factor.mantissa;
                }
            }
            let lanes = sums[start..][..LANES].iter_mut().zip(mantissas);
            if mantissas
                .iter()
                .fold(true, |all, &sum| all & Wide::fits(sum))
            {
                lanes.for_each(|(sum, mantissa)| *sum = Wide { mantissa, scale });
            } else {
                lanes.for_each(|(sum, mantissa)| *sum = Wide::new(mantissa, scale));
            }
            let quarter = |at: usize| {
                (mantissas[at] + mantissas[at + 4]) + (mantissas[at + 8] + mantissas[at + 12])
            };
            total = total.plus((quarter(0) + quarter(2)) + (quarter(1) + quarter(3)), scale);
            start += LANES;
        }
        let end = run_end.min(sums.len());
        total += &convolve_plainly(&mut sums[start..end], &row[start..], taps);
        start = end;
    }
    total
}

/// How many numbers at the start have the scale of the first.
#[inline(always)]
fn run_of_one_scale<M>(row: &[Wide<M>]) -> usize {
    let odd_bits = |term: &Wide<M>| term.scale ^ row[0].scale;
    let is_even = |lanes: &&[_; LANES]| lanes.iter().fold(0, |odd, term| odd | odd_bits(term)) == 0;
    let known = LANES * row.as_chunks().0.iter().take_while(is_even).count();
    known
        + row[known..]
            .iter()
            .take_while(|term| odd_bits(term) == 0)
            .count()
}
