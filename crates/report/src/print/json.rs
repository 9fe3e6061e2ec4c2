//! One JSON object a line, written straight out so that a long table is never held as text.

use std::io::{self, Write};

use crate::{
    Answer, Fact,
    answer::{Item, Number},
};

pub(super) fn print(answer: &Answer, out: &mut impl Write) -> io::Result<()> {
    out.write_all(b"{\"question\":")?;
    let question = answer.question.fields.iter();
    object(
        question.map(|field| (field.key, Item::from(&field.fact))),
        out,
    )?;
    for (key, value) in answer.values().keyed(0) {
        out.write_all(b",")?;
        member(key, value, out)?;
    }
    for table in answer.tables() {
        if let Some(key) = table.layout.name.key {
            out.write_all(b",")?;
            string(key, out)?;
            out.write_all(b":")?;
            list(
                *b"[]",
                0..table.row_count(),
                |row, out| object(table.keyed(row), out),
                out,
            )?;
        }
    }
    out.write_all(b"}\n")
}

fn list<T, W: Write>(
    [open, close]: [u8; 2],
    entries: impl IntoIterator<Item = T>,
    write: impl Fn(T, &mut W) -> io::Result<()>,
    out: &mut W,
) -> io::Result<()> {
    out.write_all(&[open])?;
    for (index, entry) in entries.into_iter().enumerate() {
        if index > 0 {
            out.write_all(b",")?;
        }
        write(entry, out)?;
    }
    out.write_all(&[close])
}

fn object<'a>(
    members: impl Iterator<Item = (&'static str, Item<'a>)>,
    out: &mut impl Write,
) -> io::Result<()> {
    list(
        *b"{}",
        members,
        |(key, value), out| member(key, value, out),
        out,
    )
}

fn member(key: &str, value: Item<'_>, out: &mut impl Write) -> io::Result<()> {
    string(key, out)?;
    out.write_all(b":")?;
    item(value, out)
}

fn item<W: Write>(value: Item<'_>, out: &mut W) -> io::Result<()> {
    match value {
        Item::Number(value) => number(value, out),
        Item::Fact(Fact::Text(text)) => string(text, out),
        Item::Fact(fact @ (Fact::Count(_) | Fact::Die(_))) => write!(out, "\"{fact}\""),
        Item::Fact(Fact::Dice(dice)) => list(
            *b"[]",
            dice.iter(),
            |die, out| write!(out, "\"{die}\""),
            out,
        ),
        Item::Fact(Fact::List(facts)) => {
            list(*b"[]", facts, |fact, out| item(fact.into(), out), out)
        }
        Item::Fact(fact) => write!(out, "{fact}"),
    }
}

fn string(text: &str, out: &mut impl Write) -> io::Result<()> {
    Ok(serde_json::to_writer(out, text)?)
}

fn number(number: Number<'_>, out: &mut impl Write) -> io::Result<()> {
    out.write_all(b"{\"value\":")?;
    let double = number.real.to_f64();
    if double.is_finite() {
        serde_json::to_writer(&mut *out, &double)?;
    } else {
        // JSON has no infinity, but a reader turns these digits into one.
        write!(out, "{}", number.real)?;
    }
    write!(out, ",\"decimal\":\"{}\"", number.real)?;
    if let Some(chance) = number.chance {
        write!(out, ",\"complement\":\"{}\"", chance.complement())?;
    }
    if let Some(exact) = number.exact {
        write!(out, ",\"exact\":\"{exact}\"")?;
    }
    if let Some(residue) = number.residue {
        write!(out, ",\"mod\":{residue}")?;
    }
    out.write_all(b"}")
}
