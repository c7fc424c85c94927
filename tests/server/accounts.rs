//! Players whom a maker's backend vouches for.

use crate::{issuer::*, support::*};
use jsonwebtoken::{
    Algorithm::{ES256, EdDSA, HS256, RS256},
    EncodingKey, Header,
};
use serde_json::json;

#[test]
fn only_a_true_and_current_token_of_the_issuer_is_a_player() {
    for algorithm in [RS256, ES256, EdDSA] {
        let key = Key::new(algorithm, "k");
        let site = key.site("");
        let (path, contest) = site.contest("open", json!({"position": SHORT}));
        let refused = |token: &str| {
            site.client(token).submit(&path, &*game(&contest, 0)).is(401);
            text(&site.client(token).get("/me").is(401)["detail"])
        };
        for (changes, cause) in [
            (json!({"iss": "other"}), "`iss`"),
            (json!({"iss": null}), "`iss`"),
            (json!({"aud": "other"}), "`aud`"),
            (json!({"aud": null}), "`aud`"),
            (json!({"sub": null}), "`sub`"),
            (json!({"sub": ""}), "`sub`"),
            (json!({"sub": 7}), "`sub`"),
            (json!({"exp": null}), "`exp`"),
            (json!({"exp": in_seconds(-2)}), "expired"),
            (json!({"nbf": in_seconds(600)}), "`nbf`"),
            (json!({"iat": 1000 * in_seconds(0)}), "`iat`"),
        ] {
            let detail = refused(&key.token(changes));
            assert!(detail.contains(cause), "{detail}");
        }
        let good = key.token(json!({"aud": ["other", "playproof"], "nbf": in_seconds(5)}));
        let public = std::fs::read(key.folder.path().join("public.pem")).unwrap();
        let as_secret = EncodingKey::from_secret(&public).unwrap();
        refused(
            &jsonwebtoken::encode(&Header::new(HS256), &claims(json!({})), &as_secret).unwrap(),
        );
        // The header is `{"alg":"none"}`.
        refused(&format!("eyJhbGciOiJub25lIn0.{}.", good.split('.').nth(1).unwrap()));
        for other in [ES256, EdDSA] {
            refused(&Key::new(other, "k").token(json!({})));
        }
        assert!(list(&site.organiser().get("/players").is(200)).is_empty());
        site.client(&good).submit(&path, &*game(&contest, 0)).is(201);
    }
}

#[test]
fn an_account_is_made_once_and_shares_its_name() {
    let key = Key::new(EdDSA, "k");
    let site = key.site("--registration open");
    let (twin, (path, contest)) = (site.twin(), site.contest("open", json!({"position": SHORT})));
    let mut ids = at_once(6, |n| key.player([&site, &twin][n % 2], "u1", "Sam").id);
    ids.dedup();
    assert_eq!(ids.len(), 1);
    let players =
        [key.player(&site, "u1", "Sam"), key.player(&site, "u2", "Sam"), site.player("Sam")];
    for player in &players {
        player.submit(&path, &*game(&contest, 0)).is(201);
    }
    assert_eq!(site.board(&path).len(), 3);
    site.organiser().get("/players?find=sam").is(409);
    site.organiser().post(&format!("/players/{}/token", ids[0]), json!({})).is(409);
    site.organiser().patch(&format!("/players/{}", ids[0]), json!({"blocked": true})).is(200);
    players[0].submit(&path, &*game(&contest, 1)).is(403);
}

#[test]
fn a_name_follows_the_newest_token_but_for_the_organisers_renaming() {
    let key = Key::new(EdDSA, "k");
    let site = key.site("");
    let client = |name, hours: i64| {
        site.client(&key.token(json!({"name": name, "exp": in_seconds(3600 * hours)})))
    };
    let name = |claimed, hours| text(&client(claimed, hours).get("/me").is(200)["name"]);
    assert!(name("\u{1b}[2J", 1).starts_with("Player "));
    assert_eq!([name("Ada", 2), name("Rude", 3), name("Ada", 2)], ["Ada", "Rude", "Rude"]);
    site.run("player rename Rude Mild", 0);
    assert_eq!([name("Rude", 4), name("Kind", 5)], ["Mild", "Kind"]);

    // A request that is sent again with a renewed token still counts once.
    let path = site.contest("sealed", json!({})).0;
    let attempts = [6, 7].map(|hours| client("Kind", hours).keyed("k").attempt(&path).is(201));
    assert_eq!(attempts[0], attempts[1]);

    // Of two that expire together, the one that was issued later counts.
    let exp = in_seconds(3600 * 8);
    let issued = |name, iat| {
        let token = key.token(json!({"name": name, "exp": exp, "iat": iat}));
        text(&site.client(&token).get("/me").is(200)["name"])
    };
    assert_eq!([issued("One", 1), issued("Two", 2), issued("One", 1)], ["One", "Two", "Two"]);
    site.run("player block Two", 0);
    client("Rude", 9).get("/contests").is(200);
    site.organiser().get("/players?find=Two").is(200);
}

#[test]
fn an_issuer_closes_registration_and_wrong_options_stop_the_start() {
    let key = Key::new(EdDSA, "k");
    let site = key.site("--audience game");
    site.anyone().post("/players", json!({"name": "Ada"})).is(403);
    assert_eq!(site.anyone().get("/server").is(200)["registration"], "closed");
    site.client(&key.token(json!({}))).get("/me").is(401);
    site.client(&key.token(json!({"aud": "game"}))).get("/me").is(200);

    let private = format!("--issuer m --issuer-key {}/private.pem", key.folder.path().display());
    for (options, cause) in [
        ("--issuer m", "--issuer-key"),
        ("--issuer-key log", "--issuer"),
        ("--issuer m --issuer-key log", "no RSA, EC or Ed25519 public key"),
        (&private, "private key"),
        ("--issuer m --issuer-jwks ftp://127.0.0.1/keys", "https"),
    ] {
        assert!(site.run(&format!("serve --listen 127.0.0.1:0 {options}"), 2).contains(cause));
    }
}

#[test]
fn a_jwks_is_kept_and_follows_a_rotation() {
    let (jwks, old, new) = (Jwks::new(), Key::new(ES256, "old"), Key::new(RS256, "new"));
    let site = jwks.site();
    let [old_player, new_player] = [&old, &new].map(|key| site.client(&key.token(json!({}))));
    old_player.get("/me").is(503);
    jwks.publish(&[&old]);
    eventually(|| old_player.get("/me").status == 200);

    jwks.fail();
    let (id, before) = (old_player.get("/me").is(200)["id"].clone(), jwks.fetches());
    for _ in 0..10 {
        old_player.get("/me").is(200);
    }
    assert_eq!(jwks.fetches(), before);
    let began = std::time::Instant::now();
    for _ in 0..40 {
        new_player.get("/me").is(401);
    }
    assert!(u64::from(jwks.fetches() - before) <= 4 + began.elapsed().as_secs() / 2);
    old_player.get("/me").is(200);

    jwks.publish(&[&new]);
    eventually(|| new_player.get("/me").status == 200);
    assert_eq!(new_player.get("/me").is(200)["id"], id);
    old_player.get("/me").is(401);
}
