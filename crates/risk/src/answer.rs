//! What can be asked of a battle.

use oddsmith_core::{chain::Chain, limits::Limit};

use crate::{Arithmetic, Battle, CoreError, MAX_DICE, Side, chain};

/// The largest army.
pub const MAX_TROOPS: Limit = Limit {
    most: 20_000,
    unit: "troops a side",
    remedy: "ask about smaller armies",
};

/// The same for an answer modulo a prime.
pub const MAX_MODULAR_TROOPS: Limit = Limit {
    most: 2000,
    unit: "troops a side, for an answer modulo a prime",
    remedy: "ask for a floating answer",
};

/// The same for an exact answer.
pub const MAX_EXACT_TROOPS: Limit = Limit {
    most: 200,
    unit: "troops a side, for an exact answer",
    remedy: "ask for a floating answer",
};

/// How a [`Battle`] ends, in the arithmetic `A`.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Odds<A: Arithmetic> {
    /// The chance that the last defender falls.
    pub attacker_wins: A::Chance,
    /// The chance that the last attacker falls.
    pub defender_wins: A::Chance,
    /// The mean number of rounds.
    pub mean_turns: A::Value,
}

/// Each side's chance of winning with so many troops left.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Left<A: Arithmetic> {
    /// The winner's troops.
    pub left: u64,
    /// The attacker's chance.
    pub attacker: A::Chance,
    /// The defender's chance.
    pub defender: A::Chance,
}

/// Why a [`Battle`] cannot be made or answered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Both armies are empty.
    #[error("neither side has a troop, so neither can win")]
    NoTroops,
    /// A side is to roll this many dice.
    #[error("a side rolls from 1 to {MAX_DICE} dice, not {0}")]
    BadDice(u64),
    /// A limit was passed, the modulus cannot serve, or the work was cancelled.
    #[error(transparent)]
    Core(#[from] CoreError),
}

impl Battle {
    /// Who wins, and how long it takes.
    ///
    /// # Errors
    ///
    /// [`Error::Core`].
    pub fn odds<A: Arithmetic>(&self, arithmetic: A) -> Result<Odds<A>, Error> {
        self.check_size::<A>()?;
        let odds = chain::odds(&self.winners(), arithmetic, &self.watch)?;
        Ok(Odds {
            attacker_wins: odds.chance(&Side::Attacker)?,
            defender_wins: odds.chance(&Side::Defender)?,
            mean_turns: odds.mean_turns()?,
        })
    }

    /// The troops that the winner has left, ascending.
    ///
    /// # Errors
    ///
    /// [`Error::Core`].
    pub fn left<A: Arithmetic>(&self, arithmetic: A) -> Result<Vec<Left<A>>, Error> {
        self.check_size::<A>()?;
        let by_troops = self.map_outcomes(|(winner, left)| (left, winner));
        let mut rows = Vec::<Left<A>>::new();
        for ((left, winner), chance) in
            chain::odds(&by_troops, arithmetic, &self.watch)?.chances()?
        {
            let mut row = rows.pop_if(|row| row.left == left).unwrap_or_else(|| Left {
                left,
                attacker: A::impossible(),
                defender: A::impossible(),
            });
            match winner {
                Side::Attacker => row.attacker = chance,
                Side::Defender => row.defender = chance,
            }
            rows.push(row);
        }
        Ok(rows)
    }

    /// Each side's chance of winning in each round.
    ///
    /// # Errors
    ///
    /// [`Error::Core`].
    pub fn turns<A: Arithmetic>(&self, arithmetic: A) -> Result<chain::Turns<Side, A>, Error> {
        self.check_size::<A>()?;
        Ok(chain::turns(&self.winners(), arithmetic, &self.watch)?)
    }

    fn winners(&self) -> impl Chain<Outcome = Side> {
        self.map_outcomes(|(winner, _)| winner)
    }

    fn check_size<A: Arithmetic>(&self) -> Result<(), CoreError> {
        let limit = match (A::IS_FLOATING, A::IS_EXACT) {
            (true, _) => &MAX_TROOPS,
            (_, true) => &MAX_EXACT_TROOPS,
            _ => &MAX_MODULAR_TROOPS,
        };
        limit.check(self.troops[0].max(self.troops[1]) as f64)
    }
}
