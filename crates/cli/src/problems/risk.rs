//! `oddsmith risk`.

use anyhow::Result;
use oddsmith_report::{Report, Table};
use oddsmith_risk::{Arithmetic, Battle, Side};

use crate::{
    arg::Arg,
    input::Input,
    outcomes::add_turns,
    problem::{Problem, Wants},
};

const ATTACKER_WINS: (&str, &str) = ("attacker_wins", "Attacker wins");
const DEFENDER_WINS: (&str, &str) = ("defender_wins", "Defender wins");

/// Who wins a battle in Risk, and with how many troops
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  oddsmith risk 10 10
  oddsmith risk 12 8 --defend-dice 3 --left
  oddsmith risk 1..30 5..20:5 --plot attack.svg")]
pub(super) struct Solver {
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

impl Problem for Solver {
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
        Ok(battle.with_watch(input.watch()))
    }

    fn answer<A: Arithmetic>(
        &self,
        battle: &Battle,
        arithmetic: A,
        wants: Wants<'_>,
    ) -> Result<Report<A>> {
        let odds = battle.odds(arithmetic)?;
        let mut report = Report::default();
        report
            .chance(ATTACKER_WINS, odds.attacker_wins)
            .chance(DEFENDER_WINS, odds.defender_wins)
            .value(("mean_turns", "Mean rounds"), odds.mean_turns);
        if wants.table(self.turns) {
            let columns = [
                (Side::Attacker, ATTACKER_WINS),
                (Side::Defender, DEFENDER_WINS),
            ];
            add_turns(&mut report, "Rounds", columns, battle.turns(arithmetic)?);
        }
        if wants.table(self.left) {
            let rows = battle.left(arithmetic)?.into_iter();
            report.table(Table::outcomes(
                ("left", "The winner's troops"),
                ("left", "Left"),
                &[("attacker", "Attacker"), ("defender", "Defender")],
                rows.map(|row| (row.left, [row.attacker, row.defender])),
            ));
        }
        Ok(report)
    }
}
