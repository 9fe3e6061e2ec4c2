//! Draws charts one above the other, over the question in words.

use std::fmt::{self, Write};

use oddsmith_core::Real;

use super::chart::{Chart, Marks, least_gap};
use crate::{Error, distribution::next_round, escape};

/// The most curves of one plot, half of them dashed. More are thinned evenly.
pub const MAX_CURVES: usize = 2 * COLOURS.len();
/// Okabe and Ito's colours, which the colour-blind can tell apart.
pub(super) const COLOURS: [&str; 7] = [
    "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#000000",
];
const INK: &str = "#333333";
const AXIS: &str = r##"stroke="#333333""##;
const GRID: &str = r##"stroke="#e4e4e4""##;

const WIDTH: f64 = 860.0;
const CHART_HEIGHT: f64 = 440.0;
/// The edges of the area within the axes. The legend stands to its right, where it hides nothing.
const LEFT: f64 = 96.0;
const TOP: f64 = 60.0;
const BOTTOM: f64 = 376.0;
const LEGEND_WIDTH: f64 = 170.0;
const MARGIN: f64 = 24.0;
const LINE_HEIGHT: f64 = 20.0;
/// The usual width of a character.
const CHARACTER: f64 = 8.0;
/// The room for a bar that stands beside the axis.
const BESIDE_WIDTH: f64 = 80.0;
/// A curve of up to this many points shows each as a dot.
const MOST_DOTS: usize = 60;

pub(super) fn draw(charts: &[Chart], caption: &str) -> Result<String, Error> {
    let (mut svg, mut bottom) = (Svg(String::new()), 0.0);
    for chart in charts {
        svg.add(format_args!(r#"<g transform="translate(0,{bottom})">"#));
        svg.chart(chart)?;
        svg.add(format_args!("</g>"));
        bottom += CHART_HEIGHT;
    }
    for line in wrapped(caption, 400, 110).lines() {
        svg.text(line, (MARGIN, bottom + 10.0), "start", 13);
        bottom += LINE_HEIGHT;
    }
    let height = bottom + 4.0;
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
         viewBox=\"0 0 {WIDTH} {height}\" font-family=\"sans-serif\" fill=\"{INK}\">\n\
         <rect width=\"{WIDTH}\" height=\"{height}\" fill=\"#ffffff\"/>\n{}</svg>\n",
        svg.0
    ))
}

struct Svg(String);

