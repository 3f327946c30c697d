//! The checksum of a model file, without which a changed digit would make another sound model.
//!
//! It is taken over JSON values, not over bytes or Rust types. So it survives a tool that indents
//! the file, sorts its keys or escapes its texts, and a stage that gains a parameter. Saved models
//! depend on every detail of it.

use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// The fields that decide what a model answers. The others only record how it was made.
#[derive(Deserialize)]
struct Covered {
    transforms: Digest,
    spelling: Digest,
    symbols: Digest,
    letters: Digest,
    hypothesis: Digest,
}

/// Sixteen hexadecimal digits.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Checksum(String);

impl Checksum {
    pub fn of(model: &str) -> serde_json::Result<Self> {
        let Covered { transforms, spelling, symbols, letters, hypothesis } =
            serde_json::from_str(model)?;
        let fields = [transforms, spelling, symbols, letters, hypothesis];
        Ok(Self(format!("{:016x}", fields.into_iter().fold(LIST, Digest::then).0)))
    }
}

/// The hash of a JSON value.
#[derive(Clone, Copy)]
struct Digest(u64);

const CONSTANT: Digest = Digest(1);
const NUMBER: Digest = Digest(2);
const TEXT: Digest = Digest(3);
const LIST: Digest = Digest(4);
const OBJECT: Digest = Digest(5);

impl Digest {
    /// One to one in either argument, so that a single change never goes unseen.
    #[inline]
    fn then(self, next: Self) -> Self {
        let mixed = (self.0.rotate_left(23) ^ next.0).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self(mixed ^ mixed >> 32)
    }
}

impl<'de> Deserialize<'de> for Digest {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Digest;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Digest, E> {
        Ok(CONSTANT)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Digest, E> {
        Ok(CONSTANT.then(Digest(truth.into())))
    }

    /// Some tools write `1.0` as `1`, so every number counts as a float.
    fn visit_f64<E>(self, number: f64) -> Result<Digest, E> {
        Ok(NUMBER.then(Digest(number.to_bits())))
    }

    fn visit_u64<E: serde::de::Error>(self, number: u64) -> Result<Digest, E> {
        self.visit_f64(number as f64)
    }

    fn visit_i64<E: serde::de::Error>(self, number: i64) -> Result<Digest, E> {
        self.visit_f64(number as f64)
    }

    fn visit_str<E>(self, text: &str) -> Result<Digest, E> {
        Ok(text.bytes().map(|byte| Digest(byte.into())).fold(TEXT, Digest::then))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Digest, A::Error> {
        let mut digest = LIST;
        while let Some(item) = list.next_element()? {
            digest = digest.then(item);
        }
        Ok(digest)
    }

    /// A sum, in which the order of the fields does not count.
    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Digest, A::Error> {
        let mut sum = 0_u64;
        while let Some((key, value)) = object.next_entry::<Digest, _>()? {
            sum = sum.wrapping_add(key.then(value).0);
        }
        Ok(OBJECT.then(Digest(sum)))
    }
}
