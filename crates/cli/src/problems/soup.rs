//! `oddsmith soup`.

pub(super) mod tables;

use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use oddsmith_core::{Arithmetic, Fraction, Watch};
use oddsmith_report::{Fact, Name, Report};
use oddsmith_soup::{Menu, Race, Serving};

use self::tables::{Tables, Terms};
use crate::{
    input::Input,
    problem::Problem,
    value::{Arg, Chance, Dice, cached},
    wants::Wants,
};

const TERMS: Terms = Terms {
    outcomes: [
        Name::new("a_first", "A first"),
        Name::new("tie", "Tie"),
        Name::new("b_first", "B first"),
    ],
    is_reversed: false,
    turn: "Turn",
    left: "What is left in the other pot",
    holders: [Name::new("a", "In pot A"), Name::new("b", "In pot B")],
};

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
pub(super) struct Arguments {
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
    Until(Search),
}

/// The search for the least amount, which all arithmetics share.
pub(super) struct Search {
    score: Fraction,
    menu: Menu,
    watch: Watch,
    amount: OnceLock<u64>,
}

impl Problem for Arguments {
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
            Question::Until(Search {
                score,
                menu: self.menu(input, None)?,
                watch: input.watch.clone(),
                amount: OnceLock::new(),
            })
        } else {
            let a = input.need("amount", &self.amount)?;
            let b = input.optional("amount_b", &self.amount_b)?;
            input.say(match b.is_some() || input.form.is_mixed {
                true => "Pot A holds {amount} and pot B holds {amount_b}.",
                false => "Pots A and B hold {amount} each.",
            });
            let b = b.unwrap_or_else(|| input.default("amount_b", a));
            let menu = self.menu(input, Some([a, b]))?;
            Question::Race(Race::new(a, b, menu)?.with_watch(input.watch.clone()))
        };
        input.say("The score is the chance that A runs out first, plus half that of a tie.");
        Ok(question)
    }

    fn answer<A: Arithmetic>(
        &self,
        question: &Question,
        arithmetic: A,
        wants: &Wants,
    ) -> Result<Report<A>> {
        let mut report = Report::default();
        let race = match question {
            Question::Race(race) => race,
            Question::Until(search) => {
                let Search { menu, watch, .. } = search;
                let amount = *cached(&search.amount, || menu.least_amount(&search.score, watch))?;
                report.fact(("amount", "Amount"), amount);
                &Race::new(amount, amount, menu.clone())?.with_watch(watch.clone())
            }
        };
        let tables = Tables::new(race, [self.turns, self.left], arithmetic, wants)?;
        let is_headline = self.until.is_none() && wants.get.is_none();
        if is_headline || wants.any(&["a_first", "tie", "b_first", "score"]) {
            let odds = race.odds(arithmetic)?;
            let [a_first, tie, b_first] = TERMS.outcomes;
            report
                .chance(a_first, odds.a_first)
                .chance(tie, odds.tie)
                .chance(b_first, odds.b_first)
                .chance(("score", "Score"), odds.score);
            if is_headline {
                report.headline();
            }
        }
        if wants.extra("mean_turns", self.turns) {
            let mean = tables.mean_turns(race, arithmetic)?;
            report.value(("mean_turns", "Mean turns"), mean);
        }
        tables.add_to(&mut report, &TERMS);
        Ok(report)
    }
}

impl Arguments {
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
        let watch = input.watch;
        Ok(match amounts {
            Some([in_a, in_b]) => Menu::independent(&a.up_to(in_a, watch)?, &b.up_to(in_b, watch)?),
            None => Menu::independent(a.die(watch)?, b.die(watch)?),
        }?)
    }
}

/// The menu of some servings, and its words with the weights as they were typed.
fn servings(texts: &[String]) -> Result<(Menu, Fact)> {
    if texts.is_empty() {
        return Ok((Menu::classic(), Menu::classic().to_string().into()));
    }
    let (mut servings, mut words) = (Vec::new(), String::new());
    for ((a, b, weight), text) in oddsmith_notation::servings(texts)?.into_iter().zip(texts) {
        words += match servings.len() {
            0 => "",
            before if before + 1 == texts.len() => " or ",
            _ => ", ",
        };
        words += &format!("({a}, {b})");
        if let Some((_, typed)) = text.split_once(':') {
            let kind = oddsmith_notation::whole(typed.trim()).map_or("chance", |_| "weight");
            words += &format!(" with {kind} {}", typed.trim());
        }
        servings.push(Serving::new(a, b, weight));
    }
    Ok((Menu::new(servings)?, words.into()))
}
