//! `submit`, `contest`, `player` and `audit`.

use crate::support::*;
use serde_json::{Value, json};

#[test]
fn submit_keeps_the_receipt_and_its_status_says_whose_fault_a_refusal_is() {
    let mut site = Site::new();
    let ((path, contest), ada) = (site.contest("open", json!({"seed": "cup"})), site.player("Ada"));
    let (id, mut game) = (text(&contest["id"]), game(&contest, 0));
    let submit = format!("submit --contest {id} --token {} --server {}/", ada.token, site.url);
    let code = game.replay().to_code();
    let answer: Value =
        serde_json::from_str(&site.run(&format!("{submit} {code} --json"), 0)).unwrap();
    assert_eq!(answer["score"], game.score());
    game.undo();
    assert!(site.run(&format!("{submit} {}", game.replay().to_code()), 1).contains("not finished"));
    assert!(site.run(&format!("submit {code} --contest {id} --token no"), 2).contains("no player"));

    site.organiser().close(&path);
    site.run(&format!("contest export {id} -o export.json"), 0);
    site.kill();
    site.run(&format!("audit export.json --receipt receipt-{id}-1.json"), 0);
}

#[test]
fn no_receipt_export_or_replay_is_written_over() {
    let site = Site::new();
    let ((path, contest), ada) = (site.contest("open", json!({"seed": "cup"})), site.player("Ada"));
    let id = text(&contest["id"]);
    let submit = format!("submit --contest {id} --token {}", ada.token);
    for which in 0..3 {
        site.write(&format!("game{which}"), game(&contest, which).replay().to_code());
    }
    for _ in 0..2 {
        assert!(site.run(&format!("{submit} game0 --receipt mine"), 0).contains("is in mine"));
    }
    for file in ["mine", "game1", "game2"] {
        assert!(site.run(&format!("{submit} game1 --receipt {file}"), 2).contains("`--force`"));
    }
    site.write(&format!("receipt-{id}-2.json"), "another server's");
    let said = site.run(&format!("{submit} game2"), 0);
    assert!(
        said.contains("as result 2") && said.contains(&format!("receipt-{id}-2-2.json")),
        "{said}"
    );

    site.organiser().close(&path);
    for (export, file) in [("", "export"), ("--csv", "table")] {
        assert!(
            site.run(&format!("contest export {id} {export} -o mine"), 2).contains("`--force`")
        );
        (0..2).for_each(|_| drop(site.run(&format!("contest export {id} {export} -o {file}"), 0)));
    }
    site.run("audit export --receipt mine", 0);
}

#[test]
fn audit_reads_files_as_windows_saves_them_and_a_receipt_within_its_answer() {
    let site = Site::new();
    let ((path, contest), ada) = (site.contest("open", json!({"seed": "cup"})), site.player("Zoë"));
    let answer = ada.submit(&path, &*game(&contest, 0)).is(201);
    site.organiser().close(&path);
    let export = site.audit(&path, &[]);
    let utf16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let encodings: [fn(String) -> Vec<u8>; 2] = [String::into_bytes, utf16];
    for encode in encodings {
        for (name, value) in [("saved", &export), ("answer", &answer)] {
            std::fs::write(site.path(name), encode(format!("\u{feff}{value:#}"))).unwrap();
        }
        assert!(site.run("audit saved --receipt answer", 0).contains("Receipt found: result 1"));
    }
}

