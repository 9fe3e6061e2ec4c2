//! The games' commands pass on every argument, and name what is wrong with one.

use super::*;

#[test]
fn each_argument_reaches_its_game() {
    for (args, headline) in [
        ("series --best-of 7 --chance 55% --score 1-3", "1331/8000"),
        ("series --first-to 4 --win-by 2 --chance 0.6", "29889/40625"),
        ("series --best-of 3 --chance 1,0,1/3", "1/3"),
        ("risk 1 2 --defend-dice 1", "25/144"),
        ("risk 2 1 --attack-dice 1 --get defender_wins", "49/144"),
        (
            "blackjack --decks 1 --up k --seen 10,6,5 --get blackjack",
            "1/12",
        ),
        ("blackjack --decks infinite --up A --get blackjack", "4/13"),
        ("track 3 --floor -7 --roll 'd{1,-1}'", "7/10"),
        (
            "track 10 --start 4 --floor 0 --roll 'd{1,-1}' --get floor",
            "3/5",
        ),
        (
            "track 9 --roll d2 --jump 1:9 --within 1 --get unfinished",
            "1/2",
        ),
        ("track 1 --roll d4 --overshoot stay --get mean_turns", "4"),
        ("track 13 --roll 'd6!' --within 1", "1/36"),
        ("duel 1 'd{0,1}' 1 'd{0,1}' --get tie", "1/3"),
        ("duel 1 'd{0,1}' 1 'd{0,1}' --first b", "1/3"),
        ("duel 0 d6 0 d6 --first a --get tie", "1"),
        ("duel 1 'd6!' 13 1 --first a", "1/36"),
    ] {
        assert_eq!(
            answer(&format!("{args} --exact --format plain")).trim(),
            headline,
            "{args}"
        );
    }
    let bust = |rule| json(&format!("blackjack --up 6 {rule}"))["bust"]["value"].as_f64();
    assert!(bust("--hit-soft-17") > bust(""));
}

/// Samples of AtCoder Beginner Contest 298, problem E, "Unfair Sugoroku". The way that one player
/// has to go is the other's hit points.
#[test]
fn a_race_along_two_tracks_is_a_duel() {
    for (sides, residue) in [("1 d3 2 d2", "665496236"), ("99 d10 99 d10", "264077814")] {
        let args = format!("duel {sides} --first a --mod 998244353 --format plain");
        assert_eq!(answer(&args).trim(), residue);
    }
}

#[test]
fn a_duel_speaks_of_the_winner_by_name() {
    let args = "duel 5 'Knight: 2' 6 'Orc: 1' --turns --left --exact";
    let (words, fields) = (answer(args), json(args));
    assert!(words.starts_with("Knight has 5 hit points and deals 2 a round. Orc has 6"));
    assert!(words.contains("Knight wins") && words.contains("Orc wins"));
    assert_eq!(fields["turns"][0]["turn"], 3);
    assert_eq!(fields["turns"][0]["a_wins"]["exact"], "1");
    assert_eq!(fields["left"][0]["left"], 2);
    assert_eq!(fields["left"][0]["a"]["exact"], "1");
    let renamed = answer("duel 5 @weapon 6 d4 --for 'weapon=Axe: d8,Club: d4'");
    assert!(renamed.contains("A wins"), "{renamed}");
}

#[test]
fn an_answer_says_what_happens() {
    for (args, words) in [
        ("duel 0 d6 0 d6 --first a", "Tie"),
        (
            "duel 5 'Orc: d6' 5 'Orc: d8'",
            "deals d6 a round. B has 5 and deals d8.",
        ),
        ("dice versus 'Orc: d6' 'Orc: d8'", "d6, and my opponent d8."),
        (
            "track 10 --roll d6 --within 2 --turns",
            "Longer games have a chance of 0.833",
        ),
        (
            "dice show d20>=@ac --for ac=5,9",
            "One question for each AC.",
        ),
    ] {
        assert!(answer(args).contains(words), "{args}");
    }
}

#[test]
fn batch_lines_may_leave_out_what_has_a_default() {
    for (command, lines, headlines) in [
        ("series", "3 1/2\n3, 1/2, 1-0", "1/2\n3/4\n"),
        (
            "series --chance 1/3",
            "first_to = 1\nfirst_to = 1, win_by = 2",
            "1/3\n1/5\n",
        ),
        ("risk", "1 1\n1, 2, defend_dice = 1", "5/12\n25/144\n"),
        (
            "blackjack --decks 1 --get blackjack",
            "1\nA \"10,K\"",
            "16/51\n2/7\n",
        ),
        (
            "blackjack --decks 1 --get blackjack",
            "up\nA\nK",
            "16/51\n4/51\n",
        ),
        (
            "blackjack --decks 1 --get blackjack",
            "K\n2\n3",
            "4/51\n0\n0\n",
        ),
        (
            "track --floor 0",
            "4 d{1,-1}\n4, d{1,-1}, start = 1",
            "0\n1/4\n",
        ),
    ] {
        let args = format!("{command} --batch - --exact --format plain");
        assert_eq!(answer_to(&args, lines), headlines, "{command}");
    }
}

#[test]
fn bad_games_are_refused_with_the_cause() {
    for (args, cause) in [
        ("series --best-of 6 --chance 60%", "can end level"),
        ("series --best-of 7 --chance 60% --score 13", "such as 1-3"),
        ("risk 1e12 1e12", "20000 troops a side"),
        ("blackjack --up 11", "1 to 10, A, J, Q or K"),
        (
            "blackjack --decks 1 --up 5 --seen 5,5,5,5",
            "too few cards of value 5",
        ),
        (
            "track 100 --roll 2d6 --overshoot stay",
            "may never be reached",
        ),
        (
            "track 20 --roll d6 --jump 3:9 --jump 3:1",
            "square 3 has two jumps",
        ),
        ("track 20 --roll 'd6!' --overshoot bounce", "add --floor"),
        ("duel 5 d4-2 5 d4", "max(d4-2, 0)"),
        ("track 5000 --roll 'd6!'", "min(d6!, 60)"),
        ("duel 1e5 d6 1e5 d6", "rounds (--get a_wins spares it"),
        ("duel 1e12 d6 1e12 d6", "fewer hit points"),
        ("duel 5 0 5 0", "neither side can deal damage"),
    ] {
        assert_refused(args, "", cause);
    }
}
