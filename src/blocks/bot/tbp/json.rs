//! A reader for JSON from a program that is not trusted. A crate for it would cost more bytes
//! than all the rest of the protocol. Our own messages are written with `format!`.

use std::iter::Peekable;
use std::str::Chars;

/// Deeper nesting is refused, so that no input can overflow the stack. TBP needs four levels.
const MOST_DEPTH: u32 = 32;

#[derive(Debug, PartialEq, Eq)]
pub enum Json {
    Null,
    Bool(bool),
    /// `None` if it is not whole, has an exponent, or is too large: TBP needs no such number.
    Number(Option<i32>),
    String(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    /// `None` unless all of `text` is one value.
    pub fn parse(text: &str) -> Option<Json> {
        let mut reader = Reader(text.chars().peekable());
        let value = reader.value(MOST_DEPTH)?;
        reader.peek().is_none().then_some(value)
    }

    /// An object's member, or `Null` if there is none.
    pub fn get(&self, name: &str) -> &Json {
        let Json::Object(members) = self else {
            return &Json::Null;
        };
        let member = members.iter().find(|(key, _)| key == name);
        member.map_or(&Json::Null, |(_, value)| value)
    }

    /// Empty unless it is a string.
    pub fn text(&self) -> &str {
        if let Json::String(text) = self { text } else { "" }
    }

    pub fn list(&self) -> Option<&[Json]> {
        if let Json::List(items) = self {
            Some(items)
        } else {
            None
        }
    }

    pub fn number(&self) -> Option<i32> {
        if let Json::Number(number) = self { *number } else { None }
    }
}

struct Reader<'a>(Peekable<Chars<'a>>);

impl Reader<'_> {
    /// The next character that is not white space.
    fn peek(&mut self) -> Option<char> {
        while self.0.next_if(char::is_ascii_whitespace).is_some() {}
        self.0.peek().copied()
    }

    /// Moves past `wanted` if it comes next.
    fn skip(&mut self, wanted: char) -> bool {
        self.peek() == Some(wanted) && self.0.next().is_some()
    }

    fn expect(&mut self, wanted: char) -> Option<()> {
        self.skip(wanted).then_some(())
    }

    fn value(&mut self, depth: u32) -> Option<Json> {
        let depth = depth.checked_sub(1)?;
        if self.skip('[') {
            let mut items = Vec::new();
            while !self.skip(']') {
                if !items.is_empty() {
                    self.expect(',')?;
                }
                items.push(self.value(depth)?);
            }
            Some(Json::List(items))
        } else if self.skip('{') {
            let mut members = Vec::new();
            while !self.skip('}') {
                if !members.is_empty() {
                    self.expect(',')?;
                }
                let name = self.string()?;
                self.expect(':')?;
                members.push((name, self.value(depth)?));
            }
            Some(Json::Object(members))
        } else if self.peek()? == '"' {
            self.string().map(Json::String)
        } else {
            self.word()
        }
    }

    fn string(&mut self) -> Option<String> {
        self.expect('"')?;
        let mut text = String::new();
        loop {
            match self.0.next()? {
                '"' => return Some(text),
                '\\' => text.push(self.escape()?),
                letter => text.push(letter),
            }
        }
    }

    /// Control characters become spaces, since the text may be shown.
    /// Each half of a surrogate pair becomes the replacement character: TBP's own words are ASCII.
    fn escape(&mut self) -> Option<char> {
        let letter = match self.0.next()? {
            letter @ ('"' | '\\' | '/') => letter,
            'b' | 'f' | 'n' | 'r' | 't' => ' ',
            'u' => {
                let mut code = 0;
                for _ in 0..4 {
                    code = 16 * code + self.0.next()?.to_digit(16)?;
                }
                char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)
            }
            _ => return None,
        };
        Some(if letter.is_control() { ' ' } else { letter })
    }

    /// A literal or a number.
    fn word(&mut self) -> Option<Json> {
        let mut word = String::new();
        while let Some(letter) = self
            .0
            .next_if(|&letter| letter.is_ascii_alphanumeric() || "+-.".contains(letter))
        {
            word.push(letter);
        }
        match &*word {
            "null" => Some(Json::Null),
            "true" => Some(Json::Bool(true)),
            "false" => Some(Json::Bool(false)),
            _ => {
                let digits = word.strip_prefix('-').unwrap_or(&word).as_bytes();
                let is_numeric = |byte: &u8| byte.is_ascii_digit() || b"+-.eE".contains(byte);
                let is_number = digits.first()?.is_ascii_digit() && digits.iter().all(is_numeric);
                // Some languages write every number with a point.
                is_number.then(|| Json::Number(word.strip_suffix(".0").unwrap_or(&word).parse().ok()))
            }
        }
    }
}
