//! Comparisons, modifiers and endless dice, wherever a die may stand.

use super::*;

fn exact(args: &str) -> String {
    answer(&format!("{args} --exact --format plain"))
        .trim_end()
        .to_owned()
}

#[test]
fn a_comparison_is_shown_as_a_chance() {
    let shown = answer("dice show d20+5>=15");
    assert!(
        shown.contains("55.000%") && !shown.contains("Totals"),
        "{shown}"
    );
    assert_eq!(json("dice show d20+5>=15")["totals"][1]["total"], 1);
    let csv = answer("dice show d20>=@n --for n=11,21 --format csv");
    assert!(
        csv.contains("\n11,0.5,") && csv.contains("\n21,0,"),
        "{csv}"
    );
}

#[test]
fn a_batch_may_mix_comparisons_with_other_dice() {
    let lines = "d4>=2\nd2";
    let table = answer_to("dice show --batch -", lines);
    assert!(
        table.contains("75.000%") && table.contains("Mean"),
        "{table}"
    );
    assert_eq!(
        answer_to("dice show --batch - --format csv", lines)
            .lines()
            .count(),
        5
    );
}

#[test]
fn every_command_says_the_modifiers_back() {
    for args in [
        "dice show X",
        "dice show X d6",
        "dice versus X d6",
        "dice pairs X d6",
        "dice pick X d6",
        "new21 --stop 9 --draw X",
        "soup 9 --drain-a X --drain-b d6",
    ] {
        let words = answer(&args.replace('X', "2d6ro<3")).replace('\n', " ");
        assert!(words.contains("rerolling 1 and 2 once"), "{words}");
    }
}

#[test]
fn the_table_of_an_endless_die_says_what_remains() {
    for args in ["dice show d6!", "new21 --stop 1 --draw d6!"] {
        let answer = json(&format!("{args} --exact"));
        assert_eq!(answer["totals"][5]["total"], 7);
        assert_eq!(answer["totals"][5]["exactly"]["exact"], "1/36");
        let rest = answer["remaining"]["value"].as_f64().unwrap();
        let last = answer["totals"].as_array().unwrap().last().unwrap();
        let beyond: f64 = last["at_most"]["complement"]
            .as_str()
            .unwrap()
            .parse()
            .unwrap();
        assert!(
            0.0 < rest && rest < 1e-12 && (rest / beyond - 1.0).abs() < 1e-9,
            "{args}"
        );
        assert!(
            (exact(args).parse::<f64>().unwrap() - 4.2).abs() < 1e-10,
            "{args}"
        );
    }
}

#[test]
fn an_endless_die_is_true_far_into_its_tail() {
    let tail = format!("1/{}", 6u128.pow(40));
    assert_eq!(exact("dice versus d6! 240"), tail);
    assert_eq!(
        json("dice pairs d6! 240 --exact")["pairs"][0]["win"]["exact"],
        *tail
    );
    assert_eq!(
        exact("new21 --stop 1 --limit 240 --draw d6! --get above"),
        tail
    );
    assert_eq!(
        exact("soup 241 1 --drain-a d6! --drain-b 1 --get tie"),
        tail
    );
}

#[test]
fn what_an_endless_die_cannot_answer_is_refused() {
    for args in [
        "dice pick d6! d8",
        "dice versus d6! d8! --exact",
        "soup --until 0.9 --drain-a d6! --drain-b d4",
    ] {
        assert_refused(args, "", "min");
    }
    assert!(answer("dice versus d8! d6! --format plain").starts_with("0.53618335"));
}
