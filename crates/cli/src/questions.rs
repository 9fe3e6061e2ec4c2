//! Numbers the questions of a run, so that any thread can ask any of them.
//!
//! Each combination of the `--for` values makes a request. Its ranges or the lines of the batch
//! then make its questions.

use std::{fmt, ops::Range, path::Path, sync::OnceLock};

use anyhow::{Context, Error, Result, anyhow, ensure};
use oddsmith_core::{Budget, Modular, Watch, limits::Limit};
use oddsmith_notation::{Batch, Line, limits::MAX_BATCH_BYTES};
use oddsmith_report::{Answer, Fact, Question};

use crate::{
    command::{Parser, Request},
    input::{Form, Input, Origin},
    options::Options,
    parameter::Template,
    problem::Solve,
    source,
    wants::Wants,
};

const MAX_QUESTIONS: Limit = Limit {
    most: 10_000_000,
    unit: "questions in a sweep or a batch",
    remedy: "take longer steps (FROM..TO:STEP), or split the batch",
};

pub(crate) struct Questions<'a> {
    pub(crate) count: usize,
    /// How many in a row make one curve, unless this is no sweep and no batch.
    pub(crate) curve_len: Option<usize>,
    pub(crate) batch: Option<Batch>,
    template: &'a Template,
    first: Request,
    per_request: usize,
    form: Form,
    /// The question that was asked first, which every line of a batch must be like.
    model: OnceLock<Question>,
}

/// The refusal of a line that gives other values than the first.
#[derive(Debug)]
pub(crate) struct Unlike;

impl fmt::Display for Unlike {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("it gives other values than the first line; give the same ones on each")
    }
}

impl<'a> Questions<'a> {
    pub(crate) fn new(template: &'a Template) -> Result<Self> {
        let first = Parser::new(template).request(0)?;
        let mut form = first.problem.form();
        // A trial may do no work. Any other refusal comes again when the question has its turn.
        let idle = Watch::default().with_budget(Budget { work: 0, bytes: 0 });
        let mut trial = Input::new(&form, Origin::Trial, &idle);
        _ = first.problem.clone().pose(&mut trial);
        let shape = trial.shape;

        let mut batch = None;
        if let Some(path) = &first.options.batch {
            let read = read_batch(path, form.words, shape.needed);
            batch = Some(read.with_context(|| source::name(path))?);
        }
        let lines = batch.as_ref().map(Batch::len);
        let per_request = lines.unwrap_or(shape.count());
        let count = template.lens().fold(per_request, usize::saturating_mul);
        MAX_QUESTIONS.check(count as f64)?;
        form.open = shape.open;
        Ok(Self {
            count,
            curve_len: template.lens().chain(shape.ranges).chain(lines).last(),
            batch,
            template,
            first,
            per_request,
            form,
            model: OnceLock::new(),
        })
    }

    pub(crate) fn options(&self) -> &Options {
        &self.first.options
    }

    pub(crate) fn is_single(&self) -> bool {
        self.curve_len.is_none()
    }

    /// Gives a column to each default, since some lines give it and others leave it out.
    pub(crate) fn mix(&mut self) {
        self.form.is_mixed = true;
        self.model.take();
    }

    /// Asks some questions, and refuses the first that is not well formed.
    pub(crate) fn pose(&self, indices: Range<usize>, watch: &Watch) -> Result<Vec<Posed>> {
        let (mut parser, mut posed) = (Parser::new(self.template), Vec::new());
        let mut later = None;
        for index in indices {
            let (combination, index) = (index / self.per_request, index % self.per_request);
            if combination > 0 && (index == 0 || posed.is_empty()) {
                later = Some(self.later_request(&mut parser, combination)?);
            }
            posed.push(self.pose_one(later.as_ref().unwrap_or(&self.first), index, watch)?);
        }
        Ok(posed)
    }

    fn later_request(&self, parser: &mut Parser<'_>, combination: usize) -> Result<Request> {
        let request = parser.request(combination)?;
        let mut options = request.options.clone();
        options.modular = self.options().modular;
        ensure!(
            options == *self.options(),
            "--for changes the question, not where it comes from or how it is printed"
        );
        Ok(request)
    }

    fn pose_one(&self, request: &Request, index: usize, watch: &Watch) -> Result<Posed> {
        let count = self.per_request;
        let line = self.batch.as_ref().map(|batch| batch.line(index));
        let place = line.map_or(Origin::Sweep { index, count }, Origin::Line);
        let mut input = Input::new(&self.form, place, watch);
        for (name, value) in &request.bindings {
            // A number can run along the axis of a plot.
            let whole = value.parse::<i128>().map(|whole| Fact::Whole(whole.into()));
            let fact = whole.unwrap_or_else(|_| value.as_str().into());
            input.question.parameter(name, fact);
        }
        let solver = request.problem.clone().pose(&mut input);
        let line = line.map(Line::number);
        match solver.and_then(|solver| self.finish(&mut input).map(|()| solver)) {
            Ok(solver) => Ok(Posed {
                solver,
                said: input.question,
                line,
                modular: request.options.modular,
            }),
            Err(error) => Err(placed(error, line, &input.question)),
        }
    }

    /// Refuses a question that does not fit in with the others.
    fn finish(&self, input: &mut Input<'_>) -> Result<()> {
        input.finish()?;
        if self.batch.is_some() {
            let model = self.model.get_or_init(|| input.question.clone());
            ensure!(input.question.is_like(model), Unlike);
        } else {
            ensure!(
                input.shape.count() == self.per_request,
                "--for may not change the length of a range or a list"
            );
        }
        Ok(())
    }
}

fn read_batch(path: &Path, words: &[&str], needed: usize) -> Result<Batch> {
    let mut batch = Batch::with_words(source::read(path, &MAX_BATCH_BYTES)?, words)?;
    batch.needs(needed.max(1))?;
    Ok(batch)
}

/// A question that is well formed.
pub(crate) struct Posed {
    solver: Box<dyn Solve>,
    said: Question,
    line: Option<usize>,
    modular: Option<Modular>,
}

impl Posed {
    pub(crate) fn answer(mut self, is_exact: bool, wants: &Wants) -> Result<Answer> {
        let placed = |error| placed(error, self.line, &self.said);
        // Exact and modular answers come first, since they are the likelier to be refused.
        let exact = is_exact.then(|| self.solver.exact(wants));
        let exact = exact.transpose().map_err(placed)?;
        let modular = self.modular.map(|prime| self.solver.modular(prime, wants));
        let modular = modular.transpose().map_err(placed)?;
        let floating = self.solver.floating(wants).map_err(placed)?;
        if let Some(modular) = self.modular {
            self.said.set("mod", modular.prime());
            self.said.say("Residues (≡) are modulo {mod}.");
        }
        let mut answer = Answer::new(self.said, floating, exact, modular)?;
        if let Some(key) = &wants.get
            && let Err(error) = answer.focus(key)
        {
            // The message names the values that there are, and this answer may have spared some.
            let full = self.solver.floating(&Wants::every_value()).ok();
            let full =
                full.and_then(|full| Answer::new(Question::default(), full, None, None).ok());
            let fuller = full.and_then(|mut full| full.focus(key).err());
            return Err(anyhow!("--get: {}", fuller.unwrap_or(error)));
        }
        Ok(answer)
    }
}

/// Says which question of several a refusal is about.
fn placed(error: Error, line: Option<usize>, said: &Question) -> Error {
    match (line, said.place()) {
        (Some(line), _) => error.context(format!("line {line}")),
        (None, place) if place.is_empty() => error,
        (None, place) => error.context(format!("at {place}")),
    }
}
