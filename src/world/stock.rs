//! The verbs that every adventure understands, and that do nothing until a rule says so.

use serde::Deserialize;

use super::shape::Shape;
use crate::base::lang::Msg;

macro_rules! stock {
    ($($verb:ident: $id:literal, [$($shape:ident),+], $bare:path, $with_item:path;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
        pub enum Stock { $($verb),+ }

        impl Stock {
            pub const ALL: &[Stock] = &[$(Stock::$verb),+];

            pub fn id(self) -> &'static str {
                match self { $(Stock::$verb => $id),+ }
            }

            pub fn shapes(self) -> &'static [Shape] {
                match self { $(Stock::$verb => &[$(Shape::$shape),+]),+ }
            }

            /// The replies when no rule applies: to the verb alone, and to the verb with an item.
            pub fn refusals(self) -> [Msg; 2] {
                match self { $(Stock::$verb => [$bare, $with_item]),+ }
            }
        }
    };
}

stock! {
    Enter: "enter", [Item], Msg::StockEnterItem, Msg::StockEnterItem;
    Exit: "exit", [Item], Msg::StockExitItem, Msg::StockExitItem;
    Listen: "listen", [Nothing, Item], Msg::StockListen, Msg::StockListenItem;
    Smell: "smell", [Nothing, Item], Msg::StockSmell, Msg::StockSmellItem;
    Touch: "touch", [Item, TwoItems], Msg::StockTouchItem, Msg::StockTouchItem;
    Taste: "taste", [Item], Msg::StockTasteItem, Msg::StockTasteItem;
    Drink: "drink", [Item], Msg::StockDrinkItem, Msg::StockDrinkItem;
    Jump: "jump", [Nothing, Item], Msg::StockJump, Msg::StockJumpItem;
    Hit: "hit", [Item, TwoItems], Msg::StockHitItem, Msg::StockHitItem;
    Throw: "throw", [Item, TwoItems], Msg::StockThrowItem, Msg::StockThrowItem;
    Kiss: "kiss", [Item], Msg::StockKissItem, Msg::StockKissItem;
    Wave: "wave", [Nothing, Item], Msg::StockWave, Msg::StockWaveItem;
    Sing: "sing", [Nothing], Msg::StockSing, Msg::StockSing;
    Sleep: "sleep", [Nothing], Msg::StockSleep, Msg::StockSleep;
    Wake: "wake", [Nothing, Item], Msg::StockWake, Msg::StockWakeItem;
    Dig: "dig", [Nothing, Item, TwoItems], Msg::StockDig, Msg::StockDigItem;
    Cut: "cut", [Item, TwoItems], Msg::StockCutItem, Msg::StockCutItem;
    Burn: "burn", [Item, TwoItems], Msg::StockBurnItem, Msg::StockBurnItem;
    Tie: "tie", [Item, TwoItems], Msg::StockTieItem, Msg::StockTieItem;
    Fill: "fill", [Item, TwoItems], Msg::StockFillItem, Msg::StockFillItem;
    Rub: "rub", [Item, TwoItems], Msg::StockRubItem, Msg::StockRubItem;
    Turn: "turn", [Item, TwoItems], Msg::StockTurnItem, Msg::StockTurnItem;
    Swim: "swim", [Nothing, Item], Msg::StockSwim, Msg::StockSwimItem;
    Buy: "buy", [Item], Msg::StockBuyItem, Msg::StockBuyItem;
    Pray: "pray", [Nothing], Msg::StockPray, Msg::StockPray;
    Think: "think", [Nothing], Msg::StockThink, Msg::StockThink;
    Sorry: "sorry", [Nothing], Msg::StockSorry, Msg::StockSorry;
    No: "no", [Nothing], Msg::StockNo, Msg::StockNo;
}
