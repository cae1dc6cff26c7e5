//! A position of any game, with the game's types erased.

use std::any::Any;
use std::fmt;
use std::hash::{DefaultHasher, Hasher};

use serde::{Serialize, Serializer};

use crate::scene::{Button, Narration, Scene};
use crate::text::{fold_typed, quoted};
use crate::{Choice, Error, ErrorKind, Game, Lang, Rng, Text, Turn, Verdict, Viewer, legal_moves, text};

/// A legal move of any game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MoveInfo {
    /// Its id.
    pub id: String,
    /// Whether it is a chore that involves no decision.
    pub automated: bool,
    /// Its label.
    pub text: Text,
    /// Its weight, on a chance turn.
    pub weight: Option<u32>,
}

/// A position of any game, whose moves go by their ids. It never advances by itself.
///
/// It serialises as the game's own state, secrets included.
///
/// ```
/// use teban_engine::{Catalog, Options, Turn};
///
/// let mut position = Catalog::builtin().get("tictactoe")?.start(&Options::new())?;
/// position.play(&position.interpret(" B2 ")?)?;
/// assert_eq!((position.turn(), position.move_ids().len()), (Turn::Seat(1), 8));
/// assert!(position.play("b2").is_err());
/// # Ok::<(), teban_engine::Error>(())
/// ```
pub struct Position(Box<dyn Erased>);

impl Position {
    /// Erases the type of a position.
    pub fn new<G: Game>(position: G) -> Position {
        Position(Box::new(position))
    }

    /// The position with its type, if it is of the game `G`.
    pub fn downcast<G: Game>(&self) -> Option<&G> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    /// Whose turn it is.
    pub fn turn(&self) -> Turn {
        self.0.turn()
    }

    /// How many seats there are.
    pub fn seats(&self) -> usize {
        self.0.seats()
    }

    /// What a seat is called.
    pub fn seat_name(&self, seat: usize) -> Text {
        self.0.seat_name(seat)
    }

    /// The legal moves, as the seat in play knows them.
    pub fn moves(&self) -> Vec<MoveInfo> {
        self.0.moves()
    }

    /// The ids of the legal moves.
    pub fn move_ids(&self) -> Vec<String> {
        self.0.move_ids()
    }

    /// The label of a legal move.
    pub fn label(&self, id: &str) -> Option<Text> {
        self.0.label(id)
    }

    /// What `viewer` is told when a legal move is played from here.
    pub fn narrate(&self, id: &str, viewer: Viewer) -> Option<Narration> {
        self.0.narrate(id, viewer)
    }

    /// Plays a move, automated and chance moves included.
    ///
    /// # Errors
    /// If it is not legal.
    pub fn play(&mut self, id: &str) -> Result<(), Error> {
        self.play_choice(id).map(drop)
    }

    /// The id of the legal move that a person means by `input`. Letter case, spaces and full-width
    /// characters do not matter, and a label, the part after a colon or the start of a word will do
    /// where it fits one move only.
    ///
    /// # Errors
    /// If it means no legal move, or several.
    pub fn interpret(&self, input: &str) -> Result<String, Error> {
        let typed = fold_typed(input);
        let squeezed = squeeze(&typed);
        if let Some(id) = [input, &typed, &squeezed].into_iter().find(|id| self.0.label(id).is_some()) {
            return Ok(id.to_owned());
        }
        let moves = self.moves();
        let is_word = squeezed.chars().all(char::is_alphabetic);
        let closest_first: [&dyn Fn(&str) -> bool; 3] =
            [&|name| name == squeezed, &|name| is_word && name.starts_with(&squeezed), &|name| {
                is_word && !squeezed.is_ascii() && name.contains(&squeezed)
            }];
        let names: Vec<Vec<String>> = moves.iter().map(typed_names).collect();
        for fits in closest_first.iter().filter(|_| !squeezed.is_empty()) {
            let meant = moves.iter().zip(&names).filter(|(_, names)| names.iter().any(|name| fits(name)));
            match meant.map(|(mv, _)| mv.id.clone()).collect::<Vec<_>>().as_slice() {
                [] => {}
                [id] => return Ok(id.clone()),
                ids => return Err(self.refusal_or(&typed, ids)),
            }
        }
        // The rules can say more of "h8" than of "h 8".
        let is_point = squeezed.strip_prefix(char::is_alphabetic).is_some_and(|row| row.parse::<u8>().is_ok());
        Err(self.refusal(if is_point { &squeezed } else { &typed }))
    }

