//! Draws charts one above the other, over the question in words.

use itertools::Itertools;
use oddsmith_core::Real;

use super::chart::{Chart, Marks};
use crate::{Error, distribution::round_numbers, escape};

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
    let mut svg = Svg(String::new());
    let mut bottom = 0.0;
    for chart in charts {
        svg.add(format!(r#"<g transform="translate(0,{bottom})">"#));
        svg.chart(chart)?;
        svg.add("</g>".to_owned());
        bottom += CHART_HEIGHT;
    }
    let caption = shortened(caption, 400);
    for line in textwrap::wrap(&caption, 110)
        .iter()
        .filter(|line| !line.is_empty())
    {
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
        self.add(r#"<g transform="rotate(-90)">"#.to_owned());
        let y_label = chart.quantity.as_deref().unwrap_or("Chance");
        self.text(y_label, (-(TOP + BOTTOM) / 2.0, 28.0), "middle", 15);
        self.add("</g>".to_owned());
        for tick in y.ticks() {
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
        self.marks(chart, &x, &y);
        if let Some((name, chance)) = &chart.beside {
            let centre = LEFT + BESIDE_WIDTH / 2.0;
            self.bar(
                centre,
                BESIDE_WIDTH / 2.0,
                (y.at(0.0), y.at(*chance)),
                COLOURS[5],
            );
            self.text(name, (centre, BOTTOM + 21.0), "middle", 13);
        }
        self.line(&[(LEFT, TOP), (LEFT, BOTTOM), (right, BOTTOM)], AXIS);
        if has_legend {
            self.legend(chart, right + 14.0);
        }
        Ok(())
    }

    fn legend(&mut self, chart: &Chart, left: f64) {
        let lines = if chart.layers.len() > COLOURS.len() {
            1
        } else {
            2
        };
        let mut row = TOP + 4.0;
        for (index, layer) in chart.layers.iter().enumerate() {
            match chart.marks {
                Marks::Lines => {
                    self.line(&[(left, row), (left + 18.0, row)], &curve_stroke(index, 4))
                }
                _ => self.bar(left + 9.0, 12.0, (row + 6.0, row - 6.0), colour(index)),
            }
            for line in textwrap::wrap(&shortened(&layer.name, 17 * lines), 17) {
                self.text(&line, (left + 25.0, row + 4.5), "start", 13);
                row += 16.0;
            }
            row += 7.0;
        }
    }

    fn marks(&mut self, chart: &Chart, x: &Places, y: &Heights) {
        for (index, layer) in chart.layers.iter().enumerate() {
            let colour = colour(index);
            let points = layer.points.iter();
            match chart.marks {
                Marks::Lines => {
                    let pixels = points.map(|&(place, height)| (x.at(place), y.at(height)));
                    let pixels = pixels.collect_vec();
                    self.line(&pixels, &curve_stroke(index, 2));
                    for (x, y) in pixels.iter().filter(|_| pixels.len() <= MOST_DOTS) {
                        self.add(format!(
                            r#"<circle cx="{x:.1}" cy="{y:.1}" r="3" fill="{colour}"/>"#
                        ));
                    }
                }
                Marks::Stacks => {
                    // Gaps between narrow bars would flicker.
                    let width = if x.step > 5.0 {
                        0.84 * x.step
                    } else {
                        x.step.max(1.5) + 0.5
                    };
                    for (point, &(place, height)) in points.enumerate() {
                        let base = stacked(chart, index, point);
                        self.bar(
                            x.at(place),
                            width,
                            (y.at(base), y.at(base + height)),
                            colour,
                        );
                    }
                }
                Marks::Groups => {
                    let width = 0.8 * x.step / chart.layers.len() as f64;
                    let shift = width * (index as f64 + 0.5) - 0.4 * x.step;
                    for &(place, height) in points {
                        self.bar(
                            x.at(place) + shift,
                            0.9 * width,
                            (y.at(0.0), y.at(height)),
                            colour,
                        );
                    }
                }
            }
        }
    }

    fn text(&mut self, text: &str, (x, y): (f64, f64), anchor: &str, size: u8) {
        let text = escape::xml(text);
        self.add(format!(
            r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}" font-size="{size}">{text}</text>"#
        ));
    }

    fn line(&mut self, points: &[(f64, f64)], stroke: &str) {
        let points = points
            .iter()
            .map(|(x, y)| format!("{x:.1},{y:.1}"))
            .join(" ");
        self.add(format!(
            r#"<polyline points="{points}" fill="none" {stroke}/>"#
        ));
    }

    fn bar(&mut self, centre: f64, width: f64, (from, to): (f64, f64), colour: &str) {
        let (x, y, height) = (centre - width / 2.0, from.min(to), (from - to).abs());
        self.add(format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{colour}"/>"#
        ));
    }

    fn add(&mut self, element: String) {
        self.0.extend([&element, "\n"]);
    }
}

fn colour(layer: usize) -> &'static str {
    COLOURS[layer % COLOURS.len()]
}

