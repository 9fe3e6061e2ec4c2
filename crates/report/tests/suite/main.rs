//! Reports made by hand, and what each format shows of them.

mod formats;
mod plots;
mod reading;

use oddsmith_core::{Arithmetic, Floating, UBig};
use oddsmith_report::{Answer, Format, Printer, Question, Report, Table};

fn share<A: Arithmetic>(arithmetic: A, count: u64, total: u64) -> A::Chance {
    arithmetic
        .share(&UBig::from(count), &UBig::from(total))
        .unwrap()
}

/// A distribution with these weights at these places, out of `total`.
fn distribution(rows: impl IntoIterator<Item = (u64, u64)>, total: u64) -> Table<Floating> {
    let rows = rows
        .into_iter()
        .map(|(place, weight)| (place, [share(Floating, weight, total)]));
    Table::outcomes(
        ("rolls", "Rolls"),
        ("roll", "Roll"),
        &[("exactly", "Exactly")],
        rows,
    )
}

fn answer(
    question: &mut Question,
    fill: impl FnOnce(&mut Report<Floating>) -> &mut Report<Floating>,
) -> Answer {
    let mut report = Report::default();
    fill(&mut report);
    Answer::new(question.clone(), report, None, None).unwrap()
}

fn print(mut printer: Printer, answers: &[Answer]) -> String {
    let mut text = Vec::new();
    for answer in answers {
        printer.print(answer, &mut text).unwrap();
    }
    printer.finish(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn single(format: Format, answer: &Answer) -> String {
    print(Printer::single(format), std::slice::from_ref(answer))
}
