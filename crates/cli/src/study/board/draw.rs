//! The table, with the chart, the best lines and the moves beside it, and the review's words under it.

use ratatui::style::Style;
use teban_engine::review::Row;
use teban_engine::{Lang, Text, text};

use super::work::LINES;
use super::{Board, Mode};
use crate::context::Context;
use crate::study::chart;
use crate::ui::palette::{ACCENT, BAD, FAINT, FOCUS, GOOD, HINT, PAGE, PLAIN, STRONG, ink};
use crate::ui::{Area, Canvas, Key, Target, chrome, wrap};
use crate::wording;

const NARROWEST_SIDE: usize = 22;
const VARIATION: Style = ink(183);
/// The most rows that one comment takes in the move list.
const COMMENT_ROWS: usize = 4;

impl Board {
    pub(super) fn draw_all(&mut self, canvas: &mut Canvas, context: &Context) {
        let game = self.study.game();
        let players = Text::list((0..game.players().len()).map(|seat| game.player_name(seat)));
        let detail = format!("{}  {}", canvas.words(&players), canvas.words(&wording::variant(game)));
        let body = chrome::page(canvas, game.entry().info().name.get(context.lang()), &detail, &self.keys());
        let (top, foot) = body.split_bottom(if body.height > 26 { 3 } else { 2 });
        let spare = top.width.saturating_sub(self.table.width_wanted());
        let side = if spare < NARROWEST_SIDE { 0 } else { (top.width / 3).clamp(26, 56).min(spare) };
        let (mut table, side) = top.split_left(top.width - side);
        if side.width > 0 {
            self.draw_side(canvas, side);
        } else if let Some(review) = self.study.review().filter(|review| review.chart.len() > 1) {
            let strip;
            (table, strip) = table.split_bottom(2);
            chart::draw(canvas, strip.inset(1, 0), review, self.main_ply());
        }
        self.table.hides_focus = !matches!(self.mode, Mode::Trying | Mode::SettingUp);
        self.table.draw(canvas, table);
        // Long words borrow rows from the table.
        let (words, style) = self.words(canvas, side.width == 0);
        let rows = wrap(&words, foot.width.saturating_sub(2)).len().min(if self.message.is_some() { 4 } else { 2 });
        let foot = body.split_bottom(foot.height.max(rows + 1)).1;
        canvas.fill(foot, PAGE);
        self.draw_status(canvas, foot.row(0).inset(1, 0), context);
        canvas.paragraph(foot.split_top(1).1.inset(1, 0), &words, style);
        if let Some(question) = &mut self.question {
            question.draw(canvas);
        }
        if let Some(prompt) = &self.prompt {
            prompt.draw(canvas);
        }
    }

    /// Where on the main line the board is, or left it.
    fn main_ply(&self) -> usize {
        let game = self.study.game();
        game.variation_start().map_or(game.ply(), |fork| fork.min(game.ply()))
    }

    fn keys(&self) -> Vec<(Key, Text)> {
        let (study, key) = (&self.study, Key::Char);
        let (walking, setting_up) = (self.mode == Mode::Walking, self.mode == Mode::SettingUp);
        let (reviewed, in_variation) = (study.review().is_some(), study.game().variation_start().is_some());
        let keys = [
            (!setting_up, if walking { Key::Left } else { key(',') }, text!("Back", "戻る", "后退")),
            (!setting_up, if walking { Key::Right } else { key('.') }, text!("On", "進む", "前进")),
            (self.mode == Mode::Playing, key(' '), text!("Pause", "停止", "暂停")),
            (self.mode == Mode::Playing, key('+'), text!("Faster", "速く", "加快")),
            (self.mode == Mode::Playing, key('-'), text!("Slower", "遅く", "减慢")),
            (setting_up, key('w'), text!("Who moves", "手番", "先走方")),
            (setting_up, key('e'), text!("Done", "完了", "完成")),
            (
                walking && !reviewed && self.reviewing.is_none() && study.game().line().len() > 0,
                key('v'),
                text!("Review", "検討", "复盘"),
            ),
            (walking && study.step_to_retry().is_some(), key('t'), text!("Try again", "打ち直す", "重试")),
            (
                walking && study.review().is_some_and(|review| !review.remarks.is_empty()),
                key('n'),
                text!("Next mistake", "次の疑問手", "下个失误"),
            ),
            (study.opponent().is_some(), key('p'), text!("Stop", "やめる", "停止")),
            (in_variation, key('m'), text!("Main line", "本譜", "主线")),
            (self.files.is_ahead, key('s'), text!("Save", "保存", "保存")),
            (true, key('o'), text!("More", "その他", "更多")),
            (walking && !reviewed, key(' '), text!("Play", "再生", "播放")),
            (walking, Key::Enter, text!("Try", "試す", "试下")),
            (true, key('l'), text!("Lines", "最善", "分析")),
            (!setting_up && study.can_set_up(), key('e'), text!("Set up", "編集", "摆子")),
            (true, key('?'), text!("Keys", "キー", "按键")),
            (true, Key::Esc, if walking { text!("Leave", "閉じる", "离开") } else { text!("Walk", "棋譜へ", "浏览") }),
        ];
        keys.into_iter().filter(|(is_shown, ..)| *is_shown).map(|(_, key, label)| (key, label)).collect()
    }

