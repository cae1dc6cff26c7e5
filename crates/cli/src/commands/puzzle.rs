//! `teban puzzle` and `teban lesson`.

use std::path::PathBuf;

use clap::Args;
use teban_engine::Text;
use teban_engine::puzzles::Theme;
use teban_engine::session::exercise::Course;

use super::library::print;
use super::line::Dialogue;
use crate::screens::study::ExerciseScreen;
use crate::screens::study::learn::WORKSHEET_PUZZLES;
use crate::sitting::Practice;
use crate::store::context::Context;
use crate::store::failure::Failure;
use crate::store::input::{FileArgs, check_output};

#[derive(Debug, Args)]
pub(crate) struct PuzzleArgs {
    /// A puzzle's link, or a file of problems to check and add to your own
    #[arg(group = "from")]
    file: Option<PathBuf>,
    /// The puzzle of the day
    #[arg(long, group = "from")]
    daily: bool,
    /// Only your own puzzles that are due
    #[arg(long, group = "from")]
    due: bool,
    /// Only one theme: fours, threes, defence or forbidden
    #[arg(long, group = "from", value_parser = |id: &str| Theme::from_id(id).ok_or("choose from fours, threes, defence, forbidden"))]
    theme: Option<Theme>,
    /// Write the puzzles as a page to print, with their answers
    #[arg(long, value_name = "FILE")]
    worksheet: Option<PathBuf>,
    /// How many puzzles a worksheet takes, where no file is given
    #[arg(long, value_name = "N", default_value_t = WORKSHEET_PUZZLES, requires = "worksheet")]
    count: usize,
    #[command(flatten)]
    reading: FileArgs,
}

impl PuzzleArgs {
    pub fn run(self, context: &mut Context, plain: bool) -> Result<(), Failure> {
        if let (Some(input), Some(output)) = (&self.file, &self.worksheet) {
            check_output(input, output).map_err(|cause| Failure::in_file(input, cause))?;
        }
        let course = match self.theme {
            Some(theme) => Course::Themed { theme },
            None if self.daily => Course::Daily,
            None if self.due => Course::Due,
            None => Course::Rated,
        };
        let (mut puzzles, faults) = match &self.file {
            Some(path) => context.read_puzzles(path, &self.reading)?,
            None => (
                context.next_puzzles(&course, if self.worksheet.is_some() { self.count.max(1) } else { 1 })?,
                Vec::new(),
            ),
        };
        if puzzles.is_empty() {
            return Err(Text::list(faults).into());
        }
        let is_alone = puzzles.len() == 1 && faults.is_empty();
        print(context, faults)?;
        match &self.worksheet {
            Some(path) => print(context, [context.write_worksheet(&puzzles, path)?]),
            None if is_alone => {
                practise(context, Practice::puzzle(context, puzzles.remove(0))?, course.sequel(), plain)
            }
            None => print(context, [context.add_puzzles(puzzles)?]),
        }
    }
}

pub(super) fn lesson(context: &mut Context, game: &str, plain: bool) -> Result<(), Failure> {
    practise(context, Practice::lesson(context, context.catalog.get(game)?)?, Course::Rated, plain)
}

fn practise(context: &mut Context, practice: Practice, course: Course, plain: bool) -> Result<(), Failure> {
    if plain {
        Dialogue::new(context).practise(practice)
    } else {
        crate::screens::run(Box::new(ExerciseScreen::new(practice, course)), context)
    }
}
