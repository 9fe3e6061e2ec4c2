//! The question.

use oddsmith_core::{Die, Watch};

use crate::{Error, reduced::ReducedGame};

/// The largest stop, and the largest `max_pts`.
pub const MAX_STOP: u64 = i64::MAX as u64;

/// A drawing game: from a total of 0, add rolls of a die while the total is below a stop.
///
/// ```
/// use oddsmith_new21::{Exact, Game};
///
/// // Pig: hold at 20, and lose everything on a 1.
/// let pig = Game::uniform(20, 6)?.with_busts(&[1])?;
/// assert_eq!(pig.odds(Exact)?.bust.to_string(), "9440899/15116544");
/// # Ok::<(), oddsmith_new21::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Saved")
)]
pub struct Game {
    stop: u64,
    limit: Option<u64>,
    draw: Die,
    busts: Vec<i64>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) reduced: ReducedGame,
    #[cfg_attr(feature = "serde", serde(skip))]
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
        if let Some(&face) = busts.iter().find(|&&face| draw.weight(face).is_none()) {
            return Err(Error::MissingBustFace(face));
        }
        if draw.highest() == 0 && busts.is_empty() && stop > 0 {
            return Err(Error::NeverEnds);
        }
        let mut busts = busts.to_vec();
        busts.sort_unstable();
        busts.dedup();
        Ok(Self {
            reduced: ReducedGame::new(stop, &draw, &busts)?,
            stop,
            limit: None,
            draw,
            busts,
            watch: Watch::default(),
        })
    }

    /// The same game, in which the faces `busts` and no others end it with nothing.
    ///
    /// # Errors
    ///
    /// [`Error::MissingBustFace`] or [`Error::NeverEnds`].
    pub fn with_busts(self, busts: &[i64]) -> Result<Self, Error> {
        let game = Self::busting(self.stop, self.draw, busts)?.with_watch(self.watch);
        Ok(self.limit.into_iter().fold(game, Self::with_limit))
    }

    /// Sets the highest final total that counts as `at_most` and that scores.
    #[must_use]
    pub fn with_limit(mut self, limit: u64) -> Self {
        self.limit = Some(limit);
        self.reduced.limit = limit / self.reduced.unit;
        self
    }

    /// Has long work report to `watch`, which may cancel it, and keep within its budget.
    #[must_use]
    pub fn with_watch(self, watch: Watch) -> Self {
        Self { watch, ..self }
    }

    /// The total at which the drawing stops.
    pub fn stop(&self) -> u64 {
        self.stop
    }

    /// The highest final total that counts, if there is one.
    pub fn limit(&self) -> Option<u64> {
        self.limit
    }

    /// The die that is drawn.
    pub fn draw(&self) -> &Die {
        &self.draw
    }

    /// The faces that bust, ascending.
    pub fn busts(&self) -> &[i64] {
        &self.busts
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

/// A game as it is saved. It is checked again when it is read.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved {
    stop: u64,
    limit: Option<u64>,
    draw: Die,
    #[serde(default)]
    busts: Vec<i64>,
}

#[cfg(feature = "serde")]
impl TryFrom<Saved> for Game {
    type Error = Error;

    fn try_from(saved: Saved) -> Result<Self, Error> {
        let game = Self::busting(saved.stop, saved.draw, &saved.busts)?;
        Ok(saved.limit.into_iter().fold(game, Self::with_limit))
    }
}
