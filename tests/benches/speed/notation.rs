//! Reading notation, files and batch lines, and keeping dice.

use fastrand::Rng;
use itertools::Itertools;
use oddsmith_notation::{Roll, die, file, line};

use crate::timing::{Bench, each, once};

pub(crate) fn run(bench: &Bench) {
    for text in [
        "3d6+2",
        "d{1d8+3:60%, 0}",
        "4d6kh3",
        "20d20kh5",
        "100d100kh50",
        "100d6dl1",
        "1000d6dl1",
        "{12d6+12d8+12d12}kh12",
    ] {
        bench.time(&format!("notation `{text}`"), || {
            once(|| die(text).expect("it is a die"))
        });
    }
    for text in ["10d10!!kh5", "60d10!cs>=8"] {
        let roll: Roll = text.parse().expect("it is a roll");
        bench.time(&format!("notation `{text}`"), || {
            once(|| roll.cut().expect("it is within the limits"))
        });
    }
    let mut rng = Rng::with_seed(1);
    for count in [10, 1000, 10_000] {
        let dice = (0..count)
            .map(|_| [(); 6].map(|()| rng.u8(1..=100)))
            .collect_vec();
        let csv = dice
            .iter()
            .enumerate()
            .map(|(n, faces)| format!("Die {n},{}", faces.iter().join(",")))
            .join("\n");
        for (form, text) in [("CSV", csv), ("JSON", format!("{dice:?}"))] {
            bench.time(&format!("notation: {count} dice from {form}"), || {
                once(|| file(&text, None).expect("they are dice"))
            });
        }
    }
    for (form, [n, k, max_pts]) in [
        ("plain", ["", " ", " "]),
        ("named", ["n = ", ", k = ", ", maxPts = "]),
    ] {
        let mut number = || rng.u16(1..=10_000);
        let lines = (0..1000)
            .map(|_| format!("{n}{}{k}{}{max_pts}{}", number(), number(), number()))
            .collect_vec();
        bench.time(&format!("notation: a {form} batch line"), || {
            each(&lines, |text| line(text).expect("it has numbers").len())
        });
    }
}
