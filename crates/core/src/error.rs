use crate::limits::Limit;

/// Why a die cannot be made, or a question cannot be answered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A die was given no face, or only faces of weight 0.
    #[error("a die needs at least one face with a weight above 0")]
    NoFaces,
    /// A weight is below 0.
    #[error("a weight cannot be negative")]
    NegativeWeight,
    /// A die is to explode on a face that is not above 0.
    #[error("a face that explodes must be above 0")]
    ExplodesDownward,
    /// A face or a total does not fit an `i64`.
    #[error("a face or a total lies outside -2^63..2^63; use smaller faces")]
    FaceOverflow,
    /// The question is past one of the [`limits`](crate::limits).
    #[error("this needs more than the limit of {0}; {remedy}", remedy = .0.remedy)]
    PastLimit(&'static Limit),
    /// The question needs more work or memory than the caller's [`Budget`](crate::Budget) allows.
    #[error("this needs more {0} than its budget allows; ask a smaller question")]
    OverBudget(&'static str),
    /// The modulus is not a prime below 2^63.
    #[error("the modulus {0} is not a prime below 2^63; try 998244353 or 1000000007")]
    NotPrime(u64),
    /// The modulus divides a number that the method must invert.
    #[error(
        "the modulus {0} divides a number that the method must divide by, such as a total of weights; choose a larger prime"
    )]
    NotInvertible(u64),
    /// A game can reach states from which it cannot end.
    #[error("the game may never end, since it can reach a state from which no outcome can")]
    NeverEnds,
    /// A move of a [`Chain`](crate::chain::Chain) leads to another state of no higher rank.
    #[error("a move of the chain does not raise its rank; correct `rank`, or leave it out")]
    RankNotRaised,
    /// A denominator is 0.
    #[error("a denominator is 0")]
    DivisionByZero,
    /// Text is not a number as this crate writes one.
    #[error("this is not a number such as 5/8 or 2.5e-400")]
    NotANumber,
    /// An answer is above 0 but below 10^(−10^18).
    #[error("an answer is below the limit of 10^(-10^18); ask a smaller question")]
    TooSmall,
    /// The caller's [`Watch`](crate::Watch) stopped the work.
    #[error("the work was cancelled")]
    Cancelled,
}
