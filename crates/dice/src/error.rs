/// Why a draft cannot be made or answered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There are no dice.
    #[error("there are no dice to pick from; give at least two")]
    NoDice,
    /// Half of this many dice is no whole number.
    #[error("an odd number of dice ({0}) has no half; add a die, or say how many to take")]
    OddDice(usize),
    /// More dice are to be taken than there are.
    #[error("cannot take {take} of {dice} dice; take at most {dice}")]
    TooFewDice {
        /// How many are to be taken.
        take: usize,
        /// How many there are.
        dice: usize,
    },
    /// The best 0 picks were asked for.
    #[error("the top 0 picks are none; ask for at least 1")]
    NoPicks,
    /// The time limit ended the search, and only proven picks were asked for.
    #[error(
        "the time limit ended the search; a draft takes a longer one, or shows the best so far"
    )]
    Unproven,
    /// The time limit passed before any pick was counted.
    #[error("no pick could be counted within the time limit; give a longer one, or fewer dice")]
    OutOfTime,
    /// A die or the modulus is not valid, a limit was passed, or the work was cancelled.
    #[error(transparent)]
    Core(#[from] oddsmith_core::Error),
}
