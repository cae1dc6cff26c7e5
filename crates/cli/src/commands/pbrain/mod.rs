//! The Gomocup protocol, which Piskvork, c-gomoku-cli and other gomoku boards speak, and
//! Yixin-Board's additions to it.

mod brain;
mod clock;
mod inbox;
mod openings;
mod report;
mod settings;
mod stones;
#[cfg(test)]
mod tests;
mod thinker;
mod yixin;

use std::io::{self, BufRead, BufReader, Write};
use std::process::ExitCode;

use brain::{Brain, Reply};
use inbox::Inbox;

const ABOUT: &str =
    concat!(r#"name="Teban", version=""#, env!("CARGO_PKG_VERSION"), r#"", author="the Teban project""#);

/// The description of the command line, which takes nothing but `--help` and `--version`.
pub fn command() -> clap::Command {
    clap::Command::new("pbrain-teban")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Teban's gomoku engine, for Yixin-Board, Piskvork, c-gomoku-cli and other Gomocup boards")
        .after_help(
            "It speaks the Gomocup protocol on standard input and output: try START 15, BEGIN, TURN 6,6 and END.\n\
             INFO rule takes 0 (freestyle), 1 (standard) or 4 (renju).",
        )
}

/// Speaks the protocol on this process's standard input and output.
pub fn run() -> ExitCode {
    command().get_matches();
    match serve(BufReader::new(io::stdin()), io::stdout().lock()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("pbrain-teban: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Answers the commands of `input` until `END` or the end of the input.
fn serve(input: impl BufRead + Send + 'static, mut output: impl Write) -> io::Result<()> {
    let inbox = Inbox::read(input);
    let mut brain = Brain::new(inbox.signals(), &mut output);
    while let Some(reply) = answer_next(&mut brain, &inbox).filter(|_| !brain.was_ended()) {
        match reply {
            Ok(reply) if reply.is_empty() => {}
            Ok(reply) => brain.say(&reply)?,
            Err(complaint) => brain.say(&format!("ERROR {complaint}"))?,
        }
        brain.ponder();
    }
    Ok(())
}

/// The reply to the next command, which may be empty, or `None` if the session is over.
fn answer_next(brain: &mut Brain<'_>, inbox: &Inbox) -> Option<Reply> {
    let line = inbox.next()?;
    let (command, argument) = split_word(&line);
    Some(match command.to_ascii_uppercase().as_str() {
        "" => Ok(String::new()),
        "END" => return None,
        "ABOUT" => Ok(ABOUT.to_owned()),
        "INFO" => {
            let (key, value) = split_word(argument);
            // INFO has no reply, so an ERROR here would be taken for the answer to the next command.
            Ok(brain.settings.set(key, value).err().map(|complaint| format!("MESSAGE {complaint}")).unwrap_or_default())
        }
        "START" => brain.start(argument),
        "RECTSTART" => brain.start_rectangle(argument),
        "RESTART" => brain.restart(),
        "BEGIN" => brain.begin(),
        "TURN" => brain.turn(argument),
        "TAKEBACK" => brain.take_back(argument),
        "BOARD" => brain.board(&inbox.block()?),
        "SWAP2BOARD" => brain.swap2(&inbox.block()?),
        // Gomocup's managers send this one too, so it is no sign of Yixin-Board.
        "YXSTOP" => {
            brain.is_waiting = false;
            Ok(String::new())
        }
        name if name.starts_with("YX") => brain.yixin(name, argument, &yixin::read_rest(name, inbox)?),
        _ => Ok(format!("UNKNOWN command {}", quoted(command))),
    })
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// A piece of input, made safe to repeat in a reply.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.chars().take(40).flat_map(char::escape_default).collect::<String>())
}
