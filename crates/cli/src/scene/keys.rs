//! The keys that a scene takes, for a page of help.

use teban_engine::scene::Part;
use teban_engine::{Text, tr};

use super::SceneView;

impl SceneView {
    /// The keys that apply to the parts on this table, whoever is to move, each with what it does.
    pub fn keys(&self) -> Vec<(&'static str, Text)> {
        let has_keypad = |part: &Part| matches!(part, Part::Grid(grid) if (grid.width, grid.height) == (3, 3));
        let mut keys = Vec::new();
        if self.pile().is_some() {
            keys.push(("←→", tr!("Pick stones")));
            keys.push(("0-9", tr!("Type how many")));
        } else if self.scene.parts.iter().any(has_keypad) {
            keys.push(("←↑↓→", tr!("Move the cursor")));
            keys.push(("1-9", tr!("A square, as on a keypad")));
        } else if self.has_grid() {
            keys.push(("←↑↓→", tr!("Move the cursor")));
            keys.push(("PgUp/Dn", tr!("Leap up or down")));
            keys.push(("Home/End", tr!("Leap left or right")));
        } else {
            keys.push(("←↑↓→", tr!("Move the cursor")));
            keys.extend((!self.offers_ranks()).then(|| ("1-9", tr!("Choose by number"))));
        }
        if self.routed().is_some() {
            keys.push(("Esc", tr!("Put the piece back")));
        }
        keys.push(("Enter", tr!("Choose; skip a pause")));
        keys.push(("Tab", tr!("Go to the buttons")));
        keys
    }
}
