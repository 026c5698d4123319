use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::thread;
use std::time::Duration;

use anyhow::Context;

use crate::exit::{Status, say};
use crate::server;

/// A browser keeps saved games apart for each port, so the usual port must not change.
const USUAL_PORT: u16 = 25100;

/// If another program has that, the next are tried in turn, so that the same one comes up again.
const SPARE_PORTS: u16 = 9;

/// Play, build and explore in the browser
#[derive(clap::Args)]
#[command(after_help = "The page is served to this computer only, until you press Ctrl-C.")]
pub struct Args {
    /// The port to listen on; 0 takes any free one [default: 25100]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the page's address, and do not open a browser
    #[arg(long)]
    no_open: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let ports = self
            .port
            .map_or(USUAL_PORT..=USUAL_PORT + SPARE_PORTS, |port| port..=port);
        let mut addresses = ports
            .map(|port| SocketAddr::from((Ipv4Addr::LOCALHOST, port)))
            .peekable();
        while let Some(address) = addresses.next() {
            let listener = match TcpListener::bind(address) {
                Ok(listener) => {
                    self.announce(listener.local_addr()?)?;
                    listener
                }
                Err(_) if self.port.is_none() && server::is_served_at(address) => {
                    say(
                        "note: another tilehop serves the page already, with your games; this one takes over if that stops",
                    );
                    self.announce(address)?;
                    listen_when_free(address)
                }
                Err(_) if addresses.peek().is_some() => {
                    say(format_args!(
                        "note: another program has port {}, so games saved there will not show",
                        address.port()
                    ));
                    continue;
                }
                Err(error) => {
                    return Err(error).context(format!(
                        "cannot listen on port {}; --port 0 takes a free one",
                        address.port()
                    ));
                }
            };
            server::serve(&listener)?;
        }
        Ok(Status::Yes)
    }

    fn announce(&self, address: SocketAddr) -> io::Result<()> {
        let url = format!("http://{address}/");
        writeln!(io::stdout(), "{url}")?;
        say(format_args!(
            "Press Ctrl-C to stop. The browser keeps your games for port {}.",
            address.port()
        ));
        // A browser that shared our process group would get the Ctrl-C too.
        if !self.no_open && open::that_detached(&url).is_err() {
            say(format_args!(
                "note: no browser could be opened; go to {url}"
            ));
        }
        Ok(())
    }
}

fn listen_when_free(address: SocketAddr) -> TcpListener {
    loop {
        match TcpListener::bind(address) {
            Ok(listener) => return listener,
            Err(_) => thread::sleep(Duration::from_millis(300)),
        }
    }
}
