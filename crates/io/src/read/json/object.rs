//! One JSON object, taken for a row of a table whose header is its keys.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::fault::{Fault, FaultKind};
use crate::read::stored::EXACT_DIGITS;
use crate::read::table::{Column, Header};
use crate::wording::quoted;

/// An input may be a list of lines, each a list of numbers.
const MOST_LIST_DEPTH: usize = 2;

/// An object, or what stands where one should.
pub(crate) struct JsonObject {
    /// The line on which it starts.
    pub(crate) line: u64,
    pub(crate) fields: Result<Fields, Fault>,
}

/// Keys, in order, and their values as text. A number keeps its digits, however many they are.
#[derive(Default)]
pub(crate) struct Fields {
    keys: Vec<String>,
    /// `None` for `null`.
    values: Vec<Option<String>>,
}

impl JsonObject {
    pub(crate) fn parse(text: &str, line: u64) -> Self {
        let fields = if text.starts_with('{') {
            serde_json::from_str(text).map(Fields::of).map_err(|error| not_json(&error))
        } else {
            let cause = format!("a row is a JSON object, not {}", quoted(text));
            Err(Fault::new(FaultKind::BadTable, cause))
        };
        Self { line, fields }
    }
}

/// The library's message counts lines from where it was started, so its place is left out.
pub(super) fn not_json(error: &serde_json::Error) -> Fault {
    let message = error.to_string();
    let reason = message.rsplit_once(" at line ").map_or(&*message, |(reason, _)| reason);
    Fault::new(FaultKind::BadTable, format_args!("not JSON Lines or JSON: {reason}"))
}

impl Fields {
    fn of(raw: RawFields<'_>) -> Self {
        let mut fields = Self::default();
        for (key, value) in raw.0 {
            fields.keys.push(key.into_owned());
            fields.values.push(cell_of(value).map(Cow::into_owned));
        }
        fields
    }

    /// Its keys as a header. Objects mostly have the keys of the one before, whose header is `last`.
    pub(crate) fn header<'a>(
        &self,
        wanted: &'static [Column],
        last: &'a mut Option<Header>,
    ) -> &'a Header {
        last.take_if(|header| header.all_headings() != self.keys);
        last.get_or_insert_with(|| Header::new(&self.keys, wanted))
    }

    /// The value in this place among the keys.
    pub(crate) fn take(&mut self, place: usize) -> Option<String> {
        self.values.get_mut(place)?.take()
    }
}

/// A value as the text of a cell. `None` for `null`.
pub(super) fn cell_of(value: &RawValue) -> Option<Cow<'_, str>> {
    (value.get() != "null").then(|| text_of(value, 0))
}

fn text_of(value: &RawValue, depth: usize) -> Cow<'_, str> {
    let json = value.get();
    if json.starts_with('"')
        && let Ok(Text(text)) = serde_json::from_str(json)
    {
        return text;
    }
    if json.starts_with('[')
        && depth < MOST_LIST_DEPTH
        && let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(json)
    {
        let are_lines = items.iter().any(|item| item.get().starts_with(['"', '[']));
        let texts: Vec<_> = items.iter().map(|item| text_of(item, depth + 1)).collect();
        return texts.join(if are_lines && depth == 0 { "\n" } else { " " }).into();
    }
    // A column of whole numbers with a gap in it leaves pandas as `7.0`.
    let whole = json.strip_suffix(".0").filter(|whole| whole.len() <= EXACT_DIGITS);
    whole.unwrap_or(json).into()
}

/// A string that is copied only if it has an escape.
#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

/// The members of an object, in order and with any that repeat, and with their values unparsed.
pub(super) struct RawFields<'a>(pub(super) Vec<(Cow<'a, str>, &'a RawValue)>);

impl<'de> Deserialize<'de> for RawFields<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(RawFields(Vec::new()))
    }
}

impl<'de> Visitor<'de> for RawFields<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((Text(key), value)) = map.next_entry()? {
            self.0.push((key, value));
        }
        Ok(self)
    }
}
