//! Dice files, as people and programs write them.

use itertools::Itertools;
use oddsmith_notation::{By, Error, Layout, Roll, file_rolls};

use crate::notation::assert_refused;

/// The dice as `name=notation`.
pub(crate) fn read(bytes: impl AsRef<[u8]>, by: Option<By>) -> Result<String, Error> {
    read_with(bytes, &Layout { by, faces: None })
}

pub(crate) fn read_with(bytes: impl AsRef<[u8]>, layout: &Layout) -> Result<String, Error> {
    let shown = |roll: Roll| {
        Ok(format!(
            "{}={}",
            roll.name().unwrap_or_default(),
            roll.die()?
        ))
    };
    let dice = file_rolls(bytes, layout)?.into_iter().map(shown);
    dice.process_results(|mut dice| dice.join(" "))
}

/// Each text holds the dice 1, 2, 3 and 2, 2, 5 under these names, with any kind of line end.
#[track_caller]
pub(crate) fn assert_all_read(texts: &[&str], by: Option<By>, [first, second]: [&str; 2]) {
    let expected = format!("{first}=d3 {second}=d{{2:2, 5}}");
    let results = texts
        .iter()
        .cartesian_product(["\n", "\r\n", "\r"])
        .map(|(text, end)| (text, read(text.replace('\n', end), by)));
    let wrong = results.filter(|(_, dice)| dice.as_ref() != Ok(&expected));
    assert_eq!(
        wrong
            .map(|(text, dice)| format!("{text:?}: {:?}", dice.map_err(|error| error.to_string())))
            .dedup()
            .join("\n"),
        ""
    );
}

#[test]
fn named_rows() {
    let texts = [
        "Red,1,2,3\nBlue,2,2,5",
        "Die,Face 1,Face 2,Face 3\nRed,1,2,3\n\n,,,\nBlue,2,2,5,,\n",
        "\u{feff}Würfel;Seite 1;Seite 2;Seite 3\nRed;1,0;2,00;3\nBlue;2;2;5\n;;;",
        "sep=;\nname;1;2;3\nRed;1;2;3\nBlue;2;2;5",
        "Dice for playtest 3,,,\nVersion,2\nExported,2024-01-05\n,,,\nDIE ,1,2,3\nRed,1,2,3\nBlue,2,2,5",
        "Saved May 4 2024,,,\nRed,1,2,3\nBlue,2,2,5",
        "Dice for playtest 3,,,\nRed,1,2,3\nBlue,2,2,5",
        "Dice for playtest 3\n\nRed: 1 2 3\nBlue: 2 2 5",
        "Dice for playtest 3\n\nRed 1 2 3\nBlue 2 2 5",
        "Die,1,2,3\nRed,1,2,3\nDie,1,2,3\nBlue,2,2,5",
        ",1,2,3\nRed,1,2,3\nBlue,2,2,5",
        "Die name,1,2,3\nRed,1,2,3\nBlue,2,2,5",
        "My dice\nDie/Face,1,2,3\nRed,1,2,3\nBlue,2,2,5",
        "Würfel;1;2;3\nRed;1;2;3\nBlue;2;2;5",
        "Colour,1st,2nd,3rd\nRed,1,2,3\nBlue,2,2,5",
        ",Die,a,b,c\n,Red,1,2,3\n,Blue,2,2,5",
        "Face 3,Face 2,Face 1,Die\n3,2,1,Red\n5,2,2,Blue",
        "\"Red\",\"1.0\",\"2e0\",\"３\"\n Blue , 2 , 2 , 5 ",
        "Seite 3;Seite 2;Seite 1;Würfel\n3;2;1;Red\n5;2;2;Blue",
        "**Die**,1,2,3\nRed,1,2,3\nBlue,2,2,5",
        "Name,Faces\nRed,\"1,2,3\"\nBlue,2 2 5",
        "Name,Die\nRed,d3\nBlue,d{2:2, 5}",
        "Red\t\t1\t2\t3\nBlue\t2\t2\t5",
        "Red\t1, 2, 3\nBlue\t[2, 2, 5]",
        "Red,\t1,\t2,\t3\nBlue,\t2,\t2,\t5",
        "Die 1 2 3\nRed 1 2 3\nBlue  2  2  5",
        "Die  Face 1  Face 2  Face 3\nRed 1 2 3\nBlue 2 2 5",
        "\"Red,1,2,3\"\n\"Blue,2,2,5\"",
        "\"Red\" 1 2 3 # the first\n# 2 is blue\n\"Blue\": 2, 2, 5",
        "Author,Tom\n\"# a, b\",,\nHero,\"Face\n1\",Face 2,Face 3\nRed,1,2,3\nBlue,2,2,5",
        "Name,Faces,,\nRed,1,2,3\nBlue,2,2,5",
        "Имя;Б;А;В\nRed;1;2;3\nBlue;2;2;5",
        "Name,Side A,Side B,Side C\nRed,1,2,3\nBlue,2,2,5",
        "Dice:\nRed: 1, 2, 3 // plain\nBlue = [2, 2, 5];",
        "# my 2 dice\nRed 1d3 + 0\nBlue d{2:2, 5}",
        "Red 1-2-3\nBlue: 2 – 2 – 5",
        "- Red: 1, 2, 3\n- Blue 2 2 5",
        "Red - 1 2 3\nBlue - 2 2 5",
        "| Die | A | B | C |\n|---|--:|--:|--:|\n| Red | 1 | 2 | 3 |\n| Blue | 2 | 2 | 5 |",
        "```json\n// two dice\n{\n \"R\\u0065d\": [1.0, \"2\", 3,],\n \"Blue\": \"d{2:2,5}\",\n}\n```",
        r#"[{"Red": [1, 2, 3]}, {"Blue": {"faces": [2, 2, 5]}}]"#,
        "const dice = {Red: [1, 2, 3], 'Blue': [2, 2, 5]};",
        r#"{"dice": [{"name": "Red", "faces": [1, 2, 3]}, {"sides": [2, 2, 5], "name": "Blue"}]}"#,
    ];
    assert_all_read(&texts, None, ["Red", "Blue"]);
}

