//! The formats for programs, and the merging of arithmetics.

use oddsmith_core::{Exact, Modular, Real};
use oddsmith_report::{Error, Fact, Name};
use serde_json::{Value, json};

use super::*;

fn thirds<A: Arithmetic>(arithmetic: A) -> Report<A> {
    let mut report = Report::default();
    report.chance(("one", "One third"), share(arithmetic, 1, 3));
    report.chance(Name::key("two_thirds"), share(arithmetic, 2, 3));
    report
}

fn merged(prime: u64) -> Answer {
    let modular = thirds(Modular::new(prime).unwrap());
    Answer::new(
        Question::default(),
        thirds(Floating),
        Some(thirds(Exact)),
        Some(modular),
    )
    .unwrap()
}

fn parsed(answer: &Answer) -> Value {
    serde_json::from_str(&single(Format::Json, answer)).unwrap()
}

#[test]
fn a_number_has_the_forms_of_all_its_arithmetics() {
    assert_eq!(single(Format::Plain, &merged(7)), "1/3 5\n");
    assert_eq!(
        single(Format::Csv, &merged(7)),
        "one,one_exact,one_mod,two_thirds,two_thirds_exact,two_thirds_mod\n\
         0.333333333333333,1/3,5,0.666666666666667,2/3,3\n"
    );
    assert_eq!(
        parsed(&merged(7))["two_thirds"]["complement"],
        "0.333333333333333"
    );
}

#[test]
fn reports_of_other_shapes_do_not_merge() {
    let merged = Answer::new(
        Question::default(),
        thirds(Floating),
        Some(Report::default()),
        None,
    );
    assert_eq!(merged, Err(Error::Mismatch));
}

#[test]
fn a_focus_shows_one_value_even_a_hidden_one() {
    let mut answer = merged(7);
    let refusal = answer.focus("half").unwrap_err().to_string();
    assert!(refusal.ends_with("it has one, two_thirds"), "{refusal}");
    answer.focus("two_thirds").unwrap();
    assert_eq!(single(Format::Plain, &answer), "2/3 3\n");
    assert!(single(Format::Csv, &answer).starts_with("two_thirds,"));
    let table = single(Format::Table, &answer);
    assert!(
        table.contains("Two thirds") && !table.contains("One third"),
        "{table}"
    );
    assert_eq!(parsed(&answer), parsed(&merged(7)));
}

#[test]
fn json_quotes_the_whole_numbers_that_a_double_would_change() {
    let edge = 1i64 << 53;
    let wholes = Fact::from_iter([edge - 1, edge, 1 - edge, -edge]);
    let answer = answer(Question::default().set("wholes", wholes), |report| report);
    let expected = json!([edge - 1, edge.to_string(), 1 - edge, (-edge).to_string()]);
    assert_eq!(parsed(&answer)["question"]["wholes"], expected);
    assert_eq!(
        parsed(&merged((1 << 61) - 1))["one"]["mod"],
        "1537228672809129301"
    );
}

#[test]
fn json_has_digits_for_a_value_beyond_a_double() {
    let huge = answer(&mut Question::default(), |report| {
        report.value(("mean", "Mean"), Real::from(2.0).pow(2000))
    });
    assert!(single(Format::Json, &huge).contains(r#""value":1.14813069527425e602,""#));
}

#[test]
fn text_stays_text() {
    let named = |name: &str, format| {
        single(
            format,
            &answer(&mut Question::default(), |report| {
                report.fact(("name", "Name"), name)
            }),
        )
    };
    for (name, line) in [
        ("=1+1", "'=1+1"),
        ("a;=b", "\"a;=b\""),
        ("x,\"y\"", "\"x,\"\"y\"\"\""),
        ("a\nb", r"a\nb"),
    ] {
        assert_eq!(named(name, Format::Csv), format!("name\n{line}\n"));
    }
    assert!(named("a|<b>", Format::Markdown).contains(r"a\|\<b\>"));
    assert!(named("\x1b[2J", Format::Table).contains(r"\u{1b}[2J"));
}

#[test]
fn csv_refuses_an_answer_that_its_header_cannot_hold() {
    let other = answer(&mut Question::default(), |report| {
        report.fact(Name::key("other"), 1u64)
    });
    let mut printer = Printer::series(Format::Csv);
    printer.print(&merged(7), &mut Vec::new()).unwrap();
    assert!(printer.print(&other, &mut Vec::new()).is_err());
}

#[test]
fn a_list_is_said_with_or_or_and() {
    let mut question = Question::default();
    question
        .set("cards", Fact::from_iter([2u64, 5, 9]))
        .say("{cards}; {cards and}; d{1,2}");
    assert_eq!(question.words(), "2, 5 or 9; 2, 5 and 9; d{1,2}");
}
