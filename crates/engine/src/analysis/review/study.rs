//! A game on the analysis board.

use super::{Remark, Review, words};
use crate::base::{Error, ErrorKind, Text};
use crate::matches::{Match, Next, Request, Ticket};
use crate::opponents::Worth;
use crate::rules::{Turn, Viewer};
use crate::scene::Scene;
use crate::tr;

/// A game being studied. Any move may be tried for any seat, and becomes a variation: the main line
/// changes only by [`promote`](Study::promote) and [`delete`](Study::delete).
///
/// ```
/// use teban_engine::Catalog;
/// use teban_engine::formats::Reader;
/// use teban_engine::review::Study;
///
/// let mut study = Study::new(Reader::new(&Catalog::builtin()).read(b"h8 h9 i8")?.game);
/// study.seek(1);
/// study.play("i9")?;
/// let record = study.game().record();
/// assert_eq!((record.moves.len(), record.variations.len()), (3, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Study {
    pub(super) game: Match,
    review: Option<Review>,
    /// The person's seat, and the opponent who answers for the others.
    pub(super) sparring: Option<(usize, String)>,
    /// Whether play is going on here, and the person has not just walked to this position.
    pub(super) live: bool,
    pub(super) changed: bool,
}

impl Study {
    /// Starts to study a game, at its current position.
    pub fn new(mut game: Match) -> Study {
        game.keep_main_line();
        Study { review: Review::kept_in(&game), game, sparring: None, live: false, changed: false }
    }

    /// The game, with all that has been added to it.
    pub fn game(&self) -> &Match {
        &self.game
    }

    /// Ends the study, and gives the game back.
    pub fn into_game(self) -> Match {
        self.game
    }

    /// Whether it has changed since it was opened or [saved](Study::mark_saved).
    pub fn is_changed(&self) -> bool {
        self.changed
    }

    /// Notes that the game has been saved.
    pub fn mark_saved(&mut self) {
        self.changed = false;
    }

    /// The table as the seat in play sees it, so that its moves can be tried.
    pub fn scene(&self) -> Scene {
        self.game.scene(self.viewer())
    }

    /// One line on the position: whose move it is, or how the game ended.
    pub fn status(&self) -> Text {
        match (self.game.next(), self.game.position().turn()) {
            (Next::Over | Next::Automatic, _) | (_, Turn::Chance | Turn::Over) => self.game.status(),
            (_, Turn::Seat(seat)) => tr!("{who} to move"; who = self.game.position().seat_name(seat)),
        }
    }

    /// Goes to the position after `ply` moves of the line being followed, or to its end.
    pub fn seek(&mut self, ply: usize) {
        self.live = false;
        self.game.seek(ply);
    }

    /// Goes to the position after `ply` moves of the main line, or to its end.
    pub fn seek_main(&mut self, ply: usize) {
        self.game.follow_main_line();
        self.seek(ply);
    }

    /// Leaves any variation, for the position that it started from.
    pub fn leave_variation(&mut self) {
        self.seek_main(self.game.ply().min(self.shared()));
    }

    /// Goes into the line that plays `id` after `ply` moves of this one.
    ///
    /// # Errors
    /// If that move is not legal there.
    pub fn enter(&mut self, ply: usize, id: &str) -> Result<(), Error> {
        self.game.position_at(ply).play(id)?;
        self.seek(ply);
        self.make(id)
    }

    /// Goes to the next or the previous of the moves tried in place of the last one, or else of the
    /// coming one. Returns whether there was another.
    pub fn switch(&mut self, forwards: bool) -> bool {
        let ply = self.game.ply();
        ply.checked_sub(1).into_iter().chain([ply]).any(|ply| {
            let tried: Vec<&str> = self.game.continuations_at(ply).collect();
            let next = match tried.iter().position(|&id| Some(id) == self.game.id_at(ply)) {
                Some(at) if tried.len() > 1 => {
                    tried.get((at + if forwards { 1 } else { tried.len() - 1 }) % tried.len())
                }
                // After a resignation no move is the main one, and the way back is to stop here.
                Some(_) => None,
                None => tried.first(),
            };
            next.map(|id| id.to_string()).is_some_and(|id| self.enter(ply, &id).is_ok())
        })
    }

