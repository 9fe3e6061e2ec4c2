use std::{fmt::Debug, time::Duration};

use oddsmith_dice::{Draft, Exact, Floating, Modular, Pairs, pairs, totals};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{from_value, json, to_value};

use crate::{STATEMENT, dice};

fn assert_round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
    let text = serde_json::to_string(&value).unwrap();
    assert_eq!(serde_json::from_str::<T>(&text).unwrap(), value, "{text}");
}

#[test]
fn questions_and_answers_round_trip() {
    let dice = dice(&STATEMENT);
    let draft = Draft::half(&dice[..]).unwrap().with_top(2).unwrap();
    assert_round_trip(draft.best_dice().unwrap());
    for time_limit in [Duration::ZERO, Duration::MAX] {
        let draft = draft.clone().with_time_limit(time_limit);
        assert_round_trip(draft.best_picks().unwrap());
        assert_round_trip(draft);
    }
    let pairs = pairs(&dice).unwrap();
    let counts = &pairs.rows()[0][1];
    assert_eq!(to_value(counts).unwrap()["wins"], "16");
    assert_round_trip(counts.odds(Floating).unwrap());
    assert_round_trip(counts.odds(Exact).unwrap());
    assert_round_trip(counts.odds(Modular::new(101).unwrap()).unwrap());
    assert_round_trip(pairs);
    assert_round_trip(totals(&dice[2], Exact).unwrap());
}

#[test]
fn what_could_not_be_built_is_not_read() {
    let mut draft = to_value(Draft::half(dice(&STATEMENT)).unwrap()).unwrap();
    draft["take"] = json!(5);
    let error = from_value::<Draft>(draft).unwrap_err();
    assert_eq!(error.to_string(), "cannot take 5 of 4 dice; take at most 4");
    assert!(from_value::<Pairs>(json!({ "rows": [[]] })).is_err());
}
