//! Numbers the questions of a run, so that any thread can answer any of them.
//!
//! Each combination of the `--for` values makes a request. Its ranges or the lines of the batch
//! then make its questions. A single question is a series of one.

use std::{fmt, path::Path, sync::Arc};

use anyhow::{Context, Error, Result, anyhow, ensure};
use clap::Command;
use itertools::Itertools;
use oddsmith_core::{Budget, Watch, limits::Limit};
use oddsmith_notation::{Batch, limits::MAX_BATCH_BYTES};
use oddsmith_report::{Answer, Question};

use crate::{
    command::{self, Request},
    input::{Input, Place},
    options::Options,
    parameter::{self, Binding, Template},
    problem::{Posed, Wants},
    source,
};

const MAX_QUESTIONS: Limit = Limit {
    most: 10_000_000,
    unit: "questions in a sweep or a batch",
    remedy: "take longer steps (FROM..TO:STEP), or split the batch",
};

pub(crate) struct Series {
    pub(crate) count: u64,
    /// How many questions in a row make one curve.
    pub(crate) run: u64,
    pub(crate) is_single: bool,
    template: Template,
    first: Arc<Request>,
    batch: Option<Batch>,
    /// The keys that its lines may give.
    open: Vec<&'static str>,
    /// How many questions each request has.
    each: u64,
    is_mixed: bool,
    /// The first question, which every line of a batch must be like.
    model: Option<Question>,
}

/// The refusal of a line that gives other values than the first.
#[derive(Debug)]
pub(crate) struct Unlike;

impl fmt::Display for Unlike {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("it gives other values than the first line; give the same ones on each")
    }
}

impl Series {
    pub(crate) fn new(template: Template, first: Request) -> Result<Self> {
        // A trial only sees which values are taken, so it may do no work.
        let watch = Watch::default().with_budget(Budget { work: 0, bytes: 0 });
        let trial = |place| {
            let mut input = Input::new(place, &watch);
            // A refusal comes again when the question has its turn.
            _ = first.problem.pose(&mut input);
            input
        };
        let (batch, open, sweep) = match &first.options.batch {
            Some(path) => {
                let Input { lacking, open, .. } = trial(Place::Trial);
                let batch = read_batch(path, lacking, first.problem.words())
                    .with_context(|| source::name(path))?;
                (Some(batch), open.into_owned(), None)
            }
            None => (
                None,
                Vec::new(),
                trial(Place::Sweep { index: 0, count: 1 }).sweep,
            ),
        };
        let lines = batch.as_ref().map(|batch| batch.len() as u64);
        let each = lines.or(sweep.map(|sweep| sweep.count));
        let count = template.lens().fold(each.unwrap_or(1), u64::saturating_mul);
        MAX_QUESTIONS.check(count as f64)?;
        let run = lines
            .or(sweep.map(|sweep| sweep.run))
            .or(template.lens().next_back());
        let mut series = Self {
            count,
            run: run.unwrap_or(1),
            is_single: run.is_none(),
            template,
            first: first.into(),
            batch,
            open,
            each: each.unwrap_or(1),
            is_mixed: false,
            model: None,
        };
        series.take_model()?;
        Ok(series)
    }

    pub(crate) fn options(&self) -> &Options {
        &self.first.options
    }

    /// Gives a column to each default, since some lines give it and others leave it out. Says
    /// whether that is a change.
    pub(crate) fn mix(&mut self) -> Result<bool> {
        let is_change = !std::mem::replace(&mut self.is_mixed, true);
        self.take_model()?;
        Ok(is_change)
    }

    pub(crate) fn cursor(&self, watch: Watch) -> Cursor<'_> {
        Cursor {
            series: self,
            watch,
            parser: None,
            combination: 0,
            bindings: self.template.fill(0).0,
            request: self.first.clone(),
        }
    }

    fn take_model(&mut self) -> Result<()> {
        self.model = None;
        if self.batch.is_some() {
            let model = self
                .cursor(Watch::default())
                .visit(0, |_, _, said| Ok(said))?;
            self.model = Some(model);
        }
        Ok(())
    }
}

fn read_batch(path: &Path, lacking: usize, words: &[&str]) -> Result<Batch> {
    let mut batch = Batch::with_words(source::read(path, &MAX_BATCH_BYTES)?, words)?;
    batch.needs(lacking.max(1))?;
    Ok(batch)
}

