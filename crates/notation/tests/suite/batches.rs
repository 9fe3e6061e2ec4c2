//! Batches, as people and programs write them.

use itertools::Itertools;
use oddsmith_notation::{Batch, Error, dice, whole};

use crate::notation::assert_refused;

/// Each question's n, k and maxPts.
fn games(bytes: impl AsRef<[u8]>) -> Result<Vec<Vec<u64>>, Error> {
    let mut batch = Batch::new(bytes)?;
    batch.needs(3)?;
    let game = |index| {
        let mut fields = batch.line(index).fields()?;
        let taken =
            ["n", "k", "max_pts"].map(|name| fields.named(&[name]).or_else(|| fields.unnamed()));
        let wholes = taken
            .iter()
            .flatten()
            .map(|field| whole(field.text()))
            .try_collect()?;
        fields.finish().map(|()| wholes)
    };
    (0..batch.len()).map(game).collect()
}

#[test]
fn every_form_gives_the_same_questions() {
    let texts = [
        "21 17 10\n6 1 10",
        "# 2 games\n21,17,10,,\n,,\n// then\n6;1;10 # short\n",
        "n,k,maxPts\n21,17,10\n6,1,10\n,,\n",
        "\"Max Pts\",\"K\",\"N\"\n\"10\",\"17\",\"21\"\n10,1,6",
        "Games for round 3,,\nExported: 2024-01-05\n\nk,n,maxPts\n17,21,10\n1,6,10",
        "sep=;\nn;k;maxPts\n21.0;17;10\n6;1;10",
        "- 21 17 10\n  * 6, 1, 10",
        "Round three,,\n,,\n21,17,10\n6,1,10",
        "sep=|\n21|17|10\n6|1|10",
        "\tn\tk\tmaxPts\n\t21\t17\t10\n\t6\t1\t10",
        ",n,k,maxPts\n,21,17,10\n,6,1,10",
        "n  k  maxPts\n21 17 10\n6  1  10",
        "| n | k | maxPts |\n|---|---|---|\n| 21 | 17 | 10 |\n| 6 | 1 | 10 |",
        "21\n17\n10\n\n6\n1\n10\n",
        "n =\n21\nk =\n17\nmaxPts =\n10\nn = 6\nk = 1\nmaxPts = 10",
        "Input: n = 21, k = 17, maxPts = 10^1\n{\"k\": 1, \"n\": 6, \"maxPts\": 10}",
        "n: 21, k: 17, maxPts: 10\n(6, 1, 2 * 5)",
        "\"21,17,10\"\n\"6,1,10\"",
    ];
    for (text, end) in texts.iter().cartesian_product(["\n", "\r\n", "\r"]) {
        let text = format!("\u{feff}{}", text.replace('\n', end));
        let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
        for bytes in [text.as_bytes(), &utf16] {
            let read = games(bytes).map_err(|error| error.to_string());
            assert_eq!(read, Ok(vec![vec![21, 17, 10], vec![6, 1, 10]]), "{text:?}");
        }
    }
}

#[test]
fn no_row_is_dropped() {
    for (text, words) in [
        ("#N/A,9,5\n4,2,6", "#N/A"),
        ("4,2,6\n#DIV/0!,9,5", "#DIV/0!"),
        ("n,k,maxPts\n#REF!,#REF!,#REF!\n4,2,6", "#REF!"),
        ("#2 21 17 10", "#2"),
        ("n,k,maxPts\nx,y,z\n4,2,6", "found `x`"),
        ("x 17 10\nn k maxPts\n4 2 6", "found `x`"),
        ("n,k\n21,17,10", "no name for this"),
        ("n,k,maxPts,answer\n21,17,10,1", "`answer` is unknown"),
        ("[\n  {\"n\": 1}\n]", "JSON Lines"),
        ("k,n,maxPts\n1,000,3", "thousands"),
        ("21 17 10 4", "too many"),
        ("21\n17\n10\n6", "from line 4"),
        ("n,k,maxPts\n,,\n# none", "no question"),
    ] {
        assert_refused(games(text), words);
    }
}

/// The texts of each line's values.
fn texts(batch: &Batch, names: &[&str]) -> Result<Vec<String>, Error> {
    let line = |index| {
        let mut fields = batch.line(index).fields()?;
        let taken = std::iter::from_fn(|| fields.named(names).or_else(|| fields.unnamed()));
        Ok(taken.map(|field| field.text()).join("|"))
    };
    (0..batch.len()).map(line).collect()
}

