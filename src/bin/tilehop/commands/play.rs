use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::thread;

use anyhow::Context;

use crate::exit::{Status, say};
use crate::server;

/// A browser keeps saved games apart for each port, so the usual port must not change.
const USUAL_PORT: u16 = 25100;

/// Play, build and explore in the browser
#[derive(clap::Args)]
#[command(after_help = "The page is served to this computer only, until you press Ctrl-C.")]
pub struct Args {
    /// The port to listen on; 0 takes any free one [default: 25100, if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the page's address, and do not open a browser
    #[arg(long)]
    no_open: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let listen = |port: u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match self.port {
            Some(port) => listen(port)
                .with_context(|| format!("cannot listen on port {port}; --port 0 takes a free one"))?,
            None => listen(USUAL_PORT).or_else(|_| {
                say(format_args!("note: port {USUAL_PORT} is taken, so games saved there will not show"));
                listen(0)
            })?,
        };
        let address = listener.local_addr()?;
        let url = format!("http://{address}/");
        writeln!(io::stdout(), "{url}")?;
        say("Press Ctrl-C to stop. Your game is kept in the browser.");
        if !self.no_open {
            // Some openers wait for the browser to close.
            thread::spawn(move || {
                if open::that(&url).is_err() {
                    say(format_args!("note: no browser could be opened; go to {url}"));
                }
            });
        }
        server::serve(&listener, address.port());
        Ok(Status::Yes)
    }
}
