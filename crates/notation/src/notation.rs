//! The grammar of one die.
//!
//! ```text
//! sum   = [sign] term {sign [sign] term}
//! term  = whole | "(" sum ")" | list | [whole] "d" (whole | "%" | "F" | list) [keep]
//! list  = "{" entry {"," entry} "}", or the same in square brackets with faces only
//! entry = (face ".." face | sum) [":" weight]
//! keep  = ("k" | "kh" | "kl" | "dh" | "dl") [whole]
//! ```

use oddsmith_core::{Die, Run};

use crate::{
    Error, ErrorKind,
    expression::{Expression, Form, Keep},
    limits::MAX_TEXT_BYTES,
    number::signed,
    scanner::{Scanner, plain},
    weight::Weight,
};

/// What other tools allow after a die, longest first where one starts another.
const UNSUPPORTED: [(&[&str], &str); 8] = [
    (
        &["!", "explode", "e"],
        "exploding dice are not supported, since their totals have no end",
    ),
    (
        &["r"],
        "rerolls are not supported; write the faces that remain, as in d{2..6}",
    ),
    (
        &["*", "x"],
        "multiplication is not supported; write the faces, as in [10,20,30]",
    ),
    (
        &["/"],
        "division is not supported; write the faces, as in [1,1,2,2,3,3]",
    ),
    (
        &[">", "<", "=", "≥", "≤", "cs", "cf", "f"],
        "success counts and comparisons are not supported; write a die of hits, as in 5d{0:4, 1:2}",
    ),
    (
        &["mi", "ma"],
        "minimum and maximum rolls are not supported; write the faces, as in [2,2,3,4]",
    ),
    (
        &["kh", "kl", "k", "dh", "dl"],
        "keeping or dropping is supported once, after dice, as in 4d6kh3",
    ),
    (
        &["-l", "-h"],
        "-L and -H are not supported; write 4d6dl1 or 4d6dh1",
    ),
];

/// Reads one die in dice notation.
///
/// ```
/// let attack = oddsmith_notation::die("d{1d8+3:60%, 0}")?;
/// assert_eq!(attack.mean().to_string(), "9/2");
/// # Ok::<(), oddsmith_notation::Error>(())
/// ```
///
/// # Errors
///
/// If the text is no die, uses what is not supported, or is past a [limit](crate::limits).
pub fn die(text: &str) -> Result<Die, Error> {
    MAX_TEXT_BYTES.check(text.len() as f64)?;
    Scanner::read(text, Scanner::lone_die)?
        .die()
        .map_err(|error| error.within(text))
}