#[test]
fn a_comma_between_semicolons_or_tabs_may_be_a_decimal_one() {
    let read = |text: &str| texts(&Batch::new(text)?, &["n", "p"]);
    for form in ["n;p\n7;@", "7;@", "n\tp\n7\t@", "n = 7; p = @"] {
        let with = |cell| read(&form.replace('@', cell));
        assert_refused(with("0,1"), "`0.1` is one number, and `\"0, 1\"` is a list");
        assert_refused(with("\"4,0\""), "`4.0`");
        assert_refused(with("54,5%"), "`54.5%`");
        assert_eq!(with("0.1").unwrap(), ["7|0.1"]);
        assert_eq!(with("\"0, 1\"").unwrap(), ["7|0, 1"]);
    }
    assert_eq!(read("n;p\n7;1,2,3").unwrap(), ["7|1,2,3"]);
    let rolls = Batch::new("name;die\nRed;4,5").unwrap().line(0).rolls();
    assert_refused(rolls, "two readings");
}

#[test]
fn words_that_are_values_are_no_header() {
    for (text, expected) in [
        ("up\nA\n2\n3", "A 2 3"),
        ("up\nA\nk", "A k"),
        ("K\n2\n3", "K 2 3"),
        ("A K\n2 3", "A|K 2|3"),
        ("A short test\n\nup\nA", "A"),
    ] {
        let batch = Batch::with_words(text, &["A", "K"]).unwrap();
        assert_eq!(texts(&batch, &["up"]).unwrap().join(" "), expected);
    }
    assert_eq!(Batch::new("K\n2\n3").unwrap().len(), 2);
}

#[test]
fn a_field_may_be_a_chance_or_a_die() {
    let batch = Batch::new("\n30 2d6 + 3, d{1, 2} p=54% \"1,2\"").unwrap();
    let mut fields = batch.line(0).fields().unwrap();
    assert_eq!(fields.named(&["p"]).unwrap().text(), "54%");
    let texts = std::iter::from_fn(|| fields.unnamed()).map(|field| field.text());
    assert_eq!(texts.collect_vec(), ["30", "2d6 + 3", "d{1, 2}", "1,2"]);
    assert_eq!(batch.line(0).number(), 2);
}

#[test]
fn a_line_may_hold_dice() {
    let first = |text| Batch::new(text)?.line(0).dice();
    for text in [
        "[[1,2],[3,4]],,",
        "dice\n\"[[1,2],[3,4]]\"",
        "id,dice\n7,[[1,2],[3,4]]",
        "a;b\nd2;[3,4]",
        "Match,Attack,Defence\nFinal,d2,d2+2",
        "d2, d2+2 // close",
    ] {
        assert_eq!(first(text), dice("d2 d2+2"), "{text}");
    }
    assert_refused(first("a,b\nAxe: d2,d4"), "may not hold a die");
    assert_refused(first("a,b,cost\nd2,d4,3"), "column may not hold a die");
}

#[test]
fn rolls_keep_their_names_and_their_text() {
    for (text, expected) in [
        ("2,4,9", "=2,4,9"),
        ("- 3d6", "=3d6"),
        ("-3d6", "=-3d6"),
        ("- Sword: 3d6", "Sword=3d6"),
        ("Red: 2, 4, 9", "Red=2, 4, 9"),
        (
            "Sword: 2d6, d10! ; Big axe: d{1:2, 3}",
            "Sword=2d6 =d10! Big axe=d{1:2, 3}",
        ),
        (
            "{d6,d8}kh1+2, 2W6 max(d4, d6) # note: close",
            "={d6,d8}kh1+2 =2W6 =max(d4, d6)",
        ),
        ("name,die\nSword,2d6!", "Sword=2d6!"),
        ("die,name\n2d6,Sword", "Sword=2d6"),
        ("Sword,Axe\n2d6,d12", "Sword=2d6 Axe=d12"),
    ] {
        let rolls = Batch::new(text).unwrap().line(0).rolls().unwrap();
        let mut shown = rolls
            .iter()
            .map(|roll| format!("{}={roll}", roll.name().unwrap_or_default()));
        assert_eq!(shown.join(" "), expected);
    }
}
