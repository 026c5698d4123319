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
    /// Prints the completion script for `command`, which is the definition of the whole program.
    pub fn run(self, mut command: Command) -> anyhow::Result<Status> {
        // `generate` panics if its writer fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "tilehop", &mut script);
        print(String::from_utf8(script)?)?;
        Ok(Status::Yes)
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
    /// Prints the man page for `command`, which is the definition of the whole program.
    pub fn run(self, command: Command) -> anyhow::Result<Status> {
        let mut command = command.disable_help_subcommand(true);
        command.build();
        let mut heading = Vec::new();
        let man = clap_mangen::Man::new(command.clone());
        man.render_title(&mut heading)?;
        man.render_name_section(&mut heading)?;
        let mut page = String::from_utf8(heading)?;
        append_sections(&command, &mut page)?;
        print(page)?;
        Ok(Status::Yes)
    }
}

/// Appends to the man `page` a section for `command`, in roff, and then one for each of its
/// subcommands.
fn append_sections(command: &Command, page: &mut String) -> io::Result<()> {
    let man = clap_mangen::Man::new(command.clone());
    let mut body = Vec::new();
    man.render_synopsis_section(&mut body)?;
    man.render_description_section(&mut body)?;
    man.render_options_section(&mut body)?;
    // One page holds every command, so each one's own headings move down a level.
    let body = String::from_utf8_lossy(&body).replace(".SH ", ".SS ");

    let name = command.get_bin_name().unwrap_or(command.get_name());
    let name = name.to_uppercase();
    let examples = command.get_after_long_help().or(command.get_after_help());
    let examples = examples.map(ToString::to_string);
    let examples = examples.unwrap_or_default().replace('-', "\\-");
    // Between `.nf` and `.fi`, roff keeps the lines as they are.
    page.push_str(&format!(
        ".SH \"{name}\"\n{body}.PP\n.nf\n{examples}\n.fi\n"
    ));

    for subcommand in command.get_subcommands() {
        append_sections(subcommand, page)?;
    }
    Ok(())
}
