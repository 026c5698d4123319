//! A temporary folder in which a test runs the binary, and then looks at the files.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use tempfile::TempDir;

use crate::support::{BINARY, Ran};

/// The names of the files in `folder`.
pub fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect()
}

/// Waits until `child` has written to its temporary file in `folder`, and returns that file's
/// metadata.
pub fn wait_for_bytes(folder: &Path, child: &mut Child) -> fs::Metadata {
    loop {
        assert!(child.try_wait().unwrap().is_none(), "the job ended early");
        // On Windows, the size in a folder's own entry is stale while the file is open.
        let entries = fs::read_dir(folder).unwrap().flatten();
        let mut files = entries.flat_map(|entry| entry.path().metadata());
        if let Some(file) = files.find(|file| file.len() > 0) {
            return file;
        }
        std::thread::yield_now();
    }
}

/// Runs `command` to its end.
pub fn finish(command: &mut Command) -> Ran {
    Ran::from(command.output().unwrap())
}

/// A folder that is deleted when it is dropped.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// The command that runs the binary in this folder, with arguments that are parted by spaces.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(BINARY);
        command
            .args(args.split_whitespace())
            .current_dir(self.path());
        command
    }

    pub fn tilehop(&self, args: &str) -> Ran {
        finish(&mut self.command(args))
    }

    /// Runs the binary as `tilehop ARGS > NAME` does.
    pub fn redirected(&self, args: &str, name: &str) -> Ran {
        let file = File::create(self.file(name)).unwrap();
        finish(self.command(args).stdout(file))
    }

    /// Runs the binary as `tilehop ARGS >> NAME` does.
    pub fn appended(&self, args: &str, name: &str) -> Ran {
        let file = File::options()
            .append(true)
            .create(true)
            .open(self.file(name));
        finish(self.command(args).stdout(file.unwrap()))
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

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.file(name), contents).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.file(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.file(name)).unwrap()
    }
}
