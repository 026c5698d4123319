//! No file is lost or shown to more readers, and no "no" becomes exit 0.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;

use tempfile::TempDir;
use tilehop::{Format, Output, Request};

use crate::bin::destinations::{names, shell};
use crate::checker;
use crate::support::*;

struct Folder(TempDir);

impl Folder {
    fn with(script: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        assert_eq!(folder.run(&format!("set -e; {script}")).code, 0, "{script}");
        folder
    }

    fn run(&self, script: &str) -> Ran {
        let output = shell(self.0.path(), script);
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran {
            code: output.status.code().unwrap(),
            out,
            err,
        }
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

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
            assert!(
                ran.code == 2 && ran.err.contains("the same file"),
                "{command} {output}: {}",
                ran.err
            );
        }
    }
    assert_eq!(folder.run("tilehop verify in.txt >> in.txt").code, 2);
    assert_eq!(folder.text("in.txt"), before);
    assert_eq!(folder.run("cat in.txt | tilehop draw - -o in.txt").code, 0);
}

#[test]
fn an_answer_that_is_cut_short_says_so_and_replaces_nothing() {
    let folder = Folder::with(
        "echo precious > old.txt; tilehop puzzle 8 > clues.txt; tilehop tour 9 | sed 's/[0-9][0-9]*/./g' > empty.txt; sed '1s/\\./x/' empty.txt > shape.txt; head -n 3 empty.txt > none.txt",
    );
    for question in [
        "shape.txt --count",
        "shape.txt --all",
        "shape.txt --starts",
        "shape.txt --moves --json",
        "shape.txt --json",
        "clues.txt --explain",
    ] {
        assert_eq!(
            folder
                .run(&format!("tilehop solve {question} --timeout 0 -o old.txt"))
                .code,
            3,
            "{question}"
        );
    }
    assert_eq!(
        folder
            .run("tilehop solve empty.txt --all --timeout 0.2 -o old.txt")
            .code,
        3
    );
    assert_eq!(
        folder.run("tilehop solve none.txt --all -o old.txt").code,
        1
    );
    let counted = folder.run("tilehop solve empty.txt --count --timeout 0.2 -o old.txt");
    assert!(
        counted.code == 3 && counted.out.starts_with("at least "),
        "{}",
        counted.out
    );
    assert_eq!(
        (
            folder.text("old.txt").as_str(),
            names(folder.0.path()).len()
        ),
        ("precious\n", 5)
    );

    assert_eq!(
        folder
            .run("tilehop solve empty.txt --count --limit 2 -o old.txt")
            .code,
        0
    );
    assert_eq!(folder.text("old.txt"), "2\n");
}

#[test]
fn a_verdict_survives_a_closed_pipe() {
    let folder = Folder::with(
        "tilehop tour 5 -n 500 > good.txt; tilehop tour 5 | sed 's/25/24/' > bad.txt; (cat good.txt; echo; cat bad.txt) > late.txt; head -n 3 bad.txt | sed 's/[0-9][0-9]*/./g' > none.txt",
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
        let mut shell = std::process::Command::new("sh");
        shell
            .args(["-c", &command.replace("tilehop", &format!("'{BINARY}'"))])
            .current_dir(&folder.0);
        assert_eq!(
            shell.stdout(writer).output().unwrap().status.code(),
            Some(code),
            "{command}"
        );
    }
}

#[test]
fn a_link_to_standard_output_is_written_through() {
    let folder = Folder::with("ln -s /dev/stdout so.txt; ln -s /dev/fd fds; echo before > log");
    folder.run("(tilehop tour 5 -o so.txt; tilehop tour 5 -o fds/1; echo after) >> log");
    folder.run("(tilehop tour 5 -o so.txt; echo after) > new");
    let tour = stdout("tour 5");
    assert_eq!(
        [folder.text("log"), folder.text("new")],
        [format!("before\n{tour}{tour}after\n"), tour + "after\n"]
    );
}

#[test]
fn an_output_that_would_mislead_or_not_fit_is_refused() {
    let folder = Folder::with("true");
    let foreign = ["xls", "DOCX", "tiff", "parquet", "tsv", "gz", "h5", "md"]
        .map(|name| format!("tour -o t.{name}"));
    let others = [
        "puzzle --json -o a.pdf",
        "tour --format png -o t.txt",
        "tour --format csv -o t.json",
        "tour --shard 1/2 --seed random",
        "tour 1000000000 -o big.txt",
        "tour -n 99999999999999999 --repeats -o big.npy",
    ];
    for args in foreign.iter().map(String::as_str).chain(others) {
        let ran = folder.run(&format!("ulimit -f 100; tilehop {args}"));
        assert!(
            ran.code == 2 && !ran.err.contains("cannot write") && names(folder.0.path()).is_empty(),
            "{args}"
        );
    }
    assert!(
        folder
            .run("ulimit -f 100; tilehop tour 1000000000 > big")
            .err
            .contains("free; write less")
    );
    for (args, name) in [
        ("", "t"),
        ("", "t.dat"),
        ("", "t.seed7"),
        ("--format csv", "t.txt"),
        ("--format grid", "t.md"),
    ] {
        assert_eq!(
            folder.run(&format!("tilehop tour {args} -o {name}")).code,
            0,
            "{name}"
        );
        checker::check(10, &numbers(&folder.text(name)));
    }
    assert_eq!(
        folder.run("tilehop tour -o t.ndjson; cat t.ndjson").out,
        stdout("tour --format json")
    );
}

