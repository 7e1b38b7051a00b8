use crate::support::{Project, assert_rules};

const CLAIM: &str = "The Veldra Board licensed 310 farms in 2023";
const NUMBERED: &str = "## References\n\n1. Register. https://example.org/a\n2. Survey. https://example.org/b\n";
const APA: &str = "## References\n\nTan, M., & Ruiz, P. (2024). Pond nitrogen. *Pond Science*, 1, 1-9.\nLee, J. (2020). *Licences*. Halden Press.\n";

/// The statuses of the sentences that are or may be claims.
fn claims(draft: &str) -> String {
    let project = Project::citing_trial(draft);
    project.write("refs.bib", "@string{j = {Pond Science}}\n@article{Tan24, author={Tan, M.}, title={Ponds}, journal=j, year=2024, doi={10.5555/1}}");
    project.write("refs.json", r#"[{"id": "lee", "title": "Licences", "URL": "https://example.org/l"}]"#);
    let statuses =
        project.offline("coverage --bibliography refs.bib --bibliography refs.json").items("coverage", "status");
    statuses.into_iter().filter(|status| status != "skipped").collect::<Vec<_>>().join(" ")
}

#[test]
fn every_convention_covers_its_sentence_and_not_the_next() {
    let cases = [
        (".[^a]", "[^a]: <https://example.org/a>"),
        (".^[See https://example.org/a]", ""),
        (". [1]", NUMBERED),
        (" [1, p. 4].", NUMBERED),
        ("【1-2，2】.", NUMBERED),
        (" [Source][2].", NUMBERED),
        (".<sup>1,2</sup>", NUMBERED),
        (".²", NUMBERED),
        (" \\[[1](#references)\\].", NUMBERED),
        (" [[1]](https://example.org/a).", ""),
        (" ([InfoPond, 2025](https://example.org/a)).", ""),
        (" [1][2].", "[1]: https://example.org/a\n[2]: https://example.org/b"),
        (".[^2]", "**Sources:**\n[1] Register: https://example.org/a\n[2] Survey: https://example.org/b"),
        (
            " [2].",
            "References\n\n1. Tan, M. (2024). Ponds. Halden Press.\n\n参考文献：\n[1] https://example.org/a\n[2] https://example.org/b",
        ),
        (" [1].", "参考文献\n\n[1] 陈美. 池塘氮循环研究[J]. 池塘学报, 2024, 12(3): 1-9."),
        (" [see @tan24, p. 4; @lee].", ""),
        (" :cite:`Tan24,lee`.", ""),
        (" [@doi:10.5555/1; @tag:x].", "[@tag:x]: doi:10.5555/2"),
        (" (Tan & Ruiz, 2024; Lee 2020).", APA),
        (", as Lee (2020) notes.", APA),
    ];
    for (marker, list) in cases {
        let draft = format!("{CLAIM}{marker} Halden exported 380,000 tonnes in 2022.\n\n{list}");
        assert_eq!(claims(&draft), "ok failed", "{draft}");
    }
}

#[test]
fn what_only_looks_like_a_citation_covers_nothing() {
    let cases = [
        (".[^a]", "[^a]: Quite a lot!"),
        (" ([more](#top), [prices](/pricing), [me](draft.md), [notes](other.md)).", ""),
        (" with [Acme](https://example.org/).", ""),
        (" ([page]({{< ref \"a\" >}})).", ""),
        (" on [[48,4,7]] codes in the range [1, 2].", NUMBERED),
        (" on 900 m<sup>2</sup>.", NUMBERED),
        (" (March 2024).", APA),
    ];
    for (marker, list) in cases {
        let draft = format!("{CLAIM}{marker}\n\n{list}");
        assert_eq!(claims(&draft), "failed", "{draft}");
        assert!(
            !Project::citing_trial(&draft).offline("coverage").rules().contains(&"citation-dangling".to_owned()),
            "{draft}"
        );
    }
}

#[test]
fn a_marker_with_no_entry_dangles() {
    for (marker, list, label) in [
        (" [3].", NUMBERED, "3"),
        (" [41-23].", NUMBERED, "41, 23"),
        (".[^x]", "", "x"),
        (" [@nobody].", "", "@nobody"),
        (" (Marsh, 2021).", APA, "Marsh 2021"),
    ] {
        let finding = Project::new(&[("draft.md", &format!("{CLAIM}{marker}\n\n{list}"))])
            .offline("coverage")
            .finding("citation-dangling");
        assert_eq!(finding["message"], format!("no reference answers to {label}"));
    }
}

#[test]
fn prose_is_found_wherever_it_is_and_nowhere_else() {
    let hidden = format!(
        "+++\ntitle = \"{CLAIM}\"\n+++\nimport Chart from './chart'\n\n<!-- {CLAIM}. -->\n\n$$ x = 310 $$\n\n{{% note 310 %}}\n\n```js\n{CLAIM}\n```\n\nHello."
    );
    assert_eq!(claims(&hidden), "");
    assert_eq!(claims(&format!("{NUMBERED}\n{CLAIM}, by the Board's own count.")), "failed");
    assert_eq!(
        claims(&format!("<div>\n<p>{CLAIM}.</p>\n</div>\n\nSo.[^n]\n\n[^n]: Halden sold 40 boats.")),
        "failed failed"
    );
    assert_eq!(claims(&format!("```\ncode\n``` [1]\n\n{CLAIM}.")), "failed");
    assert_eq!(claims(&format!("Stock was $730 and then $1,300 [1].\n\n{NUMBERED}")), "ok");
    assert_eq!(
        claims(&format!(
            "{CLAIM} [1].\n\n### Sources\n\n1. https://example.org/a\n\n## More\n\nHalden sold 40 boats [2].\n\n### Sources\n\n1. https://example.org/b"
        )),
        "ok failed"
    );
}

#[test]
fn sentences_are_split_in_three_languages() {
    let texts: [&[&str]; 4] = [
        &[
            "Dr. Tan of Ponds Inc. spent $1.5 million in the U.S. last year.",
            "“Why?” she asked.",
            "See Fig. 2 vs. No. 5.",
        ],
        &["Mei K. Tan et al. left at 5 p.m.", "They came back... and stayed.", "pH was low."],
        &["她说：“水很清。”", "真的吗？", "《为什么？》一书卖了3.5万册！"],
        &[
            "В 2024 г. проф. И. И. Орлов вывез 380 тыс. тонн, т. е. почти всё.",
            "Это стоило 5 млн руб.",
            "Потом он уехал.",
        ],
    ];
    for sentences in texts {
        let text = sentences.join(if sentences[0].starts_with('她') { "" } else { " " });
        let draft = Project::new(&[("draft.md", &text)]).offline("coverage").draft();
        let found = draft["checks"]["coverage"]["items"].as_array().unwrap().iter().map(|item| {
            &text[item["span"]["start"].as_u64().unwrap() as usize..item["span"]["end"].as_u64().unwrap() as usize]
        });
        assert_eq!(found.collect::<Vec<_>>(), sentences);
    }
}

#[test]
fn claims_are_told_from_the_rest() {
    let counted = [
        "The Halden Institute was founded by Lena Marsh.",
        "Studies show that lime helps.",
        "You should add 20 kg of lime.",
        "哈尔登研究所由马什创立，并发布了首个池塘模型。",
        "Институт в Хальдене был основан Леной Марш.",
    ];
    let not_counted = [
        "Is it worth it?",
        "Let's look closer.",
        "I think that ponds are lovely.",
        "You should take your time and enjoy it.",
        "下面我们来看一看。",
        "建议大家务必保持耐心。",
        "Давайте рассмотрим это подробнее.",
    ];
    counted.iter().for_each(|sentence| assert_eq!(claims(sentence), "failed", "{sentence}"));
    not_counted.iter().for_each(|sentence| assert_eq!(claims(sentence), "", "{sentence}"));
    assert_ne!(claims("该方法的应用效应来自菌群的需求。"), "", "应用 and 需求 give no advice");
}

#[test]
fn a_doubtful_sentence_counts_only_when_strict() {
    let project = Project::new(&[("draft.md", "The weather plays a part in every harvest.")]);
    assert_eq!(project.offline("coverage").finding("claim-doubtful")["severity"], "note");
    assert_eq!((project.offline("coverage").code, project.offline("coverage --strict").code), (0, 1));
}

#[test]
fn each_covered_claim_names_its_route() {
    let draft = "The trial covered 3,500 hectares. Ammonia fell by 41.8% in the treated ponds.[^t]\n\n\
        Lee counted 90 herons ([count](https://example.org/c)). They ate 4 tonnes of fish. Halden sold 40 boats.\n\n\
        Prices by port ([list](https://example.org/p)):\n\n- Halden charges $5.\n\nIn short, Lee counted 90 herons.\n\nWe stock 60 shrimp per pond.";
    let project = Project::citing_trial(draft);
    project.write("facts.csv", "id,value,about\nstock,60,shrimp that we stock per pond");
    let run = project.offline("coverage");
    assert_eq!(
        run.items("coverage", "route"),
        ["source", "citation", "citation", "context", "", "", "context", "context", "fact"]
    );
    assert_eq!(run.items("coverage", "source")[3], "https://example.org/c");
}

#[test]
fn the_wrong_source_covers_nothing_and_the_right_one_is_suggested() {
    assert_rules(
        "coverage",
        &[(
            "The Halden Observatory photographed Jupiter's moons through a borrowed telescope.[^t]",
            "citation-unrelated coverage-low",
        )],
    );
    let project =
        Project::citing_trial("Survival reached 88%.[^t]\n\nThe trial cost $1,200,000 and covered 3,500 hectares.");
    assert!(
        project.offline("coverage").finding("claim-uncited")["help"].to_string().contains("trial.txt seems to hold it")
    );

    let project = Project::citing_trial("Herons took 300 shrimp from the treated ponds during moonlit nights.[^t]");
    assert!(project.offline("coverage").rules().is_empty());
    project.edit("draft.md", "\n\n", "\n\nSee the [log](birds.txt).\n\n");
    project.write("birds.txt", "During moonlit nights, herons took 300 shrimp from the treated ponds.");
    assert!(project.offline("coverage").rules().contains(&"citation-unrelated".to_owned()));
}

#[test]
fn the_floor_is_exact_and_names_what_is_missing() {
    let with = |cited: usize| {
        let claims: String =
            (0..cited).map(|farm| format!("Farm {farm} sold {} tonnes [1].\n\n", 100 + farm)).collect();
        Project::new(&[(
            "draft.md",
            &format!("---\nmin-coverage: 0\n---\n# Farms\n\n{claims}## Boats\n\nHalden sold 40 boats.\n\n{NUMBERED}"),
        )])
    };
    assert_eq!(with(19).offline("coverage").code, 0);
    let finding = with(18).offline("coverage").finding("coverage-low");
    assert_eq!(
        finding["message"],
        "claim coverage is 94.7% (18 of 19), under the floor of 95%: 1 more claim needs a citation"
    );
    assert_eq!(finding["help"], "sections under the floor: “Boats” (0 of 1)");
    assert_eq!(with(18).offline("coverage --min-coverage 0.9").code, 0);
}

#[test]
fn faults_of_the_reference_list_are_reported() {
    let list = |second: &str| {
        format!(
            "{CLAIM} [1].\n\n## References\n\n1. Register of licensed shrimp farms. https://example.org/a\n2. {second}"
        )
    };
    assert_rules(
        "coverage",
        &[
            (&list("Heron predation along northern coasts. https://example.org/a#top"), "reference-conflict"),
            (&list("The register of shrimp farms. https://example.org/a"), ""),
        ],
    );
    Project::citing_trial(&list("Survey. https://example.org/b")).offline("coverage").finding("reference-unused");
}
