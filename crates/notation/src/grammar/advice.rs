//! Spellings that are refused, each with the spelling of what may be meant.

use oddsmith_core::{Die, Keep, UBig};

use super::{
    Parser,
    function::FUNCTIONS,
    pool::{Pool, is_modifier},
};
use crate::{Error, ErrorKind, Roll, error::shown, scanner::is_space};

const ORDER: &str = "modifiers follow the dice, once each, in the order reroll, bounds, explode, \
    keep, count, as in `6d6ro1min2!!kh3cs>=5`";

const MODIFIERS: &str = "the modifiers are ro and rr (reroll), min and max, ! and !! (explode), \
    kh and kl (keep), dh and dl (drop), and cs (count)";

const FAILURES: &str = "take failures off with a die of scores; for example, five d10 that \
    succeed on 8 or more and fail on 1 are `5d{-1, 0:6, 1:3}`";

const PENETRATING: &str = "number the faces from 0, and add 1 for each die; for example, a \
    penetrating d6 is `d{0..5}!+1`, and three are `3d{0..5}!+3`";

/// Other rollers' modifiers, each with one of ours that it may mean and what that does.
const FOREIGN: [(&str, &str, &str); 7] = [
    ("r", "ro", "rerolls once"),
    ("r", "rr", "rerolls as often as it takes"),
    ("x", "!", "explodes"),
    ("x", "*", "multiplies"),
    ("e", "!", "explodes"),
    ("-l", "dl1", "drops the lowest"),
    ("-h", "dh1", "drops the highest"),
];

pub(super) fn two_readings(at: usize, one: &str, other: &str) -> Error {
    Error::ambiguous(at, format!("this has two readings: {one}, and {other}"))
}

