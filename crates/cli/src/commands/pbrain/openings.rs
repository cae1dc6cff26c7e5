//! The engine's part in an opening: Gomocup's swap2, and Yixin-Board's swap2 and Soosyrv-8.

use std::time::Instant;

use teban_engine::games::gomoku::{Color, Gomoku, Move, Point, Stage};
use teban_engine::{Game, Turn, start};

use super::brain::{Brain, Reply};
use super::stones::{Owner, coordinates, numbers};
use super::thinker::Task;

/// The most fifth stones that Soosyrv-8 lets a player name.
const MOST_OFFERS: usize = 8;

fn placed(moves: &[Move]) -> impl Iterator<Item = Point> + '_ {
    moves.iter().filter_map(|mv| match *mv {
        Move::Place(point) => Some(point),
        _ => None,
    })
}

fn spaced(point: Point) -> String {
    format!("{} {}", point.column(), point.row())
}

/// The message for each stone that the engine lays after the first `laid`.
fn announce(opening: &str, laid: usize, moves: &[Move]) -> String {
    let message = |(point, number)| format!("MESSAGE {opening} MOVE{number} {}", spaced(point));
    placed(moves).zip(laid + 1..).map(message).collect::<Vec<_>>().join("\n")
}

/// Makes the choices that the board does not tell of, up to a stone or to the stage `wanted`.
fn skip_choices(position: &mut Gomoku, offers: usize, wanted: Option<Stage>) {
    while Some(position.stage()) != wanted {
        position.apply(match position.stage() {
            Stage::FirstChoice => Move::PlaceTwo,
            Stage::Choosing => Move::Take(Color::Black),
            Stage::Naming => Move::Offers(offers as u8),
            _ => return,
        });
    }
}

