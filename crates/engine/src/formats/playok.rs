//! The text of a game on PlayOK: `[Tag "value"]` lines, then numbered pairs. The two columns are the
//! seats, and so are the tags `Black` and `White` and the result. Stones alternate from Black,
//! whichever column holds them.

use super::import::{Import, Stated};
use super::moves::{Token, Word, cut_after_number, folded, misnumbered, not_a_move, starts_at_one, words};
use super::{Opened, Reader, Refusal, Span, at_line, numbered_lines, offset_in, spans};
use crate::base::{Error, fold_typed};
use crate::games::Gomoku;
use crate::games::gomoku::{Color, Opening};
use crate::record::{Reason, Record, too_many_moves};
use crate::rules::{Game, Options};
use crate::tr;

const TAGS: [(&str, &str); 4] = [("event", "event"), ("site", "place"), ("date", "date"), ("round", "round")];
/// In renju, the points after the fourth are two offers and the one that is kept.
const OFFERS: std::ops::Range<usize> = 4..6;
const KEPT: usize = 6;

/// Without tags, it is told by a choice of colour, or by a seat that idles before anyone may pass.
pub(super) fn detect(text: &str) -> bool {
    const OPENING_WORDS: usize = 16;
    const FIRST_PAIRS: usize = 6;
    let lines = || numbered_lines(text, 1).take(OPENING_WORDS).map(|(_, line)| line);
    if lines().any(|line| first_tag(line).is_some()) {
        return true;
    }
    let start = lines().map(folded).collect::<Vec<_>>().join(" ");
    let start: Vec<Word<'_>> = words(&start).take(OPENING_WORDS).collect();
    let idles = start.iter().take(FIRST_PAIRS).any(|word| word.token == Token::Dashes);
    let chooses = |pair: &[Word<'_>]| choice(&pair[1]).is_some() && pair[0].token != Token::Unknown;
    let is_list = start.iter().take(2).any(|word| word.point().is_some()) && start[0].token != Token::Unknown;
    let goes_on = start.iter().all(|word| word.token != Token::Resigns && !matches!(word.text, "wins" | "won" | "to"));
    is_list
        && ((idles && starts_at_one(&folded(lines().next().unwrap_or_default())))
            || (goes_on && start.windows(2).any(chooses)))
}

/// A game begins with the first of its tags, or failing those with its first number.
pub(super) fn split(text: &str) -> Result<Vec<Span>, Error> {
    let mut has_moves = false;
    let starts = numbered_lines(text, 1).filter(|(_, line)| {
        let is_tag = first_tag(line).is_some();
        let starts_game = has_moves && (is_tag || starts_at_one(&fold_typed(line)));
        has_moves = !is_tag && (has_moves || words(&fold_typed(line)).take(2).any(|word| word.is_move()));
        starts_game
    });
    spans(text, [0].into_iter().chain(starts.map(|(_, line)| offset_in(text, line))))
}

/// The name and value of the tag that starts a line, and the rest of the line.
fn first_tag(line: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = line.trim_start().strip_prefix('[')?.split_once(' ')?;
    let (value, rest) = rest.trim_start().strip_prefix('"')?.split_once("\"]")?;
    name.bytes().all(|byte| byte.is_ascii_alphabetic()).then_some((name, value, rest))
}

fn choice(word: &Word<'_>) -> Option<Color> {
    [("black", Color::Black), ("white", Color::White)]
        .into_iter()
        .find(|(name, _)| *name == word.text)
        .map(|(_, color)| color)
}

/// A point, or a pass, as it stands in the text.
struct Entry {
    id: String,
    seat: usize,
    line: usize,
}

#[derive(Default)]
struct Sheet<'a> {
    tags: Vec<(&'a str, &'a str)>,
    entries: Vec<Entry>,
    /// For each choice of colour, how many entries came before it.
    choices: Vec<usize>,
    black_seat: usize,
    /// How many places of the columns are filled.
    cells: usize,
    /// Who won, with Black standing for the first seat.
    result: Option<Option<Color>>,
    awaits_move: bool,
}

pub(super) fn read(reader: &Reader<'_>, text: &str, first_line: usize) -> Result<Opened, Refusal> {
    let mut sheet = Sheet::default();
    let parsed = sheet.parse(text, first_line);
    let (mut states, mut hints) = (Options::new(), Options::new());
    if let Some(size) = sheet.tag("gametype").split(',').nth(1).and_then(|size| size.trim().parse::<i64>().ok()) {
        states.set("size", size);
        // PlayOK's gomoku is played to exactly five.
        hints.set("rule", "standard");
    }
    if sheet.entries.iter().any(|entry| entry.id == "pass") {
        states.set("passing", true);
    }
    if sheet.is_renju() {
        states = states.with("rule", "renju").with("size", 15);
    }
    let with_opening = sheet.with_opening().filter(|(opening, moves)| fits(reader, &states, *opening, moves));
    if let Some((opening, _)) = with_opening {
        states.set("opening", opening.id());
    }
    let mut import = Import::gomoku(reader, states, &hints)?;
    if with_opening.is_none() && (sheet.is_renju() || !sheet.choices.is_empty()) {
        import.notes.push(tr!("the opening follows no rule that Teban has, so its choices and offers are left out"));
    } else if sheet.tags.is_empty() {
        import.notes.push(tr!("read as PlayOK writes it: the columns are seats, and -- is no pass"));
    }
    let moves = with_opening.map_or_else(|| sheet.stones(), |(_, moves)| moves);
    let played = moves.iter().try_for_each(|(id, line)| import.play(id).map_err(|error| at_line(error, *line)));
    sheet.describe(&mut import);
    if sheet.result.is_none() && sheet.stated().is_some() && parsed.is_ok() && !import.is_over() {
        import.notes.push(tr!("the moves do not end with the result, and may be cut short"));
    }
    let outcome = played.and(parsed).and_then(|()| import.end_line(sheet.stated()));
    import.finish(outcome)
}

