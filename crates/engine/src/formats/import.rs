//! What the readers of other programs' files share: a game built a move at a time.

use super::{Opened, Reader, Refusal, malformed, one_line};
use crate::games::Gomoku;
use crate::games::gomoku::{Color, Point};
use crate::record::{GameResult, Reason};
use crate::text::{fold_typed, quoted};
use crate::{Catalog, Error, ErrorKind, Game, Match, Options, Player, Text, Turn, Value, text};

/// How a file says that its game ended.
#[derive(Clone, Copy)]
pub(super) struct Stated {
    pub winner: Option<Color>,
    pub reason: Reason,
}

pub(super) struct Import<'a> {
    catalog: &'a Catalog,
    pub game: Match,
    pub notes: Vec<Text>,
    /// Black's forbidden move, which is a forfeit if the line ends on it and an error if not.
    foul: Option<Error>,
    on_main_line: bool,
}

impl<'a> Import<'a> {
    /// Starts a game of gomoku with the options that the file `states`. What it leaves out comes
    /// from the reader, then from the file's `hints`, then from the defaults.
    pub fn gomoku(reader: &Reader<'a>, states: Options, hints: &Options) -> Result<Import<'a>, Error> {
        let mut options = reader.options.clone();
        states.iter().for_each(|(key, value)| options.set(key, value.clone()));
        let left_out: Vec<&str> = ["rule", "size"].into_iter().filter(|key| options.get(key).is_none()).collect();
        for &key in &left_out {
            if let Some(hint) = hints.get(key) {
                options.set(key, hint.clone());
            }
        }
        if let Some(rule @ ("caro" | "continuous")) = options.get("rule").and_then(Value::text) {
            let message = text!(
                "this game is under the {rule} rule, which Teban does not have",
                "この対局は{rule}ルールで、Tebanは対応していません",
                "这局棋使用{rule}规则，Teban不支持"
            );
            return Err(Error::new(ErrorKind::BadOption, message));
        }
        let mut import = Import::start(reader, Gomoku::info().id, options)?;
        let assumed = |key| Some(format!("{key} {}", import.game.options().get(key)?).into());
        if !left_out.is_empty() {
            let assumed = Text::list(left_out.into_iter().filter_map(assumed));
            import.notes.push(text!(
                "assumed {assumed}, which the file does not state",
                "ファイルに記載がないため{assumed}とみなしました",
                "文件未注明，已假定{assumed}";
                assumed
            ));
        }
        Ok(import)
    }

    pub fn start(reader: &Reader<'a>, game: &str, options: Options) -> Result<Import<'a>, Error> {
        let entry = reader.catalog.get(game)?;
        let people = vec![Player::Human; entry.start(&options)?.seats()];
        let mut game = Match::builder(entry).options(options).players(people).build()?;
        game.branch();
        let mut notes = Vec::new();
        note_ignored(&reader.options, game.options(), &mut notes);
        Ok(Import { catalog: reader.catalog, game, notes, foul: None, on_main_line: true })
    }

    fn board(&self) -> Option<&Gomoku> {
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
        if color != self.to_move() && self.foul.is_none() && self.game.position().turn() != Turn::Over {
            let (who, id) = (color_name(color), quoted(id));
            let message = text!(
                "{who} plays {id} out of turn",
                "{who}が手番でないのに{id}を打っています",
                "{who}在非己方回合走了{id}";
                who
            );
            return Err(Error::new(ErrorKind::IllegalMove, message).at_step(self.game.ply() + 1));
        }
        self.play(id)
    }

    pub fn play(&mut self, id: &str) -> Result<(), Error> {
        self.check_no_foul()?;
        let Err(error) = self.game.make(id) else {
            return Ok(());
        };
        if self.board().zip(Point::from_id(id)).is_some_and(|(board, point)| board.foul(point).is_some()) {
            self.foul = Some(error);
            return Ok(());
        }
        Err(error.at_step(self.game.ply() + 1))
    }

    /// Fails if the line goes on after a forbidden move.
    pub fn check_no_foul(&mut self) -> Result<(), Error> {
        self.foul.take().map_or(Ok(()), |foul| Err(foul.at_step(self.game.ply() + 1)))
    }

    /// Names the player of a colour, once the main line has settled who that is.
    pub fn name(&mut self, color: Color, name: &str) {
        let name = one_line(name);
        if let Some(seat) = self.board().map(|board| board.seat_of(color)).filter(|_| !name.is_empty()) {
            self.game.set_tag(&format!("name{}", seat + 1), &name);
        }
    }

    /// Ends a line. The first to end is the main line, which must agree with what the file states.
    pub fn end_line(&mut self, stated: Option<Stated>) -> Result<(), Error> {
        let foul = self.foul.take().map(|foul| foul.message().clone());
        if let Some(foul) = &foul {
            self.game.add_comment(&foul.to_string());
            let note = text!("{foul}, so Black forfeits", "{foul}。黒の反則負けです", "{foul}，黑方判负"; foul);
            self.notes.extend(self.on_main_line.then_some(note));
        }
        let Some(board) = self.board().cloned().filter(|_| self.on_main_line) else {
            return Ok(());
        };
        self.on_main_line = false;
        let scores = |winner: Option<Color>| -> Vec<i64> {
            (0..2).map(|seat| crate::game::win_or_lose(winner.map(|color| board.seat_of(color)), seat)).collect()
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
                let message = text!(
                    "the stated result ({stated}) contradicts the moves ({played})",
                    "記録された結果（{stated}）が手順（{played}）と合いません",
                    "记录的结果（{stated}）与着法（{played}）不符";
                    stated, played
                );
                Err(malformed(message).at_step(self.game.ply()))
            }
            _ => Ok(()),
        }
    }

    /// The game at the end of its main line; after a fault, as the valid beginning.
    pub fn finish(self, outcome: Result<(), Error>) -> Result<Opened, Refusal> {
        let Import { catalog, game, notes, .. } = self;
        if let Some(limit) = outcome.as_ref().err().filter(|error| error.kind() == ErrorKind::TooLarge) {
            return Err(limit.clone().into());
        }
        let mut record = game.record();
        record.cursor = None;
        let game = Match::load(catalog, &record)?;
        match outcome {
            Ok(()) => Ok(Opened { game, notes }),
            Err(error) => Err(Refusal { error, beginning: (!record.moves.is_empty()).then(|| Box::new(game)), notes }),
        }
    }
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
            notes.push(text!(
                "the file states {key} {used}, so {value} is not used",
                "ファイルに{key} {used}とあるため、{value}は使いません",
                "文件已注明{key} {used}，故不使用{value}"
            ));
        }
    }
}

pub(super) fn off_board(written: &str) -> Error {
    let written = quoted(written);
    let message =
        text!("{written} is not a point on the board", "{written}は盤上の点ではありません", "{written}不在棋盘上");
    Error::new(ErrorKind::IllegalMove, message)
}

fn color_name(color: Color) -> Text {
    use crate::scene::Piece;
    if color == Color::Black { Piece::Black } else { Piece::White }.name()
}

fn result_name(winner: Option<Color>) -> Text {
    match winner.map(color_name) {
        Some(who) => text!("{who} wins", "{who}の勝ち", "{who}获胜"; who),
        None => text!("a draw", "引き分け", "和棋"),
    }
}
