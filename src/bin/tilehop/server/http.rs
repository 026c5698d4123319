//! One HTTP request and its response, each bounded in size and in time.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant, SystemTime};

/// Cookies that other programs set for this computer come too, so this is generous.
const MAX_HEAD_BYTES: usize = 64 << 10;
const MAX_HEADERS: usize = 100;

/// The time to send a whole request, and to take each part of the response.
const PATIENCE: Duration = Duration::from_secs(10);

/// The page's own policy cannot forbid frames; only a header can.
const HEADERS: &str = "Connection: close\r\nCache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n\
                       Content-Security-Policy: frame-ancestors 'none'\r\n";

pub struct Request {
    pub method: String,
    pub target: String,
    headers: Vec<(String, String)>,
}

impl Request {
    pub fn header(&self, wanted: &str) -> Option<&str> {
        self.headers
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(wanted))
            .map(|(_, value)| &**value)
    }
}

#[derive(Clone, Copy)]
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

impl Status {
    /// The header that a refusal of the method must have.
    fn allow(self) -> &'static str {
        if matches!(self, Self::NotAllowed) {
            "Allow: GET, HEAD\r\n"
        } else {
            ""
        }
    }
}

pub struct Response {
    pub status: Status,
    pub media_type: &'static str,
    pub body: Vec<u8>,
}

impl Response {
    pub fn text(status: Status, text: impl Into<String>) -> Self {
        Self {
            status,
            media_type: "text/plain; charset=utf-8",
            body: text.into().into_bytes(),
        }
    }
}

pub struct Connection {
    stream: TcpStream,
    /// Read, and not yet used.
    pending: Vec<u8>,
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

    /// The request up to its body, or the response that refuses it.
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
            let owned = |header: &httparse::Header<'_>| {
                (
                    header.name.into(),
                    String::from_utf8_lossy(header.value).into_owned(),
                )
            };
            let request = Request {
                method: head.method.unwrap_or_default().into(),
                target: head.path.unwrap_or_default().into(),
                headers: head.headers.iter().map(owned).collect(),
            };
            self.pending.drain(..length);
            return Ok(Ok(request));
        }
        Ok(Err(Response::text(
            Status::HeadTooLarge,
            "The request's headers are too large.",
        )))
    }

    pub fn read_body(&mut self, request: &Request, length: usize) -> io::Result<Vec<u8>> {
        if request
            .header("expect")
            .is_some_and(|expected| expected.eq_ignore_ascii_case("100-continue"))
        {
            self.stream.write_all(b"HTTP/1.1 100 \r\n\r\n")?;
        }
        while self.pending.len() < length {
            self.read_more()?;
        }
        Ok(self.pending.drain(..length).collect())
    }

    fn read_more(&mut self) -> io::Result<()> {
        let mut bytes = [0; 16 << 10];
        // A timeout of zero is an error, which is what a missed deadline should be.
        self.stream.set_read_timeout(Some(
            self.deadline.saturating_duration_since(Instant::now()),
        ))?;
        match self.stream.read(&mut bytes)? {
            0 => Err(ErrorKind::UnexpectedEof.into()),
            count => self.pending.write_all(&bytes[..count]),
        }
    }

    /// Tells whether the browser has hung up, and so no longer wants the answer.
    pub fn hang_up_test(&self) -> io::Result<impl Fn() -> bool + Send + Sync + use<>> {
        let stream = self.stream.try_clone()?;
        stream.set_nonblocking(true)?;
        Ok(move || {
            stream.peek(&mut [0]).map_or_else(
                |error| error.kind() != ErrorKind::WouldBlock,
                |count| count == 0,
            )
        })
    }

    pub fn finish(
        mut self,
        Response {
            status,
            media_type,
            body,
        }: &Response,
        with_body: bool,
    ) -> io::Result<()> {
        self.stream.set_nonblocking(false)?;
        self.stream.set_nodelay(true)?;
        self.stream.set_write_timeout(Some(PATIENCE))?;
        let (code, length) = (*status as u16, body.len());
        let (date, allow) = (httpdate::fmt_http_date(SystemTime::now()), status.allow());
        let head = format!(
            "HTTP/1.1 {code} \r\nDate: {date}\r\n{allow}Content-Type: {media_type}\r\nContent-Length: {length}\r\n{HEADERS}\r\n"
        );
        self.stream.write_all(head.as_bytes())?;
        self.stream.write_all(if with_body { body } else { &[] })?;
        self.stream.shutdown(Shutdown::Write)?;
        // Closing with a refused body unread would reset the connection, and could lose the response.
        while self.read_more().is_ok() {
            self.pending.clear();
        }
        Ok(())
    }
}
