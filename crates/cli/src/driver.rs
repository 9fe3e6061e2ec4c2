//! Answers the questions of a run on every core, and prints the answers in order.
//!
//! Each worker claims a chunk of questions, asks them, answers them, and waits for its turn to
//! print. A bad question must leave standard output empty, so that is held back until every chunk
//! has been asked. In a long run the main thread therefore asks ahead of the workers.

use std::{
    io::{self, IsTerminal, Write},
    mem,
    ops::{ControlFlow, Range},
    panic,
    process::{self, ExitCode},
    sync::{
        Arc, Condvar, Mutex, MutexGuard, OnceLock,
        atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

use anyhow::{Error, Result};
use oddsmith_core::Watch;
use oddsmith_report::Answer;

use crate::{
    output::Output,
    questions::{Posed, Questions, Unlike},
    wants::Wants,
};

const TICK: Duration = Duration::from_millis(100);
/// Longer work gets a progress bar, and its answers are printed as they come.
const QUICK: Duration = Duration::from_secs(1);
const LONGEST_CHUNK: usize = 256;
/// As much as the main thread has.
const STACK_BYTES: usize = 8 << 20;

pub(crate) fn run(mut questions: Questions<'_>) -> Result<ExitCode> {
    // A worker that panics would leave the others waiting for their turn.
    let print_panic = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        print_panic(info);
        process::exit(101);
    }));
    match Driver::new(&questions)?.run() {
        // The first line did not show all the columns. Nothing has been printed yet.
        Err(error) if error.is::<Unlike>() => {
            questions.mix();
            Driver::new(&questions)?.run()
        }
        outcome => outcome,
    }
}

struct Driver<'a> {
    questions: &'a Questions<'a>,
    wants: Wants,
    workers: usize,
    chunk_len: usize,
    /// The questions of each chunk that has been asked, until a worker takes them.
    chunks: Vec<Mutex<Option<Vec<Posed>>>>,
    /// How many chunks workers have claimed.
    claimed: AtomicUsize,
    output: Mutex<Output<'a>>,
    /// Signals that the turn to print has passed on, or that the run has stopped.
    turn: Condvar,
    failure: OnceLock<Error>,
    progress: Arc<Progress>,
}

/// What the solvers' watches share.
#[derive(Default)]
struct Progress {
    is_stopped: AtomicBool,
    /// How many answers the output has taken.
    taken: AtomicUsize,
    /// How far the next answer has come, as the bits of an `f64`.
    share: AtomicU64,
}

impl<'a> Driver<'a> {
    fn new(questions: &'a Questions<'a>) -> Result<Self> {
        let workers = match questions.count {
            // The main thread is the worker, unless it has a bar to draw.
            1 => usize::from(io::stderr().is_terminal()),
            count => thread::available_parallelism().map_or(1, |cores| count.min(cores.get())),
        };
        // Short chunks keep the workers even, and long ones spare them waiting.
        let chunk_len = (questions.count / (64 * workers.max(1))).clamp(1, LONGEST_CHUNK);
        let chunks = 0..questions.count.div_ceil(chunk_len);
        Ok(Self {
            questions,
            wants: Wants::new(questions.options(), questions.is_single()),
            workers,
            chunk_len,
            chunks: chunks.map(|_| Mutex::default()).collect(),
            claimed: AtomicUsize::new(0),
            output: Mutex::new(Output::new(questions)?),
            turn: Condvar::new(),
            failure: OnceLock::new(),
            progress: Arc::default(),
        })
    }

    fn run(mut self) -> Result<ExitCode> {
        if self.questions.batch.is_some() {
            // The first line is the model for the others.
            drop(self.ask(0)?);
        }
        thread::scope(|scope| {
            let builder = || thread::Builder::new().stack_size(STACK_BYTES);
            let start = |_: &usize| builder().spawn_scoped(scope, || self.work()).is_ok();
            match (0..self.workers).take_while(start).count() {
                0 => self.work(),
                _ => self.keep_time().unwrap_or_else(|error| self.stop(error)),
            }
        });
        let Some(failure) = self.failure.take() else {
            return self.output.into_inner().unwrap().finish();
        };
        // The answers before a refusal stay, unless a question is not even well formed.
        self.progress.is_stopped.store(false, Relaxed);
        let console = &mut self.output.lock().unwrap().console;
        if console.is_held {
            for chunk in 0..self.chunks.len() {
                self.take(chunk)?;
            }
        }
        console.release()?;
        Err(failure)
    }

    fn work(&self) {
        while !self.is_stopped() {
            let chunk = self.claimed.fetch_add(1, Relaxed);
            if chunk >= self.chunks.len() {
                return;
            }
            self.answer(chunk).unwrap_or_else(|error| self.stop(error));
        }
    }