#[test]
fn a_changed_dropped_or_reordered_result_fails_the_audit() {
    let site = Site::new();
    let ((path, contest), ada) = (site.contest("open", json!({"seed": "cup"})), site.player("Ada"));
    let [mut accepted, ..] =
        [0, 1, 2].map(|which| ada.submit(&path, &*game(&contest, which)).is(201));
    site.organiser().close(&path);
    let export = site.audit(&path, &[&accepted["receipt"]]);
    let changes: [fn(&mut Value); 6] = [
        |it| it["results"][0]["score"] = json!(1),
        |it| drop(it["results"].as_array_mut().unwrap().pop()),
        |it| it["results"].as_array_mut().unwrap().swap(0, 1),
        |it| it["results"][0]["note"] = json!("x"),
        |it| it["name"] = json!("Another"),
        |it| it["signature"] = Value::Null,
    ];
    for change in changes {
        let mut changed = export.clone();
        change(&mut changed);
        site.write("changed.json", changed);
        assert!(site.run("audit changed.json --json", 1).starts_with(r#"{"valid":false"#));
    }
    accepted["receipt"]["score"] = json!(1);
    site.write("forged.json", &accepted["receipt"]);
    site.run("audit export.json --receipt forged.json", 1);

    site.write("pretty.json", format!("{export:#}"));
    let summary: Value = serde_json::from_str(&site.run("audit pretty.json --json", 0)).unwrap();
    assert_eq!(summary["standings"][0]["player"], "Ada");
    assert_eq!((&summary["valid"], &summary["signer_checked"]), (&json!(true), &json!(false)));
    for proof in [format!("--key {}", contest["public_key"]), "--receipt 0.json".into()] {
        assert!(
            site.run(&format!("audit export.json --json {proof}"), 0)
                .contains(r#""signer_checked":true"#)
        );
    }
    let backwards: serde_json::Map<_, _> =
        export.as_object().unwrap().clone().into_iter().rev().collect();
    site.write("backwards.json", json!(backwards));
    assert_eq!(site.shell("cat backwards.json | playproof audit -").0, 0);
    for (key, status) in
        [(&contest["public_key"], 0), (&summary["fingerprint"], 0), (&export["signature"], 2)]
    {
        site.run(&format!("audit export.json --key {key}"), status);
    }
    site.run(&format!("audit export.json --key {}", "0".repeat(64)), 1);
    site.run("audit missing.json", 2);
}

#[test]
fn the_organisers_commands_say_what_is_wrong() {
    let site = Site::new();
    let create = "contest create --name Cup --kind open --game";
    assert!(site.run(&format!("{create} gem"), 2).contains("did you mean `gems`"));
    assert!(site.run(&format!("{create} gems --position RRR"), 1).contains("--position"));
    assert!(site.run(&format!("{create} gems --token guess"), 2).contains("organiser's token"));
    assert!(site.run("contest close nothing", 2).contains("no contest `nothing`"));
    assert!(site.run("player block nobody", 2).contains("no player `nobody`"));
    assert!(site.run("contest list --server localhost", 2).contains("write a URL"));
}

#[test]
fn an_https_url_is_spoken_to_in_tls() {
    use std::{io::Read, net::TcpListener};
    let (site, listener) = (Site::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let command = format!("contest list --server https://{}", listener.local_addr().unwrap());
    let hello = std::thread::spawn(move || {
        let mut start = [0; 2];
        listener.accept().unwrap().0.read_exact(&mut start).map(|()| start)
    });
    assert!(site.run(&command, 2).contains("cannot reach https://"));
    assert_eq!(hello.join().unwrap().unwrap(), [22, 3]);
}

#[test]
fn reverify_names_each_result_that_its_replay_does_not_bear_out() {
    let site = Site::new();
    let ((path, contest), ada) = (site.contest("open", json!({"seed": "cup"})), site.player("Ada"));
    (0..4).for_each(|which| drop(ada.submit(&path, &*game(&contest, which)).is(201)));
    site.sql(
        "UPDATE results SET score = 7 WHERE number = 1;
        UPDATE results SET replay = 'hello' WHERE number = 2;
        UPDATE results SET finished = 0 WHERE number = 3",
    );
    let printed = site.run(&format!("contest reverify {}", contest["id"]), 1);
    for part in [
        "1, by Ada: it is ranked at 7",
        "result 2, by Ada",
        "3, by Ada: the server",
        "1 valid, 3 invalid",
    ] {
        assert!(printed.contains(part), "{part}: {printed}");
    }
}
