//! Dice and their modifiers: those of each die, then keeping, then counting.

use itertools::Itertools;
use oddsmith_core::{Die, Error as CoreError, Exploding, Keep, Operator, ops::BitTest};

use super::{
    Parser,
    condition::{ALL_FACES, Faces, in_words},
};
use crate::{
    Error,
    node::{Node, Operation, negative_count},
    number::signed,
    scanner::{Scanner, is_space},
};

/// A number of dice.
pub(super) enum Count {
    Fixed(u64),
    Rolled(Node),
}

impl Count {
    pub(super) fn of(roll: Node) -> Result<Self, Error> {
        match roll.constant().map(u64::try_from) {
            Some(count) => count
                .map(Self::Fixed)
                .map_err(|_| negative_count().at(roll.start)),
            None => Ok(Self::Rolled(roll)),
        }
    }
}

/// A pool whose modifiers are being read.
pub(super) struct Pool {
    start: usize,
    /// So many of each die.
    dice: Vec<(Node, u64)>,
    /// A roll that tells how many there are of the only die, in place of its number.
    rolled_count: Option<Node>,
    /// The die before a `!`, whose explosions join the pool as dice of their own.
    joining: Option<(Die, Exploding)>,
    /// The dice and each modifier so far, in words.
    words: Vec<String>,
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

impl Scanner<'_> {
    /// Takes the letter of a die, in English, German or Russian, unless it starts a word.
    pub(super) fn take_d(&mut self) -> bool {
        let mut ahead = *self;
        if !"dwкКдД".chars().any(|letter| ahead.take(letter)) {
            return false;
        }
        let after = ahead;
        let word = ahead.word();
        let is_fudge = word
            .strip_prefix('f')
            .is_some_and(|rest| rest.is_empty() || is_modifier(rest));
        (word.is_empty() || is_fudge)
            .then(|| *self = after)
            .is_some()
    }
}

const REROLLS: [&str; 2] = ["ro", "rr"];
const BOUNDS: [&str; 4] = ["min", "mi", "max", "ma"];
const KEEPS: [&str; 5] = ["kh", "kl", "k", "dh", "dl"];

pub(super) fn is_modifier(word: &str) -> bool {
    let first = word.strip_suffix("cs").unwrap_or(word);
    word == "cs"
        || [&REROLLS[..], &BOUNDS, &KEEPS]
            .iter()
            .any(|words| words.contains(&first))
}

