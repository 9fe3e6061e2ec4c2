//! Sweeps and batches.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use super::*;

#[test]
fn a_sweep_has_one_row_for_each_value() {
    assert_eq!(answer("soup 50..110:50 --format plain"), "0.625\n0.71875\n");
    assert_eq!(
        answer("new21 1..2 1 2..4:2 --format csv"),
        "limit,max_pts,at_most,above,bust,mean_turns\n\
         1,2,0.5,0.5,0,1\n1,4,0.25,0.75,0,1\n2,2,1,0,0,1\n2,4,0.5,0.5,0,1\n"
    );
}

#[test]
fn a_sweep_on_pig_shows_where_to_hold() {
    let table = answer("new21 --stop 1..40 --draw d6 --bust 1");
    assert_eq!(table.lines().filter(|line| line.contains('%')).count(), 40);
    assert!(
        table.ends_with("Mean score is highest, 8.1417949, at STOP 20 and at STOP 21.\n"),
        "{table}"
    );
}

#[test]
fn a_batch_is_read_however_it_was_saved() {
    let lines = "6 1 10\n\n# named\nmaxPts = 10, n = 5, k = 1\n  10,1,10";
    let utf16 = format!("\u{feff}{lines}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for file in [
        lines.into(),
        lines.replace('\n', "\r\n").into_bytes(),
        lines.replace('\n', "\r").into_bytes(),
        format!("\u{feff}{lines}\n\n").into_bytes(),
        utf16,
    ] {
        assert_eq!(
            answer_to("new21 --batch - --format plain", file),
            "0.6\n0.5\n1\n"
        );
    }
}

#[test]
fn a_batch_may_have_a_header_or_one_argument_a_line() {
    for lines in [
        "maxPts,n,k\n10,6,1\n10,5,1\n,,\n",
        "sep=;\n6;1;10\n5;1;10",
        "6\n1\n10\n5\n1\n10",
    ] {
        assert_eq!(
            answer_to("new21 --batch - --format plain", lines),
            "0.6\n0.5\n"
        );
    }
    assert_eq!(
        answer_to("new21 --limit 6 --batch - --format plain", "1\n10"),
        "0.6\n"
    );
    assert_refused("new21 --batch -", "1\n21 17 10", "line 1");
}

#[test]
fn lines_that_leave_a_default_out_share_the_table() {
    let csv = answer_to("soup --batch - --get score --format csv", "50\n1 0");
    assert_eq!(csv, "amount,amount_b,score\n50,50,0.625\n1,0,0\n");
}

#[test]
fn the_answers_of_all_workers_come_in_order() {
    let expected: String = (1..=5000).map(|total| format!("{total}\n")).collect();
    assert_eq!(
        answer("new21 --stop 1..5000 --draw 1 --format plain"),
        expected
    );
}

#[test]
fn a_numbered_line_is_no_remark() {
    assert_refused("new21 --batch -", "6 1 10\n#2 21 17 10", "line 2");
}

#[test]
fn a_large_mean_keeps_its_units() {
    let table = answer("new21 --stop 1e7..10000001 --draw d6");
    assert!(
        table.contains("10000001.7") && table.contains("10000002.7"),
        "{table}"
    );
}

#[test]
fn a_line_gives_what_the_arguments_leave_open() {
    for (args, lines, headlines) in [
        ("soup", "50\nn = 100\n1 0", "0.625\n0.71875\n0\n"),
        ("new21 --stop 1 --draw d10", "6\nlimit = 5", "0.6\n0.5\n"),
        ("new21 --draw d10", "6 1", "0.6\n"),
        ("new21 --draw d10", "1", "5.5\n"),
        ("new21", "draw,stop\nd10,1\n2d6,1", "5.5\n7\n"),
        ("soup", "a,b,drain_a,drain_b\n2,1,d2,1", "0.25\n"),
        (
            "dice pick",
            &format!("{FOUR_DICE}\n[[1],[2]]"),
            "[1, 4]\n[2]\n",
        ),
        ("dice versus", "[[2],[1,3]]", "0.5\n"),
        ("dice show", "d6\n2d6 + 1", "3.5\n8\n"),
    ] {
        assert_eq!(
            answer_to(&format!("{args} --batch - --format plain"), lines),
            headlines,
            "{args}"
        );
    }
}

