//! Where answers go: standard output, the plot, and the progress bar that keeps out of their way.

use std::{
    io::{self, ErrorKind, IsTerminal, Write},
    time::Duration,
};

use anyhow::{Context, Result};
use oddsmith_report::{Answer, Plot, Printer};

use crate::{plot_file::PlotFile, series::Series};

const CANNOT_PRINT: &str = "cannot print the answer";
const BUFFER_BYTES: usize = 64 << 10;
const BAR_WIDTH: usize = 40;
/// The bar with its words.
const LINE_WIDTH: usize = 76;

#[derive(Clone, Copy)]
pub(crate) enum Outcome {
    Answered,
    /// An answer has a caveat.
    Unproven,
}

pub(crate) struct Output<'a> {
    pub(crate) console: Console,
    series: &'a Series,
    printer: Printer,
    plot_file: Option<PlotFile>,
    plot: Option<Plot>,
    outcome: Outcome,
}

impl<'a> Output<'a> {
    pub(crate) fn new(series: &'a Series) -> Result<Self> {
        let options = series.options();
        let printer = match series.is_single {
            true => Printer::single(options.format()),
            false => Printer::series(options.format()),
        };
        Ok(Self {
            console: Console {
                buffer: Vec::new(),
                is_held: !series.is_single,
                outlasts_reader: options.plot.is_some(),
                has_bar: false,
            },
            series,
            printer: printer.with_all_rows(options.all),
            plot_file: options.plot.as_deref().map(PlotFile::new).transpose()?,
            plot: None,
            outcome: Outcome::Answered,
        })
    }

    /// Takes the next answer.
    pub(crate) fn take(&mut self, answer: &Answer) -> Result<()> {
        match (&self.plot_file, &mut self.plot) {
            (None, _) => {}
            (Some(file), _) if self.series.is_single => file.write(&Plot::single(answer)?)?,
            (Some(_), Some(plot)) => plot.extend(answer),
            (Some(_), unstarted) => {
                let Series { count, run, .. } = *self.series;
                *unstarted = Some(Plot::series(answer, count.try_into()?, run.try_into()?)?);
            }
        }
        if answer.caveat().is_some() {
            self.outcome = Outcome::Unproven;
        }
        self.printer
            .print(answer, &mut self.console)
            .context(CANNOT_PRINT)
    }

    /// Ends a run in which every question was answered.
    pub(crate) fn finish(mut self) -> Result<Outcome> {
        if let (Some(file), Some(plot)) = (&self.plot_file, &self.plot) {
            file.write(plot)?;
        }
        self.printer
            .finish(&mut self.console)
            .context(CANNOT_PRINT)?;
        self.console.release()?;
        Ok(self.outcome)
    }
}

/// Standard output behind a buffer.
pub(crate) struct Console {
    buffer: Vec<u8>,
    /// Nothing is printed until every question is known to be well formed.
    pub(crate) is_held: bool,
    /// A plot is still wanted when the reader has had enough.
    outlasts_reader: bool,
    has_bar: bool,
}

impl Console {
    /// Prints what is held, and holds no more.
    pub(crate) fn release(&mut self) -> Result<()> {
        self.is_held = false;
        self.print().context(CANNOT_PRINT)
    }

    /// Shows the share of the work that is done, and perhaps how long the rest will take.
    pub(crate) fn draw_bar(&mut self, done: f64, spent: Duration, left: Option<Duration>) {
        let clock = |time: Duration| format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60);
        let bar = "█".repeat((done * BAR_WIDTH as f64) as usize);
        let mut line = format!(
            "{bar:░<BAR_WIDTH$} {:>3.0}%  {}",
            (100.0 * done).floor(),
            clock(spent)
        );
        if let Some(left) = left {
            line += &format!(", about {} left", clock(left));
        }
        _ = io::stderr().write_all(format!("\r{line:LINE_WIDTH$}\r").as_bytes());
        self.has_bar = true;
    }

    fn clear_bar(&mut self) {
        if std::mem::take(&mut self.has_bar) {
            _ = io::stderr().write_all(format!("\r{:LINE_WIDTH$}\r", "").as_bytes());
        }
    }

    fn print(&mut self) -> io::Result<()> {
        if self.has_bar && !self.buffer.is_empty() && io::stdout().is_terminal() {
            self.clear_bar();
        }
        let written = io::stdout().write_all(&self.buffer);
        self.buffer.clear();
        match written {
            Err(error) if error.kind() == ErrorKind::BrokenPipe && self.outlasts_reader => Ok(()),
            written => written,
        }
    }
}

impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.buffer.extend_from_slice(bytes);
        if self.buffer.len() >= BUFFER_BYTES && !self.is_held {
            self.print()?;
        }
        Ok(bytes.len())
    }

    /// The driver has the buffer printed ten times a second.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.clear_bar();
    }
}
