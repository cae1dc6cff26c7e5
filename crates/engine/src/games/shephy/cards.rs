//! The sheep and the event cards. The card texts are our own.

use std::fmt;

use serde::{Serialize, Serializer};

use super::bag::Item;
use crate::scene::Tone;
use crate::{Text, text};

/// The rank of a sheep card. It displays as its number of sheep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(pub(super) u8);

impl Rank {
    pub(super) const ONE: Rank = Rank(0);
    pub(super) const THREE: Rank = Rank(1);
    pub(super) const THOUSAND: Rank = Rank(6);

    /// The ranks from the lowest.
    pub const ALL: [Rank; 7] = [Rank(0), Rank(1), Rank(2), Rank(3), Rank(4), Rank(5), Rank(6)];

    /// How many sheep it stands for.
    pub fn sheep(self) -> u32 {
        [1, 3, 10, 30, 100, 300, 1000][self.index()]
    }

    pub(super) fn below(self) -> Option<Rank> {
        self.0.checked_sub(1).map(Rank)
    }

    pub(super) fn above(self) -> Rank {
        Rank(self.0 + 1).min(Rank::THOUSAND)
    }

    /// The largest rank that is not above a number of sheep.
    pub(super) fn at_most(sheep: u32) -> Rank {
        Rank::ALL.into_iter().rfind(|rank| rank.sheep() <= sheep).unwrap_or(Rank::ONE)
    }
}

impl Item for Rank {
    const KINDS: &[Rank] = &Rank::ALL;

    fn index(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.sheep().fmt(f)
    }
}

impl Serialize for Rank {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.sheep().serialize(serializer)
    }
}

macro_rules! events {
    ($($card:ident $id:literal $copies:literal $tone:ident
       $en:literal $ja:literal $zh:literal, $en_text:literal $ja_text:literal $zh_text:literal;)+) => {
        /// An event card. It displays as its id.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Event {
            $(#[doc = $en_text] $card,)+
        }

        impl Event {
            /// The cards in order of id.
            pub const ALL: [Event; 19] = [$(Event::$card),+];

            /// The name that moves and options use.
            pub fn id(self) -> &'static str {
                match self { $(Event::$card => $id,)+ }
            }

            /// How many of it the deck has.
            pub fn copies(self) -> u8 {
                match self { $(Event::$card => $copies,)+ }
            }

            /// The name that people see.
            pub fn name(self) -> Text {
                match self { $(Event::$card => text!($en, $ja, $zh),)+ }
            }

            /// What it does, in words.
            pub fn text(self) -> Text {
                match self { $(Event::$card => text!($en_text, $ja_text, $zh_text),)+ }
            }

            pub(super) fn tone(self) -> Tone {
                match self { $(Event::$card => Tone::$tone,)+ }
            }
        }
    };
}

events! {
    AllPurposeSheep "all-purpose-sheep" 1 Neutral "All-purpose Sheep" "万能ひつじ" "万能羊",
        "Acts as a card in your hand, which stays there." "手札1枚の効果をまねる。その手札は残る。" "模仿一张手牌的效果，该牌留在手中。";
    BeFruitful "be-fruitful" 3 Good "Be Fruitful" "産めよ" "生养",
        "Gain a copy of one of your sheep." "場のひつじ1枚と同じものを得る。" "复制场上的一张羊。";
    Crowding "crowding" 1 Bad "Crowding" "過密" "拥挤",
        "Lose sheep until only 2 cards remain." "場が2枚になるまでひつじを失う。" "失去羊，直到只剩2张。";
    Dominion "dominion" 2 Good "Dominion" "統率" "统率",
        "Merge any sheep into one card, rounding down." "好きなひつじを1枚にまとめる（端数切り捨て）。" "把任意几张羊合成一张，向下取整。";
    FallingRock "falling-rock" 1 Bad "Falling Rock" "落石" "落石",
        "Lose 1 sheep card." "ひつじを1枚失う。" "失去1张羊。";
    FillTheEarth "fill-the-earth" 1 Good "Fill the Earth" "地に満ちよ" "遍满大地",
        "Gain as many 1s as you like." "1のひつじを好きなだけ得る。" "获得任意张数的1。";
    Flourish "flourish" 1 Good "Flourish" "繁栄" "繁荣",
        "Pick a sheep. Gain 3 of the rank below it." "ひつじを1枚選び、1つ下のランクを3枚得る。" "选一张羊，获得3张低一级的羊。";
    GoldenHooves "golden-hooves" 1 Good "Golden Hooves" "黄金の蹄" "黄金之蹄",
        "Raise any sheep below your best by one rank." "最大でないひつじを好きなだけ1ランク上げる。" "把任意张非最大的羊各升一级。";
    Inspiration "inspiration" 1 Neutral "Inspiration" "霊感" "灵感",
        "Take any card from the deck." "山札から好きな1枚を手札に加える。" "从牌库中任选一张加入手牌。";
    Lightning "lightning" 1 Bad "Lightning" "落雷" "落雷",
        "Lose your best sheep card." "最大のひつじを1枚失う。" "失去一张最大的羊。";
    Meteor "meteor" 1 Bad "Meteor" "メテオ" "陨石",
        "Lose 3 sheep cards. This card is exiled." "ひつじを3枚失う。このカードは追放される。" "失去3张羊，此牌被放逐。";
    Multiply "multiply" 1 Good "Multiply" "増やせよ" "繁衍",
        "Gain a 3." "3のひつじを得る。" "获得一张3。";
    Plague "plague" 1 Bad "Plague" "疫病" "瘟疫",
        "Pick a rank you have. Lose all of it." "ランクを1つ選び、そのひつじをすべて失う。" "选择一个等级，失去该等级所有的羊。";
    PlanningSheep "planning-sheep" 1 Neutral "Planning Sheep" "対策ひつじ" "对策羊",
        "Exile a card from your hand for good." "手札を1枚、ゲームから追放する。" "永久放逐一张手牌。";
    SheepDog "sheep-dog" 1 Neutral "Sheep Dog" "牧羊犬" "牧羊犬",
        "Discard a card from your hand unplayed." "手札を1枚、使わずに捨てる。" "弃掉一张手牌，不执行效果。";
    Shephion "shephion" 1 Bad "Shephion" "シェフィオン" "谢菲昂",
        "Lose every sheep, and the game." "ひつじをすべて失い、負けになる。" "失去所有的羊，游戏失败。";
    Slump "slump" 1 Bad "Slump" "暴落" "暴跌",
        "Lose half your sheep cards, rounding down." "ひつじの半分（切り捨て）を失う。" "失去一半的羊（向下取整）。";
    Storm "storm" 1 Bad "Storm" "嵐" "风暴",
        "Lose 2 sheep cards." "ひつじを2枚失う。" "失去2张羊。";
    Wolves "wolves" 1 Bad "Wolves" "狼" "狼群",
        "Your best sheep drops a rank. A 1 is lost." "最大のひつじ1枚が1ランク下がる。1なら失う。" "一张最大的羊降一级，若是1则失去。";
}

impl Item for Event {
    const KINDS: &[Event] = &Event::ALL;

    fn index(self) -> usize {
        self as usize
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id())
    }
}
