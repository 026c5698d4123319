//! What only Linux has: a limit on memory that holds, `/dev/full`, access lists in extended
//! attributes, and pipes that can be widened.

use std::io::ErrorKind;
use std::process::Command;

use crate::bin::folder::Folder;
use crate::checker;
use crate::support::*;

#[test]
fn too_little_memory_is_an_error_and_not_an_abort() {
    let folder = Folder::new();
    for (kilobytes, args, message) in [
        (200_000, "at 10000 --order search --step 1", "more memory"),
        (
            100_000,
            "tour 2000 --style line -o x.pdf",
            "too little memory",
        ),
        (
            100_000,
            "tour 200 -n 25 --hops -o x.pdf",
            "too little memory",
        ),
        // Nothing asks for this memory beforehand.
        (
            35_000,
            "tour 200 --hops --animate -o x.svg",
            "memory allocation",
        ),
    ] {
        let ran = folder.run(&format!("ulimit -v {kilobytes}; tilehop {args}"));
        ran.assert_failed(2, message);
        assert!(folder.names().is_empty(), "{args}");
    }
}

#[test]
fn a_full_disk_is_an_error_for_every_command() {
    let folder = Folder::with("tilehop tour -o t.txt");
    for args in [
        "tour",
        "tour --format png",
        "at --step 1",
        "tiles export",
        "tiles stats",
        "verify t.txt",
        "draw t.txt",
        "solve t.txt",
        "count 5",
        "simulate --games 9",
        "man",
        "completions zsh",
        "--help",
    ] {
        let ran = folder.run(&format!("tilehop {args} > /dev/full"));
        assert_eq!(ran.code, 2, "{args}");
        assert!(ran.err.contains("free some space"), "{args}: {}", ran.err);
    }
}

/// A POSIX access list, as Linux stores it in an extended attribute. The owner and user 1234 may
/// read and write. The group and others may not.
fn access_list() -> Vec<u8> {
    const VERSION: u32 = 2;
    const OWNER: u16 = 1;
    const NAMED_USER: u16 = 2;
    const GROUP: u16 = 4;
    const MASK: u16 = 16;
    const OTHERS: u16 = 32;
    const READ_WRITE: u16 = 6;
    const NO_RIGHTS: u16 = 0;
    const NO_ID: u32 = u32::MAX;

    let mut list = VERSION.to_le_bytes().to_vec();
    for (tag, rights, id) in [
        (OWNER, READ_WRITE, NO_ID),
        (NAMED_USER, READ_WRITE, 1234),
        (GROUP, NO_RIGHTS, NO_ID),
        (MASK, READ_WRITE, NO_ID),
        (OTHERS, NO_RIGHTS, NO_ID),
    ] {
        list.extend(tag.to_le_bytes());
        list.extend(rights.to_le_bytes());
        list.extend(id.to_le_bytes());
    }
    list
}

#[test]
fn a_replaced_file_keeps_its_access_list_and_gains_none() {
    const ACCESS: &str = "system.posix_acl_access";
    let list = access_list();
    let folder = Folder::with("touch listed.txt plain.txt; chmod 640 plain.txt");
    let listed = folder.file("listed.txt");
    let set = xattr::set(&listed, ACCESS, &list);
    if set
        .as_ref()
        .is_err_and(|error| error.kind() == ErrorKind::Unsupported)
    {
        // A user's tests must pass on such a file system too, but CI may not lose the check.
        let is_required = std::env::var_os("TILEHOP_SKIP_NOTHING").is_some();
        assert!(
            !is_required,
            "set TMPDIR to a file system that has access lists"
        );
        eprintln!("skipped: the temporary folder has no access lists");
        return;
    }
    set.unwrap();
    folder.printed("tour -o listed.txt");

    // New files now inherit the list, and so does the temporary file that replaces `plain.txt`.
    xattr::set(folder.path(), "system.posix_acl_default", &list).unwrap();
    folder.printed("tour -o plain.txt");

    assert_eq!(xattr::get(&listed, ACCESS).unwrap(), Some(list));
    assert_eq!(xattr::get(folder.file("plain.txt"), ACCESS).unwrap(), None);
    assert_eq!(folder.mode("plain.txt"), 0o640);
}

#[test]
#[cfg(target_env = "gnu")]
fn a_finished_result_is_kept_where_sync_chmod_and_rename_fail() {
    use std::os::unix::fs::MetadataExt;

    let source = std::fs::canonicalize("tests/data/unsupported.rs").unwrap();
    let folder = Folder::with(&format!(
        "rustc --edition 2024 --crate-type cdylib '{}' -o mock.so; echo old > old.txt",
        source.display()
    ));
    let inode = || folder.file("old.txt").metadata().unwrap().ino();
    let before = inode();
    for name in ["old.txt", "new.txt"] {
        let ran = folder.run(&format!("LD_PRELOAD=./mock.so tilehop tour -o {name}"));
        assert_eq!(ran.code, 0, "{name}: {}", ran.err);
        checker::check(10, &numbers(&folder.text(name)));
    }
    // A rename would have changed the inode, so this shows that the mock was in force.
    assert_eq!(inode(), before);
    assert_eq!(folder.names().len(), 3);
}

/// Whether the binary, run with `args`, enlarges the buffer of the pipe that it writes to.
fn widens_its_pipe(args: &str) -> bool {
    use nix::fcntl::{FcntlArg, fcntl};

    let (mut reader, writer) = std::io::pipe().unwrap();
    let before = fcntl(&reader, FcntlArg::F_GETPIPE_SZ).unwrap();
    let mut child = Command::new(BINARY)
        .args(args.split(' '))
        .stdout(writer)
        .spawn()
        .unwrap();
    std::io::copy(&mut reader, &mut std::io::sink()).unwrap();
    assert!(child.wait().unwrap().success(), "{args}");
    let after = fcntl(&reader, FcntlArg::F_GETPIPE_SZ).unwrap();
    after > before
}

#[test]
fn only_a_long_output_widens_its_pipe() {
    assert!(!widens_its_pipe("at --step 1"));
    assert!(!widens_its_pipe("tour 100"));
    assert!(widens_its_pipe("tour 1000"));
}
