//! Paths, the config and exit codes.

use crate::support::{Project, string};

#[test]
fn a_folder_is_walked_for_drafts_only() {
    let project = Project::new(&[
        ("a.md", "See the [log](log.txt)."),
        ("b/c.MDX", "Hello."),
        ("b/d.txt", "Hello there."),
        ("log.txt", "A source."),
        ("sources/e.md", "A source."),
        ("build/f.md", "Ignored."),
        (".gitignore", "build/"),
        ("source-cache/x/g.txt", "Cached."),
        ("h.png", "An image."),
    ]);
    std::os::unix::fs::symlink("..", project.path("b/loop")).unwrap();
    let report = project.json("house . a.md").value();
    assert_eq!(
        report["drafts"].as_array().unwrap().iter().map(|draft| string(&draft["path"])).collect::<Vec<_>>(),
        ["a.md", "b/c.MDX", "b/d.txt"]
    );
    project.run("check source-cache/x/.. --cache-dir source-cache/x").is_refused_with("no drafts found");
}

#[test]
fn the_exit_is_the_worst_and_an_unreadable_draft_stops_no_other() {
    let project = Project::new(&[
        ("0.md", "Hello."),
        ("1.md", "Sales rose 73%."),
        ("2.md", "\n"),
        ("3.md", "See <https://example.org/a>."),
    ]);
    let code = |drafts: &str| project.run(&format!("check --offline {drafts}")).code;
    assert_eq!(["0.md", "0.md 3.md", "3.md 1.md", "1.md 2.md", "gone.md"].map(code), [0, 3, 1, 2, 2]);
    let run = project.json("check --offline 2.md 1.md");
    assert_eq!(
        (string(&run.draft()["verdict"]), string(&run.value()["unreadable"][0]["path"])),
        ("revise".to_owned(), "2.md".to_owned())
    );
    project.run("check 1.md --output 1.md").is_refused_with("overwrite a draft");
}

#[test]
fn standard_input_is_a_draft_and_a_closed_pipe_is_no_error() {
    let project = Project::citing_trial("Survival reached 88%.[^t]");
    assert_eq!(project.shell("factdesk check --offline - < draft.md").code, 0);
    project.write("long.md", "Sales rose 73%.\n\n".repeat(2000));
    assert_eq!(project.shell("factdesk numbers --offline long.md | head -c 1").err, "");
}

#[test]
fn the_nearest_config_applies_and_is_read_strictly() {
    let project = Project::new(&[
        ("deep/draft.md", "A game-changing idea."),
        ("factdesk.toml", "\u{FEFF}[house]\r\nbanned = [\"game-chang*\"]\r\n"),
    ]);
    assert_eq!(project.shell("cd deep; factdesk house draft.md").code, 1);
    assert_eq!(project.run("house --no-config deep").code, 0);
    for (config, cause) in [
        ("\n[coverage]\nfloor = 1", "factdesk.toml: line 3: unknown field `floor`"),
        ("[coverage]\nmin = 95", "write 95% as 0.95"),
        ("required = [\"spelling\"]", "line 1"),
    ] {
        project.write("factdesk.toml", config);
        project.run("house deep").is_refused_with(cause);
    }
}

#[test]
fn front_matter_that_names_evidence_must_be_readable() {
    let run = |front: &str| {
        Project::new(&[
            ("draft.md", &format!("---\n{front}\n---\nHello [@a].")),
            ("bad.bib", "\n@article{a, title = {x"),
        ])
        .offline("house")
    };
    assert_eq!(run("title: a: b").code, 0);
    run("sources: [a.txt").is_refused_with("front matter");
    run("bibliography: bad.bib").is_refused_with("bad.bib: line 2");
    run("bibliography: ../x.bib").is_refused_with("outside the project");
}

#[test]
fn every_kind_of_line_end_gives_the_same_findings() {
    let (project, name) = (Project::sample(), "fixtures/water-quality-flawed.md");
    let (text, rules) = (project.read(name), || project.json(&format!("check --offline {name}")).rules());
    let clean = rules();
    for end in ["\r\n", "\r"] {
        project.write(name, text.replace('\n', end));
        assert_eq!(rules(), clean, "{end:?}");
    }
}

#[test]
fn a_heading_may_have_a_no_break_space() {
    let project = Project::new(&[("draft.md", "##\u{A0}Harvest\n\nHalden sold 40 boats.")]);
    assert_eq!(project.offline("numbers").finding("number-not-found")["section"], "Harvest");
}
