//! A position of any game, with the game's types erased.

use std::any::Any;
use std::fmt;
use std::hash::{DefaultHasher, Hasher};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use serde::{Serialize, Serializer};

use crate::base::{Error, ErrorKind, Rng, Text, quoted};
use crate::rules::past::Past;
use crate::rules::walk::{Counts, TreeMove, Walk};
use crate::rules::{Choice, Game, Turn, Verdict, Viewer, advances_by_itself, legal_moves, narration, no_move};
use crate::scene::{Button, Narration, Scene};
use crate::tr;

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
pub struct Position {
    game: Box<dyn Erased>,
    /// Kept only for an opponent that needs it.
    past: Option<Past>,
    /// 1, 0 or [`UNASKED`]. Finding it out lists the moves, and a session asks dozens of times a step.
    is_automatic: AtomicU8,
}

const UNASKED: u8 = 2;

impl Position {
    /// Erases the type of a position.
    pub fn new<G: Game>(position: G) -> Position {
        Position { game: Box::new(position), past: None, is_automatic: UNASKED.into() }
    }

    /// A first position, which remembers the moves that are played from it.
    pub(crate) fn with_past<G: Game>(start: G) -> Position {
        Position { past: Some(Past::starting_at(start.clone())), ..Position::new(start) }
    }

    pub(crate) fn past(&self) -> Option<&Past> {
        self.past.as_ref()
    }

    /// The position with its type, if it is of the game `G`.
    pub fn downcast<G: Game>(&self) -> Option<&G> {
        (&*self.game as &dyn Any).downcast_ref()
    }

    /// Whose turn it is.
    pub fn turn(&self) -> Turn {
        self.game.turn()
    }

    /// How many seats there are.
    pub fn seats(&self) -> usize {
        self.game.seats()
    }

    /// What a seat is called.
    pub fn seat_name(&self, seat: usize) -> Text {
        self.game.seat_name(seat)
    }

    /// The legal moves, as the seat in play knows them.
    pub fn moves(&self) -> Vec<MoveInfo> {
        self.game.moves()
    }

    /// The ids of the legal moves.
    pub fn move_ids(&self) -> Vec<String> {
        self.game.move_ids()
    }

    /// The label of a legal move.
    pub fn label(&self, id: &str) -> Option<Text> {
        self.game.label(id)
    }

    /// What `viewer` is told when a legal move is played from here.
    pub fn narrate(&self, id: &str, viewer: Viewer) -> Option<Narration> {
        self.game.narrate(id, viewer)
    }

    /// Plays a move, automated and chance moves included.
    ///
    /// # Errors
    /// If it is not legal.
    pub fn play(&mut self, id: &str) -> Result<(), Error> {
        self.play_choice(id).map(drop)
    }

    /// Each seat's score, once the game is over.
    pub fn scores(&self) -> Option<Vec<i64>> {
        (self.turn() == Turn::Over).then(|| (0..self.seats()).map(|seat| self.game.score(seat)).collect())
    }

    /// What `viewer` sees, with their legal moves bound to parts or made buttons.
    pub fn scene(&self, viewer: Viewer) -> Scene {
        let scene = self.view(viewer);
        if viewer.is_in_play(self.turn()) && !self.is_automatic() { self.bound(scene) } else { scene }
    }

    /// A scene with this position's legal moves bound to its parts, or made buttons.
    pub(crate) fn bound(&self, mut scene: Scene) -> Scene {
        let ids = self.move_ids();
        let button = |at: usize| Some(Button { id: ids[at].clone(), label: self.label(&ids[at])? });
        scene.buttons = scene.bind(&ids).into_iter().filter_map(button).collect();
        for route in scene.routes_mut().filter(|route| route.action.legal) {
            route.label = self.label(&route.action.id).unwrap_or_default();
        }
        scene
    }

    /// Whether the seat in play chooses at the same time as others; see [`Game::is_sealed`].
    pub fn is_sealed(&self) -> bool {
        self.game.is_sealed()
    }

    /// Whether the game advances by itself here: by chance, or by a lone automated move.
    pub fn is_automatic(&self) -> bool {
        if self.is_automatic.load(Relaxed) == UNASKED {
            self.is_automatic.store(self.game.is_automatic().into(), Relaxed);
        }
        self.is_automatic.load(Relaxed) == 1
    }

    /// The id of a random legal move, by weight on a chance turn.
    pub fn draw(&self, rng: &mut Rng) -> Option<String> {
        self.game.draw(rng)
    }

    /// A position that `viewer` cannot tell from this one, with their unknowns dealt afresh.
    #[must_use]
    pub fn redeal(&self, viewer: Viewer, rng: &mut Rng) -> Position {
        Position { past: self.past.clone(), ..self.game.redeal(viewer, rng) }
    }

    /// Every move of the tree from here down to `depth`, depth first. It ends after an error, which
    /// comes of rules that list no move, or of a line too long to follow.
    #[doc(hidden)]
    pub fn walk(&self, depth: u64) -> impl Iterator<Item = Result<TreeMove, Error>> {
        self.game.walk(depth)
    }

