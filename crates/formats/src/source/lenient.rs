//! A serde deserializer for what people type. The letter case of a key does not count, a number or flag may stand in
//! quotes, a null is a missing key, and an unknown key gets the nearest known one.

use faultscope_engine::words::{self, quoted};
use serde::de::{DeserializeSeed, Deserializer, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::mistake::{At, Mistake};

#[derive(Clone, Copy)]
pub struct Lenient<'a> {
    value: &'a Value,
    /// The key that holds it.
    name: &'a str,
    /// Its index, if that key holds a list.
    index: Option<usize>,
}

impl<'a> Lenient<'a> {
    pub fn new(name: &'a str, value: &'a Value) -> Lenient<'a> {
        Lenient { value, name, index: None }
    }

    fn mismatch(self, wanted: &str) -> Mistake {
        let item = self.index.map(|index| format!("item {} of ", index + 1)).unwrap_or_default();
        let found = match self.value {
            Value::String(text) => format!("the text {}", quoted(text)),
            Value::Array(_) => "a list".into(),
            Value::Object(_) => "a table".into(),
            other => other.to_string(),
        };
        Mistake::new(format!("{item}{} must be {wanted}, not {found}", quoted(self.name.trim()).trim_matches('"')))
    }

    /// A number, flag or text, as text.
    pub fn scalar(self) -> Result<String, Mistake> {
        match self.value {
            Value::String(text) => Ok(text.clone()),
            // JavaScript may write a whole number as 3.0 or 1e3.
            Value::Number(number) if number.is_f64() => Ok(number.to_string().trim_end_matches(".0").to_owned()),
            Value::Number(_) | Value::Bool(_) => Ok(self.value.to_string()),
            _ => Err(self.mismatch("a single value")),
        }
    }

    fn table(self) -> Result<&'a Map<String, Value>, Mistake> {
        self.value.as_object().ok_or_else(|| self.mismatch("a table of keys and values"))
    }
}

/// The entries of a table, each under the spelling that `known` has. Any other key is refused, as is one given twice.
pub fn known_entries<'a>(
    what: &str,
    table: &'a Map<String, Value>,
    known: &[&'a str],
) -> Result<Vec<(&'a str, &'a Value)>, Mistake> {
    let mut entries = Vec::new();
    for (typed, value) in table {
        let key = known[words::find(&format!("{what} key"), typed, known).at(&**typed)?];
        if entries.iter().any(|&(earlier, _)| earlier == key) {
            return Err(Mistake::new(format!("the key \"{key}\" is given twice")).at(&**typed));
        }
        entries.push((key, value));
    }
    Ok(entries)
}

impl<'de> Deserializer<'de> for Lenient<'de> {
    type Error = Mistake;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        self.value.deserialize_any(visitor).map_err(Mistake::new)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        if self.value.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        let flag = self.scalar().ok().and_then(|text| words::folded(&text).parse().ok());
        visitor.visit_bool(flag.ok_or_else(|| self.mismatch("true or false"))?)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        let number = self.scalar().ok().and_then(|text| words::decimal(text.trim()));
        visitor.visit_u64(number.ok_or_else(|| self.mismatch("a whole number"))?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_str(self.value.as_str().ok_or_else(|| self.mismatch("text in quotes"))?)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        let items = self.value.as_array().ok_or_else(|| self.mismatch("a list in square brackets"))?;
        visitor.visit_seq(Items { name: self.name, items: items.iter().enumerate() })
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_map(Entries { rest: self.table()?.iter().map(|(key, value)| (&**key, value)), present: None })
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        what: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        let given = known_entries(what, self.table()?, keys)?.into_iter().filter(|(_, value)| !value.is_null());
        visitor.visit_map(Entries { rest: given, present: None })
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 f32 f64 char str bytes byte_buf unit unit_struct tuple tuple_struct enum identifier
        ignored_any
    }
}

struct Items<'a, I> {
    name: &'a str,
    items: I,
}

impl<'de, I: Iterator<Item = (usize, &'de Value)>> SeqAccess<'de> for Items<'de, I> {
    type Error = Mistake;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Mistake> {
        let Some((index, value)) = self.items.next() else { return Ok(None) };
        seed.deserialize(Lenient { value, name: self.name, index: Some(index) }).map(Some).at(index)
    }
}

struct Entries<'a, I> {
    rest: I,
    present: Option<(&'a str, &'a Value)>,
}

impl<'de, I: Iterator<Item = (&'de str, &'de Value)>> MapAccess<'de> for Entries<'de, I> {
    type Error = Mistake;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Mistake> {
        self.present = self.rest.next();
        self.present.map(|(key, _)| seed.deserialize(key.into_deserializer())).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Mistake> {
        let (key, value) = self.present.expect("serde asks for a key before its value");
        seed.deserialize(Lenient::new(key, value)).at(key)
    }
}
