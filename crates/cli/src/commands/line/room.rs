//! Line mode in a room, where others move in their own time.

use std::io::{self, IsTerminal};

use teban_engine::session::room::{Action, Link, Phase};
use teban_engine::session::{Command, OfferKind, View, Waiting};
use teban_engine::{Text, fold_typed, tr};

use super::input::Heard;
use super::{After, Dialogue};
use crate::sitting::Sitting;
use crate::sitting::room::Remote;
use crate::store::context::program_name;
use crate::store::failure::Failure;
use crate::ui::wording;

impl Dialogue {
    /// Plays until the game or the input ends. Lines from a pipe wait for the person's turn, so that
    /// a script can give all its moves at once.
    pub(super) fn play_in_room(&mut self, remote: &mut Remote) -> Result<(), Failure> {
        let is_piped = !io::stdin().is_terminal();
        let mut waiting = Heard::Nothing;
        let mut after = After::Show;
        let mut standing = None;
        while after != After::Leave {
            let has_news = self.tell(remote.tick())?;
            let (view, room) = (remote.view(), remote.room());
            if let (Link::Closed, Some(why)) = (room.link, &room.notice) {
                return Err(why.clone().into());
            }
            if has_news {
                after = After::Show;
            }
            let now = (view.status.clone(), wording::room_standing(&room, &remote.address().to_string()));
            let is_news = after != After::Wait || standing.as_ref() != Some(&now);
            if is_news && (remote.is_settled() || room.link != Link::Live) {
                if after == After::Show {
                    self.show(&view)?;
                }
                self.say(&now.1.clone().unwrap_or_default())?;
                self.prompt(&view)?;
                standing = Some(now);
                after = After::Wait;
            }
            if after == After::Wait && view.waiting == Waiting::Over && (is_piped || view.you.is_none()) {
                break;
            }
            let has_begun = room.info.is_some_and(|room| room.phase != Phase::Waiting);
            let is_due = match &waiting {
                Heard::Line(line) => !is_piped || view.can.play || has_begun && is_urgent(line, &view),
                _ => !is_piped || view.can.play,
            };
            match std::mem::replace(&mut waiting, Heard::Nothing) {
                Heard::Nothing => waiting = self.lines.next(remote.wake_in())?,
                Heard::Line(line) if is_due && (after == After::Wait || !is_piped) => {
                    after = self.take_room_line(&line, remote, &view)?
                }
                Heard::End if is_due => break,
                later => {
                    waiting = later;
                    std::thread::sleep(remote.wake_in().unwrap_or_default());
                }
            }
        }
        self.leave_room(remote)
    }

    fn take_room_line(&mut self, line: &str, remote: &mut Remote, view: &View) -> Result<After, Failure> {
        let typed = fold_typed(line);
        let done = match (typed.split_once(' ').unwrap_or((&typed, "")), view.you) {
            _ if view.moves.contains(&typed) => return self.take(line, remote, view),
            // A script's input may end with this line, and the result is still wanted.
            (("resign", ""), Some(seat)) if view.can.resign.contains(&seat) => {
                let after = self.take(line, remote, view)?;
                remote.await_departure(seat);
                return Ok(after);
            }
            (("rematch", ""), _) => remote.act(Action::Rematch),
            (("claim", ""), _) => remote.act(Action::Claim),
            (("computer", player), _) if !view.can.play => {
                remote.act(Action::Computer { player: player.into(), seat: None })
            }
            (("takeback" | "undo", ""), Some(seat)) => {
                remote.command(Command::Offer { seat, kind: OfferKind::Takeback })
            }
            _ => return self.take(line, remote, view),
        };
        if let Err(refusal) = done {
            self.say(refusal.message())?;
        }
        Ok(After::Wait)
    }

    fn leave_room(&self, remote: &mut Remote) -> Result<(), Failure> {
        let (program, invitation) = (program_name(), remote.address().to_string());
        let how = tr!("To go back: {program} join {invitation}", program, invitation);
        if !remote.settle() {
            let cause = tr!("the server has not answered the last move. {how}"; how);
            return Err(cause.into());
        }
        self.say(&match remote.record() {
            Some(path) => wording::record_is_in(path),
            None if remote.view().waiting == Waiting::Over => Text::default(),
            None => how,
        })
    }
}

/// Whether a line cannot wait for the person's turn.
fn is_urgent(line: &str, view: &View) -> bool {
    match fold_typed(line).as_str() {
        "accept" | "decline" => !view.can.answer_offer.is_empty(),
        "quit" | "exit" | "q" | "resign" | "claim" | "takeback" => true,
        _ => false,
    }
}