/// One thread's way through a series. It keeps the request that it read last.
pub(crate) struct Cursor<'a> {
    series: &'a Series,
    watch: Watch,
    parser: Option<Command>,
    combination: u64,
    bindings: Vec<Binding>,
    request: Arc<Request>,
}

impl Cursor<'_> {
    /// Refuses a question that is not well formed.
    pub(crate) fn check(&mut self, index: u64) -> Result<()> {
        self.visit(index, |_, _, _| Ok(()))
    }

    pub(crate) fn answer(&mut self, index: u64) -> Result<Answer> {
        let is_series = !self.series.is_single;
        self.visit(index, |options, posed, said| {
            answer(options, is_series, posed, said)
        })
    }

    /// Hands on a question, and names its place in any refusal.
    fn visit<T>(
        &mut self,
        index: u64,
        then: impl FnOnce(&Options, &dyn Posed, Question) -> Result<T>,
    ) -> Result<T> {
        let Series {
            each, batch, model, ..
        } = self.series;
        self.load(index / each)?;
        let place = match batch {
            Some(batch) => Place::Line(batch.line(usize::try_from(index % each)?)),
            None => Place::Sweep {
                index: index % each,
                count: *each,
            },
        };
        let mut input = self.input(place);
        let result = self.request.problem.pose(&mut input).and_then(|posed| {
            ensure!(
                batch.is_some() || input.sweep.map_or(1, |sweep| sweep.count) == *each,
                "--for may not change the length of a range or a list"
            );
            let said = input.finish()?;
            ensure!(
                model.as_ref().is_none_or(|model| said.is_like(model)),
                Unlike
            );
            then(&self.request.options, &*posed, said)
        });
        result.map_err(|error| self.placed(error, place))
    }

    fn input<'a>(&'a self, place: Place<'a>) -> Input<'a> {
        let mut input = Input::new(place, &self.watch);
        input.is_mixed = self.series.is_mixed;
        input.open = self.series.open[..].into();
        for (name, value) in &self.bindings {
            input.question.parameter(name, parameter::fact(value));
        }
        input
    }

    fn placed(&self, error: Error, place: Place<'_>) -> Error {
        if self.series.is_single {
            return error;
        }
        if let Place::Line(line) = place {
            return error.context(format!("line {}", line.number()));
        }
        let mut again = self.input(place);
        _ = self.request.problem.pose(&mut again);
        match again.question.place() {
            place if place.is_empty() => error,
            place => error.context(format!("at {place}")),
        }
    }

    fn load(&mut self, combination: u64) -> Result<()> {
        if combination == self.combination {
            return Ok(());
        }
        let (bindings, arguments) = self.series.template.fill(combination);
        let place = || {
            bindings
                .iter()
                .map(|(name, value)| format!("{name}={value}"))
                .join(", ")
        };
        let request = command::parse(self.parser.get_or_insert_with(command::command), arguments);
        let request = request.with_context(|| format!("at {}", place()))?;
        let request = request.context("a command is missing")?;
        let mut options = request.options.clone();
        options.modular = self.series.options().modular;
        ensure!(
            options == *self.series.options(),
            "--for changes the question, not where it comes from or how it is printed"
        );
        (self.combination, self.bindings, self.request) = (combination, bindings, request.into());
        Ok(())
    }
}

fn answer(
    options: &Options,
    is_series: bool,
    posed: &dyn Posed,
    mut said: Question,
) -> Result<Answer> {
    let wants = Wants::new(options, is_series);
    // Exact and modular answers come first, since they are the likelier to be refused.
    let exact = options.exact.then(|| posed.exact(wants)).transpose()?;
    let modular = options.modular.map(|modular| {
        said.set("mod", modular.prime())
            .say("Residues (≡) are modulo {mod}.");
        posed.modular(modular, wants)
    });
    let modular = modular.transpose()?;
    let mut answer = Answer::new(said, posed.floating(wants)?, exact, modular)?;
    if let Some(key) = &options.get
        && let Err(error) = answer.focus(key)
    {
        // The message names the values that there are, and this answer may have spared some.
        let full = posed.floating(Wants::every_value()).ok();
        let full = full.and_then(|full| Answer::new(Question::default(), full, None, None).ok());
        let fuller = full.and_then(|mut full| full.focus(key).err());
        return Err(anyhow!("--get: {}", fuller.unwrap_or(error)));
    }
    Ok(answer)
}
