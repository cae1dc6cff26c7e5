//! The renju.net database: XML with lists of rules, players, tournaments and games.

use std::collections::HashMap;

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use super::import::{Import, Stated, rule_named};
use super::{
    MOST_GAMES, Opened, Reader, Refusal, Span, at_line, cut_short, line_end, malformed, moves, one_line, spans,
    too_many_games,
};
use crate::base::{Error, quoted};
use crate::games::gomoku::Color;
use crate::record::{Reason, too_deep};
use crate::rules::Options;
use crate::tr;

const DEEPEST: usize = 64;
/// A game's attributes that become tags of the same name. The form of the last three is not documented.
const KEPT: [&str; 4] = ["round", "opening", "alt", "swap"];

pub(super) fn detect(text: &str) -> bool {
    text.starts_with('<') && text.contains("<database")
}

/// Where the games are, and the entries that they refer to.
#[derive(Debug, Default)]
pub(super) struct Database {
    games: Vec<Span>,
    /// Where each rule, player and tournament starts, by its element and id.
    entries: HashMap<(&'static str, String), usize>,
    /// What is wrong after the last whole game. It stands as one more game, which is refused.
    damage: Option<Error>,
}

impl Database {
    pub fn index(text: &str) -> Result<Database, Error> {
        let mut database = Database::default();
        let mut xml = quick_xml::Reader::from_str(text);
        let (mut starts, mut depth, mut is_in_game) = (Vec::new(), 0, false);
        let damage = loop {
            let start = xml.buffer_position() as usize;
            let (element, has_content) = match xml.read_event() {
                Ok(Event::Start(element)) => (element, true),
                Ok(Event::Empty(element)) => (element, false),
                Ok(Event::End(element)) => {
                    depth -= 1;
                    is_in_game &= element.name().0 != "game";
                    continue;
                }
                Ok(Event::Eof) => break (depth > 0).then(|| (cut_short(), text.len())),
                Ok(_) => continue,
                Err(cause) => break Some((bad_xml(&cause), start)),
            };
            depth += usize::from(has_content);
            if element.name().0 == "game" {
                starts.push(start);
                is_in_game = has_content;
            } else if let Some(kind) =
                ["rule", "player", "tournament"].into_iter().find(|&kind| kind == element.name().0)
            {
                database.entries.insert((kind, attribute(&element, "id")), start);
            }
            if depth > DEEPEST {
                return Err(too_deep());
            } else if starts.len().max(database.entries.len()) > MOST_GAMES {
                return Err(too_many_games());
            }
        };
        database.games = spans(text, starts)?;
        if let Some((error, at)) = damage {
            database.games.truncate(database.games.len() - usize::from(is_in_game));
            let line = 1 + text.get(..at).unwrap_or(text).matches(line_end(text)).count();
            database.damage = Some(at_line(error, line));
        }
        if database.games.is_empty() {
            let empty = || malformed(tr!("the database has no games"));
            return Err(database.damage.unwrap_or_else(empty));
        }
        Ok(database)
    }

    pub fn count(&self) -> usize {
        self.games.len() + usize::from(self.damage.is_some())
    }

