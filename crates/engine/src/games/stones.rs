//! The stone-taking game (石取りゲーム).

use std::fmt;
use std::ops::RangeInclusive;

use serde::Serialize;

use crate::game::win_or_lose;
use crate::moves::id_number;
use crate::scene::{Counter, Cue, Narration, Pace, Pile, Scene, Theme};
use crate::text::plural;
use crate::{
    Choice, Error, Game, GameInfo, Moves, OptionKind, OptionSpec, Options, Rng, Text, Turn, Viewer, legal_moves, text,
};

pub(crate) const DRAWN_STONES: RangeInclusive<u32> = 50..=69;
const DRAWN_FIRST_MAX: RangeInclusive<u32> = 1..=7;

/// One pile and two players. Each take is limited by the one before, and the last stone wins.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Stones {
    /// Absent until it is drawn.
    stones: Option<u32>,
    /// Absent until it is drawn.
    max: Option<u32>,
    addition: u32,
    seat: usize,
}

/// A move in [`Stones`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Chance sets the size of the pile.
    SetStones(u32),
    /// Chance sets the limit of the first take.
    SetFirstMax(u32),
    /// Takes so many stones.
    Take(u32),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::SetStones(stones) => write!(f, "stones:{stones}"),
            Move::SetFirstMax(max) => write!(f, "first-max:{max}"),
            Move::Take(count) => write!(f, "{count}"),
        }
    }
}

impl Stones {
    /// The stones left.
    pub fn pile(&self) -> u32 {
        self.stones.unwrap_or(0)
    }

    /// The most that the seat in play may take.
    pub fn limit(&self) -> u32 {
        self.max.unwrap_or(0).min(self.pile())
    }

    /// How many more than the last take the next may be.
    pub fn addition(&self) -> u32 {
        self.addition
    }
}

impl Game for Stones {
    type Move = Move;

    fn info() -> GameInfo {
        let count = |key, label, range| OptionSpec::new(key, label, OptionKind::int(range));
        GameInfo::new("stones", text!("Stones", "石取りゲーム", "取石子"))
            .summary(text!("Take the last stone. You can always win, if you see how.", "最後の石を取れば勝ち。見抜ければ必ず勝てます。", "取走最后一颗石子就赢。看透了就一定能赢。"))
            .rules(text!(
                "Two players take stones from one pile in turn. Whoever takes the last stone wins.\n\nThe first take has a limit of its own. After that you may take from 1 up to 3 more than was just taken (the option \"addition\" changes the 3).\n\nYou see the pile and the first limit, and then choose to go first or second. One of the two always wins with perfect play.",
                "2人で交互に山から石を取り、最後の石を取ったほうが勝ちです。\n\n初手には上限があります。そのあとは1個から、直前に取られた数より3個多い数まで取れます（この3はオプションで変えられます）。\n\n山と初手の上限を見てから、先手か後手かを選びます。どちらかに必ず必勝法があります。",
                "两人轮流从一堆石子中取子，取走最后一颗的人获胜。\n\n第一手有单独的上限。之后每次最少取1颗，最多比对方刚取的多3颗（可在选项中修改这个3）。\n\n看过石子数和首手上限后再选择先手或后手，其中一方必有必胜法。"
            ))
            .option(count("stones", text!("Stones", "石の数", "石子数"), 1..=1_000_000))
            .option(count("first_max", text!("First limit", "初手の上限", "首手上限"), 1..=1_000))
            .option(count("addition", text!("Addition", "上乗せ", "增量"), 0..=1_000).default(3))
            .seats_after_setup()
    }

    fn start(options: &Options) -> Result<Self, Error> {
        let (stones, max) = (options.int("stones").ok(), options.int("first_max").ok());
        Ok(Stones { stones, max, addition: options.int("addition")?, seat: 0 })
    }

    fn turn(&self) -> Turn {
        match (self.stones, self.max) {
            (None, _) | (_, None) => Turn::Chance,
            (Some(0), _) => Turn::Over,
            _ => Turn::Seat(self.seat),
        }
    }

