use std::borrow::Cow;

use itertools::Itertools;

use crate::Fact;

/// The input as it was understood: named facts, and sentences that say them back.
///
/// A sentence names a fact as `{key}`. It is filled in only for the formats that show words. A
/// list reads `1, 2 or 3`, and as `{key and}` it reads `1, 2 and 3`.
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
    sentences: Vec<Cow<'static, str>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Field {
    pub(crate) key: &'static str,
    pub(crate) fact: Fact,
    role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    Fixed,
    Varying,
    /// It varies, and fixed facts follow from it.
    Parameter,
}

impl Field {
    fn words(&self, conjunction: &str) -> String {
        match &self.fact {
            Fact::List(facts) => match &facts[..] {
                [rest @ .., last] if !rest.is_empty() => {
                    format!("{} {conjunction} {last}", rest.iter().format(", "))
                }
                few => few.iter().join(""),
            },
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
        self.add(key, fact.into(), Role::Fixed)
    }

    /// Adds a fact that tells the questions of a series apart, and so gets a column there.
    pub fn vary(&mut self, key: &'static str, fact: impl Into<Fact>) -> &mut Self {
        self.add(key, fact.into(), Role::Varying)
    }

    /// Adds a varying fact from which others follow. The words above a series are then those of
    /// its first question, and say so.
    pub fn parameter(&mut self, key: &'static str, fact: impl Into<Fact>) -> &mut Self {
        self.add(key, fact.into(), Role::Parameter)
    }

    /// Adds a sentence.
    pub fn say(&mut self, sentence: impl Into<Cow<'static, str>>) -> &mut Self {
        self.sentences.push(sentence.into());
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
        self.fill(false)
    }

    /// What tells this question from the others of its series, as in `STOP 20`.
    pub fn place(&self) -> String {
        self.varying().map(Field::place).join(", ")
    }

    /// The same for a legend or a heading, where a text such as `3d6` speaks for itself.
    pub(crate) fn label(&self) -> String {
        let parts = self.varying().collect_vec();
        match parts[..] {
            [.., name] if matches!(name.fact, Fact::Text(_)) && self.parameters().count() == 0 => {
                name.fact.to_string()
            }
            _ => label(&parts),
        }
    }

    /// The sentences as they stand above a whole series.
    pub(crate) fn general_words(&self) -> String {
        let (words, place) = (
            self.fill(true),
            self.parameters().map(Field::place).join(", "),
        );
        match self.parameters().map(Field::placeholder).join(" and ") {
            names if names.is_empty() => words,
            names => format!("One question for each {names}. The first, at {place}: {words}"),
        }
    }

    pub(crate) fn varying(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.role != Role::Fixed)
    }

    fn parameters(&self) -> impl Iterator<Item = &Field> {
        self.varying().filter(|field| field.role == Role::Parameter)
    }

    fn add(&mut self, key: &'static str, fact: Fact, role: Role) -> &mut Self {
        self.fields.push(Field { key, fact, role });
        self
    }

    fn fill(&self, is_general: bool) -> String {
        let shown = |name: &str| {
            let (key, conjunction) = name.split_once(' ').unwrap_or((name, "or"));
            let field = self.fields.iter().rfind(|field| field.key == key)?;
            Some(match field.role {
                Role::Varying if is_general => field.placeholder(),
                _ => field.words(conjunction),
            })
        };
        let template = self.sentences.join(" ");
        let mut pieces = template.split('{');
        let mut words = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let named = piece.split_once('}');
            match named.and_then(|(name, rest)| Some((shown(name)?, rest))) {
                Some((fact, rest)) => words.extend([&fact, rest]),
                None => words.extend(["{", piece]),
            }
        }
        words
    }
}

/// Numbers with their names, and texts alone: `AC 15, 2d6`.
pub(crate) fn label(fields: &[&Field]) -> String {
    let part = |field: &&Field| match &field.fact {
        Fact::Text(text) if text.contains(char::is_alphabetic) => text.to_string(),
        _ => field.place(),
    };
    fields.iter().map(part).join(", ")
}
