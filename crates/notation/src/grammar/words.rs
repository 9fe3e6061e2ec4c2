//! A roll said back: its own text, with words in place of each modifier and function.

use std::ops::Range;

use super::Parser;
use crate::scanner::is_space;

/// Words that stand for a part of the text.
pub(super) struct Paraphrase {
    part: Range<usize>,
    words: String,
    binding: Binding,
}

/// Whether words need parentheses among operators.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Binding {
    /// They do not, as "2d6 (rerolling 1 once)".
    Tight,
    /// They do, as "the highest of d6 and d8".
    Loose,
}

impl Parser<'_> {
    /// Puts words in place of what has been read since `start`.
    pub(super) fn say(&mut self, start: usize, words: String, binding: Binding) {
        let before = self.said.partition_point(|said| said.part.start < start);
        self.said.truncate(before);
        self.said.push(Paraphrase {
            part: start..start + self.since(start).trim_end_matches(is_space).len(),
            words,
            binding,
        });
    }

    /// A part of the text, with what has been said in it.
    pub(super) fn paraphrased(&self, part: Range<usize>) -> String {
        let first = self
            .said
            .partition_point(|said| said.part.start < part.start);
        let within = self.said[first..]
            .iter()
            .take_while(|said| said.part.start < part.end);
        let (mut words, mut at) = (String::new(), part.start);
        for said in within {
            let (before, after) = (
                self.text(at..said.part.start),
                self.text(said.part.end..part.end),
            );
            let is_alone = at == part.start && is_blank(before) && is_blank(after);
            let is_enclosed =
                before.trim_end().ends_with('(') && after.trim_start().starts_with(')');
            words += before;
            if said.binding == Binding::Loose && !is_alone && !is_enclosed {
                words.extend(["(", &said.words, ")"]);
            } else {
                words += &said.words;
            }
            at = said.part.end;
        }
        words += self.text(at..part.end);
        words.trim_matches(is_space).to_owned()
    }

    /// What has been read since `start`, in words.
    pub(super) fn said_since(&self, start: usize) -> String {
        self.paraphrased(start..self.at)
    }
}

fn is_blank(text: &str) -> bool {
    text.chars().all(is_space)
}

/// Words in a row, as in "a, b and c".
pub(super) fn listed(words: &[String]) -> String {
    match words {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => words.concat(),
    }
}
