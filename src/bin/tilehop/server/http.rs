//! Reads one HTTP request from a connection and writes its response, each bounded in size and in
//! time.
//!
//! This takes the place of an HTTP library because it can see that the browser has hung up, so that
//! work on an answer that nobody wants can be cancelled.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant, SystemTime};

/// The number of bytes after which an HTTP request whose headers have not ended is refused. Cookies
/// that other programs set for this computer come too, so this is generous.
const MAX_HEAD_BYTES: usize = 64 << 10;
/// The most headers that an HTTP request may have.
const MAX_HEADERS: usize = 100;

/// How long the server waits for a browser's whole request to arrive, and also for each write of
/// the response.
const PATIENCE: Duration = Duration::from_secs(10);

/// The most bytes that one read takes from a connection.
const READ_BYTES: usize = 16 << 10;

/// The HTTP headers that every response has. The last forbids other sites to show the page in a
/// frame, which a content security policy in the page's own HTML cannot do.
const HEADERS: &str = "Connection: close\r\nCache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n\
                       Content-Security-Policy: frame-ancestors 'none'\r\n";

/// The head of an HTTP request: everything before its body.
pub struct Request {
    method: String,
    /// The path that is asked for, with any query.
    target: String,
    headers: Vec<Header>,
}

struct Header {
    name: String,
    value: String,
}

impl Request {
    /// Makes the server's own copy of the method, target and headers that httparse has found in
    /// `head`, the complete head of an HTTP request.
    fn from_parsed(head: &httparse::Request<'_, '_>) -> Self {
        let headers = head.headers.iter().map(|header| Header {
            name: header.name.into(),
            value: String::from_utf8_lossy(header.value).into_owned(),
        });
        Self {
            method: head.method.unwrap_or_default().into(),
            target: head.path.unwrap_or_default().into(),
            headers: headers.collect(),
        }
    }

    pub fn method(&self) -> &str {
        &self.method
    }

    /// The path that is asked for, without any query.
    pub fn path(&self) -> &str {
        self.target.split('?').next().unwrap_or_default()
    }

    /// The value of the first header with this `name`, in upper or lower case.
    pub fn header(&self, name: &str) -> Option<&str> {
        let mut headers = self.headers.iter();
        let header = headers.find(|header| header.name.eq_ignore_ascii_case(name))?;
        Some(&header.value)
    }
}

/// The HTTP status codes that the server uses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Ok = 200,
    Malformed = 400,
    Forbidden = 403,
    NotFound = 404,
    NotAllowed = 405,
    LengthRequired = 411,
    TooLarge = 413,
    Refused = 422,
    HeadTooLarge = 431,
}

pub struct Response {
    pub status: Status,
    pub media_type: &'static str,
    pub body: Vec<u8>,
}

impl Response {
    /// A response whose body is plain `text`.
    pub fn text(status: Status, text: impl Into<String>) -> Self {
        Self {
            status,
            media_type: "text/plain; charset=utf-8",
            body: text.into().into_bytes(),
        }
    }

    /// The response's status line and headers, with the blank line that ends them.
    fn head(&self) -> String {
        let code = self.status as u16;
        let date = httpdate::fmt_http_date(SystemTime::now());
        // HTTP requires this header when a method is refused.
        let allow = if self.status == Status::NotAllowed {
            "Allow: GET, HEAD\r\n"
        } else {
            ""
        };
        let media_type = self.media_type;
        let length = self.body.len();
        format!(
            "HTTP/1.1 {code} \r\nDate: {date}\r\n{allow}Content-Type: {media_type}\r\nContent-Length: {length}\r\n{HEADERS}\r\n"
        )
    }
}

/// Which parts of an HTTP response are sent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Parts {
    HeadAndBody,
    /// The body is left out, as a `HEAD` request asks.
    HeadOnly,
}

/// A connection from a browser, which carries one request and its response.
pub struct Connection {
    stream: TcpStream,
    /// The bytes that have been read from the stream and not yet used.
    pending: Vec<u8>,
    /// When the whole request must have arrived.
    deadline: Instant,
}

impl Connection {
    pub fn new(stream: TcpStream) -> Self {
        Self {
            stream,
            pending: Vec::new(),
            deadline: Instant::now() + PATIENCE,
        }
    }

    /// Reads the request up to its body. If that part is malformed or too large, it returns the
    /// response that refuses it instead.
    pub fn read_head(&mut self) -> io::Result<Result<Request, Response>> {
        while self.pending.len() < MAX_HEAD_BYTES {
            self.read_more()?;
            let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
            let mut head = httparse::Request::new(&mut headers);
            let length = match head.parse(&self.pending) {
                Ok(httparse::Status::Complete(length)) => length,
                Ok(httparse::Status::Partial) => continue,
                Err(error) => return Ok(Err(Response::text(Status::Malformed, error.to_string()))),
            };
            let request = Request::from_parsed(&head);
            self.pending.drain(..length);
            return Ok(Ok(request));
        }
        let refusal = Response::text(Status::HeadTooLarge, "The request's headers are too large.");
        Ok(Err(refusal))
    }

    /// Reads the body of `request`, which has `length` bytes. A client that waits for leave to send
    /// it is given that first.
    pub fn read_body(&mut self, request: &Request, length: usize) -> io::Result<Vec<u8>> {
        if let Some(expected) = request.header("expect")
            && expected.eq_ignore_ascii_case("100-continue")
        {
            self.stream.write_all(b"HTTP/1.1 100 \r\n\r\n")?;
        }
        while self.pending.len() < length {
            self.read_more()?;
        }
        Ok(self.pending.drain(..length).collect())
    }

    /// Waits for more bytes from the browser, and appends them to `pending`. It fails if the
    /// browser hangs up or the deadline passes.
    fn read_more(&mut self) -> io::Result<()> {
        let time_left = self.deadline.saturating_duration_since(Instant::now());
        // A timeout of zero is an error, which is what a missed deadline should be.
        self.stream.set_read_timeout(Some(time_left))?;
        let mut bytes = [0; READ_BYTES];
        let count = self.stream.read(&mut bytes)?;
        if count == 0 {
            return Err(ErrorKind::UnexpectedEof.into());
        }
        self.pending.extend_from_slice(&bytes[..count]);
        Ok(())
    }

    /// Returns a function that tells, without waiting, whether the browser has hung up and so no
    /// longer wants the answer.
    pub fn hang_up_test(&self) -> io::Result<impl Fn() -> bool + Send + Sync + use<>> {
        let stream = self.stream.try_clone()?;
        stream.set_nonblocking(true)?;
        Ok(move || match stream.peek(&mut [0]) {
            Ok(count) => count == 0,
            Err(error) => error.kind() != ErrorKind::WouldBlock,
        })
    }

    /// Sends these `parts` of `response`, and closes the connection.
    pub fn finish(mut self, response: &Response, parts: Parts) -> io::Result<()> {
        // Testing for a hang-up has made the socket non-blocking.
        self.stream.set_nonblocking(false)?;
        self.stream.set_nodelay(true)?;
        self.stream.set_write_timeout(Some(PATIENCE))?;
        self.stream.write_all(response.head().as_bytes())?;
        if parts == Parts::HeadAndBody {
            self.stream.write_all(&response.body)?;
        }
        self.stream.shutdown(Shutdown::Write)?;
        // Closing with a refused body unread would reset the connection, and could lose the
        // response.
        while self.read_more().is_ok() {
            self.pending.clear();
        }
        Ok(())
    }
}
