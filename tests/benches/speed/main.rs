//! Times our code beside its baselines. Arguments choose the rows whose names contain one of them.

mod timing;

fn main() {
    let bench = timing::Bench::from_args();
}
