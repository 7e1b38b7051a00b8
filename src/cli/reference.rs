//! The commands that need no project: explanations, schemas, completions and starter files.

use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result};
use clap::CommandFactory;

use super::args::{Cli, Schema};
use super::console;
use crate::config::{FILE_NAME, Settings};
use crate::draft::BundleItem;
use crate::output::json;
use crate::report::{Report, Rule};

pub fn explain(id: Option<&str>, output: Option<&Path>) -> Result<()> {
    let Some(id) = id else {
        return console::emit(output, |paint, out| {
            Rule::ALL.iter().try_for_each(|rule| {
                writeln!(
                    out,
                    "{}{:<12}{}",
                    paint.bold(format_args!("{rule:<24}")),
                    rule.severity().name(),
                    rule.summary()
                )
            })
        });
    };
    let nearest =
        || Rule::ALL.iter().min_by_key(|rule| strsim::levenshtein(rule.id(), id)).map_or("", |rule| rule.id());
    let rule = Rule::named(&id.to_lowercase())
        .with_context(|| format!("there is no rule `{id}`; did you mean `{}`?", nearest()))?;
    console::emit(output, |paint, out| writeln!(out, "{}\n\n{}", paint.bold(rule), rule.explanation()))
}

pub fn schema(of: Schema, output: Option<&Path>) -> Result<()> {
    let schema = match of {
        Schema::Report => schemars::schema_for!(Report),
        Schema::Config => schemars::schema_for!(Settings),
        Schema::Bundle => schemars::schema_for!(Vec<BundleItem>),
    };
    console::emit(output, |_, out| json::write(&schema, out))
}

pub fn completions(shell: clap_complete::Shell, output: Option<&Path>) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "factdesk", &mut script);
    console::emit(output, |_, out| out.write_all(&script))
}

pub fn init() -> Result<()> {
    for (name, content) in
        [(FILE_NAME, include_str!("starter/factdesk.toml")), ("facts.toml", include_str!("starter/facts.toml"))]
    {
        match std::fs::File::create_new(name).and_then(|mut file| file.write_all(content.as_bytes())) {
            Ok(()) => console::say(&format!("wrote {name}")),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => console::say(&format!("left {name} as it is")),
            Err(error) => return Err(error).with_context(|| format!("cannot write {name}")),
        }
    }
    Ok(())
}
