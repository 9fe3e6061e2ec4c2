//! What a command tells the tool, and how it is registered.

use anyhow::Result;
use clap::{ArgMatches, Command};
use oddsmith_core::{Arithmetic, Exact, Floating, Modular};
use oddsmith_report::{Format, Report};

use crate::{input::Input, options::Options};

/// A command. Its fields are its arguments, and their doc comments are its help. The tool adds
/// arithmetics, sweeps, batches, formats, plots and the progress bar.
pub(crate) trait Problem: clap::Args + Send + Sync + 'static {
    /// One question, known to be well formed.
    type Question;

    /// Other names on a batch line, each with the key that it stands for.
    const ALIASES: &[(&str, &str)] = &[];

    /// The words that are values on a batch line, and so are never taken for a header.
    const WORDS: &[&str] = &[];

    /// Takes all of one question's values, then validates them and says the question back. This
    /// should be quick, since it also checks a long series in advance.
    fn ask(&self, input: &mut Input<'_>) -> Result<Self::Question>;

    /// Answers a question, with the same values and rows in every arithmetic.
    fn answer<A: Arithmetic>(
        &self,
        question: &Self::Question,
        arithmetic: A,
        wants: Wants<'_>,
    ) -> Result<Report<A>>;
}

/// What the output will show, so that a command can spare the work for the rest.
#[derive(Clone, Copy, Default)]
pub(crate) struct Wants<'a> {
    get: Option<&'a str>,
    /// What else must change before `--get` spares any work.
    also: &'static str,
    values: bool,
    extra_values: bool,
    tables: bool,
    main_tables: bool,
    aside_tables: bool,
    /// Whether a table is wanted even if it is too long to read.
    pub(crate) all_rows: bool,
}

impl<'a> Wants<'a> {
    pub(crate) fn new(options: &'a Options, is_series: bool) -> Self {
        let (format, get) = (options.format(), options.get.as_deref());
        let (is_json, is_plain) = (format == Format::Json, format == Format::Plain);
        let has_plot = options.plot.is_some();
        // `remaining` is found with its table.
        let everything = is_json
            || has_plot && !is_series
            || get.is_some_and(|key| key.starts_with("remaining"));
        let is_broad = get.is_none() && (!is_plain || has_plot);
        Self {
            get,
            also: match (is_json, has_plot && !is_series) {
                (false, false) => "",
                (true, false) => " with --format plain",
                (false, true) => " without --plot",
                (true, true) => " with --format plain and without --plot",
            },
            values: everything || is_broad,
            extra_values: false,
            tables: everything || !is_plain,
            main_tables: everything || is_broad,
            aside_tables: everything || is_broad && !is_series,
            all_rows: options.all || is_json || format == Format::Csv,
        }
    }

    /// Every value that `--get` could name, and no table.
    pub(crate) fn every_value() -> Self {
        Self {
            values: true,
            extra_values: true,
            ..Self::default()
        }
    }

    /// Names a part of the answer that was refused, and the way to get the value `key` without it.
    pub(crate) fn spare(self, part: &str, key: &str) -> String {
        format!("{part} (--get {key}{} spares it)", self.also)
    }

    /// Whether a value is needed that is no headline by default.
    pub(crate) fn value(self, key: &str) -> bool {
        self.values || self.get == Some(key)
    }

    /// Whether the value is needed that is the headline by default.
    pub(crate) fn headline(self, key: &str) -> bool {
        self.value(key) || self.get.is_none()
    }

    /// Whether a value is needed that only `--get` or a flag brings.
    pub(crate) fn extra_value(self, key: &str, flag: bool) -> bool {
        self.extra_values || self.get == Some(key) || self.values && flag
    }

    /// Whether a table is needed that a flag asks for.
    pub(crate) fn table(self, flag: bool) -> bool {
        self.tables && flag
    }

    /// Whether a table is needed that comes with no flag.
    pub(crate) fn main_table(self) -> bool {
        self.main_tables
    }

    /// The same for one that a sweep leaves out, to keep to a row for each question.
    pub(crate) fn aside_table(self) -> bool {
        self.aside_tables
    }
}

/// A [`Problem`] with its types erased, so that the rest of the tool is compiled only once.
pub(crate) trait Ask: Send + Sync {
    fn pose(&self, input: &mut Input<'_>) -> Result<Box<dyn Posed + '_>>;
    fn words(&self) -> &'static [&'static str];
}

/// A question that is ready for its answers.
pub(crate) trait Posed {
    fn floating(&self, wants: Wants<'_>) -> Result<Report<Floating>>;
    fn exact(&self, wants: Wants<'_>) -> Result<Report<Exact>>;
    fn modular(&self, modular: Modular, wants: Wants<'_>) -> Result<Report<Modular>>;
}

impl<P: Problem> Ask for P {
    fn pose(&self, input: &mut Input<'_>) -> Result<Box<dyn Posed + '_>> {
        (input.aliases, input.describe) = (P::ALIASES, P::augment_args);
        Ok(Box::new((self, self.ask(input)?)))
    }

    fn words(&self) -> &'static [&'static str] {
        P::WORDS
    }
}

impl<P: Problem> Posed for (&P, P::Question) {
    fn floating(&self, wants: Wants<'_>) -> Result<Report<Floating>> {
        self.0.answer(&self.1, Floating, wants)
    }

    fn exact(&self, wants: Wants<'_>) -> Result<Report<Exact>> {
        self.0.answer(&self.1, Exact, wants)
    }

    fn modular(&self, modular: Modular, wants: Wants<'_>) -> Result<Report<Modular>> {
        self.0.answer(&self.1, modular, wants)
    }
}

/// A subcommand.
pub(crate) struct Entry {
    pub(crate) name: &'static str,
    /// Adds its help and its arguments.
    pub(crate) describe: fn(Command) -> Command,
    pub(crate) kind: Kind,
}

pub(crate) enum Kind {
    Problem(fn(&ArgMatches) -> Result<Box<dyn Ask>>),
    Group(&'static [Entry]),
}

impl Entry {
    pub(crate) const fn problem<P: Problem>(name: &'static str) -> Self {
        Self {
            name,
            describe: P::augment_args,
            kind: Kind::Problem(|matches| Ok(Box::new(P::from_arg_matches(matches)?))),
        }
    }

    /// A group of commands, with the help of `Help`.
    pub(crate) const fn group<Help: clap::Args>(
        name: &'static str,
        members: &'static [Self],
    ) -> Self {
        Self {
            name,
            describe: Help::augment_args,
            kind: Kind::Group(members),
        }
    }
}
