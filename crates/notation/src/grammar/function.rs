//! `max`, `min`, `floor`, `ceil` and `case`.

use itertools::Itertools;
use oddsmith_core::{Keep, Operator};

use super::{
    Parser,
    condition::{ALL_FACES, Faces, in_words},
    words::{Binding, listed},
};
use crate::{
    Error,
    node::{Node, Operation},
};

pub(super) const FUNCTIONS: [&str; 5] = ["max", "min", "floor", "ceil", "case"];

impl Parser<'_> {
    /// Reads a function with its arguments, if one follows.
    pub(super) fn function(&mut self) -> Result<Option<Node>, Error> {
        let (start, mut ahead) = (self.at, self.scanner);
        let name = ahead.word();
        if name.is_empty() || !ahead.eat("(") {
            return Ok(None);
        }
        self.scanner = ahead;
        let (value, words) = self.nested(|parser| match &*name {
            "max" => parser.extreme(start, Keep::Highest(1)),
            "min" => parser.extreme(start, Keep::Lowest(1)),
            "floor" => parser.rounded(Operator::DivideDown),
            "ceil" => parser.rounded(Operator::DivideUp),
            "case" => parser.case(start),
            _ => {
                let known = listed(&FUNCTIONS.map(String::from));
                Err(Error::syntax(start, format!("the functions are {known}")))
            }
        })?;
        self.close()?;
        self.say(start, words, Binding::Loose);
        Ok(Some(value))
    }

    fn rounded(&mut self, division: Operator) -> Result<(Node, String), Error> {
        let start = self.at;
        let outer = std::mem::replace(&mut self.division, division);
        let roll = self.roll()?;
        self.division = outer;
        Ok((roll, self.said_since(start)))
    }

    fn extreme(&mut self, start: usize, keep: Keep) -> Result<(Node, String), Error> {
        let (mut rolls, mut texts) = (Vec::new(), Vec::new());
        while rolls.is_empty() || self.eat(",") {
            let start = self.start();
            rolls.push(self.roll()?);
            texts.push(self.said_since(start));
        }
        let (name, word) = if keep.is_lowest() {
            ("kl", "lowest")
        } else {
            ("kh", "highest")
        };
        if rolls.len() == 1 && self.next() == Some(')') {
            let message =
                format!("this needs two rolls or more; the {word} die of a pool is `3d6{name}1`");
            return Err(Error::ambiguous(start, message));
        }
        let words = format!("the {word} of {}", listed(&texts));
        // A number only bounds the other roll, which is quick however many faces that has.
        if let [_, _] = &rolls[..]
            && let Some((index, bound)) = (0..2).find_map(|i| Some((i, rolls[i].constant()?)))
        {
            rolls.remove(index);
            let faces = if keep.is_lowest() {
                i64::MIN..=bound
            } else {
                bound..=i64::MAX
            };
            return Ok((Node::new(start, Operation::Clamped(faces), rolls)?, words));
        }
        let pool = Operation::Pool(vec![1; rolls.len()], keep);
        Ok((Node::new(start, pool, rolls)?, words))
    }

    fn case(&mut self, start: usize) -> Result<(Node, String), Error> {
        let roll_start = self.start();
        let mut parts = vec![self.roll()?];
        let roll = self.said_since(roll_start);
        let (mut conditions, mut entries) = (Vec::new(), Vec::new());
        while self.eat(",") {
            if conditions.last() == Some(&ALL_FACES) {
                let message =
                    "the entry before this has no condition, so this one is never reached";
                return Err(Error::invalid(self.start(), message));
            }
            let faces = self.entry_condition()?;
            let entry_start = self.start();
            parts.push(self.roll()?);
            let entry = self.said_since(entry_start);
            entries.push(match &faces {
                Some(faces) => format!("{entry} on {}", in_words(faces)),
                None => entry,
            });
            conditions.push(faces.unwrap_or(ALL_FACES));
            if self.next() == Some(':') {
                let message = "a condition is written as 20, 1..5 or >=10";
                return Err(Error::syntax(entry_start, message));
            }
        }
        if conditions.is_empty() {
            return Err(self.expected("a comma and entries, as in `case(d20, 20: 2d8, 0)`"));
        }
        let entries = entries.iter().join(", else ");
        let words = format!("decided by one roll of {roll}: {entries}");
        Ok((Node::new(start, Operation::Case(conditions), parts)?, words))
    }

    /// Reads `20:`, `7..9:` or `>=10:`, if it follows.
    fn entry_condition(&mut self) -> Result<Option<Faces>, Error> {
        let (start, mut ahead) = (self.start(), self.scanner);
        let faces = match (ahead.relation(), ahead.face()) {
            (Some(relation), target) => relation.faces(target?).map_err(|error| error.at(start))?,
            (None, Ok(first)) if ahead.eat("..") => ahead.range_from(start, first)?,
            (None, Ok(face)) if ahead.next() == Some(':') => face..=face,
            _ => return Ok(None),
        };
        if !ahead.eat(":") {
            return Err(ahead.expected("a colon after the condition"));
        }
        self.scanner = ahead;
        Ok(Some(faces))
    }
}
