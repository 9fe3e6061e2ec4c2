//! Relations such as `>=`, and the faces that a condition such as `>=8` stands for.

use oddsmith_core::Error as CoreError;

use crate::{Error, node::Faces, number::signed, scanner::Scanner};

pub(super) const ALL_FACES: Faces = i64::MIN..=i64::MAX;

/// Its words, and the least and the most by which its left side may pass its right.
#[derive(Clone, Copy)]
pub(super) struct Relation(&'static str, Option<i64>, Option<i64>);

const EQUAL: Relation = Relation(" is exactly ", Some(0), Some(0));

impl Relation {
    pub(super) fn words(self) -> &'static str {
        self.0
    }

    /// The faces that stand in this relation to `target`, which is `at` that place.
    pub(super) fn faces(self, target: i64, at: usize) -> Result<Faces, Error> {
        let end =
            |lead: Option<i64>, open| lead.map_or(Some(open), |lead| target.checked_add(lead));
        match (end(self.1, i64::MIN), end(self.2, i64::MAX)) {
            (Some(low), Some(high)) => Ok(low..=high),
            _ => Err(Error::core(at, CoreError::FaceOverflow)),
        }
    }

    /// The same relation, seen from its other side.
    pub(super) fn mirrored(self) -> Self {
        Self(self.0, self.2.map(|most| -most), self.1.map(|least| -least))
    }
}

impl Scanner<'_> {
    pub(super) fn relation(&mut self) -> Option<Relation> {
        Some(if self.eat("<=") || self.eat("≤") {
            Relation(" is at most ", None, Some(0))
        } else if self.eat(">=") || self.eat("≥") {
            Relation(" is at least ", Some(0), None)
        } else if self.eat("<") {
            Relation(" is less than ", None, Some(-1))
        } else if self.eat(">") {
            Relation(" is more than ", Some(1), None)
        } else {
            (self.eat("==") || self.eat("=")).then_some(EQUAL)?
        })
    }

    /// Reads a relation and a number, or a number alone, if one follows.
    pub(super) fn condition(&mut self) -> Result<Option<Faces>, Error> {
        let Some(relation) = self
            .relation()
            .or_else(|| self.at_number().then_some(EQUAL))
        else {
            return Ok(None);
        };
        let start = self.start();
        relation.faces(self.modifier_number()?, start).map(Some)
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
        signed(&size, is_negative, start)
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
