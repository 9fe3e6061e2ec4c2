//! `oddsmith track`.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use oddsmith_report::{Fact, Name, Report};
use oddsmith_track::{Arithmetic, Board, End, Overshoot, Track};

use crate::{
    input::Input,
    outcomes::add_turns,
    problem::Problem,
    value::{Arg, Dice, Value, one_of},
    wants::Wants,
};

const GOAL: Name = Name::new("goal", "Reaches the goal");
const FLOOR: Name = Name::new("floor", "Falls to the floor");
const RULES: &[(&str, Overshoot)] = &[
    ("finish", Overshoot::Finish),
    ("stay", Overshoot::Stay),
    ("bounce", Overshoot::Bounce),
];

/// How a piece gets along a track: Chutes and Ladders, or a gambler's ruin
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  oddsmith track 30 --roll d6 --overshoot stay --jump 3:22 --jump 27:1 --turns
  oddsmith track 63 --roll 2d6 --overshoot bounce --within 10
  oddsmith track 20 --start 10 --floor 0 --roll 'd{1:18,-1:19}'
  oddsmith track 10..100:10 --roll 'd6!' --get mean_turns --plot length.svg")]
pub(super) struct Arguments {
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
    /// A roll past the goal reaches it, loses the move, or goes back by the excess
    #[arg(long, value_name = "RULE", default_value = "finish", value_parser = one_of(RULES))]
    overshoot: (&'static str, Overshoot),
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

fn jump(text: &str) -> Result<(i64, i64)> {
    let squares = text.split_once(':');
    let (from, to) = squares.context("a jump is FROM:TO, such as 4:14")?;
    Ok((i64::parse(from)?, i64::parse(to)?))
}

impl Problem for Arguments {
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
        let (rule, overshoot) = self.overshoot;
        input.set("overshoot", rule).say(match overshoot {
            Overshoot::Finish => "A roll past the goal reaches it.",
            Overshoot::Stay => "A roll past the goal loses the move.",
            Overshoot::Bounce => "A roll past the goal bounces back.",
        });
        let board = Board {
            goal,
            start,
            floor,
            overshoot,
            jumps: self.jumps(input)?,
        };
        let cap = board.highest_roll_that_matters();
        ensure!(
            cap.is_some() || !roll.roll().is_endless(),
            "an exploding roll can bounce back without end; add --floor, or bound it with min"
        );
        let die = roll.up_to(cap.map_or(u64::MAX, i64::unsigned_abs), input.watch)?;
        let mut track = Track::new(board, die)?;
        if let Some(turns) = within {
            input.say("The game is broken off after turn {within}.");
            track = track.with_turn_limit(turns);
        }
        Ok(track.with_watch(input.watch.clone()))
    }

    fn answer<A: Arithmetic>(
        &self,
        track: &Track,
        arithmetic: A,
        wants: &Wants,
    ) -> Result<Report<A>> {
        let turns = wants.table(self.turns, || track.turns(arithmetic))?;
        let odds = track.odds(arithmetic)?;
        let floor = FLOOR.shown_if(track.board().floor.is_some());
        let mut report = Report::default();
        report.chance(GOAL, odds.goal);
        report.chance(floor.clone(), odds.floor);
        if track.turn_limit().is_some() {
            report.chance(("unfinished", "Unfinished"), odds.unfinished);
        }
        report.value(("mean_turns", "Mean turns"), odds.mean_turns);
        if let Some(turns) = turns {
            let ends = [End::Goal, End::Floor];
            add_turns(&mut report, turns, "Turn", &ends, &[GOAL, floor]);
        }
        Ok(report)
    }
}

impl Arguments {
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
