//! One JSON object a line, written straight out so that a long table is never held as text.

use std::{
    fmt::Display,
    io::{self, BufWriter, Write},
};

use oddsmith_core::Real;
use serde_core::ser::{Error, Serialize, SerializeMap, Serializer};
use serde_json::value::RawValue;

use super::digits::full;
use crate::{
    Answer, Cell, Fact, Question,
    sheet::{Entry, Sheet},
};

/// Common readers hold every number as a double, and would change a larger whole number.
const MAX_BARE_WHOLE: u64 = (1 << 53) - 1;

pub(super) fn print(answer: &Answer, out: &mut dyn Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    serde_json::to_writer(&mut out, &Json::Object(Object::Answer(answer)))?;
    out.write_all(b"\n")?;
    Ok(out.into_inner().map(drop)?)
}

/// A part of an answer as a JSON value.
enum Json<'a> {
    Object(Object<'a>),
    Rows(&'a Sheet),
    Fact(&'a Fact),
    Text(&'a dyn Display),
    Double(Real),
}

enum Object<'a> {
    Answer(&'a Answer),
    Question(&'a Question),
    Row(&'a Sheet, usize),
    Number(&'a Entry),
}

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let list = |out: S, items: &mut dyn Iterator<Item = Json<'_>>| out.collect_seq(items);
        match *self {
            Self::Object(ref object) => {
                let mut map = out.serialize_map(None)?;
                object.write(&mut map)?;
                map.end()
            }
            Self::Rows(sheet) => {
                let row = |row| Json::Object(Object::Row(sheet, row));
                list(out, &mut (0..sheet.row_count()).map(row))
            }
            Self::Fact(Fact::Whole(whole)) => match i64::try_from(whole) {
                Ok(whole) if whole.unsigned_abs() <= MAX_BARE_WHOLE => out.serialize_i64(whole),
                _ => Json::Text(whole).serialize(out),
            },
            Self::Fact(Fact::Count(count)) => Json::Text(count).serialize(out),
            Self::Fact(&Fact::Real(real)) => Json::of(&Entry::fact(real)).serialize(out),
            Self::Fact(&Fact::Flag(flag)) => out.serialize_bool(flag),
            Self::Fact(Fact::Text(text)) => out.serialize_str(text),
            Self::Fact(Fact::Dice(dice)) => list(out, &mut dice.iter().map(|die| Json::Text(die))),
            Self::Fact(Fact::List(facts)) => list(out, &mut facts.iter().map(Json::Fact)),
            Self::Text(text) => out.collect_str(text),
            Self::Double(real) if real.to_f64().is_finite() => out.serialize_f64(real.to_f64()),
            // JSON has no infinity, but a reader turns these digits into one.
            Self::Double(real) => RawValue::from_string(real.to_string())
                .map_err(S::Error::custom)?
                .serialize(out),
        }
    }
}

impl<'a> Json<'a> {
    fn of(entry: &'a Entry) -> Self {
        match &entry.cell {
            Cell::Fact(fact) => Self::Fact(fact),
            _ => Self::Object(Object::Number(entry)),
        }
    }
}

impl Object<'_> {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        match *self {
            Self::Answer(answer) => {
                map.serialize_entry(
                    "question",
                    &Json::Object(Object::Question(&answer.question)),
                )?;
                Object::Row(&answer.values, 0).write(map)?;
                for table in &answer.tables {
                    if let Some(key) = table.layout.name.key {
                        map.serialize_entry(key, &Json::Rows(table))?;
                    }
                }
            }
            Self::Question(Question { fields, .. }) => {
                for (place, field) in fields.iter().enumerate() {
                    // A parameter may share its key with the fact that follows from it.
                    if fields[place + 1..]
                        .iter()
                        .all(|later| later.key != field.key)
                    {
                        map.serialize_entry(field.key, &Json::Fact(&field.fact))?;
                    }
                }
            }
            Self::Row(sheet, row) => {
                for (name, entry) in sheet.layout.columns.iter().zip(sheet.row(row)) {
                    if let Some(key) = name.key {
                        map.serialize_entry(key, &Json::of(entry))?;
                    }
                }
            }
            Self::Number(entry) => {
                let real = entry.real().unwrap_or(Real::ZERO);
                map.serialize_entry("value", &Json::Double(real))?;
                map.serialize_entry("decimal", &Json::Text(&full(real)))?;
                if let Some(chance) = entry.chance() {
                    map.serialize_entry("complement", &Json::Text(&full(chance.complement())))?;
                }
                if let Some(exact) = &entry.exact {
                    map.serialize_entry("exact", &Json::Text(exact))?;
                }
                if let Some(residue) = entry.residue {
                    map.serialize_entry("mod", &Json::Fact(&residue.into()))?;
                }
            }
        }
        Ok(())
    }
}
