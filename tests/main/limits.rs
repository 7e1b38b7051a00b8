//! Hostile and oversized input gets a right answer or a clear refusal.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};

use crate::support::documents::zipped;
use crate::support::server::{Reply, Server};
use crate::support::{Project, assert_rules};

fn draft(text: &str) -> Project {
    Project::new(&[("draft.md", text)])
}

#[test]
fn an_oversized_or_binary_draft_is_refused() {
    draft(&"a ".repeat(10_000_001)).offline("check").is_refused_with("20 MB");
    draft("\0\u{1}\0\u{2}").offline("check").is_refused_with("draft.md");
}

#[test]
fn a_docx_bomb_is_refused() {
    let project = Project::new(&[]);
    project.write("bomb.docx", zipped(&[("word/document.xml", &" ".repeat(50_000_001))]));
    project.run("check --offline bomb.docx").is_refused_with("50 MB");
}

#[test]
fn a_yaml_alias_bomb_is_refused() {
    let levels: String = (0..12).map(|n| format!("k{}: &k{0} [{}]\n", n + 1, format!("*k{n},").repeat(9))).collect();
    draft(&format!("---\nk0: &k0 [x]\n{levels}sources: *k12\n---\nHello."))
        .offline("check")
        .is_refused_with("draft.md");
}

#[test]
fn a_gzip_bomb_is_not_cached() {
    let mut megabyte = GzEncoder::new(Vec::new(), Compression::fast());
    (0..101).for_each(|_| megabyte.write_all(&vec![b'a'; 1_000_000]).unwrap());
    let bomb = megabyte.finish().unwrap();
    let server = Server::start(move |_| Reply::of("text/plain", bomb.clone()).with("content-encoding", "gzip"));
    let mut project = draft("Survival reached 88% ([trial](http://bomb.example.org/trial)).");
    server.serve(&mut project);
    assert_eq!(project.json("numbers draft.md").rules(), ["source-unavailable"]);
    assert!(project.cache().iter().all(|(_, content)| content.len() < 1000));
}

#[cfg(unix)]
#[test]
fn a_fifo_or_a_symlink_loop_is_not_followed() {
    let project = draft("---\nsources: [pipe.txt]\n---\nSurvival reached 88%.");
    assert_eq!(project.shell("mkfifo pipe.txt; ln -s . loop").code, 0);
    let run = project.json("numbers --offline .");
    assert_eq!((run.rules(), run.value()["drafts"].as_array().unwrap().len()), (vec!["source-unavailable".into()], 1));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    Project::citing_trial("Survival reached 88%.[^t]")
        .shell("factdesk check --offline draft.md >/dev/full")
        .is_refused_with("space");
}

#[cfg(unix)]
#[test]
fn a_thousand_hosts_fit_in_few_file_descriptors() {
    let server = Server::start(|request| {
        if request.target.ends_with("/page") { Reply::article("A fictional page.") } else { Reply::status(404) }
    });
    let links: String = (0..1000).map(|n| format!("[Page](http://host{n}.example.org/page)\n\n")).collect();
    let mut project = draft(&links);
    server.serve(&mut project);
    let run = project.shell("ulimit -n 256; factdesk links --format json draft.md");
    assert_eq!(run.items("links", "status"), ["ok"; 1000]);
}

#[test]
fn absurd_numbers_and_ranges_get_a_verdict() {
    let long = format!("The pond holds {} kg.[^t]", "7".repeat(400));
    assert_rules("numbers", &[(&long, "number-not-found"), ("The pond holds 1e999999 kg.[^t]", "number-not-found")]);
    assert_eq!(draft("It weighs 5 kg [1-999999999].\n\n[1] https://example.org/a").offline("coverage").code, 1);
}

#[test]
fn long_runs_of_one_token_are_read_in_one_pass() {
    for token in ["10.5555/", "arxiv:", "“a ", "[", "(", "http://"] {
        let run = draft(&format!("Ponds {}", token.repeat(100_000))).offline("doi");
        assert_eq!((run.code, run.items("doi", "doi").len()), (0, 0), "{token}");
    }
}

#[test]
fn braced_keys_and_long_superscripts_keep_to_whole_characters() {
    for text in [
        "@{{`一}} said so.",
        "<sup>.“doi:”|-|-|\n000- </sup>",
        "<sup>- 一½-3.5[^1]<td>12|-|-|\n[1-3]</a>1. ](s.txt)</sup>",
    ] {
        assert_eq!(draft(text).offline("check").draft()["path"], "draft.md");
    }
}
