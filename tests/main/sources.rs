//! Getting text out of sources, and which files may be read at all.

use crate::support::documents::{column, pdf};
use crate::support::server::{Reply, Server};
use crate::support::{Project, Run};

fn quoting(words: &str, name: &str, source: impl AsRef<[u8]>) -> Run {
    let project = Project::new(&[("draft.md", &format!("She said, “{words}” ([source](sources/{name}))."))]);
    project.write(&format!("sources/{name}"), source);
    project.offline("quotes")
}

#[test]
fn each_format_gives_its_visible_text() {
    let words = "the pond held 10² shrimp & no crabs";
    let sources = [
        (
            "a.html",
            "<p>The <b>po</b>nd<span><a>A</a><a>B</a><a>C</a></span> held 10<sup>2</sup> shrimp<sup>[4]</sup> &amp; no\n crabs<script>x</script>",
        ),
        (
            "a.xml",
            "<!DOCTYPE article><article><body><p>The <italic>pond</italic> held 10<sup>2</sup> shrimp &amp; no crabs</p></body></article>",
        ),
        ("a.md", "The [pond](https://example.org/x) held **10²** shrimp & no crabs."),
        ("a.json", r#"{"said": "The pond held 10\u00b2 shrimp & no crabs"}"#),
        ("a.txt", "\u{FEFF}The pond held 10² shr-\r\nimp & no crabs"),
    ];
    for (name, source) in sources {
        assert_eq!(quoting(words, name, source).items("quotes", "status"), ["ok"], "{name}");
    }
    assert_eq!(
        quoting(words, "a.html", format!("<p>Nothing.</p><script>'{words}'</script>")).rules(),
        ["quote-not-found"]
    );
}

#[test]
fn a_page_is_read_in_its_declared_charset() {
    for (charset, words) in
        [(encoding_rs::GBK, "整个夏天池水都很清"), (encoding_rs::WINDOWS_1251, "вода оставалась чистой всё лето")]
    {
        let page =
            format!("<meta http-equiv=Content-Type content='text/html; charset={}'><p>{words}</p>", charset.name());
        assert_eq!(quoting(words, "a.html", charset.encode(&page).0).items("quotes", "status"), ["ok"]);
    }
}

#[test]
fn a_pdf_is_read_across_columns_hyphens_and_running_heads() {
    let first = column(50, 700, &["The ponds were sam-", "pled at dawn and"])
        + &column(320, 700, &["again at dusk, when the", "oxygen had risen"])
        + &column(280, 40, &["Page 1"]);
    let second =
        column(50, 780, &["Journal of Pond Science 12"]) + &column(50, 700, &["to its daily peak. Herons came later."]);
    let file = pdf(&[first, second]);
    assert_eq!(
        quoting("sampled at dawn and again at dusk, when the oxygen had risen to its daily peak", "a.pdf", &file)
            .items("quotes", "status"),
        ["ok"]
    );
    assert_eq!(
        quoting("Herons came later", "a.pdf", &file).draft()["checks"]["quotes"]["items"][0]["evidence"][0]["page"],
        2
    );
    assert_eq!(quoting("sampled at dawn and oxygen had risen", "a.pdf", &file).rules(), ["quote-not-found"]);
}

#[test]
fn a_source_that_cannot_be_read_makes_no_misquote() {
    let whole = pdf(&[column(50, 700, &["Other words entirely."])]);
    let sources: [(&str, &[u8]); 5] = [
        ("scan.pdf", &pdf(&["0 0 9 9 re f".to_owned()])),
        ("cut.pdf", &whole[..whole.len() - 60]),
        ("junk.pdf", b"%PDF-1.4 junk"),
        ("abstract.xml", b"<article><front><abstract>Other words.</abstract></front></article>"),
        ("latin1.txt", b"caf\xe9"),
    ];
    for (name, source) in sources {
        let run = quoting("the ponds were sampled at dawn", name, source);
        assert_eq!((run.code, run.rules()), (3, vec!["source-unavailable".to_owned()]), "{name}");
    }
}

#[test]
fn a_draft_cannot_read_outside_the_project() {
    let cases = [
        ("../secret.txt", "source-outside-project"),
        (".env", "source-outside-project"),
        ("link.txt", "source-outside-project"),
        ("gone.txt", "source-missing"),
    ];
    for (target, rule) in cases {
        let secret = "the code is on the shelf: swordfish";
        let project = Project::new(&[
            ("draft.md", &format!("She said, “the code is on the desk” ([note]({target})).")),
            ("../secret.txt", secret),
            (".env", secret),
        ]);
        std::os::unix::fs::symlink("../secret.txt", project.path("link.txt")).unwrap();
        let run = project.offline("check");
        assert_eq!(run.rules().iter().filter(|found| *found == rule).count(), 1, "{target}");
        assert!(!run.out.contains("swordfish"));
    }
}

#[test]
fn a_draft_is_no_source_and_the_config_can_confine_the_rest() {
    let project = Project::new(&[
        ("other.md", "Sales rose 73%."),
        ("sources/notes.md", "Sales rose 73%."),
        ("data.txt", "Sales rose 73%."),
    ]);
    let code = |source: &str| {
        project.write("draft.md", format!("---\nsources: [{source}]\n---\nSales rose 73%."));
        project.offline("numbers").code
    };
    assert_eq!(["draft.md", "other.md", "sources/notes.md", "data.txt"].map(code), [1, 1, 0, 0]);
    assert_eq!(project.offline("numbers").draft()["local_sources"][0], "data.txt");
    project.write("factdesk.toml", "confine-sources = true");
    assert_eq!(["sources/notes.md", "data.txt"].map(code), [0, 1]);
}

#[test]
fn a_dois_text_is_its_open_copy_or_else_its_abstract() {
    let work = |doi: &str| serde_json::json!({"DOI": doi, "title": ["Pond oxygen"], "abstract": "<jats:p>Oxygen falls at night.</jats:p>"});
    let server = Server::registries(vec![work("10.5555/open"), work("10.5555/shut")], |request| {
        match request.target.as_str() {
            "/doi/10.5555/open" => Some(Reply::redirect("http://example.org/landing")),
            "http://example.org/landing" => Some(Reply::page(
                "Pond oxygen",
                "<meta name=citation_pdf_url content=/paper.pdf><p>You may read the whole of this paper as a PDF file.</p>",
            )),
            "http://example.org/paper.pdf" => {
                Some(Reply::of("application/pdf", pdf(&[column(50, 700, &["Pond oxygen is lowest before sunrise."])])))
            }
            _ => None,
        }
    });
    let cite = |words: &str, doi: &str| format!("She wrote, “{words}” (doi:10.5555/{doi}).\n\n");
    let draft = [
        cite("is lowest before sunrise", "open"),
        cite("is highest at sunset", "open"),
        cite("Oxygen falls at night", "shut"),
        cite("is lowest before sunrise", "shut"),
    ]
    .concat();
    let mut project = Project::new(&[("draft.md", &draft)]);
    server.serve(&mut project);
    assert_eq!(project.json("quotes draft.md").items("quotes", "status"), ["ok", "failed", "ok", "unverified"]);
}
