//! Tells claims from signposts, opinion, advice and questions: by rule where a rule is sure, and else by a small
//! linear model for English and by cues for Chinese and Russian.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::features::{Cue, Features, Stem};
use crate::draft::{BlockKind, Draft, is_source_line};
use crate::text::Lang;
use crate::text::quantity::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Claim,
    Doubtful,
    NoClaim,
}

/// The model's scores, in log-odds, from which a sentence is counted and from which it is shown as doubtful.
const COUNTED: f32 = 1.03;
const DOUBTFUL: f32 = -0.7;

#[derive(Default)]
struct Weights {
    words: FxHashMap<Stem, f32>,
    measures: FxHashMap<&'static str, f32>,
}

static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
    let mut weights = Weights::default();
    weights.words.reserve(2048);
    for mut line in include_str!("weights.txt").lines().map(str::split_ascii_whitespace) {
        let Some(weight) = line.next().and_then(|weight| weight.parse().ok()) else { continue };
        for name in line {
            if name.starts_with('<') {
                weights.measures.insert(name, weight)
            } else {
                weights.words.insert(Stem::of(name), weight)
            };
        }
    }
    weights
});

/// A sentence's standing, and the reason for it in a writer's terms.
pub fn classify(draft: &Draft, index: usize) -> (Standing, &'static str) {
    by_rule(draft, index).unwrap_or_else(|features| {
        let lang = if features.text.is_ascii() { Lang::En } else { Lang::of(features.text) };
        let score = if lang == Lang::En { model_score(&features) } else { cue_score(&features, lang) };
        // However many names it has, a sentence that tells the reader what to do is at most doubtful.
        let score = if features.has(Cue::Imperative) { score.min(0.0) } else { score };
        match score {
            COUNTED.. if features.names > 0 => (Standing::Claim, "it states a fact about something named"),
            COUNTED.. if features.has(Cue::Event) => (Standing::Claim, "it reports an event, a cause or a change"),
            COUNTED.. => (Standing::Claim, "it states something that a reader could check"),
            DOUBTFUL.. => (Standing::Doubtful, "it may state something that a reader could check"),
            _ if features.has(Cue::Advice) || features.has(Cue::Imperative) => (Standing::NoClaim, "advice"),
            _ if features.has(Cue::Hedge) => (Standing::NoClaim, "speculation"),
            _ => (Standing::NoClaim, "a general remark, with nothing to check"),
        }
    })
}

/// The verdict of a rule, or else the features for the model.
pub fn by_rule(draft: &Draft, index: usize) -> Result<(Standing, &'static str), Features<'_>> {
    let (sentence, no_claim) = (&draft.sentences[index], |reason| Ok((Standing::NoClaim, reason)));
    let (text, kind) = (draft.sentence_text(sentence), draft.blocks[sentence.block].kind);
    if matches!(kind, BlockKind::Heading(_) | BlockKind::HeaderRow) {
        return no_claim("a heading");
    }
    let figures = draft.figures_in(index).map(|figure| &figure.quantity);
    let is_hard = |figure: &crate::text::quantity::Quantity| {
        !figure.is_date()
            && figure.kind != Kind::Ordinal
            && (!figure.in_words || figure.value > 10.0 || figure.unit.is_some())
    };
    let has_hard_figure = figures.clone().any(is_hard);
    if is_source_line(text) && (!has_hard_figure || !sentence.citations.is_empty()) {
        return no_claim("it only names a source");
    }
    if has_hard_figure {
        return Ok((Standing::Claim, "it gives a figure"));
    }
    let features = Features::of(text);
    let is_lead_in = text.ends_with([':', '：']);
    let is_sentence = text.trim_end_matches(['"', '”', '»', ')', '）']).ends_with(['.', '。', '!', '！', ';', '；']);
    if text.trim_end_matches(['"', '”', '»']).ends_with(['?', '？']) {
        no_claim("a question")
    } else if (features.has(Cue::Research) || features.has(Cue::Attribution))
        && features.words >= 5
        && !is_lead_in
        && !["according to their ", "according to your ", "according to need"]
            .iter()
            .any(|words| features.lower.contains(words))
    {
        Ok((Standing::Claim, "it credits a finding to someone"))
    } else if features.has(Cue::Signpost) {
        no_claim("a signpost")
    } else if features.words < 3 || !is_sentence && features.words < if is_lead_in { 10 } else { 6 } {
        no_claim("a label or a fragment")
    } else if features.has(Cue::Opinion) {
        no_claim("opinion")
    } else if figures.clone().any(|figure| figure.is_date())
        && !is_lead_in
        && !features.has(Cue::Advice)
        && !features.has(Cue::Imperative)
    {
        Ok((Standing::Claim, "it gives a date"))
    } else {
        Err(features)
    }
}

fn model_score(features: &Features<'_>) -> f32 {
    let stems = features.stems();
    let (known, by_words) = stems
        .iter()
        .filter_map(|stem| WEIGHTS.words.get(stem))
        .fold((0, 0.0), |(known, sum), weight| (known + 1, sum + weight));
    let measures = features.measures(stems.len(), stems.len() - known);
    by_words + measures.filter_map(|(name, value)| Some(WEIGHTS.measures.get(name)? * value)).sum::<f32>()
}

/// There are no labelled sentences to learn from in these languages, so the weights are estimates, on the model's scale.
fn cue_score(features: &Features<'_>, lang: Lang) -> f32 {
    let times = |cue: Cue, weight: f32| f32::from(features.count(cue).min(2)) * weight;
    let is_past = lang == Lang::Ru
        && features.lower.split(|c: char| !c.is_alphabetic()).any(|word| {
            word.len() > 8 && ["л", "ла", "ли", "ло", "лся", "лась", "лись"].iter().any(|ending| word.ends_with(ending))
        });
    let shape = [
        (features.words < 7, -0.7),
        (features.words > 12, 0.2),
        (features.words > 22, 0.2),
        (features.text.contains(['(', '（', '“', '「', '«']), 0.3),
        (features.text.ends_with([':', '：']), -1.5),
        (is_past, 0.6),
    ];
    shape.iter().filter(|(has, _)| *has).map(|(_, weight)| weight).sum::<f32>()
        + features.names.min(2) as f32 * 0.45
        + times(Cue::Event, 0.8)
        + times(Cue::Definition, 0.55)
        + times(Cue::Hedge, -0.6)
        + times(Cue::Evaluation, -0.4)
        + times(Cue::Advice, -1.3)
        + times(Cue::Imperative, -1.3)
}
