//! All that a screen draws, for one viewer.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Actor, Note, Offer, OfferKind, Session, Spin, Thinking};
use crate::base::Text;
use crate::matches::{Next, Outcome, Step};
use crate::record::{Player, TimeControl};
use crate::rules::{Options, Turn};
use crate::scene::Scene;
use crate::session::Hint;
use crate::tr;

/// The most steps that a view recounts.
pub(crate) const MOST_RECENT: usize = 16;

/// A game as one viewer may know it: none of the other seats' secrets, nor the seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// The game's id.
    pub game: String,
    /// Its options.
    pub options: Options,
    /// Each seat's time, in a timed game.
    pub clock: Option<TimeControl>,
    /// The moment that it shows, on the frontend's clock.
    pub now: u64,
    /// How many steps are in view, automated and chance ones included.
    pub ply: usize,
    /// Whether anyone has decided anything.
    pub has_begun: bool,
    /// Whose turn it is.
    pub turn: Turn,
    /// What the game waits for.
    pub waiting: Waiting,
    /// The seat that "you" means: the viewer's, or the only person's.
    pub you: Option<usize>,
    /// The table.
    pub scene: Scene,
    /// The ids of the moves that the viewer may play.
    pub moves: Vec<String>,
    /// The seats.
    pub seats: Vec<SeatView>,
    /// What the game waits for or how it ended, in a line.
    pub status: Text,
    /// The last move that a person chose and every step since, oldest first.
    pub recent: Vec<Step>,
    /// How the game ended.
    pub outcome: Option<Outcome>,
    /// The last thing that happened other than a step.
    pub remark: Option<Text>,
    /// Why the game stopped going on by itself, or a hint failed.
    pub fault: Option<Text>,
    /// How the game is kept and counted, where that is not as usual.
    pub notes: Vec<Note>,
    /// At a shared screen, the seat that it must be passed to before its secrets show.
    #[serde(default)]
    pub pass_to: Option<usize>,
    /// Whether a game that would go on by itself is held.
    pub paused: bool,
    /// The light that is running round a wheel.
    pub spin: Option<Spin>,
    /// The search under way.
    pub thinking: Option<Thinking>,
    /// The hint for this position.
    pub hint: Option<Hint>,
    /// The offer that waits for an answer.
    pub offer: Option<Offer>,
    /// What the viewer may do.
    pub can: Abilities,
}

/// What a game waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Waiting {
    /// A person's move.
    Person,
    /// The computer's move.
    Opponent,
    /// A chore, a draw, or a wheel that is still running.
    Automatic,
    /// The person's choice of seat.
    Seat,
    /// Nothing.
    Over,
}

/// One seat, in a [`View`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SeatView {
    /// What the seat is called.
    pub name: Text,
    /// Who sits there.
    pub player: Player,
    /// The same, in words.
    pub player_name: Text,
    /// Its time at the view's moment.
    pub clock_ms: Option<u64>,
    /// The moment from which its clock runs down, if it does; not before the view's.
    pub runs_from: Option<u64>,
    /// Whether it has left a game that goes on.
    pub has_left: bool,
}

impl SeatView {
    /// Its time at a later moment than the view's.
    pub fn clock_at(&self, now: u64) -> Option<u64> {
        let run = self.runs_from.map_or(0, |from| now.saturating_sub(from));
        Some(self.clock_ms?.saturating_sub(run))
    }
}

/// The commands that would be carried out. A list names the seats that the viewer may give one for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "each is named after its command")]
pub struct Abilities {
    pub play: bool,
    pub undo: bool,
    pub redo: bool,
    pub hint: bool,
    pub pause: bool,
    pub hand_over: bool,
    pub resign: Vec<usize>,
    pub offer_draw: Vec<usize>,
    pub offer_takeback: Vec<usize>,
    /// The seats that the standing offer waits for.
    pub answer_offer: Vec<usize>,
}

impl View {
    /// Whether the game goes on without a person.
    pub fn is_running(&self) -> bool {
        matches!(self.waiting, Waiting::Opponent | Waiting::Automatic)
    }
}

