//! The table, with the players and the moves beside it and the state of play under it.

use ratatui::style::Style;
use teban_engine::{Next, Player, Text, Turn, Verdict, text};

use super::{Message, Play, pages};
use crate::context::Context;
use crate::ui::palette::{ACCENT, BAD, FAINT, GOOD, HINT, PAGE, PLAIN, STRONG, bold, paint, reversed};
use crate::ui::{Area, Canvas, Key, Target, chrome, wrap};
use crate::wording;

const NARROWEST_SIDE: usize = 22;

impl Play {
    pub(super) fn draw_all(&mut self, canvas: &mut Canvas, context: &Context) {
        let game = self.session.game();
        let mut detail = canvas.words(&wording::variant(game));
        if game.is_assisted() {
            detail = format!("{detail} {}", canvas.words(&text!("(assisted)", "（補助あり）", "（有辅助）")));
        }
        if self.session.is_unsaved() {
            detail = format!("{} {detail}", canvas.words(&text!("[not saved]", "［未保存］", "［未保存］")));
        }
        let body = chrome::page(canvas, game.entry().info().name.get(context.lang()), detail.trim(), &self.keys());
        let (top, foot) = body.split_bottom(2);
        let spare = top.width.saturating_sub(self.table.width_wanted());
        let side = if spare < NARROWEST_SIDE { 0 } else { (top.width / 4).clamp(26, 44).min(spare) };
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

    fn is_over(&self) -> bool {
        self.next() == Next::Over && self.spin.is_none()
    }

    fn keys(&self) -> Vec<(Key, Text)> {
        let game = self.session.game();
        let watching = !game.players().contains(&Player::Human);
        let extra = crate::extras::screen_of(game.entry()).map(|(extra, _)| extra.name());
        let keys = [
            (self.is_over(), 'n', text!("Play again", "もう一度", "再来一局")),
            (self.is_over(), 'v', text!("Review", "検討", "复盘")),
            (true, '?', text!("Rules", "ルール", "规则")),
            (
                watching && !self.is_over(),
                'p',
                if self.held { text!("Go on", "再開", "继续") } else { text!("Pause", "停止", "暂停") },
            ),
            (watching && !self.is_over(), '+', text!("Faster", "速く", "加快")),
            (!watching && !self.is_over(), 'h', text!("Hint", "ヒント", "提示")),
            (true, 'u', text!("Undo", "待った", "撤销")),
            (game.can_redo(), 'r', text!("Redo", "やり直し", "重做")),
            (true, 'o', text!("More", "その他", "更多")),
            (extra.is_some(), 't', extra.unwrap_or_default()),
            (self.table.has_stacks(), 'i', text!("Piles", "山", "牌堆")),
            (true, 'm', pages::moves_title()),
        ];
        let shown = keys.into_iter().filter(|(is_shown, ..)| *is_shown).map(|(_, key, label)| (Key::Char(key), label));
        shown
            .chain([(Key::Esc, text!("Menu", "メニュー", "菜单")), (Key::Char('q'), text!("Quit", "終了", "退出"))])
            .collect()
    }

    fn draw_side(&self, canvas: &mut Canvas, area: Area) {
        let (game, lang) = (self.session.game(), canvas.look.lang);
        (area.y..area.bottom()).for_each(|y| _ = canvas.put(area.x, y, "│", crate::ui::palette::ink(238)));
        let mut rest = area.split_left(2).1;
        let mut write = |canvas: &mut Canvas, text: &str, style: Style| {
            let (row, below) = rest.split_top(1);
            canvas.line(row.row(0), text, style);
            rest = below;
        };
        for seat in (0..game.players().len()).filter(|_| game.next() != Next::ChooseSeat) {
            let in_play = game.position().turn() == Turn::Seat(seat) && !self.is_over();
            let name = game.position().seat_name(seat);
            write(
                canvas,
                &format!("{} {}", if in_play { "▸" } else { " " }, name.get(lang)),
                if in_play { ACCENT } else { STRONG },
            );
            write(canvas, &format!("  {}", game.player_name(seat).get(lang)), FAINT);
        }
        let is_hinting = matches!(game.next(), Next::Person(_)) && self.advice.is_some();
        for line in self.legend.iter().filter(|_| !is_hinting).flat_map(|legend| wrap(legend.get(lang), area.width - 2))
        {
            write(canvas, &line, HINT);
        }
        if let (Next::Person(_), Some(advice)) = (game.next(), &self.advice) {
            write(canvas, "", PLAIN);
            for (id, worth) in wording::worths(advice).into_iter().take((area.height / 4).min(wording::HINT_LINES)) {
                let star = if id == advice.best { "★" } else { " " };
                write(
                    canvas,
                    &format!("{star} {}  {}", wording::label(game.position(), id).get(lang), worth.get(lang)),
                    HINT,
                );
            }
        }
        let title = format!("─ {} ", pages::moves_title().get(lang));
        let (heading, list) = rest.split_top(1);
        canvas.line(heading.row(0), &"─".repeat(heading.width.saturating_sub(1)), FAINT);
        canvas.line(heading.row(0), &title, FAINT);
        canvas.target(rest, Target::Key(Key::Char('m')));

        let digits = self.steps.last().map_or(0, |step| step.number.to_string().len()).max(2);
        let mut lines = Vec::new();
        for (age, step) in self.steps.iter().rev().take(list.height).enumerate() {
            let style = if age == 0 {
                STRONG
            } else if step.automated {
                FAINT
            } else {
                PLAIN
            };
            let wrapped = wrap(step.summary().get(lang), list.width.saturating_sub(digits + 1));
            if lines.len() + wrapped.len() > list.height {
                break;
            }
            lines.extend(
                wrapped.into_iter().enumerate().rev().map(|(at, line)| ((at == 0).then_some(step.number), line, style)),
            );
        }
        for (y, (number, line, style)) in lines.into_iter().rev().enumerate() {
            let (left, right) = list.row(y).split_left(digits + 1);
            canvas.line(left, &number.map(|number| format!("{number:>digits$}")).unwrap_or_default(), FAINT);
            canvas.line(right, &line, style);
        }
    }

    /// The state of play, and under it a message, or else what just happened.
    fn draw_foot(&self, canvas: &mut Canvas, area: Area, lacks_side: bool) {
        let lang = canvas.look.lang;
        let (first, second) = (area.row(0), area.row(1).inset(1, 0));
        let outcome = self.session.game().outcome().filter(|_| self.is_over());
        if let Some(outcome) = outcome {
            let verdict = self.session.game().only_person().map(|seat| outcome.verdicts[seat]);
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
            let end = canvas.line(first.inset(1, 0), status.get(lang), if self.is_busy() { STRONG } else { GOOD });
            canvas.line(first.split_left(end + 2).1, aside.get(lang), FAINT);
        }
        let (words, style) = match (&self.typed, &self.message) {
            (Some(typed), _) => (canvas.words(&text!("Move: {typed}_", "手: {typed}_", "着法：{typed}_")), ACCENT),
            (_, Some(Message::Refusal(why))) => (format!("! {}", why.get(lang)), BAD),
            (_, Some(Message::Remark(remark))) => (canvas.words(remark), HINT),
            _ => {
                let told =
                    self.steps.iter().rev().skip(usize::from(self.next() == Next::Automatic || self.spin.is_some()));
                let recent: Vec<String> =
                    told.take(if lacks_side { 3 } else { 1 }).map(|step| canvas.words(&step.summary())).collect();
                (recent.join("  ←  "), if lacks_side { FAINT } else { PLAIN })
            }
        };
        // A long message borrows the rows above it.
        let rows = if self.message.is_some() { wrap(&words, second.width).len().min(4) } else { 1 };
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
        let game = self.session.game();
        let spinner = ['|', '/', '-', '\\'][(self.shown_at.elapsed().as_millis() / 120 % 4) as usize];
        let progress = self
            .thought
            .as_ref()
            .and_then(|thought| thought.progress.as_ref())
            .map(wording::progress)
            .unwrap_or_default();
        let working = text!("{spinner} {progress}", "{spinner} {progress}", "{spinner} {progress}"; progress);
        match game.next() {
            _ if self.held && self.is_busy() => {
                (text!("Paused", "一時停止中", "已暂停"), text!("Press p to go on", "pで再開します", "按p继续"))
            }
            next if next == Next::Automatic || self.spin.is_some() => (
                self.steps.last().map(|step| step.summary()).unwrap_or_default(),
                text!("Space skips", "Spaceで飛ばす", "按Space跳过"),
            ),
            Next::Opponent(_) => (game.status(), working),
            _ if self.is_thinking() => (text!("Looking for a hint", "ヒントを考えています", "正在思考提示"), working),
            _ => (game.status(), self.table.instructions()),
        }
    }
}
