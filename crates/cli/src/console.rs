//! Standard output, and the progress bar that must keep out of its way.
//!
//! Output is buffered for speed. A ticking thread empties the buffer, so that a quick answer never
//! waits behind a slow one, and draws the bar. One question with no terminal needs no such thread.

use std::{
    io::{self, IsTerminal, Write},
    ops::ControlFlow,
    sync::{
        Arc, Mutex, MutexGuard, Once, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};
use oddsmith_core::Watch;

const TICK: Duration = Duration::from_millis(100);
const WAIT_FOR_BAR: Duration = Duration::from_secs(1);
const BUFFER_BYTES: usize = 64 << 10;
/// The steps into which one question's progress is divided.
const STEPS: u64 = 1000;

pub(crate) struct Console {
    shared: Arc<Shared>,
    watch: Watch,
    has_terminal: bool,
    ticker: Once,
}

#[derive(Default)]
struct Shared {
    output: Mutex<Output>,
    questions: AtomicU64,
    answered: AtomicU64,
    /// How far the present question has come.
    steps: AtomicU64,
}

#[derive(Default)]
struct Output {
    buffer: Vec<u8>,
    bar: Option<ProgressBar>,
    /// Why the ticking thread could not write.
    failure: Option<io::Error>,
    is_over: bool,
}

impl Console {
    pub(crate) fn new() -> Self {
        let shared = Arc::<Shared>::default();
        let has_terminal = io::stderr().is_terminal();
        let mut console = Self {
            shared: shared.clone(),
            watch: Watch::default(),
            has_terminal,
            ticker: Once::new(),
        };
        if has_terminal {
            console.watch = Watch::new(move |done| {
                shared.steps.store((done * STEPS as f64) as u64, Relaxed);
                ControlFlow::Continue(())
            });
            console.expect(1);
        }
        console
    }

    pub(crate) fn watch(&self) -> &Watch {
        &self.watch
    }

    /// Says how many questions are to come.
    pub(crate) fn expect(&self, questions: u64) {
        self.shared.questions.store(questions, Relaxed);
        self.ticker.call_once(|| {
            let (shared, has_terminal) = (self.shared.clone(), self.has_terminal);
            // Without the thread, the answers still come, only in larger pieces.
            let _ = thread::Builder::new().spawn(move || shared.tick(has_terminal));
        });
    }

    /// Says that one more question is answered.
    pub(crate) fn advance(&self) {
        self.shared.steps.store(0, Relaxed);
        self.shared.answered.fetch_add(1, Relaxed);
    }

    /// Prints what is left.
    pub(crate) fn finish(&self) -> io::Result<()> {
        self.shared.output().print(true)
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        let mut output = self.shared.output();
        output.is_over = true;
        if let Some(bar) = output.bar.take() {
            bar.finish_and_clear();
        }
    }
}

impl Write for &Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut output = self.shared.output();
        output.buffer.extend_from_slice(bytes);
        if output.buffer.len() >= BUFFER_BYTES || output.failure.is_some() {
            output.print(false)?;
        }
        Ok(bytes.len())
    }

    /// What was written is printed within a tick.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Shared {
    fn output(&self) -> MutexGuard<'_, Output> {
        self.output.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn tick(&self, has_terminal: bool) {
        let start = Instant::now();
        loop {
            thread::sleep(TICK);
            let mut output = self.output();
            if output.is_over {
                return;
            }
            output.failure = output.print(false).err();
            if has_terminal && start.elapsed() >= WAIT_FOR_BAR {
                let bar = output.bar.get_or_insert_with(|| new_bar(start));
                bar.update(|state| {
                    state.set_len(self.questions.load(Relaxed) * STEPS);
                    state.set_pos(self.answered.load(Relaxed) * STEPS + self.steps.load(Relaxed));
                });
            }
        }
    }
}

impl Output {
    /// Holds back an unfinished line, which the bar would cut into, unless it is very long.
    fn print(&mut self, is_last: bool) -> io::Result<()> {
        if let Some(failure) = self.failure.take() {
            return Err(failure);
        }
        let lines = self
            .buffer
            .iter()
            .rposition(|&byte| byte == b'\n')
            .map_or(0, |end| end + 1);
        let is_long = self.buffer.len() - lines >= BUFFER_BYTES;
        let end = if is_last || is_long {
            self.buffer.len()
        } else {
            lines
        };
        let write = || io::stdout().write_all(&self.buffer[..end]);
        let written = match &self.bar {
            Some(bar) if end > 0 && io::stdout().is_terminal() => bar.suspend(write),
            _ => write(),
        };
        self.buffer.drain(..end);
        written
    }
}

fn new_bar(start: Instant) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {percent:>3}%  {elapsed}");
    ProgressBar::new(0)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_elapsed(start.elapsed())
}