fn curve_stroke(layer: usize, width: u8) -> String {
    let dashes = if layer < COLOURS.len() { "none" } else { "7 4" };
    format!(
        r#"stroke="{}" stroke-width="{width}" stroke-dasharray="{dashes}""#,
        colour(layer)
    )
}

/// The height of a point's first layers together.
fn stacked(chart: &Chart, layers: usize, point: usize) -> f64 {
    let points = chart.layers[..layers]
        .iter()
        .filter_map(|layer| layer.points.get(point));
    points.map(|&(_, height)| height).sum()
}

fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        text.to_owned()
    } else {
        text.chars().take(most - 1).chain(['…']).collect()
    }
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
        let points = chart.layers.iter().flat_map(|layer| &layer.points);
        let mut places = points.map(|&(place, _)| place).collect_vec();
        places.sort();
        places.dedup();
        let first = places.first().copied().unwrap_or(0);
        let last = places.last().copied().unwrap_or(0);
        let gaps = places.windows(2).map(|pair| pair[1] - pair[0]);
        let gap = (gaps.min().unwrap_or(1) as f64).max((last - first) as f64 / 1000.0);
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
        let digits = self
            .first
            .to_string()
            .len()
            .max(self.last.to_string().len());
        let characters = if names.is_empty() { digits + 2 } else { 5 };
        let room = |spacing: i128| (spacing as f64 * self.unit).min(self.length) / CHARACTER;
        let mut spacings = round_numbers();
        let spacing = (spacings.find(|&spacing| room(spacing) >= characters as f64)).unwrap_or(1);
        let ticks = (self.first - 1).div_euclid(spacing) + 1..=self.last.div_euclid(spacing);
        let labelled = |place: i128| match usize::try_from(place).ok().and_then(|at| names.get(at))
        {
            Some(name) => (place, shortened(name, room(spacing) as usize + 1)),
            None => (place, place.to_string()),
        };
        ticks.map(|tick| labelled(tick * spacing)).collect()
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
        let tops = chart
            .layers
            .iter()
            .flat_map(|layer| layer.points.iter().enumerate());
        let tops = tops.map(|(point, &(_, height))| match chart.marks {
            Marks::Stacks => stacked(chart, chart.layers.len(), point),
            _ => height,
        });
        let tops = tops.chain(chart.beside.as_ref().map(|&(_, chance)| chance));
        let (low, high) = tops.fold((0f64, 0f64), |(low, high), top| {
            (low.min(top), high.max(top))
        });
        if high - low > 1e300 {
            return Err(Error::TooLargeToPlot);
        }
        let high = if high - low < 1e-300 { 1.0 } else { high };
        let power = 10f64.powf(((high - low) / 8.0).log10().floor());
        let steps = [1.0, 2.0, 5.0].into_iter().map(|lead| lead * power);
        let step = steps
            .into_iter()
            .find(|step| (high - low) / step <= 8.0)
            .unwrap_or(10.0 * power);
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

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (self.low..=self.high).map(|tick| f64::from(tick) * self.step)
    }
}
