//! A die as a list of its runs. A weight is a string of digits, since it may have any length.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Die, Run};

#[derive(Serialize, Deserialize)]
struct WrittenRun {
    first: i64,
    last: i64,
    weight: String,
}

impl Serialize for Die {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.runs().iter().map(|run| WrittenRun {
            first: run.first,
            last: run.last,
            weight: run.weight.to_string(),
        }))
    }
}

impl<'de> Deserialize<'de> for Die {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut runs = Vec::new();
        for run in Vec::<WrittenRun>::deserialize(deserializer)? {
            if run.first > run.last {
                return Err(Error::custom("a run's first face is above its last"));
            }
            let Ok(weight) = run.weight.parse() else {
                return Err(Error::custom("a weight is not a whole number of 0 or more"));
            };
            runs.push(Run::new(run.first, run.last, weight));
        }
        Self::from_runs(runs).map_err(Error::custom)
    }
}
