//! The dice that `versus`, `pairs` and `pick` roll against each other.

use std::{
    iter,
    sync::{Arc, OnceLock},
};

use anyhow::{Result, ensure};
use itertools::Itertools;
use oddsmith_core::{Arithmetic, Die, UBig, Watch};
use oddsmith_dice::{Counts, Odds};
use oddsmith_notation::Roll;
use oddsmith_report::{Cell, Fact, Name, Report, Table};

use super::given::{self, File};
use crate::{
    input::Input,
    value::{self, cached},
};

pub(super) const CHANCES: [(&str, &str); 3] = [("win", "Win"), ("draw", "Draw"), ("loss", "Loss")];
pub(super) const COUNTS: [(&str, &str); 3] =
    [("wins", "Wins"), ("draws", "Draws"), ("losses", "Losses")];

/// More dice than this are not listed back.
pub(super) const MOST_LISTED: usize = 30;
/// A die with more rolls than this is listed in notation, not face by face.
const MOST_FACES: u8 = 12;
const LONGEST_NOTATION: usize = 50;

pub(super) fn counts(counts: &Counts) -> [Fact; 3] {
    [&counts.wins, &counts.draws, &counts.losses].map(|count| count.clone().into())
}

pub(super) fn chances<A: Arithmetic>(odds: Odds<A>) -> [Cell<A>; 3] {
    [odds.win, odds.draw, odds.loss].map(Cell::Chance)
}

/// The arguments of a command that takes any number of dice.
#[derive(clap::Args)]
pub(super) struct Source {
    /// Dice such as d6, 2d4+1, 1,1,6 or 'Axe: d12', or one list such as [[1,2],[3,4]]
    #[arg(value_name = "DIE")]
    dice: Vec<String>,
    #[command(flatten)]
    file: File,
    #[arg(skip)]
    rolls: OnceLock<Vec<Roll>>,
}

impl Source {
    pub(super) fn is_given(&self) -> bool {
        !self.dice.is_empty() || self.file.file.is_some()
    }

    /// Takes the dice, and enters them in the question.
    pub(super) fn take(
        &self,
        input: &mut Input<'_>,
        fill: fn(Vec<Roll>, &Watch) -> Result<Bag>,
    ) -> Result<Bag> {
        let is_bare = |text: &str| {
            text.starts_with("[[") && !text.bytes().any(|byte| byte.is_ascii_alphabetic())
        };
        let bag = match given::line(input, self.is_given())? {
            // Bare faces have no names to keep, and are read much faster without.
            Some(line) if is_bare(line.text()) => Bag::new(line.dice()?, Vec::new()),
            Some(line) => fill(line.rolls()?, input.watch)?,
            None => {
                let rolls = cached(&self.rolls, || match self.file.file {
                    Some(_) => self.file.rolls(),
                    None => given::arguments(&self.dice, oddsmith_notation::rolls),
                })?;
                for roll in rolls.iter().filter(|_| rolls.len() <= MOST_LISTED) {
                    input.explain(roll.words().and(value::gloss(roll)));
                }
                fill(rolls.clone(), input.watch)?
            }
        };
        bag.enter(input);
        Ok(bag)
    }
}

pub(super) struct Bag {
    /// An endless die is cut where that changes no outcome.
    pub(super) dice: Arc<[Die]>,
    /// One for each die, or none for bare lists of faces.
    pub(super) rolls: Vec<Roll>,
    /// Whether several are endless, so that the chances are true only as floating numbers.
    is_floating_only: bool,
}

impl Bag {
    fn new(dice: Vec<Die>, rolls: Vec<Roll>) -> Self {
        Self {
            dice: dice.into(),
            rolls,
            is_floating_only: false,
        }
    }

    /// Dice for adding up, of which none may be endless.
    pub(super) fn finite(rolls: Vec<Roll>, watch: &Watch) -> Result<Self> {
        Ok(Self::new(Roll::dice(watched(&rolls, watch))?, rolls))
    }

    /// Dice for rolling one against one.
    pub(super) fn opposed(rolls: Vec<Roll>, watch: &Watch) -> Result<Self> {
        let opposed = Roll::opposed(watched(&rolls, watch))?;
        Ok(Self {
            is_floating_only: !opposed.is_exact,
            ..Self::new(opposed.dice, rolls)
        })
    }

    pub(super) fn check<A: Arithmetic>(&self) -> Result<()> {
        ensure!(
            A::IS_FLOATING || !self.is_floating_only,
            "two endless dice against each other have floating odds only; leave out --exact and --mod, \
             or bound one, as in min(d6!, 60)"
        );
        Ok(())
    }

    pub(super) fn has_endless(&self) -> bool {
        self.rolls.iter().any(Roll::is_endless)
    }

    fn enter(&self, input: &mut Input<'_>) {
        let dice = match self.has_endless() {
            true => self.rolls.iter().map(Roll::to_string).collect(),
            false => Fact::from(self.dice.clone()),
        };
        input.set("dice", dice);
        if self.rolls.iter().any(|roll| label(roll).is_some()) {
            input.set("names", self.names(&Vec::from_iter(0..self.dice.len())));
        }
    }

    /// The die's own name, or its text, or its position.
    pub(super) fn name(&self, die: usize) -> String {
        let label = self.rolls.get(die).and_then(label);
        label.map_or_else(|| format!("#{}", die + 1), str::to_owned)
    }

    pub(super) fn names(&self, dice: &[usize]) -> Fact {
        dice.iter().map(|&die| self.name(die)).collect()
    }

    /// Lists the dice as they were read, so that a slip gets noticed.
    pub(super) fn list<A: Arithmetic>(&self, report: &mut Report<A>) -> Result<()> {
        let count = self.dice.len();
        if count > MOST_LISTED {
            report.note(format!("There are {count} dice; --format json lists them."));
            return Ok(());
        }
        let mut rows = Vec::new();
        for index in 0..count {
            rows.push(Vec::from(self.row(index)?.map(Cell::Fact)));
        }
        let columns = Vec::from(["Die", "Mean", "Faces"].map(Name::label));
        report.table(Table::new(Name::label("The dice"), columns, rows));
        Ok(())
    }

    fn row(&self, index: usize) -> Result<[Fact; 3]> {
        let die = &self.dice[index];
        let (mean, faces) = match self.rolls.get(index).filter(|roll| roll.is_endless()) {
            Some(roll) => (roll.cut()?.mean, format!("{} or more", die.lowest())),
            None => (die.mean().to_real(), faces(die)),
        };
        Ok([self.name(index).into(), mean.into(), faces.into()])
    }
}

/// Positions from 1.
pub(super) fn positions(dice: &[usize]) -> Fact {
    dice.iter().map(|die| die + 1).collect()
}

fn label(roll: &Roll) -> Option<&str> {
    roll.name().or(roll.text())
}

fn watched(rolls: &[Roll], watch: &Watch) -> Vec<Roll> {
    let watched = |roll: &Roll| roll.clone().with_watch(watch.clone());
    rolls.iter().map(watched).collect()
}

fn faces(die: &Die) -> String {
    if die.total_weight() <= &UBig::from(MOST_FACES) {
        let copies = |(face, weight)| iter::repeat_n(face, usize::try_from(weight).unwrap_or(1));
        return die.faces().flat_map(copies).join(", ");
    }
    if die.runs().len() <= LONGEST_NOTATION && die.to_string().len() <= LONGEST_NOTATION {
        return die.to_string();
    }
    let (count, lowest, highest) = (die.face_count(), die.lowest(), die.highest());
    format!("{count} faces from {lowest} to {highest}")
}
