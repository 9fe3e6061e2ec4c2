//! `oddsmith soup`.

use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use oddsmith_core::{Arithmetic, Fraction, Watch};
use oddsmith_report::{Fact, Report, Table};
use oddsmith_soup::{Menu, Race, Serving};

use crate::{
    arg::{Arg, Chance, Dice, cached},
    input::Input,
    problem::{Problem, Wants},
};

const OUTCOMES: [(&str, &str); 3] = [
    ("a_first", "A first"),
    ("tie", "Tie"),
    ("b_first", "B first"),
];
const LEFT: [(&str, &str); 2] = [("a", "In pot A"), ("b", "In pot B")];

/// Which of two pots runs out first: Soup Servings and other races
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
pub(super) struct Solver {
    /// What pot A holds, or a range FROM..TO[:STEP]
    amount: Option<Arg<u64>>,
    /// What pot B holds, or a range [default: as much as A]
    amount_b: Option<Arg<u64>>,
    /// One serving of the menu [default: 100,0 75,25 50,50 25,75]
    #[arg(long, value_name = "A,B[:WEIGHT]", conflicts_with_all = ["drain_a", "drain_b"])]
    serve: Vec<String>,
    /// What pot A loses each turn, in place of a menu
    #[arg(long, value_name = "DIE", requires = "drain_b")]
    drain_a: Option<Arg<Dice>>,
    /// What pot B loses each turn, rolled on its own
    #[arg(long, value_name = "DIE", requires = "drain_a")]
    drain_b: Option<Arg<Dice>>,
    /// Find the least equal amounts whose score reaches SCORE
    #[arg(long, value_name = "SCORE", conflicts_with = "amount")]
    until: Option<Arg<Chance>>,
    /// Add the outcomes by turn, and the mean number of turns
    #[arg(long)]
    turns: bool,
    /// Add what is left in the other pot
    #[arg(long)]
    left: bool,
    /// The servings, and how they are said back.
    #[arg(skip)]
    menu: OnceLock<(Menu, Fact)>,
}

pub(super) enum Question {
    Race(Race),
    Until {
        score: Fraction,
        menu: Menu,
        watch: Watch,
        amount: OnceLock<u64>,
    },
}

impl Problem for Solver {
    type Question = Question;

    const ALIASES: &[(&str, &str)] = &[
        ("n", "amount"),
        ("a", "amount"),
        ("amount_a", "amount"),
        ("b", "amount_b"),
    ];

    fn ask(&self, input: &mut Input<'_>) -> Result<Question> {
        let question = if self.until.is_some() {
            let score = input.need("until", &self.until)?.fraction;
            input.say("What is the least amount in each of pots A and B that gives a score of {until} or more?");
            Question::Until {
                score,
                menu: self.menu(input, None)?,
                watch: input.watch(),
                amount: OnceLock::new(),
            }
        } else {
            let a = input.need("amount", &self.amount)?;
            let b = input.optional("amount_b", &self.amount_b)?;
            let b = match b {
                None if !input.is_mixed => {
                    input
                        .set("amount_b", a)
                        .say("Pots A and B hold {amount} each.");
                    a
                }
                b => {
                    input.say("Pot A holds {amount} and pot B holds {amount_b}.");
                    b.unwrap_or_else(|| input.default("amount_b", a))
                }
            };
            let menu = self.menu(input, Some([a, b]))?;
            Question::Race(Race::new(a, b, menu)?.with_watch(input.watch()))
        };
        input.say("The score is the chance that A runs out first, plus half that of a tie.");
        Ok(question)
    }

