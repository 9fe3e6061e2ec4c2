//! Dice notation, weights, whole numbers and batch lines.

use std::fmt::Debug;

use fastrand::Rng;
use itertools::Itertools;
use oddsmith_core::{Die, Error as CoreError, UBig, limits::Limit};
use oddsmith_notation::{
    Error, ErrorKind, Wholes, chance, dice, die, file, limits, line, servings, whole,
};

use crate::oracle::{damaged, expression, pool, tally};

fn from_rolls(rolls: &[i64]) -> Die {
    Die::from_weights(tally(rolls)).unwrap()
}

#[track_caller]
pub(crate) fn assert_refused<T: Debug>(result: Result<T, Error>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "`{words}` is not in: {message}");
}

#[track_caller]
fn assert_past<T: Debug>(result: Result<T, Error>, limit: &'static Limit) {
    assert_eq!(
        result.unwrap_err().kind(),
        &ErrorKind::Core(CoreError::PastLimit(limit))
    );
}

#[track_caller]
pub(crate) fn assert_refused_at(text: &str, column: usize, words: &str) {
    let error = die(text).expect_err(text);
    assert_eq!(
        error.place().map(|place| place.column),
        Some(column),
        "{error}"
    );
    assert!(error.message().contains(words), "{error}");
}

#[test]
fn random_notation_counts_the_same_rolls_as_enumeration_and_displays_as_itself() {
    let mut rng = Rng::with_seed(1);
    for (text, rolls) in std::iter::repeat_with(|| expression(&mut rng, 2))
        .flatten()
        .take(600)
    {
        let read = die(&text).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(read, from_rolls(&rolls), "{text}");
        assert_eq!(die(&read.to_string()), Ok(read));
    }
}

#[test]
fn keeping_agrees_with_enumeration_for_close_and_distant_faces() {
    let far = i64::MAX / 6;
    let dice: [&[i64]; 6] = [
        &[1, 2, 3, 4, 5, 6],
        &[-2, 0, 0, 1, 5],
        &[10, 20, 20, 40],
        &[1, 2, 1000, 1 << 40],
        &[-far, 0, far],
        &[7, 7],
    ];
    for (faces, count) in dice.into_iter().cartesian_product(1..=5) {
        for keep in 0..=count {
            let (die, sizes) = (from_rolls(faces), (count as u64, keep as u64));
            assert_eq!(
                die.keep_highest(sizes.0, sizes.1),
                Ok(from_rolls(&pool(faces, count, count - keep..count)))
            );
            assert_eq!(
                die.keep_lowest(sizes.0, sizes.1),
                Ok(from_rolls(&pool(faces, count, 0..keep)))
            );
        }
    }
}

#[test]
fn the_kept_and_the_dropped_of_a_large_pool_add_up_to_the_whole() {
    for (count, sides, keep) in [(20, 20, 5), (200, 6, 199), (40, 30, 20), (1000, 10, 1)] {
        let high = die(&format!("{count}d{sides}kh{keep}")).unwrap();
        let low = die(&format!("{count}d{sides}dh{keep}")).unwrap();
        let rolls = UBig::from(sides as u8).pow(count);
        assert_eq!((high.total_weight(), low.total_weight()), (&rolls, &rolls));
        let (high, low) = (high.mean(), low.mean());
        let sum = high.numerator() * low.denominator() + low.numerator() * high.denominator();
        assert_eq!(
            sum * 2,
            (high.denominator() * low.denominator() * count * (sides + 1usize)).into()
        );
    }
}

#[test]
fn notation_means_what_the_manual_says() {
    for (text, meaning) in [
        ("d%", "d100"),
        ("7", "d{7}"),
        ("-9223372036854775808", "d{-9223372036854775808}"),
        (
            "d{-9223372036854775808..9223372036854775807}",
            "d{-9223372036854775808..9223372036854775807}",
        ),
        (" 2 D 2 − 1 ", "d{1, 2:2, 3}"),
        ("２ｄ２", "d{2, 3:2, 4}"),
        ("d2+-1", "d{0..1}"),
        ("0d6", "d{0}"),
        ("d1000000000000+1", "d{2..1000000000001}"),
        ("2d2k", "d{1, 2:3}"),
        ("[2,2]", "d{2:2}"),
        ("[1 -2 3.0]", "d{-2, 1, 3}"),
        ("d{1..9, 10:4}", "d{1..9, 10:4}"),
        ("d{1..3:2, 3, 9:0}", "d{1..2:2, 3:3}"),
        ("d{1..3:20%, 4}", "d{1..3, 4:2}"),
        ("d{1..3, 4:.4}", "d{1..3, 4:2}"),
        ("d{1:50%, 2:2/4}", "d2"),
        ("d{1:100%, 0}", "d1"),
        ("d{1:1e-30, 2}", "d{1, 2:999999999999999999999999999999}"),
        ("d{1d8+3:60%, 0}", "d{0:16, 4..11:3}"),
        ("d{d4:80%, 0}", "d{0..4}"),
        ("d{d2, 5..6}", "d{1..2, 5..6:2}"),
        (
            "d{1:18446744073709551616, 2:1e2}",
            "d{1:18446744073709551616, 2:100}",
        ),
    ] {
        assert_eq!(
            die(text).map(|die| die.to_string()).as_deref(),
            Ok(meaning),
            "{text}"
        );
    }
}

