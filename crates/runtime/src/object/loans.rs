//! Lets a getter retain an object whose `-retain` is user code, without holding the lock that guards the variable.
//!
//! The getter notes the object here under that lock, unlocks, and retains it. A setter that replaces the object
//! meanwhile leaves its reference with the loan instead of releasing it, and the last borrower releases that.

use super::Object;
use objarc_abi::hint::likely;

struct Loan {
    /// The complement of the object's address, so that no leak checker takes a past loan for a reference.
    key: usize,
    borrowers: usize,
    references: usize,
}

#[derive(Default)]
pub struct Loans(Vec<Loan>);

impl Loans {
    fn find(&mut self, object: Object) -> Option<&mut Loan> {
        self.0.iter_mut().find(|loan| loan.key == !object.address())
    }

    pub fn begin(&mut self, object: Object) {
        match self.find(object) {
            Some(loan) => loan.borrowers += 1,
            None => self.0.push(Loan { key: !object.address(), borrowers: 1, references: 0 }),
        }
    }

    /// Returns how many times the caller must release the object.
    pub fn end(&mut self, object: Object) -> usize {
        let Some(index) = self.0.iter().position(|loan| loan.key == !object.address()) else { return 0 };
        self.0[index].borrowers -= 1;
        if self.0[index].borrowers == 0 { self.0.swap_remove(index).references } else { 0 }
    }

    /// Takes the reference of a variable that no longer holds `object`. Gives it back if the caller is to release it.
    #[inline]
    pub fn give_up(&mut self, object: Object) -> Option<Object> {
        if likely(self.0.is_empty()) {
            return Some(object);
        }
        match self.find(object) {
            Some(loan) => {
                loan.references += 1;
                None
            }
            None => Some(object),
        }
    }
}
