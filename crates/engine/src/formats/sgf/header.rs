//! What must be known of an SGF game before its moves can be played.

use std::collections::BTreeMap;

use super::lexer::{Lexer, Token, unescape};
use super::{CHOICE, OPTION, TAG, coordinates, is_move, is_pass, rectangle};
use crate::base::{Error, ErrorKind, fold_typed, quoted};
use crate::formats::import::{Import, Stated, not_square, off_board, point_from_top, rule_named};
use crate::formats::{Reader, moves};
use crate::games::gomoku::{Color, Opening, Point};
use crate::record::Reason;
use crate::rules::Options;
use crate::tr;

/// The properties that become a record's tags.
pub(super) const TAGS: [(&str, &str); 6] =
    [("GN", "title"), ("EV", "event"), ("RO", "round"), ("DT", "date"), ("PC", "place"), ("CP", "copyright")];
/// One value may fill or clear the whole board, so their number has a limit of its own.
const MOST_SET_UPS: usize = 10_000;
const OTHER_FACTS: [&str; 9] = ["GM", "SZ", "RU", "RE", "PB", "PW", "PL", "KM", "HA"];
/// What says how the file was written, and is written anew.
const OF_THE_FILE: [&str; 5] = ["FF", "CA", "AP", OPTION, TAG];
/// The options that [`OPTION`] carries.
pub(super) const OPTIONS: [&str; 3] = ["opening", "passing", "fouls_lose"];
/// The tags that [`TAG`] carries, which come from renju.net's database.
pub(super) const OTHER_TAGS: [&str; 3] = ["opening", "alt", "swap"];
/// The tag that keeps a rule's name where it says more than the options do.
pub(super) const RULE_TAG: &str = "rule";

/// Stands for a stone where only their number matters.
const ANY_STONE: &str = "a1";

#[derive(Default)]
pub(super) struct Header<'a> {
    pub options: Options,
    pub result: Option<Stated>,
    pub has_variations: bool,
    /// The first moves, with nothing for a pass.
    pub first_stones: Vec<Option<(i64, i64)>>,
    /// The first value of each on the main line.
    facts: BTreeMap<&'static str, &'a str>,
    tags: BTreeMap<&'static str, &'a str>,
}

