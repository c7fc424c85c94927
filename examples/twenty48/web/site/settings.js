/** The contest server: where `cargo run -- serve` can be reached. */
export const SERVER = 'http://127.0.0.1:8080';
