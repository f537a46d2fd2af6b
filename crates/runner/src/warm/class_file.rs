//! The constant pool of a class file, which names every field and method that the class uses.
//!
//! The format is in section 4.4 of the Java Virtual Machine Specification. Crates that parse it do
//! not tell where an entry lies, which changing one needs.

const MAGIC: &[u8] = &[0xCA, 0xFE, 0xBA, 0xBE];
/// The number of the pool's entries follows the magic number and the version.
const COUNT_OFFSET: usize = 8;
const TEXT_TAG: u8 = 1;
const CLASS_TAG: u8 = 7;

/// A field or a method that a class uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ClassMember<'a> {
    /// Such as `java/lang/System`.
    pub(super) class: &'a str,
    pub(super) name: &'a str,
    /// Its type, such as `(I)V`.
    pub(super) descriptor: &'a str,
}

enum Constant<'a> {
    Text(&'a [u8]),
    Class { name: u16 },
    Member { class: u16, name_and_type: u16, offset_of_class: usize },
    NameAndType { name: u16, descriptor: u16 },
    Other,
}

pub(super) struct ClassFile<'a> {
    bytes: &'a [u8],
    /// They are numbered from 1, so the first is a filler.
    constants: Vec<Constant<'a>>,
    end_of_pool: usize,
}

impl<'a> ClassFile<'a> {
    /// `None` if it is malformed, or has a kind of constant that is newer than this code.
    pub(super) fn parse(bytes: &'a [u8]) -> Option<Self> {
        if !bytes.starts_with(MAGIC) {
            return None;
        }
        let mut file =
            Self { bytes, constants: vec![Constant::Other], end_of_pool: COUNT_OFFSET + 2 };
        let count = file.number_at(COUNT_OFFSET)?;
        while file.constants.len() < count.into() {
            file.read_constant()?;
        }
        (file.end_of_pool <= bytes.len()).then_some(file)
    }

    fn read_constant(&mut self) -> Option<()> {
        let tag = *self.bytes.get(self.end_of_pool)?;
        let start = self.end_of_pool + 1;
        let first = self.number_at(start)?;
        let (constant, length) = match tag {
            TEXT_TAG => {
                let text = self.bytes.get(start + 2..)?.get(..first.into())?;
                (Constant::Text(text), 2 + text.len())
            }
            CLASS_TAG => (Constant::Class { name: first }, 2),
            9..=11 => {
                let name_and_type = self.number_at(start + 2)?;
                (Constant::Member { class: first, name_and_type, offset_of_class: start }, 4)
            }
            12 => {
                (Constant::NameAndType { name: first, descriptor: self.number_at(start + 2)? }, 4)
            }
            5 | 6 => {
                // A `long` or a `double` counts as two entries.
                self.constants.push(Constant::Other);
                (Constant::Other, 8)
            }
            8 | 16 | 19 | 20 => (Constant::Other, 2),
            15 => (Constant::Other, 3),
            3 | 4 | 17 | 18 => (Constant::Other, 4),
            _ => return None,
        };
        self.constants.push(constant);
        self.end_of_pool = start + length;
        Some(())
    }

    fn number_at(&self, offset: usize) -> Option<u16> {
        Some(u16::from_be_bytes(*self.bytes.get(offset..)?.first_chunk()?))
    }

    fn constant(&self, number: u16) -> Option<&Constant<'a>> {
        self.constants.get(usize::from(number))
    }

    fn text(&self, number: u16) -> Option<&'a str> {
        let Constant::Text(text) = self.constant(number)? else { return None };
        str::from_utf8(text).ok()
    }

    fn class_name(&self, number: u16) -> Option<&'a str> {
        let Constant::Class { name } = self.constant(number)? else { return None };
        self.text(*name)
    }

    fn member(&self, class: u16, name_and_type: u16) -> Option<ClassMember<'a>> {
        let Constant::NameAndType { name, descriptor } = self.constant(name_and_type)? else {
            return None;
        };
        Some(ClassMember {
            class: self.class_name(class)?,
            name: self.text(*name)?,
            descriptor: self.text(*descriptor)?,
        })
    }

    /// The class's own name, whose number follows the pool and the flags.
    pub(super) fn name(&self) -> Option<&'a str> {
        self.class_name(self.number_at(self.end_of_pool + 2)?)
    }

    /// Whether it has this name or this string anywhere.
    pub(super) fn mentions(&self, word: &str) -> bool {
        self.constants
            .iter()
            .any(|it| matches!(it, Constant::Text(text) if *text == word.as_bytes()))
    }

    /// `None` if one of them cannot be read.
    pub(super) fn members_used(&self) -> Option<Vec<ClassMember<'a>>> {
        let mut members = Vec::new();
        for constant in &self.constants {
            if let Constant::Member { class, name_and_type, .. } = *constant {
                members.push(self.member(class, name_and_type)?);
            }
        }
        Some(members)
    }

    /// The same file, which looks for the `member` in another class. `None` if its pool is full.
    pub(super) fn redirected(&self, member: ClassMember<'_>, new_class: &str) -> Option<Vec<u8>> {
        let name_number = u16::try_from(self.constants.len()).ok()?;
        let class_number = name_number.checked_add(1)?;
        let new_count = class_number.checked_add(1)?;

        let (pool, rest) = self.bytes.split_at(self.end_of_pool);
        let mut bytes = pool.to_vec();
        bytes[COUNT_OFFSET..][..2].copy_from_slice(&new_count.to_be_bytes());
        for constant in &self.constants {
            if let Constant::Member { class, name_and_type, offset_of_class } = *constant
                && self.member(class, name_and_type) == Some(member)
            {
                bytes[offset_of_class..][..2].copy_from_slice(&class_number.to_be_bytes());
            }
        }
        bytes.push(TEXT_TAG);
        bytes.extend(u16::try_from(new_class.len()).ok()?.to_be_bytes());
        bytes.extend(new_class.bytes());
        bytes.push(CLASS_TAG);
        bytes.extend(name_number.to_be_bytes());
        bytes.extend(rest);
        Some(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The class `A`, which has a `long` and uses the methods `f` and `g` of `B`.
    const FILE: &[u8] = b"\xCA\xFE\xBA\xBE\0\0\0\x34\0\x0E\
        \x01\0\x01A\x07\0\x01\x05\0\0\0\0\0\0\0\x09\x01\0\x01B\x07\0\x05\
        \x01\0\x03()V\x01\0\x01f\x01\0\x01g\x0C\0\x08\0\x07\x0C\0\x09\0\x07\
        \x0A\0\x06\0\x0A\x0A\0\x06\0\x0B\0\x21\0\x02";
    const F: ClassMember = ClassMember { class: "B", name: "f", descriptor: "()V" };
    const G: ClassMember = ClassMember { name: "g", ..F };

    #[test]
    fn only_the_chosen_member_is_redirected() {
        let file = ClassFile::parse(FILE).unwrap();
        assert_eq!(file.members_used().unwrap(), [F, G]);
        let redirected = file.redirected(F, "other/C").unwrap();
        let file = ClassFile::parse(&redirected).unwrap();
        assert_eq!(file.members_used().unwrap(), [ClassMember { class: "other/C", ..F }, G]);
        assert_eq!(file.name(), Some("A"));
    }

    #[test]
    fn a_file_that_is_cut_short_has_no_name() {
        for end in 0..FILE.len() {
            assert_eq!(ClassFile::parse(&FILE[..end]).and_then(|file| file.name()), None);
        }
    }
}
