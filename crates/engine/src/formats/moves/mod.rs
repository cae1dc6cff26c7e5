//! Lists of moves, as people paste them.

mod layout;
mod tokens;

pub(super) use layout::{folded, split, starts_at_one};
pub(super) use tokens::{Token, Word, words};

use layout::Layout;

use super::import::{Import, Stated};
use super::{Opened, Reader, Refusal, at_line, malformed, numbered_lines, unknown_format};
use crate::base::{Error, ErrorKind, Text, fold_typed, quoted};
use crate::games::Gomoku;
use crate::games::gomoku::{Color, Opening, Point};
use crate::record::{Reason, Record};
use crate::rules::{Game, Options};
use crate::tr;

/// What a line such as `# opening=pro` starts with. It is written where the moves do not tell.
const OPENING_REMARK: &str = "opening=";
/// How many stones stand before the offers of a renju opening.
const BEFORE_OFFERS: usize = 4;

pub(super) fn write(record: &Record, notes: &mut Vec<Text>) -> String {
    let options = &record.options;
    if !(options.list("black").is_empty() && options.list("white").is_empty()) {
        notes.push(tr!("set-up stones are left out"));
    }
    let moves = record.moves.join(" ") + "\n";
    if record.game != Gomoku::info().id {
        return moves;
    }
    let (size, rule) = (options.int::<usize>("size").unwrap_or(15), options.text("rule").unwrap_or_default());
    if size != 15 || rule == "standard" {
        notes.push(tr!("the rule and the size are left out; open it as {rule}, size {size}", rule, size));
    }
    match options.text("opening") {
        Ok(opening) if opening != opening_of(&record.moves).id() => format!("# {OPENING_REMARK}{opening}\n{moves}"),
        _ => moves,
    }
}

/// The opening rule that has these choices at these places.
pub(super) fn opening_of(ids: impl IntoIterator<Item = impl AsRef<str>>) -> Opening {
    let (mut stones, mut opening) = (0, Opening::Free);
    for id in ids {
        let id = id.as_ref();
        match (id.split([':', '-']).next(), stones) {
            (Some("place"), _) => return Opening::Swap2,
            (Some("take"), 1) => return Opening::Taraguchi10,
            (Some("take"), _) => opening = Opening::Swap2,
            (Some("offers"), 3) => return Opening::Yamaguchi,
            (Some("offers"), _) => return Opening::Soosyrv8,
            (Some("offer"), _) => return Opening::Rif,
            _ => stones += usize::from(Point::from_id(id).is_some()),
        }
    }
    opening
}

/// The game that a list belongs to, unless that is gomoku.
pub(super) fn other_game<'a>(reader: &'a Reader<'_>) -> Option<&'a str> {
    let gomoku = Gomoku::info().id;
    let usual = || Some(reader.catalog.get(gomoku).ok().or(reader.catalog.entries().first())?.info().id);
    reader.game.as_deref().or_else(usual).filter(|game| fold_typed(game) != gomoku)
}

pub(super) fn read(reader: &Reader<'_>, text: &str, first_line: usize) -> Result<Opened, Refusal> {
    if let Some(game) = other_game(reader) {
        let mut import = Import::start(reader, game, reader.options.clone())?;
        let outcome = play_ids(&mut import, text);
        return import.finish(outcome);
    }
    let layout = Layout::of(text, first_line);
    let mut import = Import::gomoku(reader, options_of(reader, &layout), &Options::new())?;
    let names = layout.names();
    let heading = &layout.heading[..layout.heading.len() - usize::from(names.is_some())];
    keep_words(&mut import, heading);
    let outcome = play_lines(&mut import, &layout.moves).and_then(|stated| {
        keep_words(&mut import, &layout.footing);
        import.end_line(stated)
    });
    for (color, name) in [Color::Black, Color::White].into_iter().zip(names.into_iter().flatten()) {
        import.name(color, name);
    }
    if layout.may_be_several() {
        let lines = layout.moves.len();
        import.notes.push(tr!("read {lines} lines as one game", lines));
    }
    if import.game.ply() == 0 && !outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::IllegalMove) {
        return Err(if layout::is_link(&fold_typed(text)) { link_without_moves() } else { unknown_format() }.into());
    }
    import.finish(outcome)
}

