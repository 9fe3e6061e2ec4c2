//! Answers the questions of a run on every core, and prints the answers in order.
//!
//! Each worker claims the next few questions, answers them, and waits for its turn to print. The
//! main thread keeps the time. A bad question must leave standard output empty, so the output of a
//! series is held back: to its end if it is quick, and else until the rest has been checked.

use std::{
    ffi::OsString,
    io::{self, IsTerminal, Write},
    ops::ControlFlow,
    sync::{
        Arc, Condvar, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

use anyhow::{Error, Result, anyhow};
use oddsmith_core::Watch;
use oddsmith_report::Answer;

use crate::{
    command,
    output::{Outcome, Output},
    parameter::Template,
    series::{Series, Unlike},
};

const TICK: Duration = Duration::from_millis(100);
/// Longer work gets a progress bar, and its answers are printed as they come.
const QUICK: Duration = Duration::from_secs(1);
/// The most questions that a worker claims at once.
const MOST_CLAIMED: u64 = 256;
/// As much as the main thread has.
const STACK_BYTES: usize = 8 << 20;
/// The steps into which one question's progress is divided.
const STEPS: f64 = 1000.0;

pub(crate) fn run(arguments: Vec<OsString>) -> Result<Outcome> {
    let template = Template::new(arguments)?;
    let unbound = template.unbound();
    run_template(template).map_err(|error| match unbound {
        Some(name) if format!("{error:#}").contains('@') && !error.is::<io::Error>() => {
            anyhow!("@{name} has no value; give it some, as in --for {name}=1..10")
        }
        _ => error,
    })
}

fn run_template(template: Template) -> Result<Outcome> {
    let Some(first) = command::parse(&mut command::command(), template.fill(0).1)? else {
        return Ok(Outcome::Answered);
    };
    let mut series = Series::new(template, first)?;
    loop {
        match Driver::new(&series)?.run() {
            Err(error) if error.is::<Unlike>() && series.mix()? => {}
            outcome => return outcome,
        }
    }
}

struct Driver<'a> {
    series: &'a Series,
    /// How many questions workers have claimed, and how many answers the output has taken.
    claimed: AtomicU64,
    taken: AtomicU64,
    state: Mutex<State<'a>>,
    /// Signals that the turn has passed on, or that the run has stopped.
    turn: Condvar,
    progress: Arc<Progress>,
}

struct State<'a> {
    output: Output<'a>,
    failure: Option<Error>,
}

/// What the solvers' watches share.
struct Progress {
    is_stopped: AtomicBool,
    /// For each worker, how far its question has come. Nobody asks without a terminal.
    steps: Vec<AtomicU64>,
    methods: Mutex<Vec<String>>,
}

impl<'a> Driver<'a> {
    fn new(series: &'a Series) -> Result<Self> {
        let bars = if io::stderr().is_terminal() {
            workers(series)
        } else {
            0
        };
        Ok(Self {
            series,
            claimed: AtomicU64::new(0),
            taken: AtomicU64::new(0),
            state: Mutex::new(State {
                output: Output::new(series)?,
                failure: None,
            }),
            turn: Condvar::new(),
            progress: Arc::new(Progress {
                is_stopped: AtomicBool::new(false),
                steps: (0..bars).map(|_| AtomicU64::new(0)).collect(),
                methods: Mutex::default(),
            }),
        })
    }

    fn run(self) -> Result<Outcome> {
        let needs_clock = !self.series.is_single || !self.progress.steps.is_empty();
        let workers = if needs_clock { workers(self.series) } else { 0 };
        // Small claims keep the workers even, and large ones spare them waiting.
        let claim = (self.series.count / (64 * workers.max(1) as u64)).clamp(1, MOST_CLAIMED);
        thread::scope(|scope| {
            let this = &self;
            let start = |&worker: &usize| {
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                builder
                    .spawn_scoped(scope, move || this.work(worker, claim))
                    .is_ok()
            };
            if (0..workers).take_while(start).count() > 0 {
                return self.keep_time();
            }
            let released = self.release(&mut self.state());
            match released {
                Ok(()) => self.work(0, 1),
                Err(error) => self.stop(&mut self.state(), error),
            }
        });
        let mut state = self.state();
        if let Some(failure) = state.failure.take() {
            // The answers before a refusal stay, unless a question is not even well formed.
            self.release(&mut state)?;
            return Err(failure);
        }
        drop(state);
        let state = self
            .state
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        state.output.finish()
    }