    fn answer(&self, chunk: usize) -> Result<()> {
        let (indices, mut ready) = (self.indices(chunk), Vec::new());
        for (index, posed) in indices.clone().zip(self.take(chunk)?) {
            if self.is_stopped() {
                break;
            }
            ready.push(posed.answer(self.questions.options().exact, &self.wants));
            let first = index + 1 - ready.len();
            if index + 1 == indices.end || self.taken() == first {
                self.deliver(first, &mut ready)?;
            }
        }
        self.turn.notify_all();
        Ok(())
    }

    /// Waits until all answers before `first` are printed, and prints these.
    fn deliver(&self, first: usize, ready: &mut Vec<Result<Answer>>) -> Result<()> {
        let is_early = |_: &mut Output<'_>| self.taken() != first && !self.is_stopped();
        let output = self.output.lock().unwrap();
        let mut output = self.turn.wait_while(output, is_early).unwrap();
        for answer in ready.drain(..).take_while(|_| !self.is_stopped()) {
            output.take(&answer?)?;
            self.progress.taken.fetch_add(1, Relaxed);
        }
        self.progress.share.store(0, Relaxed);
        Ok(())
    }

    /// Has the output and the progress bar printed ten times a second, once the run is long.
    fn keep_time(&self) -> Result<()> {
        let (start, count) = (Instant::now(), self.questions.count);
        let is_running = || self.taken() < count && !self.is_stopped();
        let has_bar = io::stderr().is_terminal();
        let mut is_all_asked = count == 1;
        loop {
            let output = self.output.lock().unwrap();
            drop(self.turn.wait_timeout_while(output, TICK, |_| is_running()));
            if !is_running() {
                return Ok(());
            } else if start.elapsed() < QUICK {
                continue;
            }
            if !mem::replace(&mut is_all_asked, true) {
                self.ask_ahead()?;
            }
            let console = &mut self.output.lock().unwrap().console;
            console.release()?;
            if has_bar {
                let share = f64::from_bits(self.progress.share.load(Relaxed));
                console.draw_bar(self.taken(), share, count, start.elapsed());
            }
        }
    }

    /// Makes sure that every question is well formed.
    fn ask_ahead(&self) -> Result<()> {
        let start = Instant::now();
        for chunk in 0..self.chunks.len() {
            // A sweep has nothing to parse, and millions of lines would fill the memory.
            if self.questions.batch.is_some() && start.elapsed() < QUICK {
                drop(self.ask(chunk)?);
            } else if self.chunks[chunk].lock().unwrap().is_none() {
                self.pose(chunk)?;
            }
        }
        Ok(())
    }

    /// Asks the questions of a chunk, unless another thread has.
    fn ask(&self, chunk: usize) -> Result<MutexGuard<'_, Option<Vec<Posed>>>> {
        let mut posed = self.chunks[chunk].lock().unwrap();
        if posed.is_none() {
            *posed = Some(self.pose(chunk)?);
        }
        Ok(posed)
    }

    /// The questions of a chunk, which stays marked as asked.
    fn take(&self, chunk: usize) -> Result<Vec<Posed>> {
        Ok(self.ask(chunk)?.replace(Vec::new()).unwrap_or_default())
    }

    /// Asks the questions of a chunk, with a watch that moves the bar while they are awaited.
    fn pose(&self, chunk: usize) -> Result<Vec<Posed>> {
        let (progress, indices) = (self.progress.clone(), self.indices(chunk));
        let mut watch = Watch::new(move |share| {
            if indices.contains(&progress.taken.load(Relaxed)) {
                progress.share.store(share.to_bits(), Relaxed);
            }
            match progress.is_stopped.load(Relaxed) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        });
        if self.questions.options().verbose {
            watch = watch.on_method(name_once);
        }
        self.questions.pose(self.indices(chunk), &watch)
    }

    fn indices(&self, chunk: usize) -> Range<usize> {
        let start = chunk * self.chunk_len;
        start..(start + self.chunk_len).min(self.questions.count)
    }

    fn stop(&self, failure: Error) {
        // Under the lock, no thread is between its look at the flag and its wait.
        let _output = self.output.lock().unwrap();
        _ = self.failure.set(failure);
        self.progress.is_stopped.store(true, Relaxed);
        self.turn.notify_all();
    }

    fn is_stopped(&self) -> bool {
        self.progress.is_stopped.load(Relaxed)
    }

    fn taken(&self) -> usize {
        self.progress.taken.load(Relaxed)
    }
}

fn name_once(method: &str) {
    static NAMED: Mutex<Vec<String>> = Mutex::new(Vec::new());
    let mut named = NAMED.lock().unwrap();
    if !named.iter().any(|known| known == method) {
        named.push(method.to_owned());
        _ = writeln!(io::stderr(), "method: {method}");
    }
}
