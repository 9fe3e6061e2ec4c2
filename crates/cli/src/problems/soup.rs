//! `oddsmith soup`.

use std::cell::OnceCell;

use anyhow::{Context, Result};
use oddsmith_core::{Arithmetic, Fraction, Watch};
use oddsmith_report::{Cell, Fact, Name, Report, Table};
use oddsmith_soup::{Menu, Race, Serving};

use crate::{
    input::{Input, Slot, Wholes},
    problem::{Problem, cached},
};

const AMOUNT: Slot = Slot::new("amount", &["n", "a", "amount_a"], "AMOUNT");
const AMOUNT_B: Slot = Slot::new("amount_b", &["b"], "AMOUNT_B");

const TWO_AMOUNTS: &str = "Pot A holds {amount} and pot B holds {amount_b}.";
const OUTCOMES: [Name; 3] = [
    Name::new("a_first", "A first"),
    Name::new("tie", "Tie"),
    Name::new("b_first", "B first"),
];

/// Which of two pots runs out first: Soup Servings, series and duels
///
/// Each turn pours one serving from pots A and B, until a pot is empty. The score is the chance
/// that A runs out first, plus half the chance that both run out at once.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  oddsmith soup 50 --exact
  oddsmith soup --until 0.99999
  oddsmith soup 0..1000:25 --plot score.svg
  oddsmith soup 4 --serve 1,0:60% --serve 0,1 --turns
  oddsmith soup 30 45 --drain-a 'd{1d8+3:60%, 0}' --drain-b 2d6 --left
  printf '50\\nn = 100\\n' | oddsmith soup --batch - --format plain")]
pub(super) struct Args {
    /// What pot A holds, or a range FROM..TO[:STEP]
    #[arg(allow_negative_numbers = true)]
    amount: Option<Wholes>,
    /// What pot B holds, or a range [default: as much as A]
    #[arg(allow_negative_numbers = true)]
    amount_b: Option<Wholes>,
    /// One serving of the menu [default: 100,0 75,25 50,50 25,75]
    #[arg(long, value_name = "A,B[:WEIGHT]", allow_hyphen_values = true, conflicts_with_all = ["drain_a", "drain_b"])]
    serve: Vec<String>,
    /// What pot A loses each turn, in place of a menu
    #[arg(
        long,
        value_name = "DIE",
        allow_hyphen_values = true,
        requires = "drain_b"
    )]
    drain_a: Option<String>,
    /// What pot B loses each turn, rolled on its own
    #[arg(
        long,
        value_name = "DIE",
        allow_hyphen_values = true,
        requires = "drain_a"
    )]
    drain_b: Option<String>,
    /// Find the least equal amounts whose score reaches SCORE
    #[arg(
        long,
        value_name = "SCORE",
        allow_hyphen_values = true,
        conflicts_with = "amount"
    )]
    until: Option<String>,
    /// Add the outcomes by turn
    #[arg(long)]
    turns: bool,
    /// Add what is left in the other pot
    #[arg(long)]
    left: bool,
}

pub(super) struct Soup {
    args: Args,
    menu: Menu,
    menu_words: Fact,
}

pub(super) enum Question {
    Race(Race),
    Until {
        score: Fraction,
        watch: Watch,
        amount: OnceCell<u64>,
    },
}

impl Problem for Soup {
    type Args = Args;
    type Question = Question;

    fn new(args: Args) -> Result<Self> {
        let menu = if let (Some(a), Some(b)) = (&args.drain_a, &args.drain_b) {
            let die = |text| oddsmith_notation::die(text);
            Menu::independent(&die(a).context("--drain-a")?, &die(b).context("--drain-b")?)?
        } else if args.serve.is_empty() {
            Menu::classic()
        } else {
            let servings = oddsmith_notation::servings(&args.serve).context("--serve")?;
            Menu::new(
                servings
                    .into_iter()
                    .map(|(a, b, weight)| Serving { a, b, weight }),
            )?
        };
        Ok(Self {
            args,
            menu_words: menu.to_string().into(),
            menu,
        })
    }

