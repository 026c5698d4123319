//! Serves the page, and answers its messages, to a browser on this computer.

mod http;

use std::io;
use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use http::{Connection, Request, Response, Status};
use include_dir::{Dir, include_dir};
use tilehop::Watch;
use tilehop::page::{MAX_MESSAGE_BYTES, answer};

static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/web/page");

/// Each takes one connection at a time, which bounds the memory in use. A browser opens up to six.
const THREADS: usize = 24;

const MEDIA_TYPES: [(&str, &str); 4] = [
    (".html", "text/html; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".svg", "image/svg+xml"),
];

/// Serves until the process ends.
pub fn serve(listener: &TcpListener, port: u16) {
    let take_connections = || {
        for stream in listener.incoming() {
            match stream {
                // A browser that has gone needs no answer.
                Ok(stream) => _ = converse(stream, port),
                Err(_) => thread::sleep(Duration::from_millis(100)),
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..THREADS {
            // If the system refuses a thread, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, take_connections);
        }
        take_connections();
    });
}

fn converse(stream: TcpStream, port: u16) -> io::Result<()> {
    let mut connection = Connection::new(stream);
    let (response, with_body) = match connection.read_head()? {
        Ok(request) => (respond(&request, &mut connection, port)?, request.method != "HEAD"),
        Err(refusal) => (refusal, true),
    };
    connection.finish(&response, with_body)
}

fn respond(request: &Request, connection: &mut Connection, port: u16) -> io::Result<Response> {
    // Another site can point its own name at this computer, or post from its own page.
    let is_own = |host: &str| {
        let (name, given) = host.rsplit_once(':').unwrap_or((host, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && given.parse() == Ok(port)
    };
    let is_own_origin = |origin: &str| origin.strip_prefix("http://").is_some_and(is_own);
    if !request.header("host").is_some_and(is_own) || !request.header("origin").is_none_or(is_own_origin) {
        return Ok(Response::text(Status::Forbidden, format!("Go to http://127.0.0.1:{port}/")));
    }
    let path = request.target.split('?').next().unwrap_or_default();
    Ok(match (request.method.as_str(), path) {
        ("POST", "/answer") => reply(request, connection)?,
        ("GET" | "HEAD", "/") => file("index.html"),
        ("GET" | "HEAD", _) => file(path.trim_start_matches('/')),
        _ => Response::text(Status::NotAllowed, "Get a file, or post to /answer."),
    })
}

fn file(name: &str) -> Response {
    let media_type = MEDIA_TYPES.iter().find(|(ending, _)| name.ends_with(ending));
    match PAGE.get_file(name).zip(media_type) {
        Some((file, &(_, media_type))) => {
            Response { status: Status::Ok, media_type, body: file.contents().into() }
        }
        None => Response::text(Status::NotFound, "There is no such file."),
    }
}

fn reply(request: &Request, connection: &mut Connection) -> io::Result<Response> {
    let message = match request.header("content-length").and_then(|length| length.parse::<usize>().ok()) {
        None => return Ok(Response::text(Status::LengthRequired, "A message needs a Content-Length.")),
        Some(length) if length > MAX_MESSAGE_BYTES => {
            return Ok(Response::text(Status::TooLarge, "That is too large for the page."));
        }
        Some(length) => connection.read_body(length)?,
    };
    let is_abandoned = || connection.is_abandoned();
    Ok(match answer(&message, Watch::new().cancel_if(&is_abandoned)) {
        Ok(body) => Response { status: Status::Ok, media_type: "application/octet-stream", body },
        Err(refusal) => Response::text(Status::Refused, refusal.to_string()),
    })
}