    /// The number of lines from here of each length from 1 to `depth`. It ends early after the
    /// first 0, or after an error as [`walk`](Position::walk) does.
    #[doc(hidden)]
    pub fn count_lines(&self, depth: u64) -> impl Iterator<Item = Result<u64, Error>> {
        self.game.count_lines(depth)
    }

    /// Plays a move, and returns what the rules said about it.
    pub(crate) fn play_choice(&mut self, id: &str) -> Result<Choice<()>, Error> {
        let choice = self.game.play(id).ok_or_else(|| self.refusal(id))?;
        self.is_automatic = UNASKED.into();
        self.past = self.past.take().and_then(|past| past.then(id));
        Ok(choice)
    }

    pub(crate) fn has_moves(&self) -> bool {
        self.game.has_moves()
    }

    pub(crate) fn view(&self, viewer: Viewer) -> Scene {
        let mut scene = self.game.view(viewer);
        if scene.has_seat_pieces() {
            scene.seat_names = (0..self.seats()).map(|seat| self.seat_name(seat)).collect();
        }
        scene
    }

    pub(crate) fn verdict(&self, seat: usize) -> Verdict {
        self.game.verdict(seat)
    }

    pub(crate) fn moves_counted(&self) -> Option<usize> {
        self.game.moves_counted()
    }

    pub(crate) fn ending(&self) -> Option<Text> {
        self.game.ending()
    }

    /// The one position that stands for this one and its mirror images.
    pub(crate) fn canonical(&self) -> Position {
        self.game.canonical()
    }

    /// A hash that holds within one run of a program.
    pub(crate) fn fingerprint(&self) -> u64 {
        self.game.fingerprint()
    }

    pub(super) fn refusal(&self, id: &str) -> Error {
        if self.turn() == Turn::Over {
            let id = quoted(id);
            let message = tr!("the game is over, so {id} cannot be played", id);
            return Error::new(ErrorKind::IllegalMove, message);
        }
        match self.move_ids() {
            ids if ids.is_empty() => no_move(),
            ids => self.refusal_or(id, &ids),
        }
    }

    /// The game's own reason for refusing `id`, or else a pointer to `candidates`.
    pub(super) fn refusal_or(&self, id: &str, candidates: &[String]) -> Error {
        const SHOWN: usize = 8;
        let message = self.game.why_not(id).unwrap_or_else(|| {
            let more = (candidates.len() > SHOWN).then(|| "...".to_owned());
            let moves = Text::list(candidates.iter().take(SHOWN).cloned().chain(more).map(Text::from));
            let id = quoted(id);
            tr!("{id} is not a legal move here; choose from {moves}", id; moves)
        });
        Error::new(ErrorKind::IllegalMove, message)
    }
}

impl Clone for Position {
    fn clone(&self) -> Position {
        Position { past: self.past.clone(), ..self.game.duplicate() }
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.game.equals(other)
    }
}

impl Eq for Position {}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.game.state().map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({})", self.game.state().unwrap_or_default())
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
    fn moves_counted(&self) -> Option<usize>;
    fn view(&self, viewer: Viewer) -> Scene;
    fn is_automatic(&self) -> bool;
    fn is_sealed(&self) -> bool;
    fn has_moves(&self) -> bool;
    fn walk(&self, depth: u64) -> Box<dyn Iterator<Item = Result<TreeMove, Error>>>;
    fn count_lines(&self, depth: u64) -> Box<dyn Iterator<Item = Result<u64, Error>>>;
    fn draw(&self, rng: &mut Rng) -> Option<String>;
    fn redeal(&self, viewer: Viewer, rng: &mut Rng) -> Position;
    fn canonical(&self) -> Position;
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
        find(self, id).map(|choice| narration(self, choice.mv, viewer))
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

    fn moves_counted(&self) -> Option<usize> {
        Game::moves_counted(self)
    }

    fn view(&self, viewer: Viewer) -> Scene {
        Game::view(self, viewer)
    }

    fn is_automatic(&self) -> bool {
        advances_by_itself::<G::Move, _>(Game::turn(self), || legal_moves(self))
    }

    fn is_sealed(&self) -> bool {
        matches!(Game::turn(self), Turn::Seat(_)) && Game::is_sealed(self)
    }

    fn has_moves(&self) -> bool {
        !legal_moves(self).is_empty()
    }

    fn walk(&self, depth: u64) -> Box<dyn Iterator<Item = Result<TreeMove, Error>>> {
        Box::new(Walk::new(self.clone(), depth))
    }

    fn count_lines(&self, depth: u64) -> Box<dyn Iterator<Item = Result<u64, Error>>> {
        Box::new(Counts::new(self.clone(), depth))
    }

    fn draw(&self, rng: &mut Rng) -> Option<String> {
        legal_moves(self).draw(rng).map(|choice| choice.mv.to_string())
    }

    fn redeal(&self, viewer: Viewer, rng: &mut Rng) -> Position {
        Position::new(Game::redeal(self, viewer, rng))
    }

    fn canonical(&self) -> Position {
        Position::new(Game::canonical(self))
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
