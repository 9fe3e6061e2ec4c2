//! What the output will show, so that a command can spare the work for the rest.

use oddsmith_report::Format;

use crate::options::Options;

#[derive(Default)]
pub(crate) struct Wants {
    /// The key that `--get` names. Without one, the command's own headline is wanted.
    pub(crate) get: Option<String>,
    /// The values that come with no flag.
    values: bool,
    /// Also those that only `--get` or a flag brings.
    extra_values: bool,
    /// The tables that a flag asks for.
    flagged_tables: bool,
    /// The tables that come with no flag.
    pub(crate) main_tables: bool,
    /// Also those that a sweep leaves out, to keep to a row for each question.
    pub(crate) aside_tables: bool,
    /// A table even if it is too long to read.
    pub(crate) all_rows: bool,
}

impl Wants {
    pub(crate) fn new(options: &Options, is_single: bool) -> Self {
        let (format, get) = (options.format, options.get.clone());
        let has_plot = options.plot.is_some();
        // `remaining` is found with its table.
        let is_whole = format == Format::Json
            || has_plot && is_single
            || get.as_ref().is_some_and(|key| key.starts_with("remaining"));
        let is_broad = get.is_none() && (format != Format::Plain || has_plot);
        Self {
            get,
            values: is_whole || is_broad,
            extra_values: false,
            flagged_tables: is_whole || format != Format::Plain,
            main_tables: is_whole || is_broad,
            aside_tables: is_whole || is_broad && is_single,
            all_rows: options.all || matches!(format, Format::Json | Format::Csv),
        }
    }

    /// Every value that `--get` could name, and no table.
    pub(crate) fn every_value() -> Self {
        Self {
            values: true,
            extra_values: true,
            ..Self::default()
        }
    }

    /// Whether one of these values is needed, which come with no flag.
    pub(crate) fn any(&self, keys: &[&str]) -> bool {
        self.values || self.get.as_deref().is_some_and(|key| keys.contains(&key))
    }

    /// Whether a value is needed that only `--get` or a flag brings.
    pub(crate) fn extra(&self, key: &str, flag: bool) -> bool {
        self.extra_values || self.get.as_deref() == Some(key) || self.values && flag
    }

    /// Makes the table that a flag asks for, if it will be shown. A table is the likelier to be
    /// refused, so call this before the rest of the work.
    pub(crate) fn table<T, E>(
        &self,
        flag: bool,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<Option<T>, E> {
        (self.flagged_tables && flag).then(make).transpose()
    }
}

/// Names a part of the answer that was refused, and the way to get the value `key` without it.
pub(crate) fn spare(part: &str, key: &str) -> String {
    format!("{part} (--get {key} spares it, except in JSON or a plot)")
}
