//! `oddsmith risk`.

use anyhow::Result;
use oddsmith_report::{Name, Report, Table};
use oddsmith_risk::{Arithmetic, Battle, Side};

use crate::{input::Input, outcomes::add_turns, problem::Problem, value::Arg, wants::Wants};

const ATTACKER_WINS: Name = Name::new("attacker_wins", "Attacker wins");
const DEFENDER_WINS: Name = Name::new("defender_wins", "Defender wins");

/// Who wins a battle in Risk, and with how many troops
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  oddsmith risk 10 10
  oddsmith risk 12 8 --defend-dice 3 --left
  oddsmith risk 1..30 5..20:5 --plot attack.svg")]
pub(super) struct Arguments {
    /// The troops that attack, without the one that stays behind, or a range FROM..TO[:STEP]
    attackers: Option<Arg<u64>>,
    /// The troops that defend, or a range
    defenders: Option<Arg<u64>>,
    /// The most dice that the attacker rolls [default: 3]
    #[arg(long, value_name = "N")]
    attack_dice: Option<Arg<u64>>,
    /// The most dice that the defender rolls [default: 2]
    #[arg(long, value_name = "N")]
    defend_dice: Option<Arg<u64>>,
    /// Add the winner by the number of rounds
    #[arg(long)]
    turns: bool,
    /// Add the troops that the winner has left
    #[arg(long)]
    left: bool,
}

impl Problem for Arguments {
    type Question = Battle;

    fn ask(&self, input: &mut Input<'_>) -> Result<Battle> {
        let attackers = input.need("attackers", &self.attackers)?;
        let defenders = input.need("defenders", &self.defenders)?;
        let attack_dice = input.or("attack_dice", &self.attack_dice, 3)?;
        let defend_dice = input.or("defend_dice", &self.defend_dice, 2)?;
        input.say(
            "An army of {attackers}, not counting the troop that stays behind, attacks one of \
             {defenders} until either is gone. They roll up to {attack_dice} dice against \
             {defend_dice}, and the defender wins ties.",
        );
        let battle = Battle::new(attackers, defenders)?.with_dice(attack_dice, defend_dice)?;
        Ok(battle.with_watch(input.watch.clone()))
    }

    fn answer<A: Arithmetic>(
        &self,
        battle: &Battle,
        arithmetic: A,
        wants: &Wants,
    ) -> Result<Report<A>> {
        let turns = wants.table(self.turns, || battle.turns(arithmetic))?;
        let left = wants.table(self.left, || battle.left(arithmetic))?;
        let odds = battle.odds(arithmetic)?;
        let mut report = Report::default();
        report
            .chance(ATTACKER_WINS, odds.attacker_wins)
            .chance(DEFENDER_WINS, odds.defender_wins)
            .value(("mean_turns", "Mean rounds"), odds.mean_turns);
        if let Some(turns) = turns {
            let sides = [Side::Attacker, Side::Defender];
            let names = [ATTACKER_WINS, DEFENDER_WINS];
            add_turns(&mut report, turns, "Rounds", &sides, &names);
        }
        if let Some(left) = left {
            report.table(Table::outcomes(
                ("left", "The winner's troops"),
                ("left", "Left"),
                &[("attacker", "Attacker"), ("defender", "Defender")],
                (left.into_iter()).map(|row| (row.left, [row.attacker, row.defender])),
            ));
        }
        Ok(report)
    }
}
