//! `max`, `min`, `floor`, `ceil` and `case`.

use oddsmith_core::{Keep, Operator};

use super::{
    Parser,
    condition::{ALL_FACES, in_words},
    words::listed,
};
use crate::{
    Error,
    node::{Faces, Node, Operation},
};

pub(super) const FUNCTIONS: [&str; 5] = ["max", "min", "floor", "ceil", "case"];

impl Parser<'_> {
    /// Reads a roll in parentheses, or a function with its arguments.
    pub(super) fn function(&mut self) -> Result<Node, Error> {
        let (start, name) = (self.at, self.word());
        if !self.eat("(") {
            self.at = start;
            return Err(self.expected("a die such as d6, 3d6+2 or [1,1,6]"));
        }
        let (value, words) = self.nested(|parser| match &*name {
            "" => Ok((parser.roll()?, String::new())),
            "max" => parser.extreme(start, Keep::Highest(1), "highest"),
            "min" => parser.extreme(start, Keep::Lowest(1), "lowest"),
            "floor" => parser.rounded(Operator::DivideDown),
            "ceil" => parser.rounded(Operator::DivideUp),
            "case" => parser.case(start),
            _ => Err(Error::syntax(
                start,
                format!("the functions are {}", FUNCTIONS.join(", ")),
            )),
        })?;
        self.close()?;
        if !name.is_empty() {
            self.say(start, words, true);
        }
        Ok(value)
    }

    fn rounded(&mut self, division: Operator) -> Result<(Node, String), Error> {
        let start = self.at;
        let outer = std::mem::replace(&mut self.division, division);
        let roll = self.roll()?;
        self.division = outer;
        Ok((roll, self.said_since(start)))
    }

    fn extreme(&mut self, start: usize, keep: Keep, word: &str) -> Result<(Node, String), Error> {
        let (mut rolls, mut texts) = (Vec::new(), Vec::new());
        while rolls.is_empty() || self.eat(",") {
            let start = self.start();
            rolls.push(self.roll()?);
            texts.push(self.said_since(start));
        }
        if rolls.len() == 1 && self.next() == Some(')') {
            let pool = format!("the {word} die of a pool is `3d6k{}1`", &word[..1]);
            return Err(Error::ambiguous(
                start,
                format!("this needs two rolls or more; {pool}"),
            ));
        }
        let mut operation = Operation::Pool(vec![1; rolls.len()], keep);
        // A number only bounds the other roll, which is quick however many faces that has.
        if rolls.len() == 2
            && let Some((index, bound)) = (0..2).find_map(|i| Some((i, rolls[i].constant()?)))
        {
            rolls.remove(index);
            operation = Operation::Clamped(match keep {
                Keep::Lowest(_) => i64::MIN..=bound,
                _ => bound..=i64::MAX,
            });
        }
        let words = format!("the {word} of {}", listed(&texts));
        Ok((Node::new(start, operation, rolls)?, words))
    }

    fn case(&mut self, start: usize) -> Result<(Node, String), Error> {
        let roll_start = self.start();
        let mut parts = vec![self.roll()?];
        let roll = self.said_since(roll_start);
        let (mut conditions, mut entries) = (Vec::new(), Vec::new());
        while self.eat(",") {
            if conditions.last() == Some(&ALL_FACES) {
                let message = "this entry is never reached, since the last has no condition";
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
        let words = format!("decided by one roll of {roll}: {}", entries.join(", else "));
        Ok((Node::new(start, Operation::Case(conditions), parts)?, words))
    }

    /// Reads `20:`, `7..9:` or `>=10:`, if it follows.
    fn entry_condition(&mut self) -> Result<Option<Faces>, Error> {
        let (start, mut ahead) = (self.start(), self.scanner);
        let faces = match (ahead.relation(), ahead.face()) {
            (Some(relation), target) => relation.faces(target?, start)?,
            (None, Ok(first)) if ahead.eat("..") => first..=ahead.range_end(start, first)?,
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
