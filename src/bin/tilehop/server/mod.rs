//! Serves the page, and answers its messages, to a browser on this computer.

mod http;
mod workers;

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use http::{Connection, Request, Response, Status};
use include_dir::{Dir, include_dir};
use tilehop::page::MAX_MESSAGE_BYTES;
use workers::Workers;

static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/web/page");

/// Each has a thread, and up to a message of memory. Later ones wait for their turn.
const MAX_CONNECTIONS: usize = 128;

const PAUSE: Duration = Duration::from_millis(50);

const MEDIA_TYPES: [(&str, &str); 4] = [
    (".html", "text/html; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".svg", "image/svg+xml"),
];

/// Serves until the process ends.
pub fn serve(listener: &TcpListener) -> io::Result<()> {
    let workers = Arc::new(Workers::start()?);
    for stream in listener.incoming() {
        let own = Arc::clone(&workers);
        // A browser that has gone needs no answer, and if the system refuses a thread, the browser is told by a hang-up.
        if stream
            .and_then(|stream| thread::Builder::new().spawn(move || converse(stream, &own)))
            .is_err()
        {
            thread::sleep(PAUSE);
        }
        while Arc::strong_count(&workers) > MAX_CONNECTIONS {
            thread::sleep(PAUSE);
        }
    }
    Ok(())
}

/// Whether it is this page that is served at an address of this computer.
pub fn is_served_at(address: SocketAddr) -> bool {
    let front_page = || -> io::Result<String> {
        let (mut stream, mut text) = (
            TcpStream::connect_timeout(&address, 20 * PAUSE)?,
            String::new(),
        );
        stream.set_read_timeout(Some(20 * PAUSE))?;
        write!(
            stream,
            "GET / HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n"
        )?;
        stream.take(4096).read_to_string(&mut text).map(|_| text)
    };
    front_page().is_ok_and(|text| text.contains("<title>tilehop</title>"))
}

fn converse(stream: TcpStream, workers: &Workers) -> io::Result<()> {
    let mut connection = Connection::new(stream);
    let (response, with_body) = match connection.read_head()? {
        Ok(request) => (
            respond(&request, &mut connection, workers)?,
            request.method != "HEAD",
        ),
        Err(refusal) => (refusal, true),
    };
    connection.finish(&response, with_body)
}

/// Another site can point its own name at this computer, or post from its own page. The port may be any, since it may
/// be forwarded.
fn is_from_own_page(request: &Request) -> bool {
    let host = request.header("host").unwrap_or_default();
    let name = host
        .rsplit_once(':')
        .filter(|(_, port)| port.parse::<u16>().is_ok())
        .map_or(host, |(name, _)| name);
    let is_own = |origin: &str| {
        origin
            .strip_prefix("http://")
            .is_some_and(|origin| origin.eq_ignore_ascii_case(host))
    };
    ["127.0.0.1", "localhost", "[::1]"]
        .iter()
        .any(|own| own.eq_ignore_ascii_case(name))
        && request.header("origin").is_none_or(is_own)
}

fn respond(
    request: &Request,
    connection: &mut Connection,
    workers: &Workers,
) -> io::Result<Response> {
    if !is_from_own_page(request) {
        return Ok(Response::text(
            Status::Forbidden,
            "This page is served only as 127.0.0.1 or localhost.",
        ));
    }
    let path = request.target.split('?').next().unwrap_or_default();
    Ok(match (request.method.as_str(), path) {
        ("POST", "/answer") => reply(request, connection, workers)?,
        ("GET" | "HEAD", "/") => file("index.html"),
        ("GET" | "HEAD", _) => file(path.trim_start_matches('/')),
        _ => Response::text(Status::NotAllowed, "Get a file, or post to /answer."),
    })
}

fn file(name: &str) -> Response {
    let media_type = MEDIA_TYPES
        .iter()
        .find(|(ending, _)| name.ends_with(ending));
    match PAGE.get_file(name).zip(media_type) {
        Some((file, &(_, media_type))) => Response {
            status: Status::Ok,
            media_type,
            body: file.contents().into(),
        },
        None => Response::text(Status::NotFound, "There is no such file."),
    }
}

fn reply(
    request: &Request,
    connection: &mut Connection,
    workers: &Workers,
) -> io::Result<Response> {
    let message = match request
        .header("content-length")
        .and_then(|length| length.parse::<usize>().ok())
    {
        None => {
            return Ok(Response::text(
                Status::LengthRequired,
                "A message needs a Content-Length.",
            ));
        }
        Some(length) if length > MAX_MESSAGE_BYTES => {
            return Ok(Response::text(
                Status::TooLarge,
                "That is too large for the page.",
            ));
        }
        Some(length) => connection.read_body(request, length)?,
    };
    Ok(match workers.answer(message, connection.hang_up_test()?)? {
        Ok(body) => Response {
            status: Status::Ok,
            media_type: "application/octet-stream",
            body,
        },
        Err(refusal) => Response::text(Status::Refused, refusal.to_string()),
    })
}