/// Whether the rule of an opening allows the first moves.
fn fits(reader: &Reader<'_>, states: &Options, opening: Opening, moves: &[(String, usize)]) -> bool {
    const LONGEST_OPENING: usize = 8;
    let options = states.clone().with("opening", opening.id());
    let start = reader.catalog.get(Gomoku::info().id).and_then(|entry| entry.start(&options));
    start.is_ok_and(|mut position| moves.iter().take(LONGEST_OPENING).all(|(id, _)| position.play(id).is_ok()))
}

impl<'a> Sheet<'a> {
    fn parse(&mut self, text: &'a str, first_line: usize) -> Result<(), Error> {
        let mut last = first_line;
        for (number, mut line) in numbered_lines(text, first_line) {
            while let Some((name, value, rest)) = first_tag(line) {
                self.tags.push((name, value.trim()));
                line = rest;
            }
            let line = folded(line);
            // A title may stand above the tags or the moves.
            if self.cells > 0 || words(&line).any(|word| word.point().is_some()) {
                words(&line).try_for_each(|word| self.add(&word, number)).map_err(|error| at_line(error, number))?;
            }
            last = number;
        }
        if self.awaits_move { Err(at_line(cut_after_number(), last)) } else { Ok(()) }
    }

    fn add(&mut self, word: &Word<'_>, line: usize) -> Result<(), Error> {
        let seat = self.cells % 2;
        self.awaits_move = matches!(word.token, Token::Number(..));
        match (&word.token, choice(word)) {
            _ if self.result.is_some() => return Err(not_a_move(word.text)),
            _ if self.cells > Record::MAX_MOVES => return Err(too_many_moves()),
            (&Token::Number(count, _), _) if count == self.cells / 2 + 1 && seat == 0 => return Ok(()),
            (&Token::Number(count, _), _) => return Err(misnumbered(count)),
            (&Token::Result(winner), _) => self.result = Some(winner),
            (Token::Dashes, _) => {}
            (_, Some(color)) => {
                self.choices.push(self.entries.len());
                self.black_seat = seat ^ color as usize;
            }
            (Token::Stone(id) | Token::Move(id), _) => {
                // The column of the next stone settles who has which colour.
                if self.choices.last() == Some(&self.entries.len()) {
                    self.black_seat = seat ^ (self.entries.len() % 2);
                }
                self.entries.push(Entry { id: id.clone(), seat, line });
            }
            _ => return Err(not_a_move(word.text)),
        }
        self.cells += 1;
        Ok(())
    }

    fn tag(&self, name: &str) -> &'a str {
        let tag = self.tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        tag.map(|(_, value)| *value).filter(|value| !matches!(*value, "?" | "-")).unwrap_or_default()
    }

    /// Whether it has renju's offers, or ends before them with the first three stones from one seat.
    fn is_renju(&self) -> bool {
        match self.entries.get(KEPT) {
            Some(kept) => kept.id != "pass" && self.entries[OFFERS].iter().any(|offer| offer.id == kept.id),
            None => self.choices == [3] && self.entries[..3].iter().all(|entry| entry.seat == 0),
        }
    }

    /// The moves under RIF's opening or swap2, each with its line, if the choice stands where they have it.
    fn with_opening(&self) -> Option<(Opening, Vec<(String, usize)>)> {
        let mut moves: Vec<_> = self.entries.iter().map(|entry| (entry.id.clone(), entry.line)).collect();
        let take = |chooser: usize| if self.black_seat == chooser { "take-black" } else { "take-white" }.to_owned();
        let line = self.entries.first()?.line;
        if self.is_renju() {
            for (index, (id, _)) in moves.iter_mut().enumerate().take(KEPT + 1).skip(OFFERS.start) {
                id.insert_str(0, if index == KEPT { "keep:" } else { "offer:" });
            }
        }
        match self.choices[..] {
            [3] => moves.insert(3, (take(1), line)),
            [5] => {
                moves.insert(5, (take(0), line));
                moves.insert(3, ("place-two".to_owned(), line));
            }
            _ => return None,
        }
        Some((if self.is_renju() { Opening::Rif } else { Opening::Swap2 }, moves))
    }

    /// The moves that lay a stone or pass, each with its line.
    fn stones(&self) -> Vec<(String, usize)> {
        let is_renju = self.is_renju();
        let stones = self.entries.iter().enumerate().filter(|(index, _)| !(is_renju && OFFERS.contains(index)));
        stones.map(|(_, entry)| (entry.id.clone(), entry.line)).collect()
    }

    /// The colour that is played from the seat that a tag or a result calls `seat`.
    fn color_of(&self, seat: Color) -> Color {
        if self.black_seat == 0 { seat } else { seat.other() }
    }

    fn describe(&self, import: &mut Import) {
        import.name(self.color_of(Color::Black), self.tag("black"));
        import.name(self.color_of(Color::White), self.tag("white"));
        for (name, tag) in TAGS {
            import.tag(tag, self.tag(name));
        }
    }

    fn stated(&self) -> Option<Stated> {
        let in_tag = || match words(self.tag("result")).next()?.token {
            Token::Result(winner) => Some(winner),
            _ => None,
        };
        let winner = self.result.or_else(in_tag)?;
        Some(Stated { winner: winner.map(|seat| self.color_of(seat)), reason: Reason::Agreement })
    }
}
