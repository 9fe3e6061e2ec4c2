//! Chooses what a plot shows.

mod svg;

use itertools::Itertools;

use crate::{
    Answer, Error, Fact, Name,
    answer::{Item, Number, Sheet},
    question::Field,
    visible,
};

/// The most places along a plot's horizontal axis. A longer run is thinned evenly.
pub const MAX_POINTS: usize = 1000;
/// The most curves of a sweep over several ranges. More are thinned evenly.
pub const MAX_CURVES: usize = 7;
/// The most rows of a table that get a group of bars each.
const MAX_GROUPS: usize = 12;
/// The ends of a distribution are cut where its bars are lower than this share of the tallest.
const LEAST_VISIBLE: f64 = 1e-4;

/// A picture of one answer or of a series, to be drawn as SVG.
///
/// The crate's front page has an example.
#[derive(Clone, Debug, PartialEq)]
pub struct Plot {
    words: String,
    charts: Vec<Chart>,
    /// How many answers a series has had.
    seen: usize,
    /// How many it has in all, and how many in a row make a curve.
    count: usize,
    run: usize,
}

#[derive(Clone, Debug, PartialEq)]
struct Chart {
    title: String,
    x_label: String,
    /// The names of the layers, for the legend.
    layers: Vec<String>,
    /// What is measured, unless it is a chance.
    quantity: Option<String>,
    marks: Marks,
    points: Vec<Point>,
}

#[derive(Clone, Debug, PartialEq)]
enum Marks {
    Lines,
    Stacks,
    /// Bars side by side, over names that stand at 0, 1, 2 and so on.
    Groups(Vec<String>),
}

#[derive(Clone, Debug, PartialEq)]
struct Point {
    x: i128,
    /// One for each layer.
    heights: Vec<f64>,
}

impl Plot {
    /// Plots an answer's distributions or, if it has none, its chances as bars.
    ///
    /// # Errors
    ///
    /// [`Error::NothingToPlot`] if it has neither.
    pub fn single(answer: &Answer) -> Result<Self, Error> {
        let mut charts: Vec<_> = answer.tables().filter_map(distribution).collect();
        if charts.is_empty() {
            let chart = answer.tables().find_map(groups).or_else(|| chances(answer));
            charts.push(chart.ok_or(Error::NothingToPlot)?);
        }
        Ok(Self {
            words: answer.question.words(),
            charts,
            seen: 1,
            count: 1,
            run: 1,
        })
    }

    /// Starts the curves of a series of `count` answers with its first.
    ///
    /// They show the goal if there is one, or else the chances, or else the headline. They run over
    /// what varies if that is one number, and over the number of the question if not.
    ///
    /// If only the last thing that varies changes within each `run` of answers, and there are
    /// several runs, each is one curve of the goal or the headline.
    ///
    /// # Errors
    ///
    /// [`Error::NothingToPlot`] if the answer has no number.
    pub fn series(first: &Answer, count: usize, run: usize) -> Result<Self, Error> {
        let mut plot = Self {
            words: first.question.general_words(),
            charts: Vec::new(),
            seen: 0,
            count,
            run: if run > 1 { run } else { count.max(1) },
        };
        let curves = plot.curves(first);
        let (label, number) = curves.first().ok_or(Error::NothingToPlot)?;
        let quantity = number.chance.is_none().then(|| label.to_string());
        let x_label = plot
            .variable(first)
            .map_or("Question".to_owned(), |(name, _)| name.placeholder());
        let (subject, layers) = match (plot.has_runs(), &quantity) {
            (true, _) => (*label, &[][..]),
            (false, quantity) => (quantity.as_deref().unwrap_or("Chances"), &curves[..]),
        };
        plot.charts.push(Chart {
            title: format!("{subject} by {x_label}"),
            x_label,
            layers: layers.iter().map(|(label, _)| label.to_string()).collect(),
            quantity,
            marks: Marks::Lines,
            points: Vec::new(),
        });
        plot.extend(first);
        Ok(plot)
    }

    /// Adds the next answer of a series. The plot of a single answer stays as it is.
    pub fn extend(&mut self, answer: &Answer) {
        let (run, place) = (self.seen / self.run, self.seen % self.run);
        let stride = self.run.div_ceil(MAX_POINTS);
        let run_stride = (self.count / self.run).div_ceil(MAX_CURVES);
        self.seen += 1;
        if self.charts[0].marks != Marks::Lines
            || !place.is_multiple_of(stride)
            || !run.is_multiple_of(run_stride)
        {
            return;
        }
        // Words that hold only for some of the questions would be a false caption.
        if self.words != answer.question.general_words() {
            self.words.clear();
        }
        let x = self.variable(answer).map_or(self.seen as i128, |(_, x)| x);
        let heights = self
            .curves(answer)
            .into_iter()
            .map(|(_, number)| number.real.to_f64());
        let starts_curve = self.has_runs() && place == 0;
        let chart = &mut self.charts[0];
        if starts_curve {
            let fixed = answer.question.varying().collect_vec();
            chart.layers.push(
                fixed
                    .iter()
                    .dropping_back(1)
                    .map(|field| field.place())
                    .join(", "),
            );
        }
        match chart.points.get_mut(place / stride) {
            Some(point) => point.heights.extend(heights),
            None => chart.points.push(Point {
                x,
                heights: heights.collect(),
            }),
        }
    }

    /// Draws the plot, with a title, the question in words, labelled axes and a legend.
    ///
    /// # Errors
    ///
    /// [`Error::Drawing`] if a number is too large for an axis.
    pub fn to_svg(&self) -> Result<String, Error> {
        svg::draw(&visible(&self.words), &self.charts)
    }

