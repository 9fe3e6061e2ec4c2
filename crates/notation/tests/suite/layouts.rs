//! Tables that need a `Layout`: dice in columns, and columns that are not faces.

use oddsmith_notation::{By, Error, Layout};

use crate::{
    files::{assert_all_read, read, read_with},
    notation::assert_refused,
};

fn with_faces(text: &str, by: Option<By>, faces: &str) -> Result<String, Error> {
    let faces = Some(faces.to_owned());
    read_with(text, &Layout { by, faces })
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
            "4",
        ),
        ("Arm;Kind;To hit\nRed;axe;d3\nBlue;bow;[2,2,5]", "3"),
        (
            "| Arm | Cost | Hit |\n|-|-|-|\n| Red | 3 | d3 |\n| Blue | 1 | [2,2,5] |",
            "3",
        ),
        ("Name,A,B,C,W\nRed,1,2,3,40\nBlue,2,2,5,35", "2..4"),
        ("Name,1,2,3,1,2\nRed,1,2,3,0,0\nBlue,2,2,5,0,1", "2..4"),
        (",name,f1,f2,f3\n0,Red,1,2,3\n1,Blue,2,2,5", "3..5"),
        ("Kind,Arm,Hit\naxe,Red,d3\naxe,Blue,[2,2,5]", "3"),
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
    assert_refused(with_faces(text, None, "D"), "`Name` `A` `Cost` `B` `C`");
    assert_refused(with_faces(text, None, "0..2"), "columns 1 to 5");
    assert_refused(with_faces(text, None, "1..2"), "`Red` is not a face");
    assert_refused(with_faces("[[1], [2]]", None, "1"), "no columns");
}
