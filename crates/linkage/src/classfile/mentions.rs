//! The types that only reflection and compilers read: generics, `throws` and annotations.

use super::ClassFile;
use super::attributes::Attributes;
use super::cursor::{Cursor, Malformed, Result};
use super::name::Name;

/// What the run-time annotations of a class, or of a member and its parameters, name.
#[derive(Default)]
pub struct Annotated<'a> {
    /// Nested ones too.
    pub annotations: Vec<Name<'a>>,
    /// The classes and enums among their values.
    pub values: Vec<Name<'a>>,
}

impl<'a> ClassFile<'a> {
    /// The top-level classes in the generic signature of this class or of one of its members.
    pub fn generic_types(&self, table: Attributes<'a>) -> Vec<Name<'a>> {
        let index = self.attribute(table, "Signature").and_then(|mut it| it.u16().ok());
        index.and_then(|index| self.pool.utf8(index).ok()).map(in_signature).unwrap_or_default()
    }

    pub fn declared_exceptions(&self, method: Attributes<'a>) -> Vec<Name<'a>> {
        let indexes = self.attribute(method, "Exceptions").and_then(|mut it| it.indexes().ok());
        indexes.into_iter().flatten().filter_map(|index| self.pool.class(index).ok()).collect()
    }

    pub fn annotated(&self, table: Attributes<'a>) -> Result<Annotated<'a>> {
        let mut found = Annotated::default();
        if let Some(mut list) = self.attribute(table, "RuntimeVisibleAnnotations") {
            self.read_annotations(&mut list, &mut found)?;
        }
        if let Some(mut lists) = self.attribute(table, "RuntimeVisibleParameterAnnotations") {
            for _ in 0..lists.u8()? {
                self.read_annotations(&mut lists, &mut found)?;
            }
        }
        Ok(found)
    }

    fn read_annotations(&self, cursor: &mut Cursor<'a>, found: &mut Annotated<'a>) -> Result<()> {
        (0..cursor.u16()?).try_for_each(|_| self.read_annotation(cursor, found, 0))
    }

    fn read_annotation(
        &self,
        cursor: &mut Cursor<'a>,
        found: &mut Annotated<'a>,
        depth: u8,
    ) -> Result<()> {
        found.annotations.extend(self.pool.utf8(cursor.u16()?)?.mentioned_classes());
        for _ in 0..cursor.u16()? {
            let _element_name = cursor.u16()?;
            self.read_value(cursor, found, depth)?;
        }
        Ok(())
    }

    fn read_value(
        &self,
        cursor: &mut Cursor<'a>,
        found: &mut Annotated<'a>,
        depth: u8,
    ) -> Result<()> {
        let depth = depth.checked_add(1).ok_or(Malformed("annotations nest too deeply"))?;
        match cursor.u8()? {
            b'@' => self.read_annotation(cursor, found, depth),
            b'[' => (0..cursor.u16()?).try_for_each(|_| self.read_value(cursor, found, depth)),
            tag @ (b'e' | b'c') => {
                found.values.extend(self.pool.utf8(cursor.u16()?)?.mentioned_classes());
                let constant_name = if tag == b'e' { 2 } else { 0 };
                cursor.take(constant_name).map(drop)
            }
            _ => cursor.take(2).map(drop),
        }
    }
}

/// A class's name starts with `L`, and ends where its arguments or the type do.
fn in_signature(signature: Name<'_>) -> Vec<Name<'_>> {
    let mut classes = Vec::new();
    for piece in signature.0.split_inclusive(|byte| b";<>:.".contains(byte)) {
        let Some((b';' | b'<' | b'.', piece)) = piece.split_last() else { continue };
        // Before it may stand brackets, wildcards and primitives, but no `T`, as of a variable.
        let start = piece.iter().position(|byte| b"LT".contains(byte));
        if let Some(start) = start.filter(|&at| piece[at] == b'L') {
            classes.push(Name(&piece[start + 1..]));
        }
    }
    classes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_signature_names_classes_but_no_variables() {
        let signature = "<LEFT:La/Base;T::La/Sort<TT;>;>(I[La/List<+La/Item;>;TLEFT;)La/Out;^La/E;";
        let found = Vec::from_iter(in_signature(signature.into()).iter().map(Name::to_string));
        assert_eq!(found, ["a/Base", "a/Sort", "a/List", "a/Item", "a/Out", "a/E"]);
    }
}
