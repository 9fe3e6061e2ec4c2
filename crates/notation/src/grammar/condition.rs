//! Relations such as `>=`, and the faces that a condition such as `>=8` stands for.

use std::ops::RangeInclusive;

use oddsmith_core::Error as CoreError;

use crate::{Error, scanner::Scanner};

/// The faces that meet a condition.
pub(super) type Faces = RangeInclusive<i64>;

pub(super) const ALL_FACES: Faces = i64::MIN..=i64::MAX;

#[derive(Clone, Copy)]
pub(super) enum Relation {
    Less,
    AtMost,
    Equal,
    AtLeast,
    More,
}

impl Relation {
    /// The faces that stand in this relation to `target`.
    pub(super) fn faces(self, target: i64) -> Result<Faces, Error> {
        let beside = |step| target.checked_add(step).ok_or(CoreError::FaceOverflow);
        Ok(match self {
            Self::Less => i64::MIN..=beside(-1)?,
            Self::AtMost => i64::MIN..=target,
            Self::Equal => target..=target,
            Self::AtLeast => target..=i64::MAX,
            Self::More => beside(1)?..=i64::MAX,
        })
    }

    /// The same relation, seen from its other side.
    pub(super) fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::More,
            Self::AtMost => Self::AtLeast,
            Self::Equal => Self::Equal,
            Self::AtLeast => Self::AtMost,
            Self::More => Self::Less,
        }
    }

    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Less => "less than",
            Self::AtMost => "at most",
            Self::Equal => "exactly",
            Self::AtLeast => "at least",
            Self::More => "more than",
        }
    }
}

impl Scanner<'_> {
    pub(super) fn relation(&mut self) -> Option<Relation> {
        let signs = [
            ("<=", Relation::AtMost),
            ("≤", Relation::AtMost),
            ("<", Relation::Less),
            (">=", Relation::AtLeast),
            ("≥", Relation::AtLeast),
            (">", Relation::More),
            ("==", Relation::Equal),
            ("=", Relation::Equal),
        ];
        matches!({ *self }.next()?, '<' | '>' | '=' | '≤' | '≥').then_some(())?;
        let found = signs.into_iter().find(|(sign, _)| self.eat(sign));
        found.map(|(_, relation)| relation)
    }

    /// Reads a relation and a number, or a number alone, if one follows.
    pub(super) fn condition(&mut self) -> Result<Option<Faces>, Error> {
        let relation = match self.relation() {
            Some(relation) => relation,
            None if self.at_number() => Relation::Equal,
            None => return Ok(None),
        };
        let start = self.start();
        let faces = relation.faces(self.modifier_number()?);
        faces.map(Some).map_err(|error| error.at(start))
    }

    /// Whether a modifier's number follows. One after a space may instead start the next die.
    pub(super) fn at_number(&self) -> bool {
        let mut ahead = *self;
        ahead.next();
        let digits = ahead.take_while(|letter| letter.is_ascii_digit());
        self.at_digit() || !digits.is_empty() && !ahead.take_d()
    }

    /// Reads plain digits with an optional minus: an `e` after them is no exponent.
    pub(super) fn modifier_number(&mut self) -> Result<i64, Error> {
        let start = self.start();
        let is_negative = self.take('-');
        let size = self.plain_number("a whole number")?;
        crate::number::signed(&size, is_negative, start)
    }
}

/// Such as "8 or more".
pub(super) fn in_words(faces: &Faces) -> String {
    match (*faces.start(), *faces.end()) {
        (low, high) if low == high => low.to_string(),
        (low, i64::MAX) => format!("{low} or more"),
        (i64::MIN, high) => format!("{high} or less"),
        (low, high) if low + 1 == high => format!("{low} and {high}"),
        (low, high) => format!("{low} to {high}"),
    }
}
