//! Finds where a series' goal is highest.

use oddsmith_core::Real;

use super::digits::{self, VALUE_DIGITS};
use crate::Answer;

/// Values nearer than this differ by rounding at most, and count as equal.
const TIE: f64 = 1e-12;
/// How many equal places are named.
const MOST_PLACES: usize = 4;

#[derive(Debug, Default)]
pub(super) struct Peak {
    highest: Option<(String, Real)>,
    places: Vec<String>,
    has_more: bool,
}

impl Peak {
    pub(super) fn consider(&mut self, answer: &Answer) {
        let Some((Some(label), Some(goal))) = answer
            .goal()
            .map(|(name, entry)| (name.label.as_deref(), entry.real()))
        else {
            return;
        };
        match &self.highest {
            Some((_, highest)) if goal < *highest * Real::from(1.0 - TIE) => return,
            Some((_, highest)) if goal <= *highest * Real::from(1.0 + TIE) => {}
            _ => {
                *self = Self {
                    highest: Some((label.to_owned(), goal)),
                    ..Self::default()
                }
            }
        }
        if self.places.len() == MOST_PLACES {
            self.has_more = true;
        } else {
            self.places.push(answer.question.place());
        }
    }

    pub(super) fn sentence(self) -> Option<String> {
        let (label, highest) = self.highest?;
        let places = self.places.join(" and at ");
        let more = if self.has_more { ", among others" } else { "" };
        let highest = digits::value(highest, VALUE_DIGITS);
        Some(format!("{label} is highest, {highest}, at {places}{more}."))
    }
}