    /// Each seat's score, once the game is over.
    pub fn scores(&self) -> Option<Vec<i64>> {
        (self.turn() == Turn::Over).then(|| (0..self.seats()).map(|seat| self.0.score(seat)).collect())
    }

    /// What `viewer` sees, with their legal moves bound to parts or made buttons.
    pub fn scene(&self, viewer: Viewer) -> Scene {
        let mut scene = self.0.view(viewer);
        if viewer.is_in_play(self.turn()) && !self.is_automatic() {
            let ids = self.move_ids();
            let button = |at: usize| Some(Button { id: ids[at].clone(), label: self.label(&ids[at])? });
            scene.buttons = scene.bind(&ids).into_iter().filter_map(button).collect();
        }
        scene
    }

    /// Whether the game advances by itself here: by chance, or by a lone automated move.
    pub fn is_automatic(&self) -> bool {
        self.0.is_automatic()
    }

    /// The id of a random legal move, by weight on a chance turn.
    pub fn draw(&self, rng: &mut Rng) -> Option<String> {
        self.0.draw(rng)
    }

    /// A position that `viewer` cannot tell from this one, with their unknowns dealt afresh.
    #[must_use]
    pub fn redeal(&self, viewer: Viewer, rng: &mut Rng) -> Position {
        self.0.redeal(viewer, rng)
    }

    /// Plays a move, and returns what the rules said about it.
    pub(crate) fn play_choice(&mut self, id: &str) -> Result<Choice<()>, Error> {
        self.0.play(id).ok_or_else(|| self.refusal(id))
    }

    pub(crate) fn has_moves(&self) -> bool {
        self.0.has_moves()
    }

    pub(crate) fn view(&self, viewer: Viewer) -> Scene {
        self.0.view(viewer)
    }

    pub(crate) fn verdict(&self, seat: usize) -> Verdict {
        self.0.verdict(seat)
    }

    pub(crate) fn ending(&self) -> Option<Text> {
        self.0.ending()
    }

    /// A hash that holds within one run of a program.
    pub(crate) fn fingerprint(&self) -> u64 {
        self.0.fingerprint()
    }

    fn refusal(&self, id: &str) -> Error {
        if self.turn() == Turn::Over {
            let id = quoted(id);
            let message = text!(
                "the game is over, so {id} cannot be played",
                "対局は終わっているので{id}は指せません",
                "对局已结束，不能走{id}"
            );
            return Error::new(ErrorKind::IllegalMove, message);
        }
        match self.move_ids() {
            ids if ids.is_empty() => no_move(),
            ids => self.refusal_or(id, &ids),
        }
    }

    /// The game's own reason for refusing `id`, or else a pointer to `candidates`.
    fn refusal_or(&self, id: &str, candidates: &[String]) -> Error {
        const SHOWN: usize = 8;
        let message = self.0.why_not(id).unwrap_or_else(|| {
            let more = (candidates.len() > SHOWN).then(|| "...".to_owned());
            let moves = Text::list(candidates.iter().take(SHOWN).cloned().chain(more).map(Text::from));
            let id = quoted(id);
            text!(
                "{id} is not a legal move here; choose from {moves}",
                "{id}はここでは選べません。候補: {moves}",
                "{id}不是合法着法，可选：{moves}";
                moves
            )
        });
        Error::new(ErrorKind::IllegalMove, message)
    }
}

/// The fault of rules that list no move in a game that is not over.
pub(crate) fn no_move() -> Error {
    let message = text!(
        "the rules list no move here, though the game is not over (a chance move needs a weight above 0)",
        "対局は終わっていないのに、ルールに手がありません（運の手には1以上の重みが必要です）",
        "对局尚未结束，规则却没有列出任何着法（随机着法的权重须大于0）"
    );
    Error::new(ErrorKind::IllegalMove, message)
}

/// Drops the separators that people type or leave out at will.
fn squeeze(name: &str) -> String {
    let words: Vec<&str> = name.split([' ', '-', '_', ':']).filter(|word| !word.is_empty()).collect();
    let is_digit = |c: char| c.is_ascii_digit();
    // "1 2" and "-3" are slips, and must not turn into other numbers.
    let joins_digits = words.windows(2).any(|pair| pair[0].ends_with(is_digit) && pair[1].starts_with(is_digit));
    if joins_digits || name.starts_with('-') { name.to_owned() } else { words.concat() }
}

/// Everything that a person might call a move.
fn typed_names(mv: &MoveInfo) -> Vec<String> {
    let labels = Lang::ALL.iter().map(|&lang| mv.text.get(lang));
    let names = [mv.id.as_str()].into_iter().chain(mv.id.split_once(':').map(|(_, object)| object));
    names.chain(labels).map(|name| squeeze(&fold_typed(name))).collect()
}

