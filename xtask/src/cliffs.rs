//! Looks for ordinary questions that the tool is slow to answer.

use anyhow::{Context, Result};
use fastrand::Rng;
use xshell::{Shell, cmd};

use crate::workspace::Workspace;

/// What a player, a designer or a setter would type. `[2..9]` is a size, which the second round
/// multiplies by ten. `[a|b]` is a choice, `DIE` one of [`DICE`], and `JUMPS` a board's jumps.
const QUESTIONS: &[&str] = &[
    "soup [1..5000] [|--turns|--left]",
    "soup [2..100] [2..100] --serve [1,0:55%|2,1|3,0] --serve [0,1|1,2|0,4] [|--turns|--left]",
    "soup [5..200] --drain-a DIE --drain-b DIE [|--turns|--left]",
    "new21 [1..1000] [1..1000] [1..1000] [|--totals|--turns]",
    "new21 --stop [5..300] --draw DIE [|--bust 1|--limit 300] [|--turns]",
    "dice show [1..20]d[4|6|8|10|12|20|100][|kh1|dl1|ro1|'!'|'cs>=4']",
    "dice show DIE DIE DIE",
    "dice versus [1..12]d[6|8|10|20][|kh1|'!'] [1..12]d[4|6|12]",
    "dice pairs DIE DIE DIE [1..4]d6 [1..3]d8",
    "dice pick d[4..20] d[4..20] d[4..20] d[4..20] [1..3]d6 [1..3]d4 [|d6 d8|d4 d6 d10 d12]",
    "duel [5..200] DIE [5..200] DIE [|--first a|--first b] [|--turns|--left]",
    "series --first-to [2..25] --win-by [1|2] --chance [55%|0.6|2/3|0.637,0.41] [|--turns]",
    "series --best-of [3|5|7|9|19|35] --chance 60%,60%,45%,45%,60%,45%,60% [|--turns]",
    "risk [1..60] [1..60] [||--defend-dice 3|--attack-dice 2] [|--turns|--left]",
    "blackjack --decks [1..8] [|--up A|--up 2|--up 6|--up K] [|--hit-soft-17] [|--seen 10,6,5]",
    "track [10..100] --roll DIE [|--turns|--within 20]",
    "track [10..100] --roll [d4|d6|d10] --overshoot [stay|bounce] JUMPS [|--turns|--within 30]",
    "track [10..100] --start [1..9] --floor 0 --roll ['d{1,-1}'|'d{1:18,-1:19}'|d6-d6] [|--turns]",
];
const DICE: &str = "[d4|d6|d8+3|d10|d20|2d6|3d6|8d6|4d6kh3|2d6ro1+4|'d6!'|'d{1d8+3:60%,0}']";
const JUMPS: &str = "[|--jump 4:9 --jump 8:2|--jump 1:7 --jump 9:3 --jump 5:8 --jump 6:2]";
const ARITHMETICS: [&str; 3] = ["", "--exact", "--mod 998244353"];
/// A run is stopped after so many seconds of CPU.
const PATIENCE: u32 = 5;

/// Asks `count` questions of each kind whose text starts with `command`.
pub(crate) fn run(workspace: &Workspace, command: &str, count: u64) -> Result<()> {
    let sh = &workspace.sh;
    cmd!(sh, "cargo build --release --package oddsmith").run()?;
    let _inside = sh.push_dir(workspace.target.join("release"));
    for kind in QUESTIONS.iter().filter(|kind| kind.starts_with(command)) {
        println!("{kind}");
        for scale in [1, 10] {
            let mut runs = Vec::new();
            for seed in 0..count {
                let question = draw(kind, scale, &mut Rng::with_seed(seed));
                for arithmetic in ARITHMETICS {
                    runs.push(time(sh, format!("{question} {arithmetic}"))?);
                }
            }
            runs.sort_by(|a, b| b.seconds.total_cmp(&a.seconds));
            let slow = runs.iter().filter(|run| run.seconds >= 0.1);
            let refused = runs.iter().filter(|run| !run.is_answered).count();
            println!(
                "  at {scale}× the size: {} of {} take 0.1 s or more, and {refused} get no answer",
                slow.clone().count(),
                runs.len()
            );
            for run in slow.take(3) {
                let remark = if run.is_answered { "" } else { "(no answer)" };
                println!("    {:.2} s  {} {remark}", run.seconds, run.arguments);
            }
        }
    }
    Ok(())
}

fn draw(kind: &str, scale: u64, rng: &mut Rng) -> String {
    let kind = kind.replace("DIE", DICE).replace("JUMPS", JUMPS);
    let pieces = kind.split(['[', ']']).map(|piece| {
        let size = piece.split_once("..");
        match size.map(|(low, high)| (low.parse::<u64>(), high.parse::<u64>())) {
            Some((Ok(low), Ok(high))) => (scale * rng.u64(low..=high)).to_string(),
            _ => Vec::from_iter(piece.split('|'))[rng.usize(..=piece.matches('|').count())].into(),
        }
    });
    Vec::from_iter(String::from_iter(pieces).split_whitespace()).join(" ")
}

struct Run {
    arguments: String,
    seconds: f64,
    is_answered: bool,
}

/// Measures CPU time, which a busy machine hardly changes. The shell's `times` ends with that of
/// its children, as in `0m0.12s 0m0.01s`.
fn time(sh: &Shell, arguments: String) -> Result<Run> {
    let script = format!("ulimit -t {PATIENCE}; ./oddsmith {arguments} >/dev/null; echo $?; times");
    let printed = cmd!(sh, "sh -c {script}").ignore_stderr().read()?;
    let seconds = |time: &str| {
        let (minutes, seconds) = time.strip_suffix('s')?.split_once('m')?;
        Some(60.0 * minutes.parse::<f64>().ok()? + seconds.parse::<f64>().ok()?)
    };
    let times = printed.split_whitespace().rev().take(2).map(seconds);
    Ok(Run {
        arguments,
        seconds: times
            .sum::<Option<f64>>()
            .context("`times` is unreadable")?,
        is_answered: printed.starts_with('0'),
    })
}

#[test]
fn sizes_are_scaled_and_choices_are_not() {
    let question = draw("show [3..3]d[6|6] [|] --all", 10, &mut Rng::with_seed(1));
    assert_eq!(question, "show 30d6 --all");
}
