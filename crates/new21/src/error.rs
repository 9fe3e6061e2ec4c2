use crate::MAX_STOP;

/// Why a game cannot be made or answered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// `max_pts` is 0.
    #[error("maxPts is 0, so there is nothing to draw; it must be at least 1")]
    NothingToDraw,
    /// The stop or `max_pts` is above [`MAX_STOP`].
    #[error("{0} is above the limit of {MAX_STOP} for a stop or maxPts")]
    TooLarge(u64),
    /// The die has this face, which would lower the total.
    #[error("the die has the face {0}, but a total never falls; use faces of at least 0")]
    NegativeFace(i64),
    /// This face is to bust, but the die lacks it.
    #[error("the die has no face {0} to bust on; name one of its faces")]
    MissingBustFace(i64),
    /// Every draw is 0.
    #[error("the game never ends, since every draw is 0; give the die a face above 0")]
    NeverEnds,
    /// A limit was passed, the modulus divides a denominator, or the work was cancelled.
    #[error(transparent)]
    Core(#[from] oddsmith_core::Error),
}