    fn draw_side(&mut self, canvas: &mut Canvas, area: Area) {
        (area.y..area.bottom()).for_each(|y| _ = canvas.put(area.x, y, "│", ink(238)));
        let (mut rest, lang) = (area.split_left(1).1.inset(1, 0), canvas.look.lang);
        let mut section = |canvas: &mut Canvas, title: Text, rows: usize| {
            let (heading, below) = rest.split_top(1);
            canvas.line(heading.row(0), &"─".repeat(heading.width), FAINT);
            canvas.line(heading.row(0), &format!("─ {} ", title.get(lang)), FAINT);
            let room;
            (room, rest) = below.split_top(rows);
            room
        };
        if let Some(review) = self.study.review().filter(|review| review.chart.len() > 1) {
            let (who, standing) =
                (self.study.game().position().seat_name(review.seat), self.study.standing().unwrap_or_default());
            let title = Text::build(|lang| {
                format!("{}: {}", who.get(lang), standing.get(lang)).trim_end_matches([':', ' ']).to_owned()
            });
            let room = section(canvas, title, (area.height / 4).clamp(3, 9));
            chart::draw(canvas, room, review, self.main_ply());
        }
        if self.is_analysing {
            let depth = self.advice.as_ref().map_or(0, |advice| advice.depth);
            let title = match depth {
                0 => text!("Best lines", "最善手順", "最佳着法"),
                _ => text!("Best lines, depth {depth}", "最善手順 深さ{depth}", "最佳着法 深度{depth}"),
            };
            let room = section(canvas, title, LINES);
            self.best_lines(lang).iter().enumerate().for_each(|(y, line)| _ = canvas.line(room.row(y), line, HINT));
        }
        let list = section(canvas, text!("Moves", "棋譜", "棋谱"), usize::MAX);
        self.draw_moves(canvas, list);
    }

    fn best_lines(&self, lang: Lang) -> Vec<String> {
        let Some(advice) = &self.advice else { return Vec::new() };
        let tell = |line: &teban_engine::opponents::Line<String>| {
            let (worth, labels) = self.study.describe_line(&line.moves, line.value);
            let labels: Vec<&str> = labels.iter().map(|label| label.get(lang)).collect();
            format!("{} {}", worth.get(lang), labels.join(" "))
        };
        let reason = advice.reason.iter().filter(|_| advice.lines.is_empty()).map(|reason| reason.get(lang).to_owned());
        advice.lines.iter().take(LINES).map(tell).chain(reason).collect()
    }

