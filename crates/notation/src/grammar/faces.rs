//! Lists in brackets: the faces of a die, a mixture of rolls, or a pool of unlike rolls.
//!
//! ```text
//! list  = "{" entry {"," entry} "}", or the same in square brackets with faces only
//! entry = (face ".." face | roll) [":" weight]
//! ```

use std::ops::Range;

use itertools::Itertools;
use oddsmith_core::{Die, Keep, Run, UBig};

use super::{Parser, condition::Faces, pool::Pool, words::listed};
use crate::{
    Error,
    error::shown,
    node::{Node, Operation},
    scanner::Scanner,
    weight::Weight,
};

pub(super) enum List {
    /// Plain faces, as nearly every list has.
    Plain(Vec<i64>),
    /// Entries, and the weights of as many of the first as need one.
    Entries(Vec<Entry>, Vec<UBig>),
}

pub(super) enum Entry {
    /// A range, or one face.
    Faces(Faces),
    /// A roll and where it was typed.
    Roll(Box<Node>, Range<usize>),
}

impl Parser<'_> {
    /// Reads a list that has no `d` before it.
    pub(super) fn list_or_group(&mut self) -> Result<Node, Error> {
        let (start, is_braced) = (self.at, self.peek() == Some('{'));
        let list = self.list()?;
        if is_braced && self.keep_or_count_follows() {
            let pool = self.group(start, list)?;
            return self.keep_and_count(pool);
        }
        if let List::Entries(entries, weights) = &list
            && entries.iter().any(|entry| matches!(entry, Entry::Roll(..)))
        {
            let mixture = format!("`d{}` rolls one of them", self.typed(start));
            let mut terms = entries.iter().map(|entry| match self.entry_text(entry) {
                text if text.contains(['<', '>', '=']) => format!("({text})"),
                text => text,
            });
            let message = if weights.is_empty() && entries.len() > 1 {
                format!(
                    "this has two readings: `{}` adds the rolls, and {mixture}",
                    terms.join("+")
                )
            } else {
                format!("dice rollers differ on bare braces; {mixture}")
            };
            return Err(Error::ambiguous(start, message));
        }
        self.mixture(start, list)
    }

    fn entry_text(&self, entry: &Entry) -> String {
        match entry {
            Entry::Faces(faces) => faces.start().to_string(),
            Entry::Roll(_, typed) => shown(self.text(typed.clone()).trim()),
        }
    }

    /// The list as one die.
    pub(super) fn mixture(&mut self, start: usize, list: List) -> Result<Node, Error> {
        let faces = |die: Result<Die, _>| {
            Ok(Node::faces(
                start,
                die.map_err(|cause| Error::core(start, cause))?,
            ))
        };
        let (entries, weights) = match list {
            List::Plain(plain) => return faces(Die::from_faces(plain)),
            List::Entries(entries, weights) => (entries, weights),
        };
        let weights = weights.into_iter().chain(std::iter::repeat(UBig::ONE));
        let (mut runs, mut rolls, mut roll_weights) = (Vec::new(), Vec::new(), Vec::new());
        for (entry, weight) in entries.into_iter().zip(weights) {
            match entry {
                _ if weight.is_zero() => {}
                Entry::Faces(faces) => runs.push(Run {
                    first: *faces.start(),
                    last: *faces.end(),
                    weight,
                }),
                Entry::Roll(roll, _) => {
                    rolls.push(*roll);
                    roll_weights.push(weight);
                }
            }
        }
        let die = Die::from_runs(runs);
        if rolls.is_empty() {
            return faces(die);
        }
        if let Ok(die) = die {
            roll_weights.push(die.total_weight().clone());
            rolls.push(Node::faces(start, die));
        }
        Node::new(start, Operation::Mixture(roll_weights), rolls)
    }

    /// The list as a pool, in which each entry is one die. A lone entry gives its own dice.
    fn group(&mut self, start: usize, list: List) -> Result<Pool, Error> {
        let entries = match list {
            List::Plain(faces) => faces
                .into_iter()
                .map(|face| Entry::Faces(face..=face))
                .collect(),
            List::Entries(entries, weights) if weights.is_empty() => entries,
            List::Entries(..) => {
                let message = "a pool has no weights or ranges; dice with them are written as in \
                    `3d{1..9, 10:4}kh2`";
                return Err(Error::syntax(start, message));
            }
        };
        let typed = |entry: &Entry| match entry {
            Entry::Faces(faces) => Err(*faces.start()),
            Entry::Roll(_, typed) => Ok(self.text(typed.clone())),
        };
        // Like dice cost far less when they are known to be alike.
        let keys = entries.iter().map(typed).collect_vec();
        let mut counts = keys.iter().counts();
        let (mut dice, mut words) = (Vec::new(), Vec::new());
        for (entry, key) in entries.into_iter().zip(&keys) {
            let Some(count) = counts.remove(key) else {
                continue;
            };
            let (die, text) = match entry {
                Entry::Faces(faces) => (
                    Node::number(start, *faces.start()),
                    faces.start().to_string(),
                ),
                Entry::Roll(roll, typed) => (*roll, self.paraphrased(typed)),
            };
            dice.push((die, count as u64));
            words.push(if count > 1 {
                format!("{count} rolls of {text}")
            } else {
                text
            });
        }
        let (mut pool, words) = ("a pool", listed(&words));
        if let [(_, 1)] = dice[..] {
            pool = "the single dice";
            dice = single_dice(dice.swap_remove(0).0)?;
        }
        Ok(Pool::new(start, dice, format!("{pool} of {words}")))
    }

    pub(super) fn list(&mut self) -> Result<List, Error> {
        let start = self.at;
        let close = if self.peek() == Some('[') { "]" } else { "}" };
        self.bump();
        self.nested(|parser| match parser.plain_faces(close) {
            Some(faces) => Ok(List::Plain(faces)),
            None => parser.entries(start, close),
        })
    }

    fn entries(&mut self, start: usize, close: &str) -> Result<List, Error> {
        let mut entries = Vec::new();
        let mut weights = Vec::new();
        while !self.eat(close) {
            let entry = self.entry(close)?;
            let copies = match &entry {
                Entry::Faces(faces) => u128::from(faces.end().abs_diff(*faces.start())) + 1,
                Entry::Roll(..) => 1,
            };
            let weight = self.optional_weight()?;
            // The commonest list, of faces alone, is spared the memory.
            if !weights.is_empty() || !matches!(weight, Weight::Unwritten) || copies > 1 {
                weights.resize_with(entries.len(), || (1, Weight::Unwritten));
                weights.push((copies, weight));
            }
            entries.push(entry);
            self.refuse_thousands()?;
            // Spaces alone may part faces, as NumPy prints them.
            let is_spaced = close == "]" && self.at < self.start();
            if !self.eat(",") && !is_spaced && self.next() != close.chars().next() {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        let weights = self.resolve(weights).map_err(|error| error.at(start))?;
        Ok(List::Entries(entries, weights))
    }

    fn entry(&mut self, close: &str) -> Result<Entry, Error> {
        let start = self.start();
        let allows_dice = close == "}";
        if !allows_dice && self.peek() == Some('[') {
            let message =
                "this is a list of dice, where one die is wanted; a mixture is d{[1,2], [3,4]}";
            return Err(Error::syntax(start, message));
        }
        let is_face = matches!(self.peek(), Some('-' | '+' | '.' | '0'..='9'));
        let first = (is_face || !allows_dice).then(|| self.quoted_face());
        match first {
            Some(Ok(first)) if self.eat("..") => self.range_from(start, first).map(Entry::Faces),
            Some(face) if !allows_dice => face.map(|face| Entry::Faces(face..=face)),
            Some(Ok(face)) if matches!(self.next(), Some(',' | ':' | '}')) => {
                Ok(Entry::Faces(face..=face))
            }
            Some(Ok(first))
                if self.take('-') && self.short().is_some() && !{ self.scanner }.eat("d") =>
            {
                let message =
                    format!("this may be a range or a subtraction; a range is written {first}..TO");
                Err(Error::ambiguous(start, message))
            }
            _ => {
                self.at = start;
                let roll = self.roll()?;
                Ok(Entry::Roll(Box::new(roll), start..self.at))
            }
        }
    }
}

/// The dice of a sum such as `2d6+3d8`.
fn single_dice(roll: Node) -> Result<Vec<(Node, u64)>, Error> {
    match roll.operation {
        Operation::Pool(counts, Keep::All) => {
            let mut dice = Vec::new();
            for (part, times) in roll.parts.into_iter().zip(counts) {
                let each = single_dice(part)?.into_iter();
                dice.extend(each.map(|(die, count)| (die, count.saturating_mul(times))));
            }
            Ok(dice)
        }
        Operation::Faces(_) if roll.constant().is_none() => Ok(vec![(roll, 1)]),
        _ => Err(Error::ambiguous(
            roll.start,
            "one roll in braces must be a sum of plain dice, as in `{2d6+3d8}kh2`; part others with commas",
        )),
    }
}

impl Scanner<'_> {
    /// Reads the end of the range that begins at `start` with `first..`.
    pub(super) fn range_from(&mut self, start: usize, first: i64) -> Result<Faces, Error> {
        let last = self.face()?;
        if last < first {
            let message = format!("this range runs backwards; write {last}..{first}");
            return Err(Error::invalid(start, message));
        }
        Ok(first..=last)
    }

    /// The quick way with what nearly every list is: plain digits and commas up to its end.
    fn plain_faces(&mut self, close: &str) -> Option<Vec<i64>> {
        let (mut ahead, mut faces) = (*self, Vec::with_capacity(8));
        loop {
            faces.push(ahead.short()?.try_into().ok()?);
            ahead.refuse_thousands().ok()?;
            if !ahead.take(',') {
                break;
            }
            ahead.take(' ');
        }
        ahead.eat(close).then(|| *self = ahead).map(|()| faces)
    }

    /// A face, perhaps stored as text.
    fn quoted_face(&mut self) -> Result<i64, Error> {
        let is_quoted = self.take('"');
        let face = self.face()?;
        if is_quoted && !self.eat("\"") {
            return Err(self.expected("a closing quote"));
        }
        Ok(face)
    }
}
