//! Chains that are long or wide: their precision, memory and budget.

use std::sync::{Arc, Mutex};

use oddsmith_core::{
    Arithmetic, Budget, Error, Exact, Floating, UBig, Watch,
    chain::{self, Chain, Moves},
};
use oddsmith_tests::plain::assert_close;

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

/// Balls are drawn from an urn until one colour is gone. The outcome is whether that is red.
struct Urn([u64; 2]);

impl Chain for Urn {
    type State = [u64; 2];
    type Outcome = bool;

    fn start(&self) -> [u64; 2] {
        self.0
    }

    fn outcome(&self, &[red, blue]: &[u64; 2]) -> Option<bool> {
        (red == 0 || blue == 0).then_some(red == 0)
    }

    fn moves(&self, &[red, blue]: &[u64; 2], moves: &mut Moves<[u64; 2]>) {
        moves.add(red, [red - 1, blue]);
        moves.add(blue, [red, blue - 1]);
    }

    fn rank(&self, [red, blue]: &[u64; 2]) -> Option<u64> {
        Some(u64::MAX - red - blue)
    }
}

#[test]
fn a_ranked_game_needs_the_memory_of_a_few_ranks_whatever_its_weights() -> Result<(), Error> {
    let budget = Budget {
        bytes: 1 << 20,
        ..Budget::default()
    };
    let odds = chain::odds(
        &Urn([100, 300]),
        Floating,
        &Watch::default().with_budget(budget),
    )?;
    // Red is gone first if the last ball of all would be blue.
    assert_close(odds.chance(&true)?.value(), "0.75");
    Ok(())
}

#[test]
fn an_exact_table_that_is_too_long_is_refused_before_any_exact_work() {
    let passes = Arc::new(Mutex::new(0));
    let heard = passes.clone();
    let watch =
        Watch::default().on_method(move |name| *heard.lock().unwrap() += u8::from(name == "chain"));
    let refusal = chain::turns(&Roulette(80), Exact, &watch).err();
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
