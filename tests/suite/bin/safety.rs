//! No file is lost or shown to more readers, and no "no" becomes exit 0.
#![cfg(unix)]

use std::process::Command;

use tilehop::{Format, Output, Request};

use crate::bin::folder::Folder;
use crate::checker;
use crate::support::*;

#[test]
fn an_output_that_is_an_input_is_refused_by_any_name() {
    let folder = Folder::with(
        "tilehop tour 5 > in.txt; ln in.txt hard.txt; ln -s in.txt soft.txt; mkdir sub",
    );
    let before = folder.text("in.txt");
    for command in [
        "solve in.txt --count",
        "solve - < in.txt",
        "draw soft.txt",
        "tour --tiles in.txt",
        "tour --ordering in.txt",
        "puzzle --shape in.txt",
    ] {
        for output in [
            "-o in.txt",
            "-o hard.txt",
            "-o soft.txt",
            "-o sub/../in.txt",
            ">> in.txt",
        ] {
            let ran = folder.run(&format!("tilehop {command} {output}"));
            assert_eq!(ran.code, 2, "{command} {output}");
            assert!(ran.err.contains("the same file"), "{}", ran.err);
        }
    }
    assert_eq!(folder.run("tilehop verify in.txt >> in.txt").code, 2);
    assert_eq!(folder.text("in.txt"), before);

    // The binary cannot tell which file a pipe comes from.
    assert_eq!(folder.run("cat in.txt | tilehop draw - -o in.txt").code, 0);
}

#[test]
fn an_answer_that_is_cut_short_says_so_and_replaces_nothing() {
    // `shape.txt` is an empty 9x9 board with one hole, and `none.txt` is too thin to have a tour.
    let folder = Folder::with(
        "echo precious > old.txt
        tilehop puzzle 8 > clues.txt
        tilehop tour 9 | sed 's/[0-9][0-9]*/./g' > empty.txt
        sed '1s/\\./x/' empty.txt > shape.txt
        head -n 3 empty.txt > none.txt",
    );
    let solve = |question: &str| folder.tilehop(&format!("solve {question} -o old.txt"));
    for question in [
        "shape.txt --count",
        "shape.txt --all",
        "shape.txt --starts",
        "shape.txt --moves --json",
        "shape.txt --json",
        "clues.txt --explain",
    ] {
        let ran = solve(&format!("{question} --timeout 0"));
        assert_eq!(ran.code, 3, "{question}");
    }
    assert_eq!(solve("empty.txt --all --timeout 0.2").code, 3);
    assert_eq!(solve("none.txt --all").code, 1);
    let counted = solve("empty.txt --count --timeout 0.2");
    assert_eq!(counted.code, 3);
    assert!(counted.out.starts_with("at least "), "{}", counted.out);
    assert_eq!(folder.text("old.txt"), "precious\n");
    assert_eq!(folder.names().len(), 5);

    // An answer that stops at the limit that was asked for is whole.
    assert_eq!(solve("empty.txt --count --limit 2").code, 0);
    assert_eq!(folder.text("old.txt"), "2\n");
}

