//! Asks a problem its one question or its series, in each arithmetic, and prints the answers.

use std::io::{BufWriter, ErrorKind, Write};

use anyhow::{Context, Result, anyhow, ensure};
use oddsmith_core::{Exact, Floating};
use oddsmith_report::{Answer, Plot, Printer, Question};

use crate::{
    batch::Batch,
    command::Options,
    console::Console,
    input::{Input, Place, Sweep},
    limits::MAX_QUESTIONS,
    plot_file::PlotFile,
    problem::Problem,
};

const CANNOT_PRINT: &str = "cannot print the answer";

pub(crate) enum Outcome {
    Answered,
    /// An answer has a caveat.
    Unproven,
}

/// Where the questions of a series come from.
enum Series {
    Sweep(Sweep),
    Batch(Batch),
}

impl Series {
    fn count(&self) -> u64 {
        match self {
            Self::Sweep(sweep) => sweep.count,
            Self::Batch(batch) => batch.count(),
        }
    }

    /// How many questions in a row make one curve.
    fn run(&self) -> u64 {
        match self {
            Self::Sweep(sweep) => sweep.run,
            Self::Batch(batch) => batch.count(),
        }
    }

    fn for_each(&mut self, mut visit: impl FnMut(Place<'_>) -> Result<()>) -> Result<()> {
        match self {
            &mut Self::Sweep(Sweep { count, .. }) => {
                (0..count).try_for_each(|index| visit(Place::Sweep { index, count }))
            }
            Self::Batch(batch) => {
                batch.for_each(|number, text| visit(Place::Line { number, text }))
            }
        }
    }
}

struct Driver<'a, P> {
    problem: P,
    options: &'a Options,
    console: &'a Console,
    plot_file: Option<PlotFile<'a>>,
    is_mixed: bool,
}

pub(crate) fn run<P: Problem>(args: P::Args, options: &Options) -> Result<Outcome> {
    let plot_file = options.plot.as_deref().map(PlotFile::new).transpose()?;
    let console = Console::new();
    let driver = Driver {
        problem: P::new(args)?,
        options,
        console: &console,
        plot_file,
        is_mixed: false,
    };
    let outcome = match &options.batch {
        Some(path) => driver.series(Series::Batch(Batch::read(path)?)),
        None => driver.arguments(),
    };
    // The answers before a refusal stay.
    let flushed = console.finish().context(CANNOT_PRINT);
    outcome.and_then(|outcome| flushed.map(|()| outcome))
}

impl<P: Problem> Driver<'_, P> {
    /// Asking the first question shows whether the arguments hold ranges.
    fn arguments(self) -> Result<Outcome> {
        let mut input = Input::new(Place::Sweep { index: 0, count: 1 }, self.console.watch());
        let question = self.problem.ask(&mut input);
        match input.sweep() {
            Some(sweep) => {
                MAX_QUESTIONS.check(sweep.count as f64)?;
                self.series(Series::Sweep(sweep))
            }
            None => self.single(self.answer(&question?, input.finish()?)?),
        }
    }

    fn single(&self, answer: Answer) -> Result<Outcome> {
        if let Some(file) = &self.plot_file {
            file.write(&Plot::single(&answer)?)?;
        }
        let mut out = BufWriter::new(self.console);
        let printed = Printer::single(self.options.format()).print(&answer, &mut out);
        printed.and_then(|()| out.flush()).context(CANNOT_PRINT)?;
        Ok(if answer.caveat().is_some() {
            Outcome::Unproven
        } else {
            Outcome::Answered
        })
    }

    fn series(mut self, mut series: Series) -> Result<Outcome> {
        let (count, run) = (series.count(), series.run());
        self.console.expect(count);
        if !self.check(&mut series)? {
            self.is_mixed = true;
            self.check(&mut series)?;
        }

        let mut printer = Printer::series(self.options.format());
        let mut out = BufWriter::new(self.console);
        let mut plot: Option<Plot> = None;
        let mut outcome = Outcome::Answered;
        series.for_each(|place| {
            let answer = self.visit(place, |question, said| self.answer(&question, said))?;
            match &mut plot {
                Some(plot) => plot.extend(&answer),
                None if self.plot_file.is_some() => {
                    plot = Some(Plot::series(&answer, count as usize, run as usize)?)
                }
                None => {}
            }
            if answer.caveat().is_some() {
                outcome = Outcome::Unproven;
            }
            self.console.advance();
            match printer.print(&answer, &mut out).and_then(|()| out.flush()) {
                // The plot is still wanted when the reader has had enough.
                Err(error) if error.kind() == ErrorKind::BrokenPipe && plot.is_some() => Ok(()),
                printed => printed.context(CANNOT_PRINT),
            }
        })?;
        if let (Some(file), Some(plot)) = (&self.plot_file, plot) {
            file.write(&plot)?;
        }
        printer
            .finish(&mut out)
            .and_then(|()| out.flush())
            .context(CANNOT_PRINT)?;
        Ok(outcome)
    }

    /// Makes every question once, so that a bad one is named before anything is printed. Says
    /// whether they are all alike.
    fn check(&self, series: &mut Series) -> Result<bool> {
        let (mut first, mut are_alike) = (None, true);
        series.for_each(|place| {
            self.visit(place, |_, said| {
                let Some(first) = &first else {
                    first = Some(said);
                    return Ok(());
                };
                are_alike &= said.is_like(first);
                ensure!(
                    are_alike || !self.is_mixed,
                    "it gives other numbers than the first line; give the same ones on each"
                );
                Ok(())
            })
        })?;
        Ok(are_alike)
    }

    /// Hands on the question at one place of a series, and names that place in any refusal.
    fn visit<T>(
        &self,
        place: Place<'_>,
        then: impl FnOnce(P::Question, Question) -> Result<T>,
    ) -> Result<T> {
        let ask = |input: &mut Input<'_>| self.problem.ask(input);
        let mut input = Input::new(place, self.console.watch());
        input.is_mixed = self.is_mixed;
        ask(&mut input)
            .map_err(|error| match place {
                Place::Line { number: 1, text } if is_heading(text) => {
                    anyhow!("{error:#}\nIf this is a header or a count of questions, remove it.")
                }
                _ => error,
            })
            .and_then(|question| then(question, input.finish()?))
            .with_context(|| match place {
                Place::Line { number, .. } => format!("line {number}"),
                Place::Sweep { .. } => {
                    let mut again = Input::new(place, self.console.watch());
                    let _ = ask(&mut again);
                    format!("at {}", again.question.place())
                }
            })
    }

    /// Exact and modular answers come first, since they are the likelier to be refused.
    fn answer(&self, question: &P::Question, mut said: Question) -> Result<Answer> {
        let Options { exact, modular, .. } = *self.options;
        if let Some(modular) = modular {
            said.set("mod", modular.prime())
                .say("Residues (≡) are modulo {mod}.");
        }
        let exact = exact
            .then(|| self.problem.answer(question, Exact))
            .transpose()?;
        let modular = modular
            .map(|modular| self.problem.answer(question, modular))
            .transpose()?;
        Ok(Answer::new(
            said,
            self.problem.answer(question, Floating)?,
            exact,
            modular,
        )?)
    }
}

/// Whether a line that is no question looks like `n,k,maxPts` or a number of test cases.
fn is_heading(line: &str) -> bool {
    !line.contains(|letter: char| letter.is_ascii_digit()) || line.parse::<u32>().is_ok()
}