    fn moves(&self, moves: &mut Moves<Move>) {
        match (self.stones, self.max) {
            (None, _) => DRAWN_STONES.for_each(|stones| moves.push_chance(Move::SetStones(stones), 1)),
            (_, None) => DRAWN_FIRST_MAX.for_each(|max| moves.push_chance(Move::SetFirstMax(max), 1)),
            _ => moves.extend((1..=self.limit()).map(Move::Take)),
        }
    }

    fn apply(&mut self, mv: Move) {
        match mv {
            Move::SetStones(stones) => self.stones = Some(stones),
            Move::SetFirstMax(max) => self.max = Some(max),
            Move::Take(count) => {
                self.stones = Some(self.pile() - count);
                self.max = Some(count + self.addition);
                self.seat ^= 1;
            }
        }
    }

    fn score(&self, seat: usize) -> i64 {
        win_or_lose(Some(self.seat ^ 1), seat)
    }

    fn view(&self, _viewer: Viewer) -> Scene {
        let limit = self.limit();
        let pile = Pile::new(text!("Stones", "石", "石子"), self.pile());
        let scene = Scene::new().theme(Theme::Garden);
        if limit == 0 {
            return scene.with(pile);
        }
        let addition = self.addition;
        scene.with(Counter::new(text!("Limit", "上限", "上限"), limit)).with(pile.take("", 1..=limit)).prompt(text!(
            "Take up to {limit}. The reply may be up to {addition} more than your take.",
            "{limit}個まで取れます。相手はそれより{addition}個多くまで取れます。",
            "最多取{limit}颗。对方最多可比你多取{addition}颗。"
        ))
    }

    fn seat_name(&self, seat: usize) -> Text {
        super::order_name(seat)
    }

    fn label(&self, mv: Move) -> Text {
        match mv {
            Move::SetStones(stones) => {
                text!("The pile has {stones} stones", "山には石が{stones}個", "共有{stones}颗石子")
            }
            Move::SetFirstMax(max) => {
                text!("The first take is limited to {max}", "初手は{max}個まで", "第一手最多取{max}颗")
            }
            Move::Take(count) => {
                let s = plural(count);
                text!("Take {count} stone{s}", "{count}個取る", "取{count}颗")
            }
        }
    }

    fn narrate(&self, mv: Move, _viewer: Viewer) -> Narration {
        let Move::Take(count) = mv else {
            return Narration::new(self.label(mv));
        };
        let left = self.pile() - count;
        let told = text!("takes {count}, leaving {left}", "{count}個取って残り{left}個", "取{count}颗，剩{left}颗");
        Narration::new(told).cue(Cue::Stone).pace(Pace::Slow)
    }

    fn why_not(&self, id: &str) -> Option<Text> {
        let limit = self.limit();
        let asked: i128 = id.parse().ok().filter(|_| limit > 0)?;
        if asked < 1 {
            return Some(text!("take at least 1 stone", "少なくとも1個は取ってください", "至少要取1颗"));
        }
        (asked > limit.into()).then(|| {
            text!(
                "{asked} is too many: the limit is {limit}",
                "{asked}個は多すぎます。上限は{limit}個です",
                "{asked}颗太多了，上限是{limit}颗"
            )
        })
    }

    fn ending(&self) -> Option<Text> {
        Some(text!("The last stone is taken.", "最後の石が取られました。", "最后一颗石子被取走了。"))
    }

    fn find_move(&self, id: &str) -> Option<Choice<Move>> {
        if self.turn() == Turn::Chance {
            return legal_moves(self).iter().find(|choice| choice.mv.to_string() == id).copied();
        }
        id_number(id).filter(|&count| count <= self.limit()).map(|count| Choice::new(Move::Take(count)))
    }

    fn random_move(&self, rng: &mut Rng, _scratch: &mut Moves<Move>) -> Move {
        let mut among =
            |range: RangeInclusive<u32>| range.start() + rng.below((range.end() - range.start() + 1).into()) as u32;
        match (self.stones, self.max) {
            (None, _) => Move::SetStones(among(DRAWN_STONES)),
            (_, None) => Move::SetFirstMax(among(DRAWN_FIRST_MAX)),
            _ => Move::Take(among(1..=self.limit())),
        }
    }
}
