//! Spellings that are refused, each with the spelling of what may be meant.

use oddsmith_core::{Die, UBig};

use super::{Parser, condition::in_words, function::FUNCTIONS, pool::is_modifier};
use crate::{Error, error::shown, scanner::is_space};

const ORDER: &str = "modifiers follow the dice, once each, in the order reroll, bounds, explode, \
    keep, count, as in `6d6ro1min2!!kh3cs>=5`";

const MODIFIERS: &str = "the modifiers are ro and rr (reroll), min and max, ! and !! (explode), \
    kh and kl (keep), dh and dl (drop), and cs (count)";

impl Parser<'_> {
    /// Reads the number that starts a factor.
    pub(super) fn whole_factor(&mut self) -> Result<UBig, Error> {
        let (start, mut ahead) = (self.at, self.scanner);
        if ahead
            .number("a number")
            .is_ok_and(|n| !(n.numerator % n.denominator).is_zero())
        {
            let message = format!(
                "{} is not a whole number; scale a roll by a fraction, as in `2d6*3/2`",
                shown(ahead.since(start))
            );
            return Err(Error::invalid(start, message));
        }
        let (number, _) = self.natural("a number")?;
        let mut ahead = self.scanner;
        ahead.next();
        if self.since(start).contains(['^', '*']) && ahead.take_d() {
            let message =
                "a roll cannot be an exponent; a number of dice is written as in `(2^3)d6`";
            return Err(Error::ambiguous(start, message));
        }
        Ok(number)
    }

    /// Refuses `2d4e4` and `3d6^2`, just after their sides.
    pub(super) fn refuse_exponent(&self, start: usize, sides_start: usize) -> Result<(), Error> {
        let mut ahead = self.scanner;
        let (before, dice) = (shown(self.text(start..sides_start)), self.typed(start));
        let is_power = ahead.eat("^") || ahead.eat("**");
        if !is_power && !ahead.take('e') {
            return Ok(());
        }
        let Ok(number) = ahead.plain_number("") else {
            return Ok(());
        };
        let large = format!("`{before}{{1..{}}}`", shown(ahead.since(sides_start)));
        let other = if is_power {
            format!("a power of the roll has no notation (`{dice}*{dice}` multiplies two rolls)")
        } else {
            format!("`{dice}!{number}` explodes on {number}")
        };
        let message = format!("this has two readings: {large} has that many sides, and {other}");
        Err(Error::ambiguous(self.at, message))
    }

    /// Refuses `5d10>=8`, just after its dice.
    pub(super) fn refuse_count_or_total(
        &self,
        start: usize,
        one_can_show: impl Fn(i64) -> bool,
    ) -> Result<(), Error> {
        let mut ahead = self.scanner;
        let at = ahead.start();
        if ahead.relation().is_none() || !ahead.modifier_number().is_ok_and(one_can_show) {
            return Ok(());
        }
        let (dice, condition) = (self.typed(start), ahead.since(at).replace(is_space, ""));
        ahead.next();
        if ahead.take_d() {
            return Ok(());
        }
        let message = format!(
            "this has two readings: `{dice}cs{condition}` counts the dice that pass, and \
             `({dice}){condition}` compares their total"
        );
        Err(Error::ambiguous(at, message))
    }

    /// Refuses `4dFro-1` just after the `ro`, if the die has that face.
    pub(super) fn refuse_negative_face(&self, start: usize, die: &Die) -> Result<(), Error> {
        let mut ahead = self.scanner;
        let at = ahead.start();
        match ahead.modifier_number() {
            Ok(face @ ..0) if die.weight(face).is_some() && !ahead.take_d() => {
                let dice = self.typed(start);
                let message = format!(
                    "this has two readings: `{dice}={face}` rerolls {face}, and \
                     `({dice}){face}` subtracts from the total"
                );
                Err(Error::ambiguous(at, message))
            }
            _ => Ok(()),
        }
    }

    /// Refuses `d6!>=8`, `d6! >= 4` and `d6!=4` just after the `!`: they may compare the total.
    pub(super) fn refuse_target_number(&self, start: usize, die: &Die) -> Result<(), Error> {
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
        } else if let Some(face) = condition.strip_prefix('=')
            && let Some(plain) = dice.strip_suffix('!').filter(|dice| !dice.ends_with('!'))
        {
            format!(
                "this has two readings: `{dice}{face}` explodes on {face}, and \
                 `1-(({plain})={face})` tests that the total is not {face}"
            )
        } else {
            return Ok(());
        };
        Err(Error::ambiguous(at, message))
    }

    /// Passes over a factor's labels, and refuses what else may be meant to belong to it.
    pub(super) fn end_factor(&mut self, start: usize) -> Result<(), Error> {
        self.labels();
        let mut ahead = self.scanner;
        let at = ahead.start();
        let is_spaced = at > self.at;
        if matches!(ahead.peek(), None | Some(',' | ':' | '+' | '}' | ']' | ')')) {
            return Ok(());
        }
        let roll = self.typed(start);
        for (sign, drop) in [("-l", "dl1"), ("-h", "dh1")] {
            let mut ahead = ahead;
            if ahead.eat(sign) && ahead.word().is_empty() {
                return Err(Error::unsupported(
                    at,
                    format!("write `{roll}{drop}` to drop that die"),
                ));
            }
        }
        if ahead.eat("^") || ahead.eat("**") {
            return Err(Error::unsupported(at, "a power of a roll has no notation"));
        }
        if ahead.eat("!=") || ahead.eat("≠") {
            return Err(Error::unsupported(
                at,
                "\"not equal\" is written as in `1-(d20=10)`",
            ));
        }
        let starts_die = { ahead }.take_d() && (is_spaced || { ahead }.word() != "df");
        if ahead.take('!') || starts_die && !is_spaced {
            return Err(Error::syntax(at, ORDER));
        }
        let word = ahead.word();
        let starts_function = FUNCTIONS.contains(&&*word) && { ahead }.eat("(");
        if word.is_empty() || starts_die || starts_function {
            return Ok(());
        }
        let typed_word = shown(ahead.since(at));
        let condition_start = ahead.start();
        let faces = ahead.condition().ok().flatten();
        let condition = match faces {
            Some(_) => ahead.since(condition_start).replace(is_space, ""),
            None => String::new(),
        };
        Err(self
            .word_error(start, &word, &typed_word, &shown(&condition))
            .at(at))
    }

    /// The error for a word, and the condition if any, after the roll that begins at `start`.
    fn word_error(&self, start: usize, word: &str, typed_word: &str, condition: &str) -> Error {
        let roll = self.typed(start);
        let reads = |text: String| text.parse::<crate::Roll>().is_ok();
        let is_number = condition.starts_with(|letter: char| letter.is_ascii_digit());
        let explodes = || reads(format!("{roll}!{condition}"));
        let two_readings = |first: String, second: String| {
            Error::ambiguous(0, format!("this has two readings: {first}, and {second}"))
        };
        let advice = match word {
            "r" if reads(format!("{roll}ro{condition}")) => {
                return two_readings(
                    format!("`{roll}ro{condition}` rerolls once"),
                    format!("`{roll}rr{condition}` as often as it takes"),
                );
            }
            "x" if is_number && explodes() => {
                return two_readings(
                    format!("`{roll}!{condition}` explodes"),
                    format!("`{roll}*{condition}` multiplies"),
                );
            }
            "x" | "e" | "explode" if explodes() => format!("write `{roll}!{condition}` to explode"),
            "x" | "xd" => "multiply with a star, as in `2d6*10`".to_owned(),
            "adv" | "advantage" => {
                "keep the higher of two; for a d20, that is `2d20kh1`".to_owned()
            }
            "dis" | "disadvantage" => {
                "keep the lower of two; for a d20, that is `2d20kl1`".to_owned()
            }
            "f" | "cf" | "df" | "sf" if !condition.is_empty() => {
                "take failures off with a die of scores; for example, five d10 that succeed on \
                 8 or more and fail on 1 are `5d{-1, 0:6, 1:3}`"
                    .to_owned()
            }
            "vs" | "dc" | "ac" => "compare with a target, as in `d20+5>=15`".to_owned(),
            "k" if roll.parse::<u64>().is_ok() => {
                "name the dice; for example, 7k3 is `7d10!!kh3`".to_owned()
            }
            "drop" | "keep" | "reroll" => MODIFIERS.to_owned(),
            "p" if roll.ends_with('!') => {
                "number the faces from 0, and add 1 for each die; for example, a penetrating d6 \
                 is `d{0..5}!+1`, and three are `3d{0..5}!+3`"
                    .to_owned()
            }
            "o" if roll.ends_with('!') => {
                "write the explosion out; for example, a d6 that explodes only once is \
                 `case(d6, 6: 6+d6, d5)`"
                    .to_owned()
            }
            _ if word == "r" || is_modifier(word) => return Error::syntax(0, ORDER),
            _ if condition.is_empty() && (word.len() > 2 || self.peek().is_some_and(is_space)) => {
                format!(
                    "a label, which changes nothing, goes in brackets, as in `{roll}[{typed_word}]`"
                )
            }
            _ => MODIFIERS.to_owned(),
        };
        Error::unsupported(0, format!("\"{typed_word}\" means nothing here; {advice}"))
    }
}
