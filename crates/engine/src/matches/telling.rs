//! What a frontend shows of a match: the table, the steps, and the outcome.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Match, Next};
use crate::base::{Lang, Text};
use crate::record::{Player, Reason, name_tag};
use crate::rules::{Position, Turn, Verdict, Viewer};
use crate::scene::{Cue, Narration, Pace, Scene};
use crate::tr;

/// One move of a match, as a viewer is told it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// Its number, from 1; also the ply that it leads to.
    pub number: usize,
    /// Who made it.
    pub mover: Turn,
    /// What the mover's seat was called then; nothing for chance.
    pub mover_name: Option<Text>,
    /// Its id, unless that is kept from the viewer.
    pub id: Option<String>,
    /// Whether it involved no decision.
    pub automated: bool,
    /// What happened.
    pub text: Text,
    /// Its sound and animation.
    pub cue: Cue,
    /// How long it stays before the game goes on by itself.
    pub pace: Pace,
    /// Its number as players count, from 1; none for a step that involved no decision, or
    /// that lays no stone in gomoku.
    pub move_number: Option<usize>,
    /// The milliseconds that it took, if they were measured.
    pub ms: Option<u32>,
}

impl Step {
    /// What happened, after the mover's name where that tells anything.
    pub fn summary(&self) -> Text {
        let what = &self.text;
        match &self.mover_name {
            Some(who) => tr!("{who}: {what}"; who, what),
            None => what.clone(),
        }
    }
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// Why it ended.
    pub reason: Reason,
    /// Each seat's score.
    pub scores: Vec<i64>,
    /// How it went for each seat.
    pub verdicts: Vec<Verdict>,
    /// Who won, and why, in words.
    pub text: Text,
}

impl Match {
    /// What `viewer` sees, with the last move marked.
    pub fn scene(&self, viewer: Viewer) -> Scene {
        let waits = matches!(self.next(), Next::Person(_) | Next::Opponent(_));
        let mut scene =
            if waits { self.position.scene(viewer) } else { Scene { prompt: None, ..self.position.view(viewer) } };
        if let Some(before) = self.ply.checked_sub(1) {
            scene.mark_changes(&self.position_at(before).view(viewer), self.id_at(before).unwrap_or_default());
        }
        scene
    }

    /// The steps of the line that start from the positions in `plies`; `0..ply()` is the game so far.
    pub fn steps(&self, plies: Range<usize>, viewer: Viewer) -> Vec<Step> {
        let mut position = self.position_at(plies.start);
        let tell = |ply: usize| {
            let step = self.step(&position, ply + 1, viewer);
            self.replay(&mut position, self.line[ply]);
            step
        };
        (plies.start..plies.end.min(self.line.len())).map(tell).collect()
    }

    /// The step that led here.
    pub fn last_step(&self, viewer: Viewer) -> Option<Step> {
        self.steps(self.ply.checked_sub(1)?..self.ply, viewer).pop()
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome_for(self.only_person())
    }

    /// The outcome, in words for the person in the seat `you`.
    pub(crate) fn outcome_for(&self, you: Option<usize>) -> Option<Outcome> {
        let (reason, scores, verdicts) = match (self.standings(self.here(), &self.position), self.stop()) {
            (Some((scores, verdicts)), _) => (Reason::Rules, scores, verdicts),
            (None, Some(stop)) => {
                (stop.reason, stop.scores.clone(), stop.scores.iter().copied().map(Verdict::from_sign).collect())
            }
            (None, None) => return None,
        };
        let who = self.headline(&verdicts, you);
        let why = match reason {
            Reason::Rules | Reason::Unfinished => self.position.ending(),
            Reason::Resignation => Some(tr!("By resignation.")),
            Reason::Time => Some(tr!("On time.")),
            Reason::Forfeit => Some(tr!("By forfeit.")),
            Reason::Agreement => Some(tr!("By agreement.")),
        };
        let text = why.map_or_else(|| who.clone(), |why| tr!("{who} {why}"; who, why));
        Some(Outcome { reason, scores, verdicts, text })
    }

