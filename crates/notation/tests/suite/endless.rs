//! Endless rolls against closed forms.

use oddsmith_notation::{Budget, Die, ErrorKind, Fraction, Roll, UBig, Watch};

use crate::rolls::roll;

#[track_caller]
fn assert_close(got: f64, expected: f64) {
    assert!(
        (got - expected).abs() <= 1e-12 * expected.abs(),
        "{got} is not {expected}"
    );
}

/// The chances that the first die wins, draws and loses.
fn duel(a: &Die, b: &Die) -> [f64; 3] {
    let lead = a.plus(&b.negated().unwrap()).unwrap();
    [lead.at_least(1), lead.exactly(0), lead.at_most(-1)].map(|chance| chance.to_real().to_f64())
}

#[test]
fn means_and_variances_are_those_of_the_endless_roll() {
    // A die of s sides explodes a geometric number of times, and ends on one of s − 1 faces.
    let mean = |s: f64| s / (s - 1.0) + s / 2.0;
    let variance = |s: f64| s.powi(3) / (s - 1.0).powi(2) + s * (s - 2.0) / 12.0;
    let square = |s: f64| variance(s) + mean(s).powi(2);
    for (text, mean, variance) in [
        ("d6!", 4.2, 10.64),
        ("d2!", mean(2.0), variance(2.0)),
        ("d10000!", mean(1e4), variance(1e4)),
        ("1000d6!", 4200.0, 10640.0),
        ("(d3)d6!", 8.4, 2.0 * 10.64 + 4.2 * 4.2 * 2.0 / 3.0),
        (
            "40d6!+d8!+1e9",
            168.0 + mean(8.0) + 1e9,
            425.6 + variance(8.0),
        ),
        ("5d6!-21", 0.0, 53.2),
        ("1000*d6!", 4200.0, 10.64e6),
        ("(d20>=20)*d6!", 0.21, square(6.0) / 20.0 - 0.21 * 0.21),
        ("d{d6!:1e-30, 0}", 4.2e-30, square(6.0) * 1e-30),
        ("60d10!cs>=8", 20.0, 60.0 * (10.0 / 81.0 + 14.0 / 81.0)),
        ("0*d6!", 0.0, 0.0),
    ] {
        let cut = roll(text).cut().unwrap();
        assert_close(cut.mean.to_f64(), mean);
        assert_close(cut.variance.to_f64(), variance);
        let left = |from| cut.die.at_least(from).to_real().to_f64();
        assert!(
            left(cut.cap) < 1e-12 && left(cut.cap - 1) >= 1e-12,
            "{text}"
        );
    }
    assert_close(
        roll("4d6!!kh2").cut().unwrap().mean.to_f64(),
        12.108_862_350_722_8,
    );
    assert!(roll("9223372036854775807").cut().is_err());
    assert_eq!(roll("case(d6, 7: -99, 100) + d6!").lowest(), Ok(101));
}

#[test]
fn a_mean_that_is_too_far_out_is_refused_before_any_work() {
    for text in ["d100!>=2", "2d100!>=2 + 5"] {
        let watch = Watch::new(|_| panic!("work has begun"));
        let error = roll(text).with_watch(watch).cut().unwrap_err();
        assert!(error.message().contains("needs more than the limit"));
    }
}

#[test]
fn an_endless_roll_is_exact_against_any_finite_one() {
    let opposed = Roll::opposed(vec![roll("600"), roll("d6!"), roll("d4")]).unwrap();
    assert!(opposed.is_exact);
    let far = Fraction::new(1, UBig::from(6u8).pow(100)).unwrap();
    assert_eq!(opposed.dice[1].at_least(601), far);
    assert_eq!(opposed.dice[2].to_string(), "d4");
    // The work grows with the faces, not with their square.
    let thrifty = Watch::default().with_budget(Budget {
        work: 200_000_000,
        ..Budget::default()
    });
    let wild = roll("max(d8!, d6!)")
        .with_watch(thrifty)
        .capped(6001)
        .unwrap();
    assert!(wild.at_least(6001) > Fraction::new(1, UBig::from(8u8).pow(750)).unwrap());
    let pick = Roll::dice(vec![roll("d4"), roll("d6!")]);
    assert_eq!(pick.unwrap_err().kind(), &ErrorKind::Endless);
}

#[test]
fn two_endless_rolls_are_compared_to_the_last_digit() {
    let compare = |a, b| {
        let opposed = Roll::opposed(vec![roll(a), roll(b)]).unwrap();
        assert!(!opposed.is_exact);
        duel(&opposed.dice[0], &opposed.dice[1])
    };
    let [win, draw, loss] = compare("d6!", "d6!");
    assert_close(draw, 1.0 / 7.0);
    assert_close(win, 3.0 / 7.0);
    assert_close(loss, 3.0 / 7.0);
    // A lead of 600 is made up by exactly 100 explosions, after which the two start afresh.
    let [win, draw, _] = compare("d6!", "d6!+600");
    assert_close(draw, 6f64.powi(-100) / 7.0);
    assert_close(win, 6f64.powi(-100) * 3.0 / 7.0);
    let never_tie = Roll::opposed(vec![roll("2*d6!"), roll("2*d6!+1")]);
    assert_eq!(never_tie.unwrap_err().kind(), &ErrorKind::Endless);
}

#[test]
fn a_draw_is_capped_far_beyond_the_stop_and_the_limit() {
    let (die, cap) = roll("d6!").as_draw(30, Some(34)).unwrap();
    assert!(die.at_least(cap - 30).to_real().to_f64() < 1e-13);
    assert_eq!(die.at_least(37).to_string(), "1/46656");
    assert!(roll("d6!").as_draw(30, Some(1000)).unwrap().1 > 1000);
}

#[test]
fn a_comparison_sees_totals_far_out_in_the_tail() {
    // A total from 88 to 98 takes 29 explosions or more, but fewer than 33.
    let explosions = |count| Fraction::new(1, UBig::from(3u8).pow(count)).unwrap();
    let die = roll("d3!/11 = 8").die().unwrap();
    assert_eq!(die.exactly(1), explosions(29) - explosions(33));
}
