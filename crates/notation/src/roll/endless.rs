//! Caps so high that what lies above them cannot change an answer's digits.
//!
//! The chance p of reaching a cap is known exactly from the capped die. By Hölder's inequality, the
//! rolls that reach it add at most N·p^(63/64) to a mean and N²·p^(62/64) to a mean square, where N
//! is the 64-norm of the roll.

use itertools::{EitherOrBoth, Itertools};
use oddsmith_core::{Die, Operator, Real, Run, UBig, limits::MAX_ROWS};

use super::Roll;
use crate::{
    Error,
    node::{Node, Operation, endless, refusal},
};

/// A table of totals stops where less than this is left.
const NEGLIGIBLE_REST: f64 = 1e-12;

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
        let unseen = |die: &Die, cap| if die.lowest() < cap { 0.0 } else { 1.0 };
        Ok(self.raise_cap(i64::MIN, unseen)?.0.lowest())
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
        let guess = node.lowest.saturating_add(reach(node) as i64);
        let (die, _) = self.raise_cap(guess, |die, cap| {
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
        let is_negligible = |cap| ln_at_least(&die, cap) < NEGLIGIBLE_REST.ln();
        let (mut low, mut cap) = (die.lowest(), die.highest().saturating_add(1));
        while low.abs_diff(cap) > 1 {
            let middle = low.midpoint(cap);
            *(if is_negligible(middle) {
                &mut cap
            } else {
                &mut low
            }) = middle;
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
        self.raise_cap(stop.max(limit).saturating_add(1), |die, cap| {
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
        let is_endless = rolls.iter().map(Self::is_endless).collect_vec();
        let (endless, finite): (Vec<_>, Vec<_>) = rolls.into_iter().partition(Self::is_endless);
        let finite = Self::dice(finite)?;
        let highest = finite.iter().map(Die::highest).max();
        let cap = highest.map_or(i64::MIN, |highest| highest.saturating_add(1));
        let capped = match &endless[..] {
            [] => Vec::new(),
            [roll] => vec![roll.capped(cap)?],
            _ => capped_together(&endless, cap)?,
        };
        let mut dice = [finite.into_iter(), capped.into_iter()];
        let in_order = |is_endless| dice[usize::from(is_endless)].next();
        Ok(Opposed {
            dice: is_endless.into_iter().filter_map(in_order).collect(),
            is_exact: endless.len() < 2,
        })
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
        mut excess: impl FnMut(&Die, i64) -> f64,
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

/// About how far above its lowest total a roll must at least be followed for its mean.
fn reach(node: &Node) -> f64 {
    match (&node.operation, &node.parts[..]) {
        // The mean needs a tail of about e^−40. The norm allows for a run of explosions as rare as
        // e^−25 on the highest face, and the usual explosion adds a little over half of that face.
        (Operation::Exploding(die), _) if node.is_endless() => 0.9 * die.norm_bound(),
        (Operation::Pool(_, keep), parts) if !keep.is_lowest() => {
            parts.iter().map(reach).fold(0.0, f64::max)
        }
        (Operation::Combined(Operator::Times), [a, b]) => {
            (reach(a) * b.lowest as f64).max(reach(b) * a.lowest as f64)
        }
        _ => 0.0,
    }
}

/// Caps endless rolls at one height, which any two both reach with a negligible chance.
fn capped_together(rolls: &[Roll], least: i64) -> Result<Vec<Die>, Error> {
    let lowests = rolls.iter().map(|roll| roll.expression.node.lowest);
    let lowest = lowests.max().unwrap_or(0);
    let mut cap = least.max(lowest.saturating_add(16));
    loop {
        let estimate = |roll: &Roll| {
            let estimate = roll.expression.node.estimate(cap, &roll.watch);
            estimate.map_err(|error| error.within(&roll.source))
        };
        let estimates: Vec<_> = rolls.iter().map(estimate).try_collect()?;
        super::allow_all(&estimates, &rolls[0].watch)?;
        let dice: Vec<_> = rolls.iter().map(|roll| roll.capped(cap)).try_collect()?;
        let faces: f64 = dice.iter().map(|die| die.face_count() as f64).sum();
        MAX_ROWS.check(faces).map_err(refusal)?;
        let work = 30.0 * faces * dice.len() as f64;
        rolls[0].watch.allow(work, 0.0).map_err(refusal)?;
        let chances = dice.iter().map(|die| Chances::new(die, cap)).collect_vec();
        let mut pairs = chances.iter().array_combinations();
        if pairs.try_fold(true, |all, [a, b]| Ok::<_, Error>(all && a.are_enough(b)?))? {
            return Ok(dice);
        }
        cap = raised(cap, cap.abs_diff(lowest) as f64 / 2.0)?;
    }
}

/// The chances of a die's faces below a cap, and of the cap.
struct Chances {
    faces: Vec<(i64, Real)>,
    tail: Real,
}

impl Chances {
    fn new(die: &Die, cap: i64) -> Self {
        let chance = |weight: &UBig| Real::from(weight) / Real::from(die.total_weight());
        let faces = |run: &Run| {
            let chance = chance(&run.weight);
            (run.first..=run.last.min(cap - 1)).map(move |face| (face, chance))
        };
        Self {
            faces: die.runs().iter().flat_map(faces).collect(),
            tail: chance(&die.weight_of(cap..)),
        }
    }

    /// Whether the chance that both dice reach the cap is negligible beside each outcome's.
    fn are_enough(&self, other: &Self) -> Result<bool, Error> {
        let [mut win, mut draw, mut loss] = [Real::ZERO; 3];
        let (mut mine_above, mut theirs_above) = (self.tail, other.tail);
        let (mine, theirs) = (self.faces.iter().rev(), other.faces.iter().rev());
        for faces in mine.merge_join_by(theirs, |a, b| b.0.cmp(&a.0)) {
            let chances = EitherOrBoth::map_any(faces, |mine| mine.1, |theirs| theirs.1);
            let (mine, theirs) = chances.or(Real::ZERO, Real::ZERO);
            win += &(mine_above * theirs);
            draw += &(mine * theirs);
            loss += &(theirs_above * mine);
            mine_above += &mine;
            theirs_above += &theirs;
        }
        let doubt = self.tail * other.tail;
        let is_within = |share: f64, chance: Real| doubt <= Real::from(share) * chance;
        if draw.is_zero() && !doubt.is_zero() && is_within(1e-100, win * loss) {
            return Err(endless("and these two may or may not be able to tie"));
        }
        Ok([win, draw, loss]
            .into_iter()
            .all(|chance| is_within(TOLERANCE / 100.0, chance)))
    }
}

fn raised(cap: i64, step: f64) -> Result<i64, Error> {
    let raised = cap.checked_add_unsigned(step.max(1.0).ceil() as u64);
    Ok(raised.ok_or(oddsmith_core::Error::FaceOverflow)?)
}

fn ln_at_least(die: &Die, face: i64) -> f64 {
    (Real::from(&die.weight_of(face..)) / Real::from(die.total_weight())).ln_magnitude()
}
