//! Run-time annotations with their values, for the frameworks whose conditions decide what runs.

use super::ClassFile;
use super::attributes::{Attributes, skip_value};
use super::cursor::{Cursor, Result};
use super::name::Name;

pub struct Annotation<'a> {
    pub class: Name<'a>,
    /// By element. An array gives a pair for each item.
    values: Vec<(Name<'a>, Value<'a>)>,
}

enum Value<'a> {
    Text(Name<'a>),
    Class(Name<'a>),
    Flag(bool),
}

impl<'a> Annotation<'a> {
    /// Without its package.
    pub fn is_named(&self, simple_name: &str) -> bool {
        self.simple_name() == simple_name.as_bytes()
    }

    pub fn simple_name(&self) -> &'a [u8] {
        self.class.0.rsplit(|&byte| byte == b'/').next().unwrap_or_default()
    }

    /// Among all its values.
    pub fn classes(&self) -> impl Iterator<Item = Name<'a>> {
        self.values
            .iter()
            .filter_map(|(_, it)| if let Value::Class(class) = it { Some(*class) } else { None })
    }

    fn values<'s>(&'s self, elements: &'s [&str]) -> impl Iterator<Item = &'s Value<'a>> {
        let wanted = self.values.iter().filter(|(name, _)| elements.iter().any(|it| *name == *it));
        wanted.map(|(_, value)| value)
    }

    /// The strings and enum constants of these elements, and the names, with dots, of their classes.
    pub fn texts(&self, elements: &[&str]) -> Vec<String> {
        let text = |value: &Value| match value {
            Value::Text(text) => Some(text.to_string()),
            Value::Class(class) => Some(class.dotted()),
            Value::Flag(_) => None,
        };
        self.values(elements).filter_map(text).collect()
    }

    pub fn is_on(&self, element: &str) -> bool {
        self.values(&[element]).any(|value| matches!(value, Value::Flag(true)))
    }
}

impl<'a> ClassFile<'a> {
    /// Those on this class or on one of its members. Numbers and nested ones are left out.
    pub fn annotations_with_values(&self, table: Attributes<'a>) -> Result<Vec<Annotation<'a>>> {
        let Some(mut cursor) = self.attribute(table, "RuntimeVisibleAnnotations") else {
            return Ok(Vec::new());
        };
        (0..cursor.u16()?).map(|_| self.annotation(&mut cursor)).collect()
    }

    fn annotation(&self, cursor: &mut Cursor<'a>) -> Result<Annotation<'a>> {
        let class = self.pool.utf8(cursor.u16()?)?.mentioned_classes().next().unwrap_or_default();
        let mut values = Vec::new();
        for _ in 0..cursor.u16()? {
            let element = self.pool.utf8(cursor.u16()?)?;
            let is_array = cursor.0.starts_with(b"[");
            let items = if is_array { cursor.take(1).and_then(|_| cursor.u16())? } else { 1 };
            for _ in 0..items {
                values.extend(self.plain_value(*cursor)?.map(|value| (element, value)));
                skip_value(cursor, 0)?;
            }
        }
        Ok(Annotation { class, values })
    }

    fn plain_value(&self, mut cursor: Cursor<'a>) -> Result<Option<Value<'a>>> {
        let (tag, index) = (cursor.u8()?, cursor.u16()?);
        Ok(match tag {
            b's' => Some(Value::Text(self.pool.utf8(index)?)),
            b'e' => Some(Value::Text(self.pool.utf8(cursor.u16()?)?)),
            b'c' => self.pool.utf8(index)?.mentioned_classes().next().map(Value::Class),
            b'Z' => Some(Value::Flag(self.pool.integer(index)? != 0)),
            _ => None,
        })
    }
}
