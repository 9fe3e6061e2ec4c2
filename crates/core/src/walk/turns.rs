//! Tables by turn: where they are cut, and that they have the same rows in every arithmetic.

use crate::{
    Arithmetic, Cost, Error, Floating, Method, Real, Run, UBig, Watch,
    limits::MAX_ROWS,
    number::{Field, Semiring},
};

/// A long or endless table of turns stops where less than this chance is left.
pub const NEGLIGIBLE_REST: f64 = 1e-12;

/// A game that cannot last more than this many turns has its whole table.
pub const WHOLE_TABLE_TURNS: u64 = 200;

/// A game that can be played one turn at a time, for all its courses at once.
pub trait ByTurn: Sync {
    /// The numbers of one turn: the chance of each way to end on it, then the chance of going on.
    const COLUMNS: usize;

    /// The most turns that the game can last, or infinity.
    fn most_turns(&self) -> f64;

    /// Turns enough to leave less than [`NEGLIGIBLE_REST`]; see [`likely_turns`].
    fn likely_turns(&self) -> f64;

    /// The operations, products, numbers and bits of so many turns.
    fn cost(&self, turns: f64) -> Cost;

    /// Starts the game. Each call of the result plays a turn and appends its columns.
    ///
    /// # Errors
    ///
    /// Those of the field.
    fn start<F: Field>(&self, field: F) -> Result<impl FnMut(&mut Vec<F::Number>), Error>;
}

/// Plays a game from turn 1 until the table may stop, and returns each turn's columns in a row.
///
/// # Errors
///
/// [`Error::PastLimit`] if the table is too long or too dear, and those of the field and the watch.
pub fn by_turn<A: Arithmetic, G: ByTurn>(
    arithmetic: A,
    game: &G,
    watch: &Watch,
) -> Result<Vec<A::Number>, Error> {
    let most = game.most_turns();
    let cut = most > WHOLE_TABLE_TURNS as f64;
    let mut table = TableByTurn {
        game,
        turns: if cut {
            most.min(game.likely_turns())
        } else {
            most
        },
        cut,
    };
    MAX_ROWS.check(table.turns)?;
    if cut && !A::IS_FLOATING {
        // Only floating numbers can tell where to cut.
        arithmetic.price(&table.cost())?;
        table.turns = (Floating.evaluate(&table, watch)?.len() / G::COLUMNS) as f64;
    }
    arithmetic.evaluate(&table, watch)
}

struct TableByTurn<'a, G> {
    game: &'a G,
    turns: f64,
    cut: bool,
}

impl<G: ByTurn> Method for TableByTurn<'_, G> {
    fn cost(&self) -> Cost {
        let cost = self.game.cost(self.turns);
        let results = self.turns * G::COLUMNS as f64;
        Cost {
            results,
            roundings: cost.roundings.max(4.0 * self.turns),
            tiny_results: true,
            ..cost
        }
    }

    fn run<F: Field>(&self, field: F, watch: &Watch) -> Result<Vec<F::Number>, Error> {
        let mut play = self.game.start(field)?;
        let mut columns = Vec::new();
        for turn in 0..self.turns.ceil() as u64 {
            watch.report(turn as f64 / self.turns)?;
            play(&mut columns);
            let rest = &columns[columns.len() - 1];
            if rest.is_zero() || self.cut && field.is_below(rest, NEGLIGIBLE_REST) {
                break;
            }
        }
        Ok(columns)
    }
}

/// The most rolls of these ascending faces that it can take to reach `stop`, or infinity.
pub fn most_turns(runs: &[Run], stop: u64) -> f64 {
    runs.first()
        .map_or(1.0, |run| (stop as f64 / run.first as f64).ceil())
}

/// Rolls after which a walk is still below `stop` with a chance under [`NEGLIGIBLE_REST`].
///
/// What the faces leave of `total_weight` ends the walk. The result is Chernoff's bound,
/// P(turns > t) ≤ e^(λ · stop) · E[e^(−λ · step)]^t, at the best λ of a grid.
///
/// ```
/// use oddsmith_core::{Die, walk::likely_turns};
///
/// assert_eq!(likely_turns(Die::uniform(0..=0)?.runs(), &2u8.into(), 10), 41.0);
/// # Ok::<(), oddsmith_core::Error>(())
/// ```
pub fn likely_turns(runs: &[Run], total_weight: &UBig, stop: u64) -> f64 {
    let chance = |weight: &UBig| (Real::from(weight) / Real::from(total_weight)).to_f64();
    let (mut steps, mut ending) = (Vec::new(), total_weight.clone());
    for run in runs {
        // Taking each of a few parts of a run at its lowest face errs on the safe side.
        let parts = run.face_count().min(16) as u32;
        let size = run.face_count() as f64 / f64::from(parts);
        let lowest = |part| run.first as f64 + (f64::from(part) * size).floor();
        steps.extend((0..parts).map(|part| (lowest(part), chance(&run.weight) * size)));
        ending -= &run.weight * run.face_count();
    }
    steps.push((f64::INFINITY, chance(&ending)));
    let bound = |power: i32| {
        let lambda = f64::from(power).exp2() / stop as f64;
        let loss: f64 = steps
            .iter()
            .map(|(length, chance)| -chance * (-lambda * length).exp_m1())
            .sum();
        (lambda * stop as f64 - NEGLIGIBLE_REST.ln()) / -(-loss.min(1.0 - 1e-9)).ln_1p()
    };
    (-8..24).map(bound).fold(f64::INFINITY, f64::min).ceil() + 1.0
}
