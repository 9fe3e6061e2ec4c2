//! Gives a command its values, from the arguments, a sweep or a batch line alike.

use std::{borrow::Cow, iter};

use anyhow::{Context, Error, Result, anyhow, bail};
use clap::Command;
use oddsmith_core::Watch;
use oddsmith_notation::{Fields, Line};
use oddsmith_report::{Fact, Question};

use crate::value::{Arg, Value};

/// What all the questions of a run have in common.
pub(crate) struct Form {
    /// Adds the command's arguments.
    pub(crate) describe: fn(Command) -> Command,
    /// Its other names for its keys, and the words that are its values.
    pub(crate) aliases: &'static [(&'static str, &'static str)],
    pub(crate) words: &'static [&'static str],
    /// The keys that the arguments leave to a batch.
    pub(crate) open: Vec<&'static str>,
    /// Whether some lines of the batch give a value that others leave out.
    pub(crate) is_mixed: bool,
}

/// Which question is being asked.
#[derive(Clone, Copy)]
pub(crate) enum Origin<'a> {
    /// One of the combinations of the arguments' ranges. With no range, there is just one.
    Sweep {
        index: usize,
        count: usize,
    },
    Line(Line<'a>),
    /// None: only the [`Shape`] is wanted.
    Trial,
}

/// Where the values that were taken came from.
#[derive(Default)]
pub(crate) struct Shape {
    /// The length of each range.
    pub(crate) ranges: Vec<usize>,
    /// The keys that a trial found no argument for, and how many of them are needed.
    pub(crate) open: Vec<&'static str>,
    pub(crate) needed: usize,
}

impl Shape {
    /// How many questions the ranges make.
    pub(crate) fn count(&self) -> usize {
        self.ranges.iter().copied().fold(1, usize::saturating_mul)
    }
}

pub(crate) struct Input<'a> {
    /// The question as understood. Values enter it as they are taken.
    pub(crate) question: Question,
    pub(crate) form: &'a Form,
    /// What drives the progress bar and `--verbose`.
    pub(crate) watch: &'a Watch,
    pub(crate) shape: Shape,
    place: Origin<'a>,
    /// The fields of the line that are not yet taken, once it has been split.
    fields: Option<Fields<'a>>,
    glosses: Vec<String>,
}

impl<'a> Input<'a> {
    pub(crate) fn new(form: &'a Form, place: Origin<'a>, watch: &'a Watch) -> Self {
        Self {
            question: Question::default(),
            form,
            watch,
            shape: Shape::default(),
            place,
            fields: None,
            glosses: Vec::new(),
        }
    }

    /// The value of the argument whose field is `key`: as given, the present one of its range, or
    /// one from the batch line.
    pub(crate) fn need<T: Value>(&mut self, key: &'static str, arg: &Option<Arg<T>>) -> Result<T> {
        match (self.optional(key, arg)?, self.place) {
            (Some(value), _) => Ok(value),
            (None, Origin::Trial) => {
                self.shape.needed += 1;
                T::parse("1")
            }
            (None, _) => Err(self.missing(key)),
        }
    }

    /// The same for a value that has a default.
    pub(crate) fn or<T: Value>(
        &mut self,
        key: &'static str,
        arg: &Option<Arg<T>>,
        default: T,
    ) -> Result<T> {
        let value = self.optional(key, arg)?;
        Ok(value.unwrap_or_else(|| self.default(key, default)))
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
        let text = match arg {
            Some(Arg::One(value)) => {
                self.set(key, value.fact());
                self.explain(value.gloss());
                return Ok(Some(value.clone()));
            }
            Some(Arg::Range(range)) => Cow::from(range.nth(self.each(range.len)?)),
            None => match self.field(key, later)? {
                Some(text) => text.into(),
                None => return Ok(None),
            },
        };
        let value = T::parse(&text).context(key)?;
        self.question.vary(key, value.fact());
        Ok(Some(value))
    }

    /// Enters the value that stands in for one that was left out.
    pub(crate) fn default<T: Value>(&mut self, key: &'static str, value: T) -> T {
        match self.form.is_mixed {
            true => self.question.vary(key, value.fact()),
            false => self.set(key, value.fact()),
        };
        value
    }

    /// Sweeps over `len` values, and gives the index of the present one.
    pub(crate) fn each(&mut self, len: usize) -> Result<usize> {
        self.shape.ranges.push(len);
        match self.place {
            // The first range changes most slowly.
            Origin::Sweep { index, count } => Ok(index / (count / self.shape.count()).max(1) % len),
            Origin::Line(_) => {
                bail!("a range cannot go with --batch; use one of the two, or --for")
            }
            Origin::Trial => Ok(0),
        }
    }

    /// The whole batch line, for a command whose questions are lists of dice.
    pub(crate) fn line(&mut self) -> Option<Line<'a>> {
        let Origin::Line(line) = self.place else {
            return None;
        };
        self.question.vary("line", line.number());
        self.fields = Some(Fields::default());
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

    /// Completes the question, unless a field of the line went unused.
    pub(crate) fn finish(&mut self) -> Result<()> {
        if let Some(Err(unused)) = self.fields()?.map(|fields| fields.finish()) {
            return Err(self.with_open_keys(&unused.to_string()));
        }
        for gloss in self.glosses.drain(..) {
            self.question.say(gloss);
        }
        Ok(())
    }

    fn fields(&mut self) -> Result<Option<&mut Fields<'a>>> {
        if let (None, Origin::Line(line)) = (&self.fields, self.place) {
            self.fields = Some(line.fields()?);
        }
        Ok(self.fields.as_mut())
    }

    fn field(&mut self, key: &'static str, later: usize) -> Result<Option<&'a str>> {
        if let Origin::Trial = self.place {
            self.shape.open.push(key);
        }
        let aliases = self.form.aliases.iter().filter(|(_, of)| *of == key);
        let Some(fields) = self.fields()? else {
            return Ok(None);
        };
        let mut names = iter::once(key).chain(aliases.map(|&(alias, _)| alias));
        let field = match names.find_map(|name| fields.named(&[name])) {
            None if fields.len() > later => fields.unnamed(),
            named => named,
        };
        Ok(field.map(|field| field.text()))
    }

    fn missing(&self, key: &str) -> Error {
        if let Origin::Line(_) = self.place {
            return self.with_open_keys(&format!("{key} is missing; add it to the line"));
        }
        let command = (self.form.describe)(Command::new(""));
        let arg = command.get_arguments().find(|arg| arg.get_id() == key);
        let long = arg.and_then(|arg| arg.get_long());
        let usage = long.map_or(key.to_uppercase(), |long| format!("--{long}"));
        anyhow!("{usage} is missing; --help has examples")
    }

    fn with_open_keys(&self, fault: &str) -> Error {
        let open = self.form.open.join(", ");
        anyhow!(
            "{fault}\nThe names that a line may give: {open}\n\
             All else is an option, and holds for every line."
        )
    }
}
