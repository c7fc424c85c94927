//! The keys that each route takes, in its query and in its JSON. They are read from the OpenAPI
//! document, so no route can ignore one, and a refusal can list them.

use crate::error::{Error, ErrorKind, Result};
use axum::{
    extract::Query,
    http::{Method, Uri},
};
use playproof_engine::text::quote;
use serde::de::IgnoredAny;
use serde_json::Value;
use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

pub struct KnownKeys {
    query: Vec<String>,
    body: Vec<String>,
}

impl KnownKeys {
    /// What cannot be read at all is left to the handler's own reading.
    pub fn check_query(&self, uri: &Uri) -> Result {
        if uri.query().is_none() {
            return Ok(());
        }
        let pairs = Query::<Vec<(String, String)>>::try_from_uri(uri).unwrap_or_default().0;
        check(pairs.iter().map(|(key, _)| key), &self.query, ErrorKind::Malformed, "query")
    }

    pub fn check_body(&self, json: &[u8]) -> Result {
        let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
        let object: BTreeMap<String, IgnoredAny> = serde_json::from_slice(json).unwrap_or_default();
        check(object.keys(), &self.body, ErrorKind::Invalid, "body")
    }
}

fn check<'a>(
    mut keys: impl Iterator<Item = &'a String>,
    known: &[String],
    kind: ErrorKind,
    part: &str,
) -> Result {
    let Some(key) = keys.find(|key| !known.contains(key)) else { return Ok(()) };
    let known = if known.is_empty() { "none".into() } else { format!("`{}`", known.join("`, `")) };
    Err(Error::new(
        kind,
        format!("the {part} has the unknown key {}; it takes {known}", quote(key)),
    ))
}

/// By each route's pattern.
pub struct Routes(HashMap<String, Vec<(String, Arc<KnownKeys>)>>);

impl Routes {
    /// Those of the API. Monitors add keys of their own to `/healthz` and `/metrics`.
    pub fn of(document: &Value) -> Self {
        let keys = |(method, operation): (&String, &Value)| {
            let parameters = operation["parameters"].as_array().into_iter().flatten();
            let query =
                parameters.filter(|it| it["in"] == "query").filter_map(|it| it["name"].as_str());
            let body = &operation["requestBody"]["content"]["application/json"]["schema"];
            let keys = KnownKeys {
                query: query.map(Into::into).collect(),
                body: properties(document, body),
            };
            (method.to_uppercase(), Arc::new(keys))
        };
        let paths = members(&document["paths"]).filter(|(path, _)| path.starts_with("/api/"));
        Self(paths.map(|(path, item)| (path.clone(), members(item).map(keys).collect())).collect())
    }

    pub fn get(&self, method: &Method, route: &str) -> Option<&Arc<KnownKeys>> {
        let method = if method == Method::HEAD { "GET" } else { method.as_str() };
        self.0.get(route)?.iter().find(|(known, _)| known == method).map(|(_, keys)| keys)
    }
}

fn members(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn properties(document: &Value, schema: &Value) -> Vec<String> {
    let named =
        schema["$ref"].as_str().and_then(|name| document.pointer(name.trim_start_matches('#')));
    let parts = schema["allOf"].as_array().into_iter().flatten().chain(named);
    let own = members(&schema["properties"]).map(|(key, _)| key.clone());
    parts.flat_map(|part| properties(document, part)).chain(own).collect()
}
