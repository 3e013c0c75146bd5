//! Finds where a method uses a value of one class as another.
//!
//! It follows static types in one pass, as the verifier does, and takes them from the stack map
//! where paths join. It verifies nothing: a value that it loses track of yields no conversion.

use std::collections::BTreeMap;

use super::code::{Instruction, Op};
use super::cursor::{Cursor, Result};
use super::name::Name;
use super::pool::{Constant, Usage};
use super::types::{Frame, Slot, StackMap, Type, Value};
use super::{ClassFile, Member};

/// What is done with the value, which decides when the JVM looks at its class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    /// It goes into a parameter, a field, a result or a variable, or a class's member is used on it.
    Assigned,
    InterfaceCall,
    Cast,
    InstanceOf,
    ArrayElement,
    /// A method reference passes it to its method.
    LambdaArgument,
    /// A method reference returns it.
    LambdaResult,
}

/// The two classes have different names. Of two arrays, they are the elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conversion<'a> {
    pub offset: u32,
    pub from: Name<'a>,
    pub to: Name<'a>,
    pub usage: Use,
}

impl<'a> ClassFile<'a> {
    pub fn conversions(&self, method: &Member<'a>) -> Result<Vec<Conversion<'a>>> {
        let Some(code) = self.code(method)? else { return Ok(Vec::new()) };
        let mut parameters = Value::all_in(method.descriptor);
        let result = parameters.pop().and_then(Value::slot);
        if !method.access.is_static() {
            parameters.insert(0, Value::of_class(self.name));
        }
        let (now, bytecode) = (Frame::new(&parameters, &[]), code.bytecode);
        let frames = match self.stack_map(&code) {
            Some(table) => StackMap { table, pool: &self.pool, bytecode, this: self.name }
                .frames(parameters)?,
            None => BTreeMap::new(),
        };
        let mut flow =
            Flow { file: self, frames: &frames, result, now, offset: 0, found: Vec::new() };
        for instruction in code.instructions()? {
            flow.offset = instruction.offset;
            if let Some(frame) = frames.get(&flow.offset) {
                flow.join(flow.offset);
                flow.now = frame.clone();
            }
            for handler in code.handlers().filter(|it| it.start == instruction.offset) {
                flow.join_locals(handler.target);
            }
            flow.step(&instruction, Cursor::at(bytecode, instruction.offset as usize)?)?;
        }
        Ok(flow.found)
    }
}

struct Flow<'f, 'a> {
    file: &'f ClassFile<'a>,
    frames: &'f BTreeMap<u32, Frame<'a>>,
    result: Slot<'a>,
    now: Frame<'a>,
    offset: u32,
    found: Vec<Conversion<'a>>,
}

impl<'a> Flow<'_, 'a> {
    fn convert(&mut self, from: Slot<'a>, to: Slot<'a>, usage: Use) {
        if let (Some(from), Some(to)) = (from, to)
            && from.dimensions == to.dimensions
            && from.class != to.class
        {
            self.found.push(Conversion {
                offset: self.offset,
                from: from.class,
                to: to.class,
                usage,
            });
        }
    }

    fn join(&mut self, target: u32) {
        self.join_locals(target);
        let Some(frame) = self.frames.get(&target) else { return };
        for (&from, &to) in self.now.stack.clone().iter().zip(&frame.stack) {
            self.convert(from, to, Use::Assigned);
        }
    }

    fn join_locals(&mut self, target: u32) {
        let Some(frame) = self.frames.get(&target) else { return };
        for (&from, &to) in self.now.locals.clone().iter().zip(&frame.locals) {
            self.convert(from, to, Use::Assigned);
        }
    }