#[test]
fn bad_notation_is_refused_at_its_place_and_by_name() {
    for (text, column, words) in [
        ("", 1, "expected a die"),
        ("d0", 2, "1 side or more"),
        ("2d6+", 5, "the text ends"),
        ("4d6kh3kl1", 7, "once"),
        ("4d6kh5", 4, "at most the 4 rolled"),
        ("4d6dl4", 4, "at least 1"),
        ("d{}", 1, "at least one face"),
        ("d{1:60%, 2:30%}", 2, "sum to 9/10"),
        ("d{1:60%, 2:1, 3}", 2, "sum to 8/5"),
        ("d{1:1/0}", 5, "denominator"),
        ("d{1:-1}", 5, "negative"),
        ("d{6..1}", 3, "backwards"),
        ("d{1-6}", 3, "range"),
        ("[1, 2.5]", 5, "not a whole number"),
        ("[1.000]", 2, "may mean"),
        ("[1, 2", 6, "`]`"),
        ("[[1], [2]]", 2, "list of dice"),
        ("2-3-3-4-4-5", 1, "in brackets"),
        ("d9223372036854775808", 2, "smaller faces"),
        ("1 + 3d{4611686018427387904, 0}kh2", 5, "smaller faces"),
        ("d6 + 1000000000d1000000000", 6, "limit"),
        ("2d1000000000000kh1", 1, "limit"),
    ] {
        assert_refused_at(text, column, words);
    }
}

#[test]
fn the_caret_stands_under_its_place_in_wide_and_escaped_text() {
    let error = file("빨\u{1b}: d0", None).unwrap_err();
    assert_eq!(
        error.to_string(),
        "line 1, cell 2: a die needs 1 side or more\n  빨\\u{1b}: d0\n             ^"
    );
}

#[test]
fn limits_hold_for_a_whole_text() {
    let nested = |depth| format!("{}d1{}", "d{".repeat(depth), "}".repeat(depth));
    assert_eq!(die(&nested(32)), die("1"));
    assert_past(die(&nested(33)), &limits::MAX_DEPTH);
    for opening in ["(", "d{", "{\"a\":"] {
        assert!(dice(&opening.repeat(100_000)).is_err());
    }
    assert_past(die("d{1:1e1000000}"), &limits::MAX_NUMBER_BITS);
    assert_past(
        die(&format!(
            "d{{{}}}",
            (2..40_000).map(|n| format!("1:1/{n}")).join(",")
        )),
        &limits::MAX_GROWTH_BITS,
    );
    assert_past(
        dice(&format!("[{}]", "[1],".repeat(100_001))),
        &limits::MAX_DICE,
    );
    assert_past(
        file(vec![b' '; (8 << 20) + 1], None),
        &limits::MAX_TEXT_BYTES,
    );
    // Each of these dice is allowed alone.
    assert_refused(dice(&"1000d6 ".repeat(5000)), "limit");
    assert_refused(file("500d100kh250\n".repeat(1000), None), "limit");
}

#[test]
fn lists_of_dice_are_read_in_every_spelling() {
    let expected = vec![die("d2").unwrap(), die("d2+2").unwrap()];
    for text in [
        "[[1,2],[3,4]]",
        "dice = [[1, 2], [3, 4]]",
        "{{1,2},{3,4}};",
        "[d2, d2+2]",
        "d2 [3,4]",
        "[1,2], [3,4]",
    ] {
        assert_eq!(dice(text).as_ref(), Ok(&expected), "{text}");
    }
    assert_eq!(dice("d{{1,2}, 3}"), die("d{1,2,3:2}").map(|die| vec![die]));
    assert_refused(dice("[]"), "no dice");
    assert_refused(dice("[[1,2],[]]"), "at least one face");
    assert_eq!(dice("1,2,3"), dice("d3"));
    assert_refused(dice("1 2 3"), "in brackets");
}

