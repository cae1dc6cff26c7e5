//! What the readers of other programs' files share: a game built a move at a time.

use super::aside::Aside;
use super::{Opened, Reader, Refusal, malformed, one_line};
use crate::base::{Error, ErrorKind, Text, fold_typed, quoted};
use crate::games::Gomoku;
use crate::games::gomoku::{Color, Point};
use crate::matches::Match;
use crate::record::{GameResult, Player, Reason, name_tag};
use crate::rules::{Game, Options, Position, Turn, Value};
use crate::tr;

/// How a file says that its game ended.
#[derive(Clone, Copy)]
pub(super) struct Stated {
    pub winner: Option<Color>,
    pub reason: Reason,
}

pub(super) struct Import {
    pub game: Match,
    pub notes: Vec<Text>,
    /// Whether a line that goes on after a forbidden move or the end is set aside, and not an error.
    pub is_book: bool,
    pub aside: Aside,
    /// How many forbidden moves were refused.
    pub fouls: usize,
    /// Black's forbidden move, which is a forfeit if the line ends on it.
    foul: Option<(String, Error)>,
    on_main_line: bool,
    /// The ply and the position that each open branch left from; nothing within a line set aside.
    forks: Vec<Option<(usize, Position)>>,
}

impl Import {
    /// Starts a game of gomoku with the options that the file `states`. What it leaves out comes
    /// from the reader, then from the file's `hints`, then from the defaults.
    pub fn gomoku(reader: &Reader<'_>, states: Options, hints: &Options) -> Result<Import, Error> {
        let mut options = reader.options.clone();
        states.iter().for_each(|(key, value)| options.set(key, value.clone()));
        let left_out: Vec<&str> = ["rule", "size"].into_iter().filter(|key| options.get(key).is_none()).collect();
        for &key in &left_out {
            if let Some(hint) = hints.get(key) {
                options.set(key, hint.clone());
            }
        }
        if let Some(rule @ ("caro" | "continuous")) = options.get("rule").and_then(Value::text) {
            let message = tr!("this game is under the {rule} rule, which Teban does not have", rule);
            return Err(Error::new(ErrorKind::BadOption, message));
        }
        let mut import = Import::start(reader, Gomoku::info().id, options)?;
        let assumed = |key| Some(format!("{key} {}", import.game.options().get(key)?).into());
        if !left_out.is_empty() {
            let assumed = Text::list(left_out.into_iter().filter_map(assumed));
            import.notes.push(tr!("assumed {assumed}, which the file does not state"; assumed));
        }
        Ok(import)
    }

    pub fn start(reader: &Reader<'_>, game: &str, options: Options) -> Result<Import, Error> {
        let entry = reader.catalog.get(game)?;
        let people = vec![Player::Human; entry.start(&options)?.seats()];
        let mut game = Match::builder(entry).options(options).players(people).build()?;
        game.branch();
        let mut notes = Vec::new();
        note_ignored(&reader.options, game.options(), &mut notes);
        let aside = Aside::default();
        Ok(Import { game, notes, is_book: false, aside, fouls: 0, foul: None, on_main_line: true, forks: Vec::new() })
    }

    pub fn board(&self) -> Option<&Gomoku> {
        self.game.position().downcast()
    }

    /// The colour of the next stone.
    pub fn to_move(&self) -> Color {
        self.board().map_or(Color::Black, Gomoku::to_move)
    }

    /// The point in a column and a row that are counted from 0 at the top left.
    pub fn point_from_top(&self, column: i64, row: i64) -> Option<Point> {
        point_from_top(self.board()?.size(), column, row)
    }

    /// Plays a move that the file says is of one colour.
    pub fn play_as(&mut self, color: Color, id: &str) -> Result<(), Error> {
        if color != self.to_move() && self.is_at_a_position() && !self.is_over() {
            let (who, id) = (color.name(), quoted(id));
            let message = tr!("{who} plays {id} out of turn", id; who);
            return Err(Error::new(ErrorKind::IllegalMove, message).at_step(self.game.ply() + 1));
        }
        self.play(id)
    }

