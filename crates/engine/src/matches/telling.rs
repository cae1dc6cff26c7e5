//! What a frontend shows of a match: the table, the steps, and the outcome.

use std::ops::Range;

use serde::Serialize;

use super::{Match, Next};
use crate::record::Reason;
use crate::scene::{Cue, Narration, Pace, Scene};
use crate::{Lang, Player, Position, Text, Turn, Verdict, Viewer, text};

/// One move of a match, as a viewer is told it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
}

impl Step {
    /// What happened, after the mover's name where that tells anything.
    pub fn summary(&self) -> Text {
        let what = &self.text;
        match &self.mover_name {
            Some(who) => text!("{who}: {what}", "{who}: {what}", "{who}：{what}"; who, what),
            None => what.clone(),
        }
    }
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
            scene.mark_changes(&self.position_at(before).view(viewer));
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
        let (reason, scores, verdicts): (_, _, Vec<Verdict>) = match (self.position.scores(), self.stop()) {
            (Some(scores), _) => {
                (Reason::Rules, scores, (0..self.players.len()).map(|seat| self.position.verdict(seat)).collect())
            }
            (None, Some(stop)) => {
                (stop.reason, stop.scores.clone(), stop.scores.iter().copied().map(Verdict::from_sign).collect())
            }
            (None, None) => return None,
        };
        let who = self.headline(&verdicts);
        let why = match reason {
            Reason::Rules | Reason::Unfinished => self.position.ending(),
            Reason::Resignation => Some(text!("By resignation.", "投了です。", "认输。")),
            Reason::Time => Some(text!("On time.", "時間切れです。", "超时。")),
            Reason::Forfeit => Some(text!("By forfeit.", "反則です。", "犯规。")),
            Reason::Agreement => Some(text!("By agreement.", "合意によります。", "双方议定。")),
        };
        let text = why.map_or_else(|| who.clone(), |why| text!("{who} {why}", "{who}{why}", "{who}{why}"; who, why));
        Some(Outcome { reason, scores, verdicts, text })
    }

    /// Who sits in a seat, in words: the name in the tag `name1`, `name2` and so on if there is
    /// one, or else "You", "Person" or the opponent's level.
    pub fn player_name(&self, seat: usize) -> Text {
        if let Some(name) = self.tags.get(&format!("name{}", seat + 1)) {
            return name.replace(char::is_control, " ").into();
        }
        match self.players.get(seat) {
            Some(Player::Computer(id)) => {
                let level = self.entry.opponent(id).map_or_else(|_| id.clone().into(), |info| info.name.clone());
                text!("Computer ({level})", "コンピューター（{level}）", "电脑（{level}）"; level)
            }
            _ if self.only_person().is_some() => text!("You", "あなた", "你"),
            _ => text!("Person", "人", "真人"),
        }
    }

    /// One line on what the match waits for, or how it ended.
    pub fn status(&self) -> Text {
        match self.next() {
            Next::Person(_) if self.only_person().is_some() => text!("Your move", "あなたの番です", "轮到你了"),
            Next::Person(seat) => {
                let who = self.position.seat_name(seat);
                text!("{who} to move", "{who}の番です", "轮到{who}"; who)
            }
            Next::Opponent(seat) => {
                let who = self.player_name(seat);
                text!("{who} is thinking", "{who}が考えています", "{who}正在思考"; who)
            }
            Next::ChooseSeat => text!("Choose your seat", "手番を選んでください", "请选择先后手"),
            Next::Automatic => self.last_step(self.viewer()).map(|step| step.summary()).unwrap_or_default(),
            Next::Over => self.outcome().map(|outcome| outcome.text).unwrap_or_default(),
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
        }
    }

    fn headline(&self, verdicts: &[Verdict]) -> Text {
        let winners: Vec<usize> = (0..verdicts.len()).filter(|&seat| verdicts[seat] == Verdict::Win).collect();
        let names = Text::list(winners.iter().map(|&seat| self.position.seat_name(seat)));
        match (self.only_person().map(|seat| verdicts[seat]), winners.len()) {
            (Some(Verdict::Win), _) => text!("You win!", "あなたの勝ち！", "你赢了！"),
            (Some(Verdict::Loss), _) => text!("You lose.", "あなたの負け。", "你输了。"),
            (_, 0) if verdicts.contains(&Verdict::Loss) => text!("The game is lost.", "負けです。", "输了。"),
            (_, 0) => text!("A draw.", "引き分け。", "平局。"),
            _ if verdicts.len() == 1 => text!("The game is won.", "勝ちです。", "赢了。"),
            (_, 1) => text!("{names} wins.", "{names}の勝ち。", "{names}获胜。"; names),
            _ => text!("{names} win.", "{names}の勝ち。", "{names}获胜。"; names),
        }
    }
}
