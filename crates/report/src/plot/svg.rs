//! Draws charts one above the other, under the question in words.

use itertools::Itertools;
use oddsmith_core::Real;
use plotters::{
    coord::{
        Shift,
        ranged1d::{KeyPointHint, NoDefaultFormatting, ValueFormatter},
        types::RangedCoordf64,
    },
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use super::{Chart, Marks};
use crate::Error;

const WIDTH: u32 = 860;
const CHART_HEIGHT: u32 = 440;
const MARGIN: u32 = 20;
const LINE_HEIGHT: u32 = 20;
const LEGEND_WIDTH: u32 = 170;
const FONT: &str = "sans-serif";
const INK: RGBColor = RGBColor(0x33, 0x33, 0x33);
const GRID: RGBColor = RGBColor(0xe4, 0xe4, 0xe4);
/// Okabe and Ito's colours, which the colour-blind can tell apart.
const COLOURS: [RGBColor; super::MAX_CURVES] = [
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0x56, 0xb4, 0xe9),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x00, 0x00, 0x00),
];
/// A curve of up to this many points shows each as a dot.
const MOST_DOTS: usize = 60;
/// No bar is narrower than one of so many side by side, which is about two pixels.
const MOST_BARS: f64 = 250.0;
/// About how many characters fit along the horizontal axis.
const AXIS_CHARACTERS: usize = 72;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

pub(super) fn draw(words: &str, charts: &[Chart]) -> Result<String, Error> {
    let heights = charts
        .iter()
        .flat_map(|chart| &chart.points)
        .flat_map(|point| &point.heights);
    if heights.into_iter().any(|height| height.abs() > 1e300) {
        return Err(Error::Drawing(
            "a number is too large for an axis".to_owned(),
        ));
    }
    let mut svg = String::new();
    draw_page(&mut svg, words, charts).map_err(|error| Error::Drawing(error.to_string()))?;
    Ok(svg)
}

fn draw_page(svg: &mut String, words: &str, charts: &[Chart]) -> Drawn {
    let words = shortened(words, 400);
    let lines = textwrap::wrap(&words, 110);
    let foot = LINE_HEIGHT * lines.len() as u32 + MARGIN;
    let body = CHART_HEIGHT * charts.len() as u32;
    let page = SVGBackend::with_string(svg, (WIDTH, body + foot)).into_drawing_area();
    page.fill(&WHITE)?;
    let (body, foot) = page.split_vertically(body);
    for (area, chart) in body.split_evenly((charts.len(), 1)).iter().zip(charts) {
        let (area, legend) = area.split_horizontally(WIDTH - LEGEND_WIDTH);
        draw_chart(&area, chart)?;
        draw_legend(&legend, chart)?;
    }
    for (line, top) in lines.iter().zip((0..).step_by(LINE_HEIGHT as usize)) {
        foot.draw_text(line, &font(16), (MARGIN as i32, top))?;
    }
    page.present()
}

fn draw_chart(area: &Area<'_>, chart: &Chart) -> Drawn {
    let axis = Axis::new(chart);
    let (step, origin) = (axis.step, axis.origin);
    let place = |x: i128| (x - origin) as f64;
    let tops = chart.points.iter().flat_map(|point| match chart.marks {
        Marks::Stacks => vec![point.heights.iter().sum()],
        _ => point.heights.clone(),
    });
    let (low, high) = tops.chain([0.0]).minmax().into_option().unwrap_or_default();
    // The plotting library cannot place ticks on an axis that has next to no length.
    let high = if high - low < 1e-300 { 1.0 } else { high };
    let mut frame = ChartBuilder::on(area)
        .caption(&chart.title, font(24))
        .margin(MARGIN)
        .x_label_area_size(46)
        .y_label_area_size(76)
        .build_cartesian_2d(axis, low * 1.05..high * 1.05)?;
    frame
        .configure_mesh()
        .disable_x_mesh()
        .max_light_lines(0)
        .bold_line_style(GRID)
        .axis_style(INK)
        .label_style(font(16))
        .axis_desc_style(font(18))
        .x_desc(&chart.x_label)
        .y_desc(chart.quantity.as_deref().unwrap_or("Chance"))
        .y_labels(8)
        .y_label_formatter(&|&y| match chart.quantity {
            Some(_) => Real::from(y).significant(6),
            None => format!("{}%", Real::from(100.0 * y).significant(6)),
        })
        .draw()?;

    let layers = chart.layers.len();
    for (layer, colour) in COLOURS.iter().cycle().take(layers).enumerate() {
        let points = chart.points.iter().filter_map(|point| {
            Some((
                place(point.x),
                *point.heights.get(layer)?,
                &point.heights[..layer],
            ))
        });
        let bar = |left: f64, right: f64, bottom: f64, height: f64| {
            Rectangle::new([(left, bottom), (right, bottom + height)], colour.filled())
        };
        match chart.marks {
            Marks::Lines => {
                // A batch may list its questions in any order.
                let points = points
                    .map(|(x, y, _)| (x, y))
                    .sorted_by(|a, b| a.0.total_cmp(&b.0));
                let curve = LineSeries::new(points, colour.filled().stroke_width(2));
                frame.draw_series(curve.point_size(if chart.points.len() <= MOST_DOTS {
                    3
                } else {
                    0
                }))?
            }
            Marks::Stacks => {
                // Gaps between bars narrower than a few pixels would flicker.
                let half = step
                    * if chart.points.len() <= 2 * MOST_DOTS {
                        0.42
                    } else {
                        0.5
                    };
                frame.draw_series(
                    points.map(|(x, y, below)| bar(x - half, x + half, below.iter().sum(), y)),
                )?
            }
            Marks::Groups(_) => {
                let width = 0.8 / layers as f64;
                let left = width * layer as f64 - 0.4;
                frame.draw_series(
                    points.map(|(x, y, _)| bar(x + left, x + left + 0.9 * width, 0.0, y)),
                )?
            }
        };
    }
    Ok(())
}

