//! Chooses what a plot shows.

mod chart;
mod series;
mod svg;

use self::{chart::Chart, series::Curves};
pub use self::{chart::MAX_POINTS, svg::MAX_CURVES};
use crate::{Answer, Error, distribution::Distribution};

/// A picture of one answer or of a series, to be drawn as SVG.
///
/// The crate's front page has an example.
#[derive(Clone, Debug, PartialEq)]
pub struct Plot {
    caption: String,
    content: Content,
}

#[derive(Clone, Debug, PartialEq)]
enum Content {
    Single(Vec<Chart>),
    Series(Box<Curves>),
}

impl Plot {
    /// Plots the distributions that were asked for or, if there are none, an answer's others, or
    /// else its chances as bars.
    ///
    /// # Errors
    ///
    /// [`Error::NothingToPlot`] if it has none of these.
    pub fn single(answer: &Answer) -> Result<Self, Error> {
        let tables = answer.labelled_tables();
        let mut charts = Vec::new();
        for table in &tables {
            if table.layout.is_aside == tables[0].layout.is_aside
                && let Some(distribution) = Distribution::new(table)
            {
                charts.push(Chart::stacks(&distribution, answer));
            }
        }
        if charts.is_empty() {
            let groups = tables.iter().find_map(|table| Chart::groups(table));
            let chart = groups.or_else(|| Chart::chances(answer));
            charts.push(chart.ok_or(Error::NothingToPlot)?);
        }
        Ok(Self {
            caption: answer.question.words(),
            content: Content::Single(charts),
        })
    }

    /// Starts the plot of a series of `count` answers with its first.
    ///
    /// Distributions that are [compared](crate::Table::compared) get a curve each. Otherwise the
    /// curves show the goal if there is one, or else the chances, or else the headline, over the
    /// last thing that varies. If only that changes within each `run` of answers, and there are
    /// several runs, each run is one curve of the goal or the headline.
    ///
    /// # Errors
    ///
    /// [`Error::NothingToPlot`] if the answer has no number.
    pub fn series(first: &Answer, count: usize, run: usize) -> Result<Self, Error> {
        let curves = Curves::new(first, count, run).ok_or(Error::NothingToPlot)?;
        let mut plot = Self {
            caption: first.question.general_words(),
            content: Content::Series(curves.into()),
        };
        plot.extend(first);
        Ok(plot)
    }

    /// Adds the next answer of a series. The plot of a single answer stays as it is.
    pub fn extend(&mut self, answer: &Answer) {
        if let Content::Series(curves) = &mut self.content {
            curves.extend(answer);
        }
    }

    /// Draws the plot, with a title, the question in words, labelled axes and a legend.
    ///
    /// # Errors
    ///
    /// [`Error::TooLargeToPlot`] if a number is too large for an axis.
    pub fn to_svg(&self) -> Result<String, Error> {
        match &self.content {
            Content::Single(charts) => svg::draw(charts, &self.caption),
            Content::Series(curves) => svg::draw(&[curves.chart()], &self.caption),
        }
    }
}
