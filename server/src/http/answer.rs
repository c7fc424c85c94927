//! Answers that are not made by `Json`: one that is JSON already, and a file.

use crate::service::Download;
use axum::{
    body::Body,
    http::header,
    response::{IntoResponse, Response},
};
use futures_util::stream;
use std::{io, sync::Arc};

pub struct JsonText(pub String);

impl IntoResponse for JsonText {
    fn into_response(self) -> Response {
        ([(header::CONTENT_TYPE, "application/json")], self.0).into_response()
    }
}

/// Sends a file as fast as the client reads it.
pub fn file(media_type: &str, download: Arc<Download>) -> Response {
    let headers = [
        (header::CONTENT_TYPE, media_type.to_owned()),
        (header::CONTENT_LENGTH, download.bytes.to_string()),
    ];
    let chunks = stream::try_unfold(0, move |offset| {
        let download = download.clone();
        async move {
            let chunk = tokio::task::spawn_blocking(move || download.chunk_at(offset)).await??;
            let next = offset + chunk.len() as u64;
            io::Result::Ok((next > offset).then_some((chunk, next)))
        }
    });
    (headers, Body::from_stream(chunks)).into_response()
}