    /// Plays the move that was chosen or typed for the seat in play, and the automated steps after it.
    ///
    /// # Errors
    /// If it is not legal.
    pub fn play(&mut self, input: &str) -> Result<(), Error> {
        self.make(&self.game.position().interpret(input)?)?;
        self.live = true;
        self.advance()
    }

    /// Makes the line being followed the main line. Returns whether it was not already.
    pub fn promote(&mut self) -> bool {
        let was_variation = self.game.variation_start().is_some();
        if was_variation {
            self.game.promote();
            (self.review, self.changed) = (None, true);
        }
        was_variation
    }

    /// Deletes the last move played and all that follows it. Returns whether there was one.
    pub fn delete(&mut self) -> bool {
        let on_main_line = self.game.ply() <= self.shared();
        let deleted = self.game.delete();
        self.review.take_if(|_| deleted && on_main_line);
        (self.changed, self.live) = (self.changed || deleted, false);
        deleted
    }

    /// Sets the remark on the current position; an empty one removes it.
    pub fn set_comment(&mut self, text: &str) {
        self.changed |= self.game.comment().unwrap_or_default() != text.trim();
        self.game.set_comment(text);
    }

    /// Plays on from here: the person takes the seat in play, and `opponent` answers for the others.
    ///
    /// # Errors
    /// If there is no such opponent, or the rules have ended the game here.
    pub fn play_on(&mut self, opponent: &str) -> Result<(), Error> {
        self.game.entry().opponent(opponent)?;
        self.advance()?;
        let Turn::Seat(seat) = self.game.position().turn() else {
            let message = tr!("the game is over here; go back a move to play on");
            return Err(Error::new(ErrorKind::IllegalMove, message));
        };
        self.sparring = Some((seat, opponent.to_owned()));
        Ok(())
    }

    /// Goes back to before the move with this number on the main line, to [play on](Study::play_on).
    ///
    /// # Errors
    /// If there is no such opponent.
    pub fn retry(&mut self, step: usize, opponent: &str) -> Result<(), Error> {
        self.game.entry().opponent(opponent)?;
        self.seek_main(step.saturating_sub(1));
        self.play_on(opponent)
    }

    /// The move that "try again" means here: the mistake just made or about to be, or else the move
    /// that lost the game.
    pub fn step_to_retry(&self) -> Option<usize> {
        let (review, ply) = (self.review.as_ref()?, self.game.ply().min(self.shared()));
        let mut near = [ply, ply + 1].into_iter().filter_map(|step| review.remark(step));
        near.find(|remark| remark.kind.is_mistake()).map(|remark| remark.step).or(review.losing_step)
    }

    /// Stops playing on: from now the person moves for every seat.
    pub fn stop_playing(&mut self) {
        self.sparring = None;
    }

    /// The id of the opponent being played against.
    pub fn opponent(&self) -> Option<&str> {
        self.sparring.as_ref().map(|(_, opponent)| opponent.as_str())
    }

    /// Whether the opponent is to move now. Give its move to [`answer`](Study::answer).
    pub fn awaits_answer(&self) -> bool {
        let theirs = |seat| self.sparring.as_ref().is_some_and(|(own, _)| *own != seat);
        self.live && matches!(self.game.position().turn(), Turn::Seat(seat) if theirs(seat))
    }

    /// The question for an opponent about this position, if a seat has a choice to make in it.
    pub fn request(&self, opponent: &str) -> Option<Request> {
        match self.game.position().turn() {
            Turn::Seat(seat) if !self.game.position().is_automatic() => {
                Some(self.game.request_for(seat, opponent.to_owned()))
            }
            _ => None,
        }
    }

