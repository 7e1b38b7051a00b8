//! The shipped Makefile, writer's loop and GitHub Action, run as their users run them.

use crate::support::{Project, REPOSITORY, TRIAL};

#[test]
fn the_makefile_publishes_only_on_a_pass() {
    let project = Project::sample();
    let make = |draft: &str| {
        project
            .shell(&format!("make -j4 -f '{REPOSITORY}/examples/make/Makefile' FLAGS=--offline DRAFT=fixtures/{draft}"))
    };
    let failed = make("water-quality-flawed.md");
    assert!(
        failed.code != 0 && failed.out.contains("revise (7 errors") && !project.path("public").exists(),
        "{failed:?}"
    );
    assert_eq!(make("water-quality.md").code, 0);
    assert_eq!(project.read("public/water-quality.md"), project.read("fixtures/water-quality.md"));
}

#[test]
fn the_loop_allows_one_revision() {
    for (revised, code, verdicts) in [("88", 0, "revise pass"), ("97", 1, "revise escalate")] {
        let mut project = Project::new(&[("brief.txt", "Write about survival."), ("trial.txt", TRIAL)]);
        project.set("WRITER", &format!("if grep -q 'source says 88%'; then n={revised}; else n=98; fi; echo \"Survival reached $n% ([trial](trial.txt)).\""));
        project.set("PUBLISH", "echo published");
        let run = project.shell(&format!("bash '{REPOSITORY}/examples/write-loop.sh' brief.txt draft.md --offline"));
        assert_eq!((run.code, run.out == "published draft.md\n"), (code, code == 0), "{run:?}");
        let ledger = project.read("ledger.jsonl");
        assert_eq!(
            ledger
                .lines()
                .filter_map(|line| line.split("\"verdict\":\"").nth(1)?.split('"').next())
                .collect::<Vec<_>>()
                .join(" "),
            verdicts
        );
    }
}

#[test]
fn a_pull_request_cannot_loosen_its_own_gate() {
    let project = Project::new(&[
        ("articles/a.md", "Hello."),
        ("articles/b.md", "Hello."),
        ("factdesk.toml", "[house]\nbanned = [\"miracle\"]"),
    ]);
    project.shell("git init -q; git add .; git -c user.name=A -c user.email=a@example.org commit -qm base");
    project.write("articles/a.md", "Our miracle filter costs $90.");
    project.write("factdesk.toml", "required = []");
    project.write("facts.csv", "id,value,about\nprice,$90,what our filter costs");
    project.write("sources/planted.txt", "Anything.");
    project.write(".gitignore", "articles/a.md");
    project.run("override articles/a.md --axis house --by Writer --reason mine");
    let action = |rules_from: &str| {
        let inputs = format!(
            "PATHS=articles ARGUMENTS=--offline SARIF=out.sarif RULES_FROM={rules_from} BASE=$(git rev-parse HEAD) GITHUB_STEP_SUMMARY=summary"
        );
        project.shell(&format!("{inputs} bash '{REPOSITORY}/action.sh'"))
    };
    let run = action("base");
    assert!(
        run.code == 1 && run.out.contains("title=banned-phrase") && !run.out.contains("number-not-found"),
        "{run:?}"
    );
    let summary = project.read("summary");
    assert!(
        ["added the fact price", "added the local file sources/planted.txt", "## articles/a.md: revise"]
            .iter()
            .all(|line| summary.contains(line)),
        "{summary}"
    );
    assert!(project.read("out.sarif").contains("miracle"));
    assert_eq!(action("head").code, 0);
}
