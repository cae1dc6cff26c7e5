//! All that leaves a room. Every part is made for one viewer.

use super::Host;
use crate::base::Lang;
use crate::matches::Next;
use crate::record::{GameResult, Player, Record};
use crate::rules::Turn;
use crate::session::room::{
    Hello, LegalMove, Phase, Refusal, RoomInfo, RoomSeat, Update, actor, scenes_between, viewer,
};
use crate::tr;

/// How far one socket has been told. Equal followers get equal updates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Follower {
    seat: Option<usize>,
    runs_rules: bool,
    wants_views: bool,
    ply: usize,
    takebacks: usize,
    version: u64,
    room_version: u64,
    has_record: bool,
}

impl Follower {
    /// The seat that it follows for.
    pub fn seat(&self) -> Option<usize> {
        self.seat
    }

    /// Makes sure that it gets an update, as the answer to something that it sent.
    pub fn expect_update(&mut self) {
        self.version = 0;
    }
}

impl Host {
    /// Starts to follow the room, for a seat or a spectator.
    pub fn follower(&self, seat: Option<usize>, hello: &Hello) -> Follower {
        Follower {
            seat,
            runs_rules: hello.rules.get(&self.plan.game) == Some(&self.entry().info().version),
            wants_views: hello.views,
            ply: hello.ply,
            takebacks: hello.takebacks.unwrap_or(self.takebacks.len()),
            version: 0,
            room_version: 0,
            has_record: false,
        }
    }

    /// What a follower has yet to hear.
    pub fn update_for(&self, follower: &mut Follower, now: u64) -> Option<Update> {
        if follower.version == self.version {
            return None;
        }
        let (game, seat) = (self.session.game(), follower.seat);
        let missed = self.takebacks.iter().skip(follower.takebacks).copied();
        let from = missed.chain([follower.ply, game.ply()]).min().unwrap_or(0);
        let mut update = self.bare_update(seat, from, now);
        update.room = (follower.room_version != self.room_version).then(|| self.info(seat));

        // Whoever has been told every id could work out the whole position anyway.
        if follower.runs_rules && !self.has_secrets[seat.unwrap_or(self.plan.seats)] {
            update.ids = (from..game.ply()).filter_map(|ply| game.id_at(ply)).map(str::to_owned).collect();
            if game.clock().is_some() {
                update.times = (from..game.ply()).map(|ply| game.move_ms(ply)).collect();
            }
        } else {
            update.steps = self.session.steps(from..game.ply(), actor(seat));
            update.moves = Some(self.legal_moves(seat));
            if follower.wants_views {
                update.scenes = scenes_between(game, from, viewer(seat));
                let mut view = self.session.room_view(actor(seat));
                if let Some(seat) = seat {
                    self.show_ahead(seat, &mut view);
                }
                update.view = Some(view);
            }
        }
        if update.result.is_some() && !follower.has_record {
            update.record = self.record().ok();
            follower.has_record = true;
        }
        follower.ply = game.ply();
        follower.takebacks = self.takebacks.len();
        follower.version = self.version;
        follower.room_version = self.room_version;
        Some(update)
    }

    /// The reply over HTTP, with the steps since the ply `from`, or else the last one.
    pub fn view(&self, seat: Option<usize>, from: Option<usize>, now: u64) -> Update {
        let game = self.session.game();
        let from = from.unwrap_or(game.ply().saturating_sub(1)).min(game.ply());
        Update {
            room: Some(self.info(seat)),
            steps: self.session.steps(from..game.ply(), actor(seat)),
            moves: Some(self.legal_moves(seat)),
            table: Some(game.position().view(viewer(seat)).to_text(Lang::En)),
            ..self.bare_update(seat, from, now)
        }
    }

    /// The record, with every secret.
    ///
    /// # Errors
    /// Until the game is over.
    pub fn record(&self) -> Result<Record, Refusal> {
        if self.phase() != Phase::Over {
            let why = tr!("the game is not over");
            return Err(Refusal::new(Refusal::CONFLICT, why));
        }
        let mut record = self.session.game().record();
        record.seed = self.plan.seed;
        Ok(record)
    }

    /// What the lobby says of the room, if it lists it.
    pub fn listing(&self) -> Option<RoomInfo> {
        let is_listed = self.plan.public && self.phase() != Phase::Over && self.is_attended();
        is_listed.then(|| self.info(None))
    }

    /// Changes whenever anything but the steps does.
    pub fn room_version(&self) -> u64 {
        self.room_version
    }

    fn bare_update(&self, seat: Option<usize>, from: usize, now: u64) -> Update {
        let game = self.session.game();
        let is_over = self.phase() == Phase::Over;
        let (clocks, runs_in) = self.session.clocks_at(now);
        let is_claimant = |absent: usize| seat.is_some_and(|seat| seat != absent && !game.has_left(seat));
        let claim = self.claim().filter(|&(absent, _)| is_claimant(absent));
        let outcome = is_over.then(|| game.outcome()).flatten();
        Update {
            room: None,
            from,
            steps: Vec::new(),
            ids: Vec::new(),
            times: Vec::new(),
            ply: game.ply(),
            turn: if is_over { Turn::Over } else { game.position().turn() },
            moves: None,
            clocks,
            runs_in,
            claim_in: claim.map(|(_, from)| from.saturating_sub(now)),
            result: outcome.map(|outcome| GameResult::new(outcome.reason, outcome.scores)),
            scenes: Vec::new(),
            view: None,
            table: None,
            record: None,
        }
    }

    fn legal_moves(&self, seat: Option<usize>) -> Vec<LegalMove> {
        let game = self.session.game();
        let ids = match seat {
            Some(seat) if self.session.has_started() && game.next() == Next::Person(seat) => game.position().move_ids(),
            Some(seat) => self.ahead_for(seat).map(|ahead| ahead.move_ids()).unwrap_or_default(),
            None => Vec::new(),
        };
        ids.into_iter().map(|id| LegalMove { id }).collect()
    }

    fn info(&self, you: Option<usize>) -> RoomInfo {
        let standing = self.session.standing();
        let half_points = self.half_points();
        let seat = |seat: usize| RoomSeat {
            player: standing.players[seat].clone(),
            name: standing.names[seat].clone(),
            open: standing.is_open(seat),
            connected: standing.players[seat] != Player::Human || self.attendees[seat].away_since.is_none(),
            score: f64::from(half_points[seat]) / 2.0,
            rematch: self.state.rematch.contains(&seat),
        };
        RoomInfo {
            id: self.id.clone(),
            game: self.plan.game.clone(),
            rules: self.plan.rules,
            options: self.plan.options.clone(),
            clock: self.plan.clock,
            public: self.plan.public,
            phase: self.phase(),
            you,
            seats: (0..self.plan.seats).map(seat).collect(),
            spectators: self.spectators,
            round: self.plan.round,
            next: self.state.next.clone(),
            takebacks: self.takebacks.len(),
            offer: standing.offer,
            remark: standing.remark,
            departures: standing.departures,
            stop: standing.stop,
        }
    }
}
