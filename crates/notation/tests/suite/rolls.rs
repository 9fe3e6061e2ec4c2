//! Rolls with modifiers and functions: their chances, their words, and what is refused.

use std::ops::ControlFlow;

use fastrand::Rng;
use itertools::Itertools;
use oddsmith_notation::{Budget, CoreError, Die, ErrorKind, Roll, Watch, die};

use crate::notation::assert_refused_at;
use crate::{
    oracle::damaged,
    random_rolls::{Chances, Maker, capped},
};

pub(crate) fn roll(text: &str) -> Roll {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

fn chances(die: &Die) -> Chances {
    let chance = |(face, _)| (face, die.exactly(face).to_real().to_f64());
    die.faces().map(chance).collect()
}

fn agree(a: &Chances, b: &Chances) -> bool {
    let is_close = |(a, b): (&f64, &f64)| (a / b - 1.0).abs() < 1e-10;
    a.keys().eq(b.keys()) && a.values().zip(b.values()).all(is_close)
}

fn random_roll(seed: u64, unfollowed: i64) -> Option<(String, Chances)> {
    let rng = Rng::with_seed(seed);
    Maker { rng, unfollowed }.roll((seed % 3) as u8)
}

#[test]
fn random_rolls_have_the_chances_of_enumeration() {
    let (mut finite, mut endless) = (0, 0);
    for seed in 0..1500 {
        let Some((text, low)) = random_roll(seed, 0) else {
            continue;
        };
        let roll = match text.parse::<Roll>() {
            Err(error) if error.kind() == &ErrorKind::Endless && text.contains('!') => continue,
            roll => roll.unwrap_or_else(|error| panic!("{error}")),
        };
        let cap = if roll.is_endless() {
            (seed % 20) as i64 - 3
        } else {
            i64::MAX
        };
        let expected = capped(&low, cap);
        let is_known = |(_, high)| agree(&expected, &capped(&high, cap));
        if text.contains('!') && !random_roll(seed, 1_000_000).is_some_and(is_known) {
            continue;
        }
        let made = roll.capped(cap).unwrap_or_else(|error| panic!("{error}"));
        assert!(
            agree(&chances(&made), &expected),
            "{text} up to {cap}: {made} {expected:?}"
        );
        *(if roll.is_endless() {
            &mut endless
        } else {
            &mut finite
        }) += 1;
    }
    assert!(finite > 500 && endless > 50, "{finite} and {endless}");
}

#[test]
fn damaged_rolls_get_a_die_or_a_printable_error() {
    let budget = Budget {
        work: 3_000_000,
        bytes: 1 << 20,
    };
    let mut rng = Rng::with_seed(3);
    for (text, _) in (0..300).filter_map(|seed| random_roll(seed, 0)) {
        for _ in 0..30 {
            let text = damaged(&mut rng, &text);
            let made = text.parse::<Roll>().and_then(|roll| {
                assert_eq!(roll.to_string().parse::<Roll>()?.words(), roll.words());
                roll.with_watch(Watch::default().with_budget(budget)).cut()
            });
            let message = made
                .err()
                .map(|error| error.to_string())
                .unwrap_or_default();
            assert!(
                !message.replace('\n', "").contains(char::is_control),
                "{text:?}"
            );
        }
    }
}

#[test]
fn rolls_have_their_known_means() {
    for (text, mean) in [
        ("2d6*10", "70"),
        ("d4×d6+1", "39/4"),
        ("2+3*d4-10/3", "13/2"),
        ("8d6/2", "55/4"),
        ("8d6//2", "55/4"),
        ("-d4/2", "-3/2"),
        ("ceil(d6/2) + d6/2", "7/2"),
        ("d20+5>=15", "11/20"),
        ("15 ≤ d20+5", "11/20"),
        ("2d6>=7", "7/12"),
        ("2d20kh1>=20", "39/400"),
        ("3d6>=2d6", "1099/1296"),
        ("2d6 ro < 3", "25/3"),
        ("d20ro", "439/40"),
        ("8d6mi2", "88/3"),
        ("4d6d1", "15869/1296"),
        ("4dFkh1", "64/81"),
        ("2d20khcs>=20", "39/400"),
        ("(1+1)d(2*3)", "7"),
        ("max(1, d4-2)", "5/4"),
        ("min(d1000000000000, 1)", "1"),
        ("{d20, 10}kh", "51/4"),
        ("{1,2,3}kh2", "5"),
        ("{d6,d6,d6,d8,d8,d12}kh2", "1138811/82944"),
        ("{3d6+2d8+d12}kh2", "1138811/82944"),
        ("case(2d20kh1, 20: 4d6+3, >=10: 2d6+3, 0)", "3463/400"),
        ("case(2d6+1, <=6: 0, 7..9: 1, >=10: 2)", "1"),
        (
            "1d8[slashing] + 2d6 [fire] + 1[+1 sword] # note: hot",
            "25/2",
        ),
        ("12 (2d6 + 5) + 3 (1d6)", "31/2"),
        ("2W6 + 3к6", "35/2"),
        ("min(d6!, 20)", "5429/1296"),
        ("max(d8!,d6!)>=12", "239/2304"),
        ("5d10!cs=1", "5/9"),
        ("2,4,9", "5"),
    ] {
        let mean = mean
            .split('/')
            .map(|part| part.parse::<i64>().unwrap())
            .collect_vec();
        let mean = oddsmith_notation::Fraction::new(mean[0], *mean.get(1).unwrap_or(&1) as u64);
        assert_eq!(die(text).map(|die| die.mean()), Ok(mean.unwrap()), "{text}");
    }
}

#[test]
fn every_modifier_is_said_back() {
    for (text, words) in [
        ("3d6+2", ""),
        (
            "4d6rr1d1 # hero",
            "4d6 (rerolling 1 as often as it takes, dropping the lowest)",
        ),
        (
            "8d6min2/2 + 1",
            "8d6 (taking a die below 2 as 2)/2 (rounded down) + 1",
        ),
        ("2*ceil(d6/2)", "2*(d6/2 (rounded up))"),
        ("(d20+5>15)*d8", "(1 if d20+5 is more than 15, else 0)*d8"),
        (
            "5d10!>=9cs>7",
            "5d10 (adding another die for every 9 or 10, counting the dice that show 8 or more)",
        ),
        (
            "7d10!!kh3",
            "7d10 (rolling a die again and adding to it on every 10, keeping the highest 3)",
        ),
        (
            "{d6,d8,d6}kl2",
            "a pool of d6, d8 and d6 (keeping the lowest 2)",
        ),
        (
            "max(d8, d6ro)",
            "the highest of d8 and d6 (rerolling 1 once)",
        ),
        ("(d4)d6", "(d4)d6 (with the number of dice rolled first)"),
        ("7 (2d6)", "2d6, whose mean rounds down to 7"),
        (
            "case(d20, 20: 2d8, >9: d8, 0)",
            "decided by one roll of d20: 2d8 on 20, else d8 on 10 or more, else 0",
        ),
    ] {
        assert_eq!(roll(text).words().unwrap_or_default(), words);
    }
    let claim = "2d20 (keeping the highest) + 5 is at least 18";
    assert_eq!(roll("(2d20kh1 + 5 >= 18)").claim(), Some(claim));
    let comparisons = ["d20>=5", "(d6!)<8", "d20cs>=5", "(d20>=5)*d6"];
    assert_eq!(
        comparisons.map(|text| roll(text).is_comparison()),
        [true, true, false, false]
    );
}

#[test]
fn a_roll_keeps_its_name_and_its_text() {
    for (typed, name, text) in [
        (" 2d6 + 3 ", None, "2d6 + 3"),
        ("Sword (two hands): 2d6", Some("Sword (two hands)"), "2d6"),
        ("Die #1: 2, 4, 9", Some("Die #1"), "2, 4, 9"),
        ("d{1:2, 3} # odds: 2", None, "d{1:2, 3} # odds: 2"),
    ] {
        assert_eq!(
            (roll(typed).name(), &*roll(typed).to_string()),
            (name, text)
        );
    }
    assert_eq!(Roll::from(die("d2+1").unwrap()).to_string(), "d{2..3}");
}

/// Whatever a message has in backticks is a remedy, and must be one of those listed.
#[test]
fn every_remedy_runs() {
    let ace = ("min(d6!, 60)", 4.2);
    let order = ("6d6ro1min2!!kh3cs>=5", 2.129604);
    let refusals: &[(&str, &[(&str, f64)])] = &[
        ("2d6r2", &[("2d6ro2", 7.5), ("2d6rr2", 7.6)]),
        ("2d6r<3", &[("2d6ro<3", 8.333333), ("2d6rr<3", 9.0)]),
        ("5d10x10", &[("5d10!10", 30.555556), ("5d10*10", 275.0)]),
        ("2d6 x 10", &[("2d6*10", 70.0)]),
        ("1d8 hp", &[("1d8[hp]", 4.5)]),
        ("d6x", &[("d6!", 4.2)]),
        ("2d4e4", &[("2d{1..4e4}", 40001.0), ("2d4!4", 6.666667)]),
        ("3d6^2", &[("3d{1..6^2}", 55.5), ("3d6*3d6", 110.25)]),
        ("2^3d6", &[("(2^3)d6", 28.0)]),
        ("{1d8,1d6}", &[("1d8+1d6", 8.0), ("d{1d8,1d6}", 4.0)]),
        ("{1d8:60%, 0}", &[("d{1d8:60%, 0}", 2.7)]),
        ("5d10>=8", &[("5d10cs>=8", 1.5), ("(5d10)>=8", 0.99979)]),
        (
            "d10!10>=8",
            &[("d10!10cs>=8", 0.333333), ("(d10!10)>=8", 0.3)],
        ),
        (
            "{d4,d6}kh2 < 3",
            &[("{d4,d6}kh2cs<3", 0.833333), ("({d4,d6}kh2)<3", 0.041667)],
        ),
        ("d6!>=8", &[("(d6!)>=8", 0.138889)]),
        ("d6!<8", &[("(d6!)<8", 0.861111)]),
        ("d6! >= 4", &[("d6!>=4", 7.0), ("(d6!)>=4", 0.5)]),
        ("d6!=4", &[("d6!4", 4.2), ("1-((d6)=4)", 0.833333)]),
        ("d20+5 != 10", &[("1-(d20=10)", 0.95)]),
        ("{5d10}>=8", &[("d{5d10}", 27.5)]),
        ("4d6!kh2", &[("4d6!!kh2", 12.108862)]),
        ("4d6-L", &[("4d6dl1", 12.244599)]),
        ("d20 advantage", &[("2d20kh1", 13.825)]),
        ("d20+5 vs 15", &[("d20+5>=15", 0.55)]),
        ("7k3", &[("7d10!!kh3", 28.211885)]),
        ("5d10cs>=8df=1", &[("5d{-1, 0:6, 1:3}", 1.0)]),
        ("d20 dis", &[("2d20kl1", 7.175)]),
        ("1d8 radiant", &[("1d8[radiant]", 4.5)]),
        ("d6 + 1d4 fire", &[("1d4[fire]", 2.5)]),
        ("5d10cs>=8f1", &[("5d{-1, 0:6, 1:3}", 1.0)]),
        ("3(d6)", &[("3*(d6)", 10.5), ("d6", 3.5)]),
        (
            "4dFro-1",
            &[("4dFro=-1", 1.333333), ("(4dFro)-1", 0.333333)],
        ),
        ("4dFrr - 1", &[("4dFrr=-1", 2.0), ("(4dFrr)-1", 1.0)]),
        // Each of a d6's 0.2 explosions takes 1 off its mean of 4.2.
        ("d6!p", &[("d{0..5}!+1", 4.0), ("3d{0..5}!+3", 12.0)]),
        ("5d10cs", &[("5d10cs>=8", 1.5)]),
        ("4d6kh3ro1", &[order]),
        ("4d6kh3!", &[order]),
        ("2d6*1.5", &[("2d6*3/2", 10.25)]),
        ("max(3d6)", &[("3d6kh1", 4.958333)]),
        ("d(d4)", &[("case(d2, 1: d6, d8)", 4.0)]),
        ("case(d20)", &[("case(d20, 20: 2d8, 0)", 0.45)]),
        ("7<=2d6<=9", &[("case(2d6, 7..9: 1, 0)", 0.416667)]),
        ("{2d6+1}kh1", &[("{2d6+3d8}kh2", 11.915527)]),
        ("{1..6}kh1", &[("3d{1..9, 10:4}kh2", 15.862540)]),
        ("(d4-2)d6", &[("(max(0, d4-2))d6", 2.625)]),
        ("d6/(d4-1)", &[("d6/max(1, d4-1)", 2.333333)]),
        ("d20-d6!", &[ace]),
        ("d6!*dF", &[ace]),
        ("60/d6!", &[ace]),
        ("(d4!)d6", &[ace]),
        ("d6!", &[ace]),
        ("(d6!)>=1e9", &[ace]),
    ];
    for (text, remedies) in refusals {
        let error = die(text).expect_err(text);
        let quoted = error.message().split('`').skip(1).step_by(2);
        let named = quoted.filter(|piece| piece.len() > 1).collect_vec();
        assert_eq!(
            named,
            remedies.iter().map(|(text, _)| *text).collect_vec(),
            "{error}"
        );
        for (remedy, mean) in *remedies {
            let got = roll(remedy).cut().unwrap().mean.to_f64();
            assert!((got - mean).abs() < 1e-6, "{remedy} has the mean {got}");
        }
    }
}

#[test]
fn a_minus_after_a_reroll_subtracts_if_it_names_no_face() {
    for (text, same) in [
        ("4dFro-2", "(4dFro)-2"),
        ("4dFro-1d4", "(4dFro)-d4"),
        ("2d6ro-1", "(2d6ro)-1"),
    ] {
        assert_eq!(die(text).unwrap(), die(same).unwrap());
    }
}

#[test]
fn rolls_without_a_meaning_are_refused_at_their_place() {
    for (text, column, words) in [
        ("d6rr<=6", 3, "never stops"),
        ("d1!", 3, "never stops"),
        ("d6!7", 3, "never explodes"),
        ("dF!<1", 3, "above 0"),
        ("d6ro7", 3, "no face"),
        ("d6min5max2", 7, "at odds"),
        ("d{2d6, 0}!", 10, "mixture"),
        ("1 + d6/0", 5, "divisor"),
        ("13 (2d6 + 5)", 1, "is 12"),
        ("case(d6, 1..5: 1)", 1, "a roll of 6"),
        ("case(d6, 0, 6: 1)", 13, "never reached"),
        ("case(d6, 1-5: 1, 0)", 10, "1..5"),
        ("round(d6/2)", 1, "floor"),
        ("(d6!)>(d6!)", 7, "versus"),
        ("3#d20", 2, "found `#`"),
        ("1d6d6", 4, "at least 1"),
        ("d1000000*d1000000", 1, "limit"),
        ("(d100000)d100", 1, "limit"),
        ("min(d6!, 1e18)", 5, "limit"),
    ] {
        assert_refused_at(text, column, words);
    }
    assert!(
        die(&["d1"; 1000].join("*"))
            .unwrap_err()
            .message()
            .contains("nesting")
    );
}

#[test]
fn a_caller_sets_a_budget_and_cancels() {
    let refusal = |watch| roll("500d100kh250").with_watch(watch).die().unwrap_err();
    let thrifty = Watch::default().with_budget(Budget {
        work: 50_000_000,
        bytes: 16 << 20,
    });
    let over_budget = ErrorKind::Core(CoreError::OverBudget("work"));
    assert_eq!(refusal(thrifty.clone()).kind(), &over_budget);
    assert!(roll("20d20kh5").with_watch(thrifty).die().is_ok());
    let impatient = Watch::new(|done| match done {
        ..0.01 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    });
    assert_eq!(
        refusal(impatient).kind(),
        &ErrorKind::Core(CoreError::Cancelled)
    );
}
