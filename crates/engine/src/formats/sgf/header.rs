//! What must be known of an SGF game before its moves can be played.

use std::collections::BTreeMap;

use super::lexer::{Lexer, Token, unescape};
use super::{CHOICE, coordinates, is_move, is_pass};
use crate::formats::import::{Import, Stated, off_board, point_from_top, rule_named};
use crate::formats::psq::not_square;
use crate::formats::{Reader, one_line};
use crate::games::gomoku::{Color, Point};
use crate::record::Reason;
use crate::text::{fold_typed, quoted};
use crate::{Error, ErrorKind, Options, text};

/// The properties that become a record's tags.
pub(super) const TAGS: [(&str, &str); 6] =
    [("GN", "title"), ("EV", "event"), ("RO", "round"), ("DT", "date"), ("PC", "place"), ("CP", "copyright")];
/// One value may fill or clear the whole board, so their number has a limit of its own.
const MOST_SET_UPS: usize = 10_000;
const OTHER_FACTS: [&str; 7] = ["GM", "SZ", "RU", "RE", "PB", "PW", "PL"];

pub(super) struct Header<'a> {
    pub options: Options,
    pub result: Option<Stated>,
    facts: BTreeMap<&'static str, &'a str>,
}

impl<'a> Header<'a> {
    pub fn read(reader: &Reader<'_>, lexer: &mut Lexer<'a>) -> Result<Header<'a>, Error> {
        let mut header = Header { options: Options::new(), result: None, facts: BTreeMap::new() };
        let mut stones = BTreeMap::new();
        let (mut first_mover, mut opened, mut set_ups, mut has_tt) = (None, 0, 0, false);
        for token in lexer.by_ref() {
            opened += usize::from(matches!(token, Token::Open));
            let Token::Property(name, value) = token else { continue };
            let mut known = OTHER_FACTS.into_iter().chain(TAGS.map(|(name, _)| name));
            match &*name {
                CHOICE => header.options.set("opening", "swap2"),
                name if is_move(name) => {
                    first_mover = first_mover.or(Some(if name == "W" { "white" } else { "black" }));
                    has_tt |= coordinates(value).is_some() && is_pass(value);
                    if coordinates(value).is_none() && is_pass(value) {
                        header.options.set("passing", true);
                    }
                }
                "AB" | "AW" | "AE" if first_mover.is_none() && opened == 1 => {
                    set_ups += 1;
                    if set_ups > MOST_SET_UPS {
                        let message = text!("there are too many set-up stones", "置き石が多すぎます", "预置棋子太多");
                        return Err(Error::new(ErrorKind::TooLarge, message));
                    }
                    set_up(&mut stones, &name, value)?;
                }
                name => {
                    if let Some(name) = known.find(|known| *known == name && !header.facts.contains_key(known)) {
                        header.facts.insert(name, value);
                        header.learn(name)?;
                    }
                }
            }
        }
        let typed_size = reader.options.get("size").and_then(|size| fold_typed(&size.to_string()).parse().ok());
        let size = header.options.int::<usize>("size").ok().or(typed_size).unwrap_or(15);
        if has_tt && size < 20 {
            header.options.set("passing", true);
        }
        header.place_stones(&stones, size, first_mover)?;
        Ok(header)
    }

    fn learn(&mut self, name: &str) -> Result<(), Error> {
        let value = fold_typed(self.facts[name]);
        match name {
            _ if value.is_empty() => {}
            // Go editors write 1 for renju, and ZJRenju writes 5.
            "GM" if !matches!(&*value, "1" | "4" | "5") => {
                let kind = quoted(&value);
                let message = text!(
                    "this SGF is of game type {kind}, not gomoku",
                    "このSGFのゲームの種類は{kind}で、五目並べではありません",
                    "此SGF的棋类为{kind}，不是五子棋"
                );
                return Err(Error::new(ErrorKind::UnknownGame, message));
            }
            "SZ" => {
                let (width, height) = value.split_once([':', 'x']).unwrap_or((&value, &value));
                match (width.trim().parse::<i64>(), height.trim().parse()) {
                    (Ok(width), Ok(height)) if width == height => self.options.set("size", width),
                    (Ok(width), Ok(height)) => return Err(not_square(width, height)),
                    _ => self.options.set("size", value.clone()),
                }
            }
            "RU" => {
                if let Some(rule) = value.parse().ok().map(rule_of_bits).or_else(|| rule_named(&value)) {
                    self.options.set("rule", rule);
                }
            }
            "RE" => self.result = stated_result(&value),
            _ => {}
        }
        Ok(())
    }

    fn place_stones(&mut self, stones: &Stones, size: usize, first_mover: Option<&str>) -> Result<(), Error> {
        let mut counts = [0; 2];
        for (key, color) in [("black", Color::Black), ("white", Color::White)] {
            let id = |(&(column, row), _): (&(i64, i64), _)| {
                let point = point_from_top(size, column, row).as_ref().map(Point::to_string);
                point.ok_or_else(|| off_board(&super::write::letters(column as usize, row as usize)))
            };
            let ids: Vec<String> =
                stones.iter().filter(|(_, stone)| **stone == color).map(id).collect::<Result<_, _>>()?;
            counts[color as usize] = ids.len();
            if !ids.is_empty() {
                self.options.set(key, ids);
            }
        }
        let stated =
            self.facts.get("PL").map(|color| if fold_typed(color).starts_with(['w', '2']) { "white" } else { "black" });
        let natural = if counts[0] > counts[1] { "white" } else { "black" };
        if let Some(color) = first_mover.or(stated).filter(|&color| color != natural) {
            self.options.set("to_move", color);
        }
        Ok(())
    }

    /// Copies the title, the date and the like into the game, and reports a rule that was not understood.
    pub fn describe(&self, import: &mut Import<'_>) {
        let unknown = self.facts.get("RU").filter(|rule| !rule.trim().is_empty() && self.options.get("rule").is_none());
        if let Some(rule) = unknown.map(|rule| quoted(rule)) {
            import.notes.push(text!(
                "RU names {rule}, which is no gomoku rule that Teban knows",
                "RUの{rule}は、Tebanの知らない五目並べのルールです",
                "RU中的{rule}不是Teban所知的五子棋规则"
            ));
        }
        for (name, tag) in TAGS {
            let value = self.facts.get(name).map(|value| one_line(&unescape(value)));
            if let Some(value) = value.filter(|value| !value.is_empty()) {
                import.game.set_tag(tag, &value);
            }
        }
    }

    pub fn name_players(&self, import: &mut Import<'_>) {
        for (name, color) in [("PB", Color::Black), ("PW", Color::White)] {
            import.name(color, &unescape(self.facts.get(name).unwrap_or(&"")));
        }
    }
}