impl Brain<'_> {
    /// The opening after these stones and offers.
    fn replay(&self, opening: &str, points: &[Point], offers: usize) -> Result<Gomoku, String> {
        let options = self.stones()?.options(self.settings.rule_to_play()?).with("opening", opening);
        let mut position: Gomoku = start(&options).map_err(|error| error.to_string())?;
        for &point in points {
            skip_choices(&mut position, offers, None);
            let mv = if position.stage() == Stage::Offering { Move::Offer(point) } else { Move::Place(point) };
            if position.find_move(&mv.to_string()).is_none() {
                let cause = if position.stone(point).is_some() { "is occupied" } else { "is against the opening rule" };
                return Err(format!("{} {cause}", coordinates(point)));
            }
            position.apply(mv);
        }
        Ok(position)
    }

    pub fn read_points(&self, lines: &[String]) -> Result<Vec<Point>, String> {
        let stones = self.stones()?;
        lines.iter().map(|line| stones.point(numbers(line, "x,y")?)).collect()
    }

    /// Plays up to `steps` moves in the time of one, until the turn passes or a move `is_last`.
    fn play_steps(&mut self, mut position: Gomoku, steps: usize, is_last: fn(Move) -> bool) -> Vec<Move> {
        let (seat, started, allowance) = (position.turn(), Instant::now(), self.settings.allowance());
        let is_interrupted = &self.interruption(started);
        let mut moves = Vec::new();
        while moves.len() < steps && position.turn() == seat && seat != Turn::Over {
            let time = allowance.map(|whole| whole.part(started.elapsed(), (steps - moves.len()) as u32));
            self.opening_seed = self.opening_seed.wrapping_add(1);
            let (seed, started) = (self.opening_seed, Instant::now());
            let task = Task { position: &position, lines: 1, seed, started, time, is_interrupted };
            let mv = self.thinker.think(&task, &self.settings, &mut drop).best;
            position.apply(mv);
            moves.push(mv);
            if is_last(mv) {
                break;
            }
        }
        self.finish_turn(started);
        moves
    }

    /// Gomocup's `SWAP2BOARD`: up to three of the game's moves in one reply.
    pub fn swap2(&mut self, lines: &[String]) -> Reply {
        let mut stones = self.stones()?.cleared();
        if ![0, 3, 5].contains(&lines.len()) {
            return Err(format!("SWAP2BOARD takes 0, 3 or 5 stones, not {}", lines.len()));
        }
        let mut points = self.read_points(lines)?;
        let position = self.replay("swap2", &points, 0)?;
        points.extend(placed(&self.play_steps(position, 3, |mv| mv == Move::Take(Color::Black))));
        // If TURN comes next, the opponent has taken the colour that did not place the last stone.
        for (index, &point) in points.iter().enumerate() {
            stones.add(point, if (points.len() - index) % 2 == 1 { Owner::Engine } else { Owner::Opponent })?;
        }
        self.set_stones(stones);
        let placed: Vec<String> = points[lines.len()..].iter().copied().map(coordinates).collect();
        Ok(if placed.is_empty() { "SWAP".to_owned() } else { placed.join(" ") })
    }

    /// `yxswap2step1` to `3`. The later two follow a `yxboard`.
    pub fn swap2_step(&mut self, step: usize) -> Reply {
        let points = if step == 1 { Vec::new() } else { self.stones()?.points().collect() };
        let due = [0, 3, 5][step - 1];
        if points.len() != due {
            return Err(format!("step {step} of swap2 needs {due} stones, not {}", points.len()));
        }
        let position = self.replay("swap2", &points, 0)?;
        let moves = self.play_steps(position, 3, |mv| matches!(mv, Move::Take(_)));
        Ok(match moves[..] {
            [Move::Take(Color::Black)] => format!("MESSAGE SWAP2 SWAP{} YES", step - 1),
            [Move::Take(Color::White)] => format!("MESSAGE SWAP2 SWAP{} NO", step - 1),
            _ => announce("SWAP2", due, &moves),
        })
    }

    /// `yxsoosorvstep1` to `6`, with the number of offers and the stones where the step has them.
    pub fn soosyrv_step(&mut self, step: usize, argument: &str, lines: &[String]) -> Reply {
        let points = self.read_points(lines)?;
        let [offers] = match step {
            4 | 5 => numbers(argument, "the number of offers")?,
            6 => [points.len().saturating_sub(4)],
            _ => [1],
        };
        if !(1..=MOST_OFFERS).contains(&offers) {
            return Err(format!("there may be 1 to {MOST_OFFERS} offers, not {offers}"));
        }
        let (due, stage, steps) = match step {
            1 => (0, Stage::Laying, 3),
            2 => (3, Stage::Choosing, 1),
            3 => (3, Stage::Laying, 2),
            4 => (4, Stage::Choosing, 1),
            5 => (4, Stage::Offering, offers),
            _ => (4 + offers, Stage::Keeping, 1),
        };
        if points.len() != due {
            return Err(format!("step {step} of Soosyrv-8 needs {due} stones, not {}", points.len()));
        }
        let mut position = self.replay("soosyrv-8", &points, offers)?;
        skip_choices(&mut position, offers, Some(stage));
        let held = position.to_move();
        let moves = self.play_steps(position, steps, |_| false);
        Ok(match moves[..] {
            [Move::Take(colour)] => {
                format!("MESSAGE SOOSORV SWAP{} {}", step / 2, if colour == held { "N" } else { "Y" })
            }
            [Move::Place(point), Move::Offers(offers)] => format!("MESSAGE SOOSORV MOVE4 {} {offers}", spaced(point)),
            [Move::Keep(point)] => format!("MESSAGE SOOSORV MOVE5C {}", spaced(point)),
            [Move::Offer(_), ..] => {
                let offers = moves.iter().filter_map(|mv| mv.point()).map(spaced);
                let words = ["REFRESH".to_owned()].into_iter().chain(offers).chain(["DONE".to_owned()]);
                words.map(|words| format!("MESSAGE SOOSORV MOVE5 {words}")).collect::<Vec<_>>().join("\n")
            }
            _ => announce("SOOSORV", 0, &moves),
        })
    }
}
