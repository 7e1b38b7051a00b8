use serde_json::{Value, json};

use crate::support::Project;
use crate::support::server::{Reply, Request, Server};

const TITLE: &str = "Floating biofilters lower ammonia in earthen shrimp ponds";

fn work(doi: &str, title: &str) -> Value {
    json!({"DOI": doi, "type": "journal-article", "title": [title], "author": [{"family": "Tan"}, {"family": "Müller"}],
           "container-title": ["Journal of Pond Science"], "volume": "12", "page": "101-114", "issued": {"date-parts": [[2024]]}})
}

fn others(request: &Request) -> Option<Reply> {
    Some(match request.target.as_str() {
        "/crossref/works/10.5555/alias" => Reply::status(301).with("location", "/crossref/works/10.5555/a"),
        "/doi/api/handles/10.5555/bare" | "/doi/api/handles/10.5555/csl" => Reply::json(&json!({"responseCode": 1})),
        "/doi/api/handles/10.5555/down" => Reply::status(404),
        "/doi/10.5555/bare" => Reply::of("text/html", "<p>A page."),
        "/doi/10.5555/csl" => {
            Reply::json(&json!({"DOI": "10.5555/csl", "title": "Heron predation at coastal fish farms"}))
        }
        "/datacite/dois/10.48550/arxiv.9901.00001" => Reply::json(
            &json!({"data": {"attributes": {"doi": "10.48550/arxiv.9901.00001", "titles": [{"title": TITLE}], "creators": [{"name": "Tan, Mei"}], "publicationYear": "2024"}}}),
        ),
        _ => return None,
    })
}

fn desk(draft: &str) -> (Project, Server) {
    let mut updated =
        [work("10.5555/retracted", "RETRACTED: Lime cures everything"), work("10.5555/corrected", "Lime cures little")];
    updated[1]["updated-by"] = json!([{"DOI": "10.5555/notice", "type": "correction"}]);
    let herons = json!({"DOI": "10.5555/herons", "title": ["Heron predation at coastal fish farms"], "author": [{"family": "Marsh"}], "issued": {"date-parts": [[null]]}});
    updated.iter_mut().for_each(|work| work["page"] = json!("7"));
    let server = Server::registries(
        [
            vec![work("10.5555/a", "Floating biofilters lower ammonia in earthen <i>shrimp</i> ponds"), herons],
            updated.to_vec(),
        ]
        .concat(),
        others,
    );
    let mut project = Project::new(&[("draft.md", draft)]);
    server.serve(&mut project);
    (project, server)
}

fn listing(entry: &str) -> String {
    format!("It works [1].\r\n\r\n## References\r\n\r\n1. {entry}\r\n")
}

#[test]
fn dois_are_found_whole() {
    let cases = [
        ("(doi:10.5555/S0140(97)11-0).", "10.5555/s0140(97)11-0"),
        (
            "10.5555/(SICI)1096(199601)99:1<135::AID-A8>3.0.CO;2-# says so",
            "10.5555/(sici)1096(199601)99:1<135::aid-a8>3.0.co;2-#",
        ),
        ("[a](https://dx.doi.org/10.5555%2Fa%3Cb%3E?via=x)", "10.5555/a<b>"),
        ("10.5555/a\\_b‑c, and", "10.5555/a_b-c"),
        ("见10.5555/abc。", "10.5555/abc"),
        ("https://journals.example.org/doi/10.5555/abc/full", "10.5555/abc"),
        ("arXiv:9901.00001v3.", "10.48550/arxiv.9901.00001"),
    ];
    for (draft, doi) in cases {
        assert_eq!(Project::new(&[("draft.md", &format!("See {draft}"))]).offline("doi").items("doi", "doi"), [doi]);
    }
}

