//! Prints and plots the answers.

use std::process::ExitCode;

use anyhow::{Context, Result};
use oddsmith_report::{Answer, Plot, Printer};

use crate::{
    console::{CANNOT_PRINT, Console},
    plot_file::PlotFile,
    questions::Questions,
};

/// The exit status if an answer has a caveat.
const UNPROVEN: u8 = 3;

pub(crate) struct Output<'a> {
    pub(crate) console: Console,
    questions: &'a Questions<'a>,
    printer: Printer,
    plot_file: Option<PlotFile>,
    plot: Option<Plot>,
    status: ExitCode,
}

impl<'a> Output<'a> {
    pub(crate) fn new(questions: &'a Questions<'a>) -> Result<Self> {
        let options = questions.options();
        let printer = match questions.is_single() {
            true => Printer::single(options.format),
            false => Printer::series(options.format),
        };
        let mut console = Console::default();
        console.is_held = !questions.is_single();
        console.outlasts_reader = options.plot.is_some();
        Ok(Self {
            console,
            questions,
            printer: printer.with_all_rows(options.all),
            plot_file: options.plot.as_deref().map(PlotFile::new).transpose()?,
            plot: None,
            status: ExitCode::SUCCESS,
        })
    }

    /// Takes the next answer.
    pub(crate) fn take(&mut self, answer: &Answer) -> Result<()> {
        if let Some(file) = &self.plot_file {
            match (self.questions.curve_len, &mut self.plot) {
                (None, _) => file.write(&Plot::single(answer)?)?,
                (Some(len), None) => {
                    self.plot = Some(Plot::series(answer, self.questions.count, len)?);
                }
                (_, Some(plot)) => plot.extend(answer),
            }
        }
        if answer.caveat().is_some() {
            self.status = UNPROVEN.into();
        }
        let printed = self.printer.print(answer, &mut self.console);
        printed.context(CANNOT_PRINT)
    }

    /// Ends a run in which every question was answered.
    pub(crate) fn finish(mut self) -> Result<ExitCode> {
        if let (Some(file), Some(plot)) = (&self.plot_file, &self.plot) {
            file.write(plot)?;
        }
        let printed = self.printer.finish(&mut self.console);
        printed.context(CANNOT_PRINT)?;
        self.console.release()?;
        Ok(self.status)
    }
}
