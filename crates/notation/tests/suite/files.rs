//! Dice files, as people and programs write them.

use itertools::Itertools;
use oddsmith_notation::{Batch, By, Error, Fields, Layout, Roll, file_rolls};

use crate::{notation::assert_refused, oracle::damaged};

/// The dice as `name=notation`.
fn read(bytes: impl AsRef<[u8]>, by: Option<By>) -> Result<String, Error> {
    read_with(bytes, &Layout { by, faces: None })
}

fn read_with(bytes: impl AsRef<[u8]>, layout: &Layout) -> Result<String, Error> {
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
fn assert_all_read(texts: &[&str], by: Option<By>, [first, second]: [&str; 2]) {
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
fn dice_in_columns() {
    let named = [
        "Red,Blue\n1,2\n2,2\n3,5",
        "Playtest 3,\nRed,Blue\n1,2\n2,2\n3,5",
        "Red Blue\n1 2\n2 2\n3 5",
        "Face,Red,Blue\n1,1,2\n2,2,2\n3,3,5",
        "No.,Red,Blue\n1,1,2\n2,2,2\n3,3,5",
        "Die,Red,Blue\nFace 1,1,2\nFace 2,2,2\nFace 3,3,5",
    ];
    assert_all_read(&named, Some(By::Columns), ["Red", "Blue"]);
    for text in named {
        assert_refused(read(text, None), "--by rows or --by columns");
    }
    assert_all_read(&["1,2\n2,2\n3,5"], Some(By::Columns), ["", ""]);
    assert_all_read(&["a,b,c\n1,2,3\n2,2,5"], Some(By::Rows), ["", ""]);
    assert_eq!(
        read("d2,d3\n1,1\n2,2\n,3", Some(By::Columns)).unwrap(),
        "d2=d2 d3=d3"
    );
    assert_refused(read("a,b\n1,1\n2\n3,3", Some(By::Columns)), "empty");
}

#[test]
fn each_line_may_have_a_form_of_its_own() {
    let text = "Red,1,2\nGrün;1;2;3,0\nBig Blue  3 4\n#1\t[1, 2]\nOlive: d{1, 3:2}\n2-3-4\nFlat: 7";
    assert_eq!(
        read(text, None).unwrap(),
        "Red=d2 Grün=d3 Big Blue=d{3..4} #1=d2 Olive=d{1, 3:2} =d{2..4} Flat=d{7}"
    );
}

fn with_faces(text: &str, by: Option<By>, faces: &str) -> Result<String, Error> {
    let faces = Some(faces.to_owned());
    read_with(text, &Layout { by, faces })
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
fn a_refusal_suggests_the_faces_that_read_the_file() {
    for (text, faces) in [
        ("Name,A,B,C,Cost\nRed,1,2,3,40\nBlue,2,2,5,35", "2..4"),
        (",Name,A,B,C,Cost\n,Red,1,2,3,40\n,Blue,2,2,5,35", "3..5"),
        (
            "Hero,s_1,s_2,s_3,g_1,g_2\nRed,1,2,3,0,0\nBlue,2,2,5,0,1",
            "2..4",
        ),
        ("Id,Hero,Top,Left,Right\nx,Red,1,2,3\ny,Blue,2,2,5", "3..5"),
        (
            "Arm,Kind,Cost,Damage\nRed,axe,3,1D3\nBlue,bow,1,d{2:2, 5}",
            "Damage",
        ),
        ("Arm;Kind;To hit\nRed;axe;d3\nBlue;bow;[2,2,5]", "3"),
        (
            "| Arm | Cost | Hit |\n|-|-|-|\n| Red | 3 | d3 |\n| Blue | 1 | [2,2,5] |",
            "Hit",
        ),
        ("Name,A,B,C,W\nRed,1,2,3,40\nBlue,2,2,5,35", "2..4"),
        ("Name,1,2,3,1,2\nRed,1,2,3,0,0\nBlue,2,2,5,0,1", "2..4"),
        (",name,f1,f2,f3\n0,Red,1,2,3\n1,Blue,2,2,5", "3..5"),
        ("Kind,Arm,Hit\naxe,Red,d3\naxe,Blue,[2,2,5]", "Hit"),
        ("Red,axe,1,2,3\nBlue,bow,2,2,5", "3..5"),
    ] {
        assert_refused(read(text, None), &format!("choose with --faces {faces}"));
        let dice = with_faces(text, None, faces).unwrap();
        let dice = dice.replace("x=", "Red=").replace("y=", "Blue=");
        assert_eq!(dice, "Red=d3 Blue=d{2:2, 5}", "{text}");
    }
}

#[test]
fn faces_are_named_by_heading_or_by_number() {
    let text = "Name,A,Cost,B,C\nRed,1,9,2,3\nBlue,2,9,2,5";
    for faces in ["a,b,c", "2, 4..5", "B..C,A,2"] {
        assert_eq!(
            with_faces(text, None, faces).unwrap(),
            "Red=d3 Blue=d{2:2, 5}"
        );
    }
    assert_eq!(with_faces(text, Some(By::Columns), "A").unwrap(), "A=d2");
    assert_refused(with_faces(text, None, "D"), "Name, A, Cost, B, C");
    assert_refused(with_faces(text, None, "0..2"), "columns 1 to 5");
    assert_refused(with_faces(text, None, "1..2"), "`Red` is not a face");
    assert_refused(with_faces("[[1], [2]]", None, "1"), "no columns");
}

#[test]
fn faces_in_a_list_are_not_known_by_their_layout() {
    let rolls = file_rolls("[\n [\n  1,\n  2\n ],\n \"2d4\"\n]", &Layout::default()).unwrap();
    assert_eq!((rolls[0].text(), rolls[1].text()), (None, Some("2d4")));
}

#[test]
fn damaged_files_and_batches_get_an_answer_or_a_printable_error() {
    let samples = [
        "Title 3,,\n\nName,A,B,Cost\n\"a,\"\"b\",1,2,d6\nBlue,3,4,[1, 2] // x\n",
        "sep=;\nNr;Seite 1;Seite 2\n1;1,0;2\n2;3;4",
        "| Die | 1 | 2 |\n|--|--|--|\n| Red | 1 | 2 |",
        "Die  Face 1  Face 2\n\"Big Red\" 1 2\nd4 1 2\nDie 3 [1, 2]\nA = 2-3-4\nB: max(d4, d6)",
        "\tn\tk\n\t21\t17\nn =\n5\nInput: {\"n\": 1e1 + 2, k: (3)}",
    ];
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(1000, |rounds| rounds.parse().unwrap());
    let mut rng = fastrand::Rng::with_seed(5);
    for sample in samples.iter().cycle().take(rounds) {
        let text = (0..rng.u8(1..4)).fold(sample.to_string(), |text, _| damaged(&mut rng, &text));
        let layout = Layout {
            by: [None, Some(By::Rows), Some(By::Columns)][rng.usize(..3)],
            faces: rng
                .bool()
                .then(|| ["2..3", "Cost", "1"][rng.usize(..3)].into()),
        };
        let mut errors = vec![file_rolls(&text, &layout).err()];
        if let Ok(mut batch) = Batch::new(&text) {
            errors.push(batch.needs(2).err());
            for line in (0..batch.len()).map(|index| batch.line(index)) {
                let first =
                    |mut fields: Fields<'_>| fields.unnamed().map(|own| own.whole()).transpose();
                errors.extend([line.rolls().err(), line.fields().and_then(first).err()]);
            }
        }
        for error in errors.into_iter().flatten() {
            let message = error.to_string().replace('\n', "");
            assert!(!message.contains(char::is_control), "{text:?}");
        }
    }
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

#[test]
fn nothing_is_guessed_or_dropped() {
    for (text, words) in [
        ("", "no dice"),
        ("Die,Face 1\n", "no dice"),
        (
            "Red,1,2,3\r\nBlue,1,2,x",
            "line 2, cell 4: `x` is not a face",
        ),
        ("Red,1,2,x\nBlue,1,2,3", "line 1, cell 4"),
        ("Red 1 2 x\nBlue 1 2 3", "`x` is not a face"),
        ("Red 1 2 3\nBlue 1 2 x", "line 2, cell 4"),
        ("Red,1,,3\nBlue,1,2,3", "line 1, cell 3: this cell is empty"),
        ("Red,1,2\nBlue\n", "no faces"),
        ("Red;1,5;2", "`1,5` is not a face"),
        ("Red;1,000;2", "`1,000` is not a face"),
        ("Red;1.000;2", "may mean"),
        ("Red: d6!\nBlue: d6", "exploding"),
        ("Red: 5d6>=4\nBlue: d6", "two readings"),
        ("Red,1 2 x\nBlue,1 2 3", "`x` is not a face"),
        ("Red,Blue,Olive\n1,2,\n3,4,", "--by rows or --by columns"),
        ("Playtest 3\nRed 1 2 3", "title or a die"),
        (r#"{"Red": [], "Blue": [1]}"#, "at least one face"),
        (r#"[{"name": "Red", "sides": 6}]"#, "in brackets"),
        ("NaN,2,3\n1,2,3", "mistyped face"),
        ("Red: 1-6", "range or two faces"),
        ("Saved 2024-01-05\nRed,1,2", "date"),
        ("2\n1 2 3\n4 5 6", "number of dice"),
        ("2 3\n1 2 3\n4 5 6", "number of dice"),
        ("Sword: 2d\nAxe: d12", "line 1"),
        ("Sword: 2V6\nAxe: d12", "line 1"),
        ("Sword dd6\nAxe d12", "line 1"),
        ("Sword,2s6+1\nAxe,d12", "line 1"),
        ("Red,#REF!,#N/A\nBlue,1,2", "`#REF!` is not a face"),
        ("Name,Sides\nRed,6\nBlue,8", "number of faces"),
        (
            r#"{"Red": {"1": 2, "6": 1}, "Blue": {"3": 1}}"#,
            "number of faces",
        ),
        (r#"{"n": 2, "dice": [[1, 2], [3, 4]]}"#, "number of faces"),
        (
            r#"{"dice": [[1, 2], [3, 4]], "result": [2]}"#,
            "only the list",
        ),
        ("Red: [1,000, 2,000]", "thousands"),
        ("d6,d8", "a line of its own"),
        ("Player 1 d6\nPlayer 2 d6", "end the name with a colon"),
        ("Die 1 d6\nDie 2 d8", "end the name with a colon"),
        ("Boss d8\nPlayer 1 2d6", "end the name with a colon"),
        ("Player 1 - d6\nPlayer 2 - d6", "end the name with a colon"),
        ("Die 1 1 2 3\nDie 2 2 2 5", "colon"),
        ("Red 1,2,3\nBlue 2,2,5", "part of the name"),
        ("Red,1,2\nDie,3,4\nBlue,5,6", "dice stand above"),
        (
            "Die,Face 1,Face 2,Total\nRed,1,2,3",
            "`Face 1` and `Total` are unlike",
        ),
        ("Red 1, 2, 3\nBlue 5, 2, 2", "part of the name"),
        (
            "Dice Count: 2\nRed: 1 2 3 4\nBlue: 2 2 3 3",
            "number of dice",
        ),
        ("Faces: 4\n\n1,2,3,4\n2,2,3,3", "number of dice"),
        ("Count: 2\nRed: d4\nBlue: [2,2,3,3]", "number of dice"),
        ("Red,1,2,3\nBlue,2,2,5\nCount,2", "number of dice"),
        ("Faces: 4\n[1,2,3,4]\nBlue 2-2-3-3", "number of dice"),
        ("Flat: 7\nSides: 6\nRed: d6", "number of dice"),
        ("#N/A,,\nDie,A,B\nBlue,3,4", "dice stand above"),
        ("Fireball: 8d6 // 2\nAxe: d12", "found `/`"),
        ("#N/A,1,2\nBlue,1,2", "`#N/A` is not a face"),
        ("Red,1,2\n#DIV/0!,1,2", "`#DIV/0!` is not a face"),
        ("Red,1,000,2\nBlue,1,2", "thousands"),
        ("Name,Cost\nFox,40\nOwl,35", "number of faces"),
        ("Red,1,2\nBlue,3,4\nTotal,4,6", "sum up"),
        ("[[1, 2],\n [3, null]]", "line 2, column 6"),
        ("[[1, 2]]\n[[3, 4]]", "line 2"),
        ("{\"Red\": [1, 2], \"Blue\": [3", "the text ends"),
    ] {
        assert_refused(read(text, None), words);
    }
}
