//! Lists of dice in brackets: JSON, and the same as Java, C++ and Python write it.

use oddsmith_core::Die;

use crate::{
    Error, ErrorKind, Roll,
    expression::Expression,
    limits::{MAX_DICE, MAX_TEXT_BYTES},
    scanner::{Scanner, is_space},
    text::{Cell, before_remark, lines},
};

/// The keys under which a record may hold its die.
const FACE_KEYS: [&str; 4] = ["faces", "sides", "values", "notation"];

pub(crate) const FACE_OR_COUNT: &str =
    "this may be a face or a number of faces; write d6, or list the faces in brackets";

/// A die as it was read, with its name if it has one.
pub(crate) type Entry = (Option<String>, Expression);

/// Reads one argument or one line as dice: a list in brackets, or one or more dice side by side.
///
/// ```
/// use oddsmith_notation::dice;
///
/// assert_eq!(dice("dice = [[1,2],[3,4]]")?, dice("d2, d2+2")?);
/// assert_eq!(dice("[1,2]")?.len(), 1);
/// # Ok::<(), oddsmith_notation::Error>(())
/// ```
///
/// # Errors
///
/// As [`die`](crate::die). The limits hold for all the dice together.
pub fn dice(text: &str) -> Result<Vec<Die>, Error> {
    from_json(text).map_or_else(|| Roll::dice(rolls(text)?), Ok)
}

/// The quick way with a judge's form, which a batch may have by the million: JSON lists of faces.
pub(crate) fn from_json(text: &str) -> Option<Vec<Die>> {
    MAX_TEXT_BYTES.check(text.len() as f64).ok()?;
    let lists: Vec<Vec<i64>> = serde_json::from_str(text).ok()?;
    MAX_DICE.check(lists.len() as f64).ok()?;
    let dice = lists.into_iter().map(|faces| Die::from_faces(faces).ok());
    dice.collect::<Option<Vec<_>>>()
        .filter(|dice| !dice.is_empty())
}

/// Reads the same as [`dice`], but keeps their names and makes no die yet, so a roll may be endless.
///
/// ```
/// let rolls = oddsmith_notation::rolls("Sword: 2d6, d10!")?;
/// assert_eq!((rolls[0].name(), rolls[1].is_endless()), (Some("Sword"), true));
/// # Ok::<(), oddsmith_notation::Error>(())
/// ```
///
/// # Errors
///
/// If the text is no list of dice, or is past a [limit](crate::limits).
pub fn rolls(text: &str) -> Result<Vec<Roll>, Error> {
    MAX_TEXT_BYTES.check(text.len() as f64)?;
    Ok(Roll::all(text, Scanner::read(text, entries)?))
}

/// Reads a list, or dice side by side.
pub(crate) fn entries(scanner: &mut Scanner<'_>) -> Result<Vec<Entry>, Error> {
    match list_start(scanner.rest()) {
        Some(start) => scanner.document(scanner.at + start),
        None => scanner.side_by_side(),
    }
}

/// Where a list of dice opens on the first line of `text`, after any declaration.
pub(crate) fn list_start(text: &str) -> Option<usize> {
    let line = &text[lines(text).next()?];
    // A declaration has only a few brackets, as in `int[][] dice = new int[][] {`.
    line.match_indices(['[', '{'])
        .take(8)
        .map(|(start, _)| start)
        .find(|&start| {
            let before = line[..start].trim_matches(is_space);
            let last_word = before.rsplit(|letter: char| !letter.is_alphabetic()).next();
            let is_notation =
                matches!(last_word, Some("d" | "D")) || before.ends_with(['+', '-', ',']);
            let mut scanner = Scanner::new(text);
            scanner.at = start;
            let is_alone = before.is_empty() || before.ends_with('=');
            !is_notation
                && !before.contains(['{', '"'])
                && (scanner.opens_list(is_alone) || is_alone && scanner.eat("[]"))
        })
}

