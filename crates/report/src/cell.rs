//! What one place in a report holds, and what it is called.

use std::{borrow::Cow, fmt, sync::Arc};

use itertools::Itertools;
use oddsmith_core::{Arithmetic, Die, IBig, Real, UBig};

/// One entry of a report in the arithmetic `A`.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell<A: Arithmetic> {
    /// A probability.
    Chance(A::Chance),
    /// Any other computed number, such as a mean.
    Value(A::Value),
    /// What is the same in every arithmetic.
    Fact(Fact),
}

impl<A: Arithmetic> Cell<A> {
    /// A cell that holds a whole number, a text or another [`Fact`].
    pub fn fact(fact: impl Into<Fact>) -> Self {
        Self::Fact(fact.into())
    }
}

/// Something that does not depend on the arithmetic.
///
/// ```
/// use oddsmith_report::Fact;
///
/// assert_eq!(Fact::from_iter([1u64, 4]).to_string(), "[1, 4]");
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fact {
    /// A whole number. Beyond ±(2^53 − 1) it is a string in JSON.
    Whole(IBig),
    /// A count that is often too long for a JSON number, and so is always a string there.
    Count(UBig),
    /// A number that is floating only, such as a standard deviation.
    Real(Real),
    /// Yes or no.
    Flag(bool),
    /// Any text. Each format escapes it as it must.
    Text(Arc<str>),
    /// A list of dice, which are written in notation only if a format shows them.
    Dice(Arc<[Die]>),
    /// Several facts.
    List(Box<[Fact]>),
}

impl Fact {
    pub(crate) fn whole(&self) -> Option<i128> {
        match self {
            Self::Whole(whole) => whole.try_into().ok(),
            _ => None,
        }
    }
}

/// Facts as they are `shown`, with commas between them, and quotes around a text that has one.
pub(crate) fn listed(facts: &[Fact], shown: fn(&Fact) -> String) -> String {
    let mut list = String::new();
    for (index, fact) in facts.iter().enumerate() {
        list += if index == 0 { "" } else { ", " };
        list += &match fact {
            Fact::Text(text) if text.contains(',') => format!("\"{}\"", shown(fact)),
            _ => shown(fact),
        };
    }
    list
}

macro_rules! facts {
    ($($variant:ident: $($source:ty),+;)+) => {$($(
        impl From<$source> for Fact {
            fn from(source: $source) -> Self {
                Self::$variant(source.into())
            }
        }
    )+)+};
}

facts! {
    Whole: i64, u64, usize;
    Count: UBig;
    Real: Real;
    Flag: bool;
    Dice: Arc<[Die]>;
    Text: &str, String, Arc<str>;
}

impl<T: Into<Fact>> FromIterator<T> for Fact {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(T::into).collect())
    }
}

/// Writes the fact in full, with no escaping.
impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(whole) => whole.fmt(f),
            Self::Count(count) => count.fmt(f),
            Self::Real(real) => real.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Dice(dice) => write!(f, "[{}]", dice.iter().format(", ")),
            Self::List(facts) => write!(f, "[{}]", listed(facts, Self::to_string)),
        }
    }
}

/// The name of a value, a column or a table: a key for programs and a label for people.
///
/// JSON and CSV leave out what has no key. Text, Markdown and plots leave out what has no label.
///
/// ```
/// use oddsmith_report::Name;
///
/// const BUST: Name = Name::new("bust", "Bust");
/// assert_eq!(BUST.shown_if(false), Name::key("bust"));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Name {
    pub(crate) key: Option<&'static str>,
    pub(crate) label: Option<Cow<'static, str>>,
}

impl Name {
    /// A name for every format.
    pub const fn new(key: &'static str, label: &'static str) -> Self {
        Self {
            key: Some(key),
            label: Some(Cow::Borrowed(label)),
        }
    }

    /// A name for programs only.
    pub const fn key(key: &'static str) -> Self {
        Self {
            key: Some(key),
            label: None,
        }
    }

    /// A name for people only.
    pub fn label(label: impl Into<Cow<'static, str>>) -> Self {
        Self {
            key: None,
            label: Some(label.into()),
        }
    }

    /// The same name, with a label that need not be known in advance.
    #[must_use]
    pub fn with_label(self, label: impl Into<Cow<'static, str>>) -> Self {
        let label = Some(label.into());
        Self { label, ..self }
    }

    /// The same name, without its label unless `shown`.
    #[must_use]
    pub fn shown_if(self, shown: bool) -> Self {
        Self {
            label: self.label.filter(|_| shown),
            ..self
        }
    }

    /// The label, or else nothing.
    pub(crate) fn text(&self) -> &str {
        self.label.as_deref().unwrap_or_default()
    }
}

/// A key and a label.
impl From<(&'static str, &'static str)> for Name {
    fn from((key, label): (&'static str, &'static str)) -> Self {
        Self::new(key, label)
    }
}