    fn ask(&self, input: &mut Input<'_>) -> Result<Question> {
        let question = match &self.args.until {
            Some(score) => {
                input.question.set("until", score.trim());
                input.question.say("What is the least amount in each of pots A and B that gives a score of {until} or more?");
                let score = oddsmith_notation::chance(score).context("--until")?;
                Question::Until {
                    score,
                    watch: input.watch(),
                    amount: OnceCell::new(),
                }
            }
            None => {
                let a = input.whole(&AMOUNT, self.args.amount)?;
                let b = input.optional(&AMOUNT_B, self.args.amount_b, 0)?;
                match (b, input.is_mixed) {
                    (None, false) => input
                        .question
                        .set("amount_b", a)
                        .say("Pots A and B hold {amount} each."),
                    (None, true) => input.question.vary("amount_b", a).say(TWO_AMOUNTS),
                    (Some(_), _) => input.question.say(TWO_AMOUNTS),
                };
                Question::Race(
                    Race::new(a, b.unwrap_or(a), self.menu.clone())?.with_watch(input.watch()),
                )
            }
        };
        if let (Some(a), Some(b)) = (&self.args.drain_a, &self.args.drain_b) {
            input
                .question
                .set("drain_a", a.trim())
                .set("drain_b", b.trim());
            input
                .question
                .say("Each turn A loses {drain_a} and B loses {drain_b}, until a pot runs out.");
        } else {
            input.question.set("menu", self.menu_words.clone());
            input
                .question
                .say("Each turn pours {menu} from (A, B), until a pot runs out.");
        }
        input
            .question
            .say("The score is the chance that A runs out first, plus half that of a tie.");
        Ok(question)
    }

    fn answer<A: Arithmetic>(&self, question: &Question, arithmetic: A) -> Result<Report<A>> {
        let mut report = Report::default();
        let race = match question {
            Question::Race(race) => race,
            Question::Until {
                score,
                watch,
                amount,
            } => {
                let amount = *cached(amount, || self.menu.least_amount(score, watch))?;
                report.fact(("amount", "Amount"), amount);
                &Race::new(amount, amount, self.menu.clone())?.with_watch(watch.clone())
            }
        };
        // A table is the likelier to be refused, so it comes first.
        let turns = self
            .args
            .turns
            .then(|| race.turns(arithmetic))
            .transpose()?;
        let left = self.args.left.then(|| race.left(arithmetic)).transpose()?;
        let odds = race.odds(arithmetic)?;

        for (name, chance) in OUTCOMES
            .into_iter()
            .zip([odds.a_first, odds.tie, odds.b_first])
        {
            report.chance(name, chance);
        }
        report.chance(("score", "Score"), odds.score);
        if self.args.until.is_none() {
            report.headline();
        }
        if let Some(turns) = turns {
            let columns = [Name::new("turn", "Turn")].into_iter().chain(OUTCOMES);
            let rows = turns.rows.into_iter().map(|row| {
                [
                    Cell::fact(row.turn),
                    Cell::Chance(row.a_first),
                    Cell::Chance(row.tie),
                    Cell::Chance(row.b_first),
                ]
            });
            report.value(("mean_turns", "Mean turns"), turns.mean);
            report.table(Table::new(("turns", "Outcomes by turn"), columns, rows).distribution(3));
            report.remainder(("remaining", "Later turns"), turns.remaining);
        }
        if let Some(left) = left {
            let columns = [("left", "Left"), ("a", "In pot A"), ("b", "In pot B")];
            let rows = left.into_iter().map(|row| {
                [
                    Cell::fact(row.left),
                    Cell::Chance(row.a),
                    Cell::Chance(row.b),
                ]
            });
            report.table(
                Table::new(("left", "What is left in the other pot"), columns, rows)
                    .distribution(2),
            );
        }
        Ok(report)
    }
}
