//! What a plot draws.

use oddsmith_core::Real;
use oddsmith_report::{Error, MAX_CURVES, MAX_POINTS, Plot};

use super::*;

fn series(answers: impl Iterator<Item = Answer>, run: usize) -> String {
    let answers: Vec<_> = answers.collect();
    let mut plot = Plot::series(&answers[0], answers.len(), run).unwrap();
    answers[1..].iter().for_each(|answer| plot.extend(answer));
    plot.to_svg().unwrap()
}

fn mean(question: &mut Question, mean: Real) -> Answer {
    answer(question, |report| report.value(("mean", "Mean"), mean))
}

/// The number of points of each curve.
fn curves(svg: &str) -> Vec<usize> {
    let curves = svg
        .lines()
        .filter(|line| line.contains(r#"stroke-width="2""#));
    curves.map(|line| line.matches(',').count()).collect()
}

/// The heights of the bars of a colour, without the legend's.
fn bars(svg: &str, colour: &str) -> Vec<f64> {
    let bars = svg
        .lines()
        .filter(|line| line.contains(colour) && !line.contains(r#"width="12.0""#));
    bars.filter_map(|line| {
        line.split("height=\"")
            .nth(1)?
            .split('"')
            .next()?
            .parse()
            .ok()
    })
    .collect()
}

#[test]
fn bars_are_as_tall_as_their_chances_and_a_bust_stands_beside_them() {
    let answer = answer(&mut Question::default(), |report| {
        report.chance(("bust", "Bust"), share(Floating, 4, 7));
        report.table(distribution([(20, 2), (21, 1)], 7).beside("bust"))
    });
    let svg = Plot::single(&answer).unwrap().to_svg().unwrap();
    let (totals, bust) = (bars(&svg, "#0072b2"), bars(&svg, "#d55e00"));
    assert!((totals[0] / totals[1] - 2.0).abs() < 0.01 && (bust[0] / totals[1] - 4.0).abs() < 0.01);
    assert!(svg.contains(">Bust<"));
}

#[test]
fn many_runs_and_points_are_thinned() {
    let point = |index: u64| {
        mean(
            Question::default()
                .vary("a", index / 2000)
                .vary("b", index % 2000),
            Real::ONE,
        )
    };
    let svg = series((0..2 * MAX_CURVES as u64 * 2000).map(point), 2000);
    assert_eq!(curves(&svg), [MAX_POINTS; MAX_CURVES]);
    assert!(svg.contains(">Mean by B (14 of 28)<") && svg.contains(">A 12<"));
}

#[test]
fn names_along_the_axis_get_bars_and_stay_text() {
    let named = [("<b>", 1.0), ("a&b", 3.0)].into_iter();
    let svg = series(
        named.map(|(name, value)| mean(Question::default().vary("die", name), value.into())),
        2,
    );
    assert!(svg.contains(">&lt;b&gt;<") && svg.contains(">a&amp;b<"));
    let bars = bars(&svg, "#0072b2");
    assert!((bars[1] / bars[0] - 3.0).abs() < 0.01);
}

#[test]
fn compared_distributions_get_a_named_curve_each() {
    let die = |faces: u64| {
        let table = distribution((1..=faces).map(|face| (face, 1)), faces).compared();
        answer(
            Question::default().vary("die", format!("d{faces}")),
            |report| report.table(table),
        )
    };
    let svg = series([4, 6].map(die).into_iter(), 2);
    assert_eq!(curves(&svg), [4, 6]);
    assert!(svg.contains(">d4<") && svg.contains(">d6<"));
}

#[test]
fn a_curve_drops_to_0_in_a_gap() {
    let table = distribution([(0, 1), (5, 1), (6, 1)], 3).compared();
    let svg = series(
        [answer(Question::default().vary("die", "Axe"), |report| {
            report.table(table)
        })]
        .into_iter(),
        1,
    );
    assert_eq!(svg.matches(r#"cy="376.0""#).count(), 2);
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let huge = mean(&mut Question::default(), Real::from(10.0).pow(400));
    assert_eq!(Plot::single(&huge), Err(Error::NothingToPlot));
    assert_eq!(
        Plot::series(&huge, 1, 1).unwrap().to_svg(),
        Err(Error::TooLargeToPlot)
    );
}
