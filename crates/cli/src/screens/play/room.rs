//! What a game in a room adds to the screen: who is there, and what can be asked of the server.

use teban_engine::session::room::{Action, Link, Phase, RoomInfo};
use teban_engine::session::{Command, OfferKind};
use teban_engine::{Text, tr};

use super::Play;
use super::keys::Answer;
use crate::screens::study::Board;
use crate::screens::{Choice, Flow};
use crate::store::context::Context;
use crate::store::failure::Failure;
use crate::store::load_game;
use crate::ui::wording;

impl Play {
    fn room_info(&self) -> Option<&RoomInfo> {
        self.room.as_ref()?.info.as_ref()
    }

    fn is_gathering(&self) -> bool {
        self.room_info().is_some_and(|room| room.phase == Phase::Waiting)
    }

    /// The keys that only a room has, or that mean something else there.
    pub(super) fn room_keys(&self) -> Vec<(char, Text)> {
        let Some(room) = &self.room else { return Vec::new() };
        let is_seated = self.view.you.is_some();
        let keys = [
            (room.can_claim, 'c', tr!("Claim the win")),
            (room.can_rematch, 'n', tr!("Rematch")),
            (self.is_over() && is_seated, 'v', tr!("Review")),
            (self.is_gathering() && is_seated, 's', tr!("Seat the computer")),
            (!self.view.can.offer_takeback.is_empty(), 'u', tr!("Takeback")),
        ];
        keys.into_iter().filter(|(applies, ..)| *applies).map(|(_, key, label)| (key, label)).collect()
    }

    /// Nothing, if the key is not one of those.
    pub(super) fn press_in_room(&mut self, key: char, context: &mut Context) -> Option<Flow> {
        self.room_keys().iter().find(|(known, _)| *known == key)?;
        match key {
            'c' => self.act(Action::Claim, context),
            'n' => self.act(Action::Rematch, context),
            'u' => self.send(Command::Offer { seat: self.view.you?, kind: OfferKind::Takeback }, context),
            's' => {
                let entry = self.sitting.entry()?;
                let answers = entry.opponents().map(|opponent| {
                    let action = Action::Computer { player: opponent.id.to_owned(), seat: None };
                    (wording::player(entry, &opponent.id.into()), Answer::Act(action))
                });
                self.question = Some(Choice::new(tr!("Who takes the seat?"), answers.collect()));
            }
            _ => {
                let path = self.sitting.remote()?.record()?.to_owned();
                match load_game(&context.catalog, &path) {
                    Ok(game) => {
                        return Some(Flow::Open(Box::new(
                            Board::new(context, game).reviewing().of_file(context, path, true),
                        )));
                    }
                    Err(cause) => self.refuse(Failure::in_file(&path, cause).text(), context),
                }
            }
        }
        Some(Flow::Stay)
    }

    pub(super) fn act(&mut self, action: Action, context: &mut Context) {
        if let Some(Err(refusal)) = self.sitting.remote().map(|remote| remote.act(action)) {
            self.refuse(refusal.message().clone(), context);
        }
    }

    /// What stands under the table while there is nothing newer to say.
    pub(super) fn room_remark(&self) -> Option<Text> {
        let room = self.room.as_ref()?;
        match room.link {
            Link::Live => wording::room_standing(room, &self.invitation),
            _ => room.notice.clone().filter(|_| self.is_over()),
        }
    }

    /// Who holds a seat, with their score in a series and whether they are away.
    pub(super) fn holder(&self, seat: usize) -> Text {
        let name = &self.view.seats[seat].player_name;
        match self.room_info().and_then(|room| Some((room, room.seats.get(seat)?))) {
            Some((room, held)) => wording::room_seat(room, held, name),
            None => name.clone(),
        }
    }

    /// How many are watching, if any are.
    pub(super) fn audience(&self) -> Option<Text> {
        let watchers = self.room_info().map(|room| room.spectators).filter(|&watchers| watchers > 0)?;
        Some(tr!("({watchers} watching)", watchers))
    }
}
