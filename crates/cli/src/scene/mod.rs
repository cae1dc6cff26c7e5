//! Any game's scene, drawn and played on. It knows parts, roles, themes and pictures, and no game.

mod art;
mod cards;
mod choosing;
mod dice;
mod grid;
mod input;
mod keys;
mod layout;
mod pack;
mod painter;
mod pile;
mod sprite;
mod strips;
#[cfg(test)]
mod tests;
mod theme;
mod wheel;

use std::collections::{BTreeSet, HashMap};

use teban_engine::scene::{Action, Card, CardsRole, Part, Pile, Scene, Selection, Take};
use teban_engine::{Text, tr};

pub(crate) use input::Pick;

use crate::ui::{Area, Target};

/// What is written on the table besides the scene.
#[derive(Clone, Debug, Default)]
pub(crate) struct Marks {
    /// The id of the move to highlight.
    pub best: Option<String>,
    /// A word or two to show beside a move, by its id.
    pub notes: HashMap<String, Text>,
}

impl Marks {
    fn is_best(&self, action: Option<&Action>) -> bool {
        action.is_some_and(|action| self.best.as_ref() == Some(&action.id))
    }

    fn note(&self, action: Option<&Action>) -> Option<&Text> {
        self.notes.get(&action?.id)
    }
}

#[derive(Clone, Debug)]
enum Button {
    Move {
        id: String,
        label: Text,
    },
    ConfirmTake,
    CancelTake,
    /// One that the screen added, with its number.
    Extra(usize, Text),
}

#[derive(Default)]
pub(crate) struct SceneView {
    scene: Scene,
    buttons: Vec<Button>,
    marks: Marks,
    /// What Enter would choose. It shows only while it can be chosen.
    focus: Option<Target>,
    /// Where the focus last was in each part, by part.
    visited: HashMap<usize, usize>,
    /// The stones picked and not yet confirmed, counted from the bottom of the pile.
    picked: BTreeSet<u32>,
    /// How far a move from a cell to a cell has been chosen.
    selection: Selection,
    /// The dice picked to be held.
    held: Vec<usize>,
    /// The amount being typed, which another digit extends. Past the limit, no stone is picked.
    typed: Option<u32>,
    /// Whether the last key was a number that chose nothing. The Enter that follows was meant for
    /// that number, and must not choose what has the focus.
    has_slipped: bool,
    /// How many stones the last step took from the pile.
    taken: u32,
    /// The lamp that a wheel's running light is on.
    pub light: Option<usize>,
    /// Whether the last piece is still landing.
    pub landing: bool,
    /// Whether the dice are still rolling.
    pub rolling: bool,
    /// The share of a landing or a roll that is still to come.
    pub flight: f64,
    /// Whether the keys are doing something else, so that the focus would mislead.
    pub hides_focus: bool,
    /// Whether it is only a picture, and so needs no room for buttons.
    is_still: bool,
    /// The column and row at the top left of a board that does not all fit.
    corner: Option<(usize, usize)>,
    /// How many rows a table that is too tall has been scrolled from where the focus puts it.
    scrolled: isize,
    /// Whether the pointer put the focus where it is. A board must not then slide under it.
    is_pointing: bool,
    /// Where everything was last drawn, for the arrow keys.
    places: Vec<(Area, Target)>,
}

