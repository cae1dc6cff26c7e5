//! The settings.

use teban_engine::{Lang, Text, tr};

use crate::screens::{Flow, Screen};
use crate::store::context::Context;
use crate::ui::palette::FAINT;
use crate::ui::wording::on_or_off;
use crate::ui::{Canvas, Input, Key, List, Row, Use, chrome};

#[derive(Default)]
pub(super) struct Preferences(List);

pub(super) fn title() -> Text {
    tr!("Settings")
}

impl Screen for Preferences {
    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let rows = [
            (tr!("Language"), context.lang().name().into()),
            (tr!("Speed"), context.settings.speed()),
            (tr!("Warning bell"), on_or_off(context.settings.bell)),
            (tr!("ASCII only"), on_or_off(context.look.ascii)),
        ];
        let rows = rows.map(|(label, value)| Row::new(canvas.words(&label)).value(canvas.words(&value)));
        let area = chrome::dialog(canvas, &canvas.words(&title()), 52, rows.len() + 3);
        let (top, bottom) = area.split_top(rows.len());
        self.0.draw(canvas, top, &rows);
        let folder = context.store.folder().display();
        let folder = tr!("Data folder: {folder}", folder);
        canvas.paragraph(bottom.split_top(1).1, folder.get(context.lang()), FAINT);
        chrome::key_bar(canvas, &[(Key::Right, tr!("Change")), chrome::back()]);
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Flow {
        let (row, forwards) = match self.0.input(input, 4) {
            Some(Use::Choose(row)) => (row, true),
            Some(Use::Adjust(row, forwards)) => (row, forwards),
            None if matches!(input, Input::Key(Key::Esc | Key::Char('q')) | Input::Click(None)) => return Flow::Close,
            None => return Flow::Stay,
        };
        match row {
            0 => {
                let lang = *super::setup::neighbour(Lang::ALL, &context.lang(), forwards);
                context.look.lang = lang;
                context.remember(|settings| settings.lang = Some(lang));
            }
            1 => context.change_speed(forwards),
            2 => {
                let bell = !context.settings.bell;
                context.remember(|settings| settings.bell = bell);
            }
            _ => {
                let ascii = !context.look.ascii;
                context.look.ascii = ascii;
                context.remember(|settings| settings.ascii = Some(ascii));
            }
        }
        Flow::Stay
    }

    fn is_dialog(&self) -> bool {
        true
    }
}
