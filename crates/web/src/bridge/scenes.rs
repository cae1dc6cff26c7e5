//! What the page asks of a scene's parts, so that it names cells and chooses moves as the terminal does.

use serde::Serialize;
use serde_json::json;
use teban_engine::scene::{Grid, Part, Scene};
use teban_engine::{Text, diagram};
use wasm_bindgen::prelude::*;

use super::{Data, Refusal, catalog, from_data, to_data};

pub(super) fn in_words(scene: &Scene) -> Data {
    to_data(&Text::build(|lang| scene.to_text(lang)))
}

/// Read as a part, since a second way to read it would add to the download.
fn read_grid(part: &Data) -> Result<Grid, Refusal> {
    let Part::Grid(grid) = from_data(part)? else { return Err(Refusal("this is not a board".into())) };
    Ok(grid)
}

/// The names of a board's cells, and how it is set out.
#[wasm_bindgen(js_name = planBoard, unchecked_return_type = "data.BoardPlan")]
pub fn plan_board(#[wasm_bindgen(unchecked_param_type = "data.Grid")] grid: &Data) -> Result<Data, Refusal> {
    let grid = read_grid(grid)?;
    Ok(to_data(&json!({
        "names": (0..grid.cells.len()).map(|index| grid.cell_name(index)).collect::<Vec<_>>(),
        "below": (0..grid.width).map(|x| grid.label_below(x)).collect::<Vec<_>>(),
        "beside": (0..grid.height).map(|y| grid.label_beside(y)).collect::<Vec<_>>(),
        "indents": (0..grid.height).map(|y| grid.indent(y)).collect::<Vec<_>>(),
        "isTiled": grid.is_tiled(),
    })))
}

/// What comes of choosing `cell` after `path`; with no cell, where `path` stands.
#[wasm_bindgen(js_name = selectCell, unchecked_return_type = "data.Selection")]
pub fn select_cell(
    #[wasm_bindgen(unchecked_param_type = "data.Grid")] grid: &Data,
    #[wasm_bindgen(unchecked_param_type = "number[]")] path: &Data,
    cell: Option<usize>,
) -> Result<Data, Refusal> {
    let (grid, path): (_, Vec<usize>) = (read_grid(grid)?, from_data(path)?);
    Ok(to_data(&cell.map_or_else(|| grid.selection(&path), |cell| grid.select(&path, cell))))
}

/// The moves that holding these dice makes.
#[wasm_bindgen(js_name = movesForDice, unchecked_return_type = "data.Button[]")]
pub fn moves_for_dice(
    #[wasm_bindgen(unchecked_param_type = "data.Dice")] dice: &Data,
    #[wasm_bindgen(unchecked_param_type = "number[]")] picked: &Data,
) -> Result<Data, Refusal> {
    let Part::Dice(dice) = from_data(dice)? else { return Err(Refusal("these are not dice".into())) };
    Ok(to_data(&dice.moves_for(&from_data::<Vec<usize>>(picked)?)))
}

/// A game's own pictures.
#[wasm_bindgen(js_name = artOf, unchecked_return_type = "data.Art")]
pub fn art_of(game: &str) -> Result<Data, Refusal> {
    Ok(to_data(catalog().get(game)?.art()))
}

/// A game's table a few moves in, and a diagram of its board if it has one.
#[wasm_bindgen(js_name = sampleOf, unchecked_return_type = "{ scene: data.Scene, diagram: string | null }")]
pub fn sample_of(game: &str) -> Result<Data, Refusal> {
    #[derive(Serialize)]
    struct Sample {
        diagram: Option<String>,
        scene: Scene,
    }

    let scene = catalog().get(game)?.sample();
    Ok(to_data(&Sample { diagram: diagram(&scene), scene }))
}
