//! How the command reaches a server, and the server its database.

use crate::{postgres::Cluster, support::*};
use std::{
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    sync::mpsc::{self, Receiver},
    thread,
};

/// A proxy on loopback that refuses everything. Gives its URL, and the first line of each request.
fn proxy() -> (String, Receiver<String>) {
    let (listener, (sender, lines)) = (TcpListener::bind("127.0.0.1:0").unwrap(), mpsc::channel());
    let url = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            let head: Vec<_> = BufReader::new(&client)
                .lines()
                .map(Result::unwrap)
                .take_while(|line| !line.is_empty())
                .collect();
            sender.send(head[0].clone()).ok();
            client.write_all(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n").ok();
        }
    });
    (url, lines)
}

/// The server's name is never looked up: whatever is sent goes to the test's own proxies.
#[test]
fn a_token_leaves_this_machine_in_plain_http_only_if_asked_and_each_scheme_has_its_proxy() {
    let (site, (plain, by_plain), (secure, by_secure)) = (Site::new(), proxy(), proxy());
    let run = |arguments: &str| {
        let proxies = format!(
            "unset ALL_PROXY all_proxy NO_PROXY; export http_proxy={plain} HTTPS_PROXY={secure} https_proxy={secure}"
        );
        let (status, printed) = site.shell(&format!("{proxies}; playproof {arguments}"));
        assert_eq!(status, 2, "{printed}");
        (printed, by_plain.try_iter().count(), by_secure.try_iter().count())
    };
    let replay = game(&serde_json::json!({"game": "gems", "seed": "s"}), 0).replay().to_code();
    for command in [
        "contest close x --token t",
        "player register Ada",
        &format!("submit {replay} --contest x --token t"),
    ] {
        let (printed, 0, 0) = run(&format!("{command} --server http://contest.invalid")) else {
            panic!("{command} was sent")
        };
        assert!(printed.contains("`--insecure-http`"), "{printed}");
        let asked = run(&format!("{command} --server http://contest.invalid --insecure-http"));
        assert!(matches!(asked, (_, 1, 0)), "{asked:?}");
        assert!(matches!(run(&format!("{command} --server https://contest.invalid")), (_, 0, 1)));
    }
    assert!(matches!(run("contest list --server http://contest.invalid"), (_, 1, 0)));
}

/// The test's own proxy plays the server, which has no such contest.
#[test]
fn a_reader_sends_the_environments_token_only_to_the_environments_server() {
    let (site, listener) = (Site::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let proxy =
        format!("unset NO_PROXY; export http_proxy=http://{}", listener.local_addr().unwrap());
    let has_token = |variables: &str, options: &str| {
        let script =
            format!("{proxy}; {variables} playproof contest export x --insecure-http {options}");
        thread::scope(|scope| {
            let ran = scope.spawn(|| site.shell(&script).1);
            let (mut stream, mut head) = (listener.accept().unwrap().0, String::new());
            for answer in ["200 OK", "404 Not Found\r\nContent-Length: 0"] {
                head.extend(
                    BufReader::new(&stream)
                        .lines()
                        .map(Result::unwrap)
                        .take_while(|line| !line.is_empty()),
                );
                write!(stream, "HTTP/1.1 {answer}\r\n\r\n").unwrap();
            }
            assert_ne!(ran.join().unwrap().contains("was not sent"), head.contains("sesame"));
            head.contains("sesame")
        })
    };
    for token in ["PLAYPROOF_ADMIN_TOKEN=sesame", "PLAYPROOF_TOKEN=sesame"] {
        assert!(!has_token(token, "--server http://contest.invalid"));
        assert!(has_token(token, "--server http://contest.invalid --token sesame"));
        assert!(has_token(&format!("{token} PLAYPROOF_SERVER=http://contest.invalid"), ""));
    }
}

#[test]
fn a_databases_url_with_an_unknown_key_is_refused_before_it_is_used() {
    let (site, listener) = (Site::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let url = format!("postgres://ada:sesame@{}/x", listener.local_addr().unwrap());
    for (query, fault) in [
        ("sslMode=verify-full", "`sslMode`"),
        ("sslmode=verify", "verify"),
        ("sslmode=disable&sslrootcert=a", "turns TLS off"),
    ] {
        let refusal = site.run(&format!("worker --database '{url}?{query}'"), 2);
        assert!(refusal.contains(fault) && !refusal.contains("sesame"), "{refusal}");
    }
    listener.set_nonblocking(true).unwrap();
    assert!(listener.accept().is_err());
}

#[test]
#[ignore = "it needs PostgreSQL: see scripts/with-postgres"]
fn where_a_root_is_given_the_databases_certificate_is_checked() {
    let cluster = Cluster::chosen().unwrap();
    let database = cluster.database();
    let mut site = Site::on(Some(database.clone()), crate::jobs::IDLE);
    site.kill();
    let with_root = |query: &str| format!("backup copy --database '{}?{query}'", database.url);
    let made = site.shell(&format!("{}; {}", certificate("server"), certificate("stranger")));
    assert_eq!(made.0, 0, "{}", made.1);
    assert!(site.run(&with_root("sslrootcert=server.crt"), 2).contains("does not support TLS"));

    cluster.secure(site.folder.path());
    for query in ["sslmode=require&sslrootcert=stranger.crt", "sslrootcert=stranger.crt"] {
        assert!(site.run(&with_root(query), 2).contains("certificate"));
    }
    assert_eq!(
        site.shell(&format!(
            "PGSSLROOTCERT=stranger.crt playproof {}",
            with_root("sslmode=require")
        ))
        .0,
        2
    );
    site.run(&with_root("sslmode=require&sslrootcert=server.crt"), 0);
}

/// A command that makes `NAME.crt` and `NAME.key`, for 127.0.0.1.
pub fn certificate(name: &str) -> String {
    format!(
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name} \
         -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE \
         -keyout {name}.key -out {name}.crt"
    )
}
