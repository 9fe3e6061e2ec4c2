//! Lists in brackets: the faces of a die, a mixture of rolls, or a pool of unlike rolls.
//!
//! ```text
//! list  = "{" entry {"," entry} "}", or the same in square brackets with faces only
//! entry = (face ".." face | roll) [":" weight]
//! ```

use std::ops::Range;

use oddsmith_core::{Die, Keep, Run, UBig};

use super::{Parser, advice::two_readings, pool::Pool, words::listed};
use crate::{
    Error,
    error::shown,
    expression::Expression,
    node::{Node, Operation},
    scanner::Scanner,
};

#[derive(Default)]
pub(super) struct List {
    /// The entries that are faces or ranges, with their weights.
    runs: Vec<Run>,
    /// The others, with their weights.
    rolls: Vec<(Node, UBig)>,
    /// Where each entry was typed.
    typed: Vec<Range<usize>>,
    /// Whether an entry has a weight or is a range.
    is_weighted: bool,
}

enum Item {
    /// A range, or one face.
    Faces(i64, i64),
    Roll(Box<Node>),
}

impl List {
    /// The die that rolls one of the entries.
    pub(super) fn into_die(mut self, start: usize) -> Result<Node, Error> {
        self.rolls.retain(|(_, weight)| !weight.is_zero());
        let faces = Die::from_runs(self.runs);
        if self.rolls.is_empty() {
            return Ok(Expression::faces(start, faces)?.node);
        }
        let (mut rolls, mut weights): (Vec<_>, Vec<_>) = self.rolls.into_iter().unzip();
        if let Ok(die) = faces {
            weights.push(die.total_weight().clone());
            rolls.push(Node::faces(start, die));
        }
        Node::new(start, Operation::Mixture(weights), rolls)
    }
}

