//! Caps so high that what lies above them cannot change an answer's digits.
//!
//! The chance p of reaching a cap is known exactly from the capped die. By Hölder's inequality, the
//! rolls that reach it add at most N·p^(63/64) to a mean and N²·p^(62/64) to a mean square, where N
//! is the 64-norm of the roll.

use itertools::Itertools;
use oddsmith_core::{
    Die, Error as CoreError, Real, Watch, limits::MAX_ROWS, walk::NEGLIGIBLE_REST,
};

use super::Roll;
use crate::{
    Error,
    node::{endless, refusal},
};

/// The most that a cap may change a floating answer by, relative to its size.
const TOLERANCE: f64 = 1e-13;

/// The totals of a roll, up to where less than 10^−12 is left. See [`Roll::cut`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cut {
    /// The roll with every total above `cap` counted as `cap`.
    pub die: Die,
    /// The least number that the roll reaches with a chance below 10^−12.
    pub cap: i64,
    /// The mean of the whole roll.
    pub mean: Real,
    /// The variance of the whole roll.
    pub variance: Real,
}

/// Dice that stand in for rolls when those are compared. See [`Roll::opposed`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opposed {
    /// Any two of them win, draw and lose as their rolls do.
    pub dice: Vec<Die>,
    /// Whether that holds exactly, as it does unless two rolls are endless. If not, it holds to
    /// the digits of a floating answer.
    pub is_exact: bool,
}

impl Roll {
    /// The lowest total.
    ///
    /// # Errors
    ///
    /// As [`Roll::capped`].
    pub fn lowest(&self) -> Result<i64, Error> {
        let mut unseen = |die: &Die, cap| if die.lowest() < cap { 0.0 } else { 1.0 };
        Ok(self.raise_cap(i64::MIN, &mut unseen)?.0.lowest())
    }

    /// The table, the mean and the variance of an endless roll.
    ///
    /// ```
    /// let cut = "d6!".parse::<oddsmith_notation::Roll>()?.cut()?;
    /// assert_eq!(cut.cap, 95);
    /// assert!((cut.mean.to_f64() - 4.2).abs() < 1e-13);
    /// # Ok::<(), oddsmith_notation::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Roll::capped`].
    pub fn cut(&self) -> Result<Cut, Error> {
        let ln_norm = self.ln_norm();
        let (mut mean, mut variance) = (Real::ZERO, Real::ZERO);
        // Starting near the last cap refuses a roll that is too much before any work is done.
        let node = &self.expression.node;
        let guess = node.lowest.saturating_add(node.reach() as i64);
        let (die, _) = self.raise_cap(guess, &mut |die, cap| {
            let ln_tail = ln_at_least(die, cap);
            (mean, variance) = (die.mean().to_real(), die.variance().to_real());
            // Truncation cannot tell a mean of 0 from a tiny one, so it is pursued only so far.
            let ln_least_mean = variance.ln_magnitude() / 2.0 + 1e-30f64.ln();
            let ln_mean = mean.ln_magnitude().max(ln_least_mean);
            if mean.ln_magnitude() < ln_norm + ln_tail * 63.0 / 64.0 {
                mean = Real::ZERO;
            }
            let for_mean = (TOLERANCE.ln() + ln_mean - ln_norm) * 64.0 / 63.0;
            let for_variance =
                (TOLERANCE.ln() + variance.ln_magnitude() - 2.0 * ln_norm) * 64.0 / 62.0;
            ln_tail - for_mean.min(for_variance).min(NEGLIGIBLE_REST.ln() - 1.0)
        })?;
        let (mut low, mut cap) = (die.lowest(), die.highest().saturating_add(1));
        while low.abs_diff(cap) > 1 {
            match low.midpoint(cap) {
                middle if ln_at_least(&die, middle) < NEGLIGIBLE_REST.ln() => cap = middle,
                middle => low = middle,
            }
        }
        Ok(Cut {
            die: die.clamped(..=cap),
            cap,
            mean,
            variance,
        })
    }

    /// A die and its cap, for a game that adds up draws of this roll until it reaches `stop`.
    ///
    /// The cap is above `stop` and `limit`, so the game's odds, its turns and its final totals below
    /// the cap are exact. Less than 10^−12 is left for the others, and the mean final total is
    /// right to the digits of a floating answer.
    ///
    /// # Errors
    ///
    /// As [`Roll::capped`].
    pub fn as_draw(&self, stop: u64, limit: Option<u64>) -> Result<(Die, i64), Error> {
        let [stop, limit] = [stop, limit.unwrap_or(0)].map(|n| n.try_into().unwrap_or(i64::MAX));
        let ln_norm = self.ln_norm();
        self.raise_cap(stop.max(limit).saturating_add(1), &mut |die, cap| {
            // A total is visited 1 / P(X ≥ 1) times at most, and one draw of `stop` ends the game.
            let ln_allowed = TOLERANCE.ln() + ln_at_least(die, 1) - ln_norm;
            let for_table = ln_at_least(die, cap - stop) - ln_allowed * 64.0 / 63.0;
            let ln_allowed = ln_allowed + ln_at_least(die, stop);
            for_table.max(ln_at_least(die, cap) - ln_allowed * 64.0 / 63.0)
        })
    }

