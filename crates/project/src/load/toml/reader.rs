//! Reads typed values from a TOML file, and words each mistake with its line.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use pandora_sar::{Error, Result};
use toml_edit::{Item, TableLike};

use crate::origin::{Located, Origin, SourceText, Text, closest};

/// One table. Reading a key makes it known; `finish` then refuses the keys that nobody read.
pub struct Table<'a> {
    file: &'a Rc<SourceText>,
    table: &'a dyn TableLike,
    /// As in a header, such as `plugins.rpc`. Empty at the top.
    pub name: String,
    pub origin: Origin,
    known: RefCell<Vec<&'static str>>,
}

pub enum TextOrTable<'a> {
    Text(Text),
    Table(Table<'a>),
}

impl<'a> Table<'a> {
    pub fn root(file: &'a Rc<SourceText>, table: &'a dyn TableLike) -> Self {
        let origin = Origin::Span(file.clone(), 0..0);
        Self { file, table, name: String::new(), origin, known: RefCell::default() }
    }

    fn at(&self, span: Option<Range<usize>>) -> Origin {
        span.map_or_else(|| self.origin.clone(), |span| Origin::Span(self.file.clone(), span))
    }

    pub fn keys(&self) -> Vec<Text> {
        self.table.iter().map(|(key, _)| self.at_key(key).of(key.to_owned())).collect()
    }

    fn at_key(&self, key: &str) -> Origin {
        self.at(self.table.key(key).and_then(|key| key.span()))
    }

    fn item(&self, key: &'static str) -> Option<&'a Item> {
        self.known.borrow_mut().push(key);
        self.table.get(key)
    }

    fn wrong_type(&self, key: &str, wanted: &str, example: &str) -> Error {
        self.at_key(key)
            .error(&format!("`{key}` must be {wanted}"), &format!("write it in the form {example}"))
    }

    pub fn table(&self, key: &'static str) -> Result<Option<Self>> {
        self.item(key).map(|_| self.named_table(key)).transpose()
    }

    pub fn has_table(&self, key: &str) -> bool {
        self.table.get(key).is_some_and(Item::is_table_like)
    }

    /// A table whose key the user chose.
    pub fn named_table(&self, key: &str) -> Result<Self> {
        let name =
            if self.name.is_empty() { key.to_owned() } else { format!("{}.{key}", self.name) };
        let Some(table) = self.table.get(key).and_then(Item::as_table_like) else {
            let example = match key {
                "export" | "import" => format!("{key}.packages = [\"com.acme\"]"),
                "uses" => "uses = { rpc = \">=3.3\" }".to_owned(),
                "plugins" => "[plugins.NAME]".to_owned(),
                _ => format!("[{name}]"),
            };
            return Err(self.wrong_type(key, "a table", &example));
        };
        Ok(Self {
            file: self.file,
            table,
            name,
            origin: self.at_key(key),
            known: RefCell::default(),
        })
    }

    pub fn text(&self, key: &'static str) -> Result<Option<Text>> {
        self.item(key).map(|_| self.named_text(key)).transpose()
    }

    pub fn named_text(&self, key: &str) -> Result<Text> {
        let text = self.table.get(key).and_then(Item::as_value).and_then(|it| self.text_of(it));
        text.ok_or_else(|| {
            self.wrong_type(key, "text that is not empty", &format!("{key} = \"...\""))
        })
    }

    pub fn list(&self, key: &'static str) -> Result<Vec<Text>> {
        let Some(item) = self.item(key) else { return Ok(Vec::new()) };
        let items =
            item.as_array().and_then(|array| array.iter().map(|it| self.text_of(it)).collect());
        items.ok_or_else(|| {
            self.wrong_type(key, "a list of strings, none empty", &format!("{key} = [\"...\"]"))
        })
    }

    /// A list of texts and tables such as `example`.
    pub fn mixed_list(&self, key: &'static str, example: &str) -> Result<Vec<TextOrTable<'a>>> {
        let Some(item) = self.item(key) else { return Ok(Vec::new()) };
        let one = |value: &'a toml_edit::Value| match value.as_inline_table() {
            None => self.text_of(value).map(TextOrTable::Text),
            Some(table) => Some(TextOrTable::Table(Self {
                file: self.file,
                table,
                name: key.to_owned(),
                origin: self.at(value.span()),
                known: RefCell::default(),
            })),
        };
        let items = item.as_array().and_then(|array| array.iter().map(one).collect());
        items.ok_or_else(|| {
            let example = format!("{key} = [\"...\"], or with items such as {example}");
            self.wrong_type(key, "a list of strings, none empty", &example)
        })
    }

    /// The error of `parse` is the hint.
    pub fn parsed<T>(
        &self,
        key: &str,
        item: Text,
        parse: impl Fn(&str) -> std::result::Result<T, String>,
    ) -> Result<Located<T>> {
        match parse(&item.value) {
            Ok(value) => Ok(item.origin.of(value)),
            Err(hint) => {
                Err(item.origin.error(&format!("`{key}` cannot hold {:?}", item.value), &hint))
            }
        }
    }

    /// A list whose items `parse` must accept. Its error is the hint.
    pub fn list_of<T>(
        &self,
        key: &'static str,
        parse: impl Fn(&str) -> std::result::Result<T, String>,
    ) -> Result<Vec<Located<T>>> {
        self.list(key)?.into_iter().map(|item| self.parsed(key, item, &parse)).collect()
    }

    pub fn flag(&self, key: &'static str) -> Result<Option<bool>> {
        let wrong =
            || self.wrong_type(key, "true or false", &format!("{key} = true, with no quotes"));
        self.item(key).map(|item| item.as_bool().ok_or_else(wrong)).transpose()
    }

    pub fn number(&self, key: &'static str) -> Result<Option<Located<i32>>> {
        let read = |item: &Item| {
            let value = item.as_integer().and_then(|value| value.try_into().ok());
            let wrong = || {
                self.wrong_type(
                    key,
                    "a whole number of up to 9 digits",
                    &format!("{key} = 100, with no quotes"),
                )
            };
            Ok(self.at_key(key).of(value.ok_or_else(wrong)?))
        };
        self.item(key).map(read).transpose()
    }

    pub fn finish(&self) -> Result<()> {
        let known = self.known.borrow();
        let Some(key) = self.keys().into_iter().find(|key| !known.contains(&key.value.as_str()))
        else {
            return Ok(());
        };
        let hint = match closest(&key.value, known.iter().copied()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("the keys here are {}", known.join(", ")),
        };
        let place = if self.name.is_empty() {
            "at the top".to_owned()
        } else {
            format!("in [{}]", self.name)
        };
        Err(key.origin.error(&format!("unknown key `{}` {place}", key.value), &hint))
    }

    fn text_of(&self, value: &toml_edit::Value) -> Option<Text> {
        let text = value.as_str()?.trim();
        (!text.is_empty()).then(|| self.at(value.span()).of(text.to_owned()))
    }
}