/// The options without which the moves could not be played.
fn options_of(reader: &Reader<'_>, layout: &Layout<'_>) -> Options {
    let mut options = Options::new();
    if layout.moves.iter().any(|(_, line)| has_pass(line)) {
        options.set("passing", true);
    }
    let stated = layout.remarks.iter().find_map(|remark| Opening::from_id(remark.trim().strip_prefix(OPENING_REMARK)?));
    let supplied = || Opening::from_id(&fold_typed(&reader.options.get("opening")?.to_string()));
    let played = || opening_of(layout.moves.iter().flat_map(|(_, line)| words(line)).map(|word| word.text));
    let opening = stated.or_else(|| supplied().filter(|&opening| opening != Opening::Free)).unwrap_or_else(played);
    if opening != Opening::Free {
        options.set("opening", opening.id());
    }
    if opening.needs_renju() {
        options.set("rule", "renju");
        options.set("size", 15);
    }
    options
}

pub(super) fn has_pass(line: &str) -> bool {
    words(&fold_typed(line)).any(|word| matches!(word.text, "pass" | "--"))
}

/// Keeps the lines that are not moves as a comment, and says so.
fn keep_words(import: &mut Import, lines: &[&str]) {
    if let Some(first) = lines.first().map(|line| quoted(line)) {
        import.comment(&lines.join("\n"));
        import.notes.push(tr!("{first} is not a move, and is kept as a comment", first));
    }
}

/// Plays the moves of any game, where a number is a move unless a full stop follows it.
fn play_ids(import: &mut Import, text: &str) -> Result<(), Error> {
    let lines = numbered_lines(text, 1).map(|(number, line)| (number, fold_typed(line)));
    for (number, line) in lines.filter(|(_, line)| !line.starts_with('#')) {
        for word in line.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';')) {
            let numbered = word.split_once('.').filter(|(number, _)| number.parse::<usize>().is_ok());
            let word = numbered.map_or(word, |(_, word)| word);
            if !word.is_empty() && import.game.make(word).is_err() {
                let id = import.game.position().interpret(word).unwrap_or_else(|_| word.to_owned());
                import.play(&id).map_err(|error| at_line(error, number))?;
            }
        }
    }
    Ok(())
}

/// Plays a line that holds nothing but moves.
pub(super) fn play_line(import: &mut Import, line: &str) -> Result<(), Error> {
    let mut list = List::default();
    words(&fold_typed(line)).try_for_each(|word| list.read(import, &word))
}

/// Plays the lines of a list, and gives the result that it states.
fn play_lines(import: &mut Import, lines: &[(usize, String)]) -> Result<Option<Stated>, Error> {
    let mut list = List::default();
    for (number, line) in lines {
        words(line).try_for_each(|word| list.read(import, &word)).map_err(|error| at_line(error, *number))?;
    }
    match lines.last() {
        Some(&(last, _)) if list.awaits_move => Err(at_line(cut_after_number().at_step(import.game.ply() + 1), last)),
        _ => Ok(list.stated),
    }
}

/// What the words so far say of the next.
#[derive(Default)]
struct List {
    stated: Option<Stated>,
    /// Whether the last word was a move's number.
    awaits_move: bool,
    /// How many moves have had a number of their own.
    numbered: usize,
    /// The punctuation between the first stones.
    gaps: String,
    has_noted_pass: bool,
}

