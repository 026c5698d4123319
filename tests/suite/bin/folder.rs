//! A temporary folder in which a test runs shell scripts, and then looks at the files.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

use crate::support::{BINARY, Ran};

/// Runs a shell script in `folder`, with the binary on its path.
pub fn shell(folder: &Path, script: &str) -> Output {
    let binaries = Path::new(BINARY).parent().unwrap();
    let inherited = std::env::var("PATH").unwrap();
    let path = format!("{}:{inherited}", binaries.display());
    Command::new("sh")
        .args(["-c", script])
        .env("PATH", path)
        .current_dir(folder)
        .output()
        .unwrap()
}

/// The names of the files in `folder`.
pub fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect()
}

/// A folder that is deleted when it is dropped.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A new folder in which `script` has run. Panics if a command of the script fails.
    #[track_caller]
    pub fn with(script: &str) -> Self {
        let folder = Self::new();
        let ran = folder.run(&format!("set -e; {script}"));
        assert_eq!(ran.code, 0, "{script}: {}", ran.err);
        folder
    }

    pub fn run(&self, script: &str) -> Ran {
        Ran::from(shell(self.path(), script))
    }

    /// Runs the binary. The shell reads `args`, so they may end with a pipe or a redirection.
    pub fn tilehop(&self, args: &str) -> Ran {
        self.run(&format!("tilehop {args}"))
    }

    /// What the binary prints for `args`. Panics if it fails.
    #[track_caller]
    pub fn printed(&self, args: &str) -> String {
        let ran = self.tilehop(args);
        assert_eq!(ran.code, 0, "{args}: {}", ran.err);
        ran.out
    }

    /// What the binary writes for `args` to the file `name`. Panics if it fails.
    #[track_caller]
    pub fn written(&self, args: &str, name: &str) -> String {
        self.printed(&format!("{args} -o {name}"));
        self.text(name)
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.path().join(name)
    }

    pub fn names(&self) -> Vec<String> {
        names(self.path())
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.file(name), text).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.file(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.file(name)).unwrap()
    }

    /// The permission bits of the file `name`.
    pub fn mode(&self, name: &str) -> u32 {
        let metadata = self.file(name).metadata().unwrap();
        metadata.permissions().mode() & 0o777
    }
}