impl Svg {
    fn chart(&mut self, chart: &Chart) -> Result<(), Error> {
        let has_legend = chart.layers.iter().any(|layer| !layer.name.is_empty());
        let right = WIDTH - if has_legend { LEGEND_WIDTH } else { MARGIN };
        let left = LEFT + chart.beside.as_ref().map_or(0.0, |_| BESIDE_WIDTH);
        let (x, y) = (Places::new(chart, left, right), Heights::new(chart)?);
        let middle = (LEFT + right) / 2.0;
        self.text(&chart.title, (middle, 34.0), "middle", 20);
        self.text(&chart.x_label, (middle, BOTTOM + 46.0), "middle", 15);
        self.add(format_args!(r#"<g transform="rotate(-90)">"#));
        let y_label = chart.quantity.as_deref().unwrap_or("Chance");
        self.text(y_label, (-(TOP + BOTTOM) / 2.0, 28.0), "middle", 15);
        self.add(format_args!("</g>"));
        for tick in y.low..y.high + 1 {
            let tick = f64::from(tick) * y.step;
            let label = match chart.quantity {
                Some(_) => Real::from(tick).significant(6),
                None => Real::from(100.0 * tick).significant(6) + "%",
            };
            self.line(&[(LEFT, y.at(tick)), (right, y.at(tick))], GRID);
            self.text(&label, (LEFT - 8.0, y.at(tick) + 4.5), "end", 13);
        }
        for (place, label) in x.ticks(&chart.names) {
            self.line(&[(x.at(place), BOTTOM), (x.at(place), BOTTOM + 5.0)], AXIS);
            self.text(&label, (x.at(place), BOTTOM + 21.0), "middle", 13);
        }
        for layer in 0..chart.layers.len() {
            match chart.marks {
                Marks::Lines => self.curve(chart, layer, &x, &y),
                _ => self.bars(chart, layer, &x, &y),
            }
        }
        if let Some((name, chance)) = &chart.beside {
            let (centre, span) = (LEFT + BESIDE_WIDTH / 2.0, (y.at(0.0), y.at(*chance)));
            self.bar(centre, BESIDE_WIDTH / 2.0, span, COLOURS[5]);
            self.text(name, (centre, BOTTOM + 21.0), "middle", 13);
        }
        self.line(&[(LEFT, TOP), (LEFT, BOTTOM), (right, BOTTOM)], AXIS);
        if has_legend {
            self.legend(chart, right + 14.0);
        }
        Ok(())
    }

    fn legend(&mut self, chart: &Chart, left: f64) {
        let lines = 2 - usize::from(chart.layers.len() > COLOURS.len());
        let mut row = TOP + 4.0;
        for (index, layer) in chart.layers.iter().enumerate() {
            match chart.marks {
                Marks::Lines => {
                    self.line(&[(left, row), (left + 18.0, row)], &curve_stroke(index, 4))
                }
                _ => self.bar(left + 9.0, 12.0, (row + 6.0, row - 6.0), colour(index)),
            }
            for line in wrapped(&layer.name, 17 * lines, 17).lines() {
                self.text(line, (left + 25.0, row + 4.5), "start", 13);
                row += 16.0;
            }
            row += 7.0;
        }
    }

    fn curve(&mut self, chart: &Chart, layer: usize, x: &Places, y: &Heights) {
        let points = chart.layers[layer].points.iter();
        let pixels = Vec::from_iter(points.map(|&(place, height)| (x.at(place), y.at(height))));
        self.line(&pixels, &curve_stroke(layer, 2));
        if pixels.len() <= MOST_DOTS {
            let colour = colour(layer);
            for (x, y) in &pixels {
                self.add(format_args!(
                    r#"<circle cx="{x:.1}" cy="{y:.1}" r="3" fill="{colour}"/>"#
                ));
            }
        }
    }

    fn bars(&mut self, chart: &Chart, layer: usize, x: &Places, y: &Heights) {
        let room = 0.8 * x.step / chart.layers.len() as f64;
        let (shift, width) = match chart.marks {
            Marks::Groups => (room * (layer as f64 + 0.5) - 0.4 * x.step, 0.9 * room),
            _ if x.step > 5.0 => (0.0, 0.84 * x.step),
            // Gaps between narrow bars would flicker.
            _ => (0.0, x.step.max(1.5) + 0.5),
        };
        for (point, &(place, height)) in chart.layers[layer].points.iter().enumerate() {
            let base = match (chart.marks, layer) {
                (Marks::Stacks, 1..) => chart.layers[layer - 1].points[point].1,
                _ => 0.0,
            };
            let span = (y.at(base), y.at(height));
            self.bar(x.at(place) + shift, width, span, colour(layer));
        }
    }

    fn text(&mut self, text: &str, (x, y): (f64, f64), anchor: &str, size: u8) {
        let text = escape::xml(text);
        self.add(format_args!(
            r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}" font-size="{size}">{text}</text>"#
        ));
    }

    fn line(&mut self, points: &[(f64, f64)], stroke: &str) {
        let points = Vec::from_iter(points.iter().map(|(x, y)| format!("{x:.1},{y:.1}"))).join(" ");
        self.add(format_args!(
            r#"<polyline points="{points}" fill="none" {stroke}/>"#
        ));
    }

    fn bar(&mut self, centre: f64, width: f64, (from, to): (f64, f64), colour: &str) {
        let (x, y, height) = (centre - width / 2.0, from.min(to), (from - to).abs());
        self.add(format_args!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{colour}"/>"#
        ));
    }

    fn add(&mut self, element: fmt::Arguments<'_>) {
        _ = writeln!(self.0, "{element}");
    }
}

fn colour(layer: usize) -> &'static str {
    COLOURS[layer % COLOURS.len()]
}

