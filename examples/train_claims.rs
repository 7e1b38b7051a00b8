//! Trains the claim model: `cargo run --release --example train_claims -- SENTENCES.jsonl > src/checks/coverage/weights.txt`
//!
//! Each line of the input is `{"split": "train", "sentences": [{"text": "…", "claim": true}, …]}`. Other splits are never
//! read. Cross-validated figures for choosing the two thresholds go to standard error.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use serde::Deserialize;

#[derive(Deserialize)]
struct Answer {
    split: String,
    sentences: Vec<Labelled>,
}

#[derive(Deserialize)]
struct Labelled {
    text: String,
    claim: bool,
}

struct Example {
    /// Sentences of one answer share a topic, so they share a fold.
    fold: usize,
    claim: bool,
    /// A rule's verdict on whether it is a claim, or else the model's features with their values.
    seen: Result<bool, Vec<(String, f64)>>,
}

const FOLDS: usize = 5;
/// A word must stand in this many answers, which keeps out those of one topic.
const FEWEST_ANSWERS: usize = 3;
/// The L2 penalties. Words are many and each is seen seldom, so they are held back harder.
const WORD_PENALTY: f64 = 5.0;
const SHAPE_PENALTY: f64 = 1.0;

/// The data is chat answers. What a chatbot says to its user is not learned, since articles use these stems otherwise.
const CHAT_FILLER: [&str; 18] = [
    "bing", "hello", "questi", "answer", "hope", "helpfu", "search", "result", "web", "thank", "thanks", "query",
    "curios", "asking", "please", "welcom", "glad", "sorry",
];

type Weights = BTreeMap<String, f64>;

fn main() -> Result<()> {
    let path = std::env::args().nth(1).context("name the file of labelled sentences")?;
    let mut answers: Vec<Answer> =
        std::fs::read_to_string(&path)?.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    answers.retain(|answer| answer.split == "train");
    let mut answers_with = BTreeMap::<String, usize>::new();
    for answer in &answers {
        let seen =
            answer.sentences.iter().filter_map(|sentence| factdesk::claim_features(&sentence.text, |_| false).err());
        let stems: BTreeSet<String> = seen.flat_map(|(stems, _)| stems).collect();
        stems.into_iter().for_each(|stem| *answers_with.entry(stem).or_default() += 1);
    }
    let example = |fold: usize, sentence: &Labelled| {
        // A sentence's own answer is not counted, so that its words look as rare as a new text's would.
        let seen = factdesk::claim_features(&sentence.text, |stem| answers_with[stem] <= FEWEST_ANSWERS).map_err(
            |(stems, measures)| {
                let words = stems
                    .into_iter()
                    .filter(|stem| answers_with[stem] >= FEWEST_ANSWERS)
                    .map(|stem| (f64::from(!CHAT_FILLER.contains(&stem.as_str())), stem));
                words
                    .map(|(value, stem)| (stem, value))
                    .chain(measures.into_iter().map(|(name, value)| (name.to_owned(), value.into())))
                    .collect()
            },
        );
        Example { fold, claim: sentence.claim, seen }
    };
    let sentences = answers
        .iter()
        .enumerate()
        .flat_map(|(index, answer)| answer.sentences.iter().map(move |sentence| (index % FOLDS, sentence)));
    let examples: Vec<Example> = sentences.map(|(fold, sentence)| example(fold, sentence)).collect();
    cross_validate(&examples);
    print(train(examples.iter()));
    Ok(())
}

fn print(weights: Weights) {
    println!(
        "# The claim model, written by examples/train_claims.rs. Each line is a weight in log-odds and the features that have"
    );
    println!(
        "# it: a sentence's shape in angle brackets, or a word's first six letters. A word that is not listed counts as rare."
    );
    println!(
        "# Learned from the train split of the Claimify data set (Metropolitansky and Larson 2025, CDLA-Permissive-2.0)."
    );
    let mut by_weight = BTreeMap::<i32, Vec<String>>::new();
    weights
        .into_iter()
        .for_each(|(name, weight)| by_weight.entry((weight * 50.0).round() as i32).or_default().push(name));
    for (weight, names) in by_weight.into_iter().rev() {
        names.chunks(16).for_each(|names| println!("{:+.2} {}", f64::from(weight) / 50.0, names.join(" ")));
    }
}

/// Logistic regression, by gradient descent with a step size for each feature.
fn train<'a>(examples: impl Iterator<Item = &'a Example>) -> Weights {
    let mut positions = BTreeMap::<&str, usize>::new();
    let mut position = |name: &'a str| {
        let next = positions.len();
        *positions.entry(name).or_insert(next)
    };
    let row = |example: &'a Example| {
        Some((
            example.seen.as_ref().err()?.iter().map(|(name, value)| (position(name), *value)).collect(),
            f64::from(example.claim),
        ))
    };
    let rows: Vec<(Vec<(usize, f64)>, f64)> = examples.filter_map(row).collect();
    let (mut weights, mut squares, mut penalties) =
        (vec![0.0; positions.len()], vec![1e-6; positions.len()], vec![WORD_PENALTY; positions.len()]);
    positions.iter().filter(|(name, _)| name.starts_with('<')).for_each(|(_, &at)| penalties[at] = SHAPE_PENALTY);
    for _ in 0..800 {
        let mut gradient: Vec<f64> = weights.iter().zip(&penalties).map(|(weight, penalty)| weight * penalty).collect();
        for (features, label) in &rows {
            let error =
                1.0 / (1.0 + (-features.iter().map(|&(at, value)| weights[at] * value).sum::<f64>()).exp()) - label;
            features.iter().for_each(|&(at, value)| gradient[at] += error * value);
        }
        for ((weight, square), slope) in weights.iter_mut().zip(&mut squares).zip(gradient) {
            *square += slope * slope;
            *weight -= 0.3 * slope / f64::sqrt(*square);
        }
    }
    positions.into_iter().map(|(name, at)| (name.to_owned(), weights[at])).collect()
}

fn cross_validate(examples: &[Example]) {
    let mut scored: Vec<(f64, bool)> = Vec::new();
    for fold in 0..FOLDS {
        let weights = train(examples.iter().filter(|example| example.fold != fold));
        let score = |example: &Example| match &example.seen {
            Ok(true) => f64::INFINITY,
            Ok(false) => f64::NEG_INFINITY,
            Err(features) => features.iter().filter_map(|(name, value)| Some(weights.get(name)? * value)).sum(),
        };
        scored.extend(
            examples.iter().filter(|example| example.fold == fold).map(|example| (score(example), example.claim)),
        );
    }
    let claims = scored.iter().filter(|(_, claim)| *claim).count() as f64;
    for threshold in (-9..=12).map(|step| f64::from(step) / 10.0) {
        let taken: Vec<bool> =
            scored.iter().filter(|(score, _)| *score >= threshold).map(|&(_, claim)| claim).collect();
        let right = taken.iter().filter(|&&claim| claim).count() as f64;
        eprintln!("from {threshold:4.1}: recall {:.3}, precision {:.3}", right / claims, right / taken.len() as f64);
    }
}
