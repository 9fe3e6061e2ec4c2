//! `--plot` writes a whole picture, or nothing.

use std::fs;

use super::*;

fn plot(args: &str, input: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("plot.svg");
    answer_to(&format!("{args} --plot '{}'", file.display()), input);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    fs::read_to_string(file).unwrap()
}

fn has_text(svg: &str, text: &str) -> bool {
    svg.contains(&format!(">{text}<"))
}

#[test]
fn a_plot_has_a_title_axes_and_a_legend() {
    for (args, labels) in [
        ("dice show 3d6", ["Totals", "Total", "Chance", "Exactly"]),
        (
            "soup 0..500:25",
            ["Chances by AMOUNT", "AMOUNT", "Chance", "Score"],
        ),
        (
            "soup 300 --turns --left",
            ["Turn", "Left", "Chance", "A first"],
        ),
        (
            "new21 21 10..21 5..10",
            ["Within limit by MAX_PTS", "MAX_PTS", "STOP 10", "STOP 20"],
        ),
        (
            "new21 --stop 20 --draw d6 --bust 1",
            ["Final totals", "Total", "Chance", "Bust"],
        ),
        (
            "dice show d4 d6 --at-least",
            ["Chance of at least each total", "Total", "d4", "d6"],
        ),
        (
            "new21 --stop 1..9 --draw @d --for d=d6,d8 --get mean_turns",
            ["Mean turns by STOP", "STOP", "d6", "d8"],
        ),
        ("dice versus d6 d8", ["Chances", "Outcome", "Chance", "Win"]),
        (
            "dice pick d6 d8 --top 2",
            ["Best picks", "Pick", "Chance", "Loss"],
        ),
    ] {
        let svg = plot(args, "");
        for label in labels {
            assert!(has_text(&svg, label), "{args} lacks {label}");
        }
    }
}

#[test]
fn any_size_of_answer_makes_a_small_file() {
    for args in [
        "dice show 7",
        "dice show d20000",
        "dice show [-9000000000000000000,9000000000000000000]",
        "soup 5..5",
        "new21 0 1..3000 5",
        "new21 10^18 999999999999999990..10^18 10",
    ] {
        let svg = plot(args, "");
        assert!(
            svg.trim_end().ends_with("</svg>") && svg.len() < 200_000,
            "{args}"
        );
    }
}

#[test]
fn bars_far_apart_have_a_width() {
    assert!(!plot("dice show [1,2,1000]", "").contains(r#"width="0."#));
}

#[test]
fn dice_are_drawn_together_under_their_names() {
    for (args, input) in [
        ("3d6 2d10", ""),
        (
            "--batch -",
            "3d6
2d10",
        ),
        ("@die --for die=3d6,2d10", ""),
    ] {
        let svg = plot(&format!("dice show {args}"), input);
        assert!(has_text(&svg, "3d6") && has_text(&svg, "2d10"), "{args}");
        assert_eq!(svg.matches("<circle").count(), 16 + 19, "{args}");
    }
}

#[cfg(unix)]
#[test]
fn a_plot_goes_through_a_link_and_keeps_the_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (link, file) = (folder.path().join("link.svg"), folder.path().join("file"));
    let args = format!("dice show d6 --plot '{}'", link.display());
    let set_mode = |mode| fs::set_permissions(&file, fs::Permissions::from_mode(mode)).unwrap();
    symlink("file", &link).unwrap();
    answer(&args);
    set_mode(0o640);
    fs::write(&file, "old").unwrap();
    answer(&args);
    assert!(link.is_symlink() && fs::read_to_string(&file).unwrap().starts_with("<svg"));
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);

    set_mode(0o444);
    assert_refused(&args, "", "read-only");
    fs::remove_file(&file).unwrap();
    let fifo = std::process::Command::new("mkfifo").arg(&file).status();
    assert!(fifo.unwrap().success());
    assert_refused(&args, "", "no ordinary file");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn names_stay_text_in_a_plot() {
    let svg = plot("dice pairs --file -", r#"{"<b>": [1], "\u001b&": [2]}"#);
    assert!(svg.contains("&lt;b&gt;") && svg.contains(r"\u{1b}&amp;") && !svg.contains('\x1b'));
}

#[test]
fn a_refusal_leaves_the_old_plot() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("plot.svg");
    fs::write(&file, "old").unwrap();
    assert_refused(
        &format!("new21 21 17 10 --mod 5 --plot '{}'", file.display()),
        "",
        "modulus",
    );
    assert_eq!(fs::read_to_string(&file).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_refused(
        &format!("soup 1..9 --plot '{}/no/plot.svg'", folder.path().display()),
        "",
        "cannot write",
    );
    assert_refused(
        &format!("soup 50 --plot '{}/plot.png'", folder.path().display()),
        "",
        ".svg",
    );
}

#[test]
fn the_manuals_show_the_present_plots() {
    for (args, saved) in [
        (
            "new21 --stop 1..50 --draw d6 --bust 1",
            include_str!("../../pig.svg"),
        ),
        ("dice show 3d6 2d10 d20", include_str!("../../dice.svg")),
    ] {
        assert!(plot(args, "") == saved, "draw the plot of `{args}` again");
    }
}
