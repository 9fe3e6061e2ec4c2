//! `oddsmith track`.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use oddsmith_report::{Fact, Name, Report};
use oddsmith_track::{Arithmetic, Board, End, Overshoot, Track};

use crate::{
    arg::{Arg, Dice, Value},
    input::Input,
    outcomes::turn_table,
    problem::{Problem, Wants},
};

const GOAL: (&str, &str) = ("goal", "Reaches the goal");
const FLOOR: (&str, &str) = ("floor", "Falls to the floor");

/// How a piece gets along a track: Chutes and Ladders, or a gambler's ruin
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  oddsmith track 30 --roll d6 --overshoot stay --jump 3:22 --jump 27:1 --turns
  oddsmith track 63 --roll 2d6 --overshoot bounce --within 10
  oddsmith track 20 --start 10 --floor 0 --roll 'd{1:18,-1:19}'
  oddsmith track 10..100:10 --roll 'd6!' --get mean_turns --plot length.svg")]
pub(super) struct Solver {
    /// The square to reach, or a range FROM..TO[:STEP]
    goal: Option<Arg<i64>>,
    /// What the piece moves each turn; a roll below 0 needs --floor
    #[arg(long, value_name = "DIE")]
    roll: Option<Arg<Dice>>,
    /// The square on which the piece starts [default: 0]
    #[arg(long, value_name = "N")]
    start: Option<Arg<i64>>,
    /// Falling to this square, or below it, ends the game too
    #[arg(long, value_name = "N")]
    floor: Option<Arg<i64>>,
    /// What a roll past the goal does
    #[arg(long, value_name = "RULE", default_value = "finish")]
    overshoot: Rule,
    /// Landing on FROM moves the piece once, to TO; may be repeated, or be a comma list
    #[arg(long, value_name = "FROM:TO", value_delimiter = ',', value_parser = jump)]
    jump: Vec<(i64, i64)>,
    /// Break the game off after so many turns
    #[arg(long, value_name = "TURNS")]
    within: Option<Arg<u64>>,
    /// Add the outcomes by turn
    #[arg(long)]
    turns: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Rule {
    /// It reaches the goal
    Finish,
    /// The move is lost
    Stay,
    /// The piece goes back from the goal by the excess
    Bounce,
}

fn jump(text: &str) -> Result<(i64, i64)> {
    let (from, to) = text
        .split_once(':')
        .context("a jump is FROM:TO, such as 4:14")?;
    Ok((i64::parse(from)?, i64::parse(to)?))
}

impl Problem for Solver {
    type Question = Track;

    fn ask(&self, input: &mut Input<'_>) -> Result<Track> {
        let goal = input.need("goal", &self.goal)?;
        let roll = input.need("roll", &self.roll)?;
        let start = input.named("start", &self.start)?;
        let start = start.unwrap_or_else(|| input.default("start", 0));
        let floor = input.named("floor", &self.floor)?;
        let within = input.named("within", &self.within)?;

        input.say("From square {start}, move by {roll} each turn until square {goal} is reached.");
        if floor.is_some() {
            input.say("Falling to {floor} or below ends the game too.");
        }
        let (overshoot, name, words) = match self.overshoot {
            Rule::Finish => (
                Overshoot::Finish,
                "finish",
                "A roll past the goal reaches it.",
            ),
            Rule::Stay => (
                Overshoot::Stay,
                "stay",
                "A roll past the goal loses the move.",
            ),
            Rule::Bounce => (
                Overshoot::Bounce,
                "bounce",
                "A roll past the goal bounces back.",
            ),
        };
        input.set("overshoot", name).say(words);
        let board = Board {
            goal,
            start,
            floor,
            overshoot,
            jumps: self.jumps(input)?,
        };
        let die = match board.highest_roll_that_matters() {
            Some(cap) => roll.up_to(cap.unsigned_abs())?,
            None if roll.roll().is_endless() => {
                bail!(
                    "an exploding roll can bounce back without end; add --floor, or bound it with min"
                )
            }
            None => roll.die()?.clone(),
        };
        let mut track = Track::new(board, die)?;
        if let Some(turns) = within {
            input.say("The game is broken off after turn {within}.");
            track = track.with_turn_limit(turns);
        }
        Ok(track.with_watch(input.watch()))
    }

    fn answer<A: Arithmetic>(
        &self,
        track: &Track,
        arithmetic: A,
        wants: Wants<'_>,
    ) -> Result<Report<A>> {
        // A table is the likelier to be refused, so it comes first.
        let turns = wants
            .table(self.turns)
            .then(|| track.turns(arithmetic))
            .transpose()?;
        let odds = track.odds(arithmetic)?;
        let floor = Name::from(FLOOR).shown_if(track.board().floor.is_some());
        let mut report = Report::default();
        report
            .chance(GOAL, odds.goal)
            .chance(floor.clone(), odds.floor);
        if track.turn_limit().is_some() {
            report.chance(("unfinished", "Unfinished"), odds.unfinished);
        }
        report.value(("mean_turns", "Mean turns"), odds.mean_turns);
        if let Some(turns) = turns {
            let columns = [(End::Goal, GOAL.into()), (End::Floor, floor)];
            let rest = match track.turn_limit() {
                Some(_) => "Unfinished games",
                None => "Later endings",
            };
            report.table(turn_table("Turn", columns, &turns));
            report.remainder(("remaining", rest), turns.remaining);
        }
        Ok(report)
    }
}

impl Solver {
    fn jumps(&self, input: &mut Input<'_>) -> Result<BTreeMap<i64, i64>> {
        let mut jumps = BTreeMap::new();
        for &(from, to) in &self.jump {
            if let Some(other) = jumps.insert(from, to) {
                bail!("square {from} has two jumps, to {other} and to {to}; keep one");
            }
        }
        if !jumps.is_empty() {
            let words = jumps.iter().map(|(from, to)| format!("{from}→{to}"));
            input.set("jumps", Fact::from_iter(words));
            input.say("Landing on a jump moves the piece once: {jumps and}.");
        }
        Ok(jumps)
    }
}
