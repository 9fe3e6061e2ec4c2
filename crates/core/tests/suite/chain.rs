//! The chain solver against a dense exact solve.

use std::sync::{Arc, Mutex};

use dashu_ratio::RBig;
use fastrand::Rng;
use oddsmith_core::{
    Arithmetic, Budget, Error, Exact, Floating, Modular, UBig, Watch,
    chain::{self, Chain, Moves, Opening},
};
use oddsmith_tests::{
    plain::{Plain, assert_close, fraction, residue},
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

/// Betting 1 on red at roulette, from half of the goal.
struct Roulette(i64);

impl Chain for Roulette {
    type State = i64;
    type Outcome = bool;

    fn start(&self) -> i64 {
        self.0 / 2
    }

    fn outcome(&self, &purse: &i64) -> Option<bool> {
        (purse == 0 || purse == self.0).then_some(purse > 0)
    }

    fn moves(&self, purse: &i64, moves: &mut Moves<i64>) {
        moves.add(18, purse + 1);
        moves.add(19, purse - 1);
    }
}

#[test]
fn long_games_keep_their_tails_and_take_106_bits() -> Result<(), Error> {
    for (goal, method) in [(10_000, "chain"), (60_000, "chain with 106 bits")] {
        let last = Arc::new(Mutex::new(String::new()));
        let heard = last.clone();
        let watch = Watch::default().on_method(move |name| *heard.lock().unwrap() = name.into());
        let won = chain::odds(&Roulette(goal), Floating, &watch)?.chance(&true)?;
        let [red, rest] = [18u8, 19].map(|weight| UBig::from(weight).pow(goal as usize / 2));
        let truth = Floating.share(&red, &(&red + rest))?;
        assert_close(won.value(), &truth.to_string());
        assert_eq!(*last.lock().unwrap(), method);
    }
    Ok(())
}

/// A coin is tossed so many times, and the outcome is whether it showed an odd number of heads.
struct Parity(u64);

impl Chain for Parity {
    type State = (u64, bool);
    type Outcome = bool;

    fn start(&self) -> (u64, bool) {
        (0, false)
    }

    fn outcome(&self, &(tosses, is_odd): &(u64, bool)) -> Option<bool> {
        (tosses == self.0).then_some(is_odd)
    }

    fn moves(&self, &(tosses, is_odd): &(u64, bool), moves: &mut Moves<(u64, bool)>) {
        moves.add(1, (tosses + 1, !is_odd));
        moves.add(99_999, (tosses + 1, is_odd));
    }

    fn rank(&self, &(tosses, _): &(u64, bool)) -> Option<u64> {
        Some(tosses)
    }
}

#[test]
fn a_pass_that_starts_again_with_106_bits_loses_nothing() -> Result<(), Error> {
    let (game, watch) = (Parity(50_000), Watch::default());
    let truth = (1.0 - (50_000.0 * (-2e-5f64).ln_1p()).exp()) / 2.0;
    for found in [
        chain::odds(&game, Floating, &watch)?,
        chain::within(&game, 60_000, Floating, &watch)?,
    ] {
        assert_close(found.chance(&true)?.value(), &truth.to_string());
        assert_eq!(found.mean_turns()?.to_f64(), 50_000.0);
    }
    Ok(())
}

#[test]
fn an_exact_table_that_is_too_long_is_refused_before_any_exact_work() {
    let passes = Arc::new(Mutex::new(0));
    let heard = passes.clone();
    let watch =
        Watch::default().on_method(move |name| *heard.lock().unwrap() += u8::from(name == "chain"));
    let refusal = chain::turns(&Roulette(100), Exact, &watch).err();
    assert!(matches!(refusal, Some(Error::PastLimit(_))), "{refusal:?}");
    assert_eq!(*passes.lock().unwrap(), 1);
}

#[test]
fn a_budget_stops_a_vast_chain() {
    let within = |work, bytes| {
        let watch = Watch::default().with_budget(Budget { work, bytes });
        chain::odds(&Roulette(1 << 60), Floating, &watch).err()
    };
    assert_eq!(within(1 << 20, 1 << 30), Some(Error::OverBudget("work")));
    assert_eq!(within(1 << 30, 1 << 20), Some(Error::OverBudget("memory")));
}

/// Two losses grow until one reaches 30. The opening covers `room` of that.
struct Losses {
    steps: Vec<([u64; 2], UBig)>,
    room: [u64; 2],
}

impl Chain for Losses {
    type State = [u64; 2];
    type Outcome = [u64; 2];

    fn start(&self) -> [u64; 2] {
        [0, 0]
    }

    fn outcome(&self, &losses: &[u64; 2]) -> Option<[u64; 2]> {
        (losses[0].max(losses[1]) >= 30).then_some(losses)
    }

    fn moves(&self, losses: &[u64; 2], moves: &mut Moves<[u64; 2]>) {
        for (step, weight) in &self.steps {
            moves.add(weight, [losses[0] + step[0], losses[1] + step[1]]);
        }
    }

    fn opening(&self) -> Option<Opening<'_, [u64; 2]>> {
        Opening::new(self.room, self.steps.clone(), |losses| losses)
    }
}

#[test]
fn an_opening_changes_no_answer() -> Result<(), Error> {
    let (watch, modular) = (Watch::default(), Modular::new(PRIME)?);
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let [a, b, rise, fall] = [0..3, 0..3, 1..3, 1..4].map(|range| rng.u64(range));
        let shifts = [0, rng.u64(..5), rng.u64(..5), rng.u64(1..5)];
        let steps = shifts.map(|shift| {
            (
                [a + shift * rise, b + (4 - shift) * fall],
                rng.u8(1..9).into(),
            )
        });
        let [plain, opened] = [[0, 0], [rng.u64(1..=30), rng.u64(1..=30)]].map(|room| Losses {
            steps: steps.to_vec(),
            room,
        });
        assert!(plain.opening().is_none() && opened.opening().is_some());
        let (found, truth) = (odds(&opened, modular)?, odds(&plain, modular)?);
        assert_eq!(
            (found.chances()?, found.mean_turns()?),
            (truth.chances()?, truth.mean_turns()?)
        );
        assert_eq!(
            chain::turns(&opened, modular, &watch)?,
            chain::turns(&plain, modular, &watch)?
        );
    }
    Ok(())
}
