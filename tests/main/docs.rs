//! The docs say what the product does.

use std::fs::read_to_string;
use std::path::Path;

use crate::support::{Project, REPOSITORY, files_under};

fn read(name: &str) -> String {
    read_to_string(Path::new(REPOSITORY).join(name)).unwrap()
}

#[test]
fn the_readme_shows_real_output() {
    let (project, readme) = (Project::sample(), read("README.md"));
    let printed =
        ["", "-flawed"].map(|twin| project.run(&format!("check --offline fixtures/water-quality{twin}.md")).out);
    let shown: Vec<&str> = readme.split("```text\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(!shown.is_empty());
    for block in shown {
        assert!(printed.iter().any(|out| out.contains(block)), "{block}");
    }
}

#[test]
fn the_schemas_are_current() {
    for name in ["report", "config", "bundle"] {
        assert_eq!(Project::new(&[]).run(&format!("schema {name}")).out, read(&format!("docs/schemas/{name}.json")));
    }
}

#[test]
fn every_rule_is_explained_with_its_severity() {
    let project = Project::new(&[]);
    let listed = project.run("explain").out;
    assert_eq!(listed.lines().count(), read("docs/rules.md").matches("\n### ").count());
    for line in listed.lines() {
        let words: Vec<&str> = line.split_whitespace().collect();
        let explained = project.run(&format!("explain {}", words[0])).out;
        assert!(explained.contains(&format!("Default: {}.", words[1])), "{line}\n{explained}");
    }
}

#[test]
fn links_between_pages_lead_somewhere() {
    let root = Path::new(REPOSITORY);
    let pages = files_under(&root.join("docs")).into_iter().filter(|path| path.extension().unwrap() == "md");
    for page in pages.chain([root.join("README.md")]) {
        for event in pulldown_cmark::Parser::new(&read_to_string(&page).unwrap()) {
            use pulldown_cmark::{Event::Start, Tag};
            if let Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event {
                let file = page.with_file_name(dest_url.split('#').next().unwrap());
                assert!(dest_url.starts_with("https:") || file.exists(), "{}: {dest_url}", page.display());
            }
        }
    }
}

#[test]
fn no_module_imports_from_a_later_one() {
    let page = read("docs/architecture.md");
    let layers: Vec<&str> = page.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect();
    assert_eq!(layers.len(), 11);
    for (at, layer) in layers.iter().enumerate() {
        for file in files_under(&Path::new(REPOSITORY).join("src").join(layer)) {
            let code = read_to_string(&file).unwrap();
            let later = layers[at + 1..].iter().find(|later| code.contains(&format!("crate::{later}")));
            assert_eq!(later, None, "{}", file.display());
        }
    }
}
