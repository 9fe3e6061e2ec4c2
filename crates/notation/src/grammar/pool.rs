//! The modifiers of a whole pool: keeping, then counting.

use itertools::Itertools;
use oddsmith_core::{Die, Exploding, Keep, Operator};

use super::{
    Parser,
    condition::{ALL_FACES, Faces, in_words},
    words::Binding,
};
use crate::{
    Error,
    node::{Node, Operation},
    number::signed,
};

/// A pool whose modifiers are being read.
pub(super) struct Pool {
    pub(super) start: usize,
    /// So many of each die.
    pub(super) dice: Vec<(Node, u64)>,
    /// A roll that tells how many there are of the only die, in place of its number.
    pub(super) rolled_count: Option<Node>,
    /// The die before a `!`, whose explosions join the pool as dice of their own.
    pub(super) joining: Option<(Die, Exploding)>,
    /// The dice and each modifier so far, in words.
    pub(super) words: Vec<String>,
}

impl Pool {
    pub(super) fn new(start: usize, dice: Vec<(Node, u64)>, words: String) -> Self {
        Self {
            start,
            dice,
            rolled_count: None,
            joining: None,
            words: vec![words],
        }
    }

    /// The most dice that there can be before any explodes.
    fn count(&self) -> u64 {
        match &self.rolled_count {
            Some(count) => count.highest.unwrap_or(i64::MAX).max(0).unsigned_abs(),
            None => self
                .dice
                .iter()
                .fold(0, |sum, (_, count)| sum.saturating_add(*count)),
        }
    }

    /// The total of the dice that are kept, each of which is worth its `score`.
    fn total(self, keep: Keep, score: impl Fn(Node) -> Result<Node, Error>) -> Result<Node, Error> {
        let is_whole = keep.kept(self.count()) == self.count();
        let keep = if is_whole { Keep::All } else { keep };
        let (dice, counts): (Vec<_>, Vec<_>) = self.dice.into_iter().unzip();
        let mut parts: Vec<Node> = dice.into_iter().map(score).try_collect()?;
        match (self.rolled_count, &counts[..]) {
            (Some(count), _) => {
                parts.insert(0, count);
                Node::new(self.start, Operation::RolledPool(keep), parts)
            }
            (None, [0]) => Ok(Node::number(self.start, 0)),
            // The count of one die is no comparison, so it stays a pool.
            (None, [1]) if !matches!(parts[0].operation, Operation::Passes(_)) => {
                Ok(parts.remove(0))
            }
            _ => Node::new(self.start, Operation::Pool(counts, keep), parts),
        }
    }

    /// How many of the dice that are kept show one of `faces`.
    fn successes(mut self, keep: Keep, faces: Faces) -> Result<Node, Error> {
        let (start, kept) = (self.start, keep.kept(self.count()));
        if let Some((_, die)) = self.joining.take() {
            let die = Box::new(die.passes(faces));
            self.dice[0].0 = Node::new(start, Operation::Exploding(die), Vec::new())?;
            return self.total(keep, Ok);
        }
        if kept == self.count() || *faces.end() == i64::MAX {
            let passes = |die| Node::new(start, Operation::Passes(faces.clone()), vec![die]);
            return self.total(keep, passes);
        }
        // The scores must rank as the faces do, so a die that is too high scores the modulus.
        let modulus = signed(&(u128::from(kept) + 1).into(), false, start)?;
        let number = |number| Node::number(start, number);
        let conditions = vec![faces.clone(), i64::MIN..=*faces.end(), ALL_FACES];
        let total = self.total(keep, |die| {
            let parts = vec![die, number(1), number(0), number(modulus)];
            Node::new(start, Operation::Case(conditions.clone()), parts)
        })?;
        let parts = vec![total, number(modulus)];
        Node::new(start, Operation::Combined(Operator::Modulo), parts)
    }

    /// Whether one die of several can show `face`.
    fn one_can_show(&self, keep: Keep, face: i64) -> bool {
        let shows = |(die, _): &(Node, u64)| match &die.operation {
            Operation::Faces(die) => die.weight(face).is_some(),
            _ => die.span().weight(face).is_some(),
        };
        match &self.joining {
            Some((die, _)) => die.weight(face).is_some(),
            None => keep.kept(self.count()) > 1 && self.dice.iter().any(shows),
        }
    }
}

