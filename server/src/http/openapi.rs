//! The OpenAPI document: what the handlers say of themselves, and what holds for them all.

use super::problem::{self, Problem};
use serde_json::{Value, json};
use utoipa::{PartialSchema, openapi::OpenApi};

/// The header of the routes that create something.
#[derive(utoipa::IntoParams)]
#[into_params(parameter_in = Header)]
#[expect(dead_code, reason = "it is only described here, and read by `Keyed`")]
pub struct Idempotent {
    /// Drawn at random for each request. For a day, the same key and body give the first answer again.
    #[param(rename = "Idempotency-Key", min_length = 1, max_length = 255, nullable = false)]
    key: Option<String>,
}

pub fn document(routes: &OpenApi) -> Value {
    let mut document = json!(routes);
    document["info"] = json!({
        "title": "Playproof",
        "version": env!("CARGO_PKG_VERSION"),
        "description": env!("CARGO_PKG_DESCRIPTION"),
    });
    let token =
        |description| json!({"type": "http", "scheme": "bearer", "description": description});
    document["components"]["securitySchemes"] = json!({
        "player": token("The token that `POST /players` gave, or a JWT of the server's issuer."),
        "organiser": token("`PLAYPROOF_ADMIN_TOKEN`, or the file `admin-token` in the data folder."),
    });
    document["components"]["schemas"]["Problem"] = json!(Problem::schema());
    members(&mut document["paths"]).flat_map(members).for_each(add_problems);
    document
}

fn members(object: &mut Value) -> impl Iterator<Item = &mut Value> {
    object.as_object_mut().into_iter().flat_map(|object| object.values_mut())
}

fn add_problems(operation: &mut Value) {
    let has = |key: &str| operation.get(key).is_some();
    let parameters = operation["parameters"].as_array().into_iter().flatten();
    let names_something = parameters.clone().any(|parameter| parameter["in"] != "header");
    let takes_keys = has("requestBody") || parameters.clone().any(|it| it["in"] == "header");
    let common = [
        (true, "400", "The request cannot be read, or its query has an unknown key"),
        (has("security"), "401", "The token is missing, or nobody's"),
        (has("security"), "403", "The token's holder may not do this"),
        (names_something, "404", "There is no such thing"),
        (true, "408", "The body came too slowly"),
        (true, "413", "The body is too large"),
        (
            takes_keys,
            "422",
            "The body has an unknown key, or is not the one that its `Idempotency-Key` came with",
        ),
        (true, "429", "Too many requests: wait for `Retry-After` seconds"),
        (
            true,
            "500",
            "The server failed, and may or may not have stored the request: send it again",
        ),
        (true, "503", "The server is busy, or its database away: wait for `Retry-After` seconds"),
    ];
    let Some(responses) = operation["responses"].as_object_mut() else { return };
    for (_, status, description) in common.into_iter().filter(|(applies, ..)| *applies) {
        responses.entry(status).or_insert(json!({"description": description}));
    }
    for (_, response) in responses.iter_mut().filter(|(status, _)| !status.starts_with('2')) {
        let schema = json!({"$ref": "#/components/schemas/Problem"});
        response["content"] = json!({problem::MEDIA_TYPE: {"schema": schema}});
    }
}
