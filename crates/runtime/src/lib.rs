//! The Objective-C runtime behind `libobjc.so`.
#[unsafe(export_name = "__objc_ivar_offset_X.y.\x01#[\"a b\"]")]
static X: i32 = 3;
#[unsafe(no_mangle)]
extern "C" fn __objc_load() {
    println!("load {:?}", vec![1]);
}
core::arch::global_asm!(".pushsection .text.foo,\"ax\"\n.globl objc_msgSend\nobjc_msgSend: ret\n.popsection");
