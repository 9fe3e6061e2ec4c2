//! Tables for people: folded, summarised, and side by side.

use oddsmith_report::READABLE_ROWS;

use super::*;

/// The first cell and the percentage of each row of a table.
fn rows(text: &str) -> Vec<(&str, f64)> {
    let rows = text
        .lines()
        .filter(|line| line.starts_with("  "))
        .filter_map(|line| {
            let mut cells = line.split_whitespace();
            Some((
                cells.next()?,
                cells.next()?.strip_suffix('%')?.parse().ok()?,
            ))
        });
    rows.collect()
}

fn of(table: Table<Floating>) -> Answer {
    answer(&mut Question::default(), |report| report.table(table))
}

#[test]
fn a_long_distribution_is_grouped_by_a_round_width() {
    let flat = of(distribution((1..=1500).map(|place| (place, 1)), 1500));
    let text = single(Format::Table, &flat);
    assert_eq!(rows(&text).len(), 75);
    assert_eq!(rows(&text)[1], ("21..40", 1.333));
    assert!(text.contains("The median is 750, the 5% point 75 and the 95% point 1425."));
    let all = print(Printer::single(Format::Table).with_all_rows(true), &[flat]);
    assert_eq!(rows(&all).len(), 1500);
}

#[test]
fn far_tails_are_folded_before_any_rows_are_grouped() {
    let weight = |place| {
        if (500..520).contains(&place) {
            1_000_000
        } else {
            1
        }
    };
    let peaked = distribution((0..1000).map(|place| (place, weight(place))), 20_000_980);
    let text = single(Format::Table, &of(peaked));
    let rows = rows(&text);
    assert_eq!(rows.len(), 22);
    assert_eq!(
        [rows[0], rows[1], rows[21]],
        [("0..499", 0.0025), ("500", 5.0), ("520..999", 0.0024)]
    );
}

#[test]
fn a_readable_distribution_keeps_every_row() {
    let count = READABLE_ROWS as u64;
    let text = single(
        Format::Table,
        &of(distribution((1..=count).map(|place| (place, 1)), count)),
    );
    assert_eq!(rows(&text).len(), READABLE_ROWS);
    assert!(!text.contains("joined"));
}

#[test]
fn the_median_of_a_part_says_so() {
    let text = single(Format::Table, &of(distribution([(20, 1), (21, 2)], 10)));
    assert!(text.contains("Among these, the median is 21"), "{text}");
}

#[test]
fn what_was_asked_for_comes_first() {
    let answer = answer(&mut Question::default(), |report| {
        report.table(distribution([(111, 1)], 1).aside_if(true));
        report.table(distribution([(222, 1)], 1))
    });
    let text = single(Format::Table, &answer);
    assert_eq!(rows(&text), [("222", 100.0), ("111", 100.0)]);
}

#[test]
fn compared_distributions_share_a_table() {
    let die = |name: &str, faces: [u64; 2]| {
        let table = distribution(faces.map(|face| (face, 1)), 2).compared();
        answer(Question::default().vary("die", name), |report| {
            report.table(table)
        })
    };
    let text = print(
        Printer::series(Format::Markdown),
        &[die("Low", [1, 2]), die("High", [2, 3])],
    );
    let table = "| Roll | Low | High |\n|--:|--:|--:|\n\
                 | 1 | 50.000% |  |\n| 2 | 50.000% | 50.000% |\n| 3 |  | 50.000% |\n";
    assert!(
        text.contains("| High | 2 | 2 | 3 |") && text.ends_with(table),
        "{text}"
    );
}
