//! Gives a command its values, from the arguments, a sweep or a batch line alike.

use std::{borrow::Cow, convert::identity, iter};

use anyhow::{Context, Result, anyhow, bail};
use clap::{Args, Command};
use oddsmith_core::Watch;
use oddsmith_notation::{Fields, Line};
use oddsmith_report::{Fact, Question};

use crate::{
    arg::{Arg, Value},
    options::Options,
};

/// Which question is being asked.
#[derive(Clone, Copy)]
pub(crate) enum Place<'a> {
    /// One of the combinations of the arguments' ranges. With no range, there is just one.
    Sweep {
        index: u64,
        count: u64,
    },
    Line(Line<'a>),
    /// A trial that counts the values which the arguments leave to a batch.
    Trial,
}

/// The questions that some ranges make.
#[derive(Clone, Copy)]
pub(crate) struct Sweep {
    pub(crate) count: u64,
    /// The length of the last range.
    pub(crate) run: u64,
}

pub(crate) struct Input<'a> {
    /// The question as understood. Values enter it as they are taken.
    pub(crate) question: Question,
    /// Whether some lines of the batch give a value that others leave out.
    pub(crate) is_mixed: bool,
    /// The ranges met so far.
    pub(crate) sweep: Option<Sweep>,
    /// How many values a trial has lacked.
    pub(crate) lacking: usize,
    /// The keys that the arguments leave to a batch. A trial finds them.
    pub(crate) open: Cow<'a, [&'static str]>,
    /// The command's other names for its keys, and what adds its arguments to a `Command`.
    pub(crate) aliases: &'static [(&'static str, &'static str)],
    pub(crate) describe: fn(Command) -> Command,
    place: Place<'a>,
    /// The fields of the line that are not yet taken, once it has been split.
    fields: Option<Fields<'a>>,
    is_line_taken: bool,
    glosses: Vec<String>,
    watch: &'a Watch,
}

impl<'a> Input<'a> {
    pub(crate) fn new(place: Place<'a>, watch: &'a Watch) -> Self {
        Self {
            question: Question::default(),
            is_mixed: false,
            sweep: None,
            lacking: 0,
            open: Cow::default(),
            aliases: &[],
            describe: identity,
            place,
            fields: None,
            is_line_taken: false,
            glosses: Vec::new(),
            watch,
        }
    }

    /// The value of the argument whose field is `key`: as given, the present one of its range, or
    /// one from the batch line.
    pub(crate) fn need<T: Value>(&mut self, key: &'static str, arg: &Option<Arg<T>>) -> Result<T> {
        match (self.optional(key, arg)?, self.place) {
            (Some(value), _) => Ok(value),
            (None, Place::Line(_)) => {
                self.check_names()?;
                bail!("{key} is missing; add it to the line")
            }
            (None, Place::Sweep { .. }) => {
                let command = self.command();
                let arg = command.get_arguments().find(|arg| arg.get_id() == key);
                bail!(
                    "{} is missing; --help has examples",
                    arg.map_or(key.to_uppercase(), usage)
                )
            }
            (None, Place::Trial) => {
                self.lacking += 1;
                T::parse("1")
            }
        }
    }

    /// The same for a value that has a default.
    pub(crate) fn or<T: Value>(
        &mut self,
        key: &'static str,
        arg: &Option<Arg<T>>,
        default: T,
    ) -> Result<T> {
        Ok(self
            .optional(key, arg)?
            .unwrap_or_else(|| self.default(key, default)))
    }

    /// Enters the value that stands in for one that was left out.
    pub(crate) fn default<T: Value>(&mut self, key: &'static str, value: T) -> T {
        self.enter(key, value.fact(), self.is_mixed);
        value
    }

    /// The same for a value that may be left out.
    pub(crate) fn optional<T: Value>(
        &mut self,
        key: &'static str,
        arg: &Option<Arg<T>>,
    ) -> Result<Option<T>> {
        self.optional_before(0, key, arg)
    }

    /// The same, where a line gives it only by name.
    pub(crate) fn named<T: Value>(
        &mut self,
        key: &'static str,
        arg: &Option<Arg<T>>,
    ) -> Result<Option<T>> {
        self.optional_before(usize::MAX, key, arg)
    }

