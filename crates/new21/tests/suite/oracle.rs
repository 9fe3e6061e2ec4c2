//! Drawing games by the book.

use std::collections::BTreeMap;

use oddsmith_core::{IBig, UBig};

use oddsmith_tests::plain::{Long, Plain};

/// A game as it is stated.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    /// Draw while the total is below this.
    pub stop: u64,
    /// The highest total that counts.
    pub limit: u64,
    /// The faces that do not bust, with their weights.
    pub faces: Vec<(u64, UBig)>,
    /// The weight of busting.
    pub bust: UBig,
}

/// How a game ends.
#[derive(Clone, Debug)]
pub(crate) struct Ending<N> {
    /// The chance of each possible final total.
    pub totals: BTreeMap<u64, N>,
    /// The chance of a bust.
    pub bust: N,
    /// The mean number of draws.
    pub turns: N,
}

impl<N: Plain> Ending<N> {
    /// The chance of a final total that is `wanted`.
    pub(crate) fn chance(&self, wanted: impl Fn(u64) -> bool) -> N {
        self.totals
            .iter()
            .filter(|(total, _)| wanted(**total))
            .fold(N::whole(0), |sum, (_, chance)| sum + chance.clone())
    }
}

fn add<N: Plain>(chances: &mut BTreeMap<u64, N>, total: u64, chance: N) {
    let sum = chances
        .remove(&total)
        .map_or(chance.clone(), |sum| sum + chance);
    chances.insert(total, sum);
}

impl Rules {
    fn weight(&self, least_face: u64) -> UBig {
        self.faces
            .iter()
            .filter(|(face, _)| *face >= least_face)
            .map(|(_, weight)| weight)
            .sum::<UBig>()
            + &self.bust
    }

    fn steps<N: Plain>(&self) -> Vec<(u64, N)> {
        let moving = self.faces.iter().filter(|(face, _)| *face > 0);
        moving
            .map(|(face, weight)| (*face, N::quotient(weight, &self.weight(1))))
            .collect()
    }

    fn ending<N: Plain>(&self, totals: BTreeMap<u64, N>, visits: N) -> Ending<N> {
        let per_visit = |weight: &UBig| visits.clone() * N::quotient(weight, &self.weight(1));
        Ending {
            totals,
            bust: per_visit(&self.bust),
            turns: per_visit(&self.weight(0)),
        }
    }

    /// Pushes each total's chance on by each face.
    pub(crate) fn by_table<N: Plain>(&self) -> Ending<N> {
        let steps = self.steps::<N>();
        let (mut chances, mut visits) = (BTreeMap::from([(0, N::whole(1))]), N::whole(0));
        while let Some(lowest) = chances
            .first_entry()
            .filter(|lowest| *lowest.key() < self.stop)
        {
            let (total, chance) = lowest.remove_entry();
            for (face, step) in &steps {
                add(&mut chances, total + face, chance.clone() * step.clone());
            }
            visits = visits + chance;
        }
        self.ending(chances, visits)
    }

    /// Raises the matrix that moves the stop on by one to the power of the stop. The last state
    /// counts the visits.
    pub(crate) fn by_matrix(&self) -> Ending<Long> {
        let steps = self.steps::<Long>();
        let width = steps.iter().map(|(face, _)| *face).max().unwrap_or(1) as usize;
        let mut matrix = vec![vec![Long::whole(0); width + 1]; width + 1];
        for (face, chance) in steps {
            matrix[0][face as usize - 1] = matrix[0][face as usize - 1] + chance;
        }
        (1..width).for_each(|ahead| matrix[ahead][ahead - 1] = Long::whole(1));
        (matrix[0][width], matrix[width][width]) = (Long::whole(1), Long::whole(1));
        let times = |row: &[Long], matrix: &[Vec<Long>]| -> Vec<Long> {
            (0..=width)
                .map(|to| {
                    row.iter()
                        .zip(matrix)
                        .fold(Long::whole(0), |sum, (&a, b)| sum + a * b[to])
                })
                .collect()
        };
        let mut state: Vec<_> = (0..=width)
            .map(|ahead| Long::whole((ahead == 0).into()))
            .collect();
        for bit in 0..u64::BITS - self.stop.leading_zeros() {
            if self.stop >> bit & 1 == 1 {
                state = times(&state, &matrix);
            }
            matrix = matrix.iter().map(|row| times(row, &matrix)).collect();
        }
        self.ending(
            (self.stop..).zip(state[..width].iter().copied()).collect(),
            state[width],
        )
    }

