//! The server's Ed25519 key.

use data_encoding::{HEXLOWER, HEXLOWER_PERMISSIVE};
use ed25519_dalek::{Signature, Signer as _, SigningKey, VerifyingKey};

fn from_hex<const N: usize>(hex: &str) -> Option<[u8; N]> {
    HEXLOWER_PERMISSIVE.decode(hex.as_bytes()).ok()?.try_into().ok()
}

pub struct Signer {
    key: SigningKey,
    public: String,
}

impl Signer {
    pub fn from_hex(hex: &str) -> Option<Self> {
        let key = SigningKey::from_bytes(&from_hex(hex)?);
        Some(Self { public: HEXLOWER.encode(key.verifying_key().as_bytes()), key })
    }

    /// The public key, in hex.
    pub fn public(&self) -> &str {
        &self.public
    }

    /// A hasher whose output nobody can work out without this key.
    pub fn hasher(&self, context: &str) -> blake3::Hasher {
        blake3::Hasher::new_keyed(&blake3::derive_key(context, self.key.as_bytes()))
    }

    /// The same message always gets the same signature, so none has to be stored.
    pub fn sign(&self, message: &str) -> String {
        HEXLOWER.encode(&self.key.sign(message.as_bytes()).to_bytes())
    }
}

#[derive(Clone, Copy)]
pub struct PublicKey(VerifyingKey);

impl PublicKey {
    pub fn from_hex(hex: &str) -> Option<Self> {
        VerifyingKey::from_bytes(&from_hex(hex)?).ok().map(Self)
    }

    /// The first 16 bytes of the key's BLAKE3 hash, in hex.
    pub fn fingerprint(&self) -> String {
        HEXLOWER.encode(&blake3::hash(self.0.as_bytes()).as_bytes()[..16])
    }

    pub fn has_signed(&self, message: &str, signature: &str) -> bool {
        from_hex(signature).is_some_and(|bytes| {
            self.0.verify_strict(message.as_bytes(), &Signature::from_bytes(&bytes)).is_ok()
        })
    }
}
