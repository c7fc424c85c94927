//! Lists the corpus for `include!`, since wasm32 has no files to read.

use std::{env, fs, path::Path};

fn main() {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../replays");
    println!("cargo::rerun-if-changed={}", corpus.display());
    let mut list = String::new();
    for verdict in fs::read_to_string(corpus.join("verdicts.jsonl")).unwrap().lines() {
        let (_, rest) = verdict.split_once(r#""source":""#).unwrap();
        let (source, _) = rest.split_once('"').unwrap();
        list += &format!("({verdict:?}, include_bytes!({:?})),\n", corpus.join(source));
    }
    let out = Path::new(&env::var("OUT_DIR").unwrap()).join("corpus.rs");
    fs::write(out, format!("&[{list}]")).unwrap();
}
