//! What a command tells the tool, and how it is registered.

use std::sync::Arc;

use anyhow::Result;
use clap::{ArgMatches, Command};
use oddsmith_core::{Arithmetic, Exact, Floating, Modular};
use oddsmith_report::Report;

use crate::{
    input::{Form, Input},
    wants::Wants,
};

/// A command. Its fields are its arguments, and their doc comments are its help. The tool adds
/// arithmetics, sweeps, batches, formats, plots and the progress bar.
pub(crate) trait Problem: clap::Args + Send + Sync + 'static {
    /// One question, known to be well formed.
    type Question: Send;

    /// Other names on a batch line, each with the key that it stands for.
    const ALIASES: &[(&str, &str)] = &[];

    /// The words that are values on a batch line, and so are never taken for a header.
    const WORDS: &[&str] = &[];

    /// Takes all of one question's values, then validates them and says the question back. This
    /// should be quick, since nothing is printed until every question has been asked.
    fn ask(&self, input: &mut Input<'_>) -> Result<Self::Question>;

    /// Answers a question, with the same values and rows in every arithmetic.
    fn answer<A: Arithmetic>(
        &self,
        question: &Self::Question,
        arithmetic: A,
        wants: &Wants,
    ) -> Result<Report<A>>;
}

/// A [`Problem`] with its types erased, so that the rest of the tool is compiled only once.
pub(crate) trait Ask: Send + Sync {
    fn form(&self) -> Form;
    fn pose(self: Arc<Self>, input: &mut Input<'_>) -> Result<Box<dyn Solve>>;
}

/// The same for a problem with one of its questions.
pub(crate) trait Solve: Send {
    fn floating(&self, wants: &Wants) -> Result<Report<Floating>>;
    fn exact(&self, wants: &Wants) -> Result<Report<Exact>>;
    fn modular(&self, modular: Modular, wants: &Wants) -> Result<Report<Modular>>;
}

impl<P: Problem> Ask for P {
    fn form(&self) -> Form {
        Form {
            describe: P::augment_args,
            aliases: P::ALIASES,
            words: P::WORDS,
            open: Vec::new(),
            is_mixed: false,
        }
    }

    fn pose(self: Arc<Self>, input: &mut Input<'_>) -> Result<Box<dyn Solve>> {
        let question = self.ask(input)?;
        Ok(Box::new((self, question)))
    }
}

impl<P: Problem> Solve for (Arc<P>, P::Question) {
    fn floating(&self, wants: &Wants) -> Result<Report<Floating>> {
        self.0.answer(&self.1, Floating, wants)
    }

    fn exact(&self, wants: &Wants) -> Result<Report<Exact>> {
        self.0.answer(&self.1, Exact, wants)
    }

    fn modular(&self, modular: Modular, wants: &Wants) -> Result<Report<Modular>> {
        self.0.answer(&self.1, modular, wants)
    }
}

/// A subcommand.
pub(crate) struct Subcommand {
    pub(crate) name: &'static str,
    /// Adds its help and its arguments.
    pub(crate) describe: fn(Command) -> Command,
    pub(crate) kind: Kind,
}

pub(crate) enum Kind {
    Problem(fn(&ArgMatches) -> Result<Arc<dyn Ask>>),
    Group(&'static [Subcommand]),
}

impl Subcommand {
    pub(crate) const fn problem<P: Problem>(name: &'static str) -> Self {
        Self {
            name,
            describe: P::augment_args,
            kind: Kind::Problem(|matches| Ok(Arc::new(P::from_arg_matches(matches)?))),
        }
    }

    /// A group of commands, with the help of `Help`.
    pub(crate) const fn group<Help: clap::Args>(name: &'static str, of: &'static [Self]) -> Self {
        Self {
            name,
            describe: Help::augment_args,
            kind: Kind::Group(of),
        }
    }
}
