//! Tests through the real binary, in one executable so that they link once. Every text in them is fictional.

mod support;

mod audit;
mod cache;
mod coverage;
mod critic;
mod desk;
mod docs;
mod doi;
mod editor;
mod formats;
mod gate;
mod inputs;
mod limits;
mod links;
mod numbers;
mod outputs;
mod properties;
mod quotes;
mod recipes;
mod sources;
