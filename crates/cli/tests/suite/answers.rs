//! Each command gives the library's answer, under the names that the manual promises.

use serde_json::json;

use super::*;

#[test]
fn plain_is_what_a_judge_prints() {
    for (args, headline) in [
        ("soup 50", "0.625"),
        ("soup 100 --exact", "23/32"),
        ("soup 50 --mod 998244353", "374341633"),
        ("soup --until 0.99999", "4451"),
        ("new21 6 1 10", "0.6"),
        ("new21 3 10 4", "0"),
        ("new21 --limit 6 --stop 1 --draw d10", "0.6"),
        (&format!("dice pick {FOUR_DICE}"), "[1, 4]"),
        ("dice pick d4 d6 d8 --take 1", "[3]"),
        ("dice versus d6 3 --exact", "1/2"),
        ("dice versus -d2 -2 --exact", "1/2"),
        ("dice show 3d6+2", "12.5"),
    ] {
        assert_eq!(
            answer(&format!("{args} --format plain")),
            format!("{headline}\n"),
            "{args}"
        );
    }
}

#[test]
fn a_number_has_every_form_that_was_asked_for() {
    let expected = json!({"value": 0.625, "decimal": "0.625", "complement": "0.375", "exact": "5/8", "mod": 5});
    assert_eq!(json("soup 50 --exact --mod 7")["score"], expected);
    assert_eq!(
        json("--exact dice show 7")["mean"],
        json!({"value": 7.0, "decimal": "7", "exact": "7"})
    );
}

#[test]
fn a_tail_beyond_a_double_is_shown() {
    assert!(answer("soup 1000000000").contains("1 - 2.4893564e-889331"));
    let tie = &json("soup 10^9")["tie"];
    assert_eq!(tie["value"], 0.0);
    assert!(tie["decimal"].as_str().unwrap().starts_with("8.84445503"));
}

#[test]
fn soup_has_its_tables() {
    let series = json("soup 2 --serve 1,0:60% --serve 0,1 --turns --left --exact");
    assert_eq!(series["mean_turns"]["exact"], "62/25");
    assert_eq!(series["turns"][0]["turn"], 2);
    assert_eq!(series["turns"][0]["a_first"]["exact"], "9/25");
    assert_eq!(series["left"][1]["left"], 2);
    assert_eq!(series["left"][1]["a"]["exact"], "4/25");
    assert_eq!(
        json("soup 1 --drain-a 'd{0,1}' --drain-b 'd{0,1}' --exact")["tie"]["exact"],
        "1/3"
    );
}

#[test]
fn new21_shows_totals_on_request_or_without_a_limit() {
    assert!(json("new21 21 17 10").get("totals").is_none());
    assert_eq!(json("new21 21 17 10 --totals")["totals"][0]["total"], 17);
    let pig = json("new21 --stop 20 --draw d6 --bust 1 --turns");
    assert!(pig.get("at_most").is_none());
    assert_eq!(pig["totals"].as_array().unwrap().len(), 6);
    assert!(
        pig["mean_score"]["decimal"]
            .as_str()
            .unwrap()
            .starts_with("8.14179")
    );
    assert_eq!(pig["turns"][0]["turn"], 1);
}

#[test]
fn a_cut_table_says_what_remains() {
    let args = "new21 --stop 1 --draw 'd{0,1}' --turns";
    let remaining = json(args)["remaining"]["value"].as_f64().unwrap();
    assert!(0.0 < remaining && remaining < 1e-12);
    assert!(answer(args).contains("Later turns"));
}

#[test]
fn picks_have_positions_counts_and_chances() {
    let ranking = json(&format!("dice pick {FOUR_DICE} --top 2 --exact"));
    assert_eq!(ranking["proven"], true);
    assert_eq!(ranking["picks"][1]["dice"], json!([1, 2]));
    assert_eq!(ranking["picks"][0]["wins"], "616");
    assert_eq!(ranking["picks"][0]["win"]["exact"], "77/162");
}

#[test]
fn names_come_from_the_file() {
    let shown = answer_to("dice pick --file -", "Red,1,2,3\r\nBlue,2,3,4\r\n");
    assert!(
        shown
            .lines()
            .any(|line| line.starts_with("  Blue ") && line.contains("66.667%")),
        "{shown}"
    );
}

#[test]
fn pairs_name_a_cycle() {
    let efron = "dice pairs [[0,0,4,4,4,4],[3,3,3,3,3,3],[2,2,2,2,6,6],[1,1,1,5,5,5]]";
    assert_eq!(json(efron)["pairs"].as_array().unwrap().len(), 12);
    assert!(answer(efron).contains("nontransitive"));
    assert_eq!(json("dice pairs d4 d6 d8")["cycle"], json!([]));
}

#[test]
fn an_unproven_pick_says_so_in_every_format() {
    let dice = hard_dice();
    for (format, mark) in FORMATS.into_iter().zip([
        "Unproven",
        "Unproven",
        "\"proven\":false",
        "false",
        "Unproven",
    ]) {
        let output = tool::run(
            &format!("dice pick '{dice}' --top 50 --time-limit 0 --format {format}"),
            b"",
        );
        assert_eq!(output.status.code(), Some(3));
        assert!(text(output.stdout).contains(mark), "{format}");
    }
}
