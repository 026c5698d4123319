//! Shell completions and the man page, both made from the same definitions as `--help`.

use std::io;

use clap::Command;
use clap_complete::Shell;

use crate::destination::print;
use crate::exit::Status;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilehop completions bash > ~/.local/share/bash-completion/completions/tilehop
  tilehop completions fish > ~/.config/fish/completions/tilehop.fish")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut command: Command) -> anyhow::Result<Status> {
        // `generate` panics if its writer fails.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "tilehop", &mut script);
        print(String::from_utf8(script)?).map(|()| Status::Yes)
    }
}

/// Print the man page
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilehop man | man -l -
  tilehop man > ~/.local/share/man/man1/tilehop.1")]
pub struct Man {}

impl Man {
    pub fn run(self, command: Command) -> anyhow::Result<Status> {
        let mut command = command.disable_help_subcommand(true);
        command.build();
        let mut page = Vec::new();
        let whole = clap_mangen::Man::new(command.clone());
        whole.render_title(&mut page)?;
        whole.render_name_section(&mut page)?;
        print(String::from_utf8(page)? + &sections(&command)?).map(|()| Status::Yes)
    }
}

/// One page holds every command, so each one's own headings move down a level.
fn sections(command: &Command) -> io::Result<String> {
    let (page, mut body) = (clap_mangen::Man::new(command.clone()), Vec::new());
    page.render_synopsis_section(&mut body)?;
    page.render_description_section(&mut body)?;
    page.render_options_section(&mut body)?;
    let name = command
        .get_bin_name()
        .unwrap_or(command.get_name())
        .to_uppercase();
    let examples = command
        .get_after_help()
        .map(ToString::to_string)
        .unwrap_or_default()
        .replace('-', "\\-");
    let own = format!(
        ".SH \"{name}\"\n{}.PP\n.nf\n{examples}\n.fi\n",
        String::from_utf8_lossy(&body).replace(".SH ", ".SS ")
    );
    std::iter::once(Ok(own))
        .chain(command.get_subcommands().map(sections))
        .collect()
}
