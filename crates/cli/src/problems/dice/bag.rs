//! What the dice commands share: the dice of a question, from the arguments, a file or a batch line.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use oddsmith_core::{Arithmetic, Die, UBig, Watch};
use oddsmith_dice::Counts;
use oddsmith_notation::{Layout, Line, Roll, limits::MAX_TEXT_BYTES};
use oddsmith_report::{Cell, Fact, Name, Report, Table};

use crate::{
    arg::{self, cached},
    input::Input,
    source,
};

pub(super) const COUNTS: [(&str, &str); 3] =
    [("wins", "Wins"), ("draws", "Draws"), ("losses", "Losses")];
pub(super) const CHANCES: [(&str, &str); 3] = [("win", "Win"), ("draw", "Draw"), ("loss", "Loss")];

/// More dice than this are not listed back.
pub(super) const MOST_LISTED: usize = 30;
/// A die with more rolls than this is listed in notation, not face by face.
const MOST_FACES: u8 = 12;
const LONGEST_NOTATION: usize = 50;

pub(super) fn counts(counts: &Counts) -> [Fact; 3] {
    [&counts.wins, &counts.draws, &counts.losses].map(|count| count.clone().into())
}

pub(super) fn chances<A: Arithmetic>(counts: &Counts, arithmetic: A) -> Result<[A::Chance; 3]> {
    let odds = counts.odds(arithmetic)?;
    Ok([odds.win, odds.draw, odds.loss])
}

#[derive(clap::Args)]
pub(super) struct File {
    /// Read the dice from JSON, CSV or text; - is standard input
    #[arg(long, conflicts_with = "dice")]
    file: Option<PathBuf>,
    /// Whether the file's rows or its columns are the dice
    #[arg(long, requires = "file")]
    by: Option<By>,
    /// The file's columns of faces, by heading or number: Damage, 2..7
    #[arg(long, value_name = "COLUMNS", requires = "file")]
    faces: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum By {
    Rows,
    Columns,
}

impl File {
    /// The file's dice, or none if there is no file.
    pub(super) fn rolls(&self) -> Result<Vec<Roll>> {
        // `--for` may read the arguments many times, but standard input comes only once.
        static PIPED: OnceLock<Vec<u8>> = OnceLock::new();
        let Some(path) = &self.file else {
            return Ok(Vec::new());
        };
        let layout = Layout {
            by: self.by.map(|by| match by {
                By::Rows => oddsmith_notation::By::Rows,
                By::Columns => oddsmith_notation::By::Columns,
            }),
            faces: self.faces.clone(),
        };
        let unshared = OnceLock::new();
        let bytes = cached(if path == "-" { &PIPED } else { &unshared }, || {
            source::read(path, &MAX_TEXT_BYTES)
        });
        let bytes = bytes.with_context(|| format!("cannot read {}", source::name(path)))?;
        oddsmith_notation::file_rolls(bytes, &layout).with_context(|| source::name(path))
    }
}

/// Reads each argument as some dice.
pub(super) fn arguments<'a>(
    texts: impl IntoIterator<Item = &'a String>,
    read: fn(&str) -> Result<Vec<Roll>, oddsmith_notation::Error>,
) -> Result<Vec<Roll>> {
    let mut rolls = Vec::new();
    for (text, number) in texts.into_iter().zip(1..) {
        ensure!(
            number == 1 || text != "-" && !text.starts_with(['+', '*', '/']),
            "`{text}` is no die; put quotes around a die that has spaces"
        );
        rolls.extend(read(text).with_context(|| match Path::new(text).is_file() {
            true => format!("argument {number} (to read that file, put --file before it)"),
            false => format!("argument {number}"),
        })?);
    }
    Ok(rolls)
}

/// The batch line that holds the dice, unless they are given.
pub(super) fn line<'a>(input: &mut Input<'a>, are_given: bool) -> Result<Option<Line<'a>>> {
    match (input.line(), are_given) {
        (None, false) => {
            bail!("the dice are missing; list them, or name a file with --file or --batch")
        }
        (Some(_), true) => {
            bail!("with --batch, the dice come from its lines; leave the others out")
        }
        (line, _) => Ok(line),
    }
}

/// Dice that are rolled against each other.
#[derive(Default)]
pub(crate) struct Bag {
    /// An endless die is cut where that changes no outcome.
    pub(super) dice: Arc<[Die]>,
    /// One for each die, or none for bare lists of faces.
    pub(super) rolls: Vec<Roll>,
    /// Whether several are endless, so that the chances are true only as floating numbers.
    is_floating_only: bool,
}

