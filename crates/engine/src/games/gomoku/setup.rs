//! Gomoku's options, and the first position that they describe.

use super::board::{Board, MAX_SIZE};
use super::{Color, Gomoku, Point, Rule, Stage, view};
use crate::text::quoted;
use crate::{Error, ErrorKind, GameInfo, OptionKind, OptionSpec, Options, Text, Value, text};

pub(super) fn info() -> GameInfo {
    let rules = OptionKind::choice([
        ("freestyle", text!("Freestyle", "フリースタイル", "无禁手")),
        ("standard", text!("Standard", "スタンダード", "标准")),
        ("renju", text!("Renju", "連珠", "连珠")),
    ]);
    let openings = OptionKind::choice([("free", text!("Free", "自由", "自由")), ("swap2", "Swap2".into())]);
    let colors =
        OptionKind::choice([("black", view::piece(Color::Black).name()), ("white", view::piece(Color::White).name())]);
    let stones = |key, label| {
        let point = OptionKind::word(text!("a point such as h8", "h8のような交点", "h8这样的交叉点"));
        OptionSpec::new(key, label, OptionKind::list(point, 0..=MAX_SIZE * MAX_SIZE)).advanced()
    };
    GameInfo::new("gomoku", text!("Gomoku", "五目並べ", "五子棋"))
        .summary(text!("Five in a row: freestyle, standard or renju.", "5つ並べたら勝ち。連珠ルールも。", "五子连珠：无禁手、标准或连珠规则。"))
        .rules(text!(
            "Black and White place stones on the intersections in turn, Black first. Five in a row, a column or a diagonal wins. A full board is a draw.\n\nFreestyle: five or more wins. Standard: exactly five wins. Renju: White wins with five or more and Black with exactly five, and Black may not make six in a row, two fours or two open threes with one stone, unless it makes five.\n\nSwap2 evens out the start. The first player places black, white and black. The second takes a colour, or places one more of each and lets the first choose. White moves next.",
            "黒から交互に交点へ石を置きます。縦・横・斜めに5つ並べたら勝ち、盤が埋まれば引き分けです。\n\nフリースタイルは5つ以上、スタンダードはちょうど5つで勝ちです。連珠では白は5つ以上、黒はちょうど5つで勝ち、黒は五ができる場合を除いて長連・四四・三三を打てません。\n\nSwap2は序盤を互角にする開局法です。先手が黒・白・黒を置き、後手は色を選ぶか、白と黒をもう1つずつ置いて先手に選ばせます。次は白の番です。",
            "黑白双方轮流在交叉点上落子，黑先。横、竖或斜五子相连者获胜，棋盘下满为和棋。\n\n无禁手：五子或以上获胜。标准：恰好五子获胜。连珠：白方五子或以上获胜，黑方须恰好五子，且除非同时成五，不得下出长连、四四或三三。\n\nSwap2使开局均衡：先手方摆黑、白、黑三子；后手方选择颜色，或再摆一白一黑让先手方选择。之后轮到白方。"
        ))
        .option(OptionSpec::new("size", text!("Board size", "盤の大きさ", "棋盘大小"), OptionKind::int(5..=MAX_SIZE as i64)).default(15))
        .option(OptionSpec::new("rule", text!("Rule", "ルール", "规则"), rules).default("freestyle"))
        .option(OptionSpec::new("opening", text!("Opening", "開局", "开局"), openings).default("free"))
        .option(stones("black", text!("Black stones", "黒の置き石", "预置黑子")))
        .option(stones("white", text!("White stones", "白の置き石", "预置白子")))
        .option(OptionSpec::new("to_move", text!("To move", "手番", "先走方"), colors).advanced())
        .option(OptionSpec::new("passing", text!("Allow passing", "パスあり", "允许停一手"), OptionKind::Flag).advanced())
}

pub(super) fn start(options: &Options) -> Result<Gomoku, Error> {
    let size: u8 = options.int("size")?;
    let mut game = Gomoku {
        board: Board::new(size),
        rule: match options.text("rule")? {
            "standard" => Rule::Standard,
            "renju" => Rule::Renju,
            _ => Rule::Freestyle,
        },
        stage: Stage::Playing,
        to_move: Color::Black,
        black_seat: 0,
        free: u16::from(size).pow(2),
        may_pass: options.flag("passing"),
        just_passed: false,
    };
    let (black, white) = (options.list("black"), options.list("white"));
    set_up(&mut game, "black", black, Color::Black)?;
    set_up(&mut game, "white", white, Color::White)?;
    if options.text("to_move").map_or(black.len() > white.len(), |color| color == "white") {
        game.to_move = Color::White;
    }
    if options.text("opening")? == "swap2" {
        if !black.is_empty() || !white.is_empty() || game.to_move == Color::White {
            return Err(refuse(text!(
                "opening swap2 needs an empty board with Black to move",
                "swap2は石のない盤で黒から始めます",
                "swap2必须从空棋盘、黑方先走开始"
            )));
        }
        game.stage = Stage::FirstThree;
    }
    let has_five = |color| game.stones().any(|(point, stone)| stone == color && game.is_in_five(point, color));
    match (has_five(Color::Black), has_five(Color::White)) {
        (true, true) => {
            return Err(refuse(text!(
                "options black and white both hold five in a row",
                "黒と白の両方に五があります",
                "黑白双方都已五子相连"
            )));
        }
        (true, false) => game.stage = Stage::Five(Color::Black),
        (false, true) => game.stage = Stage::Five(Color::White),
        (false, false) => game.settle_stage(),
    }
    Ok(game)
}

fn set_up(game: &mut Gomoku, key: &str, points: &[Value], color: Color) -> Result<(), Error> {
    for id in points.iter().filter_map(Value::text) {
        let point = Point::from_id(id).filter(|&point| game.board.contains(point) && game.board.is_free(point));
        let point = point.ok_or_else(|| {
            let id = quoted(id);
            refuse(text!(
                "option {key}: {id} is not a free point on the board",
                "オプション{key}: {id}は盤上の空いた交点ではありません",
                "选项{key}：{id}不是棋盘上的空点"
            ))
        })?;
        game.board.place(point, color);
        game.free -= 1;
    }
    Ok(())
}

fn refuse(message: Text) -> Error {
    Error::new(ErrorKind::BadOption, message)
}
