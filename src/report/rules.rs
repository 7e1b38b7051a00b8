//! The one table of rules. Their explanations are `docs/rules.md`, which `explain` and SARIF both draw on.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Blocks the draft.
    Error,
    /// Makes the verdict `incomplete`.
    Unverified,
    Warning,
    Note,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Unverified => "unverified",
            Severity::Warning => "warning",
            Severity::Note => "note",
        }
    }

    pub fn blocks(self) -> bool {
        self <= Severity::Unverified
    }
}

macro_rules! rules {
    ($($name:ident $id:literal $severity:ident)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize, JsonSchema)]
        pub enum Rule {
            $(#[serde(rename = $id)] $name,)*
        }

        impl Rule {
            pub const ALL: &[Rule] = &[$(Rule::$name),*];

            pub fn id(self) -> &'static str {
                match self { $(Rule::$name => $id,)* }
            }

            /// Its severity unless the config says otherwise.
            pub fn severity(self) -> Severity {
                match self { $(Rule::$name => Severity::$severity,)* }
            }
        }
    };
}

rules! {
    QuoteNotFound        "quote-not-found"        Error
    QuoteWrongSource     "quote-wrong-source"     Error
    QuoteMisleading      "quote-misleading"       Error
    QuoteNoSource        "quote-no-source"        Error
    QuoteTranslated      "quote-translated"       Unverified
    QuoteUnmatched       "quote-unmatched"        Warning
    QuotePunctuation     "quote-punctuation"      Warning
    ExcerptNotFound      "excerpt-not-found"      Error
    NumberNotFound       "number-not-found"       Error
    NumberMismatch       "number-mismatch"        Error
    FactExpired          "fact-expired"           Error
    UncheckedBlock       "unchecked-block"        Warning
    CoverageLow          "coverage-low"           Error
    CitationDangling     "citation-dangling"      Error
    ClaimUncited         "claim-uncited"          Warning
    CitationUnrelated    "citation-unrelated"     Warning
    ReferenceConflict    "reference-conflict"     Warning
    ClaimDoubtful        "claim-doubtful"         Note
    ReferenceUnused      "reference-unused"       Note
    SourceMissing        "source-missing"         Error
    SourceOutsideProject "source-outside-project" Error
    SourceUnavailable    "source-unavailable"     Unverified
    DoiNotFound          "doi-not-found"          Error
    DoiMismatch          "doi-mismatch"           Error
    DoiRetracted         "doi-retracted"          Error
    DoiUnverified        "doi-unverified"         Unverified
    ReferenceNotFound    "reference-not-found"    Unverified
    DoiDetail            "doi-detail"             Warning
    DoiUpdated           "doi-updated"            Warning
    LinkDead             "link-dead"              Error
    LinkMismatch         "link-mismatch"          Error
    LinkUnchecked        "link-unchecked"         Unverified
    LinkUnverified       "link-unverified"        Warning
    LinkFragmentMissing  "link-fragment-missing"  Warning
    SourceDrifted        "source-drifted"         Warning
    TierTooLow           "tier-too-low"           Error
    TierUnclassified     "tier-unclassified"      Warning
    BannedPhrase         "banned-phrase"          Error
    GlossarySpelling     "glossary-spelling"      Error
    RefusalCandidate     "refusal-candidate"      Note
    ParityCitation       "parity-citation"        Error
    ParityFigure         "parity-figure"          Error
    ParityClaim          "parity-claim"           Error
    ParityStructure      "parity-structure"       Warning
    CriticHardFail       "critic-hard-fail"       Error
    CriticLowScore       "critic-low-score"       Error
    CriticIncomplete     "critic-incomplete"      Unverified
    CriticRemark         "critic-remark"          Note
    CriticUnfounded      "critic-unfounded"       Note
    CheckerMissing       "checker-missing"        Unverified
    SignoffMissing       "signoff-missing"        Unverified
    OverrideLapsed       "override-lapsed"        Warning
}

impl Rule {
    pub fn named(id: &str) -> Option<Rule> {
        Rule::ALL.iter().copied().find(|rule| rule.id() == id)
    }

    /// In Markdown: a summary, a line of facts, and the rest.
    pub fn explanation(self) -> &'static str {
        let section = include_str!("../../docs/rules.md")
            .split("\n##")
            .find_map(|section| section.strip_prefix("# ")?.strip_prefix(self.id()));
        section.unwrap_or("").trim()
    }

    pub fn summary(self) -> &'static str {
        self.explanation().lines().next().unwrap_or("")
    }
}

impl std::fmt::Display for Rule {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.id())
    }
}