    pub fn play(&mut self, id: &str) -> Result<(), Error> {
        self.go_on()?;
        if self.aside.is_open() {
            self.aside.add_move(id);
            return Ok(());
        }
        let Err(error) = self.game.make(id) else {
            return Ok(());
        };
        let is_foul = |(board, point): (&Gomoku, Point)| board.foul(point).is_some();
        if error.kind() != ErrorKind::IllegalMove {
            Err(error)
        } else if !self.is_over() && self.board().zip(Point::from_id(id)).is_some_and(is_foul) {
            self.fouls += 1;
            self.foul = Some((id.to_owned(), error));
            Ok(())
        } else if self.is_book && self.is_over() {
            self.aside.open(id, &error);
            Ok(())
        } else {
            Err(error.at_step(self.game.ply() + 1))
        }
    }

    pub fn is_over(&self) -> bool {
        self.game.position().turn() == Turn::Over
    }

    /// Whether the last move of the file was played, so that the game stands where the file does.
    pub fn is_at_a_position(&self) -> bool {
        self.foul.is_none() && !self.aside.is_open()
    }

    /// Deals with a forbidden move after which the line goes on.
    fn go_on(&mut self) -> Result<(), Error> {
        match self.foul.take() {
            Some((id, foul)) if self.is_book => self.aside.open(&id, &foul),
            Some((_, foul)) => return Err(foul.at_step(self.game.ply() + 1)),
            None => {}
        }
        Ok(())
    }

    /// Adds a remark on the position after the last move.
    pub fn comment(&mut self, text: &str) {
        if self.aside.is_open() {
            self.aside.add_comment(text);
        } else {
            self.game.add_comment(text);
        }
    }

    /// Sets a note about the game as a whole, unless it is blank.
    pub fn tag(&mut self, key: &str, value: &str) {
        let value = one_line(value);
        if !value.is_empty() {
            self.game.set_tag(key, &value);
        }
    }

    /// Says that bytes follow the end of a binary file, unless they are padding.
    pub fn note_unread(&mut self, after: &[u8]) {
        let count = after.len();
        if count > 1 && after.iter().any(|&byte| byte != 0) {
            self.notes.push(tr!("{count} bytes after the last move are not read", count));
        }
    }

    /// Begins a line that [`close_branch`](Import::close_branch) comes back from.
    pub fn open_branch(&mut self) -> Result<(), Error> {
        self.go_on()?;
        if self.aside.is_open() {
            self.aside.open_branch();
        }
        self.forks.push((!self.aside.is_open()).then(|| (self.game.ply(), self.game.position().clone())));
        Ok(())
    }

    /// How many branches are open.
    pub fn depth(&self) -> usize {
        self.forks.len()
    }

    /// Ends a line as [`end_line`](Import::end_line) does, and goes back to where it began.
    pub fn close_branch(&mut self, stated: Option<Stated>) -> Result<(), Error> {
        match self.forks.pop() {
            Some(None) => self.aside.close_branch(),
            Some(Some((ply, position))) => {
                self.end_line(stated)?;
                self.game.return_to(ply, position);
            }
            None => self.end_line(stated)?,
        }
        Ok(())
    }

    /// Names the player of a colour, once the main line has settled who that is.
    pub fn name(&mut self, color: Color, name: &str) {
        if let Some(seat) = self.board().map(|board| board.seat_of(color)) {
            self.tag(&name_tag(seat), name);
        }
    }

