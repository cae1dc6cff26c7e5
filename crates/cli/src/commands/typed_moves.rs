//! Moves that are given on the command line.

use teban_engine::{Entry, Error, Options, Position};

/// The position after moves as a person typed them, and their ids.
pub(super) fn follow(entry: &Entry, options: &Options, typed: &[String]) -> Result<(Position, Vec<String>), Error> {
    let (mut position, mut ids) = (entry.start(options)?, Vec::new());
    for (typed, step) in typed.iter().flat_map(|moves| moves.split_whitespace()).zip(1..) {
        let id = position.interpret(typed).map_err(|error| error.at_step(step))?;
        position.play(&id)?;
        ids.push(id);
    }
    Ok((position, ids))
}
