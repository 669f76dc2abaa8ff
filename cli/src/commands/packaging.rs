//! `schema`, `completions` and `man`: for editors, shells and packagers.

use std::io::{self, Write};

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;
use flipwise_engine::Rule;

use crate::arguments::{Saved, whole_command_line};
use crate::failure::{Result, Status};
use crate::output::Output;

fn save(saved: &Saved, bytes: &[u8]) -> Result<Status> {
    let mut output = Output::open(saved.output.as_deref(), [])?;
    output.write_all(bytes)?;
    output.finish()?;
    Ok(Status::Done)
}

pub fn schema(saved: &Saved) -> Result<Status> {
    save(saved, (Rule::json_schema() + "\n").as_bytes())
}

pub fn completions(shell: Shell, saved: &Saved) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut whole_command_line(), "flipwise", &mut script);
    save(saved, &script)
}

/// One page, with a section for each command.
pub fn man(saved: &Saved) -> Result<Status> {
    let (program, mut page) = (whole_command_line().disable_help_subcommand(true), Vec::new());
    let man = Man::new(program.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    examples(&mut page, &program)?;
    program.get_subcommands().try_for_each(|command| section(&mut page, "flipwise", command))?;
    save(saved, &page)
}

fn section(page: &mut Vec<u8>, parent: &str, command: &Command) -> io::Result<()> {
    let name = format!("{parent} {}", command.get_name());
    if command.has_subcommands() {
        return command.get_subcommands().try_for_each(|command| section(page, &name, command));
    }
    writeln!(page, ".SH \"{}\"\n{}", name.to_uppercase(), command.get_about().unwrap_or_default())?;
    let (man, mut parts) = (Man::new(command.clone().bin_name(&name)), Vec::new());
    man.render_synopsis_section(&mut parts)?;
    man.render_options_section(&mut parts)?;
    // These were written as sections of a page of their own.
    write!(page, "{}", String::from_utf8_lossy(&parts).replace(".SH ", ".SS "))?;
    examples(page, command)
}

fn examples(page: &mut Vec<u8>, command: &Command) -> io::Result<()> {
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    writeln!(page, ".PP\n.nf\n{}\n.fi", text.replace('-', "\\-"))
}
