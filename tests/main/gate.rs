use crate::support::Project;

const FLAWED: &str = "fixtures/water-quality-flawed.md";
const CHECKERS: [&str; 7] = ["quotes", "numbers", "coverage", "doi", "links", "tiers", "house"];

fn save_reports(project: &Project, arguments: &str) -> String {
    CHECKERS.iter().for_each(|checker| {
        assert_ne!(project.json(&format!("{checker} --offline {arguments} --output {checker}.json")).code, 2)
    });
    CHECKERS.map(|checker| format!("{checker}.json")).join(" ")
}

#[test]
fn gate_agrees_with_check_exactly() {
    for arguments in ["fixtures/water-quality.md", FLAWED, "fixtures --source fixtures/README.md"] {
        let project = Project::sample();
        let (gated, checked) = (
            project.json(&format!("gate {}", save_reports(&project, arguments))),
            project.json(&format!("check --offline {arguments}")),
        );
        assert_eq!((gated.code, gated.out), (checked.code, checked.out), "{arguments}");
    }
}

#[test]
fn a_report_is_refused_once_anything_that_it_relied_on_changes() {
    let changes = [
        (FLAWED, "The good news?", "Good news?", "another version of"),
        ("fixtures/facts.toml", "94%", "95%", "the fact registry"),
        ("fixtures/sources/pond-log.csv", "0.9", "0.8", "the text of fixtures/sources/pond-log.csv"),
        ("factdesk.toml", "miracle cure", "wonder cure", "the settings"),
    ];
    for (file, from, to, cause) in changes {
        let project = Project::sample();
        let reports = save_reports(&project, FLAWED);
        project.edit(file, from, to);
        project.run(&format!("gate {reports}")).is_refused_with(cause);
    }
}

#[test]
fn the_gate_applies_its_own_floor_and_needs_every_required_report() {
    let project = Project::citing_trial("Survival reached 88%.[^t]\n\nThe Halden Institute was founded by Lena Marsh.");
    let reports = save_reports(&project, "--min-coverage 0 draft.md");
    assert_eq!(project.json(&format!("gate {reports}")).rules(), ["claim-uncited", "coverage-low"]);
    let run = project.json("gate quotes.json");
    assert_eq!((run.code, run.rules().len(), run.rules()[0].as_str()), (3, 6, "checker-missing"));
    project.write("factdesk.toml", "required = [\"quotes\"]");
    assert_eq!((project.run("gate quotes.json").code, project.offline("check").code), (0, 0));
}

#[test]
fn a_bad_report_is_refused_with_its_line() {
    let project = Project::citing_trial("Survival reached 98%.[^t]");
    project.json("numbers --offline draft.md --output good.json");
    let good = project.read("good.json");
    let cases = [
        (good[..good.len() / 2].to_owned(), "at line 2"),
        (good.replace("\"schema\":1", "\"schema\":2"), "later factdesk"),
        (good.replace("\"start\":17", "\"start\":9999"), "is damaged"),
    ];
    for (report, cause) in cases {
        project.write("bad.json", report);
        project.run("gate bad.json").is_refused_with(cause);
    }
}
