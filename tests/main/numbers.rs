use crate::support::{Project, assert_rules};

#[test]
fn written_forms_are_read_by_value_and_unit() {
    let cases = [
        ("It cost $3.5 million, or 2.4bn yen.", "3500000 USD, 2400000000 JPY"),
        ("Nine in ten farms and two thirds of hatcheries test it.", "0.9 , 0.666666666666667 "),
        ("Prices were $0.32–0.35 in 2012–13.", "0.32 USD, 0.35 USD, 2012 , 2013 "),
        ("It rose 4 percentage points to twenty-one percent.", "4 pp, 21 %"),
        ("We saw −3 °C, 1.5 mg/L and 3 × 10⁸ cells.", "-3 °C, 1.5 mg/L, 300000000 "),
        ("It held 1.200,5 litres, or 1 200 000 drops.", "1200.5 L, 1200000 "),
        ("It took five and a half years and 2–3 million euros.", "5.5 year, 2000000 EUR, 3000000 EUR"),
        ("产量3.5万吨，收入一万二，增长百分之三十，占三成。", "35000 t, 12000 , 30 %, 30 %"),
        ("大约两三个池塘，数十万尾虾，气温负三十二摄氏度。", "-32 °C"),
        ("Вывезли 380 тыс. тонн по 1,5 руб., это двадцать пять процентов.", "380000 t, 1.5 RUB, 25 %"),
    ];
    for (draft, wanted) in cases {
        let run = Project::new(&[("draft.md", draft)]).offline("numbers");
        let read: Vec<String> = run
            .items("numbers", "value")
            .iter()
            .zip(run.items("numbers", "unit"))
            .map(|(value, unit)| format!("{value} {unit}"))
            .collect();
        assert_eq!(read.join(", "), wanted, "{draft}");
    }
}

#[test]
fn other_spellings_roundings_and_units_pass() {
    assert_rules(
        "numbers",
        &[
            ("The trial cost $1.2 million, ran for 84 days and covered 35 km².[^t]", ""),
            ("Ammonia fell by 42% in forty ponds.[^t]", ""),
            ("Survival was over 85%, or nearly 90%.[^t]", ""),
            ("Doses above 1.5 ppm were never tried in water at 28 °C (82 °F).[^t]", ""),
            ("该试验耗资120万美元。[^t]", ""),
            ("# Survival of 88%\n\nSurvival reached 88%.[^t]\n\n## In short\n\nSurvival was 88%.", ""),
        ],
    );
}

#[test]
fn value_unit_bound_and_subject_must_all_agree() {
    assert_rules(
        "numbers",
        &[
            ("Survival reached 98%.[^t]", "number-mismatch"),
            ("Survival reached more than 90%.[^t]", "number-mismatch"),
            ("Ammonia fell by 88% in the treated ponds.[^t]", "number-mismatch"),
            ("Ammonia fell by 41.8 percentage points.[^t]", "number-not-found"),
            ("The Halden Bank hired 40 clerks.[^t]", "number-not-found"),
            ("Roughly seventy percent of hatcheries are insured.[^t]", "number-not-found"),
            ("Some 30–40% of hatcheries are insured.", "number-not-found"),
            ("Survival reached 88% ([trial](https://example.org/trial)).", "source-unavailable"),
            ("Survival reached 88%.[^t]\n\nAbout 88% of bankers play golf.", "number-not-found"),
            ("    Exports from the estuary rose by 73% last year.", "number-not-found"),
        ],
    );
}

#[test]
fn digits_that_state_nothing_are_not_figures() {
    assert_rules(
        "numbers",
        &[
            ("Published 3 March 2024\n\n## 2.1 Method\n\nSee Figures 3 and 4, and step 2.", ""),
            ("One of the tools is GPT-4, on version 1.2.3 of OAuth 2.0. Run `sleep 30`.", ""),
            ("We give three reasons, on (1) cost and (2) speed, and work 24/7.", ""),
            ("As [Long (2023)](https://example.org/long) argues ([InfoPond, 2025](https://example.org/a)).", ""),
            ("### 8.3 周期\n\n这是一个十分重要的问题，四川也一样。", ""),
            ("It is claimed under Section 50 of the Pond Act.", "number-not-found"),
            ("Text.\n\n```\nSales rose 45% [1]\n```", "unchecked-block"),
            ("Text.\n\n```css\na { width: 45% }\n```\n\n```\nls a[1]\n```", ""),
        ],
    );
}

#[test]
fn a_score_is_matched_as_a_pair() {
    let rules = |draft: &str| {
        Project::new(&[("a.txt", "Halden beat Veldra 4-1 after 2 early goals."), ("draft.md", draft)])
            .offline("numbers --source a.txt")
            .rules()
    };
    assert!(rules("Halden won 4-1.").is_empty());
    assert!(!rules("Halden won 4-2.").is_empty());
}

