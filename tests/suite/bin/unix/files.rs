//! Symbolic links, devices, named pipes, owners and modes.

use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::bin::folder::Folder;
use crate::bin::promised_files::{SHORT_BATCH, tours_in_stack};
use crate::checker;
use crate::support::*;

/// The user and group ID of `nobody`.
const NOBODY: u32 = 65534;

#[test]
fn a_loop_of_links_and_a_read_only_folder_are_named() {
    let folder = Folder::with("ln -s a b; ln -s b a");
    let looped = folder.tilehop("tour -o a");
    looped.assert_failed(2, "symbolic links");
    assert!(folder.file("a").is_symlink());
    assert!(folder.file("b").is_symlink());

    // Root may write anywhere, so it runs a copy of the binary as someone else.
    let script = format!(
        "cp '{BINARY}' .; mkdir shut; echo old > shut/t.txt; chmod 666 shut/t.txt; chmod 555 . shut"
    );
    assert_eq!(folder.run(&script).code, 0);
    let mut command = Command::new(folder.file("tilehop"));
    command.args(["tour", "-o", "shut/t.txt"]);
    command.current_dir(folder.path());
    let is_root = folder.path().metadata().unwrap().uid() == 0;
    if is_root {
        command.uid(NOBODY).gid(NOBODY);
    }
    let shut = Ran::from(command.output().unwrap());
    // The folder can be deleted only if it is writable again.
    folder.run("chmod 755 . shut");
    assert_eq!(folder.text("shut/t.txt"), "old\n");
    shut.assert_failed(2, "its folder, shut, is read-only");
}

#[test]
fn the_owner_of_a_replaced_file_stays() {
    let folder = Folder::with("echo old > t.txt");
    let file = folder.file("t.txt");
    // Only root can give a file away. Anyone else checks a file of their own.
    let is_root = file.metadata().unwrap().uid() == 0;
    if is_root {
        std::os::unix::fs::chown(&file, Some(NOBODY), Some(NOBODY)).unwrap();
    }
    let before = file.metadata().unwrap();
    folder.printed("tour -o t.txt");
    let after = file.metadata().unwrap();
    assert_eq!(after.uid(), before.uid());
    assert_eq!(after.gid(), before.gid());
}

#[test]
fn devices_pipes_links_and_modes_are_respected() {
    let folder = Folder::with(
        "umask 022
        tilehop tour -o /dev/null
        mkfifo pipe; cat pipe > piped & tilehop tour -o pipe; wait
        tilehop tour -o new.csv
        touch kept; chmod 640 kept; ln -s kept link; tilehop tour -o link
        test -L link -a -p pipe",
    );
    for (name, mode) in [("piped", 0o644), ("new.csv", 0o644), ("kept", 0o640)] {
        checker::check(10, &numbers(&folder.text(name)));
        assert_eq!(folder.mode(name), mode, "{name}");
    }
}

#[test]
fn a_link_to_standard_output_is_written_through() {
    let folder = Folder::with("ln -s /dev/stdout so.txt; ln -s /dev/fd fds; echo before > log");
    folder.run("(tilehop tour 5 -o so.txt; tilehop tour 5 -o fds/1; echo after) >> log");
    folder.run("(tilehop tour 5 -o so.txt; echo after) > new");
    let tour = stdout("tour 5");
    assert_eq!(folder.text("log"), format!("before\n{tour}{tour}after\n"));
    assert_eq!(folder.text("new"), format!("{tour}after\n"));
}

#[test]
fn a_symbolic_link_hides_neither_an_input_nor_a_folder() {
    let folder = Folder::with("tilehop tour 5 > in.txt; ln -s in.txt soft.txt; ln -s new/ link");
    for args in ["draw in.txt -o soft.txt", "draw soft.txt -o in.txt"] {
        folder.tilehop(args).assert_failed(2, "the same file");
    }
    let to_folder = folder.tilehop("tour 3 -o link");
    to_folder.assert_failed(2, "cannot write link");
}

#[test]
fn a_limit_on_the_size_of_files_leaves_the_old_file_and_nothing_else() {
    let folder = Folder::with("printf precious > old.csv");
    let ran = folder.run("ulimit -f 100; tilehop tour 1000 -o old.csv");
    assert_eq!(ran.code, 2);
    assert_eq!(folder.names(), ["old.csv"]);
    assert_eq!(folder.text("old.csv"), "precious");
}

#[test]
fn a_short_batch_is_whole_in_a_pipe_that_has_a_name() {
    let folder = Folder::with("mkfifo a.json");
    let script = format!("tilehop {SHORT_BATCH} -o a.json & cat a.json; wait");
    let list = json(&folder.run(&script).out);
    assert_eq!(list.as_array().unwrap().len(), 8);

    folder.run(&format!(
        "tilehop {SHORT_BATCH} --format npy -o /dev/stdout | cat > a.npy"
    ));
    assert_eq!(tours_in_stack(&folder.bytes("a.npy")), 8);
}