type Stones = BTreeMap<(i64, i64), Color>;

/// Adds or clears a point, or the rectangle between two.
fn set_up(stones: &mut Stones, name: &str, value: &str) -> Result<(), Error> {
    if value.trim().is_empty() {
        return Ok(());
    }
    let (first, last) = value.split_once(':').unwrap_or((value, value));
    let (first, last) = coordinates(first).zip(coordinates(last)).ok_or_else(|| off_board(value))?;
    let between = |a: i64, b: i64| a.min(b)..=a.max(b);
    for point in between(first.0, last.0).flat_map(|column| between(first.1, last.1).map(move |row| (column, row))) {
        let covered = match name {
            "AE" => stones.remove(&point).filter(|_| false),
            _ => stones.insert(point, if name == "AB" { Color::Black } else { Color::White }),
        };
        if covered.is_some() {
            let value = quoted(value);
            return Err(crate::formats::malformed(text!(
                "{value} sets up a second stone on a point",
                "{value}は同じ交点に2つ目の石を置いています",
                "{value}在同一点上摆了第二颗棋子"
            )));
        }
    }
    Ok(())
}

/// The Gomocup protocol's rule bits, which c-gomoku-cli writes.
fn rule_of_bits(bits: u32) -> &'static str {
    let named = [(8, "caro"), (2, "continuous"), (4, "renju"), (1, "standard")];
    named.into_iter().find(|(bit, _)| bits & bit != 0).map_or("freestyle", |(_, rule)| rule)
}

fn stated_result(result: &str) -> Option<Stated> {
    let (winner, how) = result.split_once('+').unwrap_or((result, ""));
    let winner = match winner.trim() {
        "b" | "black" | "1-0" | "黑胜" | "黒勝ち" => Some(Color::Black),
        "w" | "white" | "0-1" | "白胜" | "白勝ち" => Some(Color::White),
        "0" | "d" | "draw" | "jigo" | "1/2-1/2" | "和棋" | "満局" => None,
        _ => return None,
    };
    let reason = match how.trim().chars().next() {
        Some('r') => Reason::Resignation,
        Some('t') => Reason::Time,
        Some('f') => Reason::Forfeit,
        _ => Reason::Agreement,
    };
    Some(Stated { winner, reason })
}