#[test]
fn a_verdict_survives_a_closed_pipe() {
    let folder = Folder::with(
        "tilehop tour 5 -n 500 > good.txt
        tilehop tour 5 | sed 's/25/24/' > bad.txt
        (cat good.txt; echo; cat bad.txt) > late.txt
        head -n 3 bad.txt | sed 's/[0-9][0-9]*/./g' > none.txt",
    );
    for (command, code) in [
        ("tilehop verify good.txt", 0),
        ("tilehop verify late.txt", 1),
        ("tilehop verify - --json < late.txt", 1),
        ("tilehop tour 5 -n 99999999 --repeats | tilehop verify -", 3),
        ("tilehop tiles check bad.txt", 1),
        ("tilehop solve none.txt", 1),
        ("tilehop solve none.txt --starts", 1),
        ("tilehop orderings 15", 0),
        ("tilehop --help", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let script = command.replace("tilehop", &format!("'{BINARY}'"));
        let output = Command::new("sh")
            .args(["-c", &script])
            .current_dir(folder.path())
            .stdout(writer)
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(code), "{command}");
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
fn an_output_that_would_mislead_or_not_fit_is_refused() {
    let folder = Folder::new();
    let foreign = ["xls", "DOCX", "tiff", "parquet", "tsv", "gz", "h5", "md"]
        .map(|extension| format!("tour -o t.{extension}"));
    let others = [
        "puzzle --json -o a.pdf",
        "tour --format png -o t.txt",
        "tour --format csv -o t.json",
        "tour --shard 1/2 --seed random",
        "tour 1000000000 -o big.txt",
        "tour -n 99999999999999999 --repeats -o big.npy",
    ];
    for args in foreign.iter().map(String::as_str).chain(others) {
        // The limit on a file's size keeps the disk from filling if the refusal is missing. The
        // command would then fail with "cannot write".
        let ran = folder.run(&format!("ulimit -f 100; tilehop {args}"));
        assert_eq!(ran.code, 2, "{args}");
        assert!(!ran.err.contains("cannot write"), "{args}");
        assert!(folder.names().is_empty(), "{args}");
    }
    let redirected = folder.run("ulimit -f 100; tilehop tour 1000000000 > big");
    assert!(redirected.err.contains("free; write less"));

    for (args, name) in [
        ("tour", "t"),
        ("tour", "t.dat"),
        ("tour", "t.seed7"),
        ("tour --format csv", "t.txt"),
        ("tour --format grid", "t.md"),
    ] {
        checker::check(10, &numbers(&folder.written(args, name)));
    }
    assert_eq!(
        folder.written("tour", "t.ndjson"),
        stdout("tour --format json")
    );
}

#[test]
fn no_output_is_shorter_than_was_reckoned() {
    for (rows, cols) in [(1, 1), (4, 5), (12, 12), (23, 37), (10, 1000)] {
        let request = Request::new(size(rows, cols));
        let tour = built(&request);
        for &format in Format::ALL.iter() {
            if matches!(format, Format::Svg | Format::Png | Format::Pdf) {
                continue;
            }
            let output = Output::new(format);
            let least = output.least_bytes(&request, 1);
            let written = tour.bytes(output).len() as u128;
            let case = format!("{rows}x{cols} {format}: {least}, {written}");
            assert!(least <= written, "{case}");
            if !matches!(format, Format::Plan | Format::Table) {
                assert!(written < 2 * least + 200, "{case}");
            }
        }
    }
}

/// A POSIX access list, as Linux stores it in an extended attribute. The owner and user 1234 may
/// read and write. The group and others may not.
#[cfg(target_os = "linux")]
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
#[cfg(target_os = "linux")]
fn a_replaced_file_keeps_its_access_list_and_gains_none() {
    const ACCESS: &str = "system.posix_acl_access";
    let list = access_list();
    let folder = Folder::with("touch listed.txt plain.txt; chmod 640 plain.txt");
    let listed = folder.file("listed.txt");
    xattr::set(&listed, ACCESS, &list).expect("set TMPDIR to a file system that has access lists");
    folder.printed("tour -o listed.txt");

    // New files now inherit the list, and so does the temporary file that replaces `plain.txt`.
    xattr::set(folder.path(), "system.posix_acl_default", &list).unwrap();
    folder.printed("tour -o plain.txt");

    assert_eq!(xattr::get(&listed, ACCESS).unwrap(), Some(list));
    assert_eq!(xattr::get(folder.file("plain.txt"), ACCESS).unwrap(), None);
    assert_eq!(folder.mode("plain.txt"), 0o640);
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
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
#[cfg(target_os = "linux")]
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
#[cfg(target_os = "linux")]
fn only_a_long_output_widens_its_pipe() {
    assert!(!widens_its_pipe("at --step 1"));
    assert!(!widens_its_pipe("tour 100"));
    assert!(widens_its_pipe("tour 1000"));
}
