#![doc = include_str!("../README.md")]

mod answer;
#[cfg(feature = "serde")]
mod serialize;

pub use answer::{Error, MAX_DECKS, Odds};
use oddsmith_core::chain::{Chain, Moves};
pub use oddsmith_core::{
    Arithmetic, Budget, Error as CoreError, Exact, Floating, Fraction, Modular, Probability, Real,
    Watch, chain,
};

/// How many cards there are of each value, from the ace to 10.
type Cards = [u16; 10];

const DECK: Cards = [4, 4, 4, 4, 4, 4, 4, 4, 4, 16];

/// A blackjack dealer, who draws to 17. A card is its value: 1 for an ace, and 10 for a picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dealer {
    decks: Option<u64>,
    up: Option<u8>,
    seen: Vec<u8>,
    hits_soft_17: bool,
    /// What is left to draw from.
    shoe: Cards,
    watch: Watch,
}

/// How the dealer's hand ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Outcome {
    /// Above 21.
    Bust,
    /// 21 with two cards.
    Blackjack,
    /// Any other total from 17 to 21.
    Total(u16),
}

impl Chain for Dealer {
    /// The cards drawn, without the up-card.
    type State = Cards;
    type Outcome = Outcome;

    fn start(&self) -> Cards {
        [0; 10]
    }

    fn outcome(&self, drawn: &Cards) -> Option<Outcome> {
        let mut hand = *drawn;
        if let Some(up) = self.up {
            hand[usize::from(up) - 1] += 1;
        }
        let hard: u16 = (1..).zip(hand).map(|(value, count)| value * count).sum();
        // One ace counts 11 if it can.
        let is_soft = hand[0] > 0 && hard <= 11;
        match if is_soft { hard + 10 } else { hard } {
            ..17 => None,
            17 if is_soft && self.hits_soft_17 => None,
            21 if hand.iter().sum::<u16>() == 2 => Some(Outcome::Blackjack),
            22.. => Some(Outcome::Bust),
            total => Some(Outcome::Total(total)),
        }
    }

    fn moves(&self, drawn: &Cards, moves: &mut Moves<Cards>) {
        for card in 0..10 {
            let gone = self.decks.map_or(0, |_| drawn[card]);
            let mut next = *drawn;
            next[card] += 1;
            moves.add(self.shoe[card] - gone, next);
        }
    }

    fn rank(&self, drawn: &Cards) -> Option<u64> {
        Some(drawn.iter().sum::<u16>().into())
    }
}

impl Dealer {
    /// The dealer who stands on every 17, with a full shoe of so many decks.
    ///
    /// # Errors
    ///
    /// If there are none, or more than [`MAX_DECKS`].
    pub fn new(decks: u64) -> Result<Self, Error> {
        if decks == 0 {
            return Err(Error::NoDecks);
        }
        MAX_DECKS.check(decks as f64)?;
        Ok(Self {
            decks: Some(decks),
            shoe: DECK.map(|count| count * decks as u16),
            ..Self::infinite()
        })
    }

    /// The same with an infinite shoe, whose chances no card changes.
    pub fn infinite() -> Self {
        Self {
            decks: None,
            up: None,
            seen: Vec::new(),
            hits_soft_17: false,
            shoe: DECK,
            watch: Watch::default(),
        }
    }

    /// The dealer's first card is known.
    ///
    /// # Errors
    ///
    /// [`Error::NoSuchCard`] or [`Error::NotInShoe`].
    pub fn with_up(self, card: u8) -> Result<Self, Error> {
        let up = Some(card);
        Self { up, ..self }.with_shoe()
    }

    /// These cards have left the shoe too, such as the players' own.
    ///
    /// # Errors
    ///
    /// [`Error::NoSuchCard`] or [`Error::NotInShoe`].
    pub fn with_seen(self, cards: impl IntoIterator<Item = u8>) -> Result<Self, Error> {
        let seen = cards.into_iter().collect();
        Self { seen, ..self }.with_shoe()
    }

    /// Whether the dealer draws to a 17 in which an ace counts 11.
    #[must_use]
    pub fn with_hit_soft_17(self, hits_soft_17: bool) -> Self {
        Self {
            hits_soft_17,
            ..self
        }
    }

    /// Has the work keep to the budget of `watch`, which hears of progress and may cancel.
    #[must_use]
    pub fn with_watch(self, watch: Watch) -> Self {
        Self { watch, ..self }
    }

    /// The decks in the shoe, unless it is infinite.
    pub fn decks(&self) -> Option<u64> {
        self.decks
    }

    /// The dealer's first card, if it is known.
    pub fn up(&self) -> Option<u8> {
        self.up
    }

    /// The other cards that have left the shoe.
    pub fn seen(&self) -> &[u8] {
        &self.seen
    }

    /// Whether the dealer draws to a soft 17.
    pub fn hits_soft_17(&self) -> bool {
        self.hits_soft_17
    }

    /// Fills the shoe, and takes out the known cards.
    fn with_shoe(self) -> Result<Self, Error> {
        let mut shoe = DECK.map(|count| count * self.decks.unwrap_or(1) as u16);
        for &card in self.seen.iter().chain(&self.up) {
            if !(1..=10).contains(&card) {
                return Err(Error::NoSuchCard(card));
            }
            if self.decks.is_some() {
                let count = &mut shoe[usize::from(card) - 1];
                *count = count.checked_sub(1).ok_or(Error::NotInShoe(card))?;
            }
        }
        Ok(Self { shoe, ..self })
    }
}
