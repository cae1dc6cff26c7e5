//! Gomoku's options, and the first position that they describe.

use super::board::{Board, MAX_SIZE};
use super::{Color, Gomoku, Opening, Point, Rule, Stage};
use crate::base::{Error, ErrorKind, Text, quoted};
use crate::rules::{GameInfo, OptionKind, OptionSpec, Options, Preset, Value};
use crate::tr;

const TOURNAMENTS: [Opening; 5] =
    [Opening::Taraguchi10, Opening::Soosyrv8, Opening::Yamaguchi, Opening::Rif, Opening::Swap2];

pub(super) fn info() -> GameInfo {
    let rules =
        OptionKind::choice([("freestyle", tr!("Freestyle")), ("standard", tr!("Standard")), ("renju", tr!("Renju"))]);
    let openings = OptionKind::choice(Opening::ALL.map(|opening| (opening.id(), opening.name())));
    let colors = OptionKind::choice([("black", Color::Black.name()), ("white", Color::White.name())]);
    let stones = |key, label| {
        let point = OptionKind::word(tr!("a point such as h8"));
        OptionSpec::new(key, label, OptionKind::list(point, 0..=MAX_SIZE * MAX_SIZE)).advanced().sets_up()
    };
    let info = GameInfo::new("gomoku", tr!("Gomoku"))
        .summary(tr!("Five in a row: freestyle, standard or renju."))
        .rules(tr!("Black and White place stones on the intersections in turn, Black first. Five in a row, a column or a diagonal wins. A full board is a draw.\n\nFreestyle: five or more wins. Standard: exactly five wins. Renju: White wins with five or more and Black with exactly five, and Black may not make six in a row, two fours or two open threes with one stone, unless it makes five.\n\nSwap2 evens out the start. The first player places black, white and black. The second takes a colour, or places one more of each and lets the first choose. White moves next.\n\nThe other openings do the same in other ways, and say at each step what to do. Pro and Long Pro keep Black's second stone away from the centre. In Swap the second player takes a colour after three stones. In renju's RIF, Yamaguchi, Soosyrv-8 and Taraguchi-10 the first stones go near the centre and the players may change colours; Black then offers several fifth stones, and White keeps one."))
        .option(OptionSpec::new("size", tr!("Board size"), OptionKind::int(5..=MAX_SIZE as i64)).default(15))
        .option(OptionSpec::new("rule", tr!("Rule"), rules).default("freestyle"))
        .option(OptionSpec::new("opening", tr!("Opening"), openings).default("free"))
        .option(stones("black", tr!("Black stones")))
        .option(stones("white", tr!("White stones")))
        .option(OptionSpec::new("to_move", tr!("To move"), colors).advanced().sets_up())
        .option(OptionSpec::new("passing", tr!("Allow passing"), OptionKind::Flag).advanced())
        .option(OptionSpec::new("fouls_lose", tr!("Forbidden moves lose"), OptionKind::Flag).advanced());
    TOURNAMENTS.into_iter().fold(info, with_tournament)
}

/// Adds the preset for a tournament under an opening. Only renju has passing and fouls.
fn with_tournament(info: GameInfo, opening: Opening) -> GameInfo {
    let options = Options::new().with("opening", opening.id());
    let options = if opening.needs_renju() {
        options.with("rule", "renju").with("passing", true).with("fouls_lose", true)
    } else {
        options.with("rule", "standard")
    };
    let label = tr!("{name} tournament"; name = opening.name());
    info.with_preset(Preset::new(opening.id(), label, options).clock(15, 5))
}

pub(super) fn start(options: &Options) -> Result<Gomoku, Error> {
    let size: u8 = options.int("size")?;
    let mut game = Gomoku {
        board: Board::new(size),
        rule: Rule::from_id(options.text("rule")?).unwrap_or(Rule::Freestyle),
        stage: Stage::Playing,
        to_move: Color::Black,
        black_seat: 0,
        free: u16::from(size).pow(2),
        may_pass: options.flag("passing"),
        just_passed: false,
        fouls_lose: options.flag("fouls_lose"),
        opening: Opening::from_id(options.text("opening")?).unwrap_or(Opening::Free),
        offers_due: 0,
        offers: Vec::new(),
    };
    let (black, white) = (options.list("black"), options.list("white"));
    set_up(&mut game, "black", black, Color::Black)?;
    set_up(&mut game, "white", white, Color::White)?;
    if options.text("to_move").map_or(black.len() > white.len(), |color| color == "white") {
        game.to_move = Color::White;
    }
    if game.opening != Opening::Free {
        check_opening(&game)?;
        game.stage = if game.opening == Opening::Swap2 { Stage::FirstThree } else { Stage::Laying };
        return Ok(game);
    }
    let has_five = |color| game.stones().any(|(point, stone)| stone == color && game.is_in_five(point, color));
    match (has_five(Color::Black), has_five(Color::White)) {
        (true, true) => {
            return Err(refuse(tr!("options black and white both hold five in a row")));
        }
        (true, false) => game.stage = Stage::Five(Color::Black),
        (false, true) => game.stage = Stage::Five(Color::White),
        (false, false) => game.settle_stage(),
    }
    Ok(game)
}

fn check_opening(game: &Gomoku) -> Result<(), Error> {
    let (opening, least) = (game.opening.id(), game.opening.least_size());
    let message = if game.stone_count() > 0 || game.to_move == Color::White {
        tr!("opening {opening} needs an empty board with Black to move", opening)
    } else if game.opening.needs_renju() && (game.rule != Rule::Renju || game.size() != 15) {
        tr!("opening {opening} needs rule renju and size 15", opening)
    } else if game.board.size < least {
        tr!("opening {opening} needs a size of {least} or more", opening, least)
    } else {
        return Ok(());
    };
    Err(refuse(message))
}

fn set_up(game: &mut Gomoku, key: &str, points: &[Value], color: Color) -> Result<(), Error> {
    for id in points.iter().filter_map(Value::text) {
        let point = Point::from_id(id).filter(|&point| game.board.contains(point) && game.board.is_free(point));
        let point = point.ok_or_else(|| {
            let id = quoted(id);
            refuse(tr!("option {key}: {id} is not a free point on the board", key, id))
        })?;
        game.board.place(point, color);
        game.free -= 1;
    }
    Ok(())
}

fn refuse(message: Text) -> Error {
    Error::new(ErrorKind::BadOption, message)
}
