//! One whole roll of a text.

use std::ops::Range;

use oddsmith_core::{Die, Estimate, Watch};

use crate::{
    Error,
    node::{Node, Operation, endless, refusal},
};

#[derive(Clone, Debug)]
pub(crate) struct Expression {
    pub(crate) node: Node,
    /// Where it was typed. A die that was gathered from cells has no such place.
    pub(crate) typed: Option<Range<usize>>,
    /// The roll said back, if it has modifiers or functions.
    pub(crate) words: Option<String>,
}

impl Expression {
    /// Faces that stand at `start`, or the reason why they make no die.
    pub(crate) fn faces(
        start: usize,
        die: Result<Die, oddsmith_core::Error>,
    ) -> Result<Self, Error> {
        let die = die.map_err(|cause| Error::core(start, cause))?;
        Ok(Node::faces(start, die).into())
    }

    pub(crate) fn is_constant(&self) -> bool {
        self.node.constant().is_some()
    }

    pub(crate) fn is_made(&self) -> bool {
        matches!(self.node.operation, Operation::Faces(_))
    }

    /// For [`Expression::make`], which an endless roll is refused.
    pub(crate) fn estimate(&self, watch: &Watch) -> Result<Estimate, Error> {
        if self.node.is_endless() {
            return Err(endless("and a die with an end is needed here").at(self.node.start));
        }
        self.node.estimate(i64::MAX, watch)
    }

    pub(crate) fn make(self, watch: &Watch) -> Result<Die, Error> {
        match self.node.operation {
            Operation::Faces(die) => Ok(die),
            _ => self.node.make(i64::MAX, watch),
        }
    }
}

impl From<Node> for Expression {
    fn from(node: Node) -> Self {
        Self {
            node,
            typed: None,
            words: None,
        }
    }
}

/// Allows the making and holding of all these dice.
pub(crate) fn allow_all(dice: &[Estimate], watch: &Watch) -> Result<(), Error> {
    Estimate::default()
        .after(dice)
        .check(watch)
        .map_err(refusal)
}
