//! The long accuracy run. Its arguments are the number of inputs for each problem, and optionally
//! a part of the names of the families to run.

use std::process::ExitCode;

use oddsmith_tests::{dice, new21, soup};

fn main() -> ExitCode {
    let mut args = std::env::args().skip(1).filter(|arg| !arg.starts_with('-'));
    let count = args
        .next()
        .map_or(10_000, |count| count.parse().expect("a number of inputs"));
    let filter = args.next().unwrap_or_default();
    println!("| Problem | Inputs | Count | Handed over | Median error | Worst error |");
    println!("|---|---|--:|--:|--:|--:|");
    let mut status = ExitCode::SUCCESS;
    for (problem, families) in [
        ("soup", &soup::families::FAMILIES[..]),
        ("new21", &new21::families::FAMILIES),
        ("dice", &dice::families::FAMILIES),
    ] {
        for family in families
            .iter()
            .filter(|family| format!("{problem} {}", family.name).contains(&filter))
        {
            let finding = family.survey(count);
            let (answered, declined) = (finding.errors.len(), finding.declined.len());
            let median = finding.errors.get(answered / 2).copied().unwrap_or(0.0);
            println!(
                "| {problem} | {} | {} | {declined} | {median:.0e} | {:.1e} |",
                family.name,
                answered + declined,
                finding.worst()
            );
            if finding.worst() > family.promise {
                eprintln!(
                    "past the promise of {:e}: {}",
                    family.promise, finding.worst_input
                );
                status = ExitCode::FAILURE;
            }
        }
    }
    status
}
