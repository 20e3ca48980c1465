//! What a person waits for: the real binary in a pty, from launch or key to the last byte of the
//! frame, and each command from launch to exit.

#![allow(clippy::unwrap_used)]

mod fleet;
#[allow(dead_code)]
#[path = "../../tests/suite/terminal.rs"]
mod terminal;

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use portable_pty::CommandBuilder;
use terminal::{Terminal, hexwake};

/// Silence for this long means that a frame is whole.
const QUIET: Duration = Duration::from_millis(25);
/// Keys that each change the screen, and together leave it as it was.
const KEYS: [(&str, &[&str]); 5] = [
    ("step, undo", &["\x1b[A", "u"]),
    ("volley, undo", &["f", "u"]),
    ("pan", &["L", "H"]),
    ("zoom", &["-", "+"]),
    ("log, sheet", &["l", "l", "i", "i"]),
];

fn median(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}

fn launch(command: CommandBuilder, (columns, rows): (u16, u16)) -> Terminal {
    let mut terminal = Terminal::open(command, columns, rows);
    terminal.wait_for("? help");
    terminal
}

fn first_frame(name: &str, command: &CommandBuilder, size: (u16, u16)) {
    let time = |_| {
        // The last launch has to have died, or its exit would be timed too.
        std::thread::sleep(QUIET);
        let (launched, drawn) = launch(command.clone(), size).times;
        drawn - launched
    };
    print!("{name:<34} {:>3}x{:<3} {:>8.1}", size.0, size.1, median((0..41).map(time).collect()));
}

fn press(terminal: &mut Terminal, key: &str) -> Duration {
    let pressed = Instant::now();
    terminal.send(key);
    assert!(terminal.read(Duration::from_secs(5)), "{key:?} drew nothing:\n{}", terminal.text());
    while terminal.read(QUIET) {}
    terminal.times.1 - pressed
}

/// The nanoseconds that the process has run for, and its peak memory in MB, on Linux.
fn usage(terminal: &Terminal) -> Option<(u64, f64)> {
    let process = Path::new("/proc").join(terminal.child.process_id()?.to_string());
    let first_number = |text: &str| text.split_whitespace().next()?.parse::<u64>().ok();
    let threads = fs::read_dir(process.join("task")).ok()?.flatten();
    let ran = threads
        .filter_map(|thread| first_number(&fs::read_to_string(thread.path().join("schedstat")).ok()?))
        .sum();
    let peak = first_number(fs::read_to_string(process.join("status")).ok()?.split_once("VmHWM:")?.1)?;
    Some((ran, peak as f64 / 1024.0))
}

fn screen(folder: &Path, name: &str, arguments: &[&str], size: (u16, u16)) {
    first_frame(name, &hexwake(folder, arguments), size);
    let mut terminal = launch(hexwake(folder, arguments), size);
    if arguments.first() == Some(&"play") {
        if terminal.text().contains("Enter begin") {
            press(&mut terminal, "\r");
        }
        for (label, keys) in KEYS {
            let times = keys.iter().cycle().take(24).map(|key| press(&mut terminal, key)).collect();
            print!(" {:>1$.2}", median(times), label.len() + 1);
        }
    }
    // The start screen works out its odds before it is idle.
    while terminal.read(Duration::from_millis(500)) {}
    let before = usage(&terminal);
    std::thread::sleep(Duration::from_secs(1));
    match before.zip(usage(&terminal)) {
        Some(((before, _), (after, memory))) => println!("   idle {} ns/s, {memory:.1} MB", after - before),
        None => println!(),
    }
}

fn command(folder: &Path, call: &str) -> f64 {
    let time = |_| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hexwake"));
        command.args(call.split(' ')).current_dir(folder).env("XDG_DATA_HOME", folder).stdout(Stdio::null());
        let started = Instant::now();
        assert!(command.status().unwrap().success(), "{call}");
        started.elapsed()
    };
    median((0..5).map(time).collect())
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for (ships, side) in [(25, 158), (250, 500)] {
        fs::write(folder.join(format!("{ships}.ron")), fleet::scenario(ships, side, "Human")).unwrap();
    }
    for orders in [20, 2000, 20_000] {
        fleet::long_save(orders, &folder.join(format!("{orders}.save")));
    }
    fs::write(folder.join("battle"), "auto all").unwrap();

    println!("Medians, in ms{:>37} {}", "first frame", KEYS.map(|(label, _)| format!(" {label}")).join(" "));
    let play = |name, file, size| screen(folder, name, &["play", file, "--no-animation"], size);
    first_frame(
        "`echo`, for the cost of any launch",
        &CommandBuilder::from_argv(vec!["echo".into(), "? help".into()]),
        (80, 24),
    );
    println!();
    screen(tempfile::tempdir().unwrap().path(), "start screen", &[], (80, 24));
    play("duel", "duel", (80, 24));
    play("duel", "duel", (120, 40));
    play("duel", "duel", (300, 100));
    play("25 ships, 158x158 islands", "25.ron", (95, 32));
    play("250 ships, 500x500 islands", "250.ron", (95, 32));
    play("250 ships, 500x500 islands", "250.ron", (300, 100));
    play("save of 20 orders", "20.save", (80, 24));
    play("save of 2,000 orders", "2000.save", (80, 24));
    play("save of 20,000 orders", "20000.save", (80, 24));
    screen(folder, "replay of 20,000 orders", &["replay", "20000.save"], (80, 24));

    println!("\n{:<40} {:>8} {:>8} {:>8}", "Medians, in ms", "duel", "a tenth", "large");
    let (scenarios, saves) = (["duel", "25.ron", "250.ron"], ["20.save", "2000.save", "20000.save"]);
    let calls = [
        ("check _", scenarios),
        ("run _ --orders battle --seed 1", scenarios),
        ("run _ --orders battle --seed 1 --json", scenarios),
        ("check _", saves),
        ("run _ --json", saves),
        ("report _", saves),
        ("report _ --html", saves),
        ("export _", saves),
    ];
    for (call, files) in calls {
        let [small, tenth, large] = files.map(|file| command(folder, &call.replace('_', file)));
        println!(
            "{:<40} {small:>8.1} {tenth:>8.1} {large:>8.1}",
            call.replace('_', if files == saves { "SAVE" } else { "FILE" })
        );
    }
}