    fn has_runs(&self) -> bool {
        self.run < self.count
    }

    /// What runs along the horizontal axis, with its value in this answer.
    fn variable<'a>(&self, answer: &'a Answer) -> Option<(&'a Field, i128)> {
        let varying = answer.question.varying();
        let field = if self.has_runs() {
            varying.last()?
        } else {
            varying.exactly_one().ok()?
        };
        Some((field, whole(Item::Fact(&field.fact))?))
    }

    fn curves<'a>(&self, answer: &'a Answer) -> Vec<(&'a str, Number<'a>)> {
        let alone = |value: Option<(&'a Name, Item<'a>)>| {
            let (name, item) = value?;
            Some(vec![(name.label.as_deref()?, item.number()?)])
        };
        let sheets = answer
            .tables()
            .filter(|table| table.layout.is_compact)
            .chain([answer.values()]);
        let chances: Vec<_> = sheets
            .flat_map(|sheet| labelled_chances(sheet, 0))
            .collect();
        alone(answer.goal())
            .or_else(|| (!chances.is_empty() && !self.has_runs()).then_some(chances))
            .or_else(|| alone(answer.headline()))
            .unwrap_or_default()
    }
}

fn whole(item: Item<'_>) -> Option<i128> {
    match item {
        Item::Fact(Fact::Whole(whole)) => whole.try_into().ok(),
        _ => None,
    }
}

fn labelled_chances(sheet: Sheet<'_>, row: usize) -> impl Iterator<Item = (&str, Number<'_>)> {
    let numbers = sheet
        .labelled(row)
        .filter_map(|(label, item)| Some((label, item.number()?)));
    numbers.filter(|(_, number)| number.chance.is_some())
}

fn distribution(table: Sheet<'_>) -> Option<Chart> {
    let rows = 0..table.row_count();
    let heights = |row| table.stack(row).map(|(_, chance)| chance.to_f64());
    let height = |row| heights(row).sum::<f64>();
    let tallest = rows
        .clone()
        .map(height)
        .reduce(f64::max)
        .filter(|_| table.layout.stacked > 0)?;
    let is_visible = |&row: &usize| height(row) >= tallest * LEAST_VISIBLE;
    let shown = rows.clone().find(is_visible)?..rows.clone().rfind(is_visible)? + 1;
    let x = |row| whole(table.row(row).next()?.1);
    let (first, last) = (x(shown.start)?, x(shown.end - 1)?);

    // Where rows outnumber the places, the tallest stands for its neighbours.
    let place = |x: i128| (x - first) / ((last - first) / MAX_POINTS as i128 + 1);
    let mut points: Vec<Point> = Vec::new();
    for row in shown {
        let (x, height) = (x(row)?, height(row));
        match points.last_mut() {
            Some(near) if place(near.x) == place(x) => {
                if height > near.heights.iter().sum() {
                    *near = Point {
                        x,
                        heights: heights(row).collect(),
                    };
                }
            }
            _ => points.push(Point {
                x,
                heights: heights(row).collect(),
            }),
        }
    }
    let label = |name: &Name| visible(name.label.as_deref().unwrap_or_default()).into_owned();
    Some(Chart {
        title: label(&table.layout.name),
        x_label: label(&table.layout.columns[0]),
        layers: table.stack(0).map(|(name, _)| label(name)).collect(),
        quantity: None,
        marks: Marks::Stacks,
        points,
    })
}

/// A group of bars for each of a table's first rows, named by its first cell.
fn groups(table: Sheet<'_>) -> Option<Chart> {
    let title = table.layout.name.label.as_deref()?;
    let rows = 0..table.row_count().min(MAX_GROUPS);
    let chance = |item: Item<'_>| Some(item.number()?.chance?.to_f64());
    let has_chances = |column: &usize| {
        rows.clone().any(|row| {
            table
                .labelled(row)
                .nth(*column)
                .and_then(|(_, item)| chance(item))
                .is_some()
        })
    };
    let labels: Vec<_> = table.labelled(0).map(|(label, _)| label).collect();
    let columns: Vec<_> = (0..labels.len()).filter(has_chances).collect();
    columns.first()?;
    let (mut names, mut points) = (Vec::new(), Vec::new());
    for row in rows.clone() {
        let items: Vec<_> = table.labelled(row).map(|(_, item)| item).collect();
        names.push(match items[0] {
            Item::Fact(fact) => crate::print::words(fact).to_string(),
            Item::Number(number) => number.real.to_string(),
        });
        let heights = columns
            .iter()
            .map(|&column| chance(items[column]).unwrap_or(0.0));
        points.push(Point {
            x: row as i128,
            heights: heights.collect(),
        });
    }
    Some(Chart {
        title: visible(title).into_owned(),
        x_label: visible(labels[0]).into_owned(),
        layers: columns
            .iter()
            .map(|&column| visible(labels[column]).into_owned())
            .collect(),
        quantity: None,
        marks: Marks::Groups(names),
        points,
    })
}

/// One group, with a bar for each chance among the values.
fn chances(answer: &Answer) -> Option<Chart> {
    let (layers, heights): (Vec<_>, _) = labelled_chances(answer.values(), 0)
        .map(|(label, number)| (visible(label).into_owned(), number.real.to_f64()))
        .unzip();
    layers.first()?;
    Some(Chart {
        title: "Chances".to_owned(),
        x_label: "Outcome".to_owned(),
        layers,
        quantity: None,
        marks: Marks::Groups(vec![String::new()]),
        points: vec![Point { x: 0, heights }],
    })
}
