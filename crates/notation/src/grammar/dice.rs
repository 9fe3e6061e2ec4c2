//! Dice, and the modifiers of each die: rerolls, then bounds, then explosions.

use oddsmith_core::{Die, Error as CoreError, ops::BitTest};

use super::{
    Parser,
    condition::{ALL_FACES, in_words},
    pool::{BOUNDS, Pool, REROLLS, is_modifier},
};
use crate::{
    Error,
    node::{Faces, NEGATIVE_COUNT, Node, Operation},
    number::signed,
    scanner::Scanner,
};

impl Scanner<'_> {
    /// Takes the letter of a die, in English, German or Russian, unless it starts a word.
    pub(super) fn take_d(&mut self) -> bool {
        let mut ahead = *self;
        let is_d = "dwкКдД".chars().any(|letter| ahead.take(letter));
        let has_sides = |word: String| word.strip_prefix('f').map_or(word.is_empty(), is_modifier);
        (is_d && has_sides({ ahead }.word()))
            .then(|| *self = ahead)
            .is_some()
    }

    /// The same after any spaces.
    pub(super) fn eat_d(&mut self) -> bool {
        let mut ahead = *self;
        ahead.next();
        ahead.take_d().then(|| *self = ahead).is_some()
    }
}

impl Parser<'_> {
    /// Reads `count` dice from their sides on.
    pub(super) fn dice(&mut self, start: usize, count: Node) -> Result<Node, Error> {
        if count.highest.is_some_and(|most| most < 0) {
            return Err(Error::invalid(count.start, NEGATIVE_COUNT));
        }
        let die = self.sides(start)?;
        let most = count.highest.unwrap_or(i64::MAX).unsigned_abs();
        let mut pool = Pool::new(start, vec![die], vec![most], self.said_since(start));
        if count.constant().is_none() {
            pool.modifiers
                .push("with the number of dice rolled first".to_owned());
            pool.rolled_count = Some(count);
        }
        self.reroll(&mut pool)?;
        self.bounds(&mut pool)?;
        self.explosion(&mut pool)?;
        self.keep_and_count(pool)
    }

    fn sides(&mut self, start: usize) -> Result<Node, Error> {
        let at = self.start();
        let faces = if self.take('%') {
            1..=100
        } else if self.take('f') {
            -1..=1
        } else if let Some(die) = self.plain_faces() {
            return Ok(Node::faces(start, die));
        } else if matches!(self.peek(), Some('[' | '{')) {
            return self.list()?.into_die(start);
        } else if self.peek() == Some('(') {
            let message = "the sides cannot be rolled; choose the die, as in `case(d2, 1: d6, d8)`";
            let sides = self.function()?.constant();
            1..=sides.ok_or_else(|| Error::invalid(at, message))?
        } else {
            let wanted = "a number of sides, %, F or faces in braces after `d`";
            let sides = self.plain_number(wanted)?;
            self.refuse_exponent(start, at)?;
            1..=signed(&sides, false, at)?
        };
        let die = Die::uniform(faces).map_err(|_| Error::invalid(at, "a die needs 1 side or more"));
        Ok(Node::faces(start, die?))
    }

    /// Reads a modifier's condition, and cuts it to the faces of the die that it `verb`s.
    fn faces_of(&mut self, die: &Die, usual: i64, at: usize, verb: &str) -> Result<Faces, Error> {
        let faces = self.condition()?.unwrap_or(usual..=usual);
        if die.weight_of(faces.clone()).is_zero() {
            let faces = in_words(&faces);
            let message = format!("no face of this die is {faces}, so it never {verb}");
            return Err(Error::invalid(at, message));
        }
        Ok(die.lowest().max(*faces.start())..=die.highest().min(*faces.end()))
    }

    fn reroll(&mut self, pool: &mut Pool) -> Result<(), Error> {
        let Some((word, at)) = self.modifier(&REROLLS) else {
            return Ok(());
        };
        let die = plain_die(&pool.dice[0], at)?;
        self.refuse_negative_face(pool.start, die)?;
        let faces = self.faces_of(die, die.lowest(), at, "is rerolled")?;
        self.grow(2.0 * die.total_weight().bit_len() as f64 * die.runs().len() as f64)?;
        let (die, how_often) = match word {
            "ro" => (die.rerolled_once(faces.clone()), "once"),
            _ => (die.rerolled(faces.clone()), "as often as it takes"),
        };
        pool.dice[0] = Node::faces(pool.start, die.map_err(|cause| unending(at, cause))?);
        let words = format!("rerolling {} {how_often}", in_words(&faces));
        pool.modifiers.push(words);
        Ok(())
    }

    fn bounds(&mut self, pool: &mut Pool) -> Result<(), Error> {
        let (mut least, mut most) = (None, None);
        while let Some((word, at)) = self.modifier(&BOUNDS) {
            let face = self.modifier_number()?;
            let (bound, side) = match word {
                "min" | "mi" => (&mut least, "below"),
                _ => (&mut most, "above"),
            };
            if bound.replace(face).is_some() || least.zip(most).is_some_and(|(a, b)| a > b) {
                return Err(Error::invalid(at, "this bound is at odds with the last"));
            }
            let words = format!("taking a die {side} {face} as {face}");
            pool.modifiers.push(words);
        }
        let faces = least.unwrap_or(i64::MIN)..=most.unwrap_or(i64::MAX);
        pool.dice[0] = match &pool.dice[0].operation {
            _ if faces == ALL_FACES => return Ok(()),
            Operation::Faces(die) => Node::faces(pool.start, die.clamped(faces)),
            _ => Node::new(pool.start, Operation::Clamped(faces), pool.dice.clone())?,
        };
        Ok(())
    }

    fn explosion(&mut self, pool: &mut Pool) -> Result<(), Error> {
        self.labels();
        let at = { self.scanner }.start();
        if !self.eat("!") {
            return Ok(());
        }
        let compounds = self.take('!');
        let die = plain_die(&pool.dice[0], at)?;
        self.refuse_target_number(pool.start, die)?;
        let faces = self.faces_of(die, die.highest(), at, "explodes")?;
        let exploding = die.exploding(faces.clone());
        let exploding = Box::new(exploding.map_err(|cause| unending(at, cause))?);
        let on = in_words(&faces).replace("and", "or");
        let words = if compounds {
            format!("rolling a die again and adding to it on every {on}")
        } else {
            self.refuse_keep(pool.start, at)?;
            pool.joining = Some((die.clone(), faces));
            format!("adding another die for every {on}")
        };
        pool.modifiers.push(words);
        pool.dice[0] = Node::new(pool.start, Operation::Exploding(exploding, 1), Vec::new())?;
        Ok(())
    }
}

/// The faces of a die that the modifier `at` that place must know.
fn plain_die(die: &Node, at: usize) -> Result<&Die, Error> {
    let message = "only a die of plain faces is rerolled or explodes, not a mixture of rolls";
    match &die.operation {
        Operation::Faces(die) => Ok(die),
        _ => Err(Error::unsupported(at, message)),
    }
}

fn unending(at: usize, cause: CoreError) -> Error {
    match cause {
        CoreError::NoFaces => Error::invalid(at, "this fits every face, so the die never stops"),
        _ => Error::core(at, cause),
    }
}