    fn pop(&mut self) -> Slot<'a> {
        self.now.stack.pop().flatten()
    }

    fn push(&mut self, value: Value<'a>) {
        self.now.stack.extend(value.slots());
    }

    /// Pops one value for each of these, the last one first.
    fn assign(&mut self, targets: &[Value<'a>]) {
        for target in targets.iter().rev().flat_map(|it| it.slots()) {
            let value = self.pop();
            self.convert(value, target, Use::Assigned);
        }
    }

    /// For an instruction whose results are no objects that matter.
    fn replace(&mut self, popped: usize, pushed: usize) {
        let kept = self.now.stack.len().saturating_sub(popped);
        self.now.stack.truncate(kept);
        self.now.stack.resize(kept + pushed, None);
    }

    /// Opcodes are those of JVMS chapter 7. `bytes` starts at the instruction.
    fn step(&mut self, instruction: &Instruction, mut bytes: Cursor<'a>) -> Result<()> {
        const WIDE: u8 = 196;
        let first = bytes.u8()?;
        let opcode = if first == WIDE { bytes.u8()? } else { first };
        let pool = &self.file.pool;
        match (opcode, &instruction.op) {
            (_, &Op::Member(usage, index)) => self.member(usage, index)?,
            (186, &Op::Constant(index)) => self.invoke_dynamic(index)?,
            (_, &Op::New(index)) => self.push(Value::of_class(pool.class(index)?)),
            (189, &Op::NewArray(index)) => {
                let element = Value::of_class(pool.class(index)?).slot();
                self.pop();
                self.now.stack.push(element.map(|it| Type { dimensions: it.dimensions + 1, ..it }));
            }
            (_, &Op::NewArray(index)) => {
                bytes.u16()?;
                self.replace(bytes.u8()?.into(), 0);
                self.push(Value::of_class(pool.class(index)?));
            }
            (_, &Op::TypeTest(index)) => {
                let (value, tested) = (self.pop(), Value::of_class(pool.class(index)?).slot());
                let (usage, result) =
                    if opcode == 192 { (Use::Cast, tested) } else { (Use::InstanceOf, None) };
                self.convert(value, tested, usage);
                self.now.stack.push(result);
            }
            (25, _) if first == WIDE => self.load(bytes.u16()?.into()),
            (25, _) => self.load(bytes.u8()?.into()),
            (42..=45, _) => self.load(usize::from(opcode - 42)),
            (58, _) if first == WIDE => self.store(bytes.u16()?.into()),
            (58, _) => self.store(bytes.u8()?.into()),
            (75..=78, _) => self.store(usize::from(opcode - 75)),
            (50, _) => {
                let element = self.pop_index_and_array();
                self.now.stack.push(element);
            }
            (83, _) => {
                let (value, element) = (self.pop(), self.pop_index_and_array());
                self.convert(value, element, Use::ArrayElement);
            }
            (89..=91, _) => self.duplicate(1, usize::from(opcode - 89)),
            (92..=94, _) => self.duplicate(2, usize::from(opcode - 92)),
            (95, _) => {
                let swapped = [self.pop(), self.pop()];
                self.now.stack.extend(swapped);
            }
            (176, _) => self.assign(&[Value::Narrow(self.result)]),
            _ => {
                let (popped, pushed) = effect_of(opcode);
                self.replace(popped, pushed);
            }
        }
        match &instruction.op {
            Op::Branch(target) | Op::Goto(target) => self.join(*target),
            Op::Switch(targets) => targets.iter().for_each(|&target| self.join(target)),
            _ => {}
        }
        if matches!(instruction.op, Op::Goto(_) | Op::Switch(_) | Op::Return | Op::Throw) {
            self.now = Frame::default();
        }
        Ok(())
    }

    fn load(&mut self, local: usize) {
        self.now.stack.push(self.now.locals.get(local).copied().flatten());
    }

    fn store(&mut self, local: usize) {
        if self.now.locals.len() <= local {
            self.now.locals.resize(local + 1, None);
        }
        self.now.locals[local] = self.pop();
    }

    /// Returns the type of the array's elements.
    fn pop_index_and_array(&mut self) -> Slot<'a> {
        self.pop();
        let array = self.pop()?;
        Some(Type { dimensions: array.dimensions.checked_sub(1)?, ..array })
    }

    /// Copies the top `count` slots to below the `skipped` slots under them.
    fn duplicate(&mut self, count: usize, skipped: usize) {
        let mut top: Vec<_> = (0..count + skipped).map(|_| self.pop()).collect();
        top.reverse();
        self.now.stack.extend(&top[skipped..]);
        self.now.stack.extend(top);
    }

    fn member(&mut self, usage: Usage, index: u16) -> Result<()> {
        let reference = self.file.pool.member(index)?;
        let mut inputs = Value::all_in(reference.descriptor);
        let is_write = matches!(usage, Usage::PutField | Usage::PutStatic);
        let output = if is_write { None } else { inputs.pop() };
        self.assign(&inputs);
        if !usage.is_static() {
            let receiver = self.pop();
            let usage =
                if usage == Usage::InvokeInterface { Use::InterfaceCall } else { Use::Assigned };
            self.convert(receiver, Value::of_class(reference.class).slot(), usage);
        }
        self.push(output.unwrap_or(Value::Void));
        Ok(())
    }

    fn invoke_dynamic(&mut self, index: u16) -> Result<()> {
        let constant = self.file.pool.constant(index)?;
        let Constant::Dynamic { descriptor, .. } = constant else { return Ok(()) };
        let mut inputs = Value::all_in(descriptor);
        let output = inputs.pop();
        self.assign(&inputs);
        self.push(output.unwrap_or(Value::Void));

        let Some(lambda) = self.file.lambda(constant)? else { return Ok(()) };
        inputs.extend(Value::all_in(lambda.instantiated));
        let promised = inputs.pop();
        let owner = Value::of_class(lambda.body.class);
        let mut parameters = Value::all_in(lambda.body.descriptor);
        let mut returned = parameters.pop();
        match lambda.usage {
            Usage::Construct => returned = Some(owner),
            Usage::InvokeStatic => {}
            _ => parameters.insert(0, owner),
        }
        for (input, parameter) in inputs.into_iter().zip(parameters) {
            self.convert(input.slot(), parameter.slot(), Use::LambdaArgument);
        }
        self.convert(
            returned.and_then(Value::slot),
            promised.and_then(Value::slot),
            Use::LambdaResult,
        );
        Ok(())
    }
}

