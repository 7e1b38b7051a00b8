//! The project root, and which files a draft may name.

use std::fmt;
use std::path::{Component, Path, PathBuf};

use super::files;

#[derive(Clone, Debug)]
pub struct Project {
    pub root: PathBuf,
    working_folder: PathBuf,
}

/// Why a file that a draft names is not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Outside,
    Hidden,
    Missing,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Refusal::Outside => "lies outside the project",
            Refusal::Hidden => "is a hidden file",
            Refusal::Missing => "does not exist",
        })
    }
}

impl std::error::Error for Refusal {}

impl Project {
    /// Both paths must be canonical.
    pub fn new(root: PathBuf, working_folder: PathBuf) -> Self {
        Self { root, working_folder }
    }

    /// A path from the working folder as a name from the root. Nothing is looked up, so it may begin with `..`.
    pub fn name_of(&self, path: &Path) -> String {
        let (joined, mut parts) = (self.working_folder.join(path), Vec::new());
        for part in joined.components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir => drop(parts.pop_if(|last| matches!(last, Component::Normal(_)))),
                _ => parts.push(part),
            }
        }
        let shared = self.root.components().zip(&parts).take_while(|(a, b)| a == *b).count();
        let up = self.root.components().skip(shared).map(|_| Component::ParentDir);
        files::slashed(&up.chain(parts.drain(shared..)).collect::<PathBuf>())
    }

    pub fn path_of(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    /// The folder that holds the file of this name.
    pub fn folder_of(&self, name: &str) -> PathBuf {
        self.root.join(Path::new(name).parent().unwrap_or(Path::new("")))
    }

    /// The real path of a file that a draft names, if it is inside the project and not hidden, symlinks followed.
    pub fn confine(&self, name: &str) -> Result<PathBuf, Refusal> {
        let admit =
            |path: &Path| match path.components().find(|part| part.as_os_str().as_encoded_bytes().starts_with(b".")) {
                Some(Component::ParentDir) => Err(Refusal::Outside),
                Some(_) => Err(Refusal::Hidden),
                None if path.is_absolute() => Err(Refusal::Outside),
                None => Ok(()),
            };
        admit(Path::new(name))?;
        let real = self.path_of(name).canonicalize().map_err(|_| Refusal::Missing)?;
        admit(real.strip_prefix(&self.root).map_err(|_| Refusal::Outside)?)?;
        Ok(real)
    }
}