    /// Who sits in a seat, in words: the name in the tag `name1`, `name2` and so on if there is
    /// one, or else "You", "Person" or the opponent's level.
    pub fn player_name(&self, seat: usize) -> Text {
        if let Some(name) = self.tags.get(&name_tag(seat)) {
            return name.replace(char::is_control, " ").into();
        }
        match self.players.get(seat) {
            _ if self.has_left(seat) => tr!("Computer (standing in)"),
            Some(Player::Computer(id)) => {
                let level = self.entry.opponent(id).map_or_else(|_| id.clone().into(), |info| info.name.clone());
                tr!("Computer ({level})"; level)
            }
            _ if self.only_person().is_some() => tr!("You"),
            _ => tr!("Person"),
        }
    }

    /// One line on what the match waits for, or how it ended.
    pub fn status(&self) -> Text {
        self.status_for(self.only_person(), self.viewer())
    }

    /// The status, in words for the person in the seat `you`.
    pub(crate) fn status_for(&self, you: Option<usize>, viewer: Viewer) -> Text {
        match self.next() {
            Next::Person(seat) if you == Some(seat) => tr!("Your move"),
            Next::Person(seat) => {
                let who = self.position.seat_name(seat);
                tr!("{who} to move"; who)
            }
            Next::Opponent(seat) => {
                let who = self.player_name(seat);
                tr!("{who} is thinking"; who)
            }
            Next::ChooseSeat => tr!("Choose your seat"),
            Next::Automatic => self.last_step(viewer).map(|step| step.summary()).unwrap_or_default(),
            Next::Over => self.outcome_for(you).map(|outcome| outcome.text).unwrap_or_default(),
        }
    }

    /// The game so far as a spectator is told it: a line for each step with the number of moves
    /// there were, the table, and the outcome. Snapshots of this catch changes to the rules.
    pub fn transcript(&self, lang: Lang) -> String {
        let players: Vec<String> = self.players.iter().map(Player::to_string).collect();
        let heading = format!("{} {}", self.entry.info().id, self.options);
        let mut transcript = format!("{}\n{}\n\n", heading.trim_end(), players.join(", "));
        let mut position = self.position_at(0);
        for step in self.steps(0..self.ply, Viewer::Spectator) {
            let how = match (step.mover, step.automated) {
                (Turn::Chance, _) => "luck",
                (_, true) => "auto",
                _ => "pick",
            };
            let (number, id, choices) = (step.number, step.id.as_deref().unwrap_or("?"), position.move_ids().len());
            transcript += &format!("{number:>3} {how} {choices:>3}  {id:<10} {}\n", step.summary().get(lang));
            self.replay(&mut position, self.line[number - 1]);
        }
        format!("{transcript}\n{}{}\n", self.scene(self.viewer()).to_text(lang), self.status().get(lang))
    }

    /// The step that leads from `before` to `ply`.
    pub(super) fn step(&self, before: &Position, ply: usize, viewer: Viewer) -> Step {
        let node = self.history.node(self.node_at(ply));
        let told = before.narrate(&node.id, viewer).unwrap_or_else(|| Narration::new(node.id.to_string()));
        let mover_name = match node.mover {
            Turn::Seat(seat) if self.players.len() > 1 => Some(before.seat_name(seat)),
            _ => None,
        };
        Step {
            number: ply,
            mover: node.mover,
            mover_name,
            id: (!told.secret).then(|| node.id.to_string()),
            automated: node.automated,
            text: told.text,
            cue: told.cue,
            pace: told.pace,
            move_number: self.move_number(before, node),
            ms: (!node.automated && (self.clock.is_some() || node.ms > 0)).then_some(node.ms),
        }
    }

    fn headline(&self, verdicts: &[Verdict], you: Option<usize>) -> Text {
        let winners: Vec<usize> = (0..verdicts.len()).filter(|&seat| verdicts[seat] == Verdict::Win).collect();
        let names = Text::list(winners.iter().map(|&seat| self.position.seat_name(seat)));
        match (you.map(|seat| verdicts[seat]), winners.len()) {
            (Some(Verdict::Win), _) => tr!("You win!"),
            (Some(Verdict::Loss), _) => tr!("You lose."),
            (_, 0) if verdicts.contains(&Verdict::Loss) => tr!("The game is lost."),
            (_, 0) => tr!("A draw."),
            _ if verdicts.len() == 1 => tr!("The game is won."),
            (_, 1) => tr!("{names} wins."; names),
            _ => tr!("{names} win."; names),
        }
    }
}