#[test]
fn no_output_is_shorter_than_was_reckoned() {
    for (rows, cols) in [(1, 1), (4, 5), (12, 12), (23, 37), (10, 1000)] {
        let tour = built(&Request::new(size(rows, cols)));
        for &format in Format::ALL
            .iter()
            .filter(|format| ![Format::Svg, Format::Png, Format::Pdf].contains(format))
        {
            let output = Output::new(format);
            let (least, len) = (
                output.least_bytes(&tilehop::Request::new(size(rows, cols)), 1),
                tour.bytes(output).len() as u128,
            );
            assert!(
                least <= len
                    && (len < 2 * least + 200 || matches!(format, Format::Plan | Format::Table)),
                "{rows}x{cols} {format}: {least}, {len}"
            );
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_replaced_file_keeps_its_access_list_and_gains_none() {
    // The owner may read and write, and user 1234 too. The group and others may not.
    let entries = [
        (1_u16, 6_u16, u32::MAX),
        (2, 6, 1234),
        (4, 0, u32::MAX),
        (16, 6, u32::MAX),
        (32, 0, u32::MAX),
    ];
    let entries = entries.map(|(tag, rights, id)| {
        [
            &tag.to_le_bytes()[..],
            &rights.to_le_bytes(),
            &id.to_le_bytes(),
        ]
        .concat()
    });
    let list = [vec![2, 0, 0, 0], entries.concat()].concat();

    let folder = Folder::with("touch listed.txt plain.txt; chmod 640 plain.txt");
    let [listed, plain] = ["listed.txt", "plain.txt"].map(|name| folder.0.path().join(name));
    if xattr::set(&listed, "system.posix_acl_access", &list).is_err() {
        return eprintln!("this file system has no access lists");
    }
    assert_eq!(folder.run("tilehop tour -o listed.txt").code, 0);
    xattr::set(folder.0.path(), "system.posix_acl_default", &list).unwrap();
    assert_eq!(folder.run("tilehop tour -o plain.txt").code, 0);
    assert_eq!(
        [&listed, &plain].map(|path| xattr::get(path, "system.posix_acl_access").unwrap()),
        [Some(list), None]
    );
    assert_eq!(
        plain.metadata().unwrap().permissions().mode() & 0o777,
        0o640
    );
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn a_finished_result_is_kept_where_sync_chmod_and_rename_fail() {
    use std::os::unix::fs::MetadataExt;

    let source = fs::canonicalize("tests/data/unsupported.rs").unwrap();
    let folder = Folder::with(&format!(
        "rustc --edition 2024 --crate-type cdylib '{}' -o mock.so; echo old > old.txt",
        source.display()
    ));
    let inode = || folder.0.path().join("old.txt").metadata().unwrap().ino();
    let before = inode();
    for name in ["old.txt", "new.txt"] {
        assert_eq!(
            folder
                .run(&format!("LD_PRELOAD=./mock.so tilehop tour -o {name}"))
                .code,
            0
        );
        checker::check(10, &numbers(&folder.text(name)));
    }
    assert_eq!((inode(), names(folder.0.path()).len()), (before, 3));
}

#[test]
#[cfg(target_os = "linux")]
fn only_a_long_output_widens_its_pipe() {
    let is_widened = |args: &str| {
        let (mut reader, writer) = std::io::pipe().unwrap();
        let room = |reader: &std::io::PipeReader| {
            nix::fcntl::fcntl(reader, nix::fcntl::FcntlArg::F_GETPIPE_SZ).unwrap()
        };
        let before = room(&reader);
        let mut child = std::process::Command::new(BINARY)
            .args(args.split(' '))
            .stdout(writer)
            .spawn()
            .unwrap();
        std::io::copy(&mut reader, &mut std::io::sink()).unwrap();
        child.wait().unwrap().success() && room(&reader) > before
    };
    assert_eq!(
        ["at --step 1", "tour 100", "tour 1000"].map(is_widened),
        [false, false, true]
    );
}