#[test]
fn whole_numbers_are_read_as_statements_write_them() {
    for text in [
        "10000",
        "10_000",
        "1e4",
        "1E+04",
        "10^4",
        "10**4",
        " +10000 ",
        "10000.0",
        "0.1e5",
        "2 * 5×10^3",
        "１００００",
    ] {
        assert_eq!(whole(text), Ok(10_000), "{text}");
    }
    assert_eq!(whole("1e9+7"), Ok(1_000_000_007));
    assert_eq!(whole("119 * 2^23 + 1"), Ok(998_244_353));
    assert_eq!(whole("2^64-1"), Ok(u64::MAX));
    assert_eq!(whole("18446744073709551615"), Ok(u64::MAX));
    for (text, words) in [
        ("18446744073709551616", "too large"),
        ("1e20", "too large"),
        ("-5", "negative"),
        ("lots", "found `lots`"),
        ("", "expected a whole number"),
        ("2.5", "not a whole number"),
        ("10.000", "may mean"),
        ("10,000", "10_000"),
        ("20-10", "FROM..TO"),
    ] {
        assert_refused(whole(text), words);
    }
}

#[test]
fn ranges_include_their_ends() {
    let values = |text: &str| match text.parse()? {
        Wholes::Range(range) => Ok(range.iter().collect_vec()),
        Wholes::One(_) => panic!("{text} is a range"),
    };
    assert_eq!(values("1..10:4"), Ok(vec![1, 5, 9]));
    assert_eq!(values("1e1 .. 10^1"), Ok(vec![10]));
    assert_eq!(values("0..2^64-1:2^64-1"), Ok(vec![0, u64::MAX]));
    assert_refused(values("5..1"), "backwards");
    assert_refused(values("1..5:0"), "step");
    assert_refused(values("0..2^64-1"), "too long");
}

#[test]
fn weights_and_chances_are_exact() {
    let weights =
        |texts: &[&str]| servings(texts).map(|all| all.iter().map(|(.., weight)| weight).join(" "));
    assert_eq!(weights(&["1,0:2", "0,1:4", "1,1"]).unwrap(), "2 4 1");
    assert_eq!(
        weights(&["1,0:1/2", "0,1", "1,1", "2,2"]).unwrap(),
        "3 1 1 1"
    );
    assert_eq!(weights(&["1,0:54%", "0,1:.46"]).unwrap(), "27 23");
    assert_refused(weights(&["1,0:60%", "0,1:30%"]), "9/10");
    assert_refused(weights(&["1,-1"]), "negative");
    assert_refused(weights(&["1"]), "comma");
    assert_eq!(chance("0.99999").unwrap().to_string(), "99999/100000");
    assert_eq!(chance("1 - 1e-5"), chance("99.999%"));
    assert_refused(chance("99"), "add %");
}

#[test]
fn batch_lines_are_read_with_any_separator() {
    for text in [
        "21 17 10",
        "21,17,10,,",
        " 21;\t17 ; 1e1 ",
        "[21, 17, 10]",
        r#""21","17","10""#,
        "21.0\t17\t10",
    ] {
        assert_eq!(
            line(text),
            Ok(vec![(None, 21), (None, 17), (None, 10)]),
            "{text}"
        );
    }
    for text in [
        "k = 17, maxPts = 10^1",
        "Input: k=17 maxPts=10",
        r#"{"k": 17, "maxPts": 10}"#,
    ] {
        assert_eq!(
            line(text),
            Ok(vec![(Some("k"), 17), (Some("maxPts"), 10)]),
            "{text}"
        );
    }
    assert_refused(line("1e4 -17"), "negative");
    assert_refused(line("21,,10"), "column 4");
    assert_refused(line("1,000"), "thousands");
    assert_refused(line("21 17x"), "column 6");
    assert_refused(line("n ="), "missing");
}

#[test]
fn damaged_texts_get_an_answer_or_a_printable_error() {
    let samples = [
        "d{1..3:20%, 4d6kh3-dF:1/2, 0}",
        "n = 1e1, k = 10^2 3",
        "1..10:2",
        "Title 3\nDie,Face 1,Face 2\n\"a,b\",1,2\nBlue;3,0;4\nRed: d6\n2-3-3",
        "x = {\"a\": [1, 2], b: \"d6\", \"c\": [{\"name\": \"d\", \"faces\": (1, 2)}]};",
    ];
    let mut rng = Rng::with_seed(2);
    for sample in samples.iter().cycle().take(3000) {
        let text = damaged(&mut rng, sample);
        let by = rng
            .choice([None, Some(oddsmith_notation::By::Columns)])
            .flatten();
        let errors = [
            dice(&text).err(),
            line(&text).err(),
            text.parse::<Wholes>().err(),
            file(&text, by).err(),
        ];
        for error in errors.into_iter().flatten() {
            assert!(
                !error
                    .to_string()
                    .contains(|letter: char| letter.is_control() && letter != '\n'),
                "{text:?}"
            );
        }
    }
}
