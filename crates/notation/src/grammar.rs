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

use oddsmith_core::{Keep, Operator};

use self::{advice::two_readings, words::Paraphrase};
use crate::{
    Error,
    error::shown,
    expression::Expression,
    node::{Node, Operation, endless},
    number::signed,
    scanner::Scanner,
};

/// The words before and after what a comparison claims.
pub(crate) const COMPARISON: [&str; 2] = ["1 if ", ", else 0"];

impl Scanner<'_> {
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
            typed: Some(self.span(start)),
            words,
        })
    }

    fn sign(&mut self) -> Option<char> {
        let sign = { *self }.next()?;
        (self.eat("+") || self.eat("-")).then_some(sign)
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
        let (mut left, left_end) = (self.sum()?, self.at);
        let Some(mut relation) = self.relation() else {
            return Ok(left);
        };
        let right_start = self.start();
        let mut right = self.sum()?;
        if { self.scanner }.relation().is_some() {
            let message = "comparisons do not chain; test a range as in `case(2d6, 7..9: 1, 0)`";
            return Err(Error::syntax(self.start(), message));
        }
        let left_words = self.paraphrased(start..left_end);
        let claim = left_words + relation.words() + &self.said_since(right_start);
        self.say(
            start,
            format!("{}{claim}{}", COMPARISON[0], COMPARISON[1]),
            true,
        );
        // An endless roll cannot be subtracted, so it goes on the left.
        if right.is_endless() {
            (left, relation, right) = (right, relation.mirrored(), left);
        }
        if right.is_endless() {
            let why = "so two cannot be compared in one roll (`dice versus` compares them)";
            return Err(endless(right_start, why));
        }
        let target = right.constant();
        if target.is_none() {
            left = added(start, vec![left, negated(right)?])?;
        }
        let faces = relation.faces(target.unwrap_or(0), right_start)?;
        Node::new(start, Operation::Passes(faces), vec![left])
    }

    fn sum(&mut self) -> Result<Node, Error> {
        let (start, first) = (self.start(), self.product()?);
        if { self.scanner }.sign().is_none() {
            return Ok(first);
        }
        let mut terms = vec![first];
        while let Some(sign) = self.sign() {
            let term = self.product()?;
            terms.push(if sign == '-' { negated(term)? } else { term });
        }
        added(start, terms)
    }

    fn product(&mut self) -> Result<Node, Error> {
        let (start, depth) = (self.start(), self.depth);
        let mut product = self.factor()?;
        while let Some(operator) = self.operator() {
            // Each factor nests what stands before it.
            self.descend()?;
            let parts = vec![product, self.factor()?];
            product = Node::new(start, Operation::Combined(operator), parts)?;
            let rounding = match operator {
                Operator::Times => continue,
                Operator::DivideUp => " (rounded up)",
                _ => " (rounded down)",
            };
            self.say(start, self.said_since(start) + rounding, false);
        }
        self.depth = depth;
        Ok(product)
    }

    fn operator(&mut self) -> Option<Operator> {
        let mut ahead = self.scanner;
        let sign = ahead.next()?;
        ahead.bump();
        let operator = match sign {
            '*' => Operator::Times,
            // In a list, `//` starts a remark unless a digit follows.
            '/' if ahead.take('/') => ahead.at_digit().then_some(Operator::DivideDown)?,
            '/' | '÷' => self.division,
            _ => return None,
        };
        self.scanner = ahead;
        Some(operator)
    }

    fn factor(&mut self) -> Result<Node, Error> {
        let start = self.start();
        self.count_die()?;
        let is_negative = self.sign() == Some('-');
        let at = self.start();
        let mut factor = if self.at_digit() || self.peek() == Some('.') {
            let size = self.whole_factor()?;
            if !self.eat_d() {
                let number = self.number_or_stat_block(start, signed(&size, is_negative, at)?)?;
                return self.end_factor(start).map(|()| number);
            }
            self.dice(at, Node::number(at, signed(&size, false, at)?))?
        } else if matches!(self.peek(), Some('[' | '{')) {
            self.list_or_group()?
        } else if self.take_d() {
            self.dice(at, Node::number(at, 1))?
        } else {
            let value = self.function()?;
            if self.take_d() {
                self.dice(at, value)?
            } else {
                value
            }
        };
        self.end_factor(at)?;
        if is_negative {
            factor = negated(factor)?;
        }
        factor.start = start;
        Ok(factor)
    }

    fn number_or_stat_block(&mut self, start: usize, number: i64) -> Result<Node, Error> {
        let (at, is_spaced) = (self.at, self.peek() != Some('('));
        if !self.eat("(") {
            return Ok(Node::number(start, number));
        }
        let roll_start = self.start();
        let roll = self.nested(Self::roll)?;
        if !is_spaced {
            let roll = self.typed(roll_start);
            let block = format!("`{roll}` is the roll of a stat block that starts with its mean");
            let product = format!("`{number}*({roll})` multiplies");
            return Err(two_readings(at, &product, &block));
        }
        let words = self.said_since(roll_start) + &format!(", whose mean rounds down to {number}");
        self.close()?;
        self.say(start, words, true);
        Node::new(start, Operation::Stated(number), vec![roll])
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
        self.depth -= 1;
        parsed
    }

    /// What has been read since `start`, fit to be quoted.
    fn typed(&self, start: usize) -> String {
        shown(self.text(self.span(start)))
    }
}

fn negated(roll: Node) -> Result<Node, Error> {
    Node::new(roll.start, Operation::Negated, vec![roll])
}

fn added(start: usize, terms: Vec<Node>) -> Result<Node, Error> {
    let sum = Operation::Pool(vec![1; terms.len()], Keep::All);
    Node::new(start, sum, terms)
}
