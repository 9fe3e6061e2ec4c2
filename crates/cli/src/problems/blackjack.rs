//! `oddsmith blackjack`.

use anyhow::{Context, Result};
use oddsmith_blackjack::{Arithmetic, Dealer};
use oddsmith_report::{Fact, Report};

use crate::{
    input::Input,
    problem::Problem,
    value::{Arg, Value},
    wants::Wants,
};

const TOTALS: [(&str, &str); 5] = [
    ("total_17", "17"),
    ("total_18", "18"),
    ("total_19", "19"),
    ("total_20", "20"),
    ("total_21", "21"),
];

/// How a blackjack dealer's hand ends
///
/// A card is 1 to 10, A, J, Q or K. An ace is 1, and a picture is 10.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  oddsmith blackjack --up 1..10
  oddsmith blackjack --decks 1 --up K --seen 10,6,5 --exact
  oddsmith blackjack --decks infinite --hit-soft-17")]
pub(super) struct Arguments {
    /// The decks in the shoe, or a range FROM..TO[:STEP] [default: 6]
    #[arg(long, value_name = "N|infinite")]
    decks: Option<Arg<Decks>>,
    /// The dealer's first card, or a range such as 1..10 [default: not yet dealt]
    #[arg(long, value_name = "CARD")]
    up: Option<Arg<Card>>,
    /// The dealer draws to a 17 in which an ace counts 11
    #[arg(long)]
    hit_soft_17: bool,
    /// Other cards that have left the shoe, such as your own
    #[arg(long, value_name = "CARD[,CARD...]")]
    seen: Option<Arg<Vec<Card>>>,
}

#[derive(Clone)]
struct Decks(Option<u64>);

impl Value for Decks {
    fn parse(text: &str) -> Result<Self> {
        if ["infinite", "inf", "∞"].contains(&&*text.trim().to_lowercase()) {
            return Ok(Self(None));
        }
        let decks = u64::parse(text).ok();
        let decks = decks.context("give a whole number of decks, or `infinite`")?;
        Ok(Self(Some(decks)))
    }

    fn fact(&self) -> Fact {
        self.0.map_or("infinite".into(), Fact::from)
    }
}

#[derive(Clone)]
struct Card(u8);

impl Value for Card {
    fn parse(text: &str) -> Result<Self> {
        let value = match &*text.trim().to_uppercase() {
            "A" => Some(1),
            "T" | "J" | "Q" | "K" => Some(10),
            number => number.parse().ok().filter(|value| (1..=10).contains(value)),
        };
        value.map(Self).context("a card is 1 to 10, A, J, Q or K")
    }

    fn fact(&self) -> Fact {
        u64::from(self.0).into()
    }
}

impl Problem for Arguments {
    type Question = Dealer;

    const WORDS: &[&str] = &["A", "T", "J", "Q", "K", "infinite", "inf"];

    fn ask(&self, input: &mut Input<'_>) -> Result<Dealer> {
        let decks = input.named("decks", &self.decks)?;
        let Decks(decks) = decks.unwrap_or_else(|| input.default("decks", Decks(Some(6))));
        let up = input.optional("up", &self.up)?;
        let seen = input.or("seen", &self.seen, Vec::new())?;

        input.set("hit_soft_17", self.hit_soft_17);
        input.say("The dealer draws to 17 with no peek, and");
        input.say(match self.hit_soft_17 {
            true => "hits a soft 17.",
            false => "stands on a soft 17.",
        });
        input.say("Decks in the shoe: {decks}.");
        let mut dealer = decks.map_or(Ok(Dealer::infinite()), Dealer::new)?;
        if let Some(Card(up)) = up {
            input.say("Up-card: {up}.");
            dealer = dealer.with_up(up)?;
        }
        if !seen.is_empty() || input.form.is_mixed {
            input.say("Also out of the shoe: {seen and}.");
            dealer = dealer.with_seen(seen.iter().map(|card| card.0))?;
        }
        if dealer.up().is_some() || !dealer.seen().is_empty() {
            input.say("An ace is written 1, and a picture 10.");
        }
        let dealer = dealer.with_hit_soft_17(self.hit_soft_17);
        Ok(dealer.with_watch(input.watch.clone()))
    }

    fn answer<A: Arithmetic>(
        &self,
        dealer: &Dealer,
        arithmetic: A,
        _: &Wants,
    ) -> Result<Report<A>> {
        let odds = dealer.odds(arithmetic)?;
        let mut report = Report::default();
        report
            .chance(("bust", "Bust"), odds.bust)
            .chance(("blackjack", "Blackjack"), odds.blackjack);
        for (name, chance) in TOTALS.into_iter().zip(odds.totals) {
            report.chance(name, chance);
        }
        Ok(report)
    }
}