    /// Plays the opponent's move, chosen when the game's [ticket](Match::ticket) was `ticket`.
    /// Returns whether it was in time; a late one is dropped.
    ///
    /// # Errors
    /// If it is not legal.
    pub fn answer(&mut self, ticket: Ticket, id: &str) -> Result<bool, Error> {
        let in_time = ticket == self.game.ticket() && self.awaits_answer();
        if in_time {
            self.make(id)?;
            self.advance()?;
        }
        Ok(in_time)
    }

    /// The review of the main line, if it has one.
    pub fn review(&self) -> Option<&Review> {
        self.review.as_ref()
    }

    /// Shows a review of the main line. It is dropped when that line is cut or replaced.
    pub fn set_review(&mut self, review: Review) {
        self.review = Some(review);
    }

    /// Shows a review, and keeps it with the game.
    pub(crate) fn keep_review(&mut self, review: Review) {
        review.keep_in(&mut self.game);
        self.set_review(review);
    }

    /// What the review says of the move that led here.
    pub fn remark(&self) -> Option<&Remark> {
        self.review_here()?.remark(self.game.ply())
    }

    /// How the review says the game stands here for its seat, in a few words.
    pub fn standing(&self) -> Option<Text> {
        let review = self.review_here()?;
        let worth = review.standing(self.game.ply())?.worth;
        Some(words::describe_in(&self.game, worth, review.range != (-1.0, 1.0)))
    }

    /// A line that an opponent gave for this position in words: its worth, and its moves' labels.
    pub fn describe_line(&self, moves: &[String], worth: Worth) -> (Text, Vec<Text>) {
        let labels = words::labels(self.game.position().clone(), moves.iter().map(String::as_str));
        (words::describe_in(&self.game, worth, worth.score.abs() > 1.0), labels)
    }

    /// A worth in a word or two, as this game tells it.
    pub(crate) fn describe_worth(&self, worth: Worth, in_points: bool) -> Text {
        words::describe_in(&self.game, worth, in_points)
    }

    /// Goes to the next or the previous remark of the review, round the ends. Returns whether it has any.
    pub fn seek_remark(&mut self, forwards: bool) -> bool {
        let (remarks, ply) = (self.review.as_ref().map_or(&[][..], |review| &review.remarks), self.game.ply());
        let found = if forwards {
            remarks.iter().find(|remark| remark.step > ply).or(remarks.first())
        } else {
            remarks.iter().rfind(|remark| remark.step < ply).or(remarks.last())
        };
        found.map(|remark| remark.step).map(|step| self.seek_main(step)).is_some()
    }

    /// Adds the review's better line for the move that led here as a variation, and goes to its
    /// first move. Returns whether there was one.
    pub fn show_better(&mut self) -> bool {
        let Some(Remark { step, better, .. }) = self.remark().filter(|remark| !remark.better.is_empty()).cloned()
        else {
            return false;
        };
        self.seek(step - 1);
        // The line stops early where it leaves out a chance move.
        let _ = better.iter().try_for_each(|id| self.make(id));
        self.seek(step);
        true
    }

    pub(crate) fn make(&mut self, id: &str) -> Result<(), Error> {
        let known = self.game.continuations_at(self.game.ply()).any(|tried| tried == id);
        self.game.make(id)?;
        self.changed |= !known;
        Ok(())
    }

    fn advance(&mut self) -> Result<(), Error> {
        while self.game.next() == Next::Automatic {
            self.changed |= self.game.continuations_at(self.game.ply()).next().is_none();
            self.game.advance()?;
        }
        Ok(())
    }

    pub(super) fn viewer(&self) -> Viewer {
        match (&self.sparring, self.game.position().turn()) {
            (Some((own, _)), _) if self.awaits_answer() => Viewer::Seat(*own),
            (_, Turn::Seat(seat)) => Viewer::Seat(seat),
            _ => self.game.viewer(),
        }
    }

    /// How many moves the line being followed has in common with the main line.
    pub(super) fn shared(&self) -> usize {
        self.game.variation_start().unwrap_or(self.game.line().len())
    }

    fn review_here(&self) -> Option<&Review> {
        self.review.as_ref().filter(|review| self.game.ply() <= self.shared().min(review.plies))
    }
}
