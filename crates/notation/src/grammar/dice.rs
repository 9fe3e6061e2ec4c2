//! Dice, and the modifiers of each die: rerolls, then bounds, then explosions.

use oddsmith_core::{Die, Error as CoreError, ops::BitTest};

use super::{
    Parser,
    condition::{ALL_FACES, Faces, in_words},
    pool::{BOUNDS, Pool, REROLLS, is_modifier},
};
use crate::{
    Error,
    node::{Node, Operation, negative_count},
    number::signed,
    scanner::Scanner,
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

impl Parser<'_> {
    /// Reads dice from their sides on.
    pub(super) fn dice(&mut self, start: usize, count: Count) -> Result<Node, Error> {
        let die = self.sides(start)?;
        let mut pool = Pool::new(start, Vec::new(), self.said_since(start));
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
        self.refuse_negative_face(pool.start, &die)?;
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
