//! The commands of the guides, run as they are printed, but for the port.

use crate::support::*;

/// A guide's first block starts the server. Gives what the others print.
fn follow(guide: &str) -> String {
    let mut blocks = guide.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let site = Site::serving(blocks.next().unwrap());
    let script = blocks.collect::<String>().replace("http://127.0.0.1:8080", &site.url);
    let (status, printed) = site.shell(&script);
    assert_eq!(status, 0, "{printed}");
    printed
}

#[test]
fn run_a_contest() {
    let printed = follow(include_str!("../../docs/run-a-contest.md"));
    for part in [
        "copy of 1",
        "revision 2, passes the audit",
        "Receipt found: result 1",
        "Robert",
        "Alan Turing",
    ] {
        assert!(printed.contains(part), "{part}: {printed}");
    }
    let league = &printed[printed.find("Spring league").unwrap()..];
    for part in ["Grace Hopper", "Countess     10", "passes the audit", "Receipt found: result 1"] {
        assert!(league.contains(part), "{part}: {league}");
    }
    let after = &league[league.find("erased      true").unwrap()..];
    assert!(after.contains("passes the audit") && !after.contains("Countess"), "{after}");
}

#[test]
fn your_own_client() {
    let printed = follow(include_str!("../../docs/your-own-client.md"));
    for part in [r#""valid":true"#, r#""score":30,"rank":1"#, r#""hints":[{"#, r#""player":"Ada""#]
    {
        assert!(printed.contains(part), "{part}: {printed}");
    }
    assert_eq!(printed.matches(r#""receipt":"#).count(), 2, "{printed}");
}
