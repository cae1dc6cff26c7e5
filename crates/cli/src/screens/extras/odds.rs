//! The screen with the chart of the odds, which follows the options as they are typed.

use std::thread::{self, JoinHandle};
use std::time::Duration;

use teban_engine::extras::{Bar, Extra, Odds, Purse};
use teban_engine::{Entry, Error, Lang, Options, Text, tr};

use super::chart::draw_column;
use super::form::Form;
use crate::screens::{Choice, Flow, Screen};
use crate::store::context::Context;
use crate::ui::palette::{BAD, FAINT, HINT, PLAIN, STRONG, ink};
use crate::ui::{Area, Canvas, Input, Key, chrome, columns};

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
            (GAMES, tr!("Games" in "at the machine"), "100".to_owned()),
            (PAYBACK, tr!("Payback wanted"), String::new()),
        ];
        let (form, purse) = (Form::new(own, &entry.info().options, options), context.store.read::<Purse>().text(entry));
        OddsScreen { entry: entry.clone(), form, answer: None, working: None, stale: true, purse, question: None }
    }
}

impl Screen for OddsScreen {
    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let keys = [
            (Key::Down, tr!("Pick a value, and type")),
            (Key::Char('p'), tr!("Play this machine")),
            (Key::Char('x'), tr!("Start afresh")),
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
                let question = tr!("Give up your medals and start afresh?");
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

/// The odds for what was typed, and the options that they are for.
pub(crate) fn work_out(
    entry: &Entry,
    options: Options,
    games: &str,
    payback: Option<&str>,
) -> Result<(Odds, Options), Error> {
    let options = payback.map(|payback| Odds::with_payback(entry, &options, payback)).unwrap_or(Ok(options))?;
    Ok((Odds::new(entry, &options, Odds::read_games(games)?)?, options))
}

pub(crate) fn figures(odds: &Odds, lang: Lang) -> Vec<String> {
    let rows: Vec<[String; 2]> =
        odds.figures().into_iter().map(|(name, value)| [name.get(lang).to_owned(), value]).collect();
    columns(&rows, 2)
}

pub(crate) fn tallest(bars: &[Bar]) -> f64 {
    bars.iter().fold(f64::MIN_POSITIVE, |tallest, bar| tallest.max(bar.chance))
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
