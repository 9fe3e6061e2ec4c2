//! Gives a problem its numbers, from the arguments, a sweep or a batch line alike.

use anyhow::{Result, bail, ensure};
use oddsmith_core::Watch;
pub(crate) use oddsmith_notation::Wholes;
use oddsmith_report::Question;

/// A number that a question needs.
pub(crate) struct Slot {
    /// Its name in the question, and on a batch line.
    key: &'static str,
    /// Its other names on a batch line.
    aliases: &'static [&'static str],
    /// How the command line gives it.
    usage: &'static str,
}

impl Slot {
    pub(crate) const fn new(
        key: &'static str,
        aliases: &'static [&'static str],
        usage: &'static str,
    ) -> Self {
        Self {
            key,
            aliases,
            usage,
        }
    }

    /// Letter case and underscores make no difference, so `maxPts` is `max_pts`.
    fn is_named(&self, name: &str) -> bool {
        fn letters(name: &str) -> impl Iterator<Item = u8> {
            name.bytes()
                .filter(|&byte| byte != b'_')
                .map(|byte| byte.to_ascii_lowercase())
        }
        [&self.key]
            .into_iter()
            .chain(self.aliases)
            .any(|own| letters(own).eq(letters(name)))
    }
}

/// Which question is being asked.
#[derive(Clone, Copy)]
pub(crate) enum Place<'a> {
    /// One of the combinations of the arguments' ranges. With no range, there is just one.
    Sweep {
        index: u64,
        count: u64,
    },
    Line {
        number: u64,
        text: &'a str,
    },
}

/// The questions that some ranges make.
#[derive(Clone, Copy)]
pub(crate) struct Sweep {
    pub(crate) count: u64,
    /// The length of the last range.
    pub(crate) run: u64,
}

pub(crate) struct Input<'a> {
    /// The question as understood. Numbers enter it as they are taken.
    pub(crate) question: Question,
    /// Whether some lines of the batch give a number that others leave out. For the answers to
    /// share a table, the problem must then enter its default as varying.
    pub(crate) is_mixed: bool,
    place: Place<'a>,
    /// The ranges met so far.
    sweep: Option<Sweep>,
    /// The numbers on the line that are not yet taken, once it has been read.
    numbers: Option<Vec<(Option<&'a str>, u64)>>,
    watch: &'a Watch,
}

impl<'a> Input<'a> {
    pub(crate) fn new(place: Place<'a>, watch: &'a Watch) -> Self {
        Self {
            question: Question::default(),
            is_mixed: false,
            place,
            sweep: None,
            numbers: None,
            watch,
        }
    }

    /// What drives the progress bar.
    pub(crate) fn watch(&self) -> Watch {
        self.watch.clone()
    }

    /// The number for a slot: the argument, the present value of its range, or one from the line.
    pub(crate) fn whole(&mut self, slot: &Slot, argument: Option<Wholes>) -> Result<u64> {
        match (self.optional(slot, argument, 0)?, self.place) {
            (Some(whole), _) => Ok(whole),
            (None, Place::Line { .. }) => bail!("{} is missing; add it to the line", slot.key),
            (None, Place::Sweep { .. }) => bail!("{} is missing; --help has examples", slot.usage),
        }
    }

    /// The same for a slot that may stay empty. It leaves `spared` numbers of a line to later slots.
    pub(crate) fn optional(
        &mut self,
        slot: &Slot,
        argument: Option<Wholes>,
        spared: usize,
    ) -> Result<Option<u64>> {
        let whole = match (argument, self.place) {
            (Some(Wholes::One(whole)), _) => {
                self.question.set(slot.key, whole);
                return Ok(Some(whole));
            }
            (Some(Wholes::Range(range)), Place::Sweep { index, count }) => {
                // The first range changes most slowly.
                let size = self
                    .sweep
                    .map_or(1, |sweep| sweep.count)
                    .saturating_mul(range.len());
                self.sweep = Some(Sweep {
                    count: size,
                    run: range.len(),
                });
                range.nth(index / (count / size).max(1) % range.len())
            }
            (Some(_), Place::Line { .. }) => {
                bail!(
                    "{} is a range, which cannot go with --batch; use one of the two",
                    slot.usage
                )
            }
            (None, _) => {
                let numbers = self.numbers()?;
                let named = numbers
                    .iter()
                    .position(|(name, _)| name.is_some_and(|name| slot.is_named(name)));
                let unnamed = numbers.iter().position(|(name, _)| name.is_none());
                let Some(place) = named.or(unnamed.filter(|_| numbers.len() > spared)) else {
                    return Ok(None);
                };
                numbers.remove(place).1
            }
        };
        self.question.vary(slot.key, whole);
        Ok(Some(whole))
    }

    /// The whole batch line, for a problem whose questions are not numbers.
    pub(crate) fn line(&mut self) -> Option<&'a str> {
        let Place::Line { number, text } = self.place else {
            return None;
        };
        self.question.vary("line", number);
        self.numbers = Some(Vec::new());
        Some(text)
    }

    /// What the ranges make, if there are any.
    pub(crate) fn sweep(&self) -> Option<Sweep> {
        self.sweep
    }

    /// The question, unless a number on the line went unused.
    pub(crate) fn finish(mut self) -> Result<Question> {
        if let Some(&(name, whole)) = self.numbers()?.first() {
            ensure!(
                name.is_none(),
                "`{}` is unknown or already given; leave it out",
                name.unwrap_or_default()
            );
            bail!(
                "{whole} is one number too many; a line gives only what the arguments leave open"
            );
        }
        Ok(self.question)
    }

    fn numbers(&mut self) -> Result<&mut Vec<(Option<&'a str>, u64)>> {
        if let (Place::Line { text, .. }, None) = (self.place, &self.numbers) {
            self.numbers = Some(oddsmith_notation::line(text)?);
        }
        Ok(self.numbers.get_or_insert_default())
    }
}