impl Parser<'_> {
    /// Reads dice from their sides on.
    pub(super) fn dice(&mut self, start: usize, count: Count) -> Result<Node, Error> {
        let die = self.sides(start)?;
        let mut pool = Pool::new(start, Vec::new(), self.typed(start));
        let die = self.reroll(die, &mut pool)?;
        let die = self.bounds(die, &mut pool)?;
        let die = self.explosion(die, &mut pool)?;
        match count {
            Count::Fixed(count) => pool.dice.push((die, count)),
            Count::Rolled(count) => {
                pool.words
                    .insert(1, "with the number of dice rolled first".to_owned());
                pool.dice.push((die, 1));
                pool.rolled_count = Some(count);
            }
        }
        self.keep_and_count(pool)
    }

    fn sides(&mut self, start: usize) -> Result<Node, Error> {
        let sides_start = self.start();
        let (lowest, highest) = if self.take('%') {
            (1, 100)
        } else if self.take('f') {
            (-1, 1)
        } else if matches!(self.peek(), Some('[' | '{')) {
            let list = self.list()?;
            return self.mixture(start, list);
        } else if self.peek() == Some('(') {
            let message = "the sides cannot be rolled; choose the die, as in `case(d2, 1: d6, d8)`";
            let sides = self.parenthesized()?.constant();
            (
                1,
                sides.ok_or_else(|| Error::invalid(sides_start, message))?,
            )
        } else {
            let sides =
                self.plain_number("a number of sides, %, F or faces in braces after `d`")?;
            self.refuse_exponent(start, sides_start)?;
            (1, signed(&sides, false, sides_start)?)
        };
        let die = Die::uniform(lowest..=highest)
            .map_err(|_| Error::invalid(sides_start, "a die needs 1 side or more"))?;
        Ok(Node::faces(start, die))
    }

    /// Takes one of these words if it follows, and gives it with its place.
    fn modifier(&mut self, words: &[&'static str]) -> Option<(&'static str, usize)> {
        self.labels();
        let mut ahead = self.scanner;
        let start = ahead.start();
        let word = ahead.word();
        let fits = |known: &&str| matches!(word.strip_prefix(known), Some("" | "cs"));
        let known = words.iter().copied().find(fits)?;
        (ahead.peek() != Some('(') && self.eat(known)).then_some((known, start))
    }

    /// Reads a modifier's condition, and cuts it to the faces of the die that it `verb`s.
    fn faces_of(&mut self, die: &Die, usual: i64, at: usize, verb: &str) -> Result<Faces, Error> {
        let faces = self.condition()?.unwrap_or(usual..=usual);
        let weight = die.weight_of(faces.clone());
        if weight.is_zero() {
            let message = format!(
                "no face of this die is {}, so it never {verb}",
                in_words(&faces)
            );
            return Err(Error::invalid(at, message));
        }
        Ok(die.lowest().max(*faces.start())..=die.highest().min(*faces.end()))
    }

    fn reroll(&mut self, die: Node, pool: &mut Pool) -> Result<Node, Error> {
        let Some((word, at)) = self.modifier(&REROLLS) else {
            return Ok(die);
        };
        let die = plain_die(die, at)?;
        let faces = self.faces_of(&die, die.lowest(), at, "is rerolled")?;
        self.grow(2.0 * die.total_weight().bit_len() as f64 * die.runs().len() as f64)?;
        let (rerolled, how_often) = match word {
            "ro" => (die.rerolled_once(faces.clone()), "once"),
            _ => (die.rerolled(faces.clone()), "as often as it takes"),
        };
        pool.words
            .push(format!("rerolling {} {how_often}", in_words(&faces)));
        Ok(Node::faces(
            pool.start,
            rerolled.map_err(|cause| unending(at, cause))?,
        ))
    }

    fn bounds(&mut self, die: Node, pool: &mut Pool) -> Result<Node, Error> {
        let (mut least, mut most) = (None, None);
        while let Some((word, at)) = self.modifier(&BOUNDS) {
            let face = self.modifier_number()?;
            let (bound, side) = match word {
                "min" | "mi" => (&mut least, "below"),
                _ => (&mut most, "above"),
            };
            if bound.replace(face).is_some() || least.zip(most).is_some_and(|(a, b)| a > b) {
                return Err(Error::invalid(
                    at,
                    "this bound is at odds with the one before",
                ));
            }
            pool.words
                .push(format!("taking a die {side} {face} as {face}"));
        }
        let faces = least.unwrap_or(i64::MIN)..=most.unwrap_or(i64::MAX);
        match &die.operation {
            _ if faces == ALL_FACES => Ok(die),
            Operation::Faces(die) => Ok(Node::faces(pool.start, die.clamped(faces))),
            _ => Node::new(pool.start, Operation::Clamped(faces), vec![die]),
        }
    }

    fn explosion(&mut self, die: Node, pool: &mut Pool) -> Result<Node, Error> {
        self.labels();
        let at = { self.scanner }.start();
        if !self.eat("!") {
            return Ok(die);
        }
        let compounds = self.take('!');
        let die = plain_die(die, at)?;
        self.refuse_target_number(pool.start, &die)?;
        let faces = self.faces_of(&die, die.highest(), at, "explodes")?;
        let exploding = die
            .exploding(faces.clone())
            .map_err(|cause| unending(at, cause))?;
        let faces = in_words(&faces).replace("and", "or");
        if compounds {
            pool.words.push(format!(
                "rolling a die again and adding to it on every {faces}"
            ));
        } else {
            pool.words
                .push(format!("adding another die for every {faces}"));
            let end = self.at;
            if self.keep_rule()?.is_some() {
                let typed = self.typed(pool.start).replacen(['!', '！'], "!!", 1);
                let message = format!(
                    "keeping from dice that explosions add to the pool is not supported; \
                     `{typed}` adds each explosion to the die that made it"
                );
                return Err(Error::unsupported(at, message));
            }
            self.at = end;
            pool.joining = Some((die, exploding.clone()));
        }
        Node::new(
            pool.start,
            Operation::Exploding(Box::new(exploding)),
            Vec::new(),
        )
    }

    /// Refuses `d6!>=8` and `d6! >= 4`, whose number is more likely a target for the total.
    fn refuse_target_number(&self, start: usize, die: &Die) -> Result<(), Error> {
        let mut ahead = self.scanner;
        let is_spaced = ahead.peek().is_some_and(is_space);
        let (at, has_relation) = (ahead.start(), { ahead }.relation().is_some());
        let Some(faces) = ahead.condition().ok().flatten().filter(|_| has_relation) else {
            return Ok(());
        };
        let (dice, condition) = (self.typed(start), ahead.since(at).replace(is_space, ""));
        let total = format!("`({dice}){condition}` compares the total");
        let weight = die.weight_of(faces.clone());
        let message = if weight.is_zero() {
            format!(
                "no face is {}, so the die never explodes; {total}",
                in_words(&faces)
            )
        } else if &weight == die.total_weight() {
            format!("every face would explode, so the die never stops; {total}")
        } else if is_spaced {
            format!(
                "this has two readings: `{dice}{condition}` explodes on those faces, and {total}"
            )
        } else {
            return Ok(());
        };
        Err(Error::ambiguous(at, message))
    }

    /// Reads what keeps or drops dice, and gives it with its place.
    fn keep_rule(&mut self) -> Result<Option<(Keep, usize)>, Error> {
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
            self.say(pool.words.join(", "));
        }
        match counted {
            Some(faces) => pool.successes(keep, faces),
            None => pool.total(keep, Ok),
        }
    }
}

/// The faces of a die that the modifier `at` that place must know.
fn plain_die(die: Node, at: usize) -> Result<Die, Error> {
    match die.operation {
        Operation::Faces(die) => Ok(die),
        _ => Err(Error::unsupported(
            at,
            "only a die whose faces are numbers is rerolled or explodes, not a mixture of rolls",
        )),
    }
}

fn unending(at: usize, cause: CoreError) -> Error {
    match cause {
        CoreError::NoFaces => Error::invalid(at, "this fits every face, so the die never stops"),
        _ => Error::core(at, cause),
    }
}