/// The slots popped and pushed by an instruction that `Flow::step` does not name.
fn effect_of(opcode: u8) -> (usize, usize) {
    let is_wide = opcode % 2 == 1;
    match opcode {
        // Constants, loads and `jsr`.
        1..=8 | 11..=13 | 16..=19 | 21 | 23 | 26..=29 | 34..=37 | 168 | 201 => (0, 1),
        9 | 10 | 14 | 15 | 20 | 22 | 24 | 30..=33 | 38..=41 => (0, 2),
        // Stores, pops, branches and monitors.
        54 | 56 | 59..=62 | 67..=70 | 87 | 153..=158 | 170 | 171 | 194 | 195 | 198 | 199 => (1, 0),
        55 | 57 | 63..=66 | 71..=74 | 88 | 159..=166 => (2, 0),
        // Arrays of primitives, and any array's length.
        46 | 48 | 51..=53 => (2, 1),
        47 | 49 => (2, 2),
        79 | 81 | 84..=86 => (3, 0),
        80 | 82 => (4, 0),
        190 => (1, 1),
        // Arithmetic. A shift drops only its distance.
        96..=115 | 126..=131 if is_wide => (4, 2),
        96..=115 | 126..=131 => (2, 1),
        120..=125 => (1, 0),
        // Conversions that change the width, and comparisons.
        133 | 135 | 140 | 141 => (1, 2),
        136 | 137 | 142 | 144 | 149 | 150 => (2, 1),
        148 | 151 | 152 => (4, 1),
        _ => (0, 0),
    }
}
