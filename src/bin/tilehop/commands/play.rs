//! `tilehop play`: finds a port, opens the browser, and serves the page.
//!
//! A browser keeps saved games apart for each port. So this goes to some trouble to use the same
//! port every time, even when another tilehop has it already.

use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::thread;
use std::time::Duration;

use anyhow::Context;

use crate::exit::{Status, say};
use crate::server;

/// The port on which the page is served by default. A browser keeps saved games apart for each
/// port, so this must never change.
const USUAL_PORT: u16 = 25100;

/// The number of ports after the default one that `tilehop play` tries if another program is using
/// the default. They are tried in order, so that the same one comes up every time.
const SPARE_PORTS: u16 = 9;

/// While another tilehop has the port that `tilehop play` wants, the time between attempts to
/// listen there.
const TAKEOVER_INTERVAL: Duration = Duration::from_millis(300);

/// Play, build and explore in the browser
#[derive(clap::Args, Default)]
#[command(after_help = "The page is served to this computer only, until you press Ctrl-C.")]
pub struct Args {
    /// Listen on this port; 0 takes any free one [default: 25100]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the page's address, and do not open a browser
    #[arg(long)]
    no_open: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let listener = self.listen()?;
        server::serve(&listener)?;
        Ok(Status::Yes)
    }

    /// Listens on the port that `--port` names, or else on the first free one of the usual ports,
    /// and announces the address. If one of the usual ports turns out to be held by another
    /// tilehop, this announces that address instead, and waits to listen there until the other
    /// stops.
    fn listen(&self) -> anyhow::Result<TcpListener> {
        let mut port = self.port.unwrap_or(USUAL_PORT);
        let last_port = self.port.unwrap_or(USUAL_PORT + SPARE_PORTS);
        loop {
            let address = SocketAddr::from((Ipv4Addr::LOCALHOST, port));
            let error = match TcpListener::bind(address) {
                Ok(listener) => {
                    self.announce(listener.local_addr()?)?;
                    return Ok(listener);
                }
                Err(error) => error,
            };
            if self.port.is_none() && server::is_served_at(address) {
                say(
                    "note: another tilehop serves the page already, with your games; this one takes over if that stops",
                );
                self.announce(address)?;
                return Ok(listen_when_free(address));
            }
            if port == last_port {
                let context = format!("cannot listen on port {port}; --port 0 takes a free one");
                return Err(error).context(context);
            }
            say(format_args!(
                "note: another program has port {port}, so games saved there will not show"
            ));
            port += 1;
        }
    }

    /// Prints the URL of the page at `address`, and opens it in a browser unless `--no-open` was
    /// given.
    fn announce(&self, address: SocketAddr) -> io::Result<()> {
        let url = format!("http://{address}/");
        writeln!(io::stdout(), "{url}")?;
        say(format_args!(
            "Press Ctrl-C to stop. The browser keeps your games for port {}.",
            address.port()
        ));
        if self.no_open {
            return Ok(());
        }
        // The browser is detached, since one that shared our process group would get the Ctrl-C
        // too.
        let opened = open::that_detached(&url);
        if opened.is_err() {
            say(format_args!(
                "note: no browser could be opened; go to {url}"
            ));
        }
        Ok(())
    }
}

/// Waits for as long as it takes until `address` is free, and then listens there.
fn listen_when_free(address: SocketAddr) -> TcpListener {
    loop {
        match TcpListener::bind(address) {
            Ok(listener) => return listener,
            Err(_) => thread::sleep(TAKEOVER_INTERVAL),
        }
    }
}
