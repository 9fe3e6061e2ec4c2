//! The modifiers of a whole pool: keeping, then counting.

use oddsmith_core::{Die, Keep, Operator};

use super::{
    Parser,
    condition::{ALL_FACES, in_words},
};
use crate::{
    Error,
    node::{Faces, Node, Operation, count},
    number::signed,
};

/// A pool whose modifiers are being read.
#[derive(Default)]
pub(super) struct Pool {
    pub(super) start: usize,
    pub(super) dice: Vec<Node>,
    /// The most that there can be of each die, before any explodes.
    pub(super) counts: Vec<u64>,
    /// A roll that tells how many there are of the only die.
    pub(super) rolled_count: Option<Node>,
    /// The die before a `!`, and its faces that add a die of their own to the pool.
    pub(super) joining: Option<(Die, Faces)>,
    /// The dice, in words.
    words: String,
    /// Each modifier so far, in words.
    pub(super) modifiers: Vec<String>,
}

impl Pool {
    pub(super) fn new(start: usize, dice: Vec<Node>, counts: Vec<u64>, words: String) -> Self {
        Self {
            start,
            dice,
            counts,
            words,
            ..Self::default()
        }
    }

    /// The total of the dice that are kept.
    fn total(mut self, keep: Keep) -> Result<Node, Error> {
        let is_fixed = self.rolled_count.is_none();
        let (operation, mut parts) = match (&self.dice[0].operation, &self.counts[..]) {
            (_, [0]) if is_fixed => return Ok(Node::number(self.start, 0)),
            (Operation::Exploding(die, 1), &[count]) if keep == Keep::All => {
                (Operation::Exploding(die.clone(), count), Vec::new())
            }
            // The count of one die is no comparison, so it stays a pool.
            (die, [1]) if is_fixed && !matches!(die, Operation::Passes(_)) => {
                return Ok(self.dice.remove(0));
            }
            _ => (Operation::Pool(self.counts, keep), self.dice),
        };
        let Some(count) = self.rolled_count else {
            return Node::new(self.start, operation, parts);
        };
        parts.insert(0, count);
        Node::new(self.start, Operation::Rolled(Box::new(operation)), parts)
    }

    /// How many of the dice that are kept show one of `faces`.
    fn successes(mut self, keep: Keep, faces: Faces) -> Result<Node, Error> {
        let start = self.start;
        if let Some((die, exploding)) = self.joining.take() {
            self.dice[0] = match die.exploding(exploding.clone())?.passes(faces.clone()) {
                Some(die) => Node::new(start, Operation::Exploding(Box::new(die), 1), Vec::new())?,
                None => Node::faces(start, die.rerolled(exploding)?.passes(faces)),
            };
            return self.total(keep);
        }
        if keep == Keep::All || *faces.end() == i64::MAX {
            self.score(&Operation::Passes(faces), &[])?;
            return self.total(keep);
        }
        // The scores must rank as the faces do, so a die that is too high scores the modulus.
        let modulus = u128::from(keep.kept(count(&self.counts))) + 1;
        let modulus = signed(&modulus.into(), false, start)?;
        let conditions = vec![faces.clone(), i64::MIN..=*faces.end(), ALL_FACES];
        self.score(&Operation::Case(conditions), &[1, 0, modulus])?;
        let parts = vec![self.total(keep)?, Node::number(start, modulus)];
        Node::new(start, Operation::Combined(Operator::Modulo), parts)
    }

    /// Puts an operation on each die and these numbers in that die's place.
    fn score(&mut self, operation: &Operation, numbers: &[i64]) -> Result<(), Error> {
        for die in std::mem::take(&mut self.dice) {
            let mut parts = vec![die];
            parts.extend(numbers.iter().map(|&face| Node::number(self.start, face)));
            self.dice
                .push(Node::new(self.start, operation.clone(), parts)?);
        }
        Ok(())
    }

    /// Whether one die of several can show `face`.
    pub(super) fn one_can_show(&self, keep: Keep, face: i64) -> bool {
        let shows = |die: &Node| match &die.operation {
            Operation::Faces(die) => die.weight(face).is_some(),
            _ => (die.lowest..=die.highest.unwrap_or(i64::MAX)).contains(&face),
        };
        match &self.joining {
            Some((die, _)) => die.weight(face).is_some(),
            None => keep.kept(count(&self.counts)) > 1 && self.dice.iter().any(shows),
        }
    }
}

pub(super) const REROLLS: [&str; 2] = ["ro", "rr"];
pub(super) const BOUNDS: [&str; 4] = ["min", "mi", "max", "ma"];
const KEEPS: [&str; 5] = ["kh", "kl", "k", "dh", "dl"];

/// Whether a word is a modifier, `cs` or both. So is no word at all.
pub(super) fn is_modifier(word: &str) -> bool {
    let word = word.strip_suffix("cs").unwrap_or(word);
    word.is_empty() || REROLLS.contains(&word) || BOUNDS.contains(&word) || KEEPS.contains(&word)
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

    /// Takes the word that keeps or drops dice if one follows, and gives it with its place.
    pub(super) fn keep_word(&mut self) -> Option<(&'static str, usize)> {
        let mut ahead = self.scanner;
        // After a space, `d1` is the next die.
        if ahead.take('d') && ahead.at_digit() {
            return Some(("dl", std::mem::replace(&mut self.scanner, ahead).at));
        }
        self.modifier(&KEEPS)
    }

    /// Whether what follows takes the rolls before it for a pool.
    pub(super) fn keep_or_count_follows(&mut self) -> bool {
        let before = self.scanner;
        let follows = self.keep_word().is_some() || self.modifier(&["cs"]).is_some();
        self.scanner = before;
        follows
    }

    fn keep(&mut self, pool: &mut Pool) -> Result<Keep, Error> {
        let Some((word, at)) = self.keep_word() else {
            return Ok(Keep::All);
        };
        let number = self
            .at_number()
            .then(|| self.modifier_number())
            .transpose()?;
        let (number, count) = (number.map_or(1, i64::unsigned_abs), count(&pool.counts));
        let (keep, words) = match word {
            "kl" => (Keep::Lowest(number), "keeping the lowest"),
            "dl" => (Keep::DropLowest(number), "dropping the lowest"),
            "dh" => (Keep::DropHighest(number), "dropping the highest"),
            _ => (Keep::Highest(number), "keeping the highest"),
        };
        if keep.kept(count) == 0 || number > count {
            let message = format!("this must keep at least 1 die, and at most the {count} rolled");
            return Err(Error::invalid(at, message));
        }
        pool.modifiers.push(match number {
            1 => words.to_owned(),
            _ => format!("{words} {number}"),
        });
        Ok(if keep.kept(count) < count {
            keep
        } else {
            Keep::All
        })
    }

    pub(super) fn keep_and_count(&mut self, mut pool: Pool) -> Result<Node, Error> {
        let keep = self.keep(&mut pool)?;
        let mut counted = None;
        if self.modifier(&["cs"]).is_some() {
            let wanted = "the faces that count, as in `5d10cs>=8`";
            let faces = self.condition()?.ok_or_else(|| self.expected(wanted))?;
            let words = format!("counting the dice that show {}", in_words(&faces));
            pool.modifiers.push(words);
            counted = Some(faces);
        } else {
            self.refuse_count_or_total(&pool, keep)?;
        }
        if !pool.modifiers.is_empty() {
            let words = format!("{} ({})", pool.words, pool.modifiers.join(", "));
            self.say(pool.start, words, false);
        }
        match counted {
            Some(faces) => pool.successes(keep, faces),
            None => pool.total(keep),
        }
    }
}
