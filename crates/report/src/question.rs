use itertools::Itertools;

use crate::Fact;

/// The input as it was understood: named facts, and sentences that say them back.
///
/// A sentence names a fact as `{key}`. It is filled in only for the formats that show words. A
/// list reads as alternatives: `1 or 2`.
///
/// ```
/// use oddsmith_report::Question;
///
/// let mut question = Question::default();
/// question.set("coins", 3u64).say("Toss {coins} coins.");
/// assert_eq!(question.words(), "Toss 3 coins.");
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Question {
    pub(crate) fields: Vec<Field>,
    sentences: Vec<&'static str>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Field {
    pub(crate) key: &'static str,
    pub(crate) fact: Fact,
    varies: bool,
}

impl Field {
    fn words(&self) -> String {
        match &self.fact {
            Fact::List(facts) => facts.iter().join(" or "),
            fact => fact.to_string(),
        }
    }

    /// As in `STOP 20`.
    pub(crate) fn place(&self) -> String {
        format!("{} {}", self.placeholder(), self.fact)
    }

    /// What stands for the field above a series, in the words and at the head of its column.
    pub(crate) fn placeholder(&self) -> String {
        self.key.to_uppercase()
    }
}

impl Question {
    /// Adds a fact.
    pub fn set(&mut self, key: &'static str, fact: impl Into<Fact>) -> &mut Self {
        self.fields.push(Field {
            key,
            fact: fact.into(),
            varies: false,
        });
        self
    }

    /// Adds a fact that tells the questions of a series apart, and so gets a column there.
    pub fn vary(&mut self, key: &'static str, fact: impl Into<Fact>) -> &mut Self {
        self.fields.push(Field {
            key,
            fact: fact.into(),
            varies: true,
        });
        self
    }

    /// Adds a sentence.
    pub fn say(&mut self, sentence: &'static str) -> &mut Self {
        self.sentences.push(sentence);
        self
    }

    /// Whether the same facts vary in both questions, so that their answers can share a table.
    pub fn is_like(&self, other: &Self) -> bool {
        self.varying()
            .map(|field| field.key)
            .eq(other.varying().map(|field| field.key))
    }

    /// The sentences with the facts filled in.
    pub fn words(&self) -> String {
        self.fill(Field::words)
    }

    /// What tells this question from the others of its series, as in `STOP 20`.
    pub fn place(&self) -> String {
        self.varying().map(Field::place).join(", ")
    }

    /// The sentences as they hold for a whole series.
    pub(crate) fn general_words(&self) -> String {
        self.fill(|field| {
            if field.varies {
                field.placeholder()
            } else {
                field.words()
            }
        })
    }

    pub(crate) fn varying(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.varies)
    }

    fn fill(&self, show: impl Fn(&Field) -> String) -> String {
        let template = self.sentences.join(" ");
        let mut pieces = template.split('{');
        let mut words = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let named = piece.split_once('}').and_then(|(key, rest)| {
                Some((self.fields.iter().find(|field| field.key == key)?, rest))
            });
            match named {
                Some((field, rest)) => words.extend([&show(field), rest]),
                None => words.extend(["{", piece]),
            }
        }
        words
    }
}
