//! `NSError`.

mod file;

use crate::collection::{NSArray, NSDictionary};
use crate::prelude::*;
pub use file::Failure;
use std::sync::OnceLock;

constants!(
    NSCocoaErrorDomain,
    NSPOSIXErrorDomain,
    NSOSStatusErrorDomain,
    NSMachErrorDomain,
    NSURLErrorDomain,
    NSLocalizedDescriptionKey = "NSLocalizedDescription",
    NSLocalizedFailureErrorKey = "NSLocalizedFailure",
    NSLocalizedFailureReasonErrorKey = "NSLocalizedFailureReason",
    NSLocalizedRecoverySuggestionErrorKey = "NSLocalizedRecoverySuggestion",
    NSLocalizedRecoveryOptionsErrorKey = "NSLocalizedRecoveryOptions",
    NSRecoveryAttempterErrorKey = "NSRecoveryAttempter",
    NSHelpAnchorErrorKey = "NSHelpAnchor",
    NSDebugDescriptionErrorKey = "NSDebugDescription",
    NSUnderlyingErrorKey = "NSUnderlyingError",
    NSMultipleUnderlyingErrorsKey,
    NSFilePathErrorKey = "NSFilePath",
    NSStringEncodingErrorKey = "NSStringEncoding",
    NSURLErrorKey = "NSURL",
);

class!(pub NSError: NSObject, state = Error, protocols = [COPYING]);

#[derive(Default)]
pub struct Error(OnceLock<Details>);

struct Details {
    domain: Owned<NSString>,
    code: isize,
    user_info: Option<Owned>,
}

impl State for Error {
    fn references(&self, visit: &mut dyn FnMut(&CStr, &Object)) {
        if let Some(details) = self.0.get() {
            visit(c"domain", &details.domain);
            details.user_info.iter().for_each(|user_info| visit(c"userInfo", user_info));
        }
    }
}

impl NSError {
    pub fn cocoa(code: isize, description: &str) -> Owned<Self> {
        let description = NSString::from_utf8(description);
        let info = NSDictionary::from_pairs([(NSLocalizedDescriptionKey.as_object(), description.as_object())]);
        class::<Self>().errorWithDomain_code_userInfo(NSCocoaErrorDomain, code, Some(&info))
    }

    fn info(&self, key: &NSString) -> Option<Owned> {
        self.userInfo()?.objectForKey(Some(key))
    }

    fn info_text(&self, key: &NSString) -> Option<Owned<NSString>> {
        self.info(key)?.description()
    }

    fn is_in(&self, domain: &NSString) -> bool {
        self.domain().is_some_and(|own| own.equals(domain))
    }

    /// What the error says of itself, if anything.
    fn stated_description(&self) -> Option<Owned<NSString>> {
        self.info_text(NSLocalizedDescriptionKey).or_else(|| {
            let failure = self.info_text(NSLocalizedFailureErrorKey)?;
            let reason = self.localizedFailureReason();
            Some(reason.map_or(failure.clone(), |reason| NSString::from_utf8(&format!("{failure} {reason}"))))
        })
    }
}

methods!(
    impl Class<NSError> {
        fn errorWithDomain_code_userInfo(
            &self,
            domain: &NSString,
            code: isize,
            info: Option<&NSDictionary>,
        ) -> Owned<NSError> {
            self.allocate().initWithDomain_code_userInfo(domain, code, info)
        }
    }
);

methods!(
    impl NSError {
        fn initWithDomain_code_userInfo(&self, domain: &NSString, code: isize, info: Option<&NSDictionary>) -> &Self {
            _ = self.state().0.set(Details { domain: domain.frozen(), code, user_info: info.and_then(|it| it.copy()) });
            self
        }

        fn domain(&self) -> Option<&NSString> {
            Some(&self.state().0.get()?.domain)
        }

        fn code(&self) -> isize {
            self.state().0.get().map_or(0, |details| details.code)
        }

        fn userInfo(&self) -> Option<Owned<NSDictionary>> {
            let stored = self.state().0.get().and_then(|details| details.user_info.as_ref()?.downcast());
            Some(stored.map_or_else(|| NSDictionary::from_pairs([]), NSDictionary::owned))
        }

        fn localizedDescription(&self) -> Owned<NSString> {
            self.stated_description().unwrap_or_else(|| {
                let domain = self.domain().filter(|_| !self.is_in(NSCocoaErrorDomain));
                let why = match self.localizedFailureReason() {
                    Some(reason) => reason.to_string(),
                    None => format!("({} error {}.)", domain.as_deref().unwrap_or(ns!("Cocoa")), self.code()),
                };
                NSString::from_utf8(&format!("The operation couldn’t be completed. {why}"))
            })
        }

        fn localizedFailureReason(&self) -> Option<Owned<NSString>> {
            self.info_text(NSLocalizedFailureReasonErrorKey).or_else(|| {
                let code = self.code().try_into().ok().filter(|_| self.is_in(NSPOSIXErrorDomain))?;
                let text = std::io::Error::from_raw_os_error(code).to_string();
                text.split(" (os error").next().map(NSString::from_utf8)
            })
        }

        fn localizedRecoverySuggestion(&self) -> Option<Owned> {
            self.info(NSLocalizedRecoverySuggestionErrorKey)
        }

        fn localizedRecoveryOptions(&self) -> Option<Owned> {
            self.info(NSLocalizedRecoveryOptionsErrorKey)
        }

        fn recoveryAttempter(&self) -> Option<Owned> {
            self.info(NSRecoveryAttempterErrorKey)
        }

        fn helpAnchor(&self) -> Option<Owned> {
            self.info(NSHelpAnchorErrorKey)
        }

        fn underlyingErrors(&self) -> Owned<NSArray> {
            let several = self.info(NSMultipleUnderlyingErrorsKey);
            let several = NSArray::objects_of(several.as_deref().and_then(Object::downcast));
            NSArray::from_vec(self.info(NSUnderlyingErrorKey).into_iter().chain(several).collect())
        }

        fn isEqual(&self, other: Option<&Object>) -> bool {
            other.and_then(Object::downcast::<Self>).is_some_and(|other| {
                self.code() == other.code()
                    && other.domain().is_some_and(|domain| self.is_in(&domain))
                    && self.userInfo().zip(other.userInfo()).is_none_or(|(first, second)| first.equals(&second))
            })
        }

        fn hash(&self) -> usize {
            self.domain().map_or(0, |domain| domain.hash()) ^ self.code() as usize
        }

        fn copyWithZone(&self, _zone: Zone) -> &Self {
            self
        }

        fn description(&self) -> Owned<NSString> {
            let shown = |text: Option<Owned<NSString>>| text.map_or("(null)".into(), |text| text.to_string());
            let summary = self.stated_description().or_else(|| self.localizedFailureReason());
            let summary = shown(summary.or_else(|| self.info_text(NSDebugDescriptionErrorKey)));
            let mut text = format!("Error Domain={} Code={} \"{summary}\"", shown(self.domain()), self.code());
            let mut entries = Vec::new();
            if let Some(info) = self.userInfo() {
                for key in info.allKeys().items().iter() {
                    let Some(value) = info.objectForKey(Some(key)) else { continue };
                    entries.push(match value.downcast::<Self>() {
                        Some(error) => format!("{key}={error:p} {{{value}}}"),
                        None => format!("{key}={value}"),
                    });
                }
            }
            if !entries.is_empty() {
                text += &format!(" UserInfo={{{}}}", entries.join(", "));
            }
            NSString::from_utf8(&text)
        }
    }
);
