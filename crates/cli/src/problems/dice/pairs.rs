//! `oddsmith dice pairs`.

use std::cell::OnceCell;

use anyhow::{Result, ensure};
use itertools::Itertools;
use oddsmith_core::{Arithmetic, Cost, limits::MAX_ROWS, ops::BitTest};
use oddsmith_dice::pairs;
use oddsmith_report::{Cell, Fact, Name, Report, Table};

use super::{
    CHANCES,
    bag::{Bag, Source},
    chances,
};
use crate::{
    input::Input,
    problem::{Problem, cached},
};

/// A matrix of more dice is too wide to read, so they get a list.
const MOST_IN_MATRIX: usize = 7;

/// Each die against each other, and a cycle if they are nontransitive
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  oddsmith dice pairs '[[2,4,9],[1,6,8],[3,5,7]]' --exact
  oddsmith dice pairs d12 2d6 3d4 --format csv")]
pub(crate) struct Args {
    #[command(flatten)]
    source: Source,
}

pub(crate) struct Pairs(Option<Bag>);

impl Problem for Pairs {
    type Args = Args;
    type Question = (Bag, OnceCell<oddsmith_dice::Pairs>);

    fn new(args: Args) -> Result<Self> {
        Ok(Self(args.source.read()?))
    }

    fn ask(&self, input: &mut Input<'_>) -> Result<Self::Question> {
        let bag = Bag::ask(self.0.as_ref(), input)?;
        ensure!(
            bag.dice.len() >= 2,
            "pairs need at least two dice; `dice show` takes one"
        );
        input
            .question
            .say("Each die is rolled against each other, and the larger roll wins.");
        Ok((bag, OnceCell::new()))
    }

    fn answer<A: Arithmetic>(
        &self,
        (bag, cache): &Self::Question,
        arithmetic: A,
    ) -> Result<Report<A>> {
        let count = bag.dice.len();
        let rows = (count * (count - 1)) as f64;
        let longest = bag
            .dice
            .iter()
            .map(|die| die.total_weight().bit_len())
            .max();
        MAX_ROWS.check(rows)?;
        arithmetic.price(&Cost {
            results: rows,
            bits: 2.0 * longest.unwrap_or(0) as f64,
            ..Cost::default()
        })?;
        let pairs = cached(cache, || pairs(&bag.dice))?;
        let names = (0..count)
            .map(|index| Fact::from(bag.name(index)))
            .collect_vec();
        let odds = |die: usize, against: usize| chances(&pairs.rows()[die][against], arithmetic);
        let mut report = Report::default();
        bag.list(&mut report);

        let has_matrix = count <= MOST_IN_MATRIX;
        if has_matrix {
            let win = |die, against| {
                odds(die, against).map(|[win, ..]| {
                    if die == against {
                        Cell::fact("")
                    } else {
                        Cell::Chance(win)
                    }
                })
            };
            let row = |die: usize| {
                let name = Ok(Cell::Fact(names[die].clone()));
                [name]
                    .into_iter()
                    .chain((0..count).map(|against| win(die, against)))
                    .collect()
            };
            let rows: Vec<Vec<_>> = (0..count).map(row).try_collect()?;
            let columns = ["Die".to_owned()]
                .into_iter()
                .chain((0..count).map(|die| bag.name(die)));
            let title = Name::label("How often each die beats each opponent");
            report.table(Table::new(title, columns.map(Name::label), rows));
        }

        let columns = [
            Name::key("die"),
            Name::key("against"),
            Name::new("name", "Die"),
            Name::new("against_name", "Against"),
        ];
        let ordered = (0..count)
            .cartesian_product(0..count)
            .filter(|(die, against)| die != against);
        let rows = ordered.map(|(die, against)| {
            let facts = [
                (die + 1).into(),
                (against + 1).into(),
                names[die].clone(),
                names[against].clone(),
            ];
            odds(die, against).map(|odds| {
                facts
                    .map(Cell::Fact)
                    .into_iter()
                    .chain(odds.map(Cell::Chance))
            })
        });
        let name = Name::new("pairs", "Every pair").shown_if(!has_matrix);
        report.table(
            rows.process_results(|rows| {
                Table::new(name, columns.into_iter().chain(CHANCES), rows)
            })?,
        );

        let cycle = pairs.cycle().unwrap_or_default();
        report.fact(
            Name::key("cycle"),
            cycle.iter().map(|index| index + 1).collect::<Fact>(),
        );
        report.note(match cycle.first() {
            Some(first) => {
                let chain = cycle.iter().chain([first]).map(|&die| bag.name(die)).join(" > ");
                format!("The dice are nontransitive: in the cycle {chain}, each beats the next more often than it loses to it.")
            }
            None => "The dice hold no cycle in which each beats the next.".to_owned(),
        });
        Ok(report)
    }
}
