//! Any text, as a scenario. One that loads must be fit to save, and to play.

#![no_main]

use hexwake::{history::Session, scenario::Source};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // A catalogue would be read from the disk.
    if text.to_lowercase().contains("logue") {
        return;
    }
    match Source::new("fuzz", text).load() {
        Ok(loaded) => {
            assert!(loaded.setup.is_whole());
            let mut session = Session::new(loaded.setup, 1);
            session.give(hexwake::rules::Order::Begin).unwrap();
            _ = (session.say("auto"), session.say("auto"));
        }
        Err(error) => assert!(!error.to_string().contains('\x1b')),
    }
});
