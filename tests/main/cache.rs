use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::support::Project;
use crate::support::server::{Reply, Server};

const DRAFT: &str = "She said, “the water stayed clear” ([talk](http://example.org/talk?utm_source=x#results)).";

/// A page whose words change when the switch is set.
fn serving() -> (Project, Server, Arc<AtomicBool>) {
    let changed = Arc::new(AtomicBool::new(false));
    let switch = changed.clone();
    let server = Server::registries(Vec::new(), move |request| {
        (request.target == "http://example.org/talk").then(|| {
            Reply::article(if switch.load(Ordering::SeqCst) {
                "The water went green."
            } else {
                "The water stayed clear."
            })
        })
    });
    let mut project = Project::new(&[("draft.md", DRAFT)]);
    server.serve(&mut project);
    (project, server, changed)
}

fn text_file(project: &Project) -> String {
    project
        .cache()
        .into_iter()
        .map(|(path, _)| path.to_str().unwrap().to_owned())
        .find(|path| path.ends_with(".txt"))
        .unwrap()
}

#[test]
fn cached_text_is_evidence_and_is_replaced_only_when_asked() {
    let (project, _server, changed) = serving();
    assert_eq!(project.run("cache fetch draft.md").code, 0);
    let filled = project.cache();
    changed.store(true, Ordering::SeqCst);
    assert_eq!(project.json("links draft.md").rules(), ["source-drifted"]);
    assert_eq!((project.offline("quotes").code, project.cache()), (0, filled));
    project.run("cache fetch --refresh draft.md");
    assert_eq!(project.offline("quotes").rules(), ["quote-not-found"]);
    assert!(project.offline("links").rules().is_empty());
}

#[test]
fn text_survives_line_end_conversion_but_not_editing() {
    let (project, ..) = serving();
    project.run("cache fetch draft.md");
    let file = text_file(&project);
    project.write(&file, project.read(&file).replace('\n', "\r\n"));
    assert_eq!(project.offline("quotes").code, 0);
    project.edit(&file, "week 1 ", "week 0 ");
    assert!(
        project.offline("quotes").finding("source-unavailable")["message"]
            .to_string()
            .contains("no longer matches its hash")
    );
    project.edit(&file, "version = 1", "version = 2");
    project.run("cache show http://example.org/talk").is_refused_with("later factdesk");
}

#[test]
fn a_recent_answer_is_reused_only_with_max_age() {
    let (project, server, _) = serving();
    ["links draft.md", "links --max-age 1h draft.md", "links draft.md"]
        .iter()
        .for_each(|command| assert_eq!(project.run(command).code, 0));
    assert_eq!(server.requests("/talk").len(), 2);
}

#[test]
fn eight_runs_can_share_a_cache() {
    let (project, ..) = serving();
    let runs: Vec<_> = (0..8)
        .map(|_| project.command("quotes draft.md").stdout(std::process::Stdio::null()).spawn().unwrap())
        .collect();
    runs.into_iter().for_each(|mut run| assert!(run.wait().unwrap().success()));
    assert_eq!((project.cache().len(), project.offline("quotes").code), (2, 0));
}

#[test]
fn a_cache_that_cannot_be_written_is_a_clear_error() {
    let (project, ..) = serving();
    project.write("source-cache", "a file in the way");
    project.run("quotes draft.md").is_refused_with("the source cache cannot be written");
}

#[test]
fn supplied_text_is_marked_and_known_under_every_spelling() {
    let project = Project::new(&[
        ("draft.md", "She wrote, “lime is cheap” (https://doi.org/10.5555/Lime)."),
        ("paper.txt", "Lime is cheap."),
    ]);
    assert_eq!(project.run("cache add doi:10.5555/LIME paper.txt").code, 0);
    assert_eq!(project.offline("quotes").items("quotes", "status"), ["ok"]);
    assert!(project.run("cache list").out.contains("10.5555/lime (supplied by hand)"));
    assert_eq!(project.run("cache show https://dx.doi.org/10.5555/lime").out, "Lime is cheap.\n");
    project.edit("draft.md", "cheap", "dear");
    project.run("cache add --partial 10.5555/lime paper.txt");
    assert_eq!(project.offline("quotes").rules(), ["source-unavailable"]);
}

#[test]
fn prune_keeps_what_is_cited_or_was_supplied() {
    let (project, ..) = serving();
    project.run("cache fetch draft.md");
    project.run("cache add old-book draft.md");
    let count = |command: &str| {
        assert_eq!(project.run(command).code, 0, "{command}");
        project.json("cache list").value().as_array().unwrap().len()
    };
    assert_eq!(count("cache prune"), 2);
    project.write("draft.md", b"\xff\xfe\x00");
    project.run("cache prune").is_refused_with("nothing was pruned");
    project.write("draft.md", "No more links.");
    assert_eq!(["cache prune --dry-run", "cache prune", "cache prune --all"].map(count), [2, 1, 0]);
}

#[test]
fn a_dead_page_can_be_read_from_the_archive() {
    let server = Server::registries(Vec::new(), |request| match request.target.as_str() {
        "/wayback/web/http://example.org/talk" => {
            Some(Reply::redirect("/wayback/web/20200101000000/http://example.org/talk"))
        }
        "/wayback/web/20200101000000id_/http://example.org/talk" => Some(Reply::article("The water stayed clear.")),
        _ => None,
    });
    let mut project = Project::new(&[("draft.md", DRAFT)]);
    server.serve(&mut project);
    let run = project.json("check draft.md");
    assert!(run.finding("link-dead")["help"].to_string().contains("/web/20200101000000/"));
    assert!(run.finding("source-unavailable")["help"].to_string().contains("--archived"));
    project.run("cache fetch --archived draft.md");
    assert!(project.offline("quotes").out.contains("http://example.org/talk (archived copy)"));
}
