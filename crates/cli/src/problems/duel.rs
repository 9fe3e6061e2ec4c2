//! `oddsmith duel`: a race between two pots of hit points, each drained by the other side's blows.

use anyhow::{Context, Error, Result, anyhow, ensure};
use oddsmith_core::{Arithmetic, Die, Watch};
use oddsmith_report::{Name, Report};
use oddsmith_soup::{Menu, Pot, Race};

use super::soup::tables::{Tables, Terms};
use crate::{
    input::Input,
    problem::Problem,
    value::{self, Arg, Dice, one_of},
    wants::{Wants, spare},
};

/// Each side, with the pot that it strikes.
const SIDES: &[(&str, Pot)] = &[("a", Pot::B), ("b", Pot::A)];

/// Who wins a fight of hit points and damage
///
/// A side takes the name of its damage, as in 'Knight: d8+3'.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  oddsmith duel 20 d8+1 18 2d4
  oddsmith duel 30 'Knight: d{1d8+3:60%, 0}' 15 'Orc: 2d6' --first a
  oddsmith duel 25 '(d20+5>=14)*(2d6+3)' 30 'd6!' --turns --left
  oddsmith duel 10..60:5 2d6 30 d12 --plot hp.svg")]
pub(super) struct Arguments {
    /// A's hit points, or a range FROM..TO[:STEP]
    hp_a: Option<Arg<u64>>,
    /// The damage that A deals each round, with 0 for a miss
    damage_a: Option<Arg<Dice>>,
    /// B's hit points, or a range
    hp_b: Option<Arg<u64>>,
    /// The damage that B deals each round
    damage_b: Option<Arg<Dice>>,
    /// Who strikes first in each round [default: both strike at once]
    #[arg(long, value_name = "SIDE", ignore_case = true, value_parser = one_of(SIDES))]
    first: Option<(&'static str, Pot)>,
    /// Add the outcomes by round
    #[arg(long)]
    turns: bool,
    /// Add the hit points that the winner has left
    #[arg(long)]
    left: bool,
}

impl Problem for Arguments {
    type Question = (Race, Terms);

    fn ask(&self, input: &mut Input<'_>) -> Result<(Race, Terms)> {
        // The answers of a sweep share their labels, and `--for` may change a name.
        let is_fixed = input.question.place().is_empty();
        let [a, b] = match [name(&self.damage_a, "A"), name(&self.damage_b, "B")] {
            [a, b] if is_fixed && a != b => [a, b],
            _ => ["A", "B"],
        };
        let hp_a = input.need("hp_a", &self.hp_a)?;
        let damage_a = take_damage(input, "damage_a", &self.damage_a)?;
        let hp_b = input.need("hp_b", &self.hp_b)?;
        let damage_b = take_damage(input, "damage_b", &self.damage_b)?;
        input.set("a", a).set("b", b).say(
            "{a} has {hp_a} hit points and deals {damage_a} a round. \
             {b} has {hp_b} and deals {damage_b}.",
        );

        let to_a = blow(&damage_b, hp_a, input.watch)?;
        let to_b = blow(&damage_a, hp_b, input.watch)?;
        ensure!(
            to_a.highest().max(to_b.highest()) > 0 || hp_a.min(hp_b) == 0,
            "the duel never ends, since neither side can deal damage"
        );
        let mut race = Race::new(hp_a, hp_b, Menu::independent(&to_a, &to_b)?)?;
        if let Some((side, struck)) = self.first {
            input.set("first", side).say(format!("{{{side}}}"));
            input.say("strikes first, and the fallen do not strike back.");
            race = race.with_first(struck);
        } else {
            input.say("Blows land together, so in a tie both fall.");
        }
        let named = |key, label: String| Name::key(key).with_label(label);
        let terms = Terms {
            outcomes: [
                named("a_wins", format!("{a} wins")),
                Name::new("tie", "Tie"),
                named("b_wins", format!("{b} wins")),
            ],
            is_reversed: true,
            turn: "Rounds",
            left: "The winner's hit points",
            holders: [named("a", a.into()), named("b", b.into())],
        };
        Ok((race.with_watch(input.watch.clone()), terms))
    }

    fn answer<A: Arithmetic>(
        &self,
        (race, terms): &(Race, Terms),
        arithmetic: A,
        wants: &Wants,
    ) -> Result<Report<A>> {
        let flags = [self.turns, self.left];
        let tables = Tables::new(race, flags, arithmetic, wants).map_err(refusal)?;
        let odds = race.odds(arithmetic).map_err(refusal)?;
        let [a_wins, tie, b_wins] = terms.outcomes.clone();
        let mut report = Report::default();
        report
            .chance(a_wins, odds.b_first)
            .chance(tie, odds.tie)
            .chance(b_wins, odds.a_first);
        if wants.any(&["mean_turns"]) {
            let mean = tables.mean_turns(race, arithmetic).map_err(refusal);
            let mean = mean.with_context(|| spare("the mean number of rounds", "a_wins"))?;
            report.value(("mean_turns", "Mean rounds"), mean);
        }
        tables.add_to(&mut report, terms);
        Ok(report)
    }
}

fn name<'a>(damage: &'a Option<Arg<Dice>>, letter: &'a str) -> &'a str {
    match damage {
        Some(Arg::One(dice)) => dice.roll().name().unwrap_or(letter),
        _ => letter,
    }
}

/// A race's refusal, in the words of a duel.
fn refusal(error: oddsmith_soup::Error) -> Error {
    match error {
        oddsmith_soup::Error::OutOfReach => anyhow!(
            "so long a duel cannot be answered to nine digits in reasonable time; try fewer hit points"
        ),
        error => error.into(),
    }
}

/// Takes a side's damage. A name is for the side, so the damage is said back by its dice.
fn take_damage(input: &mut Input<'_>, key: &'static str, arg: &Option<Arg<Dice>>) -> Result<Dice> {
    let Some(Arg::One(dice)) = arg else {
        return input.need(key, arg);
    };
    input.set(key, dice.roll().to_string());
    input.explain(value::gloss_of_text(dice.roll()));
    Ok(dice.clone())
}

/// The damage that is dealt to so many hit points.
fn blow(damage: &Dice, hp: u64, watch: &Watch) -> Result<Die> {
    let (die, roll) = (damage.up_to(hp, watch)?, damage.roll());
    ensure!(
        die.lowest() >= 0,
        "{roll} can be below 0, and a blow does not heal; write 'max({roll}, 0)'"
    );
    Ok(die)
}
