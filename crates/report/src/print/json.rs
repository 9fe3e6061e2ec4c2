//! One JSON object a line, written straight out so that a long table is never held as text.

use std::{
    fmt::Display,
    io::{self, BufWriter, Write},
};

use serde_core::ser::{Error, Serialize, SerializeMap, Serializer};
use serde_json::value::RawValue;

use super::digits;
use crate::{
    Answer, Fact, Question,
    sheet::{Entry, Number, Sheet},
};

/// Common readers hold every number as a double, and would change a larger whole number.
const MAX_BARE_WHOLE: u64 = (1 << 53) - 1;

pub(super) fn print(answer: &Answer, out: &mut dyn Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    serde_json::to_writer(&mut out, &Json(answer))?;
    out.write_all(b"\n")?;
    Ok(out.into_inner().map(drop)?)
}

/// Gives a type its JSON form, without making that part of the type's interface.
struct Json<T>(T);

/// A string that is written as it is made.
struct Text<T>(T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(&self.0)
    }
}

impl Serialize for Json<&Answer> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut object = out.serialize_map(None)?;
        object.serialize_entry("question", &Json(&self.0.question))?;
        for (key, value) in self.0.values.keyed(0) {
            object.serialize_entry(key, &Json(value))?;
        }
        for table in &self.0.tables {
            if let Some(key) = table.layout.name.key {
                object.serialize_entry(key, &Json(table))?;
            }
        }
        object.end()
    }
}

impl Serialize for Json<&Question> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        // A parameter may share its key with the fact that follows from it.
        let fields = &self.0.fields;
        let last = fields.iter().enumerate().filter(|&(place, field)| {
            fields[place + 1..]
                .iter()
                .all(|later| later.key != field.key)
        });
        out.collect_map(last.map(|(_, field)| (field.key, Json(&field.fact))))
    }
}

impl Serialize for Json<&Sheet> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq((0..self.0.row_count()).map(|row| Json((self.0, row))))
    }
}

impl Serialize for Json<(&Sheet, usize)> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (sheet, row) = self.0;
        out.collect_map(sheet.keyed(row).map(|(key, entry)| (key, Json(entry))))
    }
}

impl Serialize for Json<&Entry> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Entry::Number(number) => Json(number).serialize(out),
            Entry::Fact(fact) => Json(fact).serialize(out),
        }
    }
}

impl Serialize for Json<&Fact> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Fact::Whole(whole) => match i64::try_from(whole) {
                Ok(whole) if whole.unsigned_abs() <= MAX_BARE_WHOLE => out.serialize_i64(whole),
                _ => out.collect_str(whole),
            },
            Fact::Count(count) => out.collect_str(count),
            Fact::Real(_) => Json(&Entry::from(self.0.clone())).serialize(out),
            Fact::Flag(flag) => out.serialize_bool(*flag),
            Fact::Text(text) => out.serialize_str(text),
            Fact::Dice(dice) => out.collect_seq(dice.iter().map(Text)),
            Fact::List(facts) => out.collect_seq(facts.iter().map(Json)),
        }
    }
}

impl Serialize for Json<&Number> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let real = self.0.real();
        let mut object = out.serialize_map(None)?;
        if real.to_f64().is_finite() {
            object.serialize_entry("value", &real.to_f64())?;
        } else {
            // JSON has no infinity, but a reader turns these digits into one.
            let digits = RawValue::from_string(real.to_string()).map_err(S::Error::custom)?;
            object.serialize_entry("value", &digits)?;
        }
        object.serialize_entry("decimal", &Text(digits::full(real)))?;
        if let Some(chance) = self.0.chance() {
            object.serialize_entry("complement", &Text(digits::full(chance.complement())))?;
        }
        if let Some(exact) = &self.0.exact {
            object.serialize_entry("exact", &Text(exact))?;
        }
        if let Some(residue) = self.0.residue {
            object.serialize_entry("mod", &Json(&Fact::from(residue)))?;
        }
        object.end()
    }
}
