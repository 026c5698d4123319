//! Runs shell scripts that call the binary.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Output};

use crate::bin::folder::Folder;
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

impl Folder {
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

    /// The permission bits of the file `name`.
    pub fn mode(&self, name: &str) -> u32 {
        let metadata = self.file(name).metadata().unwrap();
        metadata.permissions().mode() & 0o777
    }
}
