//! The chain solver against a dense exact solve.

mod large;
mod opening;

use dashu_ratio::RBig;
use fastrand::Rng;
use oddsmith_core::{
    Arithmetic, Error, Exact, Floating, Modular, UBig, Watch,
    chain::{self, Chain, Moves},
};
use oddsmith_tests::{
    plain::{Plain, fraction, residue},
    survey::uneven_weight,
};

const PRIME: u64 = (1 << 61) - 1;
const OUTCOMES: usize = 3;

/// Each state's moves. The targets past the last state are the outcomes.
#[derive(Debug)]
struct Listed {
    moves: Vec<Vec<(UBig, usize)>>,
    is_ranked: bool,
}

impl Chain for Listed {
    type State = usize;
    type Outcome = usize;

    fn start(&self) -> usize {
        0
    }

    fn outcome(&self, state: &usize) -> Option<usize> {
        state.checked_sub(self.moves.len())
    }

    fn moves(&self, &state: &usize, moves: &mut Moves<usize>) {
        for (weight, target) in &self.moves[state] {
            moves.add(weight, *target);
        }
    }

    fn rank(&self, &state: &usize) -> Option<u64> {
        self.is_ranked.then_some(state as u64)
    }
}

impl Listed {
    fn random(rng: &mut Rng) -> Self {
        let (states, is_ranked) = (rng.usize(..12), rng.u8(..3) == 0);
        let moves = (0..states).map(|state| {
            let lowest = if is_ranked { state } else { 0 };
            let moves = 0..rng.usize(1..5);
            moves
                .map(|_| (uneven_weight(rng, 40), rng.usize(lowest..states + OUTCOMES)))
                .collect()
        });
        Self {
            moves: moves.collect(),
            is_ranked,
        }
    }

    /// The chances of all states and outcomes a turn after `now`.
    fn turn(&self, now: &[RBig]) -> Vec<RBig> {
        let mut next = vec![RBig::ZERO; now.len()];
        for (moves, chance) in self.moves.iter().zip(now) {
            let total = moves.iter().map(|(weight, _)| weight).sum();
            for (weight, target) in moves {
                next[*target] += chance * RBig::quotient(weight, &total);
            }
        }
        next
    }

    fn certainly_at(&self, state: usize) -> Vec<RBig> {
        (0..self.moves.len() + OUTCOMES)
            .map(|other| u8::from(other == state).into())
            .collect()
    }

    /// The outcomes' chances and then the mean turns, by Gauss and Jordan's solve of
    /// x = P·x + b over the states that can be reached. `None` if that is singular.
    fn dense_solve(&self) -> Option<Vec<RBig>> {
        let n = self.moves.len();
        if n == 0 {
            return Some([1, 0, 0, 0].map(RBig::from).into());
        }
        let mut reached = vec![0];
        for _ in 0..n {
            let next = reached
                .iter()
                .flat_map(|&state| &self.moves[state])
                .map(|step| step.1);
            reached.extend(next.filter(|&state| state < n).collect::<Vec<_>>());
            reached.sort_unstable();
            reached.dedup();
        }
        let equation = |state: usize| {
            let mut row = self.turn(&self.certainly_at(state));
            row[..n].iter_mut().for_each(|entry| *entry = -&*entry);
            row[state] += RBig::ONE;
            row.push(RBig::ONE);
            row
        };
        let mut rows: Vec<_> = reached.iter().copied().map(equation).collect();
        for (index, &column) in reached.iter().enumerate() {
            let pivot = (index..rows.len()).find(|&row| !rows[row][column].is_zero())?;
            rows.swap(index, pivot);
            let pivot: Vec<_> = rows[index]
                .iter()
                .map(|entry| entry / &rows[index][column])
                .collect();
            for row in &mut rows {
                *row = row
                    .iter()
                    .zip(&pivot)
                    .map(|(entry, by)| entry - &row[column] * by)
                    .collect();
            }
            rows[index] = pivot;
        }
        Some(rows[0][n..].into())
    }
}

fn odds<C: Chain, A: Arithmetic>(
    game: &C,
    arithmetic: A,
) -> Result<chain::Odds<C::Outcome, A>, Error> {
    chain::odds(game, arithmetic, &Watch::default())
}

#[track_caller]
fn assert_near(found: oddsmith_core::Real, truth: &RBig) {
    let truth = fraction(truth).to_real();
    assert!(
        (found - truth).abs() <= truth * oddsmith_core::Real::from(1e-13),
        "{found} for {truth}"
    );
}