    fn draw_moves(&mut self, canvas: &mut Canvas, area: Area) {
        let (ply, lang) = (self.study.game().ply(), canvas.look.lang);
        let rows = self.study.rows(ply.saturating_sub(area.height)..ply + area.height);
        let digits = rows.last().map_or(0, |row| row.step.number.to_string().len()).max(2);
        let indent = " ".repeat(digits + 1);
        let (mut lines, mut current) = (Vec::new(), 0);
        self.forks.clear();
        for row in rows {
            let number = row.step.number;
            current = if number == ply { lines.len() } else { current };
            let mark = row.mark.map(|kind| format!(" {}", kind.symbol())).unwrap_or_default();
            let words = wrap(&format!("{}{mark}", row.step.summary().get(lang)), area.width.saturating_sub(digits + 1));
            let style = if number == ply { FOCUS } else { row_style(&row) };
            for (at, line) in words.into_iter().enumerate() {
                let lead = if at == 0 { format!("{number:>digits$} ") } else { indent.clone() };
                lines.push((lead + &line, style, Target::Item(number)));
            }
            let comment = row.comment.map(|comment| {
                wrap(&comment.chars().take(400).collect::<String>(), area.width.saturating_sub(digits + 3))
            });
            let comment = comment.into_iter().flatten().take(COMMENT_ROWS);
            lines.extend(comment.map(|line| (format!("{indent}┆ {line}"), FAINT, Target::Item(number))));
            for (id, preview) in row.others {
                lines.push((
                    format!("{indent}└ {}", preview.get(lang)),
                    VARIATION,
                    Target::Arrow(self.forks.len(), false),
                ));
                self.forks.push((number - 1, id));
            }
        }
        let first = current.saturating_sub(area.height / 2).min(lines.len().saturating_sub(area.height));
        for (y, (line, style, target)) in lines.into_iter().skip(first).take(area.height).enumerate() {
            canvas.tint(area.row(y), style);
            canvas.line(area.row(y), &line, style);
            canvas.target(area.row(y), target);
        }
    }

    fn draw_status(&self, canvas: &mut Canvas, area: Area, context: &Context) {
        let game = self.study.game();
        let aside = match (&self.reviewing, self.mode, self.study.opponent()) {
            (Some(reviewing), ..) => {
                let (done, total) = reviewing.progress;
                let bar = format!("{:░<12}", "█".repeat(12 * done / total.max(1)));
                text!("Reviewing {bar} {done}/{total}", "検討中 {bar} {done}/{total}", "正在复盘 {bar} {done}/{total}")
            }
            (_, Mode::Playing, _) => context.settings.speed(),
            (_, Mode::SettingUp, _) => {
                text!("Setting up: black, white, empty", "局面編集: 黒→白→空き", "摆子：黑→白→空")
            }
            _ if self.study.awaits_answer() => {
                text!("The computer is thinking", "コンピューターが考えています", "电脑正在思考")
            }
            (.., Some(_)) if game.players().len() == 1 => text!("Playing on", "続きを対局中", "正在续下"),
            (.., Some(id)) => {
                let who = wording::player(game.entry(), &id.into());
                text!("Against {who}", "相手: {who}", "对手：{who}"; who)
            }
            _ if game.variation_start().is_some_and(|fork| fork < game.ply()) => text!("Variation", "変化", "变化"),
            _ => Text::default(),
        };
        let count = canvas.put(area.x, area.y, &format!("{}/{}", game.ply(), game.line().len()), ACCENT);
        let aside = canvas.right(area.split_left(count + 1 - area.x).1, &canvas.words(&aside), GOOD);
        let between = Area::new(count + 2, area.y, aside.x.saturating_sub(count + 3), 1);
        canvas.line(between, &canvas.words(&self.study.status()), STRONG);
    }

    /// A message, or else the review's remark, the comment, or what has no room elsewhere.
    fn words(&self, canvas: &Canvas, lacks_side: bool) -> (String, Style) {
        let (game, lang) = (self.study.game(), canvas.look.lang);
        match (&self.message, self.study.remark(), game.comment()) {
            (Some((why, true)), ..) => (format!("! {}", why.get(lang)), BAD),
            (Some((remark, false)), ..) => (canvas.words(remark), HINT),
            (_, Some(remark), _) => (canvas.words(&remark.text), chart::style_of(remark.kind)),
            _ if lacks_side && self.advice.is_some() => (self.best_lines(lang).join("  |  "), HINT),
            (.., Some(comment)) => (comment.chars().take(400).collect::<String>().replace('\n', "  "), PLAIN),
            _ => {
                let last = self.study.rows(game.ply().saturating_sub(1)..game.ply()).pop().filter(|_| lacks_side);
                let others = last.iter().flat_map(|row| &row.others).map(|(_, line)| format!("  └ {}", line.get(lang)));
                (last.iter().map(|row| canvas.words(&row.step.summary())).chain(others).collect(), FAINT)
            }
        }
    }
}

fn row_style(row: &Row) -> Style {
    match row.mark {
        Some(kind) => chart::style_of(kind),
        None if row.in_variation => VARIATION,
        None if row.step.automated => FAINT,
        None => PLAIN,
    }
}
