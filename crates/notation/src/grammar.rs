//! The grammar of one roll.
//!
//! ```text
//! roll      = sum [relation sum]
//! sum       = product {sign product}
//! product   = factor {("*" | "/") factor}
//! factor    = [sign] (whole ["(" roll ")"] | "(" roll ")" | function | list | pool) {label}
//! function  = ("max" | "min" | "floor" | "ceil" | "case") "(" arguments ")"
//! pool      = ([whole | "(" roll ")"] "d" sides [reroll] [bounds] [explode] | list) [keep] [count]
//! ```

mod advice;
mod condition;
mod dice;
mod faces;
mod function;
mod pool;
mod words;

use std::ops::{Deref, DerefMut};

use oddsmith_core::{Die, Keep, Operator};

use self::{
    dice::Count,
    words::{Binding, Paraphrase},
};
use crate::{
    Error,
    error::shown,
    expression::Expression,
    node::{Node, Operation, endless},
    number::signed,
    scanner::{Scanner, is_space, plain},
};

/// The words before and after what a comparison claims.
pub(crate) const COMPARISON: [&str; 2] = ["1 if ", ", else 0"];

impl Scanner<'_> {
    /// Reads a roll or a list such as `2,4,9`, with an optional name. Nothing may follow.
    pub(crate) fn named_die(&mut self) -> Result<(Option<String>, Expression), Error> {
        // A colon may also stand in a remark.
        let mut unnamed = *self;
        let name = self.name();
        if name.is_some()
            && let Ok(die) = unnamed.lone_die()
        {
            *self = unnamed;
            return Ok((None, die));
        }
        let (start, mut ahead) = (self.start(), *self);
        if !(ahead.face().is_ok() && ahead.eat(",")) {
            return Ok((name, self.lone_die()?));
        }
        let mut faces = vec![self.face()?];
        while self.refuse_thousands().map(|()| self.eat(","))? && self.next().is_some() {
            faces.push(self.face()?);
        }
        let mut die = Expression::faces(start, Die::from_faces(faces))?;
        die.typed = Some(start..start + self.since(start).trim_end_matches(is_space).len());
        Ok((name, die))
    }

    /// Takes a name and its colon, which is the first outside brackets.
    pub(crate) fn name(&mut self) -> Option<String> {
        let (start, mut ahead) = (self.at, *self);
        let mut depth = 0;
        loop {
            match ahead.peek()? {
                ':' if depth <= 0 => break,
                '(' | '[' | '{' => depth += 1,
                ')' | ']' | '}' => depth -= 1,
                _ => {}
            }
            ahead.bump();
        }
        let name = ahead.since(start).trim_matches(is_space);
        ahead.bump();
        (!name.is_empty()).then(|| *self = ahead)?;
        Some(name.to_owned())
    }

    /// Reads a roll that nothing may follow.
    pub(crate) fn lone_die(&mut self) -> Result<Expression, Error> {
        let start = self.start();
        let faces = "write a die's faces in brackets, as in [2,3,3]";
        let is_dashed = |letter| matches!(plain(letter), '0'..='9' | '-');
        let text = self.rest().trim_end();
        if text.chars().all(is_dashed) && text.split(|letter| plain(letter) == '-').count() > 3 {
            return Err(Error::ambiguous(
                start,
                format!("this may be a subtraction; {faces}"),
            ));
        }
        let die = self.sum()?;
        match self.next() {
            None => Ok(die),
            Some(',' | '.' | '0'..='9') if die.is_constant() => Err(Error::syntax(self.at, faces)),
            Some(_) => Err(self.expected("an operator such as `+`, or the end of the die")),
        }
    }

    /// Reads a roll and its remark, and stops before whatever cannot go on with it.
    pub(crate) fn sum(&mut self) -> Result<Expression, Error> {
        let start = self.start();
        let mut parser = Parser {
            scanner: *self,
            said: Vec::new(),
            division: Operator::DivideDown,
        };
        let node = parser.roll()?;
        let words = (!parser.said.is_empty()).then(|| parser.said_since(start));
        // `3#d20` is no remark: some rollers read it as three rolls.
        let is_parted = node.constant().is_none() || parser.peek() != Some('#');
        if parser.next() == Some('#') && is_parted {
            parser.take_while(|letter| letter != '\n' && letter != '\r');
        }
        *self = parser.scanner;
        Ok(Expression {
            node,
            typed: Some(start..start + self.since(start).trim_end_matches(is_space).len()),
            words,
        })
    }
}

