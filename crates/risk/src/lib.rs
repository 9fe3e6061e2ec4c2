#![doc = include_str!("../README.md")]

mod answer;
mod round;
#[cfg(feature = "serde")]
mod serialize;

pub use answer::{Error, Left, MAX_EXACT_TROOPS, MAX_MODULAR_TROOPS, MAX_TROOPS, Odds};
use oddsmith_core::chain::{Chain, Moves, Opening};
pub use oddsmith_core::{
    Arithmetic, Budget, Error as CoreError, Exact, Floating, Fraction, Modular, Probability, Real,
    Watch, chain,
};
pub use round::MAX_DICE;

/// Two armies fight rounds of Risk until one has no troops.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Battle {
    troops: [u64; 2],
    dice: [u64; 2],
    watch: Watch,
}

/// A side in a [`Battle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Side {
    /// The side that loses ties.
    Attacker,
    /// The side that wins ties.
    Defender,
}

impl Chain for Battle {
    /// The attackers and the defenders that are left.
    type State = [u64; 2];
    /// The winner, and the troops that it has left.
    type Outcome = (Side, u64);

    fn start(&self) -> [u64; 2] {
        self.troops
    }

    fn outcome(&self, troops: &[u64; 2]) -> Option<(Side, u64)> {
        match *troops {
            [left, 0] => Some((Side::Attacker, left)),
            [0, left] => Some((Side::Defender, left)),
            _ => None,
        }
    }

    fn moves(&self, &[a, d]: &[u64; 2], moves: &mut Moves<[u64; 2]>) {
        for (lost, rolls) in round::losses([a.min(self.dice[0]), d.min(self.dice[1])]) {
            moves.add(rolls, [a - lost[0], d - lost[1]]);
        }
    }

    fn rank(&self, &[a, d]: &[u64; 2]) -> Option<u64> {
        Some(self.troops[0] - a + self.troops[1] - d)
    }

    /// While both sides roll all their dice, every round is alike.
    fn opening(&self) -> Option<Opening<'_, [u64; 2]>> {
        let room = [0, 1].map(|side| (self.troops[side] + 1).saturating_sub(self.dice[side]));
        let steps = round::losses(self.dice).map(|(lost, rolls)| (lost, rolls.into()));
        Opening::new(room, steps, |lost| {
            [0, 1].map(|side| self.troops[side] - lost[side])
        })
    }
}

impl Battle {
    /// The battle of so many troops, with up to three dice against two. The troop that must stay
    /// behind is not one of the `attackers`.
    ///
    /// # Errors
    ///
    /// If neither side has troops, or one has more than [`MAX_TROOPS`].
    pub fn new(attackers: u64, defenders: u64) -> Result<Self, Error> {
        if attackers == 0 && defenders == 0 {
            return Err(Error::NoTroops);
        }
        MAX_TROOPS.check(attackers.max(defenders) as f64)?;
        Ok(Self {
            troops: [attackers, defenders],
            dice: [3, 2],
            watch: Watch::default(),
        })
    }

    /// The sides roll up to so many dice.
    ///
    /// # Errors
    ///
    /// [`Error::BadDice`] unless each has from 1 to [`MAX_DICE`].
    pub fn with_dice(self, attack: u64, defend: u64) -> Result<Self, Error> {
        let dice = [attack, defend];
        match dice.into_iter().find(|dice| !(1..=MAX_DICE).contains(dice)) {
            Some(bad) => Err(Error::BadDice(bad)),
            None => Ok(Self { dice, ..self }),
        }
    }

    /// Has the work keep to the budget of `watch`, which hears of progress and may cancel.
    #[must_use]
    pub fn with_watch(self, watch: Watch) -> Self {
        Self { watch, ..self }
    }

    /// The attackers and the defenders at the start.
    pub fn troops(&self) -> [u64; 2] {
        self.troops
    }

    /// The most dice that the attacker and the defender roll.
    pub fn dice(&self) -> [u64; 2] {
        self.dice
    }
}
