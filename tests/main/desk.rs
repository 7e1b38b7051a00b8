//! The sample desk, online and offline.

use crate::support::server::Server;
use crate::support::{Project, REPOSITORY};

const SOUND: &str = "fixtures/water-quality.md";
const FLAWED: &str = "fixtures/water-quality-flawed.md";

fn without_cache(server: &Server) -> Project {
    let mut project = Project::sample();
    let _ = std::fs::remove_dir_all(project.path("source-cache"));
    server.serve(&mut project);
    project
}

#[test]
fn the_sound_article_passes() {
    let run = Project::sample().run(&format!("check --offline {SOUND}"));
    assert_eq!(run.code, 0, "{run:?}");
    insta::assert_snapshot!(run.out);
}

#[test]
fn the_flawed_twin_has_a_fault_for_each_checker() {
    let run = Project::sample().run(&format!("check --offline {FLAWED}"));
    assert_eq!(run.code, 1);
    insta::assert_snapshot!(run.out);
}

#[test]
fn offline_gives_the_findings_of_the_online_run_that_filled_the_cache() {
    let server = Server::sample();
    let project = without_cache(&server);
    let online = project.json(&format!("check {FLAWED} {SOUND}"));
    assert_eq!(online.rules(), Project::sample().json(&format!("check --offline {FLAWED}")).rules());
    assert_eq!(server.requests("/guidance").len(), 1, "one download serves both drafts and every checker");
    assert_eq!(server.requests("filter=").len(), 1, "the DOIs go in one batch");

    let (asked, filled) = (server.requests("").len(), project.cache());
    assert_eq!(project.json(&format!("check --offline {FLAWED} {SOUND}")).out, online.out);
    assert_eq!(server.requests("").len(), asked, "--offline opens no socket");
    assert_eq!(project.json(&format!("check {FLAWED} {SOUND}")).out, online.out);
    assert_eq!(project.cache(), filled, "a run that learns nothing new changes nothing");
}

#[test]
fn the_findings_do_not_depend_on_the_number_of_threads() {
    let with = |threads: &str| {
        Project::sample()
            .command("check --offline --format json fixtures")
            .env("RAYON_NUM_THREADS", threads)
            .output()
            .unwrap()
            .stdout
    };
    assert_eq!(with("1"), with("7"));
}

#[test]
fn the_drill_catches_what_it_plants_and_repeats_itself() {
    let project = Project::sample();
    for seed in 1..=3 {
        let drill = project.json(&format!("drill {SOUND} --seed {seed}")).value();
        let trials = drill["trials"].as_array().unwrap();
        let missed: Vec<_> = trials.iter().filter(|trial| trial["caught_by"].is_null()).collect();
        assert!(trials.len() == 50 && missed.len() <= 2, "{missed:#?}");
    }
    insta::assert_snapshot!(project.run(&format!("drill {SOUND}")).out);
    assert_eq!(project.read(SOUND), Project::sample().read(SOUND));
}

#[test]
fn the_drill_shows_what_a_loosened_gate_misses() {
    let project = Project::sample();
    project.edit("factdesk.toml", "facts =", "required = [\"coverage\"]\nfacts =");
    let run = project.run(&format!("drill {SOUND} --count 200"));
    assert!(run.out.contains("missed: "), "{}", run.out);
    project.write("alone.md", "Hello.");
    project.run("drill alone.md").is_refused_with("nowhere to plant");
}

#[test]
#[ignore = "rewrites source-cache/ from fixtures/web/"]
fn refill_the_sample_cache() {
    let project = without_cache(&Server::sample());
    assert_eq!(project.run(&format!("check {FLAWED} {SOUND}")).code, 1);
    let _ = std::fs::remove_dir_all(format!("{REPOSITORY}/source-cache"));
    for (name, content) in project.cache() {
        let path = std::path::Path::new(REPOSITORY).join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
}
