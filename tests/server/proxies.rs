//! Behind nginx and in front of PgBouncer, set up as `docs/operating.md` prints them.

use crate::{postgres::Database, support::*, transport::certificate};
use serde_json::json;

const GUIDE: &str = include_str!("../../docs/operating.md");

/// The guide's block of code that begins so.
fn block(start: &str) -> &'static str {
    let found = GUIDE.split("```").skip(1).step_by(2).find(|block| block.starts_with(start));
    found.unwrap().split_once('\n').unwrap().1
}

/// How many names a client is let ask for, out of 130.
fn names_allowed(client: impl Fn(usize) -> Client) -> usize {
    (0..130).filter(|&n| client(n).post("/players", json!({})).status != 429).count()
}

#[test]
fn only_a_trusted_proxy_is_believed_about_whom_a_request_is_from() {
    let from = |client: &Client, hops: String| client.with("x-forwarded-for", hops);
    let site = Site::serving("playproof serve --no-daily --trusted-proxy 10.0.0.0/8");
    let anyone = site.anyone();
    assert!(names_allowed(|n| from(&anyone, format!("192.0.2.{n}"))) < 130);

    let site = Site::serving(
        "playproof serve --no-daily --trusted-proxy 10.0.0.0/8 --trusted-proxy 127.0.0.1",
    );
    let anyone = site.anyone();
    assert_eq!(names_allowed(|n| from(&anyone, format!("192.0.2.{n}"))), 130);
    assert!(
        names_allowed(|n| from(&anyone, format!("192.0.2.{n}, 198.51.100.1, 10.0.0.{n}"))) < 130
    );
}

#[test]
#[ignore = "it needs nginx"]
fn behind_the_guides_nginx_each_client_has_its_limit_and_the_cache_shows_no_flag() {
    let unit = block("ini\n# /etc/systemd")
        .lines()
        .find_map(|line| line.strip_prefix("ExecStart=/usr/local/bin/"));
    let site = Site::serving(&unit.unwrap().replace("/var/lib/playproof", "playproof-data"));
    let (path, contest) = site.contest("open", json!({"position": SHORT}));
    for name in ["Ada", "Bob"] {
        site.player(name).submit(&path, &*game(&contest, 0)).is(201);
    }

    let (port, folder) = (free_port(), site.folder.path().display().to_string());
    let guide = block("nginx")
        .replace("127.0.0.1:8080", site.url.trim_start_matches("http://"))
        .replace("listen 443", &format!("listen 127.0.0.1:{port}"))
        .replace("/etc/ssl/play.example.org/fullchain.pem", "server.crt")
        .replace("/etc/ssl/play.example.org/privkey.pem", "server.key")
        .replace("/var/cache/nginx-playproof", "cache");
    let paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|it| format!("{it}_temp_path {it};"))
        .concat();
    site.write(
        "nginx.conf",
        format!(
            "daemon off; master_process off; pid nginx.pid; events {{}}
            http {{ access_log off; {paths} add_header X-Cache $upstream_cache_status; {guide} }}"
        ),
    );
    let nginx = format!(
        "{} 2>/dev/null; PATH=$PATH:/usr/sbin; exec nginx -e stderr -p {folder} -c nginx.conf",
        certificate("server")
    );
    let _nginx = site.beside(&nginx, port);
    let curl = |options: &str, path: &str| {
        site.shell(&format!(
            "curl -sSi --cacert server.crt {options} https://127.0.0.1:{port}/api/v1{path}"
        ))
        .1
    };

    let flood = format!(
        "-d '{{}}' -H 'X-Forwarded-For: 192.0.2.1' {}",
        format!("https://127.0.0.1:{port}/api/v1/players ").repeat(130)
    );
    assert!(curl(&format!("--interface 127.0.0.2 {flood}"), "/players").contains("429 Too Many"));
    let other = "--interface 127.0.0.3 -H 'X-Forwarded-For: 127.0.0.2' -d '{\"name\": \"Cy\"}'";
    assert!(curl(other, "/players").contains("201 Created"));

    let (page, organiser) = (
        format!("{path}/leaderboard"),
        format!("-H 'Authorization: Bearer {}'", site.organiser().token),
    );
    eventually(|| {
        assert!(curl(&organiser, &page).contains("flags"));
        let public = curl("", &page);
        assert!(public.contains("Bob") && !public.contains("flags"), "{public}");
        public.contains("X-Cache: HIT")
    });
    assert!(curl(&organiser, &page).contains("flags"));
}

#[test]
#[ignore = "it needs PostgreSQL and PgBouncer"]
fn a_node_works_through_the_guides_pgbouncer() {
    let (database, home, port) =
        (Database::required(), Site::on(None, crate::jobs::IDLE), free_port());
    let (host, upstream) = database.address().split_once(':').unwrap();
    home.write(
        "pgbouncer.ini",
        format!(
            "[databases]\n* = host={host} port={upstream} user=postgres\n{}\
            listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n",
            block("ini\n[pgbouncer]")
        ),
    );
    // It refuses to run as root.
    let start = "PATH=$PATH:/usr/sbin; user=; [ $(id -u) != 0 ] || user='-u postgres'; exec pgbouncer -q $user pgbouncer.ini";
    let _pgbouncer = home.beside(start, port);

    let url = database.url.replace(database.address(), &format!("127.0.0.1:{port}"));
    let site = Site::on(Some(database), &format!("playproof serve --database {url}"));
    let ((path, _), ada) = (site.contest("sealed", json!({"position": SHORT})), site.player("Ada"));
    let receipt = ada.finish(&ada.attempt(&path).is(201)).pop().unwrap()["receipt"].clone();
    site.organiser().close(&path);
    site.audit(&path, &[&receipt]);
    eventually(|| {
        ada.get(&format!("{path}/leaderboard")).is(200)["entries"][0]["accuracy"].is_f64()
    });
    assert_eq!(site.fetch("/healthz").0, 200);
    site.run(&format!("backup copy --database {url}"), 0);
}
