use std::{borrow::Cow, fmt, sync::Arc};

use itertools::Itertools;
use oddsmith_core::{Die, Error as CoreError, UBig, Weight, limits::Limit};

use crate::Error;

/// The pairs of faces of two dice, where a method must list them. Faces that would empty a pot
/// count as one.
pub const MAX_SERVINGS: Limit = Limit {
    most: 2_000_000,
    unit: "pairs of faces in a race of two dice",
    remedy: "use dice with fewer faces",
};

/// What one turn may pour from the two pots.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Serving {
    /// The amount from pot A.
    pub a: u64,
    /// The amount from pot B.
    pub b: u64,
    /// Its weight among the menu's servings.
    pub weight: UBig,
    is_negative: bool,
}

impl Serving {
    /// A serving of `a` from pot A and `b` from pot B. [`Menu::new`] refuses a weight below 0.
    pub fn new(a: u64, b: u64, weight: impl Weight) -> Self {
        let weight = weight.into_weight();
        Self {
            a,
            b,
            is_negative: weight.is_err(),
            weight: weight.unwrap_or_default(),
        }
    }
}

/// The servings of which each turn pours one. It is cheap to clone.
///
/// ```
/// use oddsmith_soup::{Menu, Serving};
///
/// // A wins a game, and so drains its pot of games to win, three times in five.
/// let series = Menu::new([Serving::new(1, 0, 3), Serving::new(0, 1, 2)])?;
/// assert_eq!(series.to_string(), "(1, 0) with weight 3 or (0, 1) with weight 2");
/// # Ok::<(), oddsmith_soup::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Menu(Arc<Source>);

#[derive(Debug, PartialEq, Eq, Hash)]
enum Source {
    Servings(Vec<Serving>),
    Dice([Die; 2]),
}

/// The classic menu pours in units of so many millilitres.
pub(crate) const CLASSIC_UNIT: u64 = 25;
/// The classic menu in those units.
pub(crate) const CLASSIC_STEPS: [[u64; 2]; 4] = [[4, 0], [3, 1], [2, 2], [1, 3]];

impl Menu {
    /// The menu of Soup Servings: (100, 0), (75, 25), (50, 50) and (25, 75), equally likely.
    pub fn classic() -> Self {
        let servings =
            CLASSIC_STEPS.map(|[a, b]| Serving::new(a * CLASSIC_UNIT, b * CLASSIC_UNIT, 1));
        Self(Arc::new(Source::Servings(servings.into())))
    }

    /// A menu of weighted servings. Those of weight 0 are dropped.
    ///
    /// # Errors
    ///
    /// [`Error::EmptyMenu`] if none is left, and [`Error::Core`] for a weight below 0.
    pub fn new(servings: impl IntoIterator<Item = Serving>) -> Result<Self, Error> {
        let mut servings = Vec::from_iter(servings);
        if servings.iter().any(|serving| serving.is_negative) {
            return Err(CoreError::NegativeWeight.into());
        }
        servings.retain(|serving| !serving.weight.is_zero());
        if servings.is_empty() {
            Err(Error::EmptyMenu)
        } else {
            Ok(Self(Arc::new(Source::Servings(servings))))
        }
    }

    /// The menu on which each pot loses a roll of its own die, as in a duel.
    ///
    /// # Errors
    ///
    /// [`Error::NegativeStep`] if a die has a face below 0.
    pub fn independent(drain_a: &Die, drain_b: &Die) -> Result<Self, Error> {
        match drain_a.lowest().min(drain_b.lowest()) {
            face @ ..0 => Err(Error::NegativeStep(face)),
            _ => Ok(Self(Arc::new(Source::Dice([
                drain_a.clone(),
                drain_b.clone(),
            ])))),
        }
    }

    /// The servings, unless the menu is made of two dice.
    pub fn servings(&self) -> Option<&[Serving]> {
        if let Source::Servings(servings) = &*self.0 {
            Some(servings)
        } else {
            None
        }
    }

    /// The dice that drain A and B, if the menu is made of them.
    pub fn dice(&self) -> Option<[&Die; 2]> {
        if let Source::Dice(dice) = &*self.0 {
            Some(dice.each_ref())
        } else {
            None
        }
    }

    /// The dice, with the faces that would empty a pot of these amounts merged.
    pub(crate) fn capped_dice(&self, amounts: [u64; 2]) -> Option<[Die; 2]> {
        let dice = self.dice()?;
        Some(
            [0, 1].map(|pot| dice[pot].clamped(..=i64::try_from(amounts[pot]).unwrap_or(i64::MAX))),
        )
    }

    /// The servings for pots of these amounts, with two dice as their pairs of faces.
    pub(crate) fn listed(&self, amounts: [u64; 2]) -> Result<Cow<'_, [Serving]>, CoreError> {
        let Some([a, b]) = self.capped_dice(amounts) else {
            return Ok(self.servings().unwrap_or_default().into());
        };
        MAX_SERVINGS.check(a.face_count() as f64 * b.face_count() as f64)?;
        let pairs = a.faces().cartesian_product(b.faces());
        Ok(pairs
            .map(|(a, b)| Serving::new(a.0 as u64, b.0 as u64, a.1 * b.1))
            .collect())
    }

    /// Whether some turn can drain A, and B.
    pub(crate) fn drains(&self) -> [bool; 2] {
        match &*self.0 {
            Source::Servings(servings) => [
                servings.iter().any(|s| s.a > 0),
                servings.iter().any(|s| s.b > 0),
            ],
            Source::Dice(dice) => dice.each_ref().map(|die| die.highest() > 0),
        }
    }
}

/// The classic menu.
impl Default for Menu {
    fn default() -> Self {
        Self::classic()
    }
}

/// Says what a turn pours from (A, B).
impl fmt::Display for Menu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let servings = match &*self.0 {
            Source::Dice([a, b]) => {
                return write!(f, "{a} from A and, rolled on its own, {b} from B");
            }
            Source::Servings(servings) => servings,
        };
        let weighted = !servings.iter().map(|serving| &serving.weight).all_equal();
        for (index, Serving { a, b, weight, .. }) in servings.iter().enumerate() {
            let joint = if index + 1 == servings.len() {
                " or "
            } else {
                ", "
            };
            write!(f, "{}({a}, {b})", if index == 0 { "" } else { joint })?;
            if weighted {
                write!(f, " with weight {weight}")?;
            }
        }
        Ok(())
    }
}
