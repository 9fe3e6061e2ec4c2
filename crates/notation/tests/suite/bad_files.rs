//! Files that are wrong, damaged, or have two readings.

use oddsmith_notation::{Batch, By, Layout, file_rolls};

use crate::{files::read, notation::assert_refused, oracle::damaged};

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
        ("Red 1 x 3\n\nBlue 1 2 3", "`x` is not a face"),
        ("Die 1 d6\nDie 2 d8", "end the name with a colon"),
        ("Boss d8\nPlayer 1 2d6", "end the name with a colon"),
        ("Player 1 - d6\nPlayer 2 - d6", "end the name with a colon"),
        ("Die 1 1 2 3\nDie 2 2 2 5", "colon"),
        ("Red 1,2,3\nBlue 2,2,5", "part of the name"),
        ("Red,1,2\nDie,3,4\nBlue,5,6", "dice stand above"),
        (
            "Die,Face 1,Face 2,Total\nRed,1,2,3",
            "cell 4: this column's heading is unlike",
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
                errors.extend([
                    line.rolls().err(),
                    line.fields().and_then(|own| own.finish()).err(),
                ]);
            }
        }
        for error in errors.into_iter().flatten() {
            let message = error.to_string().replace('\n', "");
            assert!(!message.contains(char::is_control), "{text:?}");
        }
    }
}