impl Bag {
    pub(super) fn of_faces(dice: Vec<Die>) -> Self {
        Self {
            dice: dice.into(),
            ..Self::default()
        }
    }

    /// Dice for adding up, of which none may be endless.
    pub(super) fn finite(rolls: Vec<Roll>, watch: &Watch) -> Result<Self> {
        Ok(Self {
            dice: Roll::dice(watched(&rolls, watch))?.into(),
            rolls,
            is_floating_only: false,
        })
    }

    /// Dice for rolling one against one.
    pub(super) fn opposed(rolls: Vec<Roll>, watch: &Watch) -> Result<Self> {
        let opposed = Roll::opposed(watched(&rolls, watch))?;
        Ok(Self {
            dice: opposed.dice.into(),
            rolls,
            is_floating_only: !opposed.is_exact,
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

    /// Enters the dice in the question.
    pub(super) fn enter(&self, input: &mut Input<'_>) {
        if self.rolls.iter().any(Roll::is_endless) {
            input.set(
                "dice",
                self.rolls.iter().map(Roll::to_string).collect::<Fact>(),
            );
        } else {
            input.set("dice", self.dice.clone());
        }
        if self
            .rolls
            .iter()
            .any(|roll| roll.name().or(roll.text()).is_some())
        {
            input.set(
                "names",
                (0..self.dice.len())
                    .map(|die| self.name(die))
                    .collect::<Fact>(),
            );
        }
    }

    /// Says what the modifiers of the dice mean, if there are few enough to list.
    pub(super) fn explain(&self, input: &mut Input<'_>) {
        let rolls = self
            .rolls
            .iter()
            .filter(|_| self.rolls.len() <= MOST_LISTED);
        for roll in rolls.filter(|roll| roll.words().is_some()) {
            input.explain(arg::gloss(roll));
        }
    }

    /// The die's own name, or its text, or its position.
    pub(super) fn name(&self, die: usize) -> String {
        let name = self
            .rolls
            .get(die)
            .and_then(|roll| roll.name().or(roll.text()));
        name.map_or_else(|| format!("#{}", die + 1), str::to_owned)
    }

    /// Lists the dice as they were read, so that a slip gets noticed.
    pub(super) fn list<A: Arithmetic>(&self, report: &mut Report<A>) -> Result<()> {
        let count = self.dice.len();
        if count > MOST_LISTED {
            report.note(format!("There are {count} dice; --format json lists them."));
            return Ok(());
        }
        let rows: Vec<_> = (0..count).map(|die| self.row(die)).try_collect()?;
        let rows = rows.into_iter().map(|row| row.map(Cell::Fact));
        report.table(Table::new(
            Name::label("The dice"),
            ["Die", "Mean", "Faces"].map(Name::label),
            rows,
        ));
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

fn watched(rolls: &[Roll], watch: &Watch) -> Vec<Roll> {
    rolls
        .iter()
        .map(|roll| roll.clone().with_watch(watch.clone()))
        .collect()
}

fn faces(die: &Die) -> String {
    if die.total_weight() <= &UBig::from(MOST_FACES) {
        let copies =
            |(face, weight)| std::iter::repeat_n(face, usize::try_from(weight).unwrap_or(1));
        return die.faces().flat_map(copies).join(", ");
    }
    let notation = (die.runs().len() <= LONGEST_NOTATION).then(|| die.to_string());
    notation
        .filter(|notation| notation.len() <= LONGEST_NOTATION)
        .unwrap_or_else(|| {
            format!(
                "{} faces from {} to {}",
                die.face_count(),
                die.lowest(),
                die.highest()
            )
        })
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
    bag: OnceLock<Arc<Bag>>,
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
    ) -> Result<Arc<Bag>> {
        let bag = match line(input, self.is_given())? {
            // Bare faces have no names to keep, and are read much faster without.
            Some(line)
                if line.text().starts_with("[[")
                    && !line.text().bytes().any(|byte| byte.is_ascii_alphabetic()) =>
            {
                Arc::new(Bag::of_faces(line.dice()?))
            }
            Some(line) => Arc::new(fill(line.rolls()?, &input.watch())?),
            None => {
                let bag = cached(&self.bag, || {
                    let mut rolls = arguments(&self.dice, oddsmith_notation::rolls)?;
                    rolls.extend(self.file.rolls()?);
                    fill(rolls, &input.watch()).map(Arc::new)
                })?;
                bag.explain(input);
                bag.clone()
            }
        };
        bag.enter(input);
        Ok(bag)
    }
}
