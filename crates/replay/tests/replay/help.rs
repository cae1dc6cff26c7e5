//! Every line of `--help` is in every language.

use teban_engine::{Lang, translations};

fn lines(command: &clap::Command) -> Vec<String> {
    let own = command.get_about().into_iter().chain(command.get_arguments().filter_map(clap::Arg::get_help));
    own.map(ToString::to_string).chain(command.get_subcommands().flat_map(lines)).collect()
}

#[test]
fn help_is_translated() {
    let mut all = [lines(&teban_cli::__private::command()), lines(&teban_replay::__private::command())].concat();
    assert!(all.len() > 50);
    let others = || Lang::ALL.iter().filter(|&&lang| lang != Lang::En);
    all.retain(|line| others().any(|&lang| translations::help(line, lang).is_none()));
    assert_eq!(all, [""; 0]);
}
