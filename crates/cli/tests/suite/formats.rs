//! What the formats promise for any answer.

use super::*;

const AWKWARD_NAMES: &str =
    r#"{"=1+1": [9], "<b>": [8], "a|b": [7], "\u001b[31mRed": [1], "x,\"y\"": [2], "*z*": [3]}"#;

#[test]
fn the_default_fits_80_columns() {
    let many_dice = format!("dice pick {} --top 3", "d6 d8 2d4 ".repeat(20));
    for args in [
        "soup 10^9",
        "soup 10000 --exact --mod 9223372036854775783",
        "soup 10^8..10^9:10^8 10^9",
        "soup 25..2000:25 --exact",
        "soup 500 --turns --left --exact",
        "new21 10^18 9e17..900000000000000002 3e17..300000000000000001",
        "new21 --stop 200 --draw d6 --bust 1 --turns --exact --mod 998244353",
        "dice show 300d6",
        "dice versus 300d4 200d12 --exact",
        "dice pairs d2 d3 d4 d5 d6 d7 d8 d9 d10 d11 d12 --exact",
        &many_dice,
        &format!("{many_dice} --exact"),
    ] {
        for line in answer(args).lines() {
            assert!(line.chars().count() <= 80, "{args}: {line}");
        }
    }
}

#[test]
fn a_wrapped_fraction_loses_no_digit() {
    let fraction = answer("soup 10000 --exact --format plain");
    assert!(
        answer("soup 10000 --exact")
            .replace([' ', '\n'], "")
            .contains(fraction.trim())
    );
}

#[test]
fn only_the_certain_is_100_percent() {
    let table = answer("dice show 100d6");
    let cells = || table.split_whitespace();
    // At least the lowest total, and at most the highest.
    assert_eq!(
        cells()
            .filter(|cell| cell.starts_with("100") && cell.ends_with('%'))
            .count(),
        2
    );
    assert!(!cells().any(|cell| cell.trim_start_matches(['0', '.']) == "%"));
}

#[test]
fn the_question_is_said_back() {
    assert!(answer("new21 --stop 12 --draw d6").contains("until the total is 12 or more"));
}

#[test]
fn csv_is_one_rectangle() {
    assert_eq!(
        answer("dice show d2 --exact --format csv"),
        "total,exactly,exactly_exact,at_most,at_most_exact,at_least,at_least_exact\n\
         1,0.5,1/2,0.5,1/2,1,1\n2,0.5,1/2,1,1,0.5,1/2\n"
    );
    assert_eq!(
        answer("new21 --stop 1 --draw 1 --turns --format csv"),
        "table,total,exactly,at_most,at_least,turn\ntotals,1,1,1,1,\nturns,,1,1,,1\n"
    );
}

#[test]
fn markdown_has_a_table() {
    let expected = "| Total | Exactly | At most | At least |\n|--:|--:|--:|--:|\n| 1 | 50.000% | 50.000% | 100% |\n";
    assert!(answer("dice show d2 --format markdown").contains(expected));
}

#[test]
fn names_stay_text() {
    let shown = |format: &str| {
        answer_to(
            &format!("dice pairs --file - --format {format}"),
            AWKWARD_NAMES,
        )
    };
    for format in FORMATS {
        assert!(!shown(format).contains('\x1b'), "{format}");
    }
    assert!(shown("table").contains(r"\u{1b}"));
    let (csv, markdown) = (shown("csv"), shown("markdown"));
    assert!(
        csv.contains(",'=1+1,") && !csv.contains(",=") && csv.contains(r#","x,""y""","#),
        "{csv}"
    );
    assert!(
        [r"\<b\>", r"a\|b", r"\*z\*"]
            .iter()
            .all(|name| markdown.contains(name)),
        "{markdown}"
    );
    let json: Value = serde_json::from_str(&shown("json")).unwrap();
    assert_eq!(json["question"]["names"][3], "\x1b[31mRed");
}

#[test]
fn a_name_with_a_comma_is_one_name_in_a_pick() {
    let file = r#"{"a, b": [3], "c": [4], "d": [1], "e": [2]}"#;
    assert!(answer_to("dice pick --file -", file).contains(r#""a, b", c"#));
    assert!(answer_to("dice pick --file - --format csv", file).contains(r#""[""a, b"", c]""#));
}
