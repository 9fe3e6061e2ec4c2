//! Times our code beside its baselines. Arguments choose the rows whose names contain one of them.

mod cli;
mod dice;
mod games;
mod new21;
mod notation;
mod soup;
mod timing;

fn main() {
    let bench = timing::Bench::from_args();
    soup::run(&bench);
    new21::run(&bench);
    dice::run(&bench);
    games::run(&bench);
    notation::run(&bench);
    cli::run(&bench);
}
