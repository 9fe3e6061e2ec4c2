//! `oddsmith duel`: a race between two pots of hit points, each drained by the other side's blows.

use anyhow::{Context, Error, Result, anyhow, ensure};
use oddsmith_core::{Arithmetic, Die};
use oddsmith_report::{Name, Report, Table};
use oddsmith_soup::{Menu, Pot, Race};

use crate::{
    arg::{self, Arg, Dice},
    input::Input,
    problem::{Problem, Wants},
};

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
pub(super) struct Solver {
    /// A's hit points, or a range FROM..TO[:STEP]
    hp_a: Option<Arg<u64>>,
    /// The damage that A deals each round, with 0 for a miss
    damage_a: Option<Arg<Dice>>,
    /// B's hit points, or a range
    hp_b: Option<Arg<u64>>,
    /// The damage that B deals each round
    damage_b: Option<Arg<Dice>>,
    /// Who strikes first in each round [default: both strike at once]
    #[arg(long, value_name = "SIDE", ignore_case = true)]
    first: Option<Side>,
    /// Add the outcomes by round
    #[arg(long)]
    turns: bool,
    /// Add the hit points that the winner has left
    #[arg(long)]
    left: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    A,
    B,
}

pub(super) struct Duel {
    race: Race,
    names: [String; 2],
}

impl Problem for Solver {
    type Question = Duel;

    fn ask(&self, input: &mut Input<'_>) -> Result<Duel> {
        // The answers of a series share their labels, and `--for` may change a name.
        let is_fixed = input.question.place().is_empty();
        let names = [(&self.damage_a, "A"), (&self.damage_b, "B")].map(|side| match side {
            (Some(Arg::One(dice)), letter) if is_fixed => dice.roll().name().unwrap_or(letter),
            (_, letter) => letter,
        });
        let names = if names[0] == names[1] {
            ["A", "B"]
        } else {
            names
        };

        let hp_a = input.need("hp_a", &self.hp_a)?;
        let damage_a = take_damage(input, "damage_a", &self.damage_a)?;
        let hp_b = input.need("hp_b", &self.hp_b)?;
        let damage_b = take_damage(input, "damage_b", &self.damage_b)?;
        input.set("a", names[0]).set("b", names[1]).say(
            "{a} has {hp_a} hit points and deals {damage_a} a round. \
             {b} has {hp_b} and deals {damage_b}.",
        );

        let (to_a, to_b) = (blow(&damage_b, hp_a)?, blow(&damage_a, hp_b)?);
        ensure!(
            to_a.highest().max(to_b.highest()) > 0 || hp_a.min(hp_b) == 0,
            "the duel never ends, since neither side can deal damage"
        );
        let race = Race::new(hp_a, hp_b, Menu::independent(&to_a, &to_b)?)?;
        let race = match self.first {
            None => {
                input.say("Blows land together, so in a tie both fall.");
                race
            }
            Some(side) => {
                let (letter, name, struck) = match side {
                    Side::A => ("a", "{a}", Pot::B),
                    Side::B => ("b", "{b}", Pot::A),
                };
                input.set("first", letter).say(name);
                input.say("strikes first, and the fallen do not strike back.");
                race.with_first(struck)
            }
        };
        Ok(Duel {
            race: race.with_watch(input.watch()),
            names: names.map(str::to_owned),
        })
    }

    fn answer<A: Arithmetic>(
        &self,
        duel: &Duel,
        arithmetic: A,
        wants: Wants<'_>,
    ) -> Result<Report<A>> {
        let Duel {
            race,
            names: [a, b],
        } = duel;
        let outcomes = [
            Name::key("a_wins").with_label(format!("{a} wins")),
            Name::new("tie", "Tie"),
            Name::key("b_wins").with_label(format!("{b} wins")),
        ];
        // A table is the likelier to be refused, so it comes first.
        let turns = wants
            .table(self.turns)
            .then(|| race.turns(arithmetic))
            .transpose()
            .map_err(refusal)?;
        let left = wants
            .table(self.left)
            .then(|| race.left(arithmetic))
            .transpose()
            .map_err(refusal)?;

        // A wins when B's pot runs out first.
        let odds = race.odds(arithmetic).map_err(refusal)?;
        let mut report = Report::default();
        for (name, chance) in outcomes.iter().zip([odds.b_first, odds.tie, odds.a_first]) {
            report.chance(name.clone(), chance);
        }
        if wants.value("mean_turns") {
            let mean = race.mean_turns(arithmetic).map_err(refusal);
            let mean = mean.with_context(|| wants.spare("the mean number of rounds", "a_wins"))?;
            report.value(("mean_turns", "Mean rounds"), mean);
        }
        if let Some(turns) = turns {
            let rows = turns.rows.into_iter();
            let rows = rows.map(|row| (row.turn, [row.b_first, row.tie, row.a_first]));
            report.table(Table::outcomes(
                ("turns", "When it ends"),
                ("turn", "Rounds"),
                &outcomes,
                rows,
            ));
            report.remainder(("remaining", "Later endings"), turns.remaining);
        }
        if let Some(left) = left {
            report.table(Table::outcomes(
                ("left", "The winner's hit points"),
                ("left", "Left"),
                &[("a", a), ("b", b)].map(|(key, name)| Name::key(key).with_label(name.clone())),
                left.into_iter().map(|row| (row.left, [row.a, row.b])),
            ));
        }
        Ok(report)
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
    match arg {
        Some(Arg::One(dice)) if dice.roll().name().is_some() => {
            let roll = dice.roll();
            input.set(key, roll.to_string());
            input.explain(arg::gloss_of_text(roll));
            Ok(dice.clone())
        }
        _ => input.need(key, arg),
    }
}

/// The damage that is dealt to so many hit points.
fn blow(damage: &Dice, hp: u64) -> Result<Die> {
    let (die, roll) = (damage.up_to(hp)?, damage.roll());
    ensure!(
        die.lowest() >= 0,
        "{roll} can be below 0, and a blow does not heal; write 'max({roll}, 0)'"
    );
    Ok(die)
}