impl List {
    fn read(&mut self, import: &mut Import, word: &Word<'_>) -> Result<(), Error> {
        let ply = import.game.ply();
        let awaited_move = std::mem::take(&mut self.awaits_move);
        match &word.token {
            &Token::Result(winner)
                if self.stated.is_some_and(|it| it.reason == Reason::Resignation && it.winner == winner) => {}
            _ if self.stated.is_some() => return Err(not_a_move(word.text).at_step(ply + 1)),
            Token::Stone(id) => {
                if ply == BEFORE_OFFERS + 1 && !awaited_move && self.is_second_offer(import, word.gap) {
                    import.game.delete();
                    return Err(several_offers().at_step(ply));
                }
                if ply <= BEFORE_OFFERS && !awaited_move {
                    self.gaps += word.gap;
                }
                self.numbered += usize::from(awaited_move);
                import.play(id)?;
            }
            Token::Move(id) => import.play(id)?,
            Token::Dashes => {
                if !std::mem::replace(&mut self.has_noted_pass, true) {
                    import.notes.push(tr!("read -- as a pass"));
                }
                import.play("pass")?;
            }
            // Checking the count is what tells a move number from a move that has lost its letter.
            &Token::Number(count, dots) if counts(count, dots, ply) && !awaited_move => self.awaits_move = true,
            &Token::Number(count, _) => return Err(misnumbered(count).at_step(ply + 1)),
            &Token::Result(winner) => self.stated = Some(Stated { winner, reason: Reason::Agreement }),
            Token::Resigns => {
                self.stated = Some(Stated { winner: Some(import.to_move().other()), reason: Reason::Resignation });
            }
            Token::Unknown => return Err(not_a_move(word.text).at_step(ply + 1)),
        }
        Ok(())
    }

    /// Whether the sixth point shares the fifth's number, or is tied to it as no others are.
    fn is_second_offer(&self, import: &Import, gap: &str) -> bool {
        let is_tied = gap.chars().any(|c| ",/|([".contains(c) && !self.gaps.contains(c));
        let has_only_stones = import.game.line().all(|id| Point::from_id(id).is_some());
        has_only_stones && (is_tied || self.numbered > BEFORE_OFFERS)
    }
}

/// Whether `count` numbers the move after `ply`, singly or in pairs as in chess.
fn counts(count: usize, ellipsis: bool, ply: usize) -> bool {
    count == ply + 1 || (count == ply / 2 + 1 && (ellipsis || ply.is_multiple_of(2)))
}

pub(super) fn not_a_move(word: &str) -> Error {
    let word = quoted(word);
    malformed(tr!("{word} is not a move here", word))
}

pub(super) fn misnumbered(count: usize) -> Error {
    malformed(tr!("{count} is neither a move nor this move's number; a move may be missing", count))
}

pub(super) fn cut_after_number() -> Error {
    malformed(tr!("the list is cut short after a move number"))
}

fn several_offers() -> Error {
    malformed(tr!("the fifth move lists several offers; leave only the one that was kept"))
}

fn link_without_moves() -> Error {
    malformed(tr!("this link holds no moves; save the game from its page, and open that file"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::Catalog;

    fn games(text: &str) -> Vec<String> {
        let catalog = Catalog::builtin();
        let reader = Reader::new(&catalog);
        let document = reader.open(text.as_bytes()).unwrap();
        (0..document.count()).map(|index| document.game(index).unwrap().game.record().moves.join(" ")).collect()
    }

    #[test]
    fn a_remark_is_never_a_game_and_a_link_is_never_a_remark() {
        assert_eq!(games("＃ h8 h9 i8\nh8 h9 i8 i9\n"), ["h8 h9 i8 i9"]);
        assert_eq!(games("#/h8h9i8\n#/h8i9j10\n"), ["h8 h9 i8", "h8 i9 j10"]);
    }

    #[test]
    fn blank_lines_above_another_games_moves_are_counted() {
        let refusal = Reader::new(&Catalog::builtin()).game("tictactoe").read(b"\n\nb2\nb2\n").unwrap_err();
        assert_eq!(refusal.to_string(), "line 4: step 2: b2 is already taken");
    }
}
