//! The result of a drill: which planted defects the gate caught.

use serde::Serialize;

use crate::report::Rule;

#[derive(Serialize)]
pub struct Drill {
    pub schema: u32,
    pub seed: u64,
    pub trials: Vec<Trial>,
}

#[derive(Serialize)]
pub struct Trial {
    pub kind: Kind,
    pub path: String,
    pub line: usize,
    pub before: String,
    pub after: String,
    /// The gravest new finding at its place. With none, the defect was missed.
    pub caught_by: Option<Rule>,
    /// The draft would not have passed.
    pub blocked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    ChangedQuoteWord,
    ChangedFigure,
    InventedStatistic,
    RemovedCitation,
    SwappedDois,
    SwappedSource,
}

impl Kind {
    pub const ALL: [Kind; 6] = [
        Self::ChangedQuoteWord,
        Self::ChangedFigure,
        Self::InventedStatistic,
        Self::RemovedCitation,
        Self::SwappedDois,
        Self::SwappedSource,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Kind::ChangedQuoteWord => "changed quote word",
            Kind::ChangedFigure => "changed figure",
            Kind::InventedStatistic => "invented statistic",
            Kind::RemovedCitation => "removed citation",
            Kind::SwappedDois => "swapped DOIs",
            Kind::SwappedSource => "swapped source",
        }
    }
}
