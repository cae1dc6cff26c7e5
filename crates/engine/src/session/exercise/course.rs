//! Which puzzle comes next.

use serde::{Deserialize, Serialize};

use crate::analysis::puzzles::{Puzzle, StarterSet, Theme};
use crate::base::{Error, ErrorKind, Rng, Sort, Text};
use crate::catalog::Catalog;
use crate::session::profile::Progress;
use crate::tr;

/// The next rated puzzle is one of this many that are nearest to the player's rating.
const NEAREST: usize = 40;
/// The daily puzzle is neither a beginner's nor a master's.
const DAILY_RATINGS: std::ops::RangeInclusive<u32> = 1000..=1700;

/// A run of puzzles.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Course {
    /// Those that are due, and then the starter set by rating.
    Rated,
    /// The starter set's with one theme, by rating.
    Themed {
        /// The theme.
        theme: Theme,
    },
    /// Only those that are due: from the player's games, imported, or missed before.
    Due,
    /// The one of the day, which is the same for everyone.
    Daily,
}

impl Course {
    /// The course that the next puzzle comes from, after one of this.
    #[must_use]
    pub fn sequel(self) -> Course {
        if self == Course::Daily { Course::Rated } else { self }
    }
}

/// Where puzzles come from.
#[derive(Clone, Copy, Debug)]
pub struct Sources<'a> {
    /// A puzzle of a game that it lacks is passed over.
    pub catalog: &'a Catalog,
    /// The starter set.
    pub starter: &'a StarterSet,
    /// The player's own.
    pub progress: &'a Progress,
    /// The days since 1970.
    pub today: u32,
}

/// A [`Course`] as a menu lists it.
#[derive(Clone, Debug, Serialize)]
pub struct Offered {
    /// The course.
    pub course: Course,
    /// Its name.
    pub name: Text,
    /// How it stands, in a line.
    pub about: Text,
}

impl Sources<'_> {
    /// The courses, with how each stands.
    pub fn courses(&self) -> Vec<Offered> {
        let rating = self.progress.rating();
        let is_done = self.daily().is_some_and(|puzzle| self.progress.has_tried(puzzle));
        let daily = if is_done { tr!("Done for today.") } else { tr!("The same for everyone today.") };
        let mut courses = vec![Offered { course: Course::Due, name: tr!("Your own"), about: self.describe_due() }];
        if self.starter().is_empty() {
            return courses;
        }
        let about = tr!("Picked by your rating, {rating}.", rating);
        courses.insert(0, Offered { course: Course::Rated, name: tr!("Next puzzle"), about });
        courses.push(Offered { course: Course::Daily, name: tr!("Daily puzzle"), about: daily });
        courses.extend(Theme::ALL.map(|theme| {
            let count = self.starter().iter().filter(|puzzle| puzzle.themes.contains(&theme)).count();
            Offered { course: Course::Themed { theme }, name: theme.name(), about: tr!("Puzzles: {count}", count) }
        }));
        courses
    }

    /// The puzzles that a course would give next, up to `count`.
    ///
    /// # Errors
    /// If there is none.
    pub fn next(&self, course: &Course, count: usize) -> Result<Vec<Puzzle>, Error> {
        let puzzles: Vec<&Puzzle> = match course {
            Course::Rated => self.due().chain(self.by_rating(None, count)).collect(),
            Course::Themed { theme } => self.by_rating(Some(*theme), count),
            Course::Due => self.due().collect(),
            Course::Daily => self.daily().into_iter().collect(),
        };
        if !puzzles.is_empty() {
            return Ok(puzzles.into_iter().take(count).cloned().collect());
        }
        let has_only_own = *course == Course::Due || self.starter().is_empty();
        let why = if has_only_own { self.describe_due() } else { tr!("You have tried every one of these.") };
        Err(Error::new(ErrorKind::BadOption, why))
    }

    /// How many of the player's own puzzles are due, or when the next is.
    fn describe_due(&self) -> Text {
        match self.waiting().next().map(|(_, due)| due.saturating_sub(self.today)) {
            None => tr!("None yet. A review makes a puzzle of each win or defence that it proves you missed."),
            Some(0) => tr!("Due now: {count}", count = self.due().count()),
            Some(1) => tr!("None is due until tomorrow."),
            Some(days) => tr!("None is due for {days} days.", days),
        }
    }

    fn due(&self) -> impl Iterator<Item = &Puzzle> {
        self.waiting().filter(|&(_, due)| due <= self.today).map(|(puzzle, _)| puzzle)
    }

    fn waiting(&self) -> impl Iterator<Item = (&Puzzle, u32)> {
        self.progress.waiting().filter(|(puzzle, _)| puzzle.start(self.catalog).is_ok())
    }

    fn starter(&self) -> &[Puzzle] {
        if self.catalog.get("gomoku").is_ok() { self.starter.puzzles() } else { &[] }
    }

    fn daily(&self) -> Option<&Puzzle> {
        let fitting: Vec<&Puzzle> =
            self.starter().iter().filter(|puzzle| DAILY_RATINGS.contains(&puzzle.rating)).collect();
        Rng::new(self.today.into()).pick(&fitting).copied()
    }

    /// Untried puzzles near the rating. They stay the same until one is tried, so a reload gives no other.
    fn by_rating(&self, theme: Option<Theme>, count: usize) -> Vec<&Puzzle> {
        let rating = self.progress.rating();
        let mut rng = Rng::new(rating.unsigned_abs().into());
        let has_theme = |puzzle: &&Puzzle| theme.is_none_or(|theme| puzzle.themes.contains(&theme));
        let mut puzzles: Vec<&Puzzle> = self.starter().iter().filter(has_theme).collect();
        rng.shuffle(&mut puzzles);
        puzzles.order_by_key(|puzzle| i64::from(puzzle.rating).abs_diff(rating.into()));
        let untried = puzzles.into_iter().filter(|puzzle| !self.progress.has_tried(puzzle));
        let mut nearest: Vec<&Puzzle> = untried.take(count.max(NEAREST)).collect();
        rng.shuffle(&mut nearest);
        nearest
    }
}