    /// Ends a line. The first to end is the main line, which must agree with what the file states.
    pub fn end_line(&mut self, stated: Option<Stated>) -> Result<(), Error> {
        if let Some(words) = self.aside.close() {
            self.game.add_comment(&words);
            // The stated result is of moves that were not played.
            self.on_main_line = false;
        }
        let foul = self.foul.take().map(|(_, foul)| foul);
        if let Some(foul) = &foul {
            self.game.add_comment(&foul.to_string());
            if self.on_main_line {
                let foul = foul.message();
                self.notes.push(tr!("{foul}, so Black forfeits"; foul));
            } else {
                self.aside.count_move(foul);
            }
        }
        let Some(board) = self.board().filter(|_| self.on_main_line).cloned() else {
            return Ok(());
        };
        self.on_main_line = false;
        let scores = |winner: Option<Color>| -> Vec<i64> {
            (0..2).map(|seat| crate::rules::win_or_lose(winner.map(|color| board.seat_of(color)), seat)).collect()
        };
        let mut played = self.game.position().scores();
        if foul.is_some() {
            played = Some(scores(Some(Color::White)));
            self.game.end(GameResult::new(Reason::Forfeit, scores(Some(Color::White))))?;
        }
        match (stated, played) {
            (Some(stated), None) => self.game.end(GameResult::new(stated.reason, scores(stated.winner))),
            (Some(stated), Some(played)) if played != scores(stated.winner) => {
                let winner = [Color::Black, Color::White].into_iter().find(|&color| played == scores(Some(color)));
                let (stated, played) = (result_name(stated.winner), result_name(winner));
                let message = tr!("the stated result ({stated}) contradicts the moves ({played})"; stated, played);
                Err(malformed(message).at_step(self.game.ply()))
            }
            _ => Ok(()),
        }
    }

    /// The game at the end of its main line; after a fault, as the valid beginning.
    pub fn finish(self, outcome: Result<(), Error>) -> Result<Opened, Refusal> {
        let Import { mut game, mut notes, aside, .. } = self;
        if let Some(limit) = outcome.as_ref().err().filter(|error| error.kind() == ErrorKind::TooLarge) {
            return Err(limit.clone().into());
        }
        notes.extend(aside.note());
        game.rest_at_main_end();
        match outcome {
            Ok(()) => Ok(Opened { game, notes }),
            Err(error) => Err(Refusal { error, beginning: (game.ply() > 0).then(|| Box::new(game)), notes }),
        }
    }
}

/// Reads a game that is likely to be renju as that, unless the rule refuses it and the file or the
/// reader's options do not insist.
pub(super) fn likely_renju(read: impl Fn(&Options) -> Result<Opened, Refusal>) -> Result<Opened, Refusal> {
    read(&Options::new().with("rule", "renju")).or_else(|refusal| read(&Options::new()).map_err(|_| refusal))
}

pub(super) fn point_from_top(size: usize, column: i64, row: i64) -> Option<Point> {
    let on_board = |line: i64| usize::try_from(line).ok().filter(|&line| line < size);
    Point::new(on_board(column)?, size - 1 - on_board(row)?)
}

/// The rule that a league or another program means by a name.
pub(super) fn rule_named(name: &str) -> Option<&'static str> {
    let name = fold_typed(name);
    let words = [
        ("caro", "caro"),
        ("continu", "continuous"),
        ("renju", "renju"),
        ("rif", "renju"),
        ("soosyrv", "renju"),
        ("soosõrv", "renju"),
        ("sakata", "renju"),
        ("tarannikov", "renju"),
        ("taraguchi", "renju"),
        ("yamaguchi", "renju"),
        ("連珠", "renju"),
        ("连珠", "renju"),
        ("standard", "standard"),
        ("free", "freestyle"),
        ("fast", "freestyle"),
    ];
    words.into_iter().find(|(word, _)| name.contains(word)).map(|(_, rule)| rule)
}

/// Says which supplied options the file overruled.
pub(super) fn note_ignored(supplied: &Options, used: &Options, notes: &mut Vec<Text>) {
    for (key, value) in supplied.iter() {
        let Some(used) = used.get(key).filter(|used| !matches!(used, Value::List(_) | Value::Bool(_))) else {
            continue;
        };
        if fold_typed(&value.to_string()) != used.to_string() {
            let value = quoted(&value.to_string());
            notes.push(tr!("the file states {key} {used}, so {value} is not used", key, used, value));
        }
    }
}

pub(super) fn off_board(written: &str) -> Error {
    let written = quoted(written);
    let message = tr!("{written} is not a point on the board", written);
    Error::new(ErrorKind::IllegalMove, message)
}

pub(super) fn not_square(width: i64, height: i64) -> Error {
    let message = tr!("the board is {width}x{height}, and Teban's boards are square", width, height);
    Error::new(ErrorKind::BadOption, message)
}

fn result_name(winner: Option<Color>) -> Text {
    match winner.map(Color::name) {
        Some(who) => tr!("{who} wins"; who),
        None => tr!("a draw"),
    }
}
