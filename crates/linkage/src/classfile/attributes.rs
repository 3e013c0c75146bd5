//! The attributes that bear on linking.

use super::ClassFile;
use super::code::Code;
use super::cursor::{Cursor, Malformed, Result};
use super::name::Name;
use super::pool::{Constant, MemberRef, Usage};

/// An attribute table whose lengths have been checked.
#[derive(Clone, Copy, Default)]
pub struct Attributes<'a>(pub(super) &'a [u8]);

impl<'a> Attributes<'a> {
    pub(super) fn parse(cursor: &mut Cursor<'a>) -> Result<Self> {
        let table = Self(cursor.0);
        for _ in 0..cursor.u16()? {
            cursor.u16()?;
            cursor.block()?;
        }
        Ok(table)
    }
}

/// A bootstrap method and its arguments, as constant pool indexes.
pub struct Bootstrap {
    pub method: u16,
    pub arguments: Vec<u16>,
}

/// What a lambda or a method reference asks of `LambdaMetafactory`.
pub struct Lambda<'a> {
    pub interface: Name<'a>,
    pub method: Name<'a>,
    /// The descriptor of that method, as the interface declares it.
    pub erased: Name<'a>,
    /// The same, with type arguments filled in.
    pub instantiated: Name<'a>,
    /// Whether it may implement the method under other descriptors too.
    pub has_bridges: bool,
    /// The method that runs, and how it is called.
    pub body: MemberRef<'a>,
    pub usage: Usage,
}

impl<'a> ClassFile<'a> {
    pub(super) fn attribute(&self, table: Attributes<'a>, name: &str) -> Option<Cursor<'a>> {
        let mut cursor = Cursor(table.0);
        for _ in 0..cursor.u16().ok()? {
            let (index, body) = (cursor.u16().ok()?, cursor.block().ok()?);
            if self.pool.utf8(index).ok()? == name {
                return Some(Cursor(body));
            }
        }
        None
    }

    /// A method's body; `None` if it is abstract or native.
    pub fn code(&self, method: &super::Member<'a>) -> Result<Option<Code<'a>>> {
        self.attribute(method.attributes, "Code").map(Code::parse).transpose()
    }

    pub(super) fn stack_map(&self, code: &Code<'a>) -> Option<Cursor<'a>> {
        self.attribute(Attributes(code.attributes), "StackMapTable")
    }

    /// `None` unless the constant is a call site that makes a lambda.
    pub fn lambda(&self, call_site: Constant<'a>) -> Result<Option<Lambda<'a>>> {
        let Constant::Dynamic { bootstrap, name, descriptor } = call_site else { return Ok(None) };
        let bootstrap = self.bootstrap(bootstrap)?;
        if let Constant::MethodHandle(_, factory) = self.pool.constant(bootstrap.method)?
            && factory.class == "java/lang/invoke/LambdaMetafactory"
            && let [erased, body, instantiated, ..] = bootstrap.arguments[..]
            && let Constant::MethodType(erased) = self.pool.constant(erased)?
            && let Constant::MethodHandle(usage, body) = self.pool.constant(body)?
            && let Constant::MethodType(instantiated) = self.pool.constant(instantiated)?
            && let Some(interface) = descriptor.mentioned_classes().last()
        {
            let has_bridges = factory.name != "metafactory";
            return Ok(Some(Lambda {
                interface,
                method: name,
                erased,
                instantiated,
                has_bridges,
                body,
                usage,
            }));
        }
        Ok(None)
    }

    pub fn nest_host(&self) -> Option<Name<'a>> {
        let index = self.attribute(self.attributes, "NestHost")?.u16().ok()?;
        self.pool.class(index).ok()
    }

    pub fn nest_members(&self) -> Vec<Name<'a>> {
        self.class_list("NestMembers").unwrap_or_default()
    }

    /// `None` unless the class is sealed.
    pub fn permitted_subclasses(&self) -> Option<Vec<Name<'a>>> {
        self.class_list("PermittedSubclasses")
    }

    fn class_list(&self, attribute: &str) -> Option<Vec<Name<'a>>> {
        let indexes = self.attribute(self.attributes, attribute)?.indexes().ok()?;
        indexes.map(|index| self.pool.class(index).ok()).collect()
    }

    pub fn bootstrap(&self, index: u16) -> Result<Bootstrap> {
        const MISSING: Malformed = Malformed("invalid bootstrap method index");
        let mut table = self.attribute(self.attributes, "BootstrapMethods").ok_or(MISSING)?;
        if index >= table.u16()? {
            return Err(MISSING);
        }
        for _ in 0..index {
            table.u16()?;
            table.table(2)?;
        }
        Ok(Bootstrap { method: table.u16()?, arguments: table.indexes()?.collect() })
    }

    /// The descriptors of the run-time annotations on this class or on one of its members.
    pub fn annotations(&self, table: Attributes<'a>) -> Result<Vec<Name<'a>>> {
        let Some(mut cursor) = self.attribute(table, "RuntimeVisibleAnnotations") else {
            return Ok(Vec::new());
        };
        (0..cursor.u16()?).map(|_| self.pool.utf8(skip_annotation(&mut cursor, 0)?)).collect()
    }

    /// The packages that a `module-info` exports or opens to every module.
    pub fn module_exports(&self) -> Result<Vec<Name<'a>>> {
        // At run time an open package is exported too.
        self.module_tables(&["exports", "opens"])
    }

    /// The unqualified packages of the first of those two tables, or of both, which are alike.
    pub fn module_tables(&self, tables: &[&str]) -> Result<Vec<Name<'a>>> {
        let module = self.attribute(self.attributes, "Module");
        let mut module = module.ok_or(Malformed("not a module descriptor"))?;
        module.take(6)?;
        module.table(6)?;
        let mut packages = Vec::new();
        for _table in tables {
            for _ in 0..module.u16()? {
                let (package, _flags, friends) = (module.u16()?, module.u16()?, module.table(2)?);
                if friends.is_empty() {
                    packages.push(self.pool.package(package)?);
                }
            }
        }
        Ok(packages)
    }

    /// Whether this describes a module, such as an incubator, that needs `--add-modules`.
    pub fn is_opt_in_module(&self) -> bool {
        const DO_NOT_RESOLVE_BY_DEFAULT: u16 = 1;
        self.attribute(self.attributes, "ModuleResolution")
            .and_then(|mut flags| flags.u16().ok())
            .is_some_and(|flags| flags & DO_NOT_RESOLVE_BY_DEFAULT != 0)
    }
}

/// Returns the index of the annotation's type.
fn skip_annotation(cursor: &mut Cursor<'_>, depth: u8) -> Result<u16> {
    let annotation_type = cursor.u16()?;
    for _ in 0..cursor.u16()? {
        cursor.u16()?;
        skip_value(cursor, depth)?;
    }
    Ok(annotation_type)
}

pub(super) fn skip_value(cursor: &mut Cursor<'_>, depth: u8) -> Result<()> {
    let depth = depth.checked_add(1).ok_or(Malformed("annotations nest too deeply"))?;
    match cursor.u8()? {
        b'@' => skip_annotation(cursor, depth).map(drop),
        b'[' => (0..cursor.u16()?).try_for_each(|_| skip_value(cursor, depth)),
        b'e' => cursor.take(4).map(drop),
        _ => cursor.take(2).map(drop),
    }
}
