//! `--for NAME=VALUES`, which writes each value into the arguments before they are read.

use std::ffi::OsString;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use oddsmith_report::Fact;

use crate::arg::Range;

/// The arguments as typed, with their parameters.
pub(crate) struct Template {
    /// All but the `--for`s.
    arguments: Vec<OsString>,
    parameters: Vec<Parameter>,
}

struct Parameter {
    name: &'static str,
    items: Vec<Item>,
}

enum Item {
    Text(String),
    Range(Range),
}

/// The name and the present value of a parameter.
pub(crate) type Binding = (&'static str, String);

impl Template {
    pub(crate) fn new(typed: Vec<OsString>) -> Result<Self> {
        let (mut arguments, mut parameters) = (Vec::new(), Vec::new());
        let mut typed = typed.into_iter().peekable();
        while let Some(argument) = typed.next() {
            let text = match argument.to_str() {
                Some("--for") => typed.next().map(|text| text.to_string_lossy().into_owned()),
                text => text.and_then(|text| Some(text.strip_prefix("--for=")?.to_owned())),
            };
            match text {
                Some(text) => {
                    parameters.push(Parameter::new(&text).with_context(|| format!("--for {text}"))?)
                }
                None => arguments.push(argument),
            }
        }
        for (index, Parameter { name, .. }) in parameters.iter().enumerate() {
            let is_new = parameters[..index].iter().all(|other| other.name != *name);
            ensure!(is_new, "--for gives {name} twice; use two names");
            let marks = [format!("@{name}"), format!("@{{{name}}}")];
            let mut texts = arguments.iter().filter_map(|argument| argument.to_str());
            ensure!(
                texts.any(|text| marks.iter().any(|mark| text.contains(mark))),
                "no argument uses --for {name}; write @{name} where its value belongs"
            );
        }
        Ok(Self {
            arguments,
            parameters,
        })
    }

    /// How many values each parameter has.
    pub(crate) fn lens(&self) -> impl DoubleEndedIterator<Item = u64> {
        self.parameters.iter().map(Parameter::len)
    }

    /// One combination of the values, with the last changing fastest, and the arguments it makes.
    pub(crate) fn fill(&self, mut combination: u64) -> (Vec<Binding>, Vec<OsString>) {
        let mut bindings = Vec::new();
        for parameter in self.parameters.iter().rev() {
            bindings.insert(
                0,
                (parameter.name, parameter.nth(combination % parameter.len())),
            );
            combination /= parameter.len();
        }
        let fill = |argument: &OsString| match argument.to_str() {
            Some(text) => substitute(text, &bindings).into(),
            None => argument.clone(),
        };
        let arguments = self.arguments.iter().map(fill).collect();
        (bindings, arguments)
    }

    /// The first `@NAME` that no `--for` gives. It may be part of a file's name.
    pub(crate) fn unbound(&self) -> Option<String> {
        self.fill(0).1.iter().skip(1).find_map(|argument| {
            let (_, rest) = argument.to_str()?.split_once('@')?;
            let name = rest
                .trim_start_matches('{')
                .split(|c| !is_in_name(c))
                .next()?;
            (!name.is_empty() && !std::path::Path::new(argument).exists()).then(|| name.to_owned())
        })
    }
}

impl Parameter {
    fn new(text: &str) -> Result<Self> {
        let form = "expected NAME=VALUES, such as ac=10..20 or die=d12,2d6";
        let (name, values) = text.split_once('=').context(form)?;
        let name = name.trim().trim_start_matches('@');
        ensure!(
            name.starts_with(char::is_alphabetic) && name.chars().all(is_in_name),
            form
        );
        // A comma within brackets is part of a die.
        let mut depth = 0i64;
        let parts = values.split(|c| {
            depth += i64::from("([{".contains(c)) - i64::from(")]}".contains(c));
            c == ',' && depth == 0
        });
        let item = |part: &str| {
            ensure!(!part.is_empty(), "a value is missing");
            match part.contains("..") && !part.contains(['(', '[', '{']) {
                true => part
                    .parse()
                    .map(Item::Range)
                    .context("a range has whole numbers, as in p=50..70:5 for @p%"),
                false => Ok(Item::Text(part.to_owned())),
            }
        };
        Ok(Self {
            // The keys of a question last as long as the program.
            name: name.to_owned().leak(),
            items: parts.map(str::trim).map(item).try_collect()?,
        })
    }

    fn len(&self) -> u64 {
        self.items
            .iter()
            .map(Item::len)
            .fold(0, u64::saturating_add)
    }

    fn nth(&self, mut index: u64) -> String {
        for item in &self.items {
            match item {
                _ if index >= item.len() => index -= item.len(),
                Item::Text(text) => return text.clone(),
                Item::Range(range) => return range.nth(index),
            }
        }
        unreachable!("the index is below the length")
    }
}

impl Item {
    fn len(&self) -> u64 {
        match self {
            Self::Text(_) => 1,
            Self::Range(range) => range.len,
        }
    }
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Replaces each `@{NAME}`, and each `@NAME` by the longest name that fits, as in `@nd6`.
fn substitute(text: &str, bindings: &[Binding]) -> String {
    let mut pieces = text.split('@');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let fitting = bindings.iter().filter_map(|(name, value)| {
            let braced = || {
                piece
                    .strip_prefix('{')?
                    .strip_prefix(name)?
                    .strip_prefix('}')
            };
            Some([value.as_str(), piece.strip_prefix(name).or_else(braced)?])
        });
        filled.extend(
            fitting
                .min_by_key(|[_, rest]| rest.len())
                .unwrap_or(["@", piece]),
        );
    }
    filled
}

/// A value as the question shows it. A number can run along the axis of a plot.
pub(crate) fn fact(value: &str) -> Fact {
    match value.parse::<i128>() {
        Ok(whole) => Fact::Whole(whole.into()),
        Err(_) => value.into(),
    }
}
