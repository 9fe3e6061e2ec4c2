//! Standard output behind a buffer, and the progress bar that keeps out of its way.

use std::{
    io::{self, ErrorKind, IsTerminal, Write},
    mem,
    time::Duration,
};

use anyhow::{Context, Result};

pub(crate) const CANNOT_PRINT: &str = "cannot print the answer";
const BUFFER_BYTES: usize = 64 << 10;
const BAR_WIDTH: usize = 40;
/// The bar with its words.
const LINE_WIDTH: usize = 76;

#[derive(Default)]
pub(crate) struct Console {
    /// Nothing is printed until every question is known to be well formed.
    pub(crate) is_held: bool,
    /// A plot is still wanted when the reader has had enough.
    pub(crate) outlasts_reader: bool,
    buffer: Vec<u8>,
    has_bar: bool,
}

impl Console {
    /// Prints what is held, and holds no more.
    pub(crate) fn release(&mut self) -> Result<()> {
        self.is_held = false;
        self.print().context(CANNOT_PRINT)
    }

    /// Shows that `taken` of `count` answers are done, and a `share` of the next.
    pub(crate) fn draw_bar(&mut self, taken: usize, share: f64, count: usize, spent: Duration) {
        let clock = |time: Duration| format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60);
        let done = ((taken as f64 + share) / count as f64).min(1.0);
        let bar = "█".repeat((done * BAR_WIDTH as f64) as usize);
        let percent = (100.0 * done).floor();
        let mut line = format!("{bar:░<BAR_WIDTH$} {percent:>3}%  {}", clock(spent));
        // One question has stages of unknown lengths, so only answers tell the pace.
        if taken > 0 {
            let left = spent.mul_f64((1.0 - done) / done);
            line += &format!(", about {} left", clock(left));
        }
        show_line(&line);
        self.has_bar = true;
    }

    fn clear_bar(&mut self) {
        if mem::take(&mut self.has_bar) {
            show_line("");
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

fn show_line(line: &str) {
    _ = io::stderr().write_all(format!("\r{line:LINE_WIDTH$}\r").as_bytes());
}

impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.buffer.extend_from_slice(bytes);
        if !self.is_held && self.buffer.len() >= BUFFER_BYTES {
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
