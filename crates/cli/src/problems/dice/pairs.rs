//! `oddsmith dice pairs`.

use std::sync::OnceLock;

use anyhow::{Result, ensure};
use itertools::Itertools;
use oddsmith_core::{Arithmetic, Watch};
use oddsmith_dice::{Pairs, pairs_with_watch};
use oddsmith_report::{Cell, Fact, Name, Report, Table};

use super::bag::{self, Bag, CHANCES, MOST_LISTED, Source};
use crate::{input::Input, problem::Problem, value::cached, wants::Wants};

/// A matrix of more dice is too wide to read, so they get a list.
const MOST_IN_MATRIX: usize = 7;

/// Each die against each other, and a cycle if they are nontransitive
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  oddsmith dice pairs 2,4,9 1,6,8 3,5,7 --exact
  oddsmith dice pairs d12 2d6 3d4 --format csv
  printf 'Name,Cost,Damage\\nAxe,9,d12\\nMaul,7,2d6\\n' |
    oddsmith dice pairs --file - --faces Damage")]
pub(super) struct Arguments {
    #[command(flatten)]
    source: Source,
}

impl Problem for Arguments {
    type Question = (Bag, Watch, OnceLock<Pairs>);

    fn ask(&self, input: &mut Input<'_>) -> Result<Self::Question> {
        let bag = self.source.take(input, Bag::opposed)?;
        ensure!(
            bag.dice.len() >= 2,
            "pairs need at least two dice; `dice show` takes one"
        );
        input.say("Each die is rolled against each other, and the larger roll wins.");
        Ok((bag, input.watch.clone(), OnceLock::new()))
    }

    fn answer<A: Arithmetic>(
        &self,
        (bag, watch, cache): &Self::Question,
        arithmetic: A,
        wants: &Wants,
    ) -> Result<Report<A>> {
        let pairs = cached(cache, || pairs_with_watch(&bag.dice, watch))?;
        let cycle = pairs.cycle().unwrap_or_default();
        let mut report = Report::default();
        report.fact(Name::key("cycle"), bag::positions(&cycle));
        if !wants.main_tables {
            return Ok(report);
        }

        bag.check::<A>()?;
        if self.source.is_given() {
            bag.list(&mut report)?;
        }
        let count = bag.dice.len();
        if count <= MOST_IN_MATRIX {
            report.table(matrix(bag, pairs, arithmetic)?);
        }
        if count <= MOST_LISTED || wants.all_rows {
            report.table(list(bag, pairs, arithmetic)?);
        } else {
            report.note("--all lists every pair, and so do JSON and CSV.");
        }
        report.note(verdict(bag, &cycle));
        Ok(report)
    }
}

fn verdict(bag: &Bag, cycle: &[usize]) -> String {
    let Some(&first) = cycle.first() else {
        return "The dice hold no cycle in which each beats the next.".to_owned();
    };
    let chain = cycle.iter().map(|&die| bag.name(die)).join(" > ");
    format!(
        "The dice are nontransitive: in the cycle {chain} > {}, each beats the next more often \
         than it loses to it.",
        bag.name(first)
    )
}

fn matrix<A: Arithmetic>(bag: &Bag, pairs: &Pairs, arithmetic: A) -> Result<Table<A>> {
    let (mut columns, mut rows) = (vec![Name::label("Die")], Vec::new());
    for (die, row) in pairs.rows().iter().enumerate() {
        columns.push(Name::label(bag.name(die)));
        let mut cells = vec![Cell::fact(bag.name(die))];
        for (against, counts) in row.iter().enumerate() {
            cells.push(match die == against {
                true => Cell::fact(""),
                false => Cell::Chance(counts.odds(arithmetic)?.win),
            });
        }
        rows.push(cells);
    }
    let title = Name::label("How often each die beats each opponent");
    Ok(Table::new(title, columns, rows))
}

fn list<A: Arithmetic>(bag: &Bag, pairs: &Pairs, arithmetic: A) -> Result<Table<A>> {
    let count = bag.dice.len();
    let names: Vec<Fact> = (0..count).map(|die| bag.name(die).into()).collect();
    let mut columns = vec![
        Name::key("die"),
        Name::key("against"),
        Name::new("name", "Die"),
        Name::new("against_name", "Against"),
    ];
    columns.extend(CHANCES.map(Name::from));
    let name = Name::new("pairs", "Every pair").shown_if(count > MOST_IN_MATRIX);
    let rows = pairs.odds(arithmetic)?.map_ok(|(die, against, odds)| {
        let [win, draw, loss] = bag::chances(odds);
        let mine = Cell::Fact(names[die].clone());
        let theirs = Cell::Fact(names[against].clone());
        let (die, against) = (Cell::fact(die + 1), Cell::fact(against + 1));
        [die, against, mine, theirs, win, draw, loss]
    });
    Ok(rows.process_results(|rows| Table::new(name, columns, rows))?)
}
