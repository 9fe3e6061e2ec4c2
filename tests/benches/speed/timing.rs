//! Measures, and prints one Markdown table row for each measurement.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

/// Each side of a row is repeated for about this long, and its fastest round counts.
const PATIENCE: Duration = Duration::from_millis(300);

pub(crate) struct Bench {
    filters: Vec<String>,
}

impl Bench {
    pub(crate) fn from_args() -> Self {
        println!("| Question | Ours | Against | Its time | Ratio | Target |");
        println!("|---|--:|---|--:|--:|--:|");
        Self {
            filters: std::env::args()
                .skip(1)
                .filter(|arg| !arg.starts_with('-'))
                .collect(),
        }
    }

    fn wants(&self, name: &str) -> bool {
        self.filters.is_empty() || self.filters.iter().any(|filter| name.contains(filter))
    }

    /// A row that compares two times, each from [`each`] or [`once`], with the ratio to reach.
    pub(crate) fn compare(
        &self,
        name: &str,
        ours: impl FnOnce() -> f64,
        against: &str,
        theirs: impl FnOnce() -> f64,
        target: f64,
    ) {
        if self.wants(name) {
            let (ours, theirs) = (ours(), theirs());
            let ratio = theirs / ours;
            let verdict = if ratio >= target { "" } else { " MISSED" };
            let decimals = if ratio < 1.0 {
                3
            } else {
                usize::from(ratio < 100.0)
            };
            println!(
                "| {name} | {} | {against} | {} | {ratio:.decimals$}× | {target}×{verdict} |",
                show(ours),
                show(theirs)
            );
        }
    }

    /// A row for a feature that has no baseline.
    pub(crate) fn time(&self, name: &str, ours: impl FnOnce() -> f64) {
        if self.wants(name) {
            println!("| {name} | {} | | | | |", show(ours()));
        }
    }
}

/// The mean seconds that `work` takes for one of `inputs`.
pub(crate) fn each<I, R>(inputs: &[I], mut work: impl FnMut(&I) -> R) -> f64 {
    let start = Instant::now();
    let mut fastest = Duration::MAX;
    while fastest == Duration::MAX || start.elapsed() < PATIENCE {
        let round = Instant::now();
        for input in inputs {
            black_box(work(black_box(input)));
        }
        fastest = fastest.min(round.elapsed());
    }
    fastest.as_secs_f64() / inputs.len() as f64
}

/// The seconds that `work` takes.
pub(crate) fn once<R>(mut work: impl FnMut() -> R) -> f64 {
    each(&[()], |()| work())
}

fn show(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units
        .into_iter()
        .find(|&(size, _)| seconds >= size)
        .unwrap_or((1e-9, "ns"));
    let amount = seconds / size;
    format!(
        "{amount:.*} {unit}",
        usize::from(amount < 100.0) + usize::from(amount < 10.0)
    )
}
