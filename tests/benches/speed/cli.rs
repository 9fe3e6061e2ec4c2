//! The tool as a whole process, with its output thrown away.

use std::{fs, process::Stdio};

use itertools::Itertools;
use oddsmith_tests::tool;

use crate::timing::{Bench, once};

const BATCH: usize = 100_000;
const FORMATS: [&str; 5] = ["table", "plain", "json", "csv", "markdown"];

type Line = fn(&mut fastrand::Rng) -> String;

fn time(args: &str) -> f64 {
    let mut command = tool::command(args);
    command.stdout(Stdio::null()).stderr(Stdio::null());
    once(|| assert!(command.status().unwrap().success(), "{args}"))
}

pub(crate) fn run(bench: &Bench) {
    for args in [
        "soup 4800",
        "new21 21 17 10",
        "dice pick [[1,2,3,4,5,6],[2,2,4,4,6,6]]",
    ] {
        bench.compare(
            &format!("cli: `{args}`"),
            || time(args),
            "the budget",
            || 2e-3,
            1.0,
        );
    }
    for (args, peer, published) in [
        (
            "new21 --stop 5000 --draw d10 --exact",
            "icepool 2.2.2, timed apart on one EPYC core",
            0.86,
        ),
        (
            "soup 10000 --exact",
            "Storm, timed apart on one EPYC core",
            0.65,
        ),
    ] {
        bench.compare(
            &format!("cli: `{args}`"),
            || time(args),
            peer,
            || published,
            100.0,
        );
    }

    let folder = tempfile::tempdir().unwrap();
    let questions: [(&str, Line); 3] = [
        ("soup", |random| random.u64(0..=4800).to_string()),
        ("new21", |random| {
            let (stop, max_pts) = (random.u64(1..=10_000), random.u64(1..=10_000));
            format!("{} {stop} {max_pts}", stop + random.u64(..max_pts))
        }),
        ("dice pick", |random| {
            let dice = 2 * random.usize(1..=5);
            format!(
                "{:?}",
                (0..dice)
                    .map(|_| [(); 6].map(|()| random.i64(1..=100)))
                    .collect_vec()
            )
        }),
    ];
    let file = folder.path().join("batch.txt");
    for ((problem, question), format) in questions.into_iter().cartesian_product(FORMATS) {
        let batch = || {
            let mut random = fastrand::Rng::with_seed(7);
            fs::write(&file, (0..BATCH).map(|_| question(&mut random)).join("\n")).unwrap();
            time(&format!(
                "{problem} --batch '{}' --format {format}",
                file.display()
            ))
        };
        bench.compare(
            &format!("cli: a batch of 100,000 for `{problem}`, {format}"),
            batch,
            "the budget",
            || 1.0,
            1.0,
        );
    }

    for format in ["table", "json", "csv"] {
        let table = || time(&format!("dice show d1000000 --all --format {format}"));
        bench.time(&format!("cli: a table of 10^6 rows, {format}"), table);
    }
    bench.time("cli: a sweep of 10^6 questions", || {
        time("new21 10^6 1..10^6 10^6")
    });
    bench.time("cli: `new21 --stop 1..100000 --draw 3d6`, plain", || {
        time("new21 --stop 1..100000 --draw 3d6 --format plain")
    });
    let plot = folder.path().join("plot.svg");
    bench.time("cli: a plot of `1000d6`", || {
        time(&format!(
            "dice show 1000d6 --format plain --plot '{}'",
            plot.display()
        ))
    });
}
