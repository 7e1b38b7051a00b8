use crate::support::Project;

const FLAWED: &str = "fixtures/water-quality-flawed.md";
const BOTH: &str = "fixtures/water-quality.md fixtures/water-quality-flawed.md";

#[test]
fn an_audit_grades_a_backlog_and_exits_0() {
    let project = Project::sample();
    project.write("=sum(1).md", "Halden sold 40 boats ([list](https://example.org/boats)).");
    for format in ["text", "csv"] {
        let run = project.run(&format!("audit --offline {BOTH} =sum(1).md --format {format}"));
        assert_eq!(run.code, 0);
        insta::assert_snapshot!(format!("audit_{format}"), run.out);
    }
    assert_eq!(project.run(&format!("audit --offline {BOTH} gone.md")).code, 2);
    project.run("audit fixtures --format sarif").is_refused_with("text, json, csv, html");
}

#[test]
fn a_miss_against_a_page_fetched_long_after_the_article_is_counted_apart() {
    let project = Project::sample();
    project.edit("fixtures/water-quality.md", "weakest part", "worst part");
    let summary = || project.json("audit --offline fixtures/water-quality.md").value()["summary"].take();
    assert_eq!(summary()["with_quote_drift"], 1);
    project.edit("fixtures/water-quality.md", "title:", "date: 2001-02-03\ntitle:");
    let summary = summary();
    assert_eq!(
        (&summary["with_quote_drift"], &summary["page_may_have_changed"], &summary["axes"]["quote-fidelity"]["mean"]),
        (&0.into(), &1.into(), &1.0.into())
    );
}

#[test]
fn a_baseline_holds_back_all_but_what_is_new_or_worse() {
    let project = Project::sample();
    project.json(&format!("audit --offline {BOTH} --output baseline.json"));
    let check = || project.json(&format!("check --offline --baseline baseline.json {FLAWED}"));
    project.edit(FLAWED, "## Where to start", "Hello.\n\n## Where to begin");
    assert_eq!(check().code, 0);
    assert!(
        project
            .run(&format!("check --offline --baseline baseline.json {FLAWED}"))
            .out
            .contains("baseline: 10 findings held back")
    );
    project.edit(FLAWED, "64 ponds", "46 ponds");
    assert_eq!(check().rules(), ["number-mismatch"]);
    project.edit(FLAWED, "46 ponds", "64 ponds");
    project.edit(FLAWED, "Hello.", "The Marsh Observatory was built by Tomas Reyl.");
    assert_eq!(check().rules(), ["claim-uncited", "coverage-low"]);
    let run = project.run(&format!("audit --offline --baseline baseline.json {BOTH}"));
    assert!(run.code == 1 && run.out.contains("New or worse"), "{run:?}");
}

#[test]
fn audits_and_reports_from_several_machines_merge() {
    let project = Project::sample();
    project.json("audit --offline fixtures/water-quality.md --output one.json");
    project.json(&format!("check --offline {FLAWED} --output two.json"));
    assert_eq!(
        project.json("audit one.json two.json one.json").out,
        project.json(&format!("audit --offline {BOTH}")).out
    );
}

#[test]
fn an_audit_resumes_from_the_cache() {
    let (mut project, server) = (Project::sample(), crate::support::server::Server::sample());
    server.serve(&mut project);
    let (first, asked) = (project.run(&format!("audit {BOTH}")).out, server.requests("example.org/").len());
    assert_eq!((project.run(&format!("audit {BOTH}")).out, server.requests("example.org/").len()), (first, asked));
}
