//! The screen with the chart of the odds, which follows the options as they are typed.

use std::thread::{self, JoinHandle};
use std::time::Duration;

use ratatui::style::Style;
use teban_engine::extras::{Extra, Odds, Purse};
use teban_engine::{Entry, Error, Options, Text, text};

use super::form::Form;
use super::odds::{figures, tallest, work_out};
use crate::context::Context;
use crate::screens::Choice;
use crate::ui::palette::{BAD, FAINT, HINT, PLAIN, STRONG, ink};
use crate::ui::{Area, Canvas, Flow, Input, Key, Screen, chrome};

const GAMES: &str = "games";
const PAYBACK: &str = "payback";
const POLL: Duration = Duration::from_millis(15);

type Answer = Result<(Odds, Options), Error>;

pub(super) struct OddsScreen {
    entry: Entry,
    form: Form,
    answer: Option<Answer>,
    /// A long sum must not hold up the keys.
    working: Option<JoinHandle<Answer>>,
    /// Whether the form has changed since the last sum began.
    stale: bool,
    purse: Text,
    question: Option<Choice<bool>>,
}

impl OddsScreen {
    pub fn new(context: &Context, entry: &Entry, options: &Options) -> OddsScreen {
        let own = [
            (GAMES, text!("Games", "ゲーム数", "局数"), "100".to_owned()),
            (PAYBACK, text!("Payback wanted", "目標の還元率", "目标返还率"), String::new()),
        ];
        let (form, purse) = (Form::new(own, &entry.info().options, options), context.store.read::<Purse>().text(entry));
        OddsScreen { entry: entry.clone(), form, answer: None, working: None, stale: true, purse, question: None }
    }
}

impl Screen for OddsScreen {
    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let keys = [
            (Key::Down, text!("Pick a value, and type", "項目を選んで入力", "选择一项并输入")),
            (Key::Char('p'), text!("Play this machine", "この台で遊ぶ", "玩这台机器")),
            (Key::Char('x'), text!("Start afresh", "やり直す", "重新开始")),
            chrome::back(),
        ];
        let lang = context.lang();
        let title = format!("{} · {}", self.entry.info().name.get(lang), Extra::Odds.name().get(lang));
        let body = chrome::page(canvas, &title, self.purse.get(lang), &keys);
        let is_wide = body.width >= 100;
        let (top, chart) = body.split_top(if is_wide { self.form.height() + 1 } else { self.form.height() + 5 });
        let (form, facts) = if is_wide { top.split_left(52) } else { top.split_top(self.form.height()) };
        self.form.draw(canvas, form.split_left(52).0.split_top(self.form.height()).0);
        let facts = facts.inset(2, 0);
        match &self.answer {
            Some(Ok((odds, _))) => {
                let style = if self.working.is_some() { FAINT } else { STRONG };
                figures(odds, lang).iter().enumerate().for_each(|(y, line)| _ = canvas.line(facts.row(y), line, style));
                draw_chart(canvas, chart.inset(1, 0), odds);
            }
            Some(Err(refusal)) => _ = canvas.paragraph(facts, refusal.message().get(lang), BAD),
            None => {}
        }
        if let Some(question) = &mut self.question {
            question.draw(canvas);
        }
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Flow {
        if self.question.is_some() {
            if Choice::answer(&mut self.question, input) == Some(true) {
                context.store.update(|purse| *purse = Purse::new());
                *self = OddsScreen::new(context, &self.entry, &Options::new());
            }
            return Flow::Stay;
        }
        match (input, &self.answer) {
            (Input::Key(Key::Esc | Key::Char('q')), _) => return Flow::Close,
            (Input::Key(Key::Char('p')), Some(Ok((_, options)))) if self.wake_in().is_none() => {
                return super::play(context, &self.entry, options.clone(), &[]);
            }
            (Input::Key(Key::Char('x')), _) => {
                let question = text!(
                    "Give up your medals and start afresh?",
                    "持ちメダルを捨ててやり直しますか？",
                    "放弃现有代币，重新开始吗？"
                );
                self.question = Some(super::confirmation(question));
            }
            _ => self.stale |= self.form.input(input),
        }
        Flow::Stay
    }

    fn tick(&mut self, _: &mut Context) -> Flow {
        if let Some(done) = self.working.take_if(|working| working.is_finished()) {
            self.answer = done.join().ok();
        }
        if self.stale && self.working.is_none() {
            let (entry, mut options) = (self.entry.clone(), self.form.values());
            let [games, payback] = [GAMES, PAYBACK].map(|key| options.remove(key).map(|typed| typed.to_string()));
            let work = move || work_out(&entry, options, &games.unwrap_or_default(), payback.as_deref());
            (self.working, self.stale) = (Some(thread::spawn(work)), false);
        }
        Flow::Stay
    }

    fn wake_in(&self) -> Option<Duration> {
        (self.stale || self.working.is_some()).then_some(POLL)
    }

    fn uncovered(&mut self, context: &mut Context) {
        self.purse = context.store.read::<Purse>().text(&self.entry);
    }
}

fn draw_chart(canvas: &mut Canvas, area: Area, odds: &Odds) {
    let (plot, axis) = area.split_bottom(1);
    let (scale, plot) = plot.split_left(7);
    if plot.height < 2 {
        return;
    }
    let bars = odds.bars(plot.width.saturating_sub(2));
    let (tallest, width) = (tallest(&bars), (plot.width / bars.len().max(1)).clamp(1, 6));
    canvas.line(scale, &format!("{:>5.1}%", tallest * 100.0), FAINT);
    let mut free_from = 0;
    for (bar, x) in bars.iter().zip((plot.x..plot.right()).step_by(width)) {
        let holds_mean = (bar.from as f64 - 1.0) < odds.mean && odds.mean <= bar.to as f64;
        let style = if bar.to == 0 {
            BAD
        } else if holds_mean {
            HINT
        } else {
            ink(179)
        };
        for column in 0..width - usize::from(width > 2) {
            draw_column(canvas, Area::new(x + column, plot.y, 1, plot.height), bar.chance / tallest, style);
        }
        let label = bar.to.to_string();
        if x >= free_from && x + label.len() <= plot.right() && Some(bar) != bars.last().filter(|_| bars.len() > 1) {
            free_from = canvas.put(x, axis.y, &label, PLAIN).max(x + 8) + 2;
        }
    }
}

/// Fills a share of a column from the bottom, in eighths of a row. Anything above none shows.
pub(super) fn draw_column(canvas: &mut Canvas, column: Area, share: f64, style: Style) {
    let blocks = if canvas.look.ascii {
        ["_", "_", "_", "=", "=", "=", "#", "#"]
    } else {
        ["▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"]
    };
    let eighths = (share * 8.0 * column.height as f64).ceil() as usize;
    for (row, below) in (0..column.height).rev().zip((0..eighths).step_by(8)) {
        canvas.line(column.row(row), blocks[(eighths - below).min(8) - 1], style);
    }
}
