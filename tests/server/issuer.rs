//! A maker's backend: keys from `openssl`, the tokens that they sign, and a JWKS on loopback.

use crate::support::*;
use jsonwebtoken::{Algorithm, EncodingKey, Header, jwk::Jwk};
use serde_json::{Value, json};
use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    process::Command,
    sync::{Arc, Mutex},
    thread,
};
use tempfile::TempDir;

pub struct Key {
    pub header: Header,
    secret: EncodingKey,
    pub folder: TempDir,
}

impl Key {
    /// Its folder has `private.pem` and `public.pem`.
    pub fn new(algorithm: Algorithm, id: &str) -> Self {
        type Read = fn(&[u8]) -> jsonwebtoken::errors::Result<EncodingKey>;
        let (kind, read): (_, Read) = match algorithm {
            Algorithm::EdDSA => ("ed25519", EncodingKey::from_ed_pem),
            Algorithm::ES256 => ("EC -pkeyopt ec_paramgen_curve:P-256", EncodingKey::from_ec_pem),
            _ => ("RSA", EncodingKey::from_rsa_pem),
        };
        let folder = TempDir::new().unwrap();
        let script = format!(
            "openssl genpkey -algorithm {kind} -out private.pem
            openssl pkey -in private.pem -pubout -out public.pem"
        );
        let made = Command::new("sh").args(["-ec", &script]).current_dir(&folder).output().unwrap();
        assert!(made.status.success(), "{made:?}");
        let secret = read(&fs::read(folder.path().join("private.pem")).unwrap()).unwrap();
        Self { header: Header { kid: Some(id.into()), ..Header::new(algorithm) }, secret, folder }
    }

    /// A server that takes its tokens.
    pub fn site(&self, options: &str) -> Site {
        let file = self.folder.path().join("public.pem");
        maker(&format!("--issuer-key '{}' {options}", file.display()))
    }

    /// A good token, with these claims changed, or with null left out.
    pub fn token(&self, changes: Value) -> String {
        jsonwebtoken::encode(&self.header, &claims(changes), &self.secret).unwrap()
    }

    pub fn player(&self, site: &Site, sub: &str, name: &str) -> Client {
        let mut client = site.client(&self.token(json!({"sub": sub, "name": name})));
        client.id = text(&client.get("/me").is(200)["id"]);
        client
    }
}

pub fn in_seconds(seconds: i64) -> i64 {
    jiff::Timestamp::now().as_second() + seconds
}

pub fn claims(changes: Value) -> Value {
    let mut claims =
        json!({"iss": "maker", "aud": "playproof", "sub": "u1", "exp": in_seconds(3600)});
    let keys = claims.as_object_mut().unwrap();
    keys.extend(changes.as_object().unwrap().clone());
    keys.retain(|_, value| !value.is_null());
    claims
}

fn maker(options: &str) -> Site {
    Site::serving(&format!("{} --issuer maker {options}", crate::jobs::IDLE))
}

pub struct Jwks {
    url: String,
    /// What it answers, and how often it has been asked.
    state: Arc<Mutex<(String, u32)>>,
}

impl Jwks {
    /// It answers 500 until it has keys.
    pub fn new() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/jwks.json", listener.local_addr().unwrap());
        let jwks = Self { url, state: Arc::default() };
        let state = jwks.state.clone();
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                BufReader::new(&stream).lines().map_while(Result::ok).find(String::is_empty);
                let (body, fetches) = &mut *state.lock().unwrap();
                *fetches += 1;
                let (status, length) = (if body.is_empty() { 500 } else { 200 }, body.len());
                let head =
                    format!("HTTP/1.1 {status} \r\nConnection: close\r\nContent-Length: {length}");
                write!(stream, "{head}\r\n\r\n{body}").ok();
            }
        });
        jwks
    }

    pub fn publish(&self, keys: &[&Key]) {
        let public = keys.iter().map(|key| {
            let mut jwk = Jwk::from_encoding_key(&key.secret, key.header.alg).unwrap();
            jwk.common.key_id.clone_from(&key.header.kid);
            json!(jwk)
        });
        let others = [json!({"kty": "new"}), json!({"kty": "oct", "k": "c2VjcmV0"})];
        let keys: Vec<_> = others.into_iter().chain(public).collect();
        self.state.lock().unwrap().0 = json!({"keys": keys}).to_string();
    }

    pub fn fail(&self) {
        self.state.lock().unwrap().0.clear();
    }

    pub fn fetches(&self) -> u32 {
        self.state.lock().unwrap().1
    }

    pub fn site(&self) -> Site {
        maker(&format!("--issuer-jwks {}", self.url))
    }
}