    pub fn read(&self, reader: &Reader<'_>, text: &str, index: usize) -> Result<Opened, Refusal> {
        let Some(span) = self.games.get(index) else {
            return Err(self.damage.clone().unwrap_or_else(cut_short).into());
        };
        let placed = |error| at_line(error, span.first_line);
        let game = Game::parse(&text[span.bytes.clone()]).map_err(placed)?;
        let of_game = |key| attribute(&game.element, key);
        // An attribute of the entry that one of the game's refers to.
        let look_up = |kind, reference, key| {
            let entry = self.entries.get(&(kind, of_game(reference))).and_then(|&at| first_element(&text[at..]));
            entry.map(|entry| attribute(&entry, key)).unwrap_or_default()
        };

        let rule_name = look_up("rule", "rule", "name");
        // The site's gomoku is played to exactly five.
        let is_gomoku = rule_name.to_lowercase().contains("gomoku") || look_up("rule", "rule", "category") == "2";
        let rule = rule_named(&rule_name).unwrap_or(if is_gomoku { "standard" } else { "renju" });
        let mut states = Options::new().with("size", 15);
        if moves::has_pass(&game.moves) {
            states.set("passing", true);
        }
        if !rule_name.is_empty() {
            states.set("rule", rule);
        }
        let mut import = Import::gomoku(reader, states, &Options::new().with("rule", rule))?;
        for (color, reference) in [(Color::Black, "black"), (Color::White, "white")] {
            let [name, surname] = ["name", "surname"].map(|key| look_up("player", reference, key));
            import.name(color, &format!("{name} {surname}"));
        }
        import.tag("rule", &rule_name);
        import.tag("event", &look_up("tournament", "tournament", "name"));
        import.tag("date", &look_up("tournament", "tournament", "start"));
        KEPT.into_iter().for_each(|key| import.tag(key, &of_game(key)));
        let stated = stated_result(&of_game("bresult"));
        let outcome = moves::play_line(&mut import, &game.moves).and_then(|()| {
            import.comment(&game.info);
            import.end_line(stated)
        });
        import.finish(outcome.map_err(placed))
    }
}

struct Game<'a> {
    element: BytesStart<'a>,
    moves: String,
    info: String,
}

impl Game<'_> {
    fn parse(text: &str) -> Result<Game<'_>, Error> {
        let mut xml = quick_xml::Reader::from_str(text);
        xml.config_mut().expand_empty_elements = true;
        let mut next = || xml.read_event().map_err(|cause| bad_xml(&cause));
        let Event::Start(element) = next()? else {
            return Err(cut_short());
        };
        let mut game = Game { element, moves: String::new(), info: String::new() };
        let mut is_in_moves = false;
        loop {
            let words = match next()? {
                Event::End(element) if element.name().0 == "game" => return Ok(game),
                Event::Eof => return Err(cut_short()),
                Event::Start(element) => {
                    is_in_moves |= element.name().0 == "move";
                    " ".to_owned()
                }
                Event::End(element) => {
                    is_in_moves &= element.name().0 != "move";
                    continue;
                }
                Event::Text(words) => words.xml10_content().into_owned(),
                Event::CData(words) => words.xml10_content().into_owned(),
                Event::GeneralRef(name) => {
                    let entity = format!("&{};", name.xml10_content());
                    quick_xml::escape::unescape(&entity).map_or_else(|_| entity.clone(), Into::into)
                }
                _ => continue,
            };
            *if is_in_moves { &mut game.moves } else { &mut game.info } += &words;
        }
    }
}

fn first_element(text: &str) -> Option<BytesStart<'_>> {
    match quick_xml::Reader::from_str(text).read_event().ok()? {
        Event::Start(element) | Event::Empty(element) => Some(element),
        _ => None,
    }
}

/// An attribute's value, or nothing. One with an unknown entity stays as it is written.
fn attribute(element: &BytesStart<'_>, key: &str) -> String {
    let Ok(Some(attribute)) = element.try_get_attribute(key) else {
        return String::new();
    };
    one_line(&attribute.normalized_value(XmlVersion::Implicit1_0).unwrap_or_else(|_| attribute.value.clone()))
}

fn stated_result(black_score: &str) -> Option<Stated> {
    let winner = match black_score {
        "1" | "1.0" => Some(Color::Black),
        "0" | "0.0" => Some(Color::White),
        "0.5" | "0,5" | ".5" => None,
        _ => return None,
    };
    Some(Stated { winner, reason: Reason::Agreement })
}

fn bad_xml(cause: &quick_xml::Error) -> Error {
    let cause = quoted(&cause.to_string());
    malformed(tr!("the XML is damaged or cut short: {cause}", cause))
}