#[test]
fn random_chains_agree_with_a_dense_solve() -> Result<(), Error> {
    let (mut ending, mut endless) = (0, 0);
    for seed in 0..400 {
        let game = Listed::random(&mut Rng::with_seed(seed));
        let Some(truth) = game.dense_solve() else {
            assert_eq!(
                odds(&game, Floating).err(),
                Some(Error::NeverEnds),
                "{game:?}"
            );
            assert_eq!(odds(&game, Exact).err(), Some(Error::NeverEnds));
            endless += 1;
            continue;
        };
        let (floating, exact) = (odds(&game, Floating)?, odds(&game, Exact)?);
        let modular = odds(&game, Modular::new(PRIME)?)?;
        for (outcome, truth) in truth[..OUTCOMES].iter().enumerate() {
            assert_eq!(exact.chance(&outcome)?, fraction(truth), "{game:?}");
            assert_eq!(modular.chance(&outcome)?, residue(truth, PRIME));
            assert_near(floating.chance(&outcome)?.value(), truth);
            assert_near(
                floating.chance(&outcome)?.complement(),
                &(RBig::ONE - truth),
            );
        }
        assert_eq!(exact.mean_turns()?, fraction(&truth[OUTCOMES]));
        assert_near(floating.mean_turns()?, &truth[OUTCOMES]);
        ending += 1;
    }
    assert!(
        ending > 200 && endless > 10,
        "{ending} end, {endless} do not"
    );
    Ok(())
}

#[test]
fn games_broken_off_agree_with_plain_stepping() -> Result<(), Error> {
    for seed in 0..100 {
        let game = Listed::random(&mut Rng::with_seed(seed));
        let n = game.moves.len();
        let (mut now, mut played) = (game.certainly_at(0), RBig::ZERO);
        let mut ended = now[n..].to_vec();
        for turns in 0..5 {
            let found = chain::within(&game, turns, Exact, &Watch::default())?;
            let unfinished = now[..n].iter().fold(RBig::ZERO, |sum, chance| sum + chance);
            assert_eq!(found.unfinished()?, fraction(&unfinished));
            assert_eq!(found.mean_turns()?, fraction(&played));
            played += unfinished;
            now = game.turn(&now);
            for outcome in 0..OUTCOMES {
                assert_eq!(found.chance(&outcome)?, fraction(&ended[outcome]));
                ended[outcome] += &now[n + outcome];
            }
        }
    }
    Ok(())
}

fn listed(moves: &[&[(u8, usize)]], is_ranked: bool) -> Listed {
    let state = |moves: &&[(u8, usize)]| {
        moves
            .iter()
            .map(|&(weight, to)| (weight.into(), to))
            .collect()
    };
    Listed {
        moves: moves.iter().map(state).collect(),
        is_ranked,
    }
}

#[test]
fn a_table_is_whole_or_cut_alike_in_every_arithmetic() -> Result<(), Error> {
    let watch = Watch::default();
    let coin = listed(&[&[(1, 0), (1, 1)]], false);
    let exact = chain::turns(&coin, Exact, &watch)?;
    assert_eq!(
        (exact.rows.len(), exact.remaining.to_f64()),
        (40, 0.5f64.powi(40))
    );
    assert_eq!(
        (exact.rows[2].turn, exact.rows[2].chance(&0).to_f64()),
        (3, 0.125)
    );
    assert_eq!(exact.rows[2].chance(&1), 0.into());
    assert_eq!(chain::turns(&coin, Floating, &watch)?.rows.len(), 40);
    for (most, rows) in [(200, 200), (201, 40)] {
        let toss = |state| vec![(UBig::ONE, state + 1), (UBig::ONE, most)];
        let tosses = Listed {
            moves: (0..most).map(toss).collect(),
            is_ranked: true,
        };
        assert_eq!(
            chain::turns(&tosses, Modular::new(PRIME)?, &watch)?
                .rows
                .len(),
            rows
        );
    }
    Ok(())
}

#[test]
fn faults_of_the_rules_are_named() {
    let trap = listed(&[&[(1, 1), (1, 3)], &[(1, 2)], &[(1, 1)]], false);
    assert_eq!(
        chain::turns(&trap, Floating, &Watch::default()).err(),
        Some(Error::NeverEnds)
    );
    assert_eq!(
        odds(&listed(&[&[(0, 1)]], false), Exact).err(),
        Some(Error::NeverEnds)
    );
    let back = listed(&[&[(1, 1)], &[(1, 0), (1, 2)]], true);
    assert_eq!(odds(&back, Floating).err(), Some(Error::RankNotRaised));
}