    /// For each of the turns `1..=turns`, the chances of ending on it and of going on.
    pub(crate) fn by_turn<N: Plain>(&self, turns: u64) -> Vec<[N; 2]> {
        let chance_of = |weight: &UBig| N::quotient(weight, &self.weight(0));
        let mut chances = BTreeMap::from([(0, N::whole(1))]);
        let turn = |_| {
            let mut ended = N::whole(0);
            for (total, chance) in std::mem::take(&mut chances) {
                ended = ended + chance.clone() * chance_of(&self.bust);
                for (face, weight) in &self.faces {
                    match chance.clone() * chance_of(weight) {
                        chance if total + face < self.stop => {
                            add(&mut chances, total + face, chance)
                        }
                        chance => ended = ended + chance,
                    }
                }
            }
            [
                ended,
                chances
                    .values()
                    .fold(N::whole(0), |sum, chance| sum + chance.clone()),
            ]
        };
        (0..turns).map(turn).collect()
    }
}

/// For draws uniform on `1..=width` and `stop ≤ limit < stop + width − 1`: the chances of at most
/// the limit and of more, and the mean number of draws.
///
/// It counts the rolls of each number of dice by inclusion and exclusion, in whole numbers, and so
/// takes any width. It leaves out the games of so many draws that their chance is below 10^−70.
pub(crate) fn uniform(limit: u64, stop: u64, width: u64) -> [Long; 3] {
    let choose = |n: i128, k: u64| {
        (0..k).fold(IBig::ONE, |ways, i| {
            ways * (n - i128::from(i)).max(0) / (i + 1)
        })
    };
    // The rolls of t dice with a sum of at most x, summed `depth` more times over x.
    let rolls = |t: u64, x: i128, depth: u64| -> IBig {
        let tops = (0..=t)
            .map(|j| (j, x - i128::from(j) * i128::from(width)))
            .take_while(|(_, top)| *top >= 0);
        tops.map(|(j, top)| {
            choose(t.into(), j)
                * choose(top + i128::from(depth), t + depth)
                * if j % 2 == 0 { 1 } else { -1 }
        })
        .sum()
    };
    let (last, safe) = (i128::from(stop) - 1, i128::from(limit) - i128::from(width));
    let (mut above, mut draws, mut all) = (IBig::ZERO, IBig::ZERO, UBig::ONE);
    for t in 0.. {
        let going_on = rolls(t, last, 0);
        above = above * width + &going_on * (last - safe) - rolls(t, last - 1, 1)
            + rolls(t, safe - 1, 1);
        draws = (draws + &going_on) * width;
        let negligible = going_on * IBig::from(10).pow(70) < all.clone().into();
        all *= width;
        if negligible {
            break;
        }
    }
    [&all - &above, above, draws]
        .map(|count| Long::quotient(count.as_ubig().expect("a count"), &all))
}

/// The mean number of draws from `first..=last`, by the usual sliding window in whole multiples of
/// 2^−100. The mean must be below 2^28.
pub(crate) fn turns_of_band(first: usize, last: usize, stop: usize) -> f64 {
    // The sum of the chances of the totals below each.
    let mut below = vec![0, 1u128 << 100];
    for total in 1..stop {
        let window = below[(total + 1).saturating_sub(first)] - below[total.saturating_sub(last)];
        below.push(below[total] + window / (last - first + 1) as u128);
    }
    below[stop] as f64 / 2f64.powi(100)
}
