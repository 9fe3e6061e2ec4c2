//! `--for NAME=VALUES`, which writes each value into the arguments before they are read.

use std::{ffi::OsString, io, path::Path};

use anyhow::{Context, Error, Result, anyhow, ensure};

use crate::value::Arg;

/// The arguments as typed, with their parameters.
pub(crate) struct Template {
    /// All but the `--for`s.
    pub(crate) arguments: Vec<OsString>,
    parameters: Vec<Parameter>,
}

struct Parameter {
    name: &'static str,
    items: Vec<Arg<String>>,
}

/// The name and the present value of a parameter.
pub(crate) type Binding = (&'static str, String);

impl Template {
    pub(crate) fn new(typed: Vec<OsString>) -> Result<Self> {
        let (mut arguments, mut parameters) = (Vec::new(), Vec::<Parameter>::new());
        let mut typed = typed.into_iter();
        while let Some(argument) = typed.next() {
            let text = match &*argument.to_string_lossy() {
                "--for" => typed.next().map(|text| text.to_string_lossy().into_owned()),
                text => text.strip_prefix("--for=").map(str::to_owned),
            };
            let Some(text) = text else {
                arguments.push(argument);
                continue;
            };
            let new = Parameter::new(&text).with_context(|| format!("--for {text}"))?;
            let is_new = parameters.iter().all(|old| old.name != new.name);
            ensure!(is_new, "--for gives {} twice; use two names", new.name);
            parameters.push(new);
        }
        for Parameter { name, .. } in &parameters {
            let binding = [(*name, String::new())];
            let uses_it = |argument| substitute(argument, &binding) != *argument;
            ensure!(
                arguments.iter().any(uses_it),
                "no argument uses --for {name}; write @{name} where its value belongs"
            );
        }
        Ok(Self {
            arguments,
            parameters,
        })
    }

    /// How many values each parameter has.
    pub(crate) fn lens(&self) -> impl Iterator<Item = usize> {
        self.parameters.iter().map(Parameter::len)
    }

    /// One combination of the values, with the last changing fastest, and the arguments it makes.
    pub(crate) fn fill(&self, mut combination: usize) -> (Vec<Binding>, Vec<OsString>) {
        let mut bindings = Vec::new();
        for parameter in self.parameters.iter().rev() {
            let value = parameter.nth(combination % parameter.len());
            bindings.insert(0, (parameter.name, value));
            combination /= parameter.len();
        }
        let fill = |argument| substitute(argument, &bindings);
        let arguments = self.arguments.iter().map(fill).collect();
        (bindings, arguments)
    }

    /// The true cause of a refusal, if that is an `@NAME` that no `--for` gives.
    pub(crate) fn explain(&self, error: Error) -> Error {
        if error.is::<io::Error>() || !format!("{error:#}").contains('@') {
            return error;
        }
        for argument in self.fill(0).1.iter().skip(1) {
            if let Some((_, rest)) = argument.to_string_lossy().split_once('@')
                && let Some(name) = rest.trim_start_matches('{').split(ends_name).next()
                && !name.is_empty()
                && !Path::new(argument).exists()
            {
                return anyhow!("@{name} has no value; give it some, as in --for {name}=1..10");
            }
        }
        error
    }
}

impl Parameter {
    fn new(text: &str) -> Result<Self> {
        let form = "expected NAME=VALUES, such as ac=10..20 or die=d12,2d6";
        let (name, values) = text.split_once('=').context(form)?;
        let name = name.trim().trim_start_matches('@');
        let is_name = name.starts_with(char::is_alphabetic) && !name.contains(ends_name);
        ensure!(is_name, form);
        // A comma within brackets is part of a die.
        let mut depth = 0i64;
        let parts = values.split(|c| {
            depth += i64::from("([{".contains(c)) - i64::from(")]}".contains(c));
            c == ',' && depth == 0
        });
        let mut items = Vec::new();
        for part in parts.map(str::trim) {
            ensure!(!part.is_empty(), "a value is missing");
            let form = "a range has whole numbers, as in p=50..70:5 for @p%";
            items.push(
                match part.contains("..") && !part.contains(['(', '[', '{']) {
                    true => Arg::Range(part.parse().context(form)?),
                    false => Arg::One(part.to_owned()),
                },
            );
        }
        // The keys of a question last as long as the program.
        let name = name.to_owned().leak();
        Ok(Self { name, items })
    }

    fn len(&self) -> usize {
        let lens = self.items.iter().map(Arg::len);
        lens.fold(0, usize::saturating_add)
    }

    fn nth(&self, mut index: usize) -> String {
        for item in &self.items {
            match item {
                _ if index >= item.len() => index -= item.len(),
                Arg::One(text) => return text.clone(),
                Arg::Range(range) => return range.nth(index),
            }
        }
        unreachable!("the index is below the length")
    }
}

fn ends_name(c: char) -> bool {
    !c.is_alphanumeric() && c != '_'
}

/// Replaces each `@{NAME}`, and each `@NAME` by the longest name that fits, as in `@nd6`.
fn substitute(argument: &OsString, bindings: &[Binding]) -> OsString {
    let Some(text) = argument.to_str() else {
        return argument.clone();
    };
    let mut pieces = text.split('@');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let fitting = bindings.iter().filter_map(|(name, value)| {
            let braced = || piece.strip_prefix(&format!("{{{name}}}"));
            Some([value.as_str(), piece.strip_prefix(name).or_else(braced)?])
        });
        let longest = fitting.min_by_key(|[_, rest]| rest.len());
        filled.extend(longest.unwrap_or(["@", piece]));
    }
    filled.into()
}
