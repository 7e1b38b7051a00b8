use crate::support::Project;

const FORMATS: [&str; 7] = ["text", "json", "sarif", "github", "gitlab", "markdown", "html"];

#[test]
fn the_ci_formats_show_the_same_findings() {
    let project = Project::citing_trial("# Results\n\nSurvival reached 98%.[^t]");
    for format in ["github", "gitlab", "markdown"] {
        insta::assert_snapshot!(format, project.run(&format!("check --offline draft.md --format {format}")).out);
    }
    let sarif = project.run("check --offline draft.md --format sarif").value()["runs"][0].take();
    insta::assert_snapshot!("sarif", serde_json::to_string_pretty(&sarif["results"]).unwrap());
    assert!(
        sarif["tool"]["driver"]["rules"].as_array().unwrap().iter().all(|rule| rule["shortDescription"]["text"] != "")
    );
    assert_eq!(FORMATS.map(|format| project.run(&format!("check --offline draft.md --format {format}")).code), [1; 7]);
}

#[test]
fn chinese_is_underlined_in_the_right_columns() {
    insta::assert_snapshot!(
        Project::new(&[("draft.md", "去年，湛江的对虾产量增长了73%，创下新高。")])
            .run("numbers --offline draft.md")
            .out
    );
}

#[test]
fn colour_is_for_terminals() {
    let project = Project::new(&[("draft.md", "Sales rose 73%.")]);
    assert!(!project.run("numbers draft.md").out.contains('\u{1b}'));
    assert!(project.command("numbers draft.md").env("CLICOLOR_FORCE", "1").output().unwrap().stdout.contains(&0x1b));
}

#[test]
fn a_drafts_text_stays_text_in_every_format() {
    let hostile = "::error::x ##[group]y \u{1b}[2J \u{9b}0m \u{202e} \\<script\\>alert(1)\\</script\\> [z](javascript:alert(1)) rose 73%";
    let name = "::a,##[b]<img>.md";
    let project = Project::new(&[
        (name, &format!("# {hostile}\n\n{hostile} ([s](s.txt)).\n\nShe said, “{hostile} again” ([s](s.txt)).")),
        ("s.txt", &hostile.replace("73", "37")),
    ]);
    let commands = FORMATS
        .map(|format| format!("check --format {format}"))
        .into_iter()
        .chain(["text", "json", "csv", "html"].map(|format| format!("audit --format {format}")));
    for command in commands {
        let out = project.run(&format!("{command} --offline --verbose -- {name}")).out;
        assert!(out.len() > 100 && !out.contains(['\u{1b}', '\u{9b}']) && !out.contains("##["), "{command}: {out}");
        let is_ours = |line: &str| {
            command.ends_with("github")
                && ["::error file=", "::warning file=", "::notice file="].iter().any(|start| line.starts_with(start))
        };
        assert!(out.lines().all(|line| !line.trim_start().starts_with("::") || is_ours(line)), "{command}: {out}");
        if command.ends_with("html") || command.ends_with("markdown") {
            assert!(
                ["<script>", "<img", "href=\"javascript"].iter().all(|markup| !out.contains(markup)),
                "{command}: {out}"
            );
        }
    }
}

#[test]
fn the_review_page_is_whole_in_one_file() {
    let page = Project::sample().run("check --offline fixtures/water-quality-flawed.md --format html").out;
    for part in [
        "claim coverage",
        "class=\"mark failed inner\"",
        "<del>most useful</del>",
        "Coverage by section",
        "peer-reviewed",
        "factdesk override fixtures/water-quality-flawed.md --finding ",
    ] {
        assert!(page.contains(part), "{part}");
    }
    assert!(!page.contains(" src=") && !page.contains("<link"));
    assert_eq!(page.matches("<span").count(), page.matches("</span>").count());
}
