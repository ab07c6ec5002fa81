//! `NSURL`. It holds its text, and finds the parts as RFC 3986 divides them.

use crate::character_set::NSCharacterSet;
use crate::collection::NSArray;
use crate::error::{Failure, NSError};
use crate::prelude::*;
use crate::value::NSNumber;
use std::path::{self, Path};

class!(pub NSURL: NSObject, state = Address, protocols = [COPYING]);

#[derive(Default)]
pub struct Address(Once<String>);

impl State for Address {}

#[derive(Default)]
struct Parts<'a> {
    scheme: Option<&'a str>,
    user: Option<&'a str>,
    password: Option<&'a str>,
    host: &'a str,
    port: Option<&'a str>,
    /// All that comes before the path.
    head: &'a str,
    path: &'a str,
    /// All that comes after it.
    tail: &'a str,
    query: Option<&'a str>,
    fragment: Option<&'a str>,
}

fn cut(text: &str, separator: char) -> (&str, Option<&str>) {
    text.split_once(separator).map_or((text, None), |(before, after)| (before, Some(after)))
}

impl<'a> Parts<'a> {
    fn of(text: &'a str) -> Self {
        let (rest, fragment) = cut(text, '#');
        let (front, query) = cut(rest, '?');
        let scheme = front.split_once(':').filter(|(scheme, _)| !scheme.contains('/'));
        let mut parts =
            Self { scheme: scheme.map(|it| it.0), path: scheme.map_or(front, |it| it.1), ..Self::default() };
        if let Some(rest) = parts.path.strip_prefix("//") {
            (parts.host, parts.path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
            if let Some((account, host)) = parts.host.rsplit_once('@') {
                let (user, password) = cut(account, ':');
                (parts.user, parts.password, parts.host) = (Some(user), password, host);
            }
            if let Some((host, port)) = parts.host.rsplit_once(':').filter(|(_, port)| !port.contains(']')) {
                (parts.host, parts.port) = (host, Some(port));
            }
        }
        Self { head: &front[..front.len() - parts.path.len()], tail: &text[front.len()..], query, fragment, ..parts }
    }
}

fn encoded(path: &NSString) -> Owned<NSString> {
    path.stringByAddingPercentEncodingWithAllowedCharacters(&class::<NSCharacterSet>().URLPathAllowedCharacterSet())
}

fn decoded(part: &str) -> Option<Owned<NSString>> {
    NSString::from_utf8(part).stringByRemovingPercentEncoding()
}

fn is_legal(text: &str) -> bool {
    let is_escape =
        |rest: &str| rest.as_bytes().first_chunk::<2>().is_some_and(|it| it.iter().all(u8::is_ascii_hexdigit));
    text.bytes().all(|byte| byte.is_ascii_graphic() && !br#""<>\^`{|}"#.contains(&byte))
        && text.split('%').skip(1).all(is_escape)
}

impl NSURL {
    fn text(&self) -> &str {
        self.state().0.get().map_or("", String::as_str)
    }

    fn parts(&self) -> Parts<'_> {
        Parts::of(self.text())
    }

    fn holding(&self, text: String) -> &Self {
        self.state().0.get_or_init(|| text);
        self
    }

    fn is_folder(&self) -> bool {
        self.parts().path.ends_with('/')
    }

    /// This URL with another path, which is already encoded.
    fn with_path(&self, path: &NSString, is_folder: bool) -> Owned<Self> {
        let (Parts { head, tail, .. }, path) = (self.parts(), path.to_string());
        let root = if head.contains("//") && !path.starts_with('/') { "/" } else { "" };
        let end = if is_folder && !path.is_empty() && !path.ends_with('/') { "/" } else { "" };
        Self::create(Address::default()).holding(format!("{head}{root}{path}{end}{tail}")).owned()
    }

    fn raw_path(&self) -> Owned<NSString> {
        NSString::from_utf8(self.parts().path)
    }

    /// The path of a file URL. For any other, this reports the failure.
    pub(super) fn file_path(
        url: Option<&Self>,
        is_writing: bool,
        error: &Out<Owned<NSError>>,
    ) -> Option<Owned<NSString>> {
        url.filter(|url| url.isFileURL()).and_then(Self::path).or_else(|| {
            Failure::Scheme { is_writing }.report(url.map(Self::absoluteString).as_deref(), error);
            None
        })
    }
}

methods!(
    impl Class<NSURL> {
        fn URLWithString(&self, string: Option<&NSString>) -> Option<Owned<NSURL>> {
            self.allocate().initWithString(string?)
        }

        fn fileURLWithPath(&self, path: &NSString) -> Option<Owned<NSURL>> {
            self.allocate().initFileURLWithPath(path)
        }

        fn fileURLWithPath_isDirectory(&self, path: &NSString, is_folder: bool) -> Option<Owned<NSURL>> {
            self.allocate().initFileURLWithPath_isDirectory(path, is_folder)
        }
    }
);

methods!(
    impl NSURL {
        fn initWithString(&self, string: &NSString) -> Option<&Self> {
            Some(self.holding(Some(string.to_string()).filter(|text| is_legal(text))?))
        }

        fn initFileURLWithPath(&self, path: &NSString) -> Option<Owned<Self>> {
            let text = path.to_string();
            self.initFileURLWithPath_isDirectory(path, text.ends_with('/') || Path::new(&text).is_dir())
        }

        fn initFileURLWithPath_isDirectory(&self, path: &NSString, is_folder: bool) -> Option<&Self> {
            let path = encoded(&NSString::from_utf8(path::absolute(path.to_string()).ok()?.to_str()?)).to_string();
            let end = if is_folder && !path.ends_with('/') { "/" } else { "" };
            Some(self.holding(format!("file://{path}{end}")))
        }

        fn absoluteString(&self) -> Owned<NSString> {
            NSString::from_utf8(self.text())
        }

        fn isFileURL(&self) -> bool {
            self.parts().scheme.is_some_and(|scheme| scheme.eq_ignore_ascii_case("file"))
        }

        fn hasDirectoryPath(&self) -> bool {
            self.is_folder()
        }

        fn scheme(&self) -> Option<Owned<NSString>> {
            self.parts().scheme.map(NSString::from_utf8)
        }

        fn user(&self) -> Option<Owned<NSString>> {
            decoded(self.parts().user?)
        }

        fn password(&self) -> Option<Owned<NSString>> {
            self.parts().password.map(NSString::from_utf8)
        }

        fn host(&self) -> Option<Owned<NSString>> {
            decoded(Some(self.parts().host.trim_matches(['[', ']'])).filter(|host| !host.is_empty())?)
        }

        fn port(&self) -> Option<Owned<NSNumber>> {
            self.parts().port?.parse::<i32>().ok().map(NSNumber::of)
        }

        fn path(&self) -> Option<Owned<NSString>> {
            let path = self.parts().path;
            decoded(path.strip_suffix('/').filter(|rest| !rest.is_empty()).unwrap_or(path))
        }

        fn query(&self) -> Option<Owned<NSString>> {
            self.parts().query.map(NSString::from_utf8)
        }

        fn fragment(&self) -> Option<Owned<NSString>> {
            self.parts().fragment.map(NSString::from_utf8)
        }

        fn fileSystemRepresentation(&self) -> *const c_char {
            self.path().map_or(std::ptr::null(), |path| path.text().units().c_string_in_pool())
        }

        fn pathComponents(&self) -> Option<Owned<NSArray>> {
            Some(self.path()?.pathComponents())
        }

        fn lastPathComponent(&self) -> Option<Owned<NSString>> {
            Some(self.path()?.lastPathComponent())
        }

        fn pathExtension(&self) -> Option<Owned<NSString>> {
            Some(self.path()?.pathExtension())
        }

        fn URLByAppendingPathComponent(&self, name: &NSString) -> Owned<Self> {
            let url = self.URLByAppendingPathComponent_isDirectory(name, name.hasSuffix(ns!("/")));
            let is_folder = url.isFileURL() && url.path().is_some_and(|path| Path::new(&path.to_string()).is_dir());
            if is_folder { url.with_path(&url.raw_path(), true) } else { url }
        }

        fn URLByAppendingPathComponent_isDirectory(&self, name: &NSString, is_folder: bool) -> Owned<Self> {
            self.with_path(&self.raw_path().stringByAppendingPathComponent(Some(&encoded(name))), is_folder)
        }

        fn URLByDeletingLastPathComponent(&self) -> Owned<Self> {
            self.with_path(&self.raw_path().stringByDeletingLastPathComponent(), true)
        }

        fn URLByAppendingPathExtension(&self, extension: &NSString) -> Owned<Self> {
            self.with_path(&self.raw_path().stringByAppendingPathExtension(&encoded(extension)), self.is_folder())
        }

        fn URLByDeletingPathExtension(&self) -> Owned<Self> {
            self.with_path(&self.raw_path().stringByDeletingPathExtension(), self.is_folder())
        }

        fn URLByStandardizingPath(&self) -> Owned<Self> {
            match self.isFileURL() {
                true => self.with_path(&self.raw_path().stringByStandardizingPath(), self.is_folder()),
                false => self.owned(),
            }
        }

        fn isEqual(&self, other: Option<&Object>) -> bool {
            other.and_then(Object::downcast::<Self>).is_some_and(|other| other.text() == self.text())
        }

        fn hash(&self) -> usize {
            self.absoluteString().hash()
        }

        fn copyWithZone(&self, _zone: Zone) -> &Self {
            self
        }

        fn description(&self) -> Owned<NSString> {
            self.absoluteString()
        }
    }
);
