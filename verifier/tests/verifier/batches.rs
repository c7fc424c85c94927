//! Files and folders, on any number of threads.

use crate::support::{MALFORMED, Outcome, VERIFIER, all, gems, json, outcome, utf16};
use playproof_verifier::{Finding, Source};
use std::{cell::Cell, fs, io, path::Path};

fn findings(sources: Vec<Source<'_>>, threads: usize) -> Vec<Finding> {
    let mut findings = Vec::new();
    VERIFIER
        .verify_all(sources, threads, <[Finding]>::len, |part| {
            assert_eq!(part.prepared, part.findings.len());
            findings.extend(part.findings);
            io::Result::Ok(())
        })
        .unwrap();
    findings
}

/// What became of each file below a folder.
fn listing(folder: &Path) -> Vec<String> {
    let line = |finding| {
        let (name, fate) = match finding {
            Finding::Replay(origin, Ok(_)) => (origin.source, "valid"),
            Finding::Replay(origin, Err(invalid)) => (origin.source, invalid.reason.name()),
            Finding::Skipped(name) => (name, "skipped"),
            Finding::Unreadable(name, _) => (name, "unreadable"),
            other => panic!("{other:?}"),
        };
        format!("{} {fate}", Path::new(&*name).strip_prefix(folder).unwrap().display())
    };
    findings(vec![Source::path(folder)], 2).into_iter().map(line).collect()
}

#[test]
fn verdicts_come_in_input_order_on_any_number_of_threads() {
    let replays: Vec<_> = (0..40).map(|seed| gems(&seed.to_string())).collect();
    let heavy = json(&replays[0]).replace('[', &format!("[{}", " ".repeat(50_000)));
    let mut stream = Vec::new();
    for (number, replay) in replays.iter().cycle().take(6000).enumerate() {
        stream.extend(match number % 1999 {
            7 => &replay.as_bytes()[..50],
            1000 => heavy.as_bytes(),
            _ => replay.as_bytes(),
        });
    }
    let expected: Vec<(u64, Outcome)> = (1..).zip(all(&stream)).collect();
    assert_eq!((expected.len(), &expected[7].1), (6000, &MALFORMED));
    for threads in [0, 1, 2, 5, usize::MAX] {
        let found = findings(vec![Source::stream("joined", &stream[..])], threads);
        let numbered = found.into_iter().map(|finding| match finding {
            Finding::Replay(origin, verdict) => (origin.index, outcome(verdict)),
            other => panic!("{other:?}"),
        });
        assert!(numbered.eq(expected.iter().cloned()), "{threads} threads");
    }
}

/// The same bytes again and again, and a count of how many were taken.
struct Endless<'a>(&'a [u8], &'a Cell<usize>);

impl io::Read for Endless<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = (&self.0[self.1.get() % self.0.len()..]).read(buffer)?;
        self.1.set(self.1.get() + length);
        Ok(length)
    }
}

#[test]
fn reading_stays_close_behind_delivery_and_ends_when_that_fails() {
    let (replay, read) = (gems("endless"), Cell::new(0));
    let source = Source::stream("endless", Endless(replay.as_bytes(), &read));
    let ended = VERIFIER.verify_all(
        [source],
        3,
        |_| (),
        |part| {
            assert!(read.get() < part.bytes_read as usize + (1 << 20));
            if part.bytes_read < 2 << 20 { Ok(()) } else { Err("enough") }
        },
    );
    assert_eq!(ended, Err("enough"));
}

#[test]
fn in_a_folder_replays_count_and_other_files_do_not() {
    let folder = tempfile::tempdir().unwrap();
    let replay = gems("folder");
    let (code, json) = (replay.to_code(), json(&replay));
    let letter = utf16(&format!("\u{feff}My game\r\n{code}"), u16::to_le_bytes);
    let script = format!("replay = {json}");
    let files: [(&str, &[u8], &str); 17] = [
        ("._A.REPLAY", b"\0\x05\x16\x07", "skipped"),
        (".bob.code", &code.as_bytes()[..30], "malformed"),
        (".old/ann.replay", replay.as_bytes(), "valid"),
        ("A.REPLAY", replay.as_bytes(), "valid"),
        ("README", code.as_bytes(), "skipped"),
        ("cut.json", &json.as_bytes()[..30], "malformed"),
        ("empty.code", b"", "malformed"),
        ("empty.json", b"", "malformed"),
        ("game.json", json.as_bytes(), "valid"),
        ("junk.replay", b"junk", "malformed"),
        ("letter.txt", &letter, "valid"),
        ("moves.txt", b"a1-b1", "skipped"),
        ("no-extension", replay.as_bytes(), "valid"),
        ("notes.md", json.as_bytes(), "skipped"),
        ("package.json", br#"{"name": "page"}"#, "skipped"),
        ("script.py", script.as_bytes(), "skipped"),
        ("verdicts.jsonl", br#"{"valid": true, "game": "gems", "seed": "00"}"#, "skipped"),
    ];
    for (name, bytes, _) in files.into_iter().rev().chain([(".git/a.replay", &b""[..], "")]) {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    assert_eq!(listing(folder.path()), files.map(|(name, _, fate)| format!("{name} {fate}")));
}

#[test]
fn a_folder_without_replays_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("README.md"), "").unwrap();
    assert_eq!(listing(folder.path()), ["README.md skipped", " unreadable"]);
}

#[cfg(unix)]
#[test]
fn links_are_followed_but_not_in_circles() {
    let top = tempfile::tempdir().unwrap();
    let path = |name: &str| top.path().join(name);
    for folder in ["in/sub", "out"] {
        fs::create_dir_all(path(folder)).unwrap();
        fs::write(path(folder).join("game.replay"), gems("link").as_bytes()).unwrap();
    }
    for (link, target) in [
        ("in/again", "out"),
        ("in/broken.replay", "nowhere"),
        ("in/file", "out/game.replay"),
        ("in/out", "out"),
        ("in/sub/loop", "in"),
        ("in/up", ""),
        ("out/back", "in"),
    ] {
        std::os::unix::fs::symlink(path(target), path(link)).unwrap();
    }
    let expected = [
        "again/game.replay valid",
        "broken.replay unreadable",
        "file valid",
        "sub/game.replay valid",
    ];
    assert_eq!(listing(&path("in")), expected);
}