fn curve_stroke(layer: usize, width: u8) -> String {
    let dashes = if layer < COLOURS.len() { "none" } else { "7 4" };
    let colour = colour(layer);
    format!(r#"stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}""#)
}

fn shortened(text: &str, most: usize) -> String {
    match text.chars().nth(most) {
        None => text.to_owned(),
        Some(_) => format!("{text:.*}…", most - 1),
    }
}

fn wrapped(text: &str, most: usize, width: usize) -> String {
    textwrap::fill(&shortened(text, most), width)
}

/// The horizontal axis. It keeps whole numbers, since a double cannot tell neighbours near 10^18 apart.
struct Places {
    first: i128,
    last: i128,
    /// In pixels: where the first place is, and the lengths of a unit, of the least distance
    /// between neighbours, and of the axis.
    origin: f64,
    unit: f64,
    step: f64,
    length: f64,
}

impl Places {
    fn new(chart: &Chart, left: f64, right: f64) -> Self {
        let (mut first, mut last, mut gap) = (i128::MAX, i128::MIN, i128::MAX);
        for layer in &chart.layers {
            for &(place, _) in &layer.points {
                (first, last) = (first.min(place), last.max(place));
            }
            gap = gap.min(least_gap(&layer.points).unwrap_or(gap));
        }
        let (first, last) = if first <= last { (first, last) } else { (0, 0) };
        let gap = if gap == i128::MAX { 1.0 } else { gap as f64 };
        let gap = gap.max((last - first) as f64 / 1000.0);
        let unit = (right - left) / ((last - first) as f64 + 1.2 * gap);
        Self {
            first,
            last,
            origin: left + 0.6 * gap * unit,
            unit,
            step: gap * unit,
            length: right - left,
        }
    }

    fn at(&self, place: i128) -> f64 {
        self.origin + (place - self.first) as f64 * self.unit
    }

    /// Round places, or those of names, as many as have room for their labels.
    fn ticks(&self, names: &[String]) -> Vec<(i128, String)> {
        let digits = |place: i128| place.to_string().len();
        let characters = match names {
            [] => digits(self.first).max(digits(self.last)) + 2,
            _ => 5,
        };
        let room = |spacing: i128| (spacing as f64 * self.unit).min(self.length) / CHARACTER;
        let mut spacing = 1;
        while room(spacing) < characters as f64 {
            spacing = next_round(spacing);
        }
        let mut ticks = Vec::new();
        for tick in (self.first - 1).div_euclid(spacing) + 1..=self.last.div_euclid(spacing) {
            let place = tick * spacing;
            ticks.push(
                match usize::try_from(place).ok().and_then(|at| names.get(at)) {
                    Some(name) => (place, shortened(name, room(spacing) as usize + 1)),
                    None => (place, place.to_string()),
                },
            );
        }
        ticks
    }
}

/// The vertical axis, which takes in 0 and ends at round numbers of steps.
struct Heights {
    step: f64,
    low: i32,
    high: i32,
}

impl Heights {
    fn new(chart: &Chart) -> Result<Self, Error> {
        let (mut low, mut high) = (0f64, chart.beside.as_ref().map_or(0.0, |bar| bar.1));
        for layer in &chart.layers {
            for &(_, height) in &layer.points {
                (low, high) = (low.min(height), high.max(height));
            }
        }
        if high - low > 1e300 {
            return Err(Error::TooLargeToPlot);
        }
        let high = if high - low < 1e-300 { 1.0 } else { high };
        let power = 10f64.powf(((high - low) / 8.0).log10().floor());
        let step = match (high - low) / power {
            ..=8.0 => power,
            ..=16.0 => 2.0 * power,
            ..=40.0 => 5.0 * power,
            _ => 10.0 * power,
        };
        Ok(Self {
            step,
            low: (low / step + 1e-9).floor() as i32,
            high: (high / step - 1e-9).ceil() as i32,
        })
    }

    fn at(&self, height: f64) -> f64 {
        let share = (height / self.step - f64::from(self.low)) / f64::from(self.high - self.low);
        BOTTOM - share * (BOTTOM - TOP)
    }
}
