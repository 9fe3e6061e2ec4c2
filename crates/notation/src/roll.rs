//! The parsed roll, as callers hold it.

mod endless;

use std::{
    fmt,
    hash::{Hash, Hasher},
    str::FromStr,
    sync::Arc,
};

use oddsmith_core::{Die, Estimate, Watch};

pub use self::endless::{Cut, Opposed};
use crate::{
    Error,
    expression::Expression,
    grammar::COMPARISON,
    limits::MAX_TEXT_BYTES,
    node::{Node, Operation, endless, refusal},
    scanner::Scanner,
};

/// Reads one die in dice notation.
///
/// ```
/// let attack = oddsmith_notation::die("d{1d8+3:60%, 0}")?;
/// assert_eq!(attack.mean().to_string(), "9/2");
/// # Ok::<(), oddsmith_notation::Error>(())
/// ```
///
/// # Errors
///
/// Those of parsing a [`Roll`], and of [`Roll::die`].
pub fn die(text: &str) -> Result<Die, Error> {
    text.parse::<Roll>()?.die()
}

/// Dice notation that has been read. Reading is cheap: the work is done when a die is asked for.
///
/// Two rolls are equal if they have the same name and the same text.
///
/// ```
/// use oddsmith_notation::Roll;
///
/// let roll: Roll = "Greatsword: 2d6ro<3".parse()?;
/// assert_eq!((roll.name(), roll.text()), (Some("Greatsword"), Some("2d6ro<3")));
/// assert_eq!(roll.words().unwrap(), "2d6 (rerolling 1 and 2 once)");
/// assert_eq!(roll.die()?.mean().to_string(), "25/3");
/// # Ok::<(), oddsmith_notation::Error>(())
/// ```
#[derive(Clone)]
pub struct Roll {
    name: Option<String>,
    expression: Expression,
    /// The whole text that it was read from, in which errors find their place.
    source: Arc<str>,
    watch: Watch,
}

impl Roll {
    /// The rolls that were read from `text`.
    pub(crate) fn all(text: &str, entries: Vec<(Option<String>, Expression)>) -> Vec<Self> {
        let source = Arc::from(text);
        let roll = |(name, expression)| Self {
            name,
            expression,
            source: Arc::clone(&source),
            watch: Watch::default(),
        };
        entries.into_iter().map(roll).collect()
    }

    /// Makes its dice within the budget of `watch`, which hears of progress and may cancel.
    ///
    /// To find its cap, an endless roll is made at a few growing ones, each within the budget.
    #[must_use]
    pub fn with_watch(self, watch: Watch) -> Self {
        Self { watch, ..self }
    }

    /// The name that it was given, control characters and all.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The roll as it was typed, without its name. A row of faces in a file has no such text.
    pub fn text(&self) -> Option<&str> {
        self.source.get(self.expression.typed.clone()?)
    }

    /// The roll with words in place of its modifiers and functions, if it has any.
    pub fn words(&self) -> Option<String> {
        self.expression.words.clone()
    }

    /// What a comparison claims, in words: "d20+5 is at least 15".
    pub fn claim(&self) -> Option<&str> {
        let (_, words) = self.expression.words.as_ref()?.split_once(COMPARISON[0])?;
        let (claim, _) = words.rsplit_once(COMPARISON[1])?;
        self.is_comparison().then_some(claim)
    }

    /// Whether it is a comparison, which gives 1 if it holds and else 0.
    pub fn is_comparison(&self) -> bool {
        matches!(self.expression.node.operation, Operation::Passes(_))
    }

    /// Whether explosions leave it without a highest total.
    pub fn is_endless(&self) -> bool {
        self.expression.node.is_endless()
    }

    /// Makes the die.
    ///
    /// # Errors
    ///
    /// If the roll is endless, has no meaning for some of its dice's faces, is past a
    /// [limit](crate::limits) or the watch's budget, or is cancelled.
    pub fn die(&self) -> Result<Die, Error> {
        self.refuse_endless()?;
        self.capped(i64::MAX)
    }

    /// Makes the die on which every total above `cap` counts as `cap`. Its weights are exact, even
    /// if the roll is endless.
    ///
    /// ```
    /// let ace: oddsmith_notation::Roll = "d6!".parse()?;
    /// assert_eq!(ace.capped(8)?.to_string(), "d{1..5:6, 7, 8:5}");
    /// # Ok::<(), oddsmith_notation::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Roll::die`], but that the roll may be endless.
    pub fn capped(&self, cap: i64) -> Result<Die, Error> {
        self.estimate(cap)?;
        let made = self.expression.node.make(cap, &self.watch);
        made.map_err(|error| error.within(&self.source))
    }

    /// Makes the dice of several rolls.
    ///
    /// # Errors
    ///
    /// As [`Roll::die`]. The limits and the first roll's budget hold for all the dice together.
    pub fn dice(rolls: Vec<Self>) -> Result<Vec<Die>, Error> {
        rolls.iter().try_for_each(Self::refuse_endless)?;
        Self::allow_all(&rolls, i64::MAX)?;
        let mut dice = Vec::with_capacity(rolls.len());
        for roll in rolls {
            dice.push(match roll.expression.node.operation {
                Operation::Faces(die) => die,
                _ => roll.capped(i64::MAX)?,
            });
        }
        Ok(dice)
    }

    fn refuse_endless(&self) -> Result<(), Error> {
        if !self.is_endless() {
            return Ok(());
        }
        let error = endless(
            self.expression.node.start,
            "and a die with an end is needed here",
        );
        Err(error.within(&self.source))
    }

    fn estimate(&self, cap: i64) -> Result<Estimate, Error> {
        let estimate = self.expression.node.estimate(cap, &self.watch);
        estimate.map_err(|error| error.within(&self.source))
    }

    /// Allows the making and holding of all these dice.
    fn allow_all(rolls: &[Self], cap: i64) -> Result<(), Error> {
        let mut all = Estimate::default();
        for roll in rolls.iter().filter(|roll| !roll.expression.is_made()) {
            all = all.after(&[roll.estimate(cap)?]);
            all.check(&rolls[0].watch).map_err(refusal)?;
        }
        Ok(())
    }
}

/// Reads dice notation or a list of faces such as `2,4,9`, after an optional name and a colon.
impl FromStr for Roll {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        MAX_TEXT_BYTES.check(text.len() as f64)?;
        let entry = Scanner::read(text, Scanner::named_die)?;
        Ok(Self::all(text, vec![entry]).swap_remove(0))
    }
}

impl From<Die> for Roll {
    fn from(die: Die) -> Self {
        Self::all("", vec![(None, Node::faces(0, die).into())]).swap_remove(0)
    }
}

/// Writes the roll as it was typed, or else its faces in dice notation.
impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.text(), &self.expression.node.operation) {
            (None, Operation::Faces(die)) => die.fmt(f),
            (text, _) => f.pad(text.unwrap_or_default()),
        }
    }
}

impl fmt::Debug for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Roll({:?}, {:?})", self.name, self.to_string())
    }
}

impl PartialEq for Roll {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.to_string() == other.to_string()
    }
}

impl Eq for Roll {}

impl Hash for Roll {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.name, self.to_string()).hash(state);
    }
}
