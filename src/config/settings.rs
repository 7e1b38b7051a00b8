//! `factdesk.toml`. The comments on these types are the descriptions in its JSON Schema.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use clap::ValueEnum;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The settings of a factdesk project. Paths are relative to this file.
#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// Fact registries, as TOML, JSON or CSV. By default, whichever of facts.toml, facts.csv and facts.json exist.
    pub facts: Option<Vec<PathBuf>>,
    /// BibTeX and CSL-JSON files that every draft may cite.
    pub bibliography: Vec<PathBuf>,
    /// Where the texts and records of sources are kept.
    pub cache_dir: PathBuf,
    /// The file of overrides and sign-offs.
    pub overrides: PathBuf,
    /// Folders that hold sources and no drafts: a name at any depth, or a path from the root.
    pub source_folders: Vec<String>,
    /// Refuse every local source that lies outside the source folders.
    pub confine_sources: bool,
    /// The checkers without whose report no draft passes.
    pub required: Vec<Checker>,
    /// No draft passes without an editor's sign-off on its exact text.
    pub require_signoff: bool,
    pub coverage: Coverage,
    pub links: Links,
    pub tiers: Tiers,
    pub house: House,
    pub critic: Critic,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            facts: None,
            bibliography: Vec::new(),
            cache_dir: "source-cache".into(),
            overrides: "overrides.jsonl".into(),
            source_folders: vec!["sources".to_owned()],
            confine_sources: false,
            required: Checker::STANDARD.to_vec(),
            require_signoff: false,
            coverage: Coverage::default(),
            links: Links::default(),
            tiers: Tiers::default(),
            house: House::default(),
            critic: Critic::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize, JsonSchema, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Checker {
    Quotes,
    Numbers,
    Coverage,
    Doi,
    Links,
    Tiers,
    House,
    Parity,
    Critic,
}

impl Checker {
    /// What `check` runs on every draft. It adds `Parity` for a translation.
    pub const STANDARD: [Checker; 7] =
        [Self::Quotes, Self::Numbers, Self::Coverage, Self::Doi, Self::Links, Self::Tiers, Self::House];

    pub fn reads_sources(self) -> bool {
        matches!(self, Self::Quotes | Self::Numbers | Self::Coverage)
    }

    pub(crate) fn any_reads_sources(checkers: &[Checker]) -> bool {
        checkers.iter().any(|checker| checker.reads_sources())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, JsonSchema, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Tier {
    PeerReviewed,
    Preprint,
    Standards,
    Government,
    Institutional,
    Industry,
    News,
    Other,
}

macro_rules! display_as_value {
    ($($name:ty),*) => {$(
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.to_possible_value().map_or(Ok(()), |value| f.pad(value.get_name()))
            }
        }
    )*};
}
display_as_value!(Checker, Tier);

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Coverage {
    /// The least share of a draft's claims that must be covered.
    pub min: Share,
    /// Count doubtful sentences as claims.
    pub strict: bool,
}

impl Default for Coverage {
    fn default() -> Self {
        Self { min: Share(0.95), strict: false }
    }
}

/// A number from 0 to 1.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(try_from = "f64")]
pub struct Share(pub f64);

impl TryFrom<f64> for Share {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        (0.0..=1.0)
            .contains(&value)
            .then_some(Share(value))
            .ok_or(format!("{value} is not between 0 and 1; write 95% as 0.95"))
    }
}

#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Links {
    /// A link whose server would not answer makes the verdict `incomplete`, instead of giving a warning.
    pub unverified_blocks: bool,
}

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Tiers {
    /// Domains or DOI prefixes and their tiers. These come before the built-in registry.
    pub sources: BTreeMap<String, Tier>,
    /// How `tier-too-low` is reported.
    pub too_low: Level,
    /// How `tier-unclassified` is reported.
    pub unclassified: Level,
}

impl Default for Tiers {
    fn default() -> Self {
        Self { sources: BTreeMap::new(), too_low: Level::Error, unclassified: Level::Warning }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Error,
    Warning,
    Off,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct House {
    /// Phrases that may not be written, in any letter case. A final `*` stands for any ending.
    pub banned: Vec<String>,
    /// Each right spelling, with its wrong ones. One with capitals is also wrong in any other case.
    pub glossary: BTreeMap<String, Vec<String>>,
    /// More phrases for the refusal list, which never blocks.
    pub refusals: Vec<String>,
}

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Critic {
    /// No draft passes without a critic's report.
    pub required: bool,
    /// A rubric to use instead of the built-in one.
    pub rubric: Option<PathBuf>,
    /// The least mean of the dimensions' scores.
    pub min_mean: f64,
    /// The least score on any one dimension.
    pub min_score: u8,
    /// How many hard fails a draft may have.
    pub max_hard_fails: usize,
}

impl Default for Critic {
    fn default() -> Self {
        Self { required: false, rubric: None, min_mean: 4.0, min_score: 3, max_hard_fails: 0 }
    }
}