impl Session {
    /// What `actor` sees.
    pub fn view(&self, actor: Actor) -> View {
        let (game, viewer) = (&self.game, self.viewer(actor));
        let you = match actor {
            Actor::Screen => game.only_person(),
            Actor::Seat(seat) => Some(seat),
            Actor::Spectator => None,
        };
        let can = self.abilities(actor);
        let mut view = View {
            game: game.entry().info().id.to_owned(),
            options: game.options().clone(),
            clock: game.clock(),
            now: self.now,
            ply: self.ply_in_view(),
            has_begun: game.decisions() > 0 || game.can_undo() || game.can_redo(),
            turn: if game.next() == Next::Over { Turn::Over } else { game.position().turn() },
            waiting: match game.next() {
                Next::Person(_) => Waiting::Person,
                Next::Opponent(_) => Waiting::Opponent,
                Next::Automatic => Waiting::Automatic,
                Next::ChooseSeat => Waiting::Seat,
                Next::Over => Waiting::Over,
            },
            you,
            scene: game.scene(viewer),
            moves: if can.play { game.position().move_ids() } else { Vec::new() },
            seats: (0..game.players().len()).map(|seat| self.seat_view(seat)).collect(),
            status: game.status_for(you, viewer),
            recent: self.recent_steps(actor),
            outcome: game.outcome_for(you),
            remark: self.remark.clone(),
            fault: self.fault.clone(),
            notes: self.notes(),
            pass_to: self.awaited.filter(|_| actor == Actor::Screen && self.spin.is_none()),
            paused: self.paused && self.is_running(),
            spin: self.spin,
            thinking: self.question.as_ref().filter(|_| actor == Actor::Screen).map(|asked| asked.thinking.clone()),
            hint: self.hint.clone().filter(|_| actor == Actor::Screen),
            offer: self.offer.clone(),
            can,
        };
        if self.spin.is_some() {
            let before = game.position_at(view.ply);
            view.turn = before.turn();
            view.waiting = Waiting::Automatic;
            view.scene = Scene { prompt: None, ..before.view(viewer) };
            view.status = view.recent.last().map(Step::summary).unwrap_or_default();
            view.outcome = None;
        }
        if let Some(seat) = view.pass_to {
            view.status = tr!("Pass the screen to {who}"; who = &view.seats[seat].name);
            view.scene.prompt = None;
        }
        view.scene.face(you);
        view
    }

    /// The steps in view that start from the positions in `plies`, as `actor` is told them.
    pub fn steps(&self, plies: Range<usize>, actor: Actor) -> Vec<Step> {
        self.game.steps(plies.start..plies.end.min(self.ply_in_view()), self.viewer(actor))
    }

    fn ply_in_view(&self) -> usize {
        self.game.ply() - usize::from(self.spin.is_some())
    }

    fn recent_steps(&self, actor: Actor) -> Vec<Step> {
        let end = self.ply_in_view();
        let players = self.game.players();
        let is_watched = !players.contains(&Player::Human);
        let deciders = (0..players.len()).filter(|&seat| is_watched || players[seat] == Player::Human);
        let decided = deciders.filter_map(|seat| self.game.last_decision_of(seat)).max().unwrap_or(0);
        self.steps(decided.max(end.saturating_sub(MOST_RECENT))..end, actor)
    }

    fn seat_view(&self, seat: usize) -> SeatView {
        let runs_from = self.running_since.filter(|_| self.timed_seat() == Some(seat));
        SeatView {
            name: self.game.position().seat_name(seat),
            player: self.game.players()[seat].clone(),
            player_name: self.game.player_name(seat),
            clock_ms: self.time_left(seat),
            runs_from: runs_from.map(|since| since.max(self.now)),
            has_left: self.game.has_left(seat),
        }
    }

    fn abilities(&self, actor: Actor) -> Abilities {
        let is_screen = actor == Actor::Screen;
        let is_shown = self.spin.is_none();
        let seats_that = |may: &dyn Fn(usize) -> bool| {
            (0..self.game.players().len()).filter(|&seat| is_shown && self.controls(actor, seat) && may(seat)).collect()
        };
        Abilities {
            play: is_shown
                && self.awaited.is_none()
                && matches!(self.game.next(), Next::Person(seat) if self.controls(actor, seat)),
            undo: is_screen && self.game.can_undo(),
            redo: is_screen && self.game.can_redo(),
            hint: is_screen && self.seat_to_hint().is_some(),
            pause: is_screen && self.is_running(),
            hand_over: is_screen,
            resign: seats_that(&|_| self.why_not_resign().is_none()),
            offer_draw: seats_that(&|seat| self.why_not_offer(seat, OfferKind::Draw).is_none()),
            // At one screen there is undo.
            offer_takeback: seats_that(&|seat| !is_screen && self.why_not_offer(seat, OfferKind::Takeback).is_none()),
            answer_offer: seats_that(&|seat| self.offer.as_ref().is_some_and(|offer| !offer.agreed.contains(&seat))),
        }
    }
}