/// A scanner, with what the reading of one roll must remember.
struct Parser<'a> {
    scanner: Scanner<'a>,
    /// In the order of the text, without overlaps.
    said: Vec<Paraphrase>,
    /// How `/` rounds here.
    division: Operator,
}

impl<'a> Deref for Parser<'a> {
    type Target = Scanner<'a>;

    fn deref(&self) -> &Scanner<'a> {
        &self.scanner
    }
}

impl DerefMut for Parser<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.scanner
    }
}

impl Parser<'_> {
    fn roll(&mut self) -> Result<Node, Error> {
        let start = self.start();
        let left = self.sum()?;
        let left_end = self.at;
        let Some(relation) = self.relation() else {
            return Ok(left);
        };
        let right_start = self.start();
        let right = self.sum()?;
        let sides = [start..left_end, right_start..self.at];
        let [left_words, right_words] = sides.map(|side| self.paraphrased(side));
        let claim = format!("{left_words} is {} {right_words}", relation.words());
        self.say(
            start,
            [COMPARISON[0], &claim, COMPARISON[1]].concat(),
            Binding::Loose,
        );
        if { self.scanner }.relation().is_some() {
            let message = "comparisons do not chain; test a range as in `case(2d6, 7..9: 1, 0)`";
            return Err(Error::syntax(self.start(), message));
        }
        // An endless roll cannot be subtracted, so it goes on the left.
        let (left, relation, right) = match (left.is_endless(), right.is_endless()) {
            (true, true) => {
                let consequence =
                    "so two cannot be compared in one roll (`dice versus` compares them)";
                return Err(endless(consequence).at(right_start));
            }
            (false, true) => (right, relation.mirrored(), left),
            _ => (left, relation, right),
        };
        let (left, target) = match right.constant() {
            Some(target) => (left, target),
            None => (added(start, vec![left, negated(right)?])?, 0),
        };
        let faces = relation
            .faces(target)
            .map_err(|error| error.at(right_start))?;
        Node::new(start, Operation::Passes(faces), vec![left])
    }

    fn sum(&mut self) -> Result<Node, Error> {
        let start = self.start();
        let first = self.product()?;
        let mut terms = Vec::new();
        while let Some(is_negative) = self.sign() {
            let term = self.product()?;
            terms.push(if is_negative { negated(term)? } else { term });
        }
        if terms.is_empty() {
            return Ok(first);
        }
        terms.insert(0, first);
        added(start, terms)
    }

    /// Takes a sign, and says whether it is a minus.
    fn sign(&mut self) -> Option<bool> {
        if self.eat("-") {
            Some(true)
        } else {
            self.eat("+").then_some(false)
        }
    }

    fn product(&mut self) -> Result<Node, Error> {
        let first = self.factor()?;
        self.more_factors(first)
    }

    /// Each factor nests what stands before it, so it counts towards the depth.
    fn more_factors(&mut self, left: Node) -> Result<Node, Error> {
        let mut ahead = self.scanner;
        ahead.next();
        let operator = if ahead.take('*') {
            Operator::Times
        } else if !(ahead.take('/') || ahead.take('÷')) {
            return Ok(left);
        } else if !ahead.take('/') {
            self.division
        } else if ahead.at_digit() {
            Operator::DivideDown
        } else {
            // In a list, `//` starts a remark.
            return Ok(left);
        };
        self.scanner = ahead;
        self.nested(|parser| {
            let start = left.start;
            let parts = vec![left, parser.factor()?];
            if operator != Operator::Times {
                let way = if operator == Operator::DivideUp {
                    "up"
                } else {
                    "down"
                };
                let words = format!("{} (rounded {way})", parser.said_since(start));
                parser.say(start, words, Binding::Tight);
            }
            parser.more_factors(Node::new(start, Operation::Combined(operator), parts)?)
        })
    }

    fn factor(&mut self) -> Result<Node, Error> {
        let start = self.start();
        self.count_die()?;
        let is_negative = self.sign().unwrap_or(false);
        let unsigned_start = self.start();
        let mut factor = if self.at_digit() || self.peek() == Some('.') {
            let size = self.whole_factor()?;
            let mut ahead = self.scanner;
            ahead.next();
            if !ahead.take_d() {
                let number = signed(&size, is_negative, unsigned_start)?;
                let number = self.number_or_stat_block(start, number)?;
                return self.end_factor(start).map(|()| number);
            }
            let count = u64::try_from(size)
                .map_err(|_| Error::invalid(unsigned_start, "too many dice; roll fewer"))?;
            self.scanner = ahead;
            self.dice(unsigned_start, Count::Fixed(count))?
        } else {
            self.unnumbered()?
        };
        self.end_factor(unsigned_start)?;
        if is_negative {
            factor = negated(factor)?;
        }
        factor.start = start;
        Ok(factor)
    }

    /// Reads a factor that does not start with a number.
    fn unnumbered(&mut self) -> Result<Node, Error> {
        let start = self.at;
        if matches!(self.peek(), Some('[' | '{')) {
            return self.list_or_group();
        }
        if self.take_d() {
            return self.dice(start, Count::Fixed(1));
        }
        let value = match self.function()? {
            Some(value) => value,
            None if self.peek() == Some('(') => self.parenthesized()?,
            None => return Err(self.expected("a die such as d6, 3d6+2 or [1,1,6]")),
        };
        if self.take_d() {
            return self.dice(start, Count::of(value)?);
        }
        Ok(value)
    }

    fn number_or_stat_block(&mut self, start: usize, number: i64) -> Result<Node, Error> {
        if { self.scanner }.next() != Some('(') {
            return Ok(Node::number(start, number));
        }
        let (at, is_spaced) = (self.at, self.peek() != Some('('));
        self.eat("(");
        let roll_start = self.at;
        let roll = self.nested(Self::roll)?;
        if !is_spaced {
            let roll = self.typed(roll_start);
            let message = format!(
                "this has two readings: `{number}*({roll})` multiplies, and `{roll}` is the roll \
                 of a stat block that starts with its mean"
            );
            return Err(Error::ambiguous(at, message));
        }
        let words = format!(
            "{}, whose mean rounds down to {number}",
            self.said_since(roll_start)
        );
        self.close()?;
        self.say(start, words, Binding::Loose);
        Node::new(start, Operation::Stated(number), vec![roll])
    }

    fn parenthesized(&mut self) -> Result<Node, Error> {
        self.bump();
        let roll = self.nested(Self::roll)?;
        self.close().map(|()| roll)
    }

    fn close(&mut self) -> Result<(), Error> {
        if self.eat(")") {
            return Ok(());
        }
        Err(self.expected("an operator such as `+`, or `)`"))
    }

    /// Passes over labels such as `[fire]`. Brackets that start with a number hold faces, unless
    /// they hold a word too.
    fn labels(&mut self) {
        let mut ahead = self.scanner;
        while ahead.eat("[") {
            let label = ahead.take_while(|letter| !matches!(letter, '[' | ']' | '\n' | '\r'));
            let mut words = label.split(|letter: char| !letter.is_alphabetic());
            let is_label = label.trim_start().starts_with(char::is_alphabetic)
                || words.any(|word| word.len() > 1);
            if !(is_label && ahead.take(']')) {
                return;
            }
            self.scanner = ahead;
        }
    }

    /// Parses one level deeper.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        self.descend()?;
        let parsed = parse(self);
        self.ascend();
        parsed
    }

    /// What has been read since `start`, fit to be quoted.
    fn typed(&self, start: usize) -> String {
        shown(self.since(start).trim_matches(is_space))
    }
}

fn negated(roll: Node) -> Result<Node, Error> {
    Node::new(roll.start, Operation::Negated, vec![roll])
}

fn added(start: usize, terms: Vec<Node>) -> Result<Node, Error> {
    Node::new(
        start,
        Operation::Pool(vec![1; terms.len()], Keep::All),
        terms,
    )
}
