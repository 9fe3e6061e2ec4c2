//! What can be asked of a dealer.

use oddsmith_core::limits::Limit;

use crate::{Arithmetic, CoreError, Dealer, Outcome, chain};

/// The largest shoe that is not infinite.
pub const MAX_DECKS: Limit = Limit {
    most: 100,
    unit: "decks",
    remedy: "ask about an infinite shoe",
};

/// How a [`Dealer`]'s hand ends, in the arithmetic `A`. The chances add up to 1.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Odds<A: Arithmetic> {
    /// The chance of going above 21.
    pub bust: A::Chance,
    /// The chance of 21 with two cards.
    pub blackjack: A::Chance,
    /// The chances of standing on 17, 18, 19, 20 and 21, without a blackjack.
    pub totals: [A::Chance; 5],
}

/// Why a [`Dealer`] cannot be made or answered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The number of decks is 0.
    #[error("a shoe needs at least one deck")]
    NoDecks,
    /// A card has this value.
    #[error("no card has the value {0}; an ace is 1, and a picture is 10")]
    NoSuchCard(u8),
    /// More cards of this value are known than the shoe had.
    #[error(
        "the shoe has too few cards of value {0} for those given; a deck has 16 of value 10, and 4 of each other"
    )]
    NotInShoe(u8),
    /// So many cards are known that the dealer may need more than are left.
    #[error("the shoe may run out before the dealer stands; give fewer seen cards")]
    ShoeRunsOut,
    /// A limit was passed, the modulus cannot serve, or the work was cancelled.
    #[error(transparent)]
    Core(CoreError),
}

impl From<CoreError> for Error {
    fn from(error: CoreError) -> Self {
        match error {
            CoreError::NeverEnds => Self::ShoeRunsOut,
            error => Self::Core(error),
        }
    }
}

impl Dealer {
    /// How the hand ends.
    ///
    /// # Errors
    ///
    /// [`Error::ShoeRunsOut`] or [`Error::Core`].
    pub fn odds<A: Arithmetic>(&self, arithmetic: A) -> Result<Odds<A>, Error> {
        let odds = chain::odds(self, arithmetic, &self.watch)?;
        let total = |total| odds.chance(&Outcome::Total(total));
        Ok(Odds {
            bust: odds.chance(&Outcome::Bust)?,
            blackjack: odds.chance(&Outcome::Blackjack)?,
            totals: [total(17)?, total(18)?, total(19)?, total(20)?, total(21)?],
        })
    }
}
