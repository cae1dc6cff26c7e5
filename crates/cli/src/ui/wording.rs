//! Words that full screen and line mode share.

use std::path::Path;

use teban_engine::library::{Continuation, Exploration, Row};
use teban_engine::record::clock_face;
use teban_engine::session::room::{Phase, RoomInfo, RoomSeat, RoomView};
use teban_engine::session::{Offer, OfferKind, View};
use teban_engine::{Entry, Lang, Match, OptionKind, OptionSpec, Options, Player, Step, Text, Value, tr};

/// A step in a list of moves: its number if somebody chose it, and its time if that was measured.
pub(crate) fn listed_step(step: &Step, lang: Lang) -> String {
    let number = step.move_number.map(|number| format!("{number}.")).unwrap_or_default();
    let time = step.ms.map(|ms| format!("  ({})", clock_face(ms.into()))).unwrap_or_default();
    format!("{number:>4} {}{time}", step.summary().get(lang))
}

/// Each seat's time at the moment `now`, in a timed game.
pub(crate) fn clocks(view: &View, now: u64) -> Option<Text> {
    let faces = view.seats.iter().map(|seat| {
        let face = clock_face(seat.clock_at(now)?);
        Some(Text::build(|lang| format!("{} {face}", seat.name.get(lang))))
    });
    faces.collect::<Option<Vec<Text>>>().map(Text::list)
}

/// Asks a seat about the offer that stands.
pub(crate) fn offer_question(view: &View, offer: &Offer, seat: usize) -> Text {
    let who = &view.seats[seat].name;
    match offer.kind {
        OfferKind::Draw => tr!("{who}: accept a draw?"; who),
        OfferKind::Takeback => {
            tr!("{who}: allow the takeback?"; who)
        }
    }
}

/// What a room waits for beside a move, if anything.
pub(crate) fn room_standing(room: &RoomView, invitation: &str) -> Option<Text> {
    let info = room.info.as_ref()?;
    let asking = info.seats.iter().filter(|seat| seat.rematch).filter_map(|seat| seat.name.clone());
    let asking: Vec<Text> = asking.map(Text::from).collect();
    match info.phase {
        Phase::Waiting => Some(tr!("Invite with {invitation}", invitation)),
        Phase::Playing if room.can_claim => Some(tr!("The player to move has stayed away. You may claim the win.")),
        Phase::Over if !asking.is_empty() && info.next.is_none() => {
            Some(tr!("{who} would like a rematch."; who = Text::list(asking)))
        }
        _ => None,
    }
}

/// Who holds a seat of a room, with their score in a series and whether they are away.
pub(crate) fn room_seat(room: &RoomInfo, seat: &RoomSeat, name: &Text) -> Text {
    if seat.open {
        return tr!("(open)");
    }
    let score = if room.round > 1 { format!(" {}", seat.score) } else { String::new() };
    let name = Text::build(|lang| printable(name.get(lang)) + &score);
    if seat.connected || seat.player != Player::Human {
        return name;
    }
    tr!("(away) {name}"; name)
}

pub(crate) fn guest() -> Text {
    tr!("Guest")
}

/// The name of a game, or its id if only a server knows it.
pub(crate) fn game_name(entry: Option<&Entry>, view: &View) -> Text {
    entry.map_or_else(|| printable(&view.game).into(), |entry| entry.info().name.clone())
}

pub(crate) fn record_is_in(path: &Path) -> Text {
    let path = path.display();
    tr!("The record is in {path}", path)
}

/// A choice for a seat.
pub(crate) fn player(entry: &Entry, player: &Player) -> Text {
    match player {
        Player::Computer(id) => {
            let level = entry.opponent(id).map_or_else(|_| id.clone().into(), |info| info.name.clone());
            tr!("Computer ({level})"; level)
        }
        _ => tr!("Person"),
    }
}

pub(crate) fn on_or_off(on: bool) -> Text {
    if on { tr!("On") } else { tr!("Off") }
}

/// The value of an option as a menu shows it.
pub(crate) fn option_value(spec: &OptionSpec, value: Option<&Value>) -> Text {
    match (value.or(spec.default.as_ref()), &spec.kind) {
        (None, OptionKind::Flag) => on_or_off(false),
        (None, OptionKind::List { .. }) => tr!("Not set"),
        (None, _) => tr!("Automatic" in "option"),
        (Some(Value::Bool(on)), OptionKind::Flag) => on_or_off(*on),
        (Some(value), OptionKind::Choice { choices, .. }) => {
            let named = choices.iter().find(|(choice, _)| choice == value);
            named.map_or_else(|| value.to_string().into(), |(_, name)| name.clone())
        }
        (Some(value), _) => value.to_string().into(),
    }
}

/// The options of a match that are not at their defaults.
pub(crate) fn variant(entry: &Entry, options: &Options) -> Text {
    Text::list(entry.info().options.iter().filter(|spec| !spec.advanced).filter_map(|spec| {
        let given = options.get(spec.key).filter(|&value| Some(value) != spec.default.as_ref())?;
        let (label, value) = (&spec.label, option_value(spec, Some(given)));
        Some(tr!("{label}: {value}"; label, value))
    }))
}

/// Who is playing and how far they have got.
pub(crate) fn standing(game: &Match) -> Text {
    let players = Text::list((0..game.players().len()).map(|seat| game.player_name(seat)));
    let ply = game.decisions();
    tr!("{players}; move {ply}", ply; players)
}

/// Text from outside, with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', " ")
}

/// A game of the library: its title with signs for comments and a review, and who played and won.
pub(crate) fn listed_game(game: &Row, lang: Lang) -> [String; 2] {
    let signs = [(game.has_comments, " \""), (game.is_reviewed, " ?!")];
    let signs: String = signs.into_iter().filter_map(|(has, sign)| has.then_some(sign)).collect();
    [game.title.get(lang).to_owned() + &signs, format!("{}  {}", game.players.get(lang), game.result.get(lang))]
}

/// A line for each move of an exploration: its games, its score, and its wins, draws and losses.
pub fn continuations(found: &Exploration, lang: Lang) -> Vec<String> {
    let row = |mv: &Continuation| {
        let score = mv.score().map_or("-".to_owned(), |score| format!("{:.0}%", score * 100.0));
        [
            mv.label.get(lang).to_owned(),
            mv.games.to_string(),
            score,
            format!("+{} ={} -{}", mv.wins, mv.draws, mv.losses),
        ]
    };
    super::columns(&found.moves.iter().map(row).collect::<Vec<_>>(), 1)
}