/// The legend stands beside the chart, where it can hide nothing.
fn draw_legend(area: &Area<'_>, chart: &Chart) -> Drawn {
    let style = font(16).pos(Pos::new(HPos::Left, VPos::Center));
    for ((name, colour), y) in chart
        .layers
        .iter()
        .zip(COLOURS.iter().cycle())
        .zip((64..).step_by(24))
    {
        area.draw(&Rectangle::new([(0, y - 6), (12, y + 6)], colour.filled()))?;
        area.draw_text(&shortened(name, 20), &style, (20, y))?;
    }
    Ok(())
}

fn font(size: u32) -> TextStyle<'static> {
    (FONT, size).into_font().color(&INK)
}

fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        text.to_owned()
    } else {
        text.chars().take(most - 1).chain(['…']).collect()
    }
}

/// A horizontal axis with ticks at round whole numbers, or at names.
///
/// Places are measured from the first point, since a double cannot tell neighbours near 10^18 apart.
struct Axis<'a> {
    origin: i128,
    last: i128,
    /// The usual distance between neighbouring points.
    step: f64,
    names: Option<&'a [String]>,
}

impl<'a> Axis<'a> {
    fn new(chart: &'a Chart) -> Self {
        let xs = || chart.points.iter().map(|point| point.x);
        let (origin, last) = xs().minmax().into_option().unwrap_or_default();
        let closest = xs()
            .tuple_windows()
            .map(|(a, b)| (b - a).abs())
            .min()
            .unwrap_or(1);
        let step = (closest.max(1) as f64).max((last - origin) as f64 / MOST_BARS);
        let names = match &chart.marks {
            Marks::Groups(names) => Some(&names[..]),
            _ => None,
        };
        Self {
            origin,
            last,
            step,
            names,
        }
    }
}

impl Ranged for Axis<'_> {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn range(&self) -> std::ops::Range<f64> {
        -0.6 * self.step..(self.last - self.origin) as f64 + 0.6 * self.step
    }

    fn map(&self, place: &f64, pixels: (i32, i32)) -> i32 {
        RangedCoordf64::from(self.range()).map(place, pixels)
    }

    fn key_points<Hint: KeyPointHint>(&self, _: Hint) -> Vec<f64> {
        let digits = self
            .origin
            .to_string()
            .len()
            .max(self.last.to_string().len());
        let most = self
            .names
            .map_or(AXIS_CHARACTERS / (digits + 3), <[_]>::len) as i128;
        let mut spacings = (0..).flat_map(|power| [1, 2, 5].map(|lead| lead * 10i128.pow(power)));
        let spacing = spacings
            .find(|spacing| (self.last - self.origin) / spacing < most)
            .unwrap_or(1);
        let ticks = (self.origin - 1).div_euclid(spacing) + 1..=self.last.div_euclid(spacing);
        ticks
            .map(|tick| (tick * spacing - self.origin) as f64)
            .collect()
    }
}

impl ValueFormatter<f64> for Axis<'_> {
    fn format_ext(&self, place: &f64) -> String {
        match self.names {
            Some(names) => shortened(&names[*place as usize], AXIS_CHARACTERS / names.len()),
            None => (self.origin + *place as i128).to_string(),
        }
    }
}
