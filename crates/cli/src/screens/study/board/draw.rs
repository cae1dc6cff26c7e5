//! The table, with the status and the words under it.

use ratatui::style::Style;
use teban_engine::session::study::Tool;
use teban_engine::{Text, tr};

use super::Board;
use crate::screens::study::chart;
use crate::store::context::Context;
use crate::ui::palette::{ACCENT, BAD, FAINT, GOOD, HINT, PAGE, PLAIN, STRONG};
use crate::ui::{Area, Canvas, Key, chrome, wording, wrap};

const NARROWEST_SIDE: usize = 22;

impl Board {
    pub(super) fn draw_all(&mut self, canvas: &mut Canvas, context: &Context) {
        let view = &self.view;
        let player = |(seat, (_, player)): (usize, &(Text, Text))| match view.clocks.get(seat) {
            Some(clock) => Text::build(|lang| format!("{} {clock}", player.get(lang))),
            None => player.clone(),
        };
        let players = Text::list(view.seats.iter().enumerate().map(player));
        let details = [canvas.words(&view.rules), view.title.clone().unwrap_or_default(), canvas.words(&players)];
        let details: Vec<String> = details.into_iter().filter(|words| !words.is_empty()).collect();
        let name = self.session.game().entry().info().name.get(context.lang());
        let body = chrome::page(canvas, name, &details.join("  "), &self.keys());
        let (top, foot) = body.split_bottom(if body.height > 26 { 3 } else { 2 });
        let spare = top.width.saturating_sub(self.table.width_wanted());
        let side = if spare < NARROWEST_SIDE { 0 } else { (top.width / 3).clamp(26, 56).min(spare) };
        let (mut table, side) = top.split_left(top.width - side);
        if side.width > 0 {
            self.draw_side(canvas, side);
        } else if let Some(review) = view.review.as_ref().filter(|review| review.chart.len() > 1) {
            let strip;
            (table, strip) = table.split_bottom(2);
            chart::draw(canvas, strip.inset(1, 0), review, view.chart_ply);
        }
        self.table.hides_focus = !self.is_on_table;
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

    fn keys(&self) -> Vec<(Key, Text)> {
        let (view, key) = (&self.view, Key::Char);
        let (walking, setting_up) = (!self.is_on_table && !view.is_playing, view.tool.sets_up());
        let has_remarks = view.review.as_ref().is_some_and(|review| !review.remarks.is_empty());
        let keys = [
            (!setting_up, if walking { Key::Left } else { key(',') }, tr!("Back" in "one move")),
            (!setting_up, if walking { Key::Right } else { key('.') }, tr!("On" in "one move")),
            (view.is_playing, key(' '), tr!("Pause")),
            (view.is_playing, key('+'), tr!("Faster")),
            (view.is_playing, key('-'), tr!("Slower")),
            (setting_up, key('w'), tr!("Who moves")),
            (setting_up, key('k'), tr!("Rule")),
            (setting_up, key('e'), tr!("Done")),
            (!setting_up && view.tool != Tool::Move, key('a'), tr!("Marks")),
            (walking && view.can_review, key('v'), tr!("Review")),
            (walking && view.puzzles > 0, key('z'), tr!("Puzzles")),
            (self.explorer.is_some(), key('I'), super::explorer::title()),
            (walking && view.to_retry.is_some(), key('t'), tr!("Try again")),
            (walking && has_remarks, key('n'), tr!("Next mistake")),
            (view.opponent.is_some(), key('p'), tr!("Stop")),
            (view.variation_start.is_some(), key('m'), tr!("Main line")),
            (view.is_ahead_of_file, key('s'), tr!("Save")),
            (true, key('o'), tr!("More")),
            (walking && view.review.is_none(), key(' '), tr!("Play" in "replay")),
            (walking, Key::Enter, tr!("Try")),
            (true, key('l'), tr!("Lines")),
            (!setting_up && view.black_to_move.is_some(), key('e'), tr!("Set up")),
            (!setting_up && view.can_find_win, key('f'), tr!("Find a win")),
            (true, key('?'), tr!("Keys")),
            (true, Key::Esc, if walking { tr!("Leave") } else { tr!("Walk") }),
        ];
        keys.into_iter().filter(|(is_shown, ..)| *is_shown).map(|(_, key, label)| (key, label)).collect()
    }

    fn draw_status(&self, canvas: &mut Canvas, area: Area, context: &Context) {
        let view = &self.view;
        let count = canvas.put(area.x, area.y, &format!("{}/{}", view.ply, view.length), ACCENT);
        let aside = canvas.right(area.split_left(count + 1 - area.x).1, &canvas.words(&self.activity(context)), GOOD);
        let between = Area::new(count + 2, area.y, aside.x.saturating_sub(count + 3), 1);
        canvas.line(between, &canvas.words(&view.status), STRONG);
    }

    /// What is going on, in a few words.
    fn activity(&self, context: &Context) -> Text {
        let view = &self.view;
        if let Some((done, total)) = view.review_progress {
            let bar = format!("{:░<12}", "█".repeat(12 * done / total.max(1)));
            return tr!("Reviewing {bar} {done}/{total}", bar, done, total);
        }
        match &view.opponent {
            _ if view.is_finding_win => tr!("Looking for a win"),
            _ if view.is_playing => context.settings.speed(),
            _ if view.tool.sets_up() => {
                tr!("Setting up: black, white, empty")
            }
            _ if view.tool == Tool::Erase => tr!("Choose a point to erase"),
            _ if view.tool != Tool::Move => tr!("Choose a point to mark"),
            _ if view.awaits_answer => {
                tr!("The computer is thinking")
            }
            Some(_) if view.seats.len() == 1 => tr!("Playing on"),
            Some(id) => {
                let who = wording::player(self.session.game().entry(), &id.as_str().into());
                tr!("Against {who}"; who)
            }
            None if view.variation_start.is_some_and(|fork| fork < view.ply) => tr!("Variation"),
            None => Text::default(),
        }
    }

    /// A message, or else the review's remark, the comment, or what has no room elsewhere.
    fn words(&self, canvas: &Canvas, lacks_side: bool) -> (String, Style) {
        let (view, lang) = (&self.view, canvas.look.lang);
        match (&self.message, &view.remark, &view.comment) {
            (Some((why, true)), ..) => (format!("! {}", why.get(lang)), BAD),
            (Some((remark, false)), ..) => (canvas.words(remark), HINT),
            (_, Some(remark), _) => (canvas.words(&remark.text), chart::style_of(remark.kind)),
            _ if lacks_side && view.lines.is_some() => (self.best_lines(lang).join("  |  "), HINT),
            (.., Some(comment)) => (comment.chars().take(400).collect::<String>().replace('\n', "  "), PLAIN),
            _ if lacks_side => {
                let last = self.session.rows(view.ply.saturating_sub(1)..view.ply).pop();
                let others = last.iter().flat_map(|row| &row.others).map(|(_, line)| format!("  └ {}", line.get(lang)));
                (last.iter().map(|row| canvas.words(&row.step.summary())).chain(others).collect(), FAINT)
            }
            _ => (String::new(), FAINT),
        }
    }
}
