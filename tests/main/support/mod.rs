//! A throwaway project in which to run factdesk, and what a run gives back.

pub mod documents;
pub mod server;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_factdesk");
pub const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

pub const TRIAL: &str = "Veldra pond trial, 2024.

Ammonia fell by 41.8% over twelve weeks in the 40 treated ponds. Survival reached 88%. The trial cost $1,200,000 and \
covered 3,500 hectares. Water was held at 28 °C.

\"We saw no loss of appetite in the stock,\" said Mei Tan, \"and the water stayed clear until harvest.\" A filter is not \
a cure for overfeeding. Doses above 1.5 mg/L were never tried, and it's a well-known limit.";

pub struct Project {
    folder: tempfile::TempDir,
    pub environment: Vec<(String, String)>,
}

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let project = Self { folder: tempfile::tempdir().unwrap(), environment: Vec::new() };
        fs::create_dir(project.path("")).unwrap();
        files.iter().for_each(|(name, content)| project.write(name, content));
        project
    }

    /// `draft.md`, with the trial's report as the footnote `[^t]`.
    pub fn citing_trial(draft: &str) -> Self {
        Self::new(&[("draft.md", &format!("{draft}\n\n[^t]: [Trial](trial.txt)\n")), ("trial.txt", TRIAL)])
    }

    /// A copy of the sample desk.
    pub fn sample() -> Self {
        let project = Self::new(&[]);
        ["factdesk.toml", "fixtures", "source-cache"].iter().for_each(|name| project.copy_in(name));
        project
    }

    pub fn copy_in(&self, name: &str) {
        for path in files_under(&Path::new(REPOSITORY).join(name)) {
            self.write(path.strip_prefix(REPOSITORY).unwrap().to_str().unwrap(), fs::read(&path).unwrap());
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join("project").join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn edit(&self, name: &str, from: &str, to: &str) {
        assert!(self.read(name).contains(from), "{name} has no {from}");
        self.write(name, self.read(name).replacen(from, to, 1));
    }

    pub fn set(&mut self, name: &str, value: &str) {
        self.environment.push((name.to_owned(), value.to_owned()));
    }

    /// The committed files of the cache, with their contents.
    pub fn cache(&self) -> Vec<(PathBuf, String)> {
        let committed = files_under(&self.path("source-cache"))
            .into_iter()
            .filter(|path| !path.to_string_lossy().contains(".local"));
        committed
            .map(|path| (path.strip_prefix(self.path("")).unwrap().to_owned(), fs::read_to_string(&path).unwrap()))
            .collect()
    }

    /// Unless a test says otherwise, the services and the proxy are a closed port, so that no request can leave the machine.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        let path = format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
        command.current_dir(self.path("")).env_clear().env("PATH", path).env("NO_PROXY", "127.0.0.0/8,localhost");
        let services = ["CROSSREF", "DOI", "DATACITE", "WAYBACK", "ARXIV"].map(|name| format!("FACTDESK_{name}_URL"));
        command.envs(
            services
                .iter()
                .map(String::as_str)
                .chain(["HTTP_PROXY", "HTTPS_PROXY"])
                .map(|name| (name, server::closed_port())),
        );
        command.envs(self.environment.iter().map(|(name, value)| (name, value)));
        command
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(arguments.split(' '));
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.command(arguments).output().unwrap().into()
    }

    pub fn shell(&self, script: &str) -> Run {
        self.program("bash").args(["-euc", script]).output().unwrap().into()
    }

    pub fn json(&self, arguments: &str) -> Run {
        self.run(&format!("{arguments} --format json"))
    }

    /// Runs a command offline on `draft.md`.
    pub fn offline(&self, command: &str) -> Run {
        self.json(&format!("{command} --offline draft.md"))
    }
}

pub fn files_under(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else { return path.exists().then(|| path.to_owned()).into_iter().collect() };
    let mut files: Vec<PathBuf> = entries.flat_map(|entry| files_under(&entry.unwrap().path())).collect();
    files.sort();
    files
}

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let run = Self { code: output.status.code().unwrap_or(-1), out: text(output.stdout), err: text(output.stderr) };
        assert!(!run.err.contains("panicked"), "{}", run.err);
        run
    }
}

impl Run {
    pub fn value(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("no JSON: {self:?}"))
    }

    pub fn draft(&self) -> Value {
        let draft = self.value()["drafts"][0].take();
        assert!(draft.is_object(), "{self:?}");
        draft
    }

    pub fn findings(&self) -> Vec<Value> {
        self.draft()["findings"].as_array().unwrap().clone()
    }

    /// The rules of the standing findings other than notes, in order.
    pub fn rules(&self) -> Vec<String> {
        let standing =
            self.findings().into_iter().filter(|finding| finding["severity"] != "note" && finding["lifted"].is_null());
        standing.map(|finding| string(&finding["rule"])).collect()
    }

    pub fn finding(&self, rule: &str) -> Value {
        self.findings()
            .into_iter()
            .find(|finding| finding["rule"] == rule)
            .unwrap_or_else(|| panic!("no {rule} in {:?}", self.rules()))
    }

    /// One field of each of a checker's items.
    pub fn items(&self, checker: &str, field: &str) -> Vec<String> {
        self.draft()["checks"][checker]["items"].as_array().unwrap().iter().map(|item| string(&item[field])).collect()
    }

    #[track_caller]
    pub fn is_refused_with(&self, words: &str) {
        assert!(self.code == 2 && self.err.contains(words), "expected a refusal with {words:?}: {self:?}");
    }
}

pub fn string(value: &Value) -> String {
    value.as_str().unwrap_or("").to_owned()
}

/// Runs a checker on each draft, which may cite the trial, and compares the rules that fire.
#[track_caller]
pub fn assert_rules(checker: &str, cases: &[(&str, &str)]) {
    let got = |draft: &str| Project::citing_trial(draft).offline(checker).rules().join(" ");
    let wrong: Vec<String> = cases
        .iter()
        .filter_map(|&(draft, rules)| {
            Some(got(draft)).filter(|got| got != rules).map(|got| format!("{draft}\n  wanted [{rules}], got [{got}]"))
        })
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
