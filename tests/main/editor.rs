//! Tiers, house rules, overrides, the ledger and translations.

use crate::support::{Project, Run, assert_rules, string};

#[test]
fn a_claim_needs_a_source_of_enough_authority() {
    let config = "[tiers.sources]\n\"shop.example.org\" = \"industry\"\n\"news.example.org\" = \"news\"\n\"example.org/forum\" = \"other\"\n\"10.5555\" = \"preprint\"";
    let cases = [
        ("A trial found that lime helps", "https://news.example.org/a", "tier-too-low"),
        ("A trial found that lime helps", "https://doi.org/10.5555/a", ""),
        ("A trial found that lime helps", "https://ponds.gov.xx/a", ""),
        ("A trial found that lime helps", "trial.txt", ""),
        ("A trial found that lime helps", "https://unknown.example.org/a", "tier-unclassified"),
        ("Halden sold 40 boats", "https://www.news.example.org/a", ""),
        ("Halden sold 40 boats", "https://shop.example.org/a", "tier-too-low"),
        ("Halden sold 40 boats", "https://shop.example.org/a), [2](https://news.example.org/a", ""),
        ("Have a look", "https://example.org/forum/a", "tier-too-low"),
    ];
    for (sentence, source, rules) in cases {
        let project = Project::citing_trial(&format!("{sentence} ([1]({source}))."));
        project.write("factdesk.toml", config);
        assert_eq!(project.offline("tiers").rules().join(" "), rules, "{source}");
        project.write("factdesk.toml", format!("[tiers]\ntoo-low = \"warning\"\nunclassified = \"off\"\n{config}"));
        assert_eq!(project.offline("tiers").code, 0);
    }
}

#[test]
fn house_rules_block_and_the_refusal_list_does_not() {
    let cases = [
        ("A Miracle Cure, by the bio filter.", "banned-phrase glossary-spelling"),
        ("We use Pondsoft.", "glossary-spelling"),
        ("Biofilter makers use PondSoft, not `bio filter`; no miracle cures.", ""),
        ("She said, “it was sold as a miracle cure”.", ""),
    ];
    for (draft, rules) in cases {
        let config = "[house]\nbanned = [\"miracle cure\"]\nglossary = { biofilter = [\"bio filter\"], PondSoft = [] }";
        assert_eq!(
            Project::new(&[("draft.md", draft), ("factdesk.toml", config)]).offline("house").rules().join(" "),
            rules,
            "{draft}"
        );
    }
    let run =
        Project::citing_trial("# Top 10 ponds\n\nIt’s important to note that studies show it.\n\nStudies show it.[^t]")
            .offline("house");
    assert_eq!(
        (run.code, run.findings().iter().filter(|finding| finding["rule"] == "refusal-candidate").count()),
        (0, 3)
    );
}

fn overriding(project: &Project, target: &str) -> Run {
    project.run(&format!("override draft.md {target} --by Ann --reason confirmed"))
}

#[test]
fn an_override_survives_edits_elsewhere_and_lapses_with_its_text() {
    let project = Project::citing_trial("Survival reached 98%.[^t]");
    let fingerprint = string(&project.offline("check").finding("number-mismatch")["fingerprint"]);
    project
        .run(&format!("override draft.md --finding {fingerprint} --by Ann --reason="))
        .is_refused_with("needs a reason");
    overriding(&project, "--finding 0123").is_refused_with("no finding 0123");
    assert_eq!(overriding(&project, &format!("--finding {fingerprint}")).code, 0);
    project.edit("draft.md", "Survival reached", "# Ponds\n\nHello. Survival\nreached");
    assert_eq!((project.offline("check").code, project.offline("quotes").code), (0, 0));
    assert!(project.run("check --offline draft.md").out.contains("by Ann"));
    project.edit("draft.md", "98%", "99%");
    assert_eq!(project.offline("check").rules(), ["number-mismatch", "override-lapsed"]);
}

