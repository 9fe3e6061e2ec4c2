//! A roll said back: its own text, with words in place of each modifier and function.

use std::ops::Range;

use super::Parser;
use crate::scanner::is_space;

/// Words that stand for a part of the text.
pub(super) struct Paraphrase {
    part: Range<usize>,
    words: String,
    /// Whether they need parentheses among operators, as "the highest of d6 and d8" does.
    is_loose: bool,
}

impl Parser<'_> {
    /// Puts words in place of what has been read since `start`.
    pub(super) fn say(&mut self, start: usize, words: String, is_loose: bool) {
        self.said.truncate(self.said_before(start));
        self.said.push(Paraphrase {
            part: self.span(start),
            words,
            is_loose,
        });
    }

    fn said_before(&self, place: usize) -> usize {
        self.said.partition_point(|said| said.part.start < place)
    }

    /// A part of the text, with what has been said in it.
    pub(super) fn paraphrased(&self, part: Range<usize>) -> String {
        let (mut words, mut at) = (String::new(), part.start);
        for said in &self.said[self.said_before(part.start)..self.said_before(part.end)] {
            words += self.text(at..said.part.start);
            at = said.part.end;
            let before = words.trim_end_matches(is_space).chars().next_back();
            let after = self
                .text(at..part.end)
                .trim_start_matches(is_space)
                .chars()
                .next();
            if said.is_loose && !matches!((before, after), (None, None) | (Some('('), Some(')'))) {
                words += &format!("({})", said.words);
            } else {
                words += &said.words;
            }
        }
        words += self.text(at..part.end);
        words.trim_matches(is_space).to_owned()
    }

    /// What has been read since `start`, in words.
    pub(super) fn said_since(&self, start: usize) -> String {
        self.paraphrased(start..self.at)
    }
}

/// Words in a row, as in "a, b and c".
pub(super) fn listed(words: &[String]) -> String {
    match words {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => words.concat(),
    }
}