impl SceneView {
    pub fn new(scene: Scene) -> SceneView {
        let mut table = SceneView::default();
        table.set_scene(scene);
        table
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Shows another position. Marks, picks and extra buttons go, and the focus stays if it can.
    pub fn set_scene(&mut self, scene: Scene) {
        let before = self.pile().map(|(_, pile)| pile.count);
        self.scene = scene;
        self.taken = before.zip(self.pile()).map_or(0, |(before, (_, pile))| before.saturating_sub(pile.count));
        self.marks = Marks::default();
        self.light = None;
        self.typed = None;
        self.has_slipped = false;
        self.picked.clear();
        self.scrolled = 0;
        self.buttons.clear();
        self.choose_afresh();
        self.settle_focus();
    }

    /// Adds buttons of the screen's own, which come back as [`Pick::Extra`].
    pub fn offer(&mut self, labels: impl IntoIterator<Item = Text>) {
        self.buttons.extend(labels.into_iter().enumerate().map(|(number, label)| Button::Extra(number, label)));
        self.settle_focus();
    }

    /// Leaves the keys to the screen: only the mouse chooses here.
    pub fn drop_focus(&mut self) {
        self.focus = None;
    }

    /// Shows marks, and puts the focus on the best move.
    pub fn set_marks(&mut self, marks: Marks) {
        if let Some(best) = &marks.best {
            let amount = self.take().and_then(|take| best.strip_prefix(&take.prefix)?.parse().ok());
            // A hint that arrives late does not overwrite a number being typed.
            if let Some(amount) = amount.filter(|_| self.typed.is_none()) {
                self.pick_amount(amount);
            }
            self.hold_for(best);
            let start = self.routed().and_then(|(part, grid)| {
                let route = grid.routes.iter().find(|route| &route.action.id == best)?;
                Some(Target::Thing(part, *route.places.first()?))
            });
            let advised = self.choices().into_iter().find(|&target| self.move_of(target) == Some(best));
            self.move_focus(advised.or(start).or(self.focus));
        }
        self.marks = marks;
    }

    /// Shows marks, and leaves the focus where it is.
    pub fn show_marks(&mut self, marks: Marks) {
        self.marks = marks;
    }

    /// The fewest columns in which the scene looks right.
    pub fn width_wanted(&self) -> usize {
        const ANYTHING: usize = 54;
        const WIDEST_HAND: usize = 5;
        let width = |part: &Part| match part {
            Part::Grid(grid) => grid::narrowest(grid),
            Part::Cards(row) if row.role == CardsRole::Hand && !pack::is_pack(&self.scene) => {
                row.slots.max(row.cards.len().clamp(1, WIDEST_HAND)) * cards::READABLE_WIDTH
            }
            _ => 0,
        };
        self.scene.parts.iter().map(width).fold(ANYTHING, usize::max)
    }

    pub fn has_row(&self, role: CardsRole) -> bool {
        self.scene.parts.iter().any(|part| matches!(part, Part::Cards(row) if row.role == role))
    }

    /// Whether there are piles of cards to look into.
    pub fn has_stacks(&self) -> bool {
        self.has_row(CardsRole::Stack)
    }

    /// How to choose a move here, in a few words.
    pub fn instructions(&self) -> Text {
        if self.take().is_some() {
            tr!("Click stones, use ← →, or type a number")
        } else if !self.selection.path.is_empty() {
            tr!("Choose where it goes; Esc puts it back")
        } else if self.routed().is_some() {
            tr!("Click or drag a piece, or use the arrows and Enter")
        } else if self.has_grid() || self.offers_ranks() {
            tr!("Click, or use the arrows and Enter")
        } else {
            tr!("Click, press a number, or use the arrows and Enter")
        }
    }

    pub fn has_grid(&self) -> bool {
        self.scene.parts.iter().any(|part| matches!(part, Part::Grid(_)))
    }

    fn pile(&self) -> Option<(usize, &Pile)> {
        let piles = self.scene.parts.iter().enumerate().filter_map(|(index, part)| match part {
            Part::Pile(pile) => Some((index, pile)),
            _ => None,
        });
        piles.min_by_key(|(_, pile)| !pile.take.as_ref().is_some_and(|take| take.legal))
    }

    fn take(&self) -> Option<&Take> {
        self.pile()?.1.take.as_ref().filter(|take| take.legal)
    }

    /// How many stones Enter would ask for.
    fn amount(&self) -> u32 {
        self.typed.unwrap_or(self.picked.len() as u32)
    }

    fn action(&self, part: usize, index: usize) -> Option<&Action> {
        match self.scene.parts.get(part)? {
            Part::Grid(grid) => grid.cells.get(index)?.action.as_ref(),
            Part::Cards(row) => row.cards.get(index)?.action.as_ref(),
            Part::Dice(row) => row.dice.get(index)?.action.as_ref(),
            _ => None,
        }
    }

    fn move_of(&self, target: Target) -> Option<&String> {
        match target {
            Target::Thing(part, index) => self.action(part, index).map(|action| &action.id),
            Target::Button(index) => match self.buttons.get(index)? {
                Button::Move { id, .. } => Some(id),
                _ => None,
            },
            _ => None,
        }
    }

    /// Everything that the focus can rest on, in reading order.
    fn choices(&self) -> Vec<Target> {
        let mut choices = Vec::new();
        let is_routed = |part| self.routed().is_some_and(|(at, _)| at == part);
        for (at, part) in self.scene.parts.iter().enumerate() {
            let is_legal = |index: &usize| self.action(at, *index).is_some_and(|action| action.legal);
            let indices: Vec<usize> = match part {
                Part::Grid(grid) if is_routed(at) || (0..grid.cells.len()).any(|index| is_legal(&index)) => {
                    (0..grid.cells.len()).collect()
                }
                Part::Cards(row) => (0..row.cards.len()).filter(is_legal).collect(),
                Part::Dice(row) => (0..row.dice.len()).filter(|index| row.can_pick() || is_legal(index)).collect(),
                _ => continue,
            };
            choices.extend(indices.into_iter().map(|index| Target::Thing(at, index)));
        }
        choices.extend((0..self.buttons.len()).map(Target::Button));
        choices
    }

    /// Whether playing cards are on offer. Numbering them would have the key 3 play a four.
    fn offers_ranks(&self) -> bool {
        let is_offered = |card: &Card| card.suit.is_some() && card.action.is_some();
        self.scene.parts.iter().any(|part| matches!(part, Part::Cards(row) if row.cards.iter().any(is_offered)))
    }

    /// What the keys 1 to 9 choose. A card keeps its number while others come in and out of play.
    fn numbered(&self) -> Vec<Target> {
        if self.take().is_some() || self.is_still || self.types_numbers() || self.offers_ranks() {
            return Vec::new();
        }
        let mut numbered = Vec::new();
        for (at, part) in self.scene.parts.iter().enumerate() {
            match part {
                Part::Cards(row) if row.cards.iter().any(|card| card.action.is_some()) => {
                    numbered.extend((0..row.cards.len()).map(|index| Target::Thing(at, index)));
                }
                Part::Dice(row) if row.can_pick() || row.dice.iter().any(|die| die.action.is_some()) => {
                    numbered.extend((0..row.dice.len()).map(|index| Target::Thing(at, index)));
                }
                // As on a keypad, from the bottom left.
                Part::Grid(grid) if (grid.width, grid.height) == (3, 3) => {
                    numbered.extend([6, 7, 8, 3, 4, 5, 0, 1, 2].map(|index| Target::Thing(at, index)));
                }
                // A slip while typing a point's name must not press a button.
                Part::Grid(grid)
                    if grid.cells.iter().any(|cell| cell.action.as_ref().is_some_and(|action| action.legal)) =>
                {
                    return numbered;
                }
                _ => {}
            }
        }
        // Nor must the first digit of a button's own number, such as 12.
        let is_long_number = |label: &Text| label.to_string().parse::<u32>().is_ok_and(|number| number > 9);
        if !self.scene.buttons.iter().any(|button| is_long_number(&button.label)) {
            numbered.extend((0..self.buttons.len()).map(Target::Button));
        }
        numbered.truncate(9);
        numbered
    }

    fn settle_focus(&mut self) {
        let choices = self.choices();
        self.focus = match (self.focus, choices.first()) {
            (_, None) => None,
            (Some(focus @ Target::Thing(..)), _) if choices.contains(&focus) => Some(focus),
            (_, Some(&first)) => Some(self.entry_point(first, &choices)),
        };
    }

    /// Where the focus lands on coming into the part that starts with `first`.
    fn entry_point(&self, first: Target, choices: &[Target]) -> Target {
        let Target::Thing(part, _) = first else { return first };
        let middle = match &self.scene.parts[part] {
            Part::Grid(grid) => Some(grid.height / 2 * grid.width + grid.width / 2),
            _ => None,
        };
        let wanted = self
            .visited
            .get(&part)
            .copied()
            .or(self.selection.targets.first().copied())
            .or(middle)
            .map(|index| Target::Thing(part, index));
        wanted.filter(|wanted| choices.contains(wanted)).unwrap_or(first)
    }

    fn move_focus(&mut self, focus: Option<Target>) {
        self.focus = focus;
        if !self.is_pointing {
            self.scrolled = 0;
        }
        if let Some(Target::Thing(part, index)) = focus {
            self.visited.insert(part, index);
        }
    }
}
