//! One whole roll of a text, and its name.

use std::ops::Range;

use oddsmith_core::{Die, Error as CoreError};

use crate::{
    Error,
    node::{Node, Operation},
    scanner::{Scanner, is_space, plain},
};

#[derive(Clone)]
pub(crate) struct Expression {
    pub(crate) node: Node,
    /// Where it was typed. A die that was gathered from cells has no such place.
    pub(crate) typed: Option<Range<usize>>,
    /// The roll said back, if it has modifiers or functions.
    pub(crate) words: Option<String>,
}

impl Expression {
    /// Faces that stand at `start`, or the reason why they make no die.
    pub(crate) fn faces(start: usize, die: Result<Die, CoreError>) -> Result<Self, Error> {
        let die = die.map_err(|cause| Error::core(start, cause))?;
        Ok(Node::faces(start, die).into())
    }

    pub(crate) fn is_constant(&self) -> bool {
        self.node.constant().is_some()
    }

    pub(crate) fn is_made(&self) -> bool {
        matches!(self.node.operation, Operation::Faces(_))
    }
}

impl From<Node> for Expression {
    fn from(node: Node) -> Self {
        let (typed, words) = (None, None);
        Self { node, typed, words }
    }
}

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
        die.typed = Some(self.span(start));
        Ok((name, die))
    }

    /// Takes a name and its colon, which is the first outside brackets.
    pub(crate) fn name(&mut self) -> Option<String> {
        let (mut ahead, mut depth) = (*self, 0);
        loop {
            match ahead.peek()? {
                ':' if depth <= 0 => break,
                '(' | '[' | '{' => depth += 1,
                ')' | ']' | '}' => depth -= 1,
                _ => {}
            }
            ahead.bump();
        }
        let name = ahead.since(self.at).trim_matches(is_space);
        ahead.bump();
        (!name.is_empty()).then(|| *self = ahead)?;
        Some(name.to_owned())
    }

    /// Reads a roll that nothing may follow.
    pub(crate) fn lone_die(&mut self) -> Result<Expression, Error> {
        let (start, text) = (self.start(), self.rest().trim_end());
        let faces = "write a die's faces in brackets, as in [2,3,3]";
        let is_dashed = |letter| matches!(plain(letter), '0'..='9' | '-');
        if text.chars().all(is_dashed) && text.matches(|sign| plain(sign) == '-').count() > 2 {
            let message = format!("this may be a subtraction; {faces}");
            return Err(Error::ambiguous(start, message));
        }
        let die = self.sum()?;
        match self.next() {
            None => Ok(die),
            Some(',' | '.' | '0'..='9') if die.is_constant() => Err(Error::syntax(self.at, faces)),
            Some(_) => Err(self.expected("an operator such as `+`, or the end of the die")),
        }
    }
}
