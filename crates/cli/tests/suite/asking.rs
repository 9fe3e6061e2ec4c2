//! `--get`, `--for`, several dice, and only the work that the output needs.

use itertools::Itertools;

use super::*;

fn plain(args: &str) -> String {
    answer(&format!("{args} --format plain"))
        .trim_end()
        .replace('\n', " ")
}

#[test]
fn get_makes_any_value_the_headline() {
    for (args, headline) in [
        ("soup 50 --get b_first --exact", "1/4"),
        (
            "soup 2 --serve 1,0 --serve 0,1 --get mean_turns --exact",
            "5/2",
        ),
        ("soup --until 0.7 --get score", "0.71875"),
        ("new21 --stop 2 --draw d2 --get mean_turns --exact", "3/2"),
        ("new21 2 2 2 --get mean_score --exact", "3/2"),
        ("new21 --stop 2 --draw d2 --turns --get remaining", "0"),
        ("dice show d6 --get variance --exact", "35/12"),
        ("dice show d20>=12 --get chance --exact", "9/20"),
        (
            "dice show 3d6 1,2,9 d6! d4-9 d1000000000 --get median",
            "10 2 3 -7 500000000",
        ),
        ("dice versus d6 d6 --get draws", "6"),
        ("dice pick d4 d6 --get proven", "true"),
    ] {
        assert_eq!(plain(args), headline, "{args}");
    }
    assert_refused(
        "soup 50 --get bust",
        "",
        "a_first, tie, b_first, score, mean_turns",
    );
}

#[test]
fn get_narrows_a_sweep_and_leaves_json_whole() {
    let args = "new21 --stop 1..2 --draw d2 --get mean_turns";
    assert_eq!(
        answer(&format!("{args} --format csv")),
        "stop,mean_turns\n1,1\n2,1.5\n"
    );
    assert!(!answer(args).contains("Mean score"));
    assert_eq!(json("dice show d6 --get variance"), json("dice show d6"));
}

#[test]
fn a_table_that_is_not_printed_is_not_built() {
    assert_eq!(plain("dice show d2000001"), "1000001");
    assert!(answer("dice show d2000001 --get mean").contains("1000001"));
    assert_refused("dice show d2000001", "", "--get mean spares");
    let whole = "dice show d2000001 --get mean --format json";
    assert_refused(whole, "", "except in JSON");
    assert_eq!(plain("new21 --stop 1 --draw 'd{1:1e-9, 0}' --turns"), "1");
}

#[test]
fn for_writes_its_values_into_any_argument() {
    for (args, headlines) in [
        ("dice show d20+5>=@ac --for ac=10..20:5", "0.8 0.55 0.3"),
        (
            "dice show @nd@sides --for n=1,2 --for=sides=4,6",
            "2.5 3.5 5 7",
        ),
        ("dice show @{n}0 --for n=-1..1", "-10 0 10"),
        ("dice show @a+@ab --for a=1 --for ab=10", "11"),
        (
            "dice show @die --for 'die=d{1,3},max(d2,2),1..2'",
            "2 2 1 2",
        ),
        (
            "soup 1 --serve 1,0:@p% --serve 0,1 --for p=25,60",
            "0.25 0.6",
        ),
        ("new21 --stop 1..2 --draw @face --for face=1,5", "1 2 5 5"),
        ("dice pick d4 d6 d8 --take @k --for k=1..2", "[3] [2, 3]"),
        ("dice @ask d4 d6 --for ask=pick,pairs", "[2] []"),
        ("soup 50 --mod @p --for p=3,7", "1 5"),
    ] {
        assert_eq!(plain(args), headlines, "{args}");
    }
    let args = "new21 --draw d@n --for n=2,4 --batch - --format csv --get mean_score";
    assert_eq!(
        answer_to(args, "1"),
        "n,stop,mean_score\n2,1,1.5\n4,1,2.5\n"
    );
    let args = "dice pick --file - --take @k --for k=1..2 --format plain";
    assert_eq!(answer_to(args, "d4\nd6\nd8"), "[3]\n[2, 3]\n");
}

#[test]
fn a_bad_for_is_named_before_anything_is_printed() {
    for (args, cause) in [
        ("dice show d20+@bonus", "--for bonus="),
        ("dice show d6 --for n=1..3", "no argument uses"),
        ("dice show d@n --for n", "NAME=VALUES"),
        ("dice show d@n --for n=4,,6", "missing"),
        ("dice show d@n --for n=4 --for n=6", "twice"),
        ("dice show d@n --for n=4,0", "N 0"),
        ("dice show d@n --for n=1..10^9", "10000000 questions"),
        ("soup 1..@n --for n=2,3", "length"),
        ("soup 50 --format @f --for f=csv,json", "printed"),
    ] {
        assert_refused(args, "", cause);
    }
}

#[test]
fn several_dice_share_a_table_under_their_names() {
    let args = "dice show d2 'Coin: d2-1'";
    assert_eq!(plain(args), "1.5 0.5");
    let csv = answer(&format!("{args} --format csv"));
    assert!(
        csv.starts_with("die,total,exactly,") && csv.contains("\nCoin,0,0.5,"),
        "{csv}"
    );
    let table = answer(&format!("{args} --at-least --format markdown"));
    assert!(
        table.contains("| Total | d2 | Coin |") && table.contains("| 1 | 100% | 50.000% |"),
        "{table}"
    );
    assert_eq!(
        json("dice pairs 2,4,9 'Axe: d12'")["pairs"][0]["against_name"],
        "Axe"
    );
    assert_eq!(json("dice pick d4 d6")["picks"][0]["names"][0], "d6");
}

#[test]
fn a_long_wait_is_folded_and_has_its_median() {
    let args = "new21 --stop 1 --draw 'd{1:0.6%, 0}' --turns";
    let table = answer(args);
    assert!(
        table.lines().count() < 110 && table.contains("median is 116"),
        "{table}"
    );
    assert!(table.find("Number of turns") < table.find("Final totals"));
    assert!(answer(&format!("{args} --all")).lines().count() > 4000);
}

#[test]
fn weights_are_said_back_as_typed() {
    let words = answer("soup 1 --serve 1,0:60% --serve 0,1");
    assert!(words.contains("(1, 0) with chance 60%"), "{words}");
}

#[test]
fn faces_names_the_columns_of_a_file() {
    let file = "Name,Cost,Damage\nAxe,9,d12\nMaul,7,2d6\n";
    assert_eq!(
        answer_to("dice show --file - --faces Damage --format plain", file),
        "6.5\n7\n"
    );
}

#[test]
fn dice_without_a_command_point_to_show() {
    for args in ["3d6", "dice 3d6"] {
        assert_refused(args, "", "oddsmith dice show '3d6'");
    }
    assert_refused("new22", "", "new21");
}

#[test]
fn verbose_names_each_method_once() {
    let output = tool::run("new21 21 15..17 10 --verbose", b"");
    let methods = text(output.stderr);
    assert!(
        methods.starts_with("method: ") && methods.lines().all_unique(),
        "{methods}"
    );
    assert_eq!(text(output.stdout), answer("new21 21 15..17 10"));
}

#[test]
fn verbose_names_the_method_of_a_die() {
    let output = tool::run("dice show 4d6kh3 --verbose", b"");
    assert!(text(output.stderr).starts_with("method: "));
}
