//! The page's engine and its server, over HTTP. `web/tests` drives the page itself.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tilehop::Request;

use crate::checker;
use crate::support::{BINARY, built, data, hash, numbers, run, size, stdout};
use crate::write::formats::plain_rows;

struct Server {
    child: Child,
    host: String,
}

impl Server {
    fn start() -> Self {
        let mut command = Command::new(BINARY);
        command
            .args(["play", "--no-open", "--port", "0"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let (mut child, mut url) = (command.spawn().unwrap(), String::new());
        BufReader::new(child.stdout.take().unwrap())
            .read_line(&mut url)
            .unwrap();
        Self {
            child,
            host: url
                .strip_prefix("http://")
                .unwrap()
                .strip_suffix("/\n")
                .unwrap()
                .into(),
        }
    }

    fn send(&self, request: &str) -> (u16, String) {
        let (mut stream, mut response) = (TcpStream::connect(&self.host).unwrap(), String::new());
        stream
            .write_all(request.replace("HOST", &self.host).as_bytes())
            .unwrap();
        stream.read_to_string(&mut response).unwrap();
        (
            response[9..12].parse().unwrap(),
            response.split_once("\r\n\r\n").unwrap().1.into(),
        )
    }

    fn post(&self, message: Value) -> Result<String, String> {
        let body = message.to_string();
        let head = format!(
            "POST /answer HTTP/1.1\r\nHost: HOST\r\nContent-Length: {}\r\n\r\n",
            body.len()
        );
        match self.send(&(head + &body)) {
            (200, answer) => Ok(answer),
            (422, refusal) => Err(refusal),
            other => panic!("{message}: {other:?}"),
        }
    }

    fn ask(&self, message: Value) -> Result<Value, String> {
        self.post(message)
            .map(|answer| serde_json::from_str(&answer).unwrap())
    }

    fn act(&self, game: &Value, action: Value) -> Value {
        self.ask(json!({ "ask": "act", "link": game["link"], "action": action }))
            .unwrap()
    }

    fn tap(&self, game: &Value, cell: &Value) -> Value {
        self.act(game, json!({ "do": "tap", "cell": cell }))
    }

    fn paste(&self, text: &str) -> Result<Value, String> {
        use base64::prelude::*;
        self.ask(json!({ "ask": "read", "bytes": BASE64_STANDARD.encode(text) }))
            .map(|opened| opened["game"].clone())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

#[track_caller]
fn check_won(game: &Value) {
    let rows: Vec<Vec<Option<u64>>> = serde_json::from_value(game["grid"].clone()).unwrap();
    let steps: Vec<u64> = rows
        .iter()
        .flatten()
        .map(|step| step.unwrap_or(0))
        .collect();
    assert_eq!(
        checker::path_of(rows[0].len(), &steps).unwrap().len(),
        rows.iter().flatten().flatten().count()
    );
    assert_eq!(game["status"], "won");
}

#[test]
fn the_server_answers_only_its_own_name_and_its_own_files() {
    let server = Server::start();
    let port = server.host.strip_prefix("127.0.0.1:").unwrap();
    let long = format!("Host: HOST\r\nCookie: {}", "a".repeat(100_000));
    for (line, headers, status) in [
        ("GET /", "Host: HOST", 200),
        (
            "GET /engine/index.js?1",
            &format!("Host: localhost:{port}"),
            200,
        ),
        ("GET /", &format!("Host: tilehop.example:{port}"), 403),
        (
            "GET /",
            "Host: localhost:8080\r\nOrigin: http://localhost:8080",
            200,
        ),
        ("GET /", "Host: HOST\r\nOrigin: http://127.0.0.1:1", 403),
        ("GET /", "Host: localhost:1.example", 403),
        (
            "POST /answer",
            "Host: HOST\r\nExpect: 100-continue\r\nContent-Length: 0",
            100,
        ),
        ("GET /", "Accept: */*", 403),
        (
            "POST /answer",
            "Host: HOST\r\nOrigin: http://tilehop.example\r\nContent-Length: 0",
            403,
        ),
        ("GET /../package.json", "Host: HOST", 404),
        ("GET /../../web/page/main.js", "Host: HOST", 404),
        ("PUT /main.js", "Host: HOST", 405),
        ("POST /answer", "Host: HOST", 411),
        (
            "POST /answer",
            "Host: HOST\r\nContent-Length: 99999999999",
            413,
        ),
        ("POST /answer", "Host: HOST\r\nContent-Length: 0", 422),
        ("GET /", &long, 431),
        ("what is this", "Host: HOST", 400),
    ] {
        assert_eq!(
            server
                .send(&format!("{line} HTTP/1.1\r\n{headers}\r\n\r\n"))
                .0,
            status,
            "{line}"
        );
    }
    let taken = run(&format!("play --no-open --port {port}"), "");
    assert!(
        taken.code == 2 && taken.err.contains("--port 0"),
        "{}",
        taken.err
    );
}

#[test]
fn work_past_the_pages_limits_is_refused() {
    let server = Server::start();
    let link = &server
        .ask(json!({ "ask": "build", "size": "1000000000" }))
        .unwrap()["link"];
    let sight = json!({ "from": [1, 1], "to": [9999, 9999], "stride": 1, "numbers": true, "hops": true, "legs": true });
    for (message, cause) in [
        (
            json!({ "ask": "daily", "year": 2027, "month": 2, "day": 29 }),
            "not a date",
        ),
        (json!({ "ask": "newGame", "board": "101" }), "10,000 cells"),
        (
            json!({ "ask": "puzzle", "board": "21", "grade": "easy", "seed": "" }),
            "400 cells",
        ),
        (
            json!({ "ask": "build", "size": "5000", "order": "search" }),
            "“Order: snake”",
        ),
        (
            json!({ "ask": "download", "link": link, "format": "csv" }),
            "4000000 cells",
        ),
        (
            json!({ "ask": "map", "link": link, "sight": sight }),
            "more of the map",
        ),
    ] {
        assert!(
            server.ask(message.clone()).unwrap_err().contains(cause),
            "{message}"
        );
    }
}

#[test]
fn every_board_that_is_offered_can_be_won() {
    let server = Server::start();
    let shapes = server.ask(json!({ "ask": "shapes" })).unwrap();
    let shapes = shapes
        .as_array()
        .unwrap()
        .iter()
        .map(|shape| shape["name"].as_str().unwrap().to_string());
    for board in
        shapes.chain((5..=20).flat_map(|rows| (5..=20).map(move |cols| format!("{rows}x{cols}"))))
    {
        let game = server
            .ask(json!({ "ask": "newGame", "board": board }))
            .unwrap();
        check_won(&server.act(&game, json!({ "do": "finish" })));
    }
}

#[test]
fn the_daily_puzzle_follows_the_week() {
    let server = Server::start();
    // A Monday, a Tuesday that is a leap day, and a Wednesday and a Thursday in the new year.
    for ([year, month, day], options) in [
        ([2027, 3, 1], "7 --grade beginner --seed 20270301"),
        ([2028, 2, 29], "8 --grade easy --seed 20280229"),
        ([2025, 1, 1], "7 --grade medium --seed 20250101"),
        ([2026, 12, 31], "8 --grade medium --seed 20261231"),
    ] {
        let game = server
            .ask(json!({ "ask": "daily", "year": year, "month": month, "day": day }))
            .unwrap();
        assert_eq!(
            game["grid"],
            crate::support::json(&stdout(&format!("puzzle {options} --json")))["grid"]
        );
    }
}

#[test]
fn a_puzzle_with_many_solutions_marks_only_the_real_mistake() {
    let server = Server::start();
    let mut game = server
        .paste("1 0 0 0 0\n0 0 0 0 0\n0 0 0 0 0\n0 0 0 0 0\n0 0 0 0 25")
        .unwrap();
    let mut losing = None;
    while losing.is_none() {
        let marks = server
            .ask(json!({ "ask": "coach", "link": game["link"] }))
            .unwrap();
        let with = |verdict: &str| {
            marks
                .as_array()
                .unwrap()
                .iter()
                .rfind(|mark| mark["verdict"] == verdict)
        };
        let mark = with("impossible").filter(|_| game["filled"].as_u64() > Some(5));
        losing = mark.map(|_| game["grid"].clone());
        game = server.tap(&game, &mark.or(with("solved")).unwrap()["cell"]);
    }
    assert_eq!(
        server.act(&game, json!({ "do": "finish" }))["advice"]["cells"][0],
        game["latest"]
    );
    let marked = server.act(&game, json!({ "do": "rewind" }));
    assert_eq!(marked["grid"], game["grid"]);
    let game = server.act(
        &game,
        json!({ "do": "erase", "cell": marked["advice"]["cells"][0] }),
    );
    assert_eq!(Some(&game["grid"]), losing.as_ref());
    check_won(&server.act(&game, json!({ "do": "finish" })));
}

#[test]
fn a_faulty_board_stays_as_shown_names_its_slip_and_can_be_played_on() {
    let (server, tour) = (Server::start(), built(&Request::new(size(10, 10))));
    let typed = |change: &dyn Fn(u64) -> u64| {
        plain_rows(
            &tour
                .grid
                .iter()
                .map(|&step| if step > 41 { 0 } else { change(step) })
                .collect::<Vec<_>>(),
            10,
            3,
            " ",
        )
    };
    let one = |right: u64, wrong: u64| typed(&move |step| if step == right { wrong } else { step });
    let swapped = typed(&|step| {
        if (30..=31).contains(&step) {
            61 - step
        } else {
            step
        }
    });
    for (text, marked, filled) in [
        (one(30, 29), 30, 41),
        (one(29, 30), 29, 41),
        (one(15, 51), 15, 41),
        (one(15, 150), 15, 41),
        (typed(&|step| step + u64::from(step >= 20)), 20, 41),
        (swapped, 31, 29),
    ] {
        let game = server.paste(&text).unwrap();
        assert_eq!(
            (&game["status"], &game["advice"]["cells"][0]),
            (&json!("faulty"), &json!(tour.path[marked - 1])),
            "{text}"
        );
        let [shown, mended] = ["link", "mended"].map(|link| {
            server
                .ask(json!({ "ask": "open", "link": game[link] }))
                .unwrap()
        });
        assert!(
            shown["game"]["grid"] == game["grid"] && mended["game"]["filled"] == filled,
            "{text}"
        );
        let file = server
            .post(json!({ "ask": "download", "link": game["link"], "format": "grid" }))
            .unwrap();
        assert_eq!(
            numbers(&file),
            numbers(&text)
                .into_iter()
                .filter(|&step| step > 0)
                .collect::<Vec<_>>()
        );
    }
    assert_eq!(server.paste(&one(15, 0)).unwrap()["status"], "playing");
}

#[test]
fn a_shared_link_holds_only_what_is_on_the_board_and_help_is_never_forgotten() {
    let server = Server::start();
    let puzzle = server
        .ask(json!({ "ask": "puzzle", "board": "6", "grade": "easy", "seed": "1" }))
        .unwrap();
    let solved = server.act(&puzzle, json!({ "do": "finish" }));
    assert_eq!(solved["puzzle"], puzzle["link"]);
    for action in ["undo", "restart"] {
        let game = server.act(&solved, json!({ "do": action }));
        let link = game["shared"].as_str().unwrap();
        let friend = server
            .paste(&format!(
                "Try this, v1. or not (example.org/#{}\n> {}).",
                &link[..40],
                &link[40..]
            ))
            .unwrap();
        assert!(
            friend["grid"] == puzzle["grid"]
                && friend["canUndo"] == false
                && friend["canRedo"] == false
        );
        assert_eq!(server.tap(&game, &game["legal"][0])["helped"], true);
    }
    let file = server.post(json!({ "ask": "download", "link": solved["link"], "format": "grid" }));
    assert_eq!(file.unwrap(), stdout("puzzle 6 --grade easy --seed 1"));
}

#[test]
fn fields_are_read_as_they_are_typed_or_refused_by_name() {
    let server = Server::start();
    let build = |size: &str, start: &str| {
        server.ask(json!({ "ask": "build", "size": size, "start": start }))
    };
    for (size, command) in [
        ("1,000,000,000", "1000000000"),
        ("1 000", "1000"),
        ("20 × 1,300", "20x1300"),
    ] {
        assert_eq!(
            build(size, "any").unwrap()["command"],
            format!("tilehop tour {command}")
        );
    }
    for (size, start, field) in [
        ("20 30", "", "Size"),
        ("20,300", "", "Size"),
        ("20", "3 7", "Start"),
        ("20", "21,1", "Start"),
    ] {
        assert!(
            build(size, start)
                .unwrap_err()
                .starts_with(&format!("“{field}”")),
            "{size} {start}"
        );
    }
    let link = &build("20000", "").unwrap()["link"];
    let find = |place: &str| server.ask(json!({ "ask": "find", "link": link, "place": place }));
    assert_eq!(
        [find("1,050"), find("123,456,789"), find("12 345")]
            .map(|place| place.unwrap()["step"].clone()),
        ["1050", "123456789", "12345"]
    );
    assert!(
        find("3, 700").unwrap()["cell"] == json!([3, 700])
            && find("3 7").is_err()
            && find("1,2,3").is_err()
    );
}

#[test]
fn a_link_to_a_tour_that_no_seed_fixes_holds_its_cells() {
    let server = Server::start();
    let csv = |link: &Value| {
        server
            .post(json!({ "ask": "download", "link": link, "format": "csv" }))
            .unwrap()
    };
    for form in [
        json!({ "size": "30", "mix": true }),
        json!({ "size": "16", "symmetry": "quarter" }),
    ] {
        let mut message = form;
        message["ask"] = "build".into();
        let tour = server.ask(message).unwrap();
        let command = tour["command"].as_str().unwrap().replace("tilehop ", "");
        assert!(
            tour["shared"] != tour["link"]
                && csv(&tour["shared"]) == stdout(&format!("{command} --format csv"))
        );
    }
    assert!(
        server
            .ask(json!({ "ask": "build", "size": "101", "mix": true }))
            .unwrap()["shared"]
            .is_null()
    );
    for line in data("links-v2.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
    {
        let (expected, link) = line.split_once(' ').unwrap();
        assert_eq!(hash(csv(&link.into()).as_bytes()), expected, "{link}");
    }
}

#[test]
fn stalled_connections_hold_nothing_up() {
    let server = Server::start();
    let stalled: Vec<TcpStream> = (0..60)
        .map(|_| TcpStream::connect(&server.host).unwrap())
        .collect();
    assert!(server.ask(json!({ "ask": "shapes" })).is_ok());
    // Had the answer waited for them, they would have been hung up on by now.
    stalled[0].set_nonblocking(true).unwrap();
    assert!(stalled[0].peek(&mut [0]).is_err());
}

#[test]
fn every_build_link_keeps_its_cells() {
    let server = Server::start();
    for line in data("build-links.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
    {
        let [expected, link, window] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let window = Some(window).filter(|&window| window != "-");
        let csv = server
            .post(json!({ "ask": "download", "link": link, "format": "csv", "window": window }))
            .unwrap();
        assert_eq!(hash(csv.as_bytes()), expected, "{link}");
        if window.is_none() {
            checker::check(numbers(csv.lines().next().unwrap()).len(), &numbers(&csv));
        }
    }
}

#[test]
fn version_1_links_open_and_any_damage_is_noticed() {
    let server = Server::start();
    let text = data("links-v1.txt");
    let open = |link: &str| server.ask(json!({ "ask": "open", "link": link }));
    let [game, puzzle, tour] = [0, 1, 2].map(|line| open(text.lines().nth(line).unwrap()).unwrap());
    assert_eq!(
        game["game"]["grid"][0],
        json!([1, 0, 0, 2, 0, 0, 3, 0, 0, 0])
    );
    assert_eq!(
        server.act(&game["game"], json!({ "do": "redo" }))["grid"][0][9],
        4
    );
    check_won(&puzzle["game"]);
    assert_eq!(
        tour["tour"]["command"],
        "tilehop tour 23x37 --start 4,9 --closed --order snake --seed 7"
    );

    let link = text.lines().next().unwrap();
    for (at, letter) in link.char_indices() {
        let changed = format!(
            "{}{}{}",
            &link[..at],
            if letter == 'B' { 'C' } else { 'B' },
            &link[at + 1..]
        );
        for damaged in [&link[..at], &changed] {
            assert!(open(damaged).unwrap_err().contains("damaged"), "{damaged}");
        }
    }
}
