//! The Gomocup protocol, which Piskvork, c-gomoku-cli and other gomoku boards speak.

mod brain;
mod inbox;
mod settings;
mod stones;
#[cfg(test)]
mod tests;

use std::io::{self, BufRead, BufReader, Write};
use std::process::ExitCode;

use brain::Brain;
use inbox::Inbox;

const ABOUT: &str =
    concat!(r#"name="Teban", version=""#, env!("CARGO_PKG_VERSION"), r#"", author="the Teban project""#);
/// More lines than any board has points.
const MOST_BLOCK_LINES: usize = 1024;

/// The description of the command line, which takes nothing but `--help` and `--version`.
pub fn command() -> clap::Command {
    clap::Command::new("pbrain-teban")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Teban's gomoku engine, for Piskvork, c-gomoku-cli and other Gomocup boards")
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
    let mut brain = Brain::new(inbox.interruptions());
    while let Some(line) = inbox.next() {
        let (command, argument) = split_word(&line);
        let reply = match command.to_ascii_uppercase().as_str() {
            "" | "YXSTOP" => continue,
            "END" => break,
            "ABOUT" => Ok(ABOUT.to_owned()),
            "INFO" => {
                let (key, value) = split_word(argument);
                // INFO has no reply, so an ERROR here would be taken for the answer to the next command.
                let Err(complaint) = brain.settings.set(key, value) else { continue };
                Ok(format!("MESSAGE {complaint}"))
            }
            "START" => brain.start(argument),
            "RECTSTART" => brain.start_rectangle(argument),
            "RESTART" => brain.restart(),
            "BEGIN" => brain.begin(),
            "TURN" => brain.turn(argument),
            "TAKEBACK" => brain.take_back(argument),
            name @ ("BOARD" | "SWAP2BOARD") => match read_block(&inbox) {
                None => break,
                Some(lines) if name == "BOARD" => brain.board(&lines),
                Some(lines) => brain.swap2(&lines),
            },
            _ => Ok(format!("UNKNOWN command {}", quoted(command))),
        };
        if brain.was_ended() {
            break;
        }
        writeln!(output, "{}", reply.unwrap_or_else(|complaint| format!("ERROR {complaint}")))?;
        output.flush()?;
    }
    Ok(())
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// The lines up to `DONE`, or `None` if the session ends first.
fn read_block(inbox: &Inbox) -> Option<Vec<String>> {
    let mut lines = Vec::new();
    loop {
        match inbox.next()? {
            line if line.eq_ignore_ascii_case("DONE") => return Some(lines),
            line if line.eq_ignore_ascii_case("END") => return None,
            line if line.is_empty() || lines.len() == MOST_BLOCK_LINES => {}
            line => lines.push(line),
        }
    }
}

/// A piece of input, made safe to repeat in a reply.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.chars().take(40).flat_map(char::escape_default).collect::<String>())
}