impl Scanner<'_> {
    /// Whether a list of dice opens here, not the faces of one. Unless the bracket `is_alone` on its
    /// line or in its statement, only a second bracket says so.
    fn opens_list(mut self, is_alone: bool) -> bool {
        let is_brace = self.take('{');
        if !is_brace && !self.take('[') {
            return false;
        }
        self.skip_comments();
        match self.peek() {
            Some('[' | '{') => true,
            _ if self.eat("vec![") || self.eat("newint[") => true,
            _ if !is_alone => false,
            _ if is_brace => self.key().is_some(),
            Some('(') => true,
            // `[d6, d8]`, since faces in square brackets are plain numbers.
            _ => {
                self.take_while(|letter| !"[]d".contains(letter));
                self.take('d')
            }
        }
    }

    /// Reads the list that opens at `start`, and what may close a statement.
    pub(crate) fn document(&mut self, start: usize) -> Result<Vec<Entry>, Error> {
        self.at = start;
        let mut dice = Vec::new();
        self.collection(&mut dice)?;
        self.skip_comments();
        self.take_while(|letter| matches!(letter, ';' | ',' | ')' | '`') || is_space(letter));
        self.skip_comments();
        if dice.is_empty() {
            return Err(Error::new(
                ErrorKind::Invalid,
                "this list has no dice; write them as [[1,2],[3,4]]",
            )
            .at(start));
        }
        Ok(dice)
    }

    fn side_by_side(&mut self) -> Result<Vec<Entry>, Error> {
        // `2,4,9` is one die.
        let mut faces = *self;
        faces.name();
        let is_notation = |own: char| "[{".contains(own) || (own.is_alphabetic() && own != 'e');
        if !before_remark(faces.rest()).contains(is_notation) {
            return Ok(vec![self.named_die()?]);
        }
        let (mut dice, mut may_be_named) = (Vec::new(), true);
        while self.next().is_some() {
            let has_name = may_be_named && {
                let mut outside = Cell::whole(self.rest()).outside();
                let mark = outside.find(|&(_, own)| ",;:".contains(own));
                matches!(mark, Some((at, ':')) if before_remark(&self.rest()[..=at]).len() > at)
            };
            let name = has_name.then(|| self.name()).flatten();
            dice.push((name, self.sum()?));
            let is_spaced = self.since(0).ends_with(is_space);
            may_be_named = self.eat(",") || self.eat(";");
            if !is_spaced && !may_be_named && self.next().is_some() {
                return Err(self.expected("`+`, `-` or the end of the die"));
            }
        }
        Ok(dice)
    }

    /// Reads a list of dice, or an object of names and dice.
    fn collection(&mut self, dice: &mut Vec<Entry>) -> Result<(), Error> {
        let beside = "this is a list of dice, and what stands beside it may be dice or not; \
            keep only the list";
        let (mut members, mut named_list) = (0, None);
        self.items(|scanner| {
            let name = scanner.key();
            scanner.skip_comments();
            members += 1;
            // As in {"dice": [[1, 2], [3, 4]]}.
            let is_wrapper = (name.is_some() || scanner.peek() == Some('{'))
                && scanner.opens_list(true)
                && !scanner.opens_record();
            if is_wrapper && name.is_some() {
                named_list.get_or_insert(scanner.at);
            }
            if let Some(start) = named_list.filter(|_| members > 1) {
                return Err(Error::ambiguous(start, beside));
            }
            if is_wrapper {
                return scanner.collection(dice);
            }
            dice.push(if scanner.opens_record() {
                let (own_name, die) = scanner.record()?;
                (name.or(own_name), die)
            } else if name.is_some() {
                (name, scanner.named_member()?)
            } else {
                (name, scanner.member()?)
            });
            Ok(())
        })
    }

    fn opens_record(mut self) -> bool {
        let is_key = |key: String| {
            key.eq_ignore_ascii_case("name") || FACE_KEYS.contains(&&*key.to_lowercase())
        };
        self.take('{') && self.key().is_some_and(is_key)
    }

    /// Reads `{"name": "Red", "faces": [1, 2]}`.
    fn record(&mut self) -> Result<Entry, Error> {
        let start = self.at;
        let (mut name, mut die) = (None, None);
        let form =
            r#"a die in braces has a name and faces, as in {"name": "Red", "faces": [1, 2]}"#;
        self.items(|scanner| {
            let start = scanner.at;
            match scanner.key() {
                Some(key) if name.is_none() && key.eq_ignore_ascii_case("name") => {
                    name = Some(
                        scanner
                            .string()
                            .ok_or_else(|| scanner.expected("a name in quotes"))?,
                    );
                }
                Some(key) if die.is_none() && FACE_KEYS.contains(&&*key.to_lowercase()) => {
                    die = Some(scanner.named_member()?);
                }
                _ => return Err(Error::syntax(start, form)),
            }
            Ok(())
        })?;
        Ok((name, die.ok_or_else(|| Error::syntax(start, form))?))
    }

    /// Reads the die that follows a key, where a bare number may count its faces.
    fn named_member(&mut self) -> Result<Expression, Error> {
        let start = self.start();
        let die = self.member()?;
        if die.is_constant() && !self.since(start).contains(['[', '{', 'd', 'D']) {
            return Err(Error::ambiguous(start, FACE_OR_COUNT));
        }
        Ok(die)
    }

    /// Reads one die of a list.
    fn member(&mut self) -> Result<Expression, Error> {
        let _ = self.eat("vec!") || self.eat("newint[]");
        let start = self.start();
        if self.string().is_some() {
            return self.part(start + 1..self.at - 1, Self::lone_die);
        }
        let mut tuple = *self;
        if tuple.take('(') && tuple.face().is_ok() && tuple.eat(",") {
            let mut faces = Vec::new();
            self.count_die()?;
            self.items(|scanner| scanner.face().map(|face| faces.push(face)))?;
            return Expression::faces(start, Die::from_faces(faces));
        }
        let mut die = self.sum()?;
        // Faces in a list may be laid out over many lines, which would make a poor name.
        if die.is_made() && self.since(start).starts_with(['[', '{']) {
            die.typed = None;
        }
        Ok(die)
    }

    /// Reads the items between the bracket that follows and its partner.
    fn items(&mut self, mut item: impl FnMut(&mut Self) -> Result<(), Error>) -> Result<(), Error> {
        let close = match self.peek() {
            Some('[') => ']',
            Some('{') => '}',
            _ => ')',
        };
        self.bump();
        self.nested(|scanner| {
            loop {
                scanner.skip_comments();
                if scanner.take(close) {
                    return Ok(());
                }
                item(scanner)?;
                scanner.skip_comments();
                if !scanner.take(',') && !matches!(scanner.peek(), Some('[' | ']' | '}' | ')')) {
                    return Err(scanner.expected(&format!("`,` or `{close}`")));
                }
            }
        })
    }

    /// Takes `"name":` or `name:`.
    fn key(&mut self) -> Option<String> {
        let start = self.start();
        let name = self.string().or_else(|| {
            let word = self.take_while(|letter| letter.is_alphanumeric() || letter == '_');
            let is_die = word
                .strip_prefix(['d', 'D'])
                .is_some_and(|rest| rest.starts_with(char::is_numeric));
            (word.starts_with(char::is_alphabetic) && !is_die).then(|| word.to_owned())
        });
        let name = name.filter(|_| self.eat(":"));
        if name.is_none() {
            self.at = start;
        }
        name
    }

    /// Takes a string as JSON writes it, or one in single quotes.
    fn string(&mut self) -> Option<String> {
        self.next();
        if let Some((string, _)) = self
            .rest()
            .strip_prefix('\'')
            .and_then(|rest| rest.split_once('\''))
        {
            self.at += string.len() + 2;
            return Some(string.to_owned());
        }
        self.rest().starts_with('"').then_some(())?;
        let mut strings = serde_json::Deserializer::from_str(self.rest()).into_iter::<String>();
        let string = strings.next()?.ok()?;
        self.at += strings.byte_offset();
        Some(string)
    }

    fn skip_comments(&mut self) {
        while self.next().is_some() && ["//", "#"].iter().any(|mark| self.rest().starts_with(mark))
        {
            self.take_while(|letter| letter != '\n' && letter != '\r');
        }
    }
}