impl Scanner<'_> {
    /// Reads a die that nothing may follow.
    pub(crate) fn lone_die(&mut self) -> Result<Expression, Error> {
        let start = self.start();
        let faces = "write a die's faces in brackets, as in [2,3,3]";
        let is_dashed = |letter| matches!(plain(letter), '0'..='9' | '-');
        let text = self.rest().trim_end();
        if text.chars().all(is_dashed) && text.split(|letter| plain(letter) == '-').count() > 3 {
            return Err(Error::ambiguous(
                start,
                format!("this may be a subtraction; {faces}"),
            ));
        }
        let die = self.sum()?;
        match self.next() {
            None => Ok(die),
            Some(',' | '.' | '0'..='9') if die.is_constant() => Err(Error::syntax(self.at, faces)),
            Some(_) => Err(self.expected("`+`, `-` or the end of the die")),
        }
    }

    pub(crate) fn sum(&mut self) -> Result<Expression, Error> {
        let start = self.start();
        let mut terms = Vec::new();
        let mut is_negative = false;
        loop {
            is_negative ^= self.sign().unwrap_or(false);
            let term = self.term(is_negative)?;
            self.refuse_unsupported()?;
            let sign = self.sign();
            if sign.is_none() && terms.is_empty() {
                return Ok(term);
            }
            terms.push(term);
            let Some(sign) = sign else {
                return Ok(Form::Sum(terms).at(start));
            };
            is_negative = sign;
        }
    }

    /// Takes a sign, and says whether it is a minus.
    fn sign(&mut self) -> Option<bool> {
        if self.eat("-") {
            Some(true)
        } else {
            self.eat("+").then_some(false)
        }
    }

    fn term(&mut self, is_negative: bool) -> Result<Expression, Error> {
        let start = self.start();
        self.count_die()?;
        let term = if matches!(self.peek(), Some('(' | '[' | '{')) {
            self.group()?
        } else if self.peek() == Some('d') {
            self.pool(start, 1)?
        } else {
            let (size, _) = self.natural("a die such as d6, 3d6+2 or [1,1,6]")?;
            if self.next() != Some('d') {
                let face = signed(&size, is_negative, start)?;
                return Expression::faces(start, Die::uniform(face..=face));
            }
            let count = u64::try_from(size);
            self.pool(
                start,
                count.map_err(|_| Error::invalid(start, "too many dice; roll fewer"))?,
            )?
        };
        Ok(if is_negative {
            Form::Negated(Box::new(term)).at(start)
        } else {
            term
        })
    }

    /// Reads `count` dice from their `d` on.
    fn pool(&mut self, start: usize, count: u64) -> Result<Expression, Error> {
        self.bump();
        let sides_start = self.start();
        let die = if self.take('%') {
            Expression::faces(start, Die::uniform(1..=100))?
        } else if self.take('f') {
            Expression::faces(start, Die::uniform(-1..=1))?
        } else if matches!(self.peek(), Some('[' | '{')) {
            self.group()?
        } else {
            let (sides, _) =
                self.natural("a number of sides, %, F or faces in braces after `d`")?;
            if sides.is_zero() {
                return Err(Error::invalid(sides_start, "a die needs 1 side or more"));
            }
            Expression::faces(start, Die::uniform(1..=signed(&sides, false, sides_start)?))?
        };
        let keep = self.keep(count)?;
        Ok(if count == 1 {
            die
        } else {
            Form::Pool {
                die: Box::new(die),
                count,
                keep,
            }
            .at(start)
        })
    }

    fn keep(&mut self, count: u64) -> Result<Keep, Error> {
        let end = self.at;
        if self.take('d') && self.at_digit() {
            let message =
                "`d` after a die is not supported; dl1 drops the lowest, and + adds a die";
            return Err(Error::new(ErrorKind::Unsupported, message).at(end));
        }
        self.at = end;
        let start = self.start();
        let Some(rule) = ["kh", "kl", "k", "dh", "dl"]
            .into_iter()
            .find(|rule| self.eat(rule))
        else {
            return Ok(Keep::Highest(count));
        };
        self.next();
        let number = if self.at_digit() {
            self.natural("a number")?.0
        } else {
            1u8.into()
        };
        let is_drop = rule.starts_with('d');
        let kept = u64::try_from(number)
            .ok()
            .and_then(|number| {
                if is_drop {
                    count.checked_sub(number)
                } else {
                    Some(number)
                }
            })
            .filter(|kept| (1..=count).contains(kept))
            .ok_or_else(|| {
                Error::invalid(
                    start,
                    format!("this must keep at least 1 die, and at most the {count} rolled"),
                )
            })?;
        Ok(if matches!(rule, "kl" | "dh") {
            Keep::Lowest(kept)
        } else {
            Keep::Highest(kept)
        })
    }

    fn refuse_unsupported(&mut self) -> Result<(), Error> {
        let start = self.start();
        if matches!(self.peek(), None | Some(',' | ':' | '+' | '}' | ']' | ')'))
            || self.rest().starts_with("//")
        {
            return Ok(());
        }
        match UNSUPPORTED
            .iter()
            .find(|(signs, _)| signs.iter().any(|sign| self.eat(sign)))
        {
            Some((_, message)) => Err(Error::new(ErrorKind::Unsupported, *message).at(start)),
            None => Ok(()),
        }
    }

    /// Reads a sum in parentheses, or a list.
    fn group(&mut self) -> Result<Expression, Error> {
        self.nested(|scanner| {
            if !scanner.take('(') {
                return scanner.list();
            }
            let sum = scanner.sum()?;
            if scanner.eat(")") {
                Ok(sum)
            } else {
                Err(scanner.expected("`+`, `-` or `)`"))
            }
        })
    }

    fn list(&mut self) -> Result<Expression, Error> {
        let start = self.at;
        let close = if self.peek() == Some('[') { "]" } else { "}" };
        self.bump();
        if let Some(faces) = self.plain_faces(close) {
            return Expression::faces(start, Die::from_faces(faces));
        }
        let mut entries = Vec::new();
        let mut weights = Vec::new();
        while !self.eat(close) {
            let entry = self.entry(close)?;
            let copies = match entry {
                Entry::Faces(first, last) => u128::from(last.abs_diff(first)) + 1,
                Entry::Die(_) => 1,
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
        let mut weights = weights.into_iter().chain(std::iter::repeat(1u8.into()));
        let (mut dice, mut dice_weights) = (Vec::new(), Vec::new());
        let runs =
            entries
                .into_iter()
                .zip(&mut weights)
                .filter_map(|(entry, weight)| match entry {
                    Entry::Faces(first, last) => Some(Run {
                        first,
                        last,
                        weight,
                    }),
                    Entry::Die(die) => {
                        dice.push(*die);
                        dice_weights.push(weight);
                        None
                    }
                });
        let faces = Die::from_runs(runs);
        if dice.is_empty() {
            return Expression::faces(start, faces);
        }
        if let Ok(faces) = faces {
            dice_weights.push(faces.total_weight().clone());
            dice.push(Form::Faces(faces).at(start));
        }
        Ok(Form::Mixture(dice, dice_weights).at(start))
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

    fn entry(&mut self, close: &str) -> Result<Entry, Error> {
        let start = self.start();
        let allows_dice = close == "}";
        if !allows_dice && self.peek() == Some('[') {
            let message =
                "this is a list of dice, where one die is wanted; a mixture is d{[1,2], [3,4]}";
            return Err(Error::syntax(start, message));
        }
        let is_face = matches!(self.peek(), Some('-' | '+' | '.' | '0'..='9'));
        let first = if is_face || !allows_dice {
            Some(self.quoted_face())
        } else {
            None
        };
        match first {
            Some(Ok(first)) if self.eat("..") => {
                let last = self.face()?;
                if last < first {
                    let message = format!("this range runs backwards; write {last}..{first}");
                    return Err(Error::invalid(start, message));
                }
                Ok(Entry::Faces(first, last))
            }
            Some(face) if !allows_dice => face.map(|face| Entry::Faces(face, face)),
            Some(Ok(face)) if matches!(self.next(), Some(',' | ':' | '}')) => {
                Ok(Entry::Faces(face, face))
            }
            Some(Ok(first)) if self.take('-') && self.short().is_some() => {
                let message =
                    format!("this may be a range or a subtraction; a range is written {first}..TO");
                Err(Error::ambiguous(start, message))
            }
            _ => {
                self.at = start;
                Ok(Entry::Die(Box::new(self.sum()?)))
            }
        }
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

enum Entry {
    /// A range, or one face twice.
    Faces(i64, i64),
    Die(Box<Expression>),
}
