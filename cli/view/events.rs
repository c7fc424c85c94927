//! What a move did, in a few words.

use playproof_engine::Played;

/// The kinds of event in a move, in order of first appearance: `swap, clear x2`.
pub fn events(played: &Played) -> String {
    if !played.accepted {
        return "bounced".into();
    }
    let mut kinds: Vec<(&str, usize)> = Vec::new();
    for kind in played.events.iter().filter_map(|event| event["type"].as_str()) {
        match kinds.iter_mut().find(|(seen, _)| *seen == kind) {
            Some((_, times)) => *times += 1,
            None => kinds.push((kind, 1)),
        }
    }
    let words = kinds.iter().map(|&(kind, times)| match times {
        1 => kind.to_owned(),
        _ => format!("{kind} x{times}"),
    });
    words.collect::<Vec<_>>().join(", ")
}