#[test]
fn rows_without_names() {
    let texts = [
        "1 2 3\n2 2 5",
        "My dice\n1,2,3\n2,2,5",
        "Dice\n3 2 1\n2 2 5",
        "Playtest 3\n1 2 3\n2 2 5",
        "Face 1,Face 2,Face 3\n1,2,3\n2,2,5",
        "1-2-3\n2-2-5",
        "- 1, 2, 3\n- 2, 2, 5",
        "- 1 2 3\n  * 2 2 5",
        "- d3\n• [2, 2, 5]",
        "d3\n[2, 2, 5]",
        "[1, 2, 3],\n[2, 2, 5]",
        "[\n [\n  1,\n  2,\n  3\n ],\n [2, 2, 5]\n]",
        "[[1 2 3]\n [2 2 5]]",
        "[(1, 2, 3), (2, 2, 5)]",
        "int[][] dice = new int[][] {{1, 2, 3}, new int[] {2, 2, 5}};",
        "int dice[2][3] = {\n  {1, 2, 3}, // first\n  {2, 2, 5},\n};",
        "vector<vector<int>> dice{{1, 2, 3}, {2, 2, 5}};",
        "let dice = vec![vec![1, 2, 3], vec![2, 2, 5]];",
    ];
    assert_all_read(&texts, None, ["", ""]);
}