impl Clone for Position {
    fn clone(&self) -> Position {
        self.0.duplicate()
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.0.equals(other)
    }
}

impl Eq for Position {}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.state().map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({})", self.0.state().unwrap_or_default())
    }
}

/// [`Game`] in a form that can be boxed.
trait Erased: Any + Send + Sync {
    fn turn(&self) -> Turn;
    fn seats(&self) -> usize;
    fn seat_name(&self, seat: usize) -> Text;
    fn moves(&self) -> Vec<MoveInfo>;
    fn move_ids(&self) -> Vec<String>;
    fn label(&self, id: &str) -> Option<Text>;
    fn narrate(&self, id: &str, viewer: Viewer) -> Option<Narration>;
    fn play(&mut self, id: &str) -> Option<Choice<()>>;
    fn why_not(&self, id: &str) -> Option<Text>;
    fn score(&self, seat: usize) -> i64;
    fn verdict(&self, seat: usize) -> Verdict;
    fn ending(&self) -> Option<Text>;
    fn view(&self, viewer: Viewer) -> Scene;
    fn is_automatic(&self) -> bool;
    fn has_moves(&self) -> bool;
    fn draw(&self, rng: &mut Rng) -> Option<String>;
    fn redeal(&self, viewer: Viewer, rng: &mut Rng) -> Position;
    fn duplicate(&self) -> Position;
    fn equals(&self, other: &Position) -> bool;
    fn fingerprint(&self) -> u64;
    fn state(&self) -> serde_json::Result<serde_json::Value>;
}

fn find<G: Game>(position: &G, id: &str) -> Option<Choice<G::Move>> {
    (position.turn() != Turn::Over).then(|| position.find_move(id))?
}

impl<G: Game> Erased for G {
    fn turn(&self) -> Turn {
        Game::turn(self)
    }

    fn seats(&self) -> usize {
        Game::seats(self)
    }

    fn seat_name(&self, seat: usize) -> Text {
        Game::seat_name(self, seat)
    }

    fn moves(&self) -> Vec<MoveInfo> {
        let chance = Game::turn(self) == Turn::Chance;
        let info = |choice: &Choice<G::Move>| MoveInfo {
            id: choice.mv.to_string(),
            automated: choice.automated,
            text: Game::label(self, choice.mv),
            weight: chance.then_some(choice.weight),
        };
        legal_moves(self).iter().map(info).collect()
    }

    fn move_ids(&self) -> Vec<String> {
        legal_moves(self).iter().map(|choice| choice.mv.to_string()).collect()
    }

    fn label(&self, id: &str) -> Option<Text> {
        find(self, id).map(|choice| Game::label(self, choice.mv))
    }

    fn narrate(&self, id: &str, viewer: Viewer) -> Option<Narration> {
        find(self, id).map(|choice| Game::narrate(self, choice.mv, viewer))
    }

    fn play(&mut self, id: &str) -> Option<Choice<()>> {
        Some(find(self, id)?.map(|mv| self.apply(mv)))
    }

    fn why_not(&self, id: &str) -> Option<Text> {
        Game::why_not(self, id)
    }

    fn score(&self, seat: usize) -> i64 {
        Game::score(self, seat)
    }

    fn verdict(&self, seat: usize) -> Verdict {
        Game::verdict(self, seat)
    }

    fn ending(&self) -> Option<Text> {
        Game::ending(self)
    }

    fn view(&self, viewer: Viewer) -> Scene {
        Game::view(self, viewer)
    }

    fn is_automatic(&self) -> bool {
        Game::turn(self) == Turn::Chance || legal_moves(self).is_chore()
    }

    fn has_moves(&self) -> bool {
        !legal_moves(self).is_empty()
    }

    fn draw(&self, rng: &mut Rng) -> Option<String> {
        legal_moves(self).draw(rng).map(|choice| choice.mv.to_string())
    }

    fn redeal(&self, viewer: Viewer, rng: &mut Rng) -> Position {
        Position::new(Game::redeal(self, viewer, rng))
    }

    fn duplicate(&self) -> Position {
        Position::new(self.clone())
    }

    fn equals(&self, other: &Position) -> bool {
        other.downcast() == Some(self)
    }

    fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.hash(&mut hasher);
        hasher.finish()
    }

    fn state(&self) -> serde_json::Result<serde_json::Value> {
        serde_json::to_value(self)
    }
}
