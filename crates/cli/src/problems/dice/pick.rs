//! `oddsmith dice pick`.

use std::{sync::OnceLock, time::Duration};

use anyhow::{Context, Result};
use itertools::Itertools;
use oddsmith_core::{Arithmetic, Real};
use oddsmith_dice::{Draft, Ranking, Unproven};
use oddsmith_report::{Cell, Name, Report, Table};

use super::bag::{self, Bag, CHANCES, COUNTS, Source};
use crate::{input::Input, problem::Problem, value::cached, wants::Wants};

/// The names of a larger pick stand below the table, not in it.
const MOST_NAMES_IN_TABLE: usize = 12;

/// The dice to take so that their sum beats the rest most often
///
/// Picks are ranked by wins, and equal picks stand in dictionary order. A pick that the time limit
/// leaves unproven is shown as such, and the exit status is 3.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  oddsmith dice pick '[[1,2,3,4,5,6],[2,2,4,4,6,6]]' --exact
  oddsmith dice pick d4 d6 d8 d10 2d4 --take 2 --top 3
  printf 'Red,1,4,4\\nBlue,3,3,3\\n' | oddsmith dice pick --file -
  printf '[[1,2],[3,4]]\\n[[9],[1]]\\n' | oddsmith dice pick --batch -")]
pub(super) struct Arguments {
    #[command(flatten)]
    source: Source,
    /// How many dice to take [default: half]
    #[arg(long, value_name = "K", value_parser = count)]
    take: Option<usize>,
    /// How many picks to show, best first
    #[arg(long, value_name = "T", value_parser = count, default_value = "1")]
    top: usize,
    /// When to give up the proof
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "30")]
    time_limit: Duration,
}

fn count(text: &str) -> Result<usize> {
    Ok(oddsmith_notation::whole(text)?.try_into()?)
}

fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse().unwrap_or(f64::NAN);
    let duration = Duration::try_from_secs_f64(seconds).ok();
    duration.context("expected a number of seconds, such as 30 or 0.5")
}

pub(super) struct Question {
    bag: Bag,
    draft: Draft,
    ranking: OnceLock<Ranking>,
    best: OnceLock<Ranking<Vec<usize>>>,
}

impl Problem for Arguments {
    type Question = Question;

    fn ask(&self, input: &mut Input<'_>) -> Result<Question> {
        let bag = self.source.take(input, Bag::finite)?;
        input.set("take", self.take.unwrap_or(bag.dice.len() / 2));
        input.set("top", self.top);
        let draft = if let Some(take) = self.take {
            input.say("I take {take} of the dice, and my opponent the rest.");
            Draft::new(bag.dice.clone(), take)?
        } else {
            input.say("I take half of the dice, and my opponent the rest.");
            Draft::half(bag.dice.clone())?
        };
        input.say("We roll, and the larger sum wins.");
        let draft = draft.with_top(self.top)?.with_time_limit(self.time_limit);
        Ok(Question {
            bag,
            draft: draft.with_watch(input.watch.clone()),
            ranking: OnceLock::new(),
            best: OnceLock::new(),
        })
    }

    fn answer<A: Arithmetic>(
        &self,
        question: &Question,
        arithmetic: A,
        wants: &Wants,
    ) -> Result<Report<A>> {
        let Question { bag, draft, .. } = question;
        if !wants.main_tables {
            return Ok(match cached(&question.best, || draft.best_dice())? {
                Ranking::Proven(dice) => verdict(dice, None),
                Ranking::Unproven(found) => verdict(&found.picks[0].dice, Some(found)),
            });
        }
        let (picks, unproven, title) = match cached(&question.ranking, || draft.best_picks())? {
            Ranking::Proven(picks) if picks.len() == 1 => (picks, None, "Best pick"),
            Ranking::Proven(picks) => (picks, None, "Best picks"),
            Ranking::Unproven(found) => (&found.picks, Some(found), "Best so far"),
        };
        let mut report = verdict(&picks[0].dice, unproven);
        // A batch has room neither for a list of the dice nor for notes.
        let is_named = picks[0].dice.len() <= MOST_NAMES_IN_TABLE || !self.source.is_given();
        if self.source.is_given() {
            bag.list(&mut report)?;
        }
        let mut columns = vec![
            Name::label("Pick").shown_if(!is_named),
            Name::key("dice"),
            Name::new("names", "Pick").shown_if(is_named),
        ];
        columns.extend(COUNTS.map(Name::from));
        columns.extend(CHANCES.map(Name::from));
        let mut rows = Vec::new();
        for (pick, rank) in picks.iter().zip(1u64..) {
            if !is_named {
                let names = pick.dice.iter().map(|&die| bag.name(die)).join(", ");
                report.note(format!("Pick {rank} is {names}."));
            }
            let facts = [
                rank.into(),
                bag::positions(&pick.dice),
                bag.names(&pick.dice),
            ];
            let mut cells = Vec::from(facts.map(Cell::Fact));
            cells.extend(bag::counts(&pick.counts).map(Cell::Fact));
            cells.extend(bag::chances(pick.counts.odds(arithmetic)?));
            rows.push(cells);
        }
        report.table(Table::new(Name::new("picks", title), columns, rows).compact());
        Ok(report)
    }
}

/// The best pick, and whether it is proven.
fn verdict<A: Arithmetic>(best: &[usize], unproven: Option<&Unproven>) -> Report<A> {
    let may_lose = unproven.map_or(Real::ZERO, |found| found.may_lose);
    let mut report = Report::default();
    report
        .fact(Name::key("best"), bag::positions(best))
        .fact(Name::key("proven"), unproven.is_none())
        .fact(Name::key("may_lose"), may_lose);
    if let Some(found) = unproven {
        report.caveat(caveat(found));
    }
    report
}

fn caveat(unproven: &Unproven) -> String {
    let shortfall = match unproven.has_bound {
        true => format!(
            "The chance of a win may fall short of the best by up to {}",
            unproven.may_lose.significant(3)
        ),
        false => "It found no bound on how much better another pick may be".to_owned(),
    };
    format!("Unproven: the time limit ended the search. {shortfall}; raise --time-limit to go on.")
}