#[test]
fn a_reference_is_held_to_its_record() {
    let apa = |title: &str, year: u32, doi: &str| {
        format!("Tan, M., & Muller, P. ({year}). {title}. *Journal of Pond Science*, 12, 101–114. doi:10.5555/{doi}")
    };
    let cases = [
        (apa(TITLE, 2024, "a"), ""),
        (apa(TITLE, 2024, "alias"), ""),
        ("M. Tan, P. Müller, J. Pond Sci. 12 (2024) 101. https://doi.org/10.5555/A".to_owned(), ""),
        ("https://doi.org/10.5555/a".to_owned(), ""),
        (format!("Tan M. {TITLE}. 2024. arXiv:9901.00001"), ""),
        (apa(TITLE, 2024, "bare"), ""),
        (apa(TITLE, 2023, "a"), "doi-detail"),
        (apa(TITLE, 2019, "a"), "doi-mismatch"),
        (apa(TITLE, 2024, "herons"), "doi-mismatch"),
        (apa(TITLE, 2024, "csl"), "doi-mismatch"),
        (apa("Floating biofilters lower nitrite in earthen tilapia ponds", 2024, "a"), "doi-mismatch"),
        (apa(TITLE, 2024, "a").replace("Tan, M., & Muller", "Okoro, A., & Reyl"), "doi-mismatch"),
        ("M. Tan, P. Müller, J. Pond Sci. 12 (2024) 233. doi:10.5555/a".to_owned(), "doi-mismatch"),
        (apa(TITLE, 2024, "a1"), "doi-not-found"),
        (apa(TITLE, 2024, "down"), "doi-unverified"),
        ("Tan (2024). Lime cures everything. doi:10.5555/retracted".to_owned(), "doi-retracted"),
        ("Tan (2024). Lime cures little. doi:10.5555/corrected".to_owned(), "doi-updated"),
        (format!("Tan, M. (2024). {TITLE}. Journal of Pond Science."), ""),
        ("Reyl, T. (2011). The quiet ponds. Halden Press.".to_owned(), "reference-not-found"),
        ("https://journals.example.org/doi/10.5555/guess".to_owned(), ""),
    ];
    for (entry, rules) in cases {
        assert_eq!(desk(&listing(&entry)).0.json("doi draft.md").rules().join(" "), rules, "{entry}");
    }
}

#[test]
fn crossref_is_asked_in_batches_with_the_users_own_address() {
    let works: Vec<Value> = (0..120).map(|n| work(&format!("10.5555/{n}"), TITLE)).collect();
    let server = Server::registries(works, |request| {
        (request.visit == 1 && request.target.contains("doi:10.5555/0,")).then(|| Reply::status(503))
    });
    let mut project = Project::new(&[(
        "draft.md",
        &(0..240).map(|n| format!("See doi:10.5555/{}.\n\n", n % 120)).collect::<String>(),
    )]);
    server.serve(&mut project);
    project.set("FACTDESK_MAILTO", "desk@example.org");
    assert_eq!(project.run("doi draft.md").code, 0);
    let requests = server.requests("");
    assert_eq!(requests.len(), 4, "three batches, of which one was tried again");
    assert!(requests.iter().all(|request| request.headers.contains("mailto:desk@example.org")));
}

#[test]
fn fix_puts_in_the_right_doi_and_changes_no_other_byte() {
    let draft = listing(&format!(
        "Tan, M. (2024). {TITLE}. [10.5555/herons](https://doi.org/10.5555/herons), via http://a:b@example.org/x"
    ));
    let (project, _server) = desk(&draft);
    assert!(project.run("doi --diff draft.md").out.contains("+1. Tan"));
    assert_eq!(project.read("draft.md"), draft);
    assert_eq!(project.run("doi --fix draft.md").code, 0);
    assert_eq!(project.read("draft.md"), draft.replace("herons", "a"));
}

#[test]
fn dropping_a_doi_does_not_let_an_invented_reference_pass() {
    let invented = "Reyl, T. (2011). Moonlight and shrimp appetite. Pond Letters, 3, 1-9.";
    let (project, _server) = desk(&listing(&format!("{invented} (doi: 10.5555/invented).")));
    let run = project.json("doi --fix draft.md");
    assert_eq!(project.read("draft.md"), listing(invented));
    assert_eq!((run.code, run.rules()), (3, vec!["reference-not-found".to_owned()]));
    let key = run.finding("reference-not-found")["source"].as_str().unwrap().to_owned();
    project.write("pages.txt", "Moonlight and shrimp appetite.");
    project.run(&format!("cache add {key} pages.txt"));
    assert_eq!(project.offline("doi").code, 0);

    project.write("draft.md", "It [works](https://doi.org/10.5555/invented).");
    assert_eq!(project.run("doi --fix draft.md").code, 1);
}