    fn work(&self, worker: usize, claim: u64) {
        let _guard = StopOnPanic(self);
        let mut cursor = self.series.cursor(self.watch(worker));
        let mut ready = Vec::new();
        while !self.is_stopped() {
            let start = self.claimed.fetch_add(claim, Relaxed);
            let end = (start + claim).min(self.series.count);
            if start >= end {
                return;
            }
            for index in (start..end).take_while(|_| !self.is_stopped()) {
                ready.push(cursor.answer(index));
                let first = index + 1 - ready.len() as u64;
                if index + 1 == end || self.taken.load(Relaxed) == first {
                    self.deliver(first, &mut ready);
                }
                (self.progress.steps.get(worker)).inspect(|steps| steps.store(0, Relaxed));
            }
            self.turn.notify_all();
        }
    }

    /// Waits until all answers before `first` are printed, and prints these.
    fn deliver(&self, first: u64, ready: &mut Vec<Result<Answer>>) {
        let is_early = |_: &mut State<'_>| self.taken.load(Relaxed) != first && !self.is_stopped();
        let state = self.turn.wait_while(self.state(), is_early);
        let mut state = state.unwrap_or_else(PoisonError::into_inner);
        for answer in ready.drain(..).take_while(|_| !self.is_stopped()) {
            match answer.and_then(|answer| state.output.take(&answer)) {
                Ok(()) => _ = self.taken.fetch_add(1, Relaxed),
                Err(error) => self.stop(&mut state, error),
            }
        }
    }

    fn keep_time(&self) {
        let start = Instant::now();
        let is_running = || self.taken.load(Relaxed) < self.series.count && !self.is_stopped();
        loop {
            let waited = self
                .turn
                .wait_timeout_while(self.state(), TICK, |_| is_running());
            let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
            if !is_running() {
                return;
            }
            let spent = start.elapsed();
            if spent < QUICK {
                continue;
            }
            if let Err(error) = self.release(&mut state) {
                return self.stop(&mut state, error);
            }
            if !self.progress.steps.is_empty() {
                let steps: u64 = self
                    .progress
                    .steps
                    .iter()
                    .map(|steps| steps.load(Relaxed))
                    .sum();
                let taken = self.taken.load(Relaxed);
                let done =
                    ((taken as f64 + steps as f64 / STEPS) / self.series.count as f64).min(1.0);
                // One question has stages of unknown lengths, so only answers tell the pace.
                let left = (taken > 0).then(|| spent.mul_f64((1.0 - done) / done));
                state.output.console.draw_bar(done, spent, left);
            }
        }
    }

    /// Prints what is ready, once the questions to come are known to be well formed.
    fn release(&self, state: &mut State<'_>) -> Result<()> {
        if state.output.console.is_held {
            let mut cursor = self.series.cursor(Watch::default());
            let mut rest = self.taken.load(Relaxed)..self.series.count;
            rest.try_for_each(|index| cursor.check(index))?;
        }
        state.output.console.release()
    }

    fn watch(&self, worker: usize) -> Watch {
        let progress = self.progress.clone();
        let watch = Watch::new(move |done| {
            if let Some(steps) = progress.steps.get(worker) {
                steps.store((done * STEPS) as u64, Relaxed);
            }
            match progress.is_stopped.load(Relaxed) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        });
        if !self.series.options().verbose {
            return watch;
        }
        let progress = self.progress.clone();
        watch.on_method(move |name| {
            let mut named = progress
                .methods
                .lock()
                .unwrap_or_else(PoisonError::into_inner);
            if !named.iter().any(|known| known == name) {
                named.push(name.to_owned());
                _ = writeln!(io::stderr(), "method: {name}");
            }
        })
    }

    fn stop(&self, state: &mut State<'_>, failure: Error) {
        state.failure.get_or_insert(failure);
        self.progress.is_stopped.store(true, Relaxed);
        self.turn.notify_all();
    }

    fn is_stopped(&self) -> bool {
        self.progress.is_stopped.load(Relaxed)
    }

    fn state(&self) -> MutexGuard<'_, State<'a>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn workers(series: &Series) -> usize {
    match usize::try_from(series.count) {
        Ok(count @ 2..) => {
            thread::available_parallelism().map_or(1, |cores| count.min(cores.get()))
        }
        _ => 1,
    }
}

/// Keeps the other threads from waiting for a worker that is gone.
struct StopOnPanic<'a, 'b>(&'a Driver<'b>);

impl Drop for StopOnPanic<'_, '_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.stop(&mut self.0.state(), anyhow!("a worker failed"));
        }
    }
}
