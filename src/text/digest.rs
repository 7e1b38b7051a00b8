use sha2::{Digest as _, Sha256};

/// The SHA-256 of `bytes`, in lower-case hexadecimal.
pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    hex(&Sha256::digest(bytes))
}

/// A short hash of several fields, stable across releases and machines.
#[derive(Clone, Default)]
pub struct Digest(Sha256);

impl Digest {
    pub fn of<T: AsRef<[u8]>>(fields: impl IntoIterator<Item = T>) -> String {
        fields.into_iter().fold(Self::default(), Self::with).finish()
    }

    pub fn with(mut self, field: impl AsRef<[u8]>) -> Self {
        self.0.update(field);
        self.0.update([0]);
        self
    }

    pub fn finish(self) -> String {
        hex(&self.0.finalize()[..8])
    }
}

fn hex(bytes: &[u8]) -> String {
    let digit = |nibble: u8| char::from(b"0123456789abcdef"[usize::from(nibble)]);
    let mut hex = String::with_capacity(2 * bytes.len());
    bytes.iter().for_each(|byte| hex.extend([digit(byte >> 4), digit(byte & 15)]));
    hex
}
