//! A published work as its registry describes it.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::text::excerpt;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub struct Work {
    pub doi: String,
    /// The registry's own word, such as `journal-article` or `Preprint`.
    pub kind: String,
    /// The title, then any translations.
    pub titles: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subtitle: Option<String>,
    /// Family names, and the names of organisations.
    pub authors: Vec<String>,
    /// Of issue, of print and of posting online, which can lie far apart.
    pub years: Vec<i32>,
    /// The journal or book, in full and in short.
    pub venues: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub volume: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub issue: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pages: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notices: Vec<Notice>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub full_text_links: Vec<String>,
    #[serde(rename = "abstract", skip_serializing_if = "Option::is_none")]
    pub summary: Option<String>,
}

/// A retraction, correction or other update.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Notice {
    pub kind: String,
    pub doi: String,
}

impl Notice {
    pub fn retracts(&self) -> bool {
        matches!(self.kind.as_str(), "retraction" | "withdrawal" | "removal")
    }
}

/// The fields that [`Work::from_csl`] reads, as Crossref's `select` names them.
pub const CROSSREF_FIELDS: &str = "DOI,type,title,subtitle,original-title,container-title,short-container-title,author,editor,\
    issued,published-print,published-online,posted,volume,issue,page,article-number,updated-by,link,abstract";

impl Work {
    /// Reads a Crossref record or CSL-JSON, in which any field may be missing and a list may be a lone string.
    pub fn from_csl(record: &Value) -> Option<Work> {
        let field = |name: &str| texts(&record[name]);
        let people =
            Some(list(&record["author"])).filter(|authors| !authors.is_empty()).unwrap_or(list(&record["editor"]));
        let name =
            |person: &Value| ["family", "name", "literal", "given"].iter().find_map(|key| texts(&person[key]).pop());
        let year = |name: &&str| texts(&record[name]["date-parts"][0][0]).pop()?.parse().ok();
        let notice = |update: &Value| {
            Some(Notice {
                kind: update["type"].as_str()?.to_lowercase().replace([' ', '-'], "_"),
                doi: update["DOI"].as_str()?.to_lowercase(),
            })
        };
        let work = Work {
            doi: record["DOI"].as_str()?.to_lowercase(),
            kind: field("type").concat(),
            titles: [field("title"), field("original-title")].concat(),
            subtitle: field("subtitle").into_iter().next(),
            authors: people.iter().take(50).filter_map(name).collect(),
            years: ["issued", "published-print", "published-online", "posted"].iter().filter_map(year).collect(),
            venues: [field("container-title"), field("short-container-title")].concat(),
            volume: field("volume").pop(),
            issue: field("issue").pop(),
            pages: field("page").pop().or_else(|| field("article-number").pop()),
            notices: list(&record["updated-by"]).iter().filter_map(notice).collect(),
            full_text_links: list(&record["link"])
                .iter()
                .filter_map(|link| link["URL"].as_str())
                .take(3)
                .map(str::to_owned)
                .collect(),
            summary: field("abstract").pop(),
        };
        Some(work.tidied())
    }

    /// Reads DataCite's `data.attributes`.
    pub fn from_datacite(record: &Value) -> Option<Work> {
        let (subtitles, titles): (Vec<&Value>, _) =
            list(&record["titles"]).iter().partition(|title| title["titleType"] == "Subtitle");
        let name = |creator: &Value| {
            texts(&creator["familyName"])
                .pop()
                .or_else(|| Some(creator["name"].as_str()?.split(',').next()?.to_owned()))
        };
        let work = Work {
            doi: record["doi"].as_str()?.to_lowercase(),
            kind: texts(&record["types"]["resourceTypeGeneral"]).concat(),
            titles: titles.iter().flat_map(|title| texts(&title["title"])).collect(),
            subtitle: subtitles.first().and_then(|title| texts(&title["title"]).pop()),
            authors: list(&record["creators"]).iter().take(50).filter_map(name).collect(),
            years: texts(&record["publicationYear"]).iter().filter_map(|year| year.parse().ok()).collect(),
            venues: [texts(&record["publisher"]), texts(&record["publisher"]["name"])].concat(),
            summary: list(&record["descriptions"])
                .iter()
                .find(|text| text["descriptionType"] == "Abstract")
                .and_then(|text| texts(&text["description"]).pop()),
            ..Work::default()
        };
        Some(work.tidied())
    }

    /// Drops repeats, and takes a title's "RETRACTED:" for the notice that it is.
    fn tidied(mut self) -> Work {
        for title in &mut self.titles {
            let prefixes = ["RETRACTED: ", "RETRACTED ARTICLE: ", "WITHDRAWN: "];
            if let Some(rest) = prefixes.iter().find_map(|prefix| title.strip_prefix(prefix)) {
                *title = rest.to_owned();
                if !self.notices.iter().any(Notice::retracts) {
                    self.notices.push(Notice { kind: "retraction".to_owned(), doi: self.doi.clone() });
                }
            }
        }
        self.notices.sort_by(|a, b| (&a.doi, &a.kind).cmp(&(&b.doi, &b.kind)));
        self.notices.dedup();
        self.titles.dedup();
        self.years.dedup();
        self.venues.dedup();
        self.full_text_links.dedup();
        self
    }

    /// As a reference list would print it.
    pub fn describe(&self) -> String {
        let authors = match self.authors.as_slice() {
            [first, _, _, _, ..] => format!("{first} et al"),
            few => few.join(", "),
        };
        let place = [self.venues.first(), self.volume.as_ref(), self.pages.as_ref()]
            .into_iter()
            .flatten()
            .cloned()
            .collect::<Vec<_>>()
            .join(", ");
        let parts = [
            authors,
            self.years.first().map(i32::to_string).unwrap_or_default(),
            self.titles.first().cloned().unwrap_or_default(),
            place,
        ];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(". ")
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A field's strings or numbers, without markup.
fn texts(value: &Value) -> Vec<String> {
    match value {
        Value::String(text) => Some(plain(text)).into_iter().filter(|text| !text.is_empty()).collect(),
        Value::Number(number) => vec![number.to_string()],
        Value::Array(values) => values.iter().flat_map(texts).collect(),
        _ => Vec::new(),
    }
}

/// Titles hold tags, and sometimes tags that were escaped once or twice.
fn plain(text: &str) -> String {
    let stripped = |text: &str| {
        scraper::Html::parse_fragment(&text.replace("</jats:", " </jats:")).root_element().text().collect::<String>()
    };
    let text = &text[..text.floor_char_boundary(20_000)];
    if text.contains(['<', '&']) {
        excerpt(&stripped(&stripped(&stripped(text))), usize::MAX)
    } else {
        excerpt(text, usize::MAX)
    }
}