impl Parser<'_> {
    /// Reads a list that has no `d` before it.
    pub(super) fn list_or_group(&mut self) -> Result<Node, Error> {
        let (start, before, is_braced) = (self.at, self.scanner, self.peek() == Some('{'));
        if let Some(die) = self.plain_faces()
            && !(is_braced && self.keep_or_count_follows())
        {
            return Ok(Node::faces(start, die));
        }
        self.scanner = before;
        let list = self.list()?;
        if is_braced && self.keep_or_count_follows() {
            let pool = self.group(start, list)?;
            return self.keep_and_count(pool);
        }
        if list.rolls.is_empty() {
            return list.into_die(start);
        }
        let mixture = format!("`d{}` rolls one of them", self.typed(start));
        if list.is_weighted || list.typed.len() == 1 {
            let message = format!("dice rollers differ on bare braces; {mixture}");
            return Err(Error::ambiguous(start, message));
        }
        let term = |typed| match shown(self.text(typed)) {
            text if text.contains(['<', '>', '=']) => format!("({text})"),
            text => text,
        };
        let terms: Vec<_> = list.typed.into_iter().map(term).collect();
        let sum = format!("`{}` adds the rolls", terms.join("+"));
        Err(two_readings(start, &sum, &mixture))
    }

    /// The list as a pool, in which each entry is one die. A lone entry gives its own dice.
    fn group(&mut self, start: usize, list: List) -> Result<Pool, Error> {
        if list.is_weighted || list.typed.is_empty() {
            let message = "a pool has rolls without weights or ranges; dice with those are \
                written as in `3d{1..9, 10:4}kh2`";
            return Err(Error::syntax(start, message));
        }
        let mut dice: Vec<_> = list.rolls.into_iter().map(|(roll, _)| roll).collect();
        for run in list.runs {
            self.count_die()?;
            dice.push(Node::number(start, run.first));
        }
        let words = list.typed.into_iter().map(|typed| self.paraphrased(typed));
        let words = listed(&words.collect::<Vec<_>>());
        if dice.len() > 1 {
            let counts = vec![1; dice.len()];
            return Ok(Pool::new(start, dice, counts, format!("a pool of {words}")));
        }
        let mut pool = Pool::new(start, vec![], vec![], format!("the single dice of {words}"));
        add_single_dice(&mut pool, dice.remove(0), 1).map(|()| pool)
    }

    pub(super) fn list(&mut self) -> Result<List, Error> {
        let start = self.at;
        let close = if self.peek() == Some('[') { "]" } else { "}" };
        self.bump();
        let (mut list, mut entries, mut weights) = (List::default(), Vec::new(), Vec::new());
        while !self.eat(close) {
            let entry_start = self.start();
            let entry = self.nested(|parser| parser.entry(close == "}"))?;
            list.typed.push(self.span(entry_start));
            let copies = match entry {
                Item::Faces(first, last) => u128::from(last.abs_diff(first)) + 1,
                Item::Roll(_) => 1,
            };
            let weight = self.optional_weight()?;
            list.is_weighted |= weight.is_some() || copies > 1;
            entries.push(entry);
            weights.push((copies, weight));
            self.refuse_thousands()?;
            // Spaces alone may part faces, as NumPy prints them.
            let is_spaced = close == "]" && self.at < self.start();
            if !self.eat(",") && !is_spaced && self.next() != close.chars().next() {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        let weights = self.resolve(weights).map_err(|error| error.at(start))?;
        for (entry, weight) in entries.into_iter().zip(weights) {
            match entry {
                Item::Faces(first, last) => list.runs.push(Run::new(first, last, weight)),
                Item::Roll(roll) => list.rolls.push((*roll, weight)),
            }
        }
        Ok(list)
    }

    fn entry(&mut self, allows_rolls: bool) -> Result<Item, Error> {
        let start = self.at;
        if !allows_rolls && self.peek() == Some('[') {
            let message =
                "this is a list of dice, where one die is wanted; a mixture is d{[1,2], [3,4]}";
            return Err(Error::syntax(start, message));
        }
        match self.quoted_face() {
            Ok(first) if self.eat("..") => Ok(Item::Faces(first, self.range_end(start, first)?)),
            face if !allows_rolls => face.map(|face| Item::Faces(face, face)),
            Ok(face) if matches!(self.next(), Some(',' | ':' | '}')) => Ok(Item::Faces(face, face)),
            Ok(first) if self.take('-') && self.short().is_some() && !self.eat_d() => {
                let message =
                    format!("this may be a range or a subtraction; a range is {first}..TO");
                Err(Error::ambiguous(start, message))
            }
            _ => {
                self.at = start;
                Ok(Item::Roll(Box::new(self.roll()?)))
            }
        }
    }
}

/// Adds the dice of a sum such as `2d6+3d8`, which is rolled so many `times`.
fn add_single_dice(pool: &mut Pool, roll: Node, times: u64) -> Result<(), Error> {
    let message = "one roll in braces must be a sum of plain dice, as in `{2d6+3d8}kh2`; part \
        others with commas";
    match roll.operation {
        Operation::Pool(each, Keep::All) => {
            for (part, count) in roll.parts.into_iter().zip(each) {
                add_single_dice(pool, part, count.saturating_mul(times))?;
            }
        }
        Operation::Faces(_) if roll.constant().is_none() => {
            pool.dice.push(roll);
            pool.counts.push(times);
        }
        _ => return Err(Error::ambiguous(roll.start, message)),
    }
    Ok(())
}

impl Scanner<'_> {
    /// Reads the end of the range that begins at `start` with `first..`.
    pub(super) fn range_end(&mut self, start: usize, first: i64) -> Result<i64, Error> {
        let last = self.face()?;
        if last < first {
            let message = format!("this range runs backwards; write {last}..{first}");
            return Err(Error::invalid(start, message));
        }
        Ok(last)
    }

    /// The quick way with what nearly every list is: faces alone, up to its closing bracket.
    pub(super) fn plain_faces(&mut self) -> Option<Die> {
        let (mut ahead, mut faces) = (*self, Vec::with_capacity(8));
        let close = if ahead.peek() == Some('[') { ']' } else { '}' };
        (ahead.take('[') || ahead.take('{')).then_some(())?;
        while faces.is_empty() || ahead.take(',') {
            faces.push(ahead.face().ok()?);
            ahead.refuse_thousands().ok()?;
        }
        ahead.take(close).then(|| *self = ahead)?;
        Die::from_faces(faces).ok()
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