#[test]
fn a_failure_shows_the_sources_figure_or_a_derivation() {
    let finding = Project::citing_trial("Survival reached 98%.[^t]").offline("numbers").finding("number-mismatch");
    assert_eq!(finding["message"], "the source says 88%, not 98%");
    let project =
        Project::new(&[("a.txt", "Exports rose from 200 tonnes to 250 tonnes."), ("draft.md", "Exports rose 25%.")]);
    let help = project.offline("numbers --source a.txt").finding("number-not-found")["help"].to_string();
    assert!(help.contains("the change between 250 tonnes and 200 tonnes") && help.contains("registry"), "{help}");
}

const SURVIVAL: &str = "Shrimp survival in our 2026 trial was 94%.";

#[test]
fn a_registry_reads_the_same_in_every_format() {
    let registries = [
        (
            "facts.toml",
            "[[fact]]\nid = \"s\"\nvalue = \"94%\"\nabout = [\"shrimp survival in our 2026 trial\"]\nexpires = 2999-01-31\n",
        ),
        (
            "facts.json",
            r#"[{"id": "s", "value": "94 percent", "about": "shrimp survival in our 2026 trial", "expires": "31 January 2999"}]"#,
        ),
        (
            "facts.csv",
            "\u{FEFF}Our facts;;;\r\n\r\nID;About;Value;Expires\r\n;;;\r\ns;shrimp survival in our 2026 trial;94 %;\r\n",
        ),
        ("facts.csv", "id\tvalue\tabout\texpires\tnotes\ns\t94%\tshrimp survival in our 2026 trial\t\tchecked\n"),
    ];
    for (name, registry) in registries {
        let project = Project::new(&[("draft.md", SURVIVAL), (name, &registry.replace("2999", "2199"))]);
        assert_eq!(project.offline("numbers").items("numbers", "source"), ["fact:s", "fact:s"], "{registry}");
    }
}

#[test]
fn a_fact_vouches_only_for_its_subject_and_until_it_expires() {
    let rules = |draft: &str, expires: &str| {
        Project::new(&[
            ("draft.md", draft),
            ("facts.csv", &format!("id,value,about,expires\ns,94%,shrimp survival in our 2026 trial,{expires}")),
        ])
        .offline("numbers")
        .rules()
    };
    assert_eq!(rules("94% of customers renew.", ""), ["number-not-found"]);
    assert_eq!(rules("Shrimp survival in our trial was 96%.", ""), ["number-mismatch"]);
    assert_eq!(rules("Shrimp survival in our trial was 94%.", "31.01.2020"), ["fact-expired"]);
    assert!(rules("我们试验中对虾的成活率为94%。", "").is_empty());
}

#[test]
fn a_bad_registry_is_refused_with_its_line() {
    let cases = [
        (
            "facts.csv",
            "id,value,about\na,1,x\n\na,2,y\n",
            "facts.csv: line 4: the id `a` is already used at facts.csv: line 2",
        ),
        ("facts.csv", "id,value,about\na,lots,x\n", "line 2: the value `lots`"),
        ("facts.csv", "id,value,about\na,1,200,x\n", "line 2: more cells than the header"),
        ("facts.csv", "id,value,about,expires\na,1,x,01/02/2030\n", "could be either of two days"),
        ("facts.csv", "id,value,about,expire\na,1,x,2030-01-02\n", "should be `expires`"),
        ("facts.toml", "\n[[fact]]\nid = \"a\"\nabuot = \"x\"\n", "facts.toml: line 4: unknown field `abuot`"),
        (
            "facts.json",
            "[\n{\"id\": \"a\", \"about\": \"x\"},\n{\"id\": \"b\"}]",
            "facts.json: line 3: missing field `about`",
        ),
    ];
    for (name, registry, cause) in cases {
        Project::new(&[("draft.md", SURVIVAL), (name, registry)]).offline("numbers").is_refused_with(cause);
    }
}

#[test]
fn init_writes_starters_that_work_uncommented_and_overwrites_nothing() {
    let project = Project::new(&[("draft.md", "Shrimp survival in our pond trial was 94%.")]);
    assert_eq!(project.run("init").code, 0);
    for name in ["factdesk.toml", "facts.toml"] {
        let lines: Vec<String> = project
            .read(name)
            .lines()
            .map(|line| {
                line.strip_prefix("# ")
                    .filter(|rest| rest.contains(" = ") || rest.starts_with('['))
                    .unwrap_or(line)
                    .to_owned()
            })
            .collect();
        project.write(name, lines.join("\n"));
    }
    project.run("init");
    assert_eq!(project.offline("check").code, 0);
}

#[test]
fn a_wrong_p_value_is_shown_the_sources_p_value() {
    let project = Project::citing_trial("Treatment lowered mortality (HR 0.72, 95% CI 0.58–0.89, p=0.03).[^t]");
    project
        .write("trial.txt", "Mortality was lower with treatment (hazard ratio 0.72; 95% CI 0.58 to 0.89; P = 0.003).");
    assert_eq!(project.offline("numbers").finding("number-mismatch")["message"], "the source says 0.003, not 0.03");
}
