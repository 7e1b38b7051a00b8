//! Reads a registry's rows from TOML, JSON or CSV, each with its line.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::config::{files, line_at, parse_toml};
use crate::text::Span;

pub struct Row {
    pub id: String,
    pub value: String,
    pub about: Vec<String>,
    pub expires: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    id: Field,
    value: Option<Field>,
    about: Field,
    /// For the people who keep the registry.
    #[serde(rename = "source")]
    _source: Option<String>,
    expires: Option<Field>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected text, a number, a date or a list of texts")]
enum Field {
    Text(String),
    Number(f64),
    List(Vec<String>),
    Date(toml::value::Datetime),
}

impl Field {
    fn texts(self) -> Vec<String> {
        match self {
            Field::Text(text) => vec![text],
            Field::Number(number) => vec![number.to_string()],
            Field::List(texts) => texts,
            Field::Date(date) => vec![date.to_string()],
        }
    }
}

impl From<Entry> for Row {
    fn from(entry: Entry) -> Row {
        let text = |field: Option<Field>| field.map(|field| field.texts().join("; ")).unwrap_or_default();
        Row {
            id: text(Some(entry.id)),
            value: text(entry.value),
            about: entry.about.texts(),
            expires: text(entry.expires),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Registry<T> {
    #[serde(default = "Vec::new", alias = "facts")]
    fact: Vec<T>,
}

pub fn read(path: &Path) -> Result<Vec<(usize, Row)>> {
    let text = files::read_text(path)?;
    // Rows come in order, so each line is counted on from the last.
    let (mut line, mut counted_to) = (1, 0);
    let mut line_of = |offset: usize| {
        line += line_at(&text[counted_to..], offset - counted_to) - 1;
        counted_to = offset;
        line
    };
    match files::extension(path).as_str() {
        "toml" => {
            let entries = parse_toml::<Registry<toml::Spanned<Entry>>>(&text)?.fact;
            Ok(entries.into_iter().map(|entry| (line_of(entry.span().start), entry.into_inner().into())).collect())
        }
        "json" => {
            let entries: Vec<&RawValue> = if text.trim_start().starts_with('[') {
                serde_json::from_str(&text)?
            } else {
                serde_json::from_str::<Registry<_>>(&text)?.fact
            };
            let row = |raw: &RawValue| {
                let line = line_of(Span::locate(raw.get(), &text).start);
                let entry = serde_json::from_str(raw.get())
                    .and_then(serde_json::from_value::<Entry>)
                    .with_context(|| format!("line {line}"))?;
                Ok((line, entry.into()))
            };
            entries.into_iter().map(row).collect()
        }
        "csv" | "tsv" => from_spreadsheet(&text.replace("\r\n", "\n").replace('\r', "\n")),
        _ => bail!("a fact registry is a .toml, .json or .csv file"),
    }
}

/// The header is the first row that names `id` and `about`, and its separator is the file's.
fn from_spreadsheet(text: &str) -> Result<Vec<(usize, Row)>> {
    for separator in *b",;\t|" {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .trim(csv::Trim::All)
            .from_reader(text.as_bytes());
        let mut records = reader.records();
        let names = |record: &csv::StringRecord| record.iter().map(str::to_lowercase).collect::<Vec<_>>();
        let is_about = |name: &str| name.split([' ', '_', '-', '(']).next() == Some("about");
        let is_header =
            |names: &Vec<String>| names.iter().any(|name| name == "id") && names.iter().any(|name| is_about(name));
        let Some(header) = records.by_ref().take(50).flatten().map(|record| names(&record)).find(is_header) else {
            continue;
        };
        let mut rows = Vec::new();
        for record in records {
            let record = record?;
            let line = record.position().map_or(0, |position| {
                position.line() as usize
                    + text[position.byte() as usize..].bytes().take_while(|&byte| byte == b'\n').count()
            });
            let cells = || header.iter().zip(&record);
            let cell = |wanted: &str| cells().find(|(name, _)| *name == wanted).map_or("", |(_, cell)| cell).to_owned();
            ensure!(
                record.iter().skip(header.len()).all(str::is_empty),
                "line {line}: more cells than the header has; put a cell that holds `{}` in quotation marks",
                char::from(separator)
            );
            if record.iter().any(|cell| !cell.is_empty()) && names(&record) != header {
                let about = cells().filter(|(name, _)| is_about(name)).map(|(_, cell)| cell.to_owned()).collect();
                rows.push((line, Row { id: cell("id"), value: cell("value"), about, expires: cell("expires") }));
            }
        }
        let misspelt = header.iter().find_map(|name| {
            ["value", "expires"]
                .into_iter()
                .find(|known| (1..=2).contains(&strsim::levenshtein(name, known)))
                .map(|known| (name, known))
        });
        if let Some((name, known)) = misspelt {
            bail!("the column `{name}` should be `{known}`");
        }
        return Ok(rows);
    }
    bail!("no header row names the columns `id`, `value` and `about`")
}