impl<'a> Header<'a> {
    pub fn read(reader: &Reader<'_>, lexer: &mut Lexer<'a>) -> Result<Header<'a>, Error> {
        const FIRST_STONES: usize = 4;
        const LONGEST_OPENING: usize = 24;
        let mut header = Header::default();
        let (mut stones, mut first_moves) = (BTreeMap::new(), Vec::new());
        let (mut first_mover, mut opened, mut set_ups, mut has_tt) = (None, 0, 0, false);
        let (mut on_main_line, mut has_choices) = (true, false);
        for token in lexer.by_ref() {
            opened += usize::from(matches!(token, Token::Open));
            on_main_line &= !matches!(token, Token::Close);
            let Token::Property(name, value) = token else { continue };
            if is_move(&name) && on_main_line && first_moves.len() < LONGEST_OPENING {
                first_moves.push(if name == CHOICE { value.trim() } else { ANY_STONE });
            }
            if matches!(&*name, "B" | "W") && on_main_line && header.first_stones.len() < FIRST_STONES {
                header.first_stones.push(coordinates(value));
            }
            let mut known = OTHER_FACTS.into_iter().chain(TAGS.map(|(name, _)| name));
            match &*name {
                CHOICE => has_choices = true,
                OPTION | TAG => header.learn_private(&name, value),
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
                        let message = tr!("there are too many set-up stones");
                        return Err(Error::new(ErrorKind::TooLarge, message));
                    }
                    set_up(&mut stones, &name, value)?;
                }
                _ if !on_main_line => {}
                name => {
                    if let Some(name) = known.find(|known| *known == name && !header.facts.contains_key(known)) {
                        header.facts.insert(name, value);
                        header.learn(name)?;
                    }
                }
            }
        }
        header.has_variations = opened > 1;
        if has_choices && header.options.get("opening").is_none() {
            let named = Opening::from_id(&fold_typed(header.fact("RU")));
            let played = Some(moves::opening_of(first_moves)).filter(|&opening| opening != Opening::Free);
            header.options.set("opening", named.or(played).unwrap_or(Opening::Swap2).id());
        }
        let typed_size = reader.options.get("size").and_then(|size| fold_typed(&size.to_string()).parse().ok());
        let size = header.options.int::<usize>("size").ok().or(typed_size).unwrap_or(15);
        if has_tt && size < 20 {
            header.options.set("passing", true);
        }
        header.place_stones(&stones, size, first_mover)?;
        Ok(header)
    }

    /// The value of one of the properties that describe the game, or nothing.
    pub fn fact(&self, name: &str) -> &'a str {
        self.facts.get(name).map_or("", |value| value.trim())
    }

    /// Whether the game holds all that this very value says, so that it need not be passed through.
    pub fn has_used(&self, name: &str, value: &str) -> bool {
        let is_read = !matches!(name, "KM" | "HA") && (name != "RE" || self.result.is_some());
        OF_THE_FILE.contains(&name) || (is_read && self.facts.get(name).is_some_and(|&fact| std::ptr::eq(fact, value)))
    }

    fn learn_private(&mut self, name: &str, pair: &'a str) {
        let (key, value) = pair.split_once('=').unwrap_or_default();
        if name == OPTION && OPTIONS.contains(&key) {
            self.options.set(key, value);
        } else if let Some(key) = OTHER_TAGS.into_iter().find(|&tag| name == TAG && tag == key) {
            self.tags.insert(key, value);
        }
    }

    fn learn(&mut self, name: &str) -> Result<(), Error> {
        let value = fold_typed(self.facts[name]);
        match name {
            _ if value.is_empty() => {}
            // Go editors write 1 for renju, and ZJRenju writes 5.
            "GM" if !matches!(&*value, "1" | "4" | "5") => {
                let kind = quoted(&value);
                let message = tr!("this SGF is of game type {kind}, not gomoku", kind);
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
    pub fn describe(&self, import: &mut Import) {
        let unknown = self.facts.get("RU").filter(|rule| !rule.trim().is_empty() && self.options.get("rule").is_none());
        if let Some(rule) = unknown.map(|rule| quoted(rule)) {
            import.notes.push(tr!("RU names {rule}, which is no gomoku rule that Teban knows", rule));
        }
        let rule = unescape(self.fact("RU"));
        let is_plain = rule.parse::<u32>().is_ok()
            || rule.eq_ignore_ascii_case(super::write::rule_name(import.game.options()).as_str());
        if !is_plain {
            import.tag(RULE_TAG, &rule);
        }
        for (name, tag) in TAGS {
            import.tag(tag, &unescape(self.fact(name)));
        }
        for (tag, value) in &self.tags {
            import.tag(tag, &unescape(value));
        }
    }

    pub fn name_players(&self, import: &mut Import) {
        for (name, color) in [("PB", Color::Black), ("PW", Color::White)] {
            import.name(color, &unescape(self.fact(name)));
        }
    }
}

type Stones = BTreeMap<(i64, i64), Color>;

/// Adds or clears a point, or the rectangle between two.
fn set_up(stones: &mut Stones, name: &str, value: &str) -> Result<(), Error> {
    if value.trim().is_empty() {
        return Ok(());
    }
    for point in rectangle(value).ok_or_else(|| off_board(value))? {
        let covered = match name {
            "AE" => {
                stones.remove(&point);
                None
            }
            _ => stones.insert(point, if name == "AB" { Color::Black } else { Color::White }),
        };
        if covered.is_some() {
            let value = quoted(value);
            return Err(crate::formats::malformed(tr!("{value} sets up a second stone on a point", value)));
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
