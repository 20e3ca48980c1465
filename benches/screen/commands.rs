//! Each command that prints and exits, on a duel, on a large input and on a tenth of that.

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

use crate::{percentile, wanted};

const FLEETS: [&str; 3] = ["duel", "25.ron", "250.ron"];
const SCATTERED: [&str; 3] = ["duel", "25-scattered.ron", "250-scattered.ron"];
const SAVES: [&str; 3] = ["20.hexwake", "2000.hexwake", "20000.hexwake"];
const BLOCKS: [&str; 3] = ["1.txt", "100.txt", "1000.txt"];

fn time(folder: &Path, call: &str) -> f64 {
    let time = |_| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hexwake"));
        command.args(call.split(' ')).current_dir(folder).env("XDG_DATA_HOME", folder);
        let started = Instant::now();
        assert!(command.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap().success(), "{call}");
        started.elapsed()
    };
    percentile((0..5).map(time).collect(), 50)
}

pub fn all(folder: &Path) {
    fs::write(folder.join("battle"), "auto all").unwrap();
    for blocks in [1, 100, 1000] {
        let block = |number| {
            format!("Cog {number}: Large vehicle; Speed 20 ft. (poor); hp 900 (hardness 5); Cost 9,000 gp.\n")
        };
        fs::write(folder.join(format!("{blocks}.txt")), (0..blocks).map(block).collect::<String>()).unwrap();
    }
    let calls = [
        ("check _", FLEETS),
        ("run _ --orders battle --seed 1", FLEETS),
        ("run _ --orders battle --seed 1 --json", FLEETS),
        ("run _ --orders battle --seed 1 --json", SCATTERED),
        ("sim _ -n 10", FLEETS),
        ("check _", SAVES),
        ("run _ --json", SAVES),
        ("odds _ Osprey Gull", SAVES),
        ("report _", SAVES),
        ("report _ --html", SAVES),
        ("export _", SAVES),
        ("import _ --print", BLOCKS),
    ];
    println!("\n{:<66} {:>8} {:>8} {:>8}", "commands: medians, in ms", "least", "a tenth", "large");
    for (call, files) in calls {
        let name = format!("command: {}", call.replace('_', files[2]));
        if wanted(&name) {
            let [least, tenth, large] = files.map(|file| time(folder, &call.replace('_', file)));
            println!("{name:<66} {least:>8.1} {tenth:>8.1} {large:>8.1}");
        }
    }
    for call in ["list", "show caravel", "completions bash", "man"] {
        let name = format!("command: {call}");
        if wanted(&name) {
            println!("{name:<66} {:>8.1}", time(folder, call));
        }
    }
}
