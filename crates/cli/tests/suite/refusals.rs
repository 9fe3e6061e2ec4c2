//! Bad input gets status 2, its cause, and nothing on standard output.

use super::*;

#[test]
fn a_refusal_names_its_cause() {
    for (args, cause) in [
        ("soup", "AMOUNT"),
        ("soup -5", "-5"),
        ("soup lots", "lots"),
        ("soup 4 --serve -1,2", "-1"),
        ("soup 4 --drain-a d6", "--drain-b"),
        ("soup 4 --until 0.9", "--until"),
        ("soup 0..10^18", "10000000 questions"),
        ("soup 1..10^4 1..10^4", "10000000 questions"),
        ("new21 21 17", "MAX_PTS"),
        ("new21 --draw d6", "--stop"),
        ("new21 21 17 10 --draw d6", "--draw"),
        ("new21 21 17 10 --mod 1000", "not a prime"),
        ("new21 10^18 10^18 10 --exact", "limit"),
        ("dice pick", "--file"),
        ("dice pick --file missing.csv", "missing.csv"),
        ("dice pick d6 d8 --time-limit -1", "seconds"),
        ("dice pick d6 d8 --time-limit 1e300", "seconds"),
        ("dice versus d6", "two dice"),
        ("dice show 3d6 +2", "quotes"),
        ("dice show 3d6 -2", "quotes"),
        ("dice --exact", "pick"),
    ] {
        assert_refused(args, "", cause);
    }
}

#[test]
fn a_message_does_not_steer_the_terminal() {
    for args in ["dice show 'd6\x1b[2J'", "dice pick --file '\x1b[2J'"] {
        let message = tool::run(args, b"").stderr;
        assert!(!message.is_empty() && !message.contains(&0x1b));
    }
}

#[test]
fn extreme_numbers_are_answered_or_refused() {
    for extreme in [
        "0",
        "9223372036854775807",
        "18446744073709551615",
        "18446744073709551616",
    ] {
        for args in [
            "soup X",
            "soup 1 X",
            "soup X..X:X",
            "soup 0..X:X",
            "soup 1 --mod X",
            "new21 X X X",
            "new21 X 1 X",
            "new21 --stop 1 --draw d6 --bust X",
            "dice pick d6 d8 --take X",
            "dice pick d6 d8 --top X",
            "dice pick d6 d8 --time-limit X",
            "dice show X",
        ] {
            let args = args.replace('X', extreme);
            let output = tool::run(&args, b"");
            assert!(
                matches!(output.status.code(), Some(0 | 2 | 3)),
                "{args}: {}",
                text(output.stderr)
            );
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    let full = std::fs::File::options()
        .write(true)
        .open("/dev/full")
        .unwrap();
    let output = tool::command("soup 50").stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(text(output.stderr).contains("cannot print"));
}

#[test]
fn a_million_long_fractions_are_refused_before_they_are_made() {
    let dice = "d{1:1e3000, 2}\n".repeat(1000);
    assert_refused("dice pairs --file - --exact --format csv", dice, "memory");
}