    /// The same, where a line's last `later` fields without names are for values taken later.
    pub(crate) fn optional_before<T: Value>(
        &mut self,
        later: usize,
        key: &'static str,
        arg: &Option<Arg<T>>,
    ) -> Result<Option<T>> {
        let text: Cow<'_, str> = match arg {
            Some(Arg::One(value)) => {
                self.enter(key, value.fact(), false);
                self.explain(value.gloss());
                return Ok(Some(value.clone().watched(self.watch)));
            }
            Some(Arg::Range(range)) => range.nth(self.each(range.len)?).into(),
            None => match self.field(key, later)? {
                Some(text) => text.into(),
                None => return Ok(None),
            },
        };
        let value = T::parse(&text).context(key)?;
        self.enter(key, value.fact(), true);
        Ok(Some(value.watched(self.watch)))
    }

    /// Sweeps over `len` values, and gives the index of the present one.
    pub(crate) fn each(&mut self, len: u64) -> Result<u64> {
        let Place::Sweep { index, count } = self.place else {
            bail!("a range cannot go with --batch; use one of the two, or --for");
        };
        // The first range changes most slowly.
        let size = self
            .sweep
            .map_or(1, |sweep| sweep.count)
            .saturating_mul(len);
        self.sweep = Some(Sweep {
            count: size,
            run: len,
        });
        Ok(index / (count / size).max(1) % len)
    }

    /// The whole batch line, for a command whose questions are lists of dice.
    pub(crate) fn line(&mut self) -> Option<Line<'a>> {
        let Place::Line(line) = self.place else {
            return None;
        };
        self.question.vary("line", line.number());
        self.is_line_taken = true;
        Some(line)
    }

    /// Enters a fact in the question.
    pub(crate) fn set(&mut self, key: &'static str, fact: impl Into<Fact>) -> &mut Question {
        self.question.set(key, fact)
    }

    /// Adds a sentence, in which `{key}` stands for a value.
    pub(crate) fn say(&mut self, sentence: impl Into<Cow<'static, str>>) -> &mut Question {
        self.question.say(sentence)
    }

    /// Adds a sentence that comes after the others.
    pub(crate) fn explain(&mut self, gloss: Option<String>) {
        let gloss = gloss.filter(|gloss| !self.glosses.contains(gloss));
        self.glosses.extend(gloss);
    }

    /// What drives the progress bar and `--verbose`.
    pub(crate) fn watch(&self) -> Watch {
        self.watch.clone()
    }

    /// The question, unless a field of the line went unused.
    pub(crate) fn finish(mut self) -> Result<Question> {
        if let (Place::Line(line), false) = (self.place, self.is_line_taken) {
            let fields = self.fields.take().map_or_else(|| line.fields(), Ok)?;
            if let Err(error) = self.fields.insert(fields).finish() {
                self.check_names()?;
                return Err(error.into());
            }
        }
        for gloss in self.glosses {
            self.question.say(gloss);
        }
        Ok(self.question)
    }

    /// Refuses a name, from the line or its header, that a line may not give.
    fn check_names(&self) -> Result<()> {
        let mut rest = self.fields.clone().unwrap_or_default();
        let aliases = self
            .aliases
            .iter()
            .filter(|(_, key)| self.open.contains(key));
        let names: Vec<_> = aliases
            .map(|&(alias, _)| alias)
            .chain(self.open.to_vec())
            .collect();
        while rest.named(&names).or_else(|| rest.unnamed()).is_some() {}
        for arg in Options::augment_args(self.command()).get_arguments() {
            let key = arg.get_long().unwrap_or(arg.get_id().as_str());
            if rest.named(&[key]).is_some() {
                let (key, usage) = (key.replace('-', "_"), usage(arg));
                bail!(
                    "`{key}` is the same for every line; leave it out here, and pass it as {usage}"
                );
            }
        }
        let open = self.open.join(", ");
        rest.finish()
            .map_err(|error| anyhow!("{error}\nThe names that a line may give: {open}"))
    }

    fn enter(&mut self, key: &'static str, fact: Fact, varies: bool) {
        match varies {
            true => self.question.vary(key, fact),
            false => self.question.set(key, fact),
        };
    }

    fn field(&mut self, key: &'static str, later: usize) -> Result<Option<&'a str>> {
        let fields = match (&mut self.fields, self.place) {
            (Some(fields), _) => fields,
            (unsplit, Place::Line(line)) => unsplit.insert(line.fields()?),
            (_, Place::Trial) => {
                self.open.to_mut().push(key);
                return Ok(None);
            }
            _ => return Ok(None),
        };
        let aliases = self.aliases.iter().filter(|(_, of)| *of == key);
        let mut names = iter::once(key).chain(aliases.map(|&(alias, _)| alias));
        let field = match names.find_map(|name| fields.named(&[name])) {
            None if fields.len() > later => fields.unnamed(),
            named => named,
        };
        Ok(field.map(|field| field.text()))
    }

    fn command(&self) -> Command {
        (self.describe)(Command::new(""))
    }
}

/// How the command line gives a value.
fn usage(arg: &clap::Arg) -> String {
    match arg.get_long() {
        Some(long) => format!("--{long}"),
        None => arg.get_id().as_str().to_uppercase(),
    }
}