    /// Dice with an end that compare as these rolls do.
    ///
    /// # Errors
    ///
    /// As [`Roll::dice`], but that rolls may be endless. Two of those are refused if they are not
    /// seen to tie, since no cap shows that they never do.
    pub fn opposed(rolls: Vec<Self>) -> Result<Opposed, Error> {
        let (mut endless, mut cap, mut lowest) = (Vec::new(), i64::MIN, i64::MIN);
        for (index, roll) in rolls.iter().enumerate() {
            let node = &roll.expression.node;
            if node.is_endless() {
                endless.push(index);
                lowest = lowest.max(node.lowest);
            }
            cap = cap.max(node.highest.unwrap_or(node.lowest).saturating_add(1));
        }
        let is_exact = endless.len() < 2;
        if endless.is_empty() {
            return Self::dice(rolls).map(|dice| Opposed { dice, is_exact });
        }
        loop {
            Self::allow_all(&rolls, cap)?;
            let mut dice = Vec::new();
            for roll in &rolls {
                dice.push(roll.capped(cap)?);
            }
            let capped: Vec<_> = endless.iter().map(|&index| &dice[index]).collect();
            if is_exact || compare_truly(&capped, cap, &rolls[0].watch)? {
                return Ok(Opposed { dice, is_exact });
            }
            cap = raised(cap, (cap.abs_diff(lowest) as f64 / 2.0).max(16.0))?;
        }
    }

    /// Bounds the norm of the roll's distance from 0, from its mean, or from a cap that it passes.
    fn ln_norm(&self) -> f64 {
        (2.0 * self.expression.node.norm_bound()).ln()
    }

    /// The roll capped at `least` or higher, so high that `excess` is at most 0. That is the
    /// logarithm of how many times too likely the cap still is.
    fn raise_cap(
        &self,
        least: i64,
        excess: &mut dyn FnMut(&Die, i64) -> f64,
    ) -> Result<(Die, i64), Error> {
        let lowest = self.expression.node.lowest;
        let first = self.expression.node.highest.unwrap_or(lowest);
        let mut cap = least.max(first.saturating_add(16));
        loop {
            let die = self.capped(cap)?;
            let excess = excess(&die, cap);
            if excess <= 0.0 || die.highest() < cap {
                return Ok((die, cap));
            }
            // A tail falls about geometrically, so its slope so far tells how far to go.
            let width = cap.abs_diff(lowest) as f64;
            let last_quarter = lowest.midpoint(cap).midpoint(cap);
            let fall = ln_at_least(&die, last_quarter) - ln_at_least(&die, cap);
            let most = if fall < 2.0 { 1.0 } else { 2.0 };
            let growth = (excess / fall / 4.0).clamp(0.05, most);
            cap = raised(cap, width * growth)?;
        }
    }
}

/// Whether any two of the dice both reach `cap` with a chance that is negligible beside that of a
/// win, a draw and a loss.
fn compare_truly(dice: &[&Die], cap: i64, watch: &Watch) -> Result<bool, Error> {
    let faces: f64 = dice.iter().map(|die| die.face_count() as f64).sum();
    MAX_ROWS.check(faces).map_err(refusal)?;
    let work = 100.0 * faces * dice.len() as f64;
    watch.allow(work, 0.0).map_err(refusal)?;
    let at_least = |die: &Die, face| Real::from(&die.weight_of(face..));
    let tails: Vec<_> = dice.iter().map(|die| at_least(die, cap)).collect();
    // One way to win is to beat the other's lowest face.
    let least_win = |a: &Die, b: &Die| {
        at_least(a, b.lowest().saturating_add(1)) * Real::from(&b.runs()[0].weight)
    };
    for [i, j] in (0..dice.len()).array_combinations() {
        let (a, b, doubt) = (dice[i], dice[j], tails[i] * tails[j]);
        let is_within = |share: f64, weight: Real| doubt <= Real::from(share) * weight;
        let mut draw = Real::ZERO;
        for (face, weight) in a.faces().take_while(|&(face, _)| face < cap) {
            draw += &(Real::from(weight) * b.weight(face).map_or(Real::ZERO, Real::from));
        }
        let (win, loss) = (least_win(a, b), least_win(b, a));
        if draw.is_zero() && !doubt.is_zero() && is_within(1e-100, win) && is_within(1e-100, loss) {
            return Err(endless(0, "and these two may or may not be able to tie").anywhere());
        }
        let is_negligible_beside = |weight| is_within(TOLERANCE / 100.0, weight);
        if ![win, draw, loss].into_iter().all(is_negligible_beside) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn raised(cap: i64, step: f64) -> Result<i64, Error> {
    let raised = cap.checked_add_unsigned(step.max(1.0).ceil() as u64);
    Ok(raised.ok_or(CoreError::FaceOverflow)?)
}

fn ln_at_least(die: &Die, face: i64) -> f64 {
    (Real::from(&die.weight_of(face..)) / Real::from(die.total_weight())).ln_magnitude()
}