#[test]
fn names_that_look_like_something_else() {
    let numbered = [
        "Die,a,b,c\n1,1,2,3\n2,2,2,5",
        "Nr;Seite 1;Seite 2;Seite 3\n1;1;2;3\n2;2;2;5",
        "1: 1 2 3\n2\t[2,2,5]",
        "Name 1 2 3\n1 1 2 3\n2 2 2 5",
    ];
    assert_all_read(&numbered, None, ["1", "2"]);
    assert_all_read(
        &[
            "주사위\t구성\n#1\t[1, 2, 3]\n#2\t[2, 2, 5]",
            "#1 1 2 3\n#2 2 2 5",
        ],
        None,
        ["#1", "#2"],
    );
    assert_all_read(
        &[
            "Die 1: d3\nDie 2: 1 d{2:2, 5}",
            "Die 1,1,2,3\nDie 2,2,2,5",
            "Die 1: 1 2 3\nDie 2 [2,2,5]",
        ],
        None,
        ["Die 1", "Die 2"],
    );
    assert_all_read(
        &["d3,1,2,3\nD2,2,2,5", "d3 1 2 3\nD2: 2 2 5"],
        None,
        ["d3", "D2"],
    );
    assert_all_read(
        &["c 1 2 3\nd 2 2 5", "c [1,2,3]\nd [2,2,5]"],
        None,
        ["c", "d"],
    );
    assert_all_read(&["a\tb,1,2,3\nc&nbsp;,2,2,5"], None, ["a\tb", "c&nbsp;"]);
    assert_all_read(
        &["Big Red 1d3 + 0\nOld 2 [2,2,5]"],
        None,
        ["Big Red", "Old 2"],
    );
    assert_all_read(&["S,1,2,3\nL,2,2,5"], None, ["S", "L"]);
    assert_all_read(
        &["W3;1;2;3\n2x4;2;2;5", "W3 1 2 3\n2x4: 2 2 5"],
        None,
        ["W3", "2x4"],
    );
    assert_all_read(&["=1+1,1,2,3\na|b,2,2,5"], None, ["=1+1", "a|b"]);
    assert_all_read(
        &["\"a, \"\"b\"\"\",1,2,3\n\u{1b}[31m<b>,2,2,5"],
        None,
        ["a, \"b\"", "\u{1b}[31m<b>"],
    );
    assert_eq!(
        read("\"a\nb\",1,2\n5\" (big),1,2", None).unwrap(),
        "a\nb=d2 5\" (big)=d2"
    );
}

#[test]
fn a_dash_without_a_space_is_a_sign() {
    assert_eq!(read("-1, 0\n- -1, 0", None).unwrap(), "=d{-1..0} =d{-1..0}");
}

#[test]
fn each_line_may_have_a_form_of_its_own() {
    let text = "Red,1,2\nGrün;1;2;3,0\nBig Blue  3 4\n#1\t[1, 2]\nOlive: d{1, 3:2}\n2-3-4\nFlat: 7";
    assert_eq!(
        read(text, None).unwrap(),
        "Red=d2 Grün=d3 Big Blue=d{3..4} #1=d2 Olive=d{1, 3:2} =d{2..4} Flat=d{7}"
    );
}

#[test]
fn cells_hold_any_notation() {
    let texts = [
        "max(d8,d6)",
        "max(d8, d6)",
        "{d6,d8}kh1",
        "1d8[fire]",
        "1d8 [cold iron] + 2",
        "12 (2d6 + 5)",
        "floor(8d6/2)",
        "d20+5>=15",
        "d20 = 20",
        "2W6",
        "3к6",
        "(d4)d6",
        "2*d6",
        "d6!",
        "4dF",
        "case(d20, 20: 2d6, 0)",
    ];
    let forms = [
        "A,@\nB,d4",
        "A,\"@\"\nB,d4",
        "A: @\nB: d4",
        "A @\nB d4",
        "Name\tHit\nA\t@\nB\td4",
        "Name,Hit\nA,@\nB,d4",
        "@\nd4",
        r#"{"A": "@", "B": "d4"}"#,
    ];
    for (text, form) in texts.into_iter().cartesian_product(forms) {
        let file = form.replace('@', text);
        let rolls = file_rolls(&file, &Layout::default()).map_err(|error| error.to_string());
        let read = rolls.map(|rolls| rolls.iter().map(Roll::to_string).collect_vec());
        assert_eq!(read, Ok(vec![text.to_owned(), "d4".to_owned()]), "{file}");
    }
}

#[test]
fn faces_in_a_list_are_not_known_by_their_layout() {
    let rolls = file_rolls("[\n [\n  1,\n  2\n ],\n \"2d4\"\n]", &Layout::default()).unwrap();
    assert_eq!((rolls[0].text(), rolls[1].text()), (None, Some("2d4")));
}

#[test]
fn utf16_is_read_by_its_mark() {
    let units = || "\u{feff}빨강\t1\t2\r\n".encode_utf16();
    assert_eq!(
        read(units().flat_map(u16::to_le_bytes).collect_vec(), None).unwrap(),
        "빨강=d2"
    );
    assert_eq!(
        read(units().flat_map(u16::to_be_bytes).collect_vec(), None).unwrap(),
        "빨강=d2"
    );
    assert_refused(
        read(
            units().skip(1).flat_map(u16::to_le_bytes).collect_vec(),
            None,
        ),
        "not a text file",
    );
}
