//! Drafts that are not Markdown, and drafts as Windows saves them.

use crate::support::documents::zipped;
use crate::support::{Project, Run, TRIAL};

fn check(name: &str, draft: impl AsRef<[u8]>) -> (Project, Run) {
    let project = Project::new(&[("sources/trial.txt", TRIAL)]);
    project.write(name, draft);
    let run = project.json(&format!("check --offline {name}"));
    (project, run)
}

#[test]
fn an_html_article_is_read_from_its_main_content() {
    let html = "<title>Ponds</title><header>Sales rose 73%.</header><main><h2>Results</h2>\n<p>Q&amp;A: survival reached <em>98%</em>.\
        <sup><a href=\"#fn1\">1</a></sup></p><pre>x = 73%</pre><ol><li id=\"fn1\"><a href=\"sources/trial.txt\">Trial</a> <a href=\"#fnref1\">↩</a></ol></main>";
    let (_, run) = check("a.html", html);
    assert_eq!(run.rules(), ["number-mismatch"]);
    let finding = run.finding("number-mismatch");
    assert_eq!(
        (&finding["section"], &finding["text"], &finding["span"]["start"]),
        (&"Results".into(), &"98%".into(), &html.find("98%").into())
    );
}

#[test]
fn a_word_document_is_read_with_its_links_and_notes() {
    let text = |words: &str| format!("<w:r><w:t>{words}</w:t></w:r>");
    let part = |root: &str, content: String| format!("<w:{root} xmlns:w='w' xmlns:r='r'>{content}</w:{root}>");
    let body = format!(
        "<w:body><w:p><w:pPr><w:pStyle w:val='Heading1'/></w:pPr>{}</w:p><w:p>{}{}<w:del>{}</w:del><w:r><w:footnoteReference w:id='2'/></w:r></w:p><w:p>{}<w:r><w:endnoteReference w:id='2'/></w:r></w:p></w:body>",
        text("Results"),
        text("Survival reached 9"),
        text("8%."),
        text("Sales rose 73%."),
        text("Halden sold 40 boats."),
    );
    let file = zipped(&[
        ("word/document.xml", &part("document", body)),
        (
            "word/footnotes.xml",
            &part(
                "footnotes",
                format!(
                    "<w:footnote w:id='2'><w:p><w:hyperlink r:id='a'>{}</w:hyperlink></w:p></w:footnote>",
                    text("Trial")
                ),
            ),
        ),
        (
            "word/_rels/footnotes.xml.rels",
            "<Relationships><Relationship Id='a' Target='sources/trial.txt'/></Relationships>",
        ),
        (
            "word/endnotes.xml",
            &part(
                "endnotes",
                format!("<w:endnote w:id='2'><w:p>{}</w:p></w:endnote>", text("https://reuters.com.example.org/boats")),
            ),
        ),
    ]);
    let (project, run) = check("a.docx", file);
    assert_eq!(run.rules(), ["number-mismatch", "source-unavailable", "tier-unclassified", "link-unchecked"]);
    assert!(project.run("numbers --offline a.docx").out.contains("“98%”, under “Results”"));
}

#[test]
fn plain_text_has_headings_markers_and_references() {
    let (_, run) = check(
        "a.txt",
        "Results\n\n    Halden sold 40 boats [1]. Veldra sold\n    9 of them.\n\nReferences\n\n1. https://example.org/boats\n",
    );
    assert_eq!(run.items("coverage", "status"), ["ok", "failed"]);
    assert_eq!(run.finding("claim-uncited")["section"], "Results");
}

#[test]
fn other_formats_are_refused_with_what_to_do() {
    check("a.odt", "x").1.is_refused_with("save the document as .docx");
    check("a.tex", "x").1.is_refused_with("pandoc");
    check("a.docx", "x").1.is_refused_with("not a Word document");
    check("a.md", b"\x89PNG\0\0").1.is_refused_with("a binary file");
    check("a.md", b"ok\ncaf\xe9").1.is_refused_with("line 2 is not UTF-8");
}

#[test]
fn a_draft_saved_on_windows_gives_the_same_findings() {
    let (project, name) = (Project::sample(), "fixtures/water-quality-flawed.md");
    let findings = || {
        let findings = project.json(&format!("check --offline {name}")).findings();
        findings
            .iter()
            .map(|finding| {
                format!("{} {} {}", finding["fingerprint"], finding["span"]["line"], finding["span"]["column"])
            })
            .collect::<Vec<_>>()
    };
    let (clean, windows) = (findings(), format!("\u{FEFF}{}", project.read(name).replace('\n', "\r\n")));
    for saved in [windows.clone().into_bytes(), windows.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        project.write(name, saved);
        assert_eq!(findings(), clean);
    }
}
