//! The table, with the players and the moves beside it and the state of play under it.

use teban_engine::session::Waiting;
use teban_engine::{Player, Step, Text, Verdict, tr};

use super::{Message, Play, pages};
use crate::store::context::Context;
use crate::ui::palette::{ACCENT, BAD, FAINT, GOOD, HINT, PAGE, PLAIN, STRONG, bold, paint, reversed};
use crate::ui::{Area, Canvas, Key, chrome, wording, wrap};

const NARROWEST_SIDE: usize = 22;

impl Play {
    pub(super) fn draw_all(&mut self, canvas: &mut Canvas, context: &Context) {
        let width = canvas.area().width;
        let spare = width.saturating_sub(self.table.width_wanted());
        let side = if spare < NARROWEST_SIDE { 0 } else { (width / 4).clamp(26, 44).min(spare) };
        let (name, detail) = (wording::game_name(self.sitting.entry(), &self.view), self.detail(canvas, side == 0));
        let (top, foot) = chrome::page(canvas, name.get(context.lang()), &detail, &self.keys()).split_bottom(2);
        let (table, side) = top.split_left(top.width - side);
        self.table.draw(canvas, table);
        if side.width > 0 {
            self.draw_side(canvas, side);
        }
        self.draw_foot(canvas, foot, side.width == 0);
        if let Some(question) = &mut self.question {
            question.draw(canvas);
        }
    }

    fn keys(&self) -> Vec<(Key, Text)> {
        let can = &self.view.can;
        let watching = self.view.seats.iter().all(|seat| seat.player != Player::Human);
        let extra = self.sitting.entry().and_then(crate::screens::extras::screen_of).map(|(extra, _)| extra.name());
        let keys = [
            (!can.answer_offer.is_empty(), 'd', tr!("Answer the offer")),
            (self.is_over(), 'n', tr!("Play again")),
            (self.is_over(), 'v', tr!("Review")),
            (true, '?', tr!("Rules")),
            (watching && !self.is_over(), 'p', if self.view.paused { tr!("Go on") } else { tr!("Pause") }),
            (watching && !self.is_over(), '+', tr!("Faster")),
            (!watching && !self.is_over(), 'h', tr!("Hint")),
            (true, 'u', tr!("Undo")),
            (can.redo, 'r', tr!("Redo")),
            (true, 'o', tr!("More")),
            (extra.is_some(), 't', extra.unwrap_or_default()),
            (self.table.has_stacks(), 'i', tr!("Piles")),
            (true, 'm', pages::moves_title()),
        ];
        let applies = |key: char| self.room.is_none() || ['d', '?', 'o', 'i', 'm'].contains(&key);
        let shown = keys.into_iter().filter(|(is_shown, key, _)| *is_shown && applies(*key));
        let shown = self.room_keys().into_iter().chain(shown.map(|(_, key, label)| (key, label)));
        let shown = shown.map(|(key, label)| (Key::Char(key), label));
        shown.chain([(Key::Esc, tr!("Menu")), (Key::Char('q'), tr!("Quit"))]).collect()
    }

    /// The state of play, and under it a message, or else what just happened.
    fn draw_foot(&self, canvas: &mut Canvas, area: Area, lacks_side: bool) {
        let lang = canvas.look.lang;
        let (first, second) = (area.row(0), area.row(1).inset(1, 0));
        if let Some(outcome) = &self.view.outcome {
            let verdict = self.view.you.map(|seat| outcome.verdicts[seat]);
            let colour = match verdict {
                Some(Verdict::Win) => 114,
                Some(Verdict::Loss) => 210,
                _ => 221,
            };
            let lines = wrap(outcome.text.get(lang), area.width - 2);
            canvas.fill(area.split_top(lines.len()).0, reversed(bold(paint(colour, 16))));
            for (y, line) in lines.iter().enumerate() {
                canvas.centred(area.row(y), line, PLAIN);
            }
            if lines.len() > 1 {
                return;
            }
        } else {
            let (status, aside) = self.status();
            let end =
                canvas.line(first.inset(1, 0), status.get(lang), if self.view.is_running() { STRONG } else { GOOD });
            canvas.line(first.split_left(end + 2).1, aside.get(lang), FAINT);
        }
        let standing = self.room_remark().map(Message::Remark);
        let message =
            self.message.as_ref().filter(|message| standing.is_none() || matches!(message, Message::Refusal(_)));
        let message = message.or(standing.as_ref());
        let (words, style) = match (&self.typed, message) {
            (Some(typed), _) => (canvas.words(&tr!("Move: {typed}_", typed)), ACCENT),
            (_, Some(Message::Refusal(why))) => (format!("! {}", why.get(lang)), BAD),
            (_, Some(Message::Remark(remark))) => (canvas.words(remark), HINT),
            _ => {
                let told = self.steps.iter().rev().skip(usize::from(self.view.waiting == Waiting::Automatic));
                let recent: Vec<String> =
                    told.take(if lacks_side { 3 } else { 1 }).map(|step| canvas.words(&step.summary())).collect();
                (recent.join("  ←  "), if lacks_side { FAINT } else { PLAIN })
            }
        };
        // A long message borrows the rows above it.
        let rows = if message.is_some() { wrap(&words, second.width).len().min(4) } else { 1 };
        if rows > 1 {
            let place = Area::new(area.x, area.bottom() - rows, area.width, rows);
            canvas.fill(place, PAGE);
            canvas.paragraph(place.inset(1, 0), &words, style);
        } else {
            canvas.line(second, &words, style);
        }
    }

    /// What the game waits for, and a word more.
    fn status(&self) -> (Text, Text) {
        let view = &self.view;
        let spinner = ['|', '/', '-', '\\'][(self.sitting.now() / 120 % 4) as usize];
        let working = |progress: &Text| Text::build(|lang| format!("{spinner} {}", progress.get(lang)));
        match (view.waiting, &view.thinking) {
            _ if view.paused => (tr!("Paused"), tr!("Press p to go on")),
            _ if self.room.as_ref().is_some_and(|room| room.notice.is_some()) => (view.status.clone(), Text::default()),
            (Waiting::Automatic, _) if view.ply > 0 => {
                (view.recent.last().map(Step::summary).unwrap_or_default(), tr!("Space skips"))
            }
            (_, Some(thinking)) if thinking.for_hint => (tr!("Looking for a hint"), working(&thinking.progress)),
            (_, Some(thinking)) => (view.status.clone(), working(&thinking.progress)),
            _ if !view.can.play && view.waiting != Waiting::Seat => (view.status.clone(), Text::default()),
            _ => (view.status.clone(), self.table.instructions()),
        }
    }
}
