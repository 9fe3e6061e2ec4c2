//! What a problem tells the tool, and how it is registered.

use std::cell::OnceCell;

use anyhow::{Context, Result};
use clap::{ArgMatches, Command, FromArgMatches};
use itertools::Itertools;
use oddsmith_core::Arithmetic;
use oddsmith_report::Report;

use crate::{
    command::Options,
    driver::{self, Outcome},
    input::Input,
};

/// A problem as the command line sees it. The driver adds sweeps, batches, arithmetics and formats.
pub(crate) trait Problem: Sized {
    /// The arguments. Their doc comments are the help.
    type Args: clap::Args;
    /// One question, known to be well formed.
    type Question;

    /// Prepares what all the questions of one run share.
    fn new(args: Self::Args) -> Result<Self>;

    /// Makes one question and says it back. This is quick: it also checks a series in advance.
    fn ask(&self, input: &mut Input<'_>) -> Result<Self::Question>;

    /// Answers a question, with the same values and rows in every arithmetic.
    fn answer<A: Arithmetic>(&self, question: &Self::Question, arithmetic: A) -> Result<Report<A>>;
}

/// Does work that is the same in every arithmetic only once, keeping the result in the question.
pub(crate) fn cached<T, E>(
    cell: &OnceCell<T>,
    work: impl FnOnce() -> Result<T, E>,
) -> Result<&T, E> {
    match cell.get() {
        Some(result) => Ok(result),
        None => work().map(|result| cell.get_or_init(|| result)),
    }
}

/// A subcommand.
pub(crate) struct Entry {
    name: &'static str,
    kind: Kind,
}

enum Kind {
    Problem {
        describe: fn(Command) -> Command,
        run: fn(&ArgMatches, &Options) -> Result<Outcome>,
    },
    Group {
        about: &'static str,
        examples: &'static str,
        members: &'static [Entry],
    },
}

impl Entry {
    pub(crate) const fn problem<P: Problem>(name: &'static str) -> Self {
        let kind = Kind::Problem {
            describe: <P::Args as clap::Args>::augment_args,
            run: |matches, options| driver::run::<P>(P::Args::from_arg_matches(matches)?, options),
        };
        Self { name, kind }
    }

    pub(crate) const fn group(
        name: &'static str,
        about: &'static str,
        examples: &'static str,
        members: &'static [Self],
    ) -> Self {
        Self {
            name,
            kind: Kind::Group {
                about,
                examples,
                members,
            },
        }
    }

    pub(crate) fn command(&self) -> Command {
        let command = Command::new(self.name);
        match self.kind {
            Kind::Problem { describe, .. } => describe(command),
            Kind::Group {
                about,
                examples,
                members,
            } => command
                .about(about)
                .after_help(examples)
                .arg_required_else_help(true)
                .subcommands(members.iter().map(Self::command)),
        }
    }

    /// Runs the one of `entries` that was chosen.
    pub(crate) fn dispatch(
        entries: &[Self],
        matches: &ArgMatches,
        options: &Options,
    ) -> Result<Outcome> {
        let chosen = |entry: &'_ Self| matches.subcommand_matches(entry.name);
        let (entry, matches) = entries
            .iter()
            .find_map(|entry| Some((entry, chosen(entry)?)))
            .with_context(|| {
                format!(
                    "a command is missing; add one of {}",
                    entries.iter().map(|entry| entry.name).format(", ")
                )
            })?;
        match entry.kind {
            Kind::Problem { run, .. } => run(matches, options),
            Kind::Group { members, .. } => Self::dispatch(members, matches, options),
        }
    }
}
