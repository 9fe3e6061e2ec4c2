//! `oddsmith dice pairs`.

use std::sync::{Arc, OnceLock};

use anyhow::{Result, ensure};
use itertools::Itertools;
use oddsmith_core::{Arithmetic, Watch};
use oddsmith_dice::{Pairs, pairs_with_watch};
use oddsmith_report::{Cell, Fact, Name, Report, Table};

use super::bag::{Bag, CHANCES, MOST_LISTED, Source};
use crate::{
    arg::cached,
    input::Input,
    problem::{Problem, Wants},
};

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
pub(super) struct Solver {
    #[command(flatten)]
    source: Source,
}

impl Problem for Solver {
    type Question = (Arc<Bag>, Watch, OnceLock<Pairs>);

    fn ask(&self, input: &mut Input<'_>) -> Result<Self::Question> {
        let bag = self.source.take(input, Bag::opposed)?;
        ensure!(
            bag.dice.len() >= 2,
            "pairs need at least two dice; `dice show` takes one"
        );
        input.say("Each die is rolled against each other, and the larger roll wins.");
        Ok((bag, input.watch(), OnceLock::new()))
    }

    fn answer<A: Arithmetic>(
        &self,
        (bag, watch, cache): &Self::Question,
        arithmetic: A,
        wants: Wants<'_>,
    ) -> Result<Report<A>> {
        let pairs = cached(cache, || pairs_with_watch(&bag.dice, watch))?;
        let cycle = pairs.cycle().unwrap_or_default();
        let mut report = Report::default();
        report.fact(
            Name::key("cycle"),
            cycle.iter().map(|die| die + 1).collect::<Fact>(),
        );
        if !wants.main_table() {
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

fn matrix<A: Arithmetic>(bag: &Bag, pairs: &Pairs, arithmetic: A) -> Result<Table<A>> {
    let mut rows = Vec::new();
    for (die, row) in pairs.rows().iter().enumerate() {
        let mut cells = vec![Cell::fact(bag.name(die))];
        for (against, counts) in row.iter().enumerate() {
            cells.push(match die == against {
                true => Cell::fact(""),
                false => Cell::Chance(counts.odds(arithmetic)?.win),
            });
        }
        rows.push(cells);
    }
    let names = (0..bag.dice.len()).map(|die| Name::label(bag.name(die)));
    let title = Name::label("How often each die beats each opponent");
    Ok(Table::new(
        title,
        [Name::label("Die")].into_iter().chain(names),
        rows,
    ))
}

fn list<A: Arithmetic>(bag: &Bag, pairs: &Pairs, arithmetic: A) -> Result<Table<A>> {
    let count = bag.dice.len();
    let names = (0..count)
        .map(|die| Fact::from(bag.name(die)))
        .collect_vec();
    let columns = [
        Name::key("die"),
        Name::key("against"),
        Name::new("name", "Die"),
        Name::new("against_name", "Against"),
    ];
    let columns = columns.into_iter().chain(CHANCES.map(Name::from));
    let name = Name::new("pairs", "Every pair").shown_if(count > MOST_IN_MATRIX);
    let rows = pairs.odds(arithmetic)?.map_ok(|(die, against, odds)| {
        let facts = [
            (die + 1).into(),
            (against + 1).into(),
            names[die].clone(),
            names[against].clone(),
        ];
        let chances = [odds.win, odds.draw, odds.loss].map(Cell::Chance);
        facts.map(Cell::Fact).into_iter().chain(chances)
    });
    Ok(rows.process_results(|rows| Table::new(name, columns, rows))?)
}
