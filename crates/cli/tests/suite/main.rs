//! The command-line tool, run as a user runs it.

mod answers;
mod asking;
mod formats;
mod games;
mod help;
mod notation;
mod plots;
mod refusals;
mod sweeps;
mod tool;

use serde_json::Value;

/// The dice of the problem statement.
const FOUR_DICE: &str = "[[1,2,3,4,5,6],[3,3,3,3,4,4],[1,3,3,4,4,4],[1,1,4,4,5,5]]";
const FORMATS: [&str; 5] = ["table", "plain", "json", "csv", "markdown"];

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap()
}

/// What the tool prints when it answers.
#[track_caller]
fn answer_to(args: &str, input: impl AsRef<[u8]>) -> String {
    let output = tool::run(args, input.as_ref());
    assert_eq!(
        (output.status.code(), text(output.stderr).as_str()),
        (Some(0), ""),
        "{args}"
    );
    text(output.stdout)
}

#[track_caller]
fn answer(args: &str) -> String {
    answer_to(args, "")
}

#[track_caller]
fn json(args: &str) -> Value {
    serde_json::from_str(&answer(&format!("{args} --format json"))).unwrap()
}

/// Asserts a clean refusal whose message holds `cause`.
#[track_caller]
fn assert_refused(args: &str, input: impl AsRef<[u8]>, cause: &str) {
    let output = tool::run(args, input.as_ref());
    assert_eq!(
        (output.status.code(), text(output.stdout).as_str()),
        (Some(2), ""),
        "{args}"
    );
    let message = text(output.stderr);
    assert!(message.contains(cause), "{args}: {message}");
}

/// Sixty dice, too many to rank in the time of a test.
fn hard_dice() -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let dice = [(); 60].map(|()| [(); 6].map(|()| random.i64(1..=100)));
    format!("{dice:?}")
}
