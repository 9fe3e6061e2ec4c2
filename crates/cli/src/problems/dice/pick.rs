//! `oddsmith dice pick`.

use std::{cell::OnceCell, time::Duration};

use anyhow::{Context, Result};
use itertools::Itertools;
use oddsmith_core::{Arithmetic, Real};
use oddsmith_dice::{Draft, Ranking};
use oddsmith_report::{Cell, Fact, Name, Report, Table};

use super::{
    CHANCES, COUNTS,
    bag::{Bag, Source},
    chances, counts,
};
use crate::{
    input::Input,
    problem::{Problem, cached},
};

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
pub(crate) struct Args {
    #[command(flatten)]
    source: Source,
    /// How many dice to take [default: half]
    #[arg(long, value_name = "K", allow_hyphen_values = true, value_parser = count)]
    take: Option<usize>,
    /// How many picks to show, best first
    #[arg(long, value_name = "T", allow_hyphen_values = true, value_parser = count, default_value = "1")]
    top: usize,
    /// When to give up the proof
    #[arg(long, value_name = "SECONDS", allow_hyphen_values = true, value_parser = seconds, default_value = "30")]
    time_limit: Duration,
}

fn count(text: &str) -> Result<usize> {
    Ok(oddsmith_notation::whole(text)?.try_into()?)
}

fn seconds(text: &str) -> Result<Duration> {
    let duration = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.context("expected a number of seconds, such as 30 or 0.5")
}

pub(crate) struct Pick {
    args: Args,
    given: Option<Bag>,
}

pub(crate) struct Question {
    bag: Bag,
    draft: Draft,
    ranking: OnceCell<Ranking>,
}

impl Problem for Pick {
    type Args = Args;
    type Question = Question;

    fn new(args: Args) -> Result<Self> {
        Ok(Self {
            given: args.source.read()?,
            args,
        })
    }

    fn ask(&self, input: &mut Input<'_>) -> Result<Question> {
        let Args {
            take,
            top,
            time_limit,
            ..
        } = self.args;
        let bag = Bag::ask(self.given.as_ref(), input)?;
        input
            .question
            .set("take", take.unwrap_or(bag.dice.len() / 2))
            .set("top", top);
        let dice = bag.dice.clone();
        let draft = match take {
            Some(take) => Draft::new(dice, take)?,
            None => Draft::half(dice)?,
        };
        input.question.say(match take {
            Some(_) => "I take {take} of the dice, and my opponent the rest.",
            None => "I take half of the dice, and my opponent the rest.",
        });
        input.question.say("We roll, and the larger sum wins.");
        let draft = draft
            .with_top(top)?
            .with_time_limit(time_limit)
            .with_watch(input.watch());
        Ok(Question {
            bag,
            draft,
            ranking: OnceCell::new(),
        })
    }

    fn answer<A: Arithmetic>(&self, question: &Question, arithmetic: A) -> Result<Report<A>> {
        let Question {
            bag,
            draft,
            ranking,
        } = question;
        let (picks, may_lose) = match cached(ranking, || draft.best_picks())? {
            Ranking::Proven(picks) => (picks, None),
            Ranking::Unproven(unproven) => (&unproven.picks, Some(unproven.may_lose)),
        };
        let positions = |dice: &[usize]| dice.iter().map(|index| index + 1).collect::<Fact>();
        let all_names = vec![OnceCell::new(); bag.dice.len()];
        let name = |&index: &usize| {
            all_names[index]
                .get_or_init(|| Fact::from(bag.name(index)))
                .clone()
        };

        let mut report = Report::default();
        report.fact(Name::key("best"), positions(&picks[0].dice));
        report.fact(Name::key("proven"), may_lose.is_none());
        report.fact(Name::key("may_lose"), may_lose.unwrap_or(Real::ZERO));
        if let Some(may_lose) = may_lose {
            report.caveat(format!(
                "Unproven: the time limit ended the search. The chance of a win may fall short of the best \
                 by up to {may_lose:.3}; raise --time-limit to go on."
            ));
        }
        bag.list(&mut report);

        let is_named = picks[0].dice.len() <= MOST_NAMES_IN_TABLE || bag.is_from_batch;
        let mut rows = Vec::new();
        for (pick, rank) in picks.iter().zip(1u64..) {
            let names = pick.dice.iter().map(name);
            if !is_named {
                report.note(format!("Pick {rank} is {}.", names.clone().format(", ")));
            }
            let facts = [rank.into(), positions(&pick.dice), Fact::from_iter(names)];
            let facts = facts
                .into_iter()
                .chain(counts(&pick.counts))
                .map(Cell::Fact);
            rows.push(facts.chain(chances(&pick.counts, arithmetic)?.map(Cell::Chance)));
        }
        let columns = [
            Name::label("Pick").shown_if(!is_named),
            Name::key("dice"),
            Name::new("names", "Pick").shown_if(is_named),
        ];
        let title = match (may_lose, picks.len()) {
            (Some(_), _) => "Best so far",
            (None, 1) => "Best pick",
            (None, _) => "Best picks",
        };
        report.table(
            Table::new(
                ("picks", title),
                columns.into_iter().chain(COUNTS).chain(CHANCES),
                rows,
            )
            .compact(),
        );
        Ok(report)
    }
}