#[test]
fn a_source_or_an_axis_can_be_overridden() {
    let project = Project::new(&[("draft.md", "# Boats\n\nHalden sold 40 boats ([list](https://example.org/a#b)).")]);
    overriding(&project, "--source https://example.org/other").is_refused_with("does not name");
    overriding(&project, "--source https://example.org/a");
    project.edit("draft.md", "# Boats", "# Ships\n\nHello.");
    assert_eq!(project.offline("check").code, 0);
    project.edit("draft.md", "40", "50");
    assert_eq!(project.offline("check").code, 3);

    let project = Project::new(&[("draft.md", "The Halden Institute was founded by Lena Marsh.")]);
    overriding(&project, "--axis style").is_refused_with("no axis");
    overriding(&project, "--axis claim-coverage");
    assert_eq!(project.offline("check").code, 0);
    project.edit("draft.md", ".", ". Hello.");
    assert_eq!(project.offline("check").code, 1);
    overriding(
        &project,
        &format!("--finding {}", string(&project.offline("check").finding("claim-uncited")["fingerprint"])),
    );
    assert_eq!(project.offline("check").rules(), ["override-lapsed"]);
    project.edit("overrides.jsonl", "confirmed", " ");
    project.offline("check").is_refused_with("overrides.jsonl: line 1: an override needs a reason");
}

#[test]
fn a_sign_off_holds_for_one_exact_text() {
    let project = Project::new(&[("draft.md", "Hello.")]);
    assert_eq!(project.offline("check --require-signoff").rules(), ["signoff-missing"]);
    project.run("sign draft.md --by Ann");
    assert_eq!(project.offline("check --require-signoff").draft()["signed_by"], "Ann");
    project.edit("draft.md", ".", "!");
    assert_eq!((project.offline("check --require-signoff").code, project.offline("check").code), (3, 0));
}

#[test]
fn a_second_failure_after_a_revision_escalates() {
    let project = Project::citing_trial("Survival reached 98%.[^t]");
    let verdict = |figure: &str| {
        project.write("draft.md", format!("Survival reached {figure}% ([trial](trial.txt))."));
        string(&project.offline("check --ledger ledger.jsonl").draft()["verdict"])
    };
    assert_eq!(
        ["98", "98", "97", "97", "88", "96"].map(verdict),
        ["revise", "revise", "escalate", "escalate", "pass", "revise"]
    );
    overriding(&project, "--axis numbers");
    project.write("ledger.jsonl", project.read("ledger.jsonl") + "{\"version\":1,\"ti");
    assert_eq!(verdict("96"), "pass");
    insta::with_settings!({filters => vec![(r"\d{4}-\d\d-\d\d", "DATE")]}, { insta::assert_snapshot!(project.run("ledger --sample 5").out) });
    assert_eq!(project.json("ledger --since 2199-01-01").value()["submissions"], 0);
    project.offline("check --ledger trial.txt").is_refused_with("not a factdesk ledger");
}

#[test]
fn parallel_runs_lose_no_line_of_the_ledger() {
    let project = Project::new(&[]);
    project.shell(
        "for n in $(seq 12); do echo Hello. > $n.md; factdesk check --offline --ledger ledger.jsonl $n.md & done; wait",
    );
    let review = project.json("ledger").value();
    assert_eq!((&review["passed"], &review["torn_lines"]), (&12.into(), &0.into()));
}

const ORIGINAL: &str =
    "# Cost\n\nThe trial cost $1.2 million.[^t]\n\n# Water\n\nTan said, “the water stayed clear until harvest”.[^t]";
const TRANSLATION: &str = "---\ntranslation_of: draft.md\n---\n# 成本\n\n试验耗资120万美元。[^t]\n\n# 水质\n\n陈美说：“池水一直到收获都很清。”[^t]\n\n[^t]: [试验](trial.txt)\n";

#[test]
fn a_translation_keeps_citations_figures_and_claims() {
    let changes = [
        ("", "", ""),
        ("120万", "12万", "parity-figure"),
        ("美元。[^t]", "美元。", "parity-citation"),
        ("美元。[^t]", "美元。[^t]哈尔登研究所由马什创立，并且已经发布了首个池塘模型。", "parity-claim"),
        ("# 水质\n", "", "parity-structure"),
    ];
    for (from, to, rules) in changes {
        let project = Project::citing_trial(ORIGINAL);
        project.write("zh.md", TRANSLATION.replacen(from, to, 1));
        assert_eq!(project.json("parity draft.md zh.md").rules().join(" "), rules);
    }
}

#[test]
fn a_translated_quote_stands_or_falls_with_the_originals() {
    let project = Project::citing_trial(ORIGINAL);
    project.write("zh.md", TRANSLATION);
    let run = project.json("check --offline zh.md");
    assert_eq!((run.code, run.items("parity", "status").len()), (0, 2));
    project.edit("draft.md", "stayed", "remained");
    assert_eq!(project.json("check --offline zh.md").rules(), ["quote-not-found"]);
    assert_rules("quotes", &[("陈美说：“池水一直到收获都很清。”[^t]", "quote-translated")]);
}
