//! `docs/your-own-game.md` quotes code that is compiled and tested.

use std::{fs, path::Path};

/// Without indentation, and with each line between line ends, so that only whole lines match.
fn flush_left(text: &str) -> String {
    text.lines().flat_map(|line| ["\n", line.trim_start()]).chain(["\n"]).collect()
}

#[test]
fn every_snippet_of_the_guide_is_in_the_example() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let sources: Vec<String> =
        ["src", "tests", "rules/src", "rules/tests", "rules/examples", "../roller/src"]
            .iter()
            .flat_map(|folder| fs::read_dir(root.join("examples/twenty48").join(folder)).unwrap())
            .map(|file| flush_left(&fs::read_to_string(file.unwrap().path()).unwrap()))
            .collect();
    let guide = fs::read_to_string(root.join("docs/your-own-game.md")).unwrap();
    let snippets: Vec<_> = guide.split("```").filter_map(|it| it.strip_prefix("rust\n")).collect();
    assert!(snippets.len() > 10);
    for snippet in snippets {
        let quoted = flush_left(snippet);
        assert!(sources.iter().any(|source| source.contains(&quoted)), "not found:\n{snippet}");
    }
}
