//! What the engine says of its search.

use std::time::Duration;

use teban_engine::games::gomoku::Point;
use teban_engine::opponents::{Advice, Line, Worth};

use super::stones::coordinates;

/// Yixin-Board's value of a five, from which the stones to a proved win are counted down.
const FIVE_VALUE: i32 = 10_000;

fn points(line: &Line<String>) -> impl Iterator<Item = Point> + '_ {
    line.moves.iter().filter_map(|id| Point::from_id(id))
}

fn verdict(worth: Worth) -> String {
    match worth.plies {
        Some(plies) => format!("{} in {plies}", if worth.score > 0.0 { "win" } else { "loss" }),
        None => format!("eval {:+.3}", worth.score),
    }
}

fn effort(advice: &Advice<String>, time: Duration) -> String {
    format!("depth {} nodes {} time {}", advice.depth, advice.nodes, time.as_millis())
}

/// The line that comes before a move, for a Gomocup manager.
pub(super) fn summary(advice: &Advice<String>, time: Duration) -> String {
    let mut summary = format!("MESSAGE {}", effort(advice, time));
    if let Some(line) = advice.lines.first() {
        let moves: Vec<String> = points(line).map(coordinates).collect();
        summary += &format!(" {} pv {}", verdict(line.value), moves.join(" "));
    }
    summary
}

/// A line as Yixin-Board labels its points: it sends the row from the top first, then the column.
fn labels(line: &Line<String>, size: usize) -> String {
    let label = |point: Point| format!("{}{}", char::from(b'A' + point.row() as u8), size - point.column());
    points(line).map(label).collect::<Vec<_>>().join(" ")
}

/// The lines for Yixin-Board's log.
pub(super) fn log(advice: &Advice<String>, time: Duration, size: usize) -> String {
    let mut log = vec![format!("MESSAGE {}", effort(advice, time))];
    for (line, rank) in advice.lines.iter().zip(1..) {
        log.push(format!("MESSAGE ({rank}) {} pv {}", verdict(line.value), labels(line, size)));
    }
    log.join("\n")
}

/// What Yixin-Board draws on its board: the moves weighed, those proved to lose, and the best.
pub(super) fn realtime(advice: &Advice<String>, size: usize) -> String {
    let mut marks = vec!["REFRESH".to_owned()];
    for line in &advice.lines {
        let Some(at) = points(line).next().map(coordinates) else { continue };
        marks.extend([format!("POS {at}"), format!("DONE {at}")]);
        if line.value.exact && line.value.score < 0.0 {
            marks.push(format!("LOSE {at}"));
        }
    }
    marks.extend(Point::from_id(&advice.best).map(|best| format!("BEST {}", coordinates(best))));
    if let Some(line) = advice.lines.first() {
        let unit = if line.value.exact { FIVE_VALUE - line.value.plies.unwrap_or(0).cast_signed() } else { 1_000 };
        marks.push(format!("VAL {}", (line.value.score * f64::from(unit)).round() as i32));
        marks.push(format!("PV {}", labels(line, size)));
    }
    marks.iter().map(|mark| format!("MESSAGE REALTIME {mark}")).collect::<Vec<_>>().join("\n")
}
