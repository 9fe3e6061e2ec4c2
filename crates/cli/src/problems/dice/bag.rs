//! The dice of one question, from the arguments, a file or a batch line.

use std::{
    io::Read,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use oddsmith_core::{Arithmetic, Die, UBig};
use oddsmith_notation::limits::MAX_TEXT_BYTES;
use oddsmith_report::{Cell, Fact, Name, Report, Table};

use crate::{batch, input::Input};

/// More dice than this are not listed back.
const MOST_LISTED: usize = 30;
/// A die with more rolls than this is listed in notation, not face by face.
const MOST_FACES: u8 = 12;
const LONGEST_NOTATION: usize = 50;

#[derive(clap::Args)]
pub(super) struct Source {
    /// Dice such as d6, 2d4+1 or [1,1,6], or one list such as [[1,2],[3,4]]
    #[arg(
        value_name = "DIE",
        allow_negative_numbers = true,
        conflicts_with = "file"
    )]
    dice: Vec<String>,
    /// Read the dice from JSON, CSV or text; - is standard input
    #[arg(long)]
    file: Option<PathBuf>,
    /// Whether the file's rows or its columns are the dice
    #[arg(long, requires = "file")]
    by: Option<By>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum By {
    Rows,
    Columns,
}

impl Source {
    /// The dice that the arguments give, if they give any.
    pub(super) fn read(&self) -> Result<Option<Bag>> {
        match &self.file {
            Some(path) => read_file(path, self.by)
                .map(Some)
                .with_context(|| batch::name(path)),
            None => Bag::from_arguments(&self.dice),
        }
    }
}

fn read_file(path: &Path, by: Option<By>) -> Result<Bag> {
    let mut bytes = Vec::new();
    // A file that is cut here is still past the limit, and is refused as such.
    batch::open(path)?
        .take(MAX_TEXT_BYTES.most + 1)
        .read_to_end(&mut bytes)?;
    let by = by.map(|by| match by {
        By::Rows => oddsmith_notation::By::Rows,
        By::Columns => oddsmith_notation::By::Columns,
    });
    let named = oddsmith_notation::file(bytes, by)?;
    let (names, dice): (_, Vec<_>) = named
        .into_iter()
        .map(|named| (named.name, named.die))
        .unzip();
    Ok(Bag {
        dice: dice.into(),
        names,
        is_from_batch: false,
    })
}

#[derive(Clone)]
pub(crate) struct Bag {
    pub(super) dice: Arc<[Die]>,
    /// Empty, or one for each die.
    names: Vec<Option<String>>,
    pub(super) is_from_batch: bool,
}

impl Bag {
    pub(super) fn from_arguments(arguments: &[String]) -> Result<Option<Self>> {
        let mut dice = Vec::new();
        for (argument, number) in arguments.iter().zip(1..) {
            let place = || match Path::new(argument).is_file() {
                true => format!("argument {number} (to read that file, put --file before it)"),
                false => format!("argument {number}"),
            };
            dice.extend(oddsmith_notation::dice(argument).with_context(place)?);
        }
        Ok((!arguments.is_empty()).then_some(Self {
            dice: dice.into(),
            names: Vec::new(),
            is_from_batch: false,
        }))
    }

    /// The dice of a question: those `given` in the arguments, or those on the line.
    pub(super) fn take(given: Option<&Self>, input: &mut Input<'_>) -> Result<Self> {
        Ok(match (given, input.line()) {
            (Some(given), None) => given.clone(),
            (None, Some(line)) => Self {
                dice: oddsmith_notation::dice(line)?.into(),
                names: Vec::new(),
                is_from_batch: true,
            },
            (None, None) => {
                bail!("the dice are missing; list them, or name a file with --file or --batch")
            }
            (Some(_), Some(_)) => {
                bail!("with --batch, the dice come from its lines; leave the others out")
            }
        })
    }

    /// Takes the dice, and enters them in the question.
    pub(super) fn ask(given: Option<&Self>, input: &mut Input<'_>) -> Result<Self> {
        let bag = Self::take(given, input)?;
        input.question.set("dice", bag.dice.clone());
        if bag.names.iter().any(Option::is_some) {
            input.question.set(
                "names",
                (0..bag.dice.len())
                    .map(|index| bag.name(index))
                    .collect::<Fact>(),
            );
        }
        Ok(bag)
    }

    /// The die's own name, or its position.
    pub(super) fn name(&self, index: usize) -> String {
        self.names
            .get(index)
            .cloned()
            .flatten()
            .unwrap_or_else(|| format!("#{}", index + 1))
    }

    /// Lists the dice as they were read, so that a slip gets noticed. A batch has no room for that.
    pub(super) fn list<A: Arithmetic>(&self, report: &mut Report<A>) {
        if self.is_from_batch {
            return;
        }
        if self.dice.len() > MOST_LISTED {
            report.note(format!(
                "There are {} dice; --format json lists them.",
                self.dice.len()
            ));
        } else {
            let rows = self.dice.iter().enumerate().map(|(index, die)| {
                [
                    Cell::fact(self.name(index)),
                    Cell::fact(die.mean().to_real()),
                    Cell::fact(faces(die)),
                ]
            });
            report.table(Table::new(
                Name::label("The dice"),
                ["Die", "Mean", "Faces"].map(Name::label),
                rows,
            ));
        }
    }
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
