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
        let (mine, theirs) = (self.varying(), other.varying());
        mine.len() == theirs.len() && mine.iter().zip(theirs).all(|(a, b)| a.key == b.key)
    }

    /// The sentences with the facts filled in.
    pub fn words(&self) -> String {
        self.fill(false)
    }

    /// What tells this question from the others of its series, as in `STOP 20`.
    pub fn place(&self) -> String {
        listed(&self.varying(), ", ", Field::place)
    }

    /// The same for a legend or a heading, where a text such as `3d6` speaks for itself.
    pub(crate) fn label(&self) -> String {
        let varying = self.varying();
        match varying[..] {
            [.., name] if matches!(name.fact, Fact::Text(_)) && self.parameters().is_empty() => {
                name.fact.to_string()
            }
            _ => listed(&varying, ", ", Field::label),
        }
    }

    /// The sentences as they stand above a whole series.
    pub(crate) fn general_words(&self) -> String {
        let (words, parameters) = (self.fill(true), self.parameters());
        if parameters.is_empty() {
            return words;
        }
        let names = listed(&parameters, " and ", Field::placeholder);
        let place = listed(&parameters, ", ", Field::place);
        format!("One question for each {names}. The first, at {place}: {words}")
    }

    pub(crate) fn varying(&self) -> Vec<&Field> {
        self.select(|role| role != Role::Fixed)
    }

    fn parameters(&self) -> Vec<&Field> {
        self.select(|role| role == Role::Parameter)
    }

    fn select(&self, fits: fn(Role) -> bool) -> Vec<&Field> {
        self.fields
            .iter()
            .filter(|field| fits(field.role))
            .collect()
    }

    fn add(&mut self, key: &'static str, fact: Fact, role: Role) -> &mut Self {
        self.fields.push(Field { key, fact, role });
        self
    }

    fn fill(&self, is_general: bool) -> String {
        let shown = |name: &str| {
            let (key, conjunction) = name.split_once(' ').unwrap_or((name, "or"));
            let field = self.fields.iter().rfind(|field| field.key == key)?;
            Some(match &field.fact {
                _ if is_general && field.role == Role::Varying => field.placeholder(),
                Fact::List(facts) => match &facts[..] {
                    [] => String::new(),
                    [one] => one.to_string(),
                    [rest @ .., last] => {
                        format!("{} {conjunction} {last}", rest.iter().format(", "))
                    }
                },
                fact => fact.to_string(),
            })
        };
        let template = self.sentences.iter().format(" ").to_string();
        let mut pieces = template.split('{');
        let mut words = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let named = piece.split_once('}');
            words += &match named.and_then(|(name, rest)| Some(shown(name)? + rest)) {
                Some(filled) => filled,
                None => format!("{{{piece}"),
            };
        }
        words
    }
}

impl Field {
    /// What stands for the field above a series, in the words and at the head of its column.
    pub(crate) fn placeholder(&self) -> String {
        self.key.to_uppercase()
    }

    /// As in `STOP 20`.
    fn place(&self) -> String {
        format!("{} {}", self.placeholder(), self.fact)
    }

    /// A number with its name, or a text alone: `AC 15`, `2d6`.
    pub(crate) fn label(&self) -> String {
        match &self.fact {
            Fact::Text(text) if text.chars().any(char::is_alphabetic) => text.to_string(),
            _ => self.place(),
        }
    }
}

pub(crate) fn listed(fields: &[&Field], between: &str, shown: fn(&Field) -> String) -> String {
    fields.iter().map(|field| shown(field)).join(between)
}