#[test]
fn a_bad_line_is_named_before_anything_is_printed() {
    for (args, lines, cause) in [
        ("new21", "21 17 10\n\n21 x 10", "line 3"),
        ("new21", "21 17 10\n21 17 0", "line 2"),
        ("new21", "21 17 10\n17 10", "line 2"),
        ("new21", "21 17 10 4", "too many"),
        ("new21", "n = 21, k = 17, maxPts = 10, q = 1", "`q`"),
        ("new21 --draw d6", "21 17\n17", "line 2"),
        ("new21 --mod 5", "1 1 4\n1 1 5\n1 1 x", "line 3"),
        ("soup 1..5", "50", "range"),
        ("soup --until 0.9", "50", "line 1"),
        ("soup", "\n\n", "no question"),
        ("dice pick", "[[1],[2]]\n[[1],[2],[3]]", "line 2"),
    ] {
        assert_refused(&format!("{args} --batch -"), lines, cause);
    }
    assert_refused("soup --batch -", "1".repeat(9 << 20), "8 MiB");
    assert_refused("new21 21 17 0..5", "", "MAX_PTS 0");
}

/// The hard lines keep two workers busy for so long that the others are read ahead.
#[test]
fn a_long_batch_is_answered_or_refused_like_a_short_one() {
    let args = "dice pick --batch - --top 1000 --time-limit 1.1 --format json";
    let lines = format!("d4, d6\n{0}\n{0}\nd8, d6\nd6, d8\n", hard_dice());
    let printed = text(tool::run(args, lines.as_bytes()).stdout);
    let line_of =
        |answer| serde_json::from_str::<Value>(answer).unwrap()["question"]["line"].take();
    assert_eq!(
        printed.lines().map(line_of).collect::<Vec<_>>(),
        [1, 2, 3, 4, 5]
    );
    assert_refused(args, lines + "d6, x", "line 6");
}

#[test]
fn earlier_answers_stay_when_a_later_question_is_refused() {
    let output = tool::run("new21 1 1 4..6 --mod 5 --format plain", b"");
    assert_eq!(
        (output.status.code(), text(output.stdout).as_str()),
        (Some(2), "4\n")
    );
    assert!(text(output.stderr).contains("MAX_PTS 5"));
}

#[test]
fn a_closed_pipe_is_no_error() {
    for args in ["new21 9 9 1..9000", "dice show d9000 --all"] {
        let mut child = tool::command(args)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        BufReader::new(child.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), text(output.stderr).as_str()),
            (Some(0), "")
        );
    }
}

#[test]
fn a_batch_of_too_many_lines_is_refused() {
    let args = "soup --batch - --serve @a,1 --for a=1..1000";
    assert_refused(args, "1\n".repeat(10_001), "10000000 questions");
}

#[test]
fn the_answers_of_many_chunks_come_whole_and_in_order() {
    let lines: String = (0..3000).map(|n| format!("{n} 1 1\n")).collect();
    let printed = answer_to("new21 --batch - --format json", lines);
    assert_eq!(printed.lines().count(), 3000);
    for (n, line) in printed.lines().enumerate() {
        assert!(line.starts_with(&format!(r#"{{"question":{{"limit":{n},"#)));
    }
}

#[test]
fn a_header_says_which_side_is_mine() {
    for lines in [
        "die,against\nd8,d6",
        "against,die\nd6,d8",
        "Opponent;Hero\nd6;d8",
        "against die\nd6 d8",
        "against = d6, die = d8",
        "c,d\nd8,d6",
    ] {
        let printed = answer_to("dice versus --batch - --exact --format json", lines);
        let fields: Value = serde_json::from_str(&printed).unwrap();
        assert_eq!(fields["win"]["exact"], "9/16", "{lines}");
        assert_eq!(fields["question"]["die"], "d8", "{lines}");
        assert_eq!(fields["question"]["against"], "d6", "{lines}");
    }
}

#[test]
fn a_heading_that_does_not_belong_is_named() {
    for (args, lines, cause) in [
        (
            "risk",
            "defender,attacker\n10,5",
            "give: attackers, defenders",
        ),
        ("risk", "defenders,attacker\n10,5", "attackers is missing"),
        (
            "risk",
            "attackers,defenders,luck\n10,5,1",
            "attackers, defenders, attack_dice, defend_dice",
        ),
        (
            "risk",
            "defenders,attack_dice\n10,2",
            "attackers is missing",
        ),
        ("duel 5 d6", "hp_b,damage_b,first\n5,d6,a", "`first`"),
        ("blackjack", "up,hit_soft_17\n6,1", "is an option"),
    ] {
        assert_refused(&format!("{args} --batch -"), lines, cause);
    }
}