impl Parser<'_> {
    /// Reads the number that starts a factor.
    pub(super) fn whole_factor(&mut self) -> Result<UBig, Error> {
        let start = self.at;
        match self.natural("a number") {
            Err(error) if error.kind() == &ErrorKind::Invalid => {
                let advice = "is not a whole number; scale a roll by a fraction, as in `2d6*3/2`";
                Err(Error::invalid(
                    start,
                    format!("{} {advice}", self.typed(start)),
                ))
            }
            Ok(_) if self.since(start).contains(['^', '*']) && self.eat_d() => {
                let message = "a roll cannot be an exponent; count dice as in `(2^3)d6`";
                Err(Error::ambiguous(start, message))
            }
            number => number,
        }
    }

    /// Refuses `2d4e4` and `3d6^2`, just after their sides.
    pub(super) fn refuse_exponent(&self, start: usize, sides_start: usize) -> Result<(), Error> {
        let mut ahead = self.scanner;
        let is_power = ahead.eat("^") || ahead.eat("**");
        let number = (is_power || ahead.take('e')).then(|| ahead.plain_number(""));
        let Some(Ok(number)) = number else {
            return Ok(());
        };
        let (count, sides) = (
            shown(self.text(start..sides_start)),
            shown(ahead.since(sides_start)),
        );
        let dice = self.typed(start);
        let other = if is_power {
            format!("a power of the roll has no notation (`{dice}*{dice}` multiplies two rolls)")
        } else {
            format!("`{dice}!{number}` explodes on {number}")
        };
        let large = format!("`{count}{{1..{sides}}}` has that many sides");
        Err(two_readings(self.at, &large, &other))
    }

    /// Refuses `5d10>=8`, just after its dice.
    pub(super) fn refuse_count_or_total(&self, pool: &Pool, keep: Keep) -> Result<(), Error> {
        let mut ahead = self.scanner;
        let at = ahead.start();
        let face = ahead.relation().and_then(|_| ahead.modifier_number().ok());
        if !face.is_some_and(|face| pool.one_can_show(keep, face)) || ahead.eat_d() {
            return Ok(());
        }
        let (dice, condition) = (
            self.typed(pool.start),
            ahead.since(at).replace(is_space, ""),
        );
        let count = format!("`{dice}cs{condition}` counts the dice that pass");
        let total = format!("`({dice}){condition}` compares their total");
        Err(two_readings(at, &count, &total))
    }

    /// Refuses `4dFro-1` just after the `ro`, if the die has that face.
    pub(super) fn refuse_negative_face(&self, start: usize, die: &Die) -> Result<(), Error> {
        let mut ahead = self.scanner;
        let (at, dice) = (ahead.start(), self.typed(start));
        match ahead.modifier_number() {
            Ok(face @ ..0) if die.weight(face).is_some() && !ahead.take_d() => {
                let reroll = format!("`{dice}={face}` rerolls {face}");
                let less = format!("`({dice}){face}` subtracts from the total");
                Err(two_readings(at, &reroll, &less))
            }
            _ => Ok(()),
        }
    }

    /// Refuses `d6!>=8`, `d6! >= 4` and `d6!=4` just after the `!`: they may compare the total.
    pub(super) fn refuse_target_number(&self, start: usize, die: &Die) -> Result<(), Error> {
        let mut ahead = self.scanner;
        let (at, relation) = (ahead.start(), { ahead }.relation());
        let (Some(_), Ok(Some(faces))) = (relation, ahead.condition()) else {
            return Ok(());
        };
        let (dice, condition) = (self.typed(start), ahead.since(at).replace(is_space, ""));
        let total = format!("`({dice}){condition}` compares the total");
        let weight = die.weight_of(faces);
        if weight.is_zero() || &weight == die.total_weight() {
            let never = if weight.is_zero() {
                "explodes"
            } else {
                "stops"
            };
            let message = format!("on those faces the die never {never}; {total}");
            return Err(Error::ambiguous(at, message));
        }
        if at > self.at {
            let explode = format!("`{dice}{condition}` explodes on those faces");
            return Err(two_readings(at, &explode, &total));
        }
        match (dice.strip_suffix('!'), condition.strip_prefix('=')) {
            (Some(plain), Some(face)) if !plain.ends_with('!') => {
                let explode = format!("`{dice}{face}` explodes on {face}");
                let differ = format!("`1-(({plain})={face})` tests that the total is not {face}");
                Err(two_readings(at, &explode, &differ))
            }
            _ => Ok(()),
        }
    }

    /// Refuses `4d6!kh2` just before the `kh`.
    pub(super) fn refuse_keep(&mut self, start: usize, at: usize) -> Result<(), Error> {
        if self.keep_word().is_none() {
            return Ok(());
        }
        self.take_while(|letter| letter.is_ascii_digit());
        let typed = self.typed(start).replacen(['!', '！'], "!!", 1);
        let message = format!(
            "keeping from dice that explosions add to the pool is not supported; \
             `{typed}` adds each explosion to the die that made it"
        );
        Err(Error::unsupported(at, message))
    }

    /// Passes over a factor's labels, and refuses what else may be meant to belong to it.
    pub(super) fn end_factor(&mut self, start: usize) -> Result<(), Error> {
        self.labels();
        let mut ahead = self.scanner;
        let at = ahead.start();
        if ahead.eat("^") || ahead.eat("**") {
            return Err(Error::unsupported(at, "a power of a roll has no notation"));
        }
        if ahead.eat("!=") || ahead.eat("≠") {
            let message = "\"not equal\" is written as in `1-(d20=10)`";
            return Err(Error::unsupported(at, message));
        }
        if ahead.take('!') {
            return Err(Error::syntax(at, ORDER));
        }
        // In a list, the next roll may follow after a space.
        let starts_die = at > self.at && { ahead }.take_d();
        let word = if ahead.eat("-") {
            ahead.next();
            let word = format!("-{}", ahead.word());
            if matches!(&*word, "-l" | "-h") {
                word
            } else {
                String::new()
            }
        } else {
            ahead.word()
        };
        if word.is_empty() || starts_die || (FUNCTIONS.contains(&&*word) && ahead.eat("(")) {
            return Ok(());
        }
        let (typed, end) = (shown(ahead.since(at)), ahead.at);
        let condition = match ahead.condition() {
            Ok(Some(_)) => shown(&ahead.since(end).replace(is_space, "")),
            _ => String::new(),
        };
        Err(word_error(&self.typed(start), &word, &typed, &condition).at(at))
    }
}

/// The error for a word, and the condition if any, after a roll.
fn word_error(roll: &str, word: &str, typed: &str, condition: &str) -> Error {
    let mut readings = Vec::new();
    for (foreign, ours, meaning) in FOREIGN {
        let text = format!("{roll}{ours}{condition}");
        if word == foreign && text.parse::<Roll>().is_ok() {
            readings.push(format!("`{text}` {meaning}"));
        }
    }
    let label =
        format!("a label, which changes nothing, goes in brackets, as in `{roll}[{typed}]`");
    let advice = match word {
        _ if let [one, other] = &readings[..] => return two_readings(0, one, other),
        _ if let [one] = &readings[..] => one,
        "x" | "xd" => "multiply with a star, as in `2d6*10`",
        "adv" | "advantage" => "keep the higher of two; for a d20, that is `2d20kh1`",
        "dis" | "disadvantage" => "keep the lower of two; for a d20, that is `2d20kl1`",
        "vs" | "dc" | "ac" => "compare with a target, as in `d20+5>=15`",
        "f" | "cf" | "df" | "sf" if !condition.is_empty() => FAILURES,
        "p" if roll.ends_with('!') => PENETRATING,
        "k" if roll.parse::<u64>().is_ok() => "name the dice; for example, 7k3 is `7d10!!kh3`",
        "drop" | "keep" | "reroll" | "explode" => MODIFIERS,
        _ if word == "r" || word == "d" || is_modifier(word) => return Error::syntax(0, ORDER),
        _ if condition.is_empty() && word.len() > 1 => &label,
        _ => MODIFIERS,
    };
    Error::unsupported(0, format!("\"{typed}\" means nothing here; {advice}"))
}