    fn answer<A: Arithmetic>(
        &self,
        question: &Question,
        arithmetic: A,
        wants: Wants<'_>,
    ) -> Result<Report<A>> {
        let mut report = Report::default();
        let race = match question {
            Question::Race(race) => race,
            Question::Until {
                score,
                menu,
                watch,
                amount,
            } => {
                let amount = *cached(amount, || menu.least_amount(score, watch))?;
                report.fact(("amount", "Amount"), amount);
                &Race::new(amount, amount, menu.clone())?.with_watch(watch.clone())
            }
        };
        // A table is the likelier to be refused, so it comes first.
        let turns = wants
            .table(self.turns)
            .then(|| race.turns(arithmetic))
            .transpose()?;
        let left = wants
            .table(self.left)
            .then(|| race.left(arithmetic))
            .transpose()?;
        let is_headline = self.until.is_none();
        if OUTCOMES.iter().any(|(key, _)| wants.value(key))
            || wants.value("score")
            || is_headline && wants.headline("score")
        {
            let odds = race.odds(arithmetic)?;
            for (name, chance) in OUTCOMES
                .into_iter()
                .zip([odds.a_first, odds.tie, odds.b_first])
            {
                report.chance(name, chance);
            }
            report.chance(("score", "Score"), odds.score);
            if is_headline {
                report.headline();
            }
        }
        if wants.extra_value("mean_turns", self.turns) {
            report.value(("mean_turns", "Mean turns"), race.mean_turns(arithmetic)?);
        }
        if let Some(turns) = turns {
            let rows = turns.rows.into_iter();
            let rows = rows.map(|row| (row.turn, [row.a_first, row.tie, row.b_first]));
            report.table(Table::outcomes(
                ("turns", "Outcomes by turn"),
                ("turn", "Turn"),
                &OUTCOMES,
                rows,
            ));
            report.remainder(("remaining", "Later turns"), turns.remaining);
        }
        if let Some(left) = left {
            let rows = left.into_iter().map(|row| (row.left, [row.a, row.b]));
            let name = ("left", "What is left in the other pot");
            report.table(Table::outcomes(name, ("left", "Left"), &LEFT, rows));
        }
        Ok(report)
    }
}

impl Solver {
    /// Takes the menu or the drains. An endless drain needs to know what the pots hold.
    fn menu(&self, input: &mut Input<'_>, amounts: Option<[u64; 2]>) -> Result<Menu> {
        let Some(a) = input.named("drain_a", &self.drain_a)? else {
            let (menu, words) = cached(&self.menu, || servings(&self.serve).context("--serve"))?;
            input.set("menu", words.clone());
            input.say("Each turn pours {menu} from (A, B), until a pot runs out.");
            return Ok(menu.clone());
        };
        ensure!(self.serve.is_empty(), "drains cannot go with --serve");
        let b = input.need("drain_b", &self.drain_b)?;
        input.say("Each turn A loses {drain_a} and B loses {drain_b}, until a pot runs out.");
        Ok(match amounts {
            Some([in_a, in_b]) => Menu::independent(&a.up_to(in_a)?, &b.up_to(in_b)?)?,
            None => Menu::independent(a.die()?, b.die()?)?,
        })
    }
}

/// The menu of some servings, and its words with the weights as they were typed.
fn servings(texts: &[String]) -> Result<(Menu, Fact)> {
    if texts.is_empty() {
        return Ok((Menu::classic(), Menu::classic().to_string().into()));
    }
    let servings = oddsmith_notation::servings(texts)?;
    let mut words = String::new();
    for (index, ((a, b, _), text)) in servings.iter().zip(texts).enumerate() {
        words += match index {
            0 => "",
            _ if index + 1 == texts.len() => " or ",
            _ => ", ",
        };
        words += &match text.split_once(':').map(|(_, weight)| weight.trim()) {
            None => format!("({a}, {b})"),
            Some(weight) if oddsmith_notation::whole(weight).is_ok() => {
                format!("({a}, {b}) with weight {weight}")
            }
            Some(chance) => format!("({a}, {b}) with chance {chance}"),
        };
    }
    let servings = servings
        .into_iter()
        .map(|(a, b, weight)| Serving::new(a, b, weight));
    Ok((Menu::new(servings)?, words.into()))
}