pub(super) const REROLLS: [&str; 2] = ["ro", "rr"];
pub(super) const BOUNDS: [&str; 4] = ["min", "mi", "max", "ma"];
const KEEPS: [&str; 5] = ["kh", "kl", "k", "dh", "dl"];

pub(super) fn is_modifier(word: &str) -> bool {
    let first = word.strip_suffix("cs").unwrap_or(word);
    word == "cs"
        || [&REROLLS[..], &BOUNDS, &KEEPS]
            .iter()
            .any(|words| words.contains(&first))
}

impl Parser<'_> {
    /// Takes one of these words if it follows, and gives it with its place.
    pub(super) fn modifier(&mut self, words: &[&'static str]) -> Option<(&'static str, usize)> {
        self.labels();
        let mut ahead = self.scanner;
        let start = ahead.start();
        let word = ahead.word();
        let fits = |known: &&str| matches!(word.strip_prefix(known), Some("" | "cs"));
        let known = words.iter().copied().find(fits)?;
        (ahead.peek() != Some('(') && self.eat(known)).then_some((known, start))
    }

    /// Reads what keeps or drops dice, and gives it with its place.
    pub(super) fn keep_rule(&mut self) -> Result<Option<(Keep, usize)>, Error> {
        let mut ahead = self.scanner;
        // After a space, `d1` is the next die.
        let (word, at) = if ahead.take('d') && ahead.at_digit() {
            ("dl", std::mem::replace(&mut self.scanner, ahead).at)
        } else if let Some(modifier) = self.modifier(&KEEPS) {
            modifier
        } else {
            return Ok(None);
        };
        let number = if self.at_number() {
            self.modifier_number()?
        } else {
            1
        };
        let keep = match word {
            "kl" => Keep::Lowest,
            "dl" => Keep::DropLowest,
            "dh" => Keep::DropHighest,
            _ => Keep::Highest,
        };
        Ok(Some((keep(number.unsigned_abs()), at)))
    }

    /// Whether what follows takes the rolls before it for a pool.
    pub(super) fn keep_or_count_follows(&mut self) -> bool {
        let before = self.scanner;
        let follows = !matches!(self.keep_rule(), Ok(None)) || self.modifier(&["cs"]).is_some();
        self.scanner = before;
        follows
    }

    pub(super) fn keep_and_count(&mut self, mut pool: Pool) -> Result<Node, Error> {
        let (keep, at) = self.keep_rule()?.unwrap_or((Keep::All, self.at));
        let rule = match keep {
            Keep::All => None,
            Keep::Highest(number) => Some(("keeping the highest", number)),
            Keep::Lowest(number) => Some(("keeping the lowest", number)),
            Keep::DropHighest(number) => Some(("dropping the highest", number)),
            Keep::DropLowest(number) => Some(("dropping the lowest", number)),
        };
        if let Some((words, number)) = rule {
            let count = pool.count();
            if keep.kept(count) == 0 || number > count {
                let message =
                    format!("this must keep at least 1 die, and at most the {count} rolled");
                return Err(Error::invalid(at, message));
            }
            pool.words.push(match number {
                1 => words.to_owned(),
                _ => format!("{words} {number}"),
            });
        }
        let mut counted = None;
        if self.modifier(&["cs"]).is_some() {
            let wanted = "the faces that count, as in `5d10cs>=8`";
            let faces = self.condition()?.ok_or_else(|| self.expected(wanted))?;
            pool.words
                .push(format!("counting the dice that show {}", in_words(&faces)));
            counted = Some(faces);
        } else {
            self.refuse_count_or_total(pool.start, |face| pool.one_can_show(keep, face))?;
        }
        if pool.words.len() > 1 {
            let words = format!("{} ({})", pool.words[0], pool.words[1..].join(", "));
            self.say(pool.start, words, Binding::Tight);
        }
        match counted {
            Some(faces) => pool.successes(keep, faces),
            None => pool.total(keep, Ok),
        }
    }
}
