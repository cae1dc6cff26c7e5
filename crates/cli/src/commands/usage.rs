//! `--help` in the player's language.

use std::env;

use clap::builder::StyledStr;
use clap::{Command, Parser};
use teban_engine::{Lang, tr, translations};

use crate::store::context::locale_lang;

/// Parses this process's arguments, or else prints help or the fault and exits.
pub fn parse<Arguments: Parser>() -> Arguments {
    let words: Vec<String> = env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let mut words = words.iter().flat_map(|word| word.split('=')).skip_while(|&word| word != "--lang");
    let lang = words.nth(1).and_then(Lang::from_tag).unwrap_or_else(locale_lang);
    let matches = translate(Arguments::command(), lang).get_matches();
    Arguments::from_arg_matches(&matches).unwrap_or_else(|fault| fault.exit())
}

fn translate(command: Command, lang: Lang) -> Command {
    let find = |english: Option<&StyledStr>| translations::help(&english?.to_string(), lang);
    let command = match find(command.get_about()) {
        Some(about) => command.about(about),
        None => command,
    };
    let command = command.mut_args(|argument| match find(argument.get_help()) {
        Some(help) => match argument.get_default_values() {
            [value] => {
                let value = value.to_string_lossy();
                let default = tr!("[default: {value}]", value);
                argument
                    .help(format!("{help} {}", default.get(lang)))
                    .hide_default_value(true)
                    .hide_possible_values(true)
            }
            _ => argument.help(help),
        },
        None => argument,
    });
    command.mut_subcommands(|subcommand| translate(subcommand, lang))
}
