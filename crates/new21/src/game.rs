use itertools::Itertools;
use oddsmith_core::{Die, Run, UBig, Watch, walk::gcd};

use crate::Error;

/// The largest stop, and the largest `max_pts`.
pub const MAX_STOP: u64 = i64::MAX as u64;

/// A drawing game: from a total of 0, add rolls of a die while the total is below a stop.
///
/// ```
/// use oddsmith_new21::{Die, Exact, Game};
///
/// // Pig: hold at 20, and lose everything on a 1.
/// let pig = Game::busting(20, Die::uniform(1..=6)?, &[1])?;
/// assert_eq!(pig.odds(Exact)?.bust.to_string(), "9440899/15116544");
/// # Ok::<(), oddsmith_new21::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// The gcd of the faces that move the total. The next three fields count in this unit.
    pub(crate) unit: u64,
    pub(crate) stop: u64,
    pub(crate) limit: u64,
    /// The faces above 0 that do not bust, ascending.
    pub(crate) steps: Vec<Run>,
    pub(crate) bust_weight: UBig,
    /// The weight of a 0 that does not bust. Such a draw changes only the number of turns.
    pub(crate) idle_weight: UBig,
    /// The weight of all other draws.
    pub(crate) active_weight: UBig,
    pub(crate) watch: Watch,
}

impl Game {
    /// The game of drawing `draw` until the total reaches `stop`, with no limit.
    ///
    /// # Errors
    ///
    /// [`Error::NegativeFace`], [`Error::NeverEnds`] or [`Error::TooLarge`].
    pub fn new(stop: u64, draw: Die) -> Result<Self, Error> {
        Self::busting(stop, draw, &[])
    }

    /// The game whose draws are uniform on `1..=max_pts`.
    ///
    /// # Errors
    ///
    /// [`Error::NothingToDraw`] or [`Error::TooLarge`].
    pub fn uniform(stop: u64, max_pts: u64) -> Result<Self, Error> {
        check_uniform(stop, max_pts)?;
        Self::new(stop, Die::uniform(1..=max_pts as i64)?)
    }

    /// The game in which drawing one of the faces `busts` ends it with nothing.
    ///
    /// # Errors
    ///
    /// Those of [`Game::new`], and [`Error::MissingBustFace`].
    pub fn busting(stop: u64, draw: Die, busts: &[i64]) -> Result<Self, Error> {
        if stop > MAX_STOP {
            return Err(Error::TooLarge(stop));
        }
        if draw.lowest() < 0 {
            return Err(Error::NegativeFace(draw.lowest()));
        }
        let busts = busts
            .iter()
            .copied()
            .sorted_unstable()
            .dedup()
            .collect_vec();
        let bust_weights = busts
            .iter()
            .map(|&face| draw.weight(face).ok_or(Error::MissingBustFace(face)));
        let bust_weight = bust_weights.sum::<Result<UBig, _>>()?;
        let idle_weight = draw
            .weight(0)
            .filter(|_| busts.first() != Some(&0))
            .cloned()
            .unwrap_or_default();
        let active_weight = draw.total_weight() - &idle_weight;
        if active_weight.is_zero() && stop > 0 {
            return Err(Error::NeverEnds);
        }

        let mut steps = moving_faces(&draw, &busts);
        let unit = steps
            .iter()
            .flat_map(|run| [run.first as u64, run.face_count().min(2) as u64 - 1])
            .fold(0, gcd)
            .max(1);
        if unit > 1 {
            let in_units = |run: Run| (run.first / unit as i64, run.weight);
            steps = Die::from_weights(steps.into_iter().map(in_units))?
                .runs()
                .to_vec();
        }
        let (stop, limit, watch) = (stop.div_ceil(unit), u64::MAX, Watch::default());
        Ok(Self {
            unit,
            stop,
            limit,
            steps,
            bust_weight,
            idle_weight,
            active_weight,
            watch,
        })
    }

    /// Sets the highest final total that counts as `at_most` and that scores.
    #[must_use]
    pub fn with_limit(self, limit: u64) -> Self {
        Self {
            limit: limit / self.unit,
            ..self
        }
    }

    /// Has long work report to `watch`, which may cancel it.
    #[must_use]
    pub fn with_watch(self, watch: Watch) -> Self {
        Self { watch, ..self }
    }

    /// W, if every draw that matters is uniform on 1..=W units.
    pub(crate) fn uniform_width(&self) -> Option<u64> {
        match self.steps[..] {
            [Run { first: 1, last, .. }] if self.bust_weight.is_zero() => Some(last as u64),
            _ => None,
        }
    }
}

#[inline]
pub(crate) fn check_uniform(stop: u64, max_pts: u64) -> Result<(), Error> {
    match stop.max(max_pts) {
        _ if max_pts == 0 => Err(Error::NothingToDraw),
        largest if largest > MAX_STOP => Err(Error::TooLarge(largest)),
        _ => Ok(()),
    }
}

/// The die's runs without 0 and without the faces `busts`, which ascend.
fn moving_faces(draw: &Die, busts: &[i64]) -> Vec<Run> {
    let mut busts = busts.iter().copied();
    let mut runs = Vec::with_capacity(draw.runs().len());
    for run in draw.runs() {
        // The highest face so far that is left out.
        let mut after = (run.first - 1).max(0);
        let mut keep_up_to = |last: i64, after: i64| {
            if after < last {
                runs.push(Run {
                    first: after + 1,
                    last,
                    weight: run.weight.clone(),
                });
            }
        };
        for bust in busts.take_while_ref(|&bust| bust <= run.last) {
            keep_up_to(bust - 1, after);
            after = bust;
        }
        keep_up_to(run.last, after);
    }
    runs
}
