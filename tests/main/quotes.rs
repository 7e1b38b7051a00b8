use crate::support::{Project, assert_rules};

#[test]
fn harmless_differences_pass() {
    assert_rules(
        "quotes",
        &[
            ("Tan said, “We saw **no** loss of\nappetite in the stock.”[^t]", ""),
            (
                "Tan said: \"We saw no loss of appetite in the stock, and the water stayed clear until harvest.\"[^t]",
                "",
            ),
            ("Tan said, “[w]e saw no loss of appetite … and the water stayed clear”.[^t]", ""),
            ("Tan said, ‘it’s a well‑known limit’, and the growers' union agreed.[^t]", ""),
            ("Tan said „The water stayed clear until harvest“.[^t]", ""),
            ("Tan said «the water stayed clear».[^t]", ""),
            ("The report says that a filter is not “a cure for overfeeding”.[^t]", ""),
            ("Tan wrote:[^t]\n\n> A filter is not a cure for overfeeding.", ""),
            ("Tan said, “the water, stayed clear until harvest”.[^t]", "quote-punctuation"),
        ],
    );
}

#[test]
fn a_changed_word_or_value_fails() {
    let drafts = [
        "the water remained clear until harvest",
        "the water stayed clear until the harvest",
        "ater stayed clear until harvest",
        "Doses above 15 mg/L were never tried",
        "Doses above -1.5 mg/L were never tried",
        "and its a well-known limit",
        "Survival reached $88",
        "Ammonia fell by 41",
        "the water stayed clear … We saw no loss",
        "Survival reached 88%. It was a triumph",
    ];
    let drafts = drafts.map(|words| format!("Tan said, “{words}”.[^t]"));
    assert_rules("quotes", &drafts.each_ref().map(|draft| (draft.as_str(), "quote-not-found")));
}

#[test]
fn a_dropped_or_added_negation_misleads() {
    assert_rules(
        "quotes",
        &[
            ("Tan wrote, “A filter is … a cure for overfeeding”.[^t]", "quote-misleading"),
            ("Tan calls it “a cure for overfeeding”.[^t]", "quote-misleading"),
            ("Tan wrote, “A filter is [indeed] a cure for overfeeding”.[^t]", "quote-misleading"),
            ("Tan said, “the water [never] stayed clear”.[^t]", "quote-misleading"),
            ("Tan denies that it is “a cure for overfeeding”.[^t]", ""),
        ],
    );
}

#[test]
fn terms_titles_and_examples_do_not_block() {
    assert_rules(
        "quotes",
        &[
            ("The 6\" pipe and the 8\" pipe fed the so-called \"green water\" ponds.[^t]", ""),
            ("A search such as \"how do I keep my shrimp alive in summer\" finds little.", "quote-unmatched"),
            ("> **Tip:** buy a good notebook before the season starts.", ""),
            ("Tan said, “this will change how everyone farms”.", "quote-no-source"),
            ("> This will change how everyone farms.\n>\n> — Mei Tan", "quote-no-source"),
            ("Tan said, “the water stayed clear” ([talk](https://example.org/talk)).", "source-unavailable"),
            ("陈美表示：“池塘的水一直到收获都很清。”[^t]", "quote-translated"),
        ],
    );
}

#[test]
fn a_miss_shows_a_diff_and_the_words_to_paste() {
    let finding = Project::citing_trial("Tan said, “the water remained clear until harvest”.[^t]")
        .offline("quotes")
        .finding("quote-not-found");
    assert_eq!(finding["evidence"][0]["diff"], "the water [-remained-]{+stayed+} clear until harvest");
    assert_eq!(finding["replacement"], "the water stayed clear until harvest");
}

#[test]
fn words_from_another_source_name_it() {
    let project = Project::citing_trial(
        "Tan said, “logs are kept badly on most farms”.[^t]\n\nSee the [register](register.txt).",
    );
    project.write("register.txt", "Inspectors wrote that logs are kept badly on most farms.");
    assert!(
        project.offline("quotes").finding("quote-wrong-source")["message"].as_str().unwrap().contains("register.txt")
    );
}

#[test]
fn quotes_may_nest_and_run_over_paragraphs() {
    let source = "She told us: the manager shouted \"stop the pumps\" at once.\n\nNobody listened to him that night.";
    let draft = "---\nsources: [a.txt]\n---\nShe said, “The manager shouted ‘stop the pumps’ at once.\n\n“Nobody listened to him that night.”";
    let project = Project::new(&[("a.txt", source), ("draft.md", draft)]);
    assert_eq!(project.offline("quotes").items("quotes", "status"), ["ok"]);
    project.edit("draft.md", "Nobody", "Everybody");
    assert_eq!(project.offline("quotes").rules(), ["quote-not-found"]);
}

#[test]
fn chinese_and_russian_quotes_are_held_to_their_sources() {
    let source = "陈美说，整个夏天池水都很清，虾也吃得很好。\n«Вода, — сказала она, — оставалась чистой всё лето». Плотность 10² штук.";
    let status = |draft: &str| {
        Project::new(&[("a.txt", source), ("draft.md", draft)])
            .offline("quotes --source a.txt")
            .items("quotes", "status")
    };
    assert_eq!(status("她说：「整个夏天池水都很清……吃得很好。」"), ["ok"]);
    assert_eq!(status("她说：**“整个夏天池水都很浑”**。"), ["failed"]);
    assert_eq!(status("Она сказала: «Вода оставалась чистой всё лето»."), ["ok"]);
    assert_eq!(status("Она сказала: «Плотность 102 штук»."), ["failed"]);
}

#[test]
fn a_bundles_excerpts_are_checked_and_never_trusted() {
    let bundle = r#"[{"id": "tan", "title": "Pond trial", "URL": "trial.txt", "excerpts": [
        {"text": "Survival reached 88%", "section": "Results"}, {"text": "The ponds were never cleaner", "section": "Results"}]}]"#;
    let project = Project::citing_trial("Tan said, “the ponds were never cleaner” [@tan].");
    project.write("bundle.json", bundle);
    let run = project.offline("quotes --bibliography bundle.json");
    assert_eq!(run.rules(), ["quote-not-found", "excerpt-not-found"]);
    assert_eq!(run.items("quotes", "status"), ["failed", "ok", "failed"]);
}

#[test]
fn a_bold_line_inside_a_wrapped_quotation_is_no_heading() {
    assert_rules(
        "quotes",
        &[
            ("Tan said, \"Doses\n**above**\n2.5 mg/L were never tried\".[^t]", "quote-not-found"),
            ("Tan said, “Doses above 2.5\n**mg/L** were never tried”.[^t]", "quote-not-found"),
        ],
    );
}
