//! How long a large opening book takes to open, in each format that holds one, and whether that
//! time grows in step with its size.

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Result, ensure};
use teban_engine::formats::{Format, Reader};
use teban_engine::{Catalog, Match, Options, Rng};

use super::median;

const ROUNDS: usize = 5;
const SIZES: [usize; 2] = [100_000, 400_000];
/// A line ends by chance, and no later than this.
const LONGEST_LINE: usize = 40;

pub fn run() -> Result<()> {
    let (catalog, mut rng) = (Catalog::builtin(), Rng::new(1));
    let reader = Reader::new(&catalog);
    let books =
        SIZES.into_iter().map(|moves| random_book(&catalog, moves, &mut rng)).collect::<Result<Vec<Match>>>()?;
    println!("{:<8}{:>9}{:>8}{:>10}{:>26}", "Format", "moves", "MB", "seconds", "time a move, to the first");
    for format in [Format::Lib, Format::Sgf, Format::Json] {
        let mut first = None;
        for (book, moves) in books.iter().zip(SIZES) {
            let file = format.export(book)?.bytes;
            ensure!(count_moves(&reader.read(&file)?.game) == moves, "the {} book did not open whole", format.id());
            let time_one = |_| {
                let start = Instant::now();
                let opened = black_box(reader.read(&file));
                opened.map(|_| start.elapsed())
            };
            let seconds = median(&mut (0..ROUNDS).map(time_one).collect::<Result<Vec<_>, _>>()?).as_secs_f64();
            let each = seconds / moves as f64;
            let ratio = each / *first.get_or_insert(each);
            println!("{:<8}{moves:>9}{:>8.1}{seconds:>10.2}{ratio:>26.2}", format.id(), file.len() as f64 / 1e6);
        }
    }
    Ok(())
}

fn count_moves(book: &Match) -> usize {
    let record = book.record();
    record.moves.len() + record.variations.iter().map(|line| line.moves.len()).sum::<usize>()
}

/// A renju book in which every move has a label, and about every second one starts a variation.
fn random_book(catalog: &Catalog, moves: usize, rng: &mut Rng) -> Result<Match> {
    let options = Options::new().with("rule", "renju");
    let mut book = Match::builder(catalog.get("gomoku")?).options(options).players(["human", "human"]).build()?;
    book.branch();
    let mut added = 0;
    while added < moves {
        if book.ply() == LONGEST_LINE || book.outcome().is_some() || rng.below(2) == 0 {
            book.seek(book.ply().saturating_sub(1 + rng.below(2) as usize));
        }
        let Some(id) = book.position().draw(rng) else { continue };
        added += usize::from(!book.continuations().contains(&id.as_str()));
        book.set_label(&id, "a");
        book.force(&id)?;
    }
    Ok(book)
}
